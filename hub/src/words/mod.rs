//! Words for what is on a table, and for why something is refused.

mod brief;
mod cards;
mod causes;
mod denials;
mod hard_night;
mod lines;
mod night;
mod oracle;
mod pack;
mod problems;
mod recurring;
mod refusal;
mod routes;
mod tallies;

pub use brief::*;
pub use cards::*;
pub use causes::*;
pub use denials::*;
pub use hard_night::*;
pub use lines::*;
pub use night::*;
pub use oracle::*;
pub use pack::*;
pub use problems::*;
pub use recurring::*;
pub use refusal::*;
pub use routes::*;
pub use tallies::*;

//! Words for what is on a table, and for why something is refused.

mod cards;
mod causes;
mod denials;
mod hard_night;
mod lines;
mod night;
mod offer;
mod oracle;
mod pack;
mod phrase;
mod problems;
mod recurring;
mod refusals;
mod routes;
mod tallies;

pub use cards::*;
pub use causes::*;
pub use denials::*;
pub use hard_night::*;
pub use lines::*;
pub use night::*;
pub use offer::*;
pub use oracle::*;
pub use pack::*;
pub use phrase::*;
pub use problems::*;
pub use recurring::*;
pub use refusals::*;
pub use routes::*;
pub use tallies::*;

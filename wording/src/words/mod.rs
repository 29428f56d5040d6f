//! Words for what is on a table, and for why something is refused.
//!
//! The types here that are serialised are parts of happenings, which views word in the same way.
//! **Table files hold them**, so the rules in [`crate::happening`] apply to them too.

mod cards;
mod causes;
mod denials;
mod doubts;
mod hard_night;
mod lines;
mod mention;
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
pub use doubts::*;
pub use hard_night::*;
pub use lines::*;
pub use mention::*;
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

//! The Garou hub: it owns one table's state, dice and secrets, and serves it to thin clients.
//!
//! A line is parsed into an act (`verb`), decided by the rules into changes (`cards`, `secrets`,
//! `loop_garou`, `crge`, over `table`), synced to disk (`store`), and only then drawn for each seat
//! from its own layers (`view`). `hub` runs that sequence, and `net` gives it sockets.

mod cards;
mod catalogue;
mod crge;
mod dice;
mod error;
mod export;
mod hub;
mod limits;
mod loop_garou;
mod net;
mod pack;
mod seats;
mod secrets;
mod store;
mod table;
#[doc(hidden)]
pub mod trial;
mod verb;
mod view;
mod words;

pub use error::Error;
pub use export::{Export, Format};
pub use hub::{Hub, Options};
pub use net::{Listen, Running};
pub use pack::{PackSummary, check_pack, packs, show_pack};
pub use store::{Summary, summary};

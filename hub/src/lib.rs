//! The Garou hub: it owns one table's state, dice and secrets, and serves it to thin clients.
//!
//! `garou-play` reads a line and has the rules decide it. Its changes are synced to disk (`store`),
//! and only then drawn for each seat from its own layers. `session` runs that sequence, and `net`
//! gives it sockets.

mod clock;
mod error;
mod export;
mod limits;
mod net;
mod session;
mod store;

#[cfg(feature = "trial")]
#[doc(hidden)]
pub mod trial;

pub use error::Error;
pub use export::Export;
pub use garou_wording::format::Format;
pub use net::{Listen, Running};
pub use session::{Hub, Options};
pub use store::{Summary, summary};

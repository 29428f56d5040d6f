//! The Garou hub: it owns one table's state, dice and secrets, and serves it to thin clients.
//!
//! A line is read (`language`) into a command (`verbs`), which `garou-rules` decides. Its changes
//! are synced to disk (`store`), and only then drawn for each seat from its own layers (`view`).
//! `session` runs that sequence, and `net` gives it sockets.

mod clock;
mod entry;
mod error;
mod export;
mod format;
mod language;
mod limits;
mod net;
mod notes;
mod pack_file;
mod session;
mod store;

mod town;
#[cfg(feature = "trial")]
#[doc(hidden)]
pub mod trial;
mod verbs;
mod view;
mod words;

pub use error::Error;
pub use export::Export;
pub use format::Format;
pub use net::{Listen, Running};
pub use pack_file::{
    PackSummary, Size, TownWish, check_pack, import_notes, import_notes_as_public, new_town, packs,
    prove_pack, show_pack,
};
pub use session::{Hub, Options};
pub use store::{Summary, summary};

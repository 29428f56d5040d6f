//! Settings on their way in: pack files, a GM's notes and generated towns, each as a checked pack.
//!
//! It reads the files that it is named, and knows nothing of tables, seats or sockets.

mod error;
mod limits;
pub mod notes;
pub mod pack_file;
mod town;

pub use error::Error;
pub use pack_file::{
    PackSummary, Size, TownWish, check_pack, import_notes, import_notes_as_public, new_town, packs,
    prove_pack, show_pack,
};

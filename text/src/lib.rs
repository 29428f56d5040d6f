//! Bytes to text, however an editor or a shell has saved them.
//!
//! This crate is internal to Garou, and may change in any release.

mod decode;
mod lines;
mod notes;

pub use decode::{Decoded, decode};
pub use lines::{LongLine, lines};
pub use notes::{NOTES_BYTES, NOTES_DEPTH, NOTES_FILES, NotesFile, is_notes, notes_in};

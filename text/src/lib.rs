//! Bytes to text, however an editor or a shell has saved them: UTF-8, UTF-16 or Windows-1252.
//!
//! This crate is internal to Garou, and may change in any release.

mod decode;
mod lines;
mod notes;

pub use decode::{Unreadable, decode};
pub use lines::{BadLine, lines};
pub use notes::{NOTES_BYTES, NOTES_DEPTH, NOTES_FILES, NotesFile, is_notes, notes_in};

//! The limits of packs and notes. `docs/limits.md` states them, and a refusal names the one it meets.

pub use garou_play::limits::*;

pub const PACK_BYTES: usize = 1024 * 1024;
/// A pack and those that it extends.
pub const PACK_FILES: usize = 8;
pub const PACK_CARDS: usize = 2_000;
pub const PACK_LIST_ITEMS: usize = 1_000;
pub const PACK_WORD_CHARS: usize = 30;
pub const PACK_TRAITS: usize = 10;
/// Drafts of a town, before the parts are blamed.
pub const TOWN_ATTEMPTS: u64 = 200;
pub const NOTES_CARDS: usize = 10_000;
pub const NOTES_LINES: usize = 100_000;

//! The limits of a line. `docs/limits.md` states them, and a refusal names the one it meets.

pub use garou_rules::limits::*;

/// With runs of spaces counted as one.
pub const LINE_CHARS: usize = 10_000;
pub const TEXT_CHARS: usize = 4_000;
pub const DICE_BYTES: usize = 200;
pub const DICE_TERMS: usize = 20;
pub const DICE: u32 = 100;
pub const SIDES: u32 = 1_000;
pub const MODIFIER: u32 = 1_000_000;
pub const COMPLETIONS: usize = 30;
pub const SEARCH_RESULTS: usize = 100;
/// Of a table, and of a short text in a pack.
pub const TITLE_CHARS: usize = 200;

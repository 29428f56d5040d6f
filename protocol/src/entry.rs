//! The log, as one seat reads it.

use crate::{Line, message};

message! {
    /// One thing that happened.
    Entry {
        /// Unique, and says nothing of entries that this seat cannot read.
        id: String,
        /// The verb by its usual name, `setting` for a change to a running scene, or `arrive`, `due`,
        /// `night` or `aside` when the hub speaks.
        kind: String,
        /// The seat that acted. Empty when the hub speaks.
        who: String,
        /// Reads on from `who`.
        text: Line,
        /// Shown under it. A `loop` or `sunrise` entry has its recap here.
        details: Vec<Line>,
        /// What its die showed, or its last total, for a client that shows a roll large.
        rolled: Option<i64>,
        /// It is bookkeeping, such as a seat taken or the clock set, and may be dimmed or folded away.
        quiet: bool,
        /// Empty on the table. Otherwise `secret`, `note`, `whisper` or `private`: show the word.
        privacy: String,
        /// Seconds since 1970, by the hub's clock.
        at: u64,
    }
}

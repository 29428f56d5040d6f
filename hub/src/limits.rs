//! The limits of a hub. `docs/limits.md` states them, and a refusal names the one it meets.

pub use garou_play::limits::*;
use std::time::Duration;

/// For one seat. One more signs the oldest out.
pub const DEVICES: usize = 8;
/// Of one table, in Garou's data folder.
pub const EVENINGS_KEPT: usize = 7;
pub const CONNECTIONS: usize = 128;
pub const HELLO_WITHIN: Duration = Duration::from_secs(10);

/// The cards that one line moves, gives or kills.
pub const SUBJECTS: usize = 12;
pub const CLIENT_ID_BYTES: usize = 64;

pub const MESSAGES_PER_SECOND: u32 = 1_000;
pub const MESSAGE_BURST: u32 = 10_000;
/// What may wait for a client that is not reading, beside its one largest message.
pub const QUEUED_BYTES: usize = 2 * 1024 * 1024;
/// When more than this waits for all clients together, those that have stalled are dropped.
pub const ALL_QUEUED_BYTES: usize = 8 * 1024 * 1024;
pub const STALLED_FOR: Duration = Duration::from_secs(1);
pub const PING_EVERY: Duration = Duration::from_secs(15);
pub const SILENT_FOR: Duration = Duration::from_secs(45);

/// Wrong codes from one address before it must wait between guesses.
pub const FREE_GUESSES: u32 = 5;
/// Further addresses share one count, since a machine can give itself any number of them.
pub const GUESSING_ADDRESSES: usize = 64;
pub const LONGEST_GUESS_WAIT_SECONDS: u64 = 60;
/// Wrong codes from all addresses together, after which the table takes a long code.
pub const GUESSES_AT_A_CODE: u32 = 30;
/// There are 2,304 times as many long codes, so the chance of a hit is the same.
pub const GUESSES_AT_A_LONG_CODE: u32 = 69_120;

/// Complete offers that are tried for one message. Any more are sent to be finished.
pub const OFFERS_TRIED: usize = 200;
pub const LOG_PAGE: usize = 100;
/// The hub remembers this many of the panels that it sent a connection, so as to send only their changes.
pub const PANELS_KEPT: usize = 16;
pub const PANEL_BYTES_KEPT: usize = 4 * 1024 * 1024;

//! The GM's screen and the seal.

mod disclose;
mod gm_followup;
mod hiding;

pub use disclose::{DEAL, INVESTIGATE, REVEAL, SUSPECT, UNMASK, came_out};
pub use gm_followup::followups;
pub use hiding::WOLF;
pub use hiding::{CURTAIN, IDENTITY, VIEW, WHISPER};

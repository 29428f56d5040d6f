//! The GM's screen and the seal.

mod clues;
mod gm_followup;
mod hiding;
mod revealing;
mod seal;

pub use clues::{BRIEFING, INVESTIGATE};
pub use gm_followup::followups;
pub use hiding::{CURTAIN, IDENTITY, VIEW, WHISPER};
pub use revealing::REVEAL;
pub use seal::{DEAL, SUSPECT, UNMASK};

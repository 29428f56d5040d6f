//! The GM's screen and the seal: what goes in, and the only ways out.

pub mod disclose;
pub mod gm_followup;
pub mod hiding;

//! What one seat sees. Everything here is drawn from a `Reader`, and from nothing else.

pub mod card;
pub mod changes;
pub mod offers;
pub mod panel;
pub mod status;

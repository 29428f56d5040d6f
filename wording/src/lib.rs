//! What happened, what is offered and what is refused, as values, and the words for them.
//!
//! It reads no line and decides nothing. Table files hold the types of [`happening`].

pub mod chronicle;
pub mod entry;
pub mod format;
pub mod happening;
pub mod words;

//! What one seat sees. Everything here is drawn from a `Reader`, and from nothing else.

pub mod ahead;
pub mod board;
pub mod card;
pub mod changes;
pub mod choices;
pub mod due;
pub mod fates;
pub mod first_steps;
pub mod locks;
pub mod map;
pub mod odds;
pub mod offers;
pub mod panel;
pub mod recap;
pub mod rehearsal;
pub mod replay;
pub mod ripples;
pub mod search;
pub mod standing;
pub mod status;
pub mod story;
pub mod tabs;
pub mod targets;
pub mod timeline;
pub mod why;

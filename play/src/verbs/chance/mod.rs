//! Rolls, random tables and counters.

mod counters;
mod lists;
mod rolls;

pub use counters::COUNT;
pub use lists::{LIST, PROMPT};
pub use rolls::ROLL;

//! CRGE's verbs.

pub mod agreements;
pub mod asking;
pub mod scenes;
mod setting;
pub mod tapestry;
pub mod threads;
pub mod turns;
mod twists;

//! CRGE, by Zach Best: the oracle, and the threads and scenes that it serves.

pub mod agreements;
pub mod asking;
pub mod scenes;
pub mod tapestry;
pub mod threads;
pub mod turns;

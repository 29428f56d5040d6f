//! Bringing notes onto a running table, and publishing what they leave unmarked.

mod importing;
mod publishing;

pub use importing::IMPORT;
pub use publishing::PUBLISH;

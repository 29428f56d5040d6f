//! Making cards, writing on them, correcting them and reading them.

pub mod amending;
pub mod making;
pub mod reading;
pub mod writing;

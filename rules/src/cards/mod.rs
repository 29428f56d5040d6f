//! Making cards, writing on them and correcting them.

pub mod amending;
pub mod making;
pub mod writing;

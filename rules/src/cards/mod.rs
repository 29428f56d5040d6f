//! Making cards, writing on them and correcting them.

pub mod amending;
pub mod counting;
pub mod importing;
pub mod making;
pub mod writing;

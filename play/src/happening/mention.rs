//! A card in the log.

pub use crate::words::Mention;

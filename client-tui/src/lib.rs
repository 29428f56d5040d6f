//! Garou's terminal clients, plain and full-screen, and how they find and keep a seat.
//!
//! A client holds no rules and no grammar: it draws what the hub sends. This crate must never
//! depend on the hub's.
//!
//! What is public here is only the `garou` program's wiring, and may change in any release.
#![doc(hidden)]

mod home;
pub mod learn;
mod net;
pub mod plain;
mod save;
pub mod screen;
pub mod seat;
mod words;

pub use home::Home;
pub use net::{Connection, Destination, NearbyTable, Wire, mdns_allowed, tables_nearby};
pub use words::safe;

/// Why a client had to stop. Each message names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    NoTable(String),
    #[error("{0}")]
    NoSeat(String),
    #[error("Garou has no folder to keep its files in. Set GAROU_HOME to one.")]
    NoHome,
    #[error("The terminal cannot be used: {0}")]
    Terminal(#[from] std::io::Error),
}

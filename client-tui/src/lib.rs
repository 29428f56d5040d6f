//! Garou's terminal clients, plain and full-screen, and how they find and keep a seat.
//!
//! A client holds no rules and no grammar: it draws what the hub sends. This crate must never
//! depend on the hub's.
//!
//! What is public here is only the `garou` program's wiring, and may change in any release.
#![doc(hidden)]

mod error;
mod home;
mod kinds;
pub mod learn;
mod net;
mod notes;
pub mod plain;
mod save;
pub mod screen;
pub mod seat;
mod words;

pub use error::Error;
pub use home::Home;
pub use net::{
    Connection, Destination, NearbyTable, Wire, mdns_allowed, tables_nearby, tls_config,
};
pub use words::{FORGOTTEN, safe};

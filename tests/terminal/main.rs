//! The real binary in a pseudo-terminal, read through a terminal emulator.
//!
//! Every table is on loopback with mDNS off. `GAROU_NEW_SCREENS=1` rewrites `screens/`, and
//! `GAROU` names another build of the program to test.
#![cfg(unix)]

mod budgets;
mod choosing;
mod joining;
mod laptop;
mod lessons;
mod mending;
mod planning;
mod publishing;
mod room;
mod safety;
mod seats;
mod snapshots;
mod table;
mod tabs;
mod terminals;
mod trust;
mod whole_games;

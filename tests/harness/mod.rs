//! Tables to test on: one in memory, the real binary, and scripts of evenings that run on either.
#![allow(dead_code, reason = "each test binary uses its own part of this")]

pub mod binary;
pub mod detective;
pub mod memory;
pub mod script;
pub mod towns;

/// What a seat saw after a line.
#[derive(Debug)]
pub struct Said {
    pub accepted: bool,
    pub text: String,
}

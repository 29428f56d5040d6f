//! Tables to test on: one in memory, the real binary, and scripts of evenings that run on either.
#![allow(dead_code, reason = "each test binary uses its own part of this")]

pub mod binary;
pub mod memory;
pub mod script;

/// What a seat saw after a line.
#[derive(Debug)]
pub struct Said {
    pub accepted: bool,
    pub text: String,
}

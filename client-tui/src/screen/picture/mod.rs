//! The terminal's drawings: the town's map, a place under the moon, and a die. They hold no state,
//! and whatever they show is also said in words.

pub mod die;
pub mod map;
mod people;
pub mod sky;

pub use people::{legend, person, unplaced};

/// The same for the same two numbers, and otherwise with no pattern that an eye would find.
fn scattered(across: usize, down: usize) -> usize {
    let mixed = (across as u32).wrapping_mul(0x9E37_79B1) ^ (down as u32).wrapping_mul(0x85EB_CA6B);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D);
    (mixed >> 16) as usize
}

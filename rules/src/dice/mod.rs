//! The dice. Each layer draws from a stream of its own, so a secret roll never shifts a public one.

mod expression;
mod ways;

use crate::model::Layer;
pub use expression::{
    DiceFlaw, Explode, Expression, Faces, Keep, Operator, Piece, Pool, Reroll, Rolled, RolledDie,
    Sum, Test,
};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
pub use ways::Distribution;

/// Where a command's dice come from.
pub trait Dice {
    /// A layer's `position`th die, from 1 to `sides`.
    fn draw(&self, layer: Layer, position: u64, sides: u32) -> u32;
}

/// For a planner that wants to see one way that the dice could fall: from the sides, the face.
impl<F: Fn(u32) -> u32> Dice for F {
    fn draw(&self, _: Layer, _: u64, sides: u32) -> u32 {
        self(sides).clamp(1, sides)
    }
}

/// What every die of a table comes from.
pub struct Seed(pub [u8; 32]);

impl Seed {
    pub fn repeatable(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }
}

impl Dice for Seed {
    /// The generator and the way of reducing its output are both fixed here, so that a seeded
    /// table rolls the same in every version.
    fn draw(&self, layer: Layer, position: u64, sides: u32) -> u32 {
        const WORDS_FOR_A_DIE: u128 = 16;
        let mut stream = ChaCha20Rng::from_seed(self.0);
        stream.set_stream(i64::from(layer) as u64);
        stream.set_word_pos(u128::from(position) * WORDS_FOR_A_DIE);
        let unbiased = u32::MAX - u32::MAX % sides;
        loop {
            let word = stream.next_u32();
            if word < unbiased {
                return word % sides + 1;
            }
        }
    }
}

//! A few bits that stand for a text, so that a search can pass over most texts without reading them.
//!
//! A sketch can only say no. Whatever it lets through is then matched in earnest.

use super::words;
/// The runs of three bytes in a folded text's words, each hashed to one bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sketch([u64; 2]);

impl Sketch {
    /// It lets every search through.
    pub const ANYTHING: Self = Self([u64::MAX; 2]);

    /// With the first one and two bytes of each word, so that its start can be asked for.
    pub fn of(folded: &str) -> Self {
        Self::skipping(0, folded)
    }

    /// What a text must hold if these words lie anywhere inside its own.
    pub fn of_insides(folded: &str) -> Self {
        Self::skipping(2, folded)
    }

    fn skipping(first_runs: usize, folded: &str) -> Self {
        let mut bits = [0; 2];
        for word in words(folded) {
            let runs = word.bytes().scan(0_u32, |run, byte| {
                *run = (*run << 8 | u32::from(byte)) & 0xff_ffff;
                Some(*run)
            });
            for bit in runs.skip(first_runs).map(|run| run.wrapping_mul(0x9e37_79b1) >> 25) {
                bits[bit as usize / 64] |= 1 << (bit % 64);
            }
        }
        Self(bits)
    }

    pub fn may_hold(self, wanted: Self) -> bool {
        (wanted.0[0] & !self.0[0]) | (wanted.0[1] & !self.0[1]) == 0
    }
}

/// The characters of a text, which outlast a typo better than its runs do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Letters(u64);

impl Letters {
    pub fn of(text: &str) -> Self {
        Self(text.chars().fold(0, |set, one| set | 1 << (one as u32 % 64)))
    }

    /// At least this many characters of `wanted` are not here.
    pub fn lacks(self, wanted: Self) -> usize {
        (wanted.0 & !self.0).count_ones() as usize
    }
}

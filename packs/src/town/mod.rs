//! Making a town from parts: a map, its people, the night's attacks, and the clues. It knows nothing
//! of fairness. Whoever asks for a draft has it proved.
//!
//! A seed always gives the same town, so the order in which `Luck` is asked must not change.

mod clues;
mod folk;
mod night;
mod parts;
mod sheet;
mod writing;

pub use parts::Parts;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How many suspects, monsters and places a town has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    Small,
    #[default]
    Usual,
    Large,
}

struct Counts {
    suspects: usize,
    monsters: usize,
    places: usize,
    attacks: usize,
    prices: usize,
}

impl Size {
    fn counts(self, players: usize) -> Counts {
        let mut counts = match self {
            Self::Small => Counts { suspects: 5, monsters: 2, places: 7, attacks: 3, prices: 2 },
            Self::Usual => Counts { suspects: 7, monsters: 3, places: 10, attacks: 4, prices: 2 },
            Self::Large => Counts { suspects: 9, monsters: 4, places: 13, attacks: 5, prices: 3 },
        };
        counts.attacks += (players / 2).min(counts.monsters - 1);
        counts.prices += usize::from(players > 2);
        counts
    }
}

/// The town's chance, which follows from its seed alone.
struct Luck(ChaCha8Rng);

impl Luck {
    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1) as u32) as usize
    }

    fn tosses_heads(&mut self) -> bool {
        self.below(2) == 0
    }

    fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        items.shuffle(&mut self.0);
        items
    }

    /// So many different ones, or else what the parts lack.
    fn several<'a, T>(
        &mut self,
        parts: &'a [T],
        count: usize,
        what: &str,
    ) -> Result<Vec<&'a T>, String> {
        if parts.len() < count {
            let there_are = parts.len();
            return Err(format!(
                "A town of this size needs {count} different \"{what}\", and the parts have {there_are}. Add some."
            ));
        }
        let mut drawn = self.shuffled(parts);
        drawn.truncate(count);
        Ok(drawn)
    }

    fn one<'a, T>(&mut self, parts: &'a [T], what: &str) -> Result<&'a T, String> {
        Ok(self.several(parts, 1, what)?[0])
    }
}

/// A pack's text, unless this attempt has come to nothing. The error is a flaw of the parts.
pub fn draft(
    parts: &Parts,
    seed: u64,
    attempt: u64,
    size: Size,
    players: usize,
) -> Result<Option<String>, String> {
    let mut stream = ChaCha8Rng::seed_from_u64(seed);
    stream.set_stream(attempt);
    let luck = &mut Luck(stream);
    let counts = size.counts(players);
    let mut town = folk::TownDraft::new(parts, luck, &counts)?;
    let attacks = night::plot(&mut town, parts, luck, &counts, players)?;
    if !clues::scatter(&mut town, parts, luck, &attacks)? {
        return Ok(None);
    }
    let size = format!("{size:?}").to_lowercase();
    let command = format!("garou town --seed {seed} --players {players} --size {size}");
    town.written(parts, luck, &command).map(Some)
}

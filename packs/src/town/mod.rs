//! Making a town from parts: a map, its people, the night's attacks, and the clues. It knows nothing
//! of fairness. Whoever asks for a draft has it proved.

mod clues;
mod folk;
mod night;
mod parts;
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
        let (suspects, monsters, places, attacks, prices) = match self {
            Self::Small => (5, 2, 7, 3, 2),
            Self::Usual => (7, 3, 10, 4, 2),
            Self::Large => (9, 4, 13, 5, 3),
        };
        Counts {
            suspects,
            monsters,
            places,
            attacks: attacks + (players / 2).min(monsters - 1),
            prices: prices + usize::from(players > 2),
        }
    }
}

/// The town's chance, which follows from its seed alone.
struct Luck(ChaCha8Rng);

impl Luck {
    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1) as u32) as usize
    }

    fn shuffled<T>(&mut self, all: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut all = Vec::from_iter(all);
        all.shuffle(&mut self.0);
        all
    }

    /// So many different ones, or else what the parts lack.
    fn several<'a, T>(
        &mut self,
        all: &'a [T],
        count: usize,
        what: &str,
    ) -> Result<Vec<&'a T>, String> {
        let mut some = self.shuffled(all);
        some.truncate(count);
        (some.len() == count).then_some(some).ok_or(format!("A town of this size needs {count} different \"{what}\", and the parts have {}. Add some.", all.len()))
    }

    fn one<'a, T>(&mut self, all: &'a [T], what: &str) -> Result<&'a T, String> {
        Ok(self.several(all, 1, what)?[0])
    }
}

/// A pack's text, unless this attempt has come to nothing. The error is a flaw of the parts.
pub fn draft(
    parts: &Parts,
    (seed, attempt): (u64, u64),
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
    let command = format!(
        "garou town --seed {seed} --players {players} --size {}",
        format!("{size:?}").to_lowercase()
    );
    town.written(parts, luck, &command).map(Some)
}

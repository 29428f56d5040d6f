//! Dice and numbers, added up.

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Faces {
    Numbered(u32),
    /// Minus, blank and plus.
    Fate,
}

impl Faces {
    pub fn count(self) -> u32 {
        match self {
            Self::Numbered(sides) => sides,
            Self::Fate => 3,
        }
    }

    /// The value of a face, counted from 1.
    pub fn showing(self, face: u32) -> i64 {
        i64::from(face) - if self == Self::Fate { 2 } else { 0 }
    }

    /// Checks what somebody read off a real die.
    pub fn read(self, shown: i64) -> Result<i64, DiceFlaw> {
        let (low, high) = (self.showing(1), self.showing(self.count()));
        match shown {
            0 if high == 100 => Ok(100),
            _ if (low..=high).contains(&shown) => Ok(shown),
            _ => Err(DiceFlaw::NotOnTheDie { low, high, shown }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceFlaw {
    #[error("that die shows {low} to {high}, not {shown}")]
    NotOnTheDie { low: i64, high: i64, shown: i64 },
    #[error("the roll takes more dice than were entered")]
    TooFewEntered,
    #[error("the roll takes fewer dice than were entered")]
    TooManyEntered,
    #[error("the roll draws too many dice")]
    TooManyDraws,
}

#[derive(Clone, Copy, Debug)]
pub enum Term {
    Number(u32),
    Dice { count: u32, faces: Faces, explodes: bool, kept: u32, highest: bool },
}

/// Terms, each with whether it is subtracted.
#[derive(Clone, Debug)]
pub struct Expression(pub Vec<(bool, Term)>);

#[derive(Debug, PartialEq)]
pub enum RolledTerm {
    Number(u32),
    /// Each die's throws, which are several if it exploded, and whether it was kept.
    Dice(Vec<(Vec<i64>, bool)>),
}

#[derive(Debug, PartialEq)]
pub struct Rolled {
    pub terms: Vec<(bool, RolledTerm)>,
    pub total: i64,
}

impl Expression {
    pub fn roll(
        &self,
        draw: &mut dyn FnMut(Faces) -> Result<i64, DiceFlaw>,
    ) -> Result<Rolled, DiceFlaw> {
        let (mut rolled, mut draws) = (Rolled { terms: Vec::new(), total: 0 }, 0);
        for &(subtracted, term) in &self.0 {
            let (term, value) = match term {
                Term::Number(number) => (RolledTerm::Number(number), i64::from(number)),
                Term::Dice { count, faces, explodes, kept, highest } => {
                    let goes_on = |last: &i64| explodes && *last == i64::from(faces.count());
                    let mut dice: Vec<Vec<i64>> = vec![Vec::new(); count as usize];
                    for die in &mut dice {
                        while die.last().is_none_or(goes_on) {
                            draws += 1;
                            if draws > limits::DRAWS {
                                return Err(DiceFlaw::TooManyDraws);
                            }
                            die.push(draw(faces)?);
                        }
                    }
                    keep(dice, kept as usize, highest)
                }
            };
            rolled.terms.push((subtracted, term));
            rolled.total += if subtracted { -value } else { value };
        }
        Ok(rolled)
    }

    /// [`Self::roll`] with real dice, which must be exactly as many as it takes.
    pub fn enter(&self, shown: &[i64]) -> Result<Rolled, DiceFlaw> {
        let mut shown = shown.iter();
        let rolled =
            self.roll(&mut |faces| faces.read(*shown.next().ok_or(DiceFlaw::TooFewEntered)?))?;
        shown.next().map_or(Ok(rolled), |_| Err(DiceFlaw::TooManyEntered))
    }
}

/// An exploded die counts as one, with all of its throws.
fn keep(dice: Vec<Vec<i64>>, kept: usize, highest: bool) -> (RolledTerm, i64) {
    let sum = |index: &usize| dice[*index].iter().sum::<i64>();
    let mut best: Vec<usize> = (0..dice.len()).collect();
    best.sort_by_key(|index| if highest { -sum(index) } else { sum(index) });
    best.truncate(kept);
    let total = best.iter().map(sum).sum();
    let marked = dice.into_iter().enumerate().map(|(index, die)| (die, best.contains(&index)));
    (RolledTerm::Dice(marked.collect()), total)
}

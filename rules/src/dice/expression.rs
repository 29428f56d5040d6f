//! Dice and numbers, and the sums that are made of them.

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
        let low = self.showing(1);
        let high = self.showing(self.count());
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
    #[error("it divides by nothing, or comes to too much")]
    NoNumber,
}

/// The faces from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub low: i64,
    pub high: i64,
}

impl Test {
    pub fn holds(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Which dice count.
#[derive(Clone, Copy, Debug)]
pub enum Keep {
    Highest(u32),
    Lowest(u32),
    AllButHighest(u32),
    AllButLowest(u32),
}

/// Like dice, rolled together. They are rerolled, then explode, then are kept, and then are counted.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    pub count: u32,
    pub faces: Faces,
    /// Two d6 are read as tens and units.
    pub is_d66: bool,
    /// With whether a die is rerolled only once.
    pub reroll: Option<(Test, bool)>,
    /// With whether the extra throws are added into their die.
    pub explode: Option<(Test, bool)>,
    pub keep: Option<Keep>,
    pub successes: Option<Test>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    /// Rounding down.
    Over,
}

impl Operator {
    pub(super) fn applied(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Plus => left.checked_add(right),
            Self::Minus => left.checked_sub(right),
            Self::Times => left.checked_mul(right),
            Self::Over => {
                left.checked_mul(right.signum())?.checked_div_euclid(right.checked_abs()?)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Sum {
    Number(i64),
    Pool(Pool),
    Negative(Box<Sum>),
    Bracketed(Box<Sum>),
    Of(Box<Sum>, Operator, Box<Sum>),
}

/// Sums that each have a total of their own.
#[derive(Clone, Debug)]
pub struct Expression(pub Vec<Sum>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RolledDie {
    pub rerolled: Vec<i64>,
    /// Several, if it exploded into itself.
    pub throws: Vec<i64>,
    /// The next die is its extra one.
    pub has_exploded: bool,
    pub counts: bool,
}

/// A roll's working, piece by piece.
#[derive(Debug, PartialEq)]
pub enum Piece {
    Number(i64),
    Dice(Vec<RolledDie>),
    Operator(Operator),
    Negative,
    Open,
    Close,
}

#[derive(Debug, PartialEq)]
pub struct Rolled {
    pub working: Vec<Piece>,
    pub total: i64,
}

type Draw<'a> = &'a mut dyn FnMut(Faces) -> Result<i64, DiceFlaw>;

impl Pool {
    pub fn of(count: u32, faces: Faces) -> Self {
        Self {
            count,
            faces,
            is_d66: false,
            reroll: None,
            explode: None,
            keep: None,
            successes: None,
        }
    }

    fn throw(&self, draw: Draw) -> Result<i64, DiceFlaw> {
        Ok(if self.is_d66 { 10 * draw(self.faces)? + draw(self.faces)? } else { draw(self.faces)? })
    }

    fn roll(&self, draw: Draw) -> Result<(Vec<RolledDie>, i64), DiceFlaw> {
        let mut dice: Vec<RolledDie> = Vec::new();
        for _ in 0..self.count {
            let mut die = RolledDie { counts: true, ..RolledDie::default() };
            let mut value = self.throw(draw)?;
            while self
                .reroll
                .is_some_and(|(test, once)| test.holds(value) && (!once || die.rerolled.is_empty()))
            {
                die.rerolled.push(std::mem::replace(&mut value, self.throw(draw)?));
            }
            die.throws.push(value);
            while let Some((_, adds)) = self.explode.filter(|(test, _)| test.holds(value)) {
                // Where every die counts alike, it comes to the same, and reads better as one.
                if !adds && (self.keep.is_some() || self.successes.is_some()) {
                    let extra = RolledDie { counts: true, ..RolledDie::default() };
                    dice.push(RolledDie {
                        has_exploded: true,
                        ..std::mem::replace(&mut die, extra)
                    });
                }
                value = self.throw(draw)?;
                die.throws.push(value);
            }
            dice.push(die);
        }
        let value = |die: &RolledDie| die.throws.iter().sum::<i64>();
        let (kept, highest) = match self.keep {
            None => (dice.len(), true),
            Some(Keep::Highest(count)) => (count as usize, true),
            Some(Keep::Lowest(count)) => (count as usize, false),
            Some(Keep::AllButLowest(count)) => (dice.len().saturating_sub(count as usize), true),
            Some(Keep::AllButHighest(count)) => (dice.len().saturating_sub(count as usize), false),
        };
        let mut best = Vec::from_iter(&mut dice);
        best.sort_by_key(|die| if highest { -value(die) } else { value(die) });
        for (rank, die) in best.into_iter().enumerate() {
            die.counts = rank < kept && self.successes.is_none_or(|test| test.holds(value(die)));
        }
        let total = dice
            .iter()
            .filter(|die| die.counts)
            .map(|die| self.successes.map_or(value(die), |_| 1))
            .sum();
        Ok((dice, total))
    }
}

impl Sum {
    fn roll(&self, draw: Draw, working: &mut Vec<Piece>) -> Result<i64, DiceFlaw> {
        match self {
            Self::Number(number) => {
                working.push(Piece::Number(*number));
                Ok(*number)
            }
            Self::Pool(pool) => pool.roll(draw).map(|(dice, total)| {
                working.push(Piece::Dice(dice));
                total
            }),
            Self::Negative(sum) => {
                working.push(Piece::Negative);
                sum.roll(draw, working)?.checked_neg().ok_or(DiceFlaw::NoNumber)
            }
            Self::Bracketed(sum) => {
                working.push(Piece::Open);
                sum.roll(draw, working).inspect(|_| working.push(Piece::Close))
            }
            Self::Of(left, operator, right) => {
                let left = left.roll(draw, working)?;
                working.push(Piece::Operator(*operator));
                let right = right.roll(draw, working)?;
                operator.applied(left, right).ok_or(DiceFlaw::NoNumber)
            }
        }
    }
}

impl Expression {
    pub fn roll(&self, draw: Draw) -> Result<Vec<Rolled>, DiceFlaw> {
        let mut draws = 0..limits::DRAWS;
        let draw =
            &mut |faces| draws.next().ok_or(DiceFlaw::TooManyDraws).and_then(|_| draw(faces));
        let roll = |sum: &Sum| {
            let mut working = Vec::new();
            sum.roll(draw, &mut working).map(|total| Rolled { working, total })
        };
        self.0.iter().map(roll).collect()
    }

    /// [`Self::roll`] with real dice, which must be exactly as many as it takes. A d66 may be given
    /// as one number.
    pub fn enter(&self, shown: &[i64]) -> Result<Vec<Rolled>, DiceFlaw> {
        let has_d66 = matches!(self.0[..], [Sum::Pool(Pool { is_d66: true, .. }), ..]);
        let mut shown = shown.iter().copied();
        let mut units = None;
        let rolled = self.roll(&mut |faces| {
            let one = units.take().or_else(|| shown.next()).ok_or(DiceFlaw::TooFewEntered)?;
            let is_a_pair = has_d66 && faces == Faces::Numbered(6) && one > 9;
            units = is_a_pair.then_some(one % 10);
            faces.read(if is_a_pair { one / 10 } else { one })
        })?;
        units.or(shown.next()).map_or(Ok(rolled), |_| Err(DiceFlaw::TooManyEntered))
    }
}

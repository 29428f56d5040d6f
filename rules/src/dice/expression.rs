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

/// A die that shows one of these faces is thrown again, in place of that throw.
#[derive(Clone, Copy, Debug)]
pub struct Reroll {
    pub test: Test,
    pub is_once: bool,
}

/// A die that shows one of these faces earns an extra throw.
#[derive(Clone, Copy, Debug)]
pub struct Explode {
    pub test: Test,
    /// The extra throws are added into their die.
    pub adds: bool,
}

/// Like dice, rolled together. They are rerolled, then explode, then are kept, and then are counted.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    pub count: u32,
    pub faces: Faces,
    /// Two d6 are read as tens and units.
    pub is_d66: bool,
    pub reroll: Option<Reroll>,
    pub explode: Option<Explode>,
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

impl RolledDie {
    fn value(&self) -> i64 {
        self.throws.iter().sum()
    }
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

    /// The dice, and what they come to.
    fn roll(&self, draw: Draw) -> Result<(Vec<RolledDie>, i64), DiceFlaw> {
        let mut dice = Vec::new();
        for _ in 0..self.count {
            self.roll_one(draw, &mut dice)?;
        }
        self.mark_those_that_count(&mut dice);

        let counted = dice.iter().filter(|die| die.counts);
        let total = if self.successes.is_some() {
            counted.count() as i64
        } else {
            counted.map(RolledDie::value).sum()
        };
        Ok((dice, total))
    }

    /// Adds one die, with its rerolls, and any extra dice that it explodes into.
    fn roll_one(&self, draw: Draw, dice: &mut Vec<RolledDie>) -> Result<(), DiceFlaw> {
        let mut die = RolledDie::default();
        let mut value = self.throw(draw)?;
        while let Some(Reroll { test, is_once }) = self.reroll
            && test.holds(value)
            && (!is_once || die.rerolled.is_empty())
        {
            die.rerolled.push(value);
            value = self.throw(draw)?;
        }
        die.throws.push(value);

        while let Some(Explode { test, adds }) = self.explode
            && test.holds(value)
        {
            // Where every die counts alike, it comes to the same, and reads better as one.
            if !adds && (self.keep.is_some() || self.successes.is_some()) {
                die.has_exploded = true;
                dice.push(std::mem::take(&mut die));
            }
            value = self.throw(draw)?;
            die.throws.push(value);
        }
        dice.push(die);
        Ok(())
    }

    /// A die counts if it is kept, and is a success where successes are counted.
    fn mark_those_that_count(&self, dice: &mut [RolledDie]) {
        let kept = match self.keep {
            None => dice.len(),
            Some(Keep::Highest(count) | Keep::Lowest(count)) => count as usize,
            Some(Keep::AllButLowest(count) | Keep::AllButHighest(count)) => {
                dice.len().saturating_sub(count as usize)
            }
        };
        let keeps_the_lowest = matches!(self.keep, Some(Keep::Lowest(_) | Keep::AllButHighest(_)));

        let mut best_first = Vec::from_iter(dice);
        best_first.sort_by_key(|die| if keeps_the_lowest { die.value() } else { -die.value() });
        for (rank, die) in best_first.into_iter().enumerate() {
            die.counts = rank < kept && self.successes.is_none_or(|test| test.holds(die.value()));
        }
    }
}

impl Sum {
    fn roll(&self, draw: Draw, working: &mut Vec<Piece>) -> Result<i64, DiceFlaw> {
        match self {
            Self::Number(number) => {
                working.push(Piece::Number(*number));
                Ok(*number)
            }
            Self::Pool(pool) => {
                let (dice, total) = pool.roll(draw)?;
                working.push(Piece::Dice(dice));
                Ok(total)
            }
            Self::Negative(sum) => {
                working.push(Piece::Negative);
                sum.roll(draw, working)?.checked_neg().ok_or(DiceFlaw::NoNumber)
            }
            Self::Bracketed(sum) => {
                working.push(Piece::Open);
                let total = sum.roll(draw, working)?;
                working.push(Piece::Close);
                Ok(total)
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
        let mut draws = 0;
        let draw = &mut |faces| {
            draws += 1;
            if draws > limits::DRAWS { Err(DiceFlaw::TooManyDraws) } else { draw(faces) }
        };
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
            let entered = units.take().or_else(|| shown.next()).ok_or(DiceFlaw::TooFewEntered)?;
            let is_tens_and_units = has_d66 && faces == Faces::Numbered(6) && entered > 9;
            if is_tens_and_units {
                units = Some(entered % 10);
                return faces.read(entered / 10);
            }
            faces.read(entered)
        })?;
        if units.is_some() || shown.next().is_some() {
            return Err(DiceFlaw::TooManyEntered);
        }
        Ok(rolled)
    }
}

//! The arithmetic of a roll, read from left to right.

use super::bad_notation;
use super::labels::{self, KeepRule, Keeping};
use crate::limits;
use garou_rules::dice::{Explode, Faces, Keep, Operator, Pool, Reroll, Sum, Test};
use garou_wording::happening::chance::{DiceReading, FaceTest};
use garou_wording::words::{Ruling, excerpt, refusal, refuse};
use std::ops::Range;

pub(super) struct Reader<'a> {
    /// In lower case.
    whole: &'a str,
    pub rest: &'a str,
    counter: &'a dyn Fn(&str) -> Option<i64>,
    terms: usize,
    pub dice: u32,
    pub readings: Vec<DiceReading>,
    /// Where words stand between the terms.
    pub labels: Vec<Range<usize>>,
    /// What is shown in place of those, and of whatever else was spelt out.
    pub respellings: Vec<Respelling>,
}

pub(super) struct Respelling {
    pub bytes: Range<usize>,
    pub short: String,
}

/// The lowest and the highest that one die can show.
#[derive(Clone, Copy)]
struct Span {
    low: i64,
    high: i64,
}

impl Span {
    fn of(pool: &Pool) -> Self {
        if pool.is_d66 {
            return Self { low: 11, high: 66 };
        }
        Self { low: pool.faces.showing(1), high: pool.faces.showing(pool.faces.count()) }
    }

    fn always_meets(self, test: Test) -> bool {
        test.holds(self.low) && test.holds(self.high)
    }
}

impl<'a> Reader<'a> {
    pub fn new(whole: &'a str, counter: &'a dyn Fn(&str) -> Option<i64>) -> Self {
        Self {
            whole,
            rest: whole,
            counter,
            terms: 0,
            dice: 0,
            readings: Vec::new(),
            labels: Vec::new(),
            respellings: Vec::new(),
        }
    }

    pub fn position(&self) -> usize {
        self.whole.len() - self.rest.len()
    }

    fn respell(&mut self, bytes: Range<usize>, short: impl Into<String>) {
        self.respellings.push(Respelling { bytes, short: short.into() });
    }

    /// The 3 of `3#2d6`, or of `3 2d6`.
    pub fn repeats(&mut self) -> Ruling<u32> {
        let count = self.number();
        let is_spaced = self.whole[..self.position()].ends_with(' ');
        let next = self.rest.split(' ').next().unwrap_or_default();
        let has_its_own_count = next.starts_with(|first: char| first.is_ascii_digit());
        if is_spaced && has_its_own_count && labels::is_a_die(next) {
            self.respell(self.position()..self.position(), "#");
        } else if count.is_none() || !self.take("#") {
            self.rest = self.whole;
            return Ok(1);
        }
        match count {
            Some(count @ 1..=limits::DICE) => Ok(count),
            _ => refuse!("A roll has from 1 to {} dice.", limits::DICE),
        }
    }

    /// A number too long to hold is over every limit anyway.
    fn number(&mut self) -> Option<u32> {
        let length = self.rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(self.rest.len());
        let (digits, after) = self.rest.split_at(length);
        self.rest = after.trim_start();
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    pub fn take(&mut self, sign: &str) -> bool {
        let Some(after) = self.rest.strip_prefix(sign) else { return false };
        self.rest = after.trim_start();
        true
    }

    /// Letters that are not the start of a longer word, as the k of "kick" is.
    pub fn take_letters(&mut self, letters: &str) -> bool {
        self.rest.strip_prefix(letters).is_some_and(|after| !after.starts_with(char::is_alphabetic))
            && self.take(letters)
    }

    fn word(&self) -> &'a str {
        &self.rest[..self.rest.find(|next: char| !next.is_alphabetic()).unwrap_or(self.rest.len())]
    }

    /// `>4`, `<=2` or `=6`, and if `is_bare_enough` a number alone.
    fn test(&mut self, test: FaceTest, is_bare_enough: bool) -> Ruling<Option<Test>> {
        let sign = [">=", "<=", ">", "<", "="].into_iter().find(|sign| self.take(sign));
        if sign.is_none()
            && !(is_bare_enough && self.rest.starts_with(|next: char| next.is_ascii_digit()))
        {
            return Ok(None);
        }
        let Some(number) = self.number().map(i64::from) else {
            let sign = sign.unwrap_or_default();
            return Err(bad_notation(format!("A number is missing after \"{sign}\".")));
        };
        Ok(Some(match sign {
            Some(">=") => Test { low: number, high: i64::MAX },
            Some("<=") => Test { low: i64::MIN, high: number },
            Some(">") => {
                self.readings.push(DiceReading::AndUp { test, face: number + 1 });
                Test { low: number + 1, high: i64::MAX }
            }
            Some("<") => {
                self.readings.push(DiceReading::AndUnder { test, face: number - 1 });
                Test { low: i64::MIN, high: number - 1 }
            }
            _ => Test { low: number, high: number },
        }))
    }

    /// `drop lowest`, `keep the best 3` or `-L`.
    fn keep_in_words(&mut self) -> Option<KeepRule> {
        let from = self.position();
        let Keeping { length, rule } = labels::keeping(self.rest)?;
        self.rest = self.rest[length..].trim_start();
        self.respell(from..from + length, format!(" {}{}", rule.sign, rule.count));
        Some(rule)
    }

    /// `kh3`, `dl` or `d1`.
    fn keep_in_letters(&mut self) -> Option<KeepRule> {
        // After a space, `d8` is another die.
        let is_joined = !self.whole[..self.position()].ends_with(' ');
        let is_a_drop = (is_joined || self.rest.split(' ').next() == Some("d1"))
            && self.rest.strip_prefix('d').is_some_and(labels::starts_with_a_digit);
        let sign =
            match ["kh", "kl", "k", "dh", "dl"].into_iter().find(|sign| self.take_letters(sign)) {
                Some(sign) => sign,
                None if is_a_drop && self.take("d") => "d",
                None => return None,
            };
        Some(KeepRule { sign, count: self.number().unwrap_or(1) })
    }

    /// Which of the `rolled` dice count, if that is said next.
    fn keep(&mut self, rolled: u32) -> Ruling<Option<Keep>> {
        let rule = self.keep_in_words().or_else(|| self.keep_in_letters());
        let Some(KeepRule { sign, count }) = rule else { return Ok(None) };
        let kept = if sign.starts_with('k') { count } else { rolled.saturating_sub(count) };
        if count == 0 || !(1..=rolled).contains(&kept) {
            refuse!(
                "\"{sign}{count}\" cannot be done with {rolled} dice: at least one is kept, and no more than are rolled."
            );
        }
        if sign == "d" {
            self.readings.push(DiceReading::DropsTheLowest { count });
        }
        Ok(Some(match sign {
            "kh" | "k" => Keep::Highest(count),
            "kl" => Keep::Lowest(count),
            "dh" => Keep::AllButHighest(count),
            _ => Keep::AllButLowest(count),
        }))
    }

    /// What follows the `d`: the sides, and then whatever changes how the dice are thrown or counted.
    fn pool(&mut self, count: u32) -> Ruling<Pool> {
        let mut pool = self.plain_pool(count)?;
        loop {
            if pool.explode.is_none() && self.take("!") {
                self.explosion(&mut pool)?;
            } else if pool.reroll.is_none()
                && let Some(sign) =
                    ["ro", "rr", "r"].into_iter().find(|sign| self.take_letters(sign))
            {
                self.reroll(sign, &mut pool)?;
            } else if pool.keep.is_none()
                && let Some(keep) = self.keep(count)?
            {
                pool.keep = Some(keep);
            } else {
                pool.successes = self.test(FaceTest::Count, false)?;
                return Ok(pool);
            }
        }
    }

    fn plain_pool(&mut self, count: u32) -> Ruling<Pool> {
        let pool = match self.number() {
            Some(66) => Pool { is_d66: true, ..Pool::of(count, Faces::Numbered(6)) },
            Some(sides @ 1..=limits::SIDES) => Pool::of(count, Faces::Numbered(sides)),
            Some(_) => refuse!("A die has from 1 to 1,000 sides."),
            None if self.take("%") => Pool::of(count, Faces::Numbered(100)),
            None if self.take("fate") || self.take("fudge") || self.take("f") => {
                Pool::of(count, Faces::Fate)
            }
            None => return Err(bad_notation("The \"d\" needs a number of sides after it.")),
        };
        if !(1..=limits::DICE).contains(&count) {
            refuse!("A roll has from 1 to {} dice.", limits::DICE);
        }
        self.dice += count;
        if let Faces::Numbered(sides @ (44 | 88 | 666)) = pool.faces {
            self.readings.push(DiceReading::OneDie { sides });
        }
        Ok(pool)
    }

    /// What follows a `!`.
    fn explosion(&mut self, pool: &mut Pool) -> Ruling {
        let span = Span::of(pool);
        let adds = self.take("!");
        let on_the_highest = Test { low: span.high, high: span.high };
        let test = self.test(FaceTest::Explode, true)?.unwrap_or(on_the_highest);
        if pool.faces == Faces::Fate || span.always_meets(test) {
            let cause = refusal!(
                "Only a numbered die with two sides or more can explode, and not on every face."
            );
            return Err(cause.remedy("Leave out the \"!\"."));
        }
        pool.explode = Some(Explode { test, adds });
        Ok(())
    }

    /// What follows `r`, `rr` or `ro`.
    fn reroll(&mut self, sign: &str, pool: &mut Pool) -> Ruling {
        let span = Span::of(pool);
        let is_once = sign == "ro";
        let on_the_lowest = Test { low: span.low, high: span.low };
        let test = self.test(FaceTest::Reroll, true)?.unwrap_or(on_the_lowest);
        if !is_once && span.always_meets(test) {
            let cause = refusal!("That would reroll every face, for ever.");
            return Err(cause.remedy("Name fewer, or reroll once with \"ro\"."));
        }
        if sign == "r" {
            self.readings.push(DiceReading::RerollsRepeatedly);
        }
        pool.reroll = Some(Reroll { test, is_once });
        Ok(())
    }

    fn term(&mut self) -> Ruling<Sum> {
        self.terms += 1;
        if self.terms > limits::DICE_TERMS || self.dice > limits::DICE {
            refuse!("A roll has at most {} terms and {} dice.", limits::DICE_TERMS, limits::DICE);
        }
        if self.take("-") {
            return Ok(Sum::Negative(self.term()?.into()));
        }
        if self.take("(") {
            let inner = self.sum()?;
            if !self.take(")") {
                return Err(refusal!("A bracket is not closed.").remedy("Add a \")\"."));
            }
            return Ok(Sum::Bracketed(inner.into()));
        }
        let count = self.number();
        let word = self.word();
        let has_sides = |sides: &str| {
            self.rest[word.len()..]
                .starts_with(|next: char| next.is_ascii_digit() || sides.contains(next))
        };
        let is_a_die = ["df", "dfate", "dfudge"].contains(&word)
            || (word == "d" && (count.is_none() || has_sides("% ")))
            || (word == "w" && has_sides("%"));
        match count {
            _ if is_a_die => {
                self.rest = self.rest[1..].trim_start();
                self.pool(count.unwrap_or(1)).map(Sum::Pool)
            }
            Some(number @ ..=limits::MODIFIER) => Ok(Sum::Number(number.into())),
            Some(_) => refuse!("A number in a roll may be at most 1,000,000."),
            None if word.is_empty() => Err(bad_notation("A die or a number is missing.")),
            None => {
                let value = (self.counter)(word).ok_or_else(|| {
                    let word = excerpt(word);
                    bad_notation(format!("\"{word}\" is neither a die nor a counter of your PC's."))
                })?;
                self.take(word);
                self.readings.push(DiceReading::Counter { name: word.into(), value });
                Ok(Sum::Number(value))
            }
        }
    }

    fn product(&mut self) -> Ruling<Sum> {
        let mut left = self.term()?;
        loop {
            let operator = if self.take("*") || self.take("×") || self.take_letters("x") {
                Operator::Times
            } else if self.take("/") {
                self.readings.push(DiceReading::RoundsDown);
                Operator::Over
            } else {
                return Ok(left);
            };
            left = Sum::Of(left.into(), operator, self.term()?.into());
        }
    }

    /// Passes over the "stealth" of `d20 stealth +5`, so that the term after it counts.
    fn label_before_a_term(&mut self) {
        let from = self.position();
        let is_a_counter = |word: &str| (self.counter)(word).is_some();
        let is_set_apart = self.whole[..from].ends_with(' ') || self.rest.starts_with('[');
        if is_set_apart && let Some(length) = labels::before_a_term(self.rest, is_a_counter) {
            self.labels.push(from..from + length);
            self.respell(from..from + length, "");
            self.rest = &self.rest[length..];
        }
    }

    pub fn sum(&mut self) -> Ruling<Sum> {
        let is_negative = !self.take("+") && self.take("-");
        let first = self.product()?;
        let mut left = if is_negative { Sum::Negative(first.into()) } else { first };
        loop {
            self.label_before_a_term();
            let operator = if self.take("+") {
                Operator::Plus
            } else if self.take("-") {
                Operator::Minus
            } else {
                return Ok(left);
            };
            left = Sum::Of(left.into(), operator, self.product()?.into());
        }
    }
}

//! The arithmetic of a roll, read from left to right.

use super::{EXAMPLES, labels};
use crate::limits;
use crate::words::{Ruling, excerpt, refusal, refuse};
use garou_rules::dice::{Faces, Keep, Operator, Pool, Sum, Test};
use std::ops::Range;

pub(super) struct Reader<'a> {
    /// In lower case.
    whole: &'a str,
    pub rest: &'a str,
    counter: &'a dyn Fn(&str) -> Option<i64>,
    terms: usize,
    pub dice: u32,
    pub readings: Vec<String>,
    /// Where words stand between the terms.
    pub labels: Vec<Range<usize>>,
    /// What is shown in place of those, and of whatever else was spelt out.
    pub respelt: Vec<(Range<usize>, String)>,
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
            respelt: Vec::new(),
        }
    }

    pub fn position(&self) -> usize {
        self.whole.len() - self.rest.len()
    }

    /// The 3 of `3#2d6`, or of `3 2d6`.
    pub fn repeats(&mut self) -> Ruling<u32> {
        let count = self.number();
        let is_spaced = self.whole[..self.position()].ends_with(' ');
        let next = self.rest.split(' ').next().unwrap_or_default();
        let has_its_own_count = next.starts_with(|first: char| first.is_ascii_digit());
        if is_spaced && has_its_own_count && labels::is_a_die(next) {
            self.respelt.push((self.position()..self.position(), "#".into()));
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
        let (digits, after) = self.rest.split_at(
            self.rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(self.rest.len()),
        );
        self.rest = after.trim_start();
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    pub fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|after| self.rest = after.trim_start()).is_some()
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
    fn test(&mut self, what: &str, is_bare_enough: bool) -> Ruling<Option<Test>> {
        let sign = [">=", "<=", ">", "<", "="].into_iter().find(|sign| self.take(sign));
        if sign.is_none()
            && !(is_bare_enough && self.rest.starts_with(|next: char| next.is_ascii_digit()))
        {
            return Ok(None);
        }
        let at = i64::from(self.number().ok_or_else(|| {
            refusal!("A number is missing after \"{}\". {EXAMPLES}", sign.unwrap_or_default())
        })?);
        let (low, high) = match sign {
            Some(">=") => (at, i64::MAX),
            Some("<=") => (i64::MIN, at),
            Some(">") => (at + 1, i64::MAX),
            Some("<") => (i64::MIN, at - 1),
            _ => (at, at),
        };
        self.readings.extend((sign == Some(">")).then(|| format!("{what} {low} and up")));
        self.readings.extend((sign == Some("<")).then(|| format!("{what} {high} and under")));
        Ok(Some(Test { low, high }))
    }

    /// `drop lowest`, `keep the best 3` or `-L`, as the letters and the number that stand for it.
    fn keep_in_words(&mut self) -> Option<(&'static str, u32)> {
        let from = self.position();
        let (length, sign, named) = labels::keeping(self.rest)?;
        self.rest = self.rest[length..].trim_start();
        self.respelt.push((from..from + length, format!(" {sign}{named}")));
        Some((sign, named))
    }

    fn keep_in_letters(&mut self) -> Option<(&'static str, u32)> {
        // After a space, `d8` is another die.
        let is_joined = !self.whole[..self.position()].ends_with(' ');
        let is_a_drop = (is_joined || self.rest.split(' ').next() == Some("d1"))
            && self
                .rest
                .strip_prefix('d')
                .is_some_and(|after| after.starts_with(|next: char| next.is_ascii_digit()));
        let sign = ["kh", "kl", "k", "dh", "dl"].into_iter().find(|sign| self.take_letters(sign));
        let sign = sign.or_else(|| (is_a_drop && self.take("d")).then_some("d"))?;
        Some((sign, self.number().unwrap_or(1)))
    }

    fn keep(&mut self, count: u32) -> Ruling<Option<Keep>> {
        let Some((sign, named)) = self.keep_in_words().or_else(|| self.keep_in_letters()) else {
            return Ok(None);
        };
        let kept = if sign.starts_with('k') { named } else { count.saturating_sub(named) };
        if named == 0 || !(1..=count).contains(&kept) {
            refuse!(
                "\"{sign}{named}\" cannot be done with {count} dice: at least one is kept, and no more than are rolled."
            );
        }
        self.readings.extend((sign == "d").then(|| format!("drops the lowest {named}")));
        Ok(Some(match sign {
            "kh" | "k" => Keep::Highest(named),
            "kl" => Keep::Lowest(named),
            "dh" => Keep::AllButHighest(named),
            _ => Keep::AllButLowest(named),
        }))
    }

    fn pool(&mut self, count: u32) -> Ruling<Pool> {
        let mut pool = match self.number() {
            Some(66) => Pool { is_d66: true, ..Pool::of(count, Faces::Numbered(6)) },
            Some(sides @ 1..=limits::SIDES) => Pool::of(count, Faces::Numbered(sides)),
            Some(_) => refuse!("A die has from 1 to 1,000 sides."),
            None if self.take("%") => Pool::of(count, Faces::Numbered(100)),
            None if self.take("fate") || self.take("fudge") || self.take("f") => {
                Pool::of(count, Faces::Fate)
            }
            None => refuse!("The \"d\" needs a number of sides after it. {EXAMPLES}"),
        };
        if !(1..=limits::DICE).contains(&count) {
            refuse!("A roll has from 1 to {} dice.", limits::DICE);
        }
        self.dice += count;
        if let Faces::Numbered(sides @ (44 | 88 | 666)) = pool.faces {
            self.readings.push(format!("{sides} sides, not a die for each digit"));
        }
        let (low, high) = if pool.is_d66 {
            (11, 66)
        } else {
            (pool.faces.showing(1), pool.faces.showing(pool.faces.count()))
        };
        let is_endless = |test: Test| test.holds(low) && test.holds(high);
        loop {
            if pool.explode.is_none() && self.take("!") {
                let adds = self.take("!");
                let test = self.test("explodes on", true)?.unwrap_or(Test { low: high, high });
                if pool.faces == Faces::Fate || is_endless(test) {
                    refuse!(
                        "Only a numbered die with two sides or more can explode, and not on every face. Leave out the \"!\"."
                    );
                }
                pool.explode = Some((test, adds));
            } else if let Some(sign) = ["ro", "rr", "r"]
                .into_iter()
                .find(|sign| pool.reroll.is_none() && self.take_letters(sign))
            {
                let test = self.test("rerolls", true)?.unwrap_or(Test { low, high: low });
                if sign != "ro" && is_endless(test) {
                    refuse!(
                        "That would reroll every face, for ever. Name fewer, or reroll once with \"ro\"."
                    );
                }
                self.readings.extend((sign == "r").then(|| "rerolls as often as it takes".into()));
                pool.reroll = Some((test, sign == "ro"));
            } else if let Some(keep) = if pool.keep.is_none() { self.keep(count)? } else { None } {
                pool.keep = Some(keep);
            } else {
                pool.successes = self.test("counts", false)?;
                return Ok(pool);
            }
        }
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
            return self
                .take(")")
                .then(|| Sum::Bracketed(inner.into()))
                .ok_or_else(|| refusal!("A bracket is not closed. Add a \")\"."));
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
            None if word.is_empty() => refuse!("A die or a number is missing. {EXAMPLES}"),
            None => {
                let value = (self.counter)(word).ok_or_else(|| {
                    refusal!(
                        "\"{}\" is neither a die nor a counter of your PC's. {EXAMPLES}",
                        excerpt(word)
                    )
                })?;
                self.take(word);
                self.readings.push(format!("{word} is {value}"));
                Ok(Sum::Number(value))
            }
        }
    }

    fn product(&mut self) -> Ruling<Sum> {
        let mut left = self.term()?;
        loop {
            let operator = match () {
                () if self.take("*") || self.take("×") || self.take_letters("x") => {
                    Operator::Times
                }
                () if self.take("/") => Operator::Over,
                () => return Ok(left),
            };
            self.readings.extend((operator == Operator::Over).then(|| "rounds down".into()));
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
            self.respelt.push((from..from + length, String::new()));
            self.rest = &self.rest[length..];
        }
    }

    pub fn sum(&mut self) -> Ruling<Sum> {
        let is_negative = !self.take("+") && self.take("-");
        let first = self.product()?;
        let mut left = if is_negative { Sum::Negative(first.into()) } else { first };
        loop {
            self.label_before_a_term();
            let operator = match () {
                () if self.take("+") => Operator::Plus,
                () if self.take("-") => Operator::Minus,
                () => return Ok(left),
            };
            left = Sum::Of(left.into(), operator, self.product()?.into());
        }
    }
}

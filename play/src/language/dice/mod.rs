//! Dice as people write them. `docs/dice.md` has the notation. What makes no sense is refused, never clamped.

pub mod labels;
mod reader;
#[cfg(test)]
mod tests;

use crate::limits;
use garou_rules::dice::{Expression, Keep, Pool, Sum};
use garou_wording::happening::chance::DiceReading;
use garou_wording::words::{Phrase, Refusal, Ruling, excerpt, refusal, refuse};
use labels::Unread;
use reader::Reader;
use std::fmt;

#[derive(Debug)]
pub struct Notation {
    written: String,
    pub expression: Expression,
    /// Words that came after the dice.
    pub label: String,
    /// How it was read, wherever other tools would read it otherwise.
    pub readings: Vec<DiceReading>,
    pub is_opposed: bool,
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}

const EXAMPLES: &str = "Dice look like d6, 2d6+1, 4d6kh3, d% or 4dF; a label goes after a colon.";

/// A refusal whose way out is to look at how dice are written.
fn bad_notation(cause: impl Into<Phrase>) -> Refusal {
    Refusal::new(cause).remedy(EXAMPLES)
}

fn first_pool(sum: &mut Sum) -> Option<&mut Pool> {
    match sum {
        Sum::Number(_) => None,
        Sum::Pool(pool) => Some(pool),
        Sum::Negative(inner) | Sum::Bracketed(inner) => first_pool(inner),
        Sum::Of(left, _, right) => first_pool(left).or_else(|| first_pool(right)),
    }
}

/// As it is shown, which can be typed again: a space stays only where it parts two words.
fn compact(dice: &str) -> String {
    let mut joined = String::new();
    for piece in dice.split_whitespace() {
        if joined.ends_with(char::is_alphabetic) && piece.starts_with(char::is_alphabetic) {
            joined.push(' ');
        }
        joined += piece;
    }
    let joined = joined.replace("df", "dF").replace("versus", "vs").replace("vs.", "vs");
    Vec::from_iter(joined.split("vs").map(str::trim)).join(" vs ")
}

/// What has been read, less the labels between its terms.
fn written(lowered: &str, reader: &Reader) -> String {
    let mut dice = lowered[..reader.position()].to_owned();
    for respelling in reader.respellings.iter().rev() {
        dice.replace_range(respelling.bytes.clone(), &respelling.short);
    }
    compact(&dice)
}

/// Rolls the first die twice if one of the words asks for that, and returns how that is written.
fn take_edge(words: &mut Vec<&str>, sum: &mut Sum) -> Ruling<&'static str> {
    let edge = words.iter().enumerate().find_map(|(at, word)| Some((at, labels::edge(word)?)));
    let Some((at, is_higher)) = edge else { return Ok("") };
    let Some(pool) = first_pool(sum).filter(|pool| pool.count == 1 && pool.keep.is_none()) else {
        let cause = refusal!("\"{}\" rolls one die twice.", words[at]);
        return Err(cause.remedy("For more dice, keep some: 3d6kh2."));
    };
    pool.count = 2;
    pool.keep = Some(if is_higher { Keep::Highest(1) } else { Keep::Lowest(1) });

    let is_introduced = at > 0 && ["with", "at"].contains(&words[at - 1]);
    words.drain(at - usize::from(is_introduced)..=at);
    if let Some(second) = words.iter().find(|word| labels::edge(word).is_some()) {
        return Err(not_part_of_a_roll(second));
    }
    Ok(if is_higher { " adv" } else { " dis" })
}

fn not_part_of_a_roll(word: &str) -> Refusal {
    bad_notation(format!("\"{}\" is not part of a roll.", excerpt(word)))
}

/// Dice with one total, as a list's own and those in its items are.
pub fn one_sum(typed: &str) -> Option<Expression> {
    Notation::parse(typed).ok().map(|dice| dice.expression).filter(|dice| dice.0.len() == 1)
}

impl Notation {
    /// Dice and nothing else.
    pub fn parse(typed: &str) -> Ruling<Self> {
        let dice = Self::with_label(typed, &|_| None)?;
        if dice.label.is_empty() { Ok(dice) } else { Err(not_part_of_a_roll(&dice.label)) }
    }

    /// `counter` gives the value of a word. Faulty notation gets a settled refusal, so that it is
    /// never read again as a sentence that rolls something else.
    pub fn with_label(typed: &str, counter: &dyn Fn(&str) -> Option<i64>) -> Ruling<Self> {
        let (typed, remark) = typed
            .split_once("//")
            .or_else(|| typed.split_once(" # ").filter(|(dice, _)| dice.contains('d')))
            .unwrap_or((typed, ""));
        let is_notation = typed
            .split_whitespace()
            .find(|word| word.contains(char::is_alphabetic))
            .is_some_and(labels::is_a_die);
        let settled = |why: Refusal| if is_notation { why.conclusive() } else { why };
        if typed.len() > limits::DICE_BYTES {
            let most = limits::DICE_BYTES;
            let cause = format!("Dice may be written in at most {most} bytes.");
            return Err(settled(bad_notation(cause)));
        }

        let typed = typed.trim().replace(['−', '–'], "-").replace('≥', ">=").replace('≤', "<=");
        let lowered = typed.to_ascii_lowercase();
        let mut reader = Reader::new(&lowered, counter);
        let (mut dice, words) = Self::read(&typed, &lowered, &mut reader).map_err(settled)?;
        let is_joined = !reader.rest.is_empty()
            && !reader.rest.starts_with('[')
            && !lowered[..reader.position()].ends_with(' ');
        match labels::unread(&words, reader.dice == 1) {
            Some(Unread::Figures(word)) => return Err(settled(not_part_of_a_roll(word))),
            Some(Unread::Word(word)) => return Err(not_part_of_a_roll(word)),
            None if is_joined => return Err(not_part_of_a_roll(&typed[reader.position()..])),
            None => {}
        }

        let label = format!("{} {}", words.join(" ").replace(['[', ']'], ""), remark.trim());
        dice.label = label.trim().trim_start_matches("for ").to_owned();
        Ok(dice)
    }

    /// The dice, and the words among and after them.
    fn read<'a>(
        typed: &'a str,
        lowered: &str,
        reader: &mut Reader,
    ) -> Ruling<(Self, Vec<&'a str>)> {
        let repeats = reader.repeats()?;
        let mut sums = vec![reader.sum()?];
        let is_opposed = reader.take_letters("vs") || reader.take_letters("versus");
        if is_opposed {
            reader.take(".");
            sums.push(reader.sum()?);
        }
        if reader.dice == 0 {
            return Err(bad_notation("There is no die in that."));
        }
        if reader.dice * repeats > limits::DICE {
            refuse!("A roll has at most {} terms and {} dice.", limits::DICE_TERMS, limits::DICE);
        }

        let stretches = reader.labels.iter().cloned().chain(Some(reader.position()..typed.len()));
        let mut words = Vec::from_iter(stretches.flat_map(|range| typed[range].split_whitespace()));
        let written = written(lowered, reader) + take_edge(&mut words, &mut sums[0])?;
        let mut readings = std::mem::take(&mut reader.readings);
        readings.dedup();
        let sums = std::iter::repeat_n(sums, repeats as usize).flatten().collect();
        let label = String::new();
        Ok((Self { written, expression: Expression(sums), label, readings, is_opposed }, words))
    }
}

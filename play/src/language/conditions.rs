//! Conditions as people write them: `Lise alive`, `Anne has Shotgun`, `Defend the farm won`, `the raid`.

use crate::language::parse;
use crate::limits;
use garou_rules::loop_garou::possibilities::CausesFlaw;
use garou_rules::model::{CardId, Causes, Condition, Kind, ProblemId};
use garou_rules::names::fold;
use garou_wording::words::{Phrase, Refusal, Ruling, bad_causes, excerpt, refusal};

/// Says what the names in a condition stand for, at a table or in a pack.
pub trait Names {
    fn card(&self, typed: &str, kinds: &[Kind]) -> Ruling<CardId>;
    fn problem(&self, typed: &str) -> Ruling<ProblemId>;
    /// An event's name as it is kept. Unless `whole`, its start will do.
    fn event(&self, typed: &str, whole: bool) -> Ruling<Option<String>>;
}

/// Each way to cut a text in two at one of these words.
pub fn cuts<'a>(text: &'a str, words: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    let starts = text.match_indices(' ').map(|(at, _)| at).take(24);
    starts.filter_map(move |at| {
        let (word, after) = text[at + 1..].split_once(' ').unwrap_or((&text[at + 1..], ""));
        let before = &text[..at];
        let before = [" is", " are", " was"]
            .iter()
            .find_map(|link| before.strip_suffix(link))
            .unwrap_or(before);
        words.iter().any(|joint| joint.eq_ignore_ascii_case(word)).then_some((before, after))
    })
}

/// What comes before the last word, if that is one of these.
fn before_last<'a>(text: &'a str, words: &'a [&str]) -> Option<&'a str> {
    cuts(text, words).find(|(_, after)| after.is_empty()).map(|(before, _)| before)
}

/// Each way to read a text as a condition on cards or on a problem. They are looked up lazily.
fn readings<'a>(text: &'a str, names: &'a dyn Names) -> impl Iterator<Item = Ruling<Condition>> {
    let ending_in = |words| before_last(text, words).into_iter();
    let joined_by = |words| cuts(text, words).filter(|(_, after)| !after.is_empty()).take(3);
    let mortal = |typed| names.card(typed, Kind::MORTALS);

    let alive = ending_in(&["alive", "lives"]).map(move |card| mortal(card).map(Condition::Alive));
    let dead = ending_in(&["dead"]).map(move |card| mortal(card).map(Condition::Dead));
    let won = ending_in(&["won"]).map(|problem| names.problem(problem).map(Condition::Won));
    let lost = ending_in(&["lost"]).map(|problem| names.problem(problem).map(Condition::Lost));
    let has = joined_by(&["has", "holds"]).map(|(card, thing)| {
        Ok(Condition::Has(names.card(card, Kind::HOLDERS)?, names.card(thing, &[Kind::Thing])?))
    });
    let at = joined_by(&["at", "in"]).map(|(card, place)| {
        Ok(Condition::At(names.card(card, Kind::MOVERS)?, names.card(place, &[Kind::Place])?))
    });
    alive.chain(dead).chain(won).chain(lost).chain(has).chain(at)
}

fn condition(text: &str, names: &dyn Names) -> Ruling<Condition> {
    if text.len() > 12 * limits::NAME_CHARS {
        return Err(
            refusal!("That is too long to be a condition.").remedy("Put commas between them.")
        );
    }
    if let Some(called) = names.event(text, true)? {
        return Ok(Condition::Happened(called));
    }

    let mut first_refusal = None;
    for reading in readings(text, names) {
        match reading {
            Ok(condition) => return Ok(condition),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }

    let event = before_last(text, &["happens", "happened"]).unwrap_or(text);
    match names.event(event, false)? {
        Some(called) => Ok(Condition::Happened(called)),
        None => Err(first_refusal.unwrap_or_else(|| not_a_condition(text))),
    }
}

fn not_a_condition(text: &str) -> Refusal {
    let forms =
        "Write CARD alive, CARD dead, CARD at PLACE, CARD has THING, PROBLEM won, PROBLEM lost";
    let remedy =
        Phrase::either(format!("{forms}, or a name that called= gave."), format!("{forms}."));
    refusal!("\"{}\" is not a condition, and no event is called that.", excerpt(text))
        .remedy(remedy)
}

/// A list of them. `joint` is the word that may stand for a comma: "and" after `if=`, "or" after `unless=`.
pub fn conditions(text: &str, joint: &str, names: &dyn Names) -> Ruling<Vec<Condition>> {
    let mut conditions = Vec::new();
    let joint = format!(" {joint} ");
    for item in parse::list(text) {
        let parts = Vec::from_iter(item.split(&joint));
        if conditions.len() + parts.len() > limits::CONDITIONS {
            return Err(bad_causes(CausesFlaw::TooManyConditions));
        }
        // The joint may be part of a name, so the item is first read whole.
        match condition(item, names) {
            Ok(whole) => conditions.push(whole),
            Err(refusal) if parts.len() == 1 => return Err(refusal),
            Err(_) => {
                for part in parts {
                    conditions.push(condition(part, names)?);
                }
            }
        }
    }
    Ok(conditions)
}

/// The keys that give an event its causes.
pub const KEYS: [&str; 7] = ["called", "by", "if", "unless", "kills", "hurts", "moves"];

/// `causes`, with whatever these keys say. `none` empties one.
pub fn with_keys<'a>(
    mut causes: Causes,
    value: impl Fn(&str) -> Option<&'a str>,
    names: &dyn Names,
) -> Ruling<Causes> {
    let given =
        |key| value(key).map(|text| if text.eq_ignore_ascii_case("none") { "" } else { text });
    match given("called") {
        Some("") => causes.names.clear(),
        Some(called) if called.contains([',', ';']) => {
            let cause = refusal!(
                "An event's name goes in lists, so it cannot have a comma or a semicolon."
            );
            return Err(cause.remedy("Leave that out."));
        }
        Some(called) => {
            causes.names.retain(|old| fold(old) != fold(called));
            causes.names.drain(..causes.names.len().saturating_sub(limits::FORMER_NAMES));
            causes.names.push(called.into());
        }
        None => {}
    }
    match given("by") {
        Some("") => causes.by = None,
        Some(doer) => causes.by = Some(names.card(doer, Kind::MORTALS)?),
        None => {}
    }

    if let Some(text) = given("if") {
        causes.only_if = conditions(text, "and", names)?;
    }
    if let Some(text) = given("unless") {
        causes.unless = conditions(text, "or", names)?;
    }

    let cards = |text, kinds| -> Ruling<Vec<CardId>> {
        parse::list(text).into_iter().map(|typed| names.card(typed, kinds)).collect()
    };
    if let Some(text) = given("kills") {
        causes.kills = cards(text, Kind::MORTALS)?;
    }
    if let Some(text) = given("hurts") {
        causes.hurts = cards(text, Kind::MORTALS)?;
    }
    if let Some(text) = given("moves") {
        causes.moves = cards(text, Kind::MOVERS)?;
    }
    Ok(causes)
}

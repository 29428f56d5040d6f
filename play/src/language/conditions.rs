//! Conditions as people write them: `Lise alive`, `Anne has Shotgun`, `Defend the farm won`, `the raid`.

use crate::language::parse;
use crate::limits;
use crate::words::{Ruling, bad_causes, excerpt, refusal, refuse};
use garou_rules::loop_garou::possibilities::CausesFlaw;
use garou_rules::model::{CardId, Causes, Condition, Kind, ProblemId};
use garou_rules::names::fold;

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
        words.iter().any(|one| one.eq_ignore_ascii_case(word)).then_some((before, after))
    })
}

fn condition(text: &str, names: &dyn Names) -> Ruling<Condition> {
    if text.len() > 12 * limits::NAME_CHARS {
        refuse!("That is too long to be a condition. Put commas between them.");
    }
    if let Some(called) = names.event(text, true)? {
        return Ok(Condition::Happened(called));
    }
    let ending_in =
        |words| cuts(text, words).find(|(_, after)| after.is_empty()).map(|(before, _)| before);
    let mortal = |typed| names.card(typed, Kind::MORTALS);
    let pairs = |words| cuts(text, words).filter(|(_, after)| !after.is_empty()).take(3);
    let at = |(card, place)| {
        Ok(Condition::At(names.card(card, Kind::MOVERS)?, names.card(place, &[Kind::Place])?))
    };
    let has = |(card, thing)| {
        Ok(Condition::Has(names.card(card, Kind::HOLDERS)?, names.card(thing, &[Kind::Thing])?))
    };
    let readings = (ending_in(&["alive", "lives"])
        .into_iter()
        .map(|card| mortal(card).map(Condition::Alive)))
    .chain(ending_in(&["dead"]).into_iter().map(|card| mortal(card).map(Condition::Dead)))
    .chain(
        ending_in(&["won"]).into_iter().map(|problem| names.problem(problem).map(Condition::Won)),
    )
    .chain(
        ending_in(&["lost"]).into_iter().map(|problem| names.problem(problem).map(Condition::Lost)),
    )
    .chain(pairs(&["has", "holds"]).map(has))
    .chain(pairs(&["at", "in"]).map(at));
    let mut first_refusal = None;
    for reading in readings {
        match reading {
            Ok(condition) => return Ok(condition),
            Err(refusal) => _ = first_refusal.get_or_insert(refusal),
        }
    }
    match names.event(ending_in(&["happens", "happened"]).unwrap_or(text), false)? {
        Some(called) => Ok(Condition::Happened(called)),
        None => Err(first_refusal.unwrap_or_else(|| {
            refusal!("\"{}\" is not a condition, and no event is called that. Write CARD alive, CARD dead, CARD at PLACE, CARD has THING, PROBLEM won, PROBLEM lost, or a name that called= gave.", excerpt(text))
        })),
    }
}

/// A list of them. `joint` is the word that may stand for a comma: "and" after `if=`, "or" after `unless=`.
pub fn conditions(text: &str, joint: &str, names: &dyn Names) -> Ruling<Vec<Condition>> {
    let mut all = Vec::new();
    let joint = format!(" {joint} ");
    for item in parse::list(text) {
        let parts = Vec::from_iter(item.split(&joint));
        if all.len() + parts.len() > limits::CONDITIONS {
            return Err(bad_causes(CausesFlaw::TooManyConditions));
        }
        let apart = || parts.iter().map(|part| condition(part, names)).collect::<Ruling<Vec<_>>>();
        all.extend(
            condition(item, names)
                .map(|one| vec![one])
                .or_else(|whole| if parts.len() > 1 { apart() } else { Err(whole) })?,
        );
    }
    Ok(all)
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
            refuse!(
                "An event's name goes in lists, so it cannot have a comma or a semicolon. Leave that out."
            )
        }
        Some(called) => {
            causes.names.retain(|old| fold(old) != fold(called));
            causes.names.drain(..causes.names.len().saturating_sub(limits::FORMER_NAMES));
            causes.names.push(called.into());
        }
        None => {}
    }
    if let Some(doer) = given("by") {
        causes.by = (!doer.is_empty()).then(|| names.card(doer, Kind::MORTALS)).transpose()?;
    }
    for (key, joint, list) in
        [("if", "and", &mut causes.only_if), ("unless", "or", &mut causes.unless)]
    {
        if let Some(text) = given(key) {
            *list = conditions(text, joint, names)?;
        }
    }
    for (key, kinds, list) in [
        ("kills", Kind::MORTALS, &mut causes.kills),
        ("hurts", Kind::MORTALS, &mut causes.hurts),
        ("moves", Kind::MOVERS, &mut causes.moves),
    ] {
        if let Some(text) = given(key) {
            *list = parse::list(text)
                .into_iter()
                .map(|typed| names.card(typed, kinds))
                .collect::<Ruling<_>>()?;
        }
    }
    Ok(causes)
}

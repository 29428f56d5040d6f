//! The causes of a pack's events, which follow their words as keys.

use super::roster::Roster;
use super::tree::{Node, Read, suggestion};
use crate::limits;
use garou_play::language::{conditions, values};
use garou_play::verbs::CATALOGUE;
use garou_rules::loop_garou::possibilities::{CausesFlaw, EventToCheck, check_causes};
use garou_rules::model::{CardId, Causes, Hours, Kind, Problem, ProblemId, Time};
use garou_rules::names::fold;
use garou_rules::pack::start::{Index, Start, index_of, stand_in};
use garou_wording::words::{Refusal, Ruling, bad_causes, excerpt, refusal};
use std::collections::HashMap;

/// An event that has keys, as it was written.
struct WrittenEvent<'a> {
    card: Index,
    /// Its place among that card's lines.
    line: usize,
    node: &'a Node,
    words: String,
    keys: Vec<(&'static str, String)>,
}

/// An event's words, and the keys that follow them as they would in a typed line.
fn words_and_keys(text: &str) -> (String, Vec<(&'static str, String)>) {
    let lowered = text.to_ascii_lowercase();
    let mut starts = Vec::new();
    for key in conditions::KEYS {
        starts.extend(lowered.match_indices(&format!(" {key}=")).map(|(at, _)| (at, key)));
    }
    starts.sort();

    let start_of = |index: usize| starts.get(index).map_or(text.len(), |(at, _)| *at);
    let mut keys = Vec::new();
    for (index, (at, key)) in starts.iter().enumerate() {
        let value = &text[at + key.len() + " =".len()..start_of(index + 1)];
        keys.push((*key, value.trim().to_owned()));
    }
    (text[..start_of(0)].trim().to_owned(), keys)
}

/// In a pack, everything is named in full.
struct FullNames<'a> {
    roster: &'a Roster<'a>,
    problems: &'a [Problem],
    events: HashMap<String, String>,
}

impl conditions::Names for FullNames<'_> {
    fn card(&self, typed: &str, kinds: &[Kind]) -> Ruling<CardId> {
        self.roster.find(typed, kinds).map(stand_in).map_err(Refusal::new)
    }

    fn problem(&self, typed: &str) -> Ruling<ProblemId> {
        let found = self.problems.iter().position(|problem| fold(&problem.name) == fold(typed));
        found.map(|index| ProblemId(index as u32 + 1)).ok_or_else(|| {
            let remedy =
                suggestion(typed, self.problems.iter().map(|problem| problem.name.as_str()));
            refusal!(
                "no problem is called \"{}\".{}",
                excerpt(typed),
                remedy.as_deref().unwrap_or(" Add it under [[problem]].")
            )
        })
    }

    fn event(&self, typed: &str, _: bool) -> Ruling<Option<String>> {
        Ok(self.events.get(&fold(typed)).cloned())
    }
}

/// `nodes` are the cards' own. Adds to `notes` what the author may not have meant.
pub fn add_to(
    start: &mut Start,
    roster: &Roster,
    nodes: &[&Node],
    notes: &mut Vec<String>,
) -> Read<()> {
    let events = events_with_keys(start, nodes, notes)?;
    let keys = events.iter().flat_map(|event| &event.keys);
    let called =
        keys.filter(|(key, _)| *key == "called").map(|(_, name)| (fold(name), name.clone()));
    let names = FullNames { roster, problems: &start.problems, events: called.collect() };

    for event in &events {
        let line = &mut start.cards[event.card].lines[event.line];
        line.causes = event.causes(&names)?;
        line.text = event.words.clone();
    }
    match &roster.pack.night {
        Some(hours) => check_the_order(start, hours, &events),
        None => Ok(()),
    }
}

fn events_with_keys<'a>(
    start: &Start,
    nodes: &[&'a Node],
    notes: &mut Vec<String>,
) -> Read<Vec<WrittenEvent<'a>>> {
    let mut events = Vec::new();
    for (card, section) in nodes.iter().enumerate() {
        let lines = start.cards[card].lines.iter().enumerate();
        let timed = lines.filter(|(_, line)| line.happens.is_some());
        let written = section.items("happens")?.iter().chain(section.items("secretly-happens")?);
        for ((index, line), node) in timed.zip(written) {
            let (words, keys) = words_and_keys(&line.text);
            let Some((key, _)) = keys.first() else { continue };
            if node.source.format.get() == 1 {
                let name = &start.cards[card].name;
                notes.push(format!(
                    "In a pack of format 1, \"{key}=\" on {name} is only words. Write format = 2 at the top to make it a cause."
                ));
                continue;
            }
            let most = limits::PACK_LIST_ITEMS;
            if events.len() == most {
                return Err(node.flaw(format!(
                    "a pack may have at most {most} events with causes. Remove some."
                )));
            }
            events.push(WrittenEvent { card, line: index, node, words, keys });
        }
    }
    Ok(events)
}

impl WrittenEvent<'_> {
    fn causes(&self, names: &FullNames) -> Read<Causes> {
        let node = self.node;
        for (key, value) in &self.keys {
            let times_given = self.keys.iter().filter(|(other, _)| other == key).count();
            if value.is_empty() || times_given > 1 {
                return Err(node
                    .flaw(format!("give {key}= once, with a value. Put commas between several.")));
            }
        }

        let value = |wanted: &str| {
            self.keys.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value.as_str())
        };
        if let Some(called) = value("called") {
            node.or_flaw(values::check_typed_name(called, CATALOGUE))?;
        }
        node.or_flaw(conditions::with_keys(Causes::default(), value, names))
    }
}

/// An event whose causes have been read.
struct TimedEvent<'a> {
    node: &'a Node,
    time: Time,
    at: Option<CardId>,
    causes: &'a Causes,
    /// It is secret itself, or names a hidden card.
    is_secret: bool,
}

/// A public event is checked among the public ones alone, as it would be at the table.
fn check_the_order(start: &Start, hours: &Hours, written: &[WrittenEvent]) -> Read<()> {
    let mut events = Vec::new();
    for &WrittenEvent { card, line, node, .. } in written {
        let line = &start.cards[card].lines[line];
        let Some((time, at)) = line.happens else { continue };
        if hours.is_prologue(time) {
            return Err(node.flaw(bad_causes(CausesFlaw::InThePrologue).text()));
        }
        let mut named = [card].into_iter().chain(at).chain(line.causes.cards().map(index_of));
        let is_secret = line.secret || named.any(|card| start.cards[card].hidden);
        events.push(TimedEvent {
            node,
            time,
            at: at.map(stand_in),
            causes: &line.causes,
            is_secret,
        });
    }
    events.sort_by_key(|event| (hours.minute_index(event.time), event.is_secret));

    for with_secrets in [false, true] {
        let known = Vec::from_iter(events.iter().filter(|event| with_secrets || !event.is_secret));
        let night = Vec::from_iter(known.iter().map(|event| EventToCheck {
            time: event.time,
            at: event.at,
            causes: event.causes,
        }));
        for (index, event) in known.iter().enumerate() {
            if event.is_secret == with_secrets {
                check_causes(&night, index).map_err(|flaw| event.node.flaw(worded(flaw)))?;
            }
        }
    }
    Ok(())
}

/// Every name has been looked up by now, so an event that is not found is a secret one.
fn worded(flaw: CausesFlaw) -> String {
    match flaw {
        CausesFlaw::NoSuchEvent(called) => format!(
            "\"{called}\" is a secret event, and a public one depends only on what is public. Move this one to secretly-happens."
        ),
        flaw => bad_causes(flaw).text(),
    }
}

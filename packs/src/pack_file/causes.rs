//! A pack's roads, its prepared problems, and its events' causes.

use super::starting::Roster;
use super::tree::{Node, Read, suggestion};
use crate::limits;
use crate::pack_file::reading::PackProse;
use garou_play::language::{choose, conditions, values};
use garou_play::verbs::CATALOGUE;
use garou_play::words::{Refusal, Ruling, bad_causes, excerpt, refusal};
use garou_rules::loop_garou::possibilities::{CausesFlaw, check_causes};
use garou_rules::model::{CardId, Causes, Kind, Named, Preparation, Problem, ProblemId};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::pack::start::{Index, Start, StartingCard, index_of, stand_in};
use std::collections::HashMap;

pub fn minutes(node: &Node, text: &str) -> Read<u32> {
    let number =
        text.trim_end_matches(|last: char| last.is_alphabetic() || last == ' ').trim().parse().ok();
    let number = number.filter(|minutes| *minutes <= limits::ROAD_MINUTES && !text.contains('h'));
    number.ok_or_else(|| {
        node.flaw(format!(
            "a walk takes a whole number of minutes, up to {}.",
            limits::ROAD_MINUTES
        ))
    })
}

/// `20 minutes to The Mill`.
fn road(roster: &Roster, from: Index, node: &Node) -> Read<(Index, Index, u32)> {
    let text = node.text(limits::TITLE_CHARS)?;
    let at = text
        .to_ascii_lowercase()
        .find(" to ")
        .ok_or_else(|| node.flaw("write it like \"20 minutes to The Mill\"."))?;
    match roster.named(node, &text[at + " to ".len()..], &[Kind::Place])? {
        to if to == from => {
            Err(node.flaw("this names the card that it is written on. Name another."))
        }
        to => Ok((from, to, minutes(node, &text[..at])?)),
    }
}

/// A card that something public names.
pub(super) fn public_card(
    roster: &Roster,
    cards: &[StartingCard],
    node: &Node,
    kinds: &[Kind],
) -> Read<CardId> {
    match roster.named(node, &node.text(limits::NAME_CHARS)?, kinds)? {
        index if cards[index].hidden => {
            Err(node.flaw("players can read this, and that card is hidden. Leave it out."))
        }
        index => Ok(stand_in(index)),
    }
}

fn problem(roster: &Roster, cards: &[StartingCard], node: &Node) -> Read<Problem> {
    node.section(&[
        "name",
        "text",
        "task",
        "at",
        "against",
        "least",
        "most",
        "helped-by",
        "wins-over",
        "known",
    ])?;
    let pack = roster.pack;
    let named = node.require("name", "\"Hold the mill\"")?;
    let name = named.text(limits::NAME_CHARS)?;
    values::check_typed_name(&name, CATALOGUE).map_err(|refusal| named.flaw(refusal.text()))?;
    let card =
        |key, kinds| node.get(key).map(|node| public_card(roster, cards, node, kinds)).transpose();
    let several = |key, kinds| {
        node.items(key)?
            .iter()
            .map(|node| public_card(roster, cards, node, kinds))
            .collect::<Read<Vec<_>>>()
    };
    let die = |key| {
        node.get(key)
            .map(|node| {
                values::preparation(&node.text(limits::NAME_CHARS)?)
                    .map_err(|refusal| node.flaw(refusal.text()))
            })
            .transpose()
    };
    let tasks = Vec::from_iter(pack.tasks.keys().map(|key| (key.as_str(), key)));
    let task = node
        .get("task")
        .map(|node| {
            choose(&node.text(limits::NAME_CHARS)?, "one of this pack's tasks", &tasks)
                .map_err(|refusal| node.flaw(refusal.text()))
        })
        .transpose()?;
    let problem = Problem {
        name,
        text: pack.prose_or_none(node.get("text"))?,
        task: task.cloned().unwrap_or_default(),
        at: card("at", &[Kind::Place])?,
        against: card("against", Kind::MORTALS)?,
        least: die("least")?,
        most: die("most")?,
        is_prepared: !node.get("known").map_or(Ok(false), Node::flag)?,
        helped_by: several("helped-by", &[Kind::Thing])?,
        wins_over: several("wins-over", &[Kind::Npc, Kind::Family])?,
        is_the_packs: true,
        ..Problem::default()
    };
    match Preparation::ALL.iter().any(|die| problem.allows(*die)) {
        true => Ok(problem),
        false => Err(node.flaw("its least die is bigger than its most. Change one of them.")),
    }
}

/// An event's words, and the keys that follow them as they would in a typed line.
fn words_and_keys(text: &str) -> (&str, Vec<(&'static str, &str)>) {
    let lowered = text.to_ascii_lowercase();
    let mut starts = Vec::new();
    for key in conditions::KEYS {
        starts.extend(
            lowered
                .match_indices(&format!(" {key}="))
                .map(|(at, found)| (at, key, at + found.len())),
        );
    }
    starts.sort();
    let end_of = |index: usize| starts.get(index).map_or(text.len(), |(at, ..)| *at);
    let keys = starts
        .iter()
        .enumerate()
        .map(|(index, (_, key, value))| (*key, text[*value..end_of(index + 1)].trim()));
    (text[..end_of(0)].trim(), keys.collect())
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
            let mend = suggestion(typed, self.problems.iter().map(|problem| problem.name.as_str()));
            refusal!(
                "no problem is called \"{}\".{}",
                excerpt(typed),
                mend.as_deref().unwrap_or(" Add it under [[problem]].")
            )
        })
    }

    fn event(&self, typed: &str, _: bool) -> Ruling<Option<String>> {
        Ok(self.events.get(&fold(typed)).cloned())
    }
}

/// `nodes` are the cards' own. Returns what the author may not have meant.
pub(super) fn add_to(
    start: &mut Start,
    roster: &Roster,
    tree: &Node,
    nodes: &[&Node],
) -> Read<Vec<String>> {
    for node in tree.items("problem")? {
        let problem = problem(roster, &start.cards, node)?;
        if roster.pack.night.is_none() {
            return Err(node.flaw(
                "a problem needs a night that loops. Add a [night] section, or extend loop-garou.",
            ));
        }
        if start.problems.iter().any(|other| fold(&other.name) == fold(&problem.name)) {
            return Err(node.flaw(format!(
                "two problems are called {}. Rename one, or join them.",
                problem.name
            )));
        }
        start.problems.push(problem);
    }
    let mut events = Vec::new();
    let mut notes = Vec::new();
    for (index, card) in nodes.iter().enumerate() {
        for node in card.items("roads")? {
            start.roads.push(road(roster, index, node)?);
        }
        let lines =
            start.cards[index].lines.iter().enumerate().filter(|(_, line)| line.happens.is_some());
        for ((place, line), node) in
            lines.zip(card.items("happens")?.iter().chain(card.items("secretly-happens")?))
        {
            match (words_and_keys(&line.text).1.first(), node.source.format.get()) {
                (None, _) => {}
                (Some((key, _)), 1) => notes.push(format!(
                    "In a pack of format 1, \"{key}=\" on {} is only words. Write format = 2 at the top to make it a cause.",
                    start.cards[index].name
                )),
                (Some(_), _) if events.len() == limits::PACK_LIST_ITEMS => {
                    return Err(node.flaw(format!(
                        "a pack may have at most {} events with causes. Remove some.",
                        events.len()
                    )));
                }
                (Some(_), _) => events.push((index, place, node, line.text.clone())),
            }
        }
    }
    let names = events
        .iter()
        .flat_map(|(.., text)| words_and_keys(text).1)
        .filter(|(key, _)| *key == "called");
    let names = FullNames {
        roster,
        problems: &start.problems,
        events: names.map(|(_, called)| (fold(called), called.to_owned())).collect(),
    };
    for (index, place, node, text) in &events {
        let (words, keys) = words_and_keys(text);
        if let Some((key, _)) = keys.iter().find(|(key, value)| {
            value.is_empty() || keys.iter().filter(|(other, _)| other == key).count() > 1
        }) {
            return Err(
                node.flaw(format!("give {key}= once, with a value. Put commas between several."))
            );
        }
        let value =
            |wanted: &str| keys.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
        let checked =
            value("called").map_or(Ok(()), |called| values::check_typed_name(called, CATALOGUE));
        let causes = checked.and_then(|()| conditions::with_keys(Causes::default(), value, &names));
        let line = &mut start.cards[*index].lines[*place];
        line.text = words.to_owned();
        line.causes = causes.map_err(|refusal| node.flaw(refusal.text()))?;
    }
    check_the_order(
        start,
        roster.pack,
        Vec::from_iter(events.into_iter().map(|(index, place, node, _)| (index, place, node))),
    )
    .map(|()| notes)
}

/// A public event is checked among the public ones alone, as it would be at the table.
fn check_the_order(start: &Start, pack: &Pack, events: Vec<(Index, usize, &Node)>) -> Read<()> {
    let Some(hours) = &pack.night else { return Ok(()) };
    let mut all = Vec::new();
    for (index, place, node) in events {
        let card = &start.cards[index];
        let line = &start.cards[index].lines[place];
        let Some((time, at)) = line.happens else { continue };
        if hours.is_prologue(time) {
            return Err(node.flaw(bad_causes(CausesFlaw::InThePrologue).text()));
        }
        let is_secret = line.secret
            || card.hidden
            || at
                .into_iter()
                .chain(line.causes.cards().map(index_of))
                .any(|other| start.cards[other].hidden);
        all.push((is_secret, node, (time, at.map(stand_in), &line.causes)));
    }
    all.sort_by_key(|(is_secret, _, (time, ..))| (hours.minute_index(*time), *is_secret));
    for with_secrets in [false, true] {
        let known = Vec::from_iter(all.iter().filter(|(is_secret, ..)| with_secrets || !is_secret));
        let events = Vec::from_iter(known.iter().map(|(.., event)| *event));
        for (index, (_, node, _)) in
            known.iter().enumerate().filter(|(_, (is_secret, ..))| *is_secret == with_secrets)
        {
            check_causes(&events, index).map_err(|flaw| match flaw {
                CausesFlaw::NoSuchEvent(called) => {
                    node.flaw(format!("\"{called}\" is a secret event, and a public one depends only on what is public. Move this one to secretly-happens."))
                }
                flaw => node.flaw(bad_causes(flaw).text()),
            })?;
        }
    }
    Ok(())
}

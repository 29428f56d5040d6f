//! Filling a field with somebody or something that has no card yet.

use super::cost;
use super::filling::{Extras, Filling};
use super::line::Line;
use super::newcomers::{self, Newcomer};
use super::phrasing::Narrow;
use crate::language::{Field, Verb};
use garou_rules::model::{Card, Kind};
use garou_rules::queries::SeatQueries;

fn as_a_name(line: &Line, field: &Field, at: usize, name: Newcomer) -> Filling {
    let is_capitalised = line.raw(at, name.end).contains(char::is_uppercase);
    // A name with no capitals takes as few words as the sentence allows.
    let word_cost = if is_capitalised { cost::NEWCOMER_WORD } else { cost::NAME };
    Filling {
        end: name.end,
        field: field.name,
        value: name.name,
        cost: (name.end - at) as u32 * word_cost,
        is_sure: name.is_sure,
        ..Filling::default()
    }
}

/// For a field that takes a card, which the act then makes first.
fn as_a_card(line: &Line, field: &Field, at: usize, name: Newcomer, kind: Kind) -> Filling {
    let newcomer = Some(Card::new(&name.name, kind, line.viewpoint.seat));
    let filling = as_a_name(line, field, at, name);
    Filling {
        cost: filling.cost + cost::NEWCOMER,
        extras: Extras { newcomer, ..Extras::default() },
        ..filling
    }
}

/// Where the phrasing says that a person's name stands here.
pub fn people(line: &Line, field: &Field, at: usize) -> Vec<Filling> {
    let names = newcomers::in_any_case(line, at).into_iter();
    names.map(|name| as_a_card(line, field, at, name, Kind::Npc)).collect()
}

/// Where any card of these kinds could stand. A noun says its own kind, and capitals alone are a guess.
pub fn unannounced(
    line: &Line,
    verb: &Verb,
    field: &Field,
    kinds: &[Kind],
    at: usize,
) -> Option<Filling> {
    let noun = newcomers::noun(line, at);
    if let Some(noun) =
        noun.as_ref().filter(|noun| noun.has_a_determiner && kinds.contains(&noun.kind))
    {
        let is_alive = Kind::MORTALS.contains(&noun.kind);
        // "A werewolf attacks" brings one in, and "Hugo is a werewolf" does not.
        let is_indefinite = ["a", "an"].contains(&line.word(at)) && verb.is_saying_so;
        // Guards and beasts come and go in a journal, and need no cards.
        if is_alive
            && (line.viewpoint.pack.night.is_none() || (noun.kind == Kind::Wolf && !is_indefinite))
        {
            return None;
        }
        let name = noun.newcomer(line)?;
        let name = Newcomer { is_sure: name.is_sure && !is_alive, ..name };
        let cost = cost::NEWCOMER + (name.end - at) as u32 * cost::NEWCOMER_WORD;
        return Some(Filling { cost, ..as_a_card(line, field, at, name, noun.kind) });
    }

    let name = newcomers::proper(line, at).filter(|name| name.is_sure)?;
    let kind = match kinds {
        [Kind::Place] if at > 0 && ["to", "at", "in"].contains(&line.word(at - 1)) => Kind::Place,
        _ if kinds.contains(&Kind::Wolf) && newcomers::is_hyphenated(&name) => Kind::Wolf,
        _ if kinds.contains(&Kind::Npc) && line.word(at) != "the" => Kind::Npc,
        _ => return None,
    };
    let is_another_kind = noun.is_some_and(|noun| noun.end == name.end && noun.kind != kind);
    let follows_the = at > 0 && line.word(at - 1) == "the";
    let name = Newcomer { is_sure: line.word(at) == "the", ..name };
    (!is_another_kind && !follows_the).then(|| as_a_card(line, field, at, name, kind))
}

/// For a verb that makes a card: its name, or the noun that says what it is.
pub fn introduced(
    line: &Line,
    verb: &Verb,
    field: &Field,
    narrow: Narrow,
    at: usize,
) -> Vec<Filling> {
    let names = match narrow {
        Narrow::New if at > 0 || may_open_in_any_case(line, verb) => {
            newcomers::in_any_case(line, at)
        }
        Narrow::New => Vec::from_iter(newcomers::proper(line, at)),
        Narrow::Titled => {
            Vec::from_iter(verb.makes.and_then(|kind| newcomers::titled(line, at, kind)))
        }
        Narrow::Proper => Vec::from_iter(newcomers::proper(line, at)),
        Narrow::Mark => Vec::from_iter(newcomers::mark(line, at)),
        _ => return Vec::from_iter(by_its_noun(line, verb, field, narrow, at)),
    };
    names.into_iter().map(|name| as_a_name(line, field, at, name)).collect()
}

/// Words with no capitals are a name at the start of a clause only for a person who opens the line, or in a list.
fn may_open_in_any_case(line: &Line, verb: &Verb) -> bool {
    match &line.part {
        Some(part) if part.continues_a_list => true,
        _ => line.span().start < 2 && matches!(verb.makes, Some(Kind::Npc | Kind::Pc)),
    }
}

/// A place that a PC may have gone to, by a guess.
pub fn whereabouts(line: &Line, verb: &Verb, field: &Field, at: usize) -> Option<Filling> {
    let place = unannounced(line, verb, field, &[Kind::Place], at)?;
    Some(Filling { is_sure: false, ..place })
}

/// "Home", for a PC who has none yet.
pub fn home(line: &Line, field: &Field, at: usize) -> Option<Filling> {
    let name = Newcomer { name: format!("{}'s home", line.me?.name()), end: at + 1, is_sure: true };
    let is_unknown = line.word(at) == "home" && line.cards(at, &[Kind::Place]).is_empty();
    is_unknown.then(|| as_a_card(line, field, at, name, Kind::Place))
}

fn by_its_noun(
    line: &Line,
    verb: &Verb,
    field: &Field,
    narrow: Narrow,
    at: usize,
) -> Option<Filling> {
    let noun = newcomers::noun(line, at)?;
    let kind = verb.makes.map(|kind| if kind == Kind::Pc { Kind::Npc } else { kind });
    let has_lost_its_article = at > 0 && ["a", "an", "the"].contains(&line.word(at - 1));
    let may_be_a_verb = !noun.has_a_determiner && noun.end > noun.start + 3;
    if Some(noun.kind) != kind || has_lost_its_article || may_be_a_verb {
        return None;
    }

    let cost = (noun.end - at) as u32 * (cost::NEWCOMER_WORD + 1);
    let words = |end| Filling { end, field: field.name, cost, is_sure: true, ..Filling::default() };
    match narrow {
        Narrow::Noun => Some(Filling { cost, ..as_a_name(line, field, at, noun.newcomer(line)?) }),
        Narrow::Role => {
            // A player's "dad is Per" is their own, and "my detective" is their PC.
            let has_no_pc = line.me.is_none() && line.reader.gm() != Some(line.viewpoint.seat);
            let is_kin = (line.me.is_some() && !noun.has_a_determiner)
                || (has_no_pc && line.word(at) == "my");
            let is_a_title =
                line.raw(noun.end - 1, noun.end).starts_with(char::is_uppercase) && noun.end > 1;
            let is_a_title = is_a_title || newcomers::titled(line, at, noun.kind).is_some();
            (!is_a_title && !noun.is_known(line) && !noun.says_only_its_kind(line) && !is_kin)
                .then(|| words(noun.end))
        }
        _ => {
            let end = (noun.end..=line.tokens.len()).rev().find(|end| !line.is_a_mark(end - 1))?;
            let more = (end - noun.end) as u32 * cost::DESCRIPTION;
            Some(Filling { cost: cost + more, is_free: true, ..words(end) })
        }
    }
}

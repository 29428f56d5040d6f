//! "And unexpectedly": the d20 list, and what each twist offers on the table's own cards.

use crate::cards::{CardRef, Kind};
use crate::pack::Pack;
use crate::table::Layer;
use crate::verb::{Ruling, Turn, refuse};
use crate::words::{aside, begun, name, ready, words};
use garou_protocol::Offer;

const SLOTS: u32 = 20;
const MOST_OFFERS: usize = 3;

/// Each twist's name, what it means, and the lines that it offers. A line is offered once for each
/// card that fits its `{hole}`, and one that ends in a space or `=` is left for the asker to finish.
const TWISTS: [(&str, &str, &[&str]); 17] = [
    (
        "Foreshadowing",
        "choose what the next scene is about, and bring this one toward its close",
        &["next thread={other}", "next thread="],
    ),
    (
        "Tying Off",
        "the main thread ends here, or leaps ahead, perhaps leaving new ones",
        &["resolve {main}", "fact {main}: ", "split {main}: "],
    ),
    (
        "To Conflict",
        "a clash of your choosing fills the next scene; steer toward it",
        &["next stage=conflict"],
    ),
    (
        "Costume Change",
        "somebody's mind, motive or loyalty turns sharply",
        &["fact {npc}: ", "npc "],
    ),
    (
        "Key Grip",
        "choose where the next scene is, or what is in it, and wind this one up",
        &["next at={place}", "next "],
    ),
    (
        "To Knowledge",
        "the next scene is for finding something out; steer toward it",
        &["next stage=knowledge"],
    ),
    (
        "Framing",
        "a person or an object turns out to be vital to the main thread",
        &["link {card}: {main} how=vital to", "thing "],
    ),
    ("Set Change", "the scene carries on somewhere else", &["scene at={place}", "place "]),
    ("Upstaged", "somebody makes a bold move for what they want", &["fact {npc}: ", "npc "]),
    (
        "Pattern Change",
        "the main thread swerves; a prompt may say where to",
        &["rename {main}: ", "prompt{words}"],
    ),
    (
        "Limelit",
        "luck favours the PCs for the rest of the scene",
        &["mark Limelit: answers on the main thread favour the PCs"],
    ),
    (
        "Entering the Red",
        "danger is here: the PCs flee, fight or take their chances",
        &["mark Entering the Red: flee, fight or chance it"],
    ),
    (
        "To Endings",
        "the next scene ends a thread, or nearly; steer toward it",
        &["next stage=endings thread={thread}", "next stage=endings"],
    ),
    (
        "Montage",
        "time hurries on, in a string of short moments",
        &["mark Montage: a string of short moments"],
    ),
    ("Enter Stage Left", "somebody walks in, known or new", &["scene with={absent}", "npc "]),
    (
        "Cross-stitch",
        "another thread takes over for the rest of the scene",
        &["scene thread={other}", "thread "],
    ),
    (
        "Six Degrees",
        "two characters turn out to be tied, for good or ill",
        &["link {npc}: {pc} how=", "link "],
    ),
];

/// A slot's name, meaning and offered lines. The pack's own come first.
fn slot(pack: &Pack, number: u32) -> Option<(&str, &str, &'static [&'static str])> {
    let own = pack
        .twists
        .get(&number.to_string())
        .map(|twist| (twist.name.as_str(), twist.meaning.as_str(), &["mark "][..]));
    // A pack empties a slot by giving it no name.
    own.or(TWISTS.get(number as usize - 1).copied()).filter(|(name, ..)| !name.is_empty())
}

/// The real d20 in `twist=`.
pub fn entered(turn: &Turn) -> Ruling<Option<u32>> {
    match turn.entered_die("twist", SLOTS)? {
        Some(number) if slot(turn.pack, number).is_none() => {
            refuse!("A {number} is rolled again. Roll the d20 once more, and enter that.")
        }
        entered => Ok(entered),
    }
}

/// Adds a twist to the answer that was just logged, and returns its name.
pub fn bring(turn: &mut Turn, entered: Option<u32>, in_sidebar: bool) -> String {
    // One draw among the filled slots is the same as rerolling the empty ones.
    let filled: Vec<u32> =
        (1..=SLOTS).filter(|number| slot(turn.pack, *number).is_some()).collect();
    let number = entered
        .or_else(|| filled.get(turn.draw(filled.len().max(1) as u32) as usize - 1).copied())
        .unwrap_or(1);
    let (called, meaning, lines) =
        slot(turn.pack, number).unwrap_or(("A twist", "you decide what it is", &[]));
    turn.draft.detail(words![name(called), aside(format!(" (d20 {number})")), ": ", meaning]);
    if in_sidebar {
        turn.draft.detail(words![aside("A sidebar mostly ignores twists.")]);
    } else if turn.layer == Layer::Table {
        let offers: Vec<Offer> = lines.iter().flat_map(|line| fill(turn, line)).collect();
        turn.draft.offers.extend(offers);
    }
    let secret = turn.secrecy();
    turn.draft.offers.push(ready("ignore the twist", format!("{secret}ignore")));
    called.to_owned()
}

fn fill(turn: &Turn, template: &str) -> Vec<Offer> {
    let see = turn.see();
    let setting = see.running_scene().map(|(_, scene)| &scene.setting);
    if setting.is_none() && (template.starts_with("scene") || template.starts_with("mark")) {
        return vec![begun("start a scene for it", "scene ")];
    }
    let threads: Vec<CardRef> = see.active_threads().map(|(card, _)| card).collect();
    let main = threads
        .iter()
        .copied()
        .find(|card| setting.is_some_and(|setting| setting.thread == Some(card.id)))
        .or(threads.last().copied());
    let is_here = |card: &CardRef| {
        setting
            .is_some_and(|setting| setting.with.contains(&card.id) || setting.at == Some(card.id))
    };
    // Those in the scene come first, then the newest.
    let of_kinds = |kinds: &[Kind], wanted: &dyn Fn(&CardRef) -> bool| {
        let mut cards: Vec<CardRef> =
            see.cards().filter(|card| card.is_among(kinds) && wanted(card)).collect();
        cards.sort_by_key(|card| std::cmp::Reverse((is_here(card), card.id)));
        cards
    };
    let choices = |hole: &str| match hole {
        "main" => main.into_iter().collect(),
        "thread" => threads.clone(),
        "other" => threads
            .iter()
            .copied()
            .filter(|card| setting.is_none_or(|setting| setting.thread != Some(card.id)))
            .collect(),
        "npc" => of_kinds(&[Kind::Npc], &|_| true),
        "absent" => of_kinds(&[Kind::Npc, Kind::Wolf], &|card| !is_here(card)),
        "place" => of_kinds(&[Kind::Place], &|card| !is_here(card)),
        "card" => of_kinds(&[Kind::Npc, Kind::Thing], &|_| true),
        _ => see.pcs_of(turn.seat).chain(see.pcs().map(|(card, _)| card)).take(1).collect(),
    };
    let mut lines =
        vec![template.replace(
            "{words}",
            if turn.pack.prompts.contains_key("words") { " words" } else { "" },
        )];
    for hole in template
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split('}').next())
        .filter(|hole| *hole != "words")
    {
        let (cards, hole) = (choices(hole), format!("{{{hole}}}"));
        lines = lines
            .iter()
            .flat_map(|line| cards.iter().map(|card| line.replacen(&hole, card.name(), 1)))
            .take(MOST_OFFERS)
            .collect();
    }
    lines
        .into_iter()
        .map(|line| Offer {
            label: line.trim().to_owned(),
            ready: !line.ends_with([' ', '=']),
            line,
            ..Offer::default()
        })
        .collect()
}

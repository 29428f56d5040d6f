//! "And unexpectedly": what each twist means, and what it offers on the table's own cards.

use crate::words::{begun, excerpt};
use garou_protocol::Offer;
use garou_rules::model::{Kind, SeatId, TWIST_SLOTS, TWISTS};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, SceneQueries, ThreadQueries};
use garou_rules::table::Reader;

const MOST_OFFERS: usize = 3;

/// A label and a line. It is offered once for each card that fits its `{hole}`, and a line that ends
/// in a space or `=` is left for the asker to finish.
type Way = (&'static str, &'static str);

const NEW_PERSON: Way = ("add a person", "npc ");
const CHANGE_OF_HEART: Way = ("it is {npc}", "fact {npc}: ");

/// In the order of [`TWISTS`].
const MEANINGS: [(&str, &[Way]); TWISTS.len()] = [
    (
        "choose what the next scene is about, and bring this one toward its close",
        &[("next scene: {other}", "next thread={other}"), ("choose its thread", "next thread=")],
    ),
    (
        "the main thread ends here, or leaps ahead, perhaps leaving new ones",
        &[
            ("resolve {main}", "resolve {main}"),
            ("add to {main}", "fact {main}: "),
            ("split it", "split {main}: "),
        ],
    ),
    (
        "a clash of your choosing fills the next scene; steer toward it",
        &[("make the next scene a conflict", "next stage=conflict")],
    ),
    ("somebody's mind, motive or loyalty turns sharply", &[CHANGE_OF_HEART, NEW_PERSON]),
    (
        "choose where the next scene is, or what is in it, and wind this one up",
        &[("next scene at {place}", "next at={place}"), ("set up the next scene", "next ")],
    ),
    (
        "the next scene is for finding something out; steer toward it",
        &[("make the next scene a search for knowledge", "next stage=knowledge")],
    ),
    (
        "a person or an object turns out to be vital to the main thread",
        &[("{card} is vital", "link {card}: {main} how=vital to"), ("add a thing", "thing ")],
    ),
    (
        "the scene carries on somewhere else",
        &[("move the scene to {place}", "scene at={place}"), ("add a place", "place ")],
    ),
    ("somebody makes a bold move for what they want", &[CHANGE_OF_HEART, NEW_PERSON]),
    (
        "the main thread swerves; a prompt may say where to",
        &[("reword {main}", "rename {main}: "), ("draw an idea", "prompt{words}")],
    ),
    (
        "luck favours the PCs for the rest of the scene",
        &[("note it on the scene", "mark Limelit: answers on the main thread favour the PCs")],
    ),
    (
        "danger is here: the PCs flee, fight or take their chances",
        &[("note it on the scene", "mark Entering the Red: flee, fight or chance it")],
    ),
    (
        "the next scene ends a thread, or nearly; steer toward it",
        &[
            ("the next scene ends {thread}", "next stage=endings thread={thread}"),
            ("make the next scene an ending", "next stage=endings"),
        ],
    ),
    (
        "time hurries on, in a string of short moments",
        &[("note it on the scene", "mark Montage: a string of short moments")],
    ),
    (
        "somebody walks in, known or new",
        &[("{absent} walks in", "scene with={absent}"), NEW_PERSON],
    ),
    (
        "another thread takes over for the rest of the scene",
        &[("{other} takes over", "scene thread={other}"), ("start a thread", "thread ")],
    ),
    (
        "two characters turn out to be tied, for good or ill",
        &[("tie {npc} to {pc}", "link {npc}: {pc} how="), ("tie two others", "link ")],
    ),
];

fn described(pack: &Pack, slot: u32) -> (&str, &'static [Way]) {
    let own = pack.twists.get(&slot.to_string());
    let own = own.map(|twist| (twist.meaning.as_str(), &[("note it on the scene", "mark ")][..]));
    own.or(MEANINGS.get(slot as usize - 1).copied()).unwrap_or(("you decide what it is", &[]))
}

pub fn slot_of(pack: &Pack, twist: &str) -> Option<u32> {
    (1..=TWIST_SLOTS).find(|slot| pack.twist(*slot) == Some(twist))
}

pub fn meaning(pack: &Pack, slot: u32) -> &str {
    described(pack, slot).0
}

pub fn offers(reader: Reader, pack: &Pack, seat: SeatId, slot: u32) -> Vec<Offer> {
    described(pack, slot).1.iter().flat_map(|way| fill(reader, pack, seat, *way)).collect()
}

pub fn sets_up_a_scene(twist: &str) -> bool {
    let usual = TWISTS.iter().position(|usual| *usual == twist);
    usual.is_some_and(|at| MEANINGS[at].1.iter().any(|(_, line)| line.starts_with("next")))
}

fn fill(reader: Reader, pack: &Pack, seat: SeatId, (label, template): Way) -> Vec<Offer> {
    let setting = reader.running_scene().map(|(_, scene)| &scene.setting);
    if setting.is_none() && (template.starts_with("scene") || template.starts_with("mark")) {
        return vec![begun("start a scene for it", "scene ")];
    }
    let threads: Vec<CardRef> = reader.active_threads().map(|(card, _)| card).collect();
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
            reader.cards().filter(|card| card.is_among(kinds) && wanted(card)).collect();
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
        _ => reader.pcs_of(seat).chain(reader.pcs().map(|(card, _)| card)).take(1).collect(),
    };
    let line =
        template.replace("{words}", if pack.prompts.contains_key("words") { " words" } else { "" });
    let mut ways = vec![(label.to_owned(), line)];
    let holes = template.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    for hole in holes.filter(|hole| *hole != "words") {
        let cards = choices(hole);
        let hole = format!("{{{hole}}}");
        let filled = |(label, line): &(String, String), card: &CardRef| {
            (label.replacen(&hole, &excerpt(card.name()), 1), line.replacen(&hole, card.name(), 1))
        };
        ways = ways
            .iter()
            .flat_map(|way| cards.iter().map(move |card| filled(way, card)))
            .take(MOST_OFFERS)
            .collect();
    }
    let offer = |(label, line): (String, String)| Offer {
        ready: !line.ends_with([' ', '=']),
        ..begun(label, line)
    };
    ways.into_iter().map(offer).collect()
}

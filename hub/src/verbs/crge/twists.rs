//! "And unexpectedly": what each twist means, and what it offers on the table's own cards.

use crate::language::{Input, Reply};
use crate::words::{aside, begun, name, ready, twist_name, words};
use garou_protocol::Offer;
use garou_rules::model::{Answer, Kind, Layer, TWISTS};
use garou_rules::queries::{CardQueries, CardRef, SceneQueries, ThreadQueries};

const MOST_OFFERS: usize = 3;

/// In the order of [`TWISTS`]: what each means, and the lines that it offers. A line is offered once for each
/// card that fits its `{hole}`, and one that ends in a space or `=` is left for the asker to finish.
const MEANINGS: [(&str, &[&str]); TWISTS.len()] = [
    (
        "choose what the next scene is about, and bring this one toward its close",
        &["next thread={other}", "next thread="],
    ),
    (
        "the main thread ends here, or leaps ahead, perhaps leaving new ones",
        &["resolve {main}", "fact {main}: ", "split {main}: "],
    ),
    ("a clash of your choosing fills the next scene; steer toward it", &["next stage=conflict"]),
    ("somebody's mind, motive or loyalty turns sharply", &["fact {npc}: ", "npc "]),
    (
        "choose where the next scene is, or what is in it, and wind this one up",
        &["next at={place}", "next "],
    ),
    ("the next scene is for finding something out; steer toward it", &["next stage=knowledge"]),
    (
        "a person or an object turns out to be vital to the main thread",
        &["link {card}: {main} how=vital to", "thing "],
    ),
    ("the scene carries on somewhere else", &["scene at={place}", "place "]),
    ("somebody makes a bold move for what they want", &["fact {npc}: ", "npc "]),
    ("the main thread swerves; a prompt may say where to", &["rename {main}: ", "prompt{words}"]),
    (
        "luck favours the PCs for the rest of the scene",
        &["mark Limelit: answers on the main thread favour the PCs"],
    ),
    (
        "danger is here: the PCs flee, fight or take their chances",
        &["mark Entering the Red: flee, fight or chance it"],
    ),
    (
        "the next scene ends a thread, or nearly; steer toward it",
        &["next stage=endings thread={thread}", "next stage=endings"],
    ),
    ("time hurries on, in a string of short moments", &["mark Montage: a string of short moments"]),
    ("somebody walks in, known or new", &["scene with={absent}", "npc "]),
    ("another thread takes over for the rest of the scene", &["scene thread={other}", "thread "]),
    ("two characters turn out to be tied, for good or ill", &["link {npc}: {pc} how=", "link "]),
];

/// Adds a twist to the answer that was just logged.
pub(super) fn bring(input: &Input, reply: &mut Reply, slot: u32) {
    let own = input
        .pack
        .twists
        .get(&slot.to_string())
        .map(|twist| (twist.meaning.as_str(), &["mark "][..]));
    let (meaning, lines) =
        own.or(MEANINGS.get(slot as usize - 1).copied()).unwrap_or(("you decide what it is", &[]));
    let called = twist_name(input.pack.twist(slot).unwrap_or_default());
    reply.detail(words![name(called), aside(format!(" (d20 {slot})")), ": ", meaning]);
    if input.audience_view().sidebar_of(input.seat).is_some() {
        reply.detail(words![aside("A sidebar mostly ignores twists.")]);
    } else if input.layer() == Layer::Table {
        reply.offers.extend(lines.iter().flat_map(|line| fill(input, line)));
    }
    reply.offers.push(ready("ignore the twist", format!("{}ignore", input.secrecy())));
}

/// The answer that the sender saw last, if its twist stands and is one that sets up the next scene.
pub(super) fn asking_for_a_set_up(input: &Input) -> Option<u32> {
    let number = input.target.answer?;
    let twist = input.actor_view.table.get::<Answer>(number, ())?.standing_twist()?;
    let (_, lines) = MEANINGS[TWISTS.iter().position(|usual| *usual == twist)?];
    lines.iter().any(|line| line.starts_with("next")).then_some(number)
}

fn fill(input: &Input, template: &str) -> Vec<Offer> {
    let see = input.audience_view();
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
        _ => see.pcs_of(input.seat).chain(see.pcs().map(|(card, _)| card)).take(1).collect(),
    };
    let mut lines =
        vec![template.replace(
            "{words}",
            if input.pack.prompts.contains_key("words") { " words" } else { "" },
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

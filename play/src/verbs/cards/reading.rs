//! Reading and searching cards.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, choose};
use crate::verbs::show_panel;
use crate::view::{card, tabs};
use garou_protocol::Effect;
use garou_rules::model::{Kind, Named};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_wording::words::{PackWords, Ruling, words};

pub const CARDS: Verb = Verb::new("cards", cards)
    .about("Lists the cards, or those of one kind")
    .example("cards places")
    .fields(&[Field::subject("KIND", "Kind", Takes::Name).optional()])
    .lists()
    .says(&["$showme [all] cards!", "$showme [all] [of] (<subject npcs!|places!|things!|pcs!|families!|wolves!|werewolves!> / people|villagers!|townsfolk {subject=npcs} / items!|objects! {subject=things} / locations! {subject=places})"]);

pub const SHOW: Verb = Verb::new("show", show)
    .about("Shows a card")
    .example("show hugo")
    .fields(&[Field::CARD])
    .or_secretly()
    .reads()
    .says(&[
        "$tellme what [have|'ve] we|i [get|have] on|about {subject}",
        "@asking ? (how much|many / what|how ['s] [be]) {subject:counted} ...",
        "@journal @asking ? (my pack|bag|inventory|gear / hurt be i) {subject=$me} ...",
        "who be {subject:person} again",
        "what [have|'ve] we|i [get|have] on|about {subject}",
        "(remind me|us [about|of] / what be deal|story with / fill me|us in on) {subject}",
        "$showme [$card] [of|on] {subject} ['s] [card]",
        "(what (we|i know / known) / tell me|us [more]) about {subject}",
        "who be {subject:person}",
        "what be on {subject} ['s] [card]",
        "(info|information|detail on|about / look up / describe) {subject}",
    ]);

pub const FIND: Verb = Verb::new("find", find)
    .about("Searches cards, problems, answers and the plan for these words")
    .example("find bell")
    .fields(&[Field::text("WORDS", "Words")])
    .lists()
    .says(&["search|look cards|notes for {text}"])
    .takes_any_words();

fn cards(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let pack = input.pack;
    let kinds = match input.field(Field::SUBJECT) {
        None => Vec::new(),
        Some(typed) => vec![kind_called(typed, pack)?],
    };
    let lines = card::listing(input.actor_view, pack, &kinds);
    if lines.is_empty() {
        reply.answer(words!["No such cards yet."]);
    }
    reply.answer.extend(lines);
    Ok(())
}

pub fn kind_called(typed: &str, pack: &Pack) -> Ruling<Kind> {
    let folded = fold(typed).replace("wolves", "wolf");
    let is_called = |kind: &Kind| {
        let names =
            [kind.name(), pack.kind_word(*kind), pack.kind_verb(*kind), &pack.kind_group(*kind)]
                .map(fold);
        names.iter().any(|name| *name == folded || format!("{name}s") == folded)
    };
    if let Some(kind) = Kind::ALL.iter().copied().find(is_called) {
        return Ok(kind);
    }

    let groups: Vec<String> =
        Kind::ALL.iter().map(|kind| pack.kind_group(*kind).to_lowercase()).collect();
    let choices: Vec<(&str, Kind)> =
        groups.iter().map(String::as_str).zip(Kind::ALL.iter().copied()).collect();
    choose(typed, "a kind of card", &choices)
}

fn show(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    let shown = input.subject_card()?;
    reply.answer = card::lines(input.actor_view, input.pack, shown);
    reply.effect = Some(Effect::ShowCard { id: shown.id.to_string() });
    reply.intent = Some(format!("Shows {}.", shown.name()));
    Ok(())
}

fn find(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    show_panel(input, reply, tabs::named(input.actor_view, input.viewpoint, "search", input.text()))
}

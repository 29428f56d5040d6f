//! Reading and searching cards.

use super::{Card, CardLine, CardRef, Kind};
use crate::crge::Answer;
use crate::limits::SEARCH_RESULTS;
use crate::loop_garou::{Attempt, Death, Fix, Problem};
use crate::pack::Pack;
use crate::table::names::{fold, fold_words_into};
use crate::table::{Layer, Reader, Sketch};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, choose};
use crate::view::{card, panel};
use crate::words::{aside, heading, name, words};
use garou_protocol::{Effect, Line, Panel, Row};

pub const CARDS: Verb = Verb::new("cards", cards)
    .about("Lists the cards, or those of one kind")
    .example("cards places")
    .fields(&[Field::subject("KIND", "Kind", Takes::Name).optional()])
    .lists();

pub const SHOW: Verb = Verb::new("show", show)
    .about("Shows a card")
    .example("show hugo")
    .fields(&[Field::CARD])
    .or_secretly()
    .reads();

pub const FIND: Verb =
    Verb::new("find", |turn| turn.show_panel(search(turn.mine, turn.pack, turn.text())))
        .about("Searches cards, problems, answers and the plan for these words")
        .example("find bell")
        .fields(&[Field::text("WORDS", "Words")])
        .lists();

fn cards(turn: &mut Turn) -> Ruling {
    let pack = turn.pack;
    let kinds = match turn.field(Field::SUBJECT) {
        None => Vec::new(),
        Some(typed) => vec![kind_called(typed, pack)?],
    };
    let lines = listing(turn.mine, pack, &kinds);
    if lines.is_empty() {
        turn.answer(words!["No such cards yet. \"pc\", \"npc\" and \"place\" make them."]);
    }
    turn.draft.answer.extend(lines);
    Ok(())
}

fn kind_called(typed: &str, pack: &Pack) -> Ruling<Kind> {
    let folded = fold(typed).replace("wolves", "wolf");
    let is_called = |kind: &Kind| {
        let names =
            [kind.key(), pack.kind_word(*kind), pack.kind_verb(*kind), &pack.kind_group(*kind)]
                .map(fold);
        names.iter().any(|name| *name == folded || format!("{name}s") == folded)
    };
    let groups = Kind::ALL.map(|kind| (pack.kind_group(kind).to_lowercase(), kind));
    let choices: Vec<_> = groups.iter().map(|(group, kind)| (group.as_str(), *kind)).collect();
    Kind::ALL
        .into_iter()
        .find(is_called)
        .map_or_else(|| choose(typed, "a kind of card", &choices), Ok)
}

/// Every card that a reader sees, under the heading of its kind.
pub fn listing(see: Reader, pack: &Pack, kinds: &[Kind]) -> Vec<Line> {
    let mut cards: Vec<CardRef> = see.cards().filter(|card| card.is_among(kinds)).collect();
    cards.sort_by_cached_key(|card| (card.kind(), fold(card.name())));
    let mut lines = Vec::new();
    for group in cards.chunk_by(|one, other| one.kind() == other.kind()) {
        lines.push(heading(pack.kind_group(group[0].kind())));
        lines.extend(group.iter().map(|one| words!["  ", card::title(see, pack, *one)]));
    }
    lines
}

fn show(turn: &mut Turn) -> Ruling {
    let shown = turn.subject_card()?;
    turn.draft.answer = card::lines(turn.mine, turn.pack, shown);
    turn.draft.effect = Some(Effect::ShowCard { id: shown.id.to_string() });
    turn.draft.intent = Some(format!("Shows {}.", shown.name()));
    Ok(())
}

/// Whatever has all of the words, taken literally.
pub fn search(see: Reader, pack: &Pack, typed: &str) -> Panel {
    let wanted = fold(typed);
    let (sketch, wanted) = (Sketch::of_insides(&wanted), Vec::from_iter(wanted.split(' ')));
    let mut buffer = String::new();
    let has_more = std::cell::Cell::new(false);
    let mut has_words = |text: &str| match wanted[0] {
        _ if has_more.get() => false,
        "" => !typed.trim().is_empty() && text.contains(typed.trim()),
        _ => {
            fold_words_into(text, &mut buffer);
            wanted.iter().all(|word| buffer.contains(word))
        }
    };
    let mut rows = Vec::new();

    let mut found =
        |card: Option<CardRef>, text: &dyn Fn() -> Line| match rows.len() < SEARCH_RESULTS {
            true => rows.push(Row {
                text: text(),
                card: card.map(|card| card.id.to_string()),
                ..Row::default()
            }),
            false => has_more.set(true),
        };

    for (layer, id, (), record) in see.that_may_hold::<Card>(sketch).take_while(|_| !has_more.get())
    {
        let one = CardRef { id, layer, card: record };
        if has_words(&record.name) {
            found(Some(one), &|| card::title(see, pack, one));
        }
    }
    for (one, pc) in see.pcs() {
        for text in pc.traits.iter().chain([&pc.event]).filter(|text| has_words(text)) {
            found(Some(one), &|| words![one.span(), ": ", text]);
        }
    }
    let lines = see.that_may_hold::<CardLine>(sketch).take_while(|_| !has_more.get());
    for (layer, id, number, line) in lines.filter(|(.., line)| has_words(&line.text)) {
        let on = see.card(id);
        if on.is_some() || matches!(layer, Layer::Hand(_)) {
            let place = || {
                on.map(|on| {
                    words![on.span(), aside(format!(" {}: ", card::line_number(layer, number)))]
                })
            };
            found(on, &|| words![card::privacy_mark(layer), place(), &line.text]);
        }
    }
    for (layer, id, _, death) in see.all::<Death>().filter(|(.., death)| has_words(&death.how)) {
        found(see.card(id), &|| {
            words![card::privacy_mark(layer), see.card_span(id), " died: ", &death.how]
        });
    }
    for (_, id, (), problem) in see.all::<Problem>() {
        let attempts = see
            .table
            .under::<Attempt>(id)
            .flat_map(|(_, attempt)| [&attempt.preparation, &attempt.outcome]);
        if [&problem.name, &problem.text].into_iter().chain(attempts).any(|text| has_words(text)) {
            found(None, &|| {
                words![name(&problem.name), aside(format!("  {}", see.lock_in_brief(id)))]
            });
        }
    }
    for (layer, _, (), answer) in see.all::<Answer>() {
        if std::iter::once(&answer.question).chain(&answer.because).any(|text| has_words(text)) {
            found(None, &|| words![card::privacy_mark(layer), answer.in_brief()]);
        }
    }
    for (.., fix) in see.all::<Fix>().filter(|(.., fix)| has_words(&fix.text)) {
        found(None, &|| words![aside("Plan: "), fix.line(see)]);
    }

    if has_more.get() {
        rows.push(panel::row(words![aside("and more; add a word to narrow it")]));
    }
    panel::of("search", "Found", vec![panel::section("", rows)], "Nothing has those words.")
}

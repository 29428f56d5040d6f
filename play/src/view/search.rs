//! Searching whatever a seat can read.

use crate::limits::SEARCH_RESULTS;
use crate::view::{card, panel};
use crate::words::{
    AnswerWords, CardSpan, CardWords, FixWords, ProblemWords, aside, line_number, name,
    privacy_mark, words,
};
use garou_protocol::{Line, Panel, Row};
use garou_rules::model::{Answer, Attempt, Card, CardLine, Death, Fix, Layer, Problem};
use garou_rules::names::{Sketch, fold, fold_words_into};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, ProblemQueries};
use garou_rules::table::Reader;

/// Whatever has all of the words, taken literally.
pub fn panel(reader: Reader, pack: &Pack, typed: &str) -> Panel {
    let wanted = fold(typed);
    let sketch = Sketch::of_insides(&wanted);
    let wanted = Vec::from_iter(wanted.split(' '));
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

    for (layer, id, (), record) in
        reader.that_may_hold::<Card>(sketch).take_while(|_| !has_more.get())
    {
        let one = CardRef { id, layer, card: record };
        if has_words(&record.name) {
            found(Some(one), &|| card::title(reader, pack, one));
        }
    }
    for (one, pc) in reader.pcs() {
        for text in pc.traits.iter().chain([&pc.event]).filter(|text| has_words(text)) {
            found(Some(one), &|| words![one.span(), ": ", text]);
        }
    }
    let lines = reader.that_may_hold::<CardLine>(sketch).take_while(|_| !has_more.get());
    for (layer, id, number, line) in lines.filter(|(.., line)| has_words(&line.text)) {
        let on = reader.card(id);
        if on.is_some() || matches!(layer, Layer::Hand(_)) {
            let place = || {
                on.map(|on| words![on.span(), aside(format!(" {}: ", line_number(layer, number)))])
            };
            found(on, &|| words![privacy_mark(layer), place(), &line.text]);
        }
    }
    for (layer, id, _, death) in reader.all::<Death>().filter(|(.., death)| has_words(&death.how)) {
        found(reader.card(id), &|| {
            words![privacy_mark(layer), reader.card_span(id), " died: ", &death.how]
        });
    }
    for (_, id, (), problem) in
        reader.all::<Problem>().filter(|(_, id, (), problem)| reader.is_listed(*id, problem))
    {
        let attempts = reader
            .table
            .under::<Attempt>(id)
            .flat_map(|(_, attempt)| [&attempt.preparation, &attempt.outcome]);
        if [&problem.name, &problem.text].into_iter().chain(attempts).any(|text| has_words(text)) {
            found(None, &|| {
                words![name(&problem.name), aside(format!("  {}", reader.lock_in_brief(id)))]
            });
        }
    }
    for (layer, _, (), answer) in reader.all::<Answer>() {
        if std::iter::once(&answer.question).chain(&answer.because).any(|text| has_words(text)) {
            found(None, &|| words![privacy_mark(layer), answer.in_brief()]);
        }
    }
    for (.., fix) in reader.all::<Fix>().filter(|(.., fix)| has_words(&fix.text)) {
        found(None, &|| words![aside("Plan: "), fix.worded(reader)]);
    }

    if has_more.get() {
        rows.push(panel::row(words![aside("and more; add a word to narrow it")]));
    }
    panel::of("search", "Found", vec![panel::section("", rows)])
}

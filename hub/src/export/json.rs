//! The JSON format, which `docs/exports.md` describes. It is spelt out here, apart from the wire
//! types, so that a change to the protocol cannot change it by accident.

use super::Export;
use garou_protocol::{Card, Entry, Line, Panel, plain};
use serde::Serialize;
use serde_json::{Value, json};

/// Rises when a field is removed or changes its meaning, and not when one is added.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    format: &'static str,
    version: u32,
    title: &'a str,
    seat: &'a Option<String>,
    secrets: bool,
    seats: &'a [String],
    pack: Value,
    story: Vec<Chapter<'a>>,
    timeline: Vec<Moment<'a>>,
    map: Vec<Value>,
    locks: Vec<Value>,
    threads: Vec<Value>,
    cards: Vec<Value>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Chapter<'a> {
    iteration: Option<usize>,
    passages: Vec<Passage<'a>>,
}

#[derive(Serialize)]
struct Passage<'a> {
    scene: &'a Option<String>,
    entries: Vec<Told<'a>>,
}

#[derive(Serialize)]
struct Told<'a> {
    kind: &'a str,
    who: &'a str,
    text: String,
    details: Vec<String>,
    cards: Vec<&'a str>,
    privacy: &'a str,
    at: u64,
}

#[derive(Serialize)]
struct Moment<'a> {
    time: &'a str,
    column: &'a str,
    lines: Vec<String>,
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| plain(line)).collect()
}

fn mentioned<'a>(export: &'a Export, line: &Line) -> Vec<&'a str> {
    let cards = line.iter().filter_map(|span| export.card_named(span));
    cards.map(|index| export.cards[index].id.as_str()).collect()
}

fn told<'a>(export: &'a Export, entry: &'a Entry) -> Told<'a> {
    Told {
        kind: &entry.kind,
        who: &entry.who,
        text: plain(&entry.text),
        details: texts(&entry.details),
        cards: mentioned(export, &entry.text),
        privacy: &entry.privacy,
        at: entry.at,
    }
}

fn card(export: &Export, card: &Card) -> Value {
    let lines = card.rows.iter().map(|row| {
        json!({
            "section": row.section, "number": row.number, "text": plain(&row.text),
            "cards": mentioned(export, &row.text), "secret": row.secret,
        })
    });
    json!({
        "id": card.id, "kind": card.kind, "name": card.name, "about": card.about,
        "secret": card.secret, "lines": lines.collect::<Vec<_>>(),
    })
}

fn rows(panel: Option<&Panel>) -> Vec<Value> {
    let sections = panel.into_iter().flat_map(|panel| &panel.sections);
    let rows = sections.flat_map(|section| {
        section.rows.iter().map(|row| {
            json!({
                "section": section.heading, "text": plain(&row.text), "depth": row.depth,
                "details": texts(&row.details), "card": row.card,
            })
        })
    });
    rows.collect()
}

fn timeline(panel: Option<&Panel>) -> Vec<Moment<'_>> {
    let Some(grid) = panel.and_then(|panel| panel.grid.as_ref()) else { return Vec::new() };
    let moments = grid.rows.iter().flat_map(|row| {
        let filled = grid.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
        filled.map(|(column, cell)| Moment { time: &row.label, column, lines: texts(cell) })
    });
    moments.collect()
}

pub fn document(export: &Export) -> String {
    let panel = |name: &str| export.panels.iter().find(|panel| panel.name == name);
    let story = export.story.iter().map(|chapter| {
        let passages = chapter.passages.iter().map(|passage| Passage {
            scene: &passage.scene,
            entries: passage.entries.iter().map(|entry| told(export, entry)).collect(),
        });
        Chapter { iteration: chapter.iteration, passages: passages.collect() }
    });
    let map = panel("map").into_iter().flat_map(|panel| &panel.map).map(|place| {
        json!({
            "card": place.card, "name": place.name, "x": place.x, "y": place.y,
            "secret": place.secret, "here": texts(&place.here), "beside": place.beside,
        })
    });
    let pack = &export.pack;
    let document = Document {
        format: "garou-export",
        version: VERSION,
        title: &export.title,
        seat: &export.seat,
        secrets: export.has_secrets,
        seats: &export.seats,
        pack: json!({"name": pack.name, "credit": pack.credit, "licence": pack.licence}),
        story: story.collect(),
        timeline: timeline(panel("timeline")),
        map: map.collect(),
        locks: rows(panel("locks")),
        threads: rows(panel("threads")),
        cards: export.cards.iter().map(|one| card(export, one)).collect(),
        notes: &export.notes,
    };
    serde_json::to_string_pretty(&document).expect("a document is lists, text and numbers") + "\n"
}

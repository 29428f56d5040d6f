//! The JSON format, which `docs/exports.md` describes. It is spelt out here, apart from the wire
//! types, so that a change to the protocol cannot change it by accident.

use super::Sheets;
use super::story::{self, Entries, StoryPart};
use garou_protocol::{Card, Entry, GridRow, Line, MapPlace, Panel, plain};
use serde::ser::{Serialize, SerializeSeq, Serializer};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::io::{self, Write};
use std::iter::Peekable;

/// Rises when a field is removed or changes its meaning, and not when one is added.
const VERSION: u32 = 1;

#[derive(serde::Serialize)]
struct Document<'a, 'b> {
    format: &'static str,
    version: u32,
    title: &'a str,
    seat: &'a Option<String>,
    secrets: bool,
    seats: &'a [String],
    pack: Value,
    story: PartList<'a, 'b>,
    timeline: Vec<Moment<'a>>,
    fates: Value,
    map: Vec<Value>,
    locks: Vec<Value>,
    threads: Vec<Value>,
    cards: Vec<Value>,
    notes: &'a [String],
}

/// The parts of the story that are yet to be written, which all its nested lists take from.
type Unwritten<'a> = RefCell<Peekable<Box<dyn Iterator<Item = StoryPart> + 'a>>>;

/// The chapters, a chapter's passages or a passage's entries, written as they are read.
#[derive(Clone, Copy)]
struct PartList<'a, 'b> {
    export: &'a Sheets<'a>,
    unwritten: &'a Unwritten<'b>,
    /// The list ends at the first part that it does not hold.
    holds: fn(&StoryPart) -> bool,
}

impl Serialize for PartList<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let next = || self.unwritten.borrow_mut().next_if(self.holds);
        while let Some(part) = next() {
            match part {
                StoryPart::Chapter(iteration) => {
                    let holds = |part: &StoryPart| matches!(part, StoryPart::Passage { .. });
                    let passages = Self { holds, ..*self };
                    list.serialize_element(&JsonChapter { iteration, passages })?;
                }
                StoryPart::Passage { scene, .. } => {
                    let holds = |part: &StoryPart| matches!(part, StoryPart::Entry(_));
                    let entries = Self { holds, ..*self };
                    list.serialize_element(&JsonPassage { scene, entries })?;
                }
                StoryPart::Entry(told) => {
                    list.serialize_element(&entry(self.export, &told.entry))?
                }
            }
        }
        list.end()
    }
}

#[derive(serde::Serialize)]
struct JsonChapter<'a, 'b> {
    iteration: Option<u32>,
    passages: PartList<'a, 'b>,
}

#[derive(serde::Serialize)]
struct JsonPassage<'a, 'b> {
    scene: Option<String>,
    entries: PartList<'a, 'b>,
}

#[derive(serde::Serialize)]
struct JsonEntry<'a> {
    kind: &'a str,
    who: &'a str,
    text: String,
    details: Vec<String>,
    cards: Vec<&'a str>,
    privacy: &'a str,
    at: u64,
}

#[derive(serde::Serialize)]
struct Moment<'a> {
    time: &'a str,
    column: &'a str,
    lines: Vec<String>,
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| plain(line)).collect()
}

fn mentioned<'a>(export: &'a Sheets, line: &Line) -> Vec<&'a str> {
    let cards = line.iter().filter_map(|span| export.card_named(span));
    cards.map(|index| export.cards[index].id.as_str()).collect()
}

fn entry<'a>(export: &'a Sheets, entry: &'a Entry) -> JsonEntry<'a> {
    JsonEntry {
        kind: &entry.kind,
        who: &entry.who,
        text: plain(&entry.text),
        details: texts(&entry.details),
        cards: mentioned(export, &entry.text),
        privacy: &entry.privacy,
        at: entry.at,
    }
}

fn card(export: &Sheets, card: &Card) -> Value {
    let lines = card.rows.iter().map(|row| {
        json!({
            "section": row.section, "number": row.number, "text": plain(&row.text),
            "cards": mentioned(export, &row.text), "secret": row.is_private(),
        })
    });
    json!({
        "id": card.id, "kind": card.kind, "name": card.name, "about": card.about,
        "secret": card.is_private(), "lines": lines.collect::<Vec<_>>(),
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

fn fates(panel: Option<&Panel>) -> Value {
    let grid = panel.and_then(|panel| panel.grid.clone()).unwrap_or_default();
    let person = |row: &GridRow| {
        let nights: Vec<String> = row.cells.iter().map(|cell| texts(cell).join("; ")).collect();
        json!({"who": row.label, "nights": nights})
    };
    let people: Vec<Value> = grid.rows.iter().map(person).collect();
    let summary: Vec<Value> = rows(panel).into_iter().map(|row| row["text"].clone()).collect();
    json!({"summary": summary, "nights": grid.columns, "people": people})
}

fn map(panel: Option<&Panel>) -> Vec<Value> {
    let Some(panel) = panel else { return Vec::new() };
    let place = |place: &MapPlace| {
        json!({
            "card": place.card, "name": place.name, "x": place.x, "y": place.y,
            "secret": place.secret, "here": texts(&place.here), "beside": place.beside,
        })
    };
    panel.map.iter().map(place).collect()
}

pub fn document(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let panel = |name: &str| export.panels().iter().find(|panel| panel.name == name);
    let parts: Box<dyn Iterator<Item = StoryPart>> =
        Box::new(story::parts(entries, export.iterations.is_some()));
    let unwritten = &RefCell::new(parts.peekable());
    let pack = &export.pack;
    let document = Document {
        format: "garou-export",
        version: VERSION,
        title: &export.title,
        seat: &export.seat,
        secrets: export.has_secrets,
        seats: &export.seats,
        pack: json!({"name": pack.name, "credit": pack.credit, "licence": pack.licence}),
        story: PartList { export, unwritten, holds: |_| true },
        timeline: timeline(panel("timeline")),
        fates: fates(panel("fates")),
        map: map(panel("map")),
        locks: rows(panel("locks")),
        threads: rows(panel("threads")),
        cards: export.cards.iter().map(|exported| card(export, exported)).collect(),
        notes: &export.notes,
    };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    out.write_all(b"\n")
}

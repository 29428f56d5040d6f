//! From table format 1 to 2. The log's rows named cards by their names alone, and held the story's
//! shape in their words. The night's hours were only in the pack.

use super::rows;
use crate::store::log::LogOrder;
use crate::store::log_row::LogRow;
use crate::store::{Store, Stored};
use garou_packs::pack_file::StoredPack;
use garou_protocol::{Line, Role, Span};
use garou_rules::model::{Became, Card, CardId, Layer, Town};
use garou_rules::pack::Pack;
use garou_rules::table::undo::ActRecord;
use garou_rules::table::{Change, Filed, Key, Part};
use garou_wording::entry::Mark;
use garou_wording::happening::StoredLine;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldEntry {
    kind: String,
    who: String,
    text: Vec<OldSpan>,
    details: Vec<Vec<OldSpan>>,
    at: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldSpan {
    text: String,
    role: Role,
}

/// The names in these entries are of seats, rules, dice and times, whatever card has the same one.
const NAMING_NO_CARD: [&str; 11] =
    ["admit", "arrive", "gm", "kick", "name", "order", "pass", "roll", "rule", "time", "whisper"];

/// What each card was called, as of one act of the journal.
#[derive(Default)]
struct Names {
    ids: HashMap<(Layer, String), CardId>,
    /// Hidden cards that have been revealed, and their ids on the table.
    revealed: BTreeMap<(Layer, CardId), CardId>,
}

/// A card that an act made, changed or removed.
struct ChangedCard<'a> {
    layer: Layer,
    id: CardId,
    before: Option<&'a Card>,
    after: Option<&'a Card>,
}

fn cards_in(record: &ActRecord) -> impl Iterator<Item = ChangedCard<'_>> {
    record.changes.iter().filter_map(|change| {
        let (before, after) = change.of::<Card>()?;
        Some(ChangedCard {
            layer: change.layer,
            id: CardId::unpack(change.key.major),
            before,
            after,
        })
    })
}

impl Names {
    /// An act's own entries have both the names that it gave and those that it took away.
    fn add(&mut self, record: &ActRecord) {
        for ChangedCard { layer, id, before, after } in cards_in(record) {
            for card in before.into_iter().chain(after) {
                self.ids.insert((layer, card.name.clone()), id);
            }
        }
    }

    fn drop_the_old(&mut self, record: &ActRecord) {
        let was_told_to_the_table = record.told.iter().any(|(told, _)| *told == Layer::Table);
        for ChangedCard { layer, id, before, after } in cards_in(record) {
            self.revealed.remove(&(layer, id));
            let Some(old) = before else { continue };
            if after.is_some_and(|new| new.name == old.name) {
                continue;
            }
            self.ids.remove(&(layer, old.name.clone()));

            // A hidden card that goes in a public act, and leaves a namesake there, was revealed.
            if was_told_to_the_table
                && after.is_none()
                && layer != Layer::Table
                && let Some(&public) = self.ids.get(&(Layer::Table, old.name.clone()))
                && public != id
            {
                self.revealed.insert((layer, id), public);
            }
        }
    }

    /// The card that a name meant in an entry of this layer. A public one wins.
    fn card_called(&self, layer: Layer, name: &str) -> Option<CardId> {
        let hidden = if matches!(layer, Layer::Hand(_)) { Layer::Screen } else { layer };
        let called_in = |layer| self.ids.get(&(layer, name.to_owned())).copied();
        called_in(Layer::Table).or_else(|| called_in(hidden))
    }

    fn line(&self, layer: Layer, kind: &str, old: Vec<OldSpan>) -> Line {
        let span = |OldSpan { text, role }| {
            let may_be_a_card = role == Role::Name && !NAMING_NO_CARD.contains(&kind);
            let card = if may_be_a_card { self.card_called(layer, &text) } else { None };
            Span { text, role, card: card.map(|card| card.to_string()) }
        };
        old.into_iter().map(span).collect()
    }

    fn entry(&self, layer: Layer, OldEntry { kind, who, text, details, at }: OldEntry) -> LogRow {
        let text = self.line(layer, &kind, text);
        let detail = |mut old: Vec<OldSpan>| {
            let depth = take_indent(&mut old);
            (depth, StoredLine(self.line(layer, &kind, old)))
        };
        let details = details.into_iter().map(detail).collect();
        let mark = mark_of(&kind, &text);
        LogRow { kind, who, text: Some(StoredLine(text)), details, at, mark, ..LogRow::default() }
    }
}

/// Removes a detail's leading spaces, two for each level, and returns how deep it stood.
fn take_indent(detail: &mut Vec<OldSpan>) -> u8 {
    let mut depth = 0;
    if let Some(first) = detail.first_mut()
        && first.role == Role::Plain
    {
        let spaces = first.text.len() - first.text.trim_start_matches("  ").len();
        depth = u8::try_from(spaces / 2).unwrap_or(u8::MAX);
        first.text.drain(..2 * usize::from(depth));
    }
    detail.retain(|span| !span.text.is_empty());
    depth
}

fn mark_of(kind: &str, text: &Line) -> Option<Mark> {
    match kind {
        "arrive" => Some(Mark::Arrival),
        "scene" => {
            let title = text.iter().find(|span| span.role == Role::Name)?;
            Some(Mark::SceneOpens(title.text.clone()))
        }
        "cut" => Some(Mark::SceneEnds),
        "loop" => Some(Mark::NightRestarts),
        "sunrise" => Some(Mark::Sunrise),
        _ => None,
    }
}

/// Where a row of the log is kept.
struct LogPlace {
    order: LogOrder,
    layer: Layer,
    number: i64,
}

pub fn to_format_2(store: &Store) -> Stored<()> {
    record_the_town(store)?;
    let names = rewrite_the_log(store)?;
    for ((layer, id), public) in names.revealed {
        let after = Some(Became { public }.wrap());
        store.save(&Change { layer, key: Key::of::<Became>(id, ()), before: None, after })?;
    }
    Ok(())
}

fn record_the_town(store: &Store) -> Stored<()> {
    let pack = Pack::from_stored(&store.about::<String>("pack")?).map_err(rows::undecodable)?;
    let Some(town) = pack.town() else { return Ok(()) };
    let key = Key::of::<Town>((), ());
    store.save(&Change { layer: Layer::Table, key, before: None, after: Some(town.wrap()) })
}

/// Goes through the journal and the log side by side, so that each name is read as it stood then.
/// Returns the names as they stand at the end.
fn rewrite_the_log(store: &Store) -> Stored<Names> {
    let places = log_places(store)?;
    let mut read = store.sql.prepare("SELECT * FROM log WHERE (layer, number) = (?, ?)")?;
    let mut names = Names::default();
    for of_one_act in places.chunk_by(|place, next| place.order.act == next.order.act) {
        let record = store.act_record(of_one_act[0].order.act)?;
        names.add(&record);
        for &LogPlace { order, layer, number } in of_one_act {
            let old = read.query_row([layer.into(), number], rows::value)?;
            let columns = [layer.into(), number, order.act, order.step].map(rows::number);
            let statement = "REPLACE INTO log VALUES (?, ?, ?, ?, ?)";
            store.write_row(statement, &columns, &names.entry(layer, old))?;
        }
        names.drop_the_old(&record);
    }
    Ok(names)
}

/// Oldest first.
fn log_places(store: &Store) -> Stored<Vec<LogPlace>> {
    let place = |row: &rusqlite::Row| {
        let order = LogOrder { act: row.get(0)?, step: row.get(1)? };
        Ok(LogPlace { order, layer: super::layer_in(row, 2)?, number: row.get(3)? })
    };
    let mut statement =
        store.sql.prepare("SELECT act, step, layer, number FROM log ORDER BY act, step")?;
    statement.query_map([], place)?.collect()
}

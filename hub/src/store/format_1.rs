//! From table format 1 to 2. The log's rows named cards by their names alone, and held the story's
//! shape in their words. The night's hours were only in the pack.

use super::rows;
use crate::store::log_row::LogRow;
use crate::store::{Store, Stored};
use garou_packs::pack_file::StoredPack;
use garou_play::entry::Mark;
use garou_play::happening::StoredLine;
use garou_protocol::{Line, Role, Span};
use garou_rules::model::{Became, Card, CardId, Layer, Town};
use garou_rules::pack::Pack;
use garou_rules::table::undo::ActRecord;
use garou_rules::table::{Change, Filed, Key, Part};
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

fn cards_in(
    record: &ActRecord,
) -> impl Iterator<Item = (Layer, CardId, Option<&Card>, Option<&Card>)> {
    record.changes.iter().filter_map(|change| {
        let (before, after) = change.of::<Card>()?;
        Some((change.layer, CardId::unpack(change.key.major), before, after))
    })
}

impl Names {
    /// An act's own entries have both the names that it gave and those that it took away.
    fn add(&mut self, record: &ActRecord) {
        for (layer, id, before, after) in cards_in(record) {
            self.ids.extend(
                before.into_iter().chain(after).map(|card| ((layer, card.name.clone()), id)),
            );
        }
    }

    fn drop_the_old(&mut self, record: &ActRecord) {
        for (layer, id, before, after) in cards_in(record) {
            self.revealed.remove(&(layer, id));
            let Some(old) = before.filter(|old| after.is_none_or(|new| new.name != old.name))
            else {
                continue;
            };
            self.ids.remove(&(layer, old.name.clone()));
            let is_public = record.told.iter().any(|(told, _)| *told == Layer::Table);
            let public = self.ids.get(&(Layer::Table, old.name.clone()));
            let public = public.filter(|public| {
                is_public && after.is_none() && layer != Layer::Table && **public != id
            });
            self.revealed.extend(public.map(|public| ((layer, id), *public)));
        }
    }

    fn line(&self, layer: Layer, kind: &str, old: Vec<OldSpan>) -> Line {
        let hidden = if matches!(layer, Layer::Hand(_)) { Layer::Screen } else { layer };
        let span = |OldSpan { text, role }| {
            let id = || {
                [Layer::Table, hidden]
                    .into_iter()
                    .find_map(|layer| self.ids.get(&(layer, text.clone())))
            };
            let may_be_a_card = role == Role::Name && !NAMING_NO_CARD.contains(&kind);
            let card = may_be_a_card.then(id).flatten().map(CardId::to_string);
            Span { text, role, card }
        };
        old.into_iter().map(span).collect()
    }

    fn entry(&self, layer: Layer, OldEntry { kind, who, text, details, at }: OldEntry) -> LogRow {
        let text = self.line(layer, &kind, text);
        let detail = |mut old: Vec<OldSpan>| {
            let first = old.first_mut().filter(|first| first.role == Role::Plain);
            let depth = first.map_or(0, |first| {
                let depth = (first.text.len() - first.text.trim_start_matches("  ").len())
                    .min(2 * usize::from(u8::MAX))
                    / 2;
                first.text.drain(..2 * depth);
                depth as u8
            });
            old.retain(|span| !span.text.is_empty());
            (depth, StoredLine(self.line(layer, &kind, old)))
        };
        let details = details.into_iter().map(detail).collect();
        let mark = match kind.as_str() {
            "arrive" => Some(Mark::Arrival),
            "scene" => text
                .iter()
                .find(|span| span.role == Role::Name)
                .map(|title| Mark::SceneOpens(title.text.clone())),
            "cut" => Some(Mark::SceneEnds),
            "loop" => Some(Mark::NightRestarts),
            "sunrise" => Some(Mark::Sunrise),
            _ => None,
        };
        LogRow { kind, who, text: Some(StoredLine(text)), details, at, mark, ..LogRow::default() }
    }
}

/// Goes through the journal and the log side by side, so that each name is read as it stood then.
pub fn to_format_2(store: &Store) -> Stored<()> {
    let pack = Pack::from_stored(&store.about::<String>("pack")?).map_err(rows::undecodable)?;
    if let Some(town) = pack.town() {
        store.save(&Change {
            layer: Layer::Table,
            key: Key::of::<Town>((), ()),
            before: None,
            after: Some(town.wrap()),
        })?;
    }
    let mut places =
        store.sql.prepare("SELECT act, step, layer, number FROM log ORDER BY act, step")?;
    let place = |row: &rusqlite::Row| {
        Ok(((row.get(0)?, row.get(1)?), super::layer_in(row, 2)?, row.get(3)?))
    };
    let places: Vec<((i64, i64), Layer, i64)> =
        places.query_map([], place)?.collect::<Stored<_>>()?;
    let mut read = store.sql.prepare("SELECT * FROM log WHERE (layer, number) = (?, ?)")?;
    let mut names = Names::default();
    for of_one_act in places.chunk_by(|one, other| one.0.0 == other.0.0) {
        let record = store.act_record(of_one_act[0].0.0)?;
        names.add(&record);
        for &(order, layer, number) in of_one_act {
            let entry = names.entry(layer, read.query_row([layer.into(), number], rows::value)?);
            let (act, step) = order;
            let place = [layer.into(), number, act, step].map(rows::number);
            store.write_row("REPLACE INTO log VALUES (?, ?, ?, ?, ?)", &place, &entry)?;
        }
        names.drop_the_old(&record);
    }
    names.revealed.into_iter().try_for_each(|((layer, id), public)| {
        store.save(&Change {
            layer,
            key: Key::of::<Became>(id, ()),
            before: None,
            after: Some(Became { public }.wrap()),
        })
    })
}

//! The log, which seats read.

use super::rows::{self, number};
use super::{Store, Stored, layer_in};
use crate::store::log_row::LogRow;
use garou_protocol::Entry;
use garou_rules::model::Layer;
use garou_wording::entry::{LogEntry, drop_ids_unknown_in};
use garou_wording::words::{LayerWords, indented};
use rusqlite::{OptionalExtension, params};
use std::collections::VecDeque;

/// An entry's place among all layers, which never leaves the hub.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogOrder {
    pub act: i64,
    /// Its place among the act's entries.
    pub step: i64,
}

/// A log entry, and where it is kept.
pub struct Logged {
    pub order: LogOrder,
    pub layer: Layer,
    pub number: u64,
    pub entry: LogEntry,
}

fn logged(row: &rusqlite::Row) -> Stored<Logged> {
    Ok(Logged {
        order: LogOrder { act: row.get(2)?, step: row.get(3)? },
        layer: layer_in(row, 0)?,
        number: row.get::<_, i64>(1)? as u64,
        entry: rows::value::<LogRow>(row)?.into(),
    })
}

/// How far one layer's log has been read.
struct LayerCursor {
    layer: Layer,
    last_read: u64,
    page: VecDeque<Logged>,
}

/// SQLite's integers are signed, so a larger limit becomes the largest that it has.
fn bound(value: u64) -> i64 {
    i64::try_from(value).unwrap_or(i64::MAX)
}

impl Store {
    /// Adds an entry, or writes over the one with its number.
    pub fn log(&self, logged: &Logged) -> Stored<()> {
        let Logged { order: LogOrder { act, step }, layer, .. } = *logged;
        let columns = [layer.into(), logged.number as i64, act, step].map(number);
        self.write_row(
            "REPLACE INTO log VALUES (?, ?, ?, ?, ?)",
            &columns,
            &LogRow::from(logged.entry.clone()),
        )
    }

    pub fn entry(&self, layer: Layer, number: u64) -> Stored<Option<Logged>> {
        Ok(self.log_back_from(layer, number, 1)?.pop().filter(|found| found.number == number))
    }

    /// Up to `most` entries of one layer, from number `newest` backward.
    pub fn log_back_from(&self, layer: Layer, newest: u64, most: usize) -> Stored<Vec<Logged>> {
        let query =
            "SELECT * FROM log WHERE layer = ? AND number <= ? ORDER BY number DESC LIMIT ?";
        self.sql
            .prepare_cached(query)?
            .query_map(params![i64::from(layer), bound(newest), bound(most as u64)], logged)?
            .collect()
    }

    /// These layers' entries, oldest first. It holds a few of each layer at a time.
    pub fn whole_log(&self, layers: Vec<Layer>) -> impl Iterator<Item = Stored<Logged>> {
        let at_the_start = |layer| LayerCursor { layer, last_read: 0, page: VecDeque::new() };
        let mut cursors = layers.into_iter().map(at_the_start).collect();
        std::iter::from_fn(move || self.take_oldest(&mut cursors).transpose())
    }

    /// Takes the oldest entry at any of the cursors, and drops those that have reached their end.
    fn take_oldest(&self, cursors: &mut Vec<LayerCursor>) -> Stored<Option<Logged>> {
        for cursor in cursors.iter_mut().filter(|cursor| cursor.page.is_empty()) {
            self.read_next_page(cursor)?;
        }
        cursors.retain(|cursor| !cursor.page.is_empty());
        let oldest = cursors.iter_mut().min_by_key(|cursor| cursor.page[0].order);
        Ok(oldest.and_then(|cursor| cursor.page.pop_front()))
    }

    fn read_next_page(&self, cursor: &mut LayerCursor) -> Stored<()> {
        let query = "SELECT * FROM log WHERE layer = ? AND number > ? ORDER BY number LIMIT 64";
        let mut statement = self.sql.prepare_cached(query)?;
        let page = statement.query_map([cursor.layer.into(), bound(cursor.last_read)], logged)?;
        cursor.page = page.collect::<Stored<_>>()?;
        if let Some(last) = cursor.page.back() {
            cursor.last_read = last.number;
        }
        Ok(())
    }

    /// Whether an act was taken back, or is the taking back.
    pub fn is_cancelled(&self, act: i64) -> Stored<bool> {
        self.sql
            .prepare_cached("SELECT 1 FROM journal WHERE act = ? AND standing = 2")?
            .exists([act])
    }

    /// One seek for each layer, however long the log is.
    pub(super) fn log_lengths(&self) -> Stored<Vec<(Layer, u64)>> {
        let mut statement = self.sql.prepare(
            "SELECT layer, number FROM log WHERE layer < ? ORDER BY layer DESC, number DESC LIMIT 1",
        )?;
        let read = |row: &rusqlite::Row| Ok((layer_in(row, 0)?, row.get::<_, i64>(1)? as u64));
        let mut lengths = Vec::new();
        let mut below = i64::MAX;
        while let Some((layer, length)) = statement.query_row([below], read).optional()? {
            lengths.push((layer, length));
            below = layer.into();
        }
        Ok(lengths)
    }
}

impl Logged {
    /// Numbers come round again when a table goes back to a backup, so the id has a sum of
    /// its time and kind too.
    pub fn id(&self) -> String {
        let sum = crc32fast::hash(self.entry.kind.as_bytes()) ^ self.entry.at as u32;
        format!("{}-{}-{:x}", i64::from(self.layer), self.number, sum & 0xff_ffff)
    }

    /// The layer and the number in an id.
    pub fn place_in(id: &str) -> Option<(Layer, u64)> {
        let (layer, rest) = id.split_once('-')?;
        let (number, _sum) = rest.split_once('-')?;
        let layer = Layer::try_from(layer.parse::<i64>().ok()?).ok()?;
        Some((layer, number.parse().ok()?))
    }

    /// As a seat gets it.
    pub fn sent(self) -> Entry {
        let id = self.id();
        let privacy = self.layer.privacy().into();
        let mut text = self.entry.text();
        let mut details = indented(self.entry.details());
        for line in details.iter_mut().chain([&mut text]) {
            drop_ids_unknown_in(self.layer, line);
        }
        let rolled = self.entry.what.wording().rolled();
        let quiet = self.entry.is_bookkeeping();
        let LogEntry { kind, who, at, .. } = self.entry;
        Entry { id, kind, who, text, details, rolled, quiet, privacy, at }
    }
}

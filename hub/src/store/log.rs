//! The log, which seats read.

use super::rows::{self, number};
use super::{Store, Stored, layer_in};
use crate::store::log_row::LogRow;
use garou_play::entry::{LogEntry, drop_ids_unknown_in};
use garou_play::words::{LayerWords, indented};
use garou_protocol::Entry;
use garou_rules::model::Layer;
use rusqlite::{OptionalExtension, params};
use std::collections::VecDeque;

/// A log entry and its place among all layers, which never leaves the hub.
pub struct Logged {
    pub order: (i64, i64),
    pub layer: Layer,
    pub number: u64,
    pub entry: LogEntry,
}

fn logged(row: &rusqlite::Row) -> Stored<Logged> {
    Ok(Logged {
        order: (row.get(2)?, row.get(3)?),
        layer: layer_in(row, 0)?,
        number: row.get::<_, i64>(1)? as u64,
        entry: rows::value::<LogRow>(row)?.into(),
    })
}

fn bound(value: u64) -> i64 {
    i64::try_from(value).unwrap_or(i64::MAX)
}

impl Store {
    /// Adds an entry, or writes over the one with its number.
    pub fn log(&self, logged: &Logged) -> Stored<()> {
        let Logged { order: (act, step), layer, .. } = *logged;
        let columns = [layer.into(), logged.number as i64, act, step].map(number);
        self.write_row(
            "REPLACE INTO log VALUES (?, ?, ?, ?, ?)",
            &columns,
            &LogRow::from(logged.entry.clone()),
        )
    }

    pub fn entry(&self, layer: Layer, number: u64) -> Stored<Option<Logged>> {
        Ok(self.log_back_from(layer, number, 1)?.pop().filter(|one| one.number == number))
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
        const QUERY: &str =
            "SELECT * FROM log WHERE layer = ? AND number > ? ORDER BY number LIMIT 64";
        let mut unread: Vec<(Layer, u64, VecDeque<Logged>)> =
            layers.into_iter().map(|layer| (layer, 0, VecDeque::new())).collect();
        let mut next = move || {
            for (layer, after, page) in unread.iter_mut().filter(|(.., page)| page.is_empty()) {
                let mut statement = self.sql.prepare_cached(QUERY)?;
                *page = statement
                    .query_map([(*layer).into(), bound(*after)], logged)?
                    .collect::<Stored<_>>()?;
                *after = page.back().map_or(*after, |last| last.number);
            }
            unread.retain(|(.., page)| !page.is_empty());
            let first = unread.iter_mut().min_by_key(|(.., page)| page[0].order);
            Ok(first.and_then(|(.., page)| page.pop_front()))
        };
        std::iter::from_fn(move || next().transpose())
    }

    /// Whether an act was taken back, or is the taking back.
    pub fn is_cancelled(&self, act: i64) -> Stored<bool> {
        self.sql
            .prepare_cached("SELECT 1 FROM journal WHERE act = ? AND standing = 2")?
            .exists([act])
    }

    /// One seek for each layer, however long the log is.
    pub(super) fn log_lengths(&self) -> Stored<Vec<(Layer, u64)>> {
        let mut statement =
            self.sql.prepare("SELECT layer, number FROM log WHERE layer < ? ORDER BY layer DESC, number DESC LIMIT 1")?;
        let mut lengths: Vec<(Layer, u64)> = Vec::new();
        loop {
            let below = lengths.last().map_or(i64::MAX, |(layer, _)| i64::from(*layer));
            match statement
                .query_row([below], |row| Ok((layer_in(row, 0)?, row.get::<_, i64>(1)? as u64)))
                .optional()?
            {
                Some(length) => lengths.push(length),
                None => return Ok(lengths),
            }
        }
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
        let mut parts = id.splitn(3, '-');
        let layer = Layer::try_from(parts.next()?.parse::<i64>().ok()?).ok()?;
        Some((layer, parts.next()?.parse().ok()?)).filter(|_| parts.next().is_some())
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
        let LogEntry { kind, who, at, .. } = self.entry;
        Entry { id, kind, who, text, details, privacy, at }
    }
}

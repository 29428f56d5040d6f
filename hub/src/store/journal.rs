//! The journal of acts, which undo reads, and the log, which seats read.

use super::rows::{self, number};
use super::{Store, Stored, layer_in};
use crate::table::undo::Deed;
use crate::table::{Layer, SeatId};
use garou_protocol::{ActId, Entry};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{OptionalExtension, params};
use std::collections::HashSet;

const JOURNAL: &str = "REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)";

/// What undo may do with an act.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It is the hub's own, or an arrival or a removal.
    Fixed = 0,
    Undoable = 1,
    /// It was taken back, or is the taking back. Neither stands in the way of anything.
    Cancelled = 2,
}

#[derive(Clone, Copy)]
pub struct Sender<'a> {
    pub seat: SeatId,
    pub id: Option<&'a ActId>,
}

/// A log entry and its place among all layers, which never leaves the hub.
pub struct Logged {
    pub order: (i64, i64),
    pub layer: Layer,
    pub number: u64,
    pub entry: Entry,
}

impl Store {
    /// Returns the act's number.
    pub fn journal(&self, sender: Sender, standing: Standing, at: u64, deed: &Deed) -> Stored<i64> {
        let Sender { seat, id } = sender;
        let client = id.map_or(ValueRef::Null, |id| id.client.as_str().into());
        let count = id.map_or(ValueRef::Null, |id| number(id.count));
        self.begin()?;
        let next = "SELECT coalesce(max(act), 0) + 1 FROM journal";
        let act: i64 = self.sql.prepare_cached(next)?.query_row([], |row| row.get(0))?;
        let [standing, at] = [standing as i64, at as i64].map(number);
        self.write_row(JOURNAL, &[number(act), number(seat.0), standing, client, count, at], deed)?;
        id.map_or(Ok(()), |id| self.note_sender(seat, id, act)).map(|()| act)
    }

    fn first_deed(
        &self,
        query: &str,
        value: i64,
        wanted: impl Fn(&Deed) -> bool,
    ) -> Stored<Option<(i64, Deed)>> {
        let mut statement = self.sql.prepare_cached(query)?;
        let mut rows = statement.query([value])?;
        while let Some(row) = rows.next()? {
            let deed = rows::value(row)?;
            if wanted(&deed) {
                return Ok(Some((row.get(0)?, deed)));
            }
        }
        Ok(None)
    }

    pub fn newest_undoable(
        &self,
        seat: SeatId,
        wanted: impl Fn(&Deed) -> bool,
    ) -> Stored<Option<(i64, Deed)>> {
        self.first_deed(
            "SELECT * FROM journal WHERE seat = ? AND standing = 1 ORDER BY act DESC",
            seat.0.into(),
            wanted,
        )
    }

    pub fn newest_since(
        &self,
        act: i64,
        wanted: impl Fn(&Deed) -> bool,
    ) -> Stored<Option<(i64, Deed)>> {
        self.first_deed(
            "SELECT * FROM journal WHERE act > ? AND standing != 2 ORDER BY act DESC",
            act,
            wanted,
        )
    }

    pub fn cancel(&self, act: i64) -> Stored<()> {
        let read = |row: &rusqlite::Row| {
            let columns: Stored<Vec<Value>> = (0..6).map(|column| row.get(column)).collect();
            Ok((columns?, rows::value::<Deed>(row)?))
        };
        let query = "SELECT * FROM journal WHERE act = ?";
        let (mut columns, deed) = self.sql.prepare_cached(query)?.query_row([act], read)?;
        columns[2] = Value::Integer(Standing::Cancelled as i64);
        self.write_row(JOURNAL, &Vec::from_iter(columns.iter().map(ValueRef::from)), &deed)
    }

    /// The ids of the entries of acts that were taken back, and of the takings back.
    pub fn undone_entries(&self) -> Stored<HashSet<String>> {
        let query = "SELECT layer || '-' || number FROM log
            WHERE act IN (SELECT act FROM journal WHERE standing = ?)";
        self.sql.prepare(query)?.query_map([Standing::Cancelled as u8], |row| row.get(0))?.collect()
    }

    pub fn log(&self, logged: &Logged) -> Stored<()> {
        let Logged { order: (act, step), layer, .. } = *logged;
        let columns = [layer.into(), logged.number as i64, act, step].map(number);
        self.write_row("INSERT INTO log VALUES (?, ?, ?, ?, ?)", &columns, &logged.entry)
    }

    /// Up to `most` entries of one layer, from number `newest` backward.
    pub fn log_back_from(&self, layer: Layer, newest: u64, most: usize) -> Stored<Vec<Logged>> {
        let query =
            "SELECT * FROM log WHERE layer = ? AND number <= ? ORDER BY number DESC LIMIT ?";
        let bound = |value: u64| i64::try_from(value).unwrap_or(i64::MAX);
        let read = |row: &rusqlite::Row| {
            Ok(Logged {
                order: (row.get(2)?, row.get(3)?),
                layer,
                number: row.get::<_, i64>(1)? as u64,
                entry: rows::value(row)?,
            })
        };
        self.sql
            .prepare_cached(query)?
            .query_map(params![i64::from(layer), bound(newest), bound(most as u64)], read)?
            .collect()
    }

    /// One seek for each layer, however long the log is.
    pub(super) fn log_lengths(&self) -> Stored<Vec<(Layer, u64)>> {
        let mut statement = self.sql.prepare("SELECT layer, number FROM log WHERE layer < ? ORDER BY layer DESC, number DESC LIMIT 1")?;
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
    /// As a seat gets it.
    pub fn sent(self) -> Entry {
        let id = format!("{}-{}", i64::from(self.layer), self.number);
        Entry { id, privacy: self.layer.privacy().into(), ..self.entry }
    }
}

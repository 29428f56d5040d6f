//! The journal of acts, which undo reads, and the log, which seats read.

use super::{Store, Stored, decode, encode, layer_in};
use crate::table::undo::Deed;
use crate::table::{Layer, SeatId};
use garou_protocol::{ActId, Entry};
use rusqlite::{OptionalExtension, params};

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
        let (seat, client, count) =
            (sender.seat.0, sender.id.map(|id| &id.client), sender.id.map(|id| id.count));
        self.write(
            "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            params![seat, standing as u8, client, count, at as i64, encode(deed)],
        )?;
        let act = self.sql.last_insert_rowid();
        if sender.id.is_some() {
            let note = "INSERT INTO senders VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = max(count, excluded.count)";
            self.write(note, params![seat, client, act, count])?;
        }
        Ok(act)
    }

    /// Whether this id has acted already. One that was refused, or only read, has not.
    pub fn has_acted(&self, seat: SeatId, id: &ActId) -> Stored<bool> {
        let mut known = self.sql.prepare_cached(
            "SELECT first_act FROM senders WHERE (seat, client) = (?, ?) AND count >= ?",
        )?;
        let Some(first_act): Option<i64> =
            known.query_row(params![seat.0, id.client, id.count], |row| row.get(0)).optional()?
        else {
            return Ok(false);
        };
        let search = "SELECT 1 FROM journal WHERE act >= ? AND (seat, client, count) = (?, ?, ?) ORDER BY act DESC LIMIT 1";
        self.sql.prepare_cached(search)?.exists(params![first_act, seat.0, id.client, id.count])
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
            let deed = decode(row, 1)?;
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
            "SELECT act, deed FROM journal WHERE seat = ? AND standing = 1 ORDER BY act DESC",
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
            "SELECT act, deed FROM journal WHERE act > ? AND standing != 2 ORDER BY act DESC",
            act,
            wanted,
        )
    }

    pub fn cancel(&self, act: i64) -> Stored<()> {
        self.write(
            "UPDATE journal SET standing = ? WHERE act = ?",
            params![Standing::Cancelled as u8, act],
        )
    }

    pub fn log(&self, logged: &Logged) -> Stored<()> {
        let Logged { order: (act, step), layer, number, entry } = logged;
        self.write(
            "INSERT INTO log VALUES (?, ?, ?, ?, ?)",
            params![i64::from(*layer), *number as i64, act, step, encode(entry)],
        )
    }

    /// Up to `most` entries of one layer, from number `newest` backward.
    pub fn log_back_from(&self, layer: Layer, newest: u64, most: usize) -> Stored<Vec<Logged>> {
        let query = "SELECT act, step, number, entry FROM log WHERE layer = ? AND number <= ? ORDER BY number DESC LIMIT ?";
        let bound = |value: u64| i64::try_from(value).unwrap_or(i64::MAX);
        let read = |row: &rusqlite::Row| {
            Ok(Logged {
                order: (row.get(0)?, row.get(1)?),
                layer,
                number: row.get::<_, i64>(2)? as u64,
                entry: decode(row, 3)?,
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

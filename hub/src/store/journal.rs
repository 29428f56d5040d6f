//! The journal of acts, which undo reads.

use super::rows::{self, number};
use super::{Store, Stored};
use garou_protocol::ActId;
use garou_rules::model::SeatId;
use garou_rules::table::undo::ActRecord;
use rusqlite::types::{Value, ValueRef};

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

impl Store {
    /// Returns the act's number.
    pub fn journal(
        &self,
        sender: Sender,
        standing: Standing,
        at: u64,
        record: &ActRecord,
    ) -> Stored<i64> {
        let Sender { seat, id } = sender;
        let client = id.map_or(ValueRef::Null, |id| id.client.as_str().into());
        let count = id.map_or(ValueRef::Null, |id| number(id.count));
        self.begin()?;
        let newest = "SELECT coalesce(max(act), 0) FROM journal";
        let read = || self.sql.query_row(newest, [], |row| row.get(0));
        let act: i64 = self.newest_act.get().map_or_else(read, Ok)? + 1;
        let [code, at] = [standing as i64, at as i64].map(number);
        // An undo is never undone, and its changes would be a second copy of what it took back.
        let bare = (standing == Standing::Cancelled)
            .then(|| ActRecord { changes: Vec::new(), ..record.clone() });
        let columns = [number(act), number(seat.0), code, client, count, at];
        self.write_row(JOURNAL, &columns, bare.as_ref().unwrap_or(record))?;
        self.newest_act.set(Some(act));
        self.undo_index.borrow_mut().add_newest(act, seat, standing, record);
        id.map_or(Ok(()), |id| self.note_sender(seat, id, act)).map(|()| act)
    }

    pub fn act_record(&self, act: i64) -> Stored<ActRecord> {
        self.sql
            .prepare_cached("SELECT * FROM journal WHERE act = ?")?
            .query_row([act], rows::value)
    }

    fn rewrite(
        &self,
        act: i64,
        standing: Standing,
        change: impl FnOnce(&mut ActRecord),
    ) -> Stored<()> {
        let read = |row: &rusqlite::Row| {
            let columns: Stored<Vec<Value>> = (0..6).map(|column| row.get(column)).collect();
            Ok((columns?, rows::value::<ActRecord>(row)?))
        };
        let query = "SELECT * FROM journal WHERE act = ?";
        let (mut columns, mut record) = self.sql.prepare_cached(query)?.query_row([act], read)?;
        columns[2] = Value::Integer(standing as i64);
        change(&mut record);
        self.write_row(JOURNAL, &Vec::from_iter(columns.iter().map(ValueRef::from)), &record)
    }

    pub fn cancel(&self, act: i64) -> Stored<()> {
        self.undo_index.borrow_mut().remove(act);
        self.rewrite(act, Standing::Cancelled, |_| {})
    }

    /// Cancels an act and drops its records, with those of the later cancelled acts that hold any
    /// of its texts. Returns the later acts that are its undoing.
    pub fn erase(&self, act: i64, texts: &[String]) -> Stored<Vec<(i64, ActRecord)>> {
        self.undo_index.borrow_mut().remove(act);
        self.rewrite(act, Standing::Cancelled, |record| record.changes.clear())?;
        let query = "SELECT * FROM journal WHERE act > ? AND standing = 2";
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, rows::value::<ActRecord>(row)?));
        let mut later: Vec<(i64, ActRecord)> = Vec::new();
        for row in self.sql.prepare_cached(query)?.query_map([act], read)? {
            let row = row?;
            if row.1.took_back.is_some_and(|(undone, _)| undone == act) || row.1.holds_any(texts) {
                later.push(row);
            }
        }
        for (number, record) in &later {
            let is_its_undoing = record.took_back.is_some_and(|(undone, _)| undone == act);
            if is_its_undoing {
                self.undo_index.borrow_mut().remove(*number);
            }
            self.rewrite(*number, Standing::Cancelled, |record| {
                record.changes.clear();
                record.took_back.take_if(|_| is_its_undoing);
            })?;
        }
        later.retain(|(_, record)| record.took_back.is_some_and(|(undone, _)| undone == act));
        Ok(later)
    }

    pub(super) fn fix_every_act(&self) -> Stored<()> {
        let mut undoable = self.sql.prepare("SELECT act FROM journal WHERE standing = 1")?;
        let acts: Stored<Vec<i64>> = undoable.query_map([], |row| row.get(0))?.collect();
        acts?.into_iter().try_for_each(|act| self.rewrite(act, Standing::Fixed, |_| {}))
    }
}

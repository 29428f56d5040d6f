//! The journal of acts, which undo reads.

use super::rows::{self, number};
use super::{Store, Stored};
use garou_protocol::ActId;
use garou_rules::model::SeatId;
use garou_rules::table::undo::ActRecord;
use rusqlite::types::{Value, ValueRef};

const JOURNAL: &str = "REPLACE INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)";

/// Places among the journal's columns. The act's record is the last.
const STANDING_COLUMN: usize = 2;
const RECORD_COLUMN: usize = 6;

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
        let act = self.newest_act_number()? + 1;
        // An undo is never undone, and its changes would be a second copy of what it took back.
        let bare = (standing == Standing::Cancelled)
            .then(|| ActRecord { changes: Vec::new(), ..record.clone() });
        let columns = [
            number(act),
            number(seat.0),
            number(standing as i64),
            client,
            count,
            number(at as i64),
        ];
        self.write_row(JOURNAL, &columns, bare.as_ref().unwrap_or(record))?;

        self.newest_act.set(Some(act));
        self.undo_index.borrow_mut().add_newest(act, seat, standing, record);
        if let Some(id) = id {
            self.note_sender(seat, id, act)?;
        }
        Ok(act)
    }

    fn newest_act_number(&self) -> Stored<i64> {
        match self.newest_act.get() {
            Some(act) => Ok(act),
            None => self
                .sql
                .query_row("SELECT coalesce(max(act), 0) FROM journal", [], |row| row.get(0)),
        }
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
            let columns: Stored<Vec<Value>> =
                (0..RECORD_COLUMN).map(|column| row.get(column)).collect();
            Ok((columns?, rows::value::<ActRecord>(row)?))
        };
        let query = "SELECT * FROM journal WHERE act = ?";
        let (mut columns, mut record) = self.sql.prepare_cached(query)?.query_row([act], read)?;
        columns[STANDING_COLUMN] = Value::Integer(standing as i64);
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

        let undoes_it =
            |record: &ActRecord| record.took_back.is_some_and(|(undone, _)| undone == act);
        let echoes =
            self.cancelled_after(act, |record| undoes_it(record) || record.holds_any(texts))?;
        let mut undoings = Vec::new();
        for (later, record) in echoes {
            if undoes_it(&record) {
                self.undo_index.borrow_mut().remove(later);
                self.rewrite(later, Standing::Cancelled, |stored| {
                    stored.changes.clear();
                    stored.took_back = None;
                })?;
                undoings.push((later, record));
            } else {
                self.rewrite(later, Standing::Cancelled, |stored| stored.changes.clear())?;
            }
        }
        Ok(undoings)
    }

    /// The wanted ones among the cancelled acts since this one, by their numbers.
    fn cancelled_after(
        &self,
        act: i64,
        is_wanted: impl Fn(&ActRecord) -> bool,
    ) -> Stored<Vec<(i64, ActRecord)>> {
        let mut statement =
            self.sql.prepare_cached("SELECT * FROM journal WHERE act > ? AND standing = 2")?;
        let mut cancelled = statement.query([act])?;
        let mut wanted = Vec::new();
        while let Some(row) = cancelled.next()? {
            let record = rows::value(row)?;
            if is_wanted(&record) {
                wanted.push((row.get(0)?, record));
            }
        }
        Ok(wanted)
    }

    pub(super) fn fix_every_act(&self) -> Stored<()> {
        let mut undoable = self.sql.prepare("SELECT act FROM journal WHERE standing = 1")?;
        let acts: Vec<i64> = undoable.query_map([], |row| row.get(0))?.collect::<Stored<_>>()?;
        for act in acts {
            self.rewrite(act, Standing::Fixed, |_| {})?;
        }
        Ok(())
    }
}

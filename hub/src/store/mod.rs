//! The table file: one SQLite database holding the records, the log, the journal and the pack.
//!
//! Opening it reads records and replays no rules, so a change of rules cannot change an old evening.

mod backup;
mod claim;
mod connection;
mod copies;
mod disk;
mod evenings;
mod file;
mod fingerprint;
mod format_1;
mod format_2;
mod journal;
mod log;
mod log_row;
mod migration;
pub mod pages;
mod peek;
mod provenance;
mod refusals;
mod rescue;
mod rows;
mod senders;
mod state;
mod undo_index;

pub use claim::Opened;
use garou_rules::model::Layer;
use garou_rules::table::{Change, Key, Shelf, Table};
pub use journal::{Sender, Standing};
pub use log::{LogOrder, Logged};
pub use peek::{Peeked, Summary, summary};
pub use provenance::Provenance;
pub use rescue::{Rescue, Upset};
use rows::{number, undecodable};
use rusqlite::{Connection, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use undo_index::UndoReach;

/// SQLite's error, or a value in the file that cannot be decoded.
pub type Fault = rusqlite::Error;
pub type Stored<T> = Result<T, Fault>;

/// Columns have no types or constraints: checksums cover them, and SQLite would check each
/// one again at every opening.
const SCHEMA: &str = "
    CREATE TABLE about (name PRIMARY KEY, value);
    CREATE TABLE records (layer, shelf, major, minor, value,
        PRIMARY KEY (layer, shelf, major, minor)) WITHOUT ROWID;
    CREATE TABLE log (layer, number, act, step, entry, PRIMARY KEY (layer, number)) WITHOUT ROWID;
    CREATE TABLE journal (act INTEGER PRIMARY KEY, seat, standing, client, count, at, deed);
    CREATE TABLE senders (seat, client, first_act, PRIMARY KEY (seat, client)) WITHOUT ROWID;
";

/// A counter is filed just before the records that it numbers, so that one page holds both.
const COUNTER: i64 = -1;

pub struct Store {
    /// Declared first, so that it closes before the claim is given up.
    sql: Connection,
    claim: Option<claim::Claim>,
    homeless: Option<rescue::Homeless>,
    senders: senders::Senders,
    undo_index: std::cell::RefCell<undo_index::UndoIndex>,
    /// The number of the newest act, once it has been read.
    newest_act: std::cell::Cell<Option<i64>>,
}

fn layer_in(row: &rusqlite::Row, column: usize) -> Stored<Layer> {
    Layer::try_from(row.get::<_, i64>(column)?).map_err(undecodable)
}

impl Store {
    pub fn in_memory() -> Stored<Self> {
        let sql = Connection::open_in_memory()?;
        sql.pragma_update(None, "page_size", connection::PAGE_BYTES)?;
        sql.execute_batch(SCHEMA)?;
        Ok(Self::over(sql))
    }

    fn over(sql: Connection) -> Self {
        Self {
            sql,
            claim: None,
            homeless: None,
            senders: Default::default(),
            undo_index: Default::default(),
            newest_act: Default::default(),
        }
    }

    /// For trials that make the file fail.
    #[cfg(feature = "trial")]
    pub fn connection(&self) -> &Connection {
        &self.sql
    }

    #[cfg(feature = "trial")]
    pub fn connection_mut(&mut self) -> &mut Connection {
        &mut self.sql
    }

    /// Starts a transaction, unless one is open.
    fn begin(&self) -> Stored<()> {
        if !self.has_unsynced_writes() {
            self.sql.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
        }
        Ok(())
    }

    fn write(&self, statement: &str, values: impl rusqlite::Params) -> Stored<()> {
        self.begin()?;
        self.sql.prepare_cached(statement)?.execute(values).map(drop)
    }

    pub fn has_unsynced_writes(&self) -> bool {
        !self.sql.is_autocommit()
    }

    /// Returns once everything written is synced to disk.
    pub fn commit(&self) -> Stored<()> {
        if self.has_unsynced_writes() {
            self.sql.prepare_cached("COMMIT")?.execute([])?;
        }
        Ok(())
    }

    pub fn roll_back(&self) {
        // SQLite has already rolled back after some faults, and then says that there is nothing to do.
        let _ = self.sql.execute_batch("ROLLBACK");
        self.senders.forget();
        self.undo_index.take();
        self.newest_act.take();
    }

    pub fn about<T: DeserializeOwned>(&self, name: &str) -> Stored<T> {
        self.sql.query_row("SELECT name, value FROM about WHERE name = ?", [name], rows::value)
    }

    pub fn set_about(&self, name: &str, value: &impl Serialize) -> Stored<()> {
        self.write_row("REPLACE INTO about VALUES (?, ?)", &[name.into()], value)
    }

    fn write_record(
        &self,
        layer: Layer,
        key: Key,
        minor: i64,
        value: &impl Serialize,
    ) -> Stored<()> {
        let columns = [layer.into(), u8::from(key.shelf).into(), key.major as i64, minor];
        self.write_row("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", &columns.map(number), value)
    }

    pub fn save(&self, change: &Change) -> Stored<()> {
        let Change { layer, key, .. } = *change;
        match &change.after {
            Some(record) => self.write_record(layer, key, key.minor as i64, record),
            None => self.write(
                "DELETE FROM records WHERE (layer, shelf, major, minor) = (?, ?, ?, ?)",
                params![i64::from(layer), u8::from(key.shelf), key.major as i64, key.minor as i64],
            ),
        }
    }

    pub fn save_counter(&self, layer: Layer, key: Key, value: u64) -> Stored<()> {
        self.write_record(layer, key, COUNTER, &value)
    }

    pub fn load(&self) -> Stored<Table> {
        // No checksum covers the names of columns, and these would not be missed until an act.
        self.sql.prepare(
            "SELECT act, journal.seat, standing, journal.client, count, at, senders.seat, senders.client
            FROM journal, senders",
        )?;
        let mut table = Table::default();
        let mut statement =
            self.sql.prepare("SELECT layer, shelf, major, minor, value FROM records")?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let records = table.layer_mut(layer_in(row, 0)?);
            let shelf = Shelf::try_from(row.get::<_, u8>(1)?).map_err(undecodable)?;
            let major: i64 = row.get(2)?;
            let minor: i64 = row.get(3)?;
            if minor == COUNTER {
                records.set_counter(Key::from((shelf, major as u64, 0)), rows::value(row)?);
            } else {
                let key = Key::from((shelf, major as u64, minor as u64));
                records.write(key, Some(rows::value(row)?));
            }
        }
        for (layer, length) in self.log_lengths()? {
            table.layer_mut(layer).set_counter(Key::LOG, length);
        }
        Ok(table)
    }
}

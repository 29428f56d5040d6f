//! The table file: one SQLite database holding the records, the log, the journal and the pack.
//!
//! Opening it reads records and replays no rules, so a change of rules cannot change an old evening.

mod backup;
mod file;
mod journal;

pub use file::{Summary, summary};
pub use journal::{Logged, Sender, Standing};

use crate::table::{Change, Key, Layer, Shelf, Table};
use rusqlite::{Connection, params};
use serde::{Serialize, de::DeserializeOwned};

/// SQLite's error, or a value in the file that cannot be decoded.
pub type Fault = rusqlite::Error;
pub type Stored<T> = Result<T, Fault>;

const SCHEMA: &str = "
    CREATE TABLE about (name TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE records (layer INT, shelf INT, major INT, minor INT, value NOT NULL,
        PRIMARY KEY (layer, shelf, major, minor)) WITHOUT ROWID;
    CREATE TABLE log (layer INT, number INT, act INT NOT NULL, step INT NOT NULL, entry BLOB NOT NULL,
        PRIMARY KEY (layer, number)) WITHOUT ROWID;
    CREATE TABLE journal (act INTEGER PRIMARY KEY, seat INT NOT NULL, standing INT NOT NULL,
        client TEXT, count INT, at INT NOT NULL, deed BLOB NOT NULL);
    CREATE TABLE senders (seat INT, client TEXT, first_act INT NOT NULL, count INT NOT NULL,
        PRIMARY KEY (seat, client)) WITHOUT ROWID;
";

/// A counter is filed just before the records that it numbers, so that one page holds both.
const COUNTER: i64 = -1;

pub struct Store {
    /// Declared first, so that it closes before the claim is given up.
    sql: Connection,
    claim: Option<file::Claim>,
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("stored types are plain data, and a Vec takes any write")
}

fn undecodable(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Fault {
    Fault::FromSqlConversionFailure(0, rusqlite::types::Type::Blob, cause.into())
}

fn decode<T: DeserializeOwned>(row: &rusqlite::Row, column: usize) -> Stored<T> {
    rmp_serde::from_slice(row.get_ref(column)?.as_blob().map_err(undecodable)?).map_err(undecodable)
}

fn layer_in(row: &rusqlite::Row, column: usize) -> Stored<Layer> {
    Layer::try_from(row.get::<_, i64>(column)?).map_err(undecodable)
}

impl Store {
    pub fn in_memory() -> Stored<Self> {
        let sql = Connection::open_in_memory()?;
        sql.execute_batch(SCHEMA)?;
        Ok(Self { sql, claim: None })
    }

    /// For trials that make the file fail.
    pub fn connection(&self) -> &Connection {
        &self.sql
    }

    /// Runs a statement in the open transaction, starting one if need be.
    fn write(&self, statement: &str, values: impl rusqlite::Params) -> Stored<()> {
        if self.sql.is_autocommit() {
            self.sql.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
        }
        self.sql.prepare_cached(statement)?.execute(values).map(drop)
    }

    /// Returns once everything written is synced to disk.
    pub fn commit(&self) -> Stored<()> {
        match self.sql.is_autocommit() {
            true => Ok(()),
            false => self.sql.prepare_cached("COMMIT")?.execute([]).map(drop),
        }
    }

    pub fn roll_back(&self) {
        // SQLite has already rolled back after some faults, and then says that there is nothing to do.
        let _ = self.sql.execute_batch("ROLLBACK");
    }

    pub fn about<T: DeserializeOwned>(&self, name: &str) -> Stored<T> {
        self.sql.query_row("SELECT value FROM about WHERE name = ?", [name], |row| decode(row, 0))
    }

    pub fn set_about(&self, name: &str, value: &impl Serialize) -> Stored<()> {
        self.write("REPLACE INTO about VALUES (?, ?)", params![name, encode(value)])
    }

    pub fn save(&self, change: &Change) -> Stored<()> {
        let Change { layer, key, .. } = *change;
        let (layer, shelf, major, minor) =
            (i64::from(layer), u8::from(key.shelf), key.major as i64, key.minor as i64);
        match &change.after {
            Some(record) => self.write(
                "REPLACE INTO records VALUES (?, ?, ?, ?, ?)",
                params![layer, shelf, major, minor, encode(record)],
            ),
            None => self.write(
                "DELETE FROM records WHERE (layer, shelf, major, minor) = (?, ?, ?, ?)",
                params![layer, shelf, major, minor],
            ),
        }
    }

    pub fn save_counter(&self, layer: Layer, key: Key, value: u64) -> Stored<()> {
        let values =
            params![i64::from(layer), u8::from(key.shelf), key.major as i64, COUNTER, value as i64];
        self.write("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", values)
    }

    pub fn load(&self) -> Stored<Table> {
        let mut table = Table::default();
        let mut statement =
            self.sql.prepare("SELECT layer, shelf, major, minor, value FROM records")?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let (records, shelf) = (
                table.layer_mut(layer_in(row, 0)?),
                Shelf::try_from(row.get::<_, u8>(1)?).map_err(undecodable)?,
            );
            let key = |minor: i64| {
                Ok::<_, Fault>(Key::from((shelf, row.get::<_, i64>(2)? as u64, minor as u64)))
            };
            match row.get(3)? {
                COUNTER => _ = records.set_counter(key(0)?, row.get::<_, i64>(4)? as u64),
                minor => _ = records.write(key(minor)?, Some(decode(row, 4)?)),
            }
        }
        for (layer, length) in self.log_lengths()? {
            table.layer_mut(layer).set_counter(Key::LOG, length);
        }
        Ok(table)
    }
}

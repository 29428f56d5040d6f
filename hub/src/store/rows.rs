//! Every row ends in a value: MessagePack, then a CRC-32 of the row's other columns and itself.
//!
//! SQLite checks only that its pages fit together, so without this a flipped bit would pass for play.

use super::{Fault, Store, Stored};
use rusqlite::types::ValueRef;
use rusqlite::{Row, params_from_iter};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn undecodable(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Fault {
    Fault::FromSqlConversionFailure(0, rusqlite::types::Type::Blob, cause.into())
}

pub fn number<'a>(value: impl Into<i64>) -> ValueRef<'a> {
    ValueRef::Integer(value.into())
}

/// Hashes a row in one piece, which is much quicker than a column at a time.
#[derive(Default)]
struct Summed(Vec<u8>);

impl Summed {
    fn add(&mut self, column: ValueRef) {
        match column {
            ValueRef::Integer(number) => self.0.extend(number.to_le_bytes()),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => self.0.extend(bytes),
            ValueRef::Null | ValueRef::Real(_) => {}
        }
    }

    fn end(&mut self, value: &[u8]) -> [u8; 4] {
        self.0.extend(value);
        let sum = crc32fast::hash(&self.0).to_le_bytes();
        self.0.clear();
        sum
    }

    /// Returns the row's value.
    fn check<'a>(&mut self, row: &'a Row) -> Stored<&'a [u8]> {
        let last = row.as_ref().column_count().saturating_sub(1);
        for column in 0..last {
            self.add(row.get_ref(column)?);
        }
        let blob = row.get_ref(last)?.as_blob().unwrap_or_default();
        match blob.split_last_chunk() {
            Some((value, sum)) if self.end(value) == *sum => Ok(value),
            _ => Err(undecodable("a row does not match its checksum")),
        }
    }
}

/// Reads the value of a row that was selected with all of its columns.
pub fn value<T: DeserializeOwned>(row: &Row) -> Stored<T> {
    rmp_serde::from_slice(Summed(Vec::with_capacity(512)).check(row)?).map_err(undecodable)
}

impl Store {
    /// Runs a statement that takes these columns and then the value.
    pub(super) fn write_row(
        &self,
        statement: &str,
        columns: &[ValueRef],
        value: &impl Serialize,
    ) -> Stored<()> {
        let mut blob = Vec::with_capacity(512);
        let mut summed = Summed(Vec::with_capacity(512));
        rmp_serde::encode::write_named(&mut blob, value)
            .expect("stored types are plain data, and a Vec takes any write");
        for column in columns {
            summed.add(*column);
        }
        blob.extend(summed.end(&blob));
        let row = columns.iter().copied().chain([ValueRef::Blob(&blob)]);
        self.write(statement, params_from_iter(row))
    }

    pub(super) fn check_pages(&self) -> Stored<()> {
        let verdict: String = self.sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        match verdict.as_str() {
            "ok" => Ok(()),
            _ => Err(undecodable("its pages do not fit together")),
        }
    }

    pub(super) fn check_sums(&self) -> Stored<()> {
        let mut tables = self.sql.prepare(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        )?;
        let mut summed = Summed::default();
        for table in tables.query_map([], |row| row.get::<_, String>(0))? {
            let query = format!("SELECT * FROM \"{}\"", table?.replace('"', "\"\""));
            let mut statement = self.sql.prepare(&query)?;
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                summed.check(row)?;
            }
        }
        Ok(())
    }
}

//! Reading a table without hosting it.

use super::connection::{connect, connect_on_read_only_disk, connect_to_read};
use super::disk::{beside, has_bytes};
use super::migration::STEPS;
use super::provenance::has_its_log;
use super::refusals::{check_header, failed, unusable};
use super::{Store, Stored, rows};
use crate::Error;
use garou_rules::model::Screen;
use garou_rules::table::{Filed, Record};
use rusqlite::{ErrorCode, OpenFlags};
use std::fs;
use std::path::Path;

/// What was read from a file that may be a copy.
pub struct Peeked<T> {
    pub contents: T,
    /// What its reader should be told, if it may lack acts.
    pub remark: Option<String>,
}

impl Store {
    /// Reads one moment of a table that this process hosts, on another thread than its hub's.
    pub fn read_beside_hub(path: &Path) -> Stored<Self> {
        let store = connect_to_read(path)?;
        store.sql.execute_batch("BEGIN")?;
        Ok(store)
    }

    /// Reads one moment of a table, whether or not its hub is running.
    pub fn peek<T>(path: &Path, read: impl FnOnce(&Self) -> Stored<T>) -> Result<T, Error> {
        let failed = |fault| failed(path, fault);
        check_header(path)?;
        let real_path = fs::canonicalize(path).map_err(|cause| unusable(path, cause))?;
        let store = begin_reading(&real_path).map_err(failed)?;
        store.check_format(path)?;

        let store = store.migrated_in_memory(STEPS).map_err(failed)?;
        let contents = read(&store).map_err(failed)?;
        store.trust().map_err(failed)?;
        Ok(contents)
    }

    /// [`Self::peek`], which also finds out whether the file is an older copy.
    pub fn peek_at_copy<T>(
        path: &Path,
        read: impl FnOnce(&Self) -> Stored<T>,
    ) -> Result<Peeked<T>, Error> {
        let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let had_its_log = has_its_log(&real_path);
        Self::peek(path, |store| {
            let contents = read(store)?;
            let remark = store.provenance(&real_path, had_its_log)?.remark(path);
            Ok(Peeked { contents, remark })
        })
    }
}

fn begin_reading(table: &Path) -> Stored<Store> {
    let begin = |store: Store| {
        store.sql.execute_batch("PRAGMA query_only = ON; BEGIN")?;
        // The moment is fixed by the first read.
        store.format()?;
        Ok(store)
    };
    // Opened for writing where that is allowed, so that SQLite can clear its own files away.
    let opened = connect(table, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(begin);
    let error_code = opened.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
    let cannot_write = matches!(error_code, Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly));
    if cannot_write && !has_bytes(&beside(table, "-wal")) {
        return connect_on_read_only_disk(table).and_then(begin);
    }
    opened
}

/// What a list of tables shows of one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    pub title: String,
    /// Seconds since 1970.
    pub last_played: u64,
    pub has_gm: bool,
}

/// Looks at a table file that this process is not hosting.
pub fn summary(file: &Path) -> Result<Summary, Error> {
    Store::peek(file, |store| {
        let last_played: i64 =
            store.sql.query_row("SELECT at FROM journal ORDER BY act DESC LIMIT 1", [], |row| {
                row.get(0)
            })?;
        let query = "SELECT * FROM records WHERE layer = 0 AND shelf = ?";
        let screen: Record = store.sql.query_row(query, [u8::from(Screen::SHELF)], rows::value)?;
        let has_gm = Screen::peek(&screen).is_some_and(|screen| screen.gm.is_some());
        Ok(Summary { title: store.about("title")?, last_played: last_played as u64, has_gm })
    })
}

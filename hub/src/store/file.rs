//! Making, opening and closing the file. One that does not open cleanly is never written to.

use super::{Fault, Store, Stored};
use crate::Error;
use crate::seats::Screen;
use crate::table::{Filed, Record};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// "Grou".
const APPLICATION_ID: u32 = 0x4772_6f75;
const FORMAT: u32 = 1;
/// An act changes a few small rows, and each costs a whole page of the write-ahead log.
const PAGE_BYTES: u32 = 1024;

/// The right to write a table: a lock on a file beside it, which `export` does not need.
pub struct Claim {
    table: PathBuf,
    _lock: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(beside(&self.table, "-lock"));
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false).open(path)
}

fn unusable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "{} cannot be used: {cause}. Check the folder, its permissions and the room on its disk.",
        path.display()
    ))
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "{} is damaged ({cause}), and was left as it is. Open a copy from before the damage.",
        path.display()
    ))
}

fn failed(path: &Path, fault: Fault) -> Error {
    use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
    match fault.sqlite_error_code() {
        None | Some(DatabaseCorrupt | NotADatabase | Unknown) => damaged(path, fault),
        Some(_) => unusable(path, fault),
    }
}

/// Reads the header itself, because SQLite may write beside a file that it is only asked to open.
fn check_header(path: &Path) -> Result<(), Error> {
    let mut header = Vec::new();
    File::open(path)
        .and_then(|file| file.take(100).read_to_end(&mut header))
        .map_err(|cause| unusable(path, cause))?;
    let number = |at: usize| {
        header.get(at..at + 4).and_then(|bytes| bytes.try_into().ok()).map(u32::from_be_bytes)
    };
    match (number(68), number(60)) {
        (Some(APPLICATION_ID), Some(FORMAT)) => Ok(()),
        (Some(APPLICATION_ID), Some(format @ 1..)) => Err(Error::new(format!(
            "{} was saved by a newer Garou (format {format}; this one reads {FORMAT}), and was left as it is. Update Garou.",
            path.display()
        ))),
        (None, _) if b"SQLite format 3\0".starts_with(&header[..header.len().min(16)]) => {
            Err(damaged(path, "it is cut short"))
        }
        _ => Err(Error::new(format!(
            "{} is not a Garou table, and was left as it is. Name another file, or a new one.",
            path.display()
        ))),
    }
}

impl Claim {
    fn take(path: &Path) -> Result<Self, Error> {
        // Two names for one file must share one lock. An absolute path is never read as a URI.
        let table = fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .map_err(|cause| unusable(path, cause))?;
        let lock =
            create_private(&beside(&table, "-lock")).map_err(|cause| unusable(path, cause))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { table, _lock: lock }),
            Err(fs::TryLockError::WouldBlock) => Err(Error::new(format!(
                "{} is in use by another hub. Join that one, or stop it first.",
                path.display()
            ))),
            Err(fs::TryLockError::Error(cause)) => Err(unusable(path, cause)),
        }
    }

    /// Writes a whole table under another name and renames it, so that a kill leaves all or nothing.
    fn create(&self, laid: &Store) -> Result<(), Box<dyn std::error::Error>> {
        let new = beside(&self.table, "-new");
        for stale in ["-new", "-new-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(beside(&self.table, stale));
        }
        let file = create_private(&new)?;
        laid.sql.execute_batch(&format!("PRAGMA page_size = {PAGE_BYTES}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"))?;
        laid.sql.execute("VACUUM INTO ?", [new.to_str().ok_or("its name is not valid text")?])?;
        file.sync_all()?;
        drop(file);
        fs::rename(&new, &self.table)?;
        #[cfg(unix)]
        self.table.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())?;
        Ok(())
    }
}

impl Store {
    /// An empty file holds nothing to lose, so it counts as missing.
    pub fn exists(path: &Path) -> bool {
        let has_bytes =
            |path: &Path| fs::metadata(path).is_ok_and(|found| found.len() > 0 || !found.is_file());
        has_bytes(path) || (path.exists() && has_bytes(&beside(path, "-wal")))
    }

    /// Opens a table for its hub, making it from `laid` if it is missing. `read` runs before any write.
    pub fn open<T>(
        path: &Path,
        laid: Option<&Self>,
        read: impl FnOnce(&Self) -> Stored<T>,
    ) -> Result<(Self, T), Error> {
        if laid.is_none() {
            check_header(path)?;
        }
        let claim = Claim::take(path)?;
        if let Some(laid) = laid.filter(|_| !Self::exists(path)) {
            claim.create(laid).map_err(|cause| unusable(path, cause))?;
        }
        let open = || {
            let sql = Connection::open_with_flags(
                &claim.table,
                OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
            )?;
            sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            sql.set_prepared_statement_cache_capacity(32);
            let store = Self { sql, claim: None };
            let verdict: String =
                store.sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(super::undecodable("its pages do not fit together"));
            }
            let found = read(&store)?;
            store.sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            store.sql.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
            )?;
            Ok((store, found))
        };
        let (store, found) = open().map_err(|fault| failed(path, fault))?;
        Ok((Self { claim: Some(claim), ..store }, found))
    }

    /// Reads one moment of a table, whether or not its hub is running.
    pub fn peek<T>(path: &Path, read: impl FnOnce(&Self) -> Stored<T>) -> Result<T, Error> {
        check_header(path)?;
        let whole = std::path::absolute(path).map_err(|cause| unusable(path, cause))?;
        let peek = || {
            // Opened for writing where that is allowed, so that SQLite can clear its own files away.
            let sql = Connection::open_with_flags(
                &whole,
                OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
            )?;
            sql.execute_batch("PRAGMA query_only = ON; BEGIN")?;
            read(&Self { sql, claim: None })
        };
        peek().map_err(|fault| failed(path, fault))
    }

    /// Leaves the one file as the whole table.
    pub fn close(self) -> Result<(), Error> {
        let Self { sql, claim } = self;
        let closed = sql
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .and_then(|()| sql.close().map_err(|(_, fault)| fault));
        closed.map_err(|fault| {
            let path = claim.as_ref().map_or(Path::new("The table"), |claim| &claim.table).display();
            Error::new(format!("{path} could not be tidied into one file ({fault}). Nothing is lost: keep its -wal file beside it."))
        })
    }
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

/// Looks at a table file without hosting it.
pub fn summary(file: &Path) -> Result<Summary, Error> {
    Store::peek(file, |store| {
        let last_played: i64 =
            store.sql.query_row("SELECT at FROM journal ORDER BY act DESC LIMIT 1", [], |row| {
                row.get(0)
            })?;
        let query = "SELECT value FROM records WHERE layer = 0 AND shelf = ?";
        let screen: Record =
            store.sql.query_row(query, [u8::from(Screen::SHELF)], |row| super::decode(row, 0))?;
        let has_gm = Screen::peek(&screen).is_some_and(|screen| screen.gm.is_some());
        Ok(Summary { title: store.about("title")?, last_played: last_played as u64, has_gm })
    })
}

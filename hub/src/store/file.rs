//! Making, opening and closing the file. One that does not open cleanly is never written to.

use super::backup::{self, Backups};
use super::migration::{FORMAT, STEPS};
use super::refusals::{check_header, failed, newer, unusable};
use super::{Store, Stored, rows};
use crate::Error;
use crate::seats::Screen;
use crate::table::{Filed, Record};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// "Grou".
pub(super) const APPLICATION_ID: u32 = 0x4772_6f75;
/// An act changes a few small rows, and each costs a whole page of the write-ahead log.
pub(super) const PAGE_BYTES: u32 = 1024;

/// The right to write a table: a lock on a file beside it, which `export` does not need.
pub struct Claim {
    table: PathBuf,
    backups: Option<Backups>,
    _lock: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.backups = None;
        let _ = fs::remove_file(beside(&self.table, "-lock"));
    }
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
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

/// Copying a table often widens its permissions. Some disks keep none, which is no reason to stop.
fn make_private(table: &Path) {
    #[cfg(unix)]
    for suffix in ["", "-wal", "-shm"] {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o600);
        let _ = fs::set_permissions(beside(table, suffix), private);
    }
    #[cfg(not(unix))]
    let _ = table;
}

/// Whether the path still names this open file.
fn is_named(file: &File, path: &Path) -> bool {
    #[cfg(unix)]
    let identity = |found: fs::Metadata| std::os::unix::fs::MetadataExt::ino(&found);
    #[cfg(not(unix))]
    let identity = drop;
    file.metadata().map(identity).ok() == fs::metadata(path).map(identity).ok()
}

pub(super) fn has_bytes(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.len() > 0 || !found.is_file())
}

/// Writes and syncs a whole copy of a table, which only its owner can read.
pub(super) fn copy_into(sql: &Connection, copy: &Path) -> Result<(), Box<dyn std::error::Error>> {
    for stale in ["", "-journal"] {
        let _ = fs::remove_file(beside(copy, stale));
    }
    let file = create_private(copy)?;
    sql.execute("VACUUM INTO ?", [copy.to_str().ok_or("its name is not valid text")?])?;
    Ok(file.sync_all()?)
}

pub(super) fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    #[cfg(unix)]
    to.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())?;
    Ok(())
}

/// Closing it writes nothing to the file, until `trust` is called.
pub(super) fn connect(path: &Path, access: OpenFlags) -> Stored<Store> {
    let sql = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(Store::over(sql))
}

/// Opens a file that nobody can be writing, without the files that SQLite would put beside it.
fn connect_on_read_only_disk(path: &Path) -> Stored<Store> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let access = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    connect(Path::new(&format!("file:{escaped}?immutable=1")), access)
}

/// Syncing a file that has grown costs a second write, for its length. SQLite reuses its log once
/// that is about this long, and ignores zeros after the last frame. It is only for speed.
fn reserve_log(table: &Path) {
    const BYTES: u64 = 1_100 * PAGE_BYTES as u64;
    let _ = OpenOptions::new().append(true).open(beside(table, "-wal")).and_then(|mut log| {
        let missing = BYTES.saturating_sub(log.metadata()?.len());
        log.write_all(&vec![0; missing as usize])?;
        log.sync_data()
    });
}

/// Both read the whole file, so they run side by side.
fn while_checking_sums<T>(table: &Path, work: impl FnOnce() -> T) -> Stored<T> {
    let check = || backup::read(table)?.check_sums();
    std::thread::scope(|threads| {
        let checking = std::thread::Builder::new().spawn_scoped(threads, check);
        let done = work();
        checking.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(check).map(|()| done)
    })
}

impl Claim {
    fn take(path: &Path) -> Result<Self, Error> {
        // Two names for one file must share one lock. An absolute path is never read as a URI.
        let table = fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .map_err(|cause| unusable(path, cause))?;
        let lock_path = beside(&table, "-lock");
        let lock = create_private(&lock_path).map_err(|cause| unusable(path, cause))?;
        match lock.try_lock() {
            // A hub that was just stopping has removed that file, so its lock keeps nobody out.
            Ok(()) if !is_named(&lock, &lock_path) => Self::take(path),
            Ok(()) => Ok(Self { table, backups: None, _lock: lock }),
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
        for stale in ["-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(beside(&self.table, stale));
        }
        laid.sql.execute_batch(&format!("PRAGMA page_size = {PAGE_BYTES}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"))?;
        copy_into(&laid.sql, &new).inspect_err(|_| _ = fs::remove_file(&new))?;
        Ok(rename_durably(&new, &self.table)?)
    }
}

impl Store {
    /// An empty file counts as missing, unless what lies beside it shows that it once held a table.
    pub fn exists(path: &Path) -> bool {
        has_bytes(path)
            || (path.exists() && (has_bytes(&beside(path, "-wal")) || backup::exists(path)))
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
        // A new table's backups would push out those of the one that has gone.
        if let Some(way_out) = laid.and_then(|_| backup::way_out(path)) {
            return Err(Error::new(format!(
                "{} is missing, but its backups are still there. {way_out} For a new table, choose another name.",
                path.display()
            )));
        }
        let mut claim = Claim::take(path)?;
        if let Some(laid) = laid.filter(|_| !Self::exists(path)) {
            claim.create(laid).map_err(|cause| unusable(path, cause))?;
        }
        let failed = |fault| failed(path, fault);
        let store = connect(&claim.table, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
        if store.sql.is_readonly(rusqlite::MAIN_DB).map_err(failed)? {
            return Err(unusable(path, "it is read-only"));
        }
        store.check_format(path)?;
        store.sql.set_prepared_statement_cache_capacity(32);
        // The records are in memory already, and an act touches only a few pages.
        let settings = "PRAGMA cache_size = -256; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";
        store.sql.execute_batch(settings).map_err(failed)?;
        let found = while_checking_sums(&claim.table, || {
            store.check_pages().map_err(failed)?;
            store.migrate(&claim.table, STEPS).map_err(|cause| unusable(path, cause))?;
            read(&store).map_err(failed)
        });
        let found = found.map_err(failed)??;
        let open = || {
            store.commit()?;
            store.trust()?;
            make_private(&claim.table);
            store.sql.execute_batch("PRAGMA journal_mode = WAL")?;
            // SQLite opens its log at the next read, and cannot checkpoint until it has.
            store.format()
        };
        open().map_err(failed)?;
        reserve_log(&claim.table);
        claim.backups = Some(Backups::start(claim.table.clone(), backup::EVERY));
        Ok((Self { claim: Some(claim), ..store }, found))
    }

    /// Reads one moment of a table, whether or not its hub is running.
    pub fn peek<T>(path: &Path, read: impl FnOnce(&Self) -> Stored<T>) -> Result<T, Error> {
        use rusqlite::ErrorCode::{CannotOpen, ReadOnly};
        check_header(path)?;
        let whole = fs::canonicalize(path).map_err(|cause| unusable(path, cause))?;
        let begin = |store: Self| {
            store.sql.execute_batch("PRAGMA query_only = ON; BEGIN")?;
            store.format().map(|_| store)
        };
        // Opened for writing where that is allowed, so that SQLite can clear its own files away.
        let store = match connect(&whole, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(begin) {
            Err(fault)
                if matches!(fault.sqlite_error_code(), Some(CannotOpen | ReadOnly))
                    && !has_bytes(&beside(&whole, "-wal")) =>
            {
                connect_on_read_only_disk(&whole).and_then(begin)
            }
            opened => opened,
        };
        let store = store.map_err(|fault| failed(path, fault))?;
        store.check_format(path)?;
        let found = store
            .migrated_in_memory(STEPS)
            .and_then(|store| read(&store).and_then(|found| store.trust().map(|()| found)));
        found.map_err(|fault| failed(path, fault))
    }

    /// A newer Garou that was killed has its format in the log, and not yet in the header.
    fn check_format(&self, path: &Path) -> Result<(), Error> {
        match self.format().map_err(|fault| failed(path, fault))? {
            1..=FORMAT => Ok(()),
            other => Err(newer(path, other)),
        }
    }

    fn trust(&self) -> Stored<()> {
        self.sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map(drop)
    }

    /// Why the last backup failed, once.
    pub fn backup_trouble(&self) -> Option<String> {
        self.claim.as_ref()?.backups.as_ref()?.trouble()
    }

    /// Leaves the one file as the whole table, and its newest backup up to date.
    pub fn close(self) -> Result<(), Error> {
        let Self { sql, mut claim, .. } = self;
        if let Some(backups) = claim.as_mut().and_then(|claim| claim.backups.take()) {
            backups.finish();
        }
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

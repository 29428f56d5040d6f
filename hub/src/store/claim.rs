//! Taking the right to write a table, and starting to host it. A file that does not open cleanly
//! is never written to.

use super::backup::{self, Backups};
use super::connection::{APPLICATION_ID, connect, connect_to_read};
use super::disk::{beside, copy_into, create_private, identity, make_private, rename_durably};
use super::fingerprint::{Fingerprint, TableFiles};
use super::migration::{FORMAT, STEPS};
use super::provenance::{Provenance, has_its_log};
use super::refusals::{failed, unusable};
use super::state::State;
use super::{Store, Stored};
use crate::Error;
use crate::error::{Cause, Failure};
use rusqlite::OpenFlags;
use rusqlite::config::DbConfig;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

/// The write-ahead log is played into the table's own file when it grows past this.
pub(super) const LOG_BYTES: u64 = 4_400 * 1024;

/// The right to write a table: a lock on a file beside it, which `export` does not need.
pub struct Claim {
    pub(super) files: TableFiles,
    pub(super) backups: Option<Backups>,
    /// As the hub last left the files.
    pub(super) fingerprint: Fingerprint,
    pub(super) log_bytes: u64,
    /// The rows that name the table and hold its pack, in case the file is written over.
    pub(super) about: Vec<(String, Vec<u8>)>,
    lock: File,
}

/// A table that its hub has just opened.
pub struct Opened<T> {
    pub store: Store,
    /// What was read from it before any write.
    pub contents: T,
    pub provenance: Provenance,
}

impl Drop for Claim {
    fn drop(&mut self) {
        // A hub that was dropped without being closed has left the whole table, if its log has gone.
        let was_hosting = self.backups.take().is_some();
        if was_hosting && self.files.inspect().fingerprint.is_tidied(self.fingerprint) {
            let _ = mark_as_closed(&self.files.table);
        }

        let lock_path = beside(&self.files.table, "-lock");
        if is_named(&self.lock, &lock_path) {
            let _ = fs::remove_file(lock_path);
        }
    }
}

fn mark_as_closed(table: &Path) -> Stored<()> {
    let store = connect(table, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    store.trust()?;
    store.set_state(&State::Closed)
}

/// Whether the path still names this open file.
fn is_named(file: &File, path: &Path) -> bool {
    file.metadata().as_ref().map(identity).ok() == fs::metadata(path).as_ref().map(identity).ok()
}

/// Syncing a file that has grown costs a second write, for its length. SQLite ignores zeros after
/// the last frame, so the log starts out at its full length. It is only for speed, and may fail.
pub(super) fn reserve_log(table: &Path) -> io::Result<()> {
    let mut log = OpenOptions::new().append(true).open(beside(table, "-wal"))?;
    let length = log.metadata()?.len();
    let padding = vec![0; LOG_BYTES.saturating_sub(length) as usize];
    if log.write_all(&padding).is_err() {
        // On a nearly full disk, the table and its backup have more need of the room.
        log.set_len(length)?;
    }
    log.sync_data()
}

/// Both read the whole file, so they run side by side.
fn while_checking_sums<T>(table: &Path, work: impl FnOnce() -> T) -> Stored<T> {
    let check = || connect_to_read(table)?.check_sums();
    std::thread::scope(|threads| {
        let checker = std::thread::Builder::new().spawn_scoped(threads, check);
        let outcome = work();
        let checked = checker.ok().and_then(|thread| thread.join().ok());
        // If no thread could be had, this one checks.
        checked.unwrap_or_else(check)?;
        Ok(outcome)
    })
}

impl Claim {
    pub(super) fn take(path: &Path) -> Result<Self, Error> {
        // Two names for one file must share one lock. An absolute path is never read as a URI.
        let table = fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .map_err(|cause| unusable(path, cause))?;
        let lock_path = beside(&table, "-lock");
        let lock = create_private(&lock_path).map_err(|cause| unusable(path, cause))?;
        match lock.try_lock() {
            // A hub that was just stopping has removed that file, so its lock keeps nobody out.
            Ok(()) if !is_named(&lock, &lock_path) => Self::take(path),
            Ok(()) => Ok(Self {
                files: TableFiles::of(&table),
                backups: None,
                fingerprint: Fingerprint::default(),
                log_bytes: 0,
                about: Vec::new(),
                lock,
            }),
            Err(fs::TryLockError::WouldBlock) => Err(Failure::InUse(path.into()).error()),
            Err(fs::TryLockError::Error(cause)) => Err(unusable(path, cause)),
        }
    }

    /// Writes a whole table under another name and renames it, so that a kill leaves all or nothing.
    pub(super) fn create(&self, laid: &Store) -> Result<(), Cause> {
        let new = beside(&self.files.table, "-new");

        laid.sql.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
        ))?;
        copy_into(&laid.sql, &new).inspect_err(|_| _ = fs::remove_file(&new))?;
        for stale in ["-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(beside(&self.files.table, stale));
        }
        Ok(rename_durably(&new, &self.files.table)?)
    }

    /// Writes a table that is in memory to the claimed path, and goes on there.
    pub(super) fn host_anew(self, table: &Store) -> Result<Store, Error> {
        let path = self.files.table.clone();
        self.create(table).map_err(|cause| unusable(&path, cause))?;
        Ok(self.host(&path, |_| Ok(()))?.store)
    }

    /// `read` runs before any write. `path` is what the user calls the file.
    pub(super) fn host<T>(
        mut self,
        path: &Path,
        read: impl FnOnce(&Store) -> Stored<T>,
    ) -> Result<Opened<T>, Error> {
        let failed = |fault| failed(path, fault);
        let table = &self.files.table;
        let had_its_log = has_its_log(table);
        let store = connect(table, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
        if store.sql.is_readonly(rusqlite::MAIN_DB).map_err(failed)? {
            return Err(unusable(path, "it is read-only"));
        }
        store.check_format(path)?;
        store.configure_for_hosting().map_err(failed)?;

        let check_and_read = || -> Result<(T, Provenance), Error> {
            store.check_pages().map_err(failed)?;
            store.migrate(table, STEPS).map_err(|cause| unusable(path, cause))?;
            let provenance = store.provenance(table, had_its_log).map_err(failed)?;
            Ok((read(&store).map_err(failed)?, provenance))
        };
        let (contents, provenance) =
            while_checking_sums(table, check_and_read).map_err(failed)??;

        self.start_writing(&store).map_err(failed)?;
        Ok(Opened { store: Store { claim: Some(self), ..store }, contents, provenance })
    }

    /// Commits any migration, marks the file as hosted, and starts its backups.
    fn start_writing(&mut self, store: &Store) -> Stored<()> {
        let table = &self.files.table;
        store.commit()?;
        store.trust()?;
        make_private(table);
        store.sql.execute_batch("PRAGMA journal_mode = WAL")?;
        self.about = store.about_rows()?;

        // A table on a full disk still opens, to be read.
        let _ = store.set_state(&State::Hosted);
        let _ = store.sql.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        let _ = reserve_log(table);

        self.fingerprint = self.files.inspect().fingerprint;
        self.backups = Some(Backups::start(table.clone(), backup::EVERY));
        Ok(())
    }
}

impl Store {
    fn configure_for_hosting(&self) -> Stored<()> {
        self.sql.set_prepared_statement_cache_capacity(32);
        // Or a query with a bound limit is planned again each time that it runs.
        self.sql.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        // The records are in memory already, and an act touches only a few pages. The hub makes its
        // own checkpoints, so that any other change to the file is another program's.
        let settings = format!(
            "PRAGMA cache_size = -256; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0;
             PRAGMA journal_size_limit = {LOG_BYTES}"
        );
        self.sql.execute_batch(&settings)
    }

    fn about_rows(&self) -> Stored<Vec<(String, Vec<u8>)>> {
        let mut statement = self.sql.prepare("SELECT name, value FROM about")?;
        statement.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
    }
}

//! Making, opening and closing the file. One that does not open cleanly is never written to.

use super::backup::{self, Backups};
use super::disk::{
    beside, copy_into, create_private, has_bytes, identity, make_private, rename_durably,
};
use super::migration::{FORMAT, STEPS};
use super::provenance::{Provenance, State, has_its_log};
use super::refusals::{check_header, failed, newer, unusable};
use super::rescue::{Fingerprint, SIDE_FILES};
use super::{Store, Stored, rows};
use crate::Error;
use crate::error::Failure;
use garou_rules::model::Screen;
use garou_rules::table::{Filed, Record};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// "Grou".
pub(super) const APPLICATION_ID: u32 = 0x4772_6f75;
/// For a new table; an older one keeps its own. An act changes a few small rows, and each costs a
/// whole page of the write-ahead log. Smaller pages split more often, and gain nothing.
pub(super) const PAGE_BYTES: u32 = 2048;

/// How long SQLite waits for another connection, as it does by default.
const PATIENCE: Duration = Duration::from_secs(5);

/// The right to write a table: a lock on a file beside it, which `export` does not need.
pub struct Claim {
    pub(super) table: PathBuf,
    pub(super) side_files: [PathBuf; 3],
    pub(super) backups: Option<Backups>,
    pub(super) fingerprint: Fingerprint,
    pub(super) log_bytes: u64,
    /// The rows that name the table and hold its pack, in case the file is written over.
    pub(super) about: Vec<(String, Vec<u8>)>,
    lock: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        // A hub that was dropped without being closed has left the whole table, if its log has gone.
        let was_hosting = self.backups.take().is_some();
        if was_hosting && Fingerprint::of(self).0.is_tidied(self.fingerprint) {
            let _ = connect(&self.table, OpenFlags::SQLITE_OPEN_READ_WRITE)
                .and_then(|store| store.trust().and_then(|()| store.set_state(&State::Closed)));
        }
        let lock_path = beside(&self.table, "-lock");
        if is_named(&self.lock, &lock_path) {
            let _ = fs::remove_file(lock_path);
        }
    }
}

/// Whether the path still names this open file.
fn is_named(file: &File, path: &Path) -> bool {
    file.metadata().as_ref().map(identity).ok() == fs::metadata(path).as_ref().map(identity).ok()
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

/// The write-ahead log is played into the table's own file when it grows past this.
const LOG_BYTES: u64 = 4_400 * 1024;

/// Syncing a file that has grown costs a second write, for its length. SQLite ignores zeros after
/// the last frame, so the log starts out at its full length. It is only for speed.
fn reserve_log(table: &Path) {
    let _ = OpenOptions::new().append(true).open(beside(table, "-wal")).and_then(|mut log| {
        let length = log.metadata()?.len();
        // On a nearly full disk, the table and its backup have more need of the room.
        log.write_all(&vec![0; LOG_BYTES.saturating_sub(length) as usize])
            .or_else(|_| log.set_len(length))?;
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
                side_files: SIDE_FILES.map(|suffix| beside(&table, suffix)),
                table,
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
    fn create(&self, laid: &Store) -> Result<(), crate::error::Cause> {
        let new = beside(&self.table, "-new");

        laid.sql.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
        ))?;
        copy_into(&laid.sql, &new).inspect_err(|_| _ = fs::remove_file(&new))?;
        for stale in ["-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(beside(&self.table, stale));
        }
        Ok(rename_durably(&new, &self.table)?)
    }

    /// Writes a table that is in memory to the claimed path, and goes on there.
    pub(super) fn host_anew(self, table: &Store) -> Result<Store, Error> {
        let path = self.table.clone();
        self.create(table).map_err(|cause| unusable(&path, cause))?;
        self.host(&path, |_| Ok(())).map(|(store, ..)| store)
    }

    /// `read` runs before any write. `path` is what the user calls the file.
    fn host<T>(
        mut self,
        path: &Path,
        read: impl FnOnce(&Store) -> Stored<T>,
    ) -> Result<(Store, T, Provenance), Error> {
        let failed = |fault| failed(path, fault);
        let had_its_log = has_its_log(&self.table);
        let store = connect(&self.table, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
        if store.sql.is_readonly(rusqlite::MAIN_DB).map_err(failed)? {
            return Err(unusable(path, "it is read-only"));
        }
        store.check_format(path)?;
        store.sql.set_prepared_statement_cache_capacity(32);
        // Or a query with a bound limit is planned again each time that it runs.
        store.sql.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(failed)?;
        // The records are in memory already, and an act touches only a few pages. The hub makes its
        // own checkpoints, so that any other change to the file is another program's.
        let settings = format!(
            "PRAGMA cache_size = -256; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0;
             PRAGMA journal_size_limit = {LOG_BYTES}"
        );
        store.sql.execute_batch(&settings).map_err(failed)?;
        let found = while_checking_sums(&self.table, || {
            store.check_pages().map_err(failed)?;
            store.migrate(&self.table, STEPS).map_err(|cause| unusable(path, cause))?;
            let provenance = store.provenance(&self.table, had_its_log).map_err(failed)?;
            Ok::<_, Error>((read(&store).map_err(failed)?, provenance))
        });
        let (found, provenance) = found.map_err(failed)??;
        let open = || {
            store.commit()?;
            store.trust()?;
            make_private(&self.table);
            store.sql.execute_batch("PRAGMA journal_mode = WAL")?;
            let mut about = store.sql.prepare("SELECT name, value FROM about")?;
            about.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Stored<_>>()
        };
        self.about = open().map_err(failed)?;
        // A table on a full disk still opens, to be read.
        let _ = store.set_state(&State::Hosted);
        let _ = store.sql.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        reserve_log(&self.table);
        self.fingerprint = Fingerprint::of(&self).0;
        self.backups = Some(Backups::start(self.table.clone(), backup::EVERY));
        Ok((Store { claim: Some(self), ..store }, found, provenance))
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
    ) -> Result<(Self, T, Provenance), Error> {
        if laid.is_none() {
            check_header(path)?;
        }
        // A new table's backups would push out those of the one that has gone.
        if let Some(remedy) = laid.and_then(|_| backup::remedy(path)) {
            return Err(Failure::OnlyBackups { path: path.into(), remedy }.error());
        }
        let claim = Claim::take(path)?;
        // Each name would have its own lock and its own log, and acts could be lost between them.
        #[cfg(unix)]
        if super::disk::is_hard_linked(path) {
            let cause = "it is hard-linked to another name. Copy it, and host the copy";
            return Err(unusable(path, cause));
        }
        if let Some(laid) = laid.filter(|_| !Self::exists(path)) {
            claim.create(laid).map_err(|cause| unusable(path, cause))?;
        }
        claim.host(path, read)
    }

    /// Where its hub keeps it.
    pub fn path(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| claim.table.as_path())
    }

    pub fn is_in_a_file(&self) -> bool {
        self.claim.is_some() || self.homeless.is_some()
    }

    pub fn has_a_full_log(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.log_bytes > LOG_BYTES)
    }

    /// Plays the write-ahead log into the table's own file, and says whether that is now whole.
    /// With `wipe`, the log's old pages go too. A reader can hold either up, and is not waited for.
    pub fn checkpoint(&mut self, wipe: bool) -> bool {
        let Some(claim) = &mut self.claim else { return true };
        let mode = if wipe { "TRUNCATE" } else { "PASSIVE" };
        let _ = self.sql.busy_timeout(Duration::ZERO);
        let is_whole = self.sql.query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |row| {
            Ok(row.get::<_, i64>(0)? == 0 && row.get::<_, i64>(1)? == row.get::<_, i64>(2)?)
        });
        let _ = self.sql.busy_timeout(PATIENCE);
        claim.fingerprint = claim.fingerprint.rewritten(claim);
        claim.log_bytes = 0;
        if wipe {
            reserve_log(&claim.table);
        }
        is_whole.unwrap_or(false)
    }

    /// Reads one moment of a table that this process hosts, on another thread than its hub's.
    pub fn read_beside_hub(path: &Path) -> Stored<Self> {
        let store = backup::read(path)?;
        store.sql.execute_batch("BEGIN").map(|()| store)
    }

    /// Removes a table that was made for a hub that then could not start.
    pub fn discard(self) {
        let Self { sql, mut claim, .. } = self;
        let Some(claim) = &mut claim else { return };
        claim.backups = None;
        drop(sql);
        for suffix in ["", "-wal", "-shm", "-backup-1"] {
            let _ = fs::remove_file(beside(&claim.table, suffix));
        }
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

    /// [`Self::peek`], with what its reader should be told of a copy that may lack acts.
    pub fn peek_at_copy<T>(
        path: &Path,
        read: impl FnOnce(&Self) -> Stored<T>,
    ) -> Result<(T, Option<String>), Error> {
        let whole = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let had_its_log = has_its_log(&whole);
        Self::peek(path, |store| {
            Ok((read(store)?, store.provenance(&whole, had_its_log)?.remark(path)))
        })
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

    /// Waits for the backup that is under way, and makes no more.
    #[cfg(feature = "trial")]
    pub fn stop_backups(&mut self) {
        self.claim.iter_mut().for_each(|claim| claim.backups = None);
    }

    /// So that going back to the newest backup does not let somebody in again.
    pub fn back_up_soon(&self) {
        self.claim.iter().flat_map(|claim| &claim.backups).for_each(Backups::ask);
    }

    /// Leaves the one file as the whole table, and its newest backup up to date.
    pub fn close(self) -> Result<(), Error> {
        if let Some(homeless) = &self.homeless {
            let remedy = backup::remedy(&homeless.was).unwrap_or_default();
            return Err(Failure::Homeless { path: homeless.was.clone(), remedy }.error());
        }
        let _ = self.set_state(&State::Closed);
        let Self { sql, mut claim, .. } = self;
        if let Some(backups) = claim.as_mut().and_then(|claim| claim.backups.take()) {
            backups.ask();
            drop(backups);
        }
        let closed = sql
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .and_then(|()| sql.close().map_err(|(_, fault)| fault));
        closed.map_err(|fault| {
            let path = claim.as_ref().map_or("The table".into(), |claim| claim.table.clone());
            Failure::Untidy { path, source: fault.into() }.error()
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

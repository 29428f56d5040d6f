//! A hosted table's file: opening it, keeping its write-ahead log short, and closing it.

use super::backup::{self, Backups};
use super::claim::{Claim, LOG_BYTES, Opened, reserve_log};
use super::disk::{beside, has_bytes};
use super::refusals::{check_header, unusable};
use super::state::State;
use super::{Store, Stored};
use crate::Error;
use crate::error::Failure;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How long SQLite waits for another connection, as it does by default.
const PATIENCE: Duration = Duration::from_secs(5);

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
    ) -> Result<Opened<T>, Error> {
        if laid.is_none() {
            check_header(path)?;
        } else if let Some(remedy) = backup::remedy(path) {
            // A new table's backups would push out those of the one that has gone.
            return Err(Failure::OnlyBackups { path: path.into(), remedy }.error());
        }

        let claim = Claim::take(path)?;
        // Each name would have its own lock and its own log, and acts could be lost between them.
        #[cfg(unix)]
        if super::disk::is_hard_linked(path) {
            let cause = "it is hard-linked to another name. Copy it, and host the copy";
            return Err(unusable(path, cause));
        }

        if let Some(laid) = laid
            && !Self::exists(path)
        {
            claim.create(laid).map_err(|cause| unusable(path, cause))?;
        }
        claim.host(path, read)
    }

    /// Where its hub keeps it.
    pub fn path(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| claim.files.table.as_path())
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
            let was_held_up: bool = row.get(0)?;
            let frames: i64 = row.get(1)?;
            let frames_played: i64 = row.get(2)?;
            Ok(!was_held_up && frames == frames_played)
        });
        let _ = self.sql.busy_timeout(PATIENCE);

        claim.fingerprint = claim.fingerprint.rewritten(&claim.files);
        claim.log_bytes = 0;
        if wipe {
            let _ = reserve_log(&claim.files.table);
        }
        is_whole.unwrap_or(false)
    }

    /// Removes a table that was made for a hub that then could not start.
    pub fn discard(self) {
        let Self { sql, mut claim, .. } = self;
        let Some(claim) = &mut claim else { return };
        claim.backups = None;
        drop(sql);
        for suffix in ["", "-wal", "-shm", "-backup-1"] {
            let _ = fs::remove_file(beside(&claim.files.table, suffix));
        }
    }

    fn backups(&self) -> Option<&Backups> {
        self.claim.as_ref()?.backups.as_ref()
    }

    /// From now on, each evening's copy goes into this folder too.
    pub fn keep_evenings_in(&self, folder: &Path) {
        if let Some(backups) = self.backups() {
            backups.keep_evenings_in(folder);
        }
    }

    /// Why the last backup failed, once.
    pub fn backup_trouble(&self) -> Option<String> {
        self.backups()?.trouble()
    }

    /// Waits for the backup that is under way, and makes no more.
    #[cfg(feature = "trial")]
    pub fn stop_backups(&mut self) {
        if let Some(claim) = &mut self.claim {
            claim.backups = None;
        }
    }

    /// So that going back to the newest backup does not let somebody in again.
    pub fn back_up_soon(&self) {
        if let Some(backups) = self.backups() {
            backups.ask();
        }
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
            let path = claim.as_ref().map_or("The table".into(), |claim| claim.files.table.clone());
            Failure::Untidy { path, source: fault.into() }.error()
        })
    }
}

//! Keeping the table in a file that has a name, whatever other programs do to the old one.
//!
//! SQLite would go on writing to a file that has been replaced or removed, and nobody could open
//! what it wrote. So the path is looked at before every act, and again before it is acknowledged.

use super::claim::Claim;
use super::connection::connect_to_read;
use super::disk::{beside, rescue_names};
use super::fingerprint::{Fingerprint, Inspection, SIDE_FILES};
use super::{Store, Stored, backup};
use crate::error::Cause;
use garou_rules::table::{Change, Key, Table};
use rusqlite::config::DbConfig;
use std::fs;
use std::path::{Path, PathBuf};

/// What another program did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upset {
    Removed,
    Replaced,
    /// Its bytes were written over, and with them some of the log.
    Overwritten,
    /// The table's own file is whole, and can stay.
    Touched,
}

/// A table that is in memory alone, until a folder takes it.
pub struct Homeless {
    pub was: PathBuf,
    pub upset: Upset,
}

impl Homeless {
    /// Where the table could go, best first: its own name, then a new one beside it or in a spare
    /// folder.
    fn possible_files(&self, spare: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
        let can_stay = self.upset == Upset::Touched || self.was.symlink_metadata().is_err();
        let own_name = can_stay.then(|| self.was.clone());

        let file_name = self.was.file_name().unwrap_or_default();
        let elsewhere = spare.iter().map(move |folder| folder.join(file_name));
        let is_free = |file: &PathBuf| file.symlink_metadata().is_err() && !backup::exists(file);
        let new_names = std::iter::once(self.was.clone())
            .chain(elsewhere)
            .filter_map(move |table| rescue_names(&table).find(is_free));

        own_name.into_iter().chain(new_names)
    }
}

/// A table that has been saved anew.
pub struct Rescue {
    pub was: PathBuf,
    pub upset: Upset,
    pub file: PathBuf,
}

impl Store {
    /// Saves the table anew if its file has been disturbed. `table` is what the file should hold,
    /// and no transaction is open. Until one of the folders takes it, every write fails.
    pub fn rescue(&mut self, table: &Table, spare: &[PathBuf]) -> Result<Option<Rescue>, Cause> {
        if let Some(claim) = &mut self.claim {
            let Inspection { fingerprint, log_bytes } = claim.files.inspect();
            claim.log_bytes = log_bytes;
            if fingerprint == claim.fingerprint {
                return Ok(None);
            }
            self.leave_the_file(table, fingerprint)?;
        }
        let Some(homeless) = self.homeless.take() else { return Ok(None) };

        let mut cause = "No folder is free.".into();
        let _ = self.sql.execute_batch("PRAGMA query_only = OFF");
        for file in homeless.possible_files(spare) {
            match Claim::take(&file).and_then(|claim| claim.host_anew(self)) {
                Ok(store) => {
                    *self = store;
                    let was = homeless.was.clone();
                    return Ok(Some(Rescue { was, upset: homeless.upset, file }));
                }
                Err(refused) => cause = refused.into(),
            }
        }

        let _ = self.sql.execute_batch("PRAGMA query_only = ON");
        self.homeless = Some(homeless);
        Err(cause)
    }

    /// Takes the table into memory, and lets go of its files.
    fn leave_the_file(&mut self, table: &Table, now: Fingerprint) -> Stored<()> {
        let Some(claim) = &mut self.claim else { return Ok(()) };
        claim.backups = None;
        let was = claim.files.table.clone();
        let then = claim.fingerprint;
        // The cache would hide what has become of the pages on the disk.
        self.sql.execute_batch("PRAGMA shrink_memory")?;
        let whole = self.copy_in_memory().ok().filter(|copy| copy.holds(table).unwrap_or(false));
        let upset = match now.table {
            _ if whole.is_none() => Upset::Overwritten,
            None => Upset::Removed,
            other if other != then.table => Upset::Replaced,
            Some(_) => Upset::Touched,
        };

        let copy = match whole {
            Some(whole) => {
                // A file that was only renamed is then whole under its new name.
                let _ = self.sql.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
                whole
            }
            None => self.salvage(&was, table)?,
        };
        self.sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        *self = Self { homeless: Some(Homeless { was: was.clone(), upset }), ..copy };
        // SQLite would play this hub's log into whatever has the name now.
        for (index, suffix) in SIDE_FILES.into_iter().enumerate() {
            if upset != Upset::Touched && now.side_files[index] == then.side_files[index] {
                let _ = fs::remove_file(beside(&was, suffix));
            }
        }
        Ok(())
    }

    fn holds(&self, table: &Table) -> Stored<bool> {
        self.check_pages()?;
        self.check_sums()?;
        let kept = self.load()?;
        Ok(table.layers().all(|records| match kept.layer(records.layer) {
            Some(kept) => {
                kept.everything().eq(records.everything())
                    && kept.counter(Key::LOG) == records.counter(Key::LOG)
            }
            None => records.everything().next().is_none() && records.counter(Key::LOG) == 0,
        }))
    }

    /// Every record, from memory, with the log of the newest good backup. Nothing before this
    /// moment can be undone, since the journal has a gap.
    fn salvage(&self, was: &Path, table: &Table) -> Stored<Self> {
        let copy = match backup::newest_good(was) {
            Some(backup) => connect_to_read(&backup)?.copy_in_memory()?,
            None => Self::in_memory()?,
        };
        copy.sql.execute_batch("DELETE FROM records")?;
        for (name, value) in self.claim.iter().flat_map(|claim| &claim.about) {
            copy.write("REPLACE INTO about VALUES (?, ?)", rusqlite::params![name, value])?;
        }
        copy.fix_every_act()?;
        for records in table.layers() {
            let layer = records.layer;
            for (key, record) in records.everything() {
                copy.save(&Change { layer, key, before: None, after: Some(record.clone()) })?;
            }
            for (key, value) in records.counters().filter(|(key, _)| *key != Key::LOG) {
                copy.save_counter(layer, key, value)?;
            }
        }
        copy.commit().map(|()| copy)
    }
}

//! Bringing a table of an older format up to this one.

use super::disk::{beside, copy_into, rename_durably};
use super::{Store, Stored};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::ffi;
use std::path::Path;

/// Rewrites the rows of one format as the next. It runs inside a transaction.
pub type Migration = fn(&Store) -> Stored<()>;

/// The first goes from format 1 to 2.
pub const STEPS: &[Migration] = &[super::format_1::to_format_2, super::format_2::to_format_3];
pub const FORMAT: u32 = STEPS.len() as u32 + 1;

impl Store {
    pub(super) fn format(&self) -> Stored<u32> {
        self.sql.query_row("PRAGMA user_version", [], |row| row.get(0))
    }

    /// Copies the table aside, for the Garou that wrote it, and takes every step or none. The
    /// caller commits them, once it has read the outcome.
    pub(super) fn migrate(
        &self,
        table: &Path,
        steps: &[Migration],
    ) -> Result<(), crate::error::Cause> {
        let format = self.format()?;
        if format as usize > steps.len() {
            return Ok(());
        }
        tracing::info!(format, "migrating the table file");
        let new = beside(table, "-backup-new");
        copy_into(&self.sql, &new)?;
        rename_durably(&new, &beside(table, &format!("-format-{format}")))?;
        Ok(self.take_steps(steps)?)
    }

    /// The table in the newest format, for a reader that must leave its file alone.
    pub(super) fn migrated_in_memory(self, steps: &[Migration]) -> Stored<Self> {
        if self.format()? as usize > steps.len() {
            return Ok(self);
        }
        let copy = self.copy_in_memory()?;
        copy.take_steps(steps)?;
        Ok(copy)
    }

    pub(super) fn copy_in_memory(&self) -> Stored<Self> {
        let mut copy = rusqlite::Connection::open_in_memory()?;
        if Backup::new(&self.sql, &mut copy)?.step(-1)? != StepResult::Done {
            return Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None));
        }
        Ok(Self::over(copy))
    }

    /// Runs the steps that this table has not had, and leaves the transaction open if all succeed.
    fn take_steps(&self, steps: &[Migration]) -> Stored<()> {
        let taken = self.format()?.saturating_sub(1) as usize;
        self.begin()?;
        let run = || {
            for step in steps.iter().skip(taken) {
                step(self)?;
            }
            self.sql.pragma_update(None, "user_version", steps.len() as u32 + 1)
        };
        run().inspect_err(|_| self.roll_back())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::connection::connect;
    use crate::{Hub, Options};
    use rusqlite::OpenFlags;

    const RETITLE: Migration = |store| store.set_about("title", &"new");
    const FAIL: Migration = |store| store.sql.execute_batch("DROP TABLE no_such_table");

    /// The real steps, and then those of a later Garou.
    fn later(more: &[Migration]) -> Vec<Migration> {
        [STEPS, more].concat()
    }

    fn opened(file: &Path) -> Store {
        connect(file, OpenFlags::SQLITE_OPEN_READ_WRITE).unwrap()
    }

    fn laid(folder: &Path) -> std::path::PathBuf {
        let table = folder.join("old");
        let options = Options { title: Some("old".into()), ..Options::default() };
        Hub::open(&table, &options).unwrap().room.ledger.store.close().unwrap();
        table
    }

    fn standing(store: &Store) -> (u32, String) {
        (store.format().unwrap(), store.about("title").unwrap())
    }

    #[test]
    fn a_table_is_copied_aside_before_it_is_migrated_and_migrated_once() {
        let folder = tempfile::tempdir().unwrap();
        let table = laid(folder.path());
        let store = opened(&table);
        store.migrate(&table, &later(&[RETITLE])).unwrap();
        assert_eq!(standing(&opened(&table)), (FORMAT, "old".into()));
        store.commit().unwrap();
        opened(&table).migrate(&table, &later(&[FAIL])).unwrap();
        assert_eq!(standing(&opened(&table)), (FORMAT + 1, "new".into()));
        let aside = beside(&table, &format!("-format-{FORMAT}"));
        assert_eq!(Hub::open(&aside, &Options::default()).unwrap().title(), "old");
    }

    #[test]
    fn nothing_is_migrated_if_the_copy_or_any_step_fails() {
        let folder = tempfile::tempdir().unwrap();
        let table = laid(folder.path());
        let store = opened(&table);
        assert!(store.migrate(&table, &later(&[RETITLE, FAIL])).is_err());
        std::fs::create_dir(beside(&table, "-backup-new")).unwrap();
        assert!(store.migrate(&table, &later(&[RETITLE])).is_err());
        assert_eq!(standing(&store), (FORMAT, "old".into()));
    }

    #[test]
    fn a_reader_gets_the_newest_format_and_leaves_the_file_in_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let table = laid(folder.path());
        let read = opened(&table).migrated_in_memory(&later(&[RETITLE])).unwrap();
        assert_eq!(standing(&read), (FORMAT + 1, "new".into()));
        assert_eq!(standing(&opened(&table)), (FORMAT, "old".into()));
    }
}

//! A backup of each of a table's last evenings, away from the table's own folder.

use super::connection::connect_to_read;
use super::copies::{progress_of, write_copy};
use super::disk::{beside, rename_durably};
use super::state::State;
use super::{Store, Stored};
use crate::error::Cause;
use crate::limits;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// A table that has only been laid has nothing to lose.
const FIRST_PLAYED_ACT: i64 = 2;

/// Brings the copy of the evening that was last played up to date.
pub fn keep(table: &Path, all_tables: &Path) -> Result<(), Cause> {
    let store = connect_to_read(table)?;
    let progress = store.progress()?;
    if progress.newest_act < FIRST_PLAYED_ACT {
        return Ok(());
    }

    let folder = all_tables.join(folder_name(table, &progress.table_id));
    let date = evening_of(&store, progress.played_at)?;
    let file = folder.join(format!("{date}.garou"));
    let kept = progress_of(&file);
    if kept.as_ref() == Some(&progress) {
        return Ok(());
    }

    make_private_folder(&folder)?;
    let new = beside(&file, "-new");
    let state = State::Backup { of: table.into(), among: Some(std::path::absolute(&folder)?) };
    write_copy(&store, &state, &new).inspect_err(|_| _ = fs::remove_file(&new))?;
    // The table has gone back, and this may be the only copy of what was played since.
    if let Some(kept) = kept
        && kept.newest_act > progress.newest_act
    {
        fs::rename(&file, folder.join(format!("{date}-to-act-{}.garou", kept.newest_act)))?;
    }
    rename_durably(&new, &file)?;
    Ok(remove_the_oldest(&folder, &file)?)
}

/// For people to recognise, and different for two tables of one name.
fn folder_name(table: &Path, id: &str) -> String {
    let stem = table.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().take(40).collect();
    format!("{stem}-{:08x}", crc32fast::hash(id.as_bytes()))
}

/// Its local date. An evening lasts until six in the morning.
fn evening_of(store: &Store, at: i64) -> Stored<String> {
    let query = "SELECT date(?, 'unixepoch', 'localtime', '-6 hours')";
    store.sql.query_row(query, [at], |row| row.get(0))
}

fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let files = entries.flatten().map(|entry| entry.path());
    files.filter(|file| file.extension().is_some_and(|end| end == "garou")).collect()
}

/// `newest` stays whatever its date, since a clock can be wrong.
fn remove_the_oldest(folder: &Path, newest: &Path) -> io::Result<()> {
    let is_a_backup = |file: &PathBuf| {
        connect_to_read(file).and_then(|store| store.is_a_backup()).unwrap_or(false)
    };
    let mut others = files_in(folder);
    others.retain(|file| file != newest && is_a_backup(file));
    others.sort();
    others.iter().rev().skip(limits::EVENINGS_KEPT - 1).try_for_each(fs::remove_file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Sender, Standing, connection::connect};
    use crate::{Hub, Options};
    use garou_rules::model::SeatId;
    use rusqlite::OpenFlags;

    const DAY: u64 = 24 * 60 * 60;
    const FIRST_EVENING: u64 = 20_000 * DAY + 7 * 60;

    fn laid(folder: &Path) -> PathBuf {
        let table = folder.join("table.garou");
        Hub::open(&table, &Options::default()).unwrap().room.ledger.store.close().unwrap();
        table
    }

    fn play(table: &Path, at: u64) {
        let store = connect(table, OpenFlags::SQLITE_OPEN_READ_WRITE).unwrap();
        let nobody = Sender { seat: SeatId::NOBODY, id: None };
        store.journal(nobody, Standing::Fixed, at, &Default::default()).unwrap();
        store.commit().unwrap();
        store.sql.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    }

    fn acts_kept(all_tables: &Path) -> Vec<i64> {
        let folder = fs::read_dir(all_tables).unwrap().next().unwrap().unwrap().path();
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let mut acts: Vec<i64> = files.map(|file| progress_of(&file).unwrap().newest_act).collect();
        acts.sort();
        acts
    }

    #[test]
    fn each_of_the_last_evenings_is_kept_as_it_ended() {
        let folder = tempfile::tempdir().unwrap();
        let table = laid(folder.path());
        let all_tables = folder.path().join("backups");
        for evening in 0..9 {
            for minute in 0..2 {
                play(&table, FIRST_EVENING + evening * 7 * DAY + minute * 60);
                keep(&table, &all_tables).unwrap();
            }
        }
        assert_eq!(acts_kept(&all_tables), [7, 9, 11, 13, 15, 17, 19]);
    }

    #[test]
    fn an_earlier_evening_finds_the_later_one_when_the_tables_own_folder_has_gone() {
        let stick = tempfile::tempdir().unwrap();
        let home = tempfile::tempdir().unwrap();
        let table = laid(stick.path());
        let all_tables = home.path().join("backups");
        for evening in 0..2 {
            play(&table, FIRST_EVENING + evening * DAY);
            keep(&table, &all_tables).unwrap();
        }
        stick.close().unwrap();

        let mut kept = files_in(&fs::read_dir(all_tables).unwrap().next().unwrap().unwrap().path());
        kept.sort();
        let restored = home.path().join("restored.garou");
        fs::copy(&kept[0], &restored).unwrap();
        let remarks = Hub::open(&restored, &Options::default()).unwrap().remarks().concat();
        assert!(remarks.contains("Whoever was removed there stays out"), "{remarks}");
    }

    #[test]
    fn going_back_does_not_replace_the_evening_that_went_further() {
        let folder = tempfile::tempdir().unwrap();
        let table = laid(folder.path());
        let all_tables = folder.path().join("backups");
        let earlier = fs::read(&table).unwrap();
        for _ in 0..3 {
            play(&table, FIRST_EVENING);
        }
        keep(&table, &all_tables).unwrap();

        fs::write(&table, earlier).unwrap();
        play(&table, FIRST_EVENING + 60);
        keep(&table, &all_tables).unwrap();
        assert_eq!(acts_kept(&all_tables), [2, 4]);
    }
}

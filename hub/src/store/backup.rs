//! Rotating copies of a table, made on a thread and a connection of their own, so play never waits.
//!
//! A copy takes its place only once it has been read back, so damage never pushes a good one out.

use super::disk::{beside, copy_into, rename_durably};
use super::file::connect;
use super::provenance::State;
use super::{Store, Stored, evenings};
use rusqlite::OpenFlags;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

pub const EVERY: Duration = Duration::from_secs(10 * 60);
const KEPT: usize = 3;

enum BackupRequest {
    Copy,
    /// From now on, each evening's copy goes into this folder too.
    KeepEvenings(PathBuf),
}

/// Copies a table when it opens, and then now and again if it has changed.
pub struct Backups {
    /// A message asks for a copy, which is made even if this end then hangs up.
    worker: Option<(Sender<BackupRequest>, JoinHandle<()>)>,
    troubles: Receiver<String>,
}

impl Backups {
    pub fn start(table: PathBuf, every: Duration) -> Self {
        let (ask, asked) = mpsc::channel();
        let (complain, troubles) = mpsc::sync_channel(1);
        let unstarted = complain.clone();
        let work = move || {
            let mut folder: Option<PathBuf> = None;
            loop {
                if let Err(cause) = back_up_everywhere(&table, folder.as_deref()) {
                    let _ = complain.try_send(cause.to_string());
                }
                match asked.recv_timeout(every) {
                    Ok(BackupRequest::KeepEvenings(named)) => folder = Some(named),
                    Ok(BackupRequest::Copy) | Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        };
        let thread = std::thread::Builder::new().name("backups".into()).spawn(work);
        let thread = thread.inspect_err(|cause| _ = unstarted.try_send(cause.to_string()));
        Self { worker: thread.ok().map(|thread| (ask, thread)), troubles }
    }

    pub fn trouble(&self) -> Option<String> {
        self.troubles.try_recv().ok()
    }

    pub fn ask(&self) {
        self.send(BackupRequest::Copy);
    }

    fn send(&self, request: BackupRequest) {
        if let Some((requests, _)) = &self.worker {
            let _ = requests.send(request);
        }
    }
}

impl Store {
    pub fn keep_evenings_in(&self, folder: &Path) {
        if let Some(backups) = self.claim.as_ref().and_then(|claim| claim.backups.as_ref()) {
            backups.send(BackupRequest::KeepEvenings(folder.into()));
        }
    }
}

impl Drop for Backups {
    fn drop(&mut self) {
        if let Some((ask, thread)) = self.worker.take() {
            drop(ask);
            let _ = thread.join();
        }
    }
}

/// The newest first.
pub(super) fn places(table: &Path) -> [PathBuf; KEPT] {
    let table = fs::canonicalize(table).unwrap_or_else(|_| table.into());
    std::array::from_fn(|age| beside(&table, &format!("-backup-{}", age + 1)))
}

pub(super) fn read(file: &Path) -> Stored<Store> {
    let store = connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Every page is read once, so a cache would only add to the hub's memory.
    store.sql.execute_batch("PRAGMA cache_size = -64")?;
    Ok(store)
}

fn verify(file: &Path) -> Stored<()> {
    let store = read(file)?;
    store.check_pages()?;
    store.check_sums()?;
    store.progress().map(drop)
}

fn back_up_everywhere(table: &Path, evenings: Option<&Path>) -> Result<(), crate::error::Cause> {
    let beside_it =
        back_up(table).inspect_err(|_| _ = fs::remove_file(beside(table, "-backup-new")));
    // The one disk may be full when the other is not.
    let elsewhere = evenings.map_or(Ok(()), |folder| {
        let keep = evenings::keep(table, folder);
        keep.map_err(|cause| format!("in {}: {cause}", folder.display()).into())
    });
    beside_it.and(elsewhere)
}

pub(super) fn write_copy(
    store: &Store,
    state: &State,
    copy: &Path,
) -> Result<(), crate::error::Cause> {
    copy_into(&store.sql, copy)?;
    connect(copy, OpenFlags::SQLITE_OPEN_READ_WRITE)?.set_state(state)?;
    Ok(verify(copy)?)
}

fn back_up(table: &Path) -> Result<(), crate::error::Cause> {
    let store = read(table)?;
    let places = places(table);
    let new = beside(table, "-backup-new");
    if read(&places[0]).and_then(|newest| newest.progress()).ok() == Some(store.progress()?) {
        return Ok(());
    }
    write_copy(&store, &State::Backup { of: table.into(), among: None }, &new)?;
    // A kill part-way through leaves a gap, which is filled before anything more is pushed out.
    let free = places.iter().position(|place| !place.exists()).unwrap_or(KEPT - 1);
    for age in (0..free).rev() {
        fs::rename(&places[age], &places[age + 1])?;
    }
    Ok(rename_durably(&new, &places[0])?)
}

pub fn exists(table: &Path) -> bool {
    places(table).iter().any(|place| place.is_file())
}

pub(super) fn newest_good(table: &Path) -> Option<PathBuf> {
    places(table).into_iter().find(|place| place.is_file() && verify(place).is_ok())
}

/// What to tell the owner of a damaged table, if it has a good backup.
pub fn remedy(table: &Path) -> Option<String> {
    let good = newest_good(table)?;
    // Under the old name, the damaged table's write-ahead log would be played into it.
    Some(format!(
        "The newest good backup is {}. Copy it to a new name, and host that.",
        good.display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Hub, Options};

    fn begin_act(store: &Store) -> i64 {
        let nobody = crate::store::Sender { seat: garou_rules::model::SeatId::NOBODY, id: None };
        store.journal(nobody, crate::store::Standing::Fixed, 0, &Default::default()).unwrap()
    }

    fn add_act(store: &Store) -> i64 {
        let act = begin_act(store);
        store.commit().unwrap();
        act
    }

    fn closed_table(folder: &Path) -> (PathBuf, Store) {
        let table = folder.join("table.garou");
        Hub::open(&table, &Options::default()).unwrap().room.ledger.store.close().unwrap();
        let store = connect(&table, OpenFlags::SQLITE_OPEN_READ_WRITE).unwrap();
        (table, store)
    }

    fn acts_in_backups(table: &Path) -> [Option<i64>; KEPT] {
        places(table).map(|place| Some(read(&place).ok()?.progress().ok()?.1.1))
    }

    #[test]
    fn the_newest_three_are_kept_and_an_unchanged_table_pushes_none_out() {
        let folder = tempfile::tempdir().unwrap();
        let (table, store) = closed_table(folder.path());
        for _ in 0..4 {
            add_act(&store);
            (0..2).for_each(|_| back_up(&table).unwrap());
        }
        assert_eq!(acts_in_backups(&table), [Some(5), Some(4), Some(3)]);
    }

    #[test]
    fn a_copy_is_made_while_an_act_is_being_written_and_holds_none_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let (table, store) = closed_table(folder.path());
        let _backups = Backups::start(table.clone(), Duration::from_millis(5));
        let committed = add_act(&store);
        begin_act(&store);
        let mut looks = (0..60_000).inspect(|_| std::thread::sleep(Duration::from_millis(1)));
        assert!(looks.any(|_| acts_in_backups(&table)[0] == Some(committed)));
        store.commit().unwrap();
    }

    #[test]
    fn a_damaged_table_is_reported_and_never_replaces_a_good_backup() {
        let folder = tempfile::tempdir().unwrap();
        let (table, store) = closed_table(folder.path());
        add_act(&store);
        store.sql.execute_batch("UPDATE log SET entry = x'c1'").unwrap();
        let backups = Backups::start(table.clone(), EVERY);
        backups.troubles.recv().unwrap();
        assert_eq!(acts_in_backups(&table), [Some(1), None, None]);
    }
}

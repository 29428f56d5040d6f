//! Rotating copies of a table, made on a thread and a connection of their own, so play never waits.
//!
//! A copy takes its place only once it has been read back, so damage never pushes a good one out.

use super::connection::connect_to_read;
use super::copies::{progress_of, verify, write_copy};
use super::disk::{beside, rename_durably};
use super::evenings;
use super::state::State;
use crate::error::Cause;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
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
    worker: Option<Worker>,
    troubles: Receiver<String>,
}

struct Worker {
    /// A message asks for a copy, which is made even if this end then hangs up.
    requests: Sender<BackupRequest>,
    thread: JoinHandle<()>,
}

/// The worker's thread, which ends when the sender of its requests hangs up.
fn keep_backing_up(
    table: &Path,
    every: Duration,
    requests: &Receiver<BackupRequest>,
    troubles: &SyncSender<String>,
) {
    let mut evenings_folder: Option<PathBuf> = None;
    loop {
        if let Err(cause) = back_up_everywhere(table, evenings_folder.as_deref()) {
            let _ = troubles.try_send(cause.to_string());
        }
        match requests.recv_timeout(every) {
            Ok(BackupRequest::KeepEvenings(folder)) => evenings_folder = Some(folder),
            Ok(BackupRequest::Copy) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
}

impl Backups {
    pub fn start(table: PathBuf, every: Duration) -> Self {
        let (requests, requested) = mpsc::channel();
        let (report, troubles) = mpsc::sync_channel(1);
        let workers_report = report.clone();
        let work = move || keep_backing_up(&table, every, &requested, &workers_report);

        let worker = match std::thread::Builder::new().name("backups".into()).spawn(work) {
            Ok(thread) => Some(Worker { requests, thread }),
            Err(cause) => {
                let _ = report.try_send(cause.to_string());
                None
            }
        };
        Self { worker, troubles }
    }

    pub fn trouble(&self) -> Option<String> {
        self.troubles.try_recv().ok()
    }

    pub fn ask(&self) {
        self.send(BackupRequest::Copy);
    }

    pub fn keep_evenings_in(&self, folder: &Path) {
        self.send(BackupRequest::KeepEvenings(folder.into()));
    }

    fn send(&self, request: BackupRequest) {
        if let Some(worker) = &self.worker {
            let _ = worker.requests.send(request);
        }
    }
}

impl Drop for Backups {
    fn drop(&mut self) {
        if let Some(Worker { requests, thread }) = self.worker.take() {
            drop(requests);
            let _ = thread.join();
        }
    }
}

/// The newest first.
pub(super) fn places(table: &Path) -> [PathBuf; KEPT] {
    let table = fs::canonicalize(table).unwrap_or_else(|_| table.into());
    std::array::from_fn(|age| beside(&table, &format!("-backup-{}", age + 1)))
}

/// Tries both places whatever becomes of the first, since one disk may be full and not the other.
fn back_up_everywhere(table: &Path, evenings_folder: Option<&Path>) -> Result<(), Cause> {
    let beside_it = back_up(table);
    if beside_it.is_err() {
        let _ = fs::remove_file(beside(table, "-backup-new"));
    }

    let Some(folder) = evenings_folder else { return beside_it };
    let elsewhere = evenings::keep(table, folder);
    beside_it?;
    elsewhere.map_err(|cause| format!("in {}: {cause}", folder.display()).into())
}

fn back_up(table: &Path) -> Result<(), Cause> {
    let store = connect_to_read(table)?;
    let places = places(table);
    if progress_of(&places[0]) == Some(store.progress()?) {
        return Ok(());
    }

    let new = beside(table, "-backup-new");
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
    use crate::store::Store;
    use crate::store::connection::connect;
    use crate::{Hub, Options};
    use rusqlite::OpenFlags;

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
        places(table).map(|place| Some(progress_of(&place)?.newest_act))
    }

    #[test]
    fn the_newest_three_are_kept_and_an_unchanged_table_pushes_none_out() {
        let folder = tempfile::tempdir().unwrap();
        let (table, store) = closed_table(folder.path());
        for _ in 0..4 {
            add_act(&store);
            back_up(&table).unwrap();
            back_up(&table).unwrap();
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

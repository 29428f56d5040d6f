//! Whether a file that is being opened is the table as it was last played, or a copy from before.

use super::copies::progress_of;
use super::disk::{beside, has_bytes, identity, rescue_names};
use super::state::State;
use super::{Store, Stored, backup, evenings};

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

/// Why a file may not hold everything that was played.
#[derive(Debug, Default)]
pub struct Provenance {
    pub is_backup: bool,
    /// It was copied from under a hub, or away from the log that a killed one left.
    pub lacks_its_log: bool,
    /// The file that has the latest play of the same table, if that is another.
    pub newer: Option<PathBuf>,
}

impl Provenance {
    /// What whoever opens it should be told.
    pub fn remark(&self, path: &Path) -> Option<String> {
        let path = path.display();
        let mut remark = match self {
            Self { is_backup: true, .. } => {
                format!("{path} is a backup, and lacks whatever was played after it was made.")
            }
            Self { lacks_its_log: true, .. } => {
                format!(
                    "{path} was copied while its hub was running, or after a crash, so it may lack the last acts. They would be in the original, with its -wal file."
                )
            }
            Self { newer: Some(_), .. } => format!("{path} is an older copy of its table."),
            _ => return None,
        };
        if let Some(newer) = &self.newer {
            remark += &format!(" {} has later play.", newer.display());
        }
        Some(remark)
    }
}

/// Asked before connecting, which makes an empty log.
pub fn has_its_log(table: &Path) -> bool {
    has_bytes(&beside(table, "-wal"))
}

impl Store {
    /// Tells this file from its copies, which hold the very same bytes. Renaming does not change it.
    pub fn which_copy(&self) -> Option<String> {
        let found = std::fs::metadata(self.path()?).ok()?;
        // A disk's own number may change whenever it is mounted.
        let inode = identity(&found).inode;
        let made = found.created().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        let marks = format!("{inode} {}", made.unwrap_or_default().as_nanos());
        Some(format!("{:08x}", crc32fast::hash(marks.as_bytes())))
    }

    pub(super) fn provenance(&self, table: &Path, had_its_log: bool) -> Stored<Provenance> {
        let state = self.state()?;
        let own = self.progress()?;
        let ahead = relatives(table, &state).into_iter().filter_map(|file| {
            let progress = progress_of(&file)?;
            progress.is_ahead_of(&own).then_some((file, progress))
        });
        let furthest = ahead.max_by_key(|(_, progress)| (progress.played_at, progress.newest_act));
        Ok(Provenance {
            is_backup: matches!(state, State::Backup { .. }),
            lacks_its_log: state == State::Hosted && !had_its_log,
            newer: furthest.map(|(file, _)| file),
        })
    }
}

/// The other files that may hold the same table.
fn relatives(table: &Path, state: &State) -> Vec<PathBuf> {
    let mut files = with_its_copies(table);
    if let State::Backup { of, among } = state {
        files.extend(with_its_copies(of));
        if let Some(folder) = among {
            files.extend(evenings::files_in(folder));
        }
    }
    files.retain(|file| file != table && file.is_file());
    files
}

/// A table's backups, the files that it was rescued into, and itself.
fn with_its_copies(table: &Path) -> Vec<PathBuf> {
    let mut files = Vec::from(backup::places(table));
    files.extend(rescue_names(table).take_while(|name| name.exists()));
    files.push(table.to_owned());
    files
}

//! Whether a file that is being opened is the table as it was last played, or a copy from before.

use super::disk::{beside, has_bytes, identity, rescue_names};
use super::{Store, Stored, backup, evenings};
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

const STATE: &str = "state";

/// What a file says of itself, so that a copy of it says the same.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum State {
    #[default]
    Closed,
    /// Its newest acts may be in the write-ahead log beside it.
    Hosted,
    Backup {
        of: PathBuf,
        /// The folder of the table's other evenings, if it is one of them.
        #[serde(default)]
        among: Option<PathBuf>,
    },
}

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
        remark
            .extend(self.newer.iter().map(|newer| format!(" {} has later play.", newer.display())));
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
        let (_, inode) = identity(&found);
        let made = found.created().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        let marks = format!("{inode} {}", made.unwrap_or_default().as_nanos());
        Some(format!("{:08x}", crc32fast::hash(marks.as_bytes())))
    }

    pub(super) fn set_state(&self, state: &State) -> Stored<()> {
        self.set_about(STATE, state).and_then(|()| self.commit()).inspect_err(|_| self.roll_back())
    }

    /// One that somebody has since hosted is a table again.
    pub(super) fn is_a_backup(&self) -> Stored<bool> {
        Ok(matches!(self.about(STATE)?, State::Backup { .. }))
    }

    /// Which table it is, and the time and number of its newest act.
    pub(super) fn progress(&self) -> Stored<(String, (i64, i64))> {
        let query = "SELECT at, act FROM journal ORDER BY act DESC LIMIT 1";
        let newest = self.sql.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)));
        Ok((self.about("id")?, newest.optional()?.unwrap_or_default()))
    }

    pub(super) fn provenance(&self, table: &Path, had_its_log: bool) -> Stored<Provenance> {
        let state: State = self.about(STATE).optional()?.unwrap_or_default();
        let (id, reached) = self.progress()?;
        let (original, evenings) = match &state {
            State::Backup { of, among } => (Some(of.as_path()), among.as_deref()),
            _ => (None, None),
        };
        let relatives = [Some(table), original].into_iter().flatten().flat_map(|one| {
            let rescued = rescue_names(one).take_while(|name| name.exists());
            backup::places(one).into_iter().chain(rescued).chain([one.to_owned()])
        });
        let relatives = relatives.chain(evenings.into_iter().flat_map(evenings::files_in));
        let later = relatives.filter(|file| file != table && file.is_file()).filter_map(|file| {
            let (theirs, further) = backup::read(&file).and_then(|store| store.progress()).ok()?;
            // Neither alone is enough: a clock can be wrong, and a table that went back plays on.
            (theirs == id && further.0 >= reached.0 && further.1 > reached.1)
                .then_some((further, file))
        });
        Ok(Provenance {
            is_backup: original.is_some(),
            lacks_its_log: state == State::Hosted && !had_its_log,
            newer: later.max_by_key(|(further, _)| *further).map(|(_, file)| file),
        })
    }
}

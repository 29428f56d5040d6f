//! What a file says of itself: whether it is hosted, closed or a backup, and how far it has got.

use super::{Store, Stored};
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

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

/// Which table a file holds, and its newest act.
#[derive(Debug, PartialEq)]
pub struct Progress {
    pub table_id: String,
    /// Seconds since 1970.
    pub played_at: i64,
    pub newest_act: i64,
}

impl Progress {
    /// Neither the time nor the act alone is enough: a clock can be wrong, and a table that went
    /// back plays on.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        self.table_id == other.table_id
            && self.played_at >= other.played_at
            && self.newest_act > other.newest_act
    }
}

impl Store {
    pub(super) fn state(&self) -> Stored<State> {
        Ok(self.about(STATE).optional()?.unwrap_or_default())
    }

    pub(super) fn set_state(&self, state: &State) -> Stored<()> {
        self.set_about(STATE, state).and_then(|()| self.commit()).inspect_err(|_| self.roll_back())
    }

    /// One that somebody has since hosted is a table again.
    pub(super) fn is_a_backup(&self) -> Stored<bool> {
        Ok(matches!(self.about(STATE)?, State::Backup { .. }))
    }

    pub(super) fn progress(&self) -> Stored<Progress> {
        let query = "SELECT at, act FROM journal ORDER BY act DESC LIMIT 1";
        let newest = self.sql.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)));
        let table_id = self.about("id")?;
        let (played_at, newest_act) = newest.optional()?.unwrap_or_default();
        Ok(Progress { table_id, played_at, newest_act })
    }
}

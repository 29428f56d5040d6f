//! What a table's files look like from outside, so that another program's meddling shows.

use super::disk::{FileIdentity, beside, glance_at, identity};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub const SIDE_FILES: [&str; 3] = ["-wal", "-shm", "-lock"];
/// The place of the write-ahead log in [`SIDE_FILES`].
const WAL: usize = 0;

/// The paths of a table and of its [`SIDE_FILES`], made once since every act looks at them.
pub struct TableFiles {
    pub table: PathBuf,
    side_files: [PathBuf; 3],
}

/// A table's files at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fingerprint {
    pub table: Option<FileIdentity>,
    /// Only a checkpoint of the hub's own changes this.
    contents: Option<Contents>,
    pub side_files: [Option<FileIdentity>; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Contents {
    bytes: u64,
    modified: Option<SystemTime>,
}

pub struct Inspection {
    pub fingerprint: Fingerprint,
    /// The length of the write-ahead log.
    pub log_bytes: u64,
}

impl TableFiles {
    pub fn of(table: &Path) -> Self {
        Self { table: table.into(), side_files: SIDE_FILES.map(|suffix| beside(table, suffix)) }
    }

    pub fn inspect(&self) -> Inspection {
        let table = fs::metadata(&self.table).ok();
        let sides = self.side_files.each_ref().map(|side| glance_at(side));
        let fingerprint = Fingerprint {
            table: table.as_ref().map(identity),
            contents: table
                .map(|table| Contents { bytes: table.len(), modified: table.modified().ok() }),
            side_files: sides.map(|side| side.map(|side| side.identity)),
        };
        Inspection { fingerprint, log_bytes: sides[WAL].map_or(0, |log| log.bytes) }
    }
}

impl Fingerprint {
    /// Whether this is the same table's file, with no write-ahead log beside it.
    pub fn is_tidied(self, earlier: Self) -> bool {
        self.table == earlier.table && self.side_files[WAL].is_none()
    }

    /// After the hub itself has written to the table's own file.
    pub fn rewritten(self, files: &TableFiles) -> Self {
        Self { contents: files.inspect().fingerprint.contents, ..self }
    }
}

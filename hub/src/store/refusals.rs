//! Why a file cannot be opened, and the way out.

use super::connection::APPLICATION_ID;
use super::disk::{beside, has_bytes};
use super::migration::FORMAT;
use super::{Fault, Store, backup};
use crate::Error;
use crate::error::{Cause, Failure};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

/// Where SQLite's header keeps each of these numbers.
const PAGE_SIZE_AT: usize = 16;
const FORMAT_AT: usize = 60;
const APPLICATION_ID_AT: usize = 68;

pub fn unusable(path: &Path, cause: impl Into<Cause>) -> Error {
    Failure::Unusable { path: path.into(), source: cause.into() }.error()
}

fn damaged(path: &Path, cause: impl Into<Cause>) -> Error {
    let remedy = backup::remedy(path)
        .unwrap_or_else(|| "It has no good backup: open a copy from before the damage.".into());
    Failure::Damaged { path: path.into(), source: cause.into(), remedy }.error()
}

fn newer(path: &Path, found: u32) -> Error {
    Failure::Newer { path: path.into(), found, known: FORMAT }.error()
}

pub fn failed(path: &Path, fault: Fault) -> Error {
    use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
    // The library's own wording of a value that cannot be decoded speaks of columns and types.
    if let Fault::FromSqlConversionFailure(.., cause) = fault {
        return damaged(path, cause);
    }
    match fault.sqlite_error_code() {
        None | Some(DatabaseCorrupt | NotADatabase | Unknown) => damaged(path, fault),
        Some(_) => unusable(path, fault),
    }
}

/// Reads the header itself, because SQLite may write beside a file that it is only asked to open.
///
/// Closing any handle on a file drops the whole process's POSIX locks on it, so this must not be
/// called on a table that this process is hosting.
pub fn check_header(path: &Path) -> Result<(), Error> {
    let found = fs::metadata(path).map_err(|cause| unusable(path, cause))?;
    let mut header = Vec::new();
    // Opening a pipe or a device could wait for ever.
    if found.is_file() {
        File::open(path)
            .and_then(|file| file.take(100).read_to_end(&mut header))
            .map_err(|cause| unusable(path, cause))?;
    }
    let number = |at: usize| {
        header.get(at..at + 4).and_then(|bytes| bytes.try_into().ok()).map(u32::from_be_bytes)
    };
    // SQLite reads a torn last page as zeros. One that a checkpoint tore is whole in the log.
    let is_torn = || {
        let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let page_bytes = number(PAGE_SIZE_AT).map_or(0, |fields| fields >> 16);
        !found.len().is_multiple_of(page_bytes.into()) && !has_bytes(&beside(&real_path, "-wal"))
    };
    let begins_well = b"SQLite format 3\0".starts_with(&header[..header.len().min(16)]);

    match (number(APPLICATION_ID_AT), number(FORMAT_AT)) {
        (Some(APPLICATION_ID), Some(1..=FORMAT)) if is_torn() => {
            Err(damaged(path, "it is cut short"))
        }
        (Some(APPLICATION_ID), Some(1..=FORMAT)) => Ok(()),
        (Some(APPLICATION_ID), Some(format @ 1..)) => Err(newer(path, format)),
        (None, _) if begins_well && found.is_file() => Err(damaged(path, "it is cut short")),
        _ if backup::exists(path) => Err(damaged(path, "it no longer begins as a table does")),
        _ => Err(Failure::NotATable(path.into()).error()),
    }
}

impl Store {
    /// A newer Garou that was killed has its format in the log, and not yet in the header.
    pub(super) fn check_format(&self, path: &Path) -> Result<(), Error> {
        match self.format().map_err(|fault| failed(path, fault))? {
            1..=FORMAT => Ok(()),
            other => Err(newer(path, other)),
        }
    }
}

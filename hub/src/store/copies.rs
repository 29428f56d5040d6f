//! Writing a copy of a table, and reading it back.

use super::connection::{connect, connect_to_read};
use super::disk::copy_into;
use super::state::{Progress, State};
use super::{Store, Stored};
use crate::error::Cause;
use rusqlite::OpenFlags;
use std::path::Path;

/// The copy says `state` of itself.
pub(super) fn write_copy(store: &Store, state: &State, copy: &Path) -> Result<(), Cause> {
    copy_into(&store.sql, copy)?;
    connect(copy, OpenFlags::SQLITE_OPEN_READ_WRITE)?.set_state(state)?;
    Ok(verify(copy)?)
}

pub(super) fn verify(file: &Path) -> Stored<()> {
    let store = connect_to_read(file)?;
    store.check_pages()?;
    store.check_sums()?;
    store.progress().map(drop)
}

/// There is none if the file is missing or cannot be read.
pub(super) fn progress_of(file: &Path) -> Option<Progress> {
    connect_to_read(file).ok()?.progress().ok()
}

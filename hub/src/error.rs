//! Why a table cannot be opened, served or exported.

use crate::limits;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;

/// A failure, worded for the host with its cause and the way out. Its
/// [`source`](std::error::Error::source) is the fault underneath, where there is one.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Failure>);

impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(
        "{path} cannot be used: {source}. Check the folder, its permissions and the room on its disk."
    )]
    Unusable { path: PathBuf, source: Cause },
    #[error("{path} is damaged ({source}), and was left as it is. {remedy}")]
    Damaged { path: PathBuf, source: Cause, remedy: String },
    #[error(
        "{path} was saved by a newer Garou (format {found}; this one reads {known}), and was left as it is. Update Garou."
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("{0} is not a Garou table, and was left as it is. Name another file, or a new one.")]
    NotATable(PathBuf),
    #[error("{0} is in use by another hub. Join that one, or stop it first.")]
    InUse(PathBuf),
    #[error(
        "{path} is missing, but its backups are still there. {remedy} For a new table, choose another name."
    )]
    OnlyBackups { path: PathBuf, remedy: String },
    #[error("{path} has gone, and no folder would take the table. {remedy}")]
    Homeless { path: PathBuf, remedy: String },
    #[error(
        "{path} could not be tidied into one file ({source}). Nothing is lost: keep its -wal file beside it."
    )]
    Untidy { path: PathBuf, source: Cause },
    #[error("The table could not be laid: {0}.")]
    Unlaid(#[source] Cause),
    #[error("A title may have at most {} characters. Choose a shorter one.", limits::TITLE_CHARS)]
    TitleTooLong,
    #[error(transparent)]
    Pack(garou_packs::Error),
    #[error(
        "The hub cannot listen at {at}: {source}. Choose another with --listen; port 0 picks a free one."
    )]
    CannotListen { at: String, source: io::Error },
    #[error("The hub could not start: {0}.")]
    CannotStart(#[source] io::Error),
    #[error(
        "The hub stopped on a fault of its own. Everything that was shown is in the table file."
    )]
    Panicked,
}

impl From<garou_packs::Error> for Error {
    fn from(error: garou_packs::Error) -> Self {
        Failure::Pack(error).error()
    }
}

impl Failure {
    pub fn error(self) -> Error {
        Error(Box::new(self))
    }
}

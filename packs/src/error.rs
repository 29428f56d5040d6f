//! Why a pack cannot be used.

/// A failure, worded for the pack's author with its cause and the way out.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Failure>);

type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Unusable(#[source] Cause),
    #[error("{file}, line {line}: {problem}\n  {line} | {quote}")]
    Flaw { file: String, line: usize, problem: String, quote: String },
    #[error("The pack cannot be read: {0}")]
    Stored(#[source] Cause),
}

impl Error {
    /// A failure that is at no one line of a pack.
    pub(crate) fn unusable(why: String) -> Self {
        Failure::Unusable(why.into()).error()
    }
}

impl Failure {
    pub fn error(self) -> Error {
        Error(Box::new(self))
    }
}

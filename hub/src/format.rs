//! The formats of an export.

/// What an export is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Html,
    Markdown,
    Json,
    /// The story alone, as Markdown paragraphs.
    Prose,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        ["html", "md", "json", "md"][self as usize]
    }

    pub(crate) fn media_type(self) -> &'static str {
        ["text/html", "text/markdown", "application/json", "text/markdown"][self as usize]
    }
}

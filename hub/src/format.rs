//! The formats of an export.

/// What an export is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Html,
    Markdown,
    Json,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        ["html", "md", "json"][self as usize]
    }

    pub(crate) fn media_type(self) -> &'static str {
        ["text/html", "text/markdown", "application/json"][self as usize]
    }
}

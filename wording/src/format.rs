//! The formats of an export.

/// What an export is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Html,
    Markdown,
    Json,
    /// The story alone, as Markdown paragraphs.
    Prose,
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["html", "md", "json", "md"][self as usize]
    }

    pub fn media_type(self) -> &'static str {
        ["text/html", "text/markdown", "application/json", "text/markdown"][self as usize]
    }
}

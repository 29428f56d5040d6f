//! The formats of an export.

/// What an export is written as. All but the logs and JSON are the chronicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Html,
    Markdown,
    /// Markdown with the story alone: no dice, and no cast.
    Prose,
    HtmlLog,
    MarkdownLog,
    Json,
}

impl Format {
    /// The same kind of file, with the full log in place of the chronicle.
    pub fn with_the_log(self) -> Self {
        match self {
            Self::Html | Self::HtmlLog => Self::HtmlLog,
            Self::Markdown | Self::Prose | Self::MarkdownLog => Self::MarkdownLog,
            Self::Json => Self::Json,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Html | Self::HtmlLog => "html",
            Self::Markdown | Self::Prose | Self::MarkdownLog => "md",
            Self::Json => "json",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Html | Self::HtmlLog => "text/html",
            Self::Markdown | Self::Prose | Self::MarkdownLog => "text/markdown",
            Self::Json => "application/json",
        }
    }
}

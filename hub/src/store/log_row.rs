//! A row of the log, as the file has it.

use garou_wording::entry::{LogEntry, Mark};
use garou_wording::happening::{Happening, StoredLine, Words};
use serde::{Deserialize, Serialize};

/// It has `what`, or else it is from before format 3, and has `text`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LogRow {
    pub kind: String,
    pub who: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what: Option<Happening>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<StoredLine>,
    /// The entry's remarks, each with its depth.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<(u8, StoredLine)>,
    pub at: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
}

impl From<LogEntry> for LogRow {
    fn from(LogEntry { kind, who, stand_in, what, remarks, at, mark }: LogEntry) -> Self {
        let details = remarks.into_iter().map(|(depth, line)| (depth, StoredLine(line))).collect();
        Self { kind, who, stand_in, what: Some(what), text: None, details, at, mark }
    }
}

impl From<LogRow> for LogEntry {
    /// An older row stays the text that it is.
    fn from(LogRow { kind, who, stand_in, what, text, details, at, mark }: LogRow) -> Self {
        let what = what.unwrap_or_else(|| Words { text: text.unwrap_or_default() }.into());
        let remarks = details.into_iter().map(|(depth, line)| (depth, line.0)).collect();
        Self { kind, who, stand_in, what, remarks, at, mark }
    }
}

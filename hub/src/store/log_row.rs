//! A row of the log, as the file has it.

use garou_play::entry::{LogEntry, Mark};
use garou_play::happening::{Happening, StoredLine};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct LogRow {
    kind: String,
    who: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stand_in: Option<String>,
    what: Happening,
    /// Each with its depth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<(u8, StoredLine)>,
    at: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
}

impl From<LogEntry> for LogRow {
    fn from(LogEntry { kind, who, stand_in, what, remarks, at, mark }: LogEntry) -> Self {
        let remarks = remarks.into_iter().map(|(depth, line)| (depth, StoredLine(line))).collect();
        Self { kind, who, stand_in, what, remarks, at, mark }
    }
}

impl From<LogRow> for LogEntry {
    fn from(LogRow { kind, who, stand_in, what, remarks, at, mark }: LogRow) -> Self {
        let remarks = remarks.into_iter().map(|(depth, line)| (depth, line.0)).collect();
        Self { kind, who, stand_in, what, remarks, at, mark }
    }
}

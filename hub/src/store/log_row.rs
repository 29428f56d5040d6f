//! A row of the log, as the file has it.

use garou_protocol::plain;
use garou_wording::entry::{LogEntry, Mark};
use garou_wording::happening::{Happening, StoredLine, Words, sentence};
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

impl LogRow {
    /// An older row stays the text that it is, and keeps the story that its own format told of it.
    fn as_words(&self) -> Words {
        let text = self.text.clone().unwrap_or_default();
        let mut story = Vec::from_iter(self.first_paragraph(&plain(&text.0)));
        if self.kind == "write" {
            story.extend(self.details.iter().map(|(_, paragraph)| plain(&paragraph.0)));
        }
        Words { text, story }
    }

    fn first_paragraph(&self, text: &str) -> Option<String> {
        let after = |words: &str| Some(text.split_once(words)?.1.trim());
        match &*self.kind {
            "write" => Some(after("narrates: ")?.to_owned()),
            "say" => {
                let stand_in = text.strip_prefix("(as ").and_then(|pc| pc.split(')').next());
                let speaker = stand_in.unwrap_or(&self.who);
                Some(format!("{speaker} said, “{}”", sentence(after("says: ")?)))
            }
            "outcome" | "because" => Some(sentence(after(": ")?)),
            "death" => {
                let (who, how) = after("records that ")?.split_once(" dies: ")?;
                let how = how.rsplit_once(" (iteration ").map_or(how, |(how, _)| how);
                Some(sentence(&format!("{who} died: {how}")))
            }
            _ => None,
        }
    }
}

impl From<LogEntry> for LogRow {
    fn from(LogEntry { kind, who, stand_in, what, remarks, at, mark }: LogEntry) -> Self {
        let details = remarks.into_iter().map(|(depth, line)| (depth, StoredLine(line))).collect();
        Self { kind, who, stand_in, what: Some(what), text: None, details, at, mark }
    }
}

impl From<LogRow> for LogEntry {
    fn from(mut row: LogRow) -> Self {
        let what = row.what.take().unwrap_or_else(|| row.as_words().into());
        let LogRow { kind, who, stand_in, details, at, mark, .. } = row;
        let remarks = details.into_iter().map(|(depth, line)| (depth, line.0)).collect();
        Self { kind, who, stand_in, what, remarks, at, mark }
    }
}

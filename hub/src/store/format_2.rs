//! From table format 2 to 3. The log's rows were sentences, and each night's tally was worked out
//! afresh, so that a new card changed the old ones.

use super::rows::{self, number};
use crate::store::log_row::LogRow;
use crate::store::{Store, Stored};
use garou_play::entry::{LogEntry, Mark};
use garou_play::happening::{StoredLine, Words, sentence};
use garou_protocol::plain;
use garou_rules::ending::score_finished_nights;
use serde::{Deserialize, Serialize};

/// A row of the log in format 2.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WordedRow {
    pub kind: String,
    pub who: String,
    pub text: StoredLine,
    /// Each with its depth.
    pub details: Vec<(u8, StoredLine)>,
    pub at: u64,
    pub mark: Option<Mark>,
}

impl WordedRow {
    /// The first paragraph that format 2's prose export made of it.
    fn told(&self) -> Option<String> {
        let whole = plain(&self.text.0);
        let after = |words: &str| Some(whole.split_once(words)?.1.trim());
        match &*self.kind {
            "write" => Some(after("narrates: ")?.to_owned()),
            "say" => {
                let stand_in = whole.strip_prefix("(as ").and_then(|pc| pc.split(')').next());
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

    /// It stays the text that it is.
    fn into_entry(self) -> LogEntry {
        let mut story = Vec::from_iter(self.told());
        if self.kind == "write" {
            story.extend(self.details.iter().map(|(_, paragraph)| plain(&paragraph.0)));
        }
        let Self { kind, who, text, details, at, mark } = self;
        let what = Words { text, story }.into();
        let remarks = details.into_iter().map(|(depth, line)| (depth, line.0)).collect();
        LogEntry { kind, who, stand_in: None, what, remarks, at, mark }
    }
}

pub fn to_format_3(store: &Store) -> Stored<()> {
    keep_the_log_as_words(store)?;
    let mut table = store.load()?;
    let tallies = score_finished_nights(&table);
    table.apply(tallies).iter().try_for_each(|change| store.save(change))
}

fn keep_the_log_as_words(store: &Store) -> Stored<()> {
    let read = |row: &rusqlite::Row| {
        let place: [i64; 4] = [row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?];
        Ok((place, rows::value::<WordedRow>(row)?))
    };
    let mut every_row = store.sql.prepare("SELECT * FROM log")?;
    let old_rows: Vec<_> = every_row.query_map([], read)?.collect::<Stored<_>>()?;
    for (place, old) in old_rows {
        let new = LogRow::from(old.into_entry());
        store.write_row("REPLACE INTO log VALUES (?, ?, ?, ?, ?)", &place.map(number), &new)?;
    }
    Ok(())
}

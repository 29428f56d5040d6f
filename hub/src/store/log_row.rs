//! A row of the log, as the file has it. These types are the file's own, so that no change to the
//! protocol can change it.

use crate::entry::{LogEntry, Mark};
use garou_protocol::{Line, Role, Span};
use garou_rules::model::CardId;
use serde::{Deserialize, Serialize};

/// Its number is its place here, so the list only ever grows at its end.
const ROLES: [Role; 12] = [
    Role::Plain,
    Role::Name,
    Role::Die,
    Role::Terrible,
    Role::Bad,
    Role::Acceptable,
    Role::Good,
    Role::Secret,
    Role::Warning,
    Role::Heading,
    Role::Aside,
    Role::Command,
];

/// Some text, the number of its role, and the card that it names.
#[derive(Serialize, Deserialize)]
struct Piece(String, u8, #[serde(default, skip_serializing_if = "Option::is_none")] Option<CardId>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LogRow {
    kind: String,
    who: String,
    text: Vec<Piece>,
    /// Each with its depth.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<(u8, Vec<Piece>)>,
    at: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
}

fn pieces(line: Line) -> Vec<Piece> {
    let piece = |Span { text, role, card }| {
        let role = ROLES.iter().position(|known| *known == role).unwrap_or(0);
        Piece(text, role as u8, card.as_deref().and_then(CardId::parse))
    };
    line.into_iter().map(piece).collect()
}

fn spans(pieces: Vec<Piece>) -> Line {
    let span = |Piece(text, role, card)| {
        let role = ROLES.get(usize::from(role)).copied().unwrap_or_default();
        Span { text, role, card: card.map(|id| id.to_string()) }
    };
    pieces.into_iter().map(span).collect()
}

impl From<LogEntry> for LogRow {
    fn from(LogEntry { kind, who, text, details, at, mark }: LogEntry) -> Self {
        let details = details.into_iter().map(|(depth, line)| (depth, pieces(line))).collect();
        Self { kind, who, text: pieces(text), details, at, mark }
    }
}

impl From<LogRow> for LogEntry {
    fn from(LogRow { kind, who, text, details, at, mark }: LogRow) -> Self {
        let details = details.into_iter().map(|(depth, line)| (depth, spans(line))).collect();
        Self { kind, who, text: spans(text), details, at, mark }
    }
}

//! A line of text as table files hold it, so that no change to the protocol can change them.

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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<StoredSpan>", into = "Vec<StoredSpan>")]
pub struct StoredLine(pub Line);

/// Some text, the number of its role, and the card that it names. Files hold it as an array.
#[derive(Serialize, Deserialize)]
struct StoredSpan(
    String,
    u8,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<CardId>,
);

impl From<StoredLine> for Vec<StoredSpan> {
    fn from(StoredLine(line): StoredLine) -> Self {
        let stored = |Span { text, role, card }| {
            let role = ROLES.iter().position(|known| *known == role).unwrap_or(0);
            StoredSpan(text, role as u8, card.as_deref().and_then(CardId::parse))
        };
        line.into_iter().map(stored).collect()
    }
}

impl From<Vec<StoredSpan>> for StoredLine {
    fn from(spans: Vec<StoredSpan>) -> Self {
        let span = |StoredSpan(text, role, card)| {
            let role = ROLES.get(usize::from(role)).copied().unwrap_or_default();
            Span { text, role, card: card.map(|id| id.to_string()) }
        };
        Self(spans.into_iter().map(span).collect())
    }
}

//! A card in the log.

use crate::words::{CardWords, LinePart, card_link};
use garou_protocol::Line;
use garou_rules::model::CardId;
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// A card, and what it was called at the time. In a line, it is a name that leads to the card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub id: CardId,
    pub name: String,
}

impl Mention {
    /// `reader` is the sight of whoever will read the entry.
    pub fn of(reader: Reader, id: CardId) -> Self {
        Self { id, name: reader.card_name(id).to_owned() }
    }
}

impl From<CardRef<'_>> for Mention {
    fn from(card: CardRef) -> Self {
        Self { id: card.id, name: card.name().to_owned() }
    }
}

impl LinePart for &Mention {
    fn onto(self, line: &mut Line) {
        card_link(self.id, &self.name).onto(line);
    }
}

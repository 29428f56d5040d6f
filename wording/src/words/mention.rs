//! A card as the log keeps it, and lists of cards in a line.

use crate::words::{CardWords, LinePart, aside, card_link, words};
use garou_protocol::{Line, Span};
use garou_rules::model::CardId;
use garou_rules::names::is_named_in;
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

    pub fn of_each(reader: Reader, ids: &[CardId]) -> Vec<Self> {
        ids.iter().map(|id| Self::of(reader, *id)).collect()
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

/// A card that the words name only where it is not plain already. The name is kept only then, since
/// a retraction finds what to erase by the words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaybeNamed {
    pub id: CardId,
    pub name: Option<String>,
}

impl MaybeNamed {
    pub fn unnamed(id: CardId) -> Self {
        Self { id, name: None }
    }

    pub fn named_if(is_named: bool, reader: Reader, id: CardId) -> Self {
        Self { id, name: is_named.then(|| reader.card_name(id).to_owned()) }
    }

    /// Named, unless `text` names it already.
    pub fn beside(text: &str, reader: Reader, id: CardId) -> Self {
        Self::named_if(!is_named_in(text, reader.card_name(id)), reader, id)
    }

    /// `lead` and then the name, if it has one.
    pub fn after(&self, lead: &str) -> Option<Line> {
        self.name.as_ref().map(|name| words![lead, card_link(self.id, name)])
    }

    /// `(as Anne) `, for a PC whom the name of the seat does not give away.
    pub fn as_actor(&self) -> Option<Span> {
        self.name.as_ref().map(|name| aside(format!("(as {name}) ")))
    }
}

/// A card that a text does not name already.
pub fn unless_named(reader: Reader, text: &str, card: Option<CardId>) -> Option<CardId> {
    card.filter(|card| !is_named_in(text, reader.card_name(*card)))
}

/// `Anne, Luc and Hugo`.
pub fn cards_in_words(reader: Reader, cards: &[CardId]) -> Line {
    joined(cards.iter().map(|card| words![reader.card_span(*card)]), " and ")
}

/// [`cards_in_words`], for cards in the log.
pub fn mentions_in_words(cards: &[Mention]) -> Line {
    joined(cards.iter().map(|card| words![card]), " and ")
}

/// ` with Luc and Hugo`, when there is anybody.
pub fn with_companions(companions: &[Mention]) -> Option<Line> {
    (!companions.is_empty()).then(|| words![" with ", mentions_in_words(companions)])
}

/// The items, with commas between them and `last_joint` before the last.
pub fn joined(items: impl ExactSizeIterator<Item = Line>, last_joint: &str) -> Line {
    let count = items.len();
    let mut line = Line::new();
    for (index, item) in items.enumerate() {
        if index > 0 {
            let joint = if index + 1 == count { last_joint } else { ", " };
            joint.onto(&mut line);
        }
        item.onto(&mut line);
    }
    line
}

//! Cards, as one seat sees them.

use crate::{Line, message};

message! {
    /// A card. Sort cards by `rank`, then by name.
    Card {
        id: String,
        /// `pc`, `npc`, `family`, `place`, `wolf`, `thing`, `thread`, `scene` or `lore`.
        kind: String,
        /// The heading to list it under, in the pack's words.
        group: String,
        rank: u8,
        name: String,
        /// Empty on the table. Otherwise the word to show: `secret` or `private`.
        privacy: String,
        /// Its kind and how things stand with it, in a few words.
        about: String,
        /// The names of the drawings that make its picture, with spaces between, the lowest first.
        picture: String,
        /// A PC's colour, from 0 to 7.
        colour: Option<u8>,
        /// Sorted by `order`.
        rows: Vec<CardRow>,
    }
}

message! {
    /// One line of a card.
    CardRow {
        /// Its place on the card, and its identity there.
        order: u64,
        /// The heading that it stands under. Rows of one section follow each other.
        section: String,
        /// `3`, `s1` or `n2`, as `line=` takes it. Empty on rows that have no number.
        number: String,
        text: Line,
        /// Empty on the table. Otherwise the word to show: `secret`, `note` or `private`.
        privacy: String,
        /// On a counter's row.
        tally: Option<Tally>,
    }
}

impl Card {
    /// It is not on the table.
    pub fn is_private(&self) -> bool {
        !self.privacy.is_empty()
    }
}

impl CardRow {
    /// It is not on the table.
    pub fn is_private(&self) -> bool {
        !self.privacy.is_empty()
    }
}

/// How a client's copy of the cards changes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
pub enum CardChange {
    /// Adds the card, or replaces the one with its id.
    Card {
        card: Card,
    },
    CardGone {
        id: String,
    },
    /// Replaces its `about`. Only a welcome's `basis` has this.
    About {
        id: String,
        about: String,
    },
    /// Adds the row, or replaces the one with its order.
    Row {
        id: String,
        row: CardRow,
    },
    RowGone {
        id: String,
        order: u64,
    },
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

impl CardChange {
    /// Brings a client's cards, kept by id, up to date. Returns the id of the card that changed.
    pub fn apply(self, cards: &mut std::collections::BTreeMap<String, Card>) -> Option<String> {
        match self {
            Self::Card { card } => {
                let id = card.id.clone();
                cards.insert(id.clone(), card);
                Some(id)
            }
            Self::CardGone { id } => cards.remove(&id).map(|_| id),
            Self::About { id, about } => {
                cards.get_mut(&id)?.about = about;
                Some(id)
            }
            Self::Row { id, row } => {
                let rows = &mut cards.get_mut(&id)?.rows;
                match rows.binary_search_by_key(&row.order, |row| row.order) {
                    Ok(index) => rows[index] = row,
                    Err(index) => rows.insert(index, row),
                }
                Some(id)
            }
            Self::RowGone { id, order } => {
                cards.get_mut(&id)?.rows.retain(|row| row.order != order);
                Some(id)
            }
            Self::Unknown => None,
        }
    }
}

message! {
    /// A counter, for buttons and a bar.
    Tally {
        name: String,
        value: i64,
        max: Option<i64>,
        /// The lines that add one and take one away.
        more: String,
        less: String,
    }
}

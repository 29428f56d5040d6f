//! Cards, their lines and their links: what both games write on.

use crate::limits;
use crate::model::{CardId, Iteration, Layer, SeatId};
use serde::{Deserialize, Serialize};

/// In the order that cards are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Pc,
    Npc,
    Family,
    Wolf,
    Place,
    Thing,
    Thread,
    Scene,
    Lore,
}

impl Kind {
    pub const PEOPLE: &'static [Self] = &[Self::Npc, Self::Pc];
    pub const MORTALS: &'static [Self] = &[Self::Pc, Self::Npc, Self::Wolf, Self::Family];
    /// Those whom a PC can take along.
    pub const LED: &'static [Self] = &[Self::Npc, Self::Pc, Self::Family];
    pub const ENEMIES: &'static [Self] = &[Self::Npc, Self::Wolf, Self::Family];
    pub const MOVERS: &'static [Self] =
        &[Self::Pc, Self::Npc, Self::Wolf, Self::Family, Self::Thing];
    pub const HOLDERS: &'static [Self] =
        &[Self::Pc, Self::Npc, Self::Wolf, Self::Family, Self::Place];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub kind: Kind,
    pub by: SeatId,
    /// What it was called before, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<String>,
    /// The words that were chosen for its picture. With none, its name suggests one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
}

impl Card {
    pub fn new(name: &str, kind: Kind, by: SeatId) -> Self {
        Self { name: name.to_owned(), kind, by, former: Vec::new(), picture: String::new() }
    }

    pub fn pictured(self, picture: &str) -> Self {
        Self { picture: picture.to_owned(), ..self }
    }
}

/// A numbered line: a fact or possibility on the table, a secret behind the screen, a note in a hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CardLine {
    pub text: String,
    pub by: SeatId,
    pub written: Iteration,
    /// What it springs from: a trait, or an answer of the Loom.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub from: String,
    /// What it said before, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<String>,
    /// The seats that this secret has been revealed to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known_to: Vec<SeatId>,
    /// It was imported, and is hidden only because its notes did not mark it public.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_unmarked: bool,
}

/// Lies where an import hid a card, or lines of one, that its notes did not mark secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unpublished;

/// What an import's unmarked notes say of one card and another. It comes out once both have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnpublishedTie {
    pub is_a_link: bool,
    /// The first is at the second at nightfall.
    pub starts_there: bool,
}

/// Adds to a history that a record repeats from the log, and returns how many it let go. A record
/// is written and sent whole, so one that grew with every act would cost more with each.
pub(crate) fn keep_latest(history: &mut Vec<String>, newest: String) -> usize {
    history.push(newest);
    let excess = history.len().saturating_sub(limits::ON_THE_CARD);
    history.drain(..excess);
    excess
}

/// Filed under both cards, so that each finds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub how: String,
    /// `how` reads from this card to the other.
    pub outward: bool,
    pub by: SeatId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pc {
    pub player: Option<SeatId>,
    pub traits: Vec<String>,
    /// The unmistakable event.
    pub event: String,
    /// The hard night in the middle of which they were made, and on which they help nobody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joined: Option<Iteration>,
}

/// Which of a card's lines: each layer numbers its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineId {
    pub layer: Layer,
    pub number: u32,
}

/// Whether a list in a record can take one more.
pub(crate) fn has_room(list: &[String]) -> bool {
    let length: usize = list.iter().map(|item| item.chars().count()).sum();
    list.len() < limits::LIST_ITEMS && length < limits::LIST_CHARS
}

/// Adds those of `cards` that the list does not have yet.
pub fn add_new(list: &mut Vec<CardId>, cards: impl IntoIterator<Item = CardId>) {
    for card in cards {
        if !list.contains(&card) {
            list.push(card);
        }
    }
}

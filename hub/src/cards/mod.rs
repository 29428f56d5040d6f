//! Cards, their lines and their links: what both games write on.

pub mod amending;
pub mod making;
pub mod reading;
pub mod writing;

use crate::loop_garou::Iteration;
use crate::table::names::{Found, Likeness, Query};
use crate::table::{CardId, Layer, Reader, SeatId};
use crate::verb::MOST_LISTED;
use crate::verb::{Field, Takes, parse::Act};
use serde::{Deserialize, Serialize};

/// In the order that cards are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    pub const ALL: [Self; 9] = [
        Self::Pc,
        Self::Npc,
        Self::Family,
        Self::Wolf,
        Self::Place,
        Self::Thing,
        Self::Thread,
        Self::Scene,
        Self::Lore,
    ];

    /// Its name on the wire and in packs.
    pub fn key(self) -> &'static str {
        ["pc", "npc", "family", "wolf", "place", "thing", "thread", "scene", "lore"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub kind: Kind,
    pub by: SeatId,
    /// What it was called before, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<String>,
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
}

/// Adds to a history that a record repeats from the log, and returns how many it let go. A record
/// is written and sent whole, so one that grew with every act would cost more with each.
pub fn keep_latest(history: &mut Vec<String>, newest: String) -> usize {
    history.push(newest);
    history.drain(..history.len().saturating_sub(crate::limits::ON_THE_CARD)).count()
}

/// Refuses to add to a list in a record that has as much as a list in a line may have.
pub fn require_room(list: &[String], what: &str, way_out: &str) -> crate::verb::Ruling {
    use crate::limits::{LINE_CHARS, LIST_ITEMS};
    let length: usize = list.iter().map(|one| one.chars().count()).sum();
    if list.len() >= LIST_ITEMS || length >= LINE_CHARS {
        crate::verb::refuse!(
            "{what} at most {LIST_ITEMS}, or 10,000 characters of them. {way_out}"
        );
    }
    Ok(())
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
}

/// Who a werewolf is: sealed when dealt, behind the screen when chosen, on the table once clipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub person: CardId,
    pub since: Iteration,
}

/// A card that a reader can see.
#[derive(Clone, Copy, Debug)]
pub struct CardRef<'a> {
    pub id: CardId,
    pub layer: Layer,
    pub card: &'a Card,
}

impl PartialEq for CardRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'a> CardRef<'a> {
    pub fn name(self) -> &'a str {
        &self.card.name
    }

    pub fn kind(self) -> Kind {
        self.card.kind
    }

    /// No kinds stands for any kind.
    pub fn is_among(self, kinds: &[Kind]) -> bool {
        kinds.is_empty() || kinds.contains(&self.kind())
    }

    pub fn span(self) -> garou_protocol::Span {
        crate::words::name(self.name())
    }
}

impl<'a> Reader<'a> {
    pub fn card(self, id: CardId) -> Option<CardRef<'a>> {
        self.find::<Card>(id, ()).map(|(layer, card)| CardRef { id, layer, card })
    }

    pub fn card_name(self, id: CardId) -> &'a str {
        self.card(id).map_or("a struck card", CardRef::name)
    }

    pub fn card_span(self, id: CardId) -> garou_protocol::Span {
        crate::words::name(self.card_name(id))
    }

    pub fn cards(self) -> impl Iterator<Item = CardRef<'a>> {
        self.all::<Card>().map(|(layer, id, (), card)| CardRef { id, layer, card })
    }

    /// Each with its folded name.
    pub fn cards_like(
        self,
        query: &Query,
        likeness: Likeness,
        kinds: &[Kind],
    ) -> impl Iterator<Item = (&'a str, CardRef<'a>)> {
        let names = self.layers().flat_map(move |one| one.names_like::<Card>(query, likeness));
        names.filter_map(move |(name, id)| {
            Some((name, self.card(id).filter(|card| card.is_among(kinds))?))
        })
    }

    /// Where a hidden and a public card share a name, `hidden_first` says which is meant.
    pub fn find_card(self, typed: &str, kinds: &[Kind], hidden_first: bool) -> Found<CardRef<'a>> {
        let query = Query::new(typed);
        let fitting = |id| self.card(id).filter(|card| card.is_among(kinds));
        let twin = |cards: &[CardRef<'a>]| {
            if hidden_first { cards.last() } else { cards.first() }.copied()
        };
        let named = self.layers().flat_map(|records| records.named::<Card>(&query.folded));
        if let Some(card) = twin(&named.filter_map(fitting).collect::<Vec<_>>()) {
            return Found::One(card);
        }
        let (names, cards): (Vec<_>, Vec<_>) =
            self.cards_like(&query, Likeness::Starts, kinds).unzip();
        match twin(&cards) {
            None => {
                let near = self.cards_like(&query, Likeness::Nearly, kinds).map(|(_, card)| card);
                Found::Nothing(near.take(MOST_LISTED).collect())
            }
            Some(card) if names.iter().all(|name| *name == names[0]) => Found::One(card),
            Some(_) => Found::Many(cards),
        }
    }

    /// Whether the table began with a pack's cards, which come first and are nobody's.
    pub fn is_ready_made(self) -> bool {
        self.table.all::<Card>().next().is_some_and(|(.., card)| card.by == SeatId::NOBODY)
    }

    pub fn pcs(self) -> impl Iterator<Item = (CardRef<'a>, &'a Pc)> {
        self.table.all::<Pc>().filter_map(move |(id, (), pc)| Some((self.card(id)?, pc)))
    }

    pub fn pcs_of(self, seat: SeatId) -> impl Iterator<Item = CardRef<'a>> {
        self.pcs().filter(move |(_, pc)| pc.player == Some(seat)).map(|(card, _)| card)
    }

    pub fn player_of(self, pc: CardId) -> Option<SeatId> {
        self.get::<Pc>(pc, ())?.player
    }
}

/// `suspect hugo` names only the person, so its form has him there and asks for the werewolf.
pub fn with_the_card_in_its_field(act: Act, see: Reader) -> Act {
    let (Some(typed), None) = (act.fields.get(Field::SUBJECT), act.fields.get(Field::TEXT)) else {
        return act;
    };
    let fits = |field: &str| match act.verb.field(field).map(|field| field.takes) {
        Some(Takes::Card(kinds)) => {
            Some(!matches!(see.find_card(typed, kinds, act.secret), Found::Nothing(_)))
        }
        _ => None,
    };
    if fits(Field::TEXT) != Some(true) || fits(Field::SUBJECT) != Some(false) {
        return act;
    }
    let mut fields = act.fields;
    let card = fields.remove(Field::SUBJECT);
    fields.extend(card.map(|card| (Field::TEXT, card)));
    Act { fields, ..act }
}

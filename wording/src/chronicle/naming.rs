//! Cards in running prose, under the names that they have now.

use super::grammar::{
    is_a_common_place, is_a_description, is_a_predicate, is_definite, lowered, starts_with_any,
    tidied, uncapitalised,
};
use crate::words::{Mention, aside, card_link, joined, words};
use easy_ext::ext;
use garou_protocol::{Line, Span};
use garou_rules::model::{CardId, Kind};
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_rules::table::Reader;

/// Words of the table's own that do not fit the chronicle's sentence, such as a clue.
pub fn quoted(text: &str) -> Span {
    aside(tidied(text))
}

pub fn ids(cards: &[Mention]) -> Vec<CardId> {
    cards.iter().map(|card| card.id).collect()
}

#[ext(Naming)]
pub impl<'a> Reader<'a> {
    fn card_now(self, id: CardId) -> Option<CardRef<'a>> {
        self.card(self.current_id(id))
    }

    fn has_kind(self, id: CardId, kinds: &[Kind]) -> bool {
        self.card_now(id).is_some_and(|card| card.is_among(kinds))
    }

    /// "Anne", "the Mill" or "the Shotgun".
    fn the_card(self, id: CardId) -> Line {
        let Some(card) = self.card_now(id) else { return words!["somebody"] };
        let name = card.name();
        if starts_with_any(name, "the a an") {
            return words![card_link(card.id, lowered(name))];
        }
        let is_common = match card.kind() {
            Kind::Thing => true,
            Kind::Place => is_a_common_place(name),
            _ => false,
        };
        words![(is_common && !is_definite(name)).then_some("the "), card_link(card.id, name)]
    }

    /// The same, for a card that may have been struck since.
    fn named(self, card: &Mention) -> Line {
        if self.card_now(card.id).is_some() { self.the_card(card.id) } else { words![&card.name] }
    }

    fn all_named(self, cards: &[Mention]) -> Line {
        joined(cards.iter().map(|card| self.named(card)), " and ")
    }

    fn the_cards(self, ids: &[CardId]) -> Line {
        joined(ids.iter().map(|id| self.the_card(*id)), " and ")
    }

    /// What is written on a card, as a sentence about it.
    fn about(self, card: &Mention, text: &str) -> Line {
        let name = self.named(card);
        let text = tidied(text);
        let text = match text.split_once(' ') {
            Some((pronoun, rest))
                if starts_with_any(pronoun, "he she")
                    && is_a_predicate(rest)
                    && self.has_kind(card.id, Kind::PEOPLE) =>
            {
                rest.to_owned()
            }
            _ => text,
        };
        let called = self.card_now(card.id).map_or(&*card.name, CardRef::name);
        if text.starts_with(called) {
            words![text]
        } else if is_a_predicate(&text)
            && !self.has_kind(card.id, &[Kind::Thread, Kind::Scene, Kind::Lore])
        {
            words![name, " ", lowered(&text)]
        } else if is_a_description(&text) && self.has_kind(card.id, Kind::PEOPLE) {
            words![name, " is ", uncapitalised(&text)]
        } else {
            words![name, ": ", uncapitalised(&text)]
        }
    }

    /// The PC whom a seat speaks for, where it has only one. A GM speaks for nobody in particular.
    fn only_pc_of(self, seat_name: &str) -> Option<CardId> {
        let seat = self.seat_named(seat_name)?;
        let pcs = Vec::from_iter(self.pcs_of(seat));
        let has_players = self.gm() == Some(seat) && self.seats().nth(1).is_some();
        (pcs.len() == 1 && !has_players).then(|| pcs[0].id)
    }
}

//! Finding cards.

use crate::model::{Became, Card, CardId, CardLine, Deal, Kind, Layer, LineId, Pc, SeatId};
use crate::names::{Found, Likeness, MOST_LISTED, Query, fold};
use crate::table::Reader;
use easy_ext::ext;

pub const LORE_CARD: &str = "Lore";
pub const RESEARCH_CARD: &str = "Research";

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
}

#[ext(CardQueries)]
pub impl<'a> Reader<'a> {
    fn card(self, id: CardId) -> Option<CardRef<'a>> {
        self.find::<Card>(id, ()).map(|(layer, card)| CardRef { id, layer, card })
    }

    fn cards(self) -> impl Iterator<Item = CardRef<'a>> {
        self.all::<Card>().map(|(layer, id, (), card)| CardRef { id, layer, card })
    }

    /// Each with its folded name.
    fn cards_like(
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
    fn find_card(self, typed: &str, kinds: &[Kind], hidden_first: bool) -> Found<CardRef<'a>> {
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
    fn is_ready_made(self) -> bool {
        self.table.all::<Card>().next().is_some_and(|(.., card)| card.by == SeatId::NOBODY)
    }

    fn pcs(self) -> impl Iterator<Item = (CardRef<'a>, &'a Pc)> {
        self.table.all::<Pc>().filter_map(move |(id, (), pc)| Some((self.card(id)?, pc)))
    }

    fn pcs_of(self, seat: SeatId) -> impl Iterator<Item = CardRef<'a>> {
        self.pcs().filter(move |(_, pc)| pc.player == Some(seat)).map(|(card, _)| card)
    }

    fn player_of(self, pc: CardId) -> Option<SeatId> {
        self.get::<Pc>(pc, ())?.player
    }

    /// A card that has left the table is still named by any deal that it was in.
    fn name_of(self, id: CardId) -> Option<&'a str> {
        let dealt = |(.., deal): (_, _, &'a Deal)| {
            deal.names.get(deal.candidates.iter().position(|candidate| *candidate == id)?)
        };
        let card = self.card(id).map(CardRef::name);
        card.or_else(|| self.table.all::<Deal>().find_map(dealt).map(String::as_str))
    }

    /// The id that a card has now, if it was hidden and has been revealed.
    fn current_id(self, id: CardId) -> CardId {
        self.get::<Became>(id, ()).map_or(id, |became| became.public)
    }

    fn line(self, card: CardId, line: LineId) -> Option<&'a CardLine> {
        self.layer(line.layer)?.get::<CardLine>(card, line.number)
    }

    fn research_card(self) -> Option<CardId> {
        self.table.named::<Card>(&fold(RESEARCH_CARD)).next()
    }
}

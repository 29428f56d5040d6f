//! Who is where, and who holds what.

use super::clock::Moment;
use super::{Happened, Iteration};
use crate::cards::{CardRef, Kind};
use crate::table::{CardId, Reader, Records};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::words::{aside, words};
use serde::{Deserialize, Serialize};

/// A place, or for a thing its holder. The prologue's is where each iteration starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Whereabouts {
    pub at: CardId,
}

impl<'a> Reader<'a> {
    /// Where one layer has a card tonight.
    pub fn whereabouts(self, records: &Records, card: CardId) -> Option<CardRef<'a>> {
        let at = |iteration| records.get::<Whereabouts>(iteration, card);
        self.card(at(self.iteration()).or_else(|| at(Iteration::PROLOGUE))?.at)
    }

    /// Where the table knows a card to be.
    pub fn place_of(self, card: CardId) -> Option<CardId> {
        let place = self.whereabouts(self.table, card);
        place
            .filter(|place| place.kind() == Kind::Place && place.layer == self.table.layer)
            .map(|place| place.id)
    }

    /// Each card that one layer has put somewhere tonight, with where.
    pub fn placed(self, records: &'a Records) -> impl Iterator<Item = (CardRef<'a>, CardRef<'a>)> {
        let tonight = self.iteration();
        let unmoved = records
            .under::<Whereabouts>(Iteration::PROLOGUE)
            .filter(move |(card, _)| records.get::<Whereabouts>(tonight, *card).is_none());
        let all = unmoved.chain(records.under::<Whereabouts>(tonight));
        all.filter_map(move |(card, found)| Some((self.card(card)?, self.card(found.at)?)))
    }
}

const MOVERS: &[Kind] = &[Kind::Pc, Kind::Npc, Kind::Wolf, Kind::Family, Kind::Thing];
const HOLDERS: &[Kind] = &[Kind::Pc, Kind::Npc, Kind::Wolf, Kind::Family, Kind::Place];

pub const MOVE: Verb = Verb::new("move", |turn| put_somewhere(turn, "moves "))
    .about("Says where somebody is; where they first stand at nightfall is where they wake")
    .example("move Anne: mill")
    .fields(&[
        Field::subject("CARD", "Who", Takes::Card(MOVERS)),
        Field::object("PLACE", "Where", Takes::PLACE),
        Field::TIME,
    ])
    .or_secretly()
    .at_night();

pub const GIVE: Verb = Verb::new("give", |turn| put_somewhere(turn, "gives "))
    .about("Says who holds a thing")
    .example("give shotgun: Anne")
    .fields(&[
        Field::subject("THING", "Thing", Takes::Card(&[Kind::Thing])),
        Field::object("CARD", "To", Takes::Card(HOLDERS)),
        Field::TIME,
    ])
    .or_secretly()
    .at_night();

fn put_somewhere(turn: &mut Turn, deed: &str) -> Ruling {
    let (card, to, moment) = (turn.subject_card()?, turn.object_card()?, turn.moment()?);
    if card.kind() == Kind::Pc {
        turn.require_playable(card)?;
    }
    let records = turn.mine.layer(turn.layer);
    let has = |iteration| {
        records.is_some_and(|records| records.get::<Whereabouts>(iteration, card.id).is_some())
    };
    // The first answer to "where are you at nightfall?" holds for every iteration.
    let is_start = moment.iteration == Iteration::FIRST
        && moment.time == turn.hours().nightfall
        && !has(Iteration::PROLOGUE)
        && !has(Iteration::FIRST);
    if moment.iteration == Iteration::PROLOGUE
        && has(Iteration::FIRST)
        && turn.field("time").is_none()
    {
        refuse!(
            "{} has moved since nightfall. Set the clock forward, or add time= to say where they were before it.",
            card.name()
        );
    }
    if is_start {
        turn.put(Iteration::PROLOGUE, card.id, Whereabouts { at: to.id });
    } else {
        turn.go(card.id, to.id, moment);
    }
    turn.tell(words![
        deed,
        card.span(),
        " to ",
        to.span(),
        is_start.then(|| aside(" (as at every nightfall)"))
    ]);
    Ok(())
}

impl Turn<'_> {
    pub(super) fn go(&mut self, card: CardId, to: CardId, moment: Moment) {
        self.put(moment.iteration, card, Whereabouts { at: to });
        self.beat(moment, card, Some(to), Happened::Moved);
    }
}

//! Who is where, and who holds what.

use super::clock::Moment;
use super::{Happened, Iteration};
use crate::cards::{Card, CardRef, Kind};
use crate::table::names::{Found, fold};
use crate::table::{CardId, Reader, Records};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::words::{aside, name, words};
use garou_protocol::Line;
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

/// The rest of a text after the first of these words, if it starts with one.
fn after<'a>(text: &'a str, openings: &[&str]) -> &'a str {
    match text.split_once(' ') {
        Some((first, rest)) if openings.contains(&&*fold(first)) => rest,
        _ => text,
    }
}

/// People answer "where?" with "at the mill" or "at home", and mean no card of that name.
fn destination(turn: &mut Turn, mover: CardRef) -> Ruling<(CardId, Line)> {
    let (see, typed) = (turn.mine, turn.text());
    let kinds = if turn.act.verb.name == MOVE.name { &[Kind::Place] } else { HOLDERS };
    let is_exactly = |text: &str| {
        see.layers().any(|records| records.named::<Card>(&fold(text)).next().is_some())
    };
    let is_known = |text: &&str| !matches!(see.find_card(text, kinds, false), Found::Nothing(_));
    let place = after(typed, &["at", "to", "in", "into", "inside", "on", "back"]);
    let own = after(place, &["my", "her", "his", "their"]);
    let is_home = fold(own) == "home" || (own != place && fold(own) == "house");
    let home = format!("{}'s home", mover.name());
    let meant = match [typed, place].into_iter().find(|text| is_exactly(text)) {
        Some(exact) => exact,
        None if is_home && turn.act.verb.name == MOVE.name => &home,
        None => [place, after(place, &["the"]), typed].into_iter().find(is_known).unwrap_or(place),
    };
    if meant == home && !is_exactly(&home) {
        return Ok((
            turn.new_card(&home, Kind::Place)?,
            words![name(&home), aside(", a new place")],
        ));
    }
    let card = turn.card_called(meant, kinds)?;
    Ok((card.id, words![card.span()]))
}

fn put_somewhere(turn: &mut Turn, deed: &str) -> Ruling {
    let (card, moment) = (turn.subject_card()?, turn.moment()?);
    let (to, called) = destination(turn, card)?;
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
        turn.put(Iteration::PROLOGUE, card.id, Whereabouts { at: to });
    } else {
        turn.go(card.id, to, moment);
    }
    turn.tell(words![
        deed,
        card.span(),
        " to ",
        called,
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

//! Where places lie, who is where, and who holds what.

use super::beats::record_beat;
use super::recurring::{Recorded, Recurs, Wish, has_happened, record};
use crate::act::Refusal::Own;
use crate::act::hard_night::{on_their_feet, require};
use crate::act::{ActContext, Command, Denial, Hindrance, Ruling, hours, moment_of};
use crate::cards::making::new_card;
use crate::cards::writing::SameTwice;
use crate::model::{
    Bearing, Beat, CardId, Happened, Hours, Iteration, Kind, Moment, Spot, Tick, Time, Whereabouts,
};
use crate::queries::{CardQueries, HardNightQueries, NightQueries};
use crate::table::Reader;

pub struct LayOutPlace {
    pub place: CardId,
    pub bearing: Bearing,
}

impl Command for LayOutPlace {
    type Outcome = ();
    type Objection = SameTwice;
    const IS_SAYING_SO: bool = true;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let place = self.place;
        let other = self.bearing.of;
        act.cards(&[place, other], &[Kind::Place])?;
        if other == place {
            return Err(Own(SameTwice));
        }
        if act.audience_view().get::<Bearing>(other, ()).is_some_and(|bearing| bearing.of == place)
        {
            act.remove::<Bearing>(other, ());
        }
        act.put(place, (), self.bearing);
        Ok(())
    }
}

pub enum Destination {
    Card(CardId),
    NewPlace(String),
}

/// Moves somebody, or gives a thing.
pub struct PutSomewhere {
    pub card: CardId,
    pub to: Destination,
    pub time: Option<Time>,
    pub wish: Wish,
}

impl PutSomewhere {
    pub fn new(card: CardId, to: CardId) -> Self {
        Self { card, to: Destination::Card(to), time: None, wish: Wish::default() }
    }
}

#[derive(Debug)]
pub struct Placed {
    pub at: CardId,
    /// It is where the card will be at every nightfall.
    pub is_start: bool,
    pub recorded: Recorded,
}

#[derive(Debug, PartialEq)]
pub enum PlacingObjection {
    /// The clock stands before nightfall, and the card has moved since then.
    MovedSince,
    /// The dead take nothing.
    HolderIsDead(CardId),
}

impl Command for PutSomewhere {
    type Outcome = Placed;
    type Objection = PlacingObjection;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        let reader = act.audience_view();
        let thing = self.card;
        let to = match self.to {
            Destination::Card(to) if is_a(reader, thing, Kind::Thing) && self.time.is_none() => to,
            _ => return Err(Denial::HardNight(Hindrance::NotBySayingSo)),
        };
        require_within_reach(act, thing, to)?;
        Ok(self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let hours = hours(act)?;
        let card = act.own_card(self.card, Kind::MOVERS)?;
        let at = match &self.to {
            Destination::Card(holder) => act.card(*holder, Kind::HOLDERS)?.id,
            Destination::NewPlace(name) => new_card(act, name, Kind::Place)?,
        };
        let holder = reader.spot_of(card.id).map(Spot::card);
        let moment = moment_of(act, self.time, [card.id, at].into_iter().chain(holder))?;

        let course = reader.course();
        let tick = Tick::on_the_clock(hours, moment.time);
        if course.death(at, tick).is_some() {
            return Err(Own(PlacingObjection::HolderIsDead(at)));
        }
        if moment.iteration == Iteration::PROLOGUE
            && was_placed_in(act, card.id, Iteration::FIRST)
            && self.time.is_none()
        {
            return Err(Own(PlacingObjection::MovedSince));
        }

        let beat = Beat::new(moment.time, card.id, Some(at), Happened::Moved);
        let placed = |beat, recurs| Placed {
            at,
            is_start: false,
            recorded: Recorded { beat, recurs, other: None },
        };
        if self.says_where_it_starts(act, hours, at, moment) {
            act.put(Iteration::PROLOGUE, card.id, Whereabouts { at });
            return Ok(Placed { is_start: true, ..placed(beat, Recurs::AsEver) });
        }

        // What a PC takes or hands over is a step of their route.
        let held = course.stay(card.id, tick).and_then(|stay| stay.spot.reached());
        let giver = held.filter(|holder| {
            is_a(reader, *holder, Kind::Pc) && course.death(*holder, tick).is_none()
        });
        let is_taken_by_a_pc = is_a(reader, at, Kind::Pc);
        if (giver.is_some() || is_taken_by_a_pc) && !self.wish.once {
            let beat = Beat { giver: if is_taken_by_a_pc { None } else { giver }, ..beat };
            record_beat(act, moment.iteration, beat.clone());
            return Ok(placed(beat, Recurs::AsEver));
        }

        let is_there_already = held == Some(at) && card.kind() != Kind::Pc;
        if moment.iteration != Iteration::PROLOGUE && (is_there_already || has_happened(act, &beat))
        {
            return Ok(placed(beat, Recurs::AsBefore));
        }
        let recorded = record(act, moment.iteration, beat, self.wish, self.time.is_some())?;
        Ok(Placed { at, is_start: false, recorded })
    }
}

impl PutSomewhere {
    /// The first answer to "where are you at nightfall?" holds for every iteration.
    fn says_where_it_starts(
        &self,
        act: &ActContext,
        hours: &Hours,
        at: CardId,
        moment: Moment,
    ) -> bool {
        let reader = act.audience_view();
        let course = reader.course();
        let is_nowhere = !course.stays.contains_key(&self.card);
        let is_unanswered = !was_placed_in(act, self.card, Iteration::PROLOGUE)
            && !was_placed_in(act, self.card, moment.iteration)
            && !course.reached.contains_key(&self.card)
            && (moment.iteration == Iteration::FIRST || is_nowhere);
        // A thing that is first heard of in mid-night has been lying there all along.
        let is_a_find = is_a(reader, self.card, Kind::Thing)
            && self.time.is_none()
            && is_nowhere
            && reader.card(at).is_none_or(|holder| holder.kind() == Kind::Place);
        (moment.time == hours.nightfall || is_a_find) && is_unanswered && !self.wish.once
    }
}

fn is_a(reader: Reader, card: CardId, kind: Kind) -> bool {
    reader.card(card).is_some_and(|card| card.kind() == kind)
}

/// Whether the act's own layer says where a card is in an iteration.
fn was_placed_in(act: &ActContext, card: CardId, iteration: Iteration) -> bool {
    let records = act.actor_view.layer(act.layer());
    records.is_some_and(|records| records.get::<Whereabouts>(iteration, card).is_some())
}

/// On a hard night a thing changes hands only where a PC gives or takes it, with both ends there
/// and its holder willing.
fn require_within_reach(act: &mut ActContext, thing: CardId, to: CardId) -> Result<(), Denial> {
    let reader = act.audience_view();
    let holder = reader.course().stay(thing, Tick::END).map(|stay| stay.spot.card());
    let ends = || holder.into_iter().chain([to]);
    let pc = ends().find(|end| reader.living_pcs().contains(end));
    let pc = pc.ok_or(Denial::HardNight(Hindrance::NotBySayingSo))?;
    let time = moment_of(act, None, ends())?.time;
    let place = on_their_feet(act, pc)?.place;

    for end in ends() {
        let is_located = end == place
            || is_a(reader, end, Kind::Place)
            || reader.standing_at(end, time).is_some();
        match reader.sought_at(end, time) {
            Some(there) if is_located => {
                require(there == place, Hindrance::NotAt { pc, place: there })?
            }
            _ => return Err(Denial::HardNight(Hindrance::NotHere(end))),
        }
    }

    if let Some(holder) = holder.and_then(|holder| reader.card(holder))
        && !holder.is_among(&[Kind::Pc, Kind::Place])
        && !reader.is_dead(holder.id)
    {
        require(reader.is_willing(holder.id, time), Hindrance::Unwilling(holder.id))?;
    }
    Ok(())
}

//! Where places lie, who is where, and who holds what.

use super::beats::inflict;
use super::recurring::{Recorded, Recurs, Wish, has_happened, record};
use crate::act::Refusal::Own;
use crate::act::hard_night::{on_their_feet, require};
use crate::act::{ActContext, Command, Denial, Hindrance, Ruling, hours, moment_of};
use crate::cards::making::new_card;
use crate::cards::writing::SameTwice;
use crate::model::{
    Bearing, Beat, CardId, Happened, Iteration, Kind, Spot, Tick, Time, Whereabouts,
};
use crate::queries::{CardQueries, HardNightQueries, NightQueries};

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
        let kind = |card| reader.card(card).map(|card| card.kind());
        let is_a_handing = kind(thing) == Some(Kind::Thing) && self.time.is_none();
        let (Destination::Card(to), true) = (&self.to, is_a_handing) else {
            return Err(Denial::HardNight(Hindrance::NotBySayingSo));
        };
        let holder = reader.course().stay(thing, Tick::END).map(|stay| stay.spot.card());
        let ends = || holder.into_iter().chain([*to]);
        let pc = ends()
            .find(|one| reader.living_pcs().contains(one))
            .ok_or(Denial::HardNight(Hindrance::NotBySayingSo))?;
        let time = moment_of(act, None, ends())?.time;
        let (_, place) = on_their_feet(act, pc)?;
        for end in ends() {
            let there = reader.sought_at(end, time).filter(|_| {
                end == place
                    || kind(end) == Some(Kind::Place)
                    || reader.standing_at(end, time).is_some()
            });
            let away =
                there.map_or(Hindrance::NotHere(end), |place| Hindrance::NotAt { pc, place });
            require(there == Some(place), away)?;
        }
        let keeps_it = |one: &CardId| {
            kind(*one).is_some_and(|kind| ![Kind::Pc, Kind::Place].contains(&kind))
                && !reader.is_dead(*one)
                && !reader.is_willing(*one, time)
        };
        holder
            .filter(keeps_it)
            .map_or(Ok(()), |one| Err(Denial::HardNight(Hindrance::Unwilling(one))))?;
        Ok(self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let hours = hours(act)?;
        let card = act.own_card(self.card, Kind::MOVERS)?;
        let at = match self.to {
            Destination::Card(holder) => act.card(holder, Kind::HOLDERS)?.id,
            Destination::NewPlace(name) => new_card(act, &name, Kind::Place)?,
        };
        let holder = reader.spot_of(card.id).map(Spot::card);
        let moment = moment_of(act, self.time, [card.id, at].into_iter().chain(holder))?;
        let course = reader.course();
        let tick = Tick::on_the_clock(hours, moment.time);
        if course.death(at, tick).is_some() {
            return Err(Own(PlacingObjection::HolderIsDead(at)));
        }

        let records = act.actor_view.layer(act.layer());
        let has = |iteration| {
            records.is_some_and(|records| records.get::<Whereabouts>(iteration, card.id).is_some())
        };
        if moment.iteration == Iteration::PROLOGUE && has(Iteration::FIRST) && self.time.is_none() {
            return Err(Own(PlacingObjection::MovedSince));
        }
        let beat = Beat::new(moment.time, card.id, Some(at), Happened::Moved);
        let placed = |is_start, recorded| Placed { at, is_start, recorded };
        let as_ever = |beat, recurs| Recorded { beat, recurs, other: None };

        // The first answer to "where are you at nightfall?" holds for every iteration.
        let is_unanswered = !has(Iteration::PROLOGUE)
            && !has(moment.iteration)
            && !course.reached.contains_key(&card.id)
            && (moment.iteration == Iteration::FIRST || !course.stays.contains_key(&card.id));
        // A thing that is first heard of in mid-night has been lying there all along.
        let is_a_find = card.kind() == Kind::Thing
            && self.time.is_none()
            && !course.stays.contains_key(&card.id)
            && reader.card(at).is_none_or(|holder| holder.kind() == Kind::Place);
        if (moment.time == hours.nightfall || is_a_find) && is_unanswered && !self.wish.once {
            act.put(Iteration::PROLOGUE, card.id, Whereabouts { at });
            return Ok(placed(true, as_ever(beat, Recurs::AsEver)));
        }

        let is_a_pc =
            |card: &CardId| reader.card(*card).is_some_and(|card| card.kind() == Kind::Pc);
        let held = course.stay(card.id, tick).and_then(|stay| stay.spot.reached());
        let giver = held.filter(|holder| is_a_pc(holder) && course.death(*holder, tick).is_none());
        if (giver.is_some() || is_a_pc(&at)) && !self.wish.once {
            let beat = Beat { giver: if is_a_pc(&at) { None } else { giver }, ..beat };
            inflict(act, moment.iteration, beat.clone());
            return Ok(placed(false, as_ever(beat, Recurs::AsEver)));
        }
        let is_there_already = held == Some(at) && card.kind() != Kind::Pc;
        if moment.iteration != Iteration::PROLOGUE && (is_there_already || has_happened(act, &beat))
        {
            return Ok(placed(false, as_ever(beat, Recurs::AsBefore)));
        }
        let recorded = record(act, moment.iteration, beat, self.wish, self.time.is_some())?;
        Ok(placed(false, recorded))
    }
}

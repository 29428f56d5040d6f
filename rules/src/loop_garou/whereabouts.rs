//! Where places lie, who is where, and who holds what.

use crate::act::Refusal::Own;
use crate::act::hard_night::{on_their_feet, require};
use crate::act::{ActContext, Command, Denial, Hindrance, Ruling, hours, moment_of};
use crate::cards::making::new_card;
use crate::cards::writing::SameTwice;
use crate::model::{
    Bearing, Beat, CardId, Happened, Iteration, Kind, Moment, Spot, Tick, Time, Whereabouts,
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
        let (place, other) = (self.place, self.bearing.of);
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
}

#[derive(Debug)]
pub struct Placed {
    pub at: CardId,
    /// It is where the card will be at every nightfall.
    pub is_start: bool,
    pub time: Time,
}

/// The clock stands before nightfall, and the card has moved since then.
#[derive(Debug)]
pub struct MovedSince;

impl Command for PutSomewhere {
    type Outcome = Placed;
    type Objection = MovedSince;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        let (see, thing) = (act.audience_view(), self.card);
        let kind = |card| see.card(card).map(|card| card.kind());
        let is_a_handing = kind(thing) == Some(Kind::Thing) && self.time.is_none();
        let (Destination::Card(to), true) = (&self.to, is_a_handing) else {
            return Err(Denial::HardNight(Hindrance::NotBySayingSo));
        };
        let holder = see.course().stay(thing, Tick::END).map(|stay| stay.spot.card());
        let ends = || holder.into_iter().chain([*to]);
        let pc = ends()
            .find(|one| see.living_pcs().contains(one))
            .ok_or(Denial::HardNight(Hindrance::NotBySayingSo))?;
        let time = moment_of(act, None, ends())?.time;
        let (_, place) = on_their_feet(act, pc)?;
        for end in ends() {
            let there = see.sought_at(end, time).filter(|_| {
                end == place
                    || kind(end) == Some(Kind::Place)
                    || see.standing_at(end, time).is_some()
            });
            let away =
                there.map_or(Hindrance::NotHere(end), |place| Hindrance::NotAt { pc, place });
            require(there == Some(place), away)?;
        }
        let keeps_it = |one: &CardId| {
            kind(*one).is_some_and(|kind| ![Kind::Pc, Kind::Place].contains(&kind))
                && !see.is_dead(*one)
                && !see.is_willing(*one, time)
        };
        holder
            .filter(keeps_it)
            .map_or(Ok(()), |one| Err(Denial::HardNight(Hindrance::Unwilling(one))))?;
        Ok(self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let card = act.own_card(self.card, Kind::MOVERS)?.id;
        let at = match self.to {
            Destination::Card(holder) => act.card(holder, Kind::HOLDERS)?.id,
            Destination::NewPlace(name) => new_card(act, &name, Kind::Place)?,
        };
        let holder = act
            .audience_view()
            .spot_of(card)
            .map(|(Spot::At(holder) | Spot::OnTheWayTo(holder))| holder);
        let moment = moment_of(act, self.time, [card, at].into_iter().chain(holder))?;
        let records = act.actor_view.layer(act.layer());
        let has = |iteration| {
            records.is_some_and(|records| records.get::<Whereabouts>(iteration, card).is_some())
        };
        // The first answer to "where are you at nightfall?" holds for every iteration.
        let is_start = moment
            == Moment { iteration: Iteration::FIRST, time: hours(act)?.nightfall }
            && !has(Iteration::PROLOGUE)
            && !has(Iteration::FIRST)
            && !act.audience_view().course().reached.contains_key(&card);
        if moment.iteration == Iteration::PROLOGUE && has(Iteration::FIRST) && self.time.is_none() {
            return Err(Own(MovedSince));
        }
        match is_start {
            true => act.put(Iteration::PROLOGUE, card, Whereabouts { at }),
            false => {
                let see = act.audience_view();
                let is_pc =
                    |card: &CardId| see.card(*card).is_some_and(|card| card.kind() == Kind::Pc);
                let (course, tick) = (see.course(), Tick::on_the_clock(hours(act)?, moment.time));
                let held = course.stay(card, tick).and_then(|stay| {
                    if let Spot::At(holder) = stay.spot { Some(holder) } else { None }
                });
                let giver = held.filter(|holder| {
                    is_pc(holder) && !is_pc(&at) && course.death(*holder, tick).is_none()
                });
                hand_over(act, card, (giver, at), moment)
            }
        }
        Ok(Placed { at, is_start, time: moment.time })
    }
}

pub(crate) fn go(act: &mut ActContext, card: CardId, to: CardId, moment: Moment) {
    hand_over(act, card, (None, to), moment);
}

pub(crate) fn hand_over(
    act: &mut ActContext,
    card: CardId,
    (giver, to): (Option<CardId>, CardId),
    moment: Moment,
) {
    act.put(moment.iteration, card, Whereabouts { at: to });
    let number = act.next_number::<Beat>(moment.iteration);
    act.put(
        moment.iteration,
        number,
        Beat { time: moment.time, who: card, at: Some(to), what: Happened::Moved, giver },
    );
}

//! Roads take time, and each PC has a clock.

use super::beats::{beat, require_alive};
use crate::act::Refusal::Own;
use crate::act::hard_night::{at_leisure, on_their_feet, require, require_company};
use crate::act::{ActContext, Command, Denial, Hindrance, Ruling, hours, moment, moment_of};
use crate::limits;
use crate::model::{
    CardId, Happened, Iteration, Kind, Moment, Road, Spot, Tick, Time, Whereabouts,
};
use crate::queries::{Danger, HardNightQueries, NightQueries, RoadQueries, first_danger};
use std::convert::Infallible;

/// Lays a way between two places, or with no minutes takes it up.
pub struct LayRoad {
    pub one: CardId,
    pub other: CardId,
    pub minutes: Option<u32>,
    pub is_a_secret_way: bool,
}

#[derive(Debug, PartialEq)]
pub enum RoadObjection {
    SamePlace,
    TooLong,
}

impl Command for LayRoad {
    type Outcome = ();
    type Objection = RoadObjection;
    const IS_SAYING_SO: bool = true;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { one, other, minutes, is_a_secret_way } = self;
        act.cards(&[one, other], &[Kind::Place])?;
        if one == other {
            return Err(Own(RoadObjection::SamePlace));
        }
        for (from, to) in [(one, other), (other, one)] {
            match minutes {
                Some(minutes @ ..=limits::ROAD_MINUTES) => {
                    act.put(from, to, Road { minutes, is_a_secret_way })
                }
                Some(_) => return Err(Own(RoadObjection::TooLong)),
                None => act.remove::<Road>(from, to),
            }
        }
        Ok(())
    }
}

/// Walks by the quickest way, taking people along.
pub struct Walk {
    pub pc: CardId,
    pub to: CardId,
    pub with: Vec<CardId>,
    pub time: Option<Time>,
    /// For a PC who is nowhere yet: where they are at every nightfall.
    pub from: Option<CardId>,
}

impl Walk {
    pub fn new(pc: CardId, to: CardId) -> Self {
        Self { pc, to, with: Vec::new(), time: None, from: None }
    }
}

#[derive(Debug)]
pub struct Journey {
    pub left: Time,
    pub arrives: Time,
    /// With no known way, it takes no time.
    pub minutes: Option<u32>,
    /// Those who were taken along, though known to be somewhere else.
    pub strays: Vec<CardId>,
}

impl Command for Walk {
    type Outcome = Journey;
    type Objection = Infallible;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        require(self.time.is_none(), Hindrance::NotBySayingSo)?;
        let footing = on_their_feet(act, self.pc)?;
        let reader = act.audience_view();
        for other in &self.with {
            require_company(act, footing, *other)?;
            if reader.living_pcs().contains(other) {
                require(on_their_feet(act, *other)? == footing, Hindrance::Ahead(*other))?;
            }
        }
        let minutes = reader.minutes_between(footing.place, self.to);
        require(minutes.is_some(), Hindrance::NoWayTo(self.to))?;
        if minutes == Some(0) {
            at_leisure(act, self.pc)?;
        }
        Ok(self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { pc, to, mut with, time, from } = self;
        with.retain(|other| *other != pc);
        act.own_card(pc, &[Kind::Pc])?;
        act.card(to, &[Kind::Place])?;
        for other in &with {
            act.own_card(*other, Kind::LED)?;
        }
        let party = || with.iter().copied().chain([pc]);
        let Moment { iteration, time: left } = moment_of(act, time, party())?;
        let hours = hours(act)?;
        let reader = act.audience_view();
        for walker in party() {
            require_alive(act, walker, left)?;
        }
        let spot = |card| reader.course().outermost(card, Tick::on_the_clock(hours, left));
        act.cards(&from, &[Kind::Place])?;
        if let Some(at) = from
            && spot(pc).is_none()
        {
            act.put(Iteration::PROLOGUE, pc, Whereabouts { at });
        }
        let minutes =
            spot(pc).map(Spot::card).or(from).and_then(|from| reader.minutes_between(from, to));
        if let Some(minutes) = minutes.filter(|minutes| *minutes > hours.minutes(left, hours.dawn))
        {
            return Err(Denial::PastDawn(minutes).into());
        }
        let arrives = hours.later(left, minutes.unwrap_or(0));
        let is_elsewhere =
            |other: &CardId| spot(*other).zip(spot(pc)).is_some_and(|(theirs, own)| theirs != own);
        let strays = with.iter().copied().filter(is_elsewhere).collect();

        if iteration == Iteration::PROLOGUE {
            // Before nightfall only the outcome matters: where everybody then is.
            for walker in party() {
                beat(act, Moment { iteration, time: left }, walker, Some(to), Happened::Moved);
            }
        } else {
            let arrival = Moment { iteration, time: arrives };
            beat(act, arrival, pc, Some(to), Happened::Walked { left, with });
        }
        Ok(Journey { left, arrives, minutes, strays })
    }
}

/// Moves one PC's clock on. Its outcome is any danger that the table knows of, and that cuts it short.
pub struct Wait {
    pub pc: CardId,
    pub until: Time,
}

/// The PC's clock shows this, which is as late already.
#[derive(Debug)]
pub struct AlreadyThen(pub Time);

impl Command for Wait {
    type Outcome = Option<Danger>;
    type Objection = AlreadyThen;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        at_leisure(act, self.pc).map(|_| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let pc = act.own_card(self.pc, &[Kind::Pc])?.id;
        let hours = hours(act)?;
        let now = moment_of(act, None, [pc])?.time;
        let until = moment(act, Some(self.until))?;
        require_alive(act, pc, now)?;
        if hours.latest(now, until.time) == now {
            return Err(Own(AlreadyThen(now)));
        }
        let reader = act.audience_view();
        let danger = if reader.is_hard_night() {
            None
        } else {
            first_danger(reader, reader.course(), hours, [now, until.time], Some(pc))
        };
        let time = danger.map_or(until.time, |danger| danger.time);
        beat(act, Moment { time, ..until }, pc, None, Happened::Waited);
        Ok(danger)
    }
}

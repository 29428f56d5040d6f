//! Moving the clock, starting the night over, and ending it for good.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Pace, Ruling, Who, hours, meant_night, moment, tonight};
use crate::ending::{Dawn, Ended};
use crate::model::{CardId, Clock, Iteration, Night, Tick, Time};
use crate::planning::close_the_night;
use crate::queries::{Assumptions, Danger, HardNightQueries, NightQueries, SeatQueries};
use crate::secrets::disclose::clues::{FiredEvents, fire_due_events};
use crate::secrets::disclose::night::{danger_before, names_for_dawn};
use std::convert::Infallible;

pub struct SetClock {
    pub time: Time,
}

#[derive(Debug)]
pub struct ClockSet {
    pub time: Time,
    /// What it has stopped short for.
    pub danger: Option<Danger>,
    pub fired: FiredEvents,
}

impl Command for SetClock {
    type Outcome = ClockSet;
    type Objection = Infallible;
    const IS_SAYING_SO: bool = true;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let tonight = tonight(act)?;
        let wanted = moment(act, Some(self.time))?.time;
        let danger = danger_before(act, &Assumptions::default(), wanted);
        let time = danger.map_or(wanted, |danger| danger.time);
        act.put(tonight, (), Clock { time });
        let fired = fire_due_events(act, hours(act)?, time, |_| true)?;
        Ok(ClockSet { time, danger, fired })
    }
}

/// Which of those who died in secret the GM keeps back at dawn.
#[derive(Clone, Debug, Default)]
pub enum KeptBack {
    #[default]
    Nobody,
    These(Vec<CardId>),
    Everybody,
}

fn dawn(act: &ActContext, kept_back: &KeptBack) -> Dawn {
    let mut named = names_for_dawn(act);
    match kept_back {
        KeptBack::Nobody => {}
        KeptBack::These(cards) => named.retain(|card| !cards.contains(card)),
        KeptBack::Everybody => named.clear(),
    }
    let is_untold = matches!(kept_back, KeptBack::Everybody) && act.actor_view.gm().is_some();
    Dawn { named, is_untold }
}

#[derive(Default)]
pub struct StartOver {
    pub is_final: bool,
    pub kept_back: KeptBack,
}

impl Command for StartOver {
    /// The new iteration.
    type Outcome = Iteration;
    type Objection = Infallible;
    const WHO: Who = Who::Gm;

    fn pace(&self) -> Pace {
        Pace::RunOutFirst
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let night = meant_night(act)?;
        let reader = act.audience_view();
        let hours = hours(act)?;
        let is_at_dawn = reader.time(hours) == hours.dawn && !night.sun_has_risen;
        let dawn = if is_at_dawn { dawn(act, &self.kept_back) } else { Dawn::default() };
        close_the_night(reader, hours, dawn, &mut act.draft);

        let iteration = Iteration(night.iteration.0 + 1);
        act.put((), (), Night { iteration, is_final: self.is_final, sun_has_risen: false });
        Ok(iteration)
    }
}

/// Says that the night which is running is the last.
pub struct MakeFinal;

#[derive(Debug)]
pub struct FinalAlready;

impl Command for MakeFinal {
    type Outcome = Iteration;
    type Objection = FinalAlready;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let night = meant_night(act)?;
        if night.is_final || night.sun_has_risen {
            return Err(crate::act::Refusal::Own(FinalAlready));
        }
        let iteration = night.iteration;
        act.put((), (), Night { is_final: true, ..night });
        Ok(iteration)
    }
}

#[derive(Default)]
pub struct Sunrise {
    pub kept_back: KeptBack,
}

#[derive(Debug)]
pub struct RisenAlready;

impl Command for Sunrise {
    type Outcome = FiredEvents;
    type Objection = RisenAlready;
    const WHO: Who = Who::Gm;

    fn pace(&self) -> Pace {
        Pace::RunOutFirst
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let night = meant_night(act)?;
        if night.sun_has_risen {
            return Err(Own(RisenAlready));
        }
        let iteration = night.iteration;
        let hours = hours(act)?;
        act.put(iteration, (), Clock { time: hours.dawn });
        // The last night runs to dawn, so what is still under the seal takes its victims too.
        let fired = if act.actor_view.is_hard_night() {
            FiredEvents::default()
        } else {
            fire_due_events(act, hours, hours.dawn, |event| !event.causes.is_empty())?
        };

        let run_out = act.so_far();
        let ended = Ended { course: run_out.public().course(), iteration, tick: Tick::END };
        let end = ended.scored(run_out.public(), dawn(act, &self.kept_back));
        act.put(iteration, (), end);
        act.put((), (), Night { sun_has_risen: true, ..night });
        Ok(fired)
    }
}

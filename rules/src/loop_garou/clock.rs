//! Moving the clock, starting the night over, and ending it for good.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Pace, Ruling, Who, hours, meant_night, moment, tonight};
use crate::ending::keep_as_it_ended;
use crate::model::{Clock, Iteration, Layer, Night, Time};
use crate::queries::{HardNightQueries, NightQueries};
use crate::secrets::disclose::clues::{Befallen, befall};
use std::convert::Infallible;

pub struct SetClock {
    pub time: Time,
}

impl Command for SetClock {
    type Outcome = Befallen;
    type Objection = Infallible;
    const IS_SAYING_SO: bool = true;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (tonight, time) = (tonight(act)?, moment(act, Some(self.time))?.time);
        act.put(tonight, (), Clock { time });
        Ok(befall(act, hours(act)?, time, |_| true)?)
    }
}

/// Its outcome is the new iteration.
pub struct StartOver {
    pub is_final: bool,
}

impl Command for StartOver {
    type Outcome = Iteration;
    type Objection = Infallible;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (ended, see) = (meant_night(act)?.iteration, act.audience_view());
        keep_as_it_ended(see, see.course(), (ended, see.now()), Layer::Table, &mut act.draft);
        let iteration = Iteration(ended.0 + 1);
        act.put((), (), Night { iteration, is_final: self.is_final, sun_has_risen: false });
        Ok(iteration)
    }
}

pub struct Sunrise;

#[derive(Debug)]
pub struct RisenAlready;

impl Command for Sunrise {
    type Outcome = Befallen;
    type Objection = RisenAlready;
    const WHO: Who = Who::Gm;

    fn pace(&self) -> Pace {
        Pace::RunOut
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let night = meant_night(act)?;
        if night.sun_has_risen {
            return Err(Own(RisenAlready));
        }
        act.put((), (), Night { sun_has_risen: true, ..night });
        if act.actor_view.is_hard_night() {
            return Ok(Befallen::default());
        }
        // The last night runs to dawn, so what is still under the seal takes its victims too.
        let hours = hours(act)?;
        Ok(befall(act, hours, hours.dawn, |event| !event.causes.is_empty())?)
    }
}

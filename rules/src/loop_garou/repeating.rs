//! Don't replay what is unchanged: skip it, or stay away from it.

use super::{beat, require_alive};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, hours, moment, tonight};
use crate::loop_garou::facing::{Repetition, repeat_lock};
use crate::loop_garou::fates::{die, harm};
use crate::loop_garou::problems::known_problem;
use crate::loop_garou::whereabouts::go;
use crate::model::{
    Attempt, Band, Beat, CardId, Death, Happened, Iteration, Kind, Moment, ProblemId, Time,
};
use crate::queries::{CardRef, NightQueries, ProblemQueries};

pub struct Avoid {
    pub problem: ProblemId,
    pub pc: CardId,
}

#[derive(Debug, PartialEq)]
pub enum AvoidingObjection {
    FacedTonight,
    AvoidedAlready,
}

impl Command for Avoid {
    type Outcome = ();
    type Objection = AvoidingObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (problem, moment, see) =
            (known_problem(act, self.problem)?.0, moment(act, None)?, act.audience_view());
        if see.attempts(problem).iter().any(|(iteration, _)| *iteration == see.iteration()) {
            return Err(Own(AvoidingObjection::FacedTonight));
        }
        if see.is_avoided(problem) {
            return Err(Own(AvoidingObjection::AvoidedAlready));
        }
        act.own_card(self.pc, &[Kind::Pc])?;
        beat(act, moment, self.pc, None, Happened::Avoided(problem));
        Ok(())
    }
}

/// Lives a PC's last night again, with no dice, up to the time when it differs.
pub struct Replay {
    pub pc: CardId,
    pub until: Option<Time>,
}

#[derive(Debug, Default)]
pub struct Replayed {
    pub steps: Vec<(Time, ReplayStep)>,
    /// Every PC is now dead.
    pub ends_the_night: bool,
}

#[derive(Debug)]
pub enum ReplayStep {
    Lived(Beat),
    Repeated(ProblemId, Repetition),
    /// The night differs from here.
    NowAvoided(ProblemId),
    NowEnds(ProblemId, Band),
}

#[derive(Debug)]
pub struct NoLastNight;

impl Command for Replay {
    type Outcome = Replayed;
    type Objection = NoLastNight;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (pc, see, hours) =
            (act.own_card(self.pc, &[Kind::Pc])?, act.audience_view(), hours(act)?);
        let tonight = tonight(act)?;
        let last = tonight.previous().ok_or(Own(NoLastNight))?;
        require_alive(act, pc.id)?;
        moment(act, self.until)?;
        let own = |iteration| {
            let beats = see.table.under::<Beat>(iteration).map(|(_, beat)| beat);
            beats.filter(|beat| beat.who == pc.id || beat.at == Some(pc.id))
        };
        let minute = |beat: &Beat| hours.minute_index(beat.time);
        let reached = own(tonight)
            .filter(|beat| !matches!(beat.what, Happened::Avoided(_)))
            .map(minute)
            .max();
        let mut beats =
            Vec::from_iter(own(last).filter(|beat| !own(tonight).any(|done| done == *beat)));
        beats.retain(|beat| reached.is_none_or(|reached| minute(beat) >= reached));
        beats
            .retain(|beat| self.until.is_none_or(|until| minute(beat) < hours.minute_index(until)));
        beats.sort_by_key(|beat| minute(beat));
        let mut replayed = Replayed::default();
        for then in beats {
            let moment = Moment { iteration: tonight, time: then.time };
            let step = match then.what {
                Happened::Faced(problem) => meet_again(act, pc.id, problem, (last, moment))?,
                _ => {
                    replayed.ends_the_night |= live_again(act, pc, then, (last, moment));
                    Some(ReplayStep::Lived(then.clone()))
                }
            };
            let differs = matches!(step, Some(ReplayStep::NowAvoided(_) | ReplayStep::NowEnds(..)));
            replayed.steps.extend(step.map(|step| (then.time, step)));
            if differs || matches!(then.what, Happened::Died(_)) {
                break;
            }
        }
        Ok(replayed)
    }
}

fn meet_again(
    act: &mut ActContext,
    pc: CardId,
    faced: ProblemId,
    (last, moment): (Iteration, Moment),
) -> Result<Option<ReplayStep>, Denial> {
    let see = act.audience_view();
    let problem = see.same_problem(faced);
    let Some((lock, then)) = see.lock(problem).zip(see.attempt_in(faced, last)) else {
        return Ok(None);
    };
    Ok(Some(match lock.attempt.band {
        _ if see.is_avoided(problem) => ReplayStep::NowAvoided(problem),
        band if band != then.band => ReplayStep::NowEnds(problem, band),
        _ => {
            known_problem(act, problem)?;
            let attempt =
                Attempt { pc, time: moment.time, die: lock.attempt.die, ..Attempt::default() };
            ReplayStep::Repeated(problem, repeat_lock(act, problem, lock, attempt, moment))
        }
    }))
}

/// Returns whether the last PC died of it.
fn live_again(
    act: &mut ActContext,
    pc: CardRef,
    then: &Beat,
    (last, moment): (Iteration, Moment),
) -> bool {
    match (&then.what, then.at) {
        (Happened::Moved, Some(place)) => go(act, then.who, place, moment),
        (Happened::Hurt(_) | Happened::Bitten, _) => harm(act, pc.id, moment, then.what.clone()),
        (Happened::Died(_), _) => {
            let death = act.actor_view.table.get::<Death>(pc.id, last);
            return death.is_some_and(|death| die(act, pc, moment.iteration, death.clone()));
        }
        _ => _ = beat(act, moment, pc.id, then.at, then.what.clone()),
    }
    false
}

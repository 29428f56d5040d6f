//! Don't replay what is unchanged: skip it, or stay away from it.

use super::{beat, require_alive};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, hours, moment, moment_of, tonight};
use crate::loop_garou::facing::{Repetition, doubt, repeat_lock};
use crate::loop_garou::fates::{die, harm};
use crate::loop_garou::problems::known_problem;
use crate::loop_garou::whereabouts::{go, hand_over};
use crate::model::{
    Attempt, Band, Beat, CardId, Course, Death, Happened, Hours, Iteration, Kind, Layer, Moment,
    ProblemId, Spot, Stay, Tick, Time,
};
use crate::queries::{
    Assumptions, CardQueries, CardRef, NightQueries, ProblemQueries, RoadQueries, work_out,
};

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
        let (problem, moment, see) = (
            known_problem(act, self.problem)?.0,
            moment_of(act, None, [self.pc])?,
            act.audience_view(),
        );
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
    /// Its lock lacks these.
    InDoubt(ProblemId, Repetition, Vec<CardId>),
    /// A walk has ended at this time, too late for what came next.
    TooLate(Time),
    /// A thing is not taken, or not given, since this other card holds it tonight.
    HeldBy(CardId, CardId),
}

#[derive(Debug)]
pub struct NoLastNight;

impl Command for Replay {
    type Outcome = Replayed;
    type Objection = NoLastNight;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (pc, see, hours) =
            (act.own_card(self.pc, &[Kind::Pc])?, act.audience_view(), hours(act)?);
        let tonight = tonight(act)?;
        let last = tonight.previous().ok_or(Own(NoLastNight))?;
        require_alive(act, pc.id, see.clock_of(pc.id, hours))?;
        moment(act, self.until)?;
        let last_night = work_out(see, last, None, &Assumptions::default());
        let held_by = |course: &Course, thing, time| {
            let stay = course.stay(thing, Tick::before(hours, time))?;
            Some(stay.spot)
        };
        let is_own = |iteration, beat: &Beat| match beat.what {
            _ if beat.who == pc.id || beat.at == Some(pc.id) => true,
            Happened::Died(_) => see
                .table
                .get::<Death>(beat.who, iteration)
                .is_some_and(|death| death.by == Some(pc.id)),
            Happened::Moved => {
                held_by(
                    if iteration == last { &last_night } else { see.course() },
                    beat.who,
                    beat.time,
                ) == Some(Spot::At(pc.id))
            }
            _ => false,
        };
        let own = |iteration| {
            let beats = see.table.under::<Beat>(iteration);
            let void = &last_night.void;
            let lived = beats.filter(move |(number, _)| {
                iteration != last || !void.contains(&(Layer::Table, *number))
            });
            lived.map(|(_, beat)| beat).filter(move |beat| is_own(iteration, beat))
        };
        let minute = |beat: &Beat| hours.minute_index(beat.time);
        let is_a_step = |beat: &&Beat| {
            !matches!(beat.what, Happened::Avoided(_))
                && (beat.who == pc.id || beat.at == Some(pc.id))
        };
        let reached = own(tonight).filter(is_a_step).map(minute).max();
        let mut beats =
            Vec::from_iter(own(last).filter(|beat| !own(tonight).any(|done| done == *beat)));
        beats.retain(|beat| reached.is_none_or(|reached| minute(beat) >= reached));
        beats
            .retain(|beat| self.until.is_none_or(|until| minute(beat) < hours.minute_index(until)));
        beats.sort_by_key(|beat| minute(beat));
        let (mut replayed, mut arrived) = (Replayed::default(), None);
        for then in beats {
            if let Some(time) = arrived.filter(|time| hours.minute_index(*time) > minute(then)) {
                replayed.steps.push((then.time, ReplayStep::TooLate(time)));
                break;
            }
            let then = &walked_tonight(act, hours, then);
            arrived = matches!(then.what, Happened::Walked { .. }).then_some(then.time).or(arrived);
            let moment = Moment { iteration: tonight, time: then.time };
            let step = match then.what {
                Happened::Faced(problem) => meet_again(act, pc.id, problem, (last, moment))?,
                Happened::Moved if then.who != pc.id => Some(hand_over_again(
                    act,
                    pc.id,
                    then,
                    held_by(&last_night, then.who, then.time),
                    moment,
                )),
                Happened::Died(_)
                    if act
                        .so_far()
                        .public()
                        .course()
                        .death(then.who, Tick::on_the_clock(hours, then.time))
                        .is_some() =>
                {
                    None
                }
                _ => {
                    replayed.ends_the_night |= live_again(act, then, (last, moment));
                    Some(ReplayStep::Lived(then.clone()))
                }
            };
            let differs = matches!(
                step,
                Some(ReplayStep::NowAvoided(_) | ReplayStep::NowEnds(..) | ReplayStep::InDoubt(..))
            );
            replayed.steps.extend(step.map(|step| (then.time, step)));
            if differs || (then.who == pc.id && matches!(then.what, Happened::Died(_))) {
                break;
            }
        }
        Ok(replayed)
    }
}

/// Last night's walk ends later if the PC is now further off or busy, or the road is longer.
fn walked_tonight(act: &ActContext, hours: &Hours, then: &Beat) -> Beat {
    let (Happened::Walked { left, with }, Some(to)) = (&then.what, then.at) else {
        return then.clone();
    };
    let table = act.so_far();
    let (see, course) = (table.public(), table.public().course());
    let left = course.reached.get(&then.who).map_or(*left, |free| hours.latest(*left, *free));
    let from = course.outermost(then.who, Tick::on_the_clock(hours, left));
    let minutes =
        from.and_then(|(Spot::At(from) | Spot::OnTheWayTo(from))| see.minutes_between(from, to));
    let time = hours.latest(then.time, hours.later(left, minutes.unwrap_or(0)));
    Beat { time, what: Happened::Walked { left, with: with.clone() }, ..then.clone() }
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
            let attempt = Attempt {
                pc,
                time: moment.time,
                die: lock.attempt.die,
                helpers: then.helpers.clone(),
                ..Attempt::default()
            };
            let again = repeat_lock(act, problem, lock, attempt, moment);
            match doubt(act, problem, pc, moment) {
                missing if missing.is_empty() => ReplayStep::Repeated(problem, again),
                missing => ReplayStep::InDoubt(problem, again, missing),
            }
        }
    }))
}

/// Returns whether the last PC died of it.
fn live_again(act: &mut ActContext, then: &Beat, (last, moment): (Iteration, Moment)) -> bool {
    match (&then.what, then.at) {
        (Happened::Moved, Some(place)) => go(act, then.who, place, moment),
        (Happened::Hurt(_) | Happened::Bitten, _) => harm(act, then.who, moment, then.what.clone()),
        (Happened::Died(_), _) => {
            let see = act.audience_view();
            let dying = see.card(then.who).zip(see.get::<Death>(then.who, last));
            return dying
                .is_some_and(|(card, death)| die(act, card, moment.iteration, death.clone()));
        }
        _ => _ = beat(act, moment, then.who, then.at, then.what.clone()),
    }
    false
}

/// A thing changes hands again, unless that would take it from somebody who has it tonight. An NPC
/// who parted with it last night does so again.
fn hand_over_again(
    act: &mut ActContext,
    pc: CardId,
    then: &Beat,
    giver: Option<Spot>,
    moment: Moment,
) -> ReplayStep {
    let table = act.so_far();
    let see = table.public();
    let tick = see.hours().map_or(Tick::END, |hours| Tick::on_the_clock(hours, moment.time));
    if let Some(Stay { spot: spot @ Spot::At(holder), .. }) =
        see.course().stay(then.who, tick).copied()
        && holder != pc
    {
        let may_take = match see.card(holder).map(CardRef::kind) {
            Some(Kind::Pc) => false,
            None | Some(Kind::Place) => then.at == Some(pc),
            Some(_) => giver == Some(spot),
        };
        if !may_take && then.at != Some(holder) {
            return ReplayStep::HeldBy(then.who, holder);
        }
    }
    then.at.into_iter().for_each(|to| hand_over(act, then.who, (then.giver, to), moment));
    ReplayStep::Lived(then.clone())
}

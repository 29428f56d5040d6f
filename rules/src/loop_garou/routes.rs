//! Planning the night.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Refusal, Ruling, hours};
use crate::limits;
use crate::loop_garou::problems::known_problem;
use crate::model::{CardId, Iteration, Kind, Night, Route, RouteAction, Step};
use crate::planning::{NightAhead, Outlook, Recollection, Schedule, fingerprint};
use crate::queries::NightQueries;
use std::ops::Range;

pub struct ChangeRoute {
    pub pc: CardId,
    pub change: RouteChange,
}

/// Steps are counted from 1.
pub enum RouteChange {
    Whole(Vec<RouteAction>),
    /// With no actions, the step is dropped.
    Replace(usize, Vec<RouteAction>),
    /// Before this step, or at the end.
    Insert(Option<usize>, Vec<RouteAction>),
    /// Drops this step and all after it.
    CutFrom(usize),
    CopyNight(Iteration),
    /// The PC goes back to repeating last night.
    Forget,
}

#[derive(Debug)]
pub enum RouteObjection {
    TooLong,
    /// The route has this many.
    NoSuchStep(usize),
    /// This is the last that can be copied.
    NoSuchNight(Option<Iteration>),
    /// The route is no longer the one that the change was meant for.
    HasChanged,
    /// With the schedule that it would have made, and its place in the PC's lane.
    Impossible(Box<Schedule>, usize),
}

fn check_names(act: &mut ActContext, action: &RouteAction) -> Result<(), Denial> {
    match action {
        RouteAction::Go { to, with } => {
            act.card(*to, &[Kind::Place])?;
            act.cards(with, &[Kind::Npc, Kind::Family])?;
        }
        RouteAction::Take { thing, .. } => {
            act.card(*thing, &[Kind::Thing])?;
        }
        RouteAction::Give { thing, to } => {
            act.card(*thing, &[Kind::Thing])?;
            act.card(*to, Kind::HOLDERS)?;
        }
        RouteAction::Face { problem, .. } => {
            known_problem(act, *problem)?;
        }
        RouteAction::Wait(_) => {}
        RouteAction::Suffer { casualty, .. } => {
            act.own_card(casualty.who, Kind::MORTALS)?;
        }
    }
    Ok(())
}

impl Command for ChangeRoute {
    type Outcome = ();
    type Objection = RouteObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let pc = act.own_card(self.pc, &[Kind::Pc])?.id;
        let hours = hours(act)?;
        if act.actor_view.the::<Night>().sun_has_risen {
            return Err(Denial::SunHasRisen.into());
        }
        let mut ahead = NightAhead::of(act.audience_view(), hours);
        let mut past = Recollection::new(ahead.view(), hours);
        let last = ahead.view().iteration().previous();
        let mut steps = past.route(pc);
        let meant_for = act.actor.target.and_then(|target| target.route);
        if meant_for.is_some_and(|seen| seen != fingerprint(steps.iter())) {
            return Err(Own(RouteObjection::HasChanged));
        }

        let count = steps.len();
        let new = match self.change {
            RouteChange::Whole(actions) => splice(act, &mut steps, 0..count, actions)?,
            RouteChange::Replace(number, actions) => {
                splice(act, &mut steps, step_index(number, count)?..number, actions)?
            }
            RouteChange::Insert(before, actions) => {
                let index = match before {
                    Some(number) => step_index(number, count)?,
                    None => steps
                        .iter()
                        .position(|step| step.action == RouteAction::Wait(hours.dawn))
                        .unwrap_or(count),
                };
                splice(act, &mut steps, index..index, actions)?
            }
            RouteChange::CutFrom(number) => {
                steps.truncate(step_index(number, count)?);
                0..0
            }
            RouteChange::CopyNight(night) if night >= Iteration::FIRST && Some(night) <= last => {
                steps = past.steps(pc, night);
                0..0
            }
            RouteChange::CopyNight(_) => return Err(Own(RouteObjection::NoSuchNight(last))),
            RouteChange::Forget => {
                act.remove::<Route>(pc, ());
                return Ok(());
            }
        };
        if steps.len() > limits::ROUTE_STEPS.max(count) {
            return Err(Own(RouteObjection::TooLong));
        }

        act.put(pc, (), Route { steps, night: ahead.view().iteration() });
        ahead.apply(act.draft.clone());
        require_possible(Schedule::of(ahead.view(), hours, false), pc, new).map_err(Own)
    }
}

/// The index of a step that is counted from 1, in a route of `count` steps.
fn step_index(number: usize, count: usize) -> Result<usize, Refusal<RouteObjection>> {
    if (1..=count).contains(&number) {
        Ok(number - 1)
    } else {
        Err(Own(RouteObjection::NoSuchStep(count)))
    }
}

/// Puts actions in place of some steps, and returns where they then stand.
fn splice(
    act: &mut ActContext,
    steps: &mut Vec<Step>,
    replaced: Range<usize>,
    actions: Vec<RouteAction>,
) -> Result<Range<usize>, Denial> {
    for action in &actions {
        check_names(act, action)?;
    }
    let new = replaced.start..replaced.start + actions.len();
    steps.splice(replaced, actions.into_iter().map(Step::from));
    Ok(new)
}

/// Only the `new` steps must be possible, so that a broken route can be mended a step at a time.
fn require_possible(
    schedule: Schedule,
    pc: CardId,
    mut new: Range<usize>,
) -> Result<(), RouteObjection> {
    let Some(lane) = schedule.lane(pc) else { return Ok(()) };
    match new.find(|index| matches!(lane.steps[*index].outlook, Outlook::Impossible(_))) {
        Some(index) => Err(RouteObjection::Impossible(Box::new(schedule), index)),
        None => Ok(()),
    }
}

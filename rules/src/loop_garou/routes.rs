//! Planning the night.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, hours};
use crate::limits;
use crate::loop_garou::problems::known_problem;
use crate::model::{CardId, Iteration, Kind, Night, Route, RouteAction, Step};
use crate::planning::{NightAhead, Outlook, Recollection, Schedule, fingerprint};
use crate::queries::NightQueries;

pub struct ChangeRoute {
    pub pc: CardId,
    pub change: RouteChange,
}

/// Steps are counted from 1.
pub enum RouteChange {
    Whole(Vec<RouteAction>),
    /// With no deeds, the step is dropped.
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
            act.card(*to, &[Kind::Place]).and(act.cards(with, &[Kind::Npc, Kind::Family])).map(drop)
        }
        RouteAction::Take { thing, .. } => act.card(*thing, &[Kind::Thing]).map(drop),
        RouteAction::Give { thing, to } => {
            act.card(*thing, &[Kind::Thing]).and(act.card(*to, Kind::HOLDERS)).map(drop)
        }
        RouteAction::Face { problem, .. } => known_problem(act, *problem).map(drop),
        RouteAction::Wait(_) => Ok(()),
        RouteAction::Suffer { casualty, .. } => act.own_card(casualty.who, Kind::MORTALS).map(drop),
    }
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
        if act
            .actor
            .target
            .and_then(|target| target.route)
            .is_some_and(|seen| seen != fingerprint(steps.iter()))
        {
            return Err(Own(RouteObjection::HasChanged));
        }
        let count = steps.len();
        let index = |number: usize| {
            number
                .checked_sub(1)
                .filter(|index| *index < count)
                .ok_or(Own(RouteObjection::NoSuchStep(count)))
        };
        let (replaced, added) = match self.change {
            RouteChange::Whole(actions) => (0..count, actions),
            RouteChange::Replace(number, actions) => (index(number)?..number, actions),
            RouteChange::Insert(Some(number), actions) => (index(number)?..index(number)?, actions),
            RouteChange::CutFrom(number) => (index(number)?..count, Vec::new()),
            RouteChange::Insert(None, actions) => {
                let dawn =
                    steps.iter().position(|step| step.action == RouteAction::Wait(hours.dawn));
                let end = dawn.unwrap_or(count);
                (end..end, actions)
            }
            RouteChange::CopyNight(night) if night >= Iteration::FIRST && Some(night) <= last => {
                steps = past.steps(pc, night);
                (0..0, Vec::new())
            }
            RouteChange::CopyNight(_) => return Err(Own(RouteObjection::NoSuchNight(last))),
            RouteChange::Forget => {
                act.remove::<Route>(pc, ());
                return Ok(());
            }
        };
        added.iter().try_for_each(|action| check_names(act, action))?;
        let mut new = replaced.start..replaced.start + added.len();
        steps.splice(replaced, added.into_iter().map(Step::from));
        if steps.len() > limits::ROUTE_STEPS.max(count) {
            return Err(Own(RouteObjection::TooLong));
        }
        act.put(pc, (), Route { steps, night: ahead.view().iteration() });
        ahead.apply(act.draft.clone());
        let schedule = Schedule::of(ahead.view(), hours, false);
        let is_impossible = |index: &usize| {
            schedule
                .lane(pc)
                .is_some_and(|lane| matches!(lane.steps[*index].outlook, Outlook::Impossible(_)))
        };
        match new.find(is_impossible) {
            Some(index) => Err(Own(RouteObjection::Impossible(Box::new(schedule), index))),
            None => Ok(()),
        }
    }
}

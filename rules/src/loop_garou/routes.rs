//! Planning the night.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, hours};
use crate::limits;
use crate::loop_garou::problems::known_problem;
use crate::model::{CardId, Deed, Iteration, Kind, Night, Route, Step};
use crate::planning::{NightAhead, Outlook, Recollection, Schedule, fingerprint};
use crate::queries::NightQueries;

pub struct ChangeRoute {
    pub pc: CardId,
    pub change: RouteChange,
}

/// Steps are counted from 1.
pub enum RouteChange {
    Whole(Vec<Deed>),
    /// With no deeds, the step is dropped.
    Replace(usize, Vec<Deed>),
    /// Before this step, or at the end.
    Insert(Option<usize>, Vec<Deed>),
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

fn check_names(act: &mut ActContext, deed: &Deed) -> Result<(), Denial> {
    match deed {
        Deed::Go { to, with } => {
            act.card(*to, &[Kind::Place]).and(act.cards(with, &[Kind::Npc, Kind::Family])).map(drop)
        }
        Deed::Take { thing, .. } => act.card(*thing, &[Kind::Thing]).map(drop),
        Deed::Give { thing, to } => {
            act.card(*thing, &[Kind::Thing]).and(act.card(*to, Kind::HOLDERS)).map(drop)
        }
        Deed::Face { problem, .. } => known_problem(act, *problem).map(drop),
        Deed::Wait(_) => Ok(()),
        Deed::Suffer { casualty, .. } => act.own_card(casualty.who, Kind::MORTALS).map(drop),
    }
}

impl Command for ChangeRoute {
    type Outcome = ();
    type Objection = RouteObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (pc, hours) = (act.own_card(self.pc, &[Kind::Pc])?.id, hours(act)?);
        if act.actor_view.the::<Night>().sun_has_risen {
            return Err(Denial::SunHasRisen.into());
        }
        let mut ahead = NightAhead::of(act.audience_view(), hours);
        let (mut past, last) =
            (Recollection::new(ahead.view(), hours), ahead.view().iteration().previous());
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
            RouteChange::Whole(deeds) => (0..count, deeds),
            RouteChange::Replace(number, deeds) => (index(number)?..number, deeds),
            RouteChange::Insert(Some(number), deeds) => (index(number)?..index(number)?, deeds),
            RouteChange::CutFrom(number) => (index(number)?..count, Vec::new()),
            RouteChange::Insert(None, deeds) => {
                let dawn = steps.iter().position(|step| step.deed == Deed::Wait(hours.dawn));
                let end = dawn.unwrap_or(count);
                (end..end, deeds)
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
        added.iter().try_for_each(|deed| check_names(act, deed))?;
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

//! Planning the night, and playing the plan up to whatever is new.

use super::beat;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, Who, hours, moment, tonight};
use crate::limits;
use crate::loop_garou::facing::repeat_lock;
use crate::loop_garou::fates::{die, harm};
use crate::loop_garou::problems::known_problem;
use crate::loop_garou::whereabouts::hand_over;
use crate::model::{
    Attempt, CardId, Clock, Death, Deed, Happened, Hours, Iteration, Kind, Moment, Night, Route,
    Step, Time,
};
use crate::planning::{NightAhead, Outlook, Recollection, Schedule, Scheduled, fingerprint};
use crate::queries::{CardQueries, NightQueries, ProblemQueries};
use crate::secrets::disclose::clues::{Befallen, befall};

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
            RouteChange::Insert(None, deeds) => (count..count, deeds),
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
        act.put(pc, (), Route { steps });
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

/// Plays every route in the order of the night, up to the first step that needs the table.
pub struct PlayRoutes {
    pub until: Option<Time>,
}

/// How far the routes run without the table.
#[derive(Debug)]
pub struct Run {
    pub schedule: Schedule,
    /// How many steps of the schedule's order are played. A lock in doubt is among them.
    pub played: usize,
    /// The lane and the step that it stops for.
    pub stop: Option<(usize, usize)>,
    pub time: Time,
}

impl Run {
    pub fn of(schedule: Schedule, hours: &Hours, until: Option<Time>) -> Self {
        let is_reached = |(_, step): &(CardId, &Scheduled)| {
            until.is_none_or(|until| until == hours.dawn || hours.minutes(step.starts, until) > 0)
        };
        let reached = Vec::from_iter(schedule.in_order().take_while(is_reached));
        let (played, stop, time) =
            match reached.iter().position(|(pc, step)| step.needs_the_table(*pc)) {
                Some(at) => (
                    at + usize::from(matches!(reached[at].1.outlook, Outlook::InDoubt(..))),
                    Some(schedule.order[at]),
                    reached[at].1.starts,
                ),
                None => (reached.len(), None, until.unwrap_or(hours.dawn)),
            };
        Self { schedule, played, stop, time }
    }
}

#[derive(Debug, PartialEq)]
pub enum RunObjection {
    NightIsOver,
    /// The clock shows this, which is no earlier than `until`.
    AlreadyThen(Time),
    BeforeNightfall,
}

impl Command for PlayRoutes {
    type Outcome = (Run, Befallen);
    type Objection = RunObjection;
    const IS_SAYING_SO: bool = true;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (tonight, hours, see) = (tonight(act)?, hours(act)?, act.audience_view());
        let now = moment(act, None)?.time;
        match self.until {
            _ if see.night_is_over(hours) => return Err(Own(RunObjection::NightIsOver)),
            _ if hours.is_prologue(now) => return Err(Own(RunObjection::BeforeNightfall)),
            Some(until) if hours.minutes(now, until) == 0 => {
                return Err(Own(RunObjection::AlreadyThen(now)));
            }
            _ => {}
        }
        let run = Run::of(Schedule::of(see, hours, false), hours, self.until);
        for (_, step) in run.schedule.in_order().take(run.played) {
            play_step(act, tonight, step)?;
        }
        act.put(tonight, (), Clock { time: run.time });
        let befallen = befall(act, hours, run.time, |_| true)?;
        Ok((run, befallen))
    }
}

fn play_step(act: &mut ActContext, iteration: Iteration, step: &Scheduled) -> Result<(), Denial> {
    let see = act.audience_view();
    for (one, killer) in &step.beats {
        let (moment, who) = (Moment { iteration, time: one.time }, one.who);
        // Last night's places and things may have been struck since.
        let at = one.at.filter(|at| see.card(*at).is_some());
        let leads_nowhere =
            at != one.at && matches!(one.what, Happened::Moved | Happened::Walked { .. });
        if leads_nowhere || see.card(who).is_none() {
            continue;
        }
        act.cards(at.iter().chain([&who]), &[])?;
        match (&one.what, at) {
            (Happened::Moved, Some(to)) => hand_over(act, who, (one.giver, to), moment),
            (Happened::Faced(problem), _) => {
                let (id, _) = known_problem(act, *problem)?;
                let (lock, planned) =
                    see.lock(id).zip(step.attempt.as_ref()).ok_or(Denial::NoSuchProblem(id))?;
                let attempt = Attempt {
                    pc: who,
                    time: one.time,
                    die: planned.die,
                    helpers: planned.helpers.clone(),
                    ..Attempt::default()
                };
                repeat_lock(act, id, lock, attempt, moment);
            }
            (Happened::Hurt(_) | Happened::Bitten, _) => harm(act, who, moment, one.what.clone()),
            (Happened::Died(how), at) => {
                let death = Death {
                    how: how.clone(),
                    by: killer.filter(|by| see.card(*by).is_some()),
                    at,
                    time: one.time,
                    along_with: None,
                };
                let card = act.card(who, &[])?;
                die(act, card, iteration, death);
            }
            _ => _ = beat(act, moment, who, at, one.what.clone()),
        }
    }
    Ok(())
}

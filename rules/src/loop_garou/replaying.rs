//! Don't replay what is unchanged. A step of a route is played again by giving the command that its
//! player would give, so it cannot go otherwise than by hand.

use super::beats::{record_beat, require_alive};
use super::facing::{Face, Facing};
use super::walking::{Wait, Walk};
use super::whereabouts::PutSomewhere;
use crate::act::Refusal::Own;
use crate::act::{
    ActContext, Actor, Command, Denial, Refusal, Ruling, Who, decide, hours, moment, tonight,
};
use crate::model::{
    AwaitedRoll, Beat, CardId, Clock, Happened, Hours, Kind, Moment, ProblemId, Route, RouteAction,
    SeatId, Tick, Time,
};
use crate::pack::Pack;
use crate::planning::{Outlook, Schedule, Scheduled, Turn};
use crate::queries::{Assumptions, Danger, HardNightQueries, NightQueries, assuming, first_danger};
use crate::secrets::disclose::clues::{FiredEvents, fire_due_events};
use crate::secrets::disclose::night::danger_before;
use crate::table::{Draft, Reader, Sight, Table};
use std::convert::Infallible;

/// What a step's own beat says, for the steps that no player has a line for.
struct Inflict(Beat);

impl Command for Inflict {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self(beat) = self;
        let tonight = tonight(act)?;
        act.cards(beat.at.iter().chain([&beat.who]), &[])?;
        record_beat(act, tonight, beat);
        Ok(())
    }
}

/// Decides one step, with no dice. It fails with a denial, or with none if it needs the table.
pub(crate) fn decide_step(
    table: &Table,
    pack: &Pack,
    seat: SeatId,
    pc: CardId,
    step: &Scheduled,
) -> Result<Draft, Option<Denial>> {
    if step.needs_the_table(pc) && !matches!(step.outlook, Outlook::InDoubt(..)) {
        return Err(None);
    }
    let reader = table.public();
    // A hard night keeps the time itself, and says who dies and who helps.
    let is_hard = reader.is_hard_night();
    let time = if is_hard { None } else { Some(step.starts) };
    let put = |card, to| PutSomewhere { time, ..PutSomewhere::new(card, to) };
    match (&step.step.action, step.beats.first()) {
        (RouteAction::Wait(until), _) if is_hard => {
            if is_behind(reader, pc, *until) {
                decide_in_public(table, pack, seat, Wait { pc, until: *until })
            } else {
                Ok(Draft::default())
            }
        }
        (RouteAction::Go { to, .. }, Some(Beat { what: Happened::Walked { with, .. }, .. })) => {
            decide_in_public(
                table,
                pack,
                seat,
                Walk { with: with.clone(), time, ..Walk::new(pc, *to) },
            )
        }
        (RouteAction::Go { to, .. }, Some(_)) if is_hard => {
            decide_in_public(table, pack, seat, Walk::new(pc, *to))
        }
        (RouteAction::Go { to, .. }, Some(_)) => decide_in_public(table, pack, seat, put(pc, *to)),
        (RouteAction::Take { thing, .. }, Some(_)) => {
            decide_in_public(table, pack, seat, put(*thing, pc))
        }
        (RouteAction::Give { thing, to }, Some(_)) => {
            decide_in_public(table, pack, seat, put(*thing, *to))
        }
        (RouteAction::Face { problem, .. }, Some(_)) => decide_in_public(
            table,
            pack,
            seat,
            Face { time, ..facing_again(reader, *problem, pc, step) },
        ),
        (RouteAction::Suffer { .. }, Some(beat)) if !is_hard => {
            decide_in_public(table, pack, seat, Inflict(beat.clone()))
        }
        _ => Ok(Draft::default()),
    }
}

/// Whether a PC's own clock has yet to reach this time.
fn is_behind(reader: Reader, pc: CardId, time: Time) -> bool {
    reader.hours().is_some_and(|hours| hours.minutes(reader.clock_of(pc, hours), time) > 0)
}

fn facing_again(reader: Reader, problem: ProblemId, pc: CardId, step: &Scheduled) -> Face {
    let mut face = Face::new(Facing::Known(problem), pc);
    face.is_replayed = true;
    face.held_back = step.step.delays.iter().map(|delay| delay.who).collect();
    face.held_back.extend(&step.step.missed);

    if let Some(planned) = &step.attempt
        && !reader.is_hard_night()
    {
        let tick = reader.hours().map_or(Tick::END, |hours| Tick::on_the_clock(hours, step.starts));
        let is_alive = |helper: &CardId| reader.course().death(*helper, tick).is_none();
        face.die = Some(planned.die);
        face.helpers = planned.helpers.iter().copied().filter(is_alive).collect();
    }
    face
}

/// Plays routes in the order of the night, up to the first step that needs the table, or the first danger.
pub struct PlayRoutes {
    /// With one PC, their own clock moves, and not the table's.
    pub only: Option<CardId>,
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
        let Some(index) = reached.iter().position(|(pc, step)| step.needs_the_table(*pc)) else {
            let played = reached.len();
            return Self { schedule, played, stop: None, time: until.unwrap_or(hours.dawn) };
        };
        let (_, step) = reached[index];
        let played = index + usize::from(matches!(step.outlook, Outlook::InDoubt(..)));
        let time = step.starts;
        Self { played, stop: Some(schedule.order[index]), time, schedule }
    }

    pub fn steps(&self) -> impl Iterator<Item = (CardId, &Scheduled)> {
        self.schedule.in_order().take(self.played)
    }

    fn assumptions(&self) -> Assumptions<'_> {
        Assumptions { beats: self.schedule.beats(self.played), ..Assumptions::default() }
    }

    /// The new roll that it stops for, and whose that is.
    fn awaited_roll(&self) -> Option<(CardId, AwaitedRoll)> {
        let (lane, index) = self.stop?;
        let lane = &self.schedule.lanes[lane];
        let step = &lane.steps[index];
        let RouteAction::Face { problem, .. } = &step.step.action else {
            return None;
        };
        let Outlook::NewRoll(die) = &step.outlook else {
            return None;
        };
        Some((lane.pc, AwaitedRoll { problem: *problem, die: *die, time: step.starts }))
    }
}

#[derive(Debug)]
pub struct Replayed {
    pub run: Run,
    /// What it has stopped short for.
    pub danger: Option<Danger>,
    pub fired: FiredEvents,
}

#[derive(Debug, PartialEq)]
pub enum RunObjection {
    NightIsOver,
    /// The clock shows this, which is no earlier than `until`.
    AlreadyThen(Time),
    BeforeNightfall,
    /// It is the first night, and the PC has no route.
    NoLastNight,
    /// The rules refuse this PC's step at this time.
    StepIsRefused(CardId, Time),
}

impl Command for PlayRoutes {
    type Outcome = Replayed;
    type Objection = RunObjection;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let now = self.start(act)?;
        let hours = hours(act)?;
        let reader = act.audience_view();

        let schedule = Schedule::for_pcs(reader, hours, false, self.only);
        let mut run = Run::of(schedule, hours, self.until);
        let danger = if self.only.is_some() {
            let course = assuming(reader, &run.assumptions());
            first_danger(reader, &course, hours, [now.time, run.time], self.only)
        } else {
            danger_before(act, &run.assumptions(), run.time)
        };
        if let Some(danger) = danger {
            run = Run::of(run.schedule, hours, Some(danger.time));
        }

        // A preview of them all says only how far they get.
        if self.only.is_some() || act.dice().is_ok() {
            play_steps(act, &run, self.only)?;
        }
        if let Some((pc, roll)) = run.awaited_roll() {
            act.put(now.iteration, pc, roll);
        }
        let Some(pc) = self.only else {
            act.put(now.iteration, (), Clock { time: run.time });
            let fired = fire_due_events(act, hours, run.time, |_| true)?;
            return Ok(Replayed { run, danger, fired });
        };

        // The PC's own clock comes up to where the route has stopped.
        let has_stopped = run.stop.is_some() || danger.is_some();
        if has_stopped && is_behind(act.so_far().public(), pc, run.time) {
            record_beat(act, now.iteration, Beat::new(run.time, pc, None, Happened::Waited));
        }
        Ok(Replayed { run, danger, fired: FiredEvents::default() })
    }
}

impl PlayRoutes {
    /// When the routes start from, if they can.
    fn start(&self, act: &mut ActContext) -> Result<Moment, Refusal<RunObjection>> {
        let reader = act.audience_view();
        let hours = hours(act)?;
        let mut now = moment(act, None)?;
        match self.only {
            None => Who::Gm.check(reader, act.seat)?,
            Some(pc) => {
                act.own_card(pc, &[Kind::Pc])?;
                if reader.iteration().previous().is_none() && reader.get::<Route>(pc, ()).is_none()
                {
                    return Err(Own(RunObjection::NoLastNight));
                }
                now.time = reader.clock_of(pc, hours);
                require_alive(act, pc, now.time)?;
            }
        }
        match self.until {
            _ if reader.night_is_over(hours) => Err(Own(RunObjection::NightIsOver)),
            _ if hours.is_prologue(now.time) => Err(Own(RunObjection::BeforeNightfall)),
            Some(until) if hours.minutes(now.time, until) == 0 => {
                Err(Own(RunObjection::AlreadyThen(now.time)))
            }
            _ => Ok(now),
        }
    }
}

/// For `only` one PC, whose own clock has to keep up with their steps.
fn play_steps(
    act: &mut ActContext,
    run: &Run,
    only: Option<CardId>,
) -> Result<(), Refusal<RunObjection>> {
    let mut table = Table::of(act.audience_view());
    for Turn { pc, step, delayed } in run.schedule.turns(run.played) {
        let Some(first) = step.beats.first() else { continue };
        let refused = |denial: Option<Denial>| {
            denial.map_or(Own(RunObjection::StepIsRefused(pc, step.starts)), Refusal::Denied)
        };

        let is_a_walk = matches!(first.what, Happened::Walked { .. });
        if only.is_some() && !is_a_walk && is_behind(table.public(), pc, step.starts) {
            let wait = Inflict(Beat::new(step.starts, pc, None, Happened::Waited));
            let draft = decide_in_public(&table, act.pack, act.seat, wait).map_err(refused)?;
            table.apply(draft.clone());
            act.draft.extend(draft);
        }

        let decided = match delayed {
            Some(beat) => decide_in_public(&table, act.pack, act.seat, Inflict(beat.clone())),
            None => decide_step(&table, act.pack, act.seat, pc, step),
        };
        let draft = decided.map_err(refused)?;
        table.apply(draft.clone());
        act.draft.extend(draft);
    }
    Ok(())
}

/// Decides a command as a seat that reads only the table, and has no dice.
fn decide_in_public<C: Command>(
    table: &Table,
    pack: &Pack,
    seat: SeatId,
    command: C,
) -> Result<Draft, Option<Denial>> {
    match decide(table, pack, Actor::new(seat, Sight::PUBLIC), None, command) {
        Ok(decision) => Ok(decision.draft),
        Err(Refusal::Denied(Denial::NeedsDice) | Own(_)) => Err(None),
        Err(Refusal::Denied(denial)) => Err(Some(denial)),
    }
}

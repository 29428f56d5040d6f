//! Stepping every route through the night together, in order. It reads only the table, so no secret
//! stops a route.

use super::progress::mark_what_is_done;
use super::schedule::{DelayedBeat, Lane, Outlook, Schedule, Scheduled, StepError};
use super::stepping::Stepper;
use crate::model::{Attempt, Beat, CardId, Happened, Hours, Layer, Route, RouteAction, Step, Time};
use crate::queries::{Assumptions, CardQueries, NightQueries, ProblemQueries, pcs_in_danger};
use crate::table::Reader;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

impl Schedule {
    /// With `worst_of_the_unseen`, events with secret causes are taken to happen.
    pub fn of(reader: Reader, hours: &Hours, worst_of_the_unseen: bool) -> Self {
        Self::for_pcs(reader, hours, worst_of_the_unseen, None)
    }

    /// Every route, or `only` one PC's while the others stay as they are.
    pub fn for_pcs(
        reader: Reader,
        hours: &Hours,
        worst_of_the_unseen: bool,
        only: Option<CardId>,
    ) -> Self {
        let reader = reader.audience_of(Layer::Table);
        let assumed = Assumptions { worst_of_the_unseen, ..Assumptions::default() };
        let mut scheduler = Scheduler {
            reader,
            hours,
            stepper: Stepper::new(reader, hours, &assumed),
            schedule: Schedule::default(),
            queue: BinaryHeap::new(),
            waiting: Vec::new(),
        };
        for (pc, _) in reader.pcs() {
            if only.is_none_or(|only| only == pc.id) {
                scheduler.add_lane(pc.id);
            }
        }
        scheduler.run()
    }
}

/// The order of steps within a minute: things change hands before anybody leaves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Arriving,
    Giving,
    Taking,
    /// Steps that are copied from a night keep the order that they had.
    Recalled(u32),
    Facing,
    /// What another PC does in this minute may yet make it possible.
    TryingAgain,
    Leaving,
    TryingLast,
}

impl Phase {
    fn of(step: &Step) -> Self {
        if let Some(order) = step.order {
            return Self::Recalled(order);
        }
        match step.action {
            RouteAction::Wait(_) | RouteAction::Give { .. } => Self::Giving,
            RouteAction::Take { .. } => Self::Taking,
            RouteAction::Face { .. } | RouteAction::Suffer { .. } => Self::Facing,
            RouteAction::Go { .. } => Self::Leaving,
        }
    }

    /// When a step that has failed in this phase is tried again.
    fn next_try(self) -> Option<Self> {
        [Self::TryingAgain, Self::TryingLast].into_iter().find(|later| *later > self)
    }
}

/// A place in the order of the night.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    minute: u16,
    phase: Phase,
}

/// A lane's next step. The fields are in the order by which it sorts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    slot: Slot,
    lane: usize,
    index: usize,
}

/// A beat of a lock that has been met, until its slot comes.
struct Waiting {
    slot: Slot,
    beat: Beat,
    lane: usize,
    /// The place of its facing in the schedule's order.
    facing: usize,
}

struct Scheduler<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    stepper: Stepper<'a>,
    schedule: Schedule,
    queue: BinaryHeap<Reverse<Queued>>,
    /// Sorted by slot.
    waiting: Vec<Waiting>,
}

impl Scheduler<'_> {
    fn add_lane(&mut self, pc: CardId) {
        let reader = self.reader;
        let now = reader.clock_of(pc, self.hours);
        let past = &mut self.stepper.past;
        let mut steps =
            Vec::from_iter(past.route(pc).into_iter().map(|step| Scheduled::at(now, step)));
        let has_strayed = mark_what_is_done(reader, &mut steps, past.lived(pc, reader.iteration()));

        // Somebody who has gone out of their way to where harm is due means to be there for it.
        let is_planned = reader.get::<Route>(pc, ()).is_some();
        let stays_put = has_strayed && !is_planned && is_where_harm_is_due(reader, pc);
        if stays_put {
            for step in steps.iter_mut().filter(|step| step.outlook != Outlook::Done) {
                step.outlook = Outlook::Moot;
            }
        }
        self.schedule.lanes.push(Lane { pc, is_planned, steps, ends: now });
        if !stays_put {
            self.queue_next_step(self.schedule.lanes.len() - 1, 0);
        }
    }

    /// Queues the first step of a lane, from `first` on, that has not been played.
    fn queue_next_step(&mut self, lane: usize, first: usize) {
        let steps = &self.schedule.lanes[lane].steps;
        let Some(index) = (first..steps.len()).find(|at| steps[*at].outlook != Outlook::Done)
        else {
            return;
        };
        let minute = self.hours.minute_index(self.start_of(lane, index));
        let step = &steps[index].step;
        let mut phase = Phase::of(step);

        // Only what was really done before a lock struck may go before it again.
        let is_this_lane_s =
            |waiting: &Waiting| waiting.lane == lane && waiting.slot.minute == minute;
        if step.order.is_none() && self.waiting.iter().any(is_this_lane_s) {
            phase = phase.max(Phase::Facing);
        }
        let slot = Slot { minute, phase };
        self.queue.push(Reverse(Queued { slot, lane, index }));
    }

    /// When the PC is free, unless the step was taken on the road and still follows a walk.
    fn start_of(&self, lane: usize, index: usize) -> Time {
        let Lane { steps, ends, .. } = &self.schedule.lanes[lane];
        let earlier = &steps[..index];
        if let Some(before_arrival) = steps[index].step.before_arrival
            && let Some(previous) = earlier.last()
            && let Some(walk) = earlier.iter().rfind(|other| other.step.before_arrival.is_none())
            && matches!(walk.step.action, RouteAction::Go { .. })
        {
            let earliest = self.hours.latest(previous.starts, self.reader.time(self.hours));
            let left_to_walk = self.hours.minutes(earliest, *ends);
            return self.hours.later(earliest, left_to_walk.saturating_sub(before_arrival));
        }
        *ends
    }

    fn run(mut self) -> Schedule {
        while let Some(Reverse(next)) = self.queue.pop() {
            let due = self.waiting.partition_point(|waiting| waiting.slot < next.slot);
            self.write_waiting_beats(due);

            if next.slot.phase == Phase::Arriving {
                self.arrive(next);
            } else {
                self.try_step(next);
            }
        }
        self.write_waiting_beats(self.waiting.len());
        self.schedule
    }

    fn arrive(&mut self, Queued { lane, index, .. }: Queued) {
        let step = &self.schedule.lanes[lane].steps[index];
        self.stepper.night.run_to(step.ends);
        for walk in &step.beats {
            self.stepper.night.assume(walk, None);
        }
    }

    fn try_step(&mut self, queued: Queued) {
        let Queued { slot, index, .. } = queued;
        let starts = self.start_of(queued.lane, index);
        self.stepper.night.run_to(starts);

        let lane = &mut self.schedule.lanes[queued.lane];
        let is_moot = waits_for_dawn(self.hours, lane, index)
            || came_of_a_roll_that_has_changed(self.reader, lane, index);
        let step = &mut lane.steps[index];
        step.starts = starts;
        step.ends = starts;
        step.from = self.stepper.spot(lane.pc);

        let played = if is_moot { Ok(Outlook::Moot) } else { self.stepper.play(lane.pc, step) };
        if let Err(StepError::HeldBy(..) | StepError::NotHeld(_) | StepError::Elsewhere(..)) =
            played
            && let Some(phase) = slot.phase.next_try()
        {
            self.queue.push(Reverse(Queued { slot: Slot { phase, ..slot }, ..queued }));
            return;
        }
        step.outlook = played.unwrap_or_else(Outlook::Impossible);
        lane.ends = self.hours.latest(lane.ends, step.ends);

        let facing = self.schedule.order.len();
        self.schedule.order.push((queued.lane, index));
        for (order, beat) in self.stepper.held_back.drain(..) {
            let slot = Slot { phase: Phase::Recalled(order), ..slot };
            let place = self.waiting.partition_point(|other| other.slot <= slot);
            self.waiting.insert(place, Waiting { slot, beat, lane: queued.lane, facing });
        }

        if let Some(Beat { what: Happened::Walked { .. }, .. }) = step.beats.first() {
            let slot = Slot { minute: self.hours.minute_index(step.ends), phase: Phase::Arriving };
            self.queue.push(Reverse(Queued { slot, ..queued }));
        }
        self.queue_next_step(queued.lane, index + 1);
    }

    /// Writes the first `count` of them, but for those whose victims have died meanwhile.
    fn write_waiting_beats(&mut self, count: usize) {
        for Waiting { beat, facing, .. } in self.waiting.drain(..count) {
            if self.stepper.is_dead(beat.who) {
                continue;
            }
            let (lane, index) = self.schedule.order[facing];
            self.stepper.write(&mut self.schedule.lanes[lane].steps[index], beat.clone());
            let after = self.schedule.order.len();
            self.schedule.delayed.push(DelayedBeat { beat, facing, after });
        }
    }
}

/// Whether a PC who went no further tonight would meet an event that kills or hurts.
fn is_where_harm_is_due(reader: Reader, pc: CardId) -> bool {
    let course = reader.course();
    let mut to_come = course.events.iter().filter(|event| event.tick >= reader.tick_of(pc));
    to_come.any(|event| event.has_victims() && pcs_in_danger(reader, course, event).contains(&pc))
}

/// A planned step that is kept behind a wait until dawn is never taken.
fn waits_for_dawn(hours: &Hours, lane: &Lane, index: usize) -> bool {
    let until_dawn = RouteAction::Wait(hours.dawn);
    lane.ends == hours.dawn
        && lane.steps[index].step.order.is_none()
        && lane.steps[..index].iter().any(|earlier| earlier.step.action == until_dawn)
}

/// What a PC suffered some minutes after a roll, with nothing between, came of that roll.
fn came_of_a_roll_that_has_changed(reader: Reader, lane: &Lane, index: usize) -> bool {
    let is_their_own = |step: &Scheduled| match &step.step.action {
        RouteAction::Suffer { casualty, .. } => casualty.who == lane.pc,
        _ => false,
    };
    if !is_their_own(&lane.steps[index]) {
        return false;
    }

    let is_idle = |step: &Scheduled| is_their_own(step) || step.is_a_wait();
    let Some(before) = lane.steps[..index].iter().rfind(|step| !is_idle(step)) else {
        return false;
    };
    let RouteAction::Face { problem, .. } = before.step.action else { return false };

    reader.is_avoided(problem)
        || matches!(before.outlook, Outlook::NewRoll(_))
        || reader.attempt_in(problem, reader.iteration()).is_some_and(Attempt::was_rolled)
}

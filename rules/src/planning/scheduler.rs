//! Stepping every route through the night together. It reads only the table, so no secret stops a route.

use super::lived::Lived;
use super::{Caution, Lane, Outlook, Recollection, Schedule, Scheduled, StepError, Venue};
use crate::model::{
    Attempt, Band, Beat, CardId, Course, Happened, Hours, Iteration, Kind, Layer, Preparation,
    Problem, ProblemId, Route, RouteAction, Spot, Step, Tick,
};
use crate::queries::{
    Assumptions, CardQueries, CardRef, Doing, NightQueries, ProblemQueries, RoadQueries, Unfolding,
    Ways, aftermath_of, befalling,
};
use crate::table::Reader;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::mem::discriminant;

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

    fn after_a_snag(self) -> Option<Self> {
        [Self::TryingAgain, Self::TryingLast].into_iter().find(|later| *later > self)
    }
}

struct Scheduler<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    ways: Ways,
    past: Recollection<'a>,
    night: Unfolding<'a>,
    /// The first planned facing of each problem, which any other repeats.
    attempts: HashMap<ProblemId, Attempt>,
}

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
        let night = Unfolding::new(reader, hours, reader.iteration(), None, &assumed);
        let past = Recollection::new(reader, hours);
        Scheduler { reader, hours, ways: reader.ways(), past, night, attempts: HashMap::new() }
            .run(only)
    }
}

fn is_alike(reader: Reader, planned: &RouteAction, played: &RouteAction) -> bool {
    match (planned, played) {
        (RouteAction::Go { to, .. }, RouteAction::Go { to: went, .. }) => to == went,
        (RouteAction::Take { thing, .. }, RouteAction::Take { thing: took, .. }) => thing == took,
        (RouteAction::Face { problem, .. }, RouteAction::Face { problem: faced, .. }) => {
            reader.same_problem(*problem) == *faced
        }
        (RouteAction::Suffer { casualty, .. }, RouteAction::Suffer { casualty: suffered, .. }) => {
            casualty.who == suffered.who
                && discriminant(&casualty.what) == discriminant(&suffered.what)
        }
        _ => planned == played,
    }
}

/// Marks the steps that have been played. A walk counts only while all before it do, since the
/// same place may come up again.
fn pass_over(reader: Reader, steps: &mut [Scheduled], played: &[Lived]) {
    let mut left = Vec::from_iter(
        played.iter().map(|one| Some((one.step.action.clone(), one.starts, one.ends))),
    );
    let mut reached = 0;
    let mut is_unbroken = true;
    for index in 0..steps.len() {
        let action = &steps[index].step.action;
        let first = match action {
            RouteAction::Wait(_) => continue,
            RouteAction::Go { .. } if !is_unbroken => continue,
            RouteAction::Go { .. } => reached,
            _ => 0,
        };
        let found = (first..left.len())
            .find(|at| left[*at].as_ref().is_some_and(|one| is_alike(reader, action, &one.0)));
        let Some((at, (played, starts, ends))) = found.and_then(|at| Some((at, left[at].take()?)))
        else {
            // A facing may have been avoided, and a death may have had no victim.
            is_unbroken &= !matches!(action, RouteAction::Go { .. });
            continue;
        };
        reached = if matches!(played, RouteAction::Go { .. }) { at } else { reached };
        steps[index].outlook = Outlook::Done;
        steps[index].starts = starts;
        steps[index].ends = ends;
        for wait in steps[..index]
            .iter_mut()
            .rev()
            .take_while(|one| matches!(one.step.action, RouteAction::Wait(_)))
        {
            wait.outlook = Outlook::Done;
            wait.starts = starts;
            wait.ends = starts;
        }
    }
}

impl Scheduler<'_> {
    fn lane(&mut self, pc: CardId) -> Lane {
        let now = self.reader.clock_of(pc, self.hours);
        let pending = |step| Scheduled::at(now, step);
        let mut steps = Vec::from_iter(self.past.route(pc).into_iter().map(pending));
        pass_over(self.reader, &mut steps, self.past.lived(pc, self.reader.iteration()));
        Lane { pc, is_planned: self.reader.get::<Route>(pc, ()).is_some(), steps, ends: now }
    }

    fn run(mut self, only: Option<CardId>) -> Schedule {
        let hours = self.hours;
        let pcs =
            self.reader.pcs().map(|(pc, _)| pc.id).filter(|pc| only.is_none_or(|only| only == *pc));
        let mut lanes = Vec::from_iter(pcs.map(|pc| self.lane(pc)));
        let mut order = Vec::new();
        let next = |lane: &Lane, number: usize, first: usize| {
            let index =
                (first..lane.steps.len()).find(|at| lane.steps[*at].outlook != Outlook::Done)?;
            Some(Reverse((
                hours.minute_index(lane.ends),
                Phase::of(&lane.steps[index].step),
                number,
                index,
            )))
        };
        let mut queue = BinaryHeap::from_iter(
            lanes.iter().enumerate().filter_map(|(number, lane)| next(lane, number, 0)),
        );
        while let Some(Reverse((minute, phase, number, index))) = queue.pop() {
            let lane = &mut lanes[number];
            let waits_for_dawn = lane.ends == hours.dawn
                && lane.steps[index].step.order.is_none()
                && lane.steps[..index]
                    .iter()
                    .any(|one| one.step.action == RouteAction::Wait(hours.dawn));
            let is_moot = waits_for_dawn || self.came_of_a_roll_that_has_changed(lane, index);
            let pc = lane.pc;
            let step = &mut lane.steps[index];
            self.night.run_to(lane.ends);
            if phase == Phase::Arriving {
                step.beats.iter().for_each(|walk| self.night.assume(walk, None));
                queue.extend(next(lane, number, index + 1));
                continue;
            }
            step.starts = lane.ends;
            step.ends = lane.ends;
            step.from = self.spot(pc);
            let played = if is_moot { Ok(Outlook::Moot) } else { self.play(pc, step) };
            step.outlook = match (played, phase.after_a_snag()) {
                (
                    Err(StepError::HeldBy(..) | StepError::NotHeld(_) | StepError::Elsewhere(..)),
                    Some(later),
                ) => {
                    queue.push(Reverse((minute, later, number, index)));
                    continue;
                }
                (outlook, _) => outlook.unwrap_or_else(Outlook::Impossible),
            };
            order.push((number, index));
            lane.ends = step.ends;
            match step.beats.first() {
                Some(Beat { what: Happened::Walked { .. }, .. }) => queue.push(Reverse((
                    hours.minute_index(step.ends),
                    Phase::Arriving,
                    number,
                    index,
                ))),
                _ => queue.extend(next(lane, number, index + 1)),
            }
        }
        Schedule { lanes, order }
    }

    fn course(&self) -> &Course {
        self.night.course()
    }

    fn spot(&self, card: CardId) -> Option<Spot> {
        match self.kind(card) {
            Some(Kind::Place) => Some(Spot::At(card)),
            _ => self.course().outermost(card, Tick::END),
        }
    }

    fn kind(&self, card: CardId) -> Option<Kind> {
        self.reader.card(card).map(CardRef::kind)
    }

    fn is_dead(&self, card: CardId) -> bool {
        self.course().deaths.contains_key(&card)
    }

    /// Where a card is, if that is known not to be where the step starts.
    fn away(&self, card: CardId, step: &Scheduled) -> Option<Spot> {
        let is_somewhere = |spot: &Spot| self.kind(spot.card()) == Some(Kind::Place);
        self.spot(card)
            .filter(|spot| is_somewhere(spot) && step.from.is_some_and(|here| here != *spot))
    }

    fn write(&mut self, step: &mut Scheduled, beat: Beat) {
        self.night.assume(&beat, step.attempt.as_ref());
        step.beats.push(beat);
    }

    /// What befell a PC some minutes after a roll, with nothing between, came of that roll.
    fn came_of_a_roll_that_has_changed(&self, lane: &Lane, index: usize) -> bool {
        let is_their_own = |one: &Scheduled| matches!(&one.step.action, RouteAction::Suffer { casualty, .. } if casualty.who == lane.pc);
        let is_idle =
            |one: &&Scheduled| is_their_own(one) || matches!(one.step.action, RouteAction::Wait(_));
        let Some(before) = lane.steps[..index].iter().rfind(|one| !is_idle(one)) else {
            return false;
        };
        let RouteAction::Face { problem, .. } = before.step.action else { return false };

        let tonight = self.reader.attempt_in(problem, self.reader.iteration());
        let has_changed = self.reader.is_avoided(problem)
            || matches!(before.outlook, Outlook::NewRoll(_))
            || tonight.is_some_and(Attempt::was_rolled);
        has_changed && is_their_own(&lane.steps[index])
    }

    /// A step is judged by how things stand once the events that came before it have happened.
    fn catch_up_with(&mut self, pc: CardId, step: &Scheduled) {
        let (who, at, what) = match &step.step.action {
            RouteAction::Go { to, .. } => (pc, Some(*to), Happened::Moved),
            RouteAction::Take { thing, .. } => (*thing, Some(pc), Happened::Moved),
            RouteAction::Give { thing, to } => (*thing, Some(*to), Happened::Moved),
            RouteAction::Face { problem, die: None } => (pc, None, Happened::Faced(*problem)),
            RouteAction::Suffer { casualty, .. } => {
                (casualty.who, casualty.at, casualty.what.clone())
            }
            RouteAction::Face { .. } | RouteAction::Wait(_) => return,
        };
        if let Some(doing) = Doing::of(self.reader, &Beat::new(step.starts, who, at, what), None) {
            self.night.catch_up_with(step.starts, doing);
        }
    }

    /// A PC who falls to somebody else's roll has still done what they did in that minute.
    fn is_a_last_blow(&self, pc: CardId, step: &Scheduled) -> bool {
        let course = self.course();
        let is_a_blow = matches!(&step.step.action, RouteAction::Suffer { casualty, .. } if casualty.by == Some(pc));
        let has_faced =
            course.meetings.values().flatten().any(|met| (met.who, met.time) == (pc, step.starts));
        is_a_blow
            && !has_faced
            && course.deaths.get(&pc).is_some_and(|death| death.time == step.starts)
    }

    fn play(&mut self, pc: CardId, step: &mut Scheduled) -> Result<Outlook, StepError> {
        let time = step.starts;
        let action = step.step.action.clone();
        if self.is_dead(pc) && !self.is_a_last_blow(pc, step) {
            return Err(StepError::Dead(pc));
        }
        if action.cards().first().is_some_and(|card| self.kind(*card).is_none()) {
            return Err(StepError::Struck);
        }
        self.catch_up_with(pc, step);
        match action {
            RouteAction::Wait(until) => step.ends = self.hours.latest(time, until),
            RouteAction::Go { to, with } => self.walk(pc, to, with, step)?,
            RouteAction::Take { thing, from } => {
                let holder = self
                    .course()
                    .stay(thing, Tick::END)
                    .map(|stay| stay.spot.card())
                    .filter(|holder| *holder != pc);
                let keeps_it = |holder: &CardId| match self.kind(*holder) {
                    _ if self.is_dead(*holder) => false,
                    None | Some(Kind::Place) => false,
                    Some(Kind::Pc) => true,
                    Some(kind) => from.map_or(kind == Kind::Wolf, |from| from != *holder),
                };
                if let Some(holder) = holder.filter(keeps_it) {
                    return Err(StepError::HeldBy(thing, holder));
                }
                self.hand_over(thing, (None, pc), thing, step)?
            }
            RouteAction::Give { thing, to } => {
                if self.course().stay(thing, Tick::END).map(|stay| stay.spot) != Some(Spot::At(pc))
                {
                    return Err(StepError::NotHeld(thing));
                }
                let kind = self.kind(to).ok_or(StepError::Struck)?;
                if self.is_dead(to) {
                    return Err(StepError::Dead(to));
                }
                self.hand_over(thing, ((kind != Kind::Pc).then_some(pc), to), to, step)?
            }
            RouteAction::Face { problem, die } => {
                return self.face(pc, self.reader.same_problem(problem), die, step);
            }
            RouteAction::Suffer { casualty, time: then, at } => {
                let is_there = time == then && at.is_none_or(|at| self.away(at, step).is_none());
                if !is_there && casualty.what != Happened::Moved {
                    return Ok(Outlook::Moot);
                }
                match befalling(self.reader, self.course(), &casualty, pc, time, Tick::END) {
                    Some(beat) => self.write(step, beat),
                    None => return Ok(Outlook::Moot),
                }
            }
        }
        Ok(Outlook::Plain)
    }

    fn walk(
        &mut self,
        pc: CardId,
        to: CardId,
        mut with: Vec<CardId>,
        step: &mut Scheduled,
    ) -> Result<(), StepError> {
        let left = step.starts;
        let at = Some(to);
        if step.step.is_from_afar {
            self.write(step, Beat::new(left, pc, at, Happened::Moved));
            return Ok(());
        }
        let minutes = step.from.and_then(|from| self.ways.minutes(from.card(), to)).unwrap_or(0);
        if minutes > self.hours.minutes(left, self.hours.dawn) {
            return Err(StepError::PastDawn);
        }
        with.retain(|one| self.kind(*one).is_some() && !self.is_dead(*one));
        step.cautions = self.strays(&with, step);
        step.ends = self.hours.later(left, minutes);
        let walk = Beat::new(step.ends, pc, at, Happened::Walked { left, with });
        self.night.assume_setting_out(left, &walk);
        step.beats.push(walk);
        Ok(())
    }

    fn strays(&self, people: &[CardId], step: &Scheduled) -> Vec<Caution> {
        let living = people
            .iter()
            .filter(|one| self.kind(**one) != Some(Kind::Thing) && !self.is_dead(**one));
        living.filter_map(|one| Some(Caution::Stray(*one, self.away(*one, step)?))).collect()
    }

    /// `near` is what the PC has to be with.
    fn hand_over(
        &mut self,
        thing: CardId,
        (giver, to): (Option<CardId>, CardId),
        near: CardId,
        step: &mut Scheduled,
    ) -> Result<(), StepError> {
        if let Some(spot) = self.away(near, step).filter(|_| !step.step.is_from_afar) {
            return Err(StepError::Elsewhere(near, spot));
        }
        self.write(
            step,
            Beat { giver, ..Beat::new(step.starts, thing, Some(to), Happened::Moved) },
        );
        Ok(())
    }

    fn face(
        &mut self,
        pc: CardId,
        id: ProblemId,
        die: Option<Preparation>,
        step: &mut Scheduled,
    ) -> Result<Outlook, StepError> {
        let reader = self.reader;
        let time = step.starts;
        let problem = reader.get::<Problem>(id, ()).ok_or(StepError::Struck)?;
        let lock = reader.lock(id);
        if reader.is_avoided(id) {
            return Ok(Outlook::Moot);
        }
        match self.past.venue(id) {
            _ if step.step.is_from_afar => {}
            Some(Venue::Certain(place)) if self.away(place, step).is_some() => {
                return Err(StepError::FacedAt(place));
            }
            Some(Venue::Likely(place)) if self.away(place, step).is_some() => {
                step.cautions.push(Caution::LikelyAt(place))
            }
            _ => {}
        }
        let die = die.or(lock.map(|lock| lock.attempt.die)).or(problem.least).unwrap_or_default();
        let beat = Beat::new(time, pc, None, Happened::Faced(id));
        let Some(lock) = lock.filter(|lock| die <= lock.highest) else {
            let is_rolled = lock.is_some_and(|lock| {
                [Iteration::PROLOGUE, reader.iteration()].contains(&lock.iteration)
            });
            match (problem.least, problem.most) {
                _ if is_rolled => return Err(StepError::RolledAlready),
                (Some(least), _) if die < least => return Err(StepError::NeedsAtLeast(least)),
                (_, Some(most)) if die > most => return Err(StepError::AllowsAtMost(most)),
                _ => {
                    step.attempt = Some(Attempt {
                        pc,
                        time,
                        die,
                        band: Band::Acceptable,
                        ..Attempt::default()
                    })
                }
            }
            self.write(step, beat);
            return Ok(Outlook::NewRoll(die));
        };
        let mut helpers =
            reader.attempts(id).last().map(|(_, last)| last.helpers.clone()).unwrap_or_default();
        helpers.retain(|one| {
            self.kind(*one).is_some() && !self.is_dead(*one) && self.away(*one, step).is_none()
        });
        let first = || {
            let band = lock.attempt.band;
            let needs = lock.attempt.needs.clone();
            reader.attempt_in(id, reader.iteration()).cloned().unwrap_or(Attempt {
                pc,
                time,
                die,
                band,
                needs,
                helpers,
                ..Attempt::default()
            })
        };
        let attempt = self.attempts.entry(id).or_insert_with(first).clone();
        step.cautions.extend(self.strays(&attempt.needs, step));
        step.attempt = Some(attempt);
        self.write(step, beat);
        let met = self.course().meetings(id, Tick::END).next_back().ok_or(StepError::Struck)?;
        let band = met.band;
        if !met.missing.is_empty() {
            return Ok(Outlook::InDoubt(band, met.missing.clone()));
        }
        for beat in aftermath_of(reader, self.course(), id, pc, time, Tick::END) {
            self.write(step, beat);
        }
        Ok(Outlook::Locked(band))
    }
}

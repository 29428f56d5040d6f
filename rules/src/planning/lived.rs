//! What each PC did on a night, as the steps of a route.

use crate::model::{
    Again, Beat, CardId, Casualty, Course, Death, Delay, Happened, Hours, Iteration, Kind, Layer,
    Problem, ProblemId, RouteAction, Source, Spot, Step, Tick, Time,
};
use crate::queries::{Assumptions, CardQueries, NightQueries, ProblemQueries, work_out};
use crate::table::Reader;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct Lived {
    pub starts: Time,
    pub ends: Time,
    pub step: Step,
    /// Everywhere that the PC stood in the minute that it ended.
    pub places: Vec<CardId>,
}

pub(super) struct NightLived {
    pub course: Arc<Course>,
    pub by_pc: BTreeMap<CardId, Vec<Lived>>,
}

impl NightLived {
    pub fn recall(reader: Reader, hours: &Hours, iteration: Iteration) -> Self {
        let course = if iteration == reader.iteration() {
            reader.course().clone()
        } else {
            Arc::new(work_out(reader, iteration, None, &Assumptions::default()))
        };
        let is_a_step = |(number, beat): &(u32, &Beat)| {
            let is_void = course.void.contains(&(Layer::Table, *number));
            beat.again.is_a_step() && (!is_void || has_set_out(&course, beat))
        };
        let mut beats = Vec::from_iter(reader.table.under::<Beat>(iteration).filter(is_a_step));
        // Whatever is done in the minute of setting out is done before the walk.
        beats.sort_by_key(|(_, beat)| {
            let takes_time = beat.start() != beat.time;
            (hours.minute_index(beat.start()), takes_time)
        });

        let mut reading =
            Reading { reader, hours, iteration, course: &course, handed: HashMap::new() };
        let mut by_pc = BTreeMap::<CardId, Vec<Lived>>::new();
        for (number, beat) in beats {
            for (pc, step) in reading.steps_of(number, beat) {
                by_pc.entry(pc).or_default().push(Lived {
                    starts: beat.start(),
                    ends: beat.time,
                    step: Step { order: Some(number), ..step },
                    places: reading.places(pc, beat.time),
                });
            }
        }
        Self { course, by_pc }
    }
}

/// Somebody who dies on the road never arrives, but the walk is what took them there.
fn has_set_out(course: &Course, walk: &Beat) -> bool {
    let Happened::Walked { left, .. } = walk.what else { return false };
    let road = walk.at.map(Spot::OnTheWayTo);
    let mut stays = course.stays.get(&walk.who).into_iter().flatten();
    stays.any(|stay| stay.time == left && Some(stay.spot) == road)
}

/// Reads one night's beats, in their order, as the steps of the PCs whose doing they were.
struct Reading<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    iteration: Iteration,
    course: &'a Course,
    /// The last time that each thing changed hands.
    handed: HashMap<CardId, Handing>,
}

struct Handing {
    time: Time,
    to: CardId,
}

impl Reading<'_> {
    fn is(&self, card: CardId, kind: Kind) -> bool {
        self.reader.card(card).is_some_and(|card| card.kind() == kind)
    }

    /// Everywhere that a card stood during a minute.
    fn places(&self, card: CardId, time: Time) -> Vec<CardId> {
        if self.is(card, Kind::Place) {
            return vec![card];
        }
        let before = self.course.stay(card, Tick::before(self.hours, time));
        let stays = self.course.stays.get(&card).into_iter().flatten();
        let during = stays.filter(|stay| stay.time == time);
        before.into_iter().chain(during).filter_map(|stay| stay.spot.reached()).collect()
    }

    /// The steps that a beat stands for, each with its PC.
    fn steps_of(&mut self, number: u32, beat: &Beat) -> Vec<(CardId, Step)> {
        let is_a_pc_s = self.is(beat.who, Kind::Pc);
        let go = |to, with| Step::from(RouteAction::Go { to, with });
        match (&beat.what, beat.at) {
            (Happened::Walked { with, .. }, Some(to)) => {
                let (pcs, others): (Vec<_>, Vec<_>) =
                    with.iter().partition(|companion| self.is(**companion, Kind::Pc));
                let followers = pcs.into_iter().map(|pc| (pc, go(to, Vec::new())));
                followers.chain([(beat.who, go(to, others))]).collect()
            }
            (Happened::Moved, Some(to)) if is_a_pc_s => {
                vec![(beat.who, Step { is_from_afar: true, ..go(to, Vec::new()) })]
            }
            (Happened::Moved, Some(to)) if self.is(beat.who, Kind::Thing) => {
                Vec::from_iter(self.handing(beat, to))
            }
            (Happened::Faced(problem), _) if is_a_pc_s => {
                let problem = self.reader.same_problem(*problem);
                let step = Step {
                    is_from_afar: self.is_faced_from_afar(beat, problem),
                    delays: self.delays(number, beat, problem),
                    missed: self.missed(beat, problem),
                    ..RouteAction::Face { problem, die: None }.into()
                };
                vec![(beat.who, step)]
            }
            (Happened::Moved | Happened::Hurt(_) | Happened::Bitten | Happened::Died(_), _) => {
                Vec::from_iter(self.casualty(beat))
            }
            _ => Vec::new(),
        }
    }

    /// By hand a lock can be met from anywhere, and then it can be again.
    fn is_faced_from_afar(&self, beat: &Beat, problem: ProblemId) -> bool {
        let stated = self.reader.get::<Problem>(problem, ()).and_then(|problem| problem.at);
        let events = self.course.events.iter();
        let mut stopped =
            events.filter(|event| event.causes.remedies().any(|remedy| remedy == problem));
        let venue = stated.or_else(|| stopped.find_map(|event| event.at));
        venue.is_some_and(|venue| !self.places(beat.who, beat.time).contains(&venue))
    }

    /// Those whom a facing's lock struck only after something else was done in that minute. A lock
    /// that struck them at once would undo that: a gift to the facer, or another PC's roll at their foe.
    fn delays(&self, number: u32, facing: &Beat, problem: ProblemId) -> Vec<Delay> {
        let is_this_problem = |other| self.reader.same_problem(other) == problem;
        let beats = self.reader.table.under::<Beat>(self.iteration);
        let later = beats.filter(|(order, beat)| *order > number && beat.start() == facing.time);

        let mut delays = Vec::<Delay>::new();
        let mut is_interrupted = false;
        for (order, beat) in later {
            match (&beat.what, beat.again) {
                (Happened::Faced(other), _) if is_this_problem(*other) => break,
                (_, Again::Lock(other)) if is_this_problem(other) => {
                    if is_interrupted {
                        delays.retain(|delay| delay.who != beat.who);
                        delays.push(Delay { who: beat.who, order });
                    }
                }
                _ => is_interrupted = true,
            }
        }
        delays
    }

    /// Those whom a lock would have struck, had they not been put beside its facer only afterwards.
    /// A lock may have grown since any earlier night than the last, so those tell nothing.
    fn missed(&self, facing: &Beat, problem: ProblemId) -> Vec<CardId> {
        let Self { reader, course, iteration, .. } = *self;
        let Some(lock) = reader.lock(problem) else { return Vec::new() };
        let is_recent = iteration >= reader.iteration().previous().unwrap_or(iteration);
        let tick = Tick::on_the_clock(self.hours, facing.time);
        let is_as_locked = course.meetings(problem, tick).any(|met| {
            met.who == facing.who && met.missing.is_empty() && met.band == lock.attempt.band
        });
        if !is_recent || !is_as_locked || lock.iteration >= iteration {
            return Vec::new();
        }

        let was_struck = |victim: CardId| {
            let mut beats = reader.table.under::<Beat>(iteration);
            beats.any(|(_, beat)| beat.who == victim && beat.again == Again::Lock(problem))
        };
        let is_beside = |victim: CardId| {
            course.death(victim, tick).is_none()
                && course.outermost(victim, tick) == course.outermost(facing.who, tick)
        };
        let bystanders = lock.attempt.aftermath.iter().filter(|casualty| casualty.was_there);
        let victims = bystanders.map(|casualty| casualty.swapping(lock.attempt.pc, facing.who).who);
        victims.filter(|victim| is_beside(*victim) && !was_struck(*victim)).collect()
    }

    /// A thing's move as the step of the PC who gave it, or else of the one who took it.
    fn handing(&mut self, beat: &Beat, to: CardId) -> Option<(CardId, Step)> {
        let Beat { time, who: thing, .. } = *beat;
        let from = match self.handed.insert(thing, Handing { time, to }) {
            Some(last) if last.time == time => Some(last.to),
            _ => self.left_by(beat),
        };

        let is_taken_by_a_pc = self.is(to, Kind::Pc);
        let is_alive = |pc| self.course.death(pc, Tick::on_the_clock(self.hours, time)).is_none();
        if let Some(giver) = from
            && giver != to
            && self.is(giver, Kind::Pc)
            && (is_alive(giver) || !is_taken_by_a_pc)
        {
            let is_from_afar = !self.stand_together(giver, to, time);
            return Some((giver, Step { is_from_afar, ..RouteAction::Give { thing, to }.into() }));
        }
        if !is_taken_by_a_pc {
            return None;
        }
        let is_from_afar = from.is_some_and(|from| !self.stand_together(to, from, time));
        Some((to, Step { is_from_afar, ..RouteAction::Take { thing, from }.into() }))
    }

    /// Either may have moved within the minute, so only standing still together is being near.
    fn stand_together(&self, pc: CardId, other: CardId, time: Time) -> bool {
        let own = self.places(pc, time);
        let spot = self.course.outermost(other, Tick::on_the_clock(self.hours, time));
        let has_set_out = spot.is_some_and(|spot| spot.reached().is_none());
        own.len() == 1 && own == self.places(other, time) && !has_set_out
    }

    /// Where a move took its card from.
    fn left_by(&self, beat: &Beat) -> Option<CardId> {
        let stays = self.course.stays.get(&beat.who)?;
        let index = stays.iter().position(|stay| {
            (stay.time, stay.source, stay.spot.reached()) == (beat.time, Source::Act, beat.at)
        })?;
        stays[..index].last()?.spot.reached()
    }

    /// A death, a hurt or somebody's move as the step of the PC who suffered, did or saw it.
    fn casualty(&self, beat: &Beat) -> Option<(CardId, Step)> {
        let Beat { time, who, .. } = *beat;
        let killer = match beat.what {
            Happened::Died(_) => self.reader.table.get::<Death>(who, self.iteration)?.by,
            _ => None,
        };
        let doer = beat.by.or(killer);
        let mut parties = [Some(who), doer, beat.beside].into_iter().flatten();
        let pc = parties.find(|party| self.is(*party, Kind::Pc))?;
        let places = self.places(pc, time);

        // A doer who was blamed though dead, as for a wound, is no condition of it.
        let began = Tick::before(self.hours, time);
        let by = doer.filter(|doer| self.course.death(*doer, began).is_none());
        let was_there = beat.what == Happened::Moved
            && self.left_by(beat).is_some_and(|place| places == [place]);
        let casualty = Casualty { who, what: beat.what.clone(), by, at: beat.at, was_there };
        let at = if let [only] = places[..] { Some(only) } else { None };
        Some((pc, RouteAction::Suffer { casualty, time, at }.into()))
    }
}

//! What each PC did on a night, as the steps of a route.

use super::{Lane, Outlook, Schedule, Scheduled};
use crate::model::{
    Again, Beat, CardId, Casualty, Course, Death, Happened, Hours, Iteration, Kind, Layer, Problem,
    ProblemId, Route, RouteAction, Source, Step, Tick, Time,
};
use crate::queries::{Assumptions, CardQueries, CardRef, NightQueries, ProblemQueries, work_out};
use crate::table::Reader;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct Lived {
    pub starts: Time,
    pub ends: Time,
    pub step: Step,

    pub places: Vec<CardId>,
}

struct NightLived {
    course: Arc<Course>,
    by_pc: BTreeMap<CardId, Vec<Lived>>,
}

/// Where a problem is faced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Venue {
    Certain(CardId),
    /// That is where it was met last, or where the event that it stops happens.
    Likely(CardId),
}

/// The table's nights, each worked out when it is first asked for.
pub struct Recollection<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    nights: BTreeMap<Iteration, NightLived>,
    /// For each problem, the place of the first event that winning it stops.
    stopped_at: HashMap<ProblemId, CardId>,
}

impl<'a> Recollection<'a> {
    pub fn new(reader: Reader<'a>, hours: &'a Hours) -> Self {
        let reader = reader.audience_of(Layer::Table);
        let mut stopped_at = HashMap::new();
        for event in reader.course().events.iter().rev() {
            stopped_at.extend(
                event
                    .causes
                    .remedies()
                    .filter_map(|problem| Some((reader.same_problem(problem), event.at?))),
            );
        }
        Self { reader, hours, nights: BTreeMap::new(), stopped_at }
    }

    fn night(&mut self, iteration: Iteration) -> &NightLived {
        self.nights.entry(iteration).or_insert_with(|| recall(self.reader, self.hours, iteration))
    }

    pub(super) fn lived(&mut self, pc: CardId, iteration: Iteration) -> &[Lived] {
        self.night(iteration).by_pc.get(&pc).map_or(&[], Vec::as_slice)
    }

    /// With the waits that keep each step at its time.
    pub fn steps(&mut self, pc: CardId, iteration: Iteration) -> Vec<Step> {
        let hours = self.hours;
        let mut steps = Vec::new();
        let mut free = hours.nightfall;
        for lived in self.lived(pc, iteration) {
            steps.extend(
                (hours.minutes(free, lived.starts) > 0)
                    .then(|| RouteAction::Wait(lived.starts).into()),
            );
            steps.push(lived.step.clone());
            free = hours.latest(free, lived.ends);
        }
        steps
    }

    /// A night as it was played.
    pub fn schedule(&mut self, iteration: Iteration) -> Schedule {
        let reader = self.reader;
        let lane = |(pc, _): (CardRef, _)| {
            let done = |one: &Lived| Scheduled {
                ends: one.ends,
                outlook: Outlook::Done,
                ..Scheduled::at(one.starts, one.step.clone())
            };
            let steps = Vec::from_iter(self.lived(pc.id, iteration).iter().map(done));
            Lane { pc: pc.id, is_planned: false, ends: self.hours.dawn, steps }
        };
        Schedule { lanes: reader.pcs().map(lane).collect(), order: Vec::new() }
    }

    /// A PC's own route, or else last night's steps.
    pub fn route(&mut self, pc: CardId) -> Vec<Step> {
        match (self.reader.get::<Route>(pc, ()), self.reader.iteration().previous()) {
            (Some(route), _) => route.steps.clone(),
            (None, Some(last)) => self.steps(pc, last),
            (None, None) => Vec::new(),
        }
    }

    /// The last facing before tonight that went as the lock says.
    fn precedent(&mut self, problem: ProblemId) -> Option<&Lived> {
        let reader = self.reader;
        let lock = self.reader.lock(problem)?;
        let mut earlier = reader.attempts(problem).into_iter().rev().filter(|(night, attempt)| {
            (Iteration::FIRST..reader.iteration()).contains(night)
                && attempt.band == lock.attempt.band
        });
        let (night, attempt) = earlier.find(|(night, _)| {
            self.night(*night).course.meetings(problem, Tick::END).any(|met| met.missing.is_empty())
        })?;
        let is_it = |lived: &&Lived| matches!(lived.step.action, RouteAction::Face { problem: faced, .. } if faced == problem);
        self.lived(attempt.pc, night).iter().find(is_it)
    }

    pub fn venue(&mut self, problem: ProblemId) -> Option<Venue> {
        let stated = self.reader.get::<Problem>(problem, ())?.at;
        let stopped = self.stopped_at.get(&problem).copied();
        let before = self.precedent(problem).map_or(&[][..], |lived| &lived.places);
        match (stated, stopped) {
            (Some(place), _) if before.is_empty() || before.contains(&place) => {
                Some(Venue::Certain(place))
            }
            (None, Some(place)) if before.contains(&place) => Some(Venue::Certain(place)),
            _ => before.last().copied().or(stopped).map(Venue::Likely),
        }
    }
}

/// Everywhere that a card stood during a minute.
fn places_in(course: &Course, hours: &Hours, card: CardId, time: Time) -> Vec<CardId> {
    let before = course.stay(card, Tick::before(hours, time));
    let during = course.stays.get(&card).into_iter().flatten().filter(|stay| stay.time == time);
    before.into_iter().chain(during).filter_map(|stay| stay.spot.reached()).collect()
}

fn recall(reader: Reader, hours: &Hours, iteration: Iteration) -> NightLived {
    let course = match iteration == reader.iteration() {
        true => reader.course().clone(),
        false => Arc::new(work_out(reader, iteration, None, &Assumptions::default())),
    };
    let is_a_step = |(number, beat): &(u32, &Beat)| {
        beat.again.is_a_step() && !course.void.contains(&(Layer::Table, *number))
    };
    let mut beats = Vec::from_iter(reader.table.under::<Beat>(iteration).filter(is_a_step));
    // Whatever is done in the minute of setting out is done before the walk.
    beats
        .sort_by_key(|(_, beat)| (hours.minute_index(start_of(beat)), start_of(beat) != beat.time));

    let mut reading = Reading { reader, hours, iteration, course: &course, handed: HashMap::new() };
    let mut by_pc = BTreeMap::<CardId, Vec<Lived>>::new();
    for (number, beat) in beats {
        let number = place_in_the_minute(reader, iteration, number, beat);
        for (pc, step) in reading.steps_of(beat) {
            by_pc.entry(pc).or_default().push(Lived {
                starts: start_of(beat),
                ends: beat.time,
                step: Step { order: Some(number), ..step },
                places: reading.places(pc, beat.time),
            });
        }
    }
    NightLived { course, by_pc }
}

/// A lock kills as soon as it is met again. So a facing whose killing was told only after another
/// PC had faced something goes after theirs, or it would take their foe from them.
fn place_in_the_minute(reader: Reader, iteration: Iteration, number: u32, beat: &Beat) -> u32 {
    let Happened::Faced(problem) = beat.what else { return number };
    let mut place = number;
    let mut has_another_faced = false;
    let later = reader.table.under::<Beat>(iteration).filter(|(other, _)| *other > number);
    for (other, next) in later.filter(|(_, next)| next.time == beat.time) {
        match (&next.what, next.again) {
            (Happened::Faced(_), _) if next.who == beat.who => break,
            (Happened::Faced(_), _) => has_another_faced = true,
            (Happened::Died(_), Again::Lock(lock))
                if has_another_faced
                    && reader.same_problem(lock) == reader.same_problem(problem) =>
            {
                place = other
            }
            _ => {}
        }
    }
    place
}

fn start_of(beat: &Beat) -> Time {
    if let Happened::Walked { left, .. } = beat.what { left } else { beat.time }
}

/// Reads one night's beats, in their order, as the steps of the PCs whose doing they were.
struct Reading<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    iteration: Iteration,
    course: &'a Course,
    /// When each thing last changed hands, and who got it.
    handed: HashMap<CardId, (Time, CardId)>,
}

impl Reading<'_> {
    fn is(&self, card: CardId, kind: Kind) -> bool {
        self.reader.card(card).is_some_and(|card| card.kind() == kind)
    }

    fn places(&self, card: CardId, time: Time) -> Vec<CardId> {
        if self.is(card, Kind::Place) {
            return vec![card];
        }
        places_in(self.course, self.hours, card, time)
    }

    fn steps_of(&mut self, beat: &Beat) -> Vec<(CardId, Step)> {
        let is_a_pc_s = self.is(beat.who, Kind::Pc);
        let go = |to, with| Step::from(RouteAction::Go { to, with });
        match (&beat.what, beat.at) {
            (Happened::Walked { with, .. }, Some(to)) => {
                let (pcs, with): (Vec<_>, Vec<_>) =
                    with.iter().partition(|one| self.is(**one, Kind::Pc));
                let followers = pcs.into_iter().map(|pc| (pc, go(to, Vec::new())));
                followers.chain([(beat.who, go(to, with))]).collect()
            }
            (Happened::Moved, Some(to)) if is_a_pc_s => {
                vec![(beat.who, Step { is_from_afar: true, ..go(to, Vec::new()) })]
            }
            (Happened::Moved, Some(to)) if self.is(beat.who, Kind::Thing) => {
                Vec::from_iter(self.handing(beat, to))
            }
            (Happened::Faced(problem), _) if is_a_pc_s => {
                let problem = self.reader.same_problem(*problem);
                let is_from_afar = self.is_faced_from_afar(beat, problem);
                vec![(
                    beat.who,
                    Step { is_from_afar, ..RouteAction::Face { problem, die: None }.into() },
                )]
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
        let mut stopped = self
            .course
            .events
            .iter()
            .filter(|event| event.causes.remedies().any(|one| one == problem));
        let venue = stated.or_else(|| stopped.find_map(|event| event.at));
        venue.is_some_and(|venue| !self.places(beat.who, beat.time).contains(&venue))
    }

    fn handing(&mut self, beat: &Beat, to: CardId) -> Option<(CardId, Step)> {
        let Beat { time, who: thing, .. } = *beat;
        let just_now = self.handed.insert(thing, (time, to)).filter(|(then, _)| *then == time);
        let earlier = || self.left_by(beat);
        let from = just_now.map(|(_, holder)| holder).or_else(earlier);

        let is_taken_by_a_pc = self.is(to, Kind::Pc);
        let is_alive = |pc| self.course.death(pc, Tick::on_the_clock(self.hours, time)).is_none();
        let giver = from.filter(|from| {
            self.is(*from, Kind::Pc) && *from != to && (is_alive(*from) || !is_taken_by_a_pc)
        });
        let (pc, other, action) = match giver {
            Some(giver) => (giver, Some(to), RouteAction::Give { thing, to }),
            None if is_taken_by_a_pc => (to, from, RouteAction::Take { thing, from }),
            None => return None,
        };
        // Either may have moved within the minute, so only standing still together is being near.
        let own = self.places(pc, time);
        let has_set_out = |card| {
            let spot = self.course.outermost(card, Tick::on_the_clock(self.hours, time));
            spot.is_some_and(|spot| spot.reached().is_none())
        };
        let is_from_afar = other.is_some_and(|other| {
            own.len() != 1 || own != self.places(other, time) || has_set_out(other)
        });
        Some((pc, Step { is_from_afar, ..action.into() }))
    }

    /// Where a move took its card from.
    fn left_by(&self, beat: &Beat) -> Option<CardId> {
        let stays = self.course.stays.get(&beat.who)?;
        let index = stays.iter().position(|stay| {
            (stay.time, stay.source, stay.spot.reached()) == (beat.time, Source::Act, beat.at)
        })?;
        stays[..index].last()?.spot.reached()
    }

    fn casualty(&self, beat: &Beat) -> Option<(CardId, Step)> {
        let Beat { time, who, .. } = *beat;
        let killer = match beat.what {
            Happened::Died(_) => self.reader.table.get::<Death>(who, self.iteration)?.by,
            _ => None,
        };
        let doer = beat.by.or(killer);
        let mut parties = [Some(who), doer, beat.beside].into_iter().flatten();
        let pc = parties.find(|one| self.is(*one, Kind::Pc))?;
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

//! What each PC did on a night, as the steps of a route.

use super::{Lane, Outlook, Schedule, Scheduled};
use crate::model::{
    Beat, CardId, Casualty, Course, Death, Deed, Happened, Hours, Iteration, Kind, Layer, Problem,
    ProblemId, Route, Step, Tick, Time,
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
    /// What came of a facing in the same minute, which comes of its lock again.
    pub aftermath: Vec<Casualty>,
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
    see: Reader<'a>,
    hours: &'a Hours,
    nights: BTreeMap<Iteration, NightLived>,
    /// For each problem, the place of the first event that winning it stops.
    stopped_at: HashMap<ProblemId, CardId>,
}

impl<'a> Recollection<'a> {
    pub fn new(see: Reader<'a>, hours: &'a Hours) -> Self {
        let (see, mut stopped_at) = (see.audience_of(Layer::Table), HashMap::new());
        for event in see.course().events.iter().rev() {
            stopped_at.extend(
                event
                    .causes
                    .remedies()
                    .filter_map(|problem| Some((see.same_problem(problem), event.at?))),
            );
        }
        Self { see, hours, nights: BTreeMap::new(), stopped_at }
    }

    fn night(&mut self, iteration: Iteration) -> &NightLived {
        self.nights.entry(iteration).or_insert_with(|| recall(self.see, self.hours, iteration))
    }

    pub(super) fn lived(&mut self, pc: CardId, iteration: Iteration) -> &[Lived] {
        self.night(iteration).by_pc.get(&pc).map_or(&[], Vec::as_slice)
    }

    /// With the waits that keep each step at its time.
    pub fn steps(&mut self, pc: CardId, iteration: Iteration) -> Vec<Step> {
        let (hours, mut steps) = (self.hours, Vec::new());
        let mut free = hours.nightfall;
        for lived in self.lived(pc, iteration) {
            steps.extend(
                (hours.minutes(free, lived.starts) > 0).then(|| Deed::Wait(lived.starts).into()),
            );
            steps.push(lived.step.clone());
            free = hours.latest(free, lived.ends);
        }
        steps
    }

    /// A night as it was played.
    pub fn schedule(&mut self, iteration: Iteration) -> Schedule {
        let see = self.see;
        let lane = |(pc, _): (CardRef, _)| {
            let done = |one: &Lived| Scheduled {
                ends: one.ends,
                outlook: Outlook::Done,
                ..Scheduled::at(one.starts, one.step.clone())
            };
            let steps = Vec::from_iter(self.lived(pc.id, iteration).iter().map(done));
            Lane { pc: pc.id, is_planned: false, ends: self.hours.dawn, steps }
        };
        Schedule { lanes: see.pcs().map(lane).collect(), order: Vec::new() }
    }

    /// A PC's own route, or else last night's steps.
    pub fn route(&mut self, pc: CardId) -> Vec<Step> {
        match (self.see.get::<Route>(pc, ()), self.see.iteration().previous()) {
            (Some(route), _) => route.steps.clone(),
            (None, Some(last)) => self.steps(pc, last),
            (None, None) => Vec::new(),
        }
    }

    /// The last facing before tonight that went as the lock says.
    fn precedent(&mut self, problem: ProblemId) -> Option<(CardId, &Lived)> {
        let (see, lock) = (self.see, self.see.lock(problem)?);
        let mut earlier = see.attempts(problem).into_iter().rev().filter(|(night, attempt)| {
            (Iteration::FIRST..see.iteration()).contains(night) && attempt.band == lock.attempt.band
        });
        let (night, attempt) = earlier.find(|(night, _)| {
            self.night(*night).course.meetings(problem, Tick::END).any(|met| met.missing.is_empty())
        })?;
        let is_it = |lived: &&Lived| matches!(lived.step.deed, Deed::Face { problem: faced, .. } if faced == problem);
        Some((attempt.pc, self.lived(attempt.pc, night).iter().find(is_it)?))
    }

    /// What comes of a lock for this PC: the deaths that it caused, and their own harm if they met it before.
    pub(super) fn aftermath(&mut self, problem: ProblemId, pc: CardId) -> Vec<Casualty> {
        let Some((facer, lived)) = self.precedent(problem) else { return Vec::new() };
        let again = |one: &Casualty| match one.who == facer {
            true => (facer == pc).then(|| one.clone()),
            false => Some(Casualty { by: Some(pc), ..one.clone() }),
        };
        lived.aftermath.iter().filter_map(again).collect()
    }

    pub fn venue(&mut self, problem: ProblemId) -> Option<Venue> {
        let (stated, stopped) =
            (self.see.get::<Problem>(problem, ())?.at, self.stopped_at.get(&problem).copied());
        let before = self.precedent(problem).map_or(&[][..], |(_, lived)| &lived.places);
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

fn recall(see: Reader, hours: &Hours, iteration: Iteration) -> NightLived {
    let course = match iteration == see.iteration() {
        true => see.course().clone(),
        false => Arc::new(work_out(see, iteration, None, &Assumptions::default())),
    };
    let starts =
        |beat: &Beat| if let Happened::Walked { left, .. } = beat.what { left } else { beat.time };
    let kind = |card| see.card(card).map(CardRef::kind);
    let is_pc = |card: &CardId| kind(*card) == Some(Kind::Pc);
    let mut beats = Vec::from_iter(
        see.table
            .under::<Beat>(iteration)
            .filter(|(number, _)| !course.void.contains(&(Layer::Table, *number))),
    );
    beats.sort_by_key(|(_, beat)| hours.minute_index(starts(beat)));
    let (mut by_pc, mut handed) = (BTreeMap::<CardId, Vec<Lived>>::new(), HashMap::new());
    for (_, beat) in beats {
        let Beat { time, who, at, .. } = *beat;
        let places = |card| {
            if kind(card) == Some(Kind::Place) {
                vec![card]
            } else {
                places_in(&course, hours, card, time)
            }
        };
        let apart = |pc, other: Option<CardId>| {
            other.is_some_and(|other| !places(pc).iter().any(|place| places(other).contains(place)))
        };
        let mut did = |pc: CardId, deed, is_from_afar| {
            let (own, step) = (by_pc.entry(pc).or_default(), Step { deed, is_from_afar });
            match (own.last_mut(), &step.deed) {
                (Some(last), Deed::Suffer { casualty, .. })
                    if last.ends == time && matches!(last.step.deed, Deed::Face { .. }) =>
                {
                    last.aftermath.push(casualty.clone())
                }
                _ => own.push(Lived {
                    starts: starts(beat),
                    ends: time,
                    step,
                    aftermath: Vec::new(),
                    places: places(pc),
                }),
            }
        };
        match (&beat.what, at) {
            (Happened::Walked { with, .. }, Some(to)) => {
                let (pcs, with): (Vec<_>, Vec<_>) = with.iter().copied().partition(is_pc);
                pcs.into_iter().for_each(|pc| did(pc, Deed::Go { to, with: Vec::new() }, false));
                did(who, Deed::Go { to, with }, false);
            }
            (Happened::Moved, Some(to)) if is_pc(&who) => {
                did(who, Deed::Go { to, with: Vec::new() }, true)
            }
            (Happened::Moved, Some(to)) if kind(who) == Some(Kind::Thing) => {
                let just_now = handed.insert(who, (time, to)).filter(|(then, _)| *then == time);
                let earlier = || course.stay(who, Tick::before(hours, time))?.spot.reached();
                let from = just_now.map(|(_, holder)| holder).or_else(earlier);
                let is_alive =
                    |pc: &CardId| course.death(*pc, Tick::on_the_clock(hours, time)).is_none();
                match from
                    .filter(|from| is_pc(from) && *from != to && (is_alive(from) || !is_pc(&to)))
                {
                    Some(giver) => {
                        did(giver, Deed::Give { thing: who, to }, apart(giver, Some(to)))
                    }
                    None if is_pc(&to) => did(to, Deed::Take { thing: who, from }, apart(to, from)),
                    None => {}
                }
            }
            (Happened::Faced(problem), _) if is_pc(&who) => {
                did(who, Deed::Face { problem: see.same_problem(*problem), die: None }, false)
            }
            (Happened::Hurt(_) | Happened::Bitten | Happened::Died(_), _) => {
                let death = see
                    .table
                    .get::<Death>(who, iteration)
                    .filter(|_| matches!(beat.what, Happened::Died(_)));
                let by = death.and_then(|death| death.by);
                if let Some(pc) = [Some(who), by].into_iter().flatten().find(is_pc) {
                    let casualty = Casualty { who, what: beat.what.clone(), by };
                    did(pc, Deed::Suffer { casualty, time, at: places(pc).pop() }, false);
                }
            }
            _ => {}
        }
    }
    NightLived { course, by_pc }
}

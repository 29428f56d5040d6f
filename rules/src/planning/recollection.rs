//! What the table's nights say of a PC's route, and of where a problem is faced.

use super::lived::{Lived, NightLived};
use super::schedule::{Lane, Outlook, Schedule, Scheduled};
use crate::model::{
    CardId, Hours, Iteration, Layer, Problem, ProblemId, Route, RouteAction, Step, Tick,
};
use crate::queries::{CardQueries, NightQueries, ProblemQueries};
use crate::table::Reader;
use std::collections::{BTreeMap, HashMap};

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
        for event in &reader.course().events {
            let Some(place) = event.at else { continue };
            for problem in event.causes.remedies() {
                stopped_at.entry(reader.same_problem(problem)).or_insert(place);
            }
        }
        Self { reader, hours, nights: BTreeMap::new(), stopped_at }
    }

    fn night(&mut self, iteration: Iteration) -> &NightLived {
        let recall = || NightLived::recall(self.reader, self.hours, iteration);
        self.nights.entry(iteration).or_insert_with(recall)
    }

    pub(super) fn lived(&mut self, pc: CardId, iteration: Iteration) -> &[Lived] {
        self.night(iteration).by_pc.get(&pc).map_or(&[], Vec::as_slice)
    }

    /// Each step is kept at its time: by a wait, or by its place in the middle of a walk.
    pub fn steps(&mut self, pc: CardId, iteration: Iteration) -> Vec<Step> {
        let hours = self.hours;
        let mut steps = Vec::new();
        let mut free_from = hours.nightfall;
        for lived in self.lived(pc, iteration) {
            if hours.minutes(free_from, lived.starts) > 0 {
                steps.push(RouteAction::Wait(lived.starts).into());
            }
            let before_arrival =
                Some(hours.minutes(lived.starts, free_from)).filter(|left| *left > 0);
            steps.push(Step { before_arrival, ..lived.step.clone() });
            free_from = hours.latest(free_from, lived.ends);
        }
        steps
    }

    /// A night as it was played.
    pub fn schedule(&mut self, iteration: Iteration) -> Schedule {
        let done = |lived: &Lived| Scheduled {
            ends: lived.ends,
            outlook: Outlook::Done,
            ..Scheduled::at(lived.starts, lived.step.clone())
        };
        let mut schedule = Schedule::default();
        for (pc, _) in self.reader.pcs() {
            let steps = self.lived(pc.id, iteration).iter().map(done).collect();
            schedule.lanes.push(Lane {
                pc: pc.id,
                is_planned: false,
                ends: self.hours.dawn,
                steps,
            });
        }
        schedule
    }

    /// A PC's own route, or else last night's steps.
    pub fn route(&mut self, pc: CardId) -> Vec<Step> {
        if let Some(route) = self.reader.get::<Route>(pc, ()) {
            return route.steps.clone();
        }
        match self.reader.iteration().previous() {
            Some(last_night) => self.steps(pc, last_night),
            None => Vec::new(),
        }
    }

    /// The last facing before tonight that went as the lock says.
    fn precedent(&mut self, problem: ProblemId) -> Option<&Lived> {
        let reader = self.reader;
        let lock = reader.lock(problem)?;
        let earlier_nights = Iteration::FIRST..reader.iteration();
        let (night, attempt) = reader.attempts(problem).into_iter().rfind(|(night, attempt)| {
            earlier_nights.contains(night)
                && attempt.band == lock.attempt.band
                && self.was_met_beyond_doubt(problem, *night)
        })?;

        self.lived(attempt.pc, night).iter().find(|lived| match lived.step.action {
            RouteAction::Face { problem: faced, .. } => faced == problem,
            _ => false,
        })
    }

    fn was_met_beyond_doubt(&mut self, problem: ProblemId, night: Iteration) -> bool {
        self.night(night).course.meetings(problem, Tick::END).any(|met| met.missing.is_empty())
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

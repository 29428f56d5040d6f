//! Finding a night in which every innocent lives.
//!
//! The engine says who dies first. The solver tries each problem that could change that, keeps those
//! that the PCs can still get to in time, and goes on to the next death. It wins problems and fetches
//! things. It does not lead people away or kill monsters on purpose, so it can miss a way, but never
//! makes one up.

mod timetable;

use crate::limits;
use crate::model::{
    Attempt, Band, Beat, CardId, Course, EventOutcome, Happened, Hours, Occurrence, Preparation,
    Problem, ProblemId, Time,
};
use crate::pack::Pack;
use crate::queries::{Assumptions, FateQueries, NightQueries, work_out};
use crate::secrets::disclose::truth::Truth;
use crate::secrets::disclose::witnessing::Witnessing;
use std::collections::BTreeSet;
pub(crate) use timetable::{Appointment, Timetable, TimetableRow, TimetableSearch};

/// A problem to win, and where the table first hears of it.
#[derive(Clone, Debug)]
pub(crate) struct Rescue {
    pub problem: ProblemId,
    /// The least that wins it and leaves the PC alive.
    pub band: Band,
    pub appointment: Appointment,
    pub learnt: Option<Lesson>,
}

/// When and where to watch the event that a problem would stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lesson {
    pub time: Time,
    pub at: CardId,
}

pub(crate) struct Plan {
    /// Each stops something that those before it leave standing.
    pub rescues: Vec<Rescue>,
    pub timetable: Timetable,
}

impl Plan {
    pub fn problems(&self) -> impl Iterator<Item = ProblemId> {
        self.rescues.iter().map(|rescue| rescue.problem)
    }
}

/// What one search for a plan carries down through its steps.
struct PlanSearch<'s, 'a> {
    barred: Option<ProblemId>,
    /// Each set of problems whose winning has been followed up.
    tried: BTreeSet<BTreeSet<ProblemId>>,
    accept: &'s mut dyn FnMut(&mut Solver<'a>, &Plan) -> bool,
}

pub(crate) struct Solver<'a> {
    truth: &'a Truth,
    pack: &'a Pack,
    hours: &'a Hours,
    innocents: Vec<CardId>,
    pub search: TimetableSearch<'a>,
    nights: u32,
}

impl<'a> Solver<'a> {
    pub fn new(truth: &'a Truth, pack: &'a Pack, hours: &'a Hours, pcs: usize) -> Self {
        let innocents = truth.view().townsfolk().iter().map(|card| card.id).collect();
        Self {
            truth,
            pack,
            hours,
            innocents,
            search: TimetableSearch::new(truth.view(), hours, pcs),
            nights: 0,
        }
    }

    /// Whether a search has been cut short, so that finding nothing proves nothing.
    pub fn gave_up(&self) -> bool {
        self.nights >= limits::PROOF_NIGHTS || self.search.gave_up
    }

    pub fn charge(&mut self, nights: u32) {
        self.nights += nights;
    }

    /// The night, if these rescues are made and nothing else is done.
    pub fn night(&mut self, rescues: &[Rescue]) -> Course {
        let reader = self.truth.view();
        let attempts = Vec::from_iter(
            rescues.iter().map(|rescue| Attempt { band: rescue.band, ..Attempt::default() }),
        );
        let mut beats = Vec::new();
        for (rescue, attempt) in rescues.iter().zip(&attempts) {
            let beat = |who, what| Beat::new(rescue.appointment.earliest, who, None, what);
            beats.push((beat(CardId::default(), Happened::Faced(rescue.problem)), Some(attempt)));
            if let Some(monster) = self.slain_by(rescue) {
                beats.push((beat(monster, Happened::Died(String::new())), None));
            }
        }

        self.nights += 1;
        let assumed = Assumptions {
            beats,
            worst_of_the_unseen: true,
            is_idle: true,
            ..Assumptions::default()
        };
        work_out(reader, reader.iteration(), None, &assumed)
    }

    /// The foe whom a rescue's band kills, by its problem's task.
    fn slain_by(&self, rescue: &Rescue) -> Option<CardId> {
        let problem = self.truth.view().get::<Problem>(rescue.problem, ())?;
        let task = self.pack.tasks.get(&problem.task)?;
        if task.slays.contains(&rescue.band) { problem.against } else { None }
    }

    /// The innocents who die in a night.
    pub fn dead(&self, course: &Course) -> BTreeSet<CardId> {
        self.innocents.iter().copied().filter(|card| course.deaths.contains_key(card)).collect()
    }

    /// `event` is the one that the problem is to stop, or to come before.
    fn rescue(&self, course: &Course, id: ProblemId, event: &Occurrence) -> Option<Rescue> {
        let problem = self.truth.view().get::<Problem>(id, ())?;
        let scene = Witnessing::scene_of(self.truth, event);
        let is_survived = |band: &Band| {
            self.pack.tasks.get(&problem.task).is_none_or(|task| !task.kills.contains(band))
        };
        let band = [Band::Acceptable, Band::Good].into_iter().find(is_survived)?;
        let enough =
            if band == Band::Good { Preparation::Prepared } else { Preparation::Unprepared };
        let die = enough.max(problem.least.unwrap_or_default());
        if !problem.allows(die) {
            return None;
        }

        let is_its_remedy = event.causes.remedies().any(|remedy| remedy == id);
        let learnt = match scene {
            Some(at) if is_its_remedy => Some(Lesson { time: event.time, at }),
            _ => None,
        };
        if learnt.is_none() && problem.is_prepared {
            return None;
        }

        let mut appointment = Appointment {
            facing: Some((id, die)),
            at: problem.at,
            earliest: event.time,
            latest: event.time,
            things: problem.helped_by.clone(),
        };
        if problem.against.is_some() {
            // A foe can be faced only where and when it attacks.
            let scene = learnt?.at;
            if !event.has_victims() || problem.at.is_some_and(|at| at != scene) {
                return None;
            }
            appointment.at = Some(scene);
        } else {
            // Won before the first event that asks, it is as good as won at nightfall.
            let asks = |other: &&Occurrence| {
                other.causes.conditions().any(|condition| condition.problem() == Some(id))
            };
            appointment.earliest = self.hours.nightfall;
            appointment.latest = course.events.iter().find(asks)?.time;
        }
        Some(Rescue { problem: id, band, appointment, learnt })
    }

    /// Every problem that the table could come to know of, from the events up to this one.
    pub fn options(&self, course: &Course, last: usize) -> Vec<Rescue> {
        let happening = course.events[..=last]
            .iter()
            .rev()
            .filter(|event| event.outcome == EventOutcome::Happens);
        let remedies =
            happening.flat_map(|event| event.causes.remedies().map(move |id| (id, event)));
        let problems = self.truth.view().table.all::<Problem>();
        let known =
            problems.filter(|(.., problem)| !problem.is_prepared && problem.is_from_the_pack);
        let candidates = remedies.chain(known.map(|(id, ..)| (id, &course.events[last])));

        let mut seen = BTreeSet::new();
        let rescues = candidates.filter_map(|(id, event)| self.rescue(course, id, event));
        rescues.filter(|rescue| seen.insert(rescue.problem)).collect()
    }

    /// The first plan that saves everybody without `barred`, and that `accept` takes.
    pub fn find(
        &mut self,
        barred: Option<ProblemId>,
        accept: &mut dyn FnMut(&mut Self, &Plan) -> bool,
    ) -> Option<Plan> {
        let idle = self.night(&[]);
        let plan = Plan { rescues: Vec::new(), timetable: Vec::new() };
        self.extend(plan, &idle, &mut PlanSearch { barred, tried: BTreeSet::new(), accept })
    }

    /// Tries each rescue that could stop the first death of `course`, which is the plan's night.
    fn extend(
        &mut self,
        plan: Plan,
        course: &Course,
        search: &mut PlanSearch<'_, 'a>,
    ) -> Option<Plan> {
        let is_deadly =
            |event: &Occurrence| event.killed.iter().any(|victim| self.innocents.contains(victim));
        let Some(first) = course.events.iter().position(is_deadly) else {
            return (search.accept)(self, &plan).then_some(plan);
        };
        let death = &course.events[first];

        for rescue in self.options(course, first) {
            if Some(rescue.problem) == search.barred {
                continue;
            }
            let rescues = [&plan.rescues[..], &[rescue]].concat();
            let problems = BTreeSet::from_iter(rescues.iter().map(|rescue| rescue.problem));
            let is_new = problems.len() == rescues.len() && !search.tried.contains(&problems);
            if !is_new || self.nights >= limits::PROOF_NIGHTS {
                continue;
            }

            let next = self.night(&rescues);
            let saves_nobody =
                next.event(death.id).is_some_and(|event| event.killed.len() >= death.killed.len());
            if saves_nobody {
                continue;
            }

            search.tried.insert(problems);
            if let Some(timetable) =
                self.search.fit(rescues.iter().map(|rescue| &rescue.appointment))
                && let Some(found) = self.extend(Plan { rescues, timetable }, &next, search)
            {
                return Some(found);
            }
        }
        None
    }
}

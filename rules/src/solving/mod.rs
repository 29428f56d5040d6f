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
pub(crate) use timetable::{Appointment, Timetable, TimetableSearch};

/// A problem to win, and where the table first hears of it.
#[derive(Clone, Debug)]
pub(crate) struct Rescue {
    pub problem: ProblemId,
    /// The least that wins it and leaves the PC alive.
    pub band: Band,
    pub appointment: Appointment,
    pub learnt: Option<(Time, CardId)>,
}

pub(crate) struct Plan {
    /// Each stops something that those before it leave standing.
    pub rescues: Vec<Rescue>,
    pub timetable: Timetable,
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
            let slays = |problem: &&Problem| {
                self.pack
                    .tasks
                    .get(&problem.task)
                    .is_some_and(|task| task.slays.contains(&rescue.band))
            };
            let slain = reader
                .get::<Problem>(rescue.problem, ())
                .filter(slays)
                .and_then(|problem| problem.against);
            beats.extend(slain.map(|monster| (beat(monster, Happened::Died(String::new())), None)));
        }
        self.nights += 1;
        work_out(
            reader,
            reader.iteration(),
            None,
            &Assumptions {
                beats,
                worst_of_the_unseen: true,
                is_idle: true,
                ..Assumptions::default()
            },
        )
    }

    pub fn dead(&self, course: &Course) -> BTreeSet<CardId> {
        self.innocents.iter().copied().filter(|one| course.deaths.contains_key(one)).collect()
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
        let die = Some(enough.max(problem.least.unwrap_or_default()))
            .filter(|die| problem.allows(*die))?;
        let is_its_remedy = event.causes.remedies().any(|one| one == id);
        let (at, earliest, latest) = if problem.against.is_some() {
            let is_met = is_its_remedy
                && event.has_victims()
                && problem.at.is_none_or(|at| Some(at) == scene);
            (Some(scene.filter(|_| is_met)?), event.time, event.time)
        } else {
            // Won before the first event that asks, it is as good as won at nightfall.
            let asks = |one: &&Occurrence| {
                one.causes.conditions().any(|condition| condition.problem() == Some(id))
            };
            (problem.at, self.hours.nightfall, course.events.iter().find(asks)?.time)
        };
        let learnt = scene.filter(|_| is_its_remedy).map(|scene| (event.time, scene));
        let appointment = Appointment {
            facing: Some((id, die)),
            at,
            earliest,
            latest,
            things: problem.helped_by.clone(),
        };
        (learnt.is_some() || !problem.is_prepared).then_some(Rescue {
            problem: id,
            band,
            appointment,
            learnt,
        })
    }

    /// Every problem that the table could come to know of, from the events up to this one.
    pub fn options(&self, course: &Course, last: usize) -> Vec<Rescue> {
        let happening = course.events[..=last]
            .iter()
            .rev()
            .filter(|event| event.outcome == EventOutcome::Happens);
        let remedies =
            happening.flat_map(|event| event.causes.remedies().map(move |id| (id, event)));
        let known = self
            .truth
            .view()
            .table
            .all::<Problem>()
            .filter(|(.., one)| !one.is_prepared && one.is_the_packs);
        let mut seen = BTreeSet::new();
        let all = remedies.chain(known.map(|(id, ..)| (id, &course.events[last])));
        all.filter_map(|(id, event)| self.rescue(course, id, event))
            .filter(|one| seen.insert(one.problem))
            .collect()
    }

    /// The first plan that saves everybody without `barred`, and that `accept` takes.
    pub fn find(
        &mut self,
        barred: Option<ProblemId>,
        accept: &mut dyn FnMut(&mut Self, &Plan) -> bool,
    ) -> Option<Plan> {
        let idle = self.night(&[]);
        let plan = Plan { rescues: Vec::new(), timetable: Vec::new() };
        self.extend(plan, &idle, (barred, &mut BTreeSet::new()), accept)
    }

    fn extend(
        &mut self,
        plan: Plan,
        course: &Course,
        (barred, tried): (Option<ProblemId>, &mut BTreeSet<BTreeSet<ProblemId>>),
        accept: &mut dyn FnMut(&mut Self, &Plan) -> bool,
    ) -> Option<Plan> {
        let is_deadly =
            |event: &Occurrence| event.killed.iter().any(|one| self.innocents.contains(one));
        let Some(first) = course.events.iter().position(is_deadly) else {
            return accept(self, &plan).then_some(plan);
        };
        let death = &course.events[first];
        for rescue in
            self.options(course, first).into_iter().filter(|one| Some(one.problem) != barred)
        {
            let rescues = [&plan.rescues[..], &[rescue]].concat();
            let set = BTreeSet::from_iter(rescues.iter().map(|one| one.problem));
            if set.len() < rescues.len()
                || tried.contains(&set)
                || self.nights >= limits::PROOF_NIGHTS
            {
                continue;
            }
            let next = self.night(&rescues);
            if next.event(death.id).is_some_and(|event| event.killed.len() >= death.killed.len()) {
                continue;
            }
            tried.insert(set);
            let Some(timetable) = self.search.fit(rescues.iter().map(|one| &one.appointment))
            else {
                continue;
            };
            if let Some(found) =
                self.extend(Plan { rescues, timetable }, &next, (barred, tried), accept)
            {
                return Some(found);
            }
        }
        None
    }
}

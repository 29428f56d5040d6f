//! Every route, run to dawn from what one seat knows. It has no dice, and changes nothing.

use super::{Outlook, Schedule, Scheduled, close_the_night};
use crate::ending::{Dawn, keep_behind_the_screen};
use crate::limits;
use crate::model::{
    Attempt, Band, CardId, Condition, Course, Happened, Hours, Iteration, Layer, Night,
    Preparation, ProblemId, RouteAction, Time,
};
use crate::queries::{NightQueries, ProblemQueries, SeatQueries, foreboding};
use crate::table::{Draft, Reader, Sight, Table};
use std::collections::BTreeSet;

/// A fork of one seat's table, at the night that is being planned: the next, once this one is over.
pub struct NightAhead {
    fork: Table,
    sight: Sight,
}

impl NightAhead {
    pub fn of(reader: Reader, hours: &Hours) -> Self {
        let mut fork = Table::of(reader);
        let before = reader.the::<Night>();
        if reader.night_is_over(hours) {
            let public = reader.audience_of(Layer::Table);
            let mut draft = Draft::default();
            let after = Night { iteration: Iteration(before.iteration.0 + 1), ..Night::default() };
            // The GM has not named the dead yet, so the night says nothing of who lived.
            let dawn = Dawn { named: Vec::new(), is_untold: reader.gm().is_some() };
            close_the_night(public, hours, dawn, &mut draft);
            draft.put(Layer::Table, (), (), after.clone());
            fork.apply(std::mem::take(&mut draft));
            if reader.screen().is_some() {
                keep_behind_the_screen(fork.reader(Sight::SCREEN), &before, &after, &mut draft);
                fork.apply(draft);
            }
        }
        Self { fork, sight: Sight { screen: reader.screen().is_some(), ..Sight::PUBLIC } }
    }

    pub fn view(&self) -> Reader<'_> {
        self.fork.reader(self.sight)
    }

    pub(crate) fn apply(&mut self, draft: Draft) {
        self.fork.apply(draft);
    }
}

#[derive(Debug)]
pub struct Rehearsal {
    pub schedule: Schedule,
    /// With every new roll won.
    pub course: Course,
    /// For the GM: the same night, as far as the table knows.
    pub public: Option<Course>,
    pub rolls: Vec<RollForecast>,
}

#[derive(Debug)]
pub struct RollForecast {
    pub pc: CardId,
    pub problem: ProblemId,
    pub die: Preparation,
    pub time: Time,
    /// A known event turns on it.
    pub matters: bool,
    /// The night with this roll alone lost, for the first few that matter.
    pub if_lost: Option<Course>,
}

impl Rehearsal {
    pub fn of(reader: Reader, hours: &Hours) -> Self {
        let schedule = Schedule::of(reader, hours, reader.screen().is_none());
        let failure = Attempt { band: Band::Bad, ..Attempt::default() };
        let losing = |reader: Reader, lost: Option<ProblemId>| {
            let mut beats = Vec::new();
            for (_, step) in schedule.in_order() {
                let is_lost = |what: &Happened| matches!(what, Happened::Faced(problem) if Some(*problem) == lost);
                beats.extend(step.beats.iter().map(|beat| {
                    (
                        beat.clone(),
                        if is_lost(&beat.what) { Some(&failure) } else { step.attempt.as_ref() },
                    )
                }));
            }
            foreboding(reader, beats)
        };
        let course = losing(reader, None);
        let public = reader.screen().map(|_| losing(reader.audience_of(Layer::Table), None));
        let named = course
            .events
            .iter()
            .flat_map(|event| event.causes.conditions().filter_map(Condition::problem));
        let named = BTreeSet::from_iter(named.map(|problem| reader.same_problem(problem)));
        let mut seen = BTreeSet::new();
        let mut forecasts = 0..limits::ROLLS_FORECAST;
        let forecast = |(pc, step): (CardId, &Scheduled)| {
            let RouteAction::Face { problem, .. } = &step.step.action else {
                return None;
            };
            let Outlook::NewRoll(die) = &step.outlook else {
                return None;
            };
            let problem =
                Some(reader.same_problem(*problem)).filter(|problem| seen.insert(*problem))?;
            let matters = named.contains(&problem);
            let if_lost =
                (matters && forecasts.next().is_some()).then(|| losing(reader, Some(problem)));
            Some(RollForecast { pc, problem, die: *die, time: step.starts, matters, if_lost })
        };
        let rolls = schedule.in_order().filter_map(forecast).collect();
        Self { schedule, course, public, rolls }
    }
}

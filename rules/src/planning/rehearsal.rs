//! Every route, run to dawn from what one seat knows. It has no dice, and changes nothing.

use super::closing::close_the_night;
use super::schedule::{Outlook, Schedule};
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
        let course = night_with(reader, &schedule, None);
        let public =
            reader.screen().map(|_| night_with(reader.audience_of(Layer::Table), &schedule, None));
        let rolls = roll_forecasts(reader, &schedule, &course);
        Self { schedule, course, public, rolls }
    }
}

/// The night with every step played, and every new roll won but that of `lost`.
fn night_with(reader: Reader, schedule: &Schedule, lost: Option<ProblemId>) -> Course {
    let failure = Attempt { band: Band::Bad, ..Attempt::default() };
    let mut beats = schedule.beats(schedule.order.len());
    for (beat, attempt) in &mut beats {
        if lost.is_some_and(|lost| beat.what == Happened::Faced(lost)) {
            *attempt = Some(&failure);
        }
    }
    foreboding(reader, beats)
}

/// The first new roll of each problem.
fn roll_forecasts(reader: Reader, schedule: &Schedule, course: &Course) -> Vec<RollForecast> {
    let conditions = course.events.iter().flat_map(|event| event.causes.conditions());
    let named = conditions.filter_map(Condition::problem);
    let named = BTreeSet::from_iter(named.map(|problem| reader.same_problem(problem)));

    let mut rolls = Vec::<RollForecast>::new();
    let mut forecasts_left = limits::ROLLS_FORECAST;
    for (pc, step) in schedule.in_order() {
        let RouteAction::Face { problem, .. } = step.step.action else { continue };
        let Outlook::NewRoll(die) = step.outlook else { continue };
        let problem = reader.same_problem(problem);
        if rolls.iter().any(|roll| roll.problem == problem) {
            continue;
        }

        let matters = named.contains(&problem);
        let mut if_lost = None;
        if matters && forecasts_left > 0 {
            forecasts_left -= 1;
            if_lost = Some(night_with(reader, schedule, Some(problem)));
        }
        rolls.push(RollForecast { pc, problem, die, time: step.starts, matters, if_lost });
    }
    rolls
}

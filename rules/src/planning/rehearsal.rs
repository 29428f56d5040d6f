//! Every route, run to dawn from what one seat knows. It has no dice, and changes nothing.

use super::{Outlook, Schedule, Scheduled, close_the_night};
use crate::ending::{Dawn, keep_behind_the_screen};
use crate::limits;
use crate::model::{
    Attempt, Band, CardId, Condition, Course, Deed, Happened, Hours, Iteration, Layer, Night,
    Preparation, ProblemId, Time,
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
    pub fn of(see: Reader, hours: &Hours) -> Self {
        let (mut fork, before) = (Table::of(see), see.the::<Night>());
        if see.night_is_over(hours) {
            let (public, mut draft) = (see.audience_of(Layer::Table), Draft::default());
            let after = Night { iteration: Iteration(before.iteration.0 + 1), ..Night::default() };
            // The GM has not named the dead yet, so the night says nothing of who lived.
            let dawn = Dawn { named: Vec::new(), is_untold: see.gm().is_some() };
            close_the_night(public, hours, dawn, &mut draft);
            draft.put(Layer::Table, (), (), after.clone());
            fork.apply(std::mem::take(&mut draft));
            if see.screen().is_some() {
                keep_behind_the_screen(fork.reader(Sight::SCREEN), &before, &after, &mut draft);
                fork.apply(draft);
            }
        }
        Self { fork, sight: Sight { screen: see.screen().is_some(), ..Sight::PUBLIC } }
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
    pub fn of(see: Reader, hours: &Hours) -> Self {
        let (schedule, failure) = (
            Schedule::of(see, hours, see.screen().is_none()),
            Attempt { band: Band::Bad, ..Attempt::default() },
        );
        let losing = |see: Reader, lost: Option<ProblemId>| {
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
            foreboding(see, beats)
        };
        let (course, public) =
            (losing(see, None), see.screen().map(|_| losing(see.audience_of(Layer::Table), None)));
        let named = course
            .events
            .iter()
            .flat_map(|event| event.causes.conditions().filter_map(Condition::problem));
        let (named, mut seen) =
            (BTreeSet::from_iter(named.map(|problem| see.same_problem(problem))), BTreeSet::new());
        let mut forecasts = 0..limits::ROLLS_FORECAST;
        let forecast = |(pc, step): (CardId, &Scheduled)| {
            let (Deed::Face { problem, .. }, Outlook::NewRoll(die)) =
                (&step.step.deed, &step.outlook)
            else {
                return None;
            };
            let problem =
                Some(see.same_problem(*problem)).filter(|problem| seen.insert(*problem))?;
            let matters = named.contains(&problem);
            let if_lost =
                (matters && forecasts.next().is_some()).then(|| losing(see, Some(problem)));
            Some(RollForecast { pc, problem, die: *die, time: step.starts, matters, if_lost })
        };
        let rolls = schedule.in_order().filter_map(forecast).collect();
        Self { schedule, course, public, rolls }
    }
}

//! `same all` on a hard night, where the clock runs minute by minute between the steps.

use super::{NightReport, Runner};
use crate::act::Denial;
use crate::loop_garou::replaying::decide_step;
use crate::model::{Band, CardId, RouteAction, Time};
use crate::planning::{Outlook, Schedule, Scheduled};
use crate::queries::{HardNightQueries, ProblemQueries};
use std::collections::HashMap;

impl Runner<'_> {
    pub(super) fn follow_the_routes(&mut self, until: Time) -> Result<(), Denial> {
        let hours = self.hours;
        let schedule = Schedule::of(self.reader(), self.hours, true);
        let began = self.now();
        for (pc, step) in in_order(schedule) {
            if until != hours.dawn && hours.minutes(step.starts, until) == 0 {
                break;
            }
            // Who dies is the night's to say.
            if matches!(step.step.action, RouteAction::Suffer { .. })
                || step.outlook == Outlook::Moot
            {
                continue;
            }
            if hours.minutes(self.now(), step.starts) > 0 && !self.pass_until(step.starts)? {
                return Ok(());
            }
            if !self.reader().living_pcs().contains(&pc) {
                continue;
            }
            if let Err(denial) = self.take(pc, &step, began) {
                self.night_reports.push((self.now(), NightReport::Stops(pc, step.into(), denial)));
                return Ok(());
            }
            self.night_reports.push((self.now(), NightReport::Stepped(pc, step.into())));
        }
        self.pass_until(until).map(drop)
    }

    /// Returns whether the clock got there. An attack that nobody's route answers stops it.
    fn pass_until(&mut self, time: Time) -> Result<bool, Denial> {
        let reader = self.reader();
        let is_held = reader
            .living_pcs()
            .into_iter()
            .any(|pc| reader.peril_of(pc).is_some_and(|peril| peril.monster.is_some()));
        self.run_on(if is_held { None } else { Some(time) })?;
        Ok(self.now() == time)
    }

    /// A deadly loss stops the routes once, so that the PC can still get away.
    fn take(&mut self, pc: CardId, step: &Scheduled, began: Time) -> Result<(), Option<Denial>> {
        let reader = self.reader();
        if let RouteAction::Face { problem, .. } = step.step.action
            && let Some(lock) = reader.lock(problem)
            && lock.attempt.band < Band::Acceptable
            && reader.is_fatal(self.pack, problem, lock.attempt.band)
            && self.now() != began
        {
            return Err(None);
        }
        let draft = decide_step(&self.table, self.pack, self.seat, pc, step)?;
        self.apply(draft);
        Ok(())
    }
}

/// Takes the steps out of their lanes, in the order of the night, each with its PC.
fn in_order(schedule: Schedule) -> Vec<(CardId, Scheduled)> {
    let mut steps = HashMap::new();
    for (lane_index, lane) in schedule.lanes.into_iter().enumerate() {
        for (index, step) in lane.steps.into_iter().enumerate() {
            steps.insert((lane_index, index), (lane.pc, step));
        }
    }
    schedule.order.iter().filter_map(|place| steps.remove(place)).collect()
}

//! `same all` on a hard night: each step is given as its player would give it, so it obeys the same rules.

use super::{Tiding, Vigil};
use crate::act::{Command, Denial, Refusal};
use crate::loop_garou::facing::{Face, Facing};
use crate::loop_garou::walking::{Wait, Walk};
use crate::loop_garou::whereabouts::{Destination, PutSomewhere};
use crate::model::{Band, CardId, Deed, Time};
use crate::planning::{Outlook, Schedule, Scheduled};
use crate::queries::{HardNightQueries, NightQueries, ProblemQueries};

impl Vigil<'_> {
    pub(super) fn follow_the_routes(&mut self, until: Time) -> Result<(), Denial> {
        let (hours, schedule) = (self.hours, Schedule::of(self.see(), self.hours, true));
        let mut lanes = Vec::from_iter(
            schedule
                .lanes
                .into_iter()
                .map(|lane| (lane.pc, Vec::from_iter(lane.steps.into_iter().map(Some)))),
        );
        for (lane, index) in schedule.order {
            let (pc, Some(step)) = (lanes[lane].0, lanes[lane].1[index].take()) else { continue };
            if until != hours.dawn && hours.minutes(step.starts, until) == 0 {
                break;
            }
            // Who dies is the night's to say.
            if matches!(step.step.deed, Deed::Suffer { .. }) || step.outlook == Outlook::Moot {
                continue;
            }
            if hours.minutes(self.now(), step.starts) > 0 && !self.pass_until(step.starts)? {
                return Ok(());
            }
            if !self.see().living_pcs().contains(&pc) {
                continue;
            }
            if let Err(denial) = self.take(pc, &step) {
                self.tidings.push((self.now(), Tiding::Stops(pc, step.into(), denial)));
                return Ok(());
            }
            self.tidings.push((self.now(), Tiding::Stepped(pc, step.into())));
        }
        self.pass_until(until).map(drop)
    }

    /// Returns whether the clock got there. An attack that nobody's route answers stops it.
    fn pass_until(&mut self, time: Time) -> Result<bool, Denial> {
        let see = self.see();
        let is_held = see
            .living_pcs()
            .into_iter()
            .any(|pc| see.peril_of(pc).is_some_and(|peril| peril.monster.is_some()));
        self.run_on(Some(time).filter(|_| !is_held))?;
        Ok(self.now() == time)
    }

    fn give<C: Command>(&mut self, pc: CardId, command: C) -> Result<(), Option<Denial>> {
        self.command(pc, command).map_err(|refusal| match refusal {
            Refusal::Denied(denial) => Some(denial).filter(|denial| *denial != Denial::NeedsDice),
            Refusal::Own(_) => None,
        })
    }

    fn take(&mut self, pc: CardId, step: &Scheduled) -> Result<(), Option<Denial>> {
        let handing = |card, to| PutSomewhere { card, to: Destination::Card(to), time: None };
        if step.needs_the_table(pc) && !matches!(step.outlook, Outlook::InDoubt(..)) {
            return Err(None);
        }
        match step.step.deed.clone() {
            Deed::Go { to, with } => self.give(pc, Walk { pc, to, with, time: None }),
            Deed::Take { thing, .. } => self.give(pc, handing(thing, pc)),
            Deed::Give { thing, to } => self.give(pc, handing(thing, to)),
            Deed::Wait(until)
                if self.hours.minutes(self.see().clock_of(pc, self.hours), until) > 0 =>
            {
                self.give(pc, Wait { pc, until })
            }
            Deed::Wait(_) | Deed::Suffer { .. } => Ok(()),
            // Nobody wants a deadly loss repeated for them.
            Deed::Face { problem, .. }
                if self.see().lock(problem).is_some_and(|lock| {
                    lock.attempt.band < Band::Acceptable
                        && self.see().is_fatal(self.pack, problem, lock.attempt.band)
                }) =>
            {
                Err(None)
            }
            Deed::Face { problem, .. } => self.give(pc, Face::new(Facing::Known(problem), pc)),
        }
    }
}

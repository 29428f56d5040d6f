//! The hub runs the town. After each act of a hard night, the table's clock follows the earliest
//! living PC, minute by minute, and stops where somebody meets an attack.

mod halting;
mod outcomes;
mod routes;
mod sunrise;

use crate::act::{ActContext, Actor, Denial, Pace};
use crate::dice::Dice;
use crate::model::{
    Band, Beat, CardId, Clock, Happened, Hours, HouseRules, Iteration, Kind, Layer, ProblemId,
    SeatId, Time, Whereabouts,
};
use crate::pack::Pack;
use crate::planning::Scheduled;
use crate::queries::{CardQueries, HardNightQueries, NightQueries};
use crate::secrets::disclose::truth::Truth;
use crate::secrets::disclose::witnessing::{Perceived, Witnessing};
use crate::table::{Draft, ForGood, Key, Reader, Shelf, Sight, Table};
pub use sunrise::{NeededWin, TrueAttack, WholeTruth};

/// What the table is told as a hard night runs on.
#[derive(Debug)]
pub enum NightReport {
    Perceived(Perceived),
    /// A facing has closed, and its task has taken these lives.
    Outcome {
        pc: CardId,
        problem: ProblemId,
        band: Band,
        dead: Vec<CardId>,
    },
    /// A step of a route has been played.
    Stepped(CardId, Box<Scheduled>),
    /// The routes stop for this step, which the rules may have denied.
    Stops(CardId, Box<Scheduled>, Option<Denial>),
}

pub(crate) struct Runner<'a> {
    /// A scratch copy, seal and all, with everything so far applied to it.
    table: Table,
    pack: &'a Pack,
    hours: &'a Hours,
    dice: &'a dyn Dice,
    seat: SeatId,
    truth: Option<Truth>,
    pub draft: Draft,
    pub night_reports: Vec<(Time, NightReport)>,
}

impl<'a> Runner<'a> {
    pub fn new(
        table: Table,
        pack: &'a Pack,
        hours: &'a Hours,
        dice: &'a dyn Dice,
        seat: SeatId,
    ) -> Self {
        Self {
            table,
            pack,
            hours,
            dice,
            seat,
            truth: None,
            draft: Draft::default(),
            night_reports: Vec::new(),
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    fn reader(&self) -> Reader<'_> {
        self.table.public()
    }

    fn now(&self) -> Time {
        self.reader().time(self.hours)
    }

    pub fn apply(&mut self, draft: Draft) {
        if draft.touches(Shelf::shapes_the_night) {
            self.truth = None;
        }
        self.table.apply(draft.clone());
        self.draft.extend(draft);
    }

    /// Does some work as an act of its own, so that the next can read what it wrote.
    fn step<T>(
        &mut self,
        work: impl FnOnce(&mut ActContext, &Truth) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        let actor = Actor::new(self.seat, Sight::PUBLIC);
        let mut act = ActContext::new(&self.table, self.pack, actor, Some(self.dice), Layer::Table);
        let truth = match self.truth.take() {
            Some(truth) => truth,
            None => Truth::of(&act)?,
        };
        let outcome = work(&mut act, &truth)?;
        let draft = act.finish();
        self.truth = Some(truth);
        self.apply(draft);
        Ok(outcome)
    }

    /// Returns whether anything was perceived.
    fn witness(
        &mut self,
        work: impl FnOnce(&mut Witnessing) -> Result<(), Denial>,
    ) -> Result<bool, Denial> {
        let now = self.now();
        let perceived = self.step(|act, truth| Witnessing::look(act, truth, work))?;
        let is_news = !perceived.is_empty();
        for news in perceived {
            self.night_reports.push((now, NightReport::Perceived(news)));
        }
        Ok(is_news)
    }

    pub fn run(&mut self, pace: Pace) -> Result<(), Denial> {
        self.place_newcomers();
        if self.hours.is_prologue(self.now()) {
            self.set_the_clock(self.hours.nightfall);
        }
        match pace {
            Pace::Follow | Pace::RunOutFirst => self.run_on(None),
            Pace::Until(time) => self.run_on(Some(time)),
            Pace::Routes(until) => self.follow_the_routes(until),
            Pace::RunOut => self.run_out(),
        }
    }

    /// A PC who is nowhere yet starts at the oldest place.
    fn place_newcomers(&mut self) {
        let reader = self.reader();
        let mut draft = Draft::default();
        for (pc, _) in reader.pcs() {
            if reader.course().stays.contains_key(&pc.id) {
                continue;
            }
            let places = reader.cards().filter(|card| card.kind() == Kind::Place);
            if let Some(at) = places.map(|place| place.id).min() {
                draft.put(Layer::Table, Iteration::PROLOGUE, pc.id, Whereabouts { at });
            }
        }
        self.apply(draft);
    }

    fn set_the_clock(&mut self, time: Time) {
        let mut draft = Draft { for_good: Some(ForGood::NightRan), ..Draft::default() };
        draft.put(Layer::Table, self.reader().iteration(), (), Clock { time });
        draft.relied.push((Layer::Table, Key::of::<HouseRules>((), ())));
        self.apply(draft);
    }

    /// Moves the clock on to the earliest living PC's, or to `until` if that is later and nobody
    /// meets an attack on the way.
    fn run_on(&mut self, mut until: Option<Time>) -> Result<(), Denial> {
        let hours = self.hours;
        while self.now() != hours.dawn {
            let now = self.now();
            if !self.carry_out_outcomes(false)? {
                break;
            }
            if self.reader().every_pc_dies() {
                self.run_out()?;
                break;
            }
            self.witness(|sight| sight.look_around())?;
            self.finish_searches()?;
            self.stop_passers_by()?;
            while self.witness(|sight| sight.meet_what_is_due())? {
                until = None;
                self.halt_those_in_peril();
            }
            let reader = self.reader();
            let clocks = reader.living_pcs().into_iter().map(|pc| reader.clock_of(pc, hours));
            let earliest = clocks.min_by_key(|time| hours.minute_index(*time)).unwrap_or(now);
            let horizon = hours.latest(earliest, until.unwrap_or(now));
            if horizon == now {
                break;
            }
            self.carry_out_outcomes(true)?;
            self.witness(|sight| sight.see_and_hear())?;
            let next = self.next_stop(horizon)?;
            self.set_the_clock(next);
            if next == hours.dawn {
                self.finish_searches()?;
                self.witness(|sight| sight.name_the_dead())?;
            }
        }
        Ok(())
    }

    /// The next minute at which anything can be seen.
    fn next_stop(&mut self, horizon: Time) -> Result<Time, Denial> {
        let hours = self.hours;
        let now = self.now();
        self.step(|act, truth| {
            let reader = act.actor_view;
            let beats = reader.table.under::<Beat>(reader.iteration()).map(|(_, beat)| beat);
            let ends = beats
                .filter(|beat| matches!(beat.what, Happened::Walked { .. } | Happened::Waited));
            let times = ends
                .map(|beat| beat.time)
                .chain(truth.course().events.iter().map(|event| event.time));
            let later = times.filter(|time| hours.minutes(now, *time) > 0).chain([horizon]);
            Ok(later.min_by_key(|time| hours.minute_index(*time)).unwrap_or(horizon))
        })
    }

    fn finish_searches(&mut self) -> Result<(), Denial> {
        let hours = self.hours;
        let now = self.now();
        for search in self.reader().watch().searches {
            if hours.minutes(now, search.ends) == 0 {
                self.witness(|sight| sight.finish(search))?;
            }
        }
        Ok(())
    }

    fn run_out(&mut self) -> Result<(), Denial> {
        if self.now() == self.hours.dawn {
            return Ok(());
        }
        self.carry_out_outcomes(true)?;
        self.halt(&self.reader().living_pcs());
        self.set_the_clock(self.hours.dawn);
        self.witness(|sight| sight.name_the_dead()).map(drop)
    }
}

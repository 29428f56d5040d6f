//! A plan counts only once it has been played by the real rules, from a new table to sunrise.

use super::TownOnTrial;
use crate::act::{Actor, Command};
use crate::cards::making::MakePc;
use crate::limits;
use crate::loop_garou::clock::StartOver;
use crate::loop_garou::facing::{Face, Facing, Met};
use crate::loop_garou::hard_night::{PassTime, RunOut};
use crate::loop_garou::walking::Walk;
use crate::loop_garou::whereabouts::PutSomewhere;
use crate::model::{
    Band, CardId, Preparation, Problem, ProblemId, RouteAction, Rule, SeatId, Tick, Time,
};
use crate::names::fold;
use crate::pack::Pack;
use crate::play::play;
use crate::queries::{CardQueries, FateQueries, NightQueries, ProblemQueries};
use crate::seats::SetRule;
use crate::secrets::disclose::truth::Truth;
use crate::solving::{Appointment, Lesson, Plan, Rescue, Solver, Timetable, TimetableRow};
use crate::table::{Sight, Table};

/// One thing to do at the table. Cards and problems go by name.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    SwitchOn(Rule),
    MakePc(String),
    Go {
        pc: String,
        to: String,
    },
    Take {
        pc: String,
        thing: String,
    },
    /// With what a real die shows, unless the lock is repeated.
    Face {
        pc: String,
        problem: String,
        die: Preparation,
        rolled: Option<i64>,
    },
    Until(Time),
    RunOut,
    StartOver,
}

struct Evening<'a> {
    table: Table,
    truth: &'a Truth,
    pack: &'a Pack,
    pcs: Vec<CardId>,
    moves: Vec<Move>,
}

impl Evening<'_> {
    fn give<C: Command>(&mut self, command: C) -> Option<C::Outcome> {
        play(&mut self.table, self.pack, Actor::new(SeatId::HOST, Sight::PUBLIC), &|_| 1, command)
            .ok()
    }

    /// Gives a command, and writes it down as a move.
    fn make<C: Command>(&mut self, written: Move, command: C) -> Option<C::Outcome> {
        self.moves.push(written);
        self.give(command)
    }

    fn name(&self, card: CardId) -> Option<String> {
        self.table.public().name_of(card).map(str::to_owned)
    }

    /// A problem's id and name, if the table has heard of it.
    fn known(&self, id: ProblemId) -> Option<(ProblemId, String)> {
        let reader = self.table.public();
        let name = &self.truth.view().get::<Problem>(id, ())?.name;
        let id = reader.table.named::<Problem>(&fold(name)).next()?;
        reader.is_listed(id, reader.get::<Problem>(id, ())?).then(|| (id, name.clone()))
    }

    /// Lets the clock run to a time. It fails if something stops it on the way.
    fn until(&mut self, until: Time) -> Option<()> {
        let hours = self.pack.night.as_ref()?;
        if hours.minutes(self.table.public().time(hours), until) > 0 {
            self.make(Move::Until(until), PassTime { until, by_the_routes: false })?;
        }
        (self.table.public().time(hours) == until).then_some(())
    }

    fn follow(&mut self, timetable: &Timetable, rescues: &[Rescue]) -> Option<()> {
        for TimetableRow { time, pc, action } in timetable {
            self.until(*time)?;
            let pc = self.pcs[*pc];
            let called = self.name(pc)?;
            match *action {
                RouteAction::Go { to, .. } => {
                    self.make(Move::Go { pc: called, to: self.name(to)? }, Walk::new(pc, to))?;
                }
                RouteAction::Take { thing, .. } => {
                    let take = PutSomewhere::new(thing, pc);
                    self.make(Move::Take { pc: called, thing: self.name(thing)? }, take)?;
                }
                RouteAction::Face { problem, die: Some(die) } => {
                    let band = rescues.iter().find(|rescue| rescue.problem == problem)?.band;
                    let (id, problem) = self.known(problem)?;
                    let shown = if band == Band::Good { 6 } else { 4 };
                    let faced = self.give(Face {
                        die: Some(die),
                        rolled: Some(shown),
                        ..Face::new(Facing::Known(id), pc)
                    })?;
                    let rolled = matches!(faced.how, Met::Rolled(_)).then_some(shown);
                    self.moves.push(Move::Face { pc: called, problem, die, rolled });
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Switches on the hard night and real dice, and makes the PCs.
    fn sit_down(&mut self, pcs: usize) -> Option<()> {
        for rule in [Rule::OwnDice, Rule::HardNight] {
            self.make(Move::SwitchOn(rule), SetRule { rule, on: true })?;
        }
        for name in PCS.get(..pcs)?.iter().map(|name| format!("Player {name}")) {
            let written = Move::MakePc(name.clone());
            let pc =
                self.make(written, MakePc { name, traits: Vec::new(), player: SeatId::HOST })?;
            self.pcs.push(pc);
        }
        Some(())
    }

    /// A problem has to be heard of, so a night goes on watching what one of a plan's would stop.
    fn spend_a_night_learning(
        &mut self,
        solver: &mut Solver,
        plan: &Plan,
        index: usize,
    ) -> Option<()> {
        let hours = self.pack.night.as_ref()?;
        let rescue = &plan.rescues[index];
        let Lesson { time, at } = rescue.learnt?;
        let watching = Appointment {
            facing: None,
            at: Some(at),
            earliest: time,
            latest: time,
            things: Vec::new(),
        };
        let earlier = plan.rescues[..index].iter().map(|earlier| &earlier.appointment);
        let due_by_then =
            earlier.filter(|appointment| hours.minutes(time, appointment.latest) == 0);
        let timetable = solver.search.fit(due_by_then.chain([&watching]))?;

        self.follow(&timetable, &plan.rescues)?;
        if self.known(rescue.problem).is_none() {
            self.until(hours.later(time, 1))?;
        }
        self.make(Move::RunOut, RunOut)?;
        self.make(Move::StartOver, StartOver::default())?;
        Some(())
    }

    /// By the true night, and not only by what the table has seen of it.
    fn everybody_lives(&self) -> bool {
        let lived = Truth::of_a_scratch(&self.table);
        let reader = self.table.public();
        let is_dead =
            |card: CardId| lived.course().death(card, Tick::END).is_some() || reader.is_dead(card);
        let townsfolk = lived.view().townsfolk().into_iter().map(|card| card.id);
        !townsfolk.chain(self.pcs.iter().copied()).any(is_dead)
    }
}

const PCS: [&str; limits::PROOF_PCS] =
    ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel"];

/// The moves that carry a plan out, if everybody is alive at the end of them.
pub(super) fn play_out(town: &TownOnTrial, solver: &mut Solver, plan: &Plan) -> Option<Vec<Move>> {
    let mut evening = Evening {
        table: town.laid.clone(),
        truth: town.truth,
        pack: town.pack,
        pcs: Vec::new(),
        moves: Vec::new(),
    };
    evening.sit_down(town.pcs)?;
    for (index, rescue) in plan.rescues.iter().enumerate() {
        if evening.known(rescue.problem).is_none() {
            evening.spend_a_night_learning(solver, plan, index)?;
        }
    }

    evening.follow(&plan.timetable, &plan.rescues)?;
    if evening.table.public().time(town.hours) != town.hours.dawn {
        evening.make(Move::RunOut, RunOut)?;
    }
    evening.everybody_lives().then_some(evening.moves)
}

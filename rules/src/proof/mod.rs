//! Proving a town fair: it can be solved, it can be saved, and it fights back.

mod mystery;
mod playing;

use crate::dice::Seed;
use crate::model::{CardId, Course, Ground, Hours, Problem, ProblemId};
use crate::pack::Pack;
use crate::pack::start::Start;
use crate::secrets::disclose::truth::Truth;
use crate::secrets::disclose::witnessing::Witnessing;
use crate::setup::lay_the_table;
use crate::solving::{Plan, Solver};
use crate::table::Table;
pub use playing::Move;
use std::collections::BTreeSet;

/// An idle night costs at least this many innocents.
pub const IDLE_DEATHS: usize = 3;
/// At least this many rescues have a price.
pub const COSTLY_RESCUES: usize = 2;

/// Why a town is not fair. None of them gives away more than a problem's name.
#[derive(Clone, Debug, PartialEq)]
pub enum Unfairness {
    NoNight,
    NoStart,
    StartIsAttacked,
    /// No monster is drawn from two or more people whom the table can see.
    NoMystery,
    /// For some draw, the clues that can be reached leave more than one answer.
    Unsolvable {
        unreachable: usize,
    },
    /// This many clues each name a monster by themselves.
    Giveaways(usize),
    CannotBeSaved,
    /// Losing any one of these problems dooms somebody.
    HangsOn(Vec<String>),
    TooGentle(usize),
    TooFewPrices(usize),
    /// The budget ran out.
    Undecided,
}

#[derive(Debug)]
pub struct Proof {
    /// How many ways there are to name the monsters, before any clue.
    pub answers: usize,
    pub idle_deaths: usize,
    pub rescues: usize,
    pub costly_rescues: usize,
    /// From a new table to the sunrise of the best night.
    pub moves: Vec<Move>,
}

/// How long to go on. Whatever is proved in haste is proved with patience too.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Another town is cheaper than a hard search, and only the first flaw matters.
    Hasty,
    Patient,
}

/// Proves a town fair for so many PCs, or says why it is not.
pub fn prove(
    pack: &Pack,
    start: &Start,
    pcs: usize,
    effort: Effort,
) -> Result<Proof, Vec<Unfairness>> {
    let hours = pack.night.as_ref().ok_or(vec![Unfairness::NoNight])?;
    let (draft, _) = lay_the_table(pack, start, &Seed::repeatable(0), false);
    let mut laid = Table::default();
    laid.apply(draft);
    let truth = Truth::of_a_scratch(&laid);
    let mut solver = Solver::new(&truth, pack, hours, pcs);
    let idle = solver.night(&[]);
    let town = TownOnTrial { pack, start, hours, pcs, laid: &laid, truth: &truth, idle: &idle };

    let mut flaws = Vec::new();
    let answers = mystery::check(&town, &mut flaws);
    let idle_deaths = solver.dead(&idle).len();
    if idle_deaths < IDLE_DEATHS {
        flaws.push(Unfairness::TooGentle(idle_deaths));
    }
    let costly_rescues = costly_rescues(&mut solver, &idle);
    if costly_rescues < COSTLY_RESCUES {
        flaws.push(Unfairness::TooFewPrices(costly_rescues));
    }
    let Some(starting_place) = truth.view().the::<Ground>().start else {
        flaws.insert(0, Unfairness::NoStart);
        return Err(flaws);
    };
    if town.is_attacked(starting_place) {
        flaws.push(Unfairness::StartIsAttacked);
    }
    if effort == Effort::Hasty && !flaws.is_empty() {
        return Err(flaws);
    }

    match town.save_everybody(&mut solver, effort) {
        Ok(PlayedPlan { plan, moves }) if flaws.is_empty() => {
            Ok(Proof { answers, idle_deaths, rescues: plan.rescues.len(), costly_rescues, moves })
        }
        Ok(_) => Err(flaws),
        Err(flaw) => {
            flaws.push(flaw);
            Err(flaws)
        }
    }
}

/// A town, laid on a scratch table.
struct TownOnTrial<'a> {
    pack: &'a Pack,
    start: &'a Start,
    hours: &'a Hours,
    pcs: usize,
    laid: &'a Table,
    truth: &'a Truth,
    /// Its night, if nobody does anything.
    idle: &'a Course,
}

/// A plan, and the moves by which it has been played to sunrise.
struct PlayedPlan {
    plan: Plan,
    moves: Vec<Move>,
}

impl TownOnTrial<'_> {
    fn is_attacked(&self, place: CardId) -> bool {
        let mut attacks = self.idle.events.iter().filter(|event| event.has_victims());
        attacks.any(|event| Witnessing::scene_of(self.truth, event) == Some(place))
    }

    /// Finds a night in which everybody lives, and checks that it hangs on no single problem.
    fn save_everybody(
        &self,
        solver: &mut Solver,
        effort: Effort,
    ) -> Result<PlayedPlan, Unfairness> {
        let Some(best) = self.playable_plan(solver, None, effort) else {
            return Err(if solver.gave_up() {
                Unfairness::Undecided
            } else {
                Unfairness::CannotBeSaved
            });
        };
        let needed = self.indispensable_problems(solver, &best.plan, effort);
        if needed.is_empty() {
            Ok(best)
        } else if solver.gave_up() {
            Err(Unfairness::Undecided)
        } else {
            Err(Unfairness::HangsOn(needed))
        }
    }

    /// The names of those of a plan's problems that no other plan does without.
    fn indispensable_problems(
        &self,
        solver: &mut Solver,
        best: &Plan,
        effort: Effort,
    ) -> Vec<String> {
        let mut dispensable = BTreeSet::new();
        let mut needed = Vec::new();
        for lost in best.problems() {
            if dispensable.contains(&lost) {
                continue;
            }
            if let Some(other) = self.playable_plan(solver, Some(lost), effort) {
                // One other night may do without several of the best one's problems.
                dispensable.extend(
                    best.problems().filter(|id| other.plan.problems().all(|won| won != *id)),
                );
            } else if let Some(problem) = self.truth.view().get::<Problem>(lost, ()) {
                needed.push(problem.name.clone());
            }
        }
        needed
    }

    /// The first plan without `barred` that works when it is played by the real rules.
    fn playable_plan(
        &self,
        solver: &mut Solver,
        barred: Option<ProblemId>,
        effort: Effort,
    ) -> Option<PlayedPlan> {
        // Playing a plan out costs about as much as working out a hundred nights.
        let cost_of_failure = match effort {
            Effort::Hasty => 2_000,
            Effort::Patient => 100,
        };
        let mut played = None;
        let plan = solver.find(barred, &mut |solver, plan| {
            played = playing::play_out(self, solver, plan);
            if played.is_none() {
                solver.charge(cost_of_failure);
            }
            played.is_some()
        })?;
        Some(PlayedPlan { plan, moves: played? })
    }
}

/// How many problems, each won alone, save somebody, and kill somebody whom an idle night spares.
fn costly_rescues(solver: &mut Solver, idle: &Course) -> usize {
    let Some(last) = idle.events.len().checked_sub(1) else { return 0 };
    let doomed = solver.dead(idle);
    let rescues = solver.options(idle, last);
    let stops_a_killing = |night: &Course| {
        idle.events.iter().any(|event| {
            night.event(event.id).is_some_and(|now| now.killed.len() < event.killed.len())
        })
    };
    let is_costly = |rescue: &_| {
        let night = solver.night(std::slice::from_ref(rescue));
        stops_a_killing(&night) && !solver.dead(&night).is_subset(&doomed)
    };
    rescues.into_iter().filter(is_costly).count()
}

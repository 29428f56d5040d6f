//! Proving a town fair: it can be solved, it can be saved, and it fights back.

mod mystery;
mod playing;

use crate::dice::Seed;
use crate::model::{Course, Ground, Problem};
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

pub fn prove(
    pack: &Pack,
    start: &Start,
    pcs: usize,
    effort: Effort,
) -> Result<Proof, Vec<Unfairness>> {
    let hours = pack.night.as_ref().ok_or(vec![Unfairness::NoNight])?;
    let mut laid = Table::default();
    laid.apply(lay_the_table(pack, start, &Seed::repeatable(0), false).0);
    let truth = Truth::of_a_scratch(&laid);
    let mut flaws = Vec::new();
    let mut solver = Solver::new(&truth, pack, hours, pcs);
    let idle = solver.night(&[]);

    let answers = mystery::check(start, &laid, (&truth, &idle), hours, &mut flaws);
    let doomed = solver.dead(&idle);
    flaws.extend((doomed.len() < IDLE_DEATHS).then_some(Unfairness::TooGentle(doomed.len())));
    let costly_rescues = costly_rescues(&mut solver, &idle);
    flaws.extend(
        (costly_rescues < COSTLY_RESCUES).then_some(Unfairness::TooFewPrices(costly_rescues)),
    );
    let Some(first) = truth.view().the::<Ground>().start else {
        return Err([vec![Unfairness::NoStart], flaws].concat());
    };
    let mut attacked = idle
        .events
        .iter()
        .filter(|event| event.has_victims())
        .map(|event| Witnessing::scene_of(&truth, event));
    flaws.extend(attacked.any(|at| at == Some(first)).then_some(Unfairness::StartIsAttacked));

    if effort == Effort::Hasty && !flaws.is_empty() {
        return Err(flaws);
    }
    let mut moves = Vec::new();
    let plays = |solver: &mut Solver, plan: &Plan| {
        let played = playing::play_out(&laid, &truth, pack, solver, plan, pcs);
        // Playing a plan out costs about as much as working out a hundred nights.
        solver.charge(match effort {
            _ if played.is_some() => 0,
            Effort::Hasty => 2_000,
            Effort::Patient => 100,
        });
        played
    };
    let best = solver
        .find(None, &mut |solver, plan| plays(solver, plan).map(|played| moves = played).is_some());
    let mut spared = BTreeSet::new();
    let mut needed = Vec::new();
    for lost in best.iter().flat_map(|best| &best.rescues).map(|rescue| rescue.problem) {
        if spared.contains(&lost) {
            continue;
        }
        match solver.find(Some(lost), &mut |solver, plan| plays(solver, plan).is_some()) {
            // One other night may do without several of the best one's problems.
            Some(other) => spared.extend(
                best.iter()
                    .flat_map(|best| &best.rescues)
                    .map(|one| one.problem)
                    .filter(|id| other.rescues.iter().all(|one| one.problem != *id)),
            ),
            None => needed
                .extend(truth.view().get::<Problem>(lost, ()).map(|problem| problem.name.clone())),
        }
    }
    match &best {
        _ if solver.gave_up() && (best.is_none() || !needed.is_empty()) => {
            flaws.push(Unfairness::Undecided)
        }
        None => flaws.push(Unfairness::CannotBeSaved),
        Some(_) => flaws.extend((!needed.is_empty()).then_some(Unfairness::HangsOn(needed))),
    }
    let rescues = best.map_or(0, |best| best.rescues.len());
    if flaws.is_empty() {
        Ok(Proof { answers, idle_deaths: doomed.len(), rescues, costly_rescues, moves })
    } else {
        Err(flaws)
    }
}

/// How many problems, each won alone, save somebody, and kill somebody whom an idle night spares.
fn costly_rescues(solver: &mut Solver, idle: &Course) -> usize {
    let doomed = solver.dead(idle);
    let rescues =
        idle.events.len().checked_sub(1).map(|last| solver.options(idle, last)).unwrap_or_default();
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

//! The problem that stands against an attack.

use crate::act::ActContext;
use crate::limits;
use crate::model::{CardId, Causes, Condition, Kind, Possibility, Problem, ProblemId};
use crate::names::{fold, free_name};
use crate::pack::Pack;
use crate::queries::CardQueries;
use crate::table::Reader;
use std::sync::Arc;

/// The pack's task for a fight with this card.
fn task_against(reader: Reader, pack: &Pack, doer: CardId) -> Option<String> {
    let usual = if reader.card(doer)?.kind() == Kind::Wolf { "attack" } else { "brawl" };
    if pack.tasks.contains_key(usual) {
        return Some(usual.into());
    }
    let deadly = pack.tasks.iter().find(|(_, task)| !task.slays.is_empty());
    deadly.map(|(key, _)| key.clone())
}

/// A new problem, named for the attacker and the place, or with no place for the victim.
pub fn problem_against(
    reader: Reader,
    pack: &Pack,
    causes: &Causes,
    at: Option<CardId>,
) -> Problem {
    let name_of = |card: Option<CardId>| reader.name_of(card?);
    let victim = causes.kills.iter().chain(&causes.hurts).next().copied();
    let name = match (name_of(causes.by), name_of(at), name_of(victim)) {
        (Some(doer), Some(place), _) => format!("{doer} at {place}"),
        (Some(doer), None, Some(victim)) => format!("{doer} attacks {victim}"),
        (None, Some(place), _) => format!("The danger at {place}"),
        (_, None, victim) => format!("The danger to {}", victim.unwrap_or("somebody")),
    };
    let name: String = name.chars().take(limits::NAME_CHARS).collect();
    let is_taken = |name: &str| reader.table.named::<Problem>(&fold(name)).next().is_some();
    Problem {
        name: free_name(name.trim_end(), is_taken),
        task: causes.by.and_then(|doer| task_against(reader, pack, doer)).unwrap_or_default(),
        against: causes.by,
        at,
        ..Problem::default()
    }
}

/// Winning the problem stops the event from now on.
pub(crate) fn let_it_be_stopped_by(event: &mut Possibility, problem: ProblemId) {
    let remedy = Causes { unless: vec![Condition::Won(problem)], ..Causes::default() };
    Arc::make_mut(&mut event.causes).merge(&remedy);
}

/// Poses the problem that stops a public attack.
pub(crate) fn pose_against(act: &mut ActContext, event: &mut Possibility, task: Option<String>) {
    let so_far = act.so_far();
    let mut problem = problem_against(so_far.public(), act.pack, &event.causes, event.at);
    problem.task = task.unwrap_or(problem.task);
    let id = ProblemId(act.next_number::<Problem>(()));
    act.put(id, (), problem);
    let_it_be_stopped_by(event, id);
}

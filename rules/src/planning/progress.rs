//! How far a route has been played tonight.

use super::lived::Lived;
use super::schedule::{Outlook, Scheduled};
use crate::model::RouteAction;
use crate::queries::ProblemQueries;
use crate::table::Reader;
use std::mem::discriminant;

/// Marks the steps that have been played. A walk counts only while every walk before it does, since
/// the same place may come up again. Says whether the PC's last walk was no part of the route.
pub(super) fn mark_what_is_done(reader: Reader, steps: &mut [Scheduled], played: &[Lived]) -> bool {
    let mut is_matched = vec![false; played.len()];
    let mut last_walk = 0;
    let mut has_left_the_route = false;

    for index in 0..steps.len() {
        let planned = &steps[index].step.action;
        let is_a_walk = matches!(planned, RouteAction::Go { .. });
        if steps[index].is_a_wait() || (is_a_walk && has_left_the_route) {
            continue;
        }

        let first = if is_a_walk { last_walk } else { 0 };
        let found = (first..played.len())
            .find(|at| !is_matched[*at] && is_alike(reader, planned, &played[*at].step.action));
        let Some(found) = found else {
            // A facing may have been avoided, and a death may have had no victim.
            has_left_the_route |= is_a_walk;
            continue;
        };

        is_matched[found] = true;
        if is_a_walk {
            last_walk = found;
        }
        mark_done(steps, index, &played[found]);
    }

    let is_a_walk = |lived: &Lived| {
        matches!(lived.step.action, RouteAction::Go { .. }) && !lived.step.is_from_afar
    };
    played.iter().rposition(is_a_walk).is_some_and(|last| !is_matched[last])
}

/// The waits that lead up to a step are over too.
fn mark_done(steps: &mut [Scheduled], index: usize, played: &Lived) {
    let step = &mut steps[index];
    step.outlook = Outlook::Done;
    step.starts = played.starts;
    step.ends = played.ends;

    for wait in steps[..index].iter_mut().rev().take_while(|step| step.is_a_wait()) {
        wait.outlook = Outlook::Done;
        wait.starts = played.starts;
        wait.ends = played.starts;
    }
}

fn is_alike(reader: Reader, planned: &RouteAction, played: &RouteAction) -> bool {
    match (planned, played) {
        (RouteAction::Go { to, .. }, RouteAction::Go { to: went, .. }) => to == went,
        (RouteAction::Take { thing, .. }, RouteAction::Take { thing: took, .. }) => thing == took,
        (RouteAction::Face { problem, .. }, RouteAction::Face { problem: faced, .. }) => {
            reader.same_problem(*problem) == *faced
        }
        (RouteAction::Suffer { casualty, .. }, RouteAction::Suffer { casualty: suffered, .. }) => {
            casualty.who == suffered.who
                && discriminant(&casualty.what) == discriminant(&suffered.what)
        }
        _ => planned == played,
    }
}

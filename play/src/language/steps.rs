//! A route's steps as people write them: `go farm; take shotgun; face Defend the farm d6`.

use crate::language::conditions::cuts;
use crate::language::{CardLookups, Input, parse, values};
use crate::words::{Ruling, begun, excerpt, refusal, refuse};
use garou_rules::model::{CardId, Kind, Problem, RouteAction, Time};
use garou_rules::names::{Found, fold};
use garou_rules::queries::ProblemQueries;

#[derive(Clone, Copy, PartialEq)]
pub enum StepKind {
    Go,
    Take,
    Give,
    Face,
    Wait,
}

/// The first word of each is the one that is taught.
pub const STEP_WORDS: [(StepKind, &[&str]); 5] = [
    (StepKind::Go, &["go", "walk", "head", "run"]),
    (StepKind::Take, &["take", "get", "fetch", "grab"]),
    (StepKind::Give, &["give", "hand", "leave"]),
    (StepKind::Face, &["face", "try"]),
    (StepKind::Wait, &["wait"]),
];

/// What a step starts with, and the rest of it.
pub fn split(step: &str) -> Option<(StepKind, &str)> {
    let step = values::after(step.trim(), &["then"]);
    let (word, rest) = step.split_once(' ').unwrap_or((step, ""));
    let (kind, _) = STEP_WORDS
        .iter()
        .find(|(_, words)| words.iter().any(|one| one.eq_ignore_ascii_case(word)))?;
    Some((*kind, rest.trim()))
}

/// The route in a line's text. A list of one step may hold a name with a comma in it.
pub fn actions(input: &Input) -> Ruling<Vec<RouteAction>> {
    let apart = parse::list(input.text())
        .into_iter()
        .map(|step| action(input, step))
        .collect::<Ruling<_>>();
    apart.or_else(|refusal| action(input, input.text()).map(|one| vec![one]).or(Err(refusal)))
}

fn card(input: &Input, typed: &str, kinds: &[Kind]) -> Ruling<CardId> {
    let typed = values::place_in(
        input.actor_view,
        &typed[..typed.floor_char_boundary(parse::NAME_BYTES)],
        kinds,
    );
    Ok(input.card_called(typed, kinds)?.id)
}

fn action(input: &Input, step: &str) -> Ruling<RouteAction> {
    let Some((kind, rest)) =
        split(step).filter(|(_, rest)| !rest.is_empty() && rest.len() <= 4 * parse::NAME_BYTES)
    else {
        refuse!(
            "\"{}\" is not a step. The steps are: go PLACE; take THING; give THING to CARD; face PROBLEM [d6]; wait HH:MM.",
            excerpt(step)
        );
    };
    let place = |typed| card(input, typed, &[Kind::Place]);
    match kind {
        StepKind::Go => {
            place(rest).map(|to| RouteAction::Go { to, with: Vec::new() }).or_else(|refusal| {
                let (to, with) = cuts(rest, &["with"]).next().ok_or(refusal)?;
                let with =
                    with.split(" and ").map(|one| card(input, one, &[Kind::Npc, Kind::Family]));
                Ok(RouteAction::Go { to: place(to)?, with: with.collect::<Ruling<_>>()? })
            })
        }
        StepKind::Take => {
            Ok(RouteAction::Take { thing: card(input, rest, &[Kind::Thing])?, from: None })
        }
        StepKind::Give => {
            let give = |(thing, to)| {
                Ok(RouteAction::Give {
                    thing: card(input, thing, &[Kind::Thing])?,
                    to: card(input, to, Kind::HOLDERS)?,
                })
            };
            let unsaid =
                || Err(refusal!("Say who gets it, as in \"give {} to CARD\".", excerpt(rest)));
            cuts(rest, &["to", "at", "with"])
                .take(3)
                .map(give)
                .reduce(|first: Ruling<RouteAction>, next| first.or_else(|why| next.or(Err(why))))
                .unwrap_or_else(unsaid)
        }
        StepKind::Face => facing(input, rest),
        StepKind::Wait => {
            Ok(RouteAction::Wait(time(input, values::after(rest, &["until", "till"]))?))
        }
    }
}

fn facing(input: &Input, typed: &str) -> Ruling<RouteAction> {
    let reader = input.actor_view;
    let is_a_name = reader.table.named::<Problem>(&fold(typed)).next().is_some();
    let (called, die) = match typed.rsplit_once(' ') {
        Some((called, die)) if values::is_a_die(die) && !is_a_name => {
            (called, Some(values::preparation(die)?))
        }
        _ => (typed, None),
    };
    if reader.find_problem(called) == Found::Nothing(Vec::new()) {
        let line = format!("problem {}", excerpt(called));
        return Err(refusal!(
            "No problem is called \"{}\". \"{line}\" poses it, and then it can be planned.",
            excerpt(called)
        )
        .offering([begun("pose it", line)]));
    }
    Ok(RouteAction::Face { problem: input.problem_called(called)?, die })
}

fn time(input: &Input, typed: &str) -> Ruling<Time> {
    let hours = input.hours();
    let time =
        values::time_of_night(hours, typed, hours.nightfall).filter(|_| !typed.starts_with('+'));
    time.and_then(|time| values::in_the_night(hours, time)).ok_or_else(|| {
        refusal!(
            "\"{}\" is not a time of the night. A route waits until one, as in \"wait 22:00\".",
            excerpt(typed)
        )
    })
}

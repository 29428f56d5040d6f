//! A route's steps as people write them: `go farm; take shotgun; face Defend the farm d6`.

use crate::language::conditions::cuts;
use crate::language::step_words::{StepKind, split};
use crate::language::{CardLookups, Input, parse, values};
use garou_rules::model::{CardId, Kind, Problem, RouteAction, Time};
use garou_rules::names::{Found, fold};
use garou_rules::queries::ProblemQueries;
use garou_wording::words::{Call, Phrase, Refusal, Ruling, excerpt, refusal};

/// The route in a line's text. A list of one step may hold a name with a comma in it.
pub fn actions(input: &Input) -> Ruling<Vec<RouteAction>> {
    let steps = parse::list(input.text());
    let apart: Ruling<Vec<_>> = steps.into_iter().map(|step| action(input, step)).collect();
    if apart.is_err()
        && let Ok(whole) = action(input, input.text())
    {
        return Ok(vec![whole]);
    }
    apart
}

fn card(input: &Input, typed: &str, kinds: &[Kind]) -> Ruling<CardId> {
    let typed = &typed[..typed.floor_char_boundary(parse::NAME_BYTES)];
    let name = values::place_in(input.actor_view, typed, kinds);
    Ok(input.card_called(name, kinds)?.id)
}

fn action(input: &Input, step: &str) -> Ruling<RouteAction> {
    let is_of_a_fit_length = |rest: &str| (1..=4 * parse::NAME_BYTES).contains(&rest.len());
    let Some((kind, rest)) = split(step).filter(|(_, rest)| is_of_a_fit_length(rest)) else {
        return Err(refusal!("\"{}\" is not a step.", excerpt(step)).remedy(
            "The steps are: go PLACE; take THING; give THING to CARD; face PROBLEM [d6]; wait HH:MM.",
        ));
    };
    match kind {
        StepKind::Go => going(input, rest),
        StepKind::Take => {
            Ok(RouteAction::Take { thing: card(input, rest, &[Kind::Thing])?, from: None })
        }
        StepKind::Give => giving(input, rest),
        StepKind::Face => facing(input, rest),
        StepKind::Wait => {
            Ok(RouteAction::Wait(time(input, values::after(rest, &["until", "till"]))?))
        }
    }
}

/// `PLACE`, or `PLACE with CARD and CARD`.
fn going(input: &Input, typed: &str) -> Ruling<RouteAction> {
    let not_a_place = match card(input, typed, &[Kind::Place]) {
        Ok(to) => return Ok(RouteAction::Go { to, with: Vec::new() }),
        Err(refusal) => refusal,
    };
    let (place, company) = cuts(typed, &["with"]).next().ok_or(not_a_place)?;
    let to = card(input, place, &[Kind::Place])?;
    let with = company.split(" and ").map(|name| card(input, name, &[Kind::Npc, Kind::Family]));
    Ok(RouteAction::Go { to, with: with.collect::<Ruling<_>>()? })
}

/// `THING to CARD`. A name may have "to" in it, so the first cut that makes sense is taken.
fn giving(input: &Input, typed: &str) -> Ruling<RouteAction> {
    let give = |thing, to| -> Ruling<RouteAction> {
        let thing = card(input, thing, &[Kind::Thing])?;
        Ok(RouteAction::Give { thing, to: card(input, to, Kind::HOLDERS)? })
    };
    let mut first_refusal = None;
    for (thing, to) in cuts(typed, &["to", "at", "with"]).take(3) {
        match give(thing, to) {
            Ok(action) => return Ok(action),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    Err(first_refusal.unwrap_or_else(|| {
        let example = StepKind::Give.typed_with(&excerpt(typed));
        let typed = format!("Say who gets it, as in \"{example} to CARD\".");
        Refusal::new(Phrase::either(typed, "Say who gets it."))
    }))
}

/// `PROBLEM`, or `PROBLEM d6`.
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
        let called = excerpt(called);
        let pose = Call::to("problem").subject(&called);
        return Err(refusal!("No problem is called \"{called}\".")
            .typed_remedy(format!("\"{}\" poses it, and then it can be planned.", pose.line()))
            .offering([pose.partial("pose it")]));
    }
    Ok(RouteAction::Face { problem: input.problem_called(called)?, die })
}

fn time(input: &Input, typed: &str) -> Ruling<Time> {
    let hours = input.hours();
    if !typed.starts_with('+')
        && let Some(time) = values::time_of_night(hours, typed, hours.nightfall)
        && let Some(time) = values::in_the_night(hours, time)
    {
        return Ok(time);
    }
    let remedy = Phrase::either(
        "A route waits until one, as in \"wait 22:00\".",
        "A route waits until one.",
    );
    Err(refusal!("\"{}\" is not a time of the night.", excerpt(typed)).remedy(remedy))
}

//! Planning the night: routes, and their rehearsal.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, steps};
use crate::limits;
use crate::verbs::show_panel;
use crate::view::board;
use crate::view::rehearsal::Forecast;
use garou_protocol::plain;
use garou_rules::loop_garou::routes::{ChangeRoute, RouteChange, RouteObjection};
use garou_rules::model::{CardId, Iteration, RouteAction};
use garou_rules::planning::{NightAhead, Outlook, Rehearsal, Scheduled};
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;
use garou_wording::happening::plans::{PlanHappening, RouteEdit};
use garou_wording::words::{
    NamedStep, NamedStepError, Phrase, Refusal, RouteActionWords, Ruling, refusal, words,
};

pub const ROUTE: Verb = Verb::new("route", route)
    .aliases(&["board"])
    .about("Plans a PC's night with go, take, give, face and wait; alone, shows the board")
    .example("route Anne: take shotgun; go mill; face millrace d6")
    .fields(&[
        Field::subject("PC", "Whose", Takes::PC).optional(),
        Field::object("STEP; STEP", "Steps", Takes::Steps).optional().list(),
        Field::key("night", "N|last", "As on night", Takes::Number),
        Field::key("step", "N|new", "In place of step", Takes::Number),
        Field::key("before", "N", "Before step", Takes::Number),
        Field::key("drop", "N", "Drop step", Takes::Number),
    ])
    .at_night()
    .says(&[
        "add {text} to [end of] my plan|route {subject=$me} {step=new}",
        "forget|clear|scrap my plan|route {subject=$me} {text=none}",
        "$showme {subject} 's plan|route",
        "([set] (my {subject=$me} / {subject} 's) plan|route [for] [tonight] [be|:] / {subject} (plan|intend|mean) [on] / [set] plan|route [for] [tonight] {subject=$me} / plan|route for {subject}) {text}",
        "$showme [our] board|routes!",
    ]);

pub const REHEARSE: Verb = Verb::new("rehearse", show_the_board)
    .about("Runs every route to dawn from what you know, with no dice, and says who would live")
    .lists()
    .at_night()
    .says(&[
        "(dry|test|trial|practice run / run through) [and see how $plans (go / pan|play|work out)]",
        "[$tellme] what [would] happen if we follow|run $plans",
        "[see] how $plans (go / pan|play|work out)",
        "(preview|forecast|simulate|rehearse|test|predict / try out / dry run) [$plans / night] [without [really] do it]",
        "(what (would|will) happen / what happen / how (would|will) it go) if we (follow|do|run|try / go with) ($plans / this|that)",
        "how (would|will) $plans (go|end / turn|play|work out)",
        "(would|will) $plans work",
    ]);

/// The keys that change one step, as the board's buttons do.
const STEP_KEYS: [&str; 3] = ["step", "before", "drop"];

fn show_the_board(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.is_only_tried {
        return Ok(());
    }
    show_panel(input, reply, board::panel(input.actor_view, input.hours(), input.seat))
}

fn route(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let named = input.card_in(Field::SUBJECT)?;
    if input.act.fields.keys().all(|field| *field == Field::SUBJECT) {
        return show_the_board(input, rules, reply);
    }
    let pc = match named {
        Some(named) => named,
        None => input.acting_pc()?,
    };

    let reader = input.audience_view();
    let change = meant_change(input)?;
    let edit = as_logged(reader, pc.id, &change);
    rules.run_or(ChangeRoute { pc: pc.id, change }, |why| cannot_change(reader, pc, why))?;
    reply.tell(PlanHappening::RouteEdited { pc: pc.into(), edit });
    if !input.is_only_tried {
        forecast(input, rules, reply);
    }
    Ok(())
}

/// Says how the night would go with the changed route.
fn forecast(input: &Input, rules: &Rules, reply: &mut Reply) {
    let hours = input.hours();
    let ahead = NightAhead::of(rules.afterwards().view(), hours);
    let rehearsal = Rehearsal::of(ahead.view(), hours);
    let (headline, clash) = Forecast::of(ahead.view(), hours, &rehearsal).in_brief();

    // With the board in sight, somebody who is pointing needs no second telling.
    let is_from_the_board = STEP_KEYS.iter().any(|key| input.field(key).is_some());
    if input.is_preview {
        reply.are_ripples_bad = clash.is_some();
        let clash = clash.map(|clash| words![". ", clash]);
        reply.ripples = plain(&words![headline, clash, "."]);
    } else if !is_from_the_board {
        reply.answer(headline);
        reply.answer.extend(clash);
    }
}

fn meant_change(input: &Input) -> Ruling<RouteChange> {
    let keys = ["night"].into_iter().chain(STEP_KEYS);
    let mut given = keys.filter_map(|key| Some((key, input.field(key)?)));
    let keyed = given.next();
    if given.next().is_some() {
        return Err(Refusal::new(Phrase::either(
            "Give only one of night=, step=, before= and drop=.",
            "Give only one of night, step, before and drop.",
        )));
    }

    let is_blank =
        ["", "none", "nothing"].iter().any(|word| input.text().eq_ignore_ascii_case(word));
    let actions = if is_blank { Vec::new() } else { steps::actions(input)? };
    match keyed {
        None => Ok(RouteChange::Whole(actions)),
        Some((key, value)) if actions.is_empty() => change_without_steps(key, value),
        Some((key, value)) => change_with_steps(key, value, actions),
    }
}

fn change_without_steps(key: &str, value: &str) -> Ruling<RouteChange> {
    match key {
        "night" if value.eq_ignore_ascii_case("last") => Ok(RouteChange::Forget),
        "night" => Ok(RouteChange::CopyNight(Iteration(number_in(key, value)?))),
        "drop" if value.ends_with('-') => Ok(RouteChange::CutFrom(number_in(key, value)? as usize)),
        "drop" => Ok(RouteChange::Replace(number_in(key, value)? as usize, Vec::new())),
        _ => Err(Refusal::new(Phrase::either(
            format!("{key}= needs a step after the colon, such as \"go PLACE\"."),
            format!("{key} needs a step after the colon, such as go PLACE."),
        ))),
    }
}

fn change_with_steps(key: &str, value: &str, actions: Vec<RouteAction>) -> Ruling<RouteChange> {
    match key {
        "step" if value.eq_ignore_ascii_case("new") => Ok(RouteChange::Insert(None, actions)),
        "step" => Ok(RouteChange::Replace(number_in(key, value)? as usize, actions)),
        "before" => Ok(RouteChange::Insert(Some(number_in(key, value)? as usize), actions)),
        _ => {
            let cause =
                Phrase::either(format!("{key}= takes no steps."), format!("{key} takes no steps."));
            Err(Refusal::new(cause).remedy("Leave out the colon and what follows it."))
        }
    }
}

/// A dash after it, as in `drop=3-`, is not part of it.
fn number_in(key: &str, value: &str) -> Ruling<u32> {
    value.trim_end_matches('-').parse().map_err(|_| {
        Refusal::new(Phrase::either(
            format!("{key}= takes a number, such as {key}=1."),
            format!("{key} takes a number, such as {key} 1."),
        ))
    })
}

fn as_logged(reader: Reader, pc: CardId, change: &RouteChange) -> RouteEdit {
    let named = |actions: &[RouteAction]| {
        actions.iter().map(|action| NamedStep::of(reader, action, pc)).collect()
    };
    match change {
        RouteChange::Whole(actions) => RouteEdit::Whole { steps: named(actions) },
        RouteChange::Insert(None, actions) => RouteEdit::Append { steps: named(actions) },
        RouteChange::Insert(Some(before), actions) => {
            RouteEdit::Insert { before: *before, steps: named(actions) }
        }
        RouteChange::Replace(step, actions) if actions.is_empty() => {
            RouteEdit::Drop { step: *step }
        }
        RouteChange::Replace(step, actions) => {
            RouteEdit::Replace { step: *step, steps: named(actions) }
        }
        RouteChange::CutFrom(step) => RouteEdit::DropFrom { step: *step },
        RouteChange::CopyNight(night) => RouteEdit::CopyNight { night: *night },
        RouteChange::Forget => RouteEdit::RepeatLastNight,
    }
}

fn cannot_change(reader: Reader, pc: CardRef, why: RouteObjection) -> Refusal {
    let called = pc.name();
    match why {
        RouteObjection::TooLong => refusal!("A route has at most {} steps.", limits::ROUTE_STEPS)
            .remedy("Drop some first."),
        RouteObjection::NoSuchStep(count) => {
            refusal!("{called}'s route has no such step: it has {count}.")
                .typed_remedy("\"route\" gives their numbers.")
        }
        RouteObjection::NoSuchNight(None) => {
            refusal!("No night has ended yet, so there is none to copy.")
                .remedy("Give the steps after a colon.")
        }
        RouteObjection::NoSuchNight(Some(Iteration(last))) => {
            refusal!("Only a night that has ended can be copied.")
                .remedy(format!("Choose from 1 to {last}."))
        }
        RouteObjection::HasChanged => {
            refusal!("{called}'s route has changed since you chose that, so nothing was done.")
                .remedy("Choose again.")
        }
        RouteObjection::Impossible(schedule, index) => {
            let step = schedule.lane(pc.id).map(|lane| &lane.steps[index]);
            let cause = step.and_then(|step| why_impossible(reader, pc.id, step));
            Refusal::new(cause.unwrap_or_default())
                .remedy("The route is unchanged: put a step before that one, or leave it out.")
        }
    }
}

fn why_impossible(reader: Reader, pc: CardId, step: &Scheduled) -> Option<Phrase> {
    let Outlook::Impossible(error) = &step.outlook else { return None };
    let action = plain(&step.step.action.worded(reader, pc));
    let verdict = plain(&NamedStepError::of(reader, error, pc, step.from).verdict());
    let time = step.starts;
    Some(Phrase::either(
        format!("\"{action}\" at {time} is {verdict}."),
        format!("{action} at {time} is {verdict}."),
    ))
}

//! Planning the night: routes, and their rehearsal.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, steps};
use crate::limits;
use crate::verbs::show_panel;
use crate::view::board;
use crate::view::rehearsal::Forecast;
use crate::words::{
    CardSpan, Refusal, RouteActionWords, Ruling, StepErrorWords, aside, refusal, refuse, span,
    words,
};
use garou_protocol::{Line, Role, plain};
use garou_rules::loop_garou::routes::{ChangeRoute, RouteChange, RouteObjection};
use garou_rules::model::{CardId, Iteration, RouteAction};
use garou_rules::planning::{NightAhead, Outlook, Rehearsal, Scheduled};
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;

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

fn show_the_board(input: &Input, _: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.is_only_tried {
        return Ok(());
    }
    show_panel(input, reply, board::panel(input.actor_view, input.hours(), input.seat))
}

/// What the line asks for, and how the log tells it.
fn change(input: &Input, pc: CardId) -> Ruling<(RouteChange, Line)> {
    let mut keys = ["night", "step", "before", "drop"]
        .into_iter()
        .filter_map(|key| Some((key, input.field(key)?)));
    let (key, value) = keys.next().unwrap_or_default();
    if keys.next().is_some() {
        refuse!("Give only one of night=, step=, before= and drop=.");
    }
    let number = || {
        value
            .trim_end_matches('-')
            .parse::<u32>()
            .map_err(|_| refusal!("{key}= takes a number, such as {key}=1."))
    };
    let is_empty = ["none", "nothing"].iter().any(|word| input.text().eq_ignore_ascii_case(word));
    let actions =
        if is_empty || input.text().is_empty() { Vec::new() } else { steps::actions(input)? };
    let listed = |(index, action): (usize, &RouteAction)| {
        words![(index > 0).then_some("; "), action.worded(input.audience_view(), pc)]
    };
    let told: Line = actions.iter().enumerate().flat_map(listed).collect();
    Ok(match (key, &*value.to_lowercase(), actions.is_empty()) {
        ("", _, true) => (RouteChange::Whole(actions), words!["stays put"]),
        ("", ..) => (RouteChange::Whole(actions), told),
        ("night", "last", true) => (RouteChange::Forget, words!["repeats last night"]),
        ("night", _, true) => {
            (RouteChange::CopyNight(Iteration(number()?)), words![format!("as on night {value}")])
        }
        ("drop", from, true) if from.ends_with('-') => (
            RouteChange::CutFrom(number()? as usize),
            words![format!("drops step {} and all that follows", number()?)],
        ),
        ("drop", _, true) => (
            RouteChange::Replace(number()? as usize, actions),
            words![format!("drops step {value}")],
        ),
        ("step", "new", false) => (RouteChange::Insert(None, actions), words!["then ", told]),
        ("step", _, false) => (
            RouteChange::Replace(number()? as usize, actions),
            words![told, aside(format!(" (in place of step {value})"))],
        ),
        ("before", _, false) => (
            RouteChange::Insert(Some(number()? as usize), actions),
            words![told, aside(format!(" (before step {value})"))],
        ),
        (.., true) => refuse!("{key}= needs a step after the colon, such as \"go PLACE\"."),
        (.., false) => refuse!("{key}= takes no steps. Leave out the colon and what follows it."),
    })
}

fn objection(reader: Reader, pc: CardRef, why: RouteObjection) -> Refusal {
    let called = pc.name();
    match why {
        RouteObjection::TooLong => {
            refusal!("A route has at most {} steps. Drop some first.", limits::ROUTE_STEPS)
        }
        RouteObjection::NoSuchStep(count) => refusal!(
            "{called}'s route has no such step: it has {count}. \"route\" gives their numbers."
        ),
        RouteObjection::NoSuchNight(None) => refusal!(
            "No night has ended yet, so there is none to copy. Give the steps after a colon."
        ),
        RouteObjection::NoSuchNight(Some(last)) => {
            refusal!("Only a night that has ended can be copied. Choose from 1 to {}.", last.0)
        }
        RouteObjection::HasChanged => refusal!(
            "{called}'s route has changed since you chose that, so nothing was done. Choose again."
        ),
        RouteObjection::Impossible(schedule, index) => {
            let step = schedule.lane(pc.id).map(|lane| &lane.steps[index]);
            let told = step.map(|step| {
                format!(
                    "\"{}\" at {} is {}",
                    plain(&step.step.action.worded(reader, pc.id)),
                    step.starts,
                    plain(&impossible(reader, pc.id, step))
                )
            });
            refusal!(
                "{}. The route is unchanged: put a step before that one, or leave it out.",
                told.unwrap_or_default()
            )
        }
    }
}

pub fn impossible(reader: Reader, pc: CardId, step: &Scheduled) -> Line {
    let Outlook::Impossible(step_error) = &step.outlook else { return Line::new() };
    words![span(Role::Terrible, "impossible"), ": ", step_error.worded(reader, pc, step.from)]
}

fn route(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if input.act.fields.keys().all(|field| *field == Field::SUBJECT) {
        input.card_in(Field::SUBJECT)?;
        return show_the_board(input, rules, reply);
    }
    let pc = input.card_in(Field::SUBJECT)?.map_or_else(|| input.acting_pc(), Ok)?;
    let (change, told) = change(input, pc.id)?;
    rules.run_or(ChangeRoute { pc: pc.id, change }, |why| {
        objection(input.audience_view(), pc, why)
    })?;
    reply.tell(words!["plans for ", pc.span(), ": ", told]);
    if input.is_only_tried {
        return Ok(());
    }
    let hours = input.hours();
    let ahead = NightAhead::of(rules.afterwards().view(), input.hours());
    let rehearsal = Rehearsal::of(ahead.view(), hours);
    let (headline, clash) = Forecast::of(ahead.view(), hours, &rehearsal).in_brief();
    // With the board in sight, somebody who is pointing needs no second telling.
    if input.is_preview {
        reply.are_ripples_bad = clash.is_some();
        reply.ripples =
            format!("{}.", plain(&words![headline, clash.map(|clash| words![". ", clash])]));
    } else if ["step", "before", "drop"].iter().all(|key| input.field(key).is_none()) {
        reply.answer.extend([headline].into_iter().chain(clash));
    }
    Ok(())
}

//! What happened happens again, unless somebody averts it.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::cards::writing::FROM;
use crate::words::{CardSpan, Ruling, aside, excerpt, line_number, listed, refusal, refuse, words};
use garou_rules::loop_garou::possibilities::{AddPossibility, TurnPossibility, TurningObjection};
use garou_rules::model::{Iteration, Layer, Possibility};
use garou_rules::queries::{CardRef, NightQueries};

pub const POSSIBILITY: Verb = Verb::new("possibility", possibility)
    .aliases(&["p"])
    .about("Writes something that happened tonight, and will again unless it is averted")
    .example("possibility hugo: rings the bell time=22:00")
    .fields(&[
        Field::CARD,
        Field::text("TEXT", "What happens"),
        Field::AT,
        Field::TIME,
        Field::key("once", "yes", "Only this once", Takes::YES),
        FROM,
    ])
    .or_secretly()
    .at_night();

pub const AVERT: Verb =
    Verb::new("avert", |input, rules, reply| turn_over(input, rules, reply, true))
        .about("Stops a possibility from happening, from this iteration on")
        .example("avert hugo")
        .fields(&[Field::CARD, Field::LINE])
        .or_secretly()
        .at_night();

pub const RESTORE: Verb =
    Verb::new("restore", |input, rules, reply| turn_over(input, rules, reply, false))
        .about("Brings an averted possibility back")
        .example("restore hugo")
        .fields(&[Field::CARD, Field::LINE])
        .or_secretly()
        .at_night();

fn possibility(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (card, at, time) = (input.subject_card()?, input.card_in("at")?, input.time_in("time")?);
    let (text, once, from) = (input.text().into(), input.flag("once")?, input.springs_from()?);
    let added = rules.run(AddPossibility {
        card: card.id,
        text,
        from,
        at: at.map(|place| place.id),
        time,
        once,
    })?;
    let place = at.map(|place| words![" at ", place.span()]);
    let again =
        if once || added.since == Iteration::PROLOGUE { "this once" } else { "every night" };
    reply.tell(words![
        "writes on ",
        card.span(),
        ": ",
        input.text(),
        place,
        aside(format!(" ({}, {again})", added.time))
    ]);
    Ok(())
}

fn turn_over(input: &Input, rules: &mut Rules, reply: &mut Reply, averting: bool) -> Ruling {
    let card = input.subject_card()?;
    let typed = input
        .field("line")
        .map_or_else(|| only_choice(input, card, averting), |typed| Ok(typed.into()))?;
    let (line, written) = input.numbered_line(card, &typed, input.layer())?;
    rules.run_or(TurnPossibility { card: card.id, line, averting }, |why| match why {
        TurningObjection::IsAFact => {
            refusal!(
                "Line {typed} of {} is a fact, true in every iteration. \"edit\" corrects it.",
                card.name()
            )
        }
        TurningObjection::InThePrologue => {
            refusal!(
                "That happened before nightfall, and can never change. \"edit\" corrects a slip."
            )
        }
        TurningObjection::OnlyIn(when) => {
            refusal!("That happened only in {when}, so it will not happen tonight anyway.")
        }
        TurningObjection::SoAlready if averting => {
            refusal!("That is averted already. \"restore\" brings it back.")
        }
        TurningObjection::SoAlready => {
            refusal!("That has not been averted, so it happens tonight as it is.")
        }
    })?;
    let deed = if averting { "averts, on " } else { "restores, on " };
    reply.tell(words![deed, card.span(), ": ", excerpt(&written.text)]);
    Ok(())
}

/// The line that is meant when none is named. A bare verb never picks a secret one over a public one.
fn only_choice(input: &Input, card: CardRef, averting: bool) -> Ruling<String> {
    let tonight = input.actor_view.iteration();
    let all: Vec<_> = input.actor_view.under::<Possibility>(card.id).collect();
    let mut choices = all.clone();
    choices.retain(|(.., one)| one.looms_in(tonight) && one.is_averted_in(tonight) != averting);
    if choices.is_empty() && all.len() == 1 {
        choices = all;
    }
    if input.layer() != Layer::Table || choices.iter().any(|(layer, ..)| *layer == Layer::Table) {
        choices.retain(|(layer, ..)| *layer == input.layer());
    }
    let numbers: Vec<String> =
        choices.iter().map(|(layer, number, _)| line_number(*layer, *number)).collect();
    match &numbers[..] {
        [only] => Ok(only.clone()),
        [] => refuse!(
            "{} has no possibility to {}. \"show {0}\" lists its lines.",
            card.name(),
            input.act.verb.name
        ),
        _ => refuse!(
            "{} has several. Add {}.",
            card.name(),
            listed(numbers.iter().map(|number| format!("line={number}")), "or")
        ),
    }
}

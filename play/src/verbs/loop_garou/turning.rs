//! Ruling on an event: averting it, restoring it, and saying what stops it.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, choose};
use crate::verbs::loop_garou::possibilities::not_an_event;
use crate::words::{
    CardSpan, CardWords, ProblemWords, Refusal, Ruling, bad_causes, excerpt, line_number, listed,
    name, ready, refusal, words,
};
use garou_rules::act::Command;
use garou_rules::loop_garou::possibilities::{
    AmendEvent, Overrule, TurnPossibility, TurningObjection,
};
use garou_rules::model::{CardId, CardLine, Causes, Condition, EventId, Layer, Possibility};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_rules::table::Reader;

pub const AVERT: Verb =
    Verb::new("avert", |input, rules, reply| turn_over(input, rules, reply, true))
        .about("Stops a possibility from happening, from this iteration on")
        .example("avert hugo")
        .fields(&[Field::CARD, Field::LINE])
        .or_secretly()
        .at_night().by_saying_so()
    .says(&[
        "cancel|scrap|drop|ditch|kill|remove|stop|delete ({subject} $event / $event on|against {subject}) [from] [$forever]",
        "$event on|against {subject} [will] not happen any more [$forever]",
        "(no more $event on|against {subject} / take $event on {subject} off schedule) [$forever] [$forever]",
        "(cancel|avert|prevent|stop|remove / call off) ($event on|against|of {subject} / {subject} 's $event) [$forever]",
        "{subject} [will] never [get] attack|die|kill [$forever] [$forever]",
        "($event on|against {subject} / {subject} 's $event) (never happen / be cancel|avert / no longer happen) [$forever]",
    ]);

pub const RESTORE: Verb = Verb::new("restore", |input, rules, reply| {
    turn_over(input, rules, reply, false)
})
.about("Brings an averted possibility back")
.example("restore hugo")
.fields(&[Field::CARD, Field::LINE])
.or_secretly()
.at_night()
.by_saying_so()
.says(&[
    "(restore|reinstate / bring|put back) ($event on|against {subject} / {subject} 's $event)",
]);

pub const STOPS: Verb = Verb::new("stops", stops)
    .about("Says that winning a problem prevents an event, on any night when it is won in time")
    .example("stops millrace: hugo")
    .fields(&[
        Field::subject("PROBLEM", "Winning", Takes::Problem),
        Field::object("CARD", "Stops the event on", Takes::CARD),
        Field::LINE,
    ])
    .or_secretly()
    .at_night().by_saying_so()
    .says(&[
        "win|beat|pass {subject} and|then ($event on|against {text} (be off|cancel|stop / not happen) / {text} (live|survive / be safe))",
        "{text} (die / [get] attack|kill) unless ([they|we / $players] win|beat {subject} / {subject} win)",
        "[win] {subject} [successfully] (stop|prevent|cancel|avert) ($event on|against|of {text} / {text} 's $event)",
        "[win] {subject} [successfully] save {text}",
        "if|when ([they|we / $players] win|beat|pass {subject} / {subject} be win / {subject} succeed) [then] ({text} (not [get] attack|die|kill / live|survive / be safe|save) / ($event on|against|of {text} / {text} 's $event) (not happen / be stop|prevent|cancel))",
    ]);
pub const OVERRULE: Verb = Verb::new("overrule", overrule)
    .about("Rules for tonight that an event happens or is stopped, whatever its causes say")
    .example("overrule hugo: stopped")
    .fields(&[
        Field::CARD,
        Field::object(
            "happens|stopped|clear",
            "Tonight it",
            Takes::Choice(&["happens", "stopped", "clear"]),
        ),
        Field::LINE,
    ])
    .only(Overrule::WHO)
    .or_secretly()
    .at_night().by_saying_so()
    .says(&[
        "skip|stop|cancel $event on {subject} [only|for] tonight [only] {text=stopped}",
        "($event on {subject} / {subject} 's $event) (happen anyway {text=happens} / not happen tonight {text=stopped})",
    ]);

/// The events that a card stands for: its own, or with none, those that kill or hurt it.
fn events_of<'a>(reader: Reader<'a>, card: CardId) -> Vec<(EventId, &'a Possibility)> {
    let own = reader
        .under::<Possibility>(card)
        .map(|(layer, number, one)| (EventId { layer, card, number }, one));
    let mut events = Vec::from_iter(own);
    let is_a_walk = |one: &Possibility| {
        one.said.is_some() && one.causes.kills.is_empty() && one.causes.hurts.is_empty()
    };
    if events.iter().all(|(_, one)| is_a_walk(one)) {
        let harms = |one: &Possibility| {
            one.causes.kills.contains(&card) || one.causes.hurts.contains(&card)
        };
        events.extend(reader.events().filter(|(_, one)| harms(one)));
    }
    // Whoever speaks of somebody's event does not mean their stroll.
    if !events.iter().all(|(_, one)| is_a_walk(one)) {
        events.retain(|(_, one)| !is_a_walk(one));
    }
    events
}

/// The event that `line=` names, or else the only one that `fits`, with the card that it is on. A bare
/// verb never picks a secret one over a public one.
fn meant_event<'a>(
    input: &Input<'a>,
    card: CardRef<'a>,
    fits: impl Fn(&Possibility) -> bool,
) -> Ruling<(CardRef<'a>, EventId, &'a CardLine)> {
    let reader = input.actor_view;
    if let Some(typed) = input.field("line") {
        let (line, written) = input.numbered_line(card, typed, input.layer())?;
        return Ok((card, EventId::of(card.id, line), written));
    }
    let all = events_of(reader, card.id);
    let mut choices = all.clone();
    choices.retain(|(_, one)| one.looms_in(reader.iteration()) && fits(one));
    if choices.is_empty() && all.len() == 1 {
        choices = all;
    }
    if input.layer() != Layer::Table || choices.iter().any(|(id, _)| id.layer == Layer::Table) {
        choices.retain(|(id, _)| id.layer == input.layer());
    }
    let found = |id: EventId| Some((reader.card(id.card)?, id, reader.line(id.card, id.line())?));
    match choices[..] {
        [_, _, ..] => Err(which_event(input, card, &choices)),
        _ => choices.first().and_then(|(id, _)| found(*id)).ok_or_else(|| {
            let verb = input.act.verb.name.trim_end_matches('s');
            refusal!("{} has no possibility to {verb}. \"show {0}\" lists its lines.", card.name())
        }),
    }
}

fn which_event(input: &Input, card: CardRef, choices: &[(EventId, &Possibility)]) -> Refusal {
    let field = if input.act.verb.name == STOPS.name { Field::TEXT } else { Field::SUBJECT };
    let offer = |(id, one): &(EventId, &Possibility)| {
        let mut act = input.act.clone();
        act.fields.insert(field, input.actor_view.card_name(id.card).into());
        act.fields.insert("line", line_number(id.layer, id.number));
        ready(format!("the one at {}", one.time), act.to_line(input.pack))
    };
    let keys = choices.iter().map(|(id, _)| {
        let owner =
            (id.card != card.id).then(|| format!(" on {}", input.actor_view.card_name(id.card)));
        format!("line={}{}", line_number(id.layer, id.number), owner.unwrap_or_default())
    });
    refusal!("{} has several. Add {}.", card.name(), listed(keys, "or"))
        .offering(choices.iter().take(MOST_LISTED).map(offer))
}

fn turn_over(input: &Input, rules: &mut Rules, reply: &mut Reply, averting: bool) -> Ruling {
    let card = input.subject_card()?;
    let tonight = input.actor_view.iteration();
    let (card, event, written) =
        meant_event(input, card, |one| one.is_averted_in(tonight) != averting)?;
    rules.run_or(TurnPossibility { event, averting }, |why| match why {
        TurningObjection::SoAlready if averting => {
            refusal!("That is averted already. \"restore\" brings it back.")
        }
        TurningObjection::SoAlready => {
            refusal!("That has not been averted, so it happens tonight as it is.")
        }
        other => not_an_event(other, card, event),
    })?;
    let action = if averting { "averts, on " } else { "restores, on " };
    reply.tell(words![action, card.span(), ": ", excerpt(&written.text)]);
    Ok(())
}

fn stops(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let problem = input.problem_called(input.subject())?;
    let card = input.object_card()?;
    let reader = input.actor_view;
    let (card, event, written) = meant_event(input, card, |_| true)?;
    let old =
        reader.event(event).ok_or_else(|| not_an_event(TurningObjection::IsAFact, card, event))?;
    let mut causes = (*old.causes).clone();
    causes.merge(&Causes { unless: vec![Condition::Won(problem)], ..Causes::default() });
    rules
        .run_or(AmendEvent { event, text: None, time: old.time, at: old.at, causes }, bad_causes)?;
    reply.tell(words![
        "rules that winning ",
        name(reader.problem_name(problem)),
        " stops, on ",
        card.span(),
        ": ",
        excerpt(&written.text)
    ]);
    Ok(())
}

fn overrule(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let happens = choose(
        input.text(),
        "a ruling",
        &[
            ("happens", Some(true)),
            ("stopped", Some(false)),
            ("prevented", Some(false)),
            ("clear", None),
        ],
    )?;
    let (card, event, written) = meant_event(input, card, |_| true)?;
    rules.run_or(Overrule { event, happens }, |why| not_an_event(why, card, event))?;
    let action = match happens {
        Some(true) => "rules that this happens tonight, on ",
        Some(false) => "rules that this is stopped tonight, on ",
        None => "leaves this to its causes again, on ",
    };
    reply.tell(words![action, card.span(), ": ", excerpt(&written.text)]);
    Ok(())
}

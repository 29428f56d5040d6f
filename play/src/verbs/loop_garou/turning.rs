//! Ruling on an event: averting it, restoring it, and saying what stops it.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, choose};
use crate::verbs::loop_garou::possibilities::not_an_event;
use garou_rules::act::Command;
use garou_rules::loop_garou::possibilities::{
    AmendEvent, Overrule, TurnPossibility, TurningObjection,
};
use garou_rules::model::{CardId, CardLine, Causes, Condition, EventId, Layer, Possibility};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_rules::table::Reader;
use garou_wording::happening::events::{EventHappening, EventRuling};
use garou_wording::words::{
    Call, CardWords, ProblemMention, Refusal, Ruling, bad_causes, excerpt, line_number, listed,
    refusal,
};

pub const AVERT: Verb = Verb::new("avert", avert)
    .about("Stops a possibility from happening, from this iteration on")
    .example("avert hugo")
    .fields(&[Field::CARD, Field::LINE])
    .or_secretly()
    .at_night()
    .by_saying_so()
    .says(&[
        "cancel|scrap|drop|ditch|kill|remove|stop|delete ({subject} $event / $event on|against {subject}) [from] [$forever]",
        "$event on|against {subject} [will] not happen any more [$forever]",
        "(no more $event on|against {subject} / take $event on {subject} off schedule) [$forever] [$forever]",
        "(cancel|avert|prevent|stop|remove / call off) ($event on|against|of {subject} / {subject} 's $event) [$forever]",
        "{subject} [will] never [get] attack|die|kill [$forever] [$forever]",
        "($event on|against {subject} / {subject} 's $event) (never happen / be cancel|avert / no longer happen) [$forever]",
    ]);

pub const RESTORE: Verb = Verb::new("restore", restore)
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
    .at_night()
    .by_saying_so()
    .says(&[
        "@teller @rolled that|this|it|which save {subject:rolled} {text}",
        "if|when {anybody} win|beat|pass {subject} [then] {text} (not [get] attack|die|kill / live|survive / be safe|save)",
        "win|beat|pass {subject} and|then ($event on|against {text} (be off|cancel|stop / not happen) / {text} (live|survive / be safe))",
        "{text} (die / [get] attack|kill) unless ([they|we / $players] win|beat {subject} / {subject} win)",
        "[win] {subject} [successfully] (stop|prevent|cancel|avert) ($event on|against|of {text} / {text} 's $event)",
        "[win] {subject} [successfully] save {text}",
        "if|when ([they|we / $players] win|beat|pass {subject} / {subject} be win / {subject} succeed) [then] ({text} (not [get] attack|die|kill / live|survive / be safe|save) / ($event on|against|of {text} / {text} 's $event) (not happen / be stop|prevent|cancel))",
    ])
    .or_as_a_clause()
    .may_mean(&[
        "@teller @rolled {text:npc} (live|survive / be safe|save|alive / get away|out / make it) {subject:rolled}",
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
    .at_night()
    .by_saying_so()
    .says(&[
        "skip|stop|cancel $event on {subject} [only|for] tonight [only] {text=stopped}",
        "($event on {subject} / {subject} 's $event) (happen anyway {text=happens} / not happen tonight {text=stopped})",
    ]);

/// The event that a line rules on.
struct MeantEvent<'a> {
    id: EventId,
    /// The card that it is on, which may not be the one that the line names.
    card: CardRef<'a>,
    line: &'a CardLine,
}

impl MeantEvent<'_> {
    fn ruled(&self, ruling: EventRuling) -> EventHappening {
        let quote = excerpt(&self.line.text);
        EventHappening::RuledOn { id: self.id, card: self.card.into(), quote, ruling }
    }

    fn refused(&self, why: TurningObjection) -> Refusal {
        not_an_event(why, self.card, self.id)
    }
}

/// Somebody's move that was said in play, and harms nobody.
fn is_a_walk(event: &Possibility) -> bool {
    event.said.is_some() && event.causes.kills.is_empty() && event.causes.hurts.is_empty()
}

/// The events that a card stands for: its own, or with none, those that kill or hurt it.
fn events_of<'a>(reader: Reader<'a>, card: CardId) -> Vec<(EventId, &'a Possibility)> {
    let own = reader.under::<Possibility>(card);
    let mut events =
        Vec::from_iter(own.map(|(layer, number, event)| (EventId { layer, card, number }, event)));
    if events.iter().all(|(_, event)| is_a_walk(event)) {
        let harms_it =
            |causes: &Causes| causes.kills.contains(&card) || causes.hurts.contains(&card);
        events.extend(reader.events().filter(|(_, event)| harms_it(&event.causes)));
    }
    // Whoever speaks of somebody's event does not mean their stroll.
    if !events.iter().all(|(_, event)| is_a_walk(event)) {
        events.retain(|(_, event)| !is_a_walk(event));
    }
    events
}

/// The event that `line=` names, or else the only one of the card's that `fits`. A bare verb never
/// picks a secret one over a public one.
fn meant_event<'a>(
    input: &Input<'a>,
    card: CardRef<'a>,
    fits: impl Fn(&Possibility) -> bool,
) -> Ruling<MeantEvent<'a>> {
    let reader = input.actor_view;
    if let Some(typed) = input.field("line") {
        let (line_id, line) = input.numbered_line(card, typed, input.layer())?;
        return Ok(MeantEvent { id: EventId::of(card.id, line_id), card, line });
    }

    let events = events_of(reader, card.id);
    let mut choices = events.clone();
    choices.retain(|(_, event)| event.looms_in(reader.iteration()) && fits(event));
    if choices.is_empty() && events.len() == 1 {
        choices = events;
    }
    if input.layer() != Layer::Table || choices.iter().any(|(id, _)| id.layer == Layer::Table) {
        choices.retain(|(id, _)| id.layer == input.layer());
    }
    if choices.len() > 1 {
        return Err(which_event(input, card, &choices));
    }

    let only = choices.first().and_then(|&(id, _)| {
        Some(MeantEvent { id, card: reader.card(id.card)?, line: reader.line(id.card, id.line())? })
    });
    only.ok_or_else(|| no_event(input, card))
}

fn no_event(input: &Input, card: CardRef) -> Refusal {
    let verb = input.act.verb.name;
    let action = if verb == STOPS.name { "stop" } else { verb };
    let show = Call::to("show").subject(card.name()).line();
    refusal!("{} has no possibility to {action}.", card.name())
        .typed_remedy(format!("\"{show}\" lists its lines."))
}

fn which_event(input: &Input, card: CardRef, choices: &[(EventId, &Possibility)]) -> Refusal {
    let reader = input.actor_view;
    let card_field = if input.act.verb.name == STOPS.name { Field::TEXT } else { Field::SUBJECT };
    let offer = |(id, event): &(EventId, &Possibility)| {
        let mut act = input.act.clone();
        act.fields.insert(card_field, reader.card_name(id.card).into());
        act.fields.insert("line", line_number(id.layer, id.number));
        act.to_call(input.pack).complete(format!("the one at {}", event.time))
    };
    let keys = choices.iter().map(|(id, _)| {
        let owner = (id.card != card.id).then(|| format!(" on {}", reader.card_name(id.card)));
        format!("line={}{}", line_number(id.layer, id.number), owner.unwrap_or_default())
    });
    refusal!("{} has several.", card.name())
        .typed_remedy(format!("Add {}.", listed(keys, "or")))
        .offering(choices.iter().take(MOST_LISTED).map(offer))
}

fn avert(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    set_averted(input, rules, reply, true)
}

fn restore(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    set_averted(input, rules, reply, false)
}

fn set_averted(input: &Input, rules: &mut Rules, reply: &mut Reply, averting: bool) -> Ruling {
    let card = input.subject_card()?;
    let tonight = input.actor_view.iteration();
    let meant = meant_event(input, card, |event| event.is_averted_in(tonight) != averting)?;
    rules.run_or(TurnPossibility { event: meant.id, averting }, |why| match why {
        TurningObjection::SoAlready if averting => {
            refusal!("That is averted already.").typed_remedy("\"restore\" brings it back.")
        }
        TurningObjection::SoAlready => {
            refusal!("That has not been averted, so it happens tonight as it is.")
        }
        other => meant.refused(other),
    })?;
    reply.tell(meant.ruled(if averting { EventRuling::Averted } else { EventRuling::Restored }));
    Ok(())
}

fn stops(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let problem = input.problem_called(input.subject())?;
    let meant = meant_event(input, input.object_card()?, |_| true)?;
    let old = reader.event(meant.id).ok_or_else(|| meant.refused(TurningObjection::IsAFact))?;

    let mut causes = Causes::clone(&old.causes);
    causes.merge(&Causes { unless: vec![Condition::Won(problem)], ..Causes::default() });
    let command = AmendEvent { event: meant.id, text: None, time: old.time, at: old.at, causes };
    rules.run_or(command, bad_causes)?;

    let problem = ProblemMention::of(reader, problem);
    reply.tell(meant.ruled(EventRuling::StoppedByWinning { problem }));
    Ok(())
}

fn overrule(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    const RULINGS: &[(&str, Option<bool>)] = &[
        ("happens", Some(true)),
        ("stopped", Some(false)),
        ("prevented", Some(false)),
        ("clear", None),
    ];
    let card = input.subject_card()?;
    let happens = choose(input.text(), "a ruling", RULINGS)?;
    let meant = meant_event(input, card, |_| true)?;
    rules.run_or(Overrule { event: meant.id, happens }, |why| meant.refused(why))?;

    reply.tell(meant.ruled(match happens {
        Some(true) => EventRuling::HappensTonight,
        Some(false) => EventRuling::StoppedTonight,
        None => EventRuling::LeftToItsCauses,
    }));
    Ok(())
}

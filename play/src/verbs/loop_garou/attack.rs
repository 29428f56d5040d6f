//! An attack, in one line.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::fates::warn_of_a_secret_death;
use crate::verbs::loop_garou::problems::TASK;
use crate::view::due;
use crate::words::{
    CardSpan, CardWords, ProblemWords, Refusal, Ruling, aside, cards_in_words, name, refusal, words,
};
use garou_protocol::plain;
use garou_rules::loop_garou::attack::{Attack, AttackObjection};
use garou_rules::model::Kind;
use garou_rules::queries::{CardRef, NightQueries, pcs_in_danger};
use garou_rules::table::Reader;

pub const ATTACK: Verb = Verb::new("attack", attack)
    .about("Has somebody attack, every night; a PC who is there gets the roll that stops it")
    .example("attack torn: hugo at=mill")
    .fields(&[
        Field::subject("ATTACKER", "Who attacks", Takes::Card(Kind::ENEMIES)),
        Field::object("VICTIM", "Whom", Takes::Card(Kind::MORTALS)),
        Field::AT,
        Field::TIME,
        TASK,
    ])
    .or_secretly()
    .at_night()
    .by_saying_so()
    .says(&[
        "[$nightly] ~ {subject} [will] (attack|ambush / go|come for|after / set|fall|pounce|leap on|upon) {text} ~ [$nightly]",
        "[$nightly] ~ {text} be|get attack|ambush ~ by {subject} ~ [$nightly]",
    ]);

fn objection(why: AttackObjection, reader: Reader, victim: CardRef) -> Refusal {
    let called = victim.name();
    match why {
        AttackObjection::OnItself => {
            refusal!("{called} cannot attack {called}. Name somebody else.")
        }
        AttackObjection::BeforeNightfall => refusal!(
            "What happens before nightfall happens once, and nobody can stop it. Give a later time, or record it with \"death\" or \"hurt\"."
        ),
        AttackObjection::PcIsElsewhere(spot) => {
            let how = if spot.reached().is_some() { "at" } else { "on the way to" };
            refusal!(
                "{called} is {how} {} then. Leave the place out, or move them first.",
                reader.card_name(spot.card())
            )
        }
    }
}

fn attack(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let attacker = input.subject_card()?;
    let victim = input.object_card()?;
    let command = Attack {
        attacker: attacker.id,
        victim: victim.id,
        at: input.id_in("at")?,
        time: input.time_in("time")?,
        task: input.task()?,
    };
    let attacked = rules.run_or(command, |why| objection(why, input.audience_view(), victim))?;

    warn_of_a_secret_death(input, rules, reply, victim.id, attacked.event.time);

    let afterwards = rules.afterwards();
    let reader = afterwards.view().audience_of(rules.layer());
    let event = &attacked.event;
    let place = event.at.map(|place| words![" at ", reader.card_span(place)]);
    let again = if attacked.is_known { "as before" } else { "every night" };
    let whom = words![victim.span(), place];
    reply.intent =
        Some(format!("{} attacks {}, {again} at {}", attacker.name(), plain(&whom), event.time));
    reply.tell(words![
        "has ",
        attacker.span(),
        " attack ",
        whom,
        aside(format!(" ({}, {again})", event.time))
    ]);

    let Some(occurrence) = reader.course().event(attacked.id) else { return Ok(()) };
    let present = pcs_in_danger(reader, reader.course(), occurrence);
    let remedy = event.causes.remedies().next().map(|id| name(reader.problem_name(id)));
    match (remedy, &present[..]) {
        (Some(problem), []) => {
            reply.detail(words![aside("Winning "), problem, aside(" stops it.")])
        }
        (Some(problem), pcs) => reply.detail(words![
            cards_in_words(reader, pcs),
            " can stop it, by winning ",
            problem,
            "."
        ]),
        (None, _) => reply.detail(words![aside("Nobody rolls against it until it is revealed.")]),
    }
    if !present.is_empty() && reader.hours().is_some_and(|hours| reader.time(hours) == event.time) {
        reply.offers.extend(due::reveal_offer(reader, occurrence));
    }
    Ok(())
}

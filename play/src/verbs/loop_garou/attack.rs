//! An attack, in one line.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::fates::warn_of_a_secret_death;
use crate::verbs::loop_garou::problems::TASK;
use crate::view::due;
use garou_protocol::plain;
use garou_rules::loop_garou::attack::{Attack, AttackObjection, Attacked};
use garou_rules::model::{CardId, Kind, Possibility};
use garou_rules::queries::{CardRef, NightQueries, pcs_in_danger};
use garou_rules::table::Reader;
use garou_wording::happening::fates::{Assault, Defence, FateHappening};
use garou_wording::words::{CardWords, Mention, Phrase, ProblemMention, Refusal, Ruling, refusal};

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
        "[$nightly] ~ % ({subject} [will] / $attack / {text}) ~ [$nightly]",
    ])
    .or_as_a_clause()
    .may_mean(&[
        "@teller {subject} * ($attack) {text}",
        "@teller {subject} (swipe|snap|slash|lash|hit|strike|grab|chase|seize / tear into) [at] {text}",
    ]);

fn cannot_attack(why: AttackObjection, reader: Reader, victim: CardRef) -> Refusal {
    let called = victim.name();
    match why {
        AttackObjection::OnItself => {
            refusal!("{called} cannot attack {called}.").remedy("Name somebody else.")
        }
        AttackObjection::BeforeNightfall => refusal!(
            "What happens before nightfall happens once, and nobody can stop it."
        )
        .remedy(Phrase::either(
            "Give a later time, or record it with \"death\" or \"hurt\".",
            "Give a later time.",
        )),
        AttackObjection::PcIsElsewhere(spot) => {
            let how = if spot.reached().is_some() { "at" } else { "on the way to" };
            refusal!("{called} is {how} {} then.", reader.card_name(spot.card()))
                .remedy("Leave the place out, or move them first.")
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
    let Attacked { id, event, is_known } =
        rules.run_or(command, |why| cannot_attack(why, input.audience_view(), victim))?;
    warn_of_a_secret_death(input, rules, reply, victim.id, event.time);

    let afterwards = rules.afterwards();
    let reader = afterwards.view().audience_of(rules.layer());
    let mut assault = Assault {
        attacker: attacker.into(),
        victim: victim.into(),
        at: event.at.map(|place| Mention::of(reader, place)),
        iteration: reader.iteration(),
        time: event.time,
        is_as_before: is_known,
        defence: None,
    };
    if let Some(occurrence) = reader.course().event(id) {
        let pcs_present = pcs_in_danger(reader, reader.course(), occurrence);
        assault.defence = Some(defence(reader, &event, &pcs_present));
        let is_now = reader.time(input.hours()) == event.time;
        if is_now && !pcs_present.is_empty() {
            reply.offers.extend(due::reveal_offer(reader, occurrence));
        }
    }

    let target = plain(&assault.target());
    let again = assault.how_often();
    reply.intent = Some(format!("{} attacks {target}, {again} at {}", attacker.name(), event.time));
    reply.tell(FateHappening::Attacked(assault));
    Ok(())
}

fn defence(reader: Reader, attack: &Possibility, pcs_present: &[CardId]) -> Defence {
    match attack.causes.remedies().next() {
        Some(problem) => Defence::Winning {
            problem: ProblemMention::of(reader, problem),
            pcs_present: Mention::of_each(reader, pcs_present),
        },
        None => Defence::NoneUntilRevealed,
    }
}

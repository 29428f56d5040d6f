//! Deaths, injuries and bites.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::dawn::offer_the_reset;
use crate::verbs::loop_garou::recurring::{BLAME, ONCE, preview_the_recurrence, wish};
use crate::view::due;
use garou_rules::act::Command;
use garou_rules::loop_garou::fates::{
    CorrectFirstDeath, FateObjection, FateRecorded, NoDeath, RecordFate,
};
use garou_rules::loop_garou::recurring::Recurs;
use garou_rules::loop_garou::sparing::{Cause, NothingKillsThem, Spare};
use garou_rules::model::{Beat, CardId, Death, Happened, Kind, Layer, Time};
use garou_rules::queries::{CardRef, NightQueries};
use garou_wording::happening::fates::{FateHappening, Injury, Threat, Wound};
use garou_wording::happening::night::NightEnding;
use garou_wording::words::{
    Call, CardSpan, CardWords, DeathAccount, MaybeNamed, Mention, Occasion, ProblemMention,
    Recurrence, Refusal, Ruling, refusal, words,
};

const BY: Field = Field::key("by", "CARD", "Done by", Takes::CARD);
const MORTAL: Field = Field::subject("CARD", "Who", Takes::Card(Kind::MORTALS));

pub const DEATH: Verb = Verb::new("death", death)
    .aliases(&["die", "kill"])
    .sought_as("dead dies kill")
    .about("Records a death; where a night loops, it happens again")
    .example("death Anne: dragged into the millrace by=torn")
    .fields(&[
        MORTAL,
        Field::text("HOW", "How"),
        Field::key("by", "CARD", "Killed by", Takes::CARD).said("[$kill] by {by:person}"),
        Field::AT,
        Field::TIME,
        ONCE,
        BLAME,
    ])
    .or_secretly()
    .by_saying_so()
    .says(&[
        "% ({by:person} / $killing / {subject})",
        "{by:person} (tear|rip {subject} (apart {text=torn_apart} / to pieces|shreds {text=torn_to_pieces} / 's throat out {text=throat_torn_out}) / tear|rip out {subject} 's throat {text=throat_torn_out} / break|snap {subject} 's neck {text=neck_broken})",
        "{subject} (die|perish / [be|lie] [find] dead!) {text:tail}",
        "{subject} [be] <text shoot|stab|beat|crush|burn (dead! / to death)>",
        "{subject} (ded! / [be] find dead! / lie|drop|fall dead!) {text=cause_unknown}",
        "that be it for {subject} [he|she be dead] {text=cause_unknown}",
        "{subject} (be goner|toast / bite it|dust / kick bucket) {text=cause_unknown}",
        "{by:person} get {subject} he|she be dead {text=killed}",
        "{by:person} ($hurting / shoot {text=shot} / stab {text=stabbed} / beat {text=beaten} / bite {text=bitten}) {subject} (dead / to death)",
        "{subject} die by {text}",
        "{subject} <text not make it / not survive / lose $own life / meet $own end>",
        "(rip {subject} / {subject} dead!) {text=cause_unknown}",
        "{subject} (die|perish / be dead / pass away) {text=cause_unknown}",
        "{subject} (die|perish / dead!) (of|from / ,|:|.) {text}",
        "{subject} [be|get] <text drown|hang|suffocate / bleed out / burn|bleed|freeze|fall to [$own] death>",
        "{by:person} kill|murder|slay {subject} with {text}",
        "{subject} be dead <text $kill> by {by:person}",
        "kill|slay [off] {subject} {text=killed}",
        "(mark|record {subject} [as] dead) {text=cause_unknown}",
        "$monster $killing {subject}",
    ])
    .may_mean(&[
        "@teller {by:npc} get {subject} ~ {text=killed}",
        "{by:person} get {subject} {text=killed}",
        "{by:person} (shoot {text=shot} / stab {text=stabbed} / drown {text=drowned} / maul {text=mauled} / tear apart {text=torn_apart}) {subject} [dead|apart]",
        "{subject} be|get <text shoot|stab>",
    ])
    .for_each()
    .or_as_a_clause();

pub const HURT: Verb = Verb::new("hurt", hurt)
    .about("Records an injury; where a night loops, it heals with each reset and happens again")
    .example("hurt Anne: a twisted ankle")
    .fields(&[MORTAL, Field::text("HOW", "How"), BY.said("by {by:person}"), Field::TIME, ONCE, BLAME])
    .or_secretly()
    .synonyms(&["injure", "wound"])
    .says(&[
        "{subject} be|get <text [badly|seriously] $hurt>",
        "% (({by:person} / $monster) / $hurting / {subject})",
        "{subject} ['s] <text [left|right] $injury be|get [badly|seriously] ($hurt / break|twist|sprain|fracture|tear|shatter|cut) [open]>",
        "{subject} have|get|suffer <text [badly] crack|shatter|claw|maul|tear [left|right] $injury>",
        "{subject} (take|get|suffer|have) <text [nasty|deep|bad] (gash|cut|wound|bruise|blow|injury) [to|on|in [$own] $injury]>",
        "{subject} be|get <text $hurt in [$own] $injury>",
        "{subject} be|get [badly|seriously] $hurt ,|:|. [he|she|they] [have|with] {text}",
        "{subject} [have|get|suffer] <text [badly] break|twist|sprain|fracture|dislocate|crush|cut|burn|bruise|gash [$own] [left|right] $injury>",
        "{subject} [take|get|have|suffer] injury|wound : {text}",
    ])
    .for_each()
    .or_as_a_clause();

pub const BITTEN: Verb = Verb::new("bitten", bitten)
    .about("Records a bite from a {monster}")
    .example("bitten Anne")
    .fields(&[MORTAL, BY, Field::TIME, ONCE, BLAME])
    .or_secretly()
    .at_night()
    .says(&[
        "% (({by:person} / [one of] $monster) / bite / {subject})",
        "{subject} have|get|take|receive [$monster] ['s] bite",
        "mark {subject} [as] bite",
        "{subject} bitten",
    ])
    .for_each()
    .or_as_a_clause();

pub const SPARE: Verb = Verb::new("spare", spare)
    .about("Takes a death out of its lock or event, tonight and from then on")
    .example("spare hugo")
    .fields(&[MORTAL])
    .only(Spare::WHO)
    .or_secretly()
    .at_night()
    .by_saying_so()
    .says(&[
        "{subject} (survive [after all] / live after all / be spare / pull through)",
        "{anybody} (spare {subject} / let {subject} live)",
        "let {subject} live",
    ]);

fn time_given(input: &Input) -> Ruling<Option<Time>> {
    if input.pack.night.is_some() {
        input.time_in("time")
    } else if input.field("time").is_some() {
        Err(refusal!("This game has no clock.").typed_remedy("Leave out time=."))
    } else {
        Ok(None)
    }
}

fn cannot_record(why: FateObjection, input: &Input, victim: CardRef) -> Refusal {
    match why {
        FateObjection::DeadAlready => refusal!("{} is dead already.", victim.name())
            .remedy("Undo that death if it was a slip."),
        FateObjection::PcBeforeNightfall => {
            refusal!("A PC's death before nightfall would be for good.")
                .typed_remedy("Use \"hurt\", or move the clock.")
        }
        FateObjection::PcInSecret => match input.card_in("by") {
            Ok(Some(doer)) if doer.layer == Layer::Screen => {
                let doer = doer.name();
                refusal!("A PC dies in plain sight, and {doer} is hidden.")
                    .remedy(format!("Reveal {doer} first, or leave them out."))
                    .offering([Call::to("reveal").subject(doer).complete(format!("reveal {doer}"))])
            }
            _ => refusal!("A PC dies in plain sight, so this cannot be a secret.")
                .remedy("Send it in the open."),
        },
    }
}

/// Has the rules record a death, a hurt or a bite, with the line's keys.
fn record_fate(
    input: &Input,
    rules: &mut Rules,
    victim: CardRef,
    what: Happened,
) -> Ruling<FateRecorded> {
    let command = RecordFate {
        card: victim.id,
        what,
        by: input.id_in("by")?,
        at: input.id_in("at")?,
        time: time_given(input)?,
        wish: wish(input)?,
    };
    rules.run_or(command, |why| cannot_record(why, input, victim))
}

/// A second cause would go on killing them once the table had stopped the first.
pub fn warn_of_a_secret_death(
    input: &Input,
    rules: &Rules,
    reply: &mut Reply,
    victim: CardId,
    time: Time,
) {
    let reader = input.actor_view;
    let mut killings = reader.course().events.iter().filter(|event| event.killed.contains(&victim));
    let Some(event) = killings.find(|event| input.hours().minutes(time, event.time) == 0) else {
        return;
    };
    let Some(reveal) = due::reveal_offer(reader, event) else { return };

    let still_stands = || rules.afterwards().view().course().event(event.id).is_some();
    if rules.layer() == Layer::Table && still_stands() {
        let victim = reader.card_name(victim);
        reply.warn(format!("A secret event kills {victim} at {} already.", event.time));
        reply.alternatives.insert(0, reveal);
    }
}

fn death(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let victim = input.subject_card()?;
    let reader = input.audience_view();
    let how = input.text();
    let FateRecorded { iteration, recorded, ends_the_night } =
        record_fate(input, rules, victim, Happened::Died(how.into()))?;
    let Beat { by, at, time, .. } = recorded.beat;

    let death = Death { how: how.into(), by, at, time, along_with: None };
    let death = DeathAccount::of(reader, &death, iteration);
    let what = words![victim.span(), " dies: ", death.circumstances()];
    preview_the_recurrence(input, reply, &recorded, &what);
    reply.tell(FateHappening::Died {
        victim: victim.into(),
        death,
        recurrence: Recurrence::of(reader, recorded.recurs),
        is_first: reader.first_death(victim.id).is_none() && reader.hours().is_some(),
    });

    let Some(hours) = reader.hours() else { return Ok(()) };
    if let Some(killer) = by
        && let Some(killers_death) = reader.course().deaths.get(&killer)
        && hours.minutes(killers_death.time, time) > 0
    {
        reply.warn(format!("{} is dead by then.", reader.card_name(killer)));
    }
    if recorded.recurs != Recurs::AsBefore {
        warn_of_a_secret_death(input, rules, reply, victim.id, time);
    }
    if ends_the_night {
        offer_the_reset(input, reply, NightEnding::EveryPcIsDead);
    }
    Ok(())
}

fn hurt(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    injure(input, rules, reply, Happened::Hurt(input.text().into()))
}

fn bitten(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    injure(input, rules, reply, Happened::Bitten)
}

fn injure(input: &Input, rules: &mut Rules, reply: &mut Reply, what: Happened) -> Ruling {
    let victim = input.subject_card()?;
    let reader = input.audience_view();
    let FateRecorded { iteration, recorded, .. } = record_fate(input, rules, victim, what)?;

    let beat = &recorded.beat;
    let how = beat.what.text();
    let injury = Injury {
        victim: victim.into(),
        wound: how.map_or(Wound::Bite, |how| Wound::Hurt { how: how.clone() }),
        by: beat.by.map(|doer| MaybeNamed::beside(how.map_or("", String::as_str), reader, doer)),
    };
    preview_the_recurrence(input, reply, &recorded, &injury.text());
    reply.tell(FateHappening::Injured {
        injury,
        occasion: Occasion { iteration, time: beat.time, place: beat.at },
        recurrence: Recurrence::of(reader, recorded.recurs),
    });
    Ok(())
}

fn spare(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let spared = rules.run_or(Spare { card: card.id }, |NothingKillsThem| {
        let why = Call::to("why").subject(card.name()).line();
        refusal!("Nothing that can be changed kills {} tonight.", card.name())
            .typed_remedy(format!("\"{why}\" says how they stand."))
    })?;

    let reader = input.actor_view.audience_of(rules.layer());
    let from = match spared.cause {
        Cause::Lock(id) => Some(Threat::Lock { problem: ProblemMention::of(reader, id) }),
        Cause::Event(id) => reader.event(id).map(|event| Threat::Event { time: event.time }),
        Cause::Step => None,
    };
    reply.tell(FateHappening::Spared { card: Mention::of(reader, spared.card), from });
    Ok(())
}

/// `edit`, on a card's first death.
pub fn correct_first_death(
    input: &Input,
    rules: &mut Rules,
    reply: &mut Reply,
    card: CardRef,
) -> Ruling {
    let how = input.text();
    let was = rules.run_or(CorrectFirstDeath { card: card.id, how: how.into() }, |NoDeath| {
        refusal!("{} has no death on the table to correct.", card.name())
            .typed_remedy("\"death\" records one.")
    })?;
    reply.tell(FateHappening::FirstDeathCorrected { card: card.into(), how: how.into(), was });
    Ok(())
}

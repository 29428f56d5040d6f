//! Deaths, injuries and bites.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::dawn::offer_the_reset;
use crate::verbs::loop_garou::recurring::{BLAME, ONCE, show_the_reading, wish};
use crate::view::due;
use crate::words::{
    CardSpan, CardWords, DeathAccount, DeathWords, MaybeNamed, ProblemWords, Recurrence, Refusal,
    Ruling, aside, by_doer, name, ready, refusal, words,
};
use garou_rules::act::Command;
use garou_rules::loop_garou::fates::{Befell, CorrectFirstDeath, FateObjection, NoDeath, Record};
use garou_rules::loop_garou::recurring::Recurs;
use garou_rules::loop_garou::sparing::{Cause, NothingKillsThem, Spare};
use garou_rules::model::{Beat, CardId, Death, Happened, Kind, Layer, Time};
use garou_rules::queries::{CardRef, NightQueries};

const BY: Field = Field::key("by", "CARD", "Done by", Takes::CARD);
const MORTAL: Field = Field::subject("CARD", "Who", Takes::Card(Kind::MORTALS));

pub const DEATH: Verb = Verb::new("death", death)
    .aliases(&["die", "kill"])
    .sought_as("dead dies kill").about("Records a death; where a night loops, it happens again")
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
    .or_secretly().by_saying_so()
    .says(&[
        "that be it for {subject} [he|she be dead] {text=cause_unknown}",
        "{subject} (be goner|toast / bite it|dust / kick bucket) {text=cause_unknown}",
        "{by:person} get {subject} he|she be dead {text=killed}",
        "{by:person} ($hurting / shoot {text=shot} / stab {text=stabbed} / beat {text=beaten} / bite {text=bitten}) {subject} (dead / to death)",
        "{subject} die by {text}",
        "{subject} <text not make it / not survive / lose $own life / meet $own end>",
        "(rip {subject} / {subject} dead!) {text=cause_unknown}",
        "{subject} (die|perish / be dead / pass away) {text=cause_unknown}",
        "{subject} (die|perish / be dead) (of|from / ,|:) {text}",
        "{subject} [be|get] <text drown|hang|suffocate / bleed out / burn|bleed|freeze|fall to [$own] death>",
        "{subject} be|get <text $kill>",
        "{subject} <text $kill> by {by:person}",
        "{by:person} $killing {subject}",
        "{by:person} kill|murder|slay {subject} with {text}",
        "{subject} be dead <text $kill> by {by:person}",
        "kill|slay [off] {subject} {text=killed}",
        "(mark|record {subject} [as] dead) {text=cause_unknown}",
        "$monster $killing {subject}",
    ])
    .may_mean(&[
        "{by:person} get {subject} {text=killed}",
        "{by:person} (shoot {text=shot} / stab {text=stabbed} / drown {text=drowned} / maul {text=mauled} / tear apart {text=torn_apart}) {subject} [dead|apart]",
        "{subject} be|get <text shoot|stab>",
    ])
    .for_each();

pub const HURT: Verb = Verb::new("hurt", hurt)
    .about("Records an injury; where a night loops, it heals with each reset and happens again")
    .example("hurt Anne: a twisted ankle")
    .fields(&[MORTAL, Field::text("HOW", "How"), BY.said("by {by:person}"), Field::TIME, ONCE, BLAME])
    .or_secretly().synonyms(&["injure", "wound"])
    .says(&[
        "{subject} (take|get|suffer|have) <text [nasty|deep|bad] (gash|cut|wound|bruise|blow|injury) [to|on|in [$own] $injury]>",
        "{subject} be|get <text $hurt in [$own] $injury>",
        "{subject} be|get <text [badly|seriously] $hurt>",
        "{subject} be|get [badly|seriously] $hurt ,|:|. [he|she|they] [have|with] {text}",
        "{subject} [have|get|suffer] <text [badly] break|twist|sprain|fracture|dislocate|crush|cut|burn|bruise|gash [$own] [left|right] $injury>",
        "{subject} 's <text [left|right] $injury be break|twist|sprain|fracture>",
        "{subject} [take|get|have|suffer] injury|wound : {text}",
        "({by:person} / $monster) $hurting {subject}",
    ])
    .for_each();

pub const BITTEN: Verb = Verb::new("bitten", bitten)
    .about("Records a bite from a {monster}")
    .example("bitten Anne")
    .fields(&[MORTAL, BY, Field::TIME, ONCE, BLAME])
    .or_secretly()
    .at_night()
    .says(&[
        "{subject} be|get bite [by ({by:person} / [one of] $monster)]",
        "({by:person} / [one of] $monster) bite {subject}",
        "{subject} bite by ({by:person} / [one of] $monster)",
        "{subject} have|get|take|receive [$monster] ['s] bite",
        "mark {subject} [as] bite",
        "{subject} bitten",
    ])
    .for_each();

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

fn when(input: &Input) -> Ruling<Option<Time>> {
    match input.pack.night {
        None if input.field("time").is_some() => {
            Err(refusal!("This game has no clock. Leave out time=."))
        }
        None => Ok(None),
        Some(_) => input.time_in("time"),
    }
}

fn cannot_befall(why: FateObjection, input: &Input, card: CardRef) -> Refusal {
    let called = card.name();
    match why {
        FateObjection::DeadAlready => {
            refusal!("{called} is dead already. Undo that death if it was a slip.")
        }
        FateObjection::PcBeforeNightfall => refusal!(
            "A PC's death before nightfall would be for good. Use \"hurt\", or move the clock."
        ),
        FateObjection::PcInSecret => {
            let doer = input.card_in("by").ok().flatten();
            let Some(hidden) = doer.filter(|doer| doer.layer == Layer::Screen) else {
                return refusal!(
                    "A PC dies in plain sight, so this cannot be a secret. Send it in the open."
                );
            };
            let doer = hidden.name();
            refusal!("A PC dies in plain sight, and {doer} is hidden. Reveal {doer} first, or leave them out.")
                .offering([ready(format!("reveal {doer}"), format!("reveal {doer}"))])
        }
    }
}

fn befall(input: &Input, rules: &mut Rules, card: CardRef, what: Happened) -> Ruling<Befell> {
    let command = Record {
        card: card.id,
        what,
        by: input.id_in("by")?,
        at: input.id_in("at")?,
        time: when(input)?,
        wish: wish(input)?,
    };
    rules.run_or(command, |why| cannot_befall(why, input, card))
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
    let mut events = reader.course().events.iter().filter(|event| event.killed.contains(&victim));
    let Some(event) = events.find(|event| input.hours().minutes(time, event.time) == 0) else {
        return;
    };
    let Some(reveal) = due::reveal_offer(reader, event) else { return };
    if rules.layer() == Layer::Table && rules.afterwards().view().course().event(event.id).is_some()
    {
        reply.warn(format!(
            "A secret event kills {} at {} already.",
            reader.card_name(victim),
            event.time
        ));
        reply.alternatives.insert(0, reveal);
    }
}

fn death(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let reader = input.audience_view();
    let how = input.text();
    let Befell { iteration, recorded, ends_the_night } =
        befall(input, rules, card, Happened::Died(how.into()))?;
    let Beat { by, at, time, .. } = recorded.beat;

    let death = Death { how: how.into(), by, at, time, along_with: None };
    let is_the_first = reader.first_death(card.id).is_none() && reader.hours().is_some();
    let remark = Recurrence::of(reader, recorded.recurs).map(|again| again.remark());
    let first =
        is_the_first.then(|| words![remark.is_none().then_some("."), aside(" A first death.")]);
    reply.tell(words![
        "records that ",
        card.span(),
        " dies: ",
        death.worded(reader, iteration),
        remark,
        first
    ]);
    show_the_reading(
        input,
        reply,
        &recorded,
        &words![
            card.span(),
            " dies: ",
            DeathAccount::of(reader, &death, iteration).circumstances()
        ],
    );

    let Some(hours) = reader.hours() else { return Ok(()) };
    let killer_s_death = by.and_then(|killer| Some((killer, reader.course().deaths.get(&killer)?)));
    if let Some((killer, theirs)) = killer_s_death
        && hours.minutes(theirs.time, time) > 0
    {
        reply.warn(format!("{} is dead by then.", reader.card_name(killer)));
    }
    if recorded.recurs != Recurs::AsBefore {
        warn_of_a_secret_death(input, rules, reply, card.id, time);
    }
    if ends_the_night {
        offer_the_reset(input, reply, "Every PC is dead.");
    }
    Ok(())
}

fn spare(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let spared = rules.run_or(Spare { card: card.id }, |NothingKillsThem| {
        refusal!(
            "Nothing that can be changed kills {0} tonight. \"why {0}\" says how they stand.",
            card.name()
        )
    })?;
    let reader = input.actor_view.audience_of(rules.layer());
    let from = match spared.cause {
        Cause::Lock(problem) => {
            words![": the lock on ", name(reader.problem_name(problem)), " no longer kills them"]
        }
        Cause::Event(id) => {
            words![reader.event(id).map(|event| format!(": they no longer die at {}", event.time))]
        }
        Cause::Step => Vec::new(),
    };
    reply.tell(words![
        "spares ",
        reader.card_span(spared.card),
        from,
        aside(", tonight and from now on")
    ]);
    Ok(())
}

pub fn correct_first_death(
    input: &Input,
    rules: &mut Rules,
    reply: &mut Reply,
    card: CardRef,
) -> Ruling {
    let how = input.text();
    let was = rules.run_or(CorrectFirstDeath { card: card.id, how: how.into() }, |NoDeath| {
        refusal!("{} has no death on the table to correct. \"death\" records one.", card.name())
    })?;
    reply.tell(words![
        "corrects the first death of ",
        card.span(),
        ": ",
        how,
        aside(format!(" (was: {was})"))
    ]);
    Ok(())
}

fn injure(input: &Input, rules: &mut Rules, reply: &mut Reply, what: Happened) -> Ruling {
    let card = input.subject_card()?;
    let reader = input.audience_view();
    let recorded = befall(input, rules, card, what)?.recorded;
    let how =
        recorded.beat.what.text().map_or(" is bitten".into(), |how| format!(" is hurt: {how}"));
    let by = recorded.beat.by.map(|doer| MaybeNamed::beside(&how, reader, doer));
    let injury = words![card.span(), how, by_doer(by.as_ref())];
    show_the_reading(input, reply, &recorded, &injury);
    reply.tell(words![
        "records that ",
        injury,
        Recurrence::of(reader, recorded.recurs).map(|again| again.remark())
    ]);
    Ok(())
}

fn hurt(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    injure(input, rules, reply, Happened::Hurt(input.text().into()))
}

fn bitten(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    injure(input, rules, reply, Happened::Bitten)
}

//! Deaths, injuries and bites.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::clock::offer_the_reset;
use crate::words::{CardSpan, CardWords, DeathWords, Refusal, Ruling, aside, refusal, words};
use garou_rules::loop_garou::fates::{
    CorrectFirstDeath, FateObjection, Injure, Injury, NoDeath, RecordDeath,
};
use garou_rules::model::{Kind, Time};
use garou_rules::queries::{CardRef, NightQueries};

const MORTAL: Field = Field::subject("CARD", "Who", Takes::Card(Kind::MORTALS));

pub const DEATH: Verb = Verb::new("death", death)
    .aliases(&["die", "kill"])
    .sought_as("dead dies kill").about("Records a death; the first is kept apart on the card")
    .example("death Anne: dragged into the millrace by=torn")
    .fields(&[
        MORTAL,
        Field::text("HOW", "How"),
        Field::key("by", "CARD", "Killed by", Takes::CARD).said("[$kill] by {by:person}"),
        Field::AT,
        Field::TIME,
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
    .about("Records an injury; where a night loops, it heals with each reset")
    .example("hurt Anne: a twisted ankle")
    .fields(&[MORTAL, Field::text("HOW", "How"), Field::TIME])
    .or_secretly().synonyms(&["injure", "wound"])
    .says(&[
        "{subject} (take|get|suffer|have) <text [nasty|deep|bad] (gash|cut|wound|bruise|blow|injury) [to|on|in [$own] $injury]>",
        "{subject} be|get <text $hurt in [$own] $injury>",
        "{subject} be|get [badly|seriously] <text $hurt>",
        "{subject} be|get [badly|seriously] $hurt ,|:|. [he|she|they] [have|with] {text}",
        "{subject} [have|get|suffer] <text [badly] break|twist|sprain|fracture|dislocate|crush|cut|burn|bruise|gash [$own] [left|right] $injury>",
        "{subject} 's <text [left|right] $injury be break|twist|sprain|fracture>",
        "{subject} [take|get|have|suffer] injury|wound : {text}",
        "{anybody} $hurting {subject}",
    ])
    .for_each();

pub const BITTEN: Verb = Verb::new("bitten", bitten)
    .about("Records a bite from a {monster}")
    .example("bitten Anne")
    .fields(&[MORTAL, Field::TIME])
    .or_secretly()
    .at_night()
    .says(&[
        "{subject} be|get bite [by {anybody}]",
        "[one of] {anybody} bite {subject}",
        "{subject} bite by {anybody}",
        "{subject} have|get|take|receive [$monster] ['s] bite",
        "mark {subject} [as] bite",
        "{subject} bitten",
    ])
    .for_each();

fn when(input: &Input) -> Ruling<Option<Time>> {
    match input.pack.night {
        None if input.field("time").is_some() => {
            Err(refusal!("This game has no clock. Leave out time=."))
        }
        None => Ok(None),
        Some(_) => input.time_in("time"),
    }
}

fn cannot_befall(why: FateObjection, card: CardRef) -> Refusal {
    match why {
        FateObjection::DeadAlready => {
            refusal!("{} is dead already. Undo that death if it was a slip.", card.name())
        }
        FateObjection::NotForAPc => {
            refusal!(
                "A PC dies at night and in plain sight: a death before nightfall would be for good. Use \"hurt\", or move the clock."
            )
        }
    }
}

fn death(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (card, time, see) = (input.subject_card()?, when(input)?, input.audience_view());
    let command = RecordDeath {
        card: card.id,
        how: input.text().into(),
        by: input.id_in("by")?,
        at: input.id_in("at")?,
        time,
    };
    let died = rules.run_or(command, |why| cannot_befall(why, card))?;
    let first = (see.first_death(card.id).is_none() && see.hours().is_some())
        .then(|| words![".", aside(" A first death.")]);
    reply.tell(words![
        "records that ",
        card.span(),
        " dies: ",
        died.death.worded(see, died.iteration),
        first
    ]);
    if let Some(killer) = died.death.by.filter(|killer| {
        see.course()
            .deaths
            .get(killer)
            .is_some_and(|theirs| input.hours().latest(theirs.time, died.death.time) != theirs.time)
    }) {
        reply.warn(format!("{} is dead by then.", see.card_name(killer)));
    }
    if died.ends_the_night {
        offer_the_reset(input, reply, "Every PC is dead.");
    }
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

fn injure<'a>(input: &Input<'a>, rules: &mut Rules, injury: Injury) -> Ruling<CardRef<'a>> {
    let (card, time) = (input.subject_card()?, when(input)?);
    rules
        .run_or(Injure { card: card.id, injury, time }, |why| cannot_befall(why, card))
        .map(|()| card)
}

fn hurt(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = injure(input, rules, Injury::Hurt(input.text().into()))?;
    reply.tell(words!["records that ", card.span(), " is hurt: ", input.text()]);
    Ok(())
}

fn bitten(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = injure(input, rules, Injury::Bite)?;
    reply.tell(words!["records that ", card.span(), " is bitten"]);
    Ok(())
}

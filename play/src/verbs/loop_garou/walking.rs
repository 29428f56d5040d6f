//! Roads take time, and each PC has a clock.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, values};
use crate::limits;
use crate::verbs::loop_garou::actor::{actor, occasion_at, occasion_now};
use garou_rules::loop_garou::walking::{AlreadyThen, LayRoad, RoadObjection, Wait, Walk};
use garou_rules::model::{CardId, Kind};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, RoadQueries};
use garou_rules::table::Reader;
use garou_wording::happening::town::TownHappening;
use garou_wording::words::{CardWords, Mention, Occasion, Phrase, Refusal, Ruling, refusal};

pub const ROAD: Verb = Verb::new("road", road)
    .about("Says how many minutes it takes to walk between two places, either way")
    .example("road abbey: mill minutes=30")
    .fields(&[
        Field::subject("PLACE", "From", Takes::PLACE),
        Field::object("PLACE", "To", Takes::PLACE),
        Field::key("minutes", "N|none", "Minutes", Takes::Number).required().said("[in|take|be] {minutes:minutes} [apart|away] ['s] [walk / on foot / to walk] / {minutes}"),
    ])
    .or_secretly()
    .at_night()
    .by_saying_so()
    .says(&[
        "[road|path|walk|distance] [from|between] {subject} to|and|arrow {text} [:] [be|take] {minutes:minutes} [apart] ['s] [walk / on foot]",
        "[it] [be|take] {minutes:minutes} ['s] [to] [walk|get|go] [on foot] from|between {subject} to|and {text}",
        "{text} be {minutes:minutes} ['s] [walk|away] [on foot] from {subject}",
    ])
    .or_as_a_clause();

pub const GO: Verb = Verb::new("go", go)
    .about("Walks your PC somewhere by the quickest way, which moves their own clock")
    .example("go mill with=hugo")
    .fields(&[
        Field::subject("PLACE", "Where", Takes::PLACE),
        Field::key("with", "CARDS", "Taking along", Takes::Card(Kind::LED))
            .list()
            .said("$along {with} [along] [with me|her|him]"),
        Field::AS,
        Field::key("time", "HH:MM", "Leaving at", Takes::Time),
        Field::key("from", "PLACE", "Starting the night at", Takes::PLACE),
    ])
    .at_night()
    .says(&[
        "$who take|bring|carry|lead|drag|escort|walk {with} [along] $to {subject}",
        "$who $walk {subject:elsewhere}",
        "$who (arrive|meet|end) [up] $at {subject}",
        "$who $walk [$along {with}] $to {subject}",
        "$who visit|enter {subject}",
        "(move|walk|head|go) {subject}",
        "({who} and {with} / {with} and {who}) [$intend] $walk $to {subject}",
        "send {who} [off|over] $to {subject}",
    ])
    .may_mean(&[
        "@mine [$who] [on|back|off|over|up|down] [to] {subject:elsewhere}",
        "@mine ? (to|at|in|into|inside|down|cross|enter|reach|hit {subject:elsewhere}) ...",
        "to {subject}",
        "{who} * $to {subject}",
    ])
    .or_as_a_clause();

pub const WAIT: Verb = Verb::new("wait", wait)
    .about("Moves your PC's own clock on")
    .example("wait 22:00")
    .fields(&[Field::subject("TIME", "Until", Takes::TimeOrStep), Field::AS])
    .at_night()
    .says(&[
        "$who (hang|hold on / kill|spend|pass) [for] {subject:step} [wait]",
        "$who (wait|stay|rest|sit|idle|linger|sleep|remain / hang around|about|out / kill time / nothing) [put|tight|here|there|around / where i|she|he be] [here] [and wait] (until|till|til {subject} / [for] {subject:step})",
        "$who let {subject:step} $pass",
    ])
    .or_as_a_clause();

fn bad_minutes() -> Refusal {
    let takes = format!(
        "takes a whole number up to {}, or none to take the road away.",
        limits::ROAD_MINUTES
    );
    Refusal::new(Phrase::either(format!("minutes= {takes}"), format!("minutes {takes}")))
}

/// `20` or `20 min`, or `none` for no road. `2h` must not be taken for two minutes.
fn road_minutes(typed: &str) -> Ruling<Option<u32>> {
    if typed.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let number = typed.trim_end_matches(|last: char| last.is_alphabetic() || last == ' ');
    match number.parse() {
        Ok(minutes) if !typed.contains('h') => Ok(Some(minutes)),
        _ => Err(bad_minutes()),
    }
}

fn road(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let from = Mention::from(input.subject_card()?);
    let to = Mention::from(input.object_card()?);
    let minutes = road_minutes(input.field("minutes").unwrap_or_default())?;

    let is_a_secret_way = input.says_secret();
    let command = LayRoad { one: from.id, other: to.id, minutes, is_a_secret_way };
    rules.run_or(command, |why| match why {
        RoadObjection::SamePlace => {
            refusal!("A road joins two places, and both of those are {}.", from.name)
        }
        RoadObjection::TooLong => bad_minutes(),
    })?;
    reply.tell(match minutes {
        Some(minutes) => TownHappening::RoadLaid { from, to, minutes },
        None => TownHappening::RoadRemoved { from, to },
    });
    Ok(())
}

fn go(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let pc = input.acting_pc()?;
    let with = input.ids_in("with")?;
    let typed = values::place_in(input.actor_view, input.subject(), &[Kind::Place]);
    let place = input.card_called(typed, &[Kind::Place])?;
    let time = input.time_from("time", reader.clock_of(pc.id, input.hours()))?;
    let from = input.id_in("from")?;

    let companions = Mention::of_each(reader, &with);
    let journey = rules.run(Walk { pc: pc.id, to: place.id, with, time, from })?;
    if from.is_none() && reader.spot_of(pc.id).is_none() {
        reply.question = where_from(input, pc, place);
    }

    let start = occasion_at(input, pc.id, journey.left);
    reply.tell(TownHappening::Walked {
        pc: actor(input, pc),
        start: Occasion { place: start.place.or(from), ..start },
        to: place.into(),
        with: companions,
        arrives: journey.arrives,
        is_way_known: journey.minutes.is_some(),
    });
    warn_of_strays(reader, reply, &journey.strays);
    Ok(())
}

/// For a PC who is nowhere yet, since a walk from nowhere would take no time.
fn where_from(input: &Input, pc: CardRef, to: CardRef) -> Option<Refusal> {
    let reader = input.audience_view();
    let ways = reader.ways();
    // With no road to it, no answer would change the walk.
    ways.neighbours(to.id).next()?;

    let leads_there =
        |card: &CardRef| card.kind() == Kind::Place && ways.minutes(card.id, to.id).is_some();
    let starts = reader.cards().filter(leads_there).take(2 * MOST_LISTED);
    let offer = |place: CardRef| {
        input.call_with("from", place.name()).complete(format!("from {}", place.name()))
    };
    let question = refusal!("Where is {} at nightfall? The walk is timed from there.", pc.name());
    Some(question.offering(starts.map(offer)))
}

pub fn warn_of_strays(reader: Reader, reply: &mut Reply, strays: &[CardId]) {
    for stray in strays {
        let warning = format!("{} is known to be somewhere else then.", reader.card_name(*stray));
        reply.warnings.push(warning.into());
    }
}

fn wait(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    let start = occasion_now(input, pc.id);
    let until = input.time_from(Field::SUBJECT, start.time)?.unwrap_or(start.time);
    let danger = rules.run_or(Wait { pc: pc.id, until }, |AlreadyThen(now)| {
        refusal!("It is {now} for {} already.", pc.name()).remedy("Name a later time.")
    })?;
    reply.tell(TownHappening::Waited {
        pc: actor(input, pc),
        start,
        until: danger.map_or(until, |danger| danger.time),
        meets_trouble: danger.is_some(),
    });
    Ok(())
}

//! Roads take time, and each PC has a clock.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, values};
use crate::limits;
use crate::words::{
    CardSpan, CardWords, Refusal, Ruling, aside, cards_in_words, ready, refusal, words,
};
use garou_rules::loop_garou::walking::{AlreadyThen, LayRoad, RoadObjection, Wait, Walk};
use garou_rules::model::{CardId, Kind};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, RoadQueries};
use garou_rules::table::Reader;

pub const ROAD: Verb = Verb::new("road", road)
    .about("Says how many minutes it takes to walk between two places, either way")
    .example("road abbey: mill minutes=30")
    .fields(&[
        Field::subject("PLACE", "From", Takes::PLACE),
        Field::object("PLACE", "To", Takes::PLACE),
        Field::key("minutes", "N|none", "Minutes", Takes::Number).required().said("[in|take|be] {minutes:minutes} [apart|away] ['s] [walk / on foot / to walk] / {minutes}"),
    ])
    .or_secretly()
    .at_night().by_saying_so()
    .says(&[
        "[road|path|walk|distance] [from|between] {subject} to|and|arrow {text} [:] [be|take] {minutes:minutes} [apart] ['s] [walk / on foot]",
        "[it] [be|take] {minutes:minutes} ['s] [to] [walk|get|go] [on foot] from|between {subject} to|and {text}",
        "{text} be {minutes:minutes} ['s] [walk|away] [on foot] from {subject}",
    ]);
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
        "$who $walk [$along {with}] $to {subject}",
        "$who visit|enter {subject}",
        "(move|walk|head|go) {subject}",
        "({who} and {with} / {with} and {who}) $walk $to {subject}",
        "$who take|bring|lead|escort|walk {with} [along] $to {subject}",
        "send {who} [off|over] $to {subject}",
    ])
    .may_mean(&["to {subject}", "{who} * $to {subject}"]);
pub const WAIT: Verb = Verb::new("wait", wait)
    .about("Moves your PC's own clock on")
    .example("wait 22:00")
    .fields(&[Field::subject("TIME", "Until", Takes::TimeOrStep), Field::AS])
    .at_night()
    .says(&[
        "$who (hang|hold on / kill|spend|pass) [for] {subject:step} [wait]",
        "$who (wait|stay|rest|sit|idle|linger|sleep|remain / hang around|about|out / kill time / nothing) [put|tight|here|there|around / where i|she|he be] [here] [and wait] (until|till|til {subject} / [for] {subject:step})",
        "$who let {subject:step} $pass",
    ]);

fn road(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let one = input.subject_card()?;
    let other = input.object_card()?;
    let typed = input.field("minutes").unwrap_or_default();
    let out_of_range = || {
        refusal!(
            "minutes= takes a whole number up to {}, or none to take the road away.",
            limits::ROAD_MINUTES
        )
    };
    let number = typed.trim_end_matches(|last: char| last.is_alphabetic() || last == ' ');
    let minutes = if typed.eq_ignore_ascii_case("none") {
        None
    } else {
        Some(number.parse().ok().filter(|_| !typed.contains('h')).ok_or_else(out_of_range)?)
    };
    let is_a_secret_way = input.says_secret();
    rules.run_or(LayRoad { one: one.id, other: other.id, minutes, is_a_secret_way }, |why| {
        match why {
            RoadObjection::SamePlace => {
                refusal!("A road joins two places, and both of those are {}.", one.name())
            }
            RoadObjection::TooLong => out_of_range(),
        }
    })?;
    reply.tell(match minutes {
        Some(minutes) => {
            words!["puts ", one.span(), format!(" {minutes} minutes from "), other.span()]
        }
        None => words!["takes away the road from ", one.span(), " to ", other.span()],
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
    let journey = rules.run(Walk { pc: pc.id, to: place.id, with: with.clone(), time, from })?;
    if from.is_none() && reader.spot_of(pc.id).is_none() {
        reply.question = where_from(input, pc, place);
    }
    let with = (!with.is_empty()).then(|| words![" with ", cards_in_words(reader, &with)]);
    let way =
        journey.minutes.map_or(" (no way there is known, so it takes no time)".into(), |_| {
            format!(" (left {})", journey.left)
        });
    reply.tell(words![
        input.unless_own(pc),
        "goes to ",
        place.span(),
        with,
        format!(", and arrives {}", journey.arrives),
        aside(way)
    ]);
    warn_of_strays(reader, reply, &journey.strays);
    Ok(())
}

/// For a PC who is nowhere yet, since a walk from nowhere would take no time.
fn where_from(input: &Input, pc: CardRef, to: CardRef) -> Option<Refusal> {
    let reader = input.audience_view();
    let ways = reader.ways();
    ways.neighbours(to.id).next()?;
    let places = reader
        .cards()
        .filter(|card| card.kind() == Kind::Place && ways.minutes(card.id, to.id).is_some());
    let offer = |place: CardRef| {
        ready(format!("from {}", place.name()), input.line_with("from", place.name()))
    };
    let question = refusal!("Where is {} at nightfall? The walk is timed from there.", pc.name());
    Some(question.offering(places.take(2 * MOST_LISTED).map(offer)))
}

pub fn warn_of_strays(reader: Reader, reply: &mut Reply, strays: &[CardId]) {
    reply.warnings.extend(strays.iter().map(|card| {
        format!("{} is known to be somewhere else then.", reader.card_name(*card)).into()
    }));
}

fn wait(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let pc = input.acting_pc()?;
    let now = input.audience_view().clock_of(pc.id, input.hours());
    let until = input.time_from(Field::SUBJECT, now)?.unwrap_or(now);
    let danger = rules.run_or(Wait { pc: pc.id, until }, |AlreadyThen(now)| {
        refusal!("It is {now} for {} already. Name a later time.", pc.name())
    })?;
    let until = danger.map_or(until, |danger| danger.time);
    reply.tell(words![
        input.unless_own(pc),
        format!("waits until {until}"),
        danger.map(|_| ", when trouble comes")
    ]);
    Ok(())
}

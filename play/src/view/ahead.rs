//! What is still to come tonight, and how what has been played has changed it.

use crate::view::{due, panel};
use crate::words::{
    Call, CardWords, ObstacleWords, OccurrenceWords, ProblemWords, aside, begun, cards_in_words,
    line_number, privacy_mark, ready, span, words,
};
use garou_protocol::{Offer, Role, Row, Section, plain};
use garou_rules::model::{
    CardId, Condition, Course, EventId, EventOutcome, Hours, Layer, Occurrence, Problem,
};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{
    CardQueries, DangerQueries, ForecastQueries, NightQueries, SeatQueries, yet_to_face,
};
use garou_rules::secrets::disclose::night::secretly_dead;
use garou_rules::table::Reader;
use std::collections::HashSet;

/// An event never kills a PC: it is put before them as a problem.
pub fn confrontations(reader: Reader, event: &Occurrence) -> Vec<Offer> {
    let won = event
        .causes
        .unless
        .iter()
        .find_map(|one| matches!(one, Condition::Won(_)).then(|| one.problem()).flatten());
    let problem = won
        .map(|id| reader.problem_name(id))
        .or(event.causes.called().filter(|_| event.id.layer == Layer::Table))
        .unwrap_or_default();
    let offer = |pc: &CardId| {
        begun(
            format!("{} faces it", reader.card_name(*pc)),
            format!("face {problem} as={}", reader.card_name(*pc)),
        )
    };
    // A roll that is on a PC's own screen already needs no asking for.
    let is_unasked =
        |pc: &&CardId| reader.threats_to(**pc).iter().all(|one| one.event.id != event.id);
    let is_public =
        own_line(event).layer == Layer::Table || due::reveal_offer(reader, event).is_none();
    if is_public {
        yet_to_face(reader, reader.course(), event).iter().filter(is_unasked).map(offer).collect()
    } else {
        Vec::new()
    }
}

/// `stops`, for one problem and one event.
pub fn stopping(reader: Reader, problem: &str, id: EventId) -> Call {
    Call::to("stops")
        .subject(problem)
        .text(reader.card_name(id.card))
        .key("line", line_number(id.layer, id.number))
}

/// The line that the GM changes an event by: its secret one, while it has one.
pub fn own_line(event: &Occurrence) -> EventId {
    event.secret_line.map_or(event.id, |number| EventId {
        layer: Layer::Screen,
        number,
        ..event.id
    })
}

/// The problems that the pack has prepared against an event, and that the table has not met.
pub fn posings(reader: Reader, event: &Occurrence) -> Vec<Offer> {
    let problems =
        event.causes.unless.iter().filter_map(|one| reader.get::<Problem>(one.problem()?, ()));
    let pose =
        |Problem { name, .. }: &Problem| ready(format!("pose {name}"), format!("problem {name}"));
    problems.filter(|problem| problem.is_prepared).map(pose).collect()
}

/// For the GM: the table expects these to take victims, and a secret has stopped them.
pub fn corrections(reader: Reader) -> impl Iterator<Item = Offer> {
    let stopped =
        reader.course().events.iter().filter(|one| one.impossible.is_some() && one.has_victims());
    stopped.filter_map(move |one| {
        let label =
            format!("tell them it is stopped: {}, {}", reader.card_name(one.id.card), one.time);
        overruling(reader, one.id, "stopped", label)
    })
}

/// A struck card that is kept for its secrets has public lines that nobody can rule on.
fn overruling(reader: Reader, id: EventId, ruling: &str, label: String) -> Option<Offer> {
    let card = reader
        .card(id.card)
        .filter(|card| card.layer == Layer::Table || id.layer != Layer::Table)?;
    let number = line_number(id.layer, id.number);
    Some(ready(label, format!("overrule {}: {ruling} line={number}", card.name())))
}

fn event_offers(reader: Reader, event: &Occurrence) -> Vec<Offer> {
    let id = own_line(event);
    let called = reader.card_name(event.id.card);
    let mut offers = vec![ready("why", format!("why {called}"))];
    if reader.gm().is_some() && reader.screen().is_none() {
        return offers;
    }
    offers.extend(due::reveal_offer(reader, event));
    offers.extend(posings(reader, event));
    offers.push(stopping(reader, "", id).partial("a won roll stops this"));
    let ruling = if event.outcome == EventOutcome::Happens { "stopped" } else { "happens" };
    // Only a public ruling changes what the table knows of an event.
    let ruled =
        if event.impossible.is_none() && reader.event(event.id).is_some_and(|one| one.is_veiled) {
            id
        } else {
            event.id
        };
    offers.extend(overruling(reader, ruled, ruling, format!("overrule: {ruling}")));
    offers
}

fn row(reader: Reader, event: &Occurrence, idle: &Course) -> Row {
    let happens_anyway =
        idle.event(event.id).is_some_and(|one| one.outcome == EventOutcome::Happens);
    let state = match (&event.outcome, happens_anyway) {
        (EventOutcome::Happens, false) => Some(span(Role::Warning, "set off: ")),
        (EventOutcome::Prevented(_), true) => Some(span(Role::Good, "prevented: ")),
        (EventOutcome::Prevented(_), false) => Some(aside("not set off: ")),
        _ => None,
    };
    let after = match &event.outcome {
        EventOutcome::Prevented(obstacle) => {
            words![aside(" ("), obstacle.because(reader), aside(")")]
        }
        _ => event.aftermath(reader, false),
    };
    // Of a public event, the GM may know more than the table does.
    let known = reader.audience_of(Layer::Table).course().event(event.id);
    let is_known = known.is_some_and(|known| known.ends_like(event));
    let text = words![
        aside(format!("{} ", event.time)),
        privacy_mark(if is_known { Layer::Table } else { Layer::Screen }),
        state,
        event.titled(reader),
        after
    ];
    Row { text, offers: event_offers(reader, event), ..Row::default() }
}

/// For the GM: tonight's events that have killed or hurt somebody, and that the table has not seen.
fn unrevealed<'a>(reader: Reader<'a>) -> impl Iterator<Item = (&'a Occurrence, Offer)> {
    let past = reader
        .course()
        .events
        .iter()
        .filter(move |one| one.tick < reader.now() && one.has_victims());
    past.filter_map(move |one| Some((one, due::reveal_offer(reader, one)?)))
}

pub fn unrevealed_rows(reader: Reader, most: usize) -> Vec<Row> {
    let row = |(event, reveal): (&Occurrence, Offer)| {
        let text = words![
            aside(format!("{} ", event.time)),
            privacy_mark(Layer::Screen),
            event.titled(reader),
            event.aftermath(reader, true)
        ];
        Row { text, offers: vec![reveal], ..Row::default() }
    };
    unrevealed(reader).take(most).map(row).collect()
}

/// For the GM: whom dawn would name, but for those who are kept back.
pub fn names_for_dawn(reader: Reader, kept_back: &[CardId]) -> Option<String> {
    let mut dead = secretly_dead(reader);
    dead.retain(|card| !kept_back.contains(card));
    let named = cards_in_words(reader, &dead[..dead.len().min(MOST_LISTED)]);
    let more = if dead.len() > MOST_LISTED { ", among others," } else { "" };
    (!dead.is_empty())
        .then(|| format!("Dawn tells the table that {}{more} died, and not how.", plain(&named)))
}

/// For the GM: the call that ends a night, with a name kept back, or with them all.
pub fn ways_to_keep_back(reader: Reader, ending: &Call) -> Vec<Offer> {
    let dead = secretly_dead(reader);
    let keep = |card: &CardId| {
        let called = reader.card_name(*card);
        ending.clone().key("except", called).complete(format!("the same, but keep {called} back"))
    };
    let mut offers = Vec::from_iter(dead.iter().take(MOST_LISTED).map(keep));
    if !dead.is_empty() {
        offers.push(ending.clone().key("tell", "no").complete("the same, but name nobody"));
    }
    offers
}

/// The next minute at which something that the reader knows of happens.
pub fn next_event<'a>(reader: Reader<'a>, hours: &Hours) -> Option<&'a Occurrence> {
    let now = reader.time(hours);
    let mut coming =
        reader.course().events.iter().filter(|one| one.tick >= reader.now() && one.time != now);
    coming.find(|one| {
        matches!(one.outcome, EventOutcome::Happens | EventOutcome::Unseen) && !one.is_told
    })
}

pub fn section(reader: Reader, hours: &Hours, most: usize) -> Section {
    Section { name: "ahead".into(), ..panel::section("Ahead", rows(reader, hours, most)) }
}

/// The next events and locks, soonest first. What has not been set off comes last, so that it
/// never crowds out what will happen.
pub fn rows(reader: Reader, hours: &Hours, most: usize) -> Vec<Row> {
    let now = reader.now();
    let events = &reader.course().events;
    let coming = Vec::from_iter(events.iter().filter(|one| {
        one.tick >= now
            && one.outcome != EventOutcome::Averted
            && !due::has_killed_its_pc(reader, one)
    }));
    let idle = if coming.iter().all(|one| one.causes.is_empty()) {
        (**reader.course()).clone()
    } else {
        reader.idle_night()
    };
    let dormant = HashSet::<_>::from_iter(
        idle.events
            .iter()
            .filter(|one| matches!(one.outcome, EventOutcome::Prevented(_)))
            .map(|one| one.id),
    );
    let is_dormant = |one: &Occurrence| {
        matches!(one.outcome, EventOutcome::Prevented(_)) && dormant.contains(&one.id)
    };
    let (dormant, live): (Vec<_>, Vec<_>) = coming.into_iter().partition(|one| is_dormant(one));
    let mut rows =
        Vec::from_iter(live.into_iter().take(most).map(|one| (one.time, row(reader, one, &idle))));
    let locks = due::locks_ahead(reader)
        .into_iter()
        .filter(|(time, _)| hours.latest(*time, reader.time(hours)) == *time);
    rows.extend(
        locks.map(|(time, text)| (time, panel::row(words![aside(format!("{time} ")), text]))),
    );
    rows.sort_by_key(|(time, _)| hours.minute_index(*time));
    let dormant = dormant.into_iter().map(|one| row(reader, one, &idle));
    rows.into_iter().map(|(_, row)| row).chain(dormant).take(most).collect()
}

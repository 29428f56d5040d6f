//! What is still to come tonight, and how what has been played has changed it.

use crate::view::{due, panel};
use crate::words::{
    CardWords, ObstacleWords, OccurrenceWords, ProblemWords, aside, begun, cards_in_words,
    line_number, privacy_mark, ready, span, words,
};
use garou_protocol::{Offer, Role, Row, Section, plain};
use garou_rules::model::{
    CardId, Condition, Course, EventId, Hours, Layer, Occurrence, Problem, Upshot,
};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{
    CardQueries, DangerQueries, ForecastQueries, NightQueries, SeatQueries, yet_to_face,
};
use garou_rules::secrets::disclose::night::secretly_dead;
use garou_rules::table::Reader;
use std::collections::HashSet;

/// An event never kills a PC: it is put before them as a problem.
pub fn confrontations(see: Reader, event: &Occurrence) -> Vec<Offer> {
    let won = event
        .causes
        .unless
        .iter()
        .find_map(|one| matches!(one, Condition::Won(_)).then(|| one.problem()).flatten());
    let problem = won
        .map(|id| see.problem_name(id))
        .or(event.causes.called().filter(|_| event.id.layer == Layer::Table))
        .unwrap_or_default();
    let offer = |pc: &CardId| {
        begun(
            format!("{} faces it", see.card_name(*pc)),
            format!("face {problem} as={}", see.card_name(*pc)),
        )
    };
    // A roll that is on a PC's own screen already needs no asking for.
    let is_unasked = |pc: &&CardId| see.threats_to(**pc).iter().all(|one| one.event.id != event.id);
    let is_public =
        own_line(event).layer == Layer::Table || due::reveal_offer(see, event).is_none();
    if is_public {
        yet_to_face(see, see.course(), event).iter().filter(is_unasked).map(offer).collect()
    } else {
        Vec::new()
    }
}

/// `stops`, for one problem and one event.
pub fn stopping(see: Reader, problem: &str, id: EventId) -> String {
    format!("stops {problem}: {} line={}", see.card_name(id.card), line_number(id.layer, id.number))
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
pub fn posings(see: Reader, event: &Occurrence) -> Vec<Offer> {
    let problems =
        event.causes.unless.iter().filter_map(|one| see.get::<Problem>(one.problem()?, ()));
    let pose =
        |Problem { name, .. }: &Problem| ready(format!("pose {name}"), format!("problem {name}"));
    problems.filter(|problem| problem.is_prepared).map(pose).collect()
}

/// For the GM: the table expects these to take victims, and a secret has stopped them.
pub fn corrections(see: Reader) -> impl Iterator<Item = Offer> {
    let stopped =
        see.course().events.iter().filter(|one| one.impossible.is_some() && one.has_victims());
    stopped.filter_map(move |one| {
        let label =
            format!("tell them it is stopped: {}, {}", see.card_name(one.id.card), one.time);
        overruling(see, one.id, "stopped", label)
    })
}

/// A struck card that is kept for its secrets has public lines that nobody can rule on.
fn overruling(see: Reader, id: EventId, ruling: &str, label: String) -> Option<Offer> {
    let card =
        see.card(id.card).filter(|card| card.layer == Layer::Table || id.layer != Layer::Table)?;
    let number = line_number(id.layer, id.number);
    Some(ready(label, format!("overrule {}: {ruling} line={number}", card.name())))
}

fn event_offers(see: Reader, event: &Occurrence) -> Vec<Offer> {
    let (id, called) = (own_line(event), see.card_name(event.id.card));
    let mut offers = vec![ready("why", format!("why {called}"))];
    if see.gm().is_some() && see.screen().is_none() {
        return offers;
    }
    offers.extend(due::reveal_offer(see, event));
    offers.extend(posings(see, event));
    offers.push(begun("a won roll stops this", stopping(see, "", id)));
    let ruling = if event.upshot == Upshot::Happens { "stopped" } else { "happens" };
    // Only a public ruling changes what the table knows of an event.
    let ruled =
        if event.impossible.is_none() && see.event(event.id).is_some_and(|one| one.is_veiled) {
            id
        } else {
            event.id
        };
    offers.extend(overruling(see, ruled, ruling, format!("overrule: {ruling}")));
    offers
}

fn row(see: Reader, event: &Occurrence, idle: &Course) -> Row {
    let happens_anyway = idle.event(event.id).is_some_and(|one| one.upshot == Upshot::Happens);
    let state = match (&event.upshot, happens_anyway) {
        (Upshot::Happens, false) => Some(span(Role::Warning, "set off: ")),
        (Upshot::Prevented(_), true) => Some(span(Role::Good, "prevented: ")),
        (Upshot::Prevented(_), false) => Some(aside("not set off: ")),
        _ => None,
    };
    let after = match &event.upshot {
        Upshot::Prevented(obstacle) => words![aside(" ("), obstacle.because(see), aside(")")],
        _ => event.aftermath(see, false),
    };
    // Of a public event, the GM may know more than the table does.
    let known = see.audience_of(Layer::Table).course().event(event.id);
    let is_known = known.is_some_and(|known| known.ends_like(event));
    let text = words![
        aside(format!("{} ", event.time)),
        privacy_mark(if is_known { Layer::Table } else { Layer::Screen }),
        state,
        event.titled(see),
        after
    ];
    Row { text, offers: event_offers(see, event), ..Row::default() }
}

/// For the GM: tonight's events that have killed or hurt somebody, and that the table has not seen.
fn unrevealed<'a>(see: Reader<'a>) -> impl Iterator<Item = (&'a Occurrence, Offer)> {
    let past =
        see.course().events.iter().filter(move |one| one.tick < see.now() && one.has_victims());
    past.filter_map(move |one| Some((one, due::reveal_offer(see, one)?)))
}

pub fn unrevealed_rows(see: Reader, most: usize) -> Vec<Row> {
    let row = |(event, reveal): (&Occurrence, Offer)| {
        let text = words![
            aside(format!("{} ", event.time)),
            privacy_mark(Layer::Screen),
            event.titled(see),
            event.aftermath(see, true)
        ];
        Row { text, offers: vec![reveal], ..Row::default() }
    };
    unrevealed(see).take(most).map(row).collect()
}

/// For the GM: whom dawn would name, but for those who are kept back.
pub fn names_for_dawn(see: Reader, kept_back: &[CardId]) -> Option<String> {
    let mut dead = secretly_dead(see);
    dead.retain(|card| !kept_back.contains(card));
    let named = cards_in_words(see, &dead[..dead.len().min(MOST_LISTED)]);
    let more = if dead.len() > MOST_LISTED { ", among others," } else { "" };
    (!dead.is_empty())
        .then(|| format!("Dawn tells the table that {}{more} died, and not how.", plain(&named)))
}

/// For the GM: the `line` that ends a night, with a name kept back, or with them all.
pub fn ways_to_keep_back(see: Reader, line: &str) -> Vec<Offer> {
    let dead = secretly_dead(see);
    let keep = |card: &CardId| {
        let called = see.card_name(*card);
        ready(format!("the same, but keep {called} back"), format!("{line} except={called}"))
    };
    let mut offers = Vec::from_iter(dead.iter().take(MOST_LISTED).map(keep));
    if !dead.is_empty() {
        offers.push(ready("the same, but name nobody", format!("{line} tell=no")));
    }
    offers
}

/// The next minute at which something that the reader knows of happens.
pub fn next_event<'a>(see: Reader<'a>, hours: &Hours) -> Option<&'a Occurrence> {
    let now = see.time(hours);
    let mut coming =
        see.course().events.iter().filter(|one| one.tick >= see.now() && one.time != now);
    coming.find(|one| matches!(one.upshot, Upshot::Happens | Upshot::Unseen) && !one.is_told)
}

pub fn section(see: Reader, hours: &Hours, most: usize) -> Section {
    Section { name: "ahead".into(), ..panel::section("Ahead", rows(see, hours, most)) }
}

/// The next events and locks, soonest first. What has not been set off comes last, so that it
/// never crowds out what will happen.
pub fn rows(see: Reader, hours: &Hours, most: usize) -> Vec<Row> {
    let (now, events) = (see.now(), &see.course().events);
    let coming = Vec::from_iter(events.iter().filter(|one| {
        one.tick >= now && one.upshot != Upshot::Averted && !due::has_killed_its_pc(see, one)
    }));
    let idle = if coming.iter().all(|one| one.causes.is_empty()) {
        (**see.course()).clone()
    } else {
        see.idle_night()
    };
    let dormant = HashSet::<_>::from_iter(
        idle.events
            .iter()
            .filter(|one| matches!(one.upshot, Upshot::Prevented(_)))
            .map(|one| one.id),
    );
    let is_dormant =
        |one: &Occurrence| matches!(one.upshot, Upshot::Prevented(_)) && dormant.contains(&one.id);
    let (dormant, live): (Vec<_>, Vec<_>) = coming.into_iter().partition(|one| is_dormant(one));
    let mut rows =
        Vec::from_iter(live.into_iter().take(most).map(|one| (one.time, row(see, one, &idle))));
    let locks = due::locks_ahead(see)
        .into_iter()
        .filter(|(time, _)| hours.latest(*time, see.time(hours)) == *time);
    rows.extend(
        locks.map(|(time, text)| (time, panel::row(words![aside(format!("{time} ")), text]))),
    );
    rows.sort_by_key(|(time, _)| hours.minute_index(*time));
    let dormant = dormant.into_iter().map(|one| row(see, one, &idle));
    rows.into_iter().map(|(_, row)| row).chain(dormant).take(most).collect()
}

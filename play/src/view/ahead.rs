//! What is still to come tonight, and what can be done about it.

use crate::view::{due, panel};
use garou_protocol::{Line, Offer, Role, Row, Section, plain};
use garou_rules::model::{
    Band, CardId, Condition, Course, EventId, EventOutcome, Hours, Layer, Occurrence, Problem,
    ProblemId, Time,
};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::{
    CardQueries, DangerQueries, ForecastQueries, NightQueries, ProblemQueries, SeatQueries,
    yet_to_face,
};
use garou_rules::secrets::disclose::night::secretly_dead;
use garou_rules::table::Reader;
use garou_wording::words::{
    Call, CardWords, Noted, ObstacleWords, OccurrenceWords, ProblemWords, aside, cards_in_words,
    line_number, privacy_mark, span, words,
};
use std::collections::HashSet;

/// For one move of the clock. The Night tab has the rest.
const MOST_DUE_OFFERS: usize = 12;

/// What a PC faces an event as: the problem whose win stops it, or else its own public name.
fn name_to_face<'a>(reader: Reader<'a>, event: &'a Occurrence) -> &'a str {
    let win = event.causes.unless.iter().find_map(|condition| match condition {
        Condition::Won(problem) => Some(*problem),
        _ => None,
    });
    match win {
        Some(problem) => reader.problem_name(problem),
        None if event.id.layer == Layer::Table => event.causes.called().unwrap_or_default(),
        None => "",
    }
}

/// An event never kills a PC: it is put before them as a problem.
pub fn confrontations(reader: Reader, event: &Occurrence) -> Vec<Offer> {
    let is_still_secret = due::reveal_offer(reader, event).is_some();
    if is_still_secret {
        return Vec::new();
    }

    // A roll that is on a PC's own screen already needs no asking for.
    let is_unasked =
        |pc: &&CardId| reader.threats_to(**pc).iter().all(|threat| threat.event.id != event.id);
    let offer = |pc: &CardId| {
        let called = reader.card_name(*pc);
        let face = Call::to("face").subject(name_to_face(reader, event)).key("as", called);
        face.partial(format!("{called} faces it"))
    };
    yet_to_face(reader, reader.course(), event).iter().filter(is_unasked).map(offer).collect()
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
    let problems = event
        .causes
        .unless
        .iter()
        .filter_map(|unless| reader.get::<Problem>(unless.problem()?, ()));
    let pose = |Problem { name, .. }: &Problem| {
        let offer =
            Call::to("problem").subject(name).complete(format!("put it to the players: {name}"));
        offer.noting("winning this roll stops it")
    };
    problems.filter(|problem| problem.is_prepared).map(pose).collect()
}

/// What to do about the events that the clock has reached since a time. The newest come first, and
/// those with victims before the rest.
pub fn due_offers(reader: Reader, hours: &Hours, since: Time) -> Vec<Offer> {
    let events = Vec::from_iter(due::reached(reader, hours, Some(since)));
    let is_harmful = |event: &Occurrence| event.has_victims() || !event.confronted.is_empty();
    let is_due =
        |event: &Occurrence| event.tick >= reader.now() && event.outcome == EventOutcome::Happens;
    let mut by_urgency = Vec::from_iter(events.iter().rev().copied());
    by_urgency.sort_by_key(|event| !is_harmful(event));
    let (urgent, rest): (Vec<_>, Vec<_>) =
        by_urgency.into_iter().partition(|event| is_due(event) && is_harmful(event));

    let reveal = |event| due::reveal_offer(reader, event);
    let posings =
        events.iter().filter(|event| is_due(event)).flat_map(|event| posings(reader, event));
    let confrontations = events.iter().rev().flat_map(|event| confrontations(reader, event));
    let urgent_reveals = urgent.into_iter().filter_map(reveal);
    let other_reveals = rest.into_iter().filter_map(reveal);
    let offers = urgent_reveals.chain(posings).chain(other_reveals).chain(confrontations);
    offers.take(MOST_DUE_OFFERS).collect()
}

/// For the GM: the table expects these to take victims, and a secret has stopped them.
pub fn corrections(reader: Reader) -> impl Iterator<Item = Offer> {
    let events = reader.course().events.iter();
    let stopped = events.filter(|event| event.impossible.is_some() && event.has_victims());
    stopped.filter_map(move |event| {
        let called = reader.card_name(event.id.card);
        let label = format!("tell them it is stopped: {called}, {}", event.time);
        overruling(reader, event.id, "stopped", label)
    })
}

/// A struck card that is kept for its secrets has public lines that nobody can rule on.
fn overruling(reader: Reader, id: EventId, ruling: &str, label: String) -> Option<Offer> {
    let card = reader
        .card(id.card)
        .filter(|card| card.layer == Layer::Table || id.layer != Layer::Table)?;
    let call = Call::to("overrule").subject(card.name()).text(ruling);
    Some(call.key("line", line_number(id.layer, id.number)).complete(label))
}

/// What can be done about an event that is still to come.
pub fn event_offers(reader: Reader, event: &Occurrence) -> Vec<Offer> {
    let id = own_line(event);
    let mut offers = vec![Call::to("why").subject(reader.card_name(event.id.card)).complete("why")];
    if reader.gm().is_some() && reader.screen().is_none() {
        return offers;
    }
    offers.extend(due::reveal_offer(reader, event));
    offers.extend(posings(reader, event));
    offers.push(stopping(reader, "", id).partial("a won roll stops this"));
    let ruling = if event.outcome == EventOutcome::Happens { "stopped" } else { "happens" };
    let is_veiled = reader.event(event.id).is_some_and(|public| public.is_veiled);
    // Only a public ruling changes what the table knows of an event.
    let ruled = if is_veiled && event.impossible.is_none() { id } else { event.id };
    let label = if event.outcome == EventOutcome::Happens {
        "call it off tonight"
    } else {
        "let it happen tonight"
    };
    offers.extend(overruling(reader, ruled, ruling, label.into()));
    offers
}

/// For an event that a lock stops, so long as somebody is there to meet it.
fn won_before(reader: Reader, event: &Occurrence) -> Option<Line> {
    let is_won = |id: &ProblemId| {
        let is_unmet = reader.attempt_in(*id, reader.iteration()).is_none();
        is_unmet && reader.lock(*id).is_some_and(|lock| lock.attempt.band >= Band::Acceptable)
    };
    let problem = event.causes.remedies().map(|id| reader.same_problem(id)).find(is_won)?;
    let unless = format!(", unless somebody repeats the win on {}", reader.problem_name(problem));
    event.has_victims().then(|| words![unless])
}

/// `idle` is the night as it would go if nobody did anything.
fn row(reader: Reader, event: &Occurrence, idle: &Course) -> Row {
    let happens_anyway =
        idle.event(event.id).is_some_and(|idly| idly.outcome == EventOutcome::Happens);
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
        _ => words![event.aftermath(reader, false), won_before(reader, event)],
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
pub fn unrevealed_rows(reader: Reader, most: usize) -> Vec<Row> {
    let row = |event: &Occurrence| {
        let reveal = due::reveal_offer(reader, event)?;
        let text = words![
            aside(format!("{} ", event.time)),
            privacy_mark(Layer::Screen),
            event.titled(reader),
            event.aftermath(reader, true)
        ];
        Some(Row { offers: vec![reveal], ..panel::row(text) })
    };
    let events = reader.course().events.iter();
    let past = events.filter(|event| event.tick < reader.now() && event.has_victims());
    past.filter_map(row).take(most).collect()
}

/// For the GM: whom dawn would name, but for those who are kept back.
pub fn names_for_dawn(reader: Reader, kept_back: &[CardId]) -> Option<String> {
    let mut dead = secretly_dead(reader);
    dead.retain(|card| !kept_back.contains(card));
    if dead.is_empty() {
        return None;
    }
    let named = plain(&cards_in_words(reader, &dead[..dead.len().min(MOST_LISTED)]));
    let others = if dead.len() > MOST_LISTED { ", among others," } else { "" };
    Some(format!("Dawn tells the table that {named}{others} died, and not how."))
}

/// For the GM: the call that ends a night, with a name kept back, or with them all.
pub fn ways_to_keep_back(reader: Reader, ending: &Call) -> Vec<Offer> {
    let dead = secretly_dead(reader);
    let keep = |card: &CardId| {
        let called = reader.card_name(*card);
        let label = format!("end the night, but keep {called}'s death secret");
        let offer = ending.clone().key("except", called).complete(label);
        offer.noting("dawn names any others who died")
    };
    let mut offers = Vec::from_iter(dead.iter().take(MOST_LISTED).map(keep));
    if !dead.is_empty() {
        let offer =
            ending.clone().key("tell", "no").complete("end the night, and name none of the dead");
        offers.push(offer.noting("the night then has no score"));
    }
    offers
}

/// The next minute at which something that the reader knows of happens.
pub fn next_event<'a>(reader: Reader<'a>, hours: &Hours) -> Option<&'a Occurrence> {
    let now = reader.time(hours);
    let events = reader.course().events.iter();
    let mut coming = events.filter(|event| event.tick >= reader.now() && event.time != now);
    coming.find(|event| {
        matches!(event.outcome, EventOutcome::Happens | EventOutcome::Unseen) && !event.is_told
    })
}

pub fn section(reader: Reader, hours: &Hours, most: usize) -> Section {
    Section { name: "ahead".into(), ..panel::section("Ahead", rows(reader, hours, most)) }
}

/// The next events and locks, soonest first. What has not been set off comes last, so that it
/// never crowds out what will happen.
pub fn rows(reader: Reader, hours: &Hours, most: usize) -> Vec<Row> {
    let coming = Vec::from_iter(reader.course().events.iter().filter(|event| {
        event.tick >= reader.now()
            && event.outcome != EventOutcome::Averted
            && !due::has_killed_its_pc(reader, event)
    }));
    let idle = if coming.iter().all(|event| event.causes.is_empty()) {
        (**reader.course()).clone()
    } else {
        reader.idle_night()
    };

    let is_prevented = |event: &&Occurrence| matches!(event.outcome, EventOutcome::Prevented(_));
    let prevented_anyway: HashSet<EventId> =
        idle.events.iter().filter(is_prevented).map(|event| event.id).collect();
    let (dormant, live): (Vec<_>, Vec<_>) = coming
        .into_iter()
        .partition(|event| is_prevented(event) && prevented_anyway.contains(&event.id));

    let live = live.into_iter().take(most);
    let mut timed_rows = Vec::from_iter(live.map(|event| (event.time, row(reader, event, &idle))));
    for (time, text) in due::locks_ahead(reader) {
        if hours.latest(time, reader.time(hours)) == time {
            timed_rows.push((time, panel::row(words![aside(format!("{time} ")), text])));
        }
    }
    timed_rows.sort_by_key(|(time, _)| hours.minute_index(*time));

    let dormant_rows = dormant.into_iter().map(|event| row(reader, event, &idle));
    timed_rows.into_iter().map(|(_, row)| row).chain(dormant_rows).take(most).collect()
}

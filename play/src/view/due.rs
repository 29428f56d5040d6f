//! What the moving clock puts in front of the table.

use crate::language::mentions::cards_named_in;
use garou_protocol::{Line, Offer};
use garou_rules::model::{
    Band, Beat, CardId, Condition, Course, EventId, EventOutcome, Happened, Hours, Iteration, Kind,
    Layer, Obstacle, Occurrence, Possibility, ProblemId, Time,
};
use garou_rules::names::{self, fold};
use garou_rules::queries::{CardQueries, NightQueries, ProblemQueries, pcs_in_danger, yet_to_face};
use garou_rules::secrets::disclose::events::words_to_show;
use garou_rules::table::Reader;
use garou_wording::happening::reports::{ReachedEvent, ReportHappening, UnfacedProblem};
use garou_wording::words::{
    BriefLock, Call, CardWords, EventAftermath, EventText, EventTitle, Mention, NamedCondition,
    Noted, PossibilityWords, ProblemMention, excerpt, line_number, words,
};
use std::cell::LazyCell;
use std::collections::HashSet;

fn has_passed(hours: &Hours, since: Option<Time>, until: Time, time: Time) -> bool {
    since.is_none_or(|since| hours.minute_index(since) < hours.minute_index(time))
        && hours.minute_index(time) <= hours.minute_index(until)
}

fn beats_of_last_night(reader: Reader<'_>) -> impl Iterator<Item = &Beat> {
    let last_night = reader.iteration().previous().into_iter();
    last_night.flat_map(move |night| reader.table.under::<Beat>(night)).map(|(_, beat)| beat)
}

/// The problems of last night that have been neither faced nor avoided tonight.
fn unfaced_problems(reader: Reader) -> Vec<(Time, UnfacedProblem)> {
    let mut met = Vec::new();
    for (_, beat) in reader.table.under::<Beat>(reader.iteration()) {
        if let Happened::Faced(problem) | Happened::Avoided(problem) = beat.what {
            met.push(reader.same_problem(problem));
        }
    }

    let mut unfaced = Vec::new();
    for beat in beats_of_last_night(reader) {
        let Happened::Faced(id) = beat.what else { continue };
        let id = reader.same_problem(id);
        if !met.contains(&id) {
            met.push(id);
            let problem = ProblemMention::of(reader, id);
            let lock = BriefLock::of(reader, id);
            unfaced.push((beat.time, UnfacedProblem { problem, lock }));
        }
    }
    unfaced
}

/// The problems of last night that are still to be met tonight, with their locks.
pub fn locks_ahead(reader: Reader) -> Vec<(Time, Line)> {
    unfaced_problems(reader).into_iter().map(|(time, problem)| (time, problem.text())).collect()
}

/// Events, locks and last night's deaths since a time, and any earlier event that the seal has just let out.
pub fn on_the_table(
    reader: Reader,
    hours: &Hours,
    since: Time,
    let_out: &[EventId],
) -> Vec<ReportHappening> {
    let now = reader.time(hours);
    let is_reached = |time| has_passed(hours, Some(since), now, time);
    let words_of_the_dead = LazyCell::new(|| words_of_the_dead(reader));
    let mut reports = Vec::new();

    let known = reached(reader, hours, Some(since)).filter(|event| !let_out.contains(&event.id));
    for event in known.chain(let_out.iter().filter_map(|id| reader.course().event(*id))) {
        reports.push((event.time, report_of(reader, hours, event, &words_of_the_dead)));
    }
    for (time, problem) in unfaced_problems(reader) {
        if is_reached(time) {
            reports.push((
                time,
                ReportHappening::ProblemReached { time, is_due: time == now, problem },
            ));
        }
    }
    for beat in beats_of_last_night(reader) {
        // A death by an event or a lock is reported with that.
        if let Happened::Died(how) = &beat.what
            && beat.again.is_a_step()
            && !reader.is_dead(beat.who)
            && is_reached(beat.time)
        {
            let time = beat.time;
            let victim = Mention::of(reader, beat.who);
            reports.push((time, ReportHappening::DiedLastNight { time, victim, how: how.clone() }));
        }
    }

    reports.sort_by_key(|(time, _)| hours.minute_index(*time));
    reports.into_iter().map(|(_, report)| report).collect()
}

/// One layer's possibilities that are not averted in an iteration, in the order of the night.
pub fn looming(
    reader: Reader,
    layer: Layer,
    hours: &Hours,
    iteration: Iteration,
) -> Vec<(Time, Line)> {
    let worded = |(id, event): (EventId, &Possibility)| {
        let line = reader.line(id.card, id.line())?;
        let text =
            words![reader.card_span(id.card), ": ", event.worded(reader, id.card, &line.text)];
        Some((event.time, text))
    };
    reader.looming(layer, hours, iteration).into_iter().filter_map(worded).collect()
}

/// The secret line that the GM would reveal for an event.
fn secret_number(event: &Occurrence) -> Option<u32> {
    if event.id.layer == Layer::Screen { Some(event.id.number) } else { event.secret_line }
}

/// The events that the clock has reached since it showed `since`, or since the night began. One with
/// causes is met twice: as it falls due, and as it comes to pass.
pub fn reached<'a>(
    reader: Reader<'a>,
    hours: &'a Hours,
    since: Option<Time>,
) -> impl Iterator<Item = &'a Occurrence> {
    let until = reader.time(hours);
    reader.course().events.iter().filter(move |event| {
        let was_due = Some(event.time) == since
            && event.tick < reader.now()
            && since != Some(until)
            && !event.causes.is_empty();
        event.outcome != EventOutcome::Averted
            && !event.is_told
            && !has_killed_its_pc(reader, event)
            && !is_told_by_a_roll(reader, reader.course(), event)
            && (was_due || has_passed(hours, since, until, event.time))
    })
}

/// It came for PCs alone, and they have faced it, so it has nothing to add.
pub fn is_told_by_a_roll(reader: Reader, course: &Course, event: &Occurrence) -> bool {
    event.outcome == EventOutcome::Happens
        && !event.confronted.is_empty()
        && !event.has_victims()
        && yet_to_face(reader, course, event).is_empty()
}

/// An attack that a PC has died of was not prevented by their death.
pub fn has_killed_its_pc(reader: Reader, event: &Occurrence) -> bool {
    let EventOutcome::Prevented(Obstacle::Dead(card)) = event.outcome else { return false };
    let died = reader.course().deaths.get(&card).map(|demise| demise.time);
    event.causes.kills.contains(&card) && died == Some(event.time)
}

/// The words of the names of the dead. Most events have none, and need no look at every card.
fn words_of_the_dead(reader: Reader) -> HashSet<String> {
    let dead = reader.course().deaths.keys();
    let folded = Vec::from_iter(dead.map(|card| fold(reader.card_name(*card))));
    folded.iter().flat_map(|name| names::words(name)).map(str::to_owned).collect()
}

/// An event with no causes happens whatever has become of those that it names, so the GM is warned.
fn dead_card_in(
    reader: Reader,
    event: &Occurrence,
    words_of_the_dead: &HashSet<String>,
) -> Option<CardId> {
    let course = reader.course();
    if !event.causes.is_empty() || course.deaths.is_empty() {
        return None;
    }

    let folded = fold(&reader.line(event.id.card, event.id.line())?.text);
    let words = Vec::from_iter(names::words(&folded));
    let mut named = Vec::new();
    if words.iter().any(|word| words_of_the_dead.contains(*word)) {
        named.extend(
            cards_named_in(reader, &words, Kind::MORTALS).into_iter().map(|(_, card)| card.id),
        );
    }
    named.push(event.id.card);
    named.into_iter().find(|card| course.death(*card, event.tick).is_some())
}

/// A win that would stop an event, but for a lock in doubt. The GM may have overlooked ruling on it.
fn doubted_remedy(reader: Reader, event: &Occurrence) -> Option<ProblemId> {
    if event.outcome != EventOutcome::Happens {
        return None;
    }
    event.causes.remedies().find(|problem| {
        let mut meetings = reader.course().meetings(reader.same_problem(*problem), event.tick);
        meetings.any(|met| met.band >= Band::Acceptable && !met.missing.is_empty())
    })
}

fn report_of(
    reader: Reader,
    hours: &Hours,
    event: &Occurrence,
    words_of_the_dead: &HashSet<String>,
) -> ReportHappening {
    let has_passed = event.tick < reader.now();
    let mut unless = Vec::new();
    if !has_passed && event.outcome == EventOutcome::Happens {
        let wins = event.causes.unless.iter().filter(|unless| matches!(unless, Condition::Won(_)));
        unless.extend(wins.map(|win| NamedCondition::of(reader, win)));
    }
    let dead = dead_card_in(reader, event, words_of_the_dead);

    let reached = ReachedEvent {
        title: EventTitle::of(reader, event),
        secret_line: secret_number(event),
        aftermath: EventAftermath::of(reader, event),
        has_passed,
        unless,
        doubted_lock: doubted_remedy(reader, event).map(|id| ProblemMention::of(reader, id)),
        names_the_dead: dead.map(|card| Mention::of(reader, card)),
    };
    let is_due = event.time == reader.time(hours);
    ReportHappening::EventReached { time: event.time, is_due, event: Box::new(reached) }
}

/// For the GM: the secret events that the clock has reached, and the public ones that they know more of.
pub fn behind_the_screen(
    reader: Reader,
    hours: &Hours,
    since: Option<Time>,
) -> Vec<ReportHappening> {
    let public = reader.audience_of(Layer::Table).course();
    let is_news = |event: &&Occurrence| {
        event.id.layer == Layer::Screen
            || event.impossible.is_some()
            || public.event(event.id).is_none_or(|known| !known.ends_like(event))
    };
    let words_of_the_dead = LazyCell::new(|| words_of_the_dead(reader));
    let events = reached(reader, hours, since).filter(is_news);
    events.map(|event| report_of(reader, hours, event, &words_of_the_dead)).collect()
}

/// An offer to show the table an event that happens tonight, and that they have not seen.
pub fn reveal_offer(reader: Reader, event: &Occurrence) -> Option<Offer> {
    let number = secret_number(event)?;
    let is_unknown = || {
        let known = reader.audience_of(Layer::Table).course().event(event.id);
        known.is_none_or(|known| known.outcome == EventOutcome::Unseen)
    };
    if event.outcome != EventOutcome::Happens || !is_unknown() {
        return None;
    }

    let called = reader.card_name(event.id.card);
    let id = EventId { layer: Layer::Screen, card: event.id.card, number };
    let told = words_to_show(reader, id, &reader.line(id.card, id.line())?.text);
    let mut note = format!("everybody learns of {called}: {}", excerpt(&told));
    let mut reveal =
        Call::to("reveal").subject(called).key("line", line_number(Layer::Screen, number));
    let in_danger = pcs_in_danger(reader, reader.course(), event);
    let witness = if event.tick >= reader.now() { in_danger.first() } else { None };
    let Some(pc) = witness else {
        return Some(reveal.complete(format!("reveal {}: {called}", event.time)).noting(note));
    };

    // Whoever is there sees who does it.
    if let Some(doer) = unsaid_public_doer(reader, id) {
        reveal = reveal.key("causes", "yes");
        note += &format!(", by {}", reader.card_name(doer));
    }
    let label = format!("reveal it, so that {} can act", reader.card_name(*pc));
    Some(reveal.complete(label).noting(note))
}

/// The doer of an event that was said in play, where that is its only cause, its words leave them
/// out, and the table has their card.
fn unsaid_public_doer(reader: Reader, id: EventId) -> Option<CardId> {
    let event = reader.event(id)?;
    let doer = EventText::of(reader, event, id.card, &reader.line(id.card, id.line())?.text).by?;
    let is_public = reader.card(doer.id)?.layer == Layer::Table;
    (is_public && event.causes.conditions().next().is_none()).then_some(doer.id)
}

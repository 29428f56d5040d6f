//! What the moving clock puts in front of the table, and whom the GM may be overlooking.

use crate::language::mentions::cards_named_in;
use crate::view::ahead;
use crate::words::{
    CardSpan, CardWords, ConditionWords, OccurrenceWords, PossibilityWords, ProblemWords,
    after_colon, aside, joined, name, ready, span, words,
};
use garou_protocol::{Line, Offer, Role};
use garou_rules::model::{
    Band, Beat, CardId, Condition, Death, EventId, EventOutcome, Happened, Hours, Iteration, Kind,
    Layer, Obstacle, Occurrence, Possibility, ProblemId, Time,
};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries, pcs_in_danger};
use garou_rules::table::Reader;
use std::cell::LazyCell;
use std::collections::HashSet;

/// How long a living PC may go without doing anything before the GM is reminded, in minutes.
const OVERLOOKED_AFTER: u16 = 90;
/// The Fates tab has the rest.
const MOST_OFFERS: usize = 12;

fn has_passed(hours: &Hours, since: Option<Time>, until: Time, time: Time) -> bool {
    since.is_none_or(|since| hours.minute_index(since) < hours.minute_index(time))
        && hours.minute_index(time) <= hours.minute_index(until)
}

/// The problems of last night that have been neither faced nor avoided tonight.
pub fn locks_ahead(reader: Reader) -> Vec<(Time, Line)> {
    let tonight = reader.iteration();
    let problem_of = |beat: &Beat| match beat.what {
        Happened::Faced(problem) | Happened::Avoided(problem) => Some(reader.same_problem(problem)),
        _ => None,
    };
    let mut met: Vec<_> =
        reader.table.under::<Beat>(tonight).filter_map(|(_, beat)| problem_of(beat)).collect();
    let mut ahead = Vec::new();
    for (_, beat) in
        tonight.previous().into_iter().flat_map(|last| reader.table.under::<Beat>(last))
    {
        if let Some(problem) = problem_of(beat)
            .filter(|problem| !met.contains(problem) && matches!(beat.what, Happened::Faced(_)))
        {
            met.push(problem);
            ahead.push((
                beat.time,
                words![name(reader.problem_name(problem)), ", ", reader.lock_in_brief(problem)],
            ));
        }
    }
    ahead
}

/// How something is headed once the clock has gone past it.
const EARLIER: &str = "Earlier, at";
const UNFACED: &str = "Not faced since";

/// Only what happens at this very minute is due.
fn headed(past: &str, now: Time, (time, text): (Time, Line)) -> (Time, Line) {
    let heading = if time == now { "Due at" } else { past };
    (time, words![span(Role::Warning, format!("{heading} {time}")), "  ", text])
}

fn in_order(hours: &Hours, mut all: Vec<(Time, Line)>) -> Vec<Line> {
    all.sort_by_key(|(time, _)| hours.minute_index(*time));
    all.into_iter().map(|(_, text)| text).collect()
}

/// Events, locks and last night's deaths since a time, and any earlier event that the seal has just let out.
pub fn on_the_table(reader: Reader, hours: &Hours, since: Time, befallen: &[EventId]) -> Vec<Line> {
    let until = reader.time(hours);
    let mut all = Vec::new();
    all.extend(locks_ahead(reader).into_iter().map(|one| headed(UNFACED, until, one)));
    for (_, beat) in
        reader.iteration().previous().into_iter().flat_map(|last| reader.table.under::<Beat>(last))
    {
        // An event or a lock speaks for itself.
        if let Happened::Died(how) = &beat.what
            && beat.again.is_a_step()
            && !reader.is_dead(beat.who)
        {
            let heading = span(Role::Warning, format!("Last night at {}", beat.time));
            let text = words![heading, "  ", reader.card_span(beat.who), " died", after_colon(how)];
            all.push((beat.time, text));
        }
    }
    all.retain(|(time, _)| has_passed(hours, Some(since), until, *time));
    let events = reached(reader, hours, Some(since)).filter(|one| !befallen.contains(&one.id));
    let events = events.chain(befallen.iter().filter_map(|id| reader.course().event(*id)));
    let of_the_dead = LazyCell::new(|| words_of_the_dead(reader));
    all.splice(..0, events.map(|one| told(reader, hours, one, &of_the_dead)));
    in_order(hours, all)
}

/// Each PC's minutes since dying or doing anything tonight, longest first.
pub fn waiting(reader: Reader, hours: &Hours, now: Time) -> Vec<(bool, u16, Line)> {
    let tonight = reader.iteration();
    let describe = |(pc, _): (CardRef, _)| {
        let own = reader.table.under::<Beat>(tonight).filter(|(_, beat)| beat.who == pc.id);
        let last = own.map(|(_, beat)| beat.time).max_by_key(|time| hours.minute_index(*time));
        let (dead, since, state) = match (reader.table.get::<Death>(pc.id, tonight), last) {
            (Some(death), _) => (true, death.time, "has been dead since"),
            (None, Some(time)) => (false, time, "has had no scene since"),
            (None, None) => (false, hours.nightfall, "has done nothing new since"),
        };
        (
            dead,
            hours.minute_index(now).saturating_sub(hours.minute_index(since)),
            words![pc.span(), format!(" {state} {since}")],
        )
    };
    let mut pcs: Vec<_> = reader.pcs().map(describe).collect();
    pcs.sort_by_key(|(dead, minutes, _)| std::cmp::Reverse((*dead, *minutes)));
    pcs
}

/// A reminder for the GM, when somebody is sitting idle.
pub fn overlooked(reader: Reader, hours: &Hours, now: Time) -> Option<Line> {
    let pcs = waiting(reader, hours, now);
    let (dead, longest, text) = pcs.first()?;
    let (_, shortest, _) = pcs.last()?;
    let is_idle = pcs.len() > 1 && (*dead || longest.saturating_sub(*shortest) >= OVERLOOKED_AFTER);
    is_idle.then(|| words![aside("Spotlight: "), text.clone()])
}

/// One layer's possibilities that are not averted in an iteration, in the order of the night.
pub fn looming(
    reader: Reader,
    layer: Layer,
    hours: &Hours,
    iteration: Iteration,
) -> Vec<(Time, Line)> {
    let worded = |(id, one): (EventId, &Possibility)| {
        Some((
            one.time,
            words![
                reader.card_span(id.card),
                ": ",
                one.worded(reader, id.card, &reader.line(id.card, id.line())?.text)
            ],
        ))
    };
    reader.looming(layer, hours, iteration).into_iter().filter_map(worded).collect()
}

/// The secret line that the GM would reveal for an event.
pub fn secret_number(event: &Occurrence) -> Option<u32> {
    if event.id.layer == Layer::Screen { Some(event.id.number) } else { event.secret_line }
}

/// The events that the clock has reached since it showed `since`, or since the night began. One with
/// causes is met twice: as it falls due, and as it comes to pass.
fn reached<'a>(
    reader: Reader<'a>,
    hours: &'a Hours,
    since: Option<Time>,
) -> impl Iterator<Item = &'a Occurrence> {
    let until = reader.time(hours);
    reader.course().events.iter().filter(move |one| {
        let was_due = Some(one.time) == since
            && one.tick < reader.now()
            && since != Some(until)
            && !one.causes.is_empty();
        one.outcome != EventOutcome::Averted
            && !one.is_told
            && !has_killed_its_pc(reader, one)
            && (was_due || has_passed(hours, since, until, one.time))
    })
}

/// An attack that a PC has died of was not prevented by their death.
pub fn has_killed_its_pc(reader: Reader, event: &Occurrence) -> bool {
    let EventOutcome::Prevented(Obstacle::Dead(card)) = event.outcome else { return false };
    let died = reader.course().deaths.get(&card).map(|demise| demise.time);
    event.causes.kills.contains(&card) && died == Some(event.time)
}

/// Most events name none of them, and these tell so without a look at every card.
fn words_of_the_dead(reader: Reader) -> HashSet<String> {
    let names =
        Vec::from_iter(reader.course().deaths.keys().map(|card| fold(reader.card_name(*card))));
    names.iter().flat_map(|name| garou_rules::names::words(name)).map(str::to_owned).collect()
}

/// An event with no causes happens whatever has become of those that it names, so the GM is warned.
fn naming_the_dead(
    reader: Reader,
    event: &Occurrence,
    of_the_dead: &HashSet<String>,
) -> Option<Line> {
    let dead = |card: &CardId| reader.course().death(*card, event.tick).is_some();
    let line = reader
        .line(event.id.card, event.id.line())
        .filter(|_| event.causes.is_empty() && !reader.course().deaths.is_empty())?;
    let folded = fold(&line.text);
    let words = Vec::from_iter(garou_rules::names::words(&folded));
    let named = match words.iter().any(|word| of_the_dead.contains(*word)) {
        true => cards_named_in(reader, &words, Kind::MORTALS),
        false => Vec::new(),
    };
    let card = named.into_iter().map(|(_, card)| card.id).chain([event.id.card]).find(dead)?;
    Some(words![". ", span(Role::Warning, "Warning: "), reader.card_span(card), " is dead by then"])
}

/// The GM may have overlooked a ruling that would stop it.
fn despite_a_doubted_lock(reader: Reader, event: &Occurrence) -> Option<Line> {
    let is_doubted = |problem: &ProblemId| {
        let mut meetings = reader.course().meetings(reader.same_problem(*problem), event.tick);
        meetings.any(|met| met.band >= Band::Acceptable && !met.missing.is_empty())
    };
    let problem = event
        .causes
        .remedies()
        .find(is_doubted)
        .filter(|_| event.outcome == EventOutcome::Happens)?;
    Some(words![
        ". The lock on ",
        name(reader.problem_name(problem)),
        " is ",
        span(Role::Warning, "in doubt")
    ])
}

fn told(
    reader: Reader,
    hours: &Hours,
    event: &Occurrence,
    of_the_dead: &HashSet<String>,
) -> (Time, Line) {
    let number = secret_number(event).map(|number| aside(format!(" (line s{number})")));
    let is_past = event.tick < reader.now();
    let remedies = event.causes.unless.iter().filter(|one| {
        !is_past && event.outcome == EventOutcome::Happens && matches!(one, Condition::Won(_))
    });
    let remedies = Vec::from_iter(remedies.map(|one| one.stated(reader, true)));
    let unless =
        (!remedies.is_empty()).then(|| words![", unless ", joined(remedies.into_iter(), " or ")]);
    let text = words![
        event.numbered(reader, number),
        event.aftermath(reader, is_past),
        unless,
        despite_a_doubted_lock(reader, event),
        naming_the_dead(reader, event, of_the_dead)
    ];
    headed(EARLIER, reader.time(hours), (event.time, text))
}

/// For the GM: the secret events that the clock has reached, and the public ones that they know more of.
pub fn behind_the_screen(reader: Reader, hours: &Hours, since: Option<Time>) -> Vec<Line> {
    let public = reader.audience_of(Layer::Table).course();
    let differs = |one: &Occurrence| public.event(one.id).is_none_or(|known| !known.ends_like(one));
    let is_news = |one: &&Occurrence| {
        one.id.layer == Layer::Screen || one.impossible.is_some() || differs(one)
    };
    let of_the_dead = LazyCell::new(|| words_of_the_dead(reader));
    reached(reader, hours, since)
        .filter(is_news)
        .map(|one| told(reader, hours, one, &of_the_dead).1)
        .collect()
}

/// An offer to show the table an event that happens tonight, and that they have not seen.
pub fn reveal_offer(reader: Reader, event: &Occurrence) -> Option<Offer> {
    let is_unknown = || {
        reader
            .audience_of(Layer::Table)
            .course()
            .event(event.id)
            .is_none_or(|known| known.outcome == EventOutcome::Unseen)
    };
    let number =
        secret_number(event).filter(|_| event.outcome == EventOutcome::Happens && is_unknown())?;
    let called = reader.card_name(event.id.card);
    let present = if event.tick >= reader.now() {
        pcs_in_danger(reader, reader.course(), event)
    } else {
        Vec::new()
    };
    let label = match present.first() {
        Some(pc) => format!("reveal it, so that {} can act", reader.card_name(*pc)),
        None => format!("reveal {}: {called}", event.time),
    };
    Some(ready(label, format!("reveal {called} line=s{number}")))
}

/// What to do about the events that the clock has reached, newest first and those with victims before the rest.
pub fn offers(reader: Reader, hours: &Hours, since: Time) -> Vec<Offer> {
    let events = Vec::from_iter(reached(reader, hours, Some(since)));
    let is_harmful = |event: &Occurrence| event.has_victims() || !event.confronted.is_empty();
    let is_due =
        |event: &Occurrence| event.tick >= reader.now() && event.outcome == EventOutcome::Happens;
    let mut newest_first = Vec::from_iter(events.iter().rev().copied());
    newest_first.sort_by_key(|event| !is_harmful(event));
    let (urgent, rest): (Vec<_>, Vec<_>) =
        newest_first.into_iter().partition(|event| is_due(event) && is_harmful(event));
    let reveals = |events: Vec<&Occurrence>| {
        Vec::from_iter(events.into_iter().filter_map(|event| reveal_offer(reader, event)))
    };
    let posings =
        events.iter().filter(|event| is_due(event)).flat_map(|event| ahead::posings(reader, event));
    reveals(urgent)
        .into_iter()
        .chain(posings)
        .chain(reveals(rest))
        .chain(events.iter().rev().flat_map(|event| ahead::confrontations(reader, event)))
        .take(MOST_OFFERS)
        .collect()
}

//! What the moving clock puts in front of the table, and whom the GM may be overlooking.

use crate::language::mentions::cards_named_in;
use crate::view::ahead;
use crate::words::{
    CardSpan, CardWords, ConditionWords, OccurrenceWords, PossibilityWords, ProblemWords,
    after_colon, aside, joined, name, ready, span, words,
};
use garou_protocol::{Line, Offer, Role};
use garou_rules::model::{
    Band, Beat, CardId, Condition, Death, EventId, Happened, Hours, Iteration, Kind, Layer,
    Obstacle, Occurrence, Possibility, ProblemId, Time, Upshot,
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
pub fn locks_ahead(see: Reader) -> Vec<(Time, Line)> {
    let tonight = see.iteration();
    let problem_of = |beat: &Beat| match beat.what {
        Happened::Faced(problem) | Happened::Avoided(problem) => Some(see.same_problem(problem)),
        _ => None,
    };
    let mut met: Vec<_> =
        see.table.under::<Beat>(tonight).filter_map(|(_, beat)| problem_of(beat)).collect();
    let mut ahead = Vec::new();
    for (_, beat) in tonight.previous().into_iter().flat_map(|last| see.table.under::<Beat>(last)) {
        if let Some(problem) = problem_of(beat)
            .filter(|problem| !met.contains(problem) && matches!(beat.what, Happened::Faced(_)))
        {
            met.push(problem);
            ahead.push((
                beat.time,
                words![name(see.problem_name(problem)), ", ", see.lock_in_brief(problem)],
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
pub fn on_the_table(see: Reader, hours: &Hours, since: Time, befallen: &[EventId]) -> Vec<Line> {
    let (until, mut all) = (see.time(hours), Vec::new());
    all.extend(locks_ahead(see).into_iter().map(|one| headed(UNFACED, until, one)));
    for (_, beat) in
        see.iteration().previous().into_iter().flat_map(|last| see.table.under::<Beat>(last))
    {
        // An event or a lock speaks for itself.
        if let Happened::Died(how) = &beat.what
            && beat.again.is_a_step()
            && !see.is_dead(beat.who)
        {
            let heading = span(Role::Warning, format!("Last night at {}", beat.time));
            let text = words![heading, "  ", see.card_span(beat.who), " died", after_colon(how)];
            all.push((beat.time, text));
        }
    }
    all.retain(|(time, _)| has_passed(hours, Some(since), until, *time));
    let events = reached(see, hours, Some(since)).filter(|one| !befallen.contains(&one.id));
    let events = events.chain(befallen.iter().filter_map(|id| see.course().event(*id)));
    let of_the_dead = LazyCell::new(|| words_of_the_dead(see));
    all.splice(..0, events.map(|one| told(see, hours, one, &of_the_dead)));
    in_order(hours, all)
}

/// Each PC's minutes since dying or doing anything tonight, longest first.
pub fn waiting(see: Reader, hours: &Hours, now: Time) -> Vec<(bool, u16, Line)> {
    let tonight = see.iteration();
    let describe = |(pc, _): (CardRef, _)| {
        let own = see.table.under::<Beat>(tonight).filter(|(_, beat)| beat.who == pc.id);
        let last = own.map(|(_, beat)| beat.time).max_by_key(|time| hours.minute_index(*time));
        let (dead, since, state) = match (see.table.get::<Death>(pc.id, tonight), last) {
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
    let mut pcs: Vec<_> = see.pcs().map(describe).collect();
    pcs.sort_by_key(|(dead, minutes, _)| std::cmp::Reverse((*dead, *minutes)));
    pcs
}

/// A reminder for the GM, when somebody is sitting idle.
pub fn overlooked(see: Reader, hours: &Hours, now: Time) -> Option<Line> {
    let pcs = waiting(see, hours, now);
    let ((dead, longest, text), (_, shortest, _)) = (pcs.first()?, pcs.last()?);
    let is_idle = pcs.len() > 1 && (*dead || longest.saturating_sub(*shortest) >= OVERLOOKED_AFTER);
    is_idle.then(|| words![aside("Spotlight: "), text.clone()])
}

/// One layer's possibilities that are not averted in an iteration, in the order of the night.
pub fn looming(
    see: Reader,
    layer: Layer,
    hours: &Hours,
    iteration: Iteration,
) -> Vec<(Time, Line)> {
    let worded = |(id, one): (EventId, &Possibility)| {
        Some((
            one.time,
            words![
                see.card_span(id.card),
                ": ",
                one.worded(see, id.card, &see.line(id.card, id.line())?.text)
            ],
        ))
    };
    see.looming(layer, hours, iteration).into_iter().filter_map(worded).collect()
}

/// The secret line that the GM would reveal for an event.
pub fn secret_number(event: &Occurrence) -> Option<u32> {
    if event.id.layer == Layer::Screen { Some(event.id.number) } else { event.secret_line }
}

/// The events that the clock has reached since it showed `since`, or since the night began. One with
/// causes is met twice: as it falls due, and as it comes to pass.
fn reached<'a>(
    see: Reader<'a>,
    hours: &'a Hours,
    since: Option<Time>,
) -> impl Iterator<Item = &'a Occurrence> {
    let until = see.time(hours);
    see.course().events.iter().filter(move |one| {
        let was_due = Some(one.time) == since
            && one.tick < see.now()
            && since != Some(until)
            && !one.causes.is_empty();
        one.upshot != Upshot::Averted
            && !one.is_told
            && !has_killed_its_pc(see, one)
            && (was_due || has_passed(hours, since, until, one.time))
    })
}

/// An attack that a PC has died of was not prevented by their death.
pub fn has_killed_its_pc(see: Reader, event: &Occurrence) -> bool {
    let Upshot::Prevented(Obstacle::Dead(card)) = event.upshot else { return false };
    let died = see.course().deaths.get(&card).map(|demise| demise.time);
    event.causes.kills.contains(&card) && died == Some(event.time)
}

/// Most events name none of them, and these tell so without a look at every card.
fn words_of_the_dead(see: Reader) -> HashSet<String> {
    let names = Vec::from_iter(see.course().deaths.keys().map(|card| fold(see.card_name(*card))));
    names.iter().flat_map(|name| garou_rules::names::words(name)).map(str::to_owned).collect()
}

/// An event with no causes happens whatever has become of those that it names, so the GM is warned.
fn naming_the_dead(see: Reader, event: &Occurrence, of_the_dead: &HashSet<String>) -> Option<Line> {
    let dead = |card: &CardId| see.course().death(*card, event.tick).is_some();
    let line = see
        .line(event.id.card, event.id.line())
        .filter(|_| event.causes.is_empty() && !see.course().deaths.is_empty())?;
    let folded = fold(&line.text);
    let words = Vec::from_iter(garou_rules::names::words(&folded));
    let named = match words.iter().any(|word| of_the_dead.contains(*word)) {
        true => cards_named_in(see, &words, Kind::MORTALS),
        false => Vec::new(),
    };
    let card = named.into_iter().map(|(_, card)| card.id).chain([event.id.card]).find(dead)?;
    Some(words![". ", span(Role::Warning, "Warning: "), see.card_span(card), " is dead by then"])
}

/// The GM may have overlooked a ruling that would stop it.
fn despite_a_doubted_lock(see: Reader, event: &Occurrence) -> Option<Line> {
    let is_doubted = |problem: &ProblemId| {
        let mut meetings = see.course().meetings(see.same_problem(*problem), event.tick);
        meetings.any(|met| met.band >= Band::Acceptable && !met.missing.is_empty())
    };
    let problem =
        event.causes.remedies().find(is_doubted).filter(|_| event.upshot == Upshot::Happens)?;
    Some(words![
        ". The lock on ",
        name(see.problem_name(problem)),
        " is ",
        span(Role::Warning, "in doubt")
    ])
}

fn told(
    see: Reader,
    hours: &Hours,
    event: &Occurrence,
    of_the_dead: &HashSet<String>,
) -> (Time, Line) {
    let number = secret_number(event).map(|number| aside(format!(" (line s{number})")));
    let is_past = event.tick < see.now();
    let remedies = event.causes.unless.iter().filter(|one| {
        !is_past && event.upshot == Upshot::Happens && matches!(one, Condition::Won(_))
    });
    let remedies = Vec::from_iter(remedies.map(|one| one.stated(see, true)));
    let unless =
        (!remedies.is_empty()).then(|| words![", unless ", joined(remedies.into_iter(), " or ")]);
    let text = words![
        event.numbered(see, number),
        event.aftermath(see, is_past),
        unless,
        despite_a_doubted_lock(see, event),
        naming_the_dead(see, event, of_the_dead)
    ];
    headed(EARLIER, see.time(hours), (event.time, text))
}

/// For the GM: the secret events that the clock has reached, and the public ones that they know more of.
pub fn behind_the_screen(see: Reader, hours: &Hours, since: Option<Time>) -> Vec<Line> {
    let public = see.audience_of(Layer::Table).course();
    let differs = |one: &Occurrence| public.event(one.id).is_none_or(|known| !known.ends_like(one));
    let is_news = |one: &&Occurrence| {
        one.id.layer == Layer::Screen || one.impossible.is_some() || differs(one)
    };
    let of_the_dead = LazyCell::new(|| words_of_the_dead(see));
    reached(see, hours, since)
        .filter(is_news)
        .map(|one| told(see, hours, one, &of_the_dead).1)
        .collect()
}

/// An offer to show the table an event that happens tonight, and that they have not seen.
pub fn reveal_offer(see: Reader, event: &Occurrence) -> Option<Offer> {
    let is_unknown = || {
        see.audience_of(Layer::Table)
            .course()
            .event(event.id)
            .is_none_or(|known| known.upshot == Upshot::Unseen)
    };
    let (number, called) = (
        secret_number(event).filter(|_| event.upshot == Upshot::Happens && is_unknown())?,
        see.card_name(event.id.card),
    );
    let present =
        if event.tick >= see.now() { pcs_in_danger(see, see.course(), event) } else { Vec::new() };
    let label = match present.first() {
        Some(pc) => format!("reveal it, so that {} can act", see.card_name(*pc)),
        None => format!("reveal {}: {called}", event.time),
    };
    Some(ready(label, format!("reveal {called} line=s{number}")))
}

/// What to do about the events that the clock has reached, newest first and those with victims before the rest.
pub fn offers(see: Reader, hours: &Hours, since: Time) -> Vec<Offer> {
    let events = Vec::from_iter(reached(see, hours, Some(since)));
    let is_harmful = |event: &Occurrence| event.has_victims() || !event.confronted.is_empty();
    let is_due = |event: &Occurrence| event.tick >= see.now() && event.upshot == Upshot::Happens;
    let mut newest_first = Vec::from_iter(events.iter().rev().copied());
    newest_first.sort_by_key(|event| !is_harmful(event));
    let (urgent, rest): (Vec<_>, Vec<_>) =
        newest_first.into_iter().partition(|event| is_due(event) && is_harmful(event));
    let reveals = |events: Vec<&Occurrence>| {
        Vec::from_iter(events.into_iter().filter_map(|event| reveal_offer(see, event)))
    };
    let posings =
        events.iter().filter(|event| is_due(event)).flat_map(|event| ahead::posings(see, event));
    reveals(urgent)
        .into_iter()
        .chain(posings)
        .chain(reveals(rest))
        .chain(events.iter().rev().flat_map(|event| ahead::confrontations(see, event)))
        .take(MOST_OFFERS)
        .collect()
}

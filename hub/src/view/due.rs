//! What the moving clock puts in front of the table, and whom the GM may be overlooking.

use crate::words::{
    CardSpan, CardWords, PossibilityWords, ProblemWords, after_colon, aside, line_number, name,
    ready, span, words,
};
use garou_protocol::{Line, Offer, Role};
use garou_rules::model::{
    Beat, Death, Happened, Hours, Iteration, Layer, LineId, Possibility, Time,
};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries};
use garou_rules::table::{Reader, Records};

/// How long a living PC may go without doing anything before the GM is reminded, in minutes.
const OVERLOOKED_AFTER: u16 = 90;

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

/// One layer's possibilities between two times, or from the start of the night.
pub fn possibilities(
    see: Reader,
    layer: Layer,
    hours: &Hours,
    since: Option<Time>,
    until: Time,
) -> Vec<Line> {
    let all = looming(see, layer, hours, see.iteration()).into_iter();
    let passed = all.filter(|(time, _)| has_passed(hours, since, until, *time));
    passed.map(|one| headed(EARLIER, until, one).1).collect()
}

/// For the GM: ways to put the secret possibilities between two times on the table, newest first.
pub fn reveals(see: Reader, hours: &Hours, since: Time, until: Time) -> Vec<Offer> {
    let mut due: Vec<_> = see.screen().into_iter().flat_map(Records::all::<Possibility>).collect();
    due.retain(|(.., one)| {
        one.happens_in(see.iteration()) && has_passed(hours, Some(since), until, one.time)
    });
    due.sort_by_key(|(.., one)| std::cmp::Reverse(hours.minute_index(one.time)));
    let offer = |(card, number, one): (_, u32, &Possibility)| {
        let (called, line) = (see.card(card)?.name(), line_number(Layer::Screen, number));
        Some(ready(
            format!("reveal {}: {called}", one.time),
            format!("reveal {called} line={line}"),
        ))
    };
    due.into_iter().filter_map(offer).collect()
}

/// Possibilities, locks and last night's deaths between two times, and what the seal has just let out.
pub fn on_the_table(
    see: Reader,
    hours: &Hours,
    (since, until): (Time, Time),
    befallen: Vec<(Time, Line)>,
) -> Vec<Line> {
    let happening = looming(see, Layer::Table, hours, see.iteration());
    let mut all: Vec<_> = happening.into_iter().map(|one| headed(EARLIER, until, one)).collect();
    all.extend(locks_ahead(see).into_iter().map(|one| headed(UNFACED, until, one)));
    for (_, beat) in
        see.iteration().previous().into_iter().flat_map(|last| see.table.under::<Beat>(last))
    {
        if let (Happened::Died(how), false) = (&beat.what, see.is_dead(beat.who)) {
            let heading = span(Role::Warning, format!("Last night at {}", beat.time));
            let text = words![heading, "  ", see.card_span(beat.who), " died", after_colon(how)];
            all.push((beat.time, text));
        }
    }
    all.retain(|(time, _)| has_passed(hours, Some(since), until, *time));
    all.extend(befallen.into_iter().map(|one| headed(EARLIER, until, one)));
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

/// One layer's possibilities that happen in an iteration, in the order of the night.
pub fn looming(
    see: Reader,
    layer: Layer,
    hours: &Hours,
    iteration: Iteration,
) -> Vec<(Time, Line)> {
    let worded = |(card, id, one): (CardRef, LineId, &Possibility)| {
        // The GM needs the number to reveal it.
        let number = (layer != Layer::Table)
            .then(|| aside(format!(" (line={})", line_number(layer, id.number))));
        Some((one.time, words![card.span(), number, ": ", one.worded(see, see.line(card.id, id)?)]))
    };
    see.looming(layer, hours, iteration).into_iter().filter_map(worded).collect()
}

//! What follows from an act, found by comparing the night before it with the night after.

use garou_protocol::{Line, Role};
use garou_rules::model::{Again, Beat, CardId, Course, Death, EventOutcome, Layer, Source, Tick};
use garou_rules::queries::{CardQueries, ForecastQueries, NightQueries};
use garou_rules::table::Reader;
use garou_wording::words::{
    BeatWords, CardWords, ProblemWords, aside, at_time_of_death, cards_in_words, name,
    privacy_mark, span, words,
};
use std::collections::HashMap;

const MOST_FORESEEN: usize = 6;
const MOST_IN_HINDSIGHT: usize = 12;

pub struct Ripple {
    pub is_for_the_worse: bool,
    pub text: Line,
    /// It is a death that has not happened yet.
    can_be_stopped: bool,
}

impl Ripple {
    fn bad(text: Line) -> Self {
        Self { is_for_the_worse: true, text, can_be_stopped: false }
    }

    fn harmless(text: Line) -> Self {
        Self { is_for_the_worse: false, text, can_be_stopped: false }
    }

    /// A line of the log stays in sight whatever is done next, so it has to stay true.
    pub fn for_the_log(&self) -> Line {
        words![self.text.clone(), self.can_be_stopped.then_some(", unless something stops it"), "."]
    }
}

/// How the rest of the night is likely to change, as far as these readers know. What the table could
/// not foresee is marked, so that the GM does not read it out.
pub fn foreseen(before: Reader, after: Reader) -> Vec<Ripple> {
    let mut ripples = differences(before, after);
    let left_out = ripples.len().saturating_sub(MOST_FORESEEN);
    ripples.truncate(MOST_FORESEEN);

    if after.screen().is_some() && !ripples.is_empty() {
        let public = differences(before.audience_of(Layer::Table), after.audience_of(Layer::Table));
        for ripple in &mut ripples {
            if public.iter().all(|known| known.text != ripple.text) {
                ripple.text = words![privacy_mark(Layer::Screen), std::mem::take(&mut ripple.text)];
            }
        }
    }
    if left_out > 0 {
        ripples.push(Ripple::harmless(words![format!("And {left_out} more")]));
    }
    ripples
}

fn differences(before: Reader, after: Reader) -> Vec<Ripple> {
    let old = before.forecast();
    let new = after.forecast();

    let mut ripples = changed_locks(after, &old, &new);
    ripples.extend(new_deaths(after, &old, &new));
    for &card in old.deaths.keys() {
        if !new.deaths.contains_key(&card) && after.card(card).is_some() && !before.is_dead(card) {
            ripples.push(Ripple::harmless(words![after.card_span(card), " then lives"]));
        }
    }
    ripples.extend(changed_events(after, &old, &new));
    ripples
}

/// The locks that fall into doubt, or come out of it.
fn changed_locks(reader: Reader, old: &Course, new: &Course) -> Vec<Ripple> {
    let mut ripples = Vec::new();
    for (problem, meetings) in &new.meetings {
        let Some(then) = old.meetings(*problem, Tick::END).next_back() else { continue };
        let Some(now) = meetings.last() else { continue };
        let lock = words!["The lock on ", name(reader.problem_name(*problem))];
        if then.missing.is_empty() && !now.missing.is_empty() {
            let missing = cards_in_words(reader, &now.missing);
            ripples.push(Ripple::bad(words![lock, " will be in doubt, without ", missing]));
        } else if !then.missing.is_empty() && now.missing.is_empty() {
            ripples.push(Ripple::harmless(words![lock, " is no longer in doubt"]));
        }
    }
    ripples
}

/// Who now dies of the night's events, or dies at another time.
fn new_deaths(reader: Reader, old: &Course, new: &Course) -> Vec<Ripple> {
    let mut deaths = Vec::from_iter(new.deaths.iter().filter(|(card, demise)| {
        demise.source != Source::Act
            && old.deaths.get(card).is_none_or(|then| then.time != demise.time)
    }));
    deaths.sort_by_key(|(_, demise)| demise.tick);

    let mut ripples = Vec::new();
    for (card, demise) in deaths {
        let when = at_time_of_death(reader, demise.time);
        let then = old.deaths.get(card);
        let instead = then.map(|then| format!(", and not{}", at_time_of_death(reader, then.time)));
        let text = words![reader.card_span(*card), " then dies", when, instead];
        ripples.push(Ripple { can_be_stopped: !reader.is_dead(*card), ..Ripple::bad(text) });
    }
    ripples
}

fn changed_events(reader: Reader, old: &Course, new: &Course) -> Vec<Ripple> {
    let old_events = HashMap::<_, _>::from_iter(old.events.iter().map(|event| (event.id, event)));
    let mut ripples = Vec::new();
    for now in &new.events {
        let Some(then) = old_events.get(&now.id) else { continue };
        let its = |fate: &str| {
            words![reader.card_span(now.id.card), format!("'s event at {} {fate}", now.time)]
        };
        if now.impossible.is_some() && then.impossible.is_none() {
            ripples.push(Ripple::bad(its("becomes impossible, unknown to the table")));
            continue;
        }
        // An event that kills is told by its deaths.
        if !then.killed.is_empty() || !now.killed.is_empty() {
            continue;
        }
        match (&then.outcome, &now.outcome) {
            (EventOutcome::Happens, EventOutcome::Prevented(_)) => {
                ripples.push(Ripple::harmless(its("is then prevented")));
            }
            (EventOutcome::Prevented(_), EventOutcome::Happens) => {
                ripples.push(Ripple::bad(its("is then set off")));
            }
            _ => {}
        }
    }
    ripples
}

/// What has changed in the part of the night that has been played already.
pub fn in_hindsight(before: Reader, after: Reader) -> Vec<Line> {
    let old = before.course();
    let new = after.course();
    let mut lines = Vec::new();
    for (&card, demise) in &new.deaths {
        if demise.source != Source::Act && after.is_dead(card) && !before.is_dead(card) {
            let along = match demise.source {
                Source::OtherHalf(other) => Some(words![" with ", after.card_span(other)]),
                _ => None,
            };
            let when = format!(" at {}.", demise.time);
            lines.push(words![after.card_span(card), span(Role::Terrible, " died"), along, when]);
        }
    }

    for &card in old.deaths.keys() {
        if before.is_dead(card) && !new.deaths.contains_key(&card) && after.card(card).is_some() {
            lines.push(words![after.card_span(card), span(Role::Good, " lives"), " after all."]);
        }
    }

    for &(layer, number) in new.void.difference(&old.void) {
        let beat =
            after.layer(layer).and_then(|records| records.get::<Beat>(after.iteration(), number));
        lines.extend(beat.map(|beat| now_impossible(after, beat)));
    }
    lines.truncate(MOST_IN_HINDSIGHT);
    lines
}

/// The killer in a beat, if its victim would otherwise be alive then.
fn killer_in(reader: Reader, beat: &Beat) -> Option<CardId> {
    let death = reader.get::<Death>(beat.who, reader.iteration())?;
    let tick = Tick::on_the_clock(reader.hours()?, beat.time);
    let is_alive = reader.course().death(beat.who, tick).is_none();
    if death.time == beat.time && is_alive { death.by } else { None }
}

/// Whether a beat's event now finds its victim gone.
fn finds_nobody(reader: Reader, beat: &Beat) -> bool {
    let Again::Event(id) = beat.again else { return false };
    reader.course().event(id).is_some_and(|event| event.spared.contains(&beat.who))
}

/// A beat that needs somebody who is now dead before it, or has left.
fn now_impossible(reader: Reader, beat: &Beat) -> Line {
    let why = if finds_nobody(reader, beat) {
        words![reader.card_span(beat.who), " is elsewhere by then."]
    } else {
        let tick = reader.hours().map_or(Tick::END, |hours| Tick::before(hours, beat.time));
        let dead_pc = beat.beside.filter(|pc| reader.course().death(*pc, tick).is_some());
        let dead = dead_pc.or(beat.giver).or_else(|| killer_in(reader, beat)).unwrap_or(beat.who);
        words![reader.card_span(dead), " is dead by then."]
    };
    words![
        span(Role::Warning, "Now impossible: "),
        aside(format!("{} ", beat.time)),
        beat.worded(reader, reader.iteration()),
        ". ",
        why
    ]
}

//! What follows from an act, found by comparing the night before it with the night after.

use crate::words::{
    BeatWords, CardWords, ProblemWords, aside, at_time_of_death, cards_in_words, name,
    privacy_mark, span, words,
};
use garou_protocol::{Line, Role};
use garou_rules::model::{Beat, CardId, Death, EventOutcome, Layer, Source, Tick};
use garou_rules::queries::{CardQueries, ForecastQueries, NightQueries};
use garou_rules::table::Reader;
use std::collections::HashMap;

const MOST: usize = 6;

pub struct Ripple {
    pub is_for_the_worse: bool,
    pub text: Line,
}

/// How the rest of the night is likely to change, as far as these readers know. What the table could
/// not foresee is marked, so that the GM does not read it out.
pub fn foreseen(before: Reader, reader: Reader) -> Vec<Ripple> {
    let mut ripples = differences(before, reader);
    if reader.screen().is_some() && !ripples.is_empty() {
        let public =
            differences(before.audience_of(Layer::Table), reader.audience_of(Layer::Table));
        for ripple in ripples
            .iter_mut()
            .take(MOST)
            .filter(|one| public.iter().all(|known| known.text != one.text))
        {
            ripple.text = words![privacy_mark(Layer::Screen), std::mem::take(&mut ripple.text)];
        }
    }
    if ripples.len() > MOST {
        let more = ripples.drain(MOST..).count();
        ripples.push(Ripple { is_for_the_worse: false, text: words![format!("And {more} more")] });
    }
    ripples
}

fn differences(before: Reader, reader: Reader) -> Vec<Ripple> {
    let was = before.forecast();
    let will = reader.forecast();
    let mut ripples = Vec::new();
    let mut ripple = |is_for_the_worse, text| ripples.push(Ripple { is_for_the_worse, text });
    for (problem, meetings) in &will.meetings {
        let Some(then) = was.meetings(*problem, Tick::END).next_back() else {
            continue;
        };
        let Some(now) = meetings.last() else {
            continue;
        };
        let lock = words!["The lock on ", name(reader.problem_name(*problem))];
        match (then.missing.is_empty(), now.missing.is_empty()) {
            (true, false) => ripple(
                true,
                words![lock, " will be in doubt, without ", cards_in_words(reader, &now.missing)],
            ),
            (false, true) => ripple(false, words![lock, " is no longer in doubt"]),
            _ => {}
        }
    }
    let mut deaths = Vec::from_iter(will.deaths.iter().filter(|(card, demise)| {
        demise.source != Source::Act
            && was.deaths.get(card).is_none_or(|then| then.time != demise.time)
    }));
    deaths.sort_by_key(|(_, demise)| demise.tick);
    for (card, demise) in deaths {
        let instead = was
            .deaths
            .get(card)
            .map(|then| format!(", and not{}", at_time_of_death(reader, then.time)));
        ripple(
            true,
            words![
                reader.card_span(*card),
                " then dies",
                at_time_of_death(reader, demise.time),
                instead
            ],
        );
    }
    for card in was
        .deaths
        .keys()
        .filter(|card| !will.deaths.contains_key(card) && reader.card(**card).is_some())
        .filter(|card| !before.is_dead(**card))
    {
        ripple(false, words![reader.card_span(*card), " then lives"]);
    }
    let earlier = HashMap::<_, _>::from_iter(was.events.iter().map(|one| (one.id, one)));
    for (then, now) in will.events.iter().filter_map(|now| Some((*earlier.get(&now.id)?, now))) {
        let event = || words![reader.card_span(now.id.card), format!("'s event at {}", now.time)];
        match (&then.outcome, &now.outcome) {
            _ if now.impossible.is_some() && then.impossible.is_none() => {
                ripple(true, words![event(), " becomes impossible, unknown to the table"])
            }
            _ if !then.killed.is_empty() || !now.killed.is_empty() => {}
            (EventOutcome::Happens, EventOutcome::Prevented(_)) => {
                ripple(false, words![event(), " is then prevented"])
            }
            (EventOutcome::Prevented(_), EventOutcome::Happens) => {
                ripple(true, words![event(), " is then set off"])
            }
            _ => {}
        }
    }
    ripples
}

/// What has changed in the part of the night that has been played already.
pub fn in_hindsight(before: Reader, reader: Reader) -> Vec<Line> {
    let was = before.course();
    let is = reader.course();
    let mut lines = Vec::new();
    for (card, demise) in is.deaths.iter().filter(|(card, demise)| {
        demise.source != Source::Act && reader.is_dead(**card) && !before.is_dead(**card)
    }) {
        let along = if let Source::OtherHalf(other) = demise.source {
            Some(words![" with ", reader.card_span(other)])
        } else {
            None
        };
        lines.push(words![
            reader.card_span(*card),
            span(Role::Terrible, " died"),
            along,
            format!(" at {}.", demise.time)
        ]);
    }
    let revived = was.deaths.keys().filter(|card| {
        before.is_dead(**card) && !is.deaths.contains_key(card) && reader.card(**card).is_some()
    });
    lines
        .extend(revived.map(|card| {
            words![reader.card_span(*card), span(Role::Good, " lives"), " after all."]
        }));
    for (layer, number) in is.void.difference(&was.void) {
        let Some(beat) = reader
            .layer(*layer)
            .and_then(|records| records.get::<Beat>(reader.iteration(), *number))
        else {
            continue;
        };
        let death = reader
            .get::<Death>(beat.who, reader.iteration())
            .filter(|death| death.time == beat.time);
        let is_first = |_: &CardId| {
            reader.hours().is_some_and(|hours| {
                is.death(beat.who, Tick::on_the_clock(hours, beat.time)).is_none()
            })
        };
        let killer = death.and_then(|death| death.by).filter(is_first);
        let why = words![
            reader.card_span(beat.giver.or(killer).unwrap_or(beat.who)),
            " is dead by then."
        ];
        lines.push(words![
            span(Role::Warning, "Now impossible: "),
            aside(format!("{} ", beat.time)),
            beat.worded(reader, reader.iteration()),
            ". ",
            why
        ]);
    }
    lines.truncate(2 * MOST);
    lines
}

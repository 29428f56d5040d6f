//! The beats of each night, set side by side.

use crate::view::{due, panel};
use crate::words::{
    BandWords, BeatWords, CardSpan, CardWords, PossibilityWords, ProblemWords, aside, capitalised,
    name, privacy_mark, span, words,
};
use garou_protocol::{Grid, GridRow, Line, Panel, Role};
use garou_rules::model::{
    Again, Attempt, Beat, EventId, EventOutcome, Happened, Hours, Iteration, Layer, Night,
    NightEnd, Possibility, Time,
};
use garou_rules::queries::{CardQueries, FateQueries, NightQueries, ProblemQueries, Score};
use garou_rules::table::Reader;
use std::collections::{BTreeMap, HashSet};

/// A column is narrow, and what people look for in it is the problem and its band.
fn in_a_cell(beat: &Beat, reader: Reader, iteration: Iteration) -> Line {
    match beat.what {
        Happened::Faced(problem) => {
            let result = reader.attempt_in(problem, iteration).map(|attempt| {
                let die =
                    if attempt.was_rolled() { attempt.die.to_string() } else { "locked".into() };
                words![" ", span(Role::Die, die), " ", attempt.band.span()]
            });
            let who = aside(format!(" ({})", reader.card_name(beat.who)));
            words![name(reader.problem_name(problem)), ":", result, who]
        }
        Happened::Moved | Happened::Walked { .. } | Happened::Waited => {
            words![aside(garou_protocol::plain(&beat.worded(reader, iteration)))]
        }
        _ => beat.worded(reader, iteration),
    }
}

/// A possibility with its words.
type Worded<'a> = (EventId, &'a Possibility, Line);

fn possibilities(reader: Reader<'_>) -> Vec<Worded<'_>> {
    let events = reader.events().filter(|(id, one)| reader.shown_as(id.card, one).is_none());
    let worded = events.filter_map(|(id, one)| {
        Some((
            id,
            one,
            words![
                reader.card_span(id.card),
                ": ",
                one.worded(reader, id.card, &reader.line(id.card, id.line())?.text)
            ],
        ))
    });
    worded.collect()
}

fn column(
    reader: Reader,
    hours: &Hours,
    iteration: Iteration,
    possibilities: &[Worded],
) -> Vec<(Time, Line)> {
    let is_running = iteration == reader.iteration();
    let is_ahead = |time: Time| {
        is_running && hours.minute_index(time) > hours.minute_index(reader.time(hours))
    };
    let due = || span(Role::Warning, "due: ");
    let events =
        reader.pcs().filter(|(_, pc)| !pc.event.is_empty() && iteration != Iteration::PROLOGUE);
    let mut lines: Vec<_> =
        events.map(|(card, pc)| (hours.nightfall, words![card.span(), ": ", &pc.event])).collect();
    let mut prevented = HashSet::<EventId>::new();
    let mut unseen = HashSet::<EventId>::new();
    if is_running {
        let events = || reader.course().events.iter();
        prevented.extend(events().filter(|one| one.comes_to_nothing()).map(|one| one.id));
        unseen.extend(
            events()
                .filter(|one| one.outcome == EventOutcome::Unseen && !is_ahead(one.time))
                .map(|one| one.id),
        );
    }
    for (.., end) in reader.under::<NightEnd>(iteration) {
        prevented.extend(&end.prevented);
        unseen.extend(&end.unseen);
    }
    let cut = match reader.score_of(iteration) {
        Score::CutShort(time) if iteration != Iteration::PROLOGUE => Some(time),
        _ => None,
    };
    let typed =
        HashSet::<EventId>::from_iter(reader.under::<Beat>(iteration).filter_map(|(.., beat)| {
            if let Again::Event(id) = beat.again { Some(id) } else { None }
        }));
    let is_listed = |(id, one, _): &&Worded| {
        let was_reached = cut.is_none_or(|cut| hours.minutes(one.time, cut) > 0);
        one.looms_in(iteration)
            && was_reached
            && !typed.contains(id)
            && !reader.is_superseded(*id, one, iteration)
    };
    for (id, one, text) in possibilities.iter().filter(is_listed) {
        let state = match one.is_averted_in(iteration) {
            true => Some(span(Role::Good, "averted: ")),
            false if unseen.contains(id) => Some(aside("not seen: ")),
            false if prevented.contains(id) => Some(span(Role::Good, "prevented: ")),
            false => is_ahead(one.time).then(due),
        };
        lines.push((one.time, words![privacy_mark(id.layer), state, text.clone()]));
    }
    for (layer, number, beat) in reader.under::<Beat>(iteration) {
        let end = reader.layer(layer).and_then(|records| records.get::<NightEnd>(iteration, ()));
        let is_void = if is_running {
            reader.course().void.contains(&(layer, number))
        } else {
            end.is_some_and(|end| end.void.contains(&number))
        };
        let line = (
            beat.time,
            words![
                privacy_mark(layer),
                is_void.then(|| span(Role::Warning, "impossible: ")),
                in_a_cell(beat, reader, iteration)
            ],
        );
        // A lock may be asked for any number of times.
        if !matches!(beat.what, Happened::Faced(_)) || !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.extend(cut.map(|time| (time, words![span(Role::Warning, "cut short")])));
    for card in reader.table.get::<NightEnd>(iteration, ()).into_iter().flat_map(|end| &end.named) {
        lines.push((
            hours.dawn,
            words![reader.card_span(*card), span(Role::Terrible, " has died"), " before dawn"],
        ));
    }
    if is_running && !reader.the::<Night>().sun_has_risen {
        for (time, text) in due::locks_ahead(reader) {
            let is_past = hours.minute_index(time) < hours.minute_index(reader.time(hours));
            lines.push((time, words![if is_past { aside("not faced: ") } else { due() }, text]));
        }
    }
    lines
}

/// Of the latest `nights`, or of all.
pub fn panel(reader: Reader, hours: &Hours, nights: Option<usize>) -> Panel {
    let possibilities = possibilities(reader);
    let tonight = reader.iteration();
    let is_shown = |one: &Iteration| {
        *one != Iteration::PROLOGUE || !column(reader, hours, *one, &possibilities).is_empty()
    };
    let mut iterations: Vec<Iteration> = (0..=tonight.0).map(Iteration).filter(is_shown).collect();
    let earlier = iterations
        .drain(..nights.map_or(0, |nights| iterations.len().saturating_sub(nights.max(1))))
        .count() as u32;
    let title = |iteration: Iteration| {
        format!(
            "{}{}",
            capitalised(&iteration.to_string()),
            if iteration == tonight { " (now)" } else { "" }
        )
    };
    let titles: Vec<String> = iterations.iter().copied().map(title).collect();

    let mut rows: BTreeMap<u16, GridRow> = BTreeMap::new();
    let mut previous: BTreeMap<u16, (Time, Vec<Line>)> = BTreeMap::new();
    for (index, iteration) in iterations.into_iter().enumerate() {
        let mut cells: BTreeMap<u16, (Time, Vec<Line>)> = BTreeMap::new();
        for (time, line) in column(reader, hours, iteration, &possibilities) {
            cells.entry(hours.minute_index(time)).or_insert((time, Vec::new())).1.push(line);
        }
        for (place, cell) in &cells {
            let blank =
                || GridRow { label: cell.0.to_string(), cells: vec![Vec::new(); titles.len()] };
            // The running iteration is always spelt out, since it is the one in sight.
            let is_the_same = iteration != tonight && previous.get(place) == Some(cell);
            rows.entry(*place).or_insert_with(blank).cells[index] =
                if is_the_same { vec![words![aside("the same")]] } else { cell.1.clone() };
        }
        previous = cells;
    }
    match rows.is_empty() {
        true => panel::of("timeline", "Timeline", Vec::new()),
        false => Panel {
            name: "timeline".into(),
            title: "Timeline".into(),
            grid: Some(Grid {
                corner: String::new(),
                columns: titles,
                earlier,
                rows: rows.into_values().collect(),
            }),
            ..Panel::default()
        },
    }
}

/// The first thing in an iteration that was not so in the one before, as far as the table knows.
pub fn first_difference(
    reader: Reader,
    hours: &Hours,
    iteration: Iteration,
) -> Option<(Time, Line)> {
    let last = iteration.previous()?;
    let reader = reader.audience_of(Layer::Table);
    let beats = |iteration| reader.table.under::<Beat>(iteration).map(|(_, beat)| beat);
    let band =
        |problem, iteration| reader.attempt_in(problem, iteration).map(|attempt| attempt.band);
    let is_alike = |now: &Beat, then: &Beat| {
        now.who == then.who
            && match (&now.what, &then.what) {
                (Happened::Faced(one), Happened::Faced(other)) => {
                    let rolled =
                        reader.attempt_in(*one, iteration).is_some_and(Attempt::was_rolled);
                    reader.same_problem(*one) == reader.same_problem(*other)
                        && band(*one, iteration) == band(*other, last)
                        && !rolled
                }
                (one, other) => one == other && now.at == then.at,
            }
    };
    let is_new =
        |now: &&Beat| now.what != Happened::Waited && !beats(last).any(|then| is_alike(now, then));
    let new = beats(iteration).filter(is_new);
    let mut found: Vec<_> = new.map(|beat| (beat.time, beat.worded(reader, iteration))).collect();
    for (_, one, text) in possibilities(reader) {
        match (one.happens_in(last), one.happens_in(iteration)) {
            (true, false) if one.is_averted_in(iteration) => {
                found.push((one.time, words!["averted: ", text]))
            }
            (false, true) => found.push((one.time, text)),
            _ => {}
        }
    }
    found.into_iter().min_by_key(|(time, _)| hours.minute_index(*time))
}

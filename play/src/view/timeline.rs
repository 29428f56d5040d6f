//! The beats of each night, set side by side.

use crate::view::{due, panel};
use garou_protocol::{Grid, GridRow, Line, Panel, Role, Span, plain};
use garou_rules::model::{
    Again, Attempt, Beat, EventId, EventOutcome, Happened, Hours, Iteration, Layer, Night,
    NightEnd, Possibility, Time,
};
use garou_rules::queries::{CardQueries, FateQueries, NightQueries, ProblemQueries, Score};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, BeatWords, CardSpan, CardWords, PossibilityWords, ProblemWords, aside, capitalised,
    name, privacy_mark, span, words,
};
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
            words![aside(plain(&beat.worded(reader, iteration)))]
        }
        _ => beat.worded(reader, iteration),
    }
}

/// An event, worded once for all the nights that have it.
struct WordedEvent<'a> {
    id: EventId,
    event: &'a Possibility,
    text: Line,
}

/// Every event, but for the secret originals of those that have been revealed.
fn worded_events(reader: Reader<'_>) -> Vec<WordedEvent<'_>> {
    let mut worded = Vec::new();
    for (id, event) in reader.events() {
        if reader.shown_as(id.card, event).is_none()
            && let Some(line) = reader.line(id.card, id.line())
        {
            let text =
                words![reader.card_span(id.card), ": ", event.worded(reader, id.card, &line.text)];
            worded.push(WordedEvent { id, event, text });
        }
    }
    worded
}

fn due_mark() -> Span {
    span(Role::Warning, "due: ")
}

/// The events of a night that did not plainly happen.
#[derive(Default)]
struct Exceptions {
    prevented: HashSet<EventId>,
    unseen: HashSet<EventId>,
}

/// One iteration's lines, as they are gathered.
struct Column<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    iteration: Iteration,
    lines: Vec<(Time, Line)>,
}

impl<'a> Column<'a> {
    fn gather(
        reader: Reader<'a>,
        hours: &'a Hours,
        iteration: Iteration,
        events: &[WordedEvent],
    ) -> Vec<(Time, Line)> {
        let cut_short = match reader.score_of(iteration) {
            Score::CutShort(time) if iteration != Iteration::PROLOGUE => Some(time),
            _ => None,
        };
        let mut column = Self { reader, hours, iteration, lines: Vec::new() };
        if iteration != Iteration::PROLOGUE {
            column.add_unmistakable_events();
        }
        column.add_events(events, cut_short);
        column.add_beats();
        column.add_the_end(cut_short);
        if column.is_running() && !reader.the::<Night>().sun_has_risen {
            column.add_locks_ahead();
        }
        column.lines
    }

    fn is_running(&self) -> bool {
        self.iteration == self.reader.iteration()
    }

    fn is_ahead(&self, time: Time) -> bool {
        let hours = self.hours;
        self.is_running() && hours.minute_index(time) > hours.minute_index(self.reader.time(hours))
    }

    fn add_unmistakable_events(&mut self) {
        for (card, pc) in self.reader.pcs().filter(|(_, pc)| !pc.event.is_empty()) {
            self.lines.push((self.hours.nightfall, words![card.span(), ": ", &pc.event]));
        }
    }

    fn exceptions(&self) -> Exceptions {
        let mut exceptions = Exceptions::default();
        if self.is_running() {
            for event in &self.reader.course().events {
                if event.comes_to_nothing() {
                    exceptions.prevented.insert(event.id);
                }
                if event.outcome == EventOutcome::Unseen && !self.is_ahead(event.time) {
                    exceptions.unseen.insert(event.id);
                }
            }
        }
        for (.., end) in self.reader.under::<NightEnd>(self.iteration) {
            exceptions.prevented.extend(&end.prevented);
            exceptions.unseen.extend(&end.unseen);
        }
        exceptions
    }

    /// The events that were said in play on this night, and so are there as beats.
    fn events_with_beats(&self) -> HashSet<EventId> {
        let beats = self.reader.under::<Beat>(self.iteration);
        let event_of = |beat: &Beat| match beat.again {
            Again::Event(id) => Some(id),
            _ => None,
        };
        beats.filter_map(|(.., beat)| event_of(beat)).collect()
    }

    fn add_events(&mut self, events: &[WordedEvent], cut_short: Option<Time>) {
        let exceptions = self.exceptions();
        let with_beats = self.events_with_beats();
        for WordedEvent { id, event, text } in events {
            let was_reached = cut_short.is_none_or(|cut| self.hours.minutes(event.time, cut) > 0);
            let is_listed = event.looms_in(self.iteration)
                && was_reached
                && !with_beats.contains(id)
                && !self.reader.is_superseded(*id, event, self.iteration);
            if !is_listed {
                continue;
            }

            let state = if event.is_averted_in(self.iteration) {
                Some(span(Role::Good, "averted: "))
            } else if exceptions.unseen.contains(id) {
                Some(aside("not seen: "))
            } else if exceptions.prevented.contains(id) {
                Some(span(Role::Good, "prevented: "))
            } else {
                self.is_ahead(event.time).then(due_mark)
            };
            self.lines.push((event.time, words![privacy_mark(id.layer), state, text.clone()]));
        }
    }

    /// Whether a beat turned out to be impossible.
    fn is_void(&self, layer: Layer, number: u32) -> bool {
        if self.is_running() {
            return self.reader.course().void.contains(&(layer, number));
        }
        let records = self.reader.layer(layer);
        let end = records.and_then(|records| records.get::<NightEnd>(self.iteration, ()));
        end.is_some_and(|end| end.void.contains(&number))
    }

    fn add_beats(&mut self) {
        for (layer, number, beat) in self.reader.under::<Beat>(self.iteration) {
            let void = self.is_void(layer, number).then(|| span(Role::Warning, "impossible: "));
            let text =
                words![privacy_mark(layer), void, in_a_cell(beat, self.reader, self.iteration)];
            let line = (beat.time, text);
            // A lock may be asked for any number of times.
            if !matches!(beat.what, Happened::Faced(_)) || !self.lines.contains(&line) {
                self.lines.push(line);
            }
        }
    }

    /// Where the night was cut short, and whom dawn named.
    fn add_the_end(&mut self, cut_short: Option<Time>) {
        if let Some(time) = cut_short {
            self.lines.push((time, words![span(Role::Warning, "cut short")]));
        }
        let Some(end) = self.reader.table.get::<NightEnd>(self.iteration, ()) else { return };
        for card in &end.named {
            let who = self.reader.card_span(*card);
            let text = words![who, span(Role::Terrible, " has died"), " before dawn"];
            self.lines.push((self.hours.dawn, text));
        }
    }

    fn add_locks_ahead(&mut self) {
        let now = self.hours.minute_index(self.reader.time(self.hours));
        for (time, text) in due::locks_ahead(self.reader) {
            let is_past = self.hours.minute_index(time) < now;
            let state = if is_past { aside("not faced: ") } else { due_mark() };
            self.lines.push((time, words![state, text]));
        }
    }
}

/// What happens in one minute of one iteration.
#[derive(PartialEq)]
struct Cell {
    time: Time,
    lines: Vec<Line>,
}

/// By the index of their minute.
fn cells(hours: &Hours, lines: Vec<(Time, Line)>) -> BTreeMap<u16, Cell> {
    let mut cells = BTreeMap::new();
    for (time, line) in lines {
        let cell =
            cells.entry(hours.minute_index(time)).or_insert(Cell { time, lines: Vec::new() });
        cell.lines.push(line);
    }
    cells
}

/// A row for each minute in which anything happens on any of these nights.
fn rows(
    reader: Reader,
    hours: &Hours,
    iterations: &[Iteration],
    events: &[WordedEvent],
) -> Vec<GridRow> {
    let mut rows = BTreeMap::new();
    let mut night_before = BTreeMap::new();
    for (index, &iteration) in iterations.iter().enumerate() {
        let night = cells(hours, Column::gather(reader, hours, iteration, events));
        for (minute, cell) in &night {
            let row = rows.entry(*minute).or_insert_with(|| GridRow {
                label: cell.time.to_string(),
                cells: vec![Vec::new(); iterations.len()],
                ..GridRow::default()
            });
            // The running iteration is always spelt out, since it is the one in sight.
            let is_the_same =
                iteration != reader.iteration() && night_before.get(minute) == Some(cell);
            row.cells[index] =
                if is_the_same { vec![words![aside("the same")]] } else { cell.lines.clone() };
        }
        night_before = night;
    }
    rows.into_values().collect()
}

/// Of the latest `nights`, or of all.
pub fn panel(reader: Reader, hours: &Hours, nights: Option<usize>) -> Panel {
    let events = worded_events(reader);
    let tonight = reader.iteration();
    let has_a_prologue = !Column::gather(reader, hours, Iteration::PROLOGUE, &events).is_empty();
    let first = if has_a_prologue { Iteration::PROLOGUE } else { Iteration::FIRST };
    let iterations = Vec::from_iter((first.0..=tonight.0).map(Iteration));
    let earlier = nights.map_or(0, |nights| iterations.len().saturating_sub(nights.max(1)));
    let shown = &iterations[earlier..];

    let rows = rows(reader, hours, shown, &events);
    let title = |iteration: &Iteration| {
        let now = if *iteration == tonight { " (now)" } else { "" };
        capitalised(&format!("{iteration}{now}"))
    };
    let grid = (!rows.is_empty()).then(|| Grid {
        corner: String::new(),
        columns: shown.iter().map(title).collect(),
        earlier: earlier as u32,
        rows,
        ..Grid::default()
    });
    Panel { grid, ..panel::of("timeline", "Timeline", Vec::new()) }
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
    let repeats = |now: &Beat, then: &Beat| match (&now.what, &then.what) {
        _ if now.who != then.who => false,
        (&Happened::Faced(problem), &Happened::Faced(earlier)) => {
            reader.same_problem(problem) == reader.same_problem(earlier)
                && band(problem, iteration) == band(earlier, last)
                && !reader.attempt_in(problem, iteration).is_some_and(Attempt::was_rolled)
        }
        _ => now.what == then.what && now.at == then.at,
    };

    let mut differences = Vec::new();
    for beat in beats(iteration) {
        if beat.what != Happened::Waited && !beats(last).any(|then| repeats(beat, then)) {
            differences.push((beat.time, beat.worded(reader, iteration)));
        }
    }
    for WordedEvent { event, text, .. } in worded_events(reader) {
        let happened = event.happens_in(last);
        let happens = event.happens_in(iteration);
        if happens && !happened {
            differences.push((event.time, text));
        } else if happened && !happens && event.is_averted_in(iteration) {
            differences.push((event.time, words!["averted: ", text]));
        }
    }
    differences.into_iter().min_by_key(|(time, _)| hours.minute_index(*time))
}

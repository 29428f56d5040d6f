//! Panels: building them, finding them by name, and reading them out as lines.

use super::offers;
use crate::cards::reading;
use crate::crge::overview;
use crate::loop_garou::{Happened, Time, due, locks, map, plan, recap, timeline};
use crate::pack::Pack;
use crate::table::{CardId, Reader};
use crate::verb::{Occasion, Ruling, Turn};
use crate::words::{aside, heading, name, words};
use garou_protocol::{Effect, Line, Panel, Row, Section, Tab};

pub fn row(text: Line) -> Row {
    Row { text, ..Row::default() }
}

pub fn section(heading: &str, rows: Vec<Row>) -> Section {
    Section { heading: heading.into(), rows }
}

pub fn listing(heading: &str, lines: impl IntoIterator<Item = Line>) -> Section {
    section(heading, lines.into_iter().map(row).collect())
}

/// A panel of those sections that have rows, or of `if_empty`.
pub fn of(name: &str, title: &str, mut sections: Vec<Section>, if_empty: &str) -> Panel {
    sections.retain(|section| !section.rows.is_empty());
    if sections.is_empty() && !if_empty.is_empty() {
        sections.push(listing("", [words![aside(if_empty)]]));
    }
    Panel { name: name.into(), title: title.into(), sections, ..Panel::default() }
}

pub fn tabs(pack: &Pack) -> Vec<Tab> {
    let names: &[&str] =
        if pack.night.is_some() { &["locks", "timeline", "map", "threads"] } else { &["threads"] };
    names
        .iter()
        .map(|name| Tab { name: name.to_string(), title: crate::words::capitalised(name) })
        .collect()
}

pub fn named(see: Reader, occasion: Occasion, name: &str, words: &str) -> Panel {
    let pack = occasion.pack;
    match (name, &pack.night) {
        ("locks", Some(_)) => locks::panel(see),
        ("timeline", Some(hours)) => timeline::panel(see, hours),
        ("map", Some(_)) => map::panel(see),
        ("recap", Some(hours)) => recap::panel(see, hours),
        ("threads" | "recap", _) => Panel { name: name.into(), ..overview::panel(see, occasion) },
        ("side", _) => side(see, pack),
        ("search", _) => reading::search(see, pack, words),
        ("card", _) => {
            let card = CardId::parse(words).and_then(|id| see.card(id));
            let offers = card.map(|card| offers::on_card(see, occasion, card)).unwrap_or_default();
            Panel {
                name: name.into(),
                title: card.map_or("", |card| card.name()).into(),
                offers,
                ..Panel::default()
            }
        }
        _ => of(&crate::words::excerpt(name), "", Vec::new(), "This table has no such panel."),
    }
}

/// What a wide screen keeps in sight.
fn side(see: Reader, pack: &Pack) -> Panel {
    const MOST: usize = 6;
    let mut sections = Vec::new();
    if let Some(hours) = &pack.night {
        let (tonight, now) = (see.iteration(), see.time(hours));
        let mut ahead = due::looming(see, see.table, hours, tonight);
        ahead.retain(|(time, _)| hours.place(*time) > hours.place(now));
        let (missed, coming): (Vec<_>, Vec<_>) = (due::locks_ahead(see).into_iter())
            .partition(|(time, _)| hours.place(*time) < hours.place(now));
        ahead.extend(coming);
        ahead.sort_by_key(|(time, _)| hours.place(*time));
        let mut faced: Vec<Line> = Vec::new();
        for (_, beat) in see.table.under::<timeline::Beat>(tonight).rev() {
            let Happened::Faced(id) = beat.what else { continue };
            let line = words![
                name(see.problem_name(id)),
                see.attempt_in(id, tonight).map(|attempt| words!["  ", attempt.result()])
            ];
            if !faced.contains(&line) && faced.len() < MOST {
                faced.insert(0, line);
            }
        }
        sections.push(listing("Tonight's locks", faced));
        for (heading, all) in [("Not faced tonight", missed), ("Ahead", ahead)] {
            let timed = |(time, text): (Time, Line)| words![aside(format!("{time} ")), text];
            sections.push(listing(heading, all.into_iter().take(MOST).map(timed)));
        }
        sections.push(plan::section(see));
    }
    sections.push(listing(
        "Threads",
        see.active_threads().take(MOST).map(|(card, _)| words![card.span()]),
    ));
    of("side", "", sections, "")
}

pub fn section_lines(sections: &[Section]) -> Vec<Line> {
    let mut lines = Vec::new();
    for section in sections.iter().filter(|section| !section.rows.is_empty()) {
        lines.extend((!section.heading.is_empty()).then(|| heading(&section.heading)));
        for row in &section.rows {
            let indent =
                "  ".repeat(usize::from(row.depth) + usize::from(!section.heading.is_empty()));
            lines.push(words![&indent, row.text.clone()]);
            lines.extend(row.details.iter().map(|detail| words![&indent, "    ", detail.clone()]));
        }
    }
    lines
}

/// A panel as a screen reader or a pipe gets it.
pub fn lines(panel: &Panel) -> Vec<Line> {
    let mut lines = Vec::new();
    for (grid, row) in
        panel.grid.iter().flat_map(|grid| grid.rows.iter().map(move |row| (grid, row)))
    {
        lines.push(heading(&row.label));
        for (column, cell) in grid.columns.iter().zip(&row.cells) {
            lines.extend(
                cell.iter().map(|line| words![aside(format!("  {column}: ")), line.clone()]),
            );
        }
    }
    lines.extend(section_lines(&panel.sections));
    lines
}

impl Turn<'_> {
    /// Answers with a panel. One that has a tab is named too, so that a client can turn to it.
    pub fn show_panel(&mut self, panel: Panel) -> Ruling {
        self.draft.intent = Some(format!("Shows: {}.", panel.title));
        if panel.name == "recap" {
            self.answer(heading(&panel.title));
        }
        self.draft.answer.extend(lines(&panel));
        if tabs(self.pack).iter().any(|tab| tab.name == panel.name) {
            self.draft.effect = Some(Effect::ShowPanel { name: panel.name });
        }
        Ok(())
    }
}

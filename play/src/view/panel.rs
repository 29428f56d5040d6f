//! Building panels, and reading them out as lines.

use garou_protocol::{Grid, Line, Panel, Row, Section};
use garou_wording::words::{Outline, aside, heading, indented, words};

pub fn row(text: Line) -> Row {
    Row { text, ..Row::default() }
}

pub fn section(heading: &str, rows: Vec<Row>) -> Section {
    Section { heading: heading.into(), rows, ..Section::default() }
}

pub fn listing(heading: &str, lines: impl IntoIterator<Item = Line>) -> Section {
    section(heading, lines.into_iter().map(row).collect())
}

/// The first `most` lines, and how many more there are.
pub fn at_most(most: usize, mut lines: Vec<Line>) -> Vec<Line> {
    if lines.len() > most {
        let left_out = lines.len() - most;
        lines.truncate(most);
        lines.push(words![aside(format!("and {left_out} more"))]);
    }
    lines
}

/// A panel of those sections that have rows.
pub fn of(name: &str, title: &str, mut sections: Vec<Section>) -> Panel {
    sections.retain(|section| !section.rows.is_empty());
    Panel { name: name.into(), title: title.into(), sections, ..Panel::default() }
}

pub fn is_empty(panel: &Panel) -> bool {
    panel.grid.is_none() && panel.sections.is_empty()
}

/// An empty panel says how to fill it.
pub fn or_advice(mut panel: Panel, advice: &str) -> Panel {
    if is_empty(&panel) {
        panel.sections.push(listing("", [words![aside(advice)]]));
    }
    panel
}

pub fn outline(sections: &[Section]) -> Outline {
    let mut lines = Vec::new();
    for section in sections.iter().filter(|section| !section.rows.is_empty()) {
        let has_a_heading = !section.heading.is_empty();
        if has_a_heading {
            lines.push((0, heading(&section.heading)));
        }
        for row in &section.rows {
            let depth = row.depth + u8::from(has_a_heading);
            lines.push((depth, row.text.clone()));
            lines.extend(row.details.iter().map(|detail| (depth + 2, detail.clone())));
        }
    }
    lines
}

/// A panel as a screen reader or a pipe gets it.
pub fn lines(panel: &Panel) -> Vec<Line> {
    let mut lines = panel.grid.as_ref().map(grid_lines).unwrap_or_default();
    lines.extend(indented(outline(&panel.sections)));
    lines
}

fn grid_lines(grid: &Grid) -> Vec<Line> {
    let mut lines = Vec::new();
    for row in &grid.rows {
        lines.push(heading(&row.label));
        for (column, cell) in grid.columns.iter().zip(&row.cells) {
            for line in cell {
                lines.push(words![aside(format!("  {column}: ")), line.clone()]);
            }
        }
    }
    lines
}

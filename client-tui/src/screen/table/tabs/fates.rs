//! A grid of people by nights or by monsters, as lines of a list. It starts on the last columns.

use crate::screen::{key::Key, paint::*};
use garou_protocol::{Grid, GridRow, Panel, Role};

const WIDEST_NAME: usize = 24;
const GAP: usize = 2;

/// One stop of the selection.
#[derive(Clone, Copy)]
pub enum Stop<'a> {
    Person {
        row: &'a GridRow,
        has_headings: bool,
    },
    /// Those with nothing but good news share a stop, to leave room for what is ahead.
    Spared,
}

/// A grid with a corner has names down its side, and stands among the rows. Any other is a timeline.
pub fn fates_in(panel: &Panel) -> Option<&Grid> {
    panel.grid.as_ref().filter(|grid| !grid.corner.is_empty())
}

/// By a cell's own first word, since the mark of a new death has the colour of good news too.
fn is_spared(row: &GridRow) -> bool {
    row.cells.iter().flatten().all(|line| line.first().is_some_and(|span| span.role == Role::Good))
}

pub fn stops(grid: &Grid) -> Vec<Stop<'_>> {
    let people = grid.rows.iter().filter(|row| !is_spared(row)).enumerate();
    let mut stops: Vec<Stop> =
        people.map(|(index, row)| Stop::Person { row, has_headings: index == 0 }).collect();
    if grid.rows.iter().any(is_spared) {
        stops.push(Stop::Spared);
    }
    stops
}

#[derive(Default)]
pub struct FatesView {
    /// How many of the newest nights are scrolled out of sight.
    newer: usize,
    /// How many are out of sight on the left, as last drawn.
    older: usize,
}

/// Which columns fit, and how wide each is.
pub struct Columns<'a> {
    grid: &'a Grid,
    margin: usize,
    shown: Vec<Column>,
    room: usize,
}

struct Column {
    /// Among the grid's.
    index: usize,
    width: usize,
}

impl FatesView {
    pub fn press(&mut self, key: &Key) -> bool {
        match key {
            Key::Left if self.older > 0 => self.newer += 1,
            Key::Right if self.newer > 0 => self.newer -= 1,
            _ => return false,
        }
        true
    }

    pub fn lay_out<'a>(&mut self, grid: &'a Grid, room: usize) -> Columns<'a> {
        let rows = || grid.rows.iter().filter(|row| !is_spared(row));
        let names = rows().map(|row| text_width(&row.label));
        let margin = names.max().unwrap_or(0).clamp(8, WIDEST_NAME) + 2 * GAP;
        self.newer = self.newer.min(grid.columns.len().saturating_sub(1));

        let mut shown = Vec::new();
        let mut used = margin;
        for (index, heading) in grid.columns.iter().enumerate().rev().skip(self.newer) {
            let lines = rows().filter_map(|row| row.cells.get(index)).flatten();
            let widths = lines.map(|line| width(&styled(line)));
            let width = widths.fold(text_width(heading), usize::max) + GAP;
            used += width;
            if used > room + GAP && !shown.is_empty() {
                break;
            }
            shown.insert(0, Column { index, width });
        }
        self.older = shown.first().map_or(0, |column| column.index);
        Columns { grid, margin, shown, room }
    }
}

impl Columns<'_> {
    /// Adds what each column holds to the words in the margin.
    fn line(&self, mut words: Words, cell: impl Fn(usize) -> Words) -> Words {
        let mut start = self.margin;
        for column in &self.shown {
            words.push(normal(spaces(start.saturating_sub(width(&words)))));
            words.extend(cell(column.index));
            start += column.width;
        }
        words
    }

    fn headings(&self) -> Words {
        let older = self.shown.first().map_or(0, |column| column.index);
        let newer = self.grid.columns.len() - older - self.shown.len();
        let corner = match (older, newer) {
            (0, 0) => self.grid.corner.clone(),
            (_, 0) => format!("← {older}"),
            (0, _) => format!("{newer} →"),
            _ => format!("← {older} {newer} →"),
        };
        self.line(vec![dim(format!("  {corner}"))], |index| vec![bold(&self.grid.columns[index])])
    }

    pub fn lines(&self, stop: Stop, selected: bool) -> Vec<Words> {
        let Stop::Person { row, has_headings } = stop else { return self.spared_lines(selected) };
        let mut lines = Vec::new();
        if has_headings {
            lines.push(self.headings());
        }
        let cells = self.shown.iter().filter_map(|column| row.cells.get(column.index));
        for depth in 0..cells.map(Vec::len).fold(1, usize::max) {
            let name = if depth == 0 { &*row.label } else { "" };
            let name = vec![normal(fitted(name, self.margin - 2 * GAP))];
            lines.push(self.line(marked(name, selected && depth == 0), |index| {
                let line = row.cells.get(index).and_then(|cell| cell.get(depth));
                line.map(|line| styled(line)).unwrap_or_default()
            }));
        }
        lines
    }

    fn spared_lines(&self, selected: bool) -> Vec<Words> {
        let spared = self.grid.rows.iter().filter(|row| is_spared(row));
        let names: Vec<&str> = spared.map(|row| &*row.label).collect();
        let words = vec![dim("Alive on every night: "), normal(names.join(", "))];
        wrap(&marked(words, selected), self.room, 4)
    }
}

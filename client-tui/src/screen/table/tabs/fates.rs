//! A grid of people by nights or by monsters, as lines of a list. It starts on the last columns.

use crate::screen::{key::Key, paint::*};
use garou_protocol::{Grid, GridRow, Panel, Role};

const WIDEST_NAME: usize = 24;
const GAP: usize = 2;

/// One stop of the selection.
#[derive(Clone, Copy)]
pub enum Stop<'a> {
    /// The first one carries the headings.
    Person(&'a GridRow, bool),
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
    let people = people.map(|(index, row)| Stop::Person(row, index == 0));
    people.chain(grid.rows.iter().any(is_spared).then_some(Stop::Spared)).collect()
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
    shown: Vec<(usize, usize)>,
    room: usize,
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
        let names = rows().map(|row| width(&[normal(&row.label)]));
        let margin = names.max().unwrap_or(0).clamp(8, WIDEST_NAME) + 2 * GAP;
        self.newer = self.newer.min(grid.columns.len().saturating_sub(1));
        let mut shown = Vec::new();
        let mut used = margin;
        for (index, heading) in grid.columns.iter().enumerate().rev().skip(self.newer) {
            let lines = rows().filter_map(|row| row.cells.get(index)).flatten();
            let widths = lines.map(|line| width(&styled(line)));
            let column = widths.fold(width(&[normal(heading)]), usize::max) + GAP;
            used += column;
            if used > room + GAP && !shown.is_empty() {
                break;
            }
            shown.insert(0, (index, column));
        }
        self.older = shown.first().map_or(0, |(index, _)| *index);
        Columns { grid, margin, shown, room }
    }
}

impl Columns<'_> {
    fn line(&self, mut words: Words, cell: impl Fn(usize) -> Words) -> Words {
        let mut start = self.margin;
        for (index, column) in &self.shown {
            words.push(normal(spaces(start.saturating_sub(width(&words)))));
            words.extend(cell(*index));
            start += column;
        }
        words
    }

    fn headings(&self) -> Words {
        let older = self.shown.first().map_or(0, |(index, _)| *index);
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
        let Stop::Person(row, is_first) = stop else {
            let spared = self.grid.rows.iter().filter(|row| is_spared(row));
            let names = Vec::from_iter(spared.map(|row| &*row.label)).join(", ");
            let words = vec![dim("Alive on every night: "), normal(names)];
            return wrap(&marked(words, selected), self.room, 4);
        };
        let line = |depth: usize| {
            let label = if depth == 0 { &*row.label } else { "" };
            let label = vec![normal(fitted(label, self.margin - 2 * GAP))];
            self.line(marked(label, selected && depth == 0), |index| {
                row.cells
                    .get(index)
                    .and_then(|cell| cell.get(depth))
                    .map(|line| styled(line))
                    .unwrap_or_default()
            })
        };
        let depth = self.shown.iter().filter_map(|(index, _)| row.cells.get(*index)).map(Vec::len);
        let lines = (0..depth.fold(1, usize::max)).map(line);
        is_first.then(|| self.headings()).into_iter().chain(lines).collect()
    }
}

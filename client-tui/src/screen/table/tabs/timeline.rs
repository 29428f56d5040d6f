//! Hours down, iterations across. It scrolls both ways, and starts on the newest iterations,
//! at what is new or else at what comes next.

use super::marks::is_marked;
use crate::screen::{key::Key, paint::*};
use garou_protocol::{Grid, GridRow, Line, Role};
use ratatui::layout::Rect;

const NARROWEST: usize = 22;
const WIDEST: usize = 40;
const GAP: usize = 2;
/// Nights are fetched this many at a time.
const WINDOW: usize = 8;

#[derive(Default)]
pub struct TimelineView {
    /// The first column on show, unless it follows the newest.
    left: Option<usize>,
    /// The first column when the newest is on show, as last drawn.
    last_left: usize,
    top: usize,
    is_scrolled: bool,
}

/// The first row with something new in the running iteration, else with something due, else the last.
fn row_that_matters(grid: &Grid) -> usize {
    let first_with = |holds: fn(&Line) -> bool| {
        grid.rows.iter().position(|row| row.cells.last().into_iter().flatten().any(holds))
    };
    first_with(is_marked)
        .or_else(|| first_with(|line| line.iter().any(|span| span.role == Role::Warning)))
        .unwrap_or(grid.rows.len().saturating_sub(1))
}

impl TimelineView {
    /// Of the latest, with a few to spare on the left.
    pub fn nights_wanted(&self) -> usize {
        self.left.map_or(WINDOW, |left| {
            (self.last_left.saturating_sub(left) + WINDOW).next_multiple_of(WINDOW)
        })
    }

    pub fn follow(&mut self) {
        self.is_scrolled = false;
    }

    pub fn press(&mut self, key: &Key) -> bool {
        let left = self.left.unwrap_or(self.last_left);
        match (key, key.rows()) {
            (Key::Left, _) if left > 0 => self.left = Some(left - 1),
            (Key::Right, _) if self.left.is_some() => {
                self.left = Some(left + 1).filter(|&left| left < self.last_left);
            }
            (_, Some(rows)) => {
                (self.top, self.is_scrolled) = (self.top.saturating_add_signed(rows), true)
            }
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, grid: &Grid) {
        let mut area = inset(area, 1);
        let label = |row: &GridRow| width(&[normal(&row.label)]);
        let margin = grid.rows.iter().map(label).max().unwrap_or(0).clamp(5, 12) + GAP;
        let room = usize::from(area.width).saturating_sub(margin);
        let shown = (room / NARROWEST).min(grid.columns.len()).max(1);
        let column = (room / shown).min(WIDEST);
        let unsent = grid.earlier as usize;
        self.last_left = unsent + grid.columns.len().saturating_sub(shown);
        let left = self.left.map_or(self.last_left, |left| left.clamp(unsent, self.last_left));

        let mut headings = take_top(&mut area, 1);
        let earlier = if left > 0 { format!("← {left}") } else { String::new() };
        canvas.put(take_left(&mut headings, margin), &[dim(earlier)]);
        if left < self.last_left {
            canvas.put_right(&mut headings, &[dim(format!("{} →", self.last_left - left))]);
        }
        let left = left - unsent;
        for heading in grid.columns.iter().skip(left).take(shown) {
            canvas.put(take_left(&mut headings, column), &[bold(heading)]);
        }

        let height = usize::from(area.height);
        let last = (!self.is_scrolled).then(|| row_that_matters(grid));
        let mut lines: Vec<(&GridRow, Words)> = Vec::new();
        for (index, row) in grid.rows.iter().enumerate() {
            let drawn = row_lines(row, left..left + shown, margin, column);
            lines.extend(drawn.into_iter().map(|line| (row, line)));
            if Some(index) == last {
                self.top = lines.len().saturating_sub(height);
            }
            if Some(index) >= last && lines.len() > self.top.saturating_add(height) {
                break;
            }
        }
        canvas.list(area, &mut self.top, lines.len(), None, |line| {
            (vec![lines[line].1.clone()], None)
        });
        // An hour that began above the screen is still named.
        if let Some((row, _)) = lines.get(self.top) {
            canvas.put(take_left(&mut area, margin), &[bold(fitted(&row.label, margin - 1))]);
        }
    }
}

/// A time of night with nothing in the columns on show takes no room.
fn row_lines(
    row: &GridRow,
    columns: std::ops::Range<usize>,
    margin: usize,
    column: usize,
) -> Vec<Words> {
    let cell = |index: usize| -> Vec<Words> {
        let lines = row.cells.get(index).into_iter().flatten();
        lines.flat_map(|line| wrap(&styled(line), column.saturating_sub(GAP), 1)).collect()
    };
    let cells: Vec<Vec<Words>> = columns.map(cell).collect();
    let line = |index: usize| {
        let mut words =
            vec![bold(if index == 0 { fitted(&row.label, margin - 1) } else { String::new() })];
        for (place, cell) in cells.iter().enumerate() {
            words.push(normal(spaces((margin + place * column).saturating_sub(width(&words)))));
            words.extend(cell.get(index).into_iter().flatten().cloned());
        }
        words
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

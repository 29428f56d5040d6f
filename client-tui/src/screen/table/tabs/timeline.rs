//! Hours down, iterations across. It scrolls both ways, and starts on the newest iterations,
//! at what is new or else at what comes next.

use crate::screen::{key::Key, paint::*};
use garou_protocol::{Grid, GridRow, Role};
use ratatui::layout::Rect;
use std::ops::Range;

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

/// The first row with something due in the running iteration, or else the last row.
fn next_to_come(grid: &Grid) -> usize {
    let has_something_due = |row: &GridRow| {
        let lines = row.cells.last().into_iter().flatten();
        lines.flatten().any(|span| span.role == Role::Warning)
    };
    grid.rows.iter().position(has_something_due).unwrap_or(grid.rows.len().saturating_sub(1))
}

/// The iterations that are on the screen.
struct Columns {
    /// Among the grid's.
    shown: Range<usize>,
    /// The room for the times of night.
    margin: usize,
    width: usize,
}

/// A row of the screen, and the time of night that it belongs to.
struct DrawnLine<'a> {
    time: &'a str,
    words: Words,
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
                self.top = self.top.saturating_add_signed(rows);
                self.is_scrolled = true;
            }
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, grid: &Grid, first_new: Option<usize>) {
        let mut area = inset(area, 1);
        let columns = self.lay_out(grid, area.width.into());
        self.draw_headings(canvas, take_top(&mut area, 1), grid, &columns);

        let in_sight = if self.is_scrolled {
            None
        } else {
            Some(first_new.unwrap_or_else(|| next_to_come(grid)))
        };
        let lines = self.scroll_through(grid, &columns, in_sight, area.height.into());
        canvas.list(area, &mut self.top, lines.len(), None, |index| {
            ListItem::row(lines[index].words.clone())
        });
        // An hour that began above the screen is still named.
        if let Some(line) = lines.get(self.top) {
            canvas.put(take_left(&mut area, columns.margin), &[columns.time_label(line.time)]);
        }
    }

    fn lay_out(&mut self, grid: &Grid, across: usize) -> Columns {
        let longest_time = grid.rows.iter().map(|row| text_width(&row.label)).max().unwrap_or(0);
        let margin = longest_time.clamp(5, 12) + GAP;
        let room = across.saturating_sub(margin);
        let count = (room / NARROWEST).min(grid.columns.len()).max(1);

        let unsent = grid.earlier as usize;
        self.last_left = unsent + grid.columns.len().saturating_sub(count);
        let left = self.left.map_or(self.last_left, |left| left.clamp(unsent, self.last_left));
        let first = left - unsent;
        Columns { shown: first..first + count, margin, width: (room / count).min(WIDEST) }
    }

    fn draw_headings(&self, canvas: &mut Canvas, mut row: Rect, grid: &Grid, columns: &Columns) {
        let left = grid.earlier as usize + columns.shown.start;
        let corner = take_left(&mut row, columns.margin);
        if left > 0 {
            canvas.put(corner, &[dim(format!("← {left}"))]);
        }
        if left < self.last_left {
            canvas.put_right(&mut row, &[dim(format!("{} →", self.last_left - left))]);
        }
        for heading in grid.columns.iter().skip(columns.shown.start).take(columns.shown.len()) {
            canvas.put(take_left(&mut row, columns.width), &[bold(heading)]);
        }
    }

    /// The lines down to the bottom of the screen, which is scrolled to show the row `in_sight`.
    fn scroll_through<'a>(
        &mut self,
        grid: &'a Grid,
        columns: &Columns,
        in_sight: Option<usize>,
        height: usize,
    ) -> Vec<DrawnLine<'a>> {
        let mut lines = Vec::new();
        for (index, row) in grid.rows.iter().enumerate() {
            let drawn = columns.row_lines(row).into_iter();
            lines.extend(drawn.map(|words| DrawnLine { time: &row.label, words }));
            if in_sight == Some(index) {
                self.top = lines.len().saturating_sub(height);
            }
            let is_settled = in_sight.is_none_or(|in_sight| index >= in_sight);
            if is_settled && lines.len() > self.top.saturating_add(height) {
                break;
            }
        }
        lines
    }
}

impl Columns {
    fn time_label(&self, time: &str) -> Piece {
        bold(fitted(time, self.margin - 1))
    }

    /// A time of night with nothing in the columns on show takes no room.
    fn row_lines(&self, row: &GridRow) -> Vec<Words> {
        let wrapped_cell = |index: usize| -> Vec<Words> {
            let lines = row.cells.get(index).into_iter().flatten();
            lines.flat_map(|line| wrap(&styled(line), self.width.saturating_sub(GAP), 1)).collect()
        };
        let cells: Vec<Vec<Words>> = self.shown.clone().map(wrapped_cell).collect();

        let line = |depth: usize| {
            let mut words = vec![self.time_label(if depth == 0 { &row.label } else { "" })];
            for (index, cell) in cells.iter().enumerate() {
                let start = self.margin + index * self.width;
                words.push(normal(spaces(start.saturating_sub(width(&words)))));
                words.extend(cell.get(depth).into_iter().flatten().cloned());
            }
            words
        };
        let deepest = cells.iter().map(Vec::len).max().unwrap_or(0);
        (0..deepest).map(line).collect()
    }
}

//! Hours down, iterations across. It scrolls both ways, and starts on the newest iterations.

use crate::screen::{key::Key, paint::*};
use garou_protocol::{Grid, GridRow};
use ratatui::layout::Rect;

const NARROWEST: usize = 22;
const WIDEST: usize = 40;
const GAP: usize = 2;

#[derive(Default)]
pub struct TimelineView {
    /// The first column on show, unless it follows the newest.
    left: Option<usize>,
    /// The first column when the newest is on show, as last drawn.
    last_left: usize,
    top: usize,
}

impl TimelineView {
    pub fn press(&mut self, key: &Key) -> bool {
        let left = self.left.unwrap_or(self.last_left);
        match (key, key.rows()) {
            (Key::Left, _) if left > 0 => self.left = Some(left - 1),
            (Key::Right, _) if self.left.is_some() => {
                self.left = Some(left + 1).filter(|&left| left < self.last_left);
            }
            (_, Some(rows)) => self.top = self.top.saturating_add_signed(rows),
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
        self.last_left = grid.columns.len().saturating_sub(shown);
        let left = self.left.map_or(self.last_left, |left| left.min(self.last_left));

        let mut headings = take_top(&mut area, 1);
        let earlier = if left > 0 { format!("← {left}") } else { String::new() };
        canvas.put(take_left(&mut headings, margin), &[dim(earlier)]);
        if left < self.last_left {
            canvas.put_right(&mut headings, &[dim(format!("{} →", self.last_left - left))]);
        }
        for heading in grid.columns.iter().skip(left).take(shown) {
            canvas.put(take_left(&mut headings, column), &[bold(heading)]);
        }

        let lines =
            grid.rows.iter().flat_map(|row| row_lines(row, left..left + shown, margin, column));
        let lines: Vec<Words> =
            lines.take(self.top.saturating_add(area.height.into()) + 1).collect();
        canvas
            .list(area, &mut self.top, lines.len(), None, |line| (vec![lines[line].clone()], None));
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

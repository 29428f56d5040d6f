//! A box of lines for this user alone: an answer, a notice, or the reset.

use crate::screen::{action::Action, key::Key, paint::*};
use ratatui::layout::Rect;

/// The line that shows what a reset showed.
pub const RECAP: &str = "recap";

#[derive(Default)]
pub struct Answer {
    title: String,
    lines: Vec<Words>,
    /// It takes all the room that there is, however short it is.
    pub fills: bool,
    /// The entry of the loop or sunrise that it tells of, which an undo may take back.
    pub reset: Option<String>,
    /// Kept for one width, since `log all` can be very long.
    wrapped: (usize, Vec<Words>),
    top: usize,
    /// As last drawn.
    pub overflows: bool,
}

impl Answer {
    pub fn new(title: impl Into<String>, lines: Vec<Words>) -> Self {
        Self { title: title.into(), lines, ..Self::default() }
    }

    pub fn is_recap(&self) -> bool {
        self.reset.is_some() || self.title == RECAP
    }

    pub fn add(&mut self, line: Words) {
        self.lines.push(line);
        self.wrapped = Default::default();
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }

    /// Takes what it needs from the bottom of the area.
    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        let room = usize::from(area.width).saturating_sub(4).max(8);
        if self.wrapped.0 != room {
            self.wrapped = (room, self.lines.iter().flat_map(|line| hanging(line, room)).collect());
        }
        let rows = &self.wrapped.1;
        let place = take_bottom(area, if self.fills { usize::MAX } else { rows.len() + 2 });
        self.overflows = rows.len() + 2 > place.height.into();
        let note = if self.overflows { "↑↓ scroll   Esc close" } else { "Esc close" };
        let inside = canvas.frame(place, &[bold(&self.title)], note);
        canvas.target(take_bottom(&mut place.clone(), 1), Action::Press(Key::Esc));
        canvas.list(inside, &mut self.top, rows.len(), None, |row| (vec![rows[row].clone()], None));
    }
}

//! A box of lines for this user alone: an answer, a notice, or the reset.

use crate::screen::{action::Action, key::Key, paint::*};
use ratatui::layout::Rect;

/// The verb that shows what a reset showed.
pub const RECAP: &str = "recap";

const MOST_ROWS_COUNTED: usize = 100;

fn room_inside(columns: u16) -> usize {
    usize::from(columns).saturating_sub(4).max(8)
}

#[derive(Default)]
pub enum AnswerKind {
    #[default]
    Lines,
    /// A word on what comes of this seat's act. It has no box, and goes when play goes on.
    Remark,
    /// Asked for, to be read out. It covers the log until the user closes it.
    Recap,
    /// The recap in the entry of a loop or a sunrise. It covers the log until play goes on.
    Reset { entry: String, fills: bool },
}

#[derive(Default)]
pub struct Answer {
    kind: AnswerKind,
    title: String,
    lines: Vec<Words>,
    /// Kept for one width, since `log all` can be very long.
    wrapped: Wrapped,
    top: usize,
    /// Play has gone on since it came.
    is_overtaken: bool,
    /// As last drawn.
    pub overflows: bool,
}

#[derive(Default)]
struct Wrapped {
    columns: usize,
    rows: Vec<Words>,
}

impl Answer {
    pub fn new(kind: AnswerKind, title: impl Into<String>, lines: Vec<Words>) -> Self {
        Self { kind, title: title.into(), lines, ..Self::default() }
    }

    pub fn is_recap(&self) -> bool {
        matches!(self.kind, AnswerKind::Recap | AnswerKind::Reset { .. })
    }

    pub fn is_a_remark(&self) -> bool {
        matches!(self.kind, AnswerKind::Remark)
    }

    fn frame_rows(&self) -> usize {
        if self.is_a_remark() { 0 } else { 2 }
    }

    /// It takes all the room that there is, however short it is.
    pub fn fills(&self) -> bool {
        matches!(self.kind, AnswerKind::Recap | AnswerKind::Reset { fills: true, .. })
    }

    pub fn reset_entry(&self) -> Option<&str> {
        let AnswerKind::Reset { entry, .. } = &self.kind else { return None };
        Some(entry)
    }

    /// It may have the room of the moves. A notice has no title, and was not asked for.
    pub fn comes_first(&self) -> bool {
        self.fills() || !self.is_overtaken && !self.title.is_empty() && !self.is_a_remark()
    }

    /// With its frame, as far as a screen could show.
    pub fn rows(&self, columns: u16) -> usize {
        let lines = self.lines.iter().take(MOST_ROWS_COUNTED);
        lines.map(|line| hanging(line, room_inside(columns)).len()).sum::<usize>()
            + self.frame_rows()
    }

    pub fn make_room_for_play(&mut self) {
        self.is_overtaken = true;
        if let AnswerKind::Reset { fills, .. } = &mut self.kind {
            *fills = false;
        }
    }

    pub fn add(&mut self, line: Words) {
        self.lines.push(line);
        self.wrapped = Wrapped::default();
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }

    /// Takes what it needs from the bottom of the area.
    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        let room = room_inside(area.width);
        if self.wrapped.columns != room {
            let rows = self.lines.iter().flat_map(|line| hanging(line, room)).collect();
            self.wrapped = Wrapped { columns: room, rows };
        }

        let rows = &self.wrapped.rows;
        if self.is_a_remark() {
            let mut place = inset(take_bottom(area, rows.len()), 1);
            canvas.put(take_left(&mut place, 2), &[command("→")]);
            return canvas.rows(place, rows);
        }
        if area.height < 3 {
            return;
        }
        let place = take_bottom(area, if self.fills() { usize::MAX } else { rows.len() + 2 });
        self.overflows = rows.len() + 2 > place.height.into();
        let note = if self.overflows { "↑↓ scroll   Esc close" } else { "Esc close" };
        let inside = canvas.frame(place, &[bold(&self.title)], note);
        canvas.on_click(take_bottom(&mut place.clone(), 1), Action::Press(Key::Esc));
        canvas
            .list(inside, &mut self.top, rows.len(), None, |row| ListItem::row(rows[row].clone()));
    }
}

//! An editor for a passage of prose. Closing it keeps the draft.

use crate::screen::{editor::Editor, key::Key, paint::*};
use ratatui::layout::{Position, Rect};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The hub takes this for the end of a paragraph.
const PARAGRAPH: &str = "¶";

const WRITE: &str = "write";
const WRITE_SECRETLY: &str = "secret write";

#[derive(Default)]
pub struct Passage {
    editor: Editor,
    is_open: bool,
    is_secret: bool,
    /// Each row's part of the text, as last drawn.
    rows: Vec<Range<usize>>,
}

impl Passage {
    pub fn is_opened_by(line: &str) -> bool {
        [WRITE, WRITE_SECRETLY].contains(&line.trim())
    }

    pub fn open(&mut self, line: &str) {
        let is_secret = line.trim() == WRITE_SECRETLY;
        if self.is_secret && !is_secret {
            // A secret draft must not turn up in a public passage.
            self.editor = Editor::default();
        }
        self.is_secret = is_secret;
        self.is_open = true;
    }

    pub fn is_shown(&self, is_on_show: bool) -> bool {
        self.is_open && !(self.is_secret && is_on_show)
    }

    /// Returns the line to send.
    pub fn press(&mut self, key: &Key) -> Option<String> {
        match key {
            Key::Esc => self.is_open = false,
            Key::Tab if !self.editor.is_empty() => return Some(self.finish()),
            Key::Enter => _ = self.editor.press(&Key::Text(PARAGRAPH.into())),
            Key::Text(text) => _ = self.editor.press(&Key::Text(text.replace("\n\n", PARAGRAPH))),
            Key::Up | Key::Down => {
                let row = self.cursor_row();
                let column = self.editor.cursor() - self.rows.get(row)?.start;
                let next = self.rows.get(row.checked_add_signed(key.rows()?)?)?;
                self.editor.move_to(next.end.min(next.start + column));
            }
            _ => _ = self.editor.press(key),
        }
        None
    }

    fn finish(&mut self) -> String {
        self.is_open = false;
        let draft = std::mem::take(&mut self.editor);
        let verb = if self.is_secret { WRITE_SECRETLY } else { WRITE };
        format!("{verb} {}", draft.text())
    }

    fn cursor_row(&self) -> usize {
        self.rows.iter().rposition(|row| row.start <= self.editor.cursor()).unwrap_or(0)
    }

    /// Breaks the text into rows of `room` columns.
    fn lay_out(&mut self, room: usize) {
        let mut start = 0;
        let mut used = 0;
        self.rows.clear();
        for (at, word) in self.editor.text().split_word_bound_indices() {
            if word == PARAGRAPH {
                self.rows.push(start..at);
                start = at + word.len();
                used = 0;
                continue;
            }
            if used > 0 && used + word.width() > room && word != " " {
                self.rows.push(start..at);
                start = at;
                used = 0;
            }
            used += word.width();
        }
        self.rows.push(start..self.editor.text().len());
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        self.lay_out(usize::from(area.width).saturating_sub(6));
        let title = if self.is_secret { "A secret passage" } else { "A passage" };
        let place = take_bottom(area, (self.rows.len() + 2).max(6));
        let keys = "Enter new paragraph   Tab send   Esc put aside";
        let inside = canvas.frame(place, &[command(title)], keys);
        if inside.is_empty() {
            canvas.cursor = None;
            return;
        }

        let text = self.editor.text();
        let row = self.cursor_row();
        let top = (row + 1).saturating_sub(inside.height.into());
        let shown: Vec<Words> =
            self.rows[top..].iter().map(|row| vec![normal(&text[row.clone()])]).collect();
        canvas.rows(inside, &shown);

        let before_cursor = &text[self.rows[row].start..self.editor.cursor()];
        let column = cells(before_cursor.width()).min(inside.width - 1);
        canvas.cursor = Some(Position::new(inside.x + column, inside.y + cells(row - top)));
    }
}

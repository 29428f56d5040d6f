//! An editor for a passage of prose. Closing it keeps the draft.

use crate::screen::{editor::Editor, key::Key, paint::*};
use ratatui::layout::{Position, Rect};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The hub takes this for the end of a paragraph.
const PARAGRAPH: &str = "¶";

#[derive(Default)]
pub struct Passage {
    editor: Editor,
    /// `write` or `secret write`, while it is open.
    verb: Option<String>,
    is_secret: bool,
    /// Each row's part of the text, as last drawn.
    rows: Vec<Range<usize>>,
}

impl Passage {
    pub fn is_opened_by(line: &str) -> bool {
        ["write", "secret write"].contains(&line.trim())
    }

    pub fn open(&mut self, line: &str) {
        // A secret draft must not turn up in a public passage.
        let is_secret = line.trim().starts_with("secret");
        if std::mem::replace(&mut self.is_secret, is_secret) && !is_secret {
            self.editor = Editor::default();
        }
        self.verb = Some(line.trim().into());
    }

    pub fn is_shown(&self, is_on_show: bool) -> bool {
        self.verb.is_some() && !(self.is_secret && is_on_show)
    }

    /// Returns the line to send.
    pub fn press(&mut self, key: &Key) -> Option<String> {
        let cursor = self.editor.cursor();
        let row = self.rows.iter().rposition(|row| row.start <= cursor).unwrap_or(0);
        match key {
            Key::Esc => self.verb = None,
            Key::Tab if !self.editor.is_empty() => {
                return Some(format!(
                    "{} {}",
                    self.verb.take()?,
                    std::mem::take(&mut self.editor).text()
                ));
            }
            Key::Enter => _ = self.editor.press(&Key::Text(PARAGRAPH.into())),
            Key::Text(text) => _ = self.editor.press(&Key::Text(text.replace("\n\n", PARAGRAPH))),
            Key::Up | Key::Down => {
                let own = self.rows.get(row)?;
                let next = self.rows.get(row.checked_add_signed(key.rows()?)?)?;
                self.editor.move_to(next.end.min(next.start + cursor - own.start));
            }
            _ => _ = self.editor.press(key),
        }
        None
    }

    fn lay_out(&mut self, room: usize) {
        let mut start = 0;
        let mut used = 0;
        self.rows.clear();
        for (at, word) in self.editor.text().split_word_bound_indices() {
            if word == PARAGRAPH || (used > 0 && used + word.width() > room && word != " ") {
                self.rows.push(start..at);
                start = if word == PARAGRAPH { at + word.len() } else { at };
                used = 0;
            }
            used += if word == PARAGRAPH { 0 } else { word.width() };
        }
        self.rows.push(start..self.editor.text().len());
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        self.lay_out(usize::from(area.width).saturating_sub(6));
        let title = if self.is_secret { "A secret passage" } else { "A passage" };
        let place = take_bottom(area, (self.rows.len() + 2).max(6));
        let inside = canvas.frame(
            place,
            &[command(title)],
            "Enter new paragraph   Tab send   Esc put aside",
        );
        let text = self.editor.text();
        let cursor = self.editor.cursor();
        let row = self.rows.iter().rposition(|row| row.start <= cursor).unwrap_or(0);
        let top = (row + 1).saturating_sub(inside.height.into());
        canvas.rows(
            inside,
            &Vec::from_iter(
                self.rows[top.min(row)..].iter().map(|row| vec![normal(&text[row.clone()])]),
            ),
        );
        let column =
            cells(text[self.rows[row].start..cursor].width()).min(inside.width.saturating_sub(1));
        canvas.cursor = (!inside.is_empty())
            .then(|| Position::new(inside.x + column, inside.y + cells(row.saturating_sub(top))));
    }
}

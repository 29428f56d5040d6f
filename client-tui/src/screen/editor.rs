//! One line of text being typed. It moves by grapheme and measures by width.

use super::{
    key::Key,
    paint::{Canvas, cells, normal, reversed},
};
use crate::words::safe;
use garou_protocol::MAX_REQUEST_BYTES;
use ratatui::layout::{Position, Rect};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: String,
    /// In bytes.
    cursor: usize,
    /// The whole text is shown as selected, until the next edit or move.
    pub is_selected: bool,
}

impl Editor {
    pub fn new(text: &str) -> Self {
        let text = safe(text).into_owned();
        Self { cursor: text.len(), text, is_selected: false }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// To the start of the character that has this byte.
    pub fn move_to(&mut self, at: usize) {
        self.cursor = self.text.floor_char_boundary(at);
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// A suggestion, which a letter or Backspace replaces whole.
    pub fn suggesting(text: &str) -> Self {
        Self { is_selected: !text.is_empty(), ..Self::new(text) }
    }

    /// As [`Self::press`], for a text that may be a suggestion.
    pub fn press_over(&mut self, key: &Key) -> bool {
        if self.is_selected && matches!(key, Key::Text(_) | Key::Backspace | Key::Delete) {
            *self = Self::default();
        }
        self.press(key)
    }

    /// Says whether the key was one for editing.
    pub fn press(&mut self, key: &Key) -> bool {
        let (before, after) = self.text.split_at(self.cursor);
        let left = before.len() - before.graphemes(true).next_back().map_or(0, str::len);
        let right = before.len() + after.graphemes(true).next().map_or(0, str::len);
        let word_left = before.trim_end().rfind(' ').map_or(0, |space| space + 1);
        let word_right =
            self.text.len() - after.trim_start().trim_start_matches(|c| c != ' ').len();
        match key {
            Key::Text(text) => {
                // What is cut off a huge paste leaves a line that is refused as too long.
                let text = safe(text);
                let room = MAX_REQUEST_BYTES.saturating_sub(self.text.len());
                let text = &text[..text.floor_char_boundary(room)];
                self.text.insert_str(self.cursor, text);
                self.cursor += text.len();
            }
            Key::Left => self.cursor = left,
            Key::Right => self.cursor = right,
            Key::WordLeft => self.cursor = word_left,
            Key::WordRight => self.cursor = word_right,
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Backspace => self.delete_to(left),
            Key::Delete => self.delete_to(right),
            Key::DeleteWord => self.delete_to(word_left),
            Key::DeleteToStart => self.delete_to(0),
            Key::DeleteToEnd => self.delete_to(self.text.len()),
            _ => return false,
        }
        self.is_selected = false;
        true
    }

    fn delete_to(&mut self, end: usize) {
        self.text.replace_range(self.cursor.min(end)..self.cursor.max(end), "");
        self.cursor = self.cursor.min(end);
    }

    /// Slides the text so that the terminal's own cursor is in the row.
    pub fn draw(&self, canvas: &mut Canvas, row: Rect) {
        if row.is_empty() {
            return;
        }
        let (before, after) = self.text.split_at(self.cursor);
        let room = usize::from(row.width).saturating_sub(if after.is_empty() { 1 } else { 4 });
        let mut start = self.cursor;
        let mut column = 0;
        for (index, grapheme) in before.grapheme_indices(true).rev() {
            if column + grapheme.width() > room {
                break;
            }
            start = index;
            column += grapheme.width();
        }
        let shown = &self.text[start..];
        canvas.put(row, &[if self.is_selected { reversed(shown) } else { normal(shown) }]);
        canvas.cursor = Some(Position::new(row.x + cells(column), row.y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, keys: &[Key]) -> String {
        let mut editor = Editor::new(text);
        for key in keys {
            assert!(editor.press(key));
        }
        editor.text
    }

    #[test]
    fn a_letter_and_its_marks_are_one_step() {
        assert_eq!(after("e\u{301}te\u{301}", &[Key::Backspace]), "e\u{301}t");
        assert_eq!(after("人e\u{301}", &[Key::Left, Key::Left, Key::Delete]), "e\u{301}");
    }

    #[test]
    fn words_are_skipped_and_deleted_whole() {
        assert_eq!(after("face the mill ", &[Key::WordLeft, Key::DeleteWord]), "face mill ");
        assert_eq!(
            after("a bc d", &[Key::Home, Key::WordRight, Key::WordRight, Key::DeleteToEnd]),
            "a bc"
        );
    }

    #[test]
    fn a_pasted_line_break_is_a_space() {
        assert_eq!(after("say", &[Key::Text("\nhi\x1b[A".into())]), "say hi[A");
    }
}

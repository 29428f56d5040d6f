//! Keys that wait for an answer from the hub, and those typed after them.

use crate::screen::{editor::Editor, key::Key};
use std::collections::VecDeque;

/// Each key has the status's target from when it was pressed.
#[derive(Default)]
pub struct KeyQueue(VecDeque<(Key, String)>);

impl KeyQueue {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, key: Key, target: &str) {
        self.0.push_back((key, target.into()));
    }

    pub fn front(&self) -> Option<&Key> {
        self.0.front().map(|(key, _)| key)
    }

    pub fn pop(&mut self) -> Option<(Key, String)> {
        self.0.pop_front()
    }

    pub fn drop_enters(&mut self) {
        self.0.retain(|(key, _)| *key != Key::Enter);
    }

    pub fn has_text(&self) -> bool {
        self.0.iter().any(|(key, _)| matches!(key, Key::Text(_)))
    }

    /// Typing shows at once, even while a Tab before it waits for its completion.
    pub fn preview(&self, mut line: Editor) -> Editor {
        for (key, _) in &self.0 {
            match key {
                Key::Enter | Key::Esc => line = Editor::default(),
                _ => _ = line.press(key),
            }
        }
        line
    }
}

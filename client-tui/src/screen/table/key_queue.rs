//! Keys that wait for an answer from the hub, and those typed after them.

use crate::screen::{editor::Editor, key::Key};
use std::collections::VecDeque;

pub struct QueuedKey {
    pub key: Key,
    /// The status's target when it was pressed.
    pub target: String,
}

#[derive(Default)]
pub struct KeyQueue {
    keys: VecDeque<QueuedKey>,
}

impl KeyQueue {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn push(&mut self, key: Key, target: &str) {
        self.keys.push_back(QueuedKey { key, target: target.into() });
    }

    pub fn front(&self) -> Option<&Key> {
        self.keys.front().map(|queued| &queued.key)
    }

    pub fn pop(&mut self) -> Option<QueuedKey> {
        self.keys.pop_front()
    }

    pub fn drop_enters(&mut self) {
        self.keys.retain(|queued| queued.key != Key::Enter);
    }

    pub fn has_text(&self) -> bool {
        self.keys.iter().any(|queued| matches!(queued.key, Key::Text(_)))
    }

    /// Typing shows at once, even while a Tab before it waits for its completion.
    pub fn preview(&self, mut line: Editor) -> Editor {
        for QueuedKey { key, .. } in &self.keys {
            match key {
                Key::Enter | Key::Esc => line = Editor::default(),
                _ => _ = line.press(key),
            }
        }
        line
    }
}

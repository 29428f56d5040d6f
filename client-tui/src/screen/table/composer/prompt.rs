//! The input line and its history.

use crate::screen::{editor::Editor, key::Key};

#[derive(Default)]
pub struct Prompt {
    pub editor: Editor,
    /// What the offer that the line came from was for. It goes when the line is cleared.
    pub target: Option<String>,
    /// Among the completions and the offers after them.
    pub selected: Option<usize>,
    pub top: usize,
    history: Vec<String>,
    /// The line of history on show, until it is edited.
    recalled: Option<usize>,
    /// The refused line that this one was typed over.
    typed_over: Option<String>,
    /// The line and history from before somebody else could see the screen.
    hidden: Option<Box<Self>>,
}

impl Prompt {
    pub fn new(history: Vec<String>) -> Self {
        Self { history, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        self.editor.text()
    }

    pub fn is_empty(&self) -> bool {
        self.editor.is_empty()
    }

    pub fn set(&mut self, text: &str) {
        self.editor = Editor::new(text);
        self.selected = None;
        self.recalled = None;
        self.typed_over = None;
        self.target = None;
    }

    pub fn reword(&mut self, text: &str) {
        let target = self.target.take();
        self.set(text);
        self.target = target;
    }

    /// Gives a refused line back selected, to be mended or typed over.
    pub fn give_back(&mut self, line: &str) {
        self.set(line);
        self.editor.is_selected = true;
    }

    /// Goes back to the line that was typed over. Says whether there was one.
    pub fn bring_back(&mut self) -> bool {
        let Some(line) = self.typed_over.take() else { return false };
        self.take();
        self.set(&line);
        true
    }

    /// Says whether the key was one for editing.
    pub fn edit(&mut self, key: &Key) -> bool {
        // No line starts with these, so they can only be meant to go on with this one.
        let starts_anew = matches!(key, Key::Text(text) if !text.starts_with([' ', ':', ',']));
        if self.editor.is_selected && starts_anew {
            self.typed_over = Some(self.take());
        }
        let edited = self.editor.press(key);
        if edited {
            self.selected = None;
            self.recalled = None;
            self.top = 0;
            if self.editor.is_empty() {
                self.target = None;
            }
        }
        edited
    }

    /// Empties the line. Up brings it back.
    pub fn take(&mut self) -> String {
        let line = self.text().to_owned();
        self.remember(&line);
        self.set("");
        line
    }

    /// Only in memory, so secret and refused lines may be here.
    pub fn remember(&mut self, line: &str) {
        if !line.trim().is_empty() && self.history.last().is_none_or(|last| last != line) {
            self.history.push(line.to_owned());
        }
    }

    pub fn forget_history(&mut self) {
        if self.is_recalling() {
            self.set("");
        }
        self.typed_over = None;
        self.history.clear();
        if let Some(hidden) = &mut self.hidden {
            hidden.forget_history();
        }
    }

    pub fn is_recalling(&self) -> bool {
        self.recalled.is_some()
    }

    /// Moves through the history. Past its newest line, the prompt is empty.
    pub fn recall(&mut self, by: isize) {
        let from = self.recalled.unwrap_or(self.history.len());
        let index = from.saturating_add_signed(by);
        let line = self.history.get(index).cloned();
        self.set(line.as_deref().unwrap_or_default());
        self.recalled = line.is_some().then_some(index);
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden.is_some()
    }

    /// If a line is hidden already, it stays the one to come back, and this one joins its history.
    pub fn hide(&mut self) {
        let mut shown = std::mem::take(self);
        self.hidden = Some(match shown.hidden.take() {
            Some(mut earlier) => {
                shown.take();
                earlier.history.append(&mut shown.history);
                earlier
            }
            None => Box::new(shown),
        });
    }

    pub fn unhide(&mut self) {
        let Some(hidden) = self.hidden.take() else { return };
        self.history.splice(..0, hidden.history);
        self.recalled = None;
        if self.is_empty() {
            self.editor = hidden.editor;
            self.target = hidden.target;
        } else {
            self.remember(hidden.editor.text());
        }
    }
}

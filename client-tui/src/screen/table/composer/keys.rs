//! What keys do to the line and the form.

use super::{Composer, FormWanted};
use crate::{
    screen::{
        action::{Action, Choice, Response},
        key::{Key, stepped},
    },
    seat::Table,
    words::is_bare,
};

impl Composer {
    /// Whether the key needs a hint that is on its way. Text alone never waits, but a quick Tab must
    /// complete the line as it is and not as it was.
    pub fn needs_hint_for(&self, table: &Table, key: &Key) -> bool {
        let uses_hint = match key {
            _ if self.form_wanted == FormWanted::Yes => true,
            Key::Tab => true,
            Key::Left | Key::Right => self.form.is_some(),
            Key::Up | Key::Down => self.form.is_none() && !self.prompt.is_recalling(),
            _ => false,
        };
        uses_hint && self.hints.is_awaited() && self.fresh_hint(table).is_none()
    }

    /// Before any key, with the status's target from when it was pressed.
    pub fn begin_key(&mut self, target: String) {
        self.aim.seen = target;
        self.form_wanted = FormWanted::No;
    }

    /// Closes the nearest of the question, the form, the selection and the line, if there is any.
    pub fn escape(&mut self, table: &Table) -> bool {
        if self.feedback.confirmation.take().is_some() {
            return true;
        }
        if self.form.is_none() {
            return self.prompt.selected.take().is_some() || !self.prompt.take().is_empty();
        }
        let line = self.fresh_hint(table).map(|hint| hint.line.clone());
        self.prompt.remember(&line.unwrap_or_default());
        self.form = None;
        self.set_aside = None;
        self.prompt.selected = None;
        true
    }

    /// The line is a yes or a no, or on its way to being one.
    pub fn could_answer(&self) -> bool {
        self.form.is_none() && (self.is_start_of("yes") || self.is_start_of("no"))
    }

    fn is_start_of(&self, word: &str) -> bool {
        (0..=word.len()).any(|end| is_bare(self.prompt.text(), &word[..end]))
    }

    /// Enter, when a question is open.
    pub fn answer_question(&mut self) -> Response {
        let response = match self.feedback.confirmation.take() {
            Some(asked) if self.is_start_of("yes") => Response::Act(asked.yes),
            Some(_) if self.is_start_of("no") => Response::Handled,
            _ => return Response::Ignored,
        };
        self.prompt.set("");
        response
    }

    pub fn press_in_form(&mut self, table: &Table, key: &Key) -> Option<Action> {
        let offers = &self.feedback.offers;
        match (key, self.remedy()) {
            (Key::Enter, Some(index)) => return Some(Action::Offer(offers[index].clone())),
            (Key::Tab, Some(index)) if offers.len() > 1 => {
                self.prompt.selected = stepped(Some(index), 1, offers.len());
                return None;
            }
            _ => {}
        }
        self.prompt.selected = None;
        self.feedback.refusal = None;
        let hint = self.fresh_hint(table).cloned();
        let form = self.form.as_mut()?;
        match (key, form.next_stop()) {
            (Key::Enter, Some(field)) => form.focus_on(field),
            (Key::Enter, None) => return Some(Action::Submit),
            _ => form.press(key, hint.as_ref()),
        }
        None
    }

    pub fn focus_field(&mut self, index: usize) {
        if let Some(form) = &mut self.form {
            form.focus_on(index);
        }
    }

    pub fn pick_value(&mut self, index: usize) {
        if let Some(form) = &mut self.form {
            form.pick(index, self.hints.latest());
        }
    }

    /// Says whether there was a line to bring back.
    pub fn recall_last(&mut self) -> bool {
        self.prompt.recall(-1);
        self.prompt.is_recalling()
    }

    /// During a search, the arrows are left to its results.
    pub fn press_in_line(&mut self, table: &Table, key: &Key, choices: Vec<Choice>) -> Response {
        match key {
            Key::Up | Key::Down if self.prompt.is_recalling() => {
                self.prompt.recall(key.rows().unwrap_or(0))
            }
            Key::Up if self.prompt.selected.is_none() && self.prompt.bring_back() => {}
            Key::Up | Key::Down if self.search().is_some() => return Response::Ignored,
            Key::Up | Key::Down | Key::BackTab => {
                let by = key.rows().unwrap_or(-1);
                self.prompt.selected = stepped(self.prompt.selected, by, choices.len());
            }
            Key::Tab if self.fresh_hint(table).is_none() => {}
            Key::Tab => {
                let chosen = choices.into_iter().nth(self.prompt.selected.unwrap_or(0));
                // Tab only ever rewords. Nothing is sent without Enter.
                match chosen.map(|choice| choice.action) {
                    Some(Action::Offer(offer)) => self.fill(&offer),
                    Some(action) => return Response::Act(action),
                    None => {}
                }
            }
            Key::RealDie if !self.prompt.is_empty() => {
                self.reword(&format!("{} rolled=", self.prompt.text().trim_end()))
            }
            _ => {
                let has_edited = self.prompt.edit(key);
                if has_edited && self.feedback.refusal.take().is_some() {
                    self.feedback.offers.clear();
                }
            }
        }
        Response::Handled
    }
}

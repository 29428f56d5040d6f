//! What the hub's answers, and the curtain, do to the act being put together.

use super::{Composer, Feedback, Form, FormWanted};
use crate::{
    kinds::{EntryKind, has_undo},
    seat::{Client, Table},
};
use garou_protocol::{Entry, Hint, Play};

impl Composer {
    pub fn request_hint(&mut self, client: &mut Client) {
        self.hints.want(self.typing(client.table()), client);
    }

    pub fn receive_hint(&mut self, hint: Hint) {
        self.hints.receive(hint);
    }

    pub fn forget_hints(&mut self) {
        self.hints.forget();
    }

    pub fn follow_news(&mut self, table: &Table, entries: &[Entry]) {
        self.hints.invalidate();
        self.acting.drop_if_unplayable(&table.status);
        let turns_back = EntryKind::Reset.is_among(entries) || has_undo(entries);
        if self.feedback.refusal.is_none() && turns_back {
            self.feedback.offers.clear();
        }
    }

    /// Goes back to the form that was set aside, if nothing else has the user's attention.
    pub fn resume_form(&mut self, table: &Table, is_free: bool) {
        if self.form.is_none()
            && let Some(form) = self.set_aside.take().filter(|_| is_free && self.prompt.is_empty())
        {
            self.open_form(table, &form.act(), form.target);
        }
    }

    pub fn give_back(&mut self, table: &Table, play: &Play, cause: String) {
        let target = self.aim.after_refusal(play);
        if !play.act.as_ref().is_some_and(|act| self.open_form(table, act, target.clone())) {
            self.prompt.give_back(&play.line);
            self.prompt.target = target;
            self.form_wanted = FormWanted::IfIncomplete;
        }
        self.feedback.refusal = Some(cause);
    }

    pub fn open_wanted_form(&mut self, table: &Table) {
        let Some(hint) = self.fresh_hint(table).filter(|_| self.form_wanted != FormWanted::No)
        else {
            return;
        };
        // An offer is taken as it stands. A typed verb is like one from the menu.
        let is_offer = self.form_wanted == FormWanted::Yes;
        let open = if is_offer { Self::open_form } else { Self::open_likeliest_form };
        let act = hint.act.clone().filter(|_| hint.incomplete || is_offer);
        let target = self.prompt.target.clone();
        self.form_wanted = FormWanted::No;
        if act.is_some_and(|act| open(self, table, &act, target)) {
            self.feedback.refusal = None;
            self.feedback.offers.clear();
        }
    }

    /// Puts the line, the form and the history out of sight.
    pub fn hide(&mut self) {
        if let Some(form) = self.form.take() {
            self.hidden_form.get_or_insert(form);
        }
        self.prompt.hide();
        self.hints.forget();
        self.feedback = Feedback::default();
        self.set_aside = None;
    }

    pub fn unhide(&mut self) {
        self.prompt.unhide();
        if self.is_idle() {
            self.form = self.hidden_form.take();
        }
    }

    pub fn drop_hubs_words(&mut self) {
        self.form.iter_mut().chain(&mut self.hidden_form).for_each(Form::forget_choices);
        self.hints.forget();
        self.feedback = Feedback::default();
    }

    pub fn forget_history(&mut self) {
        self.prompt.forget_history();
        self.set_aside = None;
    }
}

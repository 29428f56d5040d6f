//! What the hub's answers, and the curtain, do to the act being put together.

use super::{Composer, Feedback, FormWanted};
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
        if self.form.is_some() {
            return;
        }
        let set_aside = self.set_aside.take();
        if is_free
            && self.prompt.is_empty()
            && let Some(form) = set_aside
        {
            self.open_form(table, &form.act(), form.target);
        }
    }

    /// Puts a refused act back to be mended, as the form or the line that it was.
    pub fn give_back(&mut self, table: &Table, play: &Play, cause: String) {
        let target = self.aim.after_refusal(play);
        let has_form = match &play.act {
            Some(act) => self.open_form(table, act, target.clone()),
            None => false,
        };
        if !has_form {
            self.prompt.give_back(&play.line);
            self.prompt.target = target;
            self.form_wanted = FormWanted::IfIncomplete;
        }
        self.feedback.refusal = Some(cause);
    }

    /// Turns the line into its form, once the hub has said what its fields are.
    pub fn open_wanted_form(&mut self, table: &Table) {
        if self.form_wanted == FormWanted::No {
            return;
        }
        let Some(hint) = self.fresh_hint(table) else { return };
        let is_offer = self.form_wanted == FormWanted::Yes;
        let act = if is_offer || hint.incomplete { hint.act.clone() } else { None };
        self.form_wanted = FormWanted::No;
        let Some(act) = act else { return };

        // An offer is taken as it stands. A typed verb is like one from the menu.
        let target = self.prompt.target.clone();
        let has_opened = if is_offer {
            self.open_form(table, &act, target)
        } else {
            self.open_likeliest_form(table, &act, target)
        };
        if has_opened {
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
        for form in self.form.iter_mut().chain(&mut self.hidden_form) {
            form.forget_choices();
        }
        self.hints.forget();
        self.feedback = Feedback::default();
    }

    pub fn forget_history(&mut self) {
        self.prompt.forget_history();
        self.set_aside = None;
    }
}

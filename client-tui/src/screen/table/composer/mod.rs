//! The act being put together, as a line or a form, with the hub's hints and verdict on it.

mod acting;
mod aim;
mod draw;
mod events;
mod form;
mod keys;
mod prompt;

pub use acting::Acting;

use super::{
    moves::numbered,
    own_lines::OwnLine,
    requests::{Hints, Search},
};
use crate::{
    screen::action::{Action, Choice},
    seat::Table,
};
use aim::Aim;
use form::Form;
use garou_protocol::{Act, Hint, Offer, Play, Source, Typing};
use prompt::Prompt;

/// What follows it narrows the list of locks.
pub const FIND_A_LOCK: &str = "locks ";

/// A question that waits for a yes or a no.
pub struct Confirmation {
    pub question: String,
    pub yes: Action,
}

/// What came of the last act.
#[derive(Default)]
pub struct Feedback {
    pub confirmation: Option<Confirmation>,
    pub refusal: Option<String>,
    /// The ways out of the last refusal.
    pub offers: Vec<Offer>,
}

/// Whether the next hint for the line opens its form.
#[derive(Clone, Copy, Default, PartialEq)]
enum FormWanted {
    #[default]
    No,
    IfIncomplete,
    Yes,
}

#[derive(Default)]
pub struct Composer {
    pub acting: Acting,
    pub feedback: Feedback,
    prompt: Prompt,
    form: Option<Form>,
    form_wanted: FormWanted,
    /// A refused form, to come back to once the card that it lacked is made.
    set_aside: Option<Form>,
    /// The form from before somebody else could see the screen.
    hidden_form: Option<Form>,
    hints: Hints,
    aim: Aim,
}

/// How things stand.
impl Composer {
    pub fn new(history: Vec<String>) -> Self {
        Self { prompt: Prompt::new(history), ..Self::default() }
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    pub fn form(&self) -> Option<&Form> {
        self.form.as_ref()
    }

    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    pub fn is_idle(&self) -> bool {
        self.prompt.is_empty() && self.form.is_none()
    }

    /// What is being typed, as a question for the hub.
    pub fn typing(&self, table: &Table) -> Option<Typing> {
        let captured = self.form.as_ref().map_or(&self.prompt.target, |form| &form.target);
        let pc = self.acting.name(&table.status);
        let target = captured.clone().unwrap_or_default();
        let typing = Typing { pc, target, ..Typing::default() };
        match &self.form {
            Some(form) => {
                Some(Typing { act: Some(form.act()), field: form.field_name(), ..typing })
            }
            None if self.prompt.text().trim().is_empty() => None,
            None if numbered(self.prompt.text()).is_some() || self.lock_words().is_some() => None,
            None => Some(Typing { line: self.prompt.text().into(), ..typing }),
        }
    }

    /// The hint for exactly what is typed now.
    fn fresh_hint(&self, table: &Table) -> Option<&Hint> {
        self.hints.answer_to(&self.typing(table)?)
    }

    /// Which of a refusal's offers Enter takes, while the refused form is untouched.
    pub fn remedy(&self) -> Option<usize> {
        let Feedback { confirmation, refusal, offers } = &self.feedback;
        if self.form.is_none() || refusal.is_none() || confirmation.is_some() {
            return None;
        }
        let last = offers.len().checked_sub(1)?;
        Some(self.prompt.selected.unwrap_or(0).min(last))
    }

    pub fn search(&self) -> Option<Search> {
        if self.form.is_some() {
            return None;
        }
        if let Some(words) = self.lock_words() {
            return Some(Search::Locks(words.into()));
        }
        let act = self.hints.latest()?.act.as_ref().filter(|act| act.verb == "find")?;
        act.fields.values().next().cloned().map(Search::Everything)
    }

    fn lock_words(&self) -> Option<&str> {
        self.prompt.text().strip_prefix(FIND_A_LOCK)
    }

    pub fn completions(&self) -> Vec<Choice> {
        let typed = self.prompt.text();
        if self.form.is_some() || self.prompt.is_recalling() {
            return Vec::new();
        }
        let mut listed = Vec::new();
        let mut add = |label: &str, about: &str, text: &str| {
            if text != typed {
                listed.push(Choice::new(label, about, Action::Reword(text.into())));
            }
        };
        for completion in self.hints.latest().into_iter().flat_map(|hint| &hint.completions) {
            add(&completion.label, &completion.about, &completion.text);
        }
        for own in OwnLine::ALL {
            if typed.len() > 2 && own.line().starts_with(typed) {
                add(own.line(), own.about(), own.line());
            }
        }
        listed
    }
}

/// What the user chooses. Whatever is to be sent is returned.
impl Composer {
    /// With no `captured` target, the act is for what the user saw.
    pub fn play(&mut self, table: &Table, line: String, captured: Option<String>) -> Play {
        let pc = self.acting.name(&table.status);
        let target = self.aim.for_sending(captured);
        Play { line, ask_first: true, pc, target, ..Play::default() }
    }

    /// A whole offer is sent, and a partial one opens its form.
    pub fn take_offer(&mut self, table: &Table, offer: Offer) -> Option<Play> {
        let target = Some(self.aim.capture(&offer));
        if !offer.ready {
            let refused = if self.remedy().is_some() { self.form.take() } else { None };
            self.begin_line(&offer.line);
            self.prompt.target = target;
            self.set_aside = refused;
            self.form_wanted = FormWanted::Yes;
            return None;
        }
        // An offer that mends a refused line takes its place.
        if self.feedback.refusal.is_some() {
            self.prompt.take();
            self.form = None;
        }
        self.prompt.remember(&offer.line);
        Some(self.play(table, offer.line, target))
    }

    /// An offer that rewords an offer, and has no target of its own, is for the same thing.
    pub fn fill(&mut self, offer: &Offer) {
        if self.prompt.target.is_none() || !offer.target.is_empty() {
            self.prompt.target = Some(self.aim.capture(offer));
        }
        self.reword(&offer.line);
    }

    pub fn reword(&mut self, line: &str) {
        self.prompt.reword(line);
        self.feedback.refusal = None;
    }

    /// Whatever was being typed goes into the history.
    pub fn begin_line(&mut self, line: &str) {
        self.prompt.take();
        self.prompt.set(line);
        self.hints.forget();
        self.form = None;
        self.set_aside = None;
        self.feedback.refusal = None;
    }

    pub fn clear_line(&mut self) {
        self.prompt.take();
    }

    /// A move's number is not worth a place in the history.
    pub fn drop_number(&mut self) {
        if numbered(self.prompt.text()).is_some() {
            self.prompt.set("");
        }
    }

    /// A verb that has no form is sent at once.
    pub fn choose_verb(&mut self, table: &Table, verb: String) -> Option<Play> {
        let act = Act { verb, ..Act::default() };
        if self.open_likeliest_form(table, &act, None) {
            return None;
        }
        Some(self.play(table, act.verb, None))
    }

    /// A line with a part missing opens its form instead.
    pub fn send_line(&mut self, table: &Table) -> Option<Play> {
        let incomplete = self.fresh_hint(table).filter(|hint| hint.incomplete);
        let act = incomplete.and_then(|hint| hint.act.clone());
        let target = self.prompt.target.clone();
        if let Some(act) = act
            && self.open_likeliest_form(table, &act, target.clone())
        {
            return None;
        }
        let line = self.prompt.take();
        Some(self.play(table, line, target))
    }

    /// It joins the history, since a question about it may be answered with no.
    pub fn send_passage(&mut self, table: &Table, line: String) -> Play {
        self.prompt.remember(&line);
        self.play(table, line, None)
    }

    pub fn submit(&mut self, table: &Table) -> Option<Play> {
        let line = self.fresh_hint(table).map(|hint| hint.line.clone()).unwrap_or_default();
        let form = self.form.take()?;
        self.prompt.remember(&line);
        Some(Play { act: Some(form.act()), ..self.play(table, line, form.target) })
    }

    /// The hub's own offer of a bare verb knows whom it is likeliest to be about.
    fn open_likeliest_form(&mut self, table: &Table, act: &Act, target: Option<String>) -> bool {
        let is_bare = act.fields.is_empty() && !act.secret && target.is_none();
        let is_filled_in = |offer: &&Offer| {
            let is_standing = matches!(offer.source, Source::Everyday | Source::Waiting);
            let has_fields = offer.line.trim_end() != offer.verb;
            offer.verb == act.verb && is_standing && has_fields && !offer.ready
        };
        if is_bare && let Some(offer) = table.status.offers.iter().find(is_filled_in) {
            return self.take_offer(table, offer.clone()).is_none();
        }
        self.open_form(table, act, target)
    }

    /// Says whether the act's verb has a form.
    fn open_form(&mut self, table: &Table, act: &Act, target: Option<String>) -> bool {
        let mut verbs = table.catalogue.iter();
        let Some(verb) = verbs.find(|verb| verb.name == act.verb && !verb.fields.is_empty()) else {
            return false;
        };
        self.form = Some(Form::new(verb, act, target));
        // The same verb again is that form, corrected.
        self.set_aside.take_if(|earlier| earlier.act().verb == act.verb);
        self.prompt.set("");
        self.hints.forget();
        true
    }
}

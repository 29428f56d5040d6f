//! What a click or a menu can do. Both lead here, so they never differ.

use super::{key::Key, page::Page, text::Words};
use crate::seat::Leaving;
use garou_protocol::{Offer, Pending, Play};

#[derive(Clone, Debug)]
pub enum Action {
    Press(Key),
    /// Sends the line if it is ready, and otherwise opens its form.
    Offer(Offer),
    /// Puts an offer in the line, to be read before it is sent.
    Fill(Offer),

    /// Replaces the words of the line being typed.
    Reword(String),
    /// Opens a verb's form.
    Verb(String),
    /// Opens the menu of a group of verbs.
    Verbs(String),
    Menu,
    /// The menu, from the first move that Now does not show.
    MoreMoves,
    ScreenMenu,
    Open(Page),
    /// Takes one of the moves on Now, by where it was drawn.
    Move(usize),
    /// Starts a line for the user to go on with.
    BeginLine(&'static str),
    /// By card id. `None` goes back to oneself.
    ActAs(Option<String>),
    /// Goes to a card, or to its actions when it is open already.
    Card(String),
    /// Selects a row, and opens what can be done with it.
    Row(usize),
    /// The same for a place on the map, by its card's id.
    Place(String),
    /// Shows another night, by the words that ask for it.
    Night(String),
    /// Ticks one of the open menu's choices.
    Tick(usize),
    Field(usize),
    /// One of a field's values.
    Pick(usize),
    SendLine,
    SendPassage(String),
    Submit,
    /// Shows a title and lines in a box that scrolls.
    Read {
        title: String,
        lines: Vec<Words>,
    },

    Mouse(bool),
    Guide(bool),
    /// Sends an act that has been confirmed.
    GoAhead(Play),
    /// Leaves, asking first if that would stop the table or lose a line.
    Quit(Leaving),
    /// Leaves, offering first to forget a seat that was opened with the key.
    ChooseHowToLeave,
    Leave(Leaving),
    /// Opens a menu of these.
    Submenu {
        title: String,
        choices: Vec<Choice>,
    },
    /// Asks the hub for a panel, and opens a menu of its offers.
    ActionsOf {
        panel: &'static str,
        words: String,
    },
    /// Stops the pending item with this id from waiting.
    PutAway(String),
}

impl Action {
    /// Sends this line as it is.
    pub fn line(line: impl Into<String>) -> Self {
        Self::Offer(Offer { line: line.into(), ready: true, ..Offer::default() })
    }
}

/// What a part of the screen made of a key.
pub enum Response {
    Ignored,
    Handled,
    Act(Action),
}

impl Response {
    pub fn action(self) -> Option<Action> {
        let Self::Act(action) = self else { return None };
        Some(action)
    }
}

/// An action, as it is offered.
#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    /// What it costs and risks, which is never cut short.
    pub note: String,
    /// Shown as far as it fits, if there is no note.
    pub about: String,
    pub action: Action,
}

impl Choice {
    pub fn new(label: impl Into<String>, about: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), action }
    }

    pub fn offer(&self) -> Option<&Offer> {
        let Action::Offer(offer) = &self.action else { return None };
        Some(offer)
    }

    pub fn is_fatal(&self) -> bool {
        self.offer().is_some_and(|offer| offer.fatal)
    }

    /// The way to settle it with no act, if it has one.
    pub fn put_away(pending: &Pending) -> Option<Self> {
        let action = || Action::PutAway(pending.id.clone());
        pending.may_put_away.then(|| Self::new("put it away", "it stops waiting for you", action()))
    }
}

pub fn choices<'a>(offers: impl IntoIterator<Item = &'a Offer>) -> Vec<Choice> {
    offers.into_iter().map(Choice::from).collect()
}

impl From<&Offer> for Choice {
    /// One with no label shows the line that it stands for.
    fn from(offer: &Offer) -> Self {
        let line = format!("{}{}", offer.line, if offer.ready { "" } else { "…" });
        let label = if offer.label.is_empty() { &line } else { &offer.label };

        Self { note: offer.note.clone(), ..Self::new(label, "", Action::Offer(offer.clone())) }
    }
}

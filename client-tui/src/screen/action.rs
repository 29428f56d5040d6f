//! What a click or a menu can do. Both lead here, so they never differ.

use super::{key::Key, paint::Words};
use crate::seat::Leaving;
use garou_protocol::{Offer, Play};

#[derive(Clone, Debug)]
pub enum Action {
    Press(Key),
    /// Sends the line if it is ready, and otherwise opens its form.
    Offer(Offer),
    /// Puts an offer in the line, to be read before it is sent.
    Fill(Offer),
    /// Opens a menu of offers, under a title.
    Choose(String, Vec<Offer>),
    /// Replaces the words of the line being typed.
    Reword(String),
    /// Opens a verb's form.
    Verb(String),
    /// Opens the menu of a group of verbs.
    Verbs(String),
    Menu,
    ScreenMenu,
    Tab(usize),
    /// By card id. `None` goes back to oneself.
    ActAs(Option<String>),
    /// Goes to a card, or to its actions when it is open already.
    Card(String),
    /// Selects a row, or opens it when it is selected already.
    Row(usize),
    /// Selects a lane's step on the board, and opens the ways to change it.
    Step(usize, usize),
    /// Ticks one of the open menu's choices.
    Tick(usize),
    Field(usize),
    /// One of a field's values.
    Pick(usize),
    SendLine,
    SendPassage(String),
    Submit,
    /// Shows a title and lines in a box that scrolls.
    Read(String, Vec<Words>),
    LookBack,
    Mouse(bool),
    Steps(bool),
    /// Sends an act that has been confirmed.
    GoAhead(Play),
    /// Leaves, asking first if that would stop the table or lose a line.
    Quit(Leaving),
    /// Leaves, offering first to forget a seat that was opened with the key.
    ChooseHowToLeave,
    Leave(Leaving),
    /// Opens a menu of these.
    Submenu(String, Vec<Choice>),
    /// Asks for the panel with this name and these words, and opens a menu of its offers.
    ActionsOf(&'static str, String),
    /// Stops the matter with this id from waiting.
    PutAway(String),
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
    pub about: String,
    pub action: Action,
}

impl Choice {
    pub fn new(label: impl Into<String>, about: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), about: about.into(), action }
    }

    /// Something that the line does when it is sent.
    pub fn line(label: impl Into<String>, line: impl Into<String>) -> Self {
        Self::from(&Offer {
            label: label.into(),
            line: line.into(),
            ready: true,
            ..Offer::default()
        })
    }
}

pub fn choices<'a>(offers: impl IntoIterator<Item = &'a Offer>) -> Vec<Choice> {
    offers.into_iter().map(Choice::from).collect()
}

impl From<&Offer> for Choice {
    /// It shows the line that it stands for, so that choosing teaches typing.
    fn from(offer: &Offer) -> Self {
        let line = format!("{}{}", offer.line, if offer.ready { "" } else { "…" });
        let label = if offer.label.is_empty() { &line } else { &offer.label };
        let about = if *label == line { "" } else { &line };
        Self::new(label, about, Action::Offer(offer.clone()))
    }
}

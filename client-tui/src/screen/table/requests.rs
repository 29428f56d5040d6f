//! Hints and panels. One question of each kind is in flight at a time, and the next is whatever is
//! wanted by then, so fast typing and busy tables never build a queue.

use crate::seat::Client;
use garou_protocol::{Hint, Panel, Request, Typing, WantedPanel};
use std::collections::HashMap;

/// The last answer to a question that keeps changing.
struct Exchange<Question, Answer> {
    asked: Option<Question>,
    answered: Option<(Question, Answer)>,
    /// The table has changed since the last question went.
    stale: bool,
}

impl<Question, Answer> Default for Exchange<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, answered: None, stale: false }
    }
}

impl<Question: PartialEq, Answer> Exchange<Question, Answer> {
    fn answer_to(&self, question: &Question) -> Option<&Answer> {
        self.answered.as_ref().filter(|(asked, _)| asked == question).map(|(_, answer)| answer)
    }

    /// Asks, unless a question is in flight or the answer is known. `ask` says whether it went.
    fn want(&mut self, question: Question, ask: impl FnOnce(&Question) -> bool) {
        let is_due = self.asked.is_none() && (self.stale || self.answer_to(&question).is_none());
        if is_due && ask(&question) {
            self.asked = Some(question);
            self.stale = false;
        }
    }

    fn receive(&mut self, answer: Answer) {
        if let Some(question) = self.asked.take() {
            self.answered = Some((question, answer));
        }
    }

    fn latest(&self) -> Option<&Answer> {
        self.answered.as_ref().map(|(_, answer)| answer)
    }
}

#[derive(Default)]
pub struct Hints {
    exchange: Exchange<Typing, Hint>,
    count: u32,
}

impl Hints {
    pub fn want(&mut self, typing: Option<Typing>, client: &mut Client) {
        let Some(typing) = typing else { return self.forget() };
        self.exchange.want(typing, |typing| {
            self.count = self.count.wrapping_add(1);
            client.ask(Request::Typing(Typing { count: self.count, ..typing.clone() }))
        });
        if self.exchange.asked.is_none() && self.exchange.stale {
            self.forget();
        }
    }

    pub fn receive(&mut self, hint: Hint) {
        if hint.count == self.count {
            self.exchange.receive(hint);
        }
    }

    pub fn answer_to(&self, typing: &Typing) -> Option<&Hint> {
        self.exchange.answer_to(typing)
    }

    /// It may be a key or two behind the line. Showing it until the next comes avoids a flicker.
    pub fn latest(&self) -> Option<&Hint> {
        self.exchange.latest()
    }

    pub fn is_awaited(&self) -> bool {
        self.exchange.asked.is_some()
    }

    pub fn invalidate(&mut self) {
        self.exchange.stale = true;
    }

    pub fn forget(&mut self) {
        self.exchange = Exchange::default();
    }
}

/// A line whose results fill the screen as it is typed.
#[derive(Clone, PartialEq)]
pub enum Search {
    Everything(String),
    Locks(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PanelName {
    /// The GM's.
    Screen,
    Recap,
    Search,
    /// A card's actions.
    Card,
    Map,
    Night,
    /// The ways to change a step of a route.
    Choices,
    /// A tab that is drawn from what it holds, whatever it is called.
    Other(String),
}

impl PanelName {
    fn as_str(&self) -> &str {
        match self {
            Self::Recap => "recap",
            Self::Search => "search",
            Self::Card => "card",
            Self::Map => "map",
            Self::Screen => "screen",
            Self::Choices => "choices",
            Self::Night => "night",
            Self::Other(name) => name,
        }
    }
}

impl From<&str> for PanelName {
    fn from(name: &str) -> Self {
        let known = [
            Self::Recap,
            Self::Search,
            Self::Card,
            Self::Map,
            Self::Screen,
            Self::Choices,
            Self::Night,
        ];
        let known = known.into_iter().find(|known| known.as_str() == name);
        known.unwrap_or_else(|| Self::Other(name.into()))
    }
}

#[derive(Default)]
pub struct Panels {
    /// Each question is the panel's `words`.
    exchanges: HashMap<PanelName, Exchange<String, Panel>>,
}

impl Panels {
    pub fn want(&mut self, name: PanelName, words: String, client: &mut Client) {
        let exchange = self.exchanges.entry(name.clone()).or_default();
        exchange.want(words, |words| {
            let wanted = WantedPanel { name: name.as_str().into(), words: words.clone(), held: 0 };
            client.ask(Request::Panel(wanted))
        });
    }

    pub fn receive(&mut self, name: &PanelName, panel: Panel) {
        if let Some(exchange) = self.exchanges.get_mut(name) {
            exchange.receive(panel);
        }
    }

    pub fn get(&self, name: &PanelName) -> Option<&Panel> {
        self.exchanges.get(name)?.latest()
    }

    /// Whether it is on its way, asked for with these words.
    pub fn awaits(&self, name: &PanelName, words: &str) -> bool {
        self.exchanges.get(name).is_some_and(|exchange| exchange.asked.as_deref() == Some(words))
    }

    /// The panel, if it was asked for with these words.
    pub fn about(&self, name: &PanelName, words: &str) -> Option<&Panel> {
        self.exchanges.get(name)?.answer_to(&words.to_owned())
    }

    pub fn is_awaited(&self, name: &PanelName) -> bool {
        self.exchanges.get(name).is_some_and(|exchange| exchange.asked.is_some())
    }

    /// Nothing has happened since it was last asked for.
    pub fn is_current(&self, name: &PanelName) -> bool {
        self.exchanges.get(name).is_some_and(|exchange| !exchange.stale)
    }

    pub fn invalidate(&mut self) {
        for exchange in self.exchanges.values_mut() {
            exchange.stale = true;
        }
    }

    /// For when what the seat may see has changed. Answers on their way are still expected.
    pub fn forget_answers(&mut self) {
        for exchange in self.exchanges.values_mut() {
            exchange.answered = None;
        }
    }

    /// For when the link has dropped. The last answers stay readable.
    pub fn forget_questions(&mut self) {
        for exchange in self.exchanges.values_mut() {
            exchange.asked = None;
            exchange.stale = true;
        }
    }
}

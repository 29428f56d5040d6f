//! The screen at a table. Keys and events go in, requests and frames come out, and nothing here
//! waits: `keys` and `actions` follow the user, `events` follows the hub, and `layout` draws.

mod actions;
mod answer;
#[cfg(test)]
mod any_text;
mod cards;
mod events;
mod footer;
mod form;
mod header;
mod invitation;
mod keys;
mod layout;
mod log;
mod map;
mod marks;
mod menu;
mod page;
mod prompt;
mod questions;
#[cfg(test)]
mod tests;
mod timeline;
mod watch;

use super::{
    action::Action,
    key::Key,
    paint::{Look, Targets},
    terminal::paint_frame,
};
use crate::{
    net::Connection,
    seat::{Event, Leaving, Table},
};
use answer::Answer;
use cards::CardBrowser;
use form::Form;
use garou_protocol::{Act, Hint, Invitation, Offer, PcStatus, Typing, Update};
use invitation::InvitationView;
use log::LogView;
use marks::Marks;
use menu::Menu;
use page::PageView;
use prompt::Prompt;
use questions::{Hints, Panels};
use ratatui::Frame;
use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

/// How the screen starts.
#[derive(Default)]
pub struct Opening {
    /// Shown first. With one, leaving stops other people's game.
    pub invitation: Option<Invitation>,
    pub remarks: Vec<String>,
    /// A GM who comes back to a table starts behind the curtain.
    pub resumed: bool,
}

/// What fills the middle of the screen.
#[derive(Clone, Debug, PartialEq)]
enum Tab {
    Log,
    Cards,
    /// By the panel's name.
    Page(String),
}

pub struct TableScreen {
    pub(super) connection: Connection,
    pub(super) look: Look,
    pub(super) targets: Targets,
    pub(super) leaving: Option<Leaving>,
    has_guests: bool,
    resumed: bool,
    tab: Tab,
    /// The arrows move within the tab, until Esc.
    inside: bool,
    log: LogView,
    cards: CardBrowser,
    pages: HashMap<String, PageView>,
    /// By the name of a tab's panel.
    marks: HashMap<String, Marks>,
    prompt: Prompt,
    hints: Hints,
    panels: Panels,
    form: Option<Form>,
    /// A refused form, to come back to once the card that it lacked is made.
    set_aside: Option<Act>,
    menu: Option<Menu>,
    invitation: Option<InvitationView>,
    answer: Option<Answer>,
    /// A question, and what Enter does about it.
    confirmation: Option<(String, Action)>,
    refusal: Option<String>,
    /// From the last answer or refusal.
    offers: Vec<Offer>,
    /// The card of the PC being played, when it is not the seat's first.
    acting: Option<String>,
    shows_steps: bool,
    /// The last news was this seat's own act, on the table.
    was_heard_by_all: bool,
    /// There is room for the side column, as last drawn.
    is_wide: bool,
    /// Keys that wait for an answer from the hub, and those typed after them.
    held: VecDeque<Key>,
    form_wanted: FormWanted,
    /// The count of the last act from before the curtain was drawn.
    concealed_through: u32,
    /// Refusals and questions about those acts, until the screen is private again.
    withheld: Vec<Event>,
    hidden_form: Option<Form>,
    /// The seat whose view was last on the screen.
    viewed: Option<String>,
}

/// Whether the next hint for the line opens its form.
#[derive(Clone, Copy, PartialEq)]
enum FormWanted {
    No,
    IfIncomplete,
    Yes,
}

impl TableScreen {
    pub fn new(connection: Connection, opening: Opening, look: Look) -> Self {
        let mut screen = Self {
            prompt: Prompt::new(connection.history()),
            connection,
            look,
            targets: Targets::default(),
            leaving: None,
            has_guests: opening.invitation.is_some(),
            resumed: opening.resumed,
            tab: Tab::Log,
            inside: false,
            log: LogView::default(),
            cards: CardBrowser::default(),
            pages: HashMap::new(),
            marks: HashMap::new(),
            hints: Hints::default(),
            panels: Panels::default(),
            form: None,
            set_aside: None,
            menu: None,
            invitation: opening.invitation.map(InvitationView::new),
            answer: None,
            confirmation: None,
            refusal: None,
            offers: Vec::new(),
            acting: None,
            shows_steps: true,
            was_heard_by_all: false,
            is_wide: false,
            held: VecDeque::new(),
            form_wanted: FormWanted::No,
            concealed_through: 0,
            withheld: Vec::new(),
            hidden_form: None,
            viewed: None,
        };
        opening.remarks.iter().for_each(|remark| screen.tell(remark));
        screen
    }

    /// Takes an update without the connection's loop, for benchmarks and tests.
    pub fn hear(&mut self, update: Update) {
        if let Some(event) = self.connection.client.receive(update, Duration::ZERO) {
            let _ = self.happened(event);
        }
        self.connection.flush();
    }

    /// Draws without a real terminal, for the same.
    pub fn paint(&mut self, frame: &mut Frame) {
        self.targets = paint_frame(frame, self.look, |canvas| self.draw(canvas));
        self.connection.flush();
    }

    fn table(&self) -> &Table {
        self.connection.client.table()
    }

    fn is_watching(&self) -> bool {
        self.connection.client.hello().watch
    }

    /// The curtain has been drawn, and the table in hand is from before it. Nothing of it is shown.
    fn is_veiled(&self) -> bool {
        self.connection.client.hello().curtain && !self.table().status.curtain
    }

    /// Somebody else may be looking.
    fn is_on_show(&self) -> bool {
        let status = &self.table().status;
        self.connection.client.hello().curtain || status.curtain || status.viewing.is_some()
    }

    /// A recap is being read out from a screen that has secrets.
    fn is_reading_out(&self) -> bool {
        let has_secrets = self.table().status.gm && !self.is_on_show();
        has_secrets && self.answer.as_ref().is_some_and(|answer| answer.fills)
    }

    fn tabs(&self) -> Vec<(Tab, &str)> {
        let pages = self.table().tabs.iter().map(|tab| (Tab::Page(tab.name.clone()), &*tab.title));
        [(Tab::Log, "Table"), (Tab::Cards, "Cards")].into_iter().chain(pages).collect()
    }

    /// The PC whose traits are in sight.
    fn pc(&self) -> Option<&PcStatus> {
        let mut pcs = self.table().status.pcs.iter();
        match &self.acting {
            Some(card) => pcs.find(|pc| pc.card == *card),
            None => pcs.find(|pc| pc.mine),
        }
    }

    fn acting_name(&self) -> Option<String> {
        self.acting.as_ref().and(self.pc()).map(|pc| pc.name.clone())
    }

    /// What is being typed, as a question for the hub.
    fn typing(&self) -> Option<Typing> {
        let typing = Typing { pc: self.acting_name(), ..Typing::default() };
        match &self.form {
            Some(form) => {
                Some(Typing { act: Some(form.act()), field: form.field_name(), ..typing })
            }
            None if self.prompt.text().trim().is_empty() => None,
            None => Some(Typing { line: self.prompt.text().into(), ..typing }),
        }
    }

    /// The hint for exactly what is typed now.
    fn fresh_hint(&self) -> Option<&Hint> {
        self.hints.answer_to(&self.typing()?)
    }

    /// Which of a refusal's offers Enter takes, while the refused form is untouched.
    fn way_out(&self) -> Option<usize> {
        let last = self.offers.len().checked_sub(1)?;
        (self.form.is_some() && self.refusal.is_some() && self.confirmation.is_none())
            .then(|| self.prompt.selected.unwrap_or(0).min(last))
    }

    /// The words of a `find` line, whose results fill the screen as they are typed.
    fn search_words(&self) -> Option<String> {
        let act = self.hints.latest()?.act.as_ref().filter(|act| act.verb == "find")?;
        act.fields.values().next().cloned().filter(|_| self.form.is_none())
    }

    /// The name of the panel that fills the middle of the screen.
    fn page_name(&self) -> Option<String> {
        match &self.tab {
            _ if self.search_words().is_some() => Some("search".into()),
            Tab::Page(name) => Some(name.clone()),
            _ => None,
        }
    }
}

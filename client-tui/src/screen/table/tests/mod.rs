//! The screen against a scripted hub.

mod any_text;
mod moves;
mod privacy;
mod races;
mod targets;

use super::{Opening, TableScreen};
use crate::{
    net::Connection,
    screen::{action::Action, key::Key, paint::Look},
};
use garou_protocol::*;
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

pub struct Rig {
    pub screen: TableScreen,
    requests: UnboundedReceiver<Request>,
}

impl Rig {
    pub fn new(hello: Hello, look: Look, welcome: Welcome) -> Self {
        let (sender, requests) = unbounded_channel();
        let connection = Connection::local((sender, unbounded_channel().1), hello, None);
        let mut screen = TableScreen::new(connection, Opening::default(), look);
        screen.receive(Update::Welcome(Box::new(welcome)));
        Self { screen, requests }
    }

    pub fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.screen.paint(frame)).unwrap().buffer.clone()
    }

    pub fn sent(&mut self) -> Vec<Request> {
        self.screen.connection.flush();
        std::iter::from_fn(|| self.requests.try_recv().ok()).collect()
    }

    fn text(&mut self) -> String {
        self.buffer(80, 24).content.iter().map(|cell| cell.symbol()).collect()
    }

    fn types(&mut self, text: &str) {
        self.screen.input(Key::Text(text.into()));
    }

    fn presses(&mut self, keys: &[Key]) {
        for key in keys {
            self.screen.input(key.clone());
        }
    }

    fn plays(&mut self, line: &str) -> ActId {
        self.types(line);
        self.screen.input(Key::Enter);
        let Some(Request::Play(play)) = self.sent().pop() else { panic!("{line} was not sent") };
        play.id
    }

    /// The acts that have been sent since this was last asked.
    fn played(&mut self) -> Vec<Play> {
        let act = |request| if let Request::Play(play) = request { Some(play) } else { None };
        self.sent().into_iter().filter_map(act).collect()
    }

    fn learns(&mut self, status: Status) {
        self.screen
            .receive(Update::News(Box::new(News { status: Some(status), ..News::default() })));
    }

    fn hears(&mut self, entry: Entry) {
        self.screen
            .receive(Update::News(Box::new(News { entries: vec![entry], ..News::default() })));
    }
}

fn welcome(status: Status) -> Update {
    Update::Welcome(Box::new(Welcome { status, ..Welcome::default() }))
}

fn offer(label: &str, line: &str) -> Offer {
    Offer { label: label.into(), line: line.into(), ready: true, ..Offer::default() }
}

/// A verb whose form has one field.
fn verb(name: &str) -> VerbHelp {
    let fields = vec![Field { name: "text".into(), required: true, ..Field::default() }];
    VerbHelp { name: name.into(), fields, ..VerbHelp::default() }
}

fn words(text: &str) -> Vec<Span> {
    vec![Span { text: text.into(), ..Span::default() }]
}

fn entry(text: &str) -> Entry {
    Entry { who: "Bruno".into(), text: words(text), ..Entry::default() }
}

fn seated(log: Vec<Entry>) -> Rig {
    let look = Look { colour: true, ascii: false, mouse: true, motion: true };
    Rig::new(Hello::default(), look, Welcome { log, ..Welcome::default() })
}

//! A client, and the links that it opens. A link may outlive either of its ends, as TCP's do.

use garou_client_tui::seat::Client;
use garou_hub::trial::{ConnectionId, Event};
use garou_protocol::{Hello, Request, Update};
use std::collections::VecDeque;
use std::time::Duration;

pub struct Laptop {
    pub client: Client,
    pub link: Option<ConnectionId>,
    /// Its frames must not depend on any secret.
    pub is_observer: bool,
    pub redials_at: Duration,
}

impl Laptop {
    pub fn new(hello: Hello, id: String, is_observer: bool) -> Self {
        Self { client: Client::new(hello, id), link: None, is_observer, redials_at: Duration::ZERO }
    }

    pub fn is_at_rest(&self) -> bool {
        self.client.is_seated() && self.client.unanswered() == 0 && !self.client.is_awaiting_older()
    }
}

/// One direction of a link: in order, and sometimes late.
pub struct Pipe<T> {
    pub waiting: VecDeque<T>,
    pub stalled_until: Duration,
}

impl<T> Pipe<T> {
    pub fn take(&mut self, now: Duration, most: usize) -> Vec<T> {
        let count = if now < self.stalled_until { 0 } else { most.min(self.waiting.len()) };
        self.waiting.drain(..count).collect()
    }
}

pub struct Link {
    pub laptop: usize,
    pub to_hub: Pipe<Event>,
    /// `None` is the end of the stream.
    pub to_client: Pipe<Option<Update>>,
    pub is_open_at_hub: bool,
}

impl Link {
    pub fn open(id: ConnectionId, laptop: usize) -> Self {
        let opened = Event::Opened(id, Some([10, 0, 0, laptop as u8].into()));
        Self {
            laptop,
            to_hub: Pipe { waiting: [opened].into(), stalled_until: Duration::ZERO },
            to_client: Pipe { waiting: VecDeque::new(), stalled_until: Duration::ZERO },
            is_open_at_hub: true,
        }
    }

    pub fn send(&mut self, id: ConnectionId, request: Request) {
        if self.is_open_at_hub {
            self.to_hub.waiting.push_back(Event::Request(id, request));
        }
    }

    pub fn close_at_hub(&mut self) {
        self.is_open_at_hub = false;
        self.to_hub.waiting.clear();
        self.to_client.waiting.push_back(None);
    }
}

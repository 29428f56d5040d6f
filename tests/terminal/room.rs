//! Real screens round a real hub, in one process, so that a test can compare what each seat was
//! sent with what it drew, at every step.

use garou_client_tui::{
    Connection,
    screen::{Key, Look, Opening, TableScreen},
};
use garou_hub::{
    Hub, Options,
    trial::{self, ConnectionId, Event, Outgoing},
};
use garou_protocol::{Hello, Request, Status};
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// Longer than anything on a screen takes to settle.
const A_PAUSE: Duration = Duration::from_secs(5);

pub struct Seat {
    pub name: &'static str,
    pub screen: TableScreen,
    requests: UnboundedReceiver<Request>,
    /// As last drawn, unless a key, an update or time has come since.
    drawn: Option<String>,
    /// How many acts it has sent.
    pub acts: usize,
}

pub struct Room {
    hub: Hub,
    pub seats: Vec<Seat>,
    now: Duration,
}

impl Seat {
    /// At 80x24.
    pub fn text(&mut self) -> String {
        self.drawn.get_or_insert_with(|| self.screen.paint_as_text(80, 24).join("\n")).clone()
    }

    pub fn status(&self) -> &Status {
        &self.screen.table().status
    }
}

impl Room {
    /// The first seat is the host's, and one called `TV` watches.
    pub fn new(options: &Options, seed: u64, names: &[&'static str]) -> Self {
        let mut room =
            Self { hub: trial::hub(options, seed), seats: Vec::new(), now: Duration::ZERO };
        for (index, &name) in names.iter().enumerate() {
            let hello = Hello {
                name: name.into(),
                key: (index == 0).then(|| room.hub.key().into()),
                code: room.hub.code().map(str::to_owned),
                watch: name == "TV",
                shows_tabs: true,
                ..Hello::default()
            };
            let (sender, requests) = unbounded_channel();
            let connection =
                Connection::local((sender, unbounded_channel().1), hello.clone(), None);
            let look = Look { colour: true, ascii: false, mouse: true, motion: true };
            let screen = TableScreen::new(connection, Opening::default(), look);
            room.seats.push(Seat { name, screen, requests, drawn: None, acts: 0 });

            let id = ConnectionId(index as u64);
            let opened = Event::Opened(id, Some([127, 0, 0, 1].into()));
            room.deliver(vec![opened, Event::Request(id, Request::Hello(hello))]);
        }
        room.pause();
        room
    }

    fn deliver(&mut self, events: Vec<Event>) {
        for outgoing in self.hub.step(1_000_000 + self.now.as_secs(), events) {
            if let Outgoing::Send(ConnectionId(index), update) = outgoing {
                let seat = &mut self.seats[index as usize];
                seat.screen.receive(update);
                seat.drawn = None;
            }
        }
    }

    /// Lets every screen draw, and the hub answer, until none has anything left to ask.
    fn settle(&mut self) {
        loop {
            let mut events = Vec::new();
            for (index, seat) in self.seats.iter_mut().enumerate() {
                seat.text();
                while let Ok(request) = seat.requests.try_recv() {
                    seat.acts += usize::from(matches!(request, Request::Play(_)));
                    events.push(Event::Request(ConnectionId(index as u64), request));
                }
            }
            if events.is_empty() {
                return;
            }
            self.deliver(events);
        }
    }

    pub fn pause(&mut self) {
        self.now += A_PAUSE;
        for seat in &mut self.seats {
            seat.screen.pass_time(self.now);
            seat.drawn = None;
        }
        self.settle();
    }

    /// With no time between them.
    pub fn presses(&mut self, seat: usize, keys: &[Key]) {
        for key in keys {
            self.seats[seat].screen.input(key.clone());
            self.seats[seat].drawn = None;
            self.settle();
        }
    }
}

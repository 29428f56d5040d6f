//! Messages in, messages out: admission, acts and broadcast. It has no sockets and no clock.
//!
//! Whatever a step says waits in its batch until the batch is on disk.

mod batch;
mod broadcast;
mod credentials;
mod door;
mod errands;
mod hint;
mod invitation;
mod keeping;
mod knocks;
pub mod log;
mod long_answers;
mod opening;
mod play;
mod retract;
mod undo;
mod welcome;

pub use invitation::Reach;
pub use long_answers::LongAnswer;
pub use opening::{Entropy, Options};

use crate::crge::tapestry;
use crate::dice::Seed;
use crate::pack::Pack;
use crate::store::{Sender, Standing, Store};
use crate::table::{SeatId, Sight, Table};
use crate::verb::Occasion;
use crate::view::panel;
use garou_protocol::{
    Curtain, Encoding, Greeting, Older, Play, Request, Status, Update, WantedPanel,
};
use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What happens to a hub.
#[derive(Clone, Debug)]
pub enum Event {
    /// The host's own screen has no address.
    Opened(ConnectionId, Option<IpAddr>),
    /// Its welcomes are to come encoded.
    Speaks(ConnectionId, Encoding),
    Request(ConnectionId, Request),
    /// Its long answer has been sent.
    Answered(ConnectionId),
    Closed(ConnectionId),
}

/// What a hub does about it.
#[derive(Clone, Debug, PartialEq)]
pub enum Outgoing {
    Send(ConnectionId, Update),
    /// For a connection whose encoding is known.
    Welcome(ConnectionId, Vec<u8>),
    Close(ConnectionId),
}

impl Outgoing {
    pub fn to(&self) -> ConnectionId {
        let (Self::Send(id, _) | Self::Welcome(id, _) | Self::Close(id)) = self;
        *id
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Footing {
    #[default]
    AtTheDoor,
    Knocking(SeatId),
    /// A watcher sits in nobody's seat.
    Seated(SeatId),
}

#[derive(Default)]
struct Connection {
    address: Option<IpAddr>,
    footing: Footing,
    /// The name that it knocked under.
    asked_as: String,
    /// That of the device that it is on.
    token: Option<String>,
    takes_parts: bool,
    /// While a long answer is being drawn for it, the acts that came after.
    held: Option<VecDeque<Play>>,
    curtain: bool,
    encoding: Option<Encoding>,
    /// The last one sent, so that an unchanged one is not sent again.
    status: Option<Status>,
}

/// One table, open for play.
pub struct Hub {
    pub(crate) store: Store,
    pub(crate) table: Table,
    pub(crate) pack: Pack,
    id: String,
    title: String,
    seed: Seed,
    is_seeded: bool,
    is_resumed: bool,
    remarks: Vec<String>,
    entropy: Entropy,
    door: credentials::Credentials,
    keeping: keeping::Keeping,
    /// Those to be drawn on another thread. With no list, they are drawn at once.
    pub(crate) long_answers: Option<Vec<LongAnswer>>,
    porch: door::Porch,
    pub(crate) reach: Reach,
    connections: BTreeMap<ConnectionId, Connection>,
    present: Vec<SeatId>,
    /// The cards of the last welcome that read only the table, until that changes.
    public_cards: Option<(Encoding, Vec<u8>)>,

    batch: batch::Batch,
    outbox: Vec<Outgoing>,
    now: u64,
}

impl Hub {
    /// Handles what has happened by `now`, in seconds since 1970. Acts that come together share a sync.
    #[doc(hidden)]
    pub fn step(&mut self, now: u64, events: impl IntoIterator<Item = Event>) -> Vec<Outgoing> {
        self.now = now;
        self.keep_the_file();
        let written_at = self.keeping.written_at;
        if let Some(draft) = tapestry::announce_deadline(self.table.public(), now) {
            self.enact(Sender { seat: SeatId::NOBODY, id: None }, Standing::Fixed, draft);
            self.settle();
        }
        for event in events {
            // Only acts can be refused after the fact, so nothing else shares their batch.
            if !matches!(event, Event::Request(_, Request::Play(_))) {
                self.settle();
            }
            match event {
                Event::Opened(id, address) => self.greet(id, address),
                Event::Speaks(id, encoding) => {
                    self.connections.entry(id).and_modify(|one| one.encoding = Some(encoding));
                }
                Event::Request(id, request) => self.answer(id, request),
                Event::Answered(id) => {
                    let held = self.connections.get_mut(&id).and_then(|one| one.held.take());
                    held.into_iter().flatten().for_each(|play| self.play(id, play));
                }
                Event::Closed(id) => self.part(id),
            }
            if !self.batch.has_plays() {
                self.settle();
            }
        }
        self.settle();
        self.dismiss_knockers_for_old_names();
        self.settle();
        self.tidy_the_file(self.keeping.written_at == written_at);
        std::mem::take(&mut self.outbox)
    }

    /// When a step is due even if nothing happens.
    pub(crate) fn next_alarm(&self) -> Option<u64> {
        tapestry::next_deadline(self.table.public())
            .into_iter()
            .chain(self.next_look_at_the_file())
            .min()
    }

    fn greet(&mut self, id: ConnectionId, address: Option<IpAddr>) {
        self.connections.insert(id, Connection { address, ..Connection::default() });
        let (protocol, open) = (garou_protocol::VERSION, self.code().is_none());
        self.send(
            id,
            Update::Table(Greeting {
                id: self.id.clone(),
                title: self.title.clone(),
                protocol,
                version: env!("CARGO_PKG_VERSION").into(),
                open,
            }),
        );
    }

    fn answer(&mut self, id: ConnectionId, request: Request) {
        let Some(footing) = self.connections.get(&id).map(|connection| connection.footing) else {
            return;
        };
        match (request, footing) {
            (Request::Ping, _) => self.send(id, Update::Pong),
            (Request::Hello(hello), Footing::AtTheDoor) => self.hello(id, hello),
            (Request::Hello(_) | Request::Unknown, _) => {}
            (_, Footing::AtTheDoor | Footing::Knocking(_)) => self.turn_away(
                id,
                garou_protocol::Why::Other,
                "Say hello, and wait for the welcome.",
            ),
            (Request::Play(play), _) => self.play(id, play),
            (Request::Typing(typing), _) => {
                self.send(id, Update::Hint(Box::new(self.hint(id, &typing))))
            }
            (Request::Older(Older { cursor }), _) => self.send(id, self.older(id, &cursor)),
            (Request::Panel(WantedPanel { name, words }), _) => {
                let occasion = self.occasion_on_screen(id);
                let found =
                    panel::named(self.table.reader(occasion.sight), occasion, &name, &words);
                self.send(id, Update::Panel(Box::new(found)));
            }
            (Request::Curtain(Curtain { drawn }), _) => self.draw_curtain(id, drawn),
            _ => {}
        }
    }

    pub(crate) fn seat_of(&self, id: ConnectionId) -> SeatId {
        match self.connections.get(&id).map(|connection| connection.footing) {
            Some(Footing::Seated(seat)) => seat,
            _ => SeatId::NOBODY,
        }
    }

    fn is_curtained(&self, id: ConnectionId) -> bool {
        self.connections.get(&id).is_some_and(|connection| connection.curtain)
    }

    /// The seat that this connection is looking through, if it is the GM's and has borrowed one.
    fn viewed_by(&self, id: ConnectionId) -> Option<SeatId> {
        self.door.viewing.filter(|_| self.table.public().gm() == Some(self.seat_of(id)))
    }

    /// The one place that decides which layers a connection reads.
    fn sight(&self, id: ConnectionId) -> Sight {
        match (self.seat_of(id), self.viewed_by(id)) {
            (SeatId::NOBODY, _) => Sight::PUBLIC,
            _ if self.is_curtained(id) => Sight::PUBLIC,
            (_, Some(viewed)) => Sight { shown: Some(viewed), ..Sight::PUBLIC },
            (seat, None) => self.whole_sight(seat),
        }
    }

    /// What a seat reads with no curtain drawn and no view borrowed.
    fn whole_sight(&self, seat: SeatId) -> Sight {
        Sight::of(seat, self.table.public().gm() == Some(seat))
    }

    fn occasion(&self, id: ConnectionId) -> Occasion<'_> {
        let (seat, sight) = (self.seat_of(id), self.sight(id));
        Occasion {
            pack: &self.pack,
            seed: &self.seed,
            seat,
            sight,
            now: self.now,
            present: &self.present,
            pc: None,
            rehearsal: false,
        }
    }

    /// The occasion for drawing a screen, which may be another seat's.
    fn occasion_on_screen(&self, id: ConnectionId) -> Occasion<'_> {
        Occasion { seat: self.viewed_by(id).unwrap_or(self.seat_of(id)), ..self.occasion(id) }
    }

    fn connections_where(&self, holds: impl Fn(&Connection) -> bool) -> Vec<ConnectionId> {
        self.connections.iter().filter(|(_, one)| holds(one)).map(|(id, _)| *id).collect()
    }

    fn seated(&self) -> Vec<ConnectionId> {
        self.connections_where(|one| matches!(one.footing, Footing::Seated(_)))
    }

    fn connections_of(&self, seat: SeatId) -> Vec<ConnectionId> {
        self.connections_where(|one| one.footing == Footing::Seated(seat))
    }

    pub(crate) fn has_said_hello(&self, id: ConnectionId) -> bool {
        self.connections.get(&id).is_some_and(|connection| connection.footing != Footing::AtTheDoor)
    }
}

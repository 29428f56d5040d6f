//! Who is connected, and what waits to be said to them. It knows nothing of the table.

use crate::session::messages::{ConnectionId, Outgoing};
use crate::session::patches::SentPanels;
use crate::session::uploads::Uploads;
use garou_protocol::lean::Held;
use garou_protocol::{ActId, Encoding, Notice, Play, Status, Update};
use garou_rules::model::SeatId;
use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ConnectionState {
    #[default]
    AtTheDoor,
    Knocking(SeatId),
    /// A watcher sits in nobody's seat.
    Seated(SeatId),
}

#[derive(Default)]
pub struct Connection {
    pub address: Option<IpAddr>,
    pub state: ConnectionState,
    /// The name that it knocked under.
    pub asked_as: String,
    /// That of the device that it is on.
    pub token: Option<String>,
    /// It is an older Garou.
    pub is_outdated: bool,
    /// While a long answer is being drawn for it, the acts that came after.
    pub held_plays: Option<VecDeque<Play>>,
    pub curtain: bool,
    pub encoding: Option<Encoding>,
    /// The last one sent, so that an unchanged one is not sent again.
    pub status: Option<Status>,
    /// What was offered after its last act. They stay among its moves until its next.
    pub follow_ups: Vec<garou_protocol::Offer>,
    pub uploads: Uploads,
    pub is_lean: bool,
    pub takes_gzip: bool,
    pub shows_tabs: bool,
    /// What it said that it holds, until its first welcome.
    pub holds: Held,
    pub panels: SentPanels,
}

impl Connection {
    /// Its encoding, if what is public may be compressed for it.
    pub fn gzip(&self) -> Option<Encoding> {
        if self.takes_gzip { self.encoding } else { None }
    }
}

#[derive(Default)]
pub struct Connections {
    pub all: BTreeMap<ConnectionId, Connection>,
    pub present: Vec<SeatId>,
    /// Each seat's last `curtain` line, and whether it drew the curtain.
    pub curtain_lines: BTreeMap<SeatId, (ActId, bool)>,
    /// The most watchers that the table has been told of at each address, under this code.
    pub announced_watchers: BTreeMap<String, usize>,
    /// What is said waits here until the batch is on disk.
    waiting: Vec<Outgoing>,
    released: Vec<Outgoing>,
}

impl Connections {
    pub fn forget_uploads(&mut self, id: ConnectionId) {
        if let Some(connection) = self.all.get_mut(&id) {
            connection.uploads = Uploads::default();
        }
    }

    pub fn say(&mut self, outgoing: Outgoing) {
        self.waiting.push(outgoing);
    }

    pub fn send(&mut self, id: ConnectionId, update: Update) {
        self.say(Outgoing::Send(id, update));
    }

    pub fn tell(&mut self, connections: Vec<ConnectionId>, text: &str) {
        for id in connections {
            self.send(id, Update::Notice(Notice { text: text.into() }));
        }
    }

    /// Ahead of whatever waits for the batch.
    pub fn tell_at_once(&mut self, connections: Vec<ConnectionId>, text: &str) {
        let notice = |id| Outgoing::Send(id, Update::Notice(Notice { text: text.into() }));
        self.released.extend(connections.into_iter().map(notice));
    }

    pub fn release(&mut self) {
        self.released.append(&mut self.waiting);
    }

    /// Drops what a failed batch said. Those who were to hear it may now have a stale status.
    pub fn unsay(&mut self) {
        for said in self.waiting.drain(..) {
            self.all.entry(said.to()).and_modify(|connection| connection.status = None);
        }
    }

    pub fn take_released(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.released)
    }

    pub fn seat_of(&self, id: ConnectionId) -> SeatId {
        match self.all.get(&id).map(|connection| connection.state) {
            Some(ConnectionState::Seated(seat)) => seat,
            _ => SeatId::NOBODY,
        }
    }

    pub fn is_curtained(&self, id: ConnectionId) -> bool {
        self.all.get(&id).is_some_and(|connection| connection.curtain)
    }

    pub fn connections_where(&self, holds: impl Fn(&Connection) -> bool) -> Vec<ConnectionId> {
        self.all.iter().filter(|(_, connection)| holds(connection)).map(|(id, _)| *id).collect()
    }

    pub fn seated(&self) -> Vec<ConnectionId> {
        self.connections_where(|connection| matches!(connection.state, ConnectionState::Seated(_)))
    }

    pub fn connections_of(&self, seat: SeatId) -> Vec<ConnectionId> {
        self.connections_where(|connection| connection.state == ConnectionState::Seated(seat))
    }

    pub fn watchers(&self) -> Vec<ConnectionId> {
        self.connections_of(SeatId::NOBODY)
    }

    /// Those that are seated, less the watchers.
    pub fn players(&self) -> Vec<ConnectionId> {
        self.connections_where(
            |connection| matches!(connection.state, ConnectionState::Seated(seat) if seat != SeatId::NOBODY),
        )
    }

    pub fn has_said_hello(&self, id: ConnectionId) -> bool {
        self.all.get(&id).is_some_and(|connection| connection.state != ConnectionState::AtTheDoor)
    }

    pub fn whence(&self, id: ConnectionId) -> String {
        let address = self.all.get(&id).and_then(|connection| connection.address);
        address.map_or("the host's machine".into(), |address| address.to_string())
    }

    pub fn knocking_for(&self, seat: SeatId) -> Vec<ConnectionId> {
        self.connections_where(|connection| connection.state == ConnectionState::Knocking(seat))
    }
}

//! What one connection may see. A viewer changes nothing, and has neither dice nor credentials.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::connections::{ConnectionState, Connections};
use crate::session::invitation::Reach;
use crate::session::pending::whispers;
use crate::session::visits::{self, Visit};
use crate::store::{Store, pages};
use garou_play::language::Viewpoint;
use garou_play::verbs::CATALOGUE;
use garou_play::view::status;
use garou_play::view::waiting::{self, Settled};
use garou_play::words::ready;
use garou_protocol::{Knock, Page, Status, Update};
use garou_rules::model::SeatId;
use garou_rules::pack::Pack;
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Reader, Sight, Table};
use std::collections::BTreeMap;
use std::net::IpAddr;

#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub table: &'a Table,
    pub store: &'a Store,
    pub pack: &'a Pack,
    pub connections: &'a Connections,
    /// The seat whose view the GM has borrowed.
    pub viewing: Option<SeatId>,
    pub settled: &'a BTreeMap<SeatId, Settled>,
    pub now: u64,
    pub reach: &'a Reach,
    pub visit: Option<(IpAddr, Visit)>,
}

impl<'a> Viewer<'a> {
    /// The seat that this connection is looking through, if it is the GM's and has borrowed one.
    pub fn viewed_by(&self, id: ConnectionId) -> Option<SeatId> {
        self.viewing.filter(|_| self.table.public().gm() == Some(self.connections.seat_of(id)))
    }

    /// The one place that decides which layers a connection reads.
    pub fn sight(&self, id: ConnectionId) -> Sight {
        match (self.connections.seat_of(id), self.viewed_by(id)) {
            (SeatId::NOBODY, _) => Sight::PUBLIC,
            _ if self.connections.is_curtained(id) => Sight::PUBLIC,
            (_, Some(viewed)) => Sight { shown: Some(viewed), ..Sight::PUBLIC },
            (seat, None) => self.whole_sight(seat),
        }
    }

    /// What a seat reads with no curtain drawn and no view borrowed.
    pub fn whole_sight(&self, seat: SeatId) -> Sight {
        Sight::of(seat, self.table.public().gm() == Some(seat))
    }

    pub fn reader(&self, id: ConnectionId) -> Reader<'a> {
        self.table.reader(self.sight(id))
    }

    pub fn viewpoint(&self, id: ConnectionId) -> Viewpoint<'a> {
        let seat = self.connections.seat_of(id);
        let present = &self.connections.present;
        Viewpoint { pack: self.pack, catalogue: CATALOGUE, seat, now: self.now, present }
    }

    /// For drawing a screen, which may be another seat's.
    pub fn viewpoint_on_screen(&self, id: ConnectionId) -> Viewpoint<'a> {
        let own = self.viewpoint(id);
        Viewpoint { seat: self.viewed_by(id).unwrap_or(own.seat), ..own }
    }

    pub fn status(&self, id: ConnectionId) -> Status {
        let viewpoint = self.viewpoint_on_screen(id);
        let seat = self.connections.seat_of(id);
        let reader = self.reader(id);
        let knocks =
            self.connections.all.iter().filter_map(|(id, connection)| match connection.state {
                ConnectionState::Knocking(wanted) if seat == SeatId::HOST => {
                    Some(self.knock_of(*id, wanted))
                }
                _ => None,
            });
        let knocks = Vec::from_iter(knocks);
        let mut status = status::of(reader, viewpoint);
        let nothing = Settled::new();
        if seat != SeatId::NOBODY {
            let settled = self.settled.get(&seat).unwrap_or(&nothing);
            status.waiting = waiting::of(reader, viewpoint, &status.pcs, settled);
            status.waiting.extend(whispers(self, self.sight(id), seat, settled));
        }
        Status {
            name: reader.seat_name(seat).to_owned(),
            gm: reader.gm() == Some(seat),
            host: seat == SeatId::HOST,
            curtain: self.connections.is_curtained(id),
            viewing: self.viewed_by(id).map(|viewed| reader.seat_name(viewed).to_owned()),
            knocking: knocks.iter().map(|knock| knock.name.clone()).collect(),
            door: if seat == SeatId::HOST {
                visits::advice(self.reach, self.visit)
            } else {
                String::new()
            },
            knocks,
            ..status
        }
    }

    /// A knock as the host is told of it.
    pub fn knock_of(&self, id: ConnectionId, seat: SeatId) -> Knock {
        let name = self.table.public().seat_name(seat).to_owned();
        let from = self.connections.whence(id);
        let here = self.connections.present.contains(&seat);
        let mut offers = vec![
            ready("admit, on this device alone", format!("admit {name}")),
            ready("admit, and keep the old device", format!("admit {name} old=keep")),
        ];
        offers.insert(if here { 0 } else { 2 }, ready("refuse", format!("refuse {name}")));
        let state = if here { "is here already, so this may be somebody else" } else { "is away" };
        let text = format!("Somebody at {from} asks for {name}'s seat. {name} {state}.");
        Knock { name, text, here, offers }
    }

    pub fn older(&self, id: ConnectionId, cursor: &str) -> Update {
        let (entries, older) =
            pages::page(self.store, self.table, self.sight(id), Some(cursor), limits::LOG_PAGE)
                .unwrap_or_else(|_| (Vec::new(), None));
        Update::Page(Page { entries, older })
    }
}

//! What one connection may see. A viewer changes nothing, and has neither dice nor credentials.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::connections::Connections;
use crate::session::reach::Reach;
use crate::session::visits::Visit;
use crate::store::{Store, pages};
use garou_play::language::Viewpoint;
use garou_play::verbs::CATALOGUE;
use garou_play::view::pending::Settled;
use garou_protocol::Update;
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
        let viewed = self.viewing?;
        let is_gm = self.table.public().gm() == Some(self.connections.seat_of(id));
        is_gm.then_some(viewed)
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

    pub fn older(&self, id: ConnectionId, cursor: &str) -> Update {
        let page =
            pages::page(self.store, self.table, self.sight(id), Some(cursor), limits::LOG_PAGE);
        Update::Page(page.unwrap_or_default())
    }
}

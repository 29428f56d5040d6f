//! The whole table as one connection sees it.

use crate::limits;
use crate::session::connections::Connection;
use crate::session::jobs::draw_later;
use crate::session::room::Room;
use crate::session::{ConnectionId, Outgoing};
use crate::session::{public_snapshot, watchers};
use crate::store::pages;
use bytes::Bytes;
use garou_play::verbs::CATALOGUE;
use garou_play::view::{card, fates, status, story, tabs};
use garou_protocol::{Encoding, Greeting, Update, Welcome, Why};
use garou_rules::model::{Layer, SeatId};
use garou_rules::pack::Pack;
use garou_rules::queries::CardQueries;
use garou_rules::table::{Key, Reader};
use serde::ser::{Serialize, SerializeSeq, Serializer};
use std::net::IpAddr;

#[derive(Clone, Copy)]
struct Cards<'a>(Reader<'a>, &'a Pack);

/// Each card is drawn, written and dropped in turn.
impl Serialize for Cards<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(
            self.0.cards().count() + card::loose_notes(self.0).iter().count(),
        ))?;
        public_snapshot::cards(self.0, self.1)
            .try_for_each(|card| list.serialize_element(&card))?;
        list.end()
    }
}

/// Adds a field, whose value is encoded already, to an encoded welcome. It is left in pieces, so that
/// every seat shares one copy of the cards.
fn with_cards(encoding: Encoding, mut welcome: Vec<u8>, cards: Bytes) -> Vec<Bytes> {
    let (before, after): (&[u8], &'static [u8]) = match encoding {
        Encoding::MessagePack => {
            // A map of up to 15 fields has its length in its first byte.
            debug_assert!((0x80..0x8f).contains(&welcome[0]));
            welcome[0] += 1;
            (b"\xa5cards", b"")
        }
        Encoding::Json => {
            welcome.pop();
            (b",\"cards\":", b"}")
        }
    };
    welcome.extend(before);
    let pieces = [welcome.into_boxed_slice().into(), cards, after.into()];
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
}

/// Why a connection is given the whole table.
#[derive(Clone, Copy)]
pub enum Cause {
    Arrival {
        went_back: bool,
    },
    /// What it may see or do has changed.
    NewSight,
    /// An act of this seat's has been retracted.
    Retraction(SeatId),
}

pub fn greet(room: &mut Room, id: ConnectionId, address: Option<IpAddr>) {
    tracing::debug!(connection = id.0, "opened");
    room.connections.all.insert(id, Connection { address, ..Connection::default() });
    let credentials = &room.ledger.credentials;
    let mut greeting = Greeting {
        id: room.setup.id.clone(),
        title: room.setup.title.clone(),
        protocol: garou_protocol::VERSION,
        version: env!("CARGO_PKG_VERSION").into(),
        now: room.now,
        open: credentials.code.is_none(),
        tls: room.setup.reach.fingerprint.is_some(),
        ..Greeting::default()
    };
    if greeting.tls
        && let Some(identity) = &credentials.identity
    {
        greeting.key_proof = identity.key_proof(&credentials.key);
        greeting.copy = room.ledger.store.which_copy().unwrap_or_default();
    }
    room.connections.send(id, Update::Table(greeting));
}

/// Returns nothing if the file cannot be read, which fails the batch.
pub fn welcome(room: &mut Room, id: ConnectionId, cause: Cause) -> Option<()> {
    let seat = room.connections.seat_of(id);
    let sight = room.viewer().sight(id);
    let page = pages::page(&room.ledger.store, &room.ledger.table, sight, None, limits::LOG_PAGE);
    let Some((log, older)) = room.stored(page) else {
        let text = "The hub cannot read its table file. The host should check the disk.";
        room.turn_away(id, Why::Other, text);
        return None;
    };
    let mut welcome = Welcome {
        log,
        older,
        tabs: tabs::tabs(room.ledger.table.public(), &room.setup.pack),
        ..Welcome::default()
    };
    match cause {
        Cause::Arrival { went_back } => {
            welcome.went_back = went_back;
            tell_what_was_missed(room, seat, &mut welcome);
        }
        Cause::Retraction(author) => welcome.retracted = Some(author.0.into()),
        Cause::NewSight => {}
    }
    let reader = room.ledger.table.reader(sight);
    if seat != SeatId::NOBODY {
        welcome.seat = Some(seat.0.into());
        welcome.token = room.connections.all.get(&id).and_then(|one| one.token.clone());
    }
    // They may name a secret that is now out of sight, or retracted words.
    room.connections.all.get_mut(&id)?.follow_ups.clear();
    welcome.status = room.viewer().status(id);
    welcome.seats = status::seats(reader, &room.connections.present);

    let connection = room.connections.all.get_mut(&id)?;
    connection.status = Some(welcome.status.clone());
    let encoding = connection.encoding;
    let gzip = connection.gzip();
    let held = connection.is_lean.then(|| std::mem::take(&mut connection.holds));
    let shared = room.public_cards.clone();
    draw_later(room, (id, seat), move |snapshot| {
        let reader = snapshot.reader();
        let pack = snapshot.viewpoint().pack;
        let mut welcome = welcome.clone();
        if seat != SeatId::NOBODY {
            welcome.catalogue = CATALOGUE.for_seat(pack, reader, seat);
        }
        match (&held, encoding) {
            (Some(held), _) => {
                public_snapshot::welcome((id, gzip), snapshot, welcome, held, &shared)
            }
            (None, Some(encoding)) => {
                let encode =
                    || Bytes::from(encoding.encode(&Cards(reader, pack)).into_boxed_slice());
                let cards = if snapshot.is_public() {
                    shared.whole(encoding).get_or_init(encode).clone()
                } else {
                    encode()
                };
                let welcome = encoding.encode(&Update::Welcome(Box::new(welcome)));
                vec![Outgoing::Welcome(id, with_cards(encoding, welcome, cards))]
            }
            (None, None) => {
                welcome.cards = public_snapshot::cards(reader, pack).collect();
                vec![Outgoing::Send(id, Update::Welcome(Box::new(welcome)))]
            }
        }
    });
    Some(())
}

/// The seat counts as present from here on.
fn tell_what_was_missed(room: &mut Room, seat: SeatId, welcome: &mut Welcome) {
    if room.setup.is_seeded {
        welcome.notices.push("This table's dice are seeded, so they can be repeated.".into());
    }
    if seat == SeatId::NOBODY || room.connections.present.contains(&seat) {
        return;
    }
    room.connections.present.push(seat);
    welcome.notices.extend(watchers::notice(&room.connections));
    let reader = room.ledger.table.public();
    if room.arrived.insert(seat) && room.setup.is_resumed {
        let previously = fates::previously(reader);
        welcome.notices.extend(previously.clone());
        welcome.previously = previously.unwrap_or_default();
    }
    let length = reader.table.counter(Key::LOG);
    if let Some(seen) = room.seen.get(&seat).filter(|seen| **seen < length) {
        let first = room.ledger.store.entry(Layer::Table, seen + 1).ok().flatten();
        welcome.missed_from = first.map(|first| first.id());
        welcome.notices.push(format!("While you were away the log grew by {}.", length - seen));
        let mover = story::whose_move(reader, &room.connections.present);
        welcome.notices.extend(mover.map(|who| format!("Whose move: {who}.")));
    }
}

pub fn draw_curtain(room: &mut Room, id: ConnectionId, drawn: bool) {
    room.connections.all.entry(id).and_modify(|connection| connection.curtain = drawn);
    welcome(room, id, Cause::NewSight);
}

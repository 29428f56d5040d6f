//! The whole table as one connection sees it.

use crate::limits;
use crate::session::connections::Connection;
use crate::session::public_snapshot::Recipient;
use crate::session::room::Room;
use crate::session::{ConnectionId, Outgoing};
use crate::session::{public_snapshot, watchers};
use crate::store::pages;

use garou_play::verbs::CATALOGUE;
use garou_play::view::{fates, status, story};
use garou_protocol::{Greeting, Page, Update, Welcome, Why};
use garou_rules::model::{Layer, SeatId, Title};
use garou_rules::table::Key;
use std::net::IpAddr;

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
    let named = room.ledger.table.public().get::<Title>((), ());
    let mut greeting = Greeting {
        id: room.setup.id.clone(),
        title: named.map_or(&room.setup.title, |named| &named.name).clone(),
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
    let Some(Page { entries: log, older }) = room.stored(page) else {
        let text = "The hub cannot read its table file. The host should check the disk.";
        room.turn_away(id, Why::Other, text);
        return None;
    };
    let mut welcome = Welcome { log, older, ..Welcome::default() };
    match cause {
        Cause::Arrival { went_back } => {
            welcome.went_back = went_back;
            tell_what_was_missed(room, seat, &mut welcome);
        }
        Cause::Retraction(author) => welcome.retracted = Some(author.0.into()),
        Cause::NewSight => {}
    }

    let connection = room.connections.all.get_mut(&id)?;
    if seat != SeatId::NOBODY {
        welcome.seat = Some(seat.0.into());
        welcome.token = connection.token.clone();
    }
    // They may name a secret that is now out of sight, or retracted words.
    connection.follow_ups.clear();
    welcome.status = room.viewer().status(id);
    welcome.seats = status::seats(room.ledger.table.reader(sight), &room.connections.present);
    send_with_cards(room, id, welcome)
}

/// The catalogue and the cards take long to draw, so they are added in a job.
fn send_with_cards(room: &mut Room, id: ConnectionId, welcome: Welcome) -> Option<()> {
    let seat = room.connections.seat_of(id);
    let connection = room.connections.all.get_mut(&id)?;
    connection.status = Some(welcome.status.clone());
    let recipient = Recipient { id, gzip: connection.gzip() };
    let held = connection.is_lean.then(|| std::mem::take(&mut connection.holds));
    let shared = room.public_cards.clone();

    room.queue_job(id, seat, move |snapshot| {
        let reader = snapshot.reader();
        let pack = snapshot.viewpoint().pack;
        let mut welcome = welcome.clone();
        if seat != SeatId::NOBODY {
            welcome.catalogue = CATALOGUE.for_seat(pack, reader, seat);
        }
        if let Some(held) = &held {
            return public_snapshot::lean_welcome(recipient, snapshot, welcome, held, &shared);
        }
        welcome.cards = public_snapshot::cards(reader, pack).collect();
        vec![Outgoing::Send(id, Update::Welcome(Box::new(welcome)))]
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
    if room.arrived.insert(seat)
        && room.setup.is_resumed
        && let Some(previously) = fates::previously(reader)
    {
        welcome.lasting_notice = Some(welcome.notices.len() as u32);
        welcome.notices.push(previously);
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

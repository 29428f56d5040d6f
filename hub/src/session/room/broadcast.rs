//! The news of each connection's own layers.

use crate::session::ConnectionId;
use crate::session::connections::Connection;
use crate::session::ledger::Written;
use crate::session::patches::{json, patch};
use crate::session::room::Room;
use crate::session::room::welcome::{Cause, welcome};
use garou_play::view::{changes, status, tabs};
use garou_protocol::{Entry, News, Update};
use garou_rules::model::{Layer, SeatId};
use garou_rules::table::Shelf;

/// News of the status, unless this connection has it already.
fn fresh_status(room: &mut Room, id: ConnectionId) -> News {
    let status = room.viewer().status(id);
    let connection = room.connections.all.get_mut(&id);
    let Some(connection) = connection.filter(|one| one.status.as_ref() != Some(&status)) else {
        return News::default();
    };
    let last = connection.status.replace(status.clone());
    match connection.is_lean {
        true => News {
            status_patch: patch(&last.as_ref().map(json).unwrap_or_default(), &json(&status)),
            ..News::default()
        },
        false => News { status: Some(status), ..News::default() },
    }
}

/// A connection that reads none of an act's layers is sent nothing at all.
pub fn broadcast(
    room: &mut Room,
    Written { changes, logged, makes_cards, affected }: Written,
) -> Option<()> {
    let entries: Vec<_> = logged.into_iter().map(|one| (one.layer, one.sent())).collect();
    let changes_shelf = |shelf: Shelf| changes.iter().any(|change| change.key.shelf == shelf);
    // These change which layers or verbs a seat has.
    let starts_afresh = changes_shelf(Shelf::Screen) || changes_shelf(Shelf::HouseRules);
    for id in room.connections.seated() {
        let sight = room.viewer().sight(id);
        let reader = room.ledger.table.reader(sight);
        let visible = || changes.iter().filter(|change| reader.layer(change.layer).is_some());
        let heard = entries.iter().filter(|(layer, _)| sight.reads(*layer));
        let mut news = News {
            entries: heard.map(|(_, entry): &(_, Entry)| entry.clone()).collect(),
            cards: changes::of(
                reader,
                &room.setup.pack,
                visible(),
                makes_cards,
                affected[..=usize::from(sight.screen)].iter().flatten().copied().collect(),
            ),
            seats: changes_shelf(Shelf::Seat)
                .then(|| status::seats(reader, &room.connections.present)),
            ..News::default()
        };
        if room.connections.all.get(&id).is_some_and(|one| one.is_lean) {
            news.tabs = tabs::changed_by(visible());
        }
        let is_whispered = |(layer, _): &(Layer, Entry)| {
            sight.reads(*layer) && matches!(layer, Layer::Between(..) | Layer::Shown(_))
        };
        let has_lost_follow_ups = room
            .connections
            .all
            .get_mut(&id)
            .is_some_and(|connection| drop_overtaken_follow_ups(connection, &news.entries));
        if has_lost_follow_ups
            || visible().any(changes::shapes_status)
            || entries.iter().any(is_whispered)
        {
            News { status: news.status, status_patch: news.status_patch, .. } =
                fresh_status(room, id);
        }
        send_news(room, id, news);
        if starts_afresh {
            welcome(room, id, Cause::NewSight)?;
        }
    }
    Some(())
}

/// What followed from an act is no longer on offer once the night ends or an act is taken back.
/// Says whether any went.
fn drop_overtaken_follow_ups(connection: &mut Connection, heard: &[Entry]) -> bool {
    let overtakes = |entry: &Entry| matches!(&*entry.kind, "loop" | "sunrise" | "undo" | "retract");
    if connection.follow_ups.is_empty() || !heard.iter().any(overtakes) {
        return false;
    }
    connection.follow_ups.clear();
    true
}

fn send_news(room: &mut Room, id: ConnectionId, news: News) {
    if news != News::default() {
        room.connections.send(id, Update::News(Box::new(news)));
    }
}

/// After somebody has come, gone or knocked.
pub fn tell_of_comings(room: &mut Room, seats_have_changed: bool, except: Option<ConnectionId>) {
    for id in room.connections.seated().into_iter().filter(|id| Some(*id) != except) {
        let seats = seats_have_changed
            .then(|| status::seats(room.ledger.table.public(), &room.connections.present));
        let news = News { seats, ..fresh_status(room, id) };
        send_news(room, id, news);
    }
}

/// After something that only one seat's status shows.
pub fn tell_of_status(room: &mut Room, seat: SeatId) {
    for id in room.connections.connections_of(seat) {
        send_fresh_status(room, id);
    }
}

pub fn send_fresh_status(room: &mut Room, id: ConnectionId) {
    let news = fresh_status(room, id);
    send_news(room, id, news);
}

//! The news of each connection's own layers.

use crate::session::ConnectionId;
use crate::session::connections::Connection;
use crate::session::ledger::{Affected, Written};
use crate::session::patches::{json, patch};
use crate::session::room::Room;
use crate::session::room::welcome::{Cause, welcome};
use garou_play::view::{changes, clues, status, tabs};
use garou_protocol::{Entry, News, Update};
use garou_rules::model::{Layer, SeatId};
use garou_rules::table::{Change, Shelf, Sight};

/// Adds the status to some news, unless this connection has it already.
fn add_fresh_status(room: &mut Room, id: ConnectionId, news: &mut News) {
    let status = room.viewer().status(id);
    let Some(connection) = room.connections.all.get_mut(&id) else { return };
    if connection.status.as_ref() == Some(&status) {
        return;
    }
    let last = connection.status.replace(status.clone());
    if connection.is_lean {
        news.status_patch = patch(&last.as_ref().map(json).unwrap_or_default(), &json(&status));
    } else {
        news.status = Some(status);
    }
}

/// A connection that reads none of an act's layers is sent nothing at all.
pub fn broadcast(room: &mut Room, written: Written) -> Option<()> {
    let Written { changes, logged, makes_cards, affected } = written;
    let entries = Vec::from_iter(logged.into_iter().map(|logged| (logged.layer, logged.sent())));
    let act = Announcement { changes, entries, makes_cards, affected };
    // These change which layers or verbs a seat has.
    let starts_afresh = act.changes_shelf(Shelf::Screen) || act.changes_shelf(Shelf::HouseRules);
    for id in room.connections.seated() {
        let sight = room.viewer().sight(id);
        let mut news = act.news_for(room, id, sight);
        let connection = room.connections.all.get_mut(&id);
        let may_answer_a_clue = connection.as_deref().is_some_and(owes_a_clue);
        let has_lost_follow_ups = connection
            .is_some_and(|connection| drop_overtaken_follow_ups(connection, &news.entries));
        if has_lost_follow_ups || may_answer_a_clue || act.shapes_status(sight) {
            add_fresh_status(room, id, &mut news);
        }
        send_news(room, id, news);
        if starts_afresh {
            welcome(room, id, Cause::NewSight)?;
        }
    }
    Some(())
}

/// All that an act did, with its entries worded once for everybody.
struct Announcement {
    changes: Vec<Change>,
    entries: Vec<(Layer, Entry)>,
    makes_cards: bool,
    affected: Affected,
}

impl Announcement {
    fn changes_shelf(&self, shelf: Shelf) -> bool {
        self.changes.iter().any(|change| change.key.shelf == shelf)
    }

    fn changes_seen_by(&self, sight: Sight) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| sight.reads(change.layer))
    }

    fn shapes_status(&self, sight: Sight) -> bool {
        let is_whispered = |(layer, _): &(Layer, Entry)| {
            sight.reads(*layer) && matches!(layer, Layer::Between(..) | Layer::Shown(_))
        };
        self.changes_seen_by(sight).any(changes::shapes_status)
            || self.entries.iter().any(is_whispered)
    }

    fn news_for(&self, room: &Room, id: ConnectionId, sight: Sight) -> News {
        let reader = room.ledger.table.reader(sight);
        let mut affected = self.affected.for_the_table.clone();
        if sight.screen {
            affected.extend(&self.affected.for_the_gm);
        }
        let heard = self.entries.iter().filter(|(layer, _)| sight.reads(*layer));
        let seen = self.changes_seen_by(sight);
        let mut news = News {
            entries: heard.map(|(_, entry)| entry.clone()).collect(),
            cards: changes::of(reader, &room.setup.pack, seen, self.makes_cards, affected),
            ..News::default()
        };
        if self.changes_shelf(Shelf::Seat) {
            news.seats = Some(status::seats(reader, &room.connections.present));
        }
        if room.connections.all.get(&id).is_some_and(|connection| connection.is_lean) {
            news.tabs = tabs::changed_by(self.changes_seen_by(sight));
        }
        news
    }
}

/// A line on a card changes no status, but for this.
fn owes_a_clue(connection: &Connection) -> bool {
    let mut waiting = connection.status.iter().flat_map(|status| &status.waiting);
    waiting.any(|pending| pending.kind == clues::KIND)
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
        let mut news = News::default();
        if seats_have_changed {
            news.seats = Some(status::seats(room.ledger.table.public(), &room.connections.present));
        }
        add_fresh_status(room, id, &mut news);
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
    let mut news = News::default();
    add_fresh_status(room, id, &mut news);
    send_news(room, id, news);
}

//! Unread whispers, and putting away what has been waiting.

use crate::session::ConnectionId;
use crate::session::broadcast::tell_of_status;
use crate::session::room::Room;
use crate::session::viewer::Viewer;
use garou_play::view::waiting::{Settled, matter, topic};
use garou_play::words::{begun, name, words};
use garou_protocol::Pending;
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Key, Records, Sight};

const MOST_UNREAD: usize = 3;

/// What others have said to this seat alone, since it last answered them or put it away.
pub fn whispers(viewer: &Viewer, sight: Sight, seat: SeatId, settled: &Settled) -> Vec<Pending> {
    let reader = viewer.table.public();
    let unread = |records: &Records| {
        let other = match records.layer {
            Layer::Between(one, other) => {
                if one == seat {
                    other
                } else {
                    one
                }
            }
            Layer::Shown(shown) if shown == seat => reader.gm()?,
            _ => return None,
        };
        let about = format!(":{}", i64::from(records.layer));
        let newest = records.counter(Key::LOG);
        let read = settled.get(&format!("whisper{about}")).copied().unwrap_or(0);
        let most = MOST_UNREAD.min(newest.saturating_sub(read) as usize);
        let entries = viewer
            .store
            .log_back_from(records.layer, newest, Some(most).filter(|most| *most > 0)?)
            .ok()?;
        let theirs = entries.into_iter().map(|one| one.entry).filter(|entry| !entry.is_retracted());
        let mut lines = theirs
            .take_while(|entry| entry.who != reader.seat_name(seat))
            .map(|entry| words![name(&entry.who), " ", entry.text()]);
        let base = matter("whisper", about, newest, lines.next()?);
        let answer = begun("answer", format!("whisper {}: ", reader.seat_name(other)));
        Some(Pending {
            details: lines.collect(),
            offers: Vec::from_iter((other != seat).then_some(answer)),
            ..base
        })
    };
    viewer
        .table
        .layers()
        .filter(|records| sight.reads(records.layer) && sight.hand == Some(seat))
        .filter_map(unread)
        .collect()
}

/// Only what is waiting can be put away, so a client cannot fill the file with marks.
pub fn put_away(room: &mut Room, id: ConnectionId, wanted: &str) -> Option<()> {
    let seat = room.connections.seat_of(id);
    let waiting = room.viewer().status(id).waiting;
    let found = waiting.iter().find(|one| one.id == wanted && one.may_put_away);
    let Some((topic, version)) = found.and_then(|one| topic(&one.id)) else { return Some(()) };
    room.change_credentials(|credentials| {
        _ = credentials.settled.entry(seat).or_default().insert(topic.into(), version)
    })?;
    tell_of_status(room, seat);
    Some(())
}

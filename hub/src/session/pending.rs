//! A seat dismisses something that was waiting for it, such as a twist or a whisper.

use crate::session::ConnectionId;
use crate::session::room::Room;
use crate::session::room::broadcast::tell_of_status;
use garou_play::view::pending::topic;

/// A seat that has acted since has seen the private words that wait for no answer.
pub fn put_away_what_was_seen(room: &mut Room, id: ConnectionId) -> Option<()> {
    let status = room.connections.all.get(&id).and_then(|connection| connection.status.as_ref());
    let waiting = status.iter().flat_map(|status| &status.waiting);
    let seen = waiting.filter(|pending| pending.kind == "whisper" && pending.offers.is_empty());
    for wanted in Vec::from_iter(seen.map(|pending| pending.id.clone())) {
        put_away(room, id, &wanted)?;
    }
    Some(())
}

/// Dismisses it on all of the seat's devices. That is no act, so it is saved beside the seat's
/// credentials and not among the table's records. An id that is not waiting is ignored, so that a
/// client cannot fill the file. Returns nothing if the file could not be written.
pub fn put_away(room: &mut Room, id: ConnectionId, wanted: &str) -> Option<()> {
    let seat = room.connections.seat_of(id);
    let waiting = room.viewer().status(id).waiting;
    let is_waiting = waiting.iter().any(|pending| pending.id == wanted && pending.may_put_away);
    if is_waiting && let Some((topic, version)) = topic(wanted) {
        room.change_credentials(|credentials| {
            credentials.settled.entry(seat).or_default().insert(topic.into(), version);
        })?;
        tell_of_status(room, seat);
    }
    Some(())
}

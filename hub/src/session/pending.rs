//! Putting away what has been waiting.

use crate::session::ConnectionId;
use crate::session::room::Room;
use crate::session::room::broadcast::tell_of_status;
use garou_play::view::pending::topic;

/// Only what is waiting can be put away, so a client cannot fill the file with marks. Returns
/// nothing if the batch has failed.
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

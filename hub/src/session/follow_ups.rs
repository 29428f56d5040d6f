//! The offers that follow from a connection's last act. They join its moves until its next one.

use crate::session::ConnectionId;
use crate::session::room::Room;
use crate::session::room::broadcast::send_fresh_status;
use garou_play::view::targets;
use garou_protocol::Offer;
use garou_rules::act::Target;

/// Aims each at what is in play now, or as it is aimed where it is already waiting.
pub fn aim(room: &Room, id: ConnectionId, in_play: &Target, offers: &mut [Offer]) {
    let status = room.connections.all.get(&id).and_then(|connection| connection.status.as_ref());
    let waiting = status.map_or(&[][..], |status| &status.waiting);
    for offer in offers {
        let mut standing = waiting.iter().flat_map(|pending| &pending.offers);
        offer.target = match standing.find(|other| other.line == offer.line) {
            Some(same) => same.target.clone(),
            None => targets::encode(in_play, true),
        };
    }
}

/// Taking one follow-up leaves the others on offer, such as three deaths to reveal.
pub fn replace(room: &mut Room, id: ConnectionId, played_line: &str, fresh: &[Offer]) {
    let Some(connection) = room.connections.all.get_mut(&id) else { return };
    let old = &connection.follow_ups;
    let mut follow_ups = fresh.to_vec();
    if old.iter().any(|offer| offer.line == played_line) {
        follow_ups.extend(old.iter().filter(|offer| offer.line != played_line).cloned());
    }
    if follow_ups != *old {
        connection.follow_ups = follow_ups;
        send_fresh_status(room, id);
    }
}

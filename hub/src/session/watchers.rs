//! Watchers have no seat, but read the whole table, so the table knows of each.

use crate::session::ConnectionId;
use crate::session::connections::Connections;
use garou_protocol::Line;
use garou_wording::words::{listed, name, words};

fn addresses(connections: &Connections) -> Vec<String> {
    connections.watchers().into_iter().map(|id| connections.whence(id)).collect()
}

/// One that only comes back after a drop is not announced again.
pub fn announce(connections: &mut Connections, id: ConnectionId) {
    let from = connections.whence(id);
    let watching = addresses(connections).iter().filter(|other| **other == from).count();
    let announced = connections.announced_watchers.entry(from.clone()).or_default();
    if watching > *announced {
        *announced = watching;
        let text = format!("A watcher has come in from {from}. It sees what the whole table sees.");
        connections.tell(connections.players(), &text);
    }
}

/// For a seat that arrives after them.
pub fn notice(connections: &Connections) -> Option<String> {
    let mut from = addresses(connections);
    from.sort();
    from.dedup();
    (!from.is_empty()).then(|| format!("The table has a watcher at {}.", listed(&from, "and")))
}

pub fn lines(connections: &Connections) -> Vec<Line> {
    let line = |from| words![name("A watcher"), ": at ", from];
    addresses(connections).into_iter().map(line).collect()
}

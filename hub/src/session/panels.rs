//! Answering a request for a panel: whole, or for a lean client as its changes.

use crate::session::deciding::Decider;
use crate::session::gate::Gate;
use crate::session::patches::gzipped_in_public;
use crate::session::room::Room;
use crate::session::viewer::Viewer;
use crate::session::{ConnectionId, Outgoing};

use garou_play::view::tabs;
use garou_protocol::{Panel, Update, WantedPanel};

const WORTH_COMPRESSING: usize = 1024;
/// The panels of one thing's actions. They are small, and an undo among them needs the journal, so
/// they are drawn on the hub's own thread.
const OF_ONE_THING: [&str; 3] = ["card", "line", "seat"];

fn drawn_now(viewer: Viewer, id: ConnectionId, wanted: &WantedPanel) -> Panel {
    let viewpoint = viewer.viewpoint_on_screen(id);
    let mut panel = tabs::named(viewer.reader(id), viewpoint, &wanted.name, &wanted.words);
    viewer.gate_on_screen(id).check_panel(&mut panel);
    panel
}

fn drawn_from(decider: Decider, wanted: &WantedPanel) -> Panel {
    let mut panel = tabs::named(decider.reader(), decider.viewpoint, &wanted.name, &wanted.words);
    Gate::new(decider, None, None).check_panel(&mut panel);
    panel
}

pub fn answer(room: &mut Room, id: ConnectionId, wanted: WantedPanel) {
    let Some(connection) = room.connections.all.get(&id) else { return };
    let sent = connection.is_lean.then(|| connection.panels.clone());
    let gzip = connection.gzip();
    let viewer = room.viewer();
    let restriction = viewer.restriction(id);
    let drawn = OF_ONE_THING.contains(&&*wanted.name).then(|| drawn_now(viewer, id, &wanted));

    let seat = viewer.viewpoint_on_screen(id).seat;
    room.queue_job(id, seat, move |snapshot| {
        let decider = Decider { restriction, ..snapshot.decider() };
        let panel = drawn.clone().unwrap_or_else(|| drawn_from(decider, &wanted));
        let Some(sent) = &sent else {
            return vec![Outgoing::Send(id, Update::Panel(Box::new(panel)))];
        };

        let changes = sent.patch_for(&panel, wanted.held);
        let added: usize = changes.patch.iter().map(|splice| splice.add.len()).sum();
        // What a seat searches for is its own business.
        let is_public = snapshot.is_public() && wanted.name != "search" && drawn.is_none();
        let update = Update::PanelPatch(changes);
        match gzip {
            Some(encoding) if is_public && added > WORTH_COMPRESSING => {
                vec![Outgoing::Gzipped(id, gzipped_in_public(encoding, &update))]
            }
            _ => vec![Outgoing::Send(id, update)],
        }
    });
}

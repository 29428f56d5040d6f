//! Telling people when the table has gone back to an earlier copy.

use crate::session::ConnectionId;
use crate::session::credentials::Credentials;
use crate::session::ledger::{CREDENTIALS, Enactment};
use crate::session::room::Room;
use crate::session::room::welcome::{Cause, welcome};
use crate::store::{Logged, Provenance, Store};
use garou_rules::model::{Layer, Seat, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Draft, Sight};
use garou_wording::entry::LogEntry;
use garou_wording::happening::hub::HubHappening;
use std::path::Path;

fn announce_going_back(room: &mut Room, happening: HubHappening, draft: Draft) {
    let entries = vec![(Layer::Table, LogEntry::announcing("restored", happening))];
    room.enact_own(Enactment { draft, entries, ..Enactment::default() });
}

/// After the file was written over, and saved anew from memory.
pub fn own_up_to_a_gap(room: &mut Room) {
    room.change_credentials(|_| {});
    announce_going_back(room, HubHappening::FileOverwritten, Draft::default());
    for id in room.connections.seated() {
        welcome(room, id, Cause::NewSight);
    }
    room.settle();
}

/// Tells the table, in its log, that it was opened from an earlier copy.
pub fn own_up_to(room: &mut Room, provenance: &Provenance, file: &Path) {
    let Some(mut remark) = provenance.remark(file) else { return };
    let mut draft = Draft::default();
    let kept_out = provenance.newer.as_ref().and_then(|newer| keep_out(room, newer, &mut draft));
    remark += if kept_out.is_some() {
        " Whoever was removed there stays out."
    } else {
        " Seats and the code are as they were then, so kick again anybody whom you have removed since."
    };
    room.setup.remarks.push(remark);
    let is_known_to_be_behind = provenance.is_backup || provenance.newer.is_some();
    let happening =
        if is_known_to_be_behind { HubHappening::WentBack } else { HubHappening::OpenedFromCopy };
    announce_going_back(room, happening, draft);
}

/// Going back must not let in a device that was shut out since.
fn keep_out(room: &mut Room, newer: &Path, draft: &mut Draft) -> Option<()> {
    let store = Store::read_beside_hub(newer).ok()?;
    let later = store.load().ok()?;
    let theirs = store.about::<Credentials>(CREDENTIALS).ok()?;
    let mut credentials =
        Credentials { code: theirs.code.clone(), ..room.ledger.credentials.clone() };
    credentials.identity = theirs.identity.clone().or(credentials.identity);
    for (id, (), seat) in room.ledger.table.public().table.all::<Seat>() {
        let Some(kicked) = later.public().get::<Seat>(id, ()).map(|seat| seat.kicked) else {
            continue;
        };
        if !seat.unclaimed {
            credentials.follow(&theirs, id);
            draft.put(Layer::Table, id, (), Seat { kicked, ..seat.clone() });
        }
    }
    room.change_credentials(|own| *own = credentials)
}

/// Whether a seat was once sent an entry that this file does not have.
pub fn lacks_entry(room: &Room, seat: SeatId, id: &str) -> bool {
    let sight =
        if seat == SeatId::NOBODY { Sight::PUBLIC } else { room.viewer().whole_sight(seat) };
    let place = Logged::place_in(id).filter(|(layer, _)| sight.reads(*layer));
    let kept = place.and_then(|(layer, number)| room.ledger.store.entry(layer, number).ok());
    kept.is_some_and(|kept| kept.is_none_or(|kept| kept.id() != id))
}

pub fn tell_of_going_back(room: &mut Room, id: ConnectionId, seat: SeatId) {
    room.connections.tell(vec![id], "The table went back to an earlier copy, so some of what you saw is no longer there. This is the table as it stands.");
    if seat != SeatId::HOST && seat != SeatId::NOBODY {
        let name = room.ledger.table.public().seat_name(seat);
        let text = format!(
            "{name}'s device saw play that this file lacks: it is an earlier copy of the table."
        );
        room.connections.tell(room.connections.connections_of(SeatId::HOST), &text);
    }
}

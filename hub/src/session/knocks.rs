//! Somebody asks for a seat that is taken. The host admits or refuses them, and the seat is told.

use crate::session::ConnectionId;
use crate::session::admission::{Admission, Rebuff, no_room_for_a_seat, sit_down};
use crate::session::broadcast::tell_of_comings;
use crate::session::connections::ConnectionState;
use crate::session::credentials::EarlierDevice;
use crate::session::ledger::Enactment;
use crate::session::room::Room;
use crate::session::viewer::Viewer;
use crate::store::{Sender, Standing};
use garou_play::words::{Ruling, refuse, words};
use garou_protocol::{Done, Knock, Notice, Update, Why};
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;

pub fn knock(room: &mut Room, id: ConnectionId, seat: SeatId) {
    let Knock { name, text, here, .. } = room.viewer().knock_of(id, seat);
    let Some(connection) = room.connections.all.get_mut(&id) else { return };
    connection.state = ConnectionState::Knocking(seat);
    connection.asked_as = name.clone();
    let state = if here { "is at this table now" } else { "has a seat here already" };
    let waiting = format!(
        "{name} {state}. If that is you, wait for the host to admit you. If not, choose another name."
    );
    room.connections.send(id, Update::Waiting(Notice { text: waiting }));
    let ways = format!(
        "\"admit {name}\" lets them in, and \"refuse {name}\" has them choose another name."
    );
    // A client that takes parts is new enough to show the knocks in its status.
    let older = room.connections.connections_where(|one| {
        one.state == ConnectionState::Seated(SeatId::HOST) && !one.takes_parts
    });
    room.connections.tell(older, &format!("{text} {ways}"));
    tell_of_comings(room, false, None);
}

pub fn require_one_knocker(room: &Room, seat: SeatId) -> Ruling {
    let knockers = room.connections.knocking_for(seat).into_iter();
    let mut addresses = knockers.map(|knocker| room.connections.all[&knocker].address);
    if addresses.next().is_some_and(|first| addresses.any(|other| other != first)) {
        refuse!(
            "Two machines are asking for that seat. \"refuse {}\" sends both away; then have the right one ask again.",
            room.ledger.table.public().seat_name(seat)
        );
    }
    Ok(())
}

/// Whoever asked for a name was not asking for the seat that has since given it up.
pub fn dismiss_knockers_for_old_names(room: &mut Room) {
    let reader = room.ledger.table.public();
    let stale = room.connections.connections_where(|connection| {
        matches!(connection.state, ConnectionState::Knocking(seat) if reader.seat_name(seat) != connection.asked_as)
    });
    for id in stale {
        room.turn_away(id, Why::Name, "That seat has another name now. Give your name again.");
    }
}

/// Tells a seat's other devices of this one, and this one of any that came while it was away.
pub fn tell_of_devices(room: &mut Room, id: ConnectionId, seat: SeatId, is_new_device: bool) {
    let Some(own) = room.connections.all.get(&id) else { return };
    let address = own.address;
    let token = own.token.clone();
    let others = room.connections.connections_where(|other| {
        other.state == ConnectionState::Seated(seat)
            && (other.address != address || (is_new_device && other.token != token))
    });
    let remedy = match seat {
        SeatId::HOST => "If that is not you, somebody has your key.",
        _ => "If that is not you, tell the host.",
    };
    room.connections.tell(
        others,
        &format!("Your seat has been opened at {} too. {remedy}", room.connections.whence(id)),
    );
    let is_untold = |one: &EarlierDevice| !one.is_told && Some(&one.token) == token.as_ref();
    if let Some(index) = room.ledger.credentials.earlier.iter().position(is_untold) {
        let text = format!("While you were away, your seat was opened on another device. {remedy}");
        room.connections.tell(vec![id], &text);
        // It hears of it whether or not that can be noted.
        room.settle();
        room.change_credentials(|credentials| credentials.earlier[index].is_told = true);
    }
}

impl Admission {
    fn add_device(&mut self, room: &mut Room, seat: SeatId) -> Option<()> {
        let connected = room.connections.all.values().filter_map(|one| one.token.clone());
        let connected = Vec::from_iter(connected);
        let token = self.entropy.credential();
        room.change_credentials(|credentials| credentials.add_device(seat, token, &connected))
    }

    /// Seats whoever is knocking, or else the next to give this name and the code.
    pub(super) fn admit(
        &mut self,
        room: &mut Room,
        (seat, drops_old): (SeatId, bool),
        sender: Sender,
        draft: Enactment,
        done: &mut Done,
    ) -> Option<()> {
        let mut knockers = room.connections.knocking_for(seat);
        let had_device = room.ledger.credentials.tokens.contains_key(&seat);
        if drops_old {
            room.change_credentials(|credentials| credentials.sign_out(seat))?;
        }
        if !knockers.is_empty() {
            self.add_device(room, seat)?;
        }
        room.enact(sender, Standing::Fixed, draft)?;
        room.settle().then_some(())?;
        if drops_old {
            room.ledger.store.back_up_soon();
            for old in room.connections.connections_of(seat) {
                let text = "The host gave your seat to another device, and signed this one out. If that was not you, tell them.";
                room.turn_away(old, Why::Kicked, text);
            }
        }
        let name = room.ledger.table.public().seat_name(seat);
        done.lines.extend(had_device.then(|| match drops_old {
            true => words![format!("{name}'s old device is signed out.")],
            false => words![format!("{name}'s old device keeps the seat too.")],
        }));
        let Some(newest) = knockers.pop() else {
            self.expected.insert(seat, room.now);
            done.lines.push(words!["Nobody is waiting yet. The next to give that name and the code, within ten minutes, gets the seat."]);
            return Some(());
        };
        self.expected.remove(&seat);
        for other in knockers {
            room.turn_away(other, Why::Name, "The host gave that seat to another connection.");
        }
        sit_down(room, newest, seat, None, None);
        Some(())
    }

    pub(super) fn admit_early_comer(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        seat: SeatId,
    ) -> Result<(), Rebuff> {
        if self.add_device(room, seat).is_none() || !room.settle() {
            self.expected.insert(seat, room.now);
            return Err(no_room_for_a_seat());
        }
        let name = room.ledger.table.public().seat_name(seat);
        let text = format!(
            "Somebody at {} has taken {name}'s seat, as you allowed.",
            room.connections.whence(id)
        );
        room.connections.tell(room.connections.connections_of(SeatId::HOST), &text);
        Ok(())
    }

    /// The seat's owner has their own way in, so the next to give their name would be a stranger.
    pub(super) fn end_admission_on_return(&mut self, room: &mut Room, seat: SeatId) {
        if self.expected.remove(&seat).is_some() {
            let name = room.ledger.table.public().seat_name(seat);
            let text = format!(
                "{name} is back on their own device, so their seat is no longer held open."
            );
            room.connections.tell(room.connections.connections_of(SeatId::HOST), &text);
        }
    }

    pub(super) fn refuse_knockers(&mut self, room: &mut Room, seat: SeatId) {
        self.expected.remove(&seat);
        let name = room.ledger.table.public().seat_name(seat);
        let text = format!("The host says that {name} is somebody else. Choose another name.");
        room.connections
            .knocking_for(seat)
            .into_iter()
            .for_each(|id| room.turn_away(id, Why::Name, &text));
    }

    pub(super) fn require_somebody_to_refuse(&self, viewer: Viewer, seat: SeatId) -> Ruling {
        if viewer.connections.knocking_for(seat).is_empty() && !self.expected.contains_key(&seat) {
            let name = viewer.table.public().seat_name(seat);
            refuse!("Nobody is asking for {name}'s seat. \"kick {name}\" removes whoever has it.");
        }
        Ok(())
    }
}

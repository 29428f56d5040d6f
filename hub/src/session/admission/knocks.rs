//! Somebody asks for a seat that is taken. The host admits or refuses them, and the seat is told.

use crate::session::ConnectionId;
use crate::session::admission::{Admission, Rebuff, Ticket, sit_down};
use crate::session::connections::ConnectionState;
use crate::session::credentials::EarlierDevice;
use crate::session::ledger::Enactment;
use crate::session::room::Room;
use crate::session::room::broadcast::tell_of_comings;
use crate::session::viewer::Viewer;
use crate::store::{Sender, Standing};
use garou_protocol::{Done, Knock, Notice, Update, Why};
use garou_rules::model::SeatId;
use garou_rules::queries::SeatQueries;
use garou_wording::words::{Call, Ruling, refusal, words};

pub fn knock(room: &mut Room, id: ConnectionId, seat: SeatId) {
    let Knock { name, here, .. } = room.viewer().knock_of(id, seat);
    let Some(connection) = room.connections.all.get_mut(&id) else { return };
    connection.state = ConnectionState::Knocking(seat);
    connection.asked_as = name.clone();
    let whereabouts = if here { "is at this table now" } else { "has a seat here already" };
    let waiting = format!(
        "{name} {whereabouts}. If that is you, wait for the host to admit you. If not, choose another name."
    );
    room.connections.send(id, Update::Waiting(Notice { text: waiting }));

    tell_of_comings(room, false, None);
}

pub fn require_one_knocker(room: &Room, seat: SeatId) -> Ruling {
    let knockers = room.connections.knocking_for(seat).into_iter();
    let mut addresses = knockers.map(|knocker| room.connections.all[&knocker].address);
    if addresses.next().is_some_and(|first| addresses.any(|other| other != first)) {
        let line = Call::to("refuse").subject(room.ledger.table.public().seat_name(seat)).line();
        let remedy = format!("\"{line}\" sends both away; then have the right one ask again.");
        return Err(refusal!("Two machines are asking for that seat.").typed_remedy(remedy));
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
    let from = room.connections.whence(id);
    room.connections.tell(others, &format!("Your seat has been opened at {from} too. {remedy}"));

    let is_untold =
        |device: &EarlierDevice| !device.is_told && Some(&device.token) == token.as_ref();
    if let Some(index) = room.ledger.credentials.earlier.iter().position(is_untold) {
        let text = format!("While you were away, your seat was opened on another device. {remedy}");
        room.connections.tell(vec![id], &text);
        // It hears of it whether or not that can be noted.
        room.settle();
        room.change_credentials(|credentials| credentials.earlier[index].is_told = true);
    }
}

fn sign_out_old_devices(room: &mut Room, seat: SeatId) {
    room.ledger.store.back_up_soon();
    let text = "The host gave your seat to another device, and signed this one out. If that was not you, tell them.";
    for old in room.connections.connections_of(seat) {
        room.turn_away(old, Why::Kicked, text);
    }
}

impl Admission {
    fn add_device(&mut self, room: &mut Room, seat: SeatId) -> Option<()> {
        let connections = room.connections.all.values();
        let connected =
            Vec::from_iter(connections.filter_map(|connection| connection.token.clone()));
        let token = self.entropy.credential();
        room.change_credentials(|credentials| credentials.add_device(seat, token, &connected))
    }

    /// Seats whoever is knocking, or else the next to give this name and the code.
    pub(in crate::session) fn admit(
        &mut self,
        room: &mut Room,
        seat: SeatId,
        drops_old: bool,
        sender: Sender,
        enactment: Enactment,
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
        room.enact(sender, Standing::Fixed, enactment)?;
        room.sync()?;

        if drops_old {
            sign_out_old_devices(room, seat);
        }
        if had_device {
            let name = room.ledger.table.public().seat_name(seat);
            let fate = if drops_old { "is signed out" } else { "keeps the seat too" };
            done.lines.push(words![format!("{name}'s old device {fate}.")]);
        }

        let Some(newest) = knockers.pop() else {
            self.expected.insert(seat, room.now);
            done.lines.push(words!["Nobody is waiting yet. The next to give that name and the code, within ten minutes, gets the seat."]);
            return Some(());
        };
        self.expected.remove(&seat);
        for other in knockers {
            room.turn_away(other, Why::Name, "The host gave that seat to another connection.");
        }
        sit_down(room, newest, Ticket::for_a_new_device(seat), None);
        Some(())
    }

    pub(in crate::session) fn admit_early_comer(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        seat: SeatId,
    ) -> Result<(), Rebuff> {
        if self.add_device(room, seat).is_none() || !room.settle() {
            self.expected.insert(seat, room.now);
            return Err(Rebuff::unwritable());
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
    pub(in crate::session) fn end_admission_on_return(&mut self, room: &mut Room, seat: SeatId) {
        if self.expected.remove(&seat).is_some() {
            let name = room.ledger.table.public().seat_name(seat);
            let text = format!(
                "{name} is back on their own device, so their seat is no longer held open."
            );
            room.connections.tell(room.connections.connections_of(SeatId::HOST), &text);
        }
    }

    pub(in crate::session) fn refuse_knockers(&mut self, room: &mut Room, seat: SeatId) {
        self.expected.remove(&seat);
        let name = room.ledger.table.public().seat_name(seat);
        let text = format!("The host says that {name} is somebody else. Choose another name.");
        for id in room.connections.knocking_for(seat) {
            room.turn_away(id, Why::Name, &text);
        }
    }

    pub(in crate::session) fn require_somebody_to_refuse(
        &self,
        viewer: Viewer,
        seat: SeatId,
    ) -> Ruling {
        if viewer.connections.knocking_for(seat).is_empty() && !self.expected.contains_key(&seat) {
            let name = viewer.table.public().seat_name(seat);
            let line = Call::to("kick").subject(name).line();
            let remedy = format!("\"{line}\" removes whoever has it.");
            return Err(refusal!("Nobody is asking for {name}'s seat.").typed_remedy(remedy));
        }
        Ok(())
    }
}

//! Somebody asks for a seat that is taken. The host admits or refuses them, and the seat is told.

use super::door::{Rebuff, no_room_for_a_seat};
use super::{ConnectionId, Footing, Hub};
use crate::store::{Sender, Standing};
use crate::table::SeatId;
use crate::verb::{Draft, Ruling, refuse};
use crate::words::{ready, words};
use garou_protocol::{Done, Knock, Notice, Update, Why};

impl Hub {
    fn whence(&self, id: ConnectionId) -> String {
        let address = self.connections.get(&id).and_then(|connection| connection.address);
        address.map_or("the host's machine".into(), |address| address.to_string())
    }

    pub(super) fn knocking_for(&self, seat: SeatId) -> Vec<ConnectionId> {
        self.connections_where(|connection| connection.footing == Footing::Knocking(seat))
    }

    /// A knock as the host is told of it.
    pub(super) fn knock_of(&self, id: ConnectionId, seat: SeatId) -> Knock {
        let (name, from) = (self.table.public().seat_name(seat).to_owned(), self.whence(id));
        let here = self.present.contains(&seat);
        let mut offers = vec![
            ready("admit, on this device alone", format!("admit {name} old=drop")),
            ready("admit, and keep the old device", format!("admit {name} old=keep")),
        ];
        offers.insert(if here { 0 } else { 2 }, ready("refuse", format!("refuse {name}")));
        let state = if here { "is here already, so this may be somebody else" } else { "is away" };
        let text = format!("Somebody at {from} asks for {name}'s seat. {name} {state}.");
        Knock { name, text, here, offers }
    }

    pub(super) fn knock(&mut self, id: ConnectionId, seat: SeatId) {
        let Knock { name, text, here, .. } = self.knock_of(id, seat);
        let Some(connection) = self.connections.get_mut(&id) else { return };
        (connection.footing, connection.asked_as) = (Footing::Knocking(seat), name.clone());
        let state = if here { "is at this table now" } else { "has a seat here already" };
        let waiting = format!(
            "{name} {state}. If that is you, wait for the host to admit you. If not, choose another name."
        );
        self.send(id, Update::Waiting(Notice { text: waiting }));
        let ways = format!(
            "\"admit {name}\" lets them in, and \"refuse {name}\" has them choose another name."
        );
        // A client that takes parts is new enough to show the knocks in its status.
        let older = self.connections_where(|one| {
            one.footing == Footing::Seated(SeatId::HOST) && !one.takes_parts
        });
        self.tell(older, &format!("{text} {ways}"));
        self.tell_of_comings(false, None);
    }

    pub(super) fn require_one_knocker(&self, seat: SeatId) -> Ruling {
        let knockers = self.knocking_for(seat).into_iter();
        let mut addresses = knockers.map(|knocker| self.connections[&knocker].address);
        if addresses.next().is_some_and(|first| addresses.any(|other| other != first)) {
            refuse!(
                "Two machines are asking for that seat. \"refuse {}\" sends both away; then have the right one ask again.",
                self.table.public().seat_name(seat)
            );
        }
        Ok(())
    }

    fn add_device(&mut self, seat: SeatId) -> Option<()> {
        let connected = self.connections.values().filter_map(|one| one.token.clone());
        let (connected, token) = (Vec::from_iter(connected), self.entropy.credential());
        self.change_door(|door| door.add_device(seat, token, &connected))
    }

    /// Seats whoever is knocking, or else the next to give this name and the code.
    pub(super) fn admit(
        &mut self,
        (seat, drops_old): (SeatId, bool),
        sender: Sender,
        draft: Draft,
        done: &mut Done,
    ) -> Option<()> {
        let (mut knockers, had_device) =
            (self.knocking_for(seat), self.door.tokens.contains_key(&seat));
        if drops_old {
            self.change_door(|door| door.sign_out(seat))?;
        }
        if !knockers.is_empty() {
            self.add_device(seat)?;
        }
        self.enact(sender, Standing::Fixed, draft)?;
        self.settle().then_some(())?;
        if drops_old {
            self.store.back_up_soon();
            for old in self.connections_of(seat) {
                let text = "The host gave your seat to another device, and signed this one out. If that was not you, tell them.";
                self.turn_away(old, Why::Kicked, text);
            }
        }
        let name = self.table.public().seat_name(seat);
        done.lines.extend(had_device.then(|| match drops_old {
            true => words![format!("{name}'s old device is signed out.")],
            false => words![format!("{name}'s old device keeps the seat too.")],
        }));
        let Some(newest) = knockers.pop() else {
            self.porch.expected.insert(seat, self.now);
            done.lines.push(words!["Nobody is waiting yet. The next to give that name and the code, within ten minutes, gets the seat."]);
            return Some(());
        };
        self.porch.expected.remove(&seat);
        for other in knockers {
            self.turn_away(other, Why::Name, "The host gave that seat to another connection.");
        }
        self.seat(newest, seat, None, None);
        Some(())
    }

    pub(super) fn admit_early_comer(
        &mut self,
        id: ConnectionId,
        seat: SeatId,
    ) -> Result<(), Rebuff> {
        if self.add_device(seat).is_none() || !self.settle() {
            self.porch.expected.insert(seat, self.now);
            return Err(no_room_for_a_seat());
        }
        let name = self.table.public().seat_name(seat);
        let text =
            format!("Somebody at {} has taken {name}'s seat, as you allowed.", self.whence(id));
        self.tell(self.connections_of(SeatId::HOST), &text);
        Ok(())
    }

    /// The seat's owner has their own way in, so the next to give their name would be a stranger.
    pub(super) fn end_admission_on_return(&mut self, seat: SeatId) {
        if self.porch.expected.remove(&seat).is_some() {
            let name = self.table.public().seat_name(seat);
            let text = format!(
                "{name} is back on their own device, so their seat is no longer held open."
            );
            self.tell(self.connections_of(SeatId::HOST), &text);
        }
    }

    pub(super) fn require_somebody_to_refuse(&self, seat: SeatId) -> Ruling {
        if self.knocking_for(seat).is_empty() && !self.porch.expected.contains_key(&seat) {
            let name = self.table.public().seat_name(seat);
            refuse!("Nobody is asking for {name}'s seat. \"kick {name}\" removes whoever has it.");
        }
        Ok(())
    }

    pub(super) fn refuse_knockers(&mut self, seat: SeatId) {
        self.porch.expected.remove(&seat);
        let name = self.table.public().seat_name(seat);
        let text = format!("The host says that {name} is somebody else. Choose another name.");
        self.knocking_for(seat).into_iter().for_each(|id| self.turn_away(id, Why::Name, &text));
    }

    /// Whoever asked for a name was not asking for the seat that has since given it up.
    pub(super) fn dismiss_knockers_for_old_names(&mut self) {
        let see = self.table.public();
        let stale = self.connections_where(|connection| {
            matches!(connection.footing, Footing::Knocking(seat) if see.seat_name(seat) != connection.asked_as)
        });
        for id in stale {
            self.turn_away(id, Why::Name, "That seat has another name now. Give your name again.");
        }
    }

    /// Tells a seat's other devices of this one, and this one of any that came while it was away.
    pub(super) fn tell_of_devices(&mut self, id: ConnectionId, seat: SeatId, is_new_device: bool) {
        let Some(own) = self.connections.get(&id) else { return };
        let (address, token) = (own.address, own.token.clone());
        let others = self.connections_where(|other| {
            other.footing == Footing::Seated(seat)
                && (other.address != address || (is_new_device && other.token != token))
        });
        let way_out = match seat {
            SeatId::HOST => "If that is not you, somebody has your key.",
            _ => "If that is not you, tell the host.",
        };
        self.tell(
            others,
            &format!("Your seat has been opened at {} too. {way_out}", self.whence(id)),
        );
        let is_untold = |one: &super::credentials::EarlierDevice| {
            !one.is_told && Some(&one.token) == token.as_ref()
        };
        if let Some(index) = self.door.earlier.iter().position(is_untold) {
            let text =
                format!("While you were away, your seat was opened on another device. {way_out}");
            self.tell(vec![id], &text);
            // It hears of it whether or not that can be noted.
            self.settle();
            self.change_door(|door| door.earlier[index].is_told = true);
        }
    }
}

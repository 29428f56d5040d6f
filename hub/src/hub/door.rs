//! Who gets in. The code admits a new seat, a token brings one back, and the key opens the host's.
//! A name alone never does, and neither does being on the hub's own machine.

use super::credentials::matches;
use super::welcome::Cause;
use super::{ConnectionId, Footing, Hub, Outgoing};
use crate::limits;
use crate::seats::Seat;
use crate::store::{Sender, Standing};
use crate::table::{Filed, Key, Layer, SeatId};
use crate::verb::{Draft, parse};
use crate::words::{name, words};
use garou_protocol::{ActId, Hello, TurnedAway, Update, Why};

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};

/// What the door remembers only while the hub runs.
#[derive(Default)]
pub struct Porch {
    /// Each address's wrong guesses, and the time of its last.
    guesses: BTreeMap<IpAddr, (u32, u64)>,
    /// Seats that the host admitted before anybody knocked, and when.
    pub expected: BTreeMap<SeatId, u64>,
    /// The newest link that each client has acted on, and its highest count.
    links: BTreeMap<(SeatId, String), (ConnectionId, u32)>,
    /// Each seat's last `curtain` line, and whether it drew the curtain.
    pub curtain_lines: BTreeMap<SeatId, (ActId, bool)>,
}

/// How long wrong guesses and early admissions are remembered.
const REMEMBERED_SECONDS: u64 = 600;

const EVERYBODY_ELSE: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);
/// How many clients' newest links are remembered.
const REMEMBERED_CLIENTS: usize = 4 * limits::CONNECTIONS;

impl Porch {
    /// Whether this act has come by a newer link already. The system goes on delivering what was
    /// written to an abandoned one, and by then the client may have been told that it was refused.
    pub fn is_overtaken(&mut self, link: ConnectionId, seat: SeatId, act: &ActId) -> bool {
        let newest = self.links.entry((seat, act.client.clone())).or_insert((link, act.count));
        let is_overtaken = link < newest.0 && act.count <= newest.1;
        *newest = (link.max(newest.0), act.count.max(newest.1));
        if self.links.len() > REMEMBERED_CLIENTS {
            let oldest = self.links.iter().min_by_key(|(_, (link, _))| *link);
            oldest.map(|(client, _)| client.clone()).map(|client| self.links.remove(&client));
        }
        is_overtaken
    }
}

pub(super) type Rebuff = (Why, String);

pub(super) fn no_room_for_a_seat() -> Rebuff {
    let text = "The hub cannot write its table file, so it cannot add a seat. The host should make room on the disk.";
    (Why::Slow, text.into())
}

impl Hub {
    pub(super) fn hello(&mut self, id: ConnectionId, hello: Hello) {
        self.connections.entry(id).and_modify(|connection| {
            (connection.curtain, connection.takes_parts) = (hello.curtain, hello.parts);
        });
        // Enough of it to be refused as too long.
        let called: String = hello.name.chars().take(limits::TEXT_CHARS).collect();
        let called = parse::clean(&called).split_whitespace().collect::<Vec<_>>().join(" ");
        let outcome = self.check_credentials(id, &hello).and_then(|known| match known {
            _ if hello.watch => Ok(Some((SeatId::NOBODY, None))),
            Some((SeatId::HOST, token)) => {
                self.claim_host_seat(&called).map(|seat| Some((seat, token)))
            }
            Some((seat, token)) => {
                self.end_admission_on_return(seat);
                Ok(Some((seat, token)))
            }
            None => self.seat_by_name(id, &called).map(|seat| seat.map(|seat| (seat, None))),
        });
        match outcome {
            Ok(Some((seat, token))) => self.seat(id, seat, token, hello.newest.as_deref()),
            Ok(None) => {}
            Err((why, text)) => self.turn_away(id, why, &text),
        }
    }

    /// The seat that the key or token opens, with the token, or none for somebody who only has the code.
    fn check_credentials(
        &mut self,
        id: ConnectionId,
        hello: &Hello,
    ) -> Result<Option<(SeatId, Option<String>)>, Rebuff> {
        match &hello.key {
            Some(key) if matches(key, &self.door.key) => return Ok(Some((SeatId::HOST, None))),
            Some(_) => return Err((Why::Key, "That is not this table's key. Only the host has it (\"invite key\" shows it to them); players use the code instead.".into())),
            None => {}
        }
        let token = hello.token.as_deref().unwrap_or_default();
        if let Some((seat, token)) = self.door.holder_of(token) {
            return Ok(Some((seat, Some(token))));
        }
        let Some(real) = &self.door.code else { return Ok(None) };
        let Some(code) = hello.code.as_deref().filter(|code| !code.trim().is_empty()) else {
            let lapsed = if token.is_empty() { "" } else { "Your old seat cannot be found. " };
            let text = "This table needs its code, which is on the host's screen.";
            return Err((Why::Code, format!("{lapsed}{text}")));
        };
        let (now, address) =
            (self.now, self.connections.get(&id).and_then(|connection| connection.address));
        let guesses = &mut self.porch.guesses;
        guesses.retain(|_, (_, last)| (*last..*last + REMEMBERED_SECONDS).contains(&now));
        let has_own_count = |address: &IpAddr| {
            guesses.len() < limits::GUESSING_ADDRESSES || guesses.contains_key(address)
        };
        let address = address.map(|own| if has_own_count(&own) { own } else { EVERYBODY_ELSE });
        let (wrong, last) = address
            .and_then(|address| self.porch.guesses.get(&address).copied())
            .unwrap_or_default();
        let wait = wrong
            .checked_sub(limits::FREE_GUESSES)
            .map_or(0, |over| (2 << over.min(8)).min(limits::LONGEST_GUESS_WAIT_SECONDS));
        if wait > 0 && now < last + wait {
            return Err((
                Why::Slow,
                format!(
                    "Too many wrong codes came from this address. Try again in {} seconds.",
                    (last + wait - now).min(wait)
                ),
            ));
        }
        if matches(code, real) {
            return Ok(None);
        }
        self.porch.guesses.extend(address.map(|address| (address, (wrong + 1, now))));
        Err((
            Why::Code,
            "That is not this table's code. Ask anybody at the table to show the invitation."
                .into(),
        ))
    }

    /// The first hello with the key names the seat. After that only `name` does.
    fn claim_host_seat(&mut self, called: &str) -> Result<SeatId, Rebuff> {
        let see = self.table.public();
        if let Some(laid) = see.get::<Seat>(SeatId::HOST, ()).filter(|seat| seat.unclaimed) {
            let called = if called.is_empty() { laid.name.clone() } else { called.to_owned() };
            see.check_seat_name(&called, Some(SeatId::HOST))
                .map_err(|refusal| (Why::Name, refusal.text))?;
            self.arrive(SeatId::HOST, &called)?;
        }
        Ok(SeatId::HOST)
    }

    /// A new seat for a new name. A known name waits for the host.
    fn seat_by_name(&mut self, id: ConnectionId, called: &str) -> Result<Option<SeatId>, Rebuff> {
        let see = self.table.public();
        if called.is_empty() {
            let names = see
                .seats()
                .filter(|seat| *seat != SeatId::HOST)
                .map(|seat| see.seat_name(seat).to_owned())
                .collect();
            self.rebuff(
                id,
                TurnedAway { why: Why::Name, text: "Give a name to sit down under.".into(), names },
            );
            return Ok(None);
        }
        match see.seat_named(called) {
            Some(SeatId::HOST) => Err((
                Why::Name,
                format!("{called} is the host's seat, which takes the key. Choose another name."),
            )),
            Some(seat) if see.get::<Seat>(seat, ()).is_some_and(|seat| seat.kicked) => Err((
                Why::Kicked,
                format!("The host removed {called} from this table. Ask them to admit you again."),
            )),
            Some(seat)
                if self
                    .porch
                    .expected
                    .remove(&seat)
                    .is_some_and(|since| self.now < since + REMEMBERED_SECONDS) =>
            {
                self.admit_early_comer(id, seat).map(|()| Some(seat))
            }
            Some(seat) => {
                self.knock(id, seat);
                Ok(None)
            }
            None => {
                see.check_seat_name(called, None).map_err(|refusal| (Why::Name, refusal.text))?;
                let guests = see.seats().filter(|seat| *seat != SeatId::HOST).count();
                let newest = see.table.all::<Seat>().next_back().map_or(0, |(seat, ..)| seat.0);
                let Some(number) = newest.checked_add(1).filter(|_| guests + 1 < limits::SEATS)
                else {
                    return Err((
                        Why::Full,
                        format!(
                            "A table has at most {} seats, and this one is full. Come in as a watcher, or ask the host to free a seat.",
                            limits::SEATS
                        ),
                    ));
                };
                self.arrive(SeatId(number), called).map(|()| Some(SeatId(number)))
            }
        }
    }

    fn arrive(&mut self, seat: SeatId, called: &str) -> Result<(), Rebuff> {
        let mut draft = Draft::default();
        draft.write(
            Layer::Table,
            Key::of::<Seat>(seat, ()),
            Some(Seat { name: called.into(), ..Seat::default() }.wrap()),
        );
        draft.announce(Layer::Table, "arrive", words![name(called), " takes a seat."]);
        let token = self.entropy.credential();
        let saved = self
            .change_door(|door| _ = door.tokens.insert(seat, token))
            .and_then(|()| self.enact(Sender { seat, id: None }, Standing::Fixed, draft));
        match saved.is_some() && self.settle() {
            true => Ok(()),
            false => Err(no_room_for_a_seat()),
        }
    }

    /// With no `token`, the connection gets that of the seat's newest device.
    pub(super) fn seat(
        &mut self,
        id: ConnectionId,
        seat: SeatId,
        token: Option<String>,
        newest: Option<&str>,
    ) {
        let was_present = seat == SeatId::NOBODY || self.present.contains(&seat);
        let is_new_device = token.is_none();
        let token = token.or_else(|| self.door.tokens.get(&seat).cloned());
        self.connections.entry(id).and_modify(|connection| {
            (connection.footing, connection.token) = (Footing::Seated(seat), token);
        });
        let went_back = newest.is_some_and(|newest| self.lacks_entry(seat, newest));
        self.welcome(id, Cause::Arrival { went_back });
        self.tell_of_comings(!was_present, Some(id));
        if went_back {
            self.tell_of_going_back(id, seat);
        }
        if seat != SeatId::NOBODY {
            self.tell_of_devices(id, seat, is_new_device);
        }
    }

    pub(super) fn show_out(&mut self, seat: SeatId) {
        self.porch.expected.remove(&seat);
        for id in [self.connections_of(seat), self.knocking_for(seat)].concat() {
            self.turn_away(id, Why::Kicked, "The host removed you from this table.");
        }
    }

    pub(super) fn turn_away(&mut self, id: ConnectionId, why: Why, text: &str) {
        self.rebuff(id, TurnedAway { why, text: text.into(), names: Vec::new() });
    }

    fn rebuff(&mut self, id: ConnectionId, turned_away: TurnedAway) {
        self.send(id, Update::TurnedAway(turned_away));
        self.say(Outgoing::Close(id));
        self.part(id);
    }

    pub(super) fn part(&mut self, id: ConnectionId) {
        let seat = match self.connections.remove(&id).map(|connection| connection.footing) {
            Some(Footing::Seated(seat)) if seat != SeatId::NOBODY => seat,
            Some(Footing::Knocking(_)) => return self.tell_of_comings(false, None),
            _ => return,
        };
        if self.connections.values().all(|connection| connection.footing != Footing::Seated(seat)) {
            self.present.retain(|other| *other != seat);
            self.tell_of_comings(true, None);
            // The others hear of it whether or not the bookmark can be saved.
            self.settle();
            let length = self.table.public().table.counter(Key::LOG);
            if self.door.seen.get(&seat) != Some(&length)
                && self.change_door(|door| _ = door.seen.insert(seat, length)).is_some()
            {
                self.settle();
            }
        }
    }
}

//! Who gets in. The code admits a new seat, a token brings one back, and the key opens the host's.
//! A name alone never does, and neither does being on the hub's own machine.

use super::credentials::matches;
use crate::limits;
use crate::session::ConnectionId;
use crate::session::broadcast::tell_of_comings;
use crate::session::code::Guesses;
use crate::session::connections::ConnectionState;
use crate::session::entropy::Entropy;
use crate::session::going_back::{lacks_entry, tell_of_going_back};
use crate::session::knocks::{knock, tell_of_devices};
use crate::session::ledger::Enactment;
use crate::session::room::Room;
use crate::session::visits::{self, Visit};
use crate::session::watchers;
use crate::session::welcome::{Cause, welcome};
use crate::store::{Sender, Standing};
use garou_play::entry::LogEntry;
use garou_play::happening::hub::HubHappening;
use garou_play::language::{parse, values};
use garou_play::verbs::CATALOGUE;
use garou_play::words::bad_seat_name;
use garou_play::words::{Ruling, refuse};
use garou_protocol::{Hello, Invitation, TurnedAway, Why};
use garou_rules::model::{Layer, Seat, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::seats::{check_seat_name, free_seat, take_seat};
use garou_rules::table::Reader;
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

/// What is remembered of comers only while the hub runs, and where their credentials come from.
pub struct Admission {
    pub(super) guesses: Guesses,
    pub(super) code_listener: Option<Box<dyn FnMut(Invitation) + Send>>,
    /// Seats that the host admitted before anybody knocked, and when.
    pub(super) expected: BTreeMap<SeatId, u64>,
    /// What opens the host's seat once, and when it was made.
    pass: Option<(String, u64)>,
    /// The seats that were just made, in case their welcomes are lost.
    claims: Vec<Claim>,
    pub(super) entropy: Entropy,
}

struct Claim {
    claim: String,
    name: String,
    token: String,
    made: u64,
}

/// How long wrong guesses and early admissions are remembered.
pub(super) const REMEMBERED_SECONDS: u64 = 600;

const CLAIM_BYTES: usize = 16;
const PASS_SECONDS: u64 = 120;

pub type Rebuff = (Why, String);

pub fn no_room_for_a_seat() -> Rebuff {
    let text = "The hub cannot write its table file, so it cannot add a seat. The host should make room on the disk.";
    (Why::Slow, text.into())
}

fn check_new_name(reader: Reader, called: &str, seat: Option<SeatId>) -> Result<(), Rebuff> {
    let checked =
        check_seat_name(reader, called, seat).map_err(|flaw| bad_seat_name(flaw, reader, called));
    checked
        .and_then(|()| values::check_typed_name(called, CATALOGUE))
        .map_err(|refusal| (Why::Name, refusal.text()))
}

impl Admission {
    pub fn new(entropy: Entropy) -> Self {
        Self {
            guesses: Guesses::default(),
            code_listener: None,
            expected: BTreeMap::new(),
            pass: None,
            claims: Vec::new(),
            entropy,
        }
    }

    /// A link stays in a browser's history, so it has a pass that is soon worthless, and never the key.
    pub(super) fn link_for_the_host(&mut self, room: &Room) -> Ruling<String> {
        let Some(mut address) = (room.setup.reach.addresses)().into_iter().next() else {
            refuse!(
                "This table is played alone, and serves no page. Host it to open it in a browser."
            );
        };
        if room.setup.reach.has_loopback {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let (pass, _) = self.pass.insert((self.entropy.credential(), room.now));
        Ok(format!("http://{address}/#pass={pass}"))
    }

    pub(super) fn hello(&mut self, room: &mut Room, id: ConnectionId, mut hello: Hello) {
        room.connections.all.entry(id).and_modify(|connection| {
            connection.curtain = hello.curtain;
            connection.takes_parts = hello.parts;
            connection.is_lean = hello.lean;
            connection.shows_tabs = hello.shows_tabs;
            connection.takes_gzip = hello.lean && hello.gzip && !garou_protocol::is_wire_plain();
            connection.holds = hello.held.clone();
        });
        // Enough of it to be refused as too long.
        let called: String = hello.name.chars().take(limits::TEXT_CHARS).collect();
        let called = parse::clean(&called).split_whitespace().collect::<Vec<_>>().join(" ");
        let claim = hello
            .claim
            .take()
            .filter(|claim| (CLAIM_BYTES..=limits::CLIENT_ID_BYTES).contains(&claim.len()));
        self.claims.retain(|one| room.now < one.made + REMEMBERED_SECONDS);
        let claimed = self.claims.iter().find(|one| {
            one.name == called && claim.as_ref().is_some_and(|claim| matches(claim, &one.claim))
        });
        hello.token = hello.token.or(claimed.map(|one| one.token.clone()));
        let address = room.connections.all.get(&id).and_then(|one| one.address);
        let is_new_name = room.ledger.table.public().seat_named(&called).is_none();
        let outcome = self.check_credentials(room, id, &hello).and_then(|known| match known {
            _ if hello.watch => Ok(Some((SeatId::NOBODY, None))),
            Some((SeatId::HOST, token)) => {
                self.claim_host_seat(room, &called).map(|seat| Some((seat, token)))
            }
            Some((seat, token)) => {
                self.end_admission_on_return(room, seat);
                Ok(Some((seat, token)))
            }
            None => self.seat_by_name(room, id, &called).map(|seat| seat.map(|seat| (seat, None))),
        });
        if let (Ok(Some((seat, None))), Some(claim), true) =
            (&outcome, claim, is_new_name && hello.key.is_none() && hello.pass.is_none())
        {
            let token = room.ledger.credentials.tokens.get(seat).cloned();
            self.claims.extend(token.map(|token| Claim {
                claim,
                name: called,
                token,
                made: room.now,
            }));
        }
        if matches!(outcome, Err((Why::Code, _))) && hello.code.is_some() {
            visits::note(room, address, Visit::GaveAWrongCode);
        }
        match outcome {
            Ok(Some((seat, token))) => sit_down(room, id, seat, token, hello.newest.as_deref()),
            Ok(None) => {}
            Err((why, text)) => room.turn_away(id, why, &text),
        }
    }

    /// The seat that the key or token opens, with the token, or none for somebody who only has the code.
    fn check_credentials(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        hello: &Hello,
    ) -> Result<Option<(SeatId, Option<String>)>, Rebuff> {
        if let Some(offered) = &hello.pass {
            let taken = self.pass.take_if(|(pass, _)| matches(offered, pass));
            return match taken.filter(|(_, made)| room.now < made + PASS_SECONDS) {
        Some(_) => Ok(Some((SeatId::HOST, None))),
        None => Err((Why::Key, "That link has been used, or is over two minutes old. Open the browser again from the host's invitation.".into())),
    };
        }
        match &hello.key {
            Some(key) if matches(key, &room.ledger.credentials.key) => {
                return Ok(Some((SeatId::HOST, None)));
            }
            Some(_) => {
                return Err((
                    Why::Key,
                    "That is not this table's key. Only the host has it; players use the code instead.".into(),
                ));
            }
            None => {}
        }
        let token = hello.token.as_deref().unwrap_or_default();
        if let Some((seat, token)) = room.ledger.credentials.holder_of(token) {
            return Ok(Some((seat, Some(token))));
        }
        let Some(real) = room.ledger.credentials.code.clone() else { return Ok(None) };
        let Some(code) = hello.code.as_deref().filter(|code| !code.trim().is_empty()) else {
            let lapsed = if token.is_empty() { "" } else { "Your old seat cannot be found. " };
            let text = "This table needs its code, which is on the host's screen.";
            return Err((Why::Code, format!("{lapsed}{text}")));
        };
        self.check_code(room, id, code, &real).map(|()| None)
    }

    /// The first hello with the key names the seat. After that only `name` does.
    fn claim_host_seat(&mut self, room: &mut Room, called: &str) -> Result<SeatId, Rebuff> {
        let reader = room.ledger.table.public();
        if let Some(laid) = reader.get::<Seat>(SeatId::HOST, ()).filter(|seat| seat.unclaimed) {
            let called = if called.is_empty() { laid.name.clone() } else { called.to_owned() };
            check_new_name(reader, &called, Some(SeatId::HOST))?;
            self.arrive(room, SeatId::HOST, &called)?;
        }
        Ok(SeatId::HOST)
    }

    /// A new seat for a new name. A known name waits for the host.
    fn seat_by_name(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        called: &str,
    ) -> Result<Option<SeatId>, Rebuff> {
        let reader = room.ledger.table.public();
        if called.is_empty() {
            let names = reader
                .seats()
                .filter(|seat| *seat != SeatId::HOST)
                .map(|seat| reader.seat_name(seat).to_owned())
                .collect();
            room.rebuff(
                id,
                TurnedAway { why: Why::Name, text: "Give a name to sit down under.".into(), names },
            );
            return Ok(None);
        }
        match reader.seat_named(called) {
            Some(SeatId::HOST) => Err((
                Why::Name,
                format!("{called} is the host's seat, which takes the key. Choose another name."),
            )),
            Some(seat) if reader.get::<Seat>(seat, ()).is_some_and(|seat| seat.kicked) => Err((
                Why::Kicked,
                format!("The host removed {called} from this table. Ask them to admit you again."),
            )),
            Some(seat)
                if self
                    .expected
                    .remove(&seat)
                    .is_some_and(|since| room.now < since + REMEMBERED_SECONDS) =>
            {
                self.admit_early_comer(room, id, seat).map(|()| Some(seat))
            }
            Some(seat) => {
                knock(room, id, seat);
                Ok(None)
            }
            None => {
                check_new_name(reader, called, None)?;
                let Some(seat) = free_seat(reader) else {
                    return Err((
                        Why::Full,
                        format!(
                            "A table has at most {} seats, and this one is full. Come in as a watcher, or ask the host to free a seat.",
                            limits::SEATS
                        ),
                    ));
                };
                self.arrive(room, seat, called).map(|()| Some(seat))
            }
        }
    }

    fn arrive(&mut self, room: &mut Room, seat: SeatId, called: &str) -> Result<(), Rebuff> {
        let entries = vec![(
            Layer::Table,
            LogEntry::arrival(HubHappening::SeatTaken { seat: called.into() }),
        )];
        let draft = Enactment { draft: take_seat(seat, called), entries, ..Enactment::default() };
        let token = self.entropy.credential();
        let saved = room
            .change_credentials(|credentials| _ = credentials.tokens.insert(seat, token))
            .and_then(|()| room.enact(Sender { seat, id: None }, Standing::Fixed, draft));
        match saved.is_some() && room.settle() {
            true => Ok(()),
            false => Err(no_room_for_a_seat()),
        }
    }

    pub(super) fn show_out(&mut self, room: &mut Room, seat: SeatId) {
        self.expected.remove(&seat);
        for id in
            [room.connections.connections_of(seat), room.connections.knocking_for(seat)].concat()
        {
            room.turn_away(id, Why::Kicked, "The host removed you from this table.");
        }
    }
}

/// With no `token`, the connection gets that of the seat's newest device.
pub fn sit_down(
    room: &mut Room,
    id: ConnectionId,
    seat: SeatId,
    token: Option<String>,
    newest: Option<&str>,
) {
    tracing::info!(connection = id.0, seat = seat.0, "seated");
    let was_present = seat == SeatId::NOBODY || room.connections.present.contains(&seat);
    let is_new_device = token.is_none();
    let token = token.or_else(|| room.ledger.credentials.tokens.get(&seat).cloned());
    room.connections.all.entry(id).and_modify(|connection| {
        connection.state = ConnectionState::Seated(seat);
        connection.token = token;
    });
    let went_back = newest.is_some_and(|newest| lacks_entry(room, seat, newest));
    welcome(room, id, Cause::Arrival { went_back });
    tell_of_comings(room, !was_present, Some(id));
    visits::note(room, room.connections.all.get(&id).and_then(|one| one.address), Visit::Seated);
    if went_back {
        tell_of_going_back(room, id, seat);
    }
    match seat {
        SeatId::NOBODY => watchers::announce(&mut room.connections, id),
        _ => tell_of_devices(room, id, seat, is_new_device),
    }
}

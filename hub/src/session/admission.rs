//! Who gets in. The code admits a new seat, a token brings one back, and the key opens the host's.
//! A name alone never does, and neither does being on the hub's own machine.

mod code;
pub mod knocks;

use super::credentials::matches;
use crate::limits;
use crate::session::ConnectionId;
use crate::session::connections::{Connection, ConnectionState};
use crate::session::entropy::Entropy;
use crate::session::ledger::Enactment;
use crate::session::room::Room;
use crate::session::room::broadcast::tell_of_comings;
use crate::session::room::going_back::{lacks_entry, tell_of_going_back};
use crate::session::room::welcome::{Cause, welcome};
use crate::session::visits::Visit;
use crate::session::watchers;
use crate::store::{Sender, Standing};
use code::Guesses;
use garou_play::language::{parse, values};
use garou_play::verbs::CATALOGUE;
use garou_protocol::{Hello, Invitation, TurnedAway, Why};
use garou_rules::model::{Layer, Seat, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::seats::{check_seat_name, free_seat, take_seat};
use garou_rules::table::Reader;
use garou_wording::entry::LogEntry;
use garou_wording::happening::hub::HubHappening;
use garou_wording::words::{Ruling, bad_seat_name, refusal};
use knocks::{knock, tell_of_devices};
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

/// What is remembered of comers only while the hub runs, and where their credentials come from.
pub struct Admission {
    guesses: Guesses,
    code_listener: Option<Box<dyn FnMut(Invitation) + Send>>,
    /// Seats that the host admitted before anybody knocked, and when.
    expected: BTreeMap<SeatId, u64>,
    pass: Option<Pass>,
    /// The seats that were just made, in case their welcomes are lost.
    claims: Vec<Claim>,
    entropy: Entropy,
}

/// What opens the host's seat once.
struct Pass {
    secret: String,
    made: u64,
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

/// Why a hello gets no seat.
pub struct Rebuff {
    why: Why,
    text: String,
}

impl Rebuff {
    pub fn new(why: Why, text: impl Into<String>) -> Self {
        Self { why, text: text.into() }
    }

    pub fn unwritable() -> Self {
        Self::new(
            Why::Slow,
            "The hub cannot write its table file, so it cannot add a seat. The host should make room on the disk.",
        )
    }
}

/// A seat that a connection may sit in.
pub struct Ticket {
    seat: SeatId,
    /// The token that opened it. With none, the connection is a new device.
    token: Option<String>,
}

impl Ticket {
    pub fn for_a_new_device(seat: SeatId) -> Self {
        Self { seat, token: None }
    }
}

fn check_new_name(reader: Reader, called: &str, seat: Option<SeatId>) -> Result<(), Rebuff> {
    check_seat_name(reader, called, seat)
        .map_err(|flaw| bad_seat_name(flaw, reader, called))
        .and_then(|()| values::check_typed_name(called, CATALOGUE))
        .map_err(|refusal| Rebuff::new(Why::Name, refusal.text()))
}

fn tidy_name(name: &str) -> String {
    // Enough of it to be refused as too long.
    let name: String = name.chars().take(limits::TEXT_CHARS).collect();
    parse::clean(&name).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn note_preferences(connection: &mut Connection, hello: &Hello) {
    connection.curtain = hello.curtain;
    connection.is_outdated = hello.is_outdated;
    connection.is_lean = hello.lean;
    connection.shows_tabs = hello.shows_tabs;
    connection.takes_gzip = hello.lean && hello.gzip && !garou_protocol::is_wire_plain();
    connection.holds = hello.held.clone();
}

fn ask_for_a_name(room: &mut Room, id: ConnectionId) {
    let reader = room.ledger.table.public();
    let players = reader.seats().filter(|seat| *seat != SeatId::HOST);
    let names = players.map(|seat| reader.seat_name(seat).to_owned()).collect();
    let text = "Give a name to sit down under.".into();
    room.rebuff(id, TurnedAway { why: Why::Name, text, names });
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
            let refusal = refusal!("This table is played alone, and serves no page.");
            return Err(refusal.remedy("Host it to open it in a browser."));
        };
        if room.setup.reach.has_loopback {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let pass = self.pass.insert(Pass { secret: self.entropy.credential(), made: room.now });
        Ok(format!("http://{address}/#pass={}", pass.secret))
    }

    pub(super) fn hello(&mut self, room: &mut Room, id: ConnectionId, mut hello: Hello) {
        let Some(connection) = room.connections.all.get_mut(&id) else { return };
        note_preferences(connection, &hello);
        let address = connection.address;

        hello.name = tidy_name(&hello.name);
        hello
            .claim
            .take_if(|claim| !(CLAIM_BYTES..=limits::CLIENT_ID_BYTES).contains(&claim.len()));
        self.claims.retain(|claim| room.now < claim.made + REMEMBERED_SECONDS);
        if hello.token.is_none() {
            hello.token = self.claimed_token(&hello);
        }
        let is_new_name = room.ledger.table.public().seat_named(&hello.name).is_none();

        match self.find_seat(room, id, &hello) {
            Ok(Some(ticket)) => {
                if is_new_name && ticket.token.is_none() {
                    self.keep_claim(room, ticket.seat, &hello);
                }
                sit_down(room, id, ticket, hello.newest.as_deref());
            }
            Ok(None) => {}
            Err(Rebuff { why, text }) => {
                if why == Why::Code && hello.code.is_some() {
                    room.note_visit(address, Visit::GaveAWrongCode);
                }
                room.turn_away(id, why, &text);
            }
        }
    }

    /// The token of the seat that was just made for this name and claim.
    fn claimed_token(&self, hello: &Hello) -> Option<String> {
        let offered = hello.claim.as_ref()?;
        let is_theirs = |claim: &&Claim| claim.name == hello.name && matches(offered, &claim.claim);
        Some(self.claims.iter().find(is_theirs)?.token.clone())
    }

    /// The host's seat is never claimed, since the key opens it again.
    fn keep_claim(&mut self, room: &Room, seat: SeatId, hello: &Hello) {
        if hello.key.is_none()
            && hello.pass.is_none()
            && let Some(claim) = hello.claim.clone()
            && let Some(token) = room.ledger.credentials.tokens.get(&seat).cloned()
        {
            self.claims.push(Claim { claim, name: hello.name.clone(), token, made: room.now });
        }
    }

    /// Returns no ticket if the connection has been answered already: it waits, or has no name.
    fn find_seat(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        hello: &Hello,
    ) -> Result<Option<Ticket>, Rebuff> {
        let known = self.check_credentials(room, id, hello)?;
        if hello.watch {
            return Ok(Some(Ticket::for_a_new_device(SeatId::NOBODY)));
        }
        let Some(ticket) = known else {
            return Ok(self.seat_by_name(room, id, &hello.name)?.map(Ticket::for_a_new_device));
        };
        if ticket.seat == SeatId::HOST {
            self.claim_host_seat(room, &hello.name)?;
        } else {
            self.end_admission_on_return(room, ticket.seat);
        }
        Ok(Some(ticket))
    }

    /// The seat that a pass, key or token opens, or none for somebody who only has the code.
    fn check_credentials(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        hello: &Hello,
    ) -> Result<Option<Ticket>, Rebuff> {
        if let Some(offered) = &hello.pass {
            self.use_pass(offered, room.now)?;
            return Ok(Some(Ticket::for_a_new_device(SeatId::HOST)));
        }
        if let Some(key) = &hello.key {
            if !matches(key, &room.ledger.credentials.key) {
                let text = "That is not this table's key. Only the host has it; players use the code instead.";
                return Err(Rebuff::new(Why::Key, text));
            }
            return Ok(Some(Ticket::for_a_new_device(SeatId::HOST)));
        }
        let token = hello.token.as_deref().unwrap_or_default();
        if let Some((seat, token)) = room.ledger.credentials.holder_of(token) {
            return Ok(Some(Ticket { seat, token: Some(token) }));
        }

        let Some(real) = room.ledger.credentials.code.clone() else { return Ok(None) };
        let Some(code) = hello.code.as_deref().filter(|code| !code.trim().is_empty()) else {
            let lapsed = if token.is_empty() { "" } else { "Your old seat cannot be found. " };
            let text = "This table needs its code, which is on the host's screen.";
            return Err(Rebuff::new(Why::Code, format!("{lapsed}{text}")));
        };
        self.check_code(room, id, code, &real)?;
        Ok(None)
    }

    fn use_pass(&mut self, offered: &str, now: u64) -> Result<(), Rebuff> {
        let taken = self.pass.take_if(|pass| matches(offered, &pass.secret));
        if taken.is_some_and(|pass| now < pass.made + PASS_SECONDS) {
            return Ok(());
        }
        let text = "That link has been used, or is over two minutes old. Open the browser again from the host's invitation.";
        Err(Rebuff::new(Why::Key, text))
    }

    /// The first hello with the key names the seat. After that only `name` does.
    fn claim_host_seat(&mut self, room: &mut Room, called: &str) -> Result<(), Rebuff> {
        let reader = room.ledger.table.public();
        if let Some(laid) = reader.get::<Seat>(SeatId::HOST, ()).filter(|seat| seat.unclaimed) {
            let called = if called.is_empty() { laid.name.clone() } else { called.to_owned() };
            check_new_name(reader, &called, Some(SeatId::HOST))?;
            self.arrive(room, SeatId::HOST, &called)?;
        }
        Ok(())
    }

    /// A new seat for a new name. A known name waits for the host.
    fn seat_by_name(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        called: &str,
    ) -> Result<Option<SeatId>, Rebuff> {
        if called.is_empty() {
            ask_for_a_name(room, id);
            return Ok(None);
        }
        let reader = room.ledger.table.public();
        let Some(seat) = reader.seat_named(called) else {
            return self.add_seat(room, called).map(Some);
        };
        if seat == SeatId::HOST {
            let text =
                format!("{called} is the host's seat, which takes the key. Choose another name.");
            return Err(Rebuff::new(Why::Name, text));
        }
        if reader.get::<Seat>(seat, ()).is_some_and(|seat| seat.kicked) {
            let text =
                format!("The host removed {called} from this table. Ask them to admit you again.");
            return Err(Rebuff::new(Why::Kicked, text));
        }

        let admitted_at = self.expected.remove(&seat);
        if admitted_at.is_some_and(|since| room.now < since + REMEMBERED_SECONDS) {
            self.admit_early_comer(room, id, seat)?;
            return Ok(Some(seat));
        }
        knock(room, id, seat);
        Ok(None)
    }

    fn add_seat(&mut self, room: &mut Room, called: &str) -> Result<SeatId, Rebuff> {
        let reader = room.ledger.table.public();
        check_new_name(reader, called, None)?;
        let Some(seat) = free_seat(reader) else {
            let text = format!(
                "A table has at most {} seats, and this one is full. Come in as a watcher, or ask the host to free a seat.",
                limits::SEATS
            );
            return Err(Rebuff::new(Why::Full, text));
        };
        self.arrive(room, seat, called)?;
        Ok(seat)
    }

    /// Writes a seat's name and its first token to the file.
    fn arrive(&mut self, room: &mut Room, seat: SeatId, called: &str) -> Result<(), Rebuff> {
        let entry = LogEntry::arrival(HubHappening::SeatTaken { seat: called.into() });
        let enactment = Enactment {
            draft: take_seat(seat, called),
            entries: vec![(Layer::Table, entry)],
            ..Enactment::default()
        };
        let token = self.entropy.credential();
        room.change_credentials(|credentials| _ = credentials.tokens.insert(seat, token))
            .and_then(|()| room.enact(Sender { seat, id: None }, Standing::Fixed, enactment))
            .and_then(|()| room.sync())
            .ok_or_else(Rebuff::unwritable)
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

/// Welcomes a connection, and tells whoever should know. `newest` is the last entry that it holds.
pub fn sit_down(
    room: &mut Room,
    id: ConnectionId,
    Ticket { seat, token }: Ticket,
    newest: Option<&str>,
) {
    tracing::info!(connection = id.0, seat = seat.0, "seated");
    let was_present = seat == SeatId::NOBODY || room.connections.present.contains(&seat);
    let is_new_device = token.is_none();
    let Some(connection) = room.connections.all.get_mut(&id) else { return };
    connection.state = ConnectionState::Seated(seat);
    connection.token = token.or_else(|| room.ledger.credentials.tokens.get(&seat).cloned());
    let address = connection.address;
    let is_outdated = connection.is_outdated;

    let went_back = newest.is_some_and(|newest| lacks_entry(room, seat, newest));
    welcome(room, id, Cause::Arrival { went_back });
    tell_of_comings(room, !was_present, Some(id));
    room.note_visit(address, Visit::Seated);

    if went_back {
        tell_of_going_back(room, id, seat);
    }
    if is_outdated {
        room.connections.tell(vec![id], "Your Garou is older than the host's. Update it.");
    }
    match seat {
        SeatId::NOBODY => watchers::announce(&mut room.connections, id),
        _ => tell_of_devices(room, id, seat, is_new_device),
    }
}

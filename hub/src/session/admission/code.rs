//! The table's code: checking it, slowing those who guess at it, and changing it.

use crate::limits;
use crate::session::admission::{Admission, REMEMBERED_SECONDS, Rebuff};
use crate::session::connections::ConnectionState;
use crate::session::credentials::matches;
use crate::session::entropy::CodeLength;
use crate::session::room::Room;
use crate::session::{ConnectionId, Hub};
use garou_protocol::{Invitation, News, Update, Why};
use garou_rules::model::SeatId;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};

const EVERYBODY_ELSE: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

#[derive(Clone, Copy, Default)]
struct Guesser {
    wrong: u32,
    last: u64,
}

#[derive(Default)]
pub struct Guesses {
    by_address: BTreeMap<IpAddr, Guesser>,
    /// From everywhere, since the code last changed.
    at_this_code: u32,
}

impl Guesses {
    /// Whose count an address goes on.
    fn counted_as(&mut self, address: IpAddr, now: u64) -> IpAddr {
        self.by_address
            .retain(|_, guesser| (guesser.last..guesser.last + REMEMBERED_SECONDS).contains(&now));
        let has_room = self.by_address.len() < limits::GUESSING_ADDRESSES;
        if has_room || self.by_address.contains_key(&address) { address } else { EVERYBODY_ELSE }
    }

    fn seconds_to_wait(&self, address: IpAddr, now: u64) -> u64 {
        let Guesser { wrong, last } = self.by_address.get(&address).copied().unwrap_or_default();
        let Some(over) = wrong.checked_sub(limits::FREE_GUESSES) else { return 0 };
        let wait = (2 << over.min(8)).min(limits::LONGEST_GUESS_WAIT_SECONDS);
        (last + wait).saturating_sub(now)
    }

    fn note_wrong(&mut self, address: IpAddr, now: u64) {
        let guesser = self.by_address.entry(address).or_default();
        guesser.wrong += 1;
        guesser.last = now;
        self.at_this_code += 1;
    }
}

fn budget(code: &str) -> u32 {
    match CodeLength::of(code) {
        CodeLength::Short => limits::GUESSES_AT_A_CODE,
        CodeLength::Long => limits::GUESSES_AT_A_LONG_CODE,
    }
}

impl Admission {
    pub(in crate::session) fn check_code(
        &mut self,
        room: &mut Room,
        id: ConnectionId,
        offered: &str,
        real: &str,
    ) -> Result<(), Rebuff> {
        let address = room.connections.all.get(&id).and_then(|connection| connection.address);
        let address = self.guesses.counted_as(address.unwrap_or(EVERYBODY_ELSE), room.now);
        let wait = self.guesses.seconds_to_wait(address, room.now);
        if wait > 0 {
            let text = "Too many wrong codes came from this address.";
            return Err(Rebuff::new(Why::Slow, format!("{text} Try again in {wait} seconds.")));
        }
        if matches(offered, real) {
            return Ok(());
        }

        self.guesses.note_wrong(address, room.now);
        if self.guesses.at_this_code >= budget(real) {
            self.outrun_the_guesser(room);
        }
        let text =
            "That is not this table's code. Ask anybody at the table to show the invitation.";
        Err(Rebuff::new(Why::Code, text))
    }

    /// Another code as short would fall to the next guess just as easily. Nobody is shown out, or a
    /// stranger could switch the television off.
    fn outrun_the_guesser(&mut self, room: &mut Room) {
        if self.change_code(room, CodeLength::Long).is_none() || !room.settle() {
            return;
        }
        self.spread_the_code(room);
        let text = "Too many wrong codes were tried, so the table has a new and longer one, which \"invite\" shows. Every seat is kept.";
        if room.connections.present.contains(&SeatId::HOST) {
            room.connections.tell(room.connections.connections_of(SeatId::HOST), text);
        } else {
            room.file_watch.tell_the_host_once(text);
        }
    }

    /// In the open batch. Returns nothing if that has failed.
    pub(in crate::session) fn change_code(
        &mut self,
        room: &mut Room,
        length: CodeLength,
    ) -> Option<()> {
        let code = self.entropy.code(length);
        room.change_credentials(|credentials| credentials.code = Some(code))
    }

    /// Once a code that the host asked for is on disk: whoever is here by the old one alone goes.
    pub(in crate::session) fn retire_the_old_code(&mut self, room: &mut Room) {
        let has_no_seat = room.connections.connections_where(|connection| {
            matches!(
                connection.state,
                ConnectionState::Knocking(_) | ConnectionState::Seated(SeatId::NOBODY)
            )
        });
        for id in has_no_seat {
            room.turn_away(id, Why::Code, "The table has a new code. Join it again with that.");
        }
        room.connections.announced_watchers.clear();
        self.spread_the_code(room);
    }

    fn spread_the_code(&mut self, room: &mut Room) {
        self.guesses.at_this_code = 0;
        let invitation = room.invitation();
        for id in room.connections.players() {
            let news = News { invitation: Some(invitation.clone()), ..News::default() };
            room.connections.send(id, Update::News(Box::new(news)));
        }
        if let Some(listener) = &mut self.code_listener {
            listener(invitation);
        }
    }
}

impl Hub {
    /// `listener` hears the new invitation whenever the code changes while the hub runs.
    pub fn on_new_code(&mut self, listener: impl FnMut(Invitation) + Send + 'static) {
        self.admission.code_listener = Some(Box::new(listener));
    }

    /// A table is open only for as long as its host asks for that, each time that they resume it.
    pub(in crate::session) fn set_open(&mut self, is_open: bool) {
        if is_open == self.code().is_none() {
            return;
        }
        let code = (!is_open).then(|| self.admission.entropy.code(CodeLength::Short));
        if self.room.change_credentials(|credentials| credentials.code = code.clone()).is_some() {
            self.room.settle();
        }
        // On a full disk it still holds for this run.
        self.room.ledger.credentials.code = code;
        if !is_open {
            let remark = "This table was open to all, and now has a code. Every seat is kept.";
            self.room.setup.remarks.push(remark.into());
        }
    }
}

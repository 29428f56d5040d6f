//! Somebody with the code, who keeps asking for seats that are not theirs.

use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_protocol::{Hello, Request, Update};
use std::collections::BTreeSet;

/// Its connections are numbered apart from the laptops'.
const FIRST_CONNECTION: u64 = 1 << 40;

#[derive(Default)]
pub struct Stranger {
    knocks: u64,
    seated_on: Option<ConnectionId>,
    /// Each `admit` that the host has sent lets at most one newcomer in.
    admissions: u64,
    admits_heard: BTreeSet<(String, u32)>,
}

impl Stranger {
    pub fn is_on(id: ConnectionId) -> bool {
        id.0 >= FIRST_CONNECTION
    }

    pub fn count_admits(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Request(_, Request::Play(play)) = event
                && play.line.starts_with("admit")
                && self.admits_heard.insert((play.id.client.clone(), play.id.count))
            {
                self.admissions += 1;
            }
        }
    }

    /// An unanswered `admit` is sent again, and is new to a table that went back.
    pub fn table_went_back(&mut self) {
        self.admits_heard.clear();
    }

    pub fn leave(&self) -> Event {
        Event::Closed(ConnectionId(FIRST_CONNECTION + self.knocks))
    }

    pub fn knock(&mut self, name: &str, code: Option<&str>) -> Vec<Event> {
        let leave = self.leave();
        self.knocks += 1;
        let id = ConnectionId(FIRST_CONNECTION + self.knocks);
        let hello = Hello { name: name.into(), code: code.map(String::from), ..Hello::default() };
        vec![
            leave,
            Event::Opened(id, Some([10, 0, 1, 1].into())),
            Event::Request(id, Request::Hello(hello)),
        ]
    }

    /// Checks what it is told, and says what happened. The host only ever admits to the spare seat.
    pub fn hear(
        &mut self,
        outgoing: Outgoing,
        spare: u32,
        players: &[u32],
    ) -> Option<&'static str> {
        match outgoing {
            Outgoing::Send(_, Update::TurnedAway(away)) if away.text.contains("somebody else") => {
                Some("knocks refused")
            }
            Outgoing::Send(_, Update::TurnedAway(away))
                if away.text.contains("another name now") =>
            {
                Some("knocks ended by a rename")
            }
            Outgoing::Send(id, Update::Welcome(welcome))
                if self.seated_on.replace(id) != Some(id) =>
            {
                let seat = welcome.seat.unwrap();
                assert!(!players.contains(&seat), "a stranger was given a player's seat");

                (seat == spare).then(|| {
                    self.admissions = self.admissions.checked_sub(1).expect("seated with no admit");
                    "knocks admitted"
                })
            }
            _ => None,
        }
    }
}

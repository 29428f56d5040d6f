//! A table in memory with a GM and a player, for the targets to send things to.
#![allow(dead_code, reason = "each target uses its own part of this")]

use garou_hub::trial::{self, ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options};
use garou_protocol::{ActId, Hello, Hint, Play, Request, Typing, Update};

pub const GM: ConnectionId = ConnectionId(1);
pub const PLAYER: ConnectionId = ConnectionId(2);

pub struct Table {
    hub: Hub,
    acts: u32,
}

impl Table {
    pub fn of(hub: Hub) -> Self {
        let key = Some(hub.key().to_owned());
        let mut table = Self { hub, acts: 0 };
        for (id, name, key) in [(GM, "GM", key), (PLAYER, "Anne", None)] {
            table.hub.step(0, [Event::Opened(id, None)]);
            table.send(id, Request::Hello(Hello { name: name.into(), key, ..Hello::default() }));
        }
        table
    }

    pub fn under_way() -> Self {
        let mut table = Self::of(trial::hub(&Options { open: true, ..Options::default() }, 1));
        table.play(PLAYER, "pc Anne: midwife, bees, Lise");
        for line in ["rule own-dice on", "npc Hugo", "place Mill", "wolf Grey", "thread Who rang"] {
            table.play(GM, line);
        }
        table
    }

    pub fn in_a_town() -> Self {
        let mut table = Self::of(trial::hub(&Options { open: true, ..Options::default() }, 1));
        let script = include_str!("../../tests/play/sentences/table.txt");
        for (seat, line) in script.lines().filter_map(|line| line.split_once("> ")) {
            table.play(if seat == "GM" { GM } else { PLAYER }, line);
        }
        table
    }

    pub fn send(&mut self, sender: ConnectionId, request: Request) -> Vec<Outgoing> {
        self.hub.step(self.acts.into(), [Event::Request(sender, request)])
    }

    pub fn type_in(&mut self, sender: ConnectionId, line: &str) -> Hint {
        let typing = Typing { line: line.into(), ..Typing::default() };
        match self.send(sender, Request::Typing(typing)).pop() {
            Some(Outgoing::Send(_, Update::Hint(hint))) => *hint,
            _ => Hint::default(),
        }
    }

    /// Types the line and sends it. Whatever it is, it must get an answer.
    pub fn play(&mut self, sender: ConnectionId, line: &str) {
        self.acts += 1;
        self.type_in(sender, line);
        let id = ActId { client: "fuzz".into(), count: self.acts };
        let said =
            self.send(sender, Request::Play(Play { id, line: line.into(), ..Play::default() }));
        let is_answer =
            |one: &Outgoing| matches!(one, Outgoing::Send(_, Update::Done(_) | Update::Refused(_)));
        // The player may have been kicked.
        assert!(sender == PLAYER || said.iter().any(is_answer));
    }
}

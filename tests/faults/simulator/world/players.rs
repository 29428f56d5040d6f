//! What the people at the laptops type.

use super::{HOST, PLAYERS, World};
use crate::simulator::books::MARK;
use crate::simulator::hubs::SECRET;
use crate::simulator::laptop::Laptop;
use garou_hub::trial::{self, ConnectionId};
use garou_protocol::{Request, Typing, WantedPanel};
use rand::RngExt;
use rand::seq::IndexedRandom;

impl World {
    /// People type whether or not they are online. Returns how many acts were played.
    pub(super) fn play(&mut self, most: u64) -> u64 {
        let mut played = 0;
        for _ in 0..self.rng.random_range(0..4).min(most) {
            let laptop = self.rng.random_range(0..PLAYERS);
            if self.laptops[laptop].client.unanswered() < 6 {
                let line = self.line(laptop);
                let ask_first = self.rng.random_bool(0.1);
                self.send(laptop, line, ask_first);
                played += 1;
            }
        }
        self.look_around();
        played
    }

    /// Now and then somebody asks for something that changes nothing.
    fn look_around(&mut self) {
        let laptop = self.rng.random_range(0..self.laptops.len());
        let client = &mut self.laptops[laptop].client;
        let panel = |name: &str, words: &str| {
            Request::Panel(WantedPanel { held: 0, name: name.into(), words: words.into() })
        };
        match self.rng.random_range(0..100) {
            0 => client.ask_for_older(),
            1 => _ = client.ask(panel("search", "e")),
            2 => {
                _ = client
                    .ask(Request::Typing(Typing { line: "show ".into(), ..Typing::default() }))
            }
            3 => client.set_curtain(self.rng.random_bool(0.3)),
            4 => _ = client.ask(panel("board", "")),
            _ => {}
        }
    }

    fn line(&mut self, laptop: usize) -> String {
        let Laptop { client, link, is_observer, .. } = &self.laptops[laptop];
        let rng = &mut self.rng;
        let status = &client.table().status;
        let number = self.tally.get("acts").unwrap_or(&0);
        match rng.random_range(0..100) {
            // Most verbs are refused from a borrowed or curtained screen, so it is soon given back.
            0..30 if status.viewing.is_some() => "view".into(),
            0..30 if status.curtain => "curtain".into(),
            30..40 => format!("{MARK}{number}-"),
            43..55 if laptop == HOST && !status.knocks.is_empty() => {
                match &*status.knocks[0].name {
                    "Spare" if rng.random() => {
                        format!("admit Spare old={}", ["keep", "drop"].choose(rng).unwrap())
                    }
                    name => format!("refuse {name}"),
                }
            }
            43..45 => format!("name Player {number}"),
            40..43 if !is_observer => {
                let verb = ["note", "whisper Spare:", "secret Odile:"].choose(rng).unwrap();
                format!("{verb} {SECRET}{number}")
            }
            _ => match *self.verbs.choose(rng).unwrap() {
                verb @ ("kick" | "admit") => format!("{verb} Spare"),
                verb => trial::line(self.hubs.real(), link.unwrap_or(ConnectionId(0)), verb, rng),
            },
        }
    }
}

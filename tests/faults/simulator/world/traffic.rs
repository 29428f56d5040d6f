//! One tick of time: the laptops speak, the hub serves them, and they listen.

use super::{BRUNO, HOST, SPARE, World};
use crate::simulator::laptop::Link;
use crate::simulator::stranger::Stranger;
use garou_client_tui::seat::Event as Heard;
use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_protocol::{Play, Request, Update, Welcome, Why};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::hash::Hash;
use std::time::Duration;

impl World {
    pub(super) fn tick(&mut self) {
        self.now += Duration::from_millis(self.rng.random_range(20..300));
        if let Some((fault, _)) = self.disk_fault.take_if(|(_, until)| *until <= self.now) {
            self.hubs.tamper(fault.end);
        }
        for laptop in 0..self.laptops.len() {
            self.speak(laptop);
        }
        if self.now >= self.hub_is_back_at {
            self.serve();
        }
        for laptop in 0..self.laptops.len() {
            self.listen(laptop);
        }
        let laptops = &self.laptops;
        self.links.retain(|id, link| link.is_open_at_hub || laptops[link.laptop].link == Some(*id));
    }

    fn speak(&mut self, number: usize) {
        let laptop = &mut self.laptops[number];
        if laptop.link.is_none() && self.now >= laptop.redials_at.max(self.hub_is_back_at) {
            self.links_opened += 1;
            let id = ConnectionId(self.links_opened);
            self.links.insert(id, Link::open(id, number));
            if laptop.is_observer {
                self.hubs.observers.insert(id);
            }
            laptop.link = Some(id);
            laptop.client.link_up(self.now);
            laptop.client.hello_mut().code = self.hubs.real().code().map(str::to_owned);
        }
        let Some(id) = laptop.link else { return };
        if !laptop.client.tick(self.now) {
            self.count("links given up for dead");
            return self.hang_up(number);
        }
        while let Some(request) = laptop.client.next_request() {
            self.links.get_mut(&id).unwrap().send(id, request);
        }
    }

    fn serve(&mut self) {
        let mut ids: Vec<ConnectionId> = self.links.keys().copied().collect();
        ids.shuffle(&mut self.rng);
        let mut events = Vec::new();
        for id in ids {
            let link = self.links.get_mut(&id).unwrap();
            let arriving = link.to_hub.take(self.now, self.rng.random_range(1..9));
            link.is_open_at_hub &= !matches!(arriving.last(), Some(Event::Closed(_)));
            let is_abandoned = self.laptops[link.laptop].link != Some(id);
            for event in &arriving {
                let Event::Request(_, Request::Play(Play { id, .. })) = event else { continue };
                if !self.arrived.insert((id.client.clone(), id.count)) {
                    self.count("acts that arrived again");
                }
                if is_abandoned {
                    self.count("acts that arrived on an abandoned link");
                }
            }
            events.extend(arriving);
        }
        self.step(events);
        if self.hubs.has_twin() && self.disk_fault.is_none() && self.rng.random_bool(0.1) {
            self.play_a_secret_at_the_twin();
        }
    }

    fn play_a_secret_at_the_twin(&mut self) {
        // None writes on a card that both have: line numbers would differ, and so would
        // which edits are accepted, and what the next undo takes back.
        let lines = [
            "secret roll 3d6",
            "secret npc The Shade",
            "secret place The Lair: a lie",
            "note a plan",
        ];
        let line = lines.choose(&mut self.rng).unwrap();
        let sender = &self.laptops[if self.rng.random() { HOST } else { BRUNO }];
        if sender.client.is_seated()
            && let Some(sender) = sender.link
        {
            // Whatever has fallen due happens first, at both.
            self.step(Vec::new());
            if self.hubs.play_at_twin(self.seconds(), sender, line) {
                self.count("secret acts at the twin alone");
            }
        }
    }

    pub(super) fn step(&mut self, events: Vec<Event>) {
        self.stranger.count_admits(&events);
        let had_twin = self.hubs.has_twin();
        let said = self.hubs.step(self.seconds(), events);
        if had_twin && !self.hubs.has_twin() {
            self.count("twins that parted");
        }
        for outgoing in said {
            match outgoing {
                // The laptops take their seats in any order.
                _ if Stranger::is_on(outgoing.to()) => {
                    let spare = self.spare_seat;
                    let players = Vec::from_iter((1..=4).filter(|seat| *seat != spare));
                    if let Some(what) = self.stranger.hear(outgoing, spare, &players) {
                        self.count(what);
                    }
                }
                Outgoing::Close(id) => self.links.get_mut(&id).unwrap().close_at_hub(),
                Outgoing::Gzipped(..) | Outgoing::Later(..) => {
                    unreachable!("no link has said how it speaks")
                }
                Outgoing::Send(id, update) => {
                    self.books.note_update(&update);
                    self.links.get_mut(&id).unwrap().to_client.waiting.push_back(Some(update));
                }
            }
        }
    }

    fn listen(&mut self, laptop: usize) {
        let Some(id) = self.laptops[laptop].link else { return };
        let most = if self.rng.random_bool(0.8) { usize::MAX } else { self.rng.random_range(0..4) };
        for update in self.links.get_mut(&id).unwrap().to_client.take(self.now, most) {
            let Some(update) = update else { return self.hang_up(laptop) };
            match &update {
                Update::News(news) => {
                    for entry in &news.entries {
                        entry.id.hash(&mut self.history);
                    }
                }
                Update::Welcome(welcome) => self.check_welcome(laptop, welcome),
                _ => {}
            }
            let client = &mut self.laptops[laptop].client;
            match client.receive(update, self.now) {
                Some(Heard::Greeted) => client.say_hello(None),
                Some(Heard::Done(play, _)) => self.answered(play, true),
                Some(Heard::Confirm(play, _)) => self.answered(play, false),
                Some(Heard::Refused(play, refused)) => {
                    if refused.text.contains("cannot write") {
                        self.count("acts refused by the disk");
                    }
                    self.answered(play, false);
                }
                Some(Heard::TurnedAway(turned_away)) => {
                    // A watcher has no token, and the code may change while its hello is under way.
                    let is_excused = match turned_away.why {
                        Why::Code | Why::Slow => client.hello().watch,
                        _ => false,
                    };
                    assert!(is_excused || laptop == SPARE, "a token failed: {turned_away:?}");
                    return self.hang_up(laptop);
                }
                _ => {}
            }
        }
    }

    /// A client is told that the table went back if it has seen more than is there, and only then.
    fn check_welcome(&mut self, laptop: usize, welcome: &Welcome) {
        let table = self.laptops[laptop].client.table();
        // The hub must say nothing of a layer that this seat no longer reads.
        let is_gm =
            welcome.basis.as_ref().is_some_and(|basis| basis.status.contains("\"gm\":true"));
        let last =
            table.log.last().filter(|last| is_gm || !table.status.gm || last.privacy.is_empty());
        let saw_more = last.is_some_and(|last| self.gone.contains(&last.id));
        assert!(welcome.went_back || !saw_more, "not told that {last:?} has gone");

        if welcome.went_back {
            assert!(self.tally.contains_key("backups restored"));
            self.count("clients told that the table went back");
        }
        if laptop == SPARE && self.spare_seat == 0 {
            self.spare_seat = welcome.seat.unwrap_or_default();
        }
    }

    fn answered(&mut self, play: Play, is_accepted: bool) {
        self.count(if is_accepted { "acts accepted" } else { "acts refused" });
        for (verb, what) in [("name ", "seats renamed"), ("retract", "acts retracted")] {
            if is_accepted && play.line.starts_with(verb) {
                self.count(what);
            }
        }
        (&play.line, is_accepted).hash(&mut self.history);
        self.books.note_answer(play, is_accepted);
    }
}

//! One evening: laptops play, faults strike, and now and then all is calm and everything is checked.

use super::Tally;
use super::books::{self, Books, MARK};
use super::disk::DiskFault;
use super::hubs::{Hubs, SECRET};
use super::laptop::{Laptop, Link};
use super::mishaps;
use super::stranger::Stranger;
use garou_client_tui::seat::Event as Heard;
use garou_hub::Options;
use garou_hub::trial::{self, ConnectionId, Event, Outgoing};
use garou_protocol::{Hello, Play, Request, Typing, Update, WantedPanel, Why};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

const HOST: usize = 0;
const ANNE: usize = 1;
const BRUNO: usize = 2;
/// The laptops after these only listen: a seat to kick and to whisper to, and a watcher.
const PLAYERS: usize = 3;
const SPARE: usize = 3;
const ACTS_BETWEEN_CALMS: u64 = 125;
/// The verbs that the game turns on come up more often.
const OFTEN: [&str; 10] =
    ["face", "face", "face", "trait", "undo", "undo", "loop", "secret", "npc", "possibility"];

pub struct World {
    rng: ChaCha8Rng,
    now: Duration,
    hubs: Hubs,
    hub_is_back_at: Duration,
    disk_fault: Option<(DiskFault, Duration)>,
    laptops: Vec<Laptop>,
    links: BTreeMap<ConnectionId, Link>,
    links_opened: u64,
    verbs: Vec<&'static str>,
    /// Multiplies the chance of every fault, so that some evenings are quiet and some are storms.
    weather: f64,
    arrived: HashSet<(String, u32)>,
    books: Books,
    tally: Tally,
    history: DefaultHasher,
    stranger: Stranger,
    spare_seat: u32,
    /// The entries that were shown, and then lost by going back to a backup.
    gone: BTreeSet<String>,
    _folder: tempfile::TempDir,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let pack = (seed % 10 == 9).then(|| "crge".into());
        let options = Options { no_gm: seed.is_multiple_of(5), pack, ..Options::default() };
        let folder = tempfile::tempdir().unwrap();
        let hubs = match seed % 3 {
            1 => Hubs::in_a_file(&options, seed, folder.path().join("table.garou")),
            other => Hubs::new(&options, seed, other == 0),
        };
        let mut verbs = trial::verbs(hubs.real());
        verbs.extend(
            OFTEN.repeat(2).into_iter().filter(|verb| verbs.contains(verb)).collect::<Vec<_>>(),
        );
        // These let the twins' difference out on purpose.
        verbs.retain(|verb| !hubs.has_twin() || !["gm", "reveal"].contains(verb));
        let laptop = |name: &str| {
            let key = (name == "GM").then(|| hubs.real().key().to_owned());
            let hello = Hello { name: name.into(), key, watch: name == "TV", ..Hello::default() };
            Laptop::new(hello, name.into(), ["Anne", "TV"].contains(&name))
        };
        Self {
            weather: *[0.3, 1.0, 1.0, 3.0].choose(&mut rng).unwrap(),
            laptops: ["GM", "Anne", "Bruno", "Spare", "TV"].map(laptop).into(),
            rng,
            now: Duration::ZERO,
            hubs,
            hub_is_back_at: Duration::ZERO,
            disk_fault: None,
            links: BTreeMap::new(),
            links_opened: 0,
            verbs,
            arrived: HashSet::new(),
            books: Books::default(),
            tally: Tally::new(),
            history: DefaultHasher::new(),
            stranger: Stranger::default(),
            spare_seat: 0,
            gone: BTreeSet::new(),
            _folder: folder,
        }
    }

    /// Returns what happened, and a hash of every answer and entry.
    pub fn run(mut self, acts: u64) -> (Tally, u64) {
        self.lay_the_table();
        // So that every backup has the seats.
        self.kill_the_hub();
        self.tally.clear();
        let mut played = 0;
        while played < acts {
            let calm_at = acts.min(played + ACTS_BETWEEN_CALMS);
            while played < calm_at {
                played += self.play(calm_at - played);
                self.strike();
                self.tick();
            }
            self.calm();
            self.compare_with_fresh_welcomes();
        }
        self.hubs.restart(acts, self.seconds());
        self.books.audit(self.hubs.real(), &mut self.tally);
        (self.tally, self.history.finish())
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn seconds(&self) -> u64 {
        1_000_000 + self.now.as_secs()
    }

    fn within(&mut self, seconds: u64) -> Duration {
        self.now + Duration::from_millis(self.rng.random_range(0..seconds * 1000))
    }

    fn send(&mut self, laptop: usize, line: String, ask_first: bool) {
        self.count("acts");
        self.laptops[laptop].client.play(Play { line, ask_first, ..Play::default() }).unwrap();
    }

    fn lay_the_table(&mut self) {
        self.calm();
        self.send(ANNE, "pc Anne Duval: midwife, daughter Lise, keeps bees".into(), false);
        self.send(BRUNO, "pc Bruno Roche: quarryman, a bad knee, a brother".into(), false);
        let tapestry = if self.rng.random() { "rule tapestry on" } else { "rule tapestry off" };
        let cards = ["place Abbey", "place The Mill", "npc Odile", "npc Widow", "wolf Grey-Ear"];
        for line in cards.iter().chain(&["thread Who rang", "rule own-dice on", tapestry]) {
            self.send(HOST, line.to_string(), false);
        }
        self.calm();
    }

    /// People type whether or not they are online. Returns how many acts were played.
    fn play(&mut self, most: u64) -> u64 {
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
        let laptop = self.rng.random_range(0..self.laptops.len());
        let client = &mut self.laptops[laptop].client;
        match self.rng.random_range(0..100) {
            0 => client.ask_for_older(),
            1 => {
                _ = client.ask(Request::Panel(WantedPanel {
                    held: 0,
                    name: "search".into(),
                    words: "e".into(),
                }))
            }
            2 => {
                _ = client
                    .ask(Request::Typing(Typing { line: "show ".into(), ..Typing::default() }))
            }
            4 => {
                _ = client.ask(Request::Panel(WantedPanel {
                    held: 0,
                    name: "board".into(),
                    words: String::new(),
                }))
            }
            3 => client.set_curtain(self.rng.random_bool(0.3)),
            _ => {}
        }
        played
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
            43..55 if laptop == HOST && !status.knocking.is_empty() => match &*status.knocking[0] {
                "Spare" if rng.random() => {
                    format!("admit Spare old={}", ["keep", "drop"].choose(rng).unwrap())
                }
                name => format!("refuse {name}"),
            },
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

    fn strikes(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance * self.weather)
    }

    fn strike(&mut self) {
        for id in self.links.keys().copied().collect::<Vec<_>>() {
            if self.strikes(0.008) {
                let until = self.within(8);
                let ways = self.rng.random_range(0..3);
                let link = self.links.get_mut(&id).unwrap();
                if ways != 0 {
                    link.to_hub.stalled_until = until;
                }
                if ways != 1 {
                    link.to_client.stalled_until = until;
                }
                self.count("links stalled");
            }
            let link = &self.links[&id];
            if self.laptops[link.laptop].link == Some(id) && self.strikes(0.003) {
                self.hang_up(self.links[&id].laptop);
                self.count("links cut");
            }
        }
        if self.disk_fault.is_none() && self.strikes(0.02) {
            let fault = DiskFault::random(&mut self.rng, !self.hubs.has_twin());
            self.hubs.tamper(&fault.begin);
            self.disk_fault = Some((fault, self.within(1)));
        }
        if self.strikes(0.004) {
            self.kill_the_hub();
        }
        if self.now >= self.hub_is_back_at && self.strikes(0.02) {
            let wanted = &self.laptops[if self.rng.random() { SPARE } else { BRUNO }];
            let events = self.stranger.knock(&wanted.client.hello().name, self.hubs.real().code());
            self.step(events);
        }
        let Some(file) = self.hubs.file().filter(|_| self.disk_fault.is_none()) else { return };
        if self.now >= self.hub_is_back_at && self.strikes(0.015) {
            let mishap = mishaps::disturb(&file, &mut self.rng);
            self.count(mishap);
            self.step(Vec::new());
        } else if self.strikes(0.004) {
            self.restore_a_backup();
        }
    }

    /// Nothing is under way, so each client has either heard an answer or will ask again.
    fn restore_a_backup(&mut self) {
        self.count("backups restored");
        self.now += Duration::from_secs(60);
        self.hubs.go_back(self.rng.random(), self.seconds());
        self.stranger.table_went_back();
        self.gone.extend(self.books.went_back(self.hubs.real()));
        for link in self.links.values_mut() {
            link.to_client.waiting.clear();
            link.close_at_hub();
        }
    }

    /// What the hub has committed and not yet sent is lost with it, as may be the news of its death.
    fn kill_the_hub(&mut self) {
        self.count("restarts");
        self.hubs.restart(self.rng.random(), self.seconds());
        // A real file is opened afresh, with no fault.
        self.disk_fault.take_if(|_| self.hubs.file().is_some());
        self.hub_is_back_at = self.within(3);
        for link in self.links.values_mut() {
            let sent = self.rng.random_range(0..=link.to_client.waiting.len());
            link.to_client.waiting.truncate(sent);
            link.close_at_hub();
            link.to_client.waiting.pop_back_if(|_| self.rng.random_bool(0.3));
        }
    }

    /// What the client had sent may still arrive, long after it has come back on another link.
    fn hang_up(&mut self, laptop: usize) {
        let late = self.within(5);
        let redials_at = self.within(1);
        let laptop = &mut self.laptops[laptop];
        laptop.client.link_down();
        laptop.redials_at = redials_at;
        let Some(id) = laptop.link.take() else { return };
        let link = self.links.get_mut(&id).unwrap();
        if self.rng.random() {
            link.to_hub.waiting.truncate(self.rng.random_range(0..=link.to_hub.waiting.len()));
            link.to_hub.stalled_until = link.to_hub.stalled_until.max(late);
        }
        link.to_hub.waiting.extend(link.is_open_at_hub.then_some(Event::Closed(id)));
    }

    fn tick(&mut self) {
        self.now += Duration::from_millis(self.rng.random_range(20..300));
        if let Some((fault, _)) = self.disk_fault.take_if(|(_, until)| *until <= self.now) {
            self.hubs.tamper(fault.end);
        }
        (0..self.laptops.len()).for_each(|laptop| self.speak(laptop));
        if self.now >= self.hub_is_back_at {
            self.serve();
        }
        (0..self.laptops.len()).for_each(|laptop| self.listen(laptop));
        let laptops = &self.laptops;
        self.links.retain(|id, link| link.is_open_at_hub || laptops[link.laptop].link == Some(*id));
    }

    fn speak(&mut self, number: usize) {
        let laptop = &mut self.laptops[number];
        if laptop.link.is_none() && self.now >= laptop.redials_at.max(self.hub_is_back_at) {
            self.links_opened += 1;
            let id = ConnectionId(self.links_opened);
            self.links.insert(id, Link::open(id, number));
            self.hubs.observers.extend(laptop.is_observer.then_some(id));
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
            if let Some(sender) = sender.link.filter(|_| sender.client.is_seated()) {
                // Whatever has fallen due happens first, at both.
                self.step(Vec::new());
                if self.hubs.play_at_twin(self.seconds(), sender, line) {
                    self.count("secret acts at the twin alone");
                }
            }
        }
    }

    fn step(&mut self, events: Vec<Event>) {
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
                    self.stranger
                        .hear(outgoing, spare, &players)
                        .into_iter()
                        .for_each(|what| self.count(what));
                }
                Outgoing::Close(id) => self.links.get_mut(&id).unwrap().close_at_hub(),
                Outgoing::Welcome(..) | Outgoing::Gzipped(..) | Outgoing::Later(..) => {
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
            if let Update::News(news) = &update {
                news.entries.iter().for_each(|entry| entry.id.hash(&mut self.history));
            }
            if let Update::Welcome(welcome) = &update {
                let client = &self.laptops[laptop].client;
                // The hub must say nothing of a layer that this seat no longer reads.
                let is_gm = welcome
                    .basis
                    .as_ref()
                    .is_some_and(|basis| basis.status.contains("\"gm\":true"));
                let last =
                    client.table().log.last().filter(|last| {
                        is_gm || !client.table().status.gm || last.privacy.is_empty()
                    });
                let saw_more = last.is_some_and(|last| self.gone.contains(&last.id));
                assert!(welcome.went_back || !saw_more, "not told that {last:?} has gone");
                assert!(!welcome.went_back || self.tally.contains_key("backups restored"));
                self.spare_seat = welcome
                    .seat
                    .filter(|_| laptop == SPARE && self.spare_seat == 0)
                    .unwrap_or(self.spare_seat);
                welcome.went_back.then(|| self.count("clients told that the table went back"));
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

    fn answered(&mut self, play: Play, is_accepted: bool) {
        self.count(if is_accepted { "acts accepted" } else { "acts refused" });
        for (verb, what) in [("name ", "seats renamed"), ("retract", "acts retracted")] {
            (is_accepted && play.line.starts_with(verb)).then(|| self.count(what));
        }
        (&play.line, is_accepted).hash(&mut self.history);
        self.books.note_answer(play, is_accepted);
    }

    /// No new faults: everybody must get back in, and have every act answered.
    fn calm(&mut self) {
        self.step(vec![self.stranger.leave()]);
        for _ in 0..2000 {
            self.tick();
            let is_idle = |update: &Option<Update>| *update == Some(Update::Pong);
            let is_drained = |(id, link): (&ConnectionId, &Link)| {
                link.laptop == SPARE && !self.laptops[SPARE].client.is_seated()
                    || link.is_open_at_hub
                        && self.laptops[link.laptop].link == Some(*id)
                        && link.to_hub.waiting.is_empty()
                        && link.to_client.waiting.iter().all(is_idle)
                        && link.to_client.stalled_until.max(link.to_hub.stalled_until) < self.now
            };
            let is_at_rest = |(number, laptop): (usize, &Laptop)| {
                laptop.is_at_rest() || (number == SPARE && laptop.client.has_arrived())
            };
            if self.disk_fault.is_none()
                && self.links.iter().all(is_drained)
                && self.laptops.iter().enumerate().all(is_at_rest)
            {
                return;
            }
        }
        panic!("the table never came to rest");
    }

    fn compare_with_fresh_welcomes(&mut self) {
        let regulars = self.laptops.len();
        let compared: Vec<usize> = (0..regulars).filter(|number| *number != SPARE).collect();
        for number in &compared {
            let Laptop { client, is_observer, .. } = &self.laptops[*number];
            let curtain = client.table().status.curtain;
            let hello = Hello { curtain, ..client.hello().clone() };
            self.laptops.push(Laptop::new(hello, "second client".into(), *is_observer));
        }
        self.calm();
        for (kept, fresh) in compared.into_iter().zip(regulars..) {
            let [kept, fresh] = [kept, fresh].map(|number| &self.laptops[number].client);
            books::check_copy(kept.table());
            books::check_same(kept.table(), fresh.table(), &kept.hello().name);
            self.count("tables compared with a fresh welcome");
        }
        let leaving = self.laptops.drain(regulars..).filter_map(|laptop| laptop.link);
        let leaving: Vec<ConnectionId> = leaving.collect();
        self.step(leaving.iter().copied().map(Event::Closed).collect());
        self.links.retain(|id, _| !leaving.contains(id));
    }
}

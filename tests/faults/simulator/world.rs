//! One evening: laptops play, faults strike, and now and then all is calm and everything is checked.

mod faults;
mod players;
mod traffic;

use super::Tally;
use super::books::{self, Books};
use super::disk::DiskFault;
use super::hubs::Hubs;
use super::laptop::{Laptop, Link};
use super::stranger::Stranger;
use garou_hub::Options;
use garou_hub::trial::{self, ConnectionId, Event};
use garou_protocol::{Hello, Play, Update};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hasher};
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

    /// No new faults: everybody must get back in, and have every act answered.
    fn calm(&mut self) {
        self.step(vec![self.stranger.leave()]);
        for _ in 0..2000 {
            self.tick();
            if self.is_at_rest() {
                return;
            }
        }
        panic!("the table never came to rest");
    }

    /// The spare seat may have been kicked or given away, so it need not be back.
    fn is_at_rest(&self) -> bool {
        let rests = |(number, laptop): (usize, &Laptop)| {
            laptop.is_at_rest() || (number == SPARE && laptop.client.has_arrived())
        };
        self.disk_fault.is_none()
            && self.links.iter().all(|(id, link)| self.is_drained(*id, link))
            && self.laptops.iter().enumerate().all(rests)
    }

    fn is_drained(&self, id: ConnectionId, link: &Link) -> bool {
        if link.laptop == SPARE && !self.laptops[SPARE].client.is_seated() {
            return true;
        }
        link.is_open_at_hub
            && self.laptops[link.laptop].link == Some(id)
            && link.to_hub.waiting.is_empty()
            && link.to_client.waiting.iter().all(|update| *update == Some(Update::Pong))
            && link.to_client.stalled_until.max(link.to_hub.stalled_until) < self.now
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
            let kept = &self.laptops[kept].client;
            let fresh = &self.laptops[fresh].client;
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

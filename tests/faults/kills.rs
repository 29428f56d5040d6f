//! SIGKILL at random moments: under load, and aimed at creation, opening, checkpoints and stopping.

use crate::harness::binary::{Served, garou};
use crate::wire::{self, Wire};
use crate::{beside, size};
use garou_protocol::{Hello, Update};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

const KILLS_FOR_A_TABLE: u64 = 10;
const IN_FLIGHT: u32 = 6;

struct Player {
    hello: Hello,
    sent: u32,
    acknowledged: u32,
}

impl Player {
    fn mark(&self, count: u32) -> String {
        format!("<{}{count}>", self.hello.name)
    }

    /// Sends again whatever had no answer, and plays on until the hub dies.
    fn play(&mut self, address: &str, is_playing: mpsc::Sender<()>) -> Result<(), String> {
        let (mut wire, _) = Wire::greet(address, 1, &self.hello).expect("a token still works");
        let mut is_playing = Some(is_playing);
        let mut count = self.acknowledged;
        loop {
            while count < self.acknowledged + IN_FLIGHT {
                count += 1;
                self.sent = self.sent.max(count);
                // Long lines fill the write-ahead log, so that checkpoints come often.
                let line = format!("say {} {}", self.mark(count), "howl ".repeat(500));
                wire.send(&wire::play(&self.hello.name, count, &line))?;
            }
            match wire.next()? {
                Update::Done(done) => {
                    self.acknowledged = done.id.count;
                    drop(is_playing.take());
                }
                Update::Refused(refused) => panic!("{refused:?}"),
                _ => {}
            }
        }
    }
}

/// SQLite locks byte 121 of its log's index while it checkpoints.
fn is_checkpointing(process: &Child) -> bool {
    let locks = std::fs::read_to_string("/proc/locks").unwrap();
    let owner = format!("WRITE {} ", process.id());
    locks.lines().any(|lock| lock.contains(&owner) && lock.ends_with(" 121 121"))
}

fn watch_briefly(is_time: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_time() && began.elapsed() < Duration::from_millis(400) {
        sleep(Duration::from_micros(100));
    }
}

struct Killer {
    rng: ChaCha8Rng,
    tally: BTreeMap<&'static str, u64>,
}

impl Killer {
    fn kill_within(&mut self, microseconds: u64, process: &mut Child, table: &Path) {
        sleep(Duration::from_micros(self.rng.random_range(0..microseconds)));
        let was_checkpointing = is_checkpointing(process);
        process.kill().unwrap();
        let landings = [
            ("kills", process.wait().unwrap().code().is_none()),
            ("in creation", beside(table, "-lock").exists() && !table.exists()),
            ("in a checkpoint", was_checkpointing),
            ("in a backup", beside(table, "-backup-new").exists()),
        ];
        for (landing, has_landed) in landings {
            *self.tally.entry(landing).or_default() += u64::from(has_landed);
        }
    }

    fn kill_as_it_starts(&mut self, table: &Path, microseconds: u64) {
        let mut command = garou(table.parent().unwrap());
        command
            .arg("serve")
            .arg(table)
            .args(["--listen", "127.0.0.1:0", "--open"])
            .stdout(Stdio::null());
        let mut process = command.spawn().unwrap();
        watch_briefly(|| beside(table, "-lock").exists());
        self.kill_within(microseconds, &mut process, table);
    }

    fn kill_under_load(&mut self, hub: &mut Served, players: &mut [Player], round: u64) {
        let (is_playing, all_are_playing) = mpsc::channel();
        scope(|threads| {
            for player in players {
                let address = &hub.address;
                let is_playing = is_playing.clone();
                threads.spawn(move || player.play(address, is_playing));
            }
            drop(is_playing);
            let _ = all_are_playing.recv();
            let microseconds = match round % 4 {
                0 => {
                    wire::ask_to_stop(&hub.process);
                    90_000
                }
                1 => {
                    watch_briefly(|| is_checkpointing(&hub.process));
                    300
                }
                _ => 40_000,
            };
            self.kill_within(microseconds, &mut hub.process, &hub.file);
        });
    }
}

fn audit(hub: &Served, players: &[Player]) {
    let log = Wire::greet(&hub.address, 1, &players[0].hello).unwrap().0.play("log all").unwrap();
    let mut marks: HashMap<&str, u32> = HashMap::new();
    for line in log.lines() {
        if let Some((start, end)) = line.find('<').zip(line.find('>')) {
            *marks.entry(&line[start..=end]).or_default() += 1;
        }
    }
    for player in players {
        for count in 1..=player.sent {
            let times = marks.get(&*player.mark(count)).copied().unwrap_or(0);
            assert!(times <= 1, "doubled: {}", player.mark(count));
            assert!(times == 1 || count > player.acknowledged, "lost: {}", player.mark(count));
        }
    }
}

#[test]
fn a_hub_that_is_killed_as_it_first_speaks_leaves_no_lock_behind() {
    let mut hub = Served::start(&[]);
    for round in 0..size("GAROU_KILLS", 40) {
        sleep(Duration::from_micros(round % 8 * 50));
        hub.crash();
    }
    assert!(hub.play("Anne", "roll d6").accepted);
}

#[test]
fn no_kill_loses_an_acknowledged_act_or_leaves_a_file_that_will_not_open() {
    let wanted = size("GAROU_KILLS", KILLS_FOR_A_TABLE);
    let mut killer = Killer { rng: ChaCha8Rng::seed_from_u64(1), tally: BTreeMap::new() };
    while killer.tally.get("kills").is_none_or(|kills| *kills < wanted) {
        let mut hub = Served::start(&["--open"]);
        for stillborn in ["first.garou", "second.garou"] {
            hub.file = hub.folder.path().join(stillborn);
            killer.kill_as_it_starts(&hub.file, 4_000);
            hub.crash();
        }
        let mut players = ["Anne", "Bruno", "Chloe"].map(|name| {
            let hello = wire::hello(&hub, name);
            let token = Wire::greet(&hub.address, 1, &hello).unwrap().1.token;
            Player { hello: Hello { token, ..hello }, sent: 0, acknowledged: 0 }
        });
        for round in 0..KILLS_FOR_A_TABLE - 3 {
            killer.kill_under_load(&mut hub, &mut players, round);
            if round == 2 {
                killer.kill_as_it_starts(&hub.file, 30_000);
            }
            hub.crash();
            audit(&hub, &players);
        }
        let acknowledged = players.iter().map(|player| u64::from(player.acknowledged));
        *killer.tally.entry("acts acknowledged").or_default() += acknowledged.sum::<u64>();
    }
    println!("{:?}", killer.tally);
}

//! Times `garou export` on a table of 50,000 acts, while its hub takes more.
//!
//! `cargo bench --bench export` prints the figures, and fails if a format takes over 2 s.

#[path = "../tests/harness/mod.rs"]
mod harness;

use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options, Running};
use garou_protocol::{ActId, Hello, Play, Request, Update};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const ACTS: u32 = 50_000;
const ACTS_IN_AN_ITERATION: u32 = 500;
const BUDGET: Duration = Duration::from_secs(2);
const RUNS: usize = 3;
/// Each by the ending of its file's name. The first two are the chronicle, which is the default.
const EXPORTS: [(&str, &[&str]); 6] = [
    ("html", &["-o"]),
    ("md", &["-o"]),
    ("log.html", &["--log", "-o"]),
    ("log.md", &["--log", "-o"]),
    ("json", &["-o"]),
    ("vault", &["--vault"]),
];

/// A long campaign: 100 iterations, 1,000 scenes, and about 2,000 cards.
fn line(act: u32) -> String {
    let round = act / 50;
    let step = act % 50;
    let minutes = 20 * 60 + act % ACTS_IN_AN_ITERATION;
    match step {
        _ if act % ACTS_IN_AN_ITERATION == ACTS_IN_AN_ITERATION - 1 => "loop".into(),
        0 => format!("npc Neighbour {round}: lives up the lane, and keeps geese"),
        1 => format!("scene Errand {round} with=Neighbour {round}"),
        2 => format!("time {:02}:{:02}", minutes / 60 % 24, minutes % 60),
        3 => format!("face Trouble {} d6: with a lantern and a spade", round % 400),
        4 => format!("move Neighbour {round}: The Mill"),
        5 if round.is_multiple_of(5) => format!("possibility Neighbour {round}: bolts the door"),
        6 => format!("secret Neighbour {round}: owes the miller {round} francs"),
        7..=12 => format!("fact Neighbour {round}: was seen by the well on day {act}"),
        13..=16 => format!("ask Is there a light in window {act}?"),
        17..=26 => "roll 2d6+1: listening at the door".into(),
        48 => "cut".into(),
        _ => format!("say I go round by the back, keeping low, and count {act} paces to the wall"),
    }
}

fn play(client: &str, count: u32, line: String) -> Request {
    Request::Play(Play { id: ActId { client: client.into(), count }, line, ..Play::default() })
}

fn hello(hub: &Hub) -> Request {
    Request::Hello(Hello { name: "GM".into(), key: Some(hub.key().into()), ..Hello::default() })
}

fn campaign(hub: &mut Hub) {
    let gm = ConnectionId(u64::MAX);
    hub.step(0, [Event::Opened(gm, None), Event::Request(gm, hello(hub))]);
    let first = ["pc Anne: midwife, daughter Lise, keeps bees", "place The Mill"].map(String::from);
    let lines: Vec<_> = first.into_iter().chain((0..ACTS).map(line)).zip(1..).collect();
    for batch in lines.chunks(1_000) {
        let plays = batch.iter().map(|(line, count)| play("campaign", *count, line.clone()));
        for said in hub.step(0, plays.map(|play| Event::Request(gm, play))) {
            assert!(!matches!(said, Outgoing::Send(_, Update::Refused(_))), "{said:?}");
        }
    }
    hub.step(0, [Event::Closed(gm)]);
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("campaign.garou");
    let mut hub = Hub::open(&file, &Options { seed: Some(1), ..Options::default() }).unwrap();
    campaign(&mut hub);
    let hello = hello(&hub);
    let running = Running::start(hub, None).unwrap();
    let (requests, mut updates) = running.connect();
    requests.send(hello).unwrap();
    let mut count = 0;
    let mut act = |line: &str| {
        count += 1;
        let started = Instant::now();
        requests.send(play("meanwhile", count, line.into())).unwrap();
        while !matches!(updates.blocking_recv().unwrap(), Update::Done(_)) {}
        started.elapsed()
    };
    act("roll d6");

    println!("{ACTS} acts; the slowest of {RUNS} runs, with --secrets, written to disk");
    let mut within_budget = true;
    for (name, flags) in EXPORTS {
        let mut slowest = Duration::ZERO;
        let mut waits = Vec::new();
        // Each run writes afresh: replacing a vault times the disk's freeing of blocks, not Garou.
        let out = |run: usize| folder.path().join(format!("story-{run}.{name}"));
        for run in 0..RUNS {
            let mut export = harness::binary::garou(folder.path());
            export.arg("export").arg(&file).arg("--secrets").args(flags).arg(out(run));
            let timed = std::thread::spawn(move || {
                let started = Instant::now();
                assert!(export.output().unwrap().status.success());
                started.elapsed()
            });
            while !timed.is_finished() {
                waits.push(act("roll d6"));
                std::thread::sleep(Duration::from_millis(10));
            }
            slowest = slowest.max(timed.join().unwrap());
        }
        waits.sort();
        let bytes = out(0).metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
        println!(
            "{name:8} {slowest:>6.0?} {:>8}; meanwhile {} acts, median {:.1?}, slowest {:.1?}",
            bytes.map_or(String::new(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6)),
            waits.len(),
            waits[waits.len() / 2],
            waits[waits.len() - 1],
        );
        within_budget &= slowest <= BUDGET;
    }
    for format in ["html", "md", "json"] {
        println!("the verb \"export {format}\": {:.0?}", act(&format!("export {format}")));
    }
    running.stop().unwrap();
    if within_budget { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

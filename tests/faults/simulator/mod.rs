//! The real hub and the real client's connection logic, on simulated time, links and disks.
//!
//! Everything follows from the seed, so `GAROU_FIRST_SEED=N GAROU_SEEDS=1` replays a failure.

mod books;
mod disk;
mod hubs;
mod laptop;
mod mishaps;
mod stranger;
mod world;

use crate::size;
use std::collections::BTreeMap;
use world::World;

const ACTS_FOR_A_SEED: u64 = 500;

/// How often each thing happened, so that a run which injected nothing cannot pass.
type Tally = BTreeMap<&'static str, u64>;

fn simulate(seed: u64) -> (Tally, u64) {
    std::panic::catch_unwind(|| World::new(seed).run(ACTS_FOR_A_SEED))
        .unwrap_or_else(|_| panic!("replay this with GAROU_FIRST_SEED={seed} GAROU_SEEDS=1"))
}

#[test]
fn nothing_is_lost_doubled_or_leaked_whatever_fails() {
    let first = size("GAROU_FIRST_SEED", 0);
    let count = size("GAROU_SEEDS", 12);
    let mut total = Tally::new();
    for (seed, done) in (first..first + count).zip(1..) {
        for (what, times) in simulate(seed).0 {
            *total.entry(what).or_default() += times;
        }
        if done % 500 == 0 || done == count {
            println!("seeds {first} to {seed}: {total:?}");
        }
    }
    let injected = [
        "acts accepted",
        "acts refused by the disk",
        "acts that arrived again",
        "acts that arrived on an abandoned link",
        "backups restored",
        "clients told that the table went back",
        "files removed",
        "files replaced",
        "knocks admitted",
        "knocks refused",
        "seats renamed",
        "acts retracted",
        "links cut",
        "links given up for dead",
        "restarts",
        "rolls checked against the locks",
        "secret acts at the twin alone",
        "tables compared with a fresh welcome",
    ];
    let missing: Vec<_> = injected.iter().filter(|what| !total.contains_key(*what)).collect();
    assert!(count < 12 || missing.is_empty(), "there were no {missing:?}");
}

#[test]
fn a_seed_replays_exactly() {
    let run = |seed| World::new(seed).run(100);
    assert_eq!(run(1), run(1));
    assert_ne!(run(1).1, run(2).1);
}

//! Generated towns in bulk: `cargo bench --bench towns -- [speed] [proofs] [bots]`.

#[path = "../tests/harness/mod.rs"]
mod harness;

use garou_packs::Size;
use harness::detective::{Detective, NIGHTS};
use harness::towns::{SIZES, laid, play_the_proof, town};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::time::Instant;

fn median<T: Ord + Copy>(mut all: Vec<T>) -> T {
    all.sort();
    all[all.len() / 2]
}

/// The words of a usual town's secret events, without their times and keys.
fn plot(seed: u64) -> BTreeSet<String> {
    let pack: toml::Table = town(seed, Size::Usual, 1).parse().unwrap();
    let people = pack["npc"].as_array().unwrap();
    let events = people.iter().filter_map(|person| person.get("secretly-happens")?.as_array());
    let words = |event: &toml::Value| {
        let (_, after_the_time) = event.as_str().unwrap().split_once(": ").unwrap();
        after_the_time.split('=').next().unwrap().to_owned()
    };
    events.flatten().map(words).collect()
}

fn speed() {
    for size in SIZES {
        let timed = |seed: u64| {
            let began = Instant::now();
            town(seed, size, 1 + seed as usize % 6);
            began.elapsed()
        };
        let times = Vec::from_iter((0..60).map(timed));
        println!(
            "{size:?}: made and proved in {:.0?}, at worst {:.0?}",
            median(times.clone()),
            times.iter().max().unwrap()
        );
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(line) = status.lines().find(|line| line.starts_with("VmHWM")) {
        println!("peak memory, {line}");
    }
    let shared: usize =
        (0..100).map(|pair| plot(2 * pair).intersection(&plot(2 * pair + 1)).count()).sum();
    println!(
        "100 pairs of usual towns share {shared} sentences of plot, at {} to a town",
        plot(0).len()
    );
}

fn proofs() {
    for seed in 0..1_000 {
        let players = 1 + seed as usize % 6;
        play_the_proof(&town(seed, SIZES[seed as usize / 6 % 3], players), players, seed);
    }
    println!("1,000 towns were proved, and each proof's lines saved everybody");
}

fn bots() {
    let mut records = Vec::new();
    let mut guessed = 0;
    for seed in 0..200 {
        let pack = town(seed, Size::Usual, 1);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        records.push(Detective::new(&mut laid(&pack, seed)).play_it_out(rng));
        guessed += usize::from(Detective::new(&mut laid(&pack, seed)).guess(rng));
    }
    let nights = Vec::from_iter(records.iter().filter_map(|record| record.solved_on));
    println!(
        "the detective solved {} of 200 within {NIGHTS} nights, in a median of {}",
        nights.len(),
        median(nights.clone())
    );

    let percentage = |(saved, innocents)| 100 * saved / innocents;
    let shares: Vec<usize> = records.iter().map(|record| percentage(record.saved)).collect();
    let whole = shares.iter().filter(|share| **share == 100).count();
    println!(
        "its best night saved a median of {} % of the innocent, and all of them in {whole} towns",
        median(shares)
    );
    println!("the guesser solved {guessed} of 200");
}

fn main() {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, trial) in [("speed", speed as fn()), ("proofs", proofs), ("bots", bots)] {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            trial();
        }
    }
}

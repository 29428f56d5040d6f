//! Generated towns are fair, can be solved from a player's seat, and keep their secrets.

use crate::harness::detective::Detective;
use crate::harness::memory::Evening;
use crate::harness::memory::worded;
use crate::harness::towns::{SIZES, laid, play_the_proof, town};
use crate::{random_line, seeds};
use garou_hub::trial;
use garou_packs::Size;
use garou_protocol::{Encoding, Update};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

pub const ITS_OWN_VERBS: [&str; 5] = ["prepare", "flee", "daybreak", "hint", "accuse"];

#[test]
fn every_town_s_proof_plays_to_a_sunrise_with_nobody_dead() {
    for seed in seeds(0..3) {
        let players = 1 + (5 - seed as usize * 2 % 6);
        play_the_proof(&town(seed, SIZES[(seed + seed / 3) as usize % 3], players), players, seed);
    }
}

#[test]
fn the_ready_made_towns_are_fair_whoever_is_drawn() {
    for (draw, name) in (0..2).zip(["saint-aubrac", "cold-harbour"].into_iter().cycle()) {
        play_the_proof(&garou_packs::show_pack(name).unwrap(), 1 + draw as usize, draw);
    }
}

#[test]
fn a_seed_gives_one_town_and_another_seed_another() {
    assert_eq!(town(7, Size::Small, 2), town(7, Size::Small, 2));
    assert_ne!(
        town(7, Size::Small, 2).lines().skip(2).collect::<String>(),
        town(8, Size::Small, 2).lines().skip(2).collect::<String>()
    );
}

#[test]
fn a_bot_that_reads_only_its_own_screen_names_the_werewolves() {
    let mut evening = laid(&town(1, Size::Small, 1), 1);
    let record = Detective::new(&mut evening).play_it_out(&mut ChaCha8Rng::seed_from_u64(1));
    assert!(record.solved_on.is_some(), "{record:?}");
}

/// The same town by day, with other werewolves, other words, and one victim left alone.
fn another_night(pack: &str) -> String {
    let mut pack: toml::Table = pack.parse().unwrap();
    let mut each = |list: &str, change: &mut dyn FnMut(&mut toml::Table)| {
        for item in pack[list].as_array_mut().unwrap() {
            change(item.as_table_mut().unwrap());
        }
    };
    let mut taken = Vec::new();
    each("monster", &mut |monster| {
        let other = monster["one-of"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| **one != monster["is"] && !taken.contains(*one));
        taken.push(other.unwrap().clone());
        monster["is"] = taken.last().unwrap().clone();
    });
    for list in ["clue", "problem"] {
        each(list, &mut |one| one["text"] = "Other words".into());
    }
    let mut is_first = true;
    each("npc", &mut |person| {
        let Some(events) = person.get_mut("secretly-happens").and_then(toml::Value::as_array_mut)
        else {
            return;
        };
        if events.len() == 1 && std::mem::take(&mut is_first) {
            events.clear();
        }
        for event in events.iter_mut() {
            *event = event.as_str().unwrap().replacen(": ", ": as it happens, ", 1).into();
        }
    });
    pack.to_string()
}

/// What news says when something sealed has been witnessed or found.
const WAYS_OUT: [&str; 9] = [
    " sees ",
    " see ",
    " meets ",
    " meet ",
    " hear",
    " find",
    " learns from",
    ": right",
    "Now it can be told",
];

fn are_the_same_bytes(one: &[Update], other: &[Update]) -> bool {
    let encoded = |update| Encoding::MessagePack.encode(update);
    one.iter().map(encoded).eq(other.iter().map(encoded))
}

fn tell_of_a_way_out<'a>(updates: impl Iterator<Item = &'a Update>) -> bool {
    let news = updates.filter(|update| matches!(update, Update::News(_)));
    let told: String = news.map(worded).collect();
    WAYS_OUT.iter().any(|way| told.contains(way))
}

/// All that the seats have been sent since this was last asked.
fn take_heard(evening: &mut Evening) -> Vec<Update> {
    let mut heard = Vec::new();
    for seat in ["GM", "Anne", "TV"] {
        heard.append(&mut evening.clients.get_mut(seat).unwrap().heard);
    }
    heard
}

#[test]
fn until_it_is_witnessed_or_found_nothing_sealed_changes_a_byte() {
    let mut compared = 0;
    let mut accepted = BTreeSet::new();
    let packs = Vec::from_iter((0..2).map(|seed| town(seed, Size::Small, 1)));
    for seed in seeds(0..14) {
        let pack = &packs[seed as usize % 2];
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut twins = [pack.clone(), another_night(pack)].map(|pack| laid(&pack, seed));
        for twin in &mut twins {
            for seat in ["GM", "Anne", "TV"] {
                twin.join(seat);
            }
            twin.does("GM", "pc Gaston: a, b, c");
            twin.does("Anne", "pc Anne: d, e, f");
        }
        for _ in 0..120 {
            let seat = *["GM", "Anne"].choose(rng).unwrap();
            let (mut verb, mut line) = random_line(&mut twins[0], seat, rng);
            if rng.random_bool(0.15) {
                verb = ITS_OWN_VERBS.choose(rng).unwrap();
                let sender = twins[0].join(seat);
                line = trial::line(twins[0].hub(), sender, verb, rng);
            }
            if ["rule", "kick", "quit", "sunrise"].contains(&verb) {
                continue;
            }
            let panel =
                *["notebook", "board", "fates", "map", "timeline", "locks", "recap", "night"]
                    .choose(rng)
                    .unwrap();
            let [one, other] = twins.each_mut().map(|twin| {
                twin.hint(seat, &line);
                if twin.play(seat, &line).accepted {
                    accepted.insert(verb);
                }
                twin.panel(seat, panel, "");
                take_heard(twin)
            });
            if !are_the_same_bytes(&one, &other) {
                let differing = one.iter().zip(&other).find(|(one, other)| one != other);
                assert!(
                    tell_of_a_way_out(one.iter().chain(&other)),
                    "seed {seed}, {seat}> {line}\n{differing:?}"
                );
                break;
            }
            compared += 1;
        }
    }
    assert!(
        compared > 400 && ITS_OWN_VERBS.iter().all(|verb| accepted.contains(verb)),
        "{compared} acts, of {accepted:?}"
    );
}

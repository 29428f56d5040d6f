//! A rehearsal foretells what playing the routes does, changes nothing, and knows no secret.

use crate::harness::memory::Evening;
use crate::nights::{
    FOLK, PCS, PLACES, STEPS, THINGS, clock, evening_of, laid, pick, problem, town,
};
use crate::seeds;
use crate::ways_out::play_alike;
use garou_hub::trial;
use garou_protocol::plain;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

fn public(town: &[String]) -> Vec<String> {
    town.iter().filter(|line| !line.starts_with("secret ")).cloned().collect()
}

/// A first night, and then steps added to some of the routes. Many are impossible, and refused.
fn plans(rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut lines = [0, 1, 2].map(|pc| evening_of(rng, pc)).concat();
    lines.extend(["time dawn", "loop tell=no"].map(String::from));
    let planners = &PCS[..rng.random_range(1..=3)];
    for pc in planners {
        if rng.random() {
            lines.push(format!("route {pc}: none"));
        }
    }
    for _ in 0..24 {
        let step = match rng.random_range(0..8) {
            0 | 1 => format!("go {}", pick(rng, &PLACES)),
            2 => format!("take {}", pick(rng, &THINGS)),
            3 => format!(
                "give {} to {}",
                pick(rng, &THINGS),
                pick(rng, &[&PCS[..], &PLACES, &FOLK[..1]].concat())
            ),
            4 => format!("wait {}", clock(10 * rng.random_range(1..30))),
            _ => format!(
                "face {}",
                problem(rng.random_range(0..PCS.len()), rng.random_range(0..STEPS))
            ),
        };
        lines.push(format!(
            "route {}: {step} {}",
            pick(rng, planners),
            pick(rng, &["step=new", "step=new", "before=1", "before=3", "step=2"])
        ));
    }
    lines
}

fn planned(town: &[String], lines: &[String]) -> Evening {
    let mut evening = laid(town);
    for line in lines {
        if line == "time dawn" {
            evening.until_dawn(line);
        } else if evening.play("GM", line).accepted
            && line.starts_with("route")
            && evening.does("Anne", "rehearse").contains("new roll")
        {
            evening.does("GM", "undo");
        }
    }
    evening
}

#[test]
fn with_no_secrets_and_no_new_rolls_the_routes_end_as_they_were_rehearsed() {
    let mut outcomes = BTreeSet::new();
    let mut told = String::new();
    for seed in seeds(0..24) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut evening = planned(&public(&town(rng)), &plans(rng));
        let rehearsal = evening.does("Anne", "rehearse");
        let deaths = rehearsal.lines().filter(|line| line.contains(" dies at "));
        let foretold =
            BTreeSet::from_iter(deaths.map(|line| line.split(" (").next().unwrap().to_owned()));
        let mut said = String::new();
        for _ in 0..100 {
            let until = if rng.random() {
                format!(" until=+{}", rng.random_range(1..90))
            } else {
                String::new()
            };
            said = evening.does("GM", &format!("same all{until}"));
            told += &said;
            if let Some(drop) = said.lines().find_map(|line| line.strip_prefix("next: route ")) {
                evening.does("GM", &format!("route {drop}"));
            } else if said.contains("Dawn comes") {
                break;
            }
        }
        let moments = evening.panel("Anne", "night", "").replay.unwrap().moments;
        let lines = moments
            .iter()
            .flat_map(|moment| moment.lines.iter().map(move |line| (plain(line), &moment.time)));
        let happened = BTreeSet::from_iter(lines.filter_map(|(line, time)| {
            Some(format!("{} dies at {time}", line.split_once(" dies")?.0))
        }));
        assert!(said.contains("Dawn comes"), "seed {seed}: {said}");
        assert_eq!(happened, foretold, "seed {seed}: {rehearsal}");
        assert!(
            evening.does("Anne", "fates").contains(&rehearsal[.."6 of 6 live".len()]),
            "seed {seed}"
        );
        outcomes.insert(foretold);
    }
    assert!(outcomes.len() > 12, "the nights are too alike: {outcomes:?}");
    for met in ["locked", "in doubt", "impossible", "gives", "takes", "kills", "prevented"] {
        assert!(told.contains(met), "no night had \"{met}\"");
    }
}

#[test]
fn a_rehearsal_changes_no_record_and_draws_no_die() {
    for seed in seeds(0..3) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let town = town(rng);
        let plans = plans(rng);
        let [rehearsed, not] = [true, false].map(|rehearses| {
            let mut evening = planned(&town, &plans);
            evening.does("GM", "problem The new thing");
            evening.does("Anne", "route Anne: face The new thing d8");
            if rehearses {
                for seat in ["GM", "Anne"] {
                    assert!(evening.does(seat, "rehearse").contains("new roll"));
                    evening.panel(seat, "board", "");
                }
            }
            let state = (trial::snapshot(evening.hub()), trial::log(evening.hub()));
            (state, ["roll 20d100", "secret roll 20d100"].map(|line| evening.does("GM", line)))
        });
        assert!(rehearsed == not, "seed {seed}");
    }
}

#[test]
fn a_player_s_rehearsal_is_the_same_bytes_whatever_the_secrets() {
    let mut differing = 0;
    for seed in seeds(0..6) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut town = town(rng);
        let plans = plans(rng);
        town.extend(
            [
                "secret place Cave",
                "secret road Farm: Church minutes=1",
                "secret give Lantern: Hugo",
                "secret identity Grey-Ear: Odile",
            ]
            .map(String::from),
        );
        let mut twins = [&town, &public(&town)].map(|town| laid(town));
        for line in &plans {
            play_alike(&mut twins, line);
        }
        let truths = twins.each_mut().map(|evening| evening.does("GM", "rehearse"));
        for line in ["same all until=22:00", "same all", "time dawn"] {
            for evening in &mut twins {
                for seat in ["Anne", "TV"] {
                    let board = evening.panel(seat, "night", "plan").chart.unwrap();
                    evening.panel(seat, "choices", &board.lanes[0].choices);
                    evening.panel(seat, "night", "");
                }
                evening.hint("Anne", "route Anne: go Farm; take Lantern");
            }
            play_alike(&mut twins, line);
            for evening in twins.iter_mut() {
                evening.does("Anne", "rehearse");
            }
        }
        let [with, without] = twins
            .map(|evening| ["Anne", "TV"].map(|seat| format!("{:?}", evening.clients[seat].heard)));
        assert!(with == without, "seed {seed}: a player can tell the twins apart");
        differing += usize::from(truths[0] != truths[1]);
    }
    assert!(differing > 2, "the secrets changed only {differing} of the GM's rehearsals");
}

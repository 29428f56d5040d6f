//! The night follows from its acts and events, and not from the order in which they were typed.

use crate::harness::memory::Evening;
use crate::seeds;
use crate::ways_out::play_alike;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const PCS: [&str; 3] = ["Anne", "Bruno", "Cleo"];
pub const FOLK: [&str; 6] = ["Lise", "Hugo", "Odile", "Marcel", "Pim", "Vidal"];
pub const WOLVES: [&str; 2] = ["Grey-Ear", "Red-Mane"];
pub const PLACES: [&str; 3] = ["Inn", "Farm", "Church"];
pub const THINGS: [&str; 2] = ["Shotgun", "Lantern"];
pub const STEPS: usize = 5;
const EVENTS: usize = 10;

pub fn pick<'a>(rng: &mut ChaCha8Rng, all: &[&'a str]) -> &'a str {
    all.choose(rng).unwrap()
}

pub fn clock(minutes_after_nightfall: usize) -> String {
    format!("{:02}:{:02}", (20 + minutes_after_nightfall / 60) % 24, minutes_after_nightfall % 60)
}

pub fn problem(pc: usize, step: usize) -> String {
    format!("Trouble {}", 100 + pc * STEPS + step)
}

fn condition(rng: &mut ChaCha8Rng, earlier: &[usize]) -> String {
    let trouble = problem(rng.random_range(0..PCS.len()), rng.random_range(0..STEPS));
    match (rng.random_range(0..8), earlier.choose(rng)) {
        (0, _) => format!("{} alive", pick(rng, &FOLK)),
        (1, _) => format!("{} dead", pick(rng, &[&FOLK[..], &WOLVES].concat())),
        (2, _) => format!("{} at {}", pick(rng, &PCS), pick(rng, &PLACES)),
        (3, _) => format!("{} has {}", pick(rng, &PCS), pick(rng, &THINGS)),
        (4, _) => format!("{trouble} lost"),
        (5, Some(event)) => format!("omen {}", 100 + event),
        _ => format!("{trouble} won"),
    }
}

/// Events fall on multiples of ten minutes. A public one depends on no secret one.
pub fn town(rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut lines = vec!["rule own-dice on".to_owned()];
    for (kind, names) in
        [("place", &PLACES[..]), ("npc", &FOLK), ("wolf", &WOLVES), ("thing", &THINGS)]
    {
        lines.extend(names.iter().map(|name| format!("{kind} {name}")));
    }
    lines.extend(["road Inn: Farm minutes=20", "road Inn: Church minutes=10"].map(String::from));
    lines.extend(PCS.map(|pc| format!("move {pc}: Inn")));
    lines.extend(THINGS.map(|thing| format!("give {thing}: {}", pick(rng, &PCS))));
    lines.extend(
        (0..PCS.len() * STEPS).map(|one| format!("problem {}", problem(one / STEPS, one % STEPS))),
    );
    let mut public = Vec::new();
    for event in 0..EVENTS {
        let is_secret = rng.random_bool(0.4);
        let earlier = if is_secret { Vec::from_iter(0..event) } else { public.clone() };
        if !is_secret {
            public.push(event);
        }
        lines.push(format!(
            "{}p {}: something stirs time={} called=omen {} by={} {}={} {}={}",
            if is_secret { "secret " } else { "" },
            pick(rng, &PLACES),
            clock(30 * event + 30),
            100 + event,
            pick(rng, &WOLVES),
            pick(rng, &["if", "unless", "unless"]),
            condition(rng, &earlier),
            pick(rng, &["kills", "kills", "hurts"]),
            pick(rng, &FOLK),
        ));
    }
    lines
}

/// Each PC has its own last digit of the minute, so that no two acts tie.
pub fn evening_of(rng: &mut ChaCha8Rng, pc: usize) -> Vec<String> {
    let step = |step: usize| {
        let who = PCS[pc];
        let time = clock(60 * step + 10 * rng.random_range(0..3) + 2 * pc + 1);
        let action = match rng.random_range(0..8) {
            0 | 1 => format!("go {} as={who}", pick(rng, &PLACES)),
            2 => format!("give {}: {}", pick(rng, &THINGS), pick(rng, &PCS)),
            3 => format!("death {}: shot by={who}", pick(rng, &[&FOLK[..], &WOLVES].concat())),
            4 => format!("move {}: {}", pick(rng, &FOLK), pick(rng, &PLACES)),
            _ => {
                let need = pick(rng, &["Shotgun", "Lantern", "Hugo"]);
                let shown = rng.random_range(2..=8);
                format!("face {} d8 as={who} needs={need} rolled={shown}", problem(pc, step))
            }
        };
        format!("{action} time={time}")
    };
    (0..STEPS).map(step).collect()
}

pub fn laid(town: &[String]) -> Evening {
    let mut evening = Evening::with_gm();
    for pc in PCS {
        evening.does(pc, &format!("pc {pc}: brave, quick, kind"));
    }
    for line in town.iter() {
        evening.does("GM", line);
    }
    evening
}

/// Every fate, and where everybody and everything is, for the GM and for a player.
fn outlook(evening: &mut Evening) -> String {
    let mut told = String::new();
    for seat in ["GM", "Anne"] {
        told += &evening.does(seat, "fates");
        for card in [&PCS[..], &FOLK, &WOLVES, &THINGS].concat() {
            told += evening.does(seat, &format!("show {card}")).lines().next().unwrap();
            told += "\n";
        }
    }
    told
}

#[test]
fn the_same_acts_and_dice_give_the_same_night_in_whatever_order_the_pcs_are_played() {
    let mut nights = std::collections::BTreeSet::new();
    for seed in seeds(0..16) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let town = town(rng);
        let plans = [0, 1, 2].map(|pc| evening_of(rng, pc));
        let mut turns = Vec::from_iter((0..PCS.len() * STEPS).map(|turn| turn % PCS.len()));
        let mut first = None;
        for order in 0..4 {
            let mut evening = laid(&town);
            let mut plans = plans.each_ref().map(|plan| plan.iter());
            let lines = Vec::from_iter(turns.iter().map(|pc| plans[*pc].next().unwrap()));
            // A refused act is made impossible in another order, or waits for an earlier one to be told.
            let mut refused = lines.clone();
            let mut count = 0;
            while std::mem::replace(&mut count, refused.len()) != refused.len() {
                refused.retain(|line| !evening.play("GM", line).accepted);
            }
            evening.until_dawn("time dawn");
            let night = outlook(&mut evening);
            assert_eq!(
                first.get_or_insert(night.clone()),
                &night,
                "seed {seed}: {town:#?}{lines:#?}"
            );
            match order {
                0 => turns.sort(),
                1 => turns.reverse(),
                _ => turns.shuffle(rng),
            }
        }
        nights.extend(first.unwrap().lines().next().map(str::to_owned));
    }
    assert!(nights.len() > 8, "the nights are too alike: {nights:#?}");
}

#[test]
fn an_act_and_its_undo_leave_every_fate_as_it_was() {
    let mut changes = 0;
    for seed in seeds(0..4) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut evening = laid(&town(rng));
        for night in 0..2 {
            let mut lines = [0, 1, 2].map(|pc| evening_of(rng, pc)).concat();
            lines.extend([90, 200, 330].map(|minutes| format!("time {}", clock(minutes))));
            if night == 1 {
                lines.push("same Anne".to_owned());
            }
            lines.shuffle(rng);
            for line in lines.iter().map(String::as_str).chain(["time dawn", "loop"]) {
                let before = outlook(&mut evening);
                if evening.play("GM", line).accepted {
                    changes += usize::from(outlook(&mut evening) != before);
                    evening.does("GM", "undo");
                    assert_eq!(outlook(&mut evening), before, "seed {seed}: {line}");
                    evening.does("GM", line);
                }
            }
        }
    }
    assert!(changes > 50, "only {changes} acts changed anything");
}

#[test]
fn a_secret_event_lets_out_only_the_minute_of_a_stop_and_the_names_at_dawn() {
    let mut differing = 0;
    let mut ways_out_taken = 0;
    for seed in seeds(0..6) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let town = town(rng);
        let public =
            Vec::from_iter(town.iter().filter(|line| !line.starts_with("secret ")).cloned());
        let mut lines = [0, 1, 2].map(|pc| evening_of(rng, pc)).concat();
        lines.extend(
            ["time 23:00", "time dawn", "loop", "same Anne", "same all", "time dawn", "sunrise"]
                .map(String::from),
        );
        let mut twins = [&town, &public].map(|town| laid(town));
        for line in &lines {
            for evening in &mut twins {
                evening.join("TV");
                evening.hint("Anne", line);
            }
            ways_out_taken += play_alike(&mut twins, line);
            for question in ["fates", "ahead", "why Lise", "why Hugo", "recap", "rehearse"] {
                for evening in twins.iter_mut() {
                    evening.play("Anne", question);
                }
            }
        }
        let [with, without] = twins.map(|mut evening| {
            evening.does("Anne", "export json");
            let heard = ["Anne", "TV"].map(|seat| format!("{:?}", evening.clients[seat].heard));
            (heard, evening.does("GM", "fates"))
        });
        assert!(with.0 == without.0, "seed {seed}: a player can tell the twins apart");
        differing += usize::from(with.1 != without.1);
    }
    assert!(differing > 1, "the secrets changed only {differing} nights");
    assert!(ways_out_taken > 3, "a way out was taken only {ways_out_taken} times");
}

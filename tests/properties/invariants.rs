//! What holds after any run of acts.

use crate::harness::memory::{Client, Evening};
use crate::{random_line, under_way};
use garou_hub::trial;
use garou_protocol::{Source, Update};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const SEATS: [&str; 3] = ["GM", "Anne", "Bruno"];

/// Calls `act` with a seat, a verb and a line for it, many times over on each of several tables.
fn random_evenings(
    seeds: std::ops::Range<u64>,
    mut act: impl FnMut(&mut Evening, &str, &'static str, &str),
) {
    for seed in crate::seeds(seeds) {
        println!("seed {seed}");
        let mut evening = under_way(seed % 3 == 0, seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..400 {
            let seat = *SEATS.choose(&mut rng).unwrap();
            let (verb, line) = random_line(&mut evening, seat, &mut rng);
            if !["view", "curtain"].contains(&verb) {
                act(&mut evening, seat, verb, &line);
            }
        }
    }
}

#[test]
fn an_act_followed_by_its_undo_leaves_the_records_as_they_were() {
    let mut undone = BTreeSet::new();
    random_evenings(0..12, |evening, seat, verb, line| {
        let before = trial::snapshot(evening.hub());
        let accepted = verb != "gm" && evening.play(seat, line).accepted;
        let has_changed = trial::snapshot(evening.hub()) != before;
        assert!(accepted || !has_changed, "{seat}> {line} was refused, and changed something");
        if !has_changed || ["undo", "retract", "kick", "admit"].contains(&verb) {
            return;
        }
        let mut undoing = evening.play(seat, "undo");
        if undoing.text.contains("only the GM") {
            undoing = evening.play("GM", &format!("undo {}", evening.clients[seat].status.name));
        }
        if !["under the seal", "never goes back", "A hard night gives back no"]
            .iter()
            .any(|why| undoing.text.contains(why))
        {
            assert!(undoing.accepted, "{seat}> {line}\n{}", undoing.text);
            assert!(trial::snapshot(evening.hub()) == before, "{seat}> {line}");
            undone.insert(verb);
            evening.play(seat, line);
        }
    });
    assert!(undone.len() > 65, "only {undone:?} were undone");
}

fn has_follow_ups(client: &Client) -> bool {
    let answer_offers = client.heard.iter().rev().find_map(|update| match update {
        Update::Done(done) => Some(!done.offers.is_empty()),
        Update::Welcome(_) => Some(false),
        _ => None,
    });
    answer_offers == Some(true)
        || client.status.offers.iter().any(|offer| offer.source == Source::Answer)
}

#[test]
fn news_keeps_a_client_as_a_fresh_welcome_would_and_a_crash_changes_nothing() {
    let mut count = 0;
    random_evenings(20..26, |evening, seat, _, line| {
        evening.play(seat, line);
        count += 1;
        if count % 10 == 0 {
            for seat in SEATS {
                evening.join(seat);
                let welcome = evening.fresh_welcome(seat);
                let client = &evening.clients[seat];
                let mut status = client.status.clone();
                // What follows from a client's last act is among its own moves alone.
                if has_follow_ups(client) {
                    status.offers.clone_from(&welcome.status.offers);
                }
                assert_eq!(status, welcome.status, "{seat}, after {line}");
                assert_eq!(client.cards.len(), welcome.cards.len(), "{seat}, after {line}");
                for card in welcome.cards.iter() {
                    assert_eq!(client.cards.get(&card.id), Some(card), "{seat}, after {line}");
                }
            }
        }
        if count % 100 == 0 {
            let before = trial::snapshot(evening.hub());
            evening.crash();
            assert!(trial::snapshot(evening.hub()) == before);
        }
    });
}

#[test]
fn enter_does_what_the_hint_said_and_typing_changes_nothing() {
    let mut surprises = Vec::new();
    random_evenings(30..34, |evening, seat, verb, line| {
        let before = trial::snapshot(evening.hub());
        let hint = evening.piped_hint(seat, line);
        assert!(trial::snapshot(evening.hub()) == before);
        let said = evening.play(seat, line);
        let is_only_described = hint.seen_by == "only you" && !hint.secret;

        // Notes are sent with the act, so no hint can know what they hold.
        if !is_only_described && verb != "import" && hint.refused == said.accepted {
            surprises.push(format!("{seat}> {line}: hinted {}, and then {}", hint.text, said.text));
        }
    });
    assert!(surprises.is_empty(), "{surprises:#?}");
}

/// The die of a roll in what a seat saw, as in `d6: 5, acceptable`.
fn die_rolled(text: &str) -> Option<u32> {
    [4, 6, 8].into_iter().find(|sides| {
        text.lines().next().is_some_and(|line| line.contains(&format!("  d{sides}: ")))
    })
}

const PROBLEMS: [&str; 4] = ["Gate", "Wall", "Cellar", "Roof"];
const TRAITS: [&str; 4] = ["midwife", "keeps bees", "quarryman", "a brother"];
/// Lines that might give a roll or a trait back, if the rules had a hole.
const MEDDLING: [&str; 8] = [
    "keep",
    "time 23:00",
    "outcome so band=good",
    "same Anne",
    "traits Anne: x, y, z",
    "traits Anne: keeps bees, midwife, z",
    "avoid Gate",
    "problem Gate most=d8",
];

/// It keeps its own books from what the seats see, so it shares nothing with the rules.
#[test]
fn no_run_of_acts_rerolls_a_lock_without_a_bigger_die_or_uses_a_trait_twice_in_a_night() {
    let mut rerolls = 0;
    let mut spendings = 0;
    for seed in 0..40 {
        let mut evening = under_way(seed % 3 == 0, seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut same_as: BTreeMap<&str, &str> = PROBLEMS.map(|problem| (problem, problem)).into();
        let mut biggest = BTreeMap::new();
        let mut rolled_tonight = BTreeSet::new();
        let mut spent = BTreeSet::new();
        for _ in 0..120 {
            let seat = *["GM", "Anne", "Anne", "Bruno", "Bruno"].choose(&mut rng).unwrap();
            let called = *TRAITS.choose(&mut rng).unwrap();
            let [one, other] = [0, 1].map(|_| *PROBLEMS.choose(&mut rng).unwrap());
            let problem = same_as[one];
            let into = same_as[other];
            let die = ["", "", "d4", "d4", "d4", "d6", "d6", "d8"].choose(&mut rng).unwrap();
            match rng.random_range(0..20) {
                0..8 => {
                    let said = evening.play(seat, &format!("face {one} {die}")).text;
                    if let Some(sides) = die_rolled(&said) {
                        let before = biggest.insert(problem, sides);
                        assert!(
                            before < Some(sides) && rolled_tonight.insert(problem),
                            "seed {seed}: {one} was rolled again\n{said}\n{}",
                            evening.play("GM", "log all").text
                        );
                        rerolls += usize::from(before.is_some());
                    }
                }
                8..12 if evening.play(seat, &format!("trait {called}")).accepted => {
                    assert!(spent.insert(called), "seed {seed}: {called} worked twice");
                    spendings += 1;
                }
                12 | 13 if evening.play("GM", "loop").accepted => {
                    rolled_tonight.clear();
                    spent.clear();
                }
                14 if rng.random_bool(0.3)
                    && evening.play(seat, &format!("fold {one}: {other}")).accepted =>
                {
                    for head in same_as.values_mut().filter(|head| **head == problem) {
                        *head = into;
                    }
                    if let Some(&sides) = biggest.get(problem).max(biggest.get(into)) {
                        biggest.insert(into, sides);
                    }
                    if rolled_tonight.contains(problem) {
                        rolled_tonight.insert(into);
                    }
                }
                _ => {
                    evening.play(seat, MEDDLING.choose(&mut rng).unwrap());
                }
            }
        }
    }
    assert!(rerolls > 30 && spendings > 100, "only {rerolls} new rolls and {spendings} traits");
}

#[test]
fn a_fresh_welcome_has_the_cards_that_the_news_has_built() {
    let mut visits = 0_usize;
    random_evenings(0..2, |evening, seat, _, line| {
        evening.play(seat, line);
        visits += 1;
        let visitor = if visits.is_multiple_of(3) { seat } else { "Anne" };
        let expected = evening.clients[visitor].cards.clone();
        let welcome = evening.fresh_welcome(visitor);
        let cards = welcome.cards.into_iter().map(|card| (card.id.clone(), card));
        assert_eq!(expected, cards.collect(), "{line}");
    });
}

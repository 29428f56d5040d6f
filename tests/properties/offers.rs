//! Whatever a seat is offered as complete, from any source, is accepted when it is sent at once.

use crate::harness::memory::Evening;
use crate::harness::towns;
use crate::{random_line, seeds, under_way};
use garou_packs::Size;
use garou_protocol::{Offer, Play, Request, Update};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const SEATS: [&str; 3] = ["GM", "Anne", "Bruno"];
const PANELS: [&str; 11] = [
    "locks",
    "timeline",
    "fates",
    "board",
    "map",
    "notebook",
    "recap",
    "threads",
    "night",
    "screen",
    "unpublished",
];

/// An offer, and the kind of place where the seat met it.
struct Met {
    source: &'static str,
    offer: Offer,
}

fn met(source: &'static str, offers: &[Offer]) -> Vec<Met> {
    let complete = offers.iter().filter(|offer| offer.ready);
    complete.map(|offer| Met { source, offer: offer.clone() }).collect()
}

fn in_the_status(evening: &Evening, seat: &str) -> Vec<Met> {
    let status = &evening.clients[seat].status;
    let mut all = met("moves", &status.offers);
    all.extend(status.step.iter().flat_map(|step| met("step", &step.offers)));
    all.extend(status.waiting.iter().flat_map(|pending| met("waiting", &pending.offers)));
    let traits = status.pcs.iter().flat_map(|pc| &pc.traits);
    all.extend(traits.flat_map(|held| met("trait", &held.offers)));
    all
}

fn on_a_panel(evening: &mut Evening, seat: &str, rng: &mut ChaCha8Rng) -> Vec<Met> {
    let cards = Vec::from_iter(evening.clients[seat].cards.keys().cloned());
    let Some(card) = cards.choose(rng) else { return Vec::new() };
    let (name, words) = match rng.random_range(0..8) {
        0 | 1 => ("card", card.clone()),
        2 => ("line", format!("{card}/{}", ["1", "2", "s1"].choose(rng).unwrap())),
        3 => ("moving", card.clone()),
        _ => (*PANELS.choose(rng).unwrap(), String::new()),
    };
    let panel = evening.panel(seat, name, &words);
    let rows = panel.sections.iter().flat_map(|section| &section.rows);
    let mut all = Vec::from_iter(rows.flat_map(|row| met(name, &row.offers)));
    let steps = panel.chart.iter().flat_map(|chart| &chart.lanes).flat_map(|lane| &lane.steps);
    all.extend(steps.flat_map(|step| met(name, &step.offers)));
    let marks = panel.grid.iter().flat_map(|grid| &grid.rows).flat_map(|row| &row.marks);
    all.extend(marks.flat_map(|mark| met(name, &mark.offers)));
    all.extend(met(name, &panel.offers));
    all
}

fn in_the_answer(evening: &mut Evening, seat: &str, line: &str) -> Vec<Met> {
    let play = Play { ask_first: true, ..evening.next_play(seat, line) };
    match evening.request(seat, Request::Play(play)).last() {
        Some(Update::Done(done)) => met("answer", &done.offers),
        Some(Update::Refused(refused)) => met("refusal", &refused.offers),
        _ => Vec::new(),
    }
}

/// Empty, under way with a GM or with none, or on a generated town's hard night.
fn a_table(seed: u64) -> Evening {
    if seed % 6 == 4 {
        let mut evening = if seed % 12 == 4 { Evening::with_gm() } else { Evening::with_no_gm() };
        evening.does("GM", "npc Hugo");
        evening.join("Spare");
        return evening;
    }
    if seed % 4 != 3 {
        return under_way(seed % 4 == 1, seed);
    }
    let mut evening = towns::laid(&towns::town(seed, Size::Small, 2), seed);
    for seat in SEATS {
        evening.does(seat, &format!("pc {seat} Roche: brave, quick, kind"));
    }
    evening.join("Spare");
    evening
}

#[test]
fn every_complete_offer_is_accepted_when_it_is_sent_at_once() {
    let mut times_sent: BTreeMap<(&str, String), usize> = BTreeMap::new();
    let mut broken = Vec::new();
    for seed in seeds(0..12) {
        let mut evening = a_table(seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..200 {
            let seat = *SEATS.choose(&mut rng).unwrap();
            let (_, line) = random_line(&mut evening, seat, &mut rng);
            let mut all = in_the_answer(&mut evening, seat, &line);
            all.extend(met("hint", &evening.hint(seat, &line).offers));
            all.extend(in_the_status(&evening, seat));
            all.extend(on_a_panel(&mut evening, seat, &mut rng));

            // Only one can be sent at once, so it is of the kind that has been sent least.
            let kind = |met: &Met| (met.source, met.offer.verb.clone());
            let rarest = all.into_iter().min_by_key(|met| times_sent.get(&kind(met)).copied());
            let Some(rarest) = rarest else { continue };
            *times_sent.entry(kind(&rarest)).or_default() += 1;
            let Met { source, offer } = rarest;
            let said = evening.take(seat, &offer);
            if !said.accepted {
                broken
                    .push(format!("seed {seed}, {source}: {seat}> {}: {}", offer.line, said.text));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");

    let sources = BTreeSet::from_iter(times_sent.keys().map(|(source, _)| *source));
    for source in ["moves", "step", "waiting", "trait", "answer", "refusal", "hint", "card", "map"]
    {
        assert!(sources.contains(source), "nothing was sent from {source}");
    }
    assert!(times_sent.len() > 100, "only {times_sent:?} were sent");
}

/// The keys that a text names, such as `time=`, and that the line did not have itself.
fn keys_in(text: &str, line: &str) -> Vec<String> {
    let keys = text.split([' ', '"']).filter_map(|word| Some(word.split_once('=')?.0));
    let is_a_key =
        |key: &&str| !key.is_empty() && key.chars().all(|letter| letter.is_ascii_lowercase());
    keys.filter(is_a_key).map(|key| format!("{key}=")).filter(|key| !line.contains(key)).collect()
}

#[test]
fn somebody_who_points_is_never_told_to_type_a_key() {
    let mut told_to_type = BTreeSet::new();
    let mut refusals = 0;
    for seed in seeds(0..4) {
        let mut evening = a_table(seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..600 {
            let seat = *SEATS.choose(&mut rng).unwrap();
            let (_, line) = random_line(&mut evening, seat, &mut rng);
            let play = Play { pointed: true, ..evening.next_play(seat, &line) };
            if let Some(Update::Refused(refused)) =
                evening.request(seat, Request::Play(play)).last()
            {
                refusals += 1;
                if !keys_in(&refused.text, &line).is_empty() {
                    told_to_type.insert(refused.text.clone());
                }
            }
        }
    }
    assert!(told_to_type.is_empty() && refusals > 500, "of {refusals}: {told_to_type:#?}");
}

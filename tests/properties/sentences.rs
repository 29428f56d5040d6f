//! A sentence tells no secret, is read the same whatever the secrets, and is offered only what works.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use crate::nights::pick;
use crate::seeds;
use garou_hub::trial;
use garou_protocol::{Offer, Play, Update};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const TABLE: &str = include_str!("../play/sentences/table.txt");
const SEATS: [&str; 3] = ["GM", "Anne", "Bruno"];

/// Lines with several clauses, new cards, pronouns and speech.
const TALK: [&str; 16] = [
    "Luc has a daughter called Mina, and she is afraid of the mill",
    "Odette is the baker. She lives with Luc",
    "There's a rope at the mill",
    "Colette has a pistol and goes to the farm",
    "Luc says \"Ask Colette about the lantern\"",
    "\"Run,\" says Bastien, and he goes to the mill",
    "Lise is attacked by Grey-Back at the tannery",
    "Bastien is torn apart, and Luc runs to the farm",
    "The door holds, but Lise's arm is badly clawed",
    "I take the lantern and go to the mill to warn Luc",
    "I swing the shotgun at it with Luc's help, d6",
    "Anne, roll a d6 to find Luc",
    "he goes to the farm with the lantern",
    "Luc is my brother",
    "Colette has 12 hit points",
    "The town is called Luc",
];

fn sentences() -> Vec<&'static str> {
    let rows = include_str!("../play/sentences/seen.tsv").lines();
    let talk = std::iter::repeat_n(TALK, 4).flatten();
    rows.filter_map(|row| Some(row.split_once('\t')?.1)).chain(talk).collect()
}

#[test]
fn the_example_of_every_verb_is_read_as_that_verb_or_not_at_all() {
    let mut evening: Evening = check(TABLE);
    let mut understood = 0;
    for seat in SEATS {
        for verb in evening.fresh_welcome(seat).catalogue {
            let hint = evening.hint(seat, &verb.example);
            if !hint.refused {
                assert_eq!(hint.act.map(|act| act.verb), Some(verb.name), "{}", verb.example);
                understood += 1;
            }
        }
    }
    assert!(understood > 100, "only {understood} were understood");
}

/// A sentence with one of its words, or with none, changed for this name.
fn naming(rng: &mut ChaCha8Rng, sentence: &str, name: &str) -> String {
    const NAMES: [&str; 12] = [
        "luc",
        "lise",
        "colette",
        "bastien",
        "hugo",
        "miller",
        "torn-ear",
        "grey-back",
        "mill",
        "farm",
        "lantern",
        "shotgun",
    ];
    let mut words = Vec::from_iter(sentence.split(' '));
    let names =
        Vec::from_iter((0..words.len()).filter(|at| {
            NAMES.contains(&&*words[*at].trim_end_matches(['.', ',']).to_lowercase())
        }));
    match names.choose(rng) {
        Some(at) if rng.random_bool(0.85) => words[*at] = name,
        _ => words.insert(rng.random_range(1..=words.len()), name),
    }
    words.join(" ")
}

fn with_hidden_cards() -> Evening {
    let mut evening: Evening =
        check(&format!("{TABLE}GM> secret place Crypt\nGM> secret thing Black Book"));
    evening.join("TV");
    evening
}

#[test]
fn no_sentence_of_the_gm_s_about_an_identity_or_a_hidden_card_sends_a_player_a_byte() {
    let sentences = sentences();
    let mut done = 0;
    let identities = [
        "Torn-Ear is Father Hugo",
        "hugo turns into torn-ear",
        "Hugo is the werewolf",
        "Luc is really Grey-Back",
        "Luc becomes a wolf",
        "Torn-Ear kills Hugo",
        "hugo loves torn-ear",
    ];
    for seed in seeds(0..3) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut evening = with_hidden_cards();
        let hidden = sentences.iter().map(|sentence| {
            let name = pick(
                rng,
                &["Pedlar", "the pedlar", "crypt", "book", "Pedler", "Torn-Ear and Hugo"],
            );
            naming(rng, sentence, name)
        });
        for line in hidden.chain(identities.map(String::from)) {
            let hint = evening.hint("GM", &line);
            // A short line keeps its meaning, and has a guard of its own.
            if !hint.refused && hint.reading.is_empty() {
                continue;
            }
            let heard = |evening: &Evening| {
                ["Anne", "Bruno", "TV"].map(|seat| evening.clients[seat].heard.len())
            };
            let before = heard(&evening);
            let play = Play { ask_first: true, ..evening.next_play("GM", &line) };
            let said = evening.send("GM", play);
            assert!(heard(&evening) == before, "seed {seed}: {line}: {said:?}");
            if said.accepted && hint.secret {
                done += 1;
                evening.play("GM", "undo");
            }
            // After a line that only looked, that undo takes back one of the hidden cards.
            let is_there =
                |name: &&str| evening.clients["GM"].cards.values().any(|card| card.name == *name);
            if !["The Pedlar", "Crypt", "Black Book"].iter().all(is_there) {
                evening = with_hidden_cards();
            }
        }
    }
    assert!(done > 100, "only {done} were done behind the screen");
}

#[test]
fn no_player_s_reading_depends_on_a_secret() {
    let secrets = "GM> secret npc Luc Bernard\nGM> secret place Old Mill\nGM> secret thing Bread Knife\nGM> secret npc Odile\nGM> identity Grey-Back: Bastien
        GM> secret give Shotgun: Luc Bernard\nGM> secret p Colette: slips out time=23:00 called=the bell";
    let public = Vec::from_iter(
        TABLE.lines().filter(|line| !line.contains("secret") && !line.contains("identity")),
    )
    .join("\n");
    let [with, without] = [format!("{TABLE}{secrets}"), public].map(|script| {
        let mut evening: Evening = check(&script);
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let mut hints = Vec::new();
        for sentence in sentences() {
            let name = pick(rng, &["Pedlar", "Bernard", "old", "bread", "Odile", "Odil", "Pedler"]);
            let renamed = naming(rng, sentence, name);
            let half = &renamed[..renamed.floor_char_boundary(rng.random_range(0..renamed.len()))];
            hints.extend([sentence, &renamed, half].map(|line| evening.hint("Anne", line)));
        }
        hints
    });
    for (with, without) in with.iter().zip(&without) {
        assert_eq!(with, without);
    }
}

/// Whatever a seat has just been offered, wherever it was.
fn offered(evening: &mut Evening, seat: &str, line: &str, rng: &mut ChaCha8Rng) -> Vec<Offer> {
    let mut offers = evening.hint(seat, line).offers;
    let play = Play { ask_first: rng.random(), ..evening.next_play(seat, line) };
    let is_done = evening.send(seat, play).accepted;
    match evening.clients[seat].heard.last() {
        Some(Update::Refused(refused)) => offers.extend(refused.offers.clone()),
        Some(Update::Done(done)) if is_done => offers.clone_from(&done.offers),
        _ => {}
    }
    offers.extend(evening.clients[seat].status.offers.clone());
    let card = evening.clients[seat]
        .cards
        .keys()
        .nth(rng.random_range(0..12))
        .cloned()
        .unwrap_or_default();
    let panel = evening.panel(
        seat,
        pick(rng, &["card", "card", "map", "locks", "fates", "threads", "board", "night"]),
        &card,
    );
    offers.extend(
        panel
            .sections
            .into_iter()
            .flat_map(|section| section.rows)
            .flat_map(|row| row.offers)
            .chain(panel.offers),
    );
    offers.retain(|offer| offer.ready);
    offers
}

#[test]
fn every_ready_offer_is_accepted_when_it_is_sent_as_it_is() {
    let sentences = sentences();
    let mut taken = 0;
    let mut refused = std::collections::BTreeSet::new();
    for seed in seeds(0..6) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let with_no_gm = format!("@table --no-gm\n{}", TABLE.replace("secret ", ""));
        let mut evening: Evening = check(if seed % 2 == 0 { TABLE } else { &with_no_gm });
        let mut verbs = trial::verbs(evening.hub());
        verbs.retain(|verb| {
            !["kick", "gm", "name", "view", "curtain", "quit", "sunrise", "export"].contains(verb)
        });
        for _ in 0..150 {
            let seat = pick(rng, &SEATS);
            let verb = pick(rng, &verbs);
            let link = evening.join(seat);
            let line = if rng.random() {
                pick(rng, &sentences).to_owned()
            } else {
                trial::line(evening.hub(), link, verb, rng)
            };
            let offers = offered(&mut evening, seat, &line, rng);
            let Some(offer) = offers.choose(rng).filter(|offer| !offer.line.starts_with("sunrise"))
            else {
                continue;
            };
            let said = evening.take(seat, offer);
            if !said.accepted {
                refused.insert(format!(
                    "seed {seed}, {seat} after {line}: {}: {}",
                    offer.line, said.text
                ));
            }
            taken += 1;
        }
    }
    assert!(refused.is_empty() && taken > 500, "{taken} were taken: {refused:#?}");
}

//! Seeded properties over random acts from the whole catalogue. A failure names its seed.

#[path = "../harness/mod.rs"]
mod harness;

mod again;
mod chances;
mod hard_night;
mod invariants;
mod nights;
mod notes;
mod offers;
mod promises;
mod routes;
mod secrecy;
mod sentences;
mod ways_out;

use garou_hub::{Options, trial};
use harness::memory::Evening;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// The usual seeds, and then as many more as `GAROU_MORE_SEEDS` asks for. `GAROU_SEEDS=7,20..30`
/// replaces them all.
fn seeds(usual: impl IntoIterator<Item = u64>) -> impl Iterator<Item = u64> {
    let mut seeds = Vec::new();
    if let Ok(chosen) = std::env::var("GAROU_SEEDS") {
        for part in chosen.split(',') {
            match part.split_once("..") {
                Some((first, end)) => seeds.extend(number(first)..number(end)),
                None => seeds.push(number(part)),
            }
        }
    } else {
        let more = std::env::var("GAROU_MORE_SEEDS").map_or(0, |text| number(&text));
        seeds.extend(usual);
        seeds.extend(1000..1000 + more);
    }
    seeds.into_iter()
}

fn number(text: &str) -> u64 {
    text.parse().unwrap_or_else(|_| panic!("\"{text}\" is not a whole number"))
}

/// A table with enough on it that most verbs have something to work on.
fn under_way(no_gm: bool, seed: u64) -> Evening {
    let mut evening = Evening::new(&Options { no_gm, ..Options::default() }, seed);
    ["GM", "Anne", "Bruno", "Spare", "TV"].iter().for_each(|seat| _ = evening.join(seat));
    evening.does("Anne", "pc Anne Duval: midwife, daughter Lise, keeps bees");
    evening.does("Bruno", "pc Bruno Roche: quarryman, a bad knee, a brother");
    let tapestry = if seed.is_multiple_of(2) { "rule tapestry on" } else { "rule tapestry off" };
    let cards = [
        "place Abbey",
        "place The Mill",
        "npc Odile",
        "npc Widow",
        "npc Father Hugo",
        "wolf Grey-Ear",
        "wolf Red-Mane",
        "thing Bell",
        "npc Ada",
        "npc Eve",
        "wolf Night-Paw",
        "deal night: ada, eve",
        "road abbey: mill minutes=30",
        "move Anne: abbey",
        "give Bell: Anne",
        "problem The vestry",
        "p Father Hugo: is dragged off time=21:00 by=grey kills=Father Hugo unless=The vestry won called=the raid",
        "p Ada: follows him time=23:00 at=mill moves=Ada hurts=Ada if=the raid",
    ];
    for line in [
        "rule own-dice on",
        "thread Who rang",
        "thread Who hid",
        "scene Dusk thread=rang without=Bruno",
        tapestry,
    ]
    .iter()
    .chain(&cards)
    {
        evening.does("GM", line);
    }
    for card in ["Abbey", "Odile", "Widow", "Bell"] {
        for line in [
            format!("p {card}: creaks time=22:00"),
            format!("avert {card}"),
            format!("link {card}: mill"),
            format!("link {card}: grey"),
        ] {
            evening.does("GM", &line);
        }
    }
    evening.upload(
        "GM",
        &[("a.md", "## Things\n- Lantern: lit at [[Abbey]]\n  - GM: cracked\n- Rope\n")],
    );
    evening.does("GM", "import");
    evening
}

/// A verb and a line for it. The verbs that the game turns on come up more often.
fn random_line(evening: &mut Evening, seat: &str, rng: &mut ChaCha8Rng) -> (&'static str, String) {
    const OFTEN: [&str; 18] = [
        "attack",
        "go",
        "time",
        "death",
        "face",
        "face",
        "face",
        "trait",
        "trait",
        "undo",
        "undo",
        "loop",
        "secret",
        "npc",
        "reveal",
        "identity",
        "note",
        "possibility",
    ];
    let verbs = [&trial::verbs(evening.hub())[..], &OFTEN, &OFTEN].concat();
    let verb = *verbs.choose(rng).unwrap();
    let sender = evening.join(seat);
    let line = match verb {
        // Only a seat that never acts is removed, so that the evening can go on.
        "kick" | "admit" | "refuse" => format!("{verb} Spare"),
        _ => trial::line(evening.hub(), sender, verb, rng),
    };
    (verb, line)
}

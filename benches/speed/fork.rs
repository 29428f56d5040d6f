//! What it costs to ask "what if?" of a large table.

use crate::{median, timed};
use garou_rules::act::Actor;
use garou_rules::cards::making::MakeCard;
use garou_rules::cards::writing::WriteFact;
use garou_rules::model::{Kind, SeatId};
use garou_rules::pack::Pack;
use garou_rules::play::play;
use garou_rules::setup::lay_the_table;
use garou_rules::table::{Sight, Table};
use std::hint::black_box;
use std::path::Path;

pub fn of_a_large_table(_: &Path) {
    let pack = Pack::default();
    let dice = |_sides| 1;
    let mut table = Table::default();
    table.apply(lay_the_table(&pack, &Default::default(), &dice, true).0);
    let gm = Actor::new(SeatId::HOST, Sight::SCREEN);
    let make = |number| MakeCard {
        name: format!("Person {number}"),
        kind: Kind::Npc,
        fact: Some("x".repeat(60)),
    };
    for number in 0..2_000 {
        let card = play(&mut table, &pack, gm, &dice, make(number)).unwrap();
        for secretly in [false, false, true] {
            let fact = WriteFact { card, text: "x".repeat(60), from: String::new() };
            play(&mut table, &pack, Actor { secretly, ..gm }, &dice, fact).unwrap();
        }
    }
    let time = |work: &dyn Fn(Table)| {
        median((0..201).map(|_| timed(|| work(table.fork(gm.sight)))).collect())
    };
    let bare = time(&|fork| drop(black_box(fork)));
    let written = time(&|mut fork| _ = play(&mut fork, &pack, gm, &dice, make(2_000)).unwrap());
    println!(
        "  a fork of 2,000 cards: {bare:.4} ms; with a card and its line added, which copies both kinds: {written:.2} ms"
    );
    assert!(bare < 1.0, "a fork may cost 1 ms");
}

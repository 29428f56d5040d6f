//! What it costs to read a sentence, from the keystroke's request to its hint.

use crate::towns::Town;
use crate::{median, timed};
use garou_protocol::{Request, Typing};
use std::path::Path;

const SITUATIONS: &str = include_str!("../../tests/play/sentences/seen.tsv");

const GAMES: [&str; 3] = [
    include_str!("../../tests/play/sentences/games/seen-1.tsv"),
    include_str!("../../tests/play/sentences/games/seen-2.tsv"),
    include_str!("../../tests/play/sentences/games/seen-3.tsv"),
];

/// Prints what these lines cost, and returns the median and the 95th percentile.
fn measure<'a>(town: &mut Town, what: &str, lines: impl Iterator<Item = &'a str>) -> [f64; 2] {
    let mut costs = Vec::from_iter(lines.map(|line| (line, cost(town, line))));
    costs.sort_by(|(_, cost), (_, other)| cost.total_cmp(other));
    let [middle, high] = [50, 95].map(|share| costs[(costs.len() - 1) * share / 100].1);
    println!(
        "  {} {what} at 2,000 cards: {middle:.2} ms at the median, {high:.2} at the 95th percentile",
        costs.len()
    );
    for (line, cost) in costs.iter().rev().take(5) {
        println!("    {cost:.2} ms: {line}");
    }
    [middle, high]
}

fn cost(town: &mut Town, line: &str) -> f64 {
    let typing = Request::Typing(Typing { line: line.into(), ..Typing::default() });
    median((0..9).map(|_| timed(|| town.request(typing.clone()))).collect())
}

pub fn read(disk: &Path) {
    let mut town = Town::build(disk, 2_000, 0);
    let table = include_str!("../../tests/play/sentences/table.txt")
        .lines()
        .filter_map(|line| line.strip_prefix("GM> "));
    town.play(
        [
            "pc Anne Roux: midwife, keeps bees, mother of Luc",
            "pc Bruno Fabre: quarryman, poacher, a bad knee",
        ]
        .map(String::from),
    );
    town.play(table.map(String::from));
    let lines = SITUATIONS.lines().filter_map(|row| Some(row.split_once('\t')?.1));
    let ambiguous = ["Person 1234 goes to the mill", "person is at the farm"];
    let [_, of_sentences] = measure(&mut town, "sentences", lines.chain(ambiguous));
    let talk = GAMES.iter().flat_map(|game| game.lines()).filter_map(|row| row.split('\t').nth(1));
    let [of_talk, _] = measure(&mut town, "lines of whole games", talk);
    for repeats in [1, 10, 30, 100] {
        let line = "Luc walks past the mill with a lantern. ".repeat(repeats);
        println!("  prose of {} characters: {:.2} ms", line.len(), cost(&mut town, &line));
    }
    assert!(of_sentences < 1.0 && of_talk < 1.0, "a reading may cost 1 ms");
}

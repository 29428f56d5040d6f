//! What it costs to read a sentence, from the keystroke's request to its hint.

use crate::towns::Town;
use crate::{median, timed};
use garou_protocol::{Request, Typing};
use std::path::Path;

const SITUATIONS: &str = include_str!("../../tests/play/sentences/seen.tsv");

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
    let mut costs: Vec<(&str, f64)> =
        lines.chain(ambiguous).map(|line| (line, cost(&mut town, line))).collect();
    costs.sort_by(|(_, cost), (_, other)| cost.total_cmp(other));
    let percentile = |share: usize| {
        let (_, cost) = costs[(costs.len() - 1) * share / 100];
        cost
    };

    println!(
        "  {} sentences at 2,000 cards: {:.2} ms at the median, {:.2} at the 95th percentile",
        costs.len(),
        percentile(50),
        percentile(95)
    );
    for (line, cost) in costs.iter().rev().take(5) {
        println!("    {cost:.2} ms: {line}");
    }
    for repeats in [1, 10, 30, 100] {
        let line = "Luc walks past the mill with a lantern. ".repeat(repeats);
        println!("  prose of {} characters: {:.2} ms", line.len(), cost(&mut town, &line));
    }
    assert!(percentile(95) < 1.0, "a reading may cost 1 ms");
}

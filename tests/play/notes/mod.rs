//! Notes that come in: what is read of them, who sees it, and how it is published.

mod marks;
mod publishing;
mod reading;
mod tables;

use crate::harness::memory::Evening;
use garou_protocol::plain;
use std::collections::BTreeSet;

type Files<'a> = &'a [(&'a str, &'a str)];

/// Every card with its rows, as a seat has them, less when and by whom they were written.
fn cards(evening: &mut Evening, seat: &str) -> BTreeSet<String> {
    let all = evening.fresh_welcome(seat).cards.into_iter().flat_map(|card| {
        let rows =
            Vec::from_iter(card.rows.iter().map(|row| {
                format!("{}: {} {}", card.name, !row.privacy.is_empty(), plain(&row.text))
            }));
        rows.into_iter().chain([format!(
            "{} {} {}",
            card.name,
            card.kind,
            !card.privacy.is_empty()
        )])
    });
    all.collect()
}

/// A table with a GM and Anne, after an import. With it comes what the GM was told.
#[track_caller]
fn imported(line: &str, files: Files) -> (Evening, String) {
    let mut evening = Evening::with_gm();
    evening.join("Anne");
    evening.upload("GM", files);
    let told = evening.does("GM", line);
    (evening, told)
}

fn all_sent(evening: &Evening, seat: &str) -> String {
    serde_json::to_string(&evening.clients[seat].heard).unwrap()
}

fn names(evening: &Evening, seat: &str) -> Vec<String> {
    let mut names =
        Vec::from_iter(evening.clients[seat].cards.values().map(|card| card.name.clone()));
    names.sort();
    names
}

/// The rows of a card, as a seat has them.
#[track_caller]
fn rows(evening: &Evening, seat: &str, name: &str) -> Vec<String> {
    let card = evening.clients[seat].cards.values().find(|card| card.name == name);
    let card = card.unwrap_or_else(|| panic!("{seat} has no {name}: {:?}", names(evening, seat)));
    card.rows.iter().map(|row| plain(&row.text)).collect()
}

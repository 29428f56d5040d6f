//! The panels that a client can ask for by name.

use crate::language::Viewpoint;
use crate::view::{actions, notebook, screen, unpublished};
use crate::view::{
    ahead, board, card_offers, choices, due, fates, locks, map, panel, recap, replay, search,
    story, timeline,
};
use garou_protocol::{Line, Panel, Tab};
use garou_rules::model::{Beat, Card, CardId, Happened, Kind, Time};
use garou_rules::pack::Pack;
use garou_rules::queries::{
    CardQueries, HardNightQueries, NightQueries, ProblemQueries, ThreadQueries,
};
use garou_rules::table::{Change, Reader, Shelf};
use garou_wording::words::{
    AttemptWords, CardSpan, ProblemWords, aside, capitalised, excerpt, name, words,
};
use std::collections::BTreeSet;

pub fn tabs(reader: Reader, pack: &Pack) -> Vec<Tab> {
    let names: &[&str] = if reader.is_hard_night() {
        &["notebook", "map", "locks", "fates", "board", "timeline"]
    } else if pack.night.is_some() {
        &["locks", "timeline", "map", "threads", "fates", "board"]
    } else {
        &["threads"]
    };
    names.iter().map(|name| Tab { name: name.to_string(), title: capitalised(name) }).collect()
}

/// The tabs on which these changes are news. The clock alone is none.
pub fn changed_by<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<String> {
    let tabs_of = |change: &Change| -> &[&str] {
        let is_a_place = |(before, after): (Option<&Card>, Option<&Card>)| {
            before.or(after).is_some_and(|card| card.kind == Kind::Place)
        };
        match change.key.shelf {
            Shelf::Problem | Shelf::Attempt | Shelf::Fix => &["locks"],
            Shelf::Beat | Shelf::Possibility => &["timeline"],
            Shelf::Whereabouts | Shelf::Road | Shelf::Bearing => &["map"],
            Shelf::Card if change.of::<Card>().is_some_and(is_a_place) => &["map"],
            Shelf::Thread | Shelf::Scene => &["threads"],
            Shelf::Death => &["fates"],
            Shelf::Clue | Shelf::Pencilled => &["notebook"],
            _ => &[],
        }
    };
    BTreeSet::from_iter(changes.flat_map(tabs_of))
        .into_iter()
        .map(|name| name.to_string())
        .collect()
}

/// Its offers have yet to pass the hub's gate.
pub fn named(reader: Reader, viewpoint: Viewpoint, name: &str, words: &str) -> Panel {
    let pack = viewpoint.pack;
    let nothing_but = |advice| panel::or_advice(panel::of(name, "", Vec::new()), advice);
    let or_gone =
        |panel: Option<Panel>| panel.unwrap_or_else(|| nothing_but("That is no longer there."));
    match (name, &pack.night) {
        ("locks", Some(_)) => panel::or_advice(locks::panel(reader), "Nothing has been faced yet."),
        ("timeline", Some(hours)) => panel::or_advice(
            timeline::panel(reader, hours, words.parse().ok()),
            "Nothing has happened yet. Possibilities, moves, rolls and deaths appear here.",
        ),
        ("fates", Some(hours)) => panel::or_advice(
            fates::panel(reader, Some(hours)),
            "Nobody to save yet. People and families are counted here.",
        ),
        ("board", Some(hours)) => board::panel(reader, hours, viewpoint.seat),
        ("night", Some(hours)) => replay::panel(reader, hours, words),
        ("choices", Some(hours)) => choices::panel(reader, hours, viewpoint.seat, words)
            .unwrap_or_else(|| nothing_but("That step is no longer on the board.")),
        ("map", Some(_)) => panel::or_advice(map::panel(reader), "No places yet."),
        ("notebook", Some(_)) => panel::or_advice(
            notebook::panel(reader),
            "No identity has been dealt, so there is nobody to suspect.",
        ),
        ("recap", Some(hours)) => {
            panel::or_advice(recap::panel(reader, hours), "Nothing to sum up yet.")
        }
        ("threads" | "recap", _) => {
            Panel { name: name.into(), ..story::panel(reader, Some(viewpoint)) }
        }
        (unpublished::NAME, _) => unpublished::panel(reader, pack),
        ("side", _) => side(reader, pack),
        ("screen", Some(hours)) => screen::panel(reader, hours),
        ("line", _) => or_gone(actions::on_line(reader, viewpoint, words)),
        ("seat", _) => or_gone(actions::on_seat(reader, viewpoint, words)),
        ("moving", _) => or_gone(actions::moving(reader, viewpoint, words)),
        ("search", _) => {
            panel::or_advice(search::panel(reader, pack, words), "Nothing has those words.")
        }
        ("card", _) => {
            let card = CardId::parse(words).and_then(|id| reader.card(id));
            let offers = card
                .map(|card| card_offers::on_card(reader, viewpoint.seat, card))
                .unwrap_or_default();
            Panel { offers, ..panel::of(name, card.map_or("", |card| card.name()), Vec::new()) }
        }
        _ => panel::or_advice(
            panel::of(&excerpt(name), "", Vec::new()),
            "This table has no such panel.",
        ),
    }
}

/// Those that have anything in them, with nothing that only matters to a game in hand.
pub fn for_an_export(reader: Reader, pack: &Pack) -> Vec<Panel> {
    let night = pack.night.iter().flat_map(|hours| {
        [
            fates::panel(reader, None),
            board::of_the_best_night(reader, hours).unwrap_or_default(),
            timeline::panel(reader, hours, None),
            map::panel(reader),
            locks::panel(reader),
        ]
    });
    night.chain([story::panel(reader, None)]).filter(|one| !panel::is_empty(one)).collect()
}

/// What a wide screen keeps in sight.
fn side(reader: Reader, pack: &Pack) -> Panel {
    const MOST: usize = 6;
    let mut sections = Vec::new();
    if let Some(hours) = &pack.night {
        let tonight = reader.iteration();
        let now = reader.time(hours);
        let mut missed = due::locks_ahead(reader);
        missed.retain(|(time, _)| hours.minute_index(*time) < hours.minute_index(now));
        let mut faced: Vec<Line> = Vec::new();
        for (_, beat) in reader.table.under::<Beat>(tonight).rev() {
            let Happened::Faced(id) = beat.what else { continue };
            let line = words![
                name(reader.problem_name(id)),
                reader.attempt_in(id, tonight).map(|attempt| words!["  ", attempt.result()])
            ];
            if !faced.contains(&line) && faced.len() < MOST {
                faced.insert(0, line);
            }
        }
        sections.push(panel::listing("Tonight's locks", faced));
        let timed = |(time, text): (Time, Line)| words![aside(format!("{time} ")), text];
        sections
            .push(panel::listing("Not faced tonight", missed.into_iter().take(MOST).map(timed)));
        sections.push(ahead::section(reader, hours, MOST));
        sections.push(locks::plan(reader));
    }
    sections.push(panel::listing(
        "Threads",
        reader.active_threads().take(MOST).map(|(card, _)| words![card.span()]),
    ));
    panel::of("side", "", sections)
}

//! The panels that a client can ask for by name.

use crate::language::Viewpoint;
use crate::view::{actions, notebook, screen, unpublished};
use crate::view::{
    board, card_offers, chart, choices, fates, locks, map, panel, recap, search, story, timeline,
};
use garou_protocol::{Panel, Tab};
use garou_rules::model::{Card, CardId, Kind};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, HardNightQueries, NightQueries};
use garou_rules::table::{Change, Reader, Shelf};
use garou_wording::words::excerpt;
use std::collections::BTreeSet;

/// Those after Now that the table has a use for.
pub fn tabs(reader: Reader, pack: &Pack) -> Vec<Tab> {
    let tab = |name: &str, title: &str| Tab { name: name.into(), title: title.into() };
    let mut tabs = vec![tab("map", "Town")];
    if pack.night.is_some() && has_a_night_to_show(reader) {
        tabs.push(tab("night", "Night"));
    }
    if reader.is_hard_night() {
        tabs.push(tab("notebook", "Clues"));
    } else if pack.night.is_none() || story::is_in_use(reader) {
        tabs.push(tab("threads", "Threads"));
    }
    tabs
}

fn has_a_night_to_show(reader: Reader) -> bool {
    reader.is_hard_night()
        || reader.night_has_begun()
        || reader.iteration().previous().is_some()
        || !reader.course().events.is_empty()
}

/// The tab that shows all that a panel does, if the table has it.
pub fn showing(reader: Reader, pack: &Pack, panel: &str) -> Option<Tab> {
    let wanted = if ["locks", "board"].contains(&panel) { "night" } else { panel };
    tabs(reader, pack).into_iter().find(|tab| tab.name == wanted)
}

/// The tabs on which these changes are news. The clock alone is none.
pub fn changed_by<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<String> {
    let tabs_of = |change: &Change| -> &[&str] {
        let is_a_place = |(before, after): (Option<&Card>, Option<&Card>)| {
            before.or(after).is_some_and(|card| card.kind == Kind::Place)
        };
        match change.key.shelf {
            Shelf::Attempt | Shelf::Fix | Shelf::Possibility | Shelf::Death | Shelf::Route => {
                &["night"]
            }
            Shelf::Whereabouts | Shelf::Road | Shelf::Bearing => &["map"],
            Shelf::Card if change.of::<Card>().is_some_and(is_a_place) => &["map"],
            Shelf::Thread | Shelf::Scene => &["threads"],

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
        ("night", Some(hours)) => chart::panel(reader, hours, viewpoint.seat, words),
        ("choices", Some(hours)) => choices::panel(reader, hours, viewpoint.seat, words)
            .unwrap_or_else(|| nothing_but("That step is no longer in the plan.")),
        ("map", _) => panel::or_advice(map::panel(reader, viewpoint.seat), "No places yet."),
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
            map::panel(reader, garou_rules::model::SeatId::NOBODY),
            locks::panel(reader),
        ]
    });
    night.chain([story::panel(reader, None)]).filter(|one| !panel::is_empty(one)).collect()
}

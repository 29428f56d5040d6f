//! The Town tab's map, over a few words on the selected place.

use crate::screen::{
    action::Action,
    page::Page,
    paint::*,
    picture::{
        legend,
        map::{TownMap, roads_from},
        person, unplaced,
    },
};
use crate::seat::Table;
use garou_protocol::MapPlace;
use ratatui::layout::Rect;

/// The same with a selection and without, so that the map holds still.
const FOOT_ROWS: usize = 2;

pub fn draw(canvas: &mut Canvas, mut area: Rect, map: &TownMap, table: &Table, new_cards: usize) {
    let foot_rows = if area.height > 8 { FOOT_ROWS } else { 0 };
    let mut foot = inset(take_bottom(&mut area, foot_rows), 1);
    let out_of_sight = map.draw(canvas, area);

    if let Some(place) = map.places.iter().find(|place| Some(&*place.card) == map.selected) {
        let rows = wrap(&in_words(&map.places, place), foot.width.into(), 2);
        return canvas.rows(foot, &cut_to(rows, FOOT_ROWS));
    }
    let mut row = take_bottom(&mut foot, 1);
    let mut list = vec![dim("  ↑ "), command("All cards")];
    if new_cards > 0 {
        list.push(fresh(format!(" {new_cards} new")));
    }
    let place = canvas.put_right(&mut row, &list);
    canvas.on_click(place, Action::Open(Page::Cards));

    let mut meanings = legend(map.places.iter().flat_map(|place| &place.present));
    if map.places.iter().any(|place| place.danger) {
        meanings.insert(0, "! danger");
    }
    if map.has_walkers {
        meanings.push("→ on the way");
    }
    if map.newcomers.is_some_and(|newcomers| !newcomers.is_empty()) {
        meanings.push("* new");
    }
    canvas.put(row, &[dim(meanings.join("   "))]);
    if out_of_sight > 0 {
        canvas.put(foot, &[dim("The map goes on: press ↓, and then any arrow.")]);
        return;
    }
    let placed = map.places.iter().flat_map(|place| &place.present).map(|who| &*who.card);
    if let Some(words) = unplaced(table.cards.values(), &placed.collect(), foot.width.into()) {
        canvas.put(foot, &words);
    }
}

fn in_words(places: &[MapPlace], place: &MapPlace) -> Words {
    let mut words = vec![bold(format!("> {}", place.name))];
    for (index, who) in place.present.iter().enumerate() {
        words.extend([dim(if index == 0 { ": " } else { ", " }), person(who)]);
    }
    let roads = Vec::from_iter(roads_from(places, place).into_iter().map(|other| &*other.name));
    if !roads.is_empty() {
        words.push(dim(format!(". Roads to {}", roads.join(", "))));
    }
    words
}

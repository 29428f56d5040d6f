//! What the tabs show at a glance: the map's roads, and what is new.

use crate::laptop::{Laptop, SMALL};
use crate::table::{TOWN, Table};

fn strokes(laptop: &Laptop, stroke: char) -> usize {
    laptop.text().matches(stroke).count()
}

#[test]
fn the_ready_made_town_fits_80_by_24_with_every_road_and_name() {
    let home = tempfile::tempdir().unwrap();
    let arguments = ["host", "--listen", "127.0.0.1:0", "--pack", "saint-aubrac"];
    let gm = &mut Laptop::start(home.path(), SMALL, &arguments, &[]);
    gm.sees("Code: ").keys("⏎").sees("takes a seat").keys("curtain⏎").sees("Muzzle");
    let text = gm.keys("map⏎").sees("┌ The Mill").text();
    assert!(!text.contains("goes on") && !text.contains('…'), "{text}");
    let is_upright = |row: &&str| row.trim().chars().all(|cell| " │╱".contains(cell));
    let upright: usize = text.lines().filter(is_upright).map(|row| row.matches('│').count()).sum();
    // Four roads run east, three north and two north-east.
    assert_eq!((text.matches("│─│").count(), upright, strokes(gm, '╱')), (4, 3, 2), "{text}");
    for name in ["Magpies", "Silver Mine", "Sheepfold", "Mother Agathe", "Bone-White"] {
        assert!(text.contains(name), "{name}\n{text}");
    }
}

#[test]
fn a_long_name_wraps_and_a_road_with_a_place_in_its_way_is_named() {
    let table = Table::after(
        "GM> place Square
GM> place Well
GM> place The Chapel of Our Lady of the Seven Sorrows
GM> place Barn
GM> map well: east of square
GM> map chapel: east of square
GM> map barn: south-east of square",
    );
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("map⏎").sees("┌ The Chapel of").sees("Seven Sorrows").sees("road to Square");
    assert_eq!(strokes(anne, '╲'), 1, "{}", anne.text());
}

#[test]
fn every_tab_marks_what_others_have_changed_until_it_has_been_left() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    // Each word is answered after the panels that were asked for before it.
    anne.keys("say one⏎").sees("says: one").keys("move anne: square⏎").sees("alive, at The Square");
    anne.keys("say two⏎").sees("says: two");
    assert!(!anne.text().lines().next().unwrap().contains('*'), "{}", anne.text());
    table.plays("GM", "move marcoux: mill\nproblem The cellar\nthread Who has the key");
    anne.sees("Locks* Timeline* Map* Threads*");
    let marked = |start: &'static str| {
        move |anne: &Laptop| {
            let text = anne.text();
            text.matches("  new").count() == 1 && text.lines().any(|row| row.contains(start))
        }
    };
    anne.keys("→→").until("the problem alone to be new", marked("The cellar"));
    anne.keys("→").sees("[Timeline]").loses("Locks*").sees("The Mill  new");
    anne.keys("→").until("the widow alone to be new", marked("Widow Marcoux  new"));
    anne.keys("→").until("the thread alone to be new", marked("Who has the key"));
    anne.keys("←").sees("[Map]").loses("  new").loses("Threads*");
}

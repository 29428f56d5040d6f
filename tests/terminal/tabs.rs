//! What the tabs show at a glance: the map's roads, the suspects, and what is new.

use crate::laptop::{Laptop, SMALL};
use crate::table::{TOWN, Table};

/// The strokes between the header and the foot.
fn strokes(laptop: &Laptop, among: &str) -> usize {
    let text = laptop.text();
    let map = text.lines().skip(2).take(17);
    map.flat_map(str::chars).filter(|stroke| among.contains(*stroke)).count()
}

#[test]
fn the_ready_made_town_fits_80_by_24_with_every_road_and_name() {
    let home = tempfile::tempdir().unwrap();
    let arguments = ["host", "--listen", "127.0.0.1:0", "--pack", "saint-aubrac"];
    let gm = &mut Laptop::start(home.path(), SMALL, &arguments, &[]);
    gm.sees("Code: ").keys("⏎").sees("takes a seat").keys("curtain⏎").sees("Brief");
    let text = gm.keys("map⏎").sees("All cards").text();
    assert!(!text.contains("goes on") && !text.contains('…'), "{text}");
    for name in ["Magpies", "Silver Mine", "Sheepfold", "Mother Agathe", "Bone-White"] {
        assert!(text.contains(name), "{name}\n{text}");
    }
    // Four roads run straight east, and two turn a corner. None meets another.
    assert_eq!(text.matches("─ The").count(), 6, "{text}");
    assert_eq!([strokes(gm, "╭╮╰╯"), strokes(gm, "├┤┬┴┼")], [2, 0], "{text}");
}

#[test]
fn a_long_name_wraps_and_a_road_bends_round_a_place_in_its_way() {
    let table = Table::after(
        "GM> place Square
GM> place Well
GM> place The Chapel of Our Lady of the Seven Sorrows
GM> map well: east of square
GM> map chapel: east of square",
    );
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("map⏎").sees("All cards").sees("The Chapel of").sees("Seven Sorrows");
    assert!(anne.text().contains('╰') && strokes(anne, "├┤┬┴┼") == 0, "{}", anne.text());
    anne.keys("↓").sees("> Square. Roads to Well, The Chapel");
}

#[test]
fn a_town_that_is_too_large_is_shown_round_the_selection() {
    let places = (1..=40).map(|number| format!("GM> place Stop {number}.\n"));
    let table = Table::after(&String::from_iter(places));
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("→").sees("The map goes on").sees("Stop 1.");
    let before = anne.text();
    let hidden = Vec::from_iter(
        (1..=40).map(|number| format!("Stop {number}.")).filter(|name| !before.contains(name)),
    );
    anne.keys("↓→→→→→→→→").until("a place that was out of sight", |anne| {
        hidden.iter().any(|name| anne.text().contains(&format!("> {name}")))
    });
}

#[test]
fn the_map_leads_to_every_card_and_esc_leads_back() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("→↓←⏎").choose("Father Hugo").sees("end of days").keys("⎋").sees("All cards");
    anne.keys("↑").sees("Widow Marcoux").keys("⎋").sees("All cards").keys("⎋").sees("[Now]");
}

#[test]
fn a_lock_is_found_as_its_name_is_typed() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("locks ").sees("The frightened gunman").keys("wolf").loses("gunman");
    anne.sees("> Wolf at the mill").keys("⏎").choose("roll well-prepared").sees("d8: ");
}

#[test]
fn the_accusation_is_beside_the_grid_and_says_why_it_must_wait() {
    let table = Table::in_a_new_town();
    let anne = &mut table.sit("Anne", SMALL);
    anne.takes("play as Anne").sees("●Anne").keys("←").sees("Who is who?").sees("0 of 3");
    anne.keys("↓⏎⏎↓→⏎⏎↓→⏎⏎").sees("[ Accuse ]").keys("→").sees("> Accuse <").keys("⏎");
    anne.sees("Enter: yes").keys("⏎").sees("Anne says that").loses("[ Accuse ]");
}

#[test]
fn every_tab_marks_what_others_have_changed_until_it_has_been_left() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    // Each word is answered after the panels that were asked for before it.
    anne.keys("say one⏎").sees("says: one").keys("move anne: square⏎").sees("THE SQUARE");
    anne.keys("say two⏎").sees("says: two");
    assert!(!anne.text().lines().next().unwrap().contains('*'), "{}", anne.text());
    table.plays("GM", "move marcoux: mill\nproblem The cellar\nthread Who has the key");
    anne.sees("Town*  Night*  Threads*");
    let marked = |start: &'static str| {
        move |anne: &Laptop| {
            let text = anne.text();
            let new = Vec::from_iter(text.lines().filter(|row| row.ends_with("  new")));
            matches!(new[..], [row] if row.contains(start))
        }
    };
    anne.keys("→").sees("Widow Marcoux*");
    assert_eq!(strokes(anne, "*"), 1, "{}", anne.text());
    anne.keys("→")
        .sees("[Night]")
        .loses("Town*")
        .until("the move alone to be new", marked("Marcoux"));
    anne.keys("↑").until("the problem alone to be new", marked("The cellar"));
    anne.keys("→").until("the thread alone to be new", marked("Who has the key"));
    anne.keys("←").sees("[Night]").loses("  new").loses("Threads*");
}

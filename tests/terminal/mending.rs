//! A slip, a refusal or a wrong turn always has a way on.

use crate::{
    laptop::{Laptop, SMALL},
    table::{TOWN, Table},
};

#[test]
fn enter_makes_the_card_that_a_form_lacks_and_comes_back_to_the_form() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("move anne:⏎").sees("↑↓ fields").keys("at Hollow Farm⏎").sees(">make Hollow Farm<");
    anne.keys("⏎").sees("> place Hollow Farm").keys("⏎").sees("> move anne: at Hollow Farm");
    anne.keys("⏎").sees("HOLLOW FARM");
}

#[test]
fn the_offers_of_an_earlier_act_go_at_sunrise_and_the_epilogue_shows_once() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("ask Is it cold?⏎").sees("say why");
    table.plays("GM", "sunrise");
    let text = anne.sees("the sun has risen").text();
    assert!(text.contains("What it took") && !text.contains("read the epilogue"), "{text}");
    let text = anne.keys("⎋").sees("1 read the epilogue").text();
    assert!(!text.contains("say why") && !text.contains("add a fact"), "{text}");
    let text = anne.click("read the epilogue").sees("┌ read the epilogue").text();
    assert_eq!(text.matches("What it took").count(), 1, "{text}");
}

#[test]
fn a_refused_line_is_typed_over_or_mended_and_up_brings_it_back() {
    let table = Table::after("");
    let anne = &mut table.sit("Anne", SMALL);
    let refused = |anne: &Laptop| anne.screen().cell(22, 2).unwrap().inverse();
    anne.keys("show everyone⏎").until("the line to be selected", refused);
    anne.keys("I am Jacques").sees("\n> I am Jacques\n").keys("↑").sees("\n> show everyone\n");
    anne.keys("⏎").until("the line to be selected", refused);
    anne.keys("\x01say ⏎").sees("says: show everyone");
}

#[test]
fn the_reset_goes_when_its_loop_is_undone() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    table.plays("GM", "loop");
    anne.sees("Esc close");
    table.plays("GM", "undo");
    anne.sees("takes back").loses("Esc close");
}

#[test]
fn esc_at_the_code_goes_back_to_the_name_and_leaving_says_how_to_return() {
    let table = Table::after("");
    let chloe = &mut Laptop::start(&table.home("new"), SMALL, &["join", &table.address], &[]);
    chloe.sees("your name?").keys("Chlo⏎").sees("the code").keys("⎋").sees("> Chlo");
    chloe.keys("é⏎").sees("the code").keys(&table.code).keys("⏎").sees("[Now]").sees("Chloé");
    assert_eq!(chloe.keys("\x03").exit(), 0);
    assert!(chloe.text().contains(&format!("run: garou join {}", table.address)));
}

#[test]
fn an_untitled_table_is_named_for_its_pack_and_its_whole_briefing_is_a_move_away() {
    let home = tempfile::tempdir().unwrap();
    let arguments = ["host", "--listen", "127.0.0.1:0", "--pack", "saint-aubrac"];
    let gm = &mut Laptop::start(home.path(), SMALL, &arguments, &[]);
    gm.sees("Saint Aubrac table").keys("⏎").sees("behind the curtain").sees("takes a seat");
    assert!(!gm.has_ever_shown("Muzzle"));
    gm.keys("curtain⏎")
        .sees("Brief ")
        .takes("briefing and secrets")
        .sees("Briefing")
        .sees("Every fix has a price");
}

#[test]
fn a_table_with_a_gm_shows_the_surge_only_once_the_oracle_is_in_use() {
    let table = Table::after("GM> say good evening");
    let anne = &mut table.sit("Anne", SMALL);
    assert!(!anne.text().contains("surge"), "{}", anne.text());
    table.plays("GM", "scene The well");
    anne.sees("surge 0");
}

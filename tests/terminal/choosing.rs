//! Playing without knowing a single verb.

use crate::{
    laptop::{Laptop, SMALL},
    table::{TOWN, Table},
};

fn form<'a>(laptop: &'a mut Laptop, group: &str, verb: &str) -> &'a mut Laptop {
    laptop
        .keys("⇥")
        .sees("What next?")
        .choose(group)
        .loses("What next?")
        .choose(verb)
        .loses("↑↓ choose")
}

#[test]
fn a_whole_game_is_played_with_arrows_enter_tab_esc_and_names() {
    let table = Table::after("");
    let gm = &mut table.sit("GM", SMALL);
    let anne = &mut table.sit("Anne", SMALL);
    anne.sees("2 make your character")
        .keys("↓↓⏎")
        .sees("↑↓ fields")
        .keys("Anne Duval⏎midwife, Lise, bees⏎")
        .sees("[midwife]");
    form(gm, "Cards", "npc").keys("Father Hugo⏎⏎");
    form(gm, "Cards", "wolf").keys("Scarred-Snout⏎⏎");
    form(gm, "Secrets", "identity").keys("→⏎fa⇥⏎").sees("(secret)");

    form(anne, "Loop Garou", "face")
        .keys("Wolf at the mill⏎⏎")
        .sees("> Die")
        .keys("⏎")
        .sees("d4: ");
    form(anne, "Cards", "death")
        .sees("[Anne Duval]")
        .keys("→⏎")
        .sees("> How")
        .keys("the millrace⏎")
        .sees("dead");
    gm.sees("†Anne Duval");
    form(gm, "Loop Garou", "loop").keys("⏎");
    anne.sees("Night 2").sees("Esc close").keys("⎋").loses("Esc close");

    anne.keys("→→")
        .sees("[Night]")
        .keys("↑")
        .sees("locked")
        .keys("↓⏎")
        .choose("roll prepared")
        .sees("d6: ");
    anne.sees("locked").loses("a d6 rolls again").keys("⎋⎋⎋⎋").sees("[Now]");
    form(anne, "Loop Garou", "trait").keys("→⏎⏎").sees("(spent: midwife)");

    form(gm, "Secrets", "unmask").keys("→⏎").sees("Enter: yes").keys("⏎").loses("Enter: yes");
    form(gm, "Loop Garou", "sunrise").sees("Enter do it").keys("⏎").sees("Enter: yes").keys("⏎");
    anne.sees("night: the sun has risen");
    assert!(table.plays("Anne", "show hugo").contains("clipped"));
    anne.keys("⇥").choose("This screen").loses("What next?").choose("quit");
    assert_eq!(anne.exit(), 0);
}

#[test]
fn the_mouse_reaches_tabs_cards_forms_and_traits() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.click("Town")
        .click("All cards")
        .sees("Werewolves")
        .click("Widow Marcoux")
        .sees("keeps every key")
        .click("[add a fact]");
    anne.sees("↑↓ fields").keys("walks at night").sees("> fact Widow Marcoux: walks at night");
    anne.click("[do it]").loses("↑↓ fields").sees("2 walks at night");
    anne.keys("→")
        .sees("[Night]")
        .click("Locks")
        .click("Wolf at the mill  ")
        .click("roll well-prepared")
        .sees("d8: ");
    anne.click("Now").click("[keeps bees]").sees("(spent: keeps bees)");
    anne.keys("mouse off⏎");
    anne.until("the mouse to be freed", |anne| {
        anne.screen().mouse_protocol_mode() == vt100::MouseProtocolMode::None
    });
}

#[test]
fn a_verb_with_parts_missing_opens_its_form_prefilled() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("fact marcoux⏎").sees("↑↓ fields").keys("hums⏎").sees("Widow Marcoux: hums");
}

#[test]
fn a_form_can_put_its_act_behind_the_screen() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("npc⏎").sees("↑↓ fields").keys("The Stranger↑→").sees("> secret npc The Stranger");
    gm.sees("Seen by: only you").keys("⏎").sees("(secret) GM adds the NPC The Stranger");
    assert!(!table.plays("Anne", "cards").contains("Stranger"));
}

#[test]
fn a_new_gm_is_led_to_the_lore_and_then_to_a_place() {
    let table = Table::after("");
    let gm = &mut table.sit("GM", SMALL);
    gm.sees("Guide")
        .keys("⏎⏎")
        .sees("standard lore")
        .takes("add a place")
        .sees("> place")
        .keys("The Mill⏎⏎");
    gm.sees("adds the place The Mill").keys("guide off⏎").loses("Guide");
}

#[test]
fn the_night_steps_back_to_the_first_one() {
    let table = Table::after(TOWN);
    table.plays("GM", "loop\nloop");
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("→→").sees("[Night 5").loses("Night 1");
    anne.keys("↓←←←←")
        .sees("[Night 1")
        .sees("dragged under the wheel")
        .keys("⎋→")
        .sees("[Threads]");
}

#[test]
fn search_follows_the_typing_and_opens_what_it_finds() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("find every k")
        .sees("keeps every key in town")
        .keys("↓⏎")
        .sees("[Town]")
        .sees("> Widow Marcoux");
}

#[test]
fn what_others_add_is_marked_until_it_has_been_read() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    table.plays("GM", "fact marcoux: owns a silver knife");
    anne.sees("Town*").keys("show marcoux⏎").sees("owns a silver knife  new");
    anne.keys("⎋").sees("[Now]").loses("Town*");
}

#[test]
fn the_log_is_read_back_to_its_first_entry() {
    let table = Table::after("");
    table.plays("GM", &(0..500).map(|number| format!("say line {number}.\n")).collect::<String>());
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("guide off⏎").sees("line 499.").keys("\x1b[5~").sees("back to the scene");
    for number in (0..490).step_by(10).rev() {
        anne.keys("\x1b[5~").sees(&format!("line {number}."));
    }
    anne.keys("⎋").sees("line 499.");
}

#[test]
fn a_name_that_fits_only_the_second_field_opens_the_form_on_the_first() {
    let table = Table::after(TOWN);
    table.plays("GM", "wolf Red-Paw\ndeal red: hugo, marcoux");
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("suspect marcoux⏎").sees("> Werewolf").keys("red⏎");
    anne.sees("asks whether Red-Paw is Widow Marcoux");
    anne.keys("move square⏎").sees("goes to The Square");
}

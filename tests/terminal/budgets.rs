//! The common acts take no more keys than a pencil would. Keys are sent in one burst, so each
//! budget also holds for somebody who types faster than the hub answers.

use crate::{
    laptop::{F3, Laptop, SMALL},
    table::{TOWN, Table},
};

/// The user's own words, in braces, are typed but not counted.
#[track_caller]
fn within<'a>(budget: usize, laptop: &'a mut Laptop, keys: &str) -> &'a mut Laptop {
    let counted: usize = keys.split(['{', '}']).step_by(2).map(|keys| keys.chars().count()).sum();
    assert!(counted <= budget, "{keys} is {counted} keys, and the budget is {budget}");
    laptop.keys(&keys.replace(['{', '}'], ""))
}

#[test]
fn a_player_rolls_within_budget() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    within(12, anne, "f mill d8⏎").sees("d8: ");
    within(6, anne, "t bee⏎").sees("(spent: keeps bees)");
    // Nothing is pressed to accept that roll: the next problem simply follows.
    within(25, anne, "f The locked cellar d6⏎").loses("> f").sees("The locked cellar");
    within(12, anne, "f mi⇥").sees("> f Wolf at the mill");
    assert!(table.plays("Bruno", "odds cellar\nlocks").contains("on a d8"));
}

#[test]
fn cards_facts_deaths_and_questions_cost_six_keys_and_their_words() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    within(6, anne, "npc {Mayor Rondeau}⏎");
    within(6, anne, "pla⇥{The Quarry}⏎");
    within(6, anne, "fact {rondeau:}{ fears the dark}⏎");
    within(6, anne, "dea⇥{rondeau: falls from the tower}⏎");
    within(6, anne, "? {Is the door barred}⏎").sees("Loom says");
    let cards = table.plays("Bruno", "show rondeau\nshow the quarry");
    assert!(cards.contains("fears the dark") && cards.contains("falls from the tower"), "{cards}");
}

#[test]
fn the_gm_reveals_unmasks_and_loops_within_budget() {
    let table = Table::after(TOWN);
    let (gm, anne) = (&mut table.sit("GM", SMALL), &mut table.sit("Anne", SMALL));
    within(15, gm, "reveal pedlar⏎").sees("Enter: yes").keys("⏎").loses("Enter: yes");
    anne.sees("The Pedlar");
    within(15, gm, "unmask scar⏎").sees("Enter: yes").keys("⏎").loses("Enter: yes");
    assert!(table.plays("Bruno", "show hugo").contains("clipped"));
    within(6, gm, "loop⏎");
    anne.sees("iteration 4");
}

#[test]
fn the_gm_plays_a_pc_with_one_key_and_enters_a_real_die_with_two() {
    let table = Table::after(TOWN);
    table.plays("GM", "rule own-dice on");
    let gm = &mut table.sit("GM", SMALL);
    gm.keys(F3).sees("Anne Duval>").keys("f mill d8");
    within(2, gm, "\x127").keys("⏎").sees("d8: 7, good");
    gm.keys(F3).sees("Bruno Roche>");
    assert!(table.plays("Bruno", "locks").contains("Anne Duval  d8: 7"));
}

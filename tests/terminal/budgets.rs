//! The common acts take no more keys than a pencil would. Keys are sent in one burst, so each
//! budget also holds for somebody who types faster than the hub answers.

use crate::{
    laptop::{F3, Laptop, SMALL, program},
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
    let gm = &mut table.sit("GM", SMALL);
    let anne = &mut table.sit("Anne", SMALL);
    within(15, gm, "reveal pedlar⏎").sees("Enter: yes").keys("⏎").loses("Enter: yes");
    anne.sees("The Pedlar");
    within(15, gm, "unmask scar⏎").sees("Enter: yes").keys("⏎").loses("Enter: yes");
    assert!(table.plays("Bruno", "show hugo").contains("clipped"));
    within(5, gm, "loop⏎").sees("the night is not over");
    within(1, gm, "⏎");
    anne.sees("Night 4");
}

/// The roll in it moves the seeded dice on, to a terrible result and then a bad one.
const A_FARM: &str = "Anne> pc Anne: midwife, daughter Lise, keeps bees
GM> place Farm
GM> npc Lise
GM> wolf Scar
GM> move Anne; Lise: farm
GM> secret farm: the cellar door is clawed
GM> roll d4
GM> time 21:00";

#[test]
fn an_attack_is_a_sentence_and_two_keys_and_its_roll_and_a_trait_are_two_each() {
    let table = Table::after(A_FARM);
    let gm = &mut table.sit("GM", SMALL);
    let anne = &mut table.sit("Anne", SMALL);
    within(0, gm, "{Scar attacks Lise⏎}");
    within(2, anne.sees("1 roll unprepared (d4)"), "⏎⏎").sees("d4: ");
    within(2, anne.sees("2 reroll the d4: daughter Lise"), "2⏎").sees("(spent: daughter Lise)");
    within(2, gm.sees("spends daughter Lise").sees(" 1 Anne dies"), "⏎⏎").sees("†Anne");
}

#[test]
fn the_gm_gives_a_clue_that_was_earned_with_two_keys() {
    let table = Table::after(A_FARM);
    let gm = &mut table.sit("GM", SMALL);
    table.plays("Anne", "investigate farm");
    within(2, gm.sees("1 give everybody this clue"), "⏎⏎").loses("give everybody this clue");
    assert!(table.plays("Anne", "show farm").contains("clawed"));
}

/// By the fewest letters of its name that no other place starts with.
#[test]
fn a_player_walks_anywhere_with_eight_keys() {
    let table = Table::in_a_new_town();
    let map = table.plays("Anne", "pc Anne: midwife, daughter Lise, keeps bees\nmap");
    let names = map.lines().filter_map(|line| line.strip_prefix("The ")?.split(',').next());
    let places = Vec::from_iter(names);
    assert!(places.len() >= 8, "{map}");

    let anne = &mut table.sit("Anne", SMALL);
    for place in places.iter().rev() {
        let start = &place[..place.len().min(4)];
        within(8, anne, &format!("go {start}⏎")).sees(&format!("THE {}", place.to_uppercase()));
        anne.keys("undo⏎").sees("takes back");
    }
}

#[test]
fn a_suspect_is_marked_with_one_key_after_the_arrows() {
    let table = Table::in_a_new_town();
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("←↓↓→").sees("[ · ]");
    within(1, anne, "⏎").sees("[ no ]");
    within(1, anne, "⏎").sees("[ YES ]");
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

#[test]
fn a_death_by_menu_names_the_pc_last_in_danger_and_another_is_typed_over() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("⇥").choose("Cards").loses("What next?").choose("death");
    gm.sees("> death Bruno Roche").keys("↑hugo⏎falls⏎").sees("Father Hugo dies: falls");
    gm.keys("die⏎").sees("> death Bruno Roche").keys("⎋");
    within(4, gm.sees("1 Bruno Roche dies"), "⏎⏎{shot in the dark}⏎")
        .sees("Bruno Roche dies: shot in the dark");
}

/// Thirty seconds are thirty keys for somebody who looks for each one. Every key counts here.
const TO_A_SEAT: usize = 30;

#[test]
fn a_newcomer_is_playing_alone_within_budget() {
    let home = tempfile::tempdir().unwrap();
    let maud = &mut Laptop::start(home.path(), SMALL, &[], &[]);
    maud.choose("Play solo").sees("your name?").keys("Maud⏎").sees("Which game?").keys("⏎");
    maud.sees("your story called?").sees("> Maud's story").keys("⏎").sees("[Now]");
    assert!(maud.pressed <= TO_A_SEAT, "{} keys", maud.pressed);
}

/// The table and the newcomer share a network of their own, so nothing is announced on the real one.
#[test]
#[ignore = "needs Linux, iproute2 and the right to make a network namespace"]
fn a_newcomer_is_seated_at_a_table_nearby_within_budget_with_no_address_typed() {
    let script = r#"ip link set lo up && ip link add near type veth peer name far &&
        ip addr add 10.77.0.1/24 dev near && ip link set near up && ip link set far up || exit
        "$0" serve table.garou --title Valcreux --json > table.json &
        "$0"; kill $!"#;
    let home = tempfile::tempdir().unwrap();
    let garou = program();
    let arguments =
        ["--user", "--map-root-user", "--net", "sh", "-c", script, garou.to_str().unwrap()];
    let variables = [("GAROU_NO_MDNS", "")];
    let chloe =
        &mut Laptop::running("unshare".as_ref(), home.path(), SMALL, &arguments, &variables);
    chloe.sees("> Valcreux").keys("⏎").sees("your name?").keys("Chloé⏎").sees("the code");
    let served = std::fs::read_to_string(home.path().join("table.json")).unwrap();
    let served: serde_json::Value = serde_json::from_str(&served).unwrap();
    chloe.keys(served["code"].as_str().unwrap()).keys("⏎").sees("[Now]");
    assert!(chloe.pressed <= TO_A_SEAT, "{} keys", chloe.pressed);
    chloe.keys("quit⏎").exit();
}

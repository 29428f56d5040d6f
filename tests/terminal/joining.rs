//! Getting a seat, keeping it, and giving the terminal back.

use crate::{
    laptop::{F2, F4, Laptop, SMALL},
    table::{Ran, TOWN, Table, piped},
};

#[test]
fn a_newcomer_is_asked_for_a_name_and_the_code_once() {
    let table = Table::after("");
    let start = || Laptop::start(&table.home("new"), SMALL, &[], &[]);
    let chloe = &mut start();
    chloe.choose("By address").sees("address?").keys(&table.address).keys("⏎");
    chloe.sees("your name?").keys("Chloé⏎").sees("What is the code of Full moon at Valcreux?");
    chloe
        .keys("x⏎")
        .sees("not this table's code")
        .keys(&table.code)
        .keys("⏎")
        .sees("[Now]")
        .keys("quit⏎");
    assert_eq!(chloe.exit(), 0);
    start().sees("now Chloé").choose("By address").keys(&table.address).keys("⏎").sees("[Now]");
}

#[test]
fn a_failure_to_join_says_why_on_the_start_screen() {
    let mut table = Table::after("");
    table.crash();
    let mut laptop = Laptop::start(&table.home("new"), SMALL, &[], &[]);
    laptop.choose("By address").keys(&table.address).keys("⏎");
    laptop.sees("No table answers at").sees("Host a new table");
}

#[test]
fn a_story_is_begun_and_resumed_with_no_file_named() {
    let home = tempfile::tempdir().unwrap();
    let start = || Laptop::start(home.path(), SMALL, &[], &[]);
    let first = &mut start();
    first.choose("Play solo").sees("your name?").keys("Maud⏎").sees("Which game?").choose("crge");
    first.sees("called?").keys("⎋").sees("Which game?").choose("crge");
    first.sees("called?").keys("The reef⏎").sees("Threads").loses("Night");
    first.keys("place The Lighthouse⏎").sees("Maud adds").keys("quit⏎");
    assert_eq!(first.exit(), 0);
    start()
        .sees("played just now")
        .keys("⏎")
        .sees("Resume The reef")
        .choose("Alone")
        .sees("The Lighthouse");
}

#[test]
fn the_host_is_warned_on_quitting_and_resumes_behind_the_curtain() {
    let home = tempfile::tempdir().unwrap();
    let host =
        || Laptop::start(home.path(), SMALL, &["host", "t.garou", "--listen", "127.0.0.1:0"], &[]);
    let gm = &mut host();
    gm.sees("Code: ").keys("secret npc The Pedlar⏎").sees("(secret)");
    gm.keys("quit⏎").sees("stops the table for everybody").keys("⎋").loses("stops the table");
    assert_eq!(gm.keys("\x03").sees("stops the table").keys("⏎").exit(), 0);
    assert!(!home.path().join("t.garou-wal").exists());

    let gm = &mut host();
    gm.sees("Code: ")
        .keys("⏎")
        .sees("Curtain drawn")
        .sees("behind the curtain")
        .keys("→")
        .sees("No cards yet");
    assert!(!gm.has_ever_shown("Pedlar"));
    gm.keys(F2).sees("The Pedlar");
    assert_eq!(gm.signal("HUP").exit(), 0);
    assert!(!home.path().join("t.garou-wal").exists());
}

#[test]
fn a_restarted_hub_costs_neither_the_typing_nor_a_second_act() {
    let mut table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    table.crash();
    anne.sees("Offline")
        .sees("left the Wi-Fi")
        .keys("say only once⏎fact hugo: half a thou")
        .sees("1 to send");
    table.restart();
    anne.loses("Offline").keys("ght⏎").sees("Father Hugo: half a thought");
    assert_eq!(table.plays("Bruno", "log all").matches("only once").count(), 1);
}

#[test]
fn a_line_typed_just_before_quit_is_played() {
    let table = Table::after("");
    assert_eq!(table.sit("Anne", SMALL).keys("say good night⏎quit⏎").exit(), 0);
    assert!(table.plays("GM", "log").contains("good night"));
}

#[test]
fn the_host_lets_a_player_back_with_one_key() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    let anne = &mut Laptop::start(&table.home("borrowed"), SMALL, &table.arguments("Anne"), &[]);
    anne.sees("Waiting for the host");
    gm.sees("F4 [admit").sees("[refuse]").keys(F4);
    anne.sees("[keeps bees]");
}

#[test]
fn plain_at_a_terminal_asks_in_words_and_moves_no_cursor() {
    let table = Table::after(TOWN);
    let gm = &mut Laptop::start(
        &table.home("GM"),
        SMALL,
        &[table.arguments("GM"), vec!["--plain"]].concat(),
        &[],
    );
    gm.sees("You are GM")
        .keys("reveal pedlar⏎")
        .sees("yes or no")
        .keys("no⏎")
        .sees("Nothing was done");
    assert!(!table.plays("Anne", "cards").contains("Pedlar"));
    assert_eq!(gm.keys("quit⏎").sees("Forget it here?").keys("no⏎").exit(), 0);
    assert!(!gm.has_ever_shown("\x1b"));
}

#[test]
fn a_script_goes_on_past_a_refusal_and_then_fails() {
    let table = Table::after(TOWN);
    let script =
        format!("\u{feff}# notes\r\nshow hugi\r\n\r\nsay {}\r\nroll 2d6", "x".repeat(70_000));
    let utf16: Vec<u8> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let Ran { output, accepted } = piped(&table.home("Anne"), &table.arguments("Anne"), &utf16);
    assert!(!accepted);
    assert_eq!(output.matches("error: ").count(), 2, "{output}");
    assert!(output.contains(" = ") && !output.contains("millrace"), "{output}");
}

#[test]
fn each_line_of_a_script_is_read_in_its_own_encoding() {
    let table = Table::after("");
    let script = b"npc Zo\xeb\nnpc \xc3\x89lo\xc3\xafse\ncards\n";
    let Ran { output, accepted } = piped(&table.home("Anne"), &table.arguments("Anne"), script);
    assert!(accepted && output.contains("Zoë") && output.contains("Éloïse"), "{output}");
}

#[test]
fn everybody_is_told_when_the_table_goes_back_and_sees_what_is_there() {
    let mut table = Table::after("Anne> say first\nBruno> say hello\nGM> say welcome");
    let backup = table.back_up();
    let anne = &mut table.sit("Anne", SMALL);
    let bruno = &mut table.sit_plain("Bruno");
    table.plays("GM", "say more\nsay doomed");
    anne.sees("doomed").keys("log⏎").sees("┌ log");
    bruno.sees("doomed");
    table.restore(backup);
    anne.loses("doomed").sees("earlier copy").keys("⎋").sees("says: first");
    bruno.sees("earlier copy");
    table.plays("GM", "say afresh");
    assert!(!bruno.sees("afresh").has_ever_shown("Back at the table"));
}

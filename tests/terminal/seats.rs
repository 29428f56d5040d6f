//! A seat opens for its owner, and for nobody else.

use crate::{
    laptop::{F4, Laptop, SMALL},
    table::{Table, piped},
};

fn second_alex(table: &Table, flags: &[&str]) -> Laptop {
    let arguments = [&table.arguments("Alex"), flags].concat();
    Laptop::start(&table.home("second"), SMALL, &arguments, &[])
}

fn kept_files(table: &Table, seat: &str) -> usize {
    std::fs::read_dir(table.home(seat).join("seats")).unwrap().count()
}

#[test]
fn the_host_hears_that_the_name_is_here_and_the_refused_newcomer_picks_another() {
    let table = Table::after("");
    let gm = &mut table.sit("GM", SMALL);
    let _alex = table.sit("Alex", SMALL);
    let newcomer = &mut second_alex(&table, &[]);
    newcomer.sees("Waiting for the host");
    gm.sees("[refuse").sees("is here").keys(F4).loses("[refuse");
    newcomer.sees("your name?").keys("Sasha⏎").sees("[Now]");
    gm.sees("Sasha");
}

#[test]
fn a_waiting_newcomer_picks_another_name_and_the_knock_ends() {
    let table = Table::after("Alex> say hello");
    let gm = &mut table.sit("GM", SMALL);
    let newcomer = &mut second_alex(&table, &[]);
    gm.sees("[admit");
    newcomer.choose("Use another name").sees("your name?").keys("Sasha⏎").sees("[Now]");
    gm.sees("Sasha").loses("[admit");

    let plain = &mut second_alex(&table, &["--plain"]);
    plain.sees("name YOUR NAME").keys("say hi⏎").sees("no seat yet");
    plain.keys("name Lex⏎").sees("You are Lex");
}

#[test]
fn a_name_that_was_given_up_no_longer_opens_the_seat() {
    let table = Table::after("Alex> note my own secret\nAlex> name Alexandra");
    let as_named = |name| piped(&table.home("Alex"), &table.arguments(name), b"log all").output;
    assert!(!as_named("Alex").contains("my own secret"));
    assert!(as_named("Alexandra").contains("my own secret"));
}

#[test]
fn a_seat_opened_with_the_key_is_offered_forgetting() {
    let table = Table::after("");
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("say good night⏎").sees("says: good night").keys("quit⏎").sees("name alone");
    assert_eq!(gm.choose("quit forget").exit(), 0);
    assert!(gm.text().contains("has forgotten your seat"));
    assert_eq!(kept_files(&table, "GM"), 0);
    assert!(!piped(&table.home("GM"), &["join", &table.address, "--name", "GM"], b"log").accepted);

    assert_eq!(table.sit_plain("GM").keys("quit⏎").sees("Forget it").keys("yes⏎").exit(), 0);
    assert_eq!(kept_files(&table, "GM"), 0);
}

#[test]
fn any_seat_is_forgotten_from_a_script_or_offline() {
    let mut table = Table::after("Bruno> say goodbye\nBruno> quit forget");
    assert_eq!(kept_files(&table, "Bruno"), 0);
    let anne = &mut table.sit("Anne", SMALL);
    table.crash();
    assert_eq!(anne.sees("Offline").keys("quit forget⏎").exit(), 0);
    assert_eq!(kept_files(&table, "Anne"), 0);
}

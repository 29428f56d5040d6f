//! A press is for the move that was drawn, and a die delays nothing.

use super::*;
use ratatui::layout::Position;
use std::time::Duration;

const LATER: Duration = Duration::from_secs(1);

fn offering(lines: &[&str]) -> Status {
    Status { offers: lines.iter().map(|line| offer(line, line)).collect(), ..Status::default() }
}

fn looking_at(lines: &[&str]) -> Rig {
    let mut rig = seated(Vec::new());
    rig.learns(offering(lines));
    rig.text();
    rig
}

fn lines_played(rig: &mut Rig) -> Vec<String> {
    rig.played().into_iter().map(|play| play.line).collect()
}

#[test]
fn one_enter_too_many_takes_no_move() {
    let mut rig = looking_at(&["flee"]);
    rig.plays("say help");
    rig.screen.input(Key::Enter);
    assert!(rig.played().is_empty() && rig.text().contains("Enter: flee"));
}

#[test]
fn a_number_takes_its_move_and_is_otherwise_text() {
    let mut rig = looking_at(&["flee", "hide"]);
    rig.types("2");
    rig.screen.input(Key::Enter);
    rig.types("2");
    rig.types("d6");
    rig.screen.input(Key::Enter);
    assert_eq!(lines_played(&mut rig), ["hide", "2d6"]);
}

#[test]
fn a_chosen_move_that_has_gone_is_refused_however_late_the_press() {
    let mut rig = looking_at(&["flee", "hide"]);
    rig.screen.input(Key::Down);
    rig.learns(offering(&["hide", "flee"]));
    rig.screen.pass_time(LATER);
    assert!(rig.text().contains("has gone"));
    rig.screen.input(Key::Enter);
    assert!(rig.played().is_empty() && rig.text().contains("nothing was done"));
}

#[test]
fn a_move_that_has_just_taken_anothers_place_is_refused_until_it_has_settled() {
    let click = Key::Click(Position::new(8, 19));
    for press in [vec![Key::Enter, Key::Enter], vec![Key::FirstOffer], vec![click]] {
        let mut rig = looking_at(&["flee"]);
        rig.learns(offering(&["die"]));
        rig.text();
        rig.presses(&press);
        assert!(rig.played().is_empty() && rig.text().contains("nothing was done"), "{press:?}");

        rig.screen.input(Key::Esc);
        rig.screen.pass_time(LATER);
        rig.text();
        rig.presses(&press);
        assert_eq!(lines_played(&mut rig), ["die"]);
    }
}

#[test]
fn a_number_that_may_have_been_typed_from_memory_is_refused_once() {
    let mut rig = looking_at(&["flee", "look"]);
    rig.learns(offering(&["flee", "lend"]));
    rig.screen.pass_time(LATER);
    assert!(rig.text().contains("* 2 lend") && rig.text().contains("  1 flee"));
    rig.types("2");
    rig.screen.input(Key::Enter);
    assert!(rig.played().is_empty() && rig.text().contains("nothing was done"));
    rig.screen.input(Key::Enter);
    assert_eq!(lines_played(&mut rig), ["lend"]);
}

#[test]
fn a_move_whose_risk_has_changed_is_another_move() {
    let mut rig = looking_at(&["flee"]);
    rig.screen.input(Key::Down);
    let mut status = offering(&["flee"]);
    status.offers[0].note = "it kills you".into();
    rig.learns(status);
    rig.screen.pass_time(LATER);
    rig.screen.input(Key::Enter);
    assert!(rig.played().is_empty());
}

#[test]
fn a_roll_is_told_at_once_and_its_die_lands_and_then_nothing_moves() {
    let mut rig = seated(Vec::new());
    rig.hears(Entry { rolled: Some(5), ..entry("d6: 5, acceptable") });
    assert!(rig.text().contains("d6: 5, acceptable") && !rig.text().contains("│ 5 │"));
    while let Some(due) = rig.screen.next_frame() {
        assert!(due < LATER);
        rig.screen.pass_time(due);
    }
    assert!(rig.text().contains("│ 5 │"));

    rig.screen.look.motion = false;
    rig.hears(Entry { rolled: Some(2), ..entry("d6: 2, bad") });
    assert!(rig.text().contains("│ 2 │") && rig.screen.next_frame().is_none());
}

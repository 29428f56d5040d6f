//! An act is sent with the roll, answer, scene and iteration that it was meant for.

use super::*;
use ratatui::layout::Position;

fn at(target: &str) -> Status {
    Status { target: target.into(), ..Status::default() }
}

fn offering(offer: Offer) -> Rig {
    let catalogue = vec![verb("why")];
    let status = Status { offers: vec![offer], ..at("then") };
    let mut rig = seated(Vec::new());
    rig.screen.receive(Update::Welcome(Box::new(Welcome {
        catalogue,
        status,
        ..Welcome::default()
    })));
    rig.text();
    rig
}

/// Answers the question that is in flight, and returns it.
fn hint(rig: &mut Rig, hint: Hint) -> Typing {
    let Some(Request::Typing(typing)) = rig.sent().pop() else { panic!("no question") };
    rig.screen.receive(Update::Hint(Box::new(Hint { count: typing.count, ..hint })));
    typing
}

#[test]
fn an_offers_form_keeps_its_target_through_news_and_a_confirmation() {
    for (given, meant) in [("own", "own"), ("", "then")] {
        let mut rig = offering(Offer { ready: false, target: given.into(), ..offer("", "why ") });
        rig.screen.input(Key::FirstOffer);
        let act = Some(Act { verb: "why".into(), ..Act::default() });
        assert_eq!(hint(&mut rig, Hint { act, ..Hint::default() }).target, meant);
        rig.learns(at("now"));
        assert_eq!(hint(&mut rig, Hint::default()).target, meant);
        rig.types("the bell");
        rig.screen.input(Key::Enter);
        let first = rig.played().remove(0);
        rig.screen.receive(Update::Confirm(Confirm { id: first.id, text: "Sure?".into() }));
        rig.screen.input(Key::Enter);
        assert_eq!([first.target, rig.played().remove(0).target], [meant, meant]);
    }
}

#[test]
fn a_refused_offer_keeps_its_target_until_the_line_is_cleared() {
    let mut rig = offering(Offer { target: "own".into(), ..offer("", "ignore") });
    rig.screen.input(Key::FirstOffer);
    for keys in [&[Key::Enter][..], &[Key::Esc, Key::Up, Key::Enter]] {
        let Play { id, target, .. } = rig.played().remove(0);
        assert_eq!(target, "own");
        rig.screen.receive(Update::Refused(Refused { id, ..Refused::default() }));
        rig.presses(keys);
    }
    let again = rig.played().remove(0);
    assert_eq!([again.line, again.target], ["ignore", "then"]);
}

#[test]
fn a_line_held_by_a_dropped_link_is_for_the_table_that_its_typist_saw() {
    let mut rig = offering(offer("", "loop"));
    rig.screen.connection.client.link_down();
    rig.types("trait bees");
    rig.screen.input(Key::Enter);
    rig.screen.receive(welcome(at("now")));
    let Play { id, target, .. } = rig.played().remove(0);
    assert_eq!(target, "then");
    let text = "That roll is over.".into();
    rig.screen.receive(Update::Refused(Refused { id, text, offers: Vec::new() }));
    assert!(rig.text().contains("That roll is over.") && rig.text().contains("> trait bees"));
    rig.screen.input(Key::Enter);
    assert_eq!(rig.played().remove(0).target, "now");
}

#[test]
fn an_enter_that_waits_behind_a_tab_has_the_target_from_when_it_was_pressed() {
    let mut rig = offering(offer("", "loop"));
    rig.presses(&[Key::Text("t b".into()), Key::Tab, Key::Enter]);
    rig.learns(at("now"));
    hint(&mut rig, Hint::default());
    assert_eq!(rig.played().remove(0).target, "then");
}

#[test]
fn a_trait_that_could_better_two_rolls_asks_which() {
    let lend = |whose: &str| Offer { target: whose.into(), ..offer(whose, "trait bees") };
    let offers = vec![lend("my d8"), lend("Anne's d4")];
    let traits = vec![TraitStatus { name: "bees".into(), offers, ..TraitStatus::default() }];
    let pc = PcStatus { name: "B".into(), mine: true, traits, ..PcStatus::default() };
    let mut rig = seated(Vec::new());
    rig.learns(Status { pcs: vec![pc], ..at("now") });
    rig.text();
    rig.screen.input(Key::Click(Position::new(6, 20)));
    assert!(rig.text().contains("bees: for which roll?") && rig.played().is_empty());
    rig.presses(&[Key::Down, Key::Enter]);
    assert_eq!(rig.played().remove(0).target, "Anne's d4");
}

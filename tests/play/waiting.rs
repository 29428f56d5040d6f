//! What waits for a seat is the hub's to remember, and things carry their own actions.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Pending, Play, PutAway, Request, plain};

fn waiting(evening: &mut Evening, seat: &str, kind: &str) -> Option<Pending> {
    let kept = evening.fresh_welcome(seat).status.waiting;
    assert_eq!(kept, evening.clients[seat].status.waiting);
    kept.into_iter().find(|matter| matter.kind == kind)
}

#[test]
fn a_whisper_waits_for_its_hearer_alone_through_a_crash_until_it_is_put_away() {
    let mut evening: Evening = check(
        "Anne> say hello\nBruno> say hello\nGM> whisper Anne: a wet nose\n@crash\nAnne> status\nBruno> status\nGM> status",
    );
    let whisper = waiting(&mut evening, "Anne", "whisper").unwrap();
    assert!(plain(&whisper.text).contains("a wet nose"));
    assert!(["GM", "Bruno"].iter().all(|seat| waiting(&mut evening, seat, "whisper").is_none()));
    evening.does("GM", "whisper Anne: and teeth");
    evening.does("Anne", "whisper GM: whose?");
    assert!(waiting(&mut evening, "Anne", "whisper").is_none());
    let id = waiting(&mut evening, "GM", "whisper").unwrap().id;
    evening.does("GM", "curtain");
    assert!(evening.clients["GM"].status.waiting.is_empty());
    evening.does("GM", "curtain");
    evening.request("GM", Request::PutAway(PutAway { id }));
    assert!(waiting(&mut evening, "GM", "whisper").is_none());
}

#[test]
fn a_roll_waits_for_its_player_and_for_lenders_until_it_is_kept() {
    let mut evening: Evening = check(
        "Anne> pc Anne: a, b, c\nBruno> pc Bruno: d, e, f\nGM> rule own-dice on\nAnne> face The wall rolled=1",
    );
    assert!(
        waiting(&mut evening, "Bruno", "loan")
            .unwrap()
            .offers
            .iter()
            .all(|offer| offer.label.contains("d4"))
    );
    let keep = waiting(&mut evening, "Anne", "roll")
        .unwrap()
        .offers
        .into_iter()
        .find(|offer| offer.label == "keep it")
        .unwrap();
    assert!(evening.take("Anne", &keep).accepted);
    assert!(evening.clients.values().all(|client| client.status.waiting.is_empty()));
}

#[test]
fn a_twist_waits_for_whoever_asked_and_a_due_event_for_the_gm() {
    let mut evening: Evening = check(
        "GM> rule own-dice on\nGM> npc Hugo\nGM> secret p Hugo: howls time=21:00\nAnne> ask Is it locked? rolled=100\nGM> time 21:00",
    );
    assert!(
        waiting(&mut evening, "GM", "due").is_some()
            && waiting(&mut evening, "Anne", "due").is_none()
    );
    let twist = waiting(&mut evening, "Anne", "twist").unwrap();
    assert!(twist.offers.iter().all(|offer| !offer.label.contains('=')), "{twist:?}");
    evening.does("Anne", "ignore");
    assert!(waiting(&mut evening, "Anne", "twist").is_none());
}

#[test]
fn a_button_is_answered_with_no_advice_on_what_to_type() {
    let mut evening = Evening::with_gm();
    assert!(evening.play("Anne", "face The wall").text.contains("\"pc "));
    let play = Play { pointed: true, ..evening.next_play("Anne", "face The wall") };
    let said = evening.send("Anne", play);
    assert!(!said.accepted && said.text.contains("no PC") && !said.text.contains('"'), "{said:?}");
}

#[test]
fn only_the_gm_is_offered_anything_on_a_secret_line() {
    let mut evening: Evening = check("GM> npc Hugo: limps\nGM> secret Hugo: bitten\nAnne> cards");
    let card = evening.clients["GM"].cards.keys().next().unwrap().clone();
    let mut verbs = |seat| {
        Vec::from_iter(
            evening
                .panel(seat, "line", &format!("{card}/s1"))
                .offers
                .into_iter()
                .map(|offer| offer.line),
        )
    };
    assert!(verbs("GM").iter().any(|line| line.starts_with("reveal Hugo")));
    assert_eq!(verbs("Anne"), Vec::<String>::new());
}

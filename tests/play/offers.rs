//! What is offered as ready to send, or hinted at as good, would be accepted.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Offer, Play, Update};

const PCS: &str = "Anne> pc Anne: brave, quick, kind\nBruno> pc Bruno: slow, wise, tall";

fn ready(offers: impl IntoIterator<Item = Offer>) -> Vec<String> {
    offers.into_iter().filter(|offer| offer.ready).map(|offer| offer.line).collect()
}

fn on_a_panel(evening: &mut Evening, name: &str) -> Vec<String> {
    let panel = evening.panel("GM", name, "");
    let rows = panel.sections.into_iter().flat_map(|section| section.rows);
    ready(rows.flat_map(|row| row.offers).chain(panel.offers))
}

fn with_a_refusal(evening: &mut Evening, line: &str, ask_first: bool) -> Vec<String> {
    let play = Play { ask_first, ..evening.next_play("Anne", line) };
    evening.send("Anne", play);
    match evening.clients["Anne"].heard.last() {
        Some(Update::Refused(refused)) => ready(refused.offers.clone()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_seat_s_last_act_is_offered_for_taking_back_only_once_there_is_one() {
    let mut evening = Evening::with_gm();
    evening.join("Dora");
    let dora = evening.fresh_welcome("Dora").seat.unwrap().to_string();
    let is_offered = |evening: &mut Evening| {
        evening.panel("GM", "seat", &dora).offers.iter().any(|offer| offer.line == "undo Dora")
    };
    assert!(!is_offered(&mut evening));
    evening.does("Dora", "npc The Ferryman");
    assert!(is_offered(&mut evening));
}

#[test]
fn a_piped_sentence_is_offered_as_an_undo_only_if_that_would_work() {
    let mut evening: Evening = check(&format!("GM> npc Hugo\n{PCS}"));
    assert_eq!(with_a_refusal(&mut evening, "whoops, scratch that", false), ["undo"]);
    evening.does("Anne", "face The wall");
    assert_eq!(with_a_refusal(&mut evening, "whoops, scratch that", false), [""; 0]);
}

#[test]
fn of_two_readings_only_one_that_would_work_is_ready() {
    let mut evening: Evening = check(&format!("@table --no-gm\nGM> npc Hugo\n{PCS}"));
    let offers = with_a_refusal(&mut evening, "mark Hugo as dead", true);
    assert!(offers.len() == 1 && offers[0].starts_with("death Hugo"), "{offers:?}");
}

#[test]
fn the_map_offers_no_walk_to_a_hidden_place() {
    let mut evening: Evening =
        check("GM> place Inn\nGM> secret place Crypt\nGM> pc Guy: old, sly, rich");
    assert_eq!(on_a_panel(&mut evening, "map"), ["go Inn"]);
}

#[test]
fn no_ruling_is_offered_on_the_public_event_of_a_struck_card() {
    let mut evening: Evening = check(
        "GM> npc Hugo
        GM> npc Lise
        GM> secret fact Hugo: is afraid
        GM> possibility Hugo: rings the bell time=23:00 kills=Lise",
    );
    let has_a_ruling = |evening: &mut Evening| {
        let panels = ["night", "fates", "screen"].map(|name| on_a_panel(evening, name));
        panels.concat().iter().any(|line| line.starts_with("overrule Hugo"))
    };
    assert!(has_a_ruling(&mut evening));
    evening.does("GM", "strike Hugo");
    assert!(!has_a_ruling(&mut evening));
}

#[test]
fn a_pc_at_dawn_is_not_offered_a_wait_nor_one_with_no_road_a_flight() {
    let mut evening: Evening = check(&format!(
        "@table --no-gm
        GM> place Inn
        GM> npc Lise
        GM> wolf Grey
        {PCS}
        GM> move Anne: Inn
        GM> move Bruno: Inn
        GM> move Lise: Inn
        GM> possibility Lise: is attacked at=Inn time=22:00 by=Grey kills=Lise
        GM> rule hard-night on
        Anne> wait dawn
        Bruno> wait 22:30"
    ));
    for seat in ["Anne", "Bruno"] {
        let offers = ready(evening.clients[seat].status.offers.clone());
        let is_hopeless = |line: &String| line.starts_with("wait") || line.starts_with("flee");
        assert!(
            offers.contains(&"daybreak".into()) && !offers.iter().any(is_hopeless),
            "{offers:?}"
        );
    }
    evening.does("Bruno", "daybreak");
}

#[test]
fn last_night_plays_again_though_its_places_have_been_struck() {
    check::<Evening>(&format!(
        "GM> place Inn
        {PCS}
        GM> move Anne: Inn
        GM> death Anne: drowned at=Inn time=21:00
        GM> loop
        GM> strike Inn
        GM> same all
        + Anne dies"
    ));
}

#[test]
fn a_real_die_that_a_list_cannot_take_is_refused_before_enter() {
    let mut evening: Evening = check("GM> rule own-dice on\nGM> list Weather: rain; fog");
    let hint = evening.hint("GM", "prompt weather rolled=15");
    assert!(hint.refused && hint.text.contains("1 to 2"), "{hint:?}");
    assert!(!evening.hint("GM", "prompt weather rolled=2").refused);
    assert!(evening.hint("GM", "prompt rolled=2").text.contains("Name the one"));
}

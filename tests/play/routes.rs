//! Planning a night, rehearsing it, and playing it up to what is new.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Offer, Panel, plain};

const LAST_NIGHT: &str = "GM> rule own-dice on
    Anne> pc Anne: midwife, daughter Lise, keeps bees
    Bruno> pc Bruno: quarryman, a bad knee, a loud voice
    GM> place Inn
    GM> place Farm
    GM> place Mill
    GM> road inn: farm minutes=30
    GM> road inn: mill minutes=20
    GM> npc Lise
    GM> npc The Miller
    GM> wolf Long-Shanks
    GM> thing Shotgun
    GM> thing Lantern
    GM> move Anne: inn
    GM> move Bruno: inn
    GM> move Lise: farm
    GM> move miller: mill
    GM> give shotgun: Anne
    GM> give lantern: mill
    GM> problem Defend the farm
    GM> problem Hold the loft
    GM> p Lise: is taken time=21:00 at=farm kills=Lise unless=Defend the farm won
    GM> p miller: is taken time=21:10 at=mill kills=miller unless=Hold the loft won
    Anne> go farm
    Anne> face Defend the farm d6: with the shotgun rolled=5";
const LOOP: &str = "GM> time dawn\nGM> loop";

fn town(parts: &[&str]) -> Evening {
    check(&[&[LAST_NIGHT], parts].concat().join("\n"))
}

fn offers(panel: &Panel) -> Vec<Offer> {
    let rows = panel.sections.iter().flat_map(|section| &section.rows);
    rows.flat_map(|row| &row.offers).chain(&panel.offers).cloned().collect()
}

#[test]
fn each_kind_of_clash_is_marked_on_its_own_step() {
    let mut evening = town(&[
        "Bruno> face Bar the door d6 with=miller rolled=6",
        LOOP,
        "Anne> route give shotgun to Bruno; wait 20:40; go farm; face Defend the farm
        Bruno> route Bruno: face Bar the door; go mill; take lantern
        Anne> route Anne: go mill; take lantern before=2",
    ]);
    let board = evening.panel("Anne", "night", "plan").chart.unwrap();
    let steps =
        board.lanes.iter().flat_map(|lane| &lane.steps).filter(|step| !step.clash.is_empty());
    let clashes = Vec::from_iter(
        steps.map(|step| format!("{} {}: {}", step.time, step.label, plain(&step.clash))),
    );
    assert_eq!(
        clashes,
        [
            "21:30 Defend the farm: in doubt: it needs Shotgun, which Bruno has, and 30 min late for Lise at 21:00",
            "20:00 Bar the door: elsewhere: The Miller is at Mill",
            "20:20 take Lantern: impossible: Anne has Lantern then",
        ]
    );
}

#[test]
fn an_impossible_step_is_refused_with_its_cause() {
    town(&[
        LOOP,
        "Bruno> route Bruno: take lantern
          refused
          + Lantern is at Mill, and Bruno is at Inn
        Bruno> route Bruno: give shotgun to Anne
          refused
          + Bruno does not have Shotgun
        Bruno> route Bruno: take shotgun
          refused
          + Anne has Shotgun
        Bruno> route Bruno: face Defend the farm
          refused
          + it is faced at Farm
        Bruno> route Bruno: wait 05:50; go farm
          refused
          + after dawn
        Bruno> route Bruno: dance
          refused
          + \"dance\" is not a step
        Bruno> route Bruno night=2
          refused
          + from 1 to 1
        Bruno> route Anne: go mill
          refused
        Bruno> route
          + Bruno: stays put",
    ]);
}

#[test]
fn a_route_has_at_most_a_hundred_steps() {
    let mut evening = town(&[LOOP]);
    evening.does("Bruno", &format!("route Bruno: {}", ["go inn"; 100].join("; ")));
    assert!(
        evening.play("Bruno", "route Bruno: go inn step=new").text.contains("at most 100 steps")
    );
}

#[test]
fn things_change_hands_before_anybody_leaves() {
    town(&[
        LOOP,
        "Bruno> route Bruno: go farm; face Defend the farm
        Anne> route Anne: give shotgun to Bruno
        GM> same all
          + Bruno reaches Farm and faces Defend the farm: locked, acceptable
          - stops at
        Anne> fates
          + 1 of 2 live",
    ]);
}

#[test]
fn the_routes_stop_for_a_roll_a_doubt_and_an_impossible_step_and_then_go_on() {
    town(&[
        LOOP,
        "Bruno> route Bruno: go mill; face Hold the loft d6; wait 22:00; take lantern
        Bruno> same all
          refused
        GM> same all
          + stops at 20:20
          + next: face Hold the loft d6 as=Bruno
        Bruno> face Hold the loft d6 rolled=6
        GM> give shotgun: inn time=20:20
        GM> give lantern: Long-Shanks
        GM> same all
          + stops at 20:30
          + in doubt
          + Shotgun
        GM> outcome it holds band=acceptable
        GM> same all
          + stops at 22:00
          + Long-Shanks has Lantern
          + prevented
        GM> route Bruno drop=4
        GM> same all
          - stops at
          + Dawn comes
        Anne> fates
          + 2 of 2 live",
    ]);
}

#[test]
fn playing_the_routes_is_one_act_with_one_undo() {
    let mut evening = town(&[LOOP, "Bruno> route Bruno: go mill; take lantern; go farm"]);
    let before = garou_hub::trial::snapshot(evening.hub());
    evening.does("GM", "same all");
    evening.does("GM", "undo");
    assert_eq!(garou_hub::trial::snapshot(evening.hub()), before);
    evening.does("Bruno", "undo");
    assert!(evening.does("Bruno", "route").contains("Bruno: stays put"));
}

#[test]
fn a_step_done_by_hand_is_passed_over() {
    town(&[
        LOOP,
        "Bruno> route Bruno: go mill; take lantern; go inn; go mill
        Bruno> go mill
        GM> same all until=20:30
          + Bruno takes Lantern and sets out for Inn
        GM> same all
          + 21:00  Bruno reaches Mill",
    ]);
}

#[test]
fn a_lock_kills_again_and_last_night_s_death_needs_its_place() {
    town(&[
        "GM> death long: shot by=Anne\nGM> time 22:00\nBruno> death Bruno: the roof falls",
        LOOP,
        "Anne> route Anne: go farm; face Defend the farm
        Anne> rehearse
          + Long-Shanks dies at 20:30
          + Bruno dies at 22:00
        Bruno> route Bruno: go mill before=1
        Bruno> rehearse
          - Bruno dies
        GM> same all
          + kills Long-Shanks
        Anne> show long
          + dead",
    ]);
}

#[test]
fn between_nights_the_board_is_for_the_next() {
    town(&["GM> time dawn
        Bruno> route Bruno: go mill; face Hold the loft d6
          + 2 of 2 live
        Bruno> rehearse
          + d6 wins 50 % (94 % with traits). If lost, The Miller dies
        GM> same all
          refused
        GM> loop
        GM> same all
          + stops at 20:20"]);
}

#[test]
fn a_secret_stops_the_routes_only_where_it_would_kill_or_hurt() {
    let mut evening = town(&[
        "GM> secret p farm: the sneezewort stirs time=22:00 at=farm",
        LOOP,
        "GM> secret p Lise: drinks the sneezewort time=23:00 kills=Lise",
    ]);
    assert!(evening.hint("GM", "same all").text.contains("stops at 23:00, for Anne"));
    assert!(evening.does("GM", "same all").contains("next: reveal Lise line=s1"));
    assert!(evening.does("GM", "same all").contains("Dawn comes"));
    assert!(!format!("{:?}", evening.clients["Anne"].heard).contains("sneezewort"));
}

#[test]
fn every_choice_on_the_board_is_accepted_and_a_stale_one_is_not() {
    let mut evening = town(&[
        LOOP,
        "Anne> route Anne: go mill; take lantern; give lantern to miller; wait 21:00; go farm; face Defend the farm",
    ]);
    let lane = evening.panel("Anne", "night", "plan").chart.unwrap().lanes.remove(0);
    let places = lane.steps.iter().map(|step| &step.choices).chain([&lane.choices]);
    let all =
        Vec::from_iter(places.flat_map(|words| offers(&evening.panel("Anne", "choices", words))));
    assert!(all.len() > 100, "{}", all.len());
    for offer in &all {
        let said = evening.take("Anne", offer);
        assert!(said.accepted, "{}: {}", offer.line, said.text);
        evening.does("Anne", "undo");
    }
    let drop = all.iter().find(|offer| offer.line.ends_with("drop=2")).unwrap();
    assert!(evening.take("Anne", drop).accepted);
    assert!(evening.take("Anne", drop).text.contains("has changed since"));
    assert!(offers(&evening.panel("Bruno", "choices", &lane.choices)).is_empty());
}

#[test]
fn a_night_is_replayed_along_its_roads_with_its_dead() {
    let mut evening = town(&["Anne> go mill\nGM> secret death Lise: poison time=23:00", LOOP]);
    let mut figure = |seat: &str, name: &str| {
        let replay = evening.panel(seat, "night", "1").replay.unwrap();
        replay.figures.into_iter().find(|figure| figure.name == name).unwrap()
    };
    let minutes = Vec::from_iter(figure("Anne", "Anne").path.iter().map(|point| point.minute));
    assert_eq!(minutes, [0, 30, 60, 80], "by way of the inn");
    assert_eq!(figure("Anne", "The Miller").dies, Some(70));
    assert_eq!(figure("Anne", "Lise").dies, Some(600), "found dead at dawn");
    assert_eq!((figure("GM", "Lise").dies, figure("GM", "Lise").secret), (Some(180), true));
}

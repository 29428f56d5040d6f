//! What a glance shows: the scene, the first three moves, the tabs, and the night's chart.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use crate::harness::towns;
use garou_packs::Size;
use garou_protocol::{Chart, Offer, Play, Request, Scene, Update, plain};

fn town(script: &str) -> Evening {
    check(&format!(
        "GM> rule own-dice on
        Anne> pc Anne: midwife, daughter Lise, keeps bees
        Bruno> pc Bruno: quarryman, a bad knee, a loud voice
        GM> place Farm
        GM> place Inn
        GM> npc Lise
        GM> wolf Scar
        GM> move Lise: Farm
        GM> move Anne: Farm
        GM> move Bruno: Inn
        {script}"
    ))
}

const ATTACK: &str = "GM> time 21:00\nGM> attack Scar: Lise";

fn in_sight(evening: &Evening, seat: &str) -> Vec<Offer> {
    evening.clients[seat].status.offers.iter().take(3).cloned().collect()
}

fn labels(evening: &Evening, seat: &str) -> Vec<String> {
    in_sight(evening, seat).into_iter().map(|offer| offer.label).collect()
}

fn scene(evening: &Evening, seat: &str) -> Scene {
    evening.clients[seat].status.scene.clone().unwrap()
}

fn faces(scene: &Scene) -> Vec<&str> {
    scene.here.iter().map(|presence| &*presence.name).collect()
}

fn tabs(evening: &Evening, seat: &str) -> Vec<String> {
    evening.clients[seat].status.tabs.iter().map(|tab| tab.title.clone()).collect()
}

/// Each step as its time, its kind, and whether it is past.
fn steps(chart: &Chart) -> Vec<String> {
    let mut steps = Vec::from_iter(chart.lanes.iter().flat_map(|lane| &lane.steps));
    steps.sort_by_key(|step| step.starts);
    let when = |is_done| if is_done { "past" } else { "ahead" };
    steps.iter().map(|step| format!("{} {} {}", step.time, step.kind, when(step.done))).collect()
}

#[test]
fn an_attack_is_the_scene_of_whoever_is_there_and_of_the_gm() {
    let evening = town(ATTACK);
    let farm = scene(&evening, "Anne");
    assert_eq!((&*farm.title, farm.danger), ("Farm", true));
    assert_eq!(faces(&farm), ["Scar", "Lise"]);
    assert_eq!(faces(&scene(&evening, "GM")), ["Scar", "Anne", "Lise"]);

    let inn = scene(&evening, "Bruno");
    assert_eq!((&*inn.title, inn.danger), ("Inn", false));
    assert_eq!(evening.clients["Bruno"].status.waits_for, "Waiting for Anne");
}

#[test]
fn a_secret_is_in_the_gm_s_scene_alone() {
    let evening = town("GM> secret move Scar: Farm\nGM> move Anne: Inn\nGM> move Anne: Farm");
    assert_eq!(faces(&scene(&evening, "Anne")), ["Lise"]);
    let behind_the_screen = scene(&evening, "GM");
    assert!(behind_the_screen.here.iter().any(|one| one.name == "Scar" && one.secret));
}

#[test]
fn a_scene_remembers_who_died_there_last_night() {
    let evening = town(&format!("{ATTACK}\nGM> time dawn\nGM> loop"));
    assert_eq!(plain(&scene(&evening, "Anne").memory), "Last night Lise died here at 21:00.");
    assert!(scene(&evening, "Bruno").memory.is_empty());
}

#[test]
fn a_roll_that_waits_leads_the_moves_with_what_hangs_on_it() {
    let evening = town(ATTACK);
    let moves = in_sight(&evening, "Anne");
    assert_eq!(Vec::from_iter(moves.iter().map(|offer| &*offer.dice)), ["d4", "d6", "d8"]);
    assert!(moves[1].note.contains("saves Lise 50 %"), "{}", moves[1].note);
    assert!(in_sight(&evening, "Bruno").iter().all(|offer| offer.verb != "death"));
}

#[test]
fn a_move_that_may_kill_its_pc_says_on_which_faces() {
    let evening = town("GM> time 21:00\nGM> attack Scar: Anne");
    let note = &in_sight(&evening, "Anne")[1].note;
    assert!(note.ends_with("wins 50 %; 1 to 3 kills you"), "{note}");
}

#[test]
fn a_lost_roll_offers_traits_and_keeping_it_and_a_won_one_is_kept_first() {
    let lost = town(&format!("{ATTACK}\nAnne> face d6 rolled=2"));
    let verbs = |evening| Vec::from_iter(in_sight(evening, "Anne").into_iter().map(|it| it.verb));
    assert_eq!(verbs(&lost), ["trait", "trait", "keep"]);
    assert!(in_sight(&lost, "Anne")[2].note.ends_with("Lise dies"));
    let lends = |evening| in_sight(evening, "Bruno").iter().position(|offer| offer.verb == "trait");
    assert_eq!(lends(&lost), None, "he is at the inn");
    let together = town(&format!("GM> move Bruno: Farm\n{ATTACK}\nAnne> face d6 rolled=2"));
    assert_eq!(lends(&together), Some(2));
    assert!(in_sight(&lost, "GM")[0].label.contains("Lise dies"));

    let won = town(&format!("{ATTACK}\nAnne> face d6 rolled=4"));
    assert_eq!(verbs(&won), ["keep", "trait", "trait"]);
    assert!(in_sight(&won, "Anne")[0].note.ends_with("Lise lives"));
    let mut all = Vec::from_iter(won.clients["GM"].status.offers.iter().map(|it| &it.label));
    let offered = all.len();
    all.sort();
    all.dedup();
    assert_eq!(all.len(), offered, "no move is offered twice");
}

#[test]
fn a_clue_that_is_earned_is_the_gm_s_first_move_and_needs_no_second_key() {
    let mut evening = town("GM> secret Inn: the cellar door is clawed\nBruno> investigate Inn");
    let give = in_sight(&evening, "GM").remove(0);
    assert_eq!(give.note, "\"the cellar door is clawed\"");

    let play = evening.next_play("GM", &give.line);
    let play = Play { ask_first: true, target: give.target, ..play };
    let answers = evening.request("GM", Request::Play(play));
    assert!(answers.iter().any(|update| matches!(update, Update::Done(_))), "{answers:?}");
    assert!(evening.does("Bruno", "show Inn").contains("clawed"));
    assert!(evening.clients["GM"].status.waiting.is_empty());
}

#[test]
fn a_clue_for_one_player_waits_only_until_they_next_act() {
    let mut evening = town("GM> secret Inn: the cellar door is clawed\nBruno> investigate Inn");
    let in_private = in_sight(&evening, "GM").remove(1);
    assert!(evening.take("GM", &in_private).accepted);
    assert_eq!(evening.clients["Bruno"].status.waiting.len(), 1);
    evening.does("Bruno", "go Farm");
    assert!(evening.clients["Bruno"].status.waiting.is_empty());
}

#[test]
fn a_clue_stops_waiting_once_it_is_answered_by_hand_or_taken_back() {
    let waits = |evening: &Evening| evening.clients["GM"].status.waiting.len();
    let mut evening = town("Bruno> investigate Inn");
    assert_eq!(waits(&evening), 1);
    evening.does("Bruno", "undo");
    assert_eq!(waits(&evening), 0);
    evening.does("Bruno", "investigate Inn");
    evening.does("GM", "fact Inn: nothing but spilt wine");
    assert_eq!(waits(&evening), 0);
}

#[test]
fn revealing_a_killing_to_a_witness_shows_its_doer_and_says_so_first() {
    let mut evening = town(
        "GM> move Anne: Inn\nGM> time 21:00\nGM> secret death Lise: killed by=Scar
        GM> time dawn\nGM> loop\nGM> move Anne: Farm\nGM> time 22:00",
    );
    let reveal = in_sight(&evening, "GM").remove(0);
    assert_eq!(reveal.note, "everybody learns of Lise: killed, by Scar");
    assert!(evening.take("GM", &reveal).accepted);
    assert_eq!(faces(&scene(&evening, "Anne"))[0], "Scar");
    assert!(evening.does("Anne", "log").contains("what is to come at 21:00"));
    assert!(in_sight(&evening, "Anne")[1].note.contains("saves Lise 50 %"));
}

#[test]
fn a_pc_who_has_played_ahead_to_their_death_is_alive_in_the_others_scene() {
    let evening = town(
        "GM> move Bruno: Farm\nGM> time 21:00\nGM> death Anne: falls
        GM> time dawn\nGM> loop\nAnne> same",
    );
    assert!(scene(&evening, "Bruno").here.iter().all(|other| !other.dead));
    let pcs = &evening.clients["Bruno"].status.pcs;
    assert_eq!(pcs.iter().find(|pc| pc.name == "Anne").unwrap().doing, "dies at 21:00");
}

#[test]
fn a_tab_and_a_gauge_come_once_they_are_used() {
    let has_a_surge = |evening: &Evening| {
        evening.clients["Anne"].status.gauges.iter().any(|gauge| gauge.name == "surge")
    };
    let mut evening: Evening = check("Anne> pc Anne: midwife, daughter Lise, keeps bees");
    assert_eq!(tabs(&evening, "Anne"), ["Town"]);
    evening.does("GM", "time 21:00");
    assert_eq!(tabs(&evening, "Anne"), ["Town", "Night"]);
    assert!(!has_a_surge(&evening));
    evening.does("GM", "ask Is the door locked?");
    assert_eq!(tabs(&evening, "Anne"), ["Town", "Night", "Threads"]);
    assert!(has_a_surge(&evening));
}

#[test]
fn the_chart_has_what_happened_and_then_what_is_to_come() {
    let mut evening = town(&format!("{ATTACK}\nAnne> face d6 rolled=2\nGM> time dawn"));
    let first = evening.panel("Bruno", "night", "").chart.unwrap();
    assert!(steps(&first).ends_with(&["21:00 face past".into(), "21:00 death past".into()]));
    let notes = Vec::from_iter(first.nights.iter().map(|night| &*night.words));
    assert_eq!(notes, ["1", "plan"]);

    let plan = evening.panel("Bruno", "night", "plan").chart.unwrap();
    assert!(steps(&plan).contains(&"21:00 death ahead".into()), "{:?}", steps(&plan));
    evening.does("GM", "loop");
    let tonight = evening.panel("Bruno", "night", "");
    assert_eq!(steps(tonight.chart.as_ref().unwrap()), steps(&plan));
    let locks = tonight.sections.iter().find(|section| section.name == "locks").unwrap();
    assert!(plain(&locks.rows[0].text).contains("locked bad"));
    assert_eq!(steps(&evening.panel("Bruno", "night", "1").chart.unwrap()), steps(&first));
}

#[test]
fn a_newcomer_plays_in_two_moves_and_marks_a_suspect_with_one() {
    let mut evening = towns::laid(&towns::town(3, Size::Small, 1), 1);
    evening.join("Anne");
    assert_eq!(labels(&evening, "Anne")[0], "play as Anne");
    for _ in 0..2 {
        let first = in_sight(&evening, "Anne").remove(0);
        assert!(first.ready && !first.note.is_empty(), "{first:?}");
        assert!(evening.take("Anne", &first).accepted);
    }

    for expected in ["no", "yes", ""] {
        let mark = |evening: &mut Evening| {
            evening.panel("Anne", "notebook", "").grid.unwrap().rows.remove(0).marks.remove(0)
        };
        let tap = mark(&mut evening).offers.remove(0);
        assert!(evening.take("Anne", &tap).accepted);
        assert_eq!(mark(&mut evening).opinion, expected);
    }
}

#[test]
fn the_briefing_comes_back_for_the_gm_alone() {
    let options = garou_hub::Options { pack: Some("saint-aubrac".into()), ..Default::default() };
    let mut evening = Evening::new(&options, 1);
    let briefing = evening.does("GM", "briefing");
    let screen = evening.panel("GM", "screen", "");
    let section = screen.sections.iter().find(|section| section.name == "briefing").unwrap();
    assert!(briefing.contains(&plain(&section.rows[0].text)));

    assert!(!evening.play("Anne", "briefing").accepted);
    let players = evening.panel("Anne", "screen", "");
    assert!(players.sections.iter().all(|section| section.name != "briefing"));
}

#[test]
fn a_corrected_typo_leaves_its_card_and_a_loose_note_can_be_corrected() {
    let mut evening = town("Anne> fact Inn: has a celar\nAnne> note: ask abuot the bell");
    evening.does("Anne", "edit Inn: has a cellar line=1");
    let inn = evening.clients["Bruno"].cards.values().find(|card| card.name == "Inn").unwrap();
    assert_eq!(plain(&inn.rows[0].text), "has a cellar");

    let note = |evening: &Evening| {
        let notes = evening.clients["Anne"].cards.values().find(|card| card.kind == "notes");
        notes.unwrap().clone()
    };
    let before = note(&evening);
    let line = evening.panel("Anne", "line", &format!("{}/{}", before.id, before.rows[0].number));
    evening.does("Anne", &line.offers[0].line.replace("abuot", "about"));
    let texts = Vec::from_iter(note(&evening).rows.iter().map(|row| plain(&row.text)));
    assert_eq!(texts, ["ask about the bell"]);
}

#[test]
fn one_seat_s_review_waits_through_another_s_scene() {
    let mut evening = Evening::with_no_gm();
    evening.join("Anne");
    evening.does("Bruno", "thread Who rang the bell?");
    for (seat, line) in
        [("Anne", "scene The well"), ("Anne", "cut"), ("Bruno", "scene The inn"), ("Bruno", "cut")]
    {
        evening.does(seat, line);
    }
    for seat in ["Anne", "Bruno"] {
        let waiting = &evening.clients[seat].status.waiting;
        assert!(waiting.iter().any(|pending| pending.kind == "review"), "{seat}");
    }
}

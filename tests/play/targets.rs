//! An act lands on what it was meant for, or nowhere.

use crate::harness::memory::{Evening, worded};
use crate::harness::script::check;
use garou_protocol::{Offer, Play, Request, Update, WantedPanel};

const AT_THE_GATE: &str = "GM> rule own-dice on
    Anne> pc Ada: midwife, bees, a lamp
    Bruno> pc Ben: quarryman, a knee, a brother
    Carla> pc Cleo";

fn send(evening: &mut Evening, seat: &str, line: &str, target: &str) -> String {
    let play = Play { target: target.into(), ..evening.next_play(seat, line) };
    evening.request(seat, Request::Play(play)).iter().map(worded).collect()
}

fn take(evening: &mut Evening, seat: &str, offer: &Offer, rest: &str) -> String {
    send(evening, seat, &format!("{}{rest}", offer.line), &offer.target)
}

fn offered(evening: &Evening, seat: &str, label: &str) -> Offer {
    let Some(Update::Done(done)) = evening.clients[seat].heard.last() else { panic!() };
    done.offers.iter().find(|offer| offer.label.starts_with(label)).unwrap().clone()
}

fn seen(evening: &Evening, seat: &str) -> String {
    evening.clients[seat].status.target.clone()
}

#[track_caller]
fn assert_has(text: &str, piece: &str) {
    assert!(text.contains(piece), "no \"{piece}\" in:\n{text}");
}

#[test]
fn a_trait_s_button_names_its_roll() {
    let mut evening: Evening =
        check(&format!("{AT_THE_GATE}\nBruno> face Mill d8 rolled=2\nAnne> face Gate d6 rolled=1"));
    let offers = evening.clients["Bruno"].status.pcs[0].traits[0].offers.clone();
    let labels = Vec::from_iter(offers.iter().map(|offer| offer.label.as_str()));
    assert_eq!(labels, ["reroll the d8 on Mill", "lend to Ada: d6 on Gate"]);
    // A client that sends no targets has only the line.
    assert_has(&evening.does("Bruno", &offers[1].line), "lends quarryman to Ada  d6");
}

#[test]
fn a_held_act_is_refused_once_its_roll_iteration_scene_or_answer_has_gone() {
    for (before, since, held, reason) in [
        (
            "Bruno> face Mill d6 rolled=1",
            "Bruno> keep\nCarla> face Gate d6 rolled=1",
            "trait bees",
            "Ben's roll on Mill",
        ),
        (
            "Anne> face Mill d6 rolled=1",
            "GM> face Gate d6 as=Ada rolled=1",
            "outcome drowned",
            "Ada's roll on Mill",
        ),
        ("", "GM> loop", "face Gate d6", "meant for night 1"),
        ("", "GM> loop", "death Ada: eaten", "meant for night 1"),
        ("GM> scene Dusk", "GM> cut\nGM> scene Dawn", "mark fog", "scene has changed"),
        ("", "GM> scene Dawn", "scene when=later", "scene has changed"),
        ("GM> ask Is it dark?", "GM> undo", "because the lamp broke", "taken back"),
    ] {
        let mut evening: Evening = check(&format!("{AT_THE_GATE}\n{before}"));
        let target = seen(&evening, "Anne");
        for (seat, line) in since.lines().filter_map(|line| line.split_once("> ")) {
            evening.does(seat, line);
        }
        let said = send(&mut evening, "Anne", held, &target);
        assert!(said.starts_with("error: ") && said.contains(reason), "{held}: {said}");
    }
}

#[test]
fn a_client_that_types_ahead_of_its_own_news_is_not_refused() {
    let mut evening: Evening = check(&format!("{AT_THE_GATE}\nGM> pc Gus: a, b, c"));
    let target = seen(&evening, "GM");
    for line in [
        "face Gate d6 rolled=1",
        "trait a",
        "keep",
        "loop",
        "face Gate d8 rolled=1",
        "trait a",
        "outcome in",
        "ask Is it?",
        "because so",
        "scene Dusk",
        "mark fog",
        "cut",
    ] {
        let said = send(&mut evening, "GM", line, &target);
        assert!(!said.contains("error: "), "{line}: {said}");
    }
}

#[test]
fn a_reason_and_a_dropped_twist_go_to_the_answer_that_they_were_offered_for() {
    let mut evening: Evening =
        check(&format!("{AT_THE_GATE}\nAnne> ask Is it locked? rolled=100 twist=11"));
    let why = offered(&evening, "Anne", "say why");
    let ignore = offered(&evening, "Anne", "ignore");
    evening.does("Bruno", "ask Is the moon up? rolled=100 twist=12");
    let target = seen(&evening, "Anne");
    send(&mut evening, "Anne", "ask Is it late? rolled=60", &target);
    assert_has(
        &take(&mut evening, "Anne", &why, "of the key"),
        "adds to \"Is it locked?\": because of the key",
    );
    assert_has(&take(&mut evening, "Anne", &ignore, ""), "drops the twist Limelit");
    assert_has(&evening.does("Anne", "answers"), "Is it locked?  Yes  because of the key");
}

#[test]
fn starting_a_scene_on_a_thread_never_rewrites_the_running_one() {
    let mut evening: Evening = check("Anne> thread The crypt\nGM> scene Dusk");
    let wanted = Request::Panel(WantedPanel { name: "threads".into(), ..WantedPanel::default() });
    let [Update::Panel(panel)] = evening.request("Anne", wanted) else { panic!() };
    let mut offers =
        panel.sections.iter().flat_map(|section| &section.rows).flat_map(|row| &row.offers);
    let start = offers.find(|offer| offer.label == "start a scene on it").unwrap().clone();
    assert_has(&take(&mut evening, "Anne", &start, ""), "error: Dusk is still running");
    evening.does("GM", "cut");
    assert_has(
        &take(&mut evening, "Anne", &start, ""),
        "fades in on The crypt (scene 2): on The crypt",
    );
}

#[test]
fn a_whole_name_wins_over_the_start_of_another_kind_s() {
    check::<Evening>(
        "GM> npc The Gatekeeper
         GM> problem The gate
         GM> rename The gate: The door
           + renames the problem The gate
         GM> rename The gate: The Porter
           + renames The Gatekeeper",
    );
}

#[test]
fn a_struck_candidate_keeps_their_name() {
    check::<Evening>(
        "@table --no-gm
         Anne> npc Hugo
         Anne> npc Odile
         Anne> wolf Grey
         Anne> deal Grey: Hugo, Odile
         Anne> strike Hugo
         Anne> strike Odile
         Anne> unmask Grey
           - a struck card
         Anne> show Grey
           + clipped to
           - a struck card
         Anne> recap
           + Grey is
           - a struck card",
    );
}

#[test]
fn a_line_is_revealed_once_and_the_gm_sees_who_knows_it() {
    for making in ["npc Hugo", "secret npc Hugo"] {
        let mut evening: Evening = check(&format!(
            "Anne> pc Ada
             GM> {making}
             GM> secret Hugo: hides a bite
             GM> reveal Hugo line=s1 to=Anne
             GM> reveal Hugo line=s1 to=Anne
               refused
               + Anne has been shown that already
             GM> show Hugo
               + hides a bite  known to Anne
             GM> reveal Hugo line=s1"
        ));
        for seat in ["Anne", "GM"] {
            assert_eq!(
                evening.does(seat, "show Hugo").matches("hides a bite").count(),
                1,
                "{making}"
            );
        }
    }
}

#[test]
fn a_revealed_place_lies_where_the_gm_had_it() {
    let mut evening: Evening = check(
        "GM> place Mill
         GM> place Farm
         GM> secret place Crypt
         GM> secret place Lair
         GM> map Crypt: north of Mill
         GM> secret map Farm: east of Crypt
         GM> map Lair: west of Crypt
         GM> reveal Crypt
         Anne> map
           + Crypt, north of Mill
           + Farm, east of Crypt
           - Lair
         GM> reveal Lair",
    );
    assert_eq!(evening.does("Anne", "map"), evening.does("GM", "map"));
}

#[test]
fn under_tapestry_nobody_s_consent_is_skipped() {
    check::<Evening>(
        "@table --no-gm --pack crge
         Anne> rule tapestry on
         Anne> pc Ada
         Bruno> pc Ben
         Carla> pc Cleo
         Anne> scene Dusk without=Ben
           refused
           + Only Ben's player
         Anne> next without=Ben
           refused
         Anne> scene Dusk
         Anne> scene without=Ben, Cleo
           refused
         Anne> out as=Ben
           refused
         Bruno> out
         Bruno> object the desk
         Carla> done
           + objection of Bruno
           - may cut
         Anne> pass
           + to Carla",
    );
}

#[test]
fn a_dropped_twist_takes_its_set_up_along_and_nothing_else() {
    check::<Evening>(
        "GM> rule own-dice on
         GM> place Mill
         GM> next an ambush
         GM> ask Is it? rolled=100 twist=3
           + next stage=conflict
         GM> next stage=conflict
         GM> next at=Mill
         GM> ignore
           + what was set up for it
         GM> scene Dusk
           + knowledge stage, at Mill
           + an ambush",
    );
}

#[test]
fn the_loom_never_answers_for_the_seal() {
    check::<Evening>(
        "@table --no-gm
         Anne> npc Thibaut Marcoux
         Anne> npc Odile
         Anne> wolf Grey-Muzzle
         Anne> deal Grey: Thibaut, Odile
         Anne> ask Is Thibaut Grey-Muzzle?
           refused
           + next: suspect Grey-Muzzle: Thibaut Marcoux
         Anne> ask Is Thibaut afraid of Grey-Muzzle?
           + Loom says
         Anne> unmask Grey
         Anne> ask Is Grey-Muzzle really Odile?
           refused
           + The seal is open",
    );
}

#[test]
fn a_remembered_answer_says_where_it_is_from_and_odds_are_no_part_of_a_question() {
    let mut evening: Evening = check(
        "@table --no-gm --pack crge
         Anne> place Mill
         Anne> place Abbey
         Anne> scene Dusk at=Mill
         Anne> ask Is the door locked? odds=very likely
           + always even
           - odds=
         Anne> cut
         Anne> scene Dawn at=Abbey
         Anne> ask Is the door locked?
           + (from Dusk, at Mill)",
    );
    assert!(evening.hint("Anne", "ask Is the door locked?").offers[0].line.ends_with("again=yes"));
    let play = Play { ask_first: true, ..evening.next_play("Anne", "ask Is the door locked?") };
    assert!(matches!(evening.request("Anne", Request::Play(play)), [Update::Confirm(_)]));
}

#[test]
fn a_card_says_who_knows_a_line_by_their_present_name() {
    let evening: Evening = check(
        "Anne> pc Ada
         GM> npc Hugo
         GM> secret Hugo: hides a bite
         GM> reveal Hugo line=s1 to=Anne
         Anne> name Annette",
    );
    let held = format!("{:?}", evening.clients["GM"].cards);
    assert!(held.contains("known to Annette"), "{held}");
}

//! A ready-made town with no GM: its plot is sealed, and comes out only in play.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_hub::Options;
use garou_protocol::{Play, Request, Update};
use std::collections::BTreeSet;

const SUSPECTS: [&str; 6] = ["clement", "odette", "gaspard", "lenoir", "brissac", "thibaut"];

fn town(pack: &str, seed: u64) -> Evening {
    Evening::new(&Options { pack: Some(pack.into()), no_gm: true, ..Options::default() }, seed)
}

fn play(script: &str) {
    check::<Evening>(&format!("@table --no-gm --pack saint-aubrac\n{script}"));
}

#[test]
fn the_clock_brings_out_what_secretly_happens_and_it_then_happens_every_night() {
    play(
        "Anne> time 21:15
        @heard Anne
          - kills the dog
          - Bone-White
        Anne> time 21:30
          + Due at 21:30  Pim: Grey-Muzzle kills the dog and the flock, and corners him in the hut at The Sheepfold
          - Mother Agathe
        Anne> undo
          refused
        @crash
        Anne> loop
        Anne> time 22:00
          + Earlier, at 21:30  Pim: Grey-Muzzle kills the dog
        Anne> avert pim
        Anne> loop
        Anne> time 22:00
          - kills the dog
        Anne> time 2am
          + A new werewolf card comes to light: Bone-White. It is Father Clement,
        Anne> suspect bone: lenoir
          + asks whether Bone-White is Doctor Lenoir",
    );
}

#[test]
fn investigating_turns_up_one_clue_at_a_time_and_the_cards_that_it_names() {
    play(
        "Anne> show ice house
          refused
        Anne> investigate manor
          + The Ice House lies north of The Manor
          + A new place card comes to light: The Ice House
        Anne> undo
          refused
        Anne> map
          + The Ice House, north of The Manor
        Bruno> investigate ice
          + The den
          + There is more
          - Three sets of clothes
        Bruno> investigate ice
          + Three sets of clothes
        Anne> show ice
          + 2  Three sets of clothes
        Anne> investigate mill
          + One naked flame
        Anne> investigate mill
          + finds nothing new",
    );
}

#[test]
fn a_night_has_time_for_one_suspect() {
    play(
        "Anne> investigate odette
        Anne> strike odette line=3
        Anne> investigate gaspard
          refused
          + tonight's was about Odette Ferrand
        Anne> investigate pim
        Anne> loop
        Anne> investigate gaspard
        Anne> rule one-guess off
        Anne> investigate lenoir",
    );
}

#[test]
fn the_clues_point_at_whoever_the_seal_holds() {
    let mut casts = BTreeSet::new();
    for seed in 0..6 {
        let mut evening = town("saint-aubrac", seed);
        evening.does("Anne", "rule one-guess off");
        evening.does("Anne", "time dawn");
        let clues = SUSPECTS.map(|person| {
            [(); 2].map(|()| evening.does("Anne", &format!("investigate {person}"))).concat()
        });
        let tells = [("grey", "bandaged"), ("long", "aniseed"), ("bone", "saint's medal")];
        let cast = tells.map(|(wolf, tell)| {
            let person = SUSPECTS[clues.iter().position(|clue| clue.contains(tell)).unwrap()];
            assert!(evening.does("Anne", &format!("suspect {wolf}: {person}")).contains(": yes"));
            person
        });
        assert_eq!(BTreeSet::from(cast).len(), 3);
        casts.insert(cast);
    }
    assert!(casts.len() > 3);
}

#[test]
fn until_a_suspect_is_looked_into_no_byte_depends_on_the_draw() {
    let mut seals = BTreeSet::new();
    let mut heard = BTreeSet::new();
    for seed in 0..4 {
        let mut evening = town("saint-aubrac", seed);
        evening.join("Anne");
        evening.step([]);
        evening.clients.get_mut("Anne").unwrap().heard.clear();
        for line in ["investigate manor", "investigate ice", "time dawn", "loop", "export json"] {
            evening.does("Anne", line);
        }
        for person in SUSPECTS {
            evening.hint("Anne", &format!("investigate {person}"));
            evening.does("Anne", &format!("show {person}"));
        }
        let welcome = serde_json::to_value(evening.fresh_welcome("Anne")).unwrap();
        let sent = serde_json::to_string(&evening.clients["Anne"].heard).unwrap();
        heard.insert(sent.replace(welcome["token"].as_str().unwrap(), ""));
        seals.insert(evening.does("Anne", "unmask bone"));
    }
    assert_eq!(heard.len(), 1);
    assert!(seals.len() > 1);
}

#[test]
fn a_hint_says_nothing_of_what_is_sealed() {
    let mut evening = town("saint-aubrac", 1);
    let mut hint = |line: &str| evening.hint("Anne", line).text;
    assert_eq!(hint("time dawn"), "Anne sets the clock to 06:00");
    let with_a_clue = hint("investigate mill");
    let with_none = hint("investigate boar");
    assert_eq!(with_a_clue.replace("The Mill", "The Boar Gun"), with_none);
}

#[test]
fn every_hidden_card_of_the_built_in_towns_can_be_found() {
    for (pack, hidden) in [
        ("saint-aubrac", ["The Ice House", "Bone-White"]),
        ("cold-harbour", ["The Tide Book", "The Pilot"]),
    ] {
        let mut evening = town(pack, 1);
        evening.does("Anne", "rule one-guess off");
        evening.does("Anne", "time dawn");
        let names = |evening: &Evening| -> Vec<String> {
            evening.clients["Anne"].cards.values().map(|card| card.name.clone()).collect()
        };
        for name in names(&evening) {
            while !evening.does("Anne", &format!("investigate {name}")).contains("nothing new") {}
        }
        let found = names(&evening);
        assert!(hidden.iter().all(|name| found.contains(&name.to_string())), "{found:?}");
    }
}

#[test]
fn with_a_gm_investigating_lets_nothing_out() {
    check::<Evening>(
        "@table --pack saint-aubrac
        Anne> investigate mill
          + The GM says what turns up
        GM> time dawn
        @heard Anne
          - naked flame
          - Bone-White",
    );
}

#[test]
fn a_leap_into_hours_never_yet_reached_asks_first() {
    let mut evening = town("saint-aubrac", 1);
    for (line, asks) in
        [("time 5:00", true), ("time 22:00", false), ("time midnight", false), ("time 2:30", true)]
    {
        let play = Play { ask_first: true, ..evening.next_play("Anne", line) };
        let heard = evening.request("Anne", Request::Play(play));
        assert_eq!(matches!(heard, [Update::Confirm { .. }]), asks, "{line}");
    }
}

#[test]
fn a_hidden_card_joins_its_namesake_only_if_that_could_be_the_same_card() {
    play(
        "Anne> wolf Bone-White
        Anne> npc The Ice House
        Anne> time 2am
        Anne> suspect bone: lenoir
        Anne> unmask bone
        Anne> investigate manor
          + A new place card comes to light: The Ice House (2)
        Anne> investigate The Ice House
          + nothing new
        Anne> investigate ice 2
          + The den",
    );
    play(
        "Anne> wolf Bone-White
        Anne> identity bone: pim
        Anne> time 2am
          + comes to light: Bone-White (2)
        Anne> suspect bone 2: lenoir",
    );
}

#[test]
fn the_dead_find_no_clues() {
    play(
        "Anne> pc Anne: a, b, c
        Anne> death Anne: drowned
        Anne> investigate mill
          refused
        Anne> loop
        Anne> investigate mill",
    );
}

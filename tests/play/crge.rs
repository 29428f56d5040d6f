use crate::harness::memory::Evening;
use crate::harness::script::check;

fn play(script: &str) -> Evening {
    let setup = "@table --no-gm
        Anne> rule own-dice on
        Anne> pc Anne: midwife, daughter Lise, keeps bees
        Bruno> pc Bruno: quarryman, a bad knee, a loud voice
        Chloé> pc Chloé: clerk, reads Latin, a pistol
        Anne> place Abbey
        Anne> place Well
        Anne> npc Hugo
        Anne> thread The crypt
        Anne> thread The ledger";
    check(&format!("{setup}\n{script}"))
}

#[test]
fn each_answer_is_told_with_its_roll_and_the_surge() {
    let mut evening = play("");
    for (d100, answer) in [
        (100, "Yes, and unexpectedly (d100 100, surge 0)"),
        (96, "Yes, but (d100 96, surge 0)"),
        (90, "Yes, and (d100 90, surge 0)"),
        (60, "Yes (d100 60, surge 0)"),
        (10, "No, and (d100 10, surge 2)"),
        (5, "No, but (d100 5, surge 0)"),
        (1, "No, and unexpectedly (d100 1, surge 0)"),
        (40, "No (d100 40, surge 0)"),
    ] {
        let said =
            evening.does("Anne", &format!("ask Is it? again=yes stage=conflict rolled={d100}"));
        assert!(said.contains(&format!("Loom says {answer}")), "{said}");
    }
    assert!(evening.does("Anne", "status").contains("surge: 2\n"));
}

#[test]
fn every_twist_offers_lines_that_the_table_accepts() {
    let names = "Foreshadowing, Tying Off, To Conflict, Costume Change, Key Grip, To Knowledge, Framing, Set Change, Upstaged, Pattern Change, Limelit, Entering the Red, To Endings, Montage, Enter Stage Left, Cross-stitch, Six Degrees";
    for (number, name) in (1..).zip(names.split(", ")) {
        let mut evening = play("Anne> scene Dusk thread=crypt at=abbey");
        let said = evening.does("Anne", &format!("ask Is it? rolled=00 twist={number}"));
        assert!(said.contains(&format!("{name} (d20 {number})")), "{said}");
        let offer = said.lines().find_map(|line| line.strip_prefix("next: ")).unwrap();
        assert!(!offer.starts_with("ignore"), "{name} offers nothing of its own");
        evening.does(
            "Anne",
            &if offer.ends_with([' ', '=']) {
                format!("{offer}something")
            } else {
                offer.to_owned()
            },
        );
    }
}

#[test]
fn an_ignored_twist_leaves_its_answer_and_the_house_rules_switch_twists_off() {
    play(
        "Anne> ignore
          refused
        Anne> ask A? rolled=60
        Anne> ask B? rolled=99 twist=3
        Anne> ignore
        Anne> answers
          + B?  Yes
          - unexpectedly
        Anne> status
          + surge: 0
        Anne> rule twists off
        Anne> ask C? rolled=1
          + Loom says No (d100 1, surge 0)
        Anne> find B?
          + Yes",
    );
}

#[test]
fn the_gm_s_secret_questions_have_their_own_surge_and_memory() {
    check::<Evening>(
        "GM> rule own-dice on
        GM> secret ask Is Hugo lying? rolled=60
        GM> because he was there
          refused
        GM> secret because he was there
        GM> secret ask Is Odile? rolled=60
          + surge 2
        GM> secret ask is hugo lying
          + remembers
        Anne> ask Is Hugo lying? rolled=30
          + Loom says No (d100 30, surge 0)
        Anne> answers
          - Odile",
    );
}

#[test]
fn similar_questions_are_offered_while_one_is_typed() {
    let hint = play("Anne> ask Is the crypt door locked? rolled=60")
        .hint("Bruno", "ask was the crypt locked");
    assert_eq!(hint.offers[0].line, "ask Is the crypt door locked?");
}

#[test]
fn threads_keep_their_ancestry_and_an_ended_one_is_out_of_play() {
    play(
        "Anne> scene Dusk thread=crypt with=hugo
        Anne> stage conflict thread=crypt
        Anne> split crypt: The key, The bones
        Anne> show key
          + conflict stage
          + comes from: The crypt
          + people: Hugo
        Anne> resolve crypt
          refused
          + Follow The key or The bones
        Bruno> fold bones: ledger
        Bruno> rename ledger: The debts
        Bruno> fray key
        Anne> threads
          + The bones  folded into The debts
          + The key  frayed
        Anne> show crypt
          + scenes: Dusk
        Anne> split debts: A, B, C, D, E, F, G, H
          + about five is plenty",
    );
}

#[test]
fn turns_go_round_and_pass_over_absent_seats() {
    play(
        "Anne> scene One thread=crypt
        Bruno> scene Two
          refused
          + still running
        Anne> cut
        Chloé> scene Two
          refused
          + Bruno's
        @leave Bruno
        Chloé> scene Two
        Chloé> cut
        Anne> pass
          + to Chloé
        Bruno> order Bruno, Anne
        Bruno> scene One without=Bruno
          refused
        Bruno> scene One
          + One (scene 3)
        Anne> scenes
          + scene 2, Chloé's",
    );
}

#[test]
fn a_tapestry_scene_has_a_sidebar_and_a_deadline_that_falls_while_the_hub_is_off() {
    play(
        "Anne> scene The descent thread=crypt at=abbey with=hugo when=an hour later
        Anne> fade
          refused
          + rule tapestry on
        Anne> rule tapestry on
        Chloé> sidebar The books thread=ledger
          refused
        Chloé> out
        Chloé> sidebar The books thread=crypt
          refused
        Chloé> sidebar The books thread=ledger
        Chloé> ask Is a page missing? rolled=99 twist=3
          + mostly ignores
        Chloé> resolve ledger
          refused
        Chloé> scene at=well
          refused
        Chloé> done
          + ends the sidebar
        Anne> share hugo: Chloé
        Anne> fade
        Anne> say And another thing
          + You have faded
        Bruno> concede he drops the lantern and runs
        Anne> say Wait!
          - faded
        Anne> cut
          refused
          + Bruno
        Bruno> cut
          refused
        Anne> deadline 60
        Bruno> object I go back for the lantern
        @wait 61
        Anne> cut
          refused
          + Bruno objects
        Anne> deadline 120
        @wait 60
        Anne> cut
          refused
          + 60 min away
        @leave Bruno
        @crash
        @wait 600
        @heard Bruno
          + While you were away
          + Whose move: Anne
          + has passed with no objection
        Anne> cut",
    );
}

#[test]
fn a_tapestry_scene_ends_by_consent_and_survives_its_holder_leaving() {
    play(
        "Anne> rule tapestry on
        Anne> scene One thread=crypt
        Bruno> done
        Chloé> done
          + Anne may cut
        Anne> cut
        Bruno> scene Two thread=crypt
        @leave Bruno
        Chloé> cut
          refused
        Chloé> deadline 5
        @wait 5
        Chloé> cut
        Chloé> scene Three",
    );
}

#[test]
fn the_crge_pack_has_no_night_and_any_number_of_traits() {
    let mut evening = check::<Evening>(
        "@table --no-gm --pack crge
        Anne> pc Vex: pilot, wanted on three moons
        Anne> face Gate
          refused
        Anne> wolf Fang
          refused
        Anne> status
          - iteration
        Anne> help
          - Loop Garou
        Anne> prompt words",
    );
    let welcome = evening.fresh_welcome("Anne");
    assert_eq!(
        Vec::from_iter(welcome.status.tabs.iter().map(|tab| &*tab.title)),
        ["Town", "Threads"]
    );
    assert!(!serde_json::to_string(&welcome).unwrap().contains("werewol"));
}

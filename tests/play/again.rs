//! What happened happens again, for a GM who only says what happens.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::Offer;

pub const TOWN: &str = "GM> rule own-dice on
    Anne> pc Anne: midwife, daughter Lise, keeps bees
    Bruno> pc Bruno: quarryman, a bad knee, a loud voice
    GM> place Inn
    GM> place Farm
    GM> place Church
    GM> road inn: farm minutes=30
    GM> road inn: church minutes=10
    GM> npc Lise
    GM> npc Paul
    GM> npc Hugo
    GM> wolf Scar
    GM> thing Gun
    GM> move Anne; Bruno: inn
    GM> move Lise; Paul: farm
    GM> move Hugo: church
    GM> give Gun: Anne";
const NEXT_NIGHT: &str = "GM> time dawn\nGM> loop";
const AT_THE_FARM: &str = "Anne> go farm\nGM> time 21:00\nGM> attack Scar: Lise";

pub fn town(parts: &[&str]) -> Evening {
    check(&[&[TOWN], parts].concat().join("\n"))
}

fn waiting(evening: &Evening, seat: &str) -> Vec<Offer> {
    evening.clients[seat].status.waiting.iter().flat_map(|prompt| prompt.offers.clone()).collect()
}

fn standing(evening: &mut Evening, card: &str) -> String {
    evening.does("Anne", &format!("show {card}")).lines().next().unwrap().into()
}

#[test]
fn the_game_s_example_chain_needs_no_programming() {
    let script = include_str!("evenings/chain_in_plain_words.txt");
    for word in ["> possibility", "> p ", "> stops", "> avert", "if=", "unless=", "kills="] {
        assert!(!script.contains(word), "{word}");
    }
    check::<crate::harness::binary::Served>(script);
}

#[test]
fn a_death_a_hurt_and_a_move_recur_unless_they_are_for_tonight_only() {
    let mut evening = town(&[
        "GM> time 21:00
        GM> death Lise: killed by=Scar
          + every night
        GM> hurt Paul: a gash
        GM> move Paul: church
        GM> death Hugo: a stroke once=yes
          + tonight only",
        NEXT_NIGHT,
        "GM> time 21:00
        GM> death Lise: killed by=Scar
          + as before
        GM> show Lise
          - 2  21:00
        GM> same all",
    ]);
    assert_eq!(standing(&mut evening, "Lise"), "Lise  NPC, dead, at Farm");
    assert_eq!(standing(&mut evening, "Paul"), "Paul  NPC, hurt (a gash), at Church");
    assert_eq!(standing(&mut evening, "Hugo"), "Hugo  NPC, at Church");
}

#[test]
fn a_death_after_a_lost_roll_is_stopped_by_winning_it() {
    let mut evening = town(&[
        "Anne> go farm
        Anne> face The barn door rolled=1
        GM> death Lise: killed by=Scar
          + every night, unless The barn door is won",
        NEXT_NIGHT,
        "Anne> go farm
        Anne> face barn d6 rolled=5
        GM> time dawn",
    ]);
    assert_eq!(standing(&mut evening, "Lise"), "Lise  NPC, at Farm");
}

#[test]
fn the_row_above_says_whose_doing_it_is_and_one_offer_swaps_it() {
    let mut evening = town(&["Anne> go farm\nAnne> face The barn door d6 rolled=6"]);
    let hint = evening.hint("GM", "Paul dies");
    assert!(hint.text.starts_with("With the lock on The barn door, Paul dies"), "{hint:?}");
    assert!(evening.does("GM", &hint.offers[0].line).contains("every night"));
}

#[test]
fn somebody_who_flees_at_a_pc_s_word_stays_when_that_pc_does_not_come() {
    let mut evening = town(&[
        "Anne> go farm
        GM> move Lise: church
          + a step of Anne's route",
        NEXT_NIGHT,
        "GM> same all",
    ]);
    assert_eq!(standing(&mut evening, "Lise"), "Lise  NPC, at Church");
    evening.does("GM", "loop");
    evening.does("GM", "time dawn");
    assert_eq!(standing(&mut evening, "Lise"), "Lise  NPC, at Farm");
}

#[test]
fn every_way_of_repeating_a_lock_kills_whoever_faces_it() {
    let lost = "Anne> face d4 rolled=1\nGM> outcome usual=yes\n+ Anne dies\n+ Lise dies";
    for (again, dead) in [
        ("GM> same all", "Anne"),
        ("Anne> same", "Anne"),
        ("Bruno> go farm\nBruno> wait 21:00\nBruno> face Scar", "Bruno"),
    ] {
        let mut evening = town(&[AT_THE_FARM, lost, NEXT_NIGHT, again]);
        for pc in ["Anne", "Bruno"] {
            assert_eq!(standing(&mut evening, pc).contains("dead"), pc == dead, "{again}: {pc}");
        }
    }
}

#[test]
fn a_lock_kills_only_after_what_was_done_while_its_roll_was_open() {
    let mut evening = town(&[
        "Anne> face The cellar d6 rolled=1
        GM> give Gun: Bruno
        GM> death Anne: torn apart by=Scar
          + part of the lock",
        NEXT_NIGHT,
        "GM> same all
          + to dawn",
    ]);
    assert!(standing(&mut evening, "Anne").contains("dead"));
    assert!(standing(&mut evening, "Gun").contains("Bruno"));
}

#[test]
fn an_attack_that_kills_its_pc_is_not_told_as_prevented() {
    town(&[
        "GM> time 21:00
        GM> attack Scar: Anne
        Anne> face d4 rolled=1
        GM> outcome usual=yes
          + Anne dies
          - prevented
        GM> time dawn
          - prevented
        Bruno> timeline
          + is attacked
          - prevented",
        "GM> loop
        GM> time 21:00
        Anne> face d8 rolled=8
        GM> time dawn
          + prevented",
    ]);
}

#[test]
fn a_pc_whose_roll_kills_them_as_they_set_out_never_left() {
    let mut evening = town(&[
        AT_THE_FARM,
        "Anne> face d6 rolled=1
        Anne> go inn with=Paul
        GM> outcome usual=yes for=Anne
        GM> time dawn",
    ]);
    assert!(standing(&mut evening, "Anne").ends_with("dead, at Farm"));
    assert_eq!(standing(&mut evening, "Paul"), "Paul  NPC, at Farm");
}

#[test]
fn a_lock_that_was_met_while_the_spared_lay_dead_does_tonight_what_it_will_do_again() {
    let mut evening = town(&[
        "GM> time 22:00
        Bruno> face The cellar d6 rolled=3
        GM> hurt Bruno: a gash by=Scar",
        NEXT_NIGHT,
        "GM> time 21:00
        GM> death Scar: shot by=Anne
        GM> time 22:00
        Bruno> face The cellar
          - gash
        GM> spare Scar",
    ]);
    assert!(standing(&mut evening, "Bruno").contains("a gash"));
}

#[test]
fn a_dealt_human_dies_with_its_werewolf_once_it_is_unmasked() {
    let mut evening: Evening = check(
        "@table --no-gm
        Anne> pc Anne: midwife, daughter Lise, keeps bees
        Anne> npc Lise
        Anne> npc Paul
        Anne> wolf Scar
        Anne> deal Scar: Lise, Paul
        Anne> time 21:00
        Anne> death Scar: shot by=Anne",
    );
    let mut dead_after = |lines: &[&str]| {
        for line in lines {
            evening.does("Anne", line);
        }
        let suspects = ["Lise", "Paul"].into_iter();
        suspects.filter(|suspect| standing(&mut evening, suspect).contains("dead")).count()
    };
    assert_eq!(dead_after(&[]), 0);
    assert_eq!(dead_after(&["unmask Scar"]), 1);
    assert_eq!(dead_after(&["loop"]), 0);
    assert_eq!(dead_after(&["same all"]), 1);
}

#[test]
fn words_that_plainly_name_a_victim_take_effect_and_nothing_is_said_twice() {
    let mut evening = town(&[]);
    for (line, effect) in [
        (
            "Every night at 22:00 Scar kills Paul at the farm",
            "Scar: kills Paul at Farm. Paul then dies at 22:00.",
        ),
        (
            "p Lise: is killed by Scar at the farm at ten",
            "Lise: is killed by Scar at Farm. Lise then dies at 22:00.",
        ),
        ("p farm: Hugo strangles Lise time=21:00", "Lise then dies at 21:00."),
        ("p Hugo: is murdered at the inn time=23:00", "Hugo then dies at 23:00."),
    ] {
        let hint = evening.hint("GM", line);
        let shown = [vec![hint.text], hint.warnings].concat().join(". ");
        assert!(shown.contains(effect), "{line}: {shown}");
    }
    for words in [
        "almost kills Paul",
        "kills Paul's dog",
        "is dead tired",
        "drowns his sorrows",
        "does not kill Paul",
    ] {
        let told = evening.does("GM", &format!("p Hugo: {words} time=22:00"));
        assert!(!told.contains("then dies"), "{told}");
    }
}

#[test]
fn an_attack_is_one_act_and_a_second_gets_a_problem_of_its_own() {
    town(&["GM> time 21:00
        GM> attack Scar: Lise
          + Scar at Farm
        GM> attack Scar: Paul time=23:00
          + Scar at Farm (2)
        GM> undo
        GM> undo
        GM> locks
          - Scar at Farm
        GM> ahead
          - Lise"]);
}

#[test]
fn an_attack_hands_the_roll_to_whoever_is_there_and_the_outcome_to_the_gm() {
    let mut evening = town(&[AT_THE_FARM]);
    let dice = waiting(&evening, "Anne");
    let labels = Vec::from_iter(dice.iter().map(|offer| &offer.label));
    assert_eq!(labels, ["roll unprepared (d4)", "roll prepared (d6)", "roll well-prepared (d8)"]);
    assert_eq!(waiting(&evening, "Bruno"), []);

    evening.does("Anne", &format!("{} rolled=6", dice[1].line));
    evening.does("Anne", "keep");
    let outcome = waiting(&evening, "GM").remove(0);
    assert_eq!(outcome.label, "Scar dies");
    assert!(outcome.note.ends_with("you kill the beast"));
    assert!(evening.take("GM", &outcome).accepted);
    assert!(standing(&mut evening, "Scar").contains("dead"));
}

#[test]
fn a_screen_asks_whether_a_plain_roll_is_for_the_problem_that_waits() {
    let mut evening = town(&[AT_THE_FARM]);
    assert_eq!(evening.hint("Anne", "roll d6").offers[0].line, "face d6 as=Anne");
    assert!(evening.hint("Anne", "I fight Scar").line.starts_with("face Scar at Farm"));
    assert_eq!(evening.asked("Bruno", "roll d6"), None);
    assert_eq!(evening.asked("Anne", "roll 1d6"), None);
}

#[test]
fn a_secret_attack_offers_no_roll_until_it_is_revealed() {
    let mut evening =
        town(&["GM> secret attack Scar: Anne time=22:00\nGM> time dawn\n+ stops at 22:00"]);
    assert_eq!(waiting(&evening, "Anne"), []);
    let reveal = waiting(&evening, "GM").remove(0);
    assert!(evening.take("GM", &reveal).accepted && reveal.line.starts_with("reveal"));
    assert_eq!(waiting(&evening, "Anne").len(), 3);
}

#[test]
fn an_attack_in_the_open_takes_the_place_of_the_same_secret_killing() {
    for time in ["22:00", "21:30"] {
        let mut evening = town(&[
            "GM> time 22:00\nGM> secret death Hugo: killed by=Scar",
            NEXT_NIGHT,
            &format!("Anne> go church\nGM> time {time}\nGM> attack Scar: Hugo\n- Warning"),
            "Anne> face d6 rolled=4\nGM> time dawn",
        ]);
        assert!(evening.does("GM", "loop").contains("3 of 3 live"), "{time}");
    }
}

#[test]
fn an_attack_that_has_killed_a_pc_is_not_called_prevented_nor_a_lost_reroll_good_news() {
    town(&["GM> time 21:00
        GM> attack Scar: Anne
        Anne> face d4 rolled=1
        GM> outcome usual=yes
        GM> time dawn
          - prevented
        GM> loop
        GM> time 21:00
        Anne> face d6 rolled=2
          - then lives"]);
}

#[test]
fn a_thing_that_is_first_placed_in_mid_night_has_lain_there_all_along() {
    town(&["GM> thing Knife\nGM> time 23:00\nGM> give Knife: church\n+ as at every nightfall"]);
}

#[test]
fn a_weapon_an_adverb_and_an_errand_can_be_said_in_passing() {
    let mut evening = town(&[]);
    for (seat, line, meant) in [
        ("GM", "Anne kills Scar with the gun", "death Scar: the gun by=Anne"),
        ("GM", "Lise is badly hurt", "hurt Lise: badly hurt"),
        ("GM", "weapon Silver knife", "thing Silver knife"),
        ("Anne", "I tell Hugo to go to the farm", "move Hugo: Farm"),
    ] {
        let hint = evening.hint(seat, line);
        assert!(!hint.refused && hint.line.starts_with(meant), "{line}: {hint:?}");
    }
}

#[test]
fn a_player_s_own_wait_stops_for_a_known_danger_and_never_for_a_secret() {
    town(&["GM> secret attack Scar: Bruno time=21:00
        GM> attack Scar: Anne time=22:00
        Anne> wait 23:00
          + until 22:00, when trouble comes
        Bruno> wait 21:30
          + until 21:30
        @heard GM
          + Bruno has gone ahead to 21:00
        GM> time next
          + to 21:00"]);
}

#[test]
fn a_route_becomes_what_was_really_done() {
    let mut evening = town(&[
        "GM> attack Scar: Lise time=22:00
        Anne> route go farm; wait 22:00
        GM> same all
          + stops at 22:00
        Anne> face d6 rolled=5",
        NEXT_NIGHT,
        "GM> same all\n+ locked\n+ Dawn comes",
    ]);
    assert!(!standing(&mut evening, "Lise").contains("dead"));
}

#[test]
fn where_the_routes_stop_at_a_roll_its_player_is_offered_the_planned_die() {
    let evening = town(&["GM> problem The gate\nAnne> route face The gate d8\nGM> same all"]);
    assert_eq!(waiting(&evening, "Anne")[0].line, "face The gate d8 as=Anne");
}

#[test]
fn no_die_is_assumed_for_a_preparation_or_a_helper() {
    let mut evening = town(&[]);
    for line in ["face The gate: with a crowbar", "face The gate with=Bruno"] {
        let hint = evening.hint("Anne", line);
        assert!(hint.refused && hint.offers[0].line.starts_with("face The gate d6"), "{hint:?}");
    }
}

#[test]
fn a_trait_that_was_aimed_at_a_rerolled_result_stays_unspent() {
    let mut evening = town(&["Anne> face The gate d6 rolled=2"]);
    let [own, loan] = ["Anne", "Bruno"].map(|seat| waiting(&evening, seat).remove(0));
    assert!(evening.take("Anne", &own).accepted);
    assert!(evening.take("Bruno", &loan).text.contains("has been rerolled since"));
    assert!(evening.clients["Bruno"].status.pcs[0].traits.iter().all(|one| !one.spent));
}

#[test]
fn a_bare_outcome_asks_which_of_two_open_rolls_it_is_for() {
    town(&["Anne> face The gate rolled=2
        Bruno> face The wall rolled=2
        GM> outcome it gives way
          refused
          + next: outcome it gives way for=Anne
        Anne> keep
          + The gate"]);
}

#[test]
fn a_screen_asks_a_pc_who_is_nowhere_where_they_walk_from() {
    let mut evening = town(&["Cleo> pc Cleo: brave, quick, kind"]);
    assert!(evening.asked("Cleo", "go farm").unwrap().contains("Where is Cleo"));
    assert!(evening.does("Cleo", "go farm from=church").contains("arrives 20:40"));
}

#[test]
fn what_cannot_be_is_refused_with_its_own_cause() {
    town(&["GM> secret wolf Grey-Ear
        GM> time 21:30
        GM> secret death Anne: killed by=Grey-Ear
          refused
          + Grey-Ear is hidden
        GM> death Paul: killed
        GM> give Gun: Paul
          refused
          + Paul is dead
        GM> problem Save Hugo
        GM> p Scar: comes by time=23:00 kills=Hugo
        GM> stops Save Hugo: Hugo
          + on Scar
        GM> time 05:50
        Anne> go farm
          refused
          + after dawn"]);
}

#[test]
fn a_secret_body_lies_in_one_place_on_the_gm_s_map() {
    let mut evening = town(&["GM> time 21:00\nGM> secret death Hugo: dragged off at=farm"]);
    assert_eq!(evening.does("GM", "map").matches("Hugo").count(), 1);
}

#[test]
fn a_card_follows_the_time_of_the_event_that_has_hurt_it() {
    let mut evening = town(&["GM> p farm: a beam falls time=21:00 hurts=Lise\nGM> time 23:00"]);
    evening.does("GM", "edit farm line=1 time=22:00");
    let lise = evening.clients["Anne"].cards.values().find(|card| card.name == "Lise").unwrap();
    assert!(format!("{lise:?}").contains("hurt (at 22:00)"), "{lise:?}");
}

#[test]
fn a_player_is_never_told_of_a_problem_that_nobody_has_posed() {
    let mut evening: Evening = check("@table --pack saint-aubrac\nAnne> pc Anne: a, b, c");
    assert!(evening.does("GM", "locks").contains("Hold the sheepfold"));
    for line in
        ["face The", "odds The", "face Hold the", "avoid sheepfold", "i try to hold the shee"]
    {
        let told = format!("{:?}", evening.hint("Anne", line)).replace(line, "");
        assert!(!told.contains("Hold the sheepfold"), "{line}: {told}");
    }
}

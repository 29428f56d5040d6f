//! Dawn names the dead, a night that is cut short has no score, and a hard night keeps its stakes.

use crate::again::town;
use crate::harness::memory::Evening;
use crate::harness::script::check;
use crate::harness::towns;

const IN_SECRET: &str = "GM> time 21:00
    GM> secret death Lise: drinks the hemlock by=Scar
    GM> secret death Hugo: drinks the hemlock
    GM> time dawn";

#[test]
fn dawn_names_the_dead_and_no_time_doer_or_cause_once_the_gm_has_been_asked() {
    let mut evening = town(&[IN_SECRET]);
    assert!(evening.asked("GM", "loop").unwrap().contains("Lise and Hugo died"));
    evening.does("GM", "loop");
    let told = ["fates", "recap", "timeline", "rehearse", "show Lise", "why Lise"]
        .map(|line| evening.does("Anne", line))
        .concat();
    assert!(
        told.contains("night 1 (best) 1 of 3 live")
            && told.contains("Lise dies before dawn (cause unknown)"),
        "{told}"
    );
    assert!(
        ["hemlock", "Scar", "21:00", "at 06:00"].iter().all(|secret| !told.contains(secret)),
        "{told}"
    );
}

#[test]
fn the_gm_can_keep_back_a_name_or_them_all() {
    town(&[
        IN_SECRET,
        "GM> loop except=Hugo
          + 2 of 3 live; not Lise
          - Hugo
        GM> time dawn
        GM> loop tell=no
        Anne> fates
          + night 1 (best) 2 of 3 live, night 2 no score
          + Hugo: night 1 (best) lived, night 2 unknown
        Anne> rehearse
          + Lise dies",
    ]);
}

#[test]
fn the_human_of_a_masked_werewolf_is_counted_only_from_the_unmasking_and_no_old_score_changes() {
    town(&["GM> identity Scar: Hugo
        GM> time 21:00
        GM> death Scar: drowned
        GM> time dawn
        GM> loop
          - Hugo
        GM> unmask Scar
        GM> npc Odile
        GM> npc Marcel
        Anne> fates
          + night 1 (best) 3 of 3 live, Hugo died"]);
}

#[test]
fn a_night_that_is_cut_short_has_no_score_and_its_timeline_stops_there() {
    town(&["GM> attack Scar: Lise time=23:30
        GM> time 23:00
        GM> loop
        Anne> fates
          + night 1 cut short at 23:00
          - best
        Anne> timeline
          + Night 1: cut short
          - Night 1: Lise"]);
}

#[test]
fn the_timeline_calls_a_killing_prevented_when_its_victim_was_led_away() {
    town(&["GM> attack Scar: Lise time=23:30
        GM> time dawn
        GM> loop
        Anne> go farm
        Anne> go inn with=Lise
        GM> time dawn
        GM> loop
        Anne> timeline
          + Night 2: prevented: Lise"]);
}

#[test]
fn the_epilogue_counts_the_deaths_that_dawn_named() {
    town(&[IN_SECRET, "GM> loop\nGM> sunrise\n+ 2 nights, 4 deaths"]);
}

#[test]
fn dawn_is_told_once() {
    town(&["GM> time dawn
          + Dawn comes
        GM> time +15
          + dawn already
          + next: loop
          - Dawn comes"]);
}

#[test]
fn sunrise_names_the_townsfolk_who_live_and_expects_no_more_nights() {
    town(&["GM> time dawn
        GM> loop
        GM> death Lise: killed
        GM> sunrise
          + Paul and Hugo
          + The best night was
          - so far"]);
}

#[test]
fn the_best_night_has_the_fewest_dead_and_pcs_count() {
    town(&["GM> time 21:00
        GM> death Lise: killed once=yes
        GM> time dawn
        GM> loop
        GM> death Anne: killed
        GM> death Bruno: killed
        GM> time dawn
        GM> loop
        Anne> fates
          + The best night so far was night 1
          + night 2 3 of 3 live, Anne and Bruno died"]);
}

#[test]
fn a_ready_made_town_s_first_dawn_tells_its_toll_with_a_gm_or_without() {
    for flags in ["", " --no-gm"] {
        let mut evening: Evening = check(&format!("@table --pack saint-aubrac{flags}"));
        evening.until_dawn("time dawn");
        assert!(evening.does("GM", "loop").contains("8 of 13 live"), "{flags}");
        assert!(evening.does("GM", "sunrise").contains("Tonight: 8 of 13 live"), "{flags}");
    }
}

fn hard_night() -> Evening {
    let mut evening = towns::laid(&towns::town(3, garou_packs::Size::Small, 2), 1);
    evening.does("Anne", "pc Anne: brave, quick, kind");
    evening.does("Bruno", "pc Bruno: strong, slow, sly");
    evening
}

#[test]
fn those_who_were_found_dead_are_forecast_to_die_and_an_early_loop_runs_the_night_out() {
    let mut evening = hard_night();
    evening.does("Anne", "daybreak");
    evening.does("Anne", "loop");
    let forecast = evening.does("Anne", "rehearse");
    assert!(forecast.contains("(cause unknown)") && !forecast.contains("this time"), "{forecast}");

    evening.does("Anne", "loop");
    let fates = evening.does("Anne", "fates");
    let score = &forecast[..forecast.find(" live").unwrap()];
    assert!(
        fates.contains(&format!("night 1 {score} live, night 2 (best) {score} live")),
        "{fates}"
    );
}

#[test]
fn a_hard_night_gives_back_no_roll_trait_or_pc_and_names_a_changed_rule() {
    let mut evening = hard_night();
    evening.does("Anne", "wait +10");
    evening.does("Bruno", "wait +10");
    evening.does("Anne", "rule own-dice on");
    for line in ["face A stuck gate rolled=1", "trait brave rolled=1"] {
        evening.does("Anne", line);
        for taking_back in ["undo", "retract", "strike Anne"] {
            assert!(!evening.play("Anne", taking_back).accepted, "{taking_back} after {line}");
        }
    }
    evening.does("Cleo", "pc Cleo: fresh, keen, new");
    assert!(evening.play("Cleo", "trait fresh").text.contains("helps nobody until the next"));
    assert!(evening.clients["Cleo"].status.waiting.iter().all(|matter| matter.kind != "loan"));
    assert!(evening.does("Anne", "sunrise").contains("own-dice was switched on"));
}

/// The lines of a town's proof, for a table of `players`.
fn proof(pack: &str, players: usize) -> String {
    garou_packs::prove_pack(towns::saved(pack).path().to_str().unwrap(), Some(players), true)
        .unwrap()
}

#[test]
fn the_others_can_decide_for_a_pc_under_attack_whose_player_has_left() {
    let pack = towns::town(3, garou_packs::Size::Small, 2);
    let mut evening = towns::laid(&pack, 1);
    evening.join("Anne");
    for line in proof(&pack, 2).lines() {
        evening.does("GM", line);
        if evening.clients["GM"].status.waiting.iter().any(|matter| matter.kind == "peril") {
            break;
        }
    }
    assert_eq!(evening.clients["Anne"].status.waiting, []);
    evening.leave("GM");
    let offer = evening.clients["Anne"].status.waiting[0].offers.last().unwrap().clone();
    assert!(evening.take("Anne", &offer).text.contains("flees"), "{offer:?}");
}

#[test]
fn a_proof_s_last_night_plays_again_by_its_routes() {
    for (seed, players) in [(29, 4), (3, 2), (7, 3), (11, 1)] {
        let pack = towns::town(seed, garou_packs::Size::Small, players);
        let mut evening = towns::laid(&pack, 1);
        for line in proof(&pack, players).lines().filter(|line| !line.starts_with("sunrise")) {
            evening.does("GM", line);
        }
        let tonight = evening.does("GM", "fates");
        let score = tonight.lines().next().unwrap().split(": ").nth(1).unwrap();
        evening.does("GM", "loop");
        evening.until_dawn("same all");
        assert!(
            evening.does("GM", "sunrise").contains(&format!("Tonight: {score}\n")),
            "seed {seed}"
        );
    }
}

#[test]
fn sunrise_is_not_sure_who_lived_while_a_dead_werewolf_is_masked() {
    town(&["GM> identity Scar: Hugo
        GM> death Scar: shot
        GM> time dawn
        GM> sunrise
          + Hugo, as far as you know"]);
}

//! The hub runs the town.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use crate::harness::towns::{saved, town};
use garou_packs::Size;

const TOWN: &str = "tests/play/evenings/hard-town.toml";

#[track_caller]
fn night(script: &str) -> Evening {
    check(&format!(
        "@table --no-gm --pack {TOWN}\nGM> rule own-dice on\nAnne> pc Anne: brave, quick, kind\n{script}"
    ))
}

#[test]
fn nothing_is_won_by_saying_so() {
    let mut evening = night("Anne> time 20:30");
    for line in [
        "unmask Grey",
        "suspect Grey: Hugo",
        "move Pim: Gate",
        "move Anne: Mill",
        "death Grey: shot",
        "road Gate: Mill minutes=1",
        "go Mill time=20:00",
        "time 20:10",
        "give Gun: Anne",
        "strike Pim",
        "rename Pim: Tim",
        "face A wall against=Grey",
        "p Pim: leaves at=Gate moves=Pim",
        "go Lane with=Hugo",
        "investigate Odile",
        "map Mill: north of Gate",
        "same Anne",
    ] {
        let said = evening.play("Anne", line);
        assert!(!said.accepted, "{line}: {said:?}");
    }
    assert!(evening.play("Anne", "undo").text.contains("never goes back"));
    assert!(evening.play("Anne", "identity Grey: Hugo").text.contains("Pencil in a guess"));
}

#[test]
fn an_attack_is_seen_on_the_spot_heard_next_door_and_only_named_at_dawn() {
    night(
        "Anne> time dawn
        + The dead are Pim and Luc
        + hears screams from Lane
        - race
        - from Mill
        Anne> loop
        Anne> go Lane
        Anne> wait 21:30
        + 21:00  Anne hears screams from Mill
        - Pim
        Anne> go Mill
        + finds Pim dead, since 21:00
        - race
        Anne> locks
        - Warn
        Anne> rehearse
        - race",
    );
}

#[test]
fn meeting_an_attack_stops_the_clock_until_it_is_faced_or_fled() {
    night(
        "Anne> go Mill
        Anne> time dawn
        + stops at 21:00
        + dragged into the race
        + It drags a foot
        + earned a d4
        + holding Gun
        Anne> time 22:00
        refused
        + face it or flee
        Anne> flee
        + Pim dies
        Anne> wait 23:30
        + Luc
        Anne> face Stand against Grey rolled=1
        + That is death
        Anne> go Gate
        refused
        Anne> keep
        + Anne dies
        + Every PC is dead",
    );
}

#[test]
fn the_die_follows_from_things_helpers_and_time_and_a_good_one_kills() {
    night(
        "Anne> go Mill
        Anne> wait 21:00
        Anne> daybreak
        Anne> loop
        Anne> go Lane
        Anne> give Gun: Anne
        Anne> go Mill
        Anne> face Hold the mill
        refused
        + when the attack comes
        Anne> wait 21:00
        + earned a d8, with Gun and time to prepare
        Anne> face Hold the mill rolled=6
        Anne> time dawn
        + Grey dies
        + prevented
        + Nobody in town has died
        Anne> loop
        Anne> same all
        + locked
        + Nobody in town has died
        Anne> loop
        Anne> wait 20:40
        Anne> go Mill
        Anne> face Hold the mill
        refused
        + takes a d8",
    );
}

#[test]
fn a_pc_who_is_ahead_waits_to_learn_what_they_meet() {
    night(
        "Bruno> pc Bruno: a, b, c
        Anne> go Mill
        Anne> wait 22:00
        - race
        Anne> go Gate
        Bruno> investigate Hugo
        + Only he limps
        - race
        Bruno> investigate Hugo
        refused
        Bruno> wait 22:30
        + 21:00  Anne meets trouble
        Anne> show Anne
        + Mill
        - Gate",
    );
}

#[test]
fn a_walker_is_stopped_by_an_attack_on_the_way() {
    night(
        "Anne> wait 22:50
        Anne> go Mill
        + 23:00  Anne meets trouble",
    );
}

#[test]
fn an_accusation_is_right_or_wrong_once_a_night_and_sunrise_tells_all() {
    night(
        "Anne> accuse Grey: Odile
        + wrong
        Anne> accuse Grey: Hugo
        refused
        Anne> loop
        Anne> investigate Hugo
        - Did it
        Anne> go Mill
        Anne> wait 21:00
        Anne> hint
        + You know enough
        - Hugo
        Anne> pencil Grey: Odile
        Anne> notebook
        + True only of Hugo
        Anne> accuse Grey: Hugo
        + right
        Anne> sunrise
        + you named it
        + Did it
        + 2 of 4 live",
    );
}

#[test]
fn switching_the_rule_off_is_told_in_the_epilogue() {
    night(
        "Anne> go Mill
        Anne> wait 21:00
        Anne> rule hard-night off
        Anne> loop
        Anne> time 21:30
        + race
        Anne> sunrise
        + was switched off",
    );
}

#[test]
fn a_proof_says_what_an_unfair_town_lacks() {
    let why = garou_packs::prove_pack(TOWN, None, false).unwrap_err().to_string();
    for lack in
        ["name a monster outright", "No night was found", "costs 2 innocents", "with a price"]
    {
        assert!(why.contains(lack) && !why.contains("Hugo"), "{why}");
    }
    let fair = town(3, Size::Small, 1);
    let prove = |change: &dyn Fn(&mut toml::Table)| {
        let mut pack: toml::Table = fair.parse().unwrap();
        change(&mut pack);
        garou_packs::prove_pack(saved(&pack.to_string()).path().to_str().unwrap(), None, false)
            .unwrap_err()
            .to_string()
    };
    assert!(
        prove(&|pack| pack["clue"].as_array_mut().unwrap().truncate(5))
            .contains("more than one answer")
    );
    assert!(
        prove(&|pack| _ = pack["night"].as_table_mut().unwrap().remove("start"))
            .contains("no starting place")
    );
    let out_of_reach = |pack: &mut toml::Table| {
        let second = pack["problem"][1].as_table_mut().unwrap();
        second.remove("helped-by");
        second.insert("least".into(), "d8".into());
    };
    assert!(prove(&out_of_reach).contains("One bad roll can doom it"));
}

#[test]
fn a_proof_gives_up_on_too_many_draws_and_says_so() {
    let people = Vec::from_iter((0..30).map(|number| format!("\"Suspect {number}\"")));
    let mut pack = std::fs::read_to_string(TOWN).unwrap();
    pack.extend(people.iter().map(|name| format!("[[npc]]\nname = {name}\n")));
    pack.extend((0..6).map(|number| {
        format!("[[monster]]\nname = \"Beast {number}\"\none-of = [{}]\n", people.join(","))
    }));
    let why = garou_packs::prove_pack(saved(&pack).path().to_str().unwrap(), None, false)
        .unwrap_err()
        .to_string();
    assert!(why.contains("could not decide"), "{why}");
}

#[test]
fn with_a_gm_a_new_town_comes_with_a_briefing_and_no_hard_night() {
    check::<Evening>(
        "@table --pack new-town
        GM> log all
        + Stopped by
        GM> rule hard-night on
        refused
        @heard Anne
        - Stopped by",
    );
}

//! A night is typed in any order, by PCs whose clocks differ and on both sides of the screen. Played
//! again in the order of the clock, it ends as it did.

use crate::again::town;
use crate::harness::memory::Evening;

fn standing(evening: &mut Evening, card: &str) -> String {
    evening.does("GM", &format!("show {card}")).lines().next().unwrap().into()
}

fn run_to_dawn(evening: &mut Evening, line: &str) {
    while !evening.does("GM", "status").contains("time: 06:00") {
        evening.does("GM", line);
    }
}

/// The GM sees this of a card after a night of these lines, and again after `same all`.
#[track_caller]
fn ends_twice(lines: &str, card: &str, ending: &str) {
    let mut evening = town(&[lines]);
    run_to_dawn(&mut evening, "time dawn");
    let first = standing(&mut evening, card);
    assert!(first.ends_with(ending), "as typed: {first}");

    evening.does("GM", "loop");
    run_to_dawn(&mut evening, "same all");
    let second = standing(&mut evening, card);
    assert!(second.ends_with(ending), "as replayed: {second}");
}

#[test]
fn an_arrival_that_is_typed_late_sets_no_event_off_early() {
    let lines = "Anne> go farm with=Hugo
        GM> move Hugo: inn
        GM> death Hugo: killed by=Scar
        Bruno> go farm";
    ends_twice(lines, "Hugo", "NPC, dead, at Inn");
}

#[test]
fn a_roll_on_the_road_is_met_on_the_road_again() {
    let lines = "GM> attack Scar: Anne time=20:10
        GM> possibility Scar: pounces time=20:10 kills=Hugo unless=Scar at Inn won
        Anne> go farm with=Hugo
        Anne> face Scar at Inn d6 time=20:10 rolled=5";
    ends_twice(lines, "Hugo", "NPC, at Farm");
}

#[test]
fn a_pc_who_dies_on_the_road_sets_out_again() {
    let lines = "GM> death Anne: torn apart by=Scar time=20:10\nAnne> go farm";
    ends_twice(lines, "Anne", "dead, on the way to Farm");
}

#[test]
fn the_events_of_a_minute_go_as_they_were_typed_on_either_side_of_the_screen() {
    let lines = "GM> time 21:00
        GM> secret move Lise: church
        GM> move Lise: inn blame=nobody";
    ends_twice(lines, "Lise", "NPC, at Inn");
}

#[test]
fn an_event_keeps_its_turn_when_it_is_revealed() {
    let lines = "GM> time 21:00
        GM> secret move Lise: inn
        GM> secret move Lise: church
        GM> loop
        GM> time 21:10
        GM> reveal Lise line=s2";
    ends_twice(lines, "Lise", "NPC, at Church");
}

#[test]
fn a_secret_that_is_revealed_on_its_own_night_happens_only_once() {
    let lines = "GM> time 21:00
        GM> secret move Lise: church
        GM> move Lise: inn blame=nobody
        GM> reveal Lise line=s1";
    ends_twice(lines, "Lise", "NPC, at Inn");
}

#[test]
fn a_death_that_was_told_stands_when_an_earlier_secret_move_is_revealed() {
    let lines = "GM> time 21:00
        GM> secret move Lise: church
        GM> time 22:00
        GM> death Lise: killed by=Scar
        GM> reveal Lise line=s1
          - after all";
    ends_twice(lines, "Lise", "NPC, dead, at Farm");
}

#[test]
fn a_death_where_a_reveal_has_put_somebody_needs_no_second_reveal() {
    let lines = "GM> time 21:00
        GM> secret move Lise: church
        GM> secret bitten Lise by=Scar
        GM> reveal Lise line=s2
        GM> time 22:00
        GM> death Lise: killed by=Scar";
    let mut evening = town(&[lines, "GM> time dawn\nGM> loop"]);
    run_to_dawn(&mut evening, "same all");
    assert!(standing(&mut evening, "Lise").starts_with("Lise  NPC, dead, at Church"));
}

#[test]
fn a_revealed_attack_whose_victim_a_secret_keeps_away_spares_them_again() {
    let lines = "GM> secret attack Scar: Lise time=22:00
        GM> time 21:00
        GM> secret move Lise: church
        GM> time 22:00
        GM> reveal Lise line=s1";
    ends_twice(lines, "Lise", "NPC, at Farm, secret: at Church");
}

#[test]
fn a_killing_that_was_seen_stands_when_its_unknown_doer_dies_in_that_minute() {
    let mut evening = town(&["GM> secret death Lise: killed by=Scar time=21:00
        GM> loop
        GM> time 21:00
        GM> reveal Lise line=s1
        GM> death Scar: shot by=Anne
          - impossible
        GM> time dawn
          + Lise dies
        GM> loop
        GM> same all"]);
    assert!(standing(&mut evening, "Lise").ends_with("secret: dead"));
}

#[test]
fn nobody_is_sent_away_by_a_pc_who_turns_out_to_have_died_earlier() {
    let lines = "GM> move Hugo: farm time=22:00 blame=Anne
        GM> death Anne: torn apart time=21:00
          + Anne is dead by then";
    ends_twice(lines, "Hugo", "NPC, at Church");
}

#[test]
fn a_pc_who_falls_to_a_lock_takes_their_foe_with_them_again() {
    let lines = "Anne> face The cellar d6 rolled=2
        GM> death Anne: torn apart by=Scar
        Bruno> face The cellar
          + Bruno dies
        GM> death Scar: shot by=Bruno";
    ends_twice(lines, "Scar", "dead");
}

#[test]
fn what_follows_a_roll_that_has_killed_its_pc_follows_it_again() {
    let lines = "Anne> face The cellar d6 rolled=5
        GM> death Anne: torn apart by=Scar
        Bruno> face The cellar
        GM> bitten Hugo blame=Bruno";
    ends_twice(lines, "Hugo", "NPC, bitten, at Church");
}

#[test]
fn a_lock_strikes_a_bystander_once_though_its_first_meeting_is_typed_last() {
    let mut evening = town(&["Anne> face The cellar d6 rolled=5
        GM> hurt Hugo: a gash blame=Anne
        GM> loop
        Anne> wait 22:00
        Anne> face The cellar
        Bruno> face The cellar
        GM> time dawn"]);
    assert_eq!(standing(&mut evening, "Hugo"), "Hugo  NPC, hurt (a gash), at Church");
}

#[test]
fn sparing_the_victim_of_a_secret_killing_that_was_then_told_spares_them_tonight_too() {
    let lines = "GM> time 21:00
        GM> secret death Lise: killed by=Scar
        GM> death Lise: killed by=Scar
        GM> spare Lise";
    ends_twice(lines, "Lise", "NPC, at Farm");
}

#[test]
fn a_written_event_that_is_told_as_it_happens_comes_before_what_followed_it() {
    let lines = "GM> possibility Scar: pounces time=21:00 by=Scar kills=Lise
        GM> time 21:00
        GM> death Lise: killed by=Scar
        GM> death Scar: shot by=Anne";
    ends_twice(lines, "Lise", "NPC, dead, at Farm");
}

#[test]
fn a_hurt_is_not_put_off_to_a_roll_that_its_victim_does_not_live_to_see() {
    let lines = "GM> npc Odile
        GM> time 21:00
        GM> attack Scar: Odile
        Bruno> go church
        Bruno> face The crypt d4 rolled=3
        GM> bitten Odile by=Scar";
    ends_twice(lines, "Odile", "NPC, dead, bitten");
}

#[test]
fn a_bite_that_is_impossible_does_not_hide_another() {
    let lines = "GM> bitten Lise time=21:00
        GM> bitten Lise by=Scar time=23:00
        GM> death Scar: shot by=Anne time=22:00";
    ends_twice(lines, "Lise", "NPC, bitten, at Farm");
}

#[test]
fn a_lock_that_has_struck_tonight_is_not_rolled_afresh_until_that_is_undone() {
    town(&["Bruno> face The cellar d4 rolled=2
        GM> hurt Bruno: a gash
        GM> loop
        Bruno> face The cellar
          + gash
        Bruno> face The cellar d6 rolled=5
          refused
          + what came of it stands
        Bruno> undo
        Bruno> face The cellar d6 rolled=5
          + acceptable"]);
}

#[test]
fn a_death_that_its_victim_has_left_behind_does_not_blame_a_living_killer() {
    town(&["GM> death Lise: killed by=Scar time=23:00
        Anne> go farm
        Anne> go inn with=Lise
          + Lise is elsewhere by then
          - is dead by then"]);
}

#[test]
fn a_forecast_that_stays_in_the_log_says_that_it_can_be_stopped() {
    town(&[
        "GM> attack Scar: Lise time=21:00\n+ Lise then dies at 21:00, unless something stops it.",
    ]);
}

#[test]
fn a_locked_win_has_no_irony() {
    town(&["GM> time 21:00
        GM> attack Scar: Anne
        Anne> face d4 rolled=1
        GM> outcome usual=yes
        GM> loop
        GM> time 21:00
        Anne> face d6 rolled=5
          + Irony
        GM> loop
        GM> time 21:00
        Anne> face Scar
          + locked
          - Irony"]);
}

#[test]
fn a_pc_who_walks_to_a_rescue_is_not_marched_off_along_last_night_s_route() {
    town(&["Bruno> go church
        GM> time 21:00
        GM> attack Scar: Lise
        GM> time dawn
        GM> loop
          + Lise: killed by Scar
        Bruno> go farm
        GM> same all
          + stops at 21:00
          - Church
        Bruno> face d6 rolled=5
        GM> same all
          + prevented"]);
}

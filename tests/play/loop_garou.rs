use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Request, Update, WantedPanel};

fn play(script: &str) -> Evening {
    let setup = "GM> rule own-dice on
        Anne> pc Anne: midwife, daughter Lise, keeps bees
        Bruno> pc Bruno: quarryman, a bad knee, a loud voice
        GM> place Mill
        GM> place Square
        GM> npc Hugo";
    check(&format!("{setup}\n{script}"))
}

#[test]
fn a_roll_is_told_with_its_band_and_only_the_three_dice_are_taken() {
    let mut evening = play("");
    for (face, band) in [(1, "terrible"), (3, "bad"), (5, "acceptable"), (8, "good")] {
        let said = evening.does("Anne", &format!("face Door {face} d8 rolled={face}"));
        assert!(said.contains(&format!("d8: {face}, {band}")), "{said}");
    }
    assert!(!evening.play("Anne", "face Gate d10").accepted);
}

#[test]
fn the_odds_are_the_game_s_four_figures() {
    play(
        "Anne> odds\n+ d8: good 37.5 %\n+ good 47.9 %\n+ d8 with 1 trait: good 60.9 %\n+ each time 72.9 %",
    );
}

#[test]
fn the_odds_follow_the_traits_that_are_left_and_the_open_roll() {
    play(
        "Anne> problem Gate most=d6
          refused
        GM> problem Gate most=d6
        Anne> face Wall d6 rolled=2
        Anne> trait bees rolled=2
        Anne> trait midwife rolled=4
        Anne> odds wall
          + One reroll: good 16.7 %, the same 33.3 %, worse 50.0 %
          + 3 traits: good 84.7 %, the same 6.1 %, worse 9.2 %
        Anne> odds gate
          + d6 with 1 trait: good 30.6 %
          - 2 traits
          - d8",
    );
}

#[test]
fn the_newest_roll_stands_even_when_it_is_worse() {
    play(
        "Anne> face Gate d6 rolled=6
        GM> loop
        Anne> face gate d8 rolled=1
        GM> loop
        Anne> face gate d6
          + locked, terrible
          + less prepared
        Anne> locks
          + d6: 6, good
          + final",
    );
}

#[test]
fn a_trait_goes_to_one_s_own_roll_before_the_newest_and_the_dead_lend_none() {
    play(
        "Anne> face Gate rolled=1
        Bruno> face Wall rolled=1
        Anne> trait bees rolled=4
          - lends
        Anne> trait midwife for=Bruno rolled=4
          + lends midwife to Bruno
        Anne> locks
          + helped by Anne
        Anne> traits Anne: x, y, z
          refused
        GM> death Anne: falls
        Anne> trait lise for=Bruno rolled=1
          refused
        GM> trait knee rolled=3
          + (as Bruno)",
    );
}

#[test]
fn a_wrongly_declared_die_is_mended_by_the_gm_s_undo() {
    play(
        "Anne> face Gate d8 rolled=1\nAnne> undo\nrefused\nGM> undo Anne\nAnne> face Gate d4 rolled=4\n+ d4: 4",
    );
}

#[test]
fn an_overruled_band_becomes_the_lock_and_the_die_stays_on_record() {
    play(
        "Anne> face Gate rolled=1
        GM> outcome it only grazes her band=acceptable
          + overrules Gate from terrible to acceptable
        GM> loop
        Anne> face gate
          + locked, acceptable
        Anne> locks
          + d4: 1, ruled acceptable",
    );
}

#[test]
fn problems_have_bounds_kinds_and_chains_and_can_be_ruled_the_same() {
    play(
        "GM> problem The gate least=d6 kind=logistics
        Anne> face gate
          refused
          + less than a d6
        GM> problem The yard after=gate kind=after
        GM> problem The gate after=yard
          refused
        Anne> locks
          + after the fact; after The gate
        Anne> face gate d6 rolled=5
        Anne> problem The gates
        Anne> fold The gates: The gate
          refused
        GM> fold The gates: The gate
        GM> loop
        Anne> face The gates d6
          + The gate: locked, acceptable",
    );
}

#[test]
fn what_happens_before_nightfall_happens_once_and_stays() {
    play(
        "GM> time 19:00
        GM> hurt Anne: a sprained wrist
        GM> move Anne: mill
        GM> possibility hugo: quarrels with the mayor
        Anne> face The ladder rolled=2
        GM> death Anne: falls
          refused
        GM> time 21:00
        GM> move Anne: square
        GM> hurt Anne: a cut
        GM> loop
        Anne> show Anne
          + a sprained wrist
          + at Mill
          - a cut
        GM> avert hugo
          refused
          + before nightfall
        GM> time 19:30
          refused
        Anne> face ladder d8 rolled=8
          refused",
    );
}

#[test]
fn possibilities_carry_until_averted_and_come_back_when_restored() {
    play(
        "GM> p hugo: rings the bell time=00:30
        GM> p mill: catches fire time=23:00 once=yes
        GM> loop
        GM> time midnight
          - rings
          - catches fire
        GM> time +30
          + Due at 00:30  Hugo: rings the bell
        Anne> avert hugo
        GM> loop
        GM> time 2am
          - rings
        GM> restore hugo
        GM> time 21h30
          + back to 21:30
        GM> time 1.00
          + rings the bell
        GM> fact hugo: is tall
        GM> avert hugo line=2
          refused",
    );
}

#[test]
fn same_replays_moves_locks_and_death_up_to_where_the_night_differs() {
    play(
        "Anne> same Anne
          refused
        Anne> move Anne: mill time=21:00
        Anne> face Gate time=22:00 rolled=1
        GM> death Anne: crushed time=22:10
        GM> loop
        Bruno> same Anne
          refused
        Anne> same Anne until=22:00
          + reaches Mill
          - Gate
        Anne> same Anne
          + Gate: locked, terrible
          + 22:10  Anne dies
          - reaches Mill
        Anne> recap
          - First differed
        GM> loop
        Anne> avoid gate
        Anne> same Anne
          - Gate
        Anne> status
          + Anne, alive, at Mill
        Anne> recap
          + Anne avoids Gate
        Anne> show Anne
          + first death: crushed, at Mill (night 1",
    );
}

#[test]
fn a_reset_can_be_undone_until_the_new_night_is_built_on() {
    play(
        "GM> death Anne: falls
        GM> loop
        GM> undo
        Anne> status
          + iteration: 1
          + Anne, dead
        GM> loop
        Anne> face Gate rolled=1
        GM> undo
          refused
          + faces Gate",
    );
}

#[test]
fn a_final_iteration_that_kills_everybody_leaves_the_choice_to_the_gm() {
    play(
        "GM> loop final\nGM> death Anne: x\nGM> death Bruno: y\n+ next: sunrise\n+ next: loop\nGM> loop\nAnne> status\n+ iteration: 3\n- final",
    );
}

#[test]
fn lore_is_secret_point_by_point_and_confounding_warns_the_players() {
    play(
        "GM> lore standard
        GM> show lore
          + s12
        GM> lore straight
          refused
        GM> edit lore: Only silver kills them. line=s4
        GM> history a shepherd vanished
        GM> reveal lore line=s4
        Anne> show lore
          + Only silver kills them.
          - Ordinary weapons
        @heard Anne
          - shepherd
          - alpha",
    );
    play("GM> lore confound\n@heard Anne\n+ not what the old tales say\n- really want");
    check::<Evening>(
        "@table --no-gm\nAnne> lore standard\nBruno> show lore\n+ 12 Beasts\nAnne> prompt marks\n+ next: wolf ",
    );
}

#[test]
fn the_map_lays_places_out_without_two_on_one_square() {
    let mut evening = play(
        "GM> place Abbey\nGM> place Well\nGM> map mill: north of square\nGM> map abbey: N of square\nGM> map square: south-west of well\nGM> move hugo: mill",
    );
    let [Update::Panel(panel)] = evening.request(
        "Anne",
        Request::Panel(WantedPanel { held: 0, name: "map".into(), words: String::new() }),
    ) else {
        panic!()
    };
    let laid: Vec<_> = panel
        .map
        .iter()
        .map(|place| (place.name.as_str(), place.x, place.y, place.here.len()))
        .collect();
    assert_eq!(
        laid,
        [("Mill", 0, 1, 1), ("Square", 0, 2, 0), ("Abbey", 0, 0, 0), ("Well", 1, 1, 0)]
    );
}

#[test]
fn typing_a_locked_problem_shows_its_history_and_never_the_next_die() {
    let mut evening = play("Anne> face The millrace d6: a rope rolled=3\nGM> loop");
    let hint = evening.hint("Anne", "f race");
    assert!(hint.text.starts_with("Rolls a d4") && hint.memory.len() == 1, "{hint:?}");
    let hint = evening.hint("Anne", "f mill");
    assert_eq!(hint.text, "Repeats the lock: bad. No dice.");
    assert_eq!(garou_protocol::plain(&hint.memory[0]), "night 1  Anne  d6: 3, bad  a rope");
    assert_eq!(
        evening.hint("Anne", "f mill d8").text,
        "Rolls a d8, well-prepared, for The millrace."
    );
}

#[test]
fn a_slip_of_the_line_rolls_nothing() {
    let mut evening = play("Anne> face Wolf at the mill rolled=1\nAnne> keep\nGM> time 21:00");
    for slip in
        ["Gate d6 with a rope", "Ditch: d8 and a rope", "d6 Fence", "Wall prepared", "Hedge 1d6"]
    {
        assert!(!evening.play("Anne", &format!("face {slip}")).accepted, "{slip}");
    }
    for reworded in ["The wolf at the mill", "Wolf at the mill again"] {
        assert!(evening.does("Anne", &format!("face {reworded}")).contains("locked"), "{reworded}");
    }
}

#[test]
fn a_ruling_on_arriving_less_prepared_never_touches_the_lock_and_is_not_lost() {
    play(
        "Anne> face Door d6 rolled=6
        Anne> keep
        Bruno> face door d4
        GM> outcome it sticks band=bad
          + tonight only
        GM> loop
        Anne> face door
          + locked, good
        GM> outcome it burns band=terrible
        Anne> face door d8 rolled=4
        Anne> locks
          + it sticks
          + it burns",
    );
}

#[test]
fn a_played_pc_cannot_be_made_afresh_and_deaths_and_problems_can_be_corrected() {
    play(
        "Anne> face Gaet rolled=1
        GM> death Anne: drowned
        Anne> trait bees rolled=4
          refused
        Anne> strike Anne
          refused
        Anne> rename gaet: Gate
        Anne> edit Anne: crushed line=death
        Anne> timeline
          + Gate: d4 terrible
          + dies: crushed
        GM> undo Anne
        Anne> say oops
        GM> undo Anne
          + renames the problem",
    );
}

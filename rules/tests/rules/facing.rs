//! Facing a problem: who rolls, which die, and what the roll means.

use crate::fixture::*;
use garou_rules::act::{Denial, GmDuty};
use garou_rules::dice::DiceFlaw;
use garou_rules::loop_garou::facing::{Face, FacingObjection};
use garou_rules::loop_garou::problems::{PoseProblem, PosingObjection};
use garou_rules::model::{Band, Rule};
use garou_rules::queries::ProblemQueries;

fn problem(name: &str) -> PoseProblem {
    PoseProblem { name: name.into(), ..PoseProblem::default() }
}

#[test]
fn one_is_terrible_two_and_three_bad_four_and_five_acceptable_and_more_good() {
    use Band::*;
    for (shown, band) in (1..).zip([Terrible, Bad, Bad, Acceptable, Acceptable, Good, Good, Good]) {
        let mut game = Game::with_gm();
        let gate = game.face(game.anne, "Gate", D8, shown).id;
        assert_eq!(game.locked_band(gate), band, "{shown}");
    }
}

#[test]
fn preparation_chooses_a_d4_a_d6_or_a_d8() {
    let mut game = Game::with_gm();
    for (die, high) in [(D4, 4), (D6, 6), (D8, 8)] {
        let shown = high + 1;
        let denial = game.denial(ALICE, facing(game.anne, "Gate", die, shown));
        assert_eq!(denial, Denial::BadDice(DiceFlaw::NotOnTheDie { low: 1, high, shown }));
    }
}

#[test]
fn a_pc_who_brings_nothing_rolls_a_d4() {
    let mut game = Game::with_gm();
    let gate = game.by(ALICE, Face { die: None, ..facing(game.anne, "Gate", D8, 2) }).id;
    assert_eq!(game.public().lock(gate).unwrap().attempt.die, D4);
}

#[test]
fn a_pc_who_brings_help_must_name_the_die() {
    let mut game = Game::with_gm();
    let helped = Face { die: None, helpers: vec![game.bruno], ..facing(game.anne, "Gate", D4, 2) };
    assert_eq!(game.objection(ALICE, helped), FacingObjection::NoDie);
}

#[test]
fn real_dice_need_their_house_rule() {
    let mut game = Game::with_gm();
    game.set_rule(Rule::OwnDice, false);
    assert_eq!(
        game.denial(ALICE, facing(game.anne, "Gate", D4, 4)),
        Denial::RuleIsOff(Rule::OwnDice)
    );
}

#[test]
fn a_player_rolls_only_for_their_own_pc() {
    let mut game = Game::with_gm();
    assert_eq!(game.denial(BOB, facing(game.anne, "Gate", D4, 4)), Denial::NotYourPc(game.anne));
}

#[test]
fn npcs_never_roll() {
    let mut game = Game::with_gm();
    assert_eq!(
        game.objection(HOST, facing(game.hugo, "Gate", D4, 4)),
        FacingObjection::NpcsNeverRoll
    );
}

#[test]
fn the_dead_face_nothing() {
    let mut game = Game::with_gm();
    game.kill(game.anne);
    assert_eq!(game.denial(ALICE, facing(game.anne, "Gate", D4, 4)), Denial::Dead(game.anne));
}

#[test]
fn only_the_gm_bounds_the_dice_of_a_problem() {
    let mut game = Game::with_gm();
    let bounded = || PoseProblem { least: Some(D6), most: Some(D6), ..problem("Gate") };
    assert_eq!(game.denial(ALICE, bounded()), Denial::OnlyTheGm(GmDuty::BoundAProblem));

    game.by(HOST, bounded());
    assert_eq!(
        game.objection(ALICE, facing(game.anne, "Gate", D4, 4)),
        FacingObjection::NeedsAtLeast(D6)
    );
    assert_eq!(
        game.objection(ALICE, facing(game.anne, "Gate", D8, 4)),
        FacingObjection::AllowsAtMost(D6)
    );
    game.face(game.anne, "Gate", D6, 4);
}

#[test]
fn a_chain_of_problems_cannot_be_a_circle() {
    let mut game = Game::with_gm();
    let (gate, _) = game.by(HOST, problem("Gate"));
    let (yard, _) = game.by(HOST, PoseProblem { after: Some(gate), ..problem("Yard") });
    assert_eq!(
        game.objection(HOST, PoseProblem { after: Some(yard), ..problem("Gate") }),
        PosingObjection::FollowsFromItself
    );
}

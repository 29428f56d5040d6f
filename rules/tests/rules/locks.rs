//! A rolled problem ends the same way, until somebody comes better prepared.

use crate::fixture::*;
use garou_rules::act::{Denial, GmDuty};
use garou_rules::cards::writing::SameTwice;
use garou_rules::loop_garou::facing::{Face, Faced, FacingObjection, Met};
use garou_rules::loop_garou::problems::FoldProblems;
use garou_rules::loop_garou::rerolls::{KeepRoll, TellOutcome};
use garou_rules::model::{Band, CardId, Kind, Preparation, ProblemId};
use garou_rules::queries::ProblemQueries;

/// The second night, after Anne rolled the gate on the first.
fn after_a_roll(die: Preparation, shown: i64) -> (Game, ProblemId) {
    let mut game = Game::with_gm();
    let gate = game.face(game.anne, "Gate", die, shown).id;
    game.start_over();
    (game, gate)
}

/// The band of a lock that was met again with no dice.
fn repeated(faced: Faced) -> Option<Band> {
    match faced.how {
        Met::Repeated(lock) => Some(lock.band),
        Met::Rolled(_) => None,
    }
}

fn overruling(game: &Game, pc: CardId, band: Band) -> TellOutcome {
    TellOutcome { roll: game.roll_of(pc), text: "so it goes".into(), band: Some(band) }
}

#[test]
fn the_same_preparation_repeats_the_lock() {
    let (mut game, _) = after_a_roll(D6, 2);
    assert_eq!(repeated(game.face(game.anne, "Gate", D6, 6)), Some(Band::Bad));
}

#[test]
fn lower_preparation_repeats_the_lock() {
    let (mut game, _) = after_a_roll(D6, 2);
    assert_eq!(repeated(game.face(game.anne, "Gate", D4, 4)), Some(Band::Bad));
}

#[test]
fn higher_preparation_earns_a_new_roll() {
    let (mut game, gate) = after_a_roll(D4, 1);
    assert_eq!(game.public().open_dice(gate), [D6, D8]);
    assert_eq!(repeated(game.face(game.anne, "Gate", D6, 6)), None);
    assert_eq!(game.locked_band(gate), Band::Good);
}

#[test]
fn the_newest_roll_stands_even_when_it_is_worse() {
    let (mut game, gate) = after_a_roll(D6, 6);
    game.face(game.anne, "Gate", D8, 1);
    game.start_over();
    assert_eq!(repeated(game.face(game.anne, "Gate", D6, 6)), Some(Band::Terrible));
    let bands =
        Vec::from_iter(game.public().attempts(gate).iter().map(|(_, attempt)| attempt.band));
    assert_eq!(bands, [Band::Good, Band::Terrible, Band::Terrible]);
}

#[test]
fn after_a_d8_the_outcome_is_final() {
    let (mut game, gate) = after_a_roll(D8, 1);
    assert_eq!(game.public().open_dice(gate), []);
    assert_eq!(repeated(game.face(game.anne, "Gate", D8, 8)), Some(Band::Terrible));
}

#[test]
fn a_lock_belongs_to_the_table_and_not_to_a_pc() {
    let (mut game, _) = after_a_roll(D4, 4);
    assert_eq!(repeated(game.face(game.bruno, "Gate", D4, 1)), Some(Band::Acceptable));
}

#[test]
fn a_problem_is_rolled_once_in_an_iteration() {
    let mut game = Game::with_gm();
    game.face(game.anne, "Gate", D4, 1);
    assert_eq!(
        game.objection(BOB, facing(game.bruno, "Gate", D8, 8)),
        FacingObjection::RollIsOpen(game.anne)
    );

    game.by(ALICE, KeepRoll { roll: game.roll_of(game.anne) });
    assert_eq!(
        game.objection(BOB, facing(game.bruno, "Gate", D8, 8)),
        FacingObjection::RolledTonight
    );
}

#[test]
fn a_roll_before_nightfall_is_never_made_again() {
    let mut game = Game::with_gm();
    game.set_clock(at(19, 0));
    game.face(game.anne, "Ladder", D4, 2);
    game.start_over();
    assert_eq!(
        game.objection(ALICE, facing(game.anne, "Ladder", D8, 8)),
        FacingObjection::RolledInThePrologue
    );
}

#[test]
fn a_band_that_the_gm_overrules_becomes_the_lock_and_the_die_stays_on_record() {
    let mut game = Game::with_gm();
    let gate = game.face(game.anne, "Gate", D4, 1).id;
    assert_eq!(
        game.denial(ALICE, overruling(&game, game.anne, Band::Good)),
        Denial::OnlyTheGm(GmDuty::OverruleABand)
    );

    assert_eq!(game.by(HOST, overruling(&game, game.anne, Band::Acceptable)).was, Band::Terrible);
    game.start_over();
    assert_eq!(repeated(game.face(game.anne, "Gate", D4, 1)), Some(Band::Acceptable));
    assert_eq!(game.public().lock(gate).unwrap().attempt.throws[0].value, 1);
}

#[test]
fn a_ruling_on_arriving_less_prepared_holds_for_one_iteration() {
    let (mut game, gate) = after_a_roll(D6, 6);
    game.face(game.anne, "Gate", D4, 1);
    game.by(HOST, overruling(&game, game.anne, Band::Bad));
    assert_eq!(game.locked_band(gate), Band::Good);

    game.start_over();
    assert_eq!(repeated(game.face(game.anne, "Gate", D6, 1)), Some(Band::Good));
}

#[test]
fn a_lock_is_in_doubt_without_what_it_relied_on() {
    let mut game = Game::with_gm();
    let gun = game.by(HOST, card("Gun", Kind::Thing));
    game.put(gun, game.mill);
    game.put(game.anne, game.square);
    game.set_clock(at(21, 0));
    game.put(gun, game.anne);
    let armed = game.by(ALICE, Face { needs: vec![gun], ..facing(game.anne, "Gate", D6, 6) });
    assert_eq!(armed.missing, []);

    game.start_over();
    assert_eq!(game.face(game.anne, "Gate", D6, 6).missing, [gun]);
}

#[test]
fn problems_that_the_gm_rules_the_same_share_the_newest_lock() {
    let (mut game, gate) = after_a_roll(D4, 1);
    let door = game.face(game.anne, "Door", D4, 4).id;
    assert_eq!(
        game.denial(ALICE, FoldProblems { one: door, into: gate }),
        Denial::OnlyTheGm(GmDuty::FoldProblems)
    );

    game.by(HOST, FoldProblems { one: door, into: gate });
    assert_eq!(game.locked_band(gate), Band::Acceptable);
    let SameTwice = game.objection(HOST, FoldProblems { one: gate, into: door });
}

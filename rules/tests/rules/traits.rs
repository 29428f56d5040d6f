//! Spending a trait on a reroll, and lending one.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::cards::making::{SetTraits, TraitsFlaw};
use garou_rules::loop_garou::rerolls::{KeepRoll, SpendTrait, TraitObjection};
use garou_rules::model::{Band, CardId, ProblemId};
use garou_rules::queries::ProblemQueries;

/// Anne has just rolled a 4 on a d6.
fn with_an_open_roll() -> (Game, ProblemId) {
    let mut game = Game::with_gm();
    let gate = game.face(game.anne, "Gate", D6, 4).id;
    (game, gate)
}

/// A trait for what Anne faced last.
fn spend(game: &Game, holder: CardId, name: &str, shown: i64) -> SpendTrait {
    SpendTrait { holder, name: name.into(), roll: game.roll_of(game.anne), rolled: Some(shown) }
}

#[test]
fn a_trait_rerolls_the_same_die_and_the_new_result_stands() {
    let (mut game, gate) = with_an_open_roll();
    let attempt = game.by(ALICE, spend(&game, game.anne, "bees", 1));
    assert_eq!(attempt.die, D6);
    assert_eq!(game.locked_band(gate), Band::Terrible);

    game.by(ALICE, spend(&game, game.anne, "midwife", 6));
    assert_eq!(game.locked_band(gate), Band::Good);
}

#[test]
fn a_trait_works_once_in_an_iteration() {
    let (mut game, _) = with_an_open_roll();
    game.by(ALICE, spend(&game, game.anne, "bees", 1));
    game.face(game.anne, "Wall", D4, 1);
    assert_eq!(game.objection(ALICE, spend(&game, game.anne, "bees", 4)), TraitObjection::Spent);

    game.start_over();
    game.face(game.anne, "Ditch", D4, 1);
    game.by(ALICE, spend(&game, game.anne, "bees", 4));
}

#[test]
fn a_pc_spends_only_traits_that_they_have() {
    let (mut game, _) = with_an_open_roll();
    assert_eq!(
        game.objection(ALICE, spend(&game, game.anne, "knee", 6)),
        TraitObjection::NoSuchTrait
    );
}

#[test]
fn a_spare_trait_does_not_reopen_a_lock() {
    let (mut game, _) = with_an_open_roll();
    game.start_over();
    game.face(game.anne, "Gate", D6, 1);
    assert!(matches!(
        game.denial(ALICE, spend(&game, game.anne, "bees", 6)),
        Denial::RollHasGone(_)
    ));
}

#[test]
fn repeating_a_lock_costs_no_trait() {
    let (mut game, gate) = with_an_open_roll();
    game.by(ALICE, spend(&game, game.anne, "bees", 6));
    game.start_over();
    game.face(game.anne, "Gate", D6, 1);
    assert_eq!(game.locked_band(gate), Band::Good);
    assert!(!game.public().is_spent(game.anne, "bees"));
}

#[test]
fn a_roll_closes_when_it_is_kept_its_pc_faces_something_else_or_the_night_ends() {
    let closings: [fn(&mut Game); 3] = [
        |game| {
            game.by(ALICE, KeepRoll { roll: game.roll_of(game.anne) });
        },
        |game| {
            game.face(game.anne, "Wall", D4, 1);
        },
        Game::start_over,
    ];
    for close in closings {
        let (mut game, _) = with_an_open_roll();
        let too_late = spend(&game, game.anne, "bees", 6);
        close(&mut game);
        assert!(matches!(game.denial(ALICE, too_late), Denial::RollHasGone(_)));
    }
}

#[test]
fn a_trait_that_was_aimed_at_one_result_is_not_spent_on_the_next() {
    let (mut game, _) = with_an_open_roll();
    let loan = spend(&game, game.bruno, "knee", 1);
    game.by(ALICE, spend(&game, game.anne, "bees", 6));
    assert!(matches!(game.denial(BOB, loan), Denial::ResultHasGone(_)));
    assert!(!game.public().is_spent(game.bruno, "knee"));
}

#[test]
fn lending_a_trait_makes_its_holder_a_helper() {
    let (mut game, _) = with_an_open_roll();
    let attempt = game.by(BOB, spend(&game, game.bruno, "knee", 6));
    assert_eq!(attempt.helpers, [game.bruno]);
    assert!(game.public().is_spent(game.bruno, "knee"));
}

#[test]
fn only_its_own_player_or_the_gm_spends_a_trait() {
    let (mut game, _) = with_an_open_roll();
    assert_eq!(
        game.denial(ALICE, spend(&game, game.bruno, "knee", 6)),
        Denial::NotYourPc(game.bruno)
    );
    game.by(HOST, spend(&game, game.bruno, "knee", 6));
}

#[test]
fn the_dead_lend_no_traits() {
    let (mut game, _) = with_an_open_roll();
    game.kill(game.bruno);
    assert_eq!(game.denial(BOB, spend(&game, game.bruno, "knee", 6)), Denial::Dead(game.bruno));
}

#[test]
fn a_spent_trait_cannot_be_swapped_for_a_fresh_one() {
    let (mut game, _) = with_an_open_roll();
    game.by(ALICE, spend(&game, game.anne, "bees", 1));
    let traits = ["midwife", "mother", "wasps"].map(String::from).into();
    assert_eq!(
        game.objection(ALICE, SetTraits { pc: game.anne, traits }),
        TraitsFlaw::Spent("bees".into())
    );
}

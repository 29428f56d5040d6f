//! Dawn scores a night, and sunrise ends the game.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::loop_garou::clock::{KeptBack, RisenAlready, StartOver, Sunrise};
use garou_rules::model::{Iteration, Kind};
use garou_rules::queries::{FateQueries, NightQueries, Score, best_night};

/// Hugo has died behind the screen, and the clock has reached dawn.
fn after_a_secret_death() -> Game {
    let mut game = Game::with_gm();
    game.set_clock(at(22, 0));
    game.secretly(death(game.hugo));
    game.set_clock(at(6, 0));
    game
}

#[test]
fn the_night_is_over_at_dawn() {
    let mut game = Game::with_gm();
    let hours = game.pack.night.clone().unwrap();
    game.set_clock(at(5, 59));
    assert!(!game.public().night_is_over(&hours));
    game.set_clock(at(6, 0));
    assert!(game.public().night_is_over(&hours));
}

#[test]
fn dawn_names_those_who_died_in_secret() {
    let mut game = after_a_secret_death();
    assert!(!game.public().is_dead(game.hugo));

    game.start_over();
    let first = &game.public().fates()[0];
    assert_eq!(first.score, Score::Whole);
    assert_eq!(first.tally.lost, [game.hugo]);
}

#[test]
fn a_night_whose_dead_are_kept_back_has_no_score() {
    let mut game = after_a_secret_death();
    game.by(HOST, StartOver { kept_back: KeptBack::Everybody, ..StartOver::default() });
    let first = &game.public().fates()[0];
    assert_eq!(first.score, Score::Untold);
    assert_eq!(first.tally.lost, []);
}

#[test]
fn a_night_that_is_cut_short_is_never_the_best() {
    let mut game = after_a_secret_death();
    game.start_over();
    game.set_clock(at(21, 0));
    game.start_over();
    assert_eq!(game.public().score_of(Iteration(2)), Score::CutShort(at(21, 0)));
    assert_eq!(best_night(&game.public().fates()).unwrap().iteration, Iteration::FIRST);
}

#[test]
fn a_later_card_does_not_change_a_finished_night() {
    let mut game = after_a_secret_death();
    game.start_over();
    game.by(HOST, card("Odile", Kind::Npc));
    assert_eq!(Vec::from_iter(game.public().fates().iter().map(|night| night.tally.of)), [1, 2]);
}

#[test]
fn after_sunrise_nothing_more_happens() {
    let mut game = Game::with_gm();
    game.by(HOST, Sunrise::default());
    assert_eq!(game.denial(ALICE, facing(game.anne, "Gate", D4, 4)), Denial::SunHasRisen);
    let RisenAlready = game.objection(HOST, Sunrise::default());
}

//! When the night starts over, and what that keeps.

use crate::fixture::*;
use garou_rules::act::{Denial, GmDuty};
use garou_rules::loop_garou::clock::{SetClock, StartOver};
use garou_rules::loop_garou::fates::{FateObjection, RecordFate};
use garou_rules::model::{Happened, Harm, Iteration, Kind, Spot};
use garou_rules::queries::NightQueries;

#[test]
fn the_night_is_over_once_every_pc_is_dead() {
    let mut game = Game::with_gm();
    assert!(!game.kill(game.anne).ends_the_night);
    assert!(game.kill(game.bruno).ends_the_night);
    assert_eq!(game.public().iteration(), Iteration::FIRST, "the reset waits to be asked for");
}

#[test]
fn only_the_gm_resets_unless_there_is_none() {
    assert_eq!(
        Game::with_gm().denial(ALICE, StartOver::default()),
        Denial::OnlyTheGm(GmDuty::GiveThisCommand)
    );
    assert_eq!(Game::without_gm().by(ALICE, StartOver::default()), Iteration(2));
}

#[test]
fn a_reset_revives_and_heals_the_pcs_and_turns_the_clock_back() {
    let mut game = Game::with_gm();
    game.set_clock(at(23, 0));
    game.kill(game.anne);
    game.by(HOST, RecordFate::new(game.bruno, Happened::Bitten));
    game.start_over();

    let table = game.public();
    assert!(!table.is_dead(game.anne));
    assert_eq!(table.get::<Harm>(Iteration(2), game.bruno), None);
    assert_eq!(table.time(table.hours().unwrap()), at(20, 0));
}

#[test]
fn a_reset_puts_people_and_things_where_they_were_at_nightfall() {
    let mut game = Game::with_gm();
    let gun = game.by(HOST, card("Gun", Kind::Thing));
    game.put(game.anne, game.mill);
    game.put(gun, game.bruno);
    game.set_clock(at(22, 0));
    game.put(game.anne, game.square);
    game.put(gun, game.anne);
    assert_eq!(game.public().spot_of(gun), Some(Spot::At(game.anne)));

    game.start_over();
    assert_eq!(game.public().place_of(game.anne), Some(game.mill));
    assert_eq!(game.public().spot_of(gun), Some(Spot::At(game.bruno)));
}

#[test]
fn facts_outlast_a_reset() {
    let mut game = Game::with_gm();
    game.by(ALICE, fact(game.hugo, "limps"));
    game.start_over();
    assert_eq!(game.lines(BOB, game.hugo), ["limps"]);
}

#[test]
fn a_pc_takes_their_first_death_whenever_it_comes() {
    let mut game = Game::with_gm();
    for _ in 0..2 {
        game.start_over();
        game.kill(game.anne);
    }
    let (iteration, _) = game.public().first_death(game.anne).unwrap();
    assert_eq!(iteration, Iteration(2));
}

#[test]
fn what_happens_before_nightfall_happens_once_and_stays() {
    let mut game = Game::with_gm();
    game.set_clock(at(19, 0));
    game.kill(game.hugo);
    game.start_over();
    assert!(game.public().is_dead(game.hugo));
    assert_eq!(game.denial(HOST, SetClock { time: at(19, 30) }), Denial::PrologueIsPast);
}

#[test]
fn no_pc_dies_before_nightfall() {
    let mut game = Game::with_gm();
    game.set_clock(at(19, 0));
    assert_eq!(game.objection(HOST, death(game.anne)), FateObjection::PcBeforeNightfall);
}

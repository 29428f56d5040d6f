//! An attack is an event, and the problem that stops it.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::loop_garou::attack::{Attack, AttackObjection};
use garou_rules::loop_garou::clock::SetClock;
use garou_rules::loop_garou::facing::{Face, Facing};
use garou_rules::loop_garou::rerolls::TakeUsualOutcome;
use garou_rules::model::{CardId, Preparation, Problem, ProblemId, Spot};
use garou_rules::queries::NightQueries;

/// At the mill, at ten.
fn attack_on(game: &Game, victim: CardId) -> Attack {
    Attack { attacker: game.wolf, victim, at: Some(game.mill), time: Some(at(22, 0)), task: None }
}

/// The werewolf is to attack Hugo.
fn with_an_attack() -> (Game, ProblemId) {
    let mut game = Game::with_gm();
    game.put(game.hugo, game.mill);
    let attacked = game.by(HOST, attack_on(&game, game.hugo));
    let problem = attacked.event.causes.remedies().next().unwrap();
    (game, problem)
}

/// Anne meets the attack, its task says what comes of that, and an hour passes.
fn after_a_stand(die: Preparation, shown: i64) -> Game {
    let (mut game, problem) = with_an_attack();
    game.put(game.anne, game.mill);
    game.set_clock(at(22, 0));
    game.by(
        ALICE,
        Face {
            die: Some(die),
            rolled: Some(shown),
            ..Face::new(Facing::Known(problem), game.anne)
        },
    );
    game.by(ALICE, TakeUsualOutcome { roll: game.roll_of(game.anne) });
    game.set_clock(at(23, 0));
    game
}

fn dead(game: &Game) -> Vec<CardId> {
    let mut cast = vec![game.anne, game.hugo, game.wolf];
    cast.retain(|card| game.public().is_dead(*card));
    cast
}

#[test]
fn an_attack_poses_a_problem_against_the_attacker() {
    let (game, problem) = with_an_attack();
    let problem = game.public().get::<Problem>(problem, ()).unwrap();
    assert_eq!(problem.against, Some(game.wolf));
    assert_eq!(problem.at, Some(game.mill));
    assert_eq!(problem.task, "attack");
}

#[test]
fn an_attack_that_nobody_stops_kills_every_night() {
    let (mut game, _) = with_an_attack();
    for _ in 0..2 {
        assert_eq!(dead(&game), []);
        game.set_clock(at(23, 0));
        assert_eq!(dead(&game), [game.hugo]);
        game.start_over();
    }
}

#[test]
fn the_clock_stops_for_an_attack_where_a_pc_stands() {
    let (mut game, _) = with_an_attack();
    game.put(game.anne, game.mill);
    let clock = game.by(HOST, SetClock { time: at(23, 0) });
    assert_eq!(clock.time, at(22, 0));
    assert_eq!(clock.danger.unwrap().pc, game.anne);
}

#[test]
fn a_bad_stand_costs_the_pc_and_the_victim() {
    let game = after_a_stand(D4, 2);
    assert_eq!(dead(&game), [game.anne, game.hugo]);
}

#[test]
fn an_acceptable_stand_costs_nobody() {
    assert_eq!(dead(&after_a_stand(D4, 4)), []);
}

#[test]
fn a_good_stand_kills_the_werewolf() {
    let game = after_a_stand(D6, 6);
    assert_eq!(dead(&game), [game.wolf]);
}

#[test]
fn an_attacker_who_is_dead_by_then_kills_nobody() {
    let (mut game, _) = with_an_attack();
    game.set_clock(at(21, 0));
    game.kill(game.wolf);
    game.set_clock(at(23, 0));
    assert_eq!(dead(&game), [game.wolf]);
    assert_eq!(game.denial(HOST, attack_on(&game, game.anne)), Denial::Dead(game.wolf));
}

#[test]
fn an_attack_that_is_told_again_is_the_same_attack() {
    let (mut game, _) = with_an_attack();
    game.start_over();
    assert!(game.by(HOST, attack_on(&game, game.hugo)).is_known);
    assert_eq!(game.public().events().count(), 1);
}

#[test]
fn a_pc_is_attacked_only_where_they_are() {
    let mut game = Game::with_gm();
    game.put(game.anne, game.square);
    assert_eq!(
        game.objection(HOST, attack_on(&game, game.anne)),
        AttackObjection::PcIsElsewhere(Spot::At(game.square))
    );
}

#[test]
fn no_attack_comes_before_nightfall() {
    let mut game = Game::with_gm();
    let early = Attack { time: Some(at(19, 0)), ..attack_on(&game, game.hugo) };
    assert_eq!(game.objection(HOST, early), AttackObjection::BeforeNightfall);
}

//! Roads take time, and each PC has a clock.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::loop_garou::walking::{AlreadyThen, LayRoad, Wait, Walk};
use garou_rules::loop_garou::whereabouts::LayOutPlace;
use garou_rules::model::{Bearing, CardId, Direction, Kind, Time};
use garou_rules::queries::{NightQueries, RoadQueries};

/// Anne is at the square, half an hour from the mill.
fn with_a_road() -> Game {
    let mut game = Game::with_gm();
    game.lay_road(game.square, game.mill, 30);
    game.put(game.anne, game.square);
    game
}

fn clock_of(game: &Game, pc: CardId) -> Time {
    game.public().clock_of(pc, game.public().hours().unwrap())
}

#[test]
fn a_walk_moves_only_the_walker_s_clock() {
    let mut game = with_a_road();
    assert_eq!(game.by(ALICE, Walk::new(game.anne, game.mill)).arrives, at(20, 30));
    assert_eq!(game.public().place_of(game.anne), Some(game.mill));
    assert_eq!(clock_of(&game, game.anne), at(20, 30));
    assert_eq!(clock_of(&game, game.bruno), at(20, 0));
}

#[test]
fn the_quickest_way_is_taken_in_either_direction() {
    let mut game = with_a_road();
    let bridge = game.by(HOST, card("Bridge", Kind::Place));
    game.lay_road(game.square, bridge, 5);
    game.lay_road(bridge, game.mill, 7);
    assert_eq!(game.public().minutes_between(game.square, game.mill), Some(12));
    assert_eq!(game.public().minutes_between(game.mill, game.square), Some(12));
}

#[test]
fn neighbours_on_the_map_are_ten_minutes_apart_unless_a_road_says_otherwise() {
    let mut game = Game::with_gm();
    game.by(
        HOST,
        LayOutPlace {
            place: game.mill,
            bearing: Bearing { direction: Direction::North, of: game.square },
        },
    );
    assert_eq!(game.public().minutes_between(game.square, game.mill), Some(10));

    game.lay_road(game.square, game.mill, 45);
    assert_eq!(game.public().minutes_between(game.square, game.mill), Some(45));
}

#[test]
fn with_no_known_way_a_walk_takes_no_time() {
    let mut game = Game::with_gm();
    game.put(game.anne, game.square);
    let journey = game.by(ALICE, Walk::new(game.anne, game.mill));
    assert_eq!(journey.minutes, None);
    assert_eq!(journey.arrives, at(20, 0));
}

#[test]
fn no_walk_ends_after_dawn() {
    let mut game = with_a_road();
    game.set_clock(at(5, 45));
    assert_eq!(game.denial(ALICE, Walk::new(game.anne, game.mill)), Denial::PastDawn(30));
}

#[test]
fn whoever_is_taken_along_arrives_too() {
    let mut game = with_a_road();
    game.put(game.hugo, game.square);
    game.by(ALICE, Walk { with: vec![game.hugo], ..Walk::new(game.anne, game.mill) });
    assert_eq!(game.public().place_of(game.hugo), Some(game.mill));
}

#[test]
fn waiting_moves_a_clock_only_forward() {
    let mut game = with_a_road();
    game.by(ALICE, Wait { pc: game.anne, until: at(23, 0) });
    let AlreadyThen(now) = game.objection(ALICE, Wait { pc: game.anne, until: at(22, 0) });
    assert_eq!(now, at(23, 0));
}

#[test]
fn a_secret_road_shortens_nobody_s_walk() {
    let mut game = with_a_road();
    game.secretly(LayRoad {
        one: game.square,
        other: game.mill,
        minutes: Some(1),
        is_a_secret_way: true,
    });
    assert_eq!(game.by(HOST, Walk::new(game.anne, game.mill)).minutes, Some(30));
}

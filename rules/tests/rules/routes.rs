//! Don't replay what is unchanged: a route is played up to the first step that needs the table.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::loop_garou::repeating::Avoid;
use garou_rules::loop_garou::replaying::{PlayRoutes, RunObjection};
use garou_rules::loop_garou::routes::{ChangeRoute, RouteChange, RouteObjection};
use garou_rules::loop_garou::walking::Walk;
use garou_rules::model::{Band, Iteration, Kind, ProblemId, RouteAction};
use garou_rules::queries::{DangerQueries, NightQueries, ProblemQueries};

/// The second night. On the first, Anne walked to the mill, lost at its gate at 20:30, and died.
fn after_a_first_night() -> (Game, ProblemId) {
    let mut game = Game::with_gm();
    game.lay_road(game.square, game.mill, 30);
    game.put(game.anne, game.square);
    game.by(ALICE, Walk::new(game.anne, game.mill));
    let gate = game.face(game.anne, "Gate", D4, 1).id;
    game.kill(game.anne);
    game.start_over();
    (game, gate)
}

fn anne_s_route(game: &Game) -> PlayRoutes {
    PlayRoutes { only: Some(game.anne), until: None }
}

fn plan(game: &Game, steps: Vec<RouteAction>) -> ChangeRoute {
    ChangeRoute { pc: game.anne, change: RouteChange::Whole(steps) }
}

#[test]
fn a_pc_with_no_route_repeats_last_night() {
    let (mut game, gate) = after_a_first_night();
    game.by(ALICE, anne_s_route(&game));

    let attempt = game.public().attempt_in(gate, Iteration(2)).unwrap();
    assert_eq!(attempt.band, Band::Terrible);
    assert_eq!(attempt.time, at(20, 30));
    assert!(!attempt.was_rolled());
    assert!(game.public().is_dead(game.anne));
}

#[test]
fn the_first_night_has_none_to_repeat() {
    let mut game = Game::with_gm();
    assert_eq!(game.objection(ALICE, anne_s_route(&game)), RunObjection::NoLastNight);
}

#[test]
fn a_route_can_be_played_up_to_where_the_night_is_to_differ() {
    let (mut game, gate) = after_a_first_night();
    game.by(ALICE, PlayRoutes { until: Some(at(20, 30)), ..anne_s_route(&game) });
    assert_eq!(game.public().place_of(game.anne), Some(game.mill));
    assert_eq!(game.public().attempt_in(gate, Iteration(2)), None);
}

#[test]
fn an_avoided_problem_is_passed_over_with_all_that_came_of_it() {
    let (mut game, gate) = after_a_first_night();
    game.by(ALICE, Avoid { problem: gate, pc: game.anne });
    game.by(ALICE, anne_s_route(&game));
    assert_eq!(game.public().attempt_in(gate, Iteration(2)), None);
    assert!(!game.public().is_dead(game.anne));
}

#[test]
fn a_route_stops_at_a_new_roll_and_never_makes_it() {
    let (mut game, gate) = after_a_first_night();
    let steps = vec![
        RouteAction::Go { to: game.mill, with: Vec::new() },
        RouteAction::Face { problem: gate, die: Some(D6) },
    ];
    game.by(ALICE, plan(&game, steps));
    game.by(ALICE, anne_s_route(&game));

    let awaited = game.public().awaited_roll(game.anne).unwrap();
    assert_eq!(awaited.problem, gate);
    assert_eq!(awaited.time, at(20, 30));
    assert_eq!(game.public().lock(gate).unwrap().highest, D4);
}

#[test]
fn a_step_that_cannot_be_done_cannot_be_planned() {
    let (mut game, _) = after_a_first_night();
    let gun = game.by(HOST, card("Gun", Kind::Thing));
    game.put(gun, game.hugo);
    let giving = plan(&game, vec![RouteAction::Give { thing: gun, to: game.bruno }]);
    assert!(matches!(game.objection(ALICE, giving), RouteObjection::Impossible(..)));
}

#[test]
fn a_player_plans_and_plays_only_their_own_route() {
    let (mut game, _) = after_a_first_night();
    assert_eq!(game.denial(BOB, plan(&game, Vec::new())), Denial::NotYourPc(game.anne));
    assert_eq!(game.denial(BOB, anne_s_route(&game)), Denial::NotYourPc(game.anne));
    assert!(matches!(
        game.denial(BOB, PlayRoutes { only: None, until: None }),
        Denial::OnlyTheGm(_)
    ));
}

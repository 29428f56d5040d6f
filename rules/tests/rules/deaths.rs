//! What happened happens again: as an event, with a lock, or not at all.

use crate::fixture::*;
use garou_rules::loop_garou::fates::{FateObjection, RecordFate};
use garou_rules::loop_garou::possibilities::TurnPossibility;
use garou_rules::loop_garou::recurring::{Recurs, Wish};
use garou_rules::loop_garou::sparing::Spare;
use garou_rules::model::CardId;
use garou_rules::queries::NightQueries;
use garou_rules::secrets::hiding::SettleIdentity;

/// Anne and Hugo are at the mill, at ten.
fn at_the_mill() -> Game {
    let mut game = Game::with_gm();
    game.put(game.anne, game.mill);
    game.put(game.hugo, game.mill);
    game.set_clock(at(22, 0));
    game
}

/// Starts the night over, and lets it run until after ten with nobody doing anything.
fn dies_again(game: &mut Game, card: CardId) -> bool {
    game.start_over();
    game.set_clock(at(22, 1));
    game.public().is_dead(card)
}

/// Hugo dies at ten, with no PC there.
fn after_hugo_s_death(wish: Wish) -> (Game, Recurs) {
    let mut game = Game::with_gm();
    game.set_clock(at(22, 0));
    let recurs = game.by(HOST, RecordFate { wish, ..death(game.hugo) }).recorded.recurs;
    (game, recurs)
}

#[test]
fn an_npc_s_death_happens_every_night_at_its_time() {
    let (mut game, recurs) = after_hugo_s_death(Wish::default());
    assert_eq!(recurs, Recurs::EveryNight(None));

    game.start_over();
    game.set_clock(at(21, 59));
    assert!(!game.public().is_dead(game.hugo));
    game.set_clock(at(22, 1));
    assert!(game.public().is_dead(game.hugo));
}

#[test]
fn a_death_for_tonight_only_does_not_recur() {
    let (mut game, recurs) = after_hugo_s_death(Wish { once: true, blame: None });
    let hugo = game.hugo;
    assert_eq!(recurs, Recurs::Never);
    assert!(!dies_again(&mut game, hugo));
}

#[test]
fn a_pc_s_death_does_not_recur_on_its_own() {
    let mut game = at_the_mill();
    let anne = game.anne;
    assert_eq!(game.kill(anne).recorded.recurs, Recurs::OnTheRouteOf(anne));
    assert!(!dies_again(&mut game, anne));
}

#[test]
fn nobody_dies_twice_in_a_night() {
    let mut game = at_the_mill();
    game.kill(game.anne);
    assert_eq!(game.objection(HOST, death(game.anne)), FateObjection::DeadAlready);
}

#[test]
fn telling_a_recurring_death_again_makes_no_second_event() {
    let (mut game, _) = after_hugo_s_death(Wish::default());
    game.start_over();
    game.set_clock(at(22, 0));
    assert_eq!(game.kill(game.hugo).recorded.recurs, Recurs::AsBefore);
    assert_eq!(game.public().events().count(), 1);
}

#[test]
fn an_averted_death_stays_away_until_it_is_restored() {
    let (mut game, _) = after_hugo_s_death(Wish::default());
    let hugo = game.hugo;
    let (event, _) = game.public().events().next().unwrap();
    game.start_over();

    game.by(ALICE, TurnPossibility { event, averting: true });
    assert!(!dies_again(&mut game, hugo));
    game.by(HOST, TurnPossibility { event, averting: false });
    assert!(dies_again(&mut game, hugo));
}

#[test]
fn whoever_is_spared_lives_tonight_and_from_then_on() {
    let (mut game, _) = after_hugo_s_death(Wish::default());
    let hugo = game.hugo;
    game.by(HOST, Spare { card: hugo });
    assert!(!game.public().is_dead(hugo));
    assert!(!dies_again(&mut game, hugo));
}

#[test]
fn a_death_that_follows_a_lost_roll_is_stopped_by_winning_it() {
    let mut game = at_the_mill();
    let rescue = game.face(game.anne, "Rescue", D4, 1).id;
    assert_eq!(game.kill(game.hugo).recorded.recurs, Recurs::EveryNight(Some(rescue)));

    game.start_over();
    game.set_clock(at(22, 0));
    game.face(game.anne, "Rescue", D6, 6);
    game.set_clock(at(23, 0));
    assert!(!game.public().is_dead(game.hugo));
}

#[test]
fn a_kill_that_follows_a_won_roll_comes_with_its_lock() {
    let mut game = at_the_mill();
    let wolf = game.wolf;
    let fight = game.face(game.anne, "Fight", D6, 6).id;
    let kill = game.by(HOST, RecordFate { by: Some(game.anne), ..death(wolf) });
    assert_eq!(kill.recorded.recurs, Recurs::WithTheLock(fight));

    assert!(!dies_again(&mut game, wolf));
    game.face(game.anne, "Fight", D6, 1);
    assert!(game.public().is_dead(wolf));
}

#[test]
fn when_another_pc_faces_a_lock_the_outcome_stays_and_the_sufferer_changes() {
    let mut game = at_the_mill();
    game.face(game.anne, "Fight", D4, 1);
    game.kill(game.anne);
    game.start_over();
    game.face(game.bruno, "Fight", D4, 4);
    assert!(game.public().is_dead(game.bruno));
    assert!(!game.public().is_dead(game.anne));
}

#[test]
fn a_werewolf_and_its_human_die_together() {
    let mut game = Game::without_gm();
    game.by(HOST, SettleIdentity { wolf: game.wolf, person: game.hugo });
    game.set_clock(at(22, 0));
    game.kill(game.wolf);
    assert!(game.public().is_dead(game.hugo));
}

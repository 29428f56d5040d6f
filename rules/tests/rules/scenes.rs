//! Scenes, and whose turn it is to set one.

use crate::fixture::*;
use garou_rules::act::{Denial, GmDuty};
use garou_rules::crge::agreements::{NextAct, OpenVignette};
use garou_rules::crge::scenes::{SceneObjection, SetUpNextScene, StartScene};
use garou_rules::crge::tapestry::Cut;
use garou_rules::crge::threads::SetStage;
use garou_rules::crge::turns::{Pass, SetOrder};
use garou_rules::model::{Kind, Setting, Stage, TableStage, Thread};

#[test]
fn one_scene_runs_at_a_time() {
    let mut game = Game::with_gm();
    let dusk = game.by(ALICE, scene("Dusk")).card;
    assert_eq!(game.objection(BOB, scene("Night")), SceneObjection::StillRunning(dusk));
}

#[test]
fn a_scene_needs_its_controller_s_pc() {
    let mut game = Game::with_gm();
    let setting = Setting { without: vec![game.anne], ..Setting::default() };
    assert_eq!(
        game.objection(ALICE, StartScene { pc: Some(game.anne), setting, ..scene("Dusk") }),
        SceneObjection::OwnPcIsOut
    );
}

#[test]
fn a_scene_takes_its_stage_from_its_thread_and_is_noted_on_it() {
    let mut game = Game::with_gm();
    let crypt = game.by(ALICE, card("The crypt", Kind::Thread));
    game.by(ALICE, SetStage { stage: Stage::Endings, thread: Some(crypt) });
    let setting = Setting { with: vec![game.hugo], ..about(crypt) };
    let dusk = game.by(ALICE, StartScene { setting, ..scene("Dusk") }).card;

    assert_eq!(game.public().the::<TableStage>().stage, Stage::Endings);
    let thread = game.public().get::<Thread>(crypt, ()).unwrap();
    assert_eq!(thread.scenes, [dusk]);
    assert_eq!(thread.people, [game.hugo]);
}

#[test]
fn what_is_set_up_serves_the_next_scene_and_no_later_one() {
    let mut game = Game::with_gm();
    let setting = Setting { at: Some(game.mill), ..Setting::default() };
    game.by(BOB, SetUpNextScene { setting, note: None, twist: None });
    assert_eq!(game.by(ALICE, scene("Dusk")).scene.setting.at, Some(game.mill));

    game.by(ALICE, Cut);
    assert_eq!(game.by(BOB, scene("Night")).scene.setting.at, None);
}

#[test]
fn only_its_controller_or_the_gm_ends_a_scene() {
    let mut game = Game::with_gm();
    game.by(ALICE, scene("Dusk"));
    assert_eq!(game.denial(BOB, Cut), Denial::OnlyTheGm(GmDuty::EndAnothersScene));
    game.by(HOST, Cut);
}

#[test]
fn players_take_turns_to_set_scenes() {
    let mut game = Game::with_gm();
    game.by(ALICE, scene("Dusk"));
    assert_eq!(game.by(ALICE, Cut).next_turn, Some(BOB));
    assert_eq!(game.denial(ALICE, scene("Night")), Denial::NotYourTurn(BOB));
    assert_eq!(game.by(BOB, Pass), ALICE);
}

#[test]
fn the_turn_passes_over_an_absent_seat() {
    let mut game = Game::without_gm();
    game.by(HOST, SetOrder { order: vec![ALICE, BOB, HOST] });
    game.present = vec![HOST, BOB];
    assert_eq!(game.denial(HOST, scene("Dusk")), Denial::NotYourTurn(BOB));
}

#[test]
fn the_gm_s_scenes_use_up_nobody_s_turn() {
    let mut game = Game::with_gm();
    game.by(HOST, SetOrder { order: vec![BOB, ALICE] });
    game.by(HOST, scene("Dusk"));
    assert_eq!(game.by(HOST, Cut).next_turn, Some(BOB));
}

#[test]
fn ending_a_scene_does_not_advance_the_vignette() {
    let mut game = Game::with_gm();
    game.by(ALICE, OpenVignette { theme: "Loss".into() });
    game.by(ALICE, scene("Dusk"));
    game.by(ALICE, Cut);
    assert_eq!(game.by(ALICE, NextAct).stage(), Some(Stage::Conflict));
}

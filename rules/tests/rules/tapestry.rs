//! Tapestry: a scene ends by consent, and the game survives anybody's leaving.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::crge::scenes::StartScene;
use garou_rules::crge::tapestry::{
    BeDone, Cut, DoneWith, EndingObjection, Fade, Object, OpenSidebar, SetDeadline,
    SidebarObjection, Speak, TakePart, deadline_falls,
};
use garou_rules::crge::threads::EndThread;
use garou_rules::model::{CardId, Kind, Rule};
use garou_rules::queries::SceneQueries;

/// Alice holds a scene, with both PCs in it. It comes with its main thread.
fn in_a_scene() -> (Game, CardId) {
    let mut game = Game::without_gm();
    game.set_rule(Rule::Tapestry, true);
    let crypt = game.by(ALICE, card("The crypt", Kind::Thread));
    game.by(ALICE, StartScene { pc: Some(game.anne), setting: about(crypt), ..scene("Dusk") });
    (game, crypt)
}

fn sidebar(game: &Game, thread: CardId) -> OpenSidebar {
    OpenSidebar { title: "Meanwhile".into(), pc: game.bruno, setting: about(thread) }
}

#[test]
fn tapestry_is_off_until_the_table_wants_it() {
    let mut game = Game::without_gm();
    game.by(ALICE, scene("Dusk"));
    assert_eq!(game.denial(ALICE, Fade), Denial::RuleIsOff(Rule::Tapestry));
}

#[test]
fn the_holder_cuts_once_everybody_in_the_scene_is_done() {
    let (mut game, _) = in_a_scene();
    assert_eq!(game.objection(ALICE, Cut), EndingObjection::NotDone(vec![BOB], None));

    game.by(BOB, BeDone);
    assert_eq!(game.objection(BOB, Cut), EndingObjection::HeldBy(ALICE));
    game.by(ALICE, Cut);
}

#[test]
fn a_seat_whose_pc_is_out_is_not_waited_for() {
    let (mut game, _) = in_a_scene();
    game.by(BOB, TakePart { pc: game.bruno, is_in: false });
    game.by(ALICE, Cut);
}

#[test]
fn nobody_else_takes_a_pc_out_of_a_scene() {
    let (mut game, _) = in_a_scene();
    assert_eq!(
        game.denial(ALICE, TakePart { pc: game.bruno, is_in: false }),
        Denial::NotYoursToKeepOut(game.bruno)
    );
}

#[test]
fn a_deadline_that_passes_with_no_objection_is_consent() {
    let (mut game, _) = in_a_scene();
    game.by(ALICE, SetDeadline { minutes: 10 });
    game.now = 599;
    assert!(deadline_falls(game.public(), game.now).is_none());
    assert_eq!(game.objection(ALICE, Cut), EndingObjection::NotDone(vec![BOB], Some(1)));

    game.now = 600;
    assert!(deadline_falls(game.public(), game.now).is_some());
    game.by(ALICE, Cut);
}

#[test]
fn an_objection_outlasts_the_deadline() {
    let (mut game, _) = in_a_scene();
    game.by(ALICE, SetDeadline { minutes: 10 });
    game.by(BOB, Object { why: "the lantern".into() });
    game.now = 600;
    assert_eq!(game.objection(ALICE, Cut), EndingObjection::Objects(BOB, "the lantern".into()));
}

#[test]
fn anybody_stands_in_for_a_holder_who_has_left() {
    let (mut game, _) = in_a_scene();
    game.present = vec![BOB];
    assert_eq!(game.objection(BOB, Cut), EndingObjection::NotDone(vec![ALICE], None));

    game.by(BOB, SetDeadline { minutes: 5 });
    game.now = 300;
    assert_eq!(game.by(BOB, Cut).next_turn, Some(BOB));
}

#[test]
fn a_seat_stays_faded_until_somebody_else_acts() {
    let (mut game, _) = in_a_scene();
    game.by(ALICE, Fade);
    game.by(ALICE, Speak { pc: None });
    assert_eq!(game.public().weave().unwrap().faded, Some(ALICE));
    game.by(BOB, Speak { pc: None });
    assert_eq!(game.public().weave().unwrap().faded, None);
}

#[test]
fn a_sidebar_is_for_an_absent_pc_on_another_thread() {
    let (mut game, crypt) = in_a_scene();
    assert_eq!(game.objection(BOB, sidebar(&game, crypt)), SidebarObjection::PcIsInTheScene);

    game.by(BOB, TakePart { pc: game.bruno, is_in: false });
    assert_eq!(game.objection(BOB, sidebar(&game, crypt)), SidebarObjection::SameThread);
}

#[test]
fn a_sidebar_resolves_no_thread_and_ends_when_its_author_is_done() {
    let (mut game, _) = in_a_scene();
    let ledger = game.by(BOB, card("The ledger", Kind::Thread));
    game.by(BOB, TakePart { pc: game.bruno, is_in: false });
    game.by(BOB, sidebar(&game, ledger));

    assert_eq!(
        game.denial(BOB, EndThread { thread: ledger, is_resolved: true, how: String::new() }),
        Denial::InASidebar
    );
    assert!(matches!(game.by(BOB, BeDone), DoneWith::Sidebar(_)));
    assert!(game.public().running_scene().is_some());
}

//! Which later acts stand in the way of taking one back.

use crate::fixture::*;
use garou_rules::cards::amending::RenameCard;
use garou_rules::loop_garou::clock::StartOver;
use garou_rules::loop_garou::rerolls::SpendTrait;
use garou_rules::model::Kind;
use garou_rules::seats::PassScreen;
use garou_rules::table::undo::ActRecord;
use garou_rules::table::{ForGood, Sight};

/// It also checks that the quick test, which the journal applies first, misses no such act.
#[track_caller]
fn blocks(later: &ActRecord, earlier: &ActRecord, sight: Sight) -> bool {
    let is_built_on = earlier.is_built_on_by(later, sight);
    assert!(!is_built_on || earlier.may_be_built_on()(later.footprint()));
    is_built_on
}

fn renaming_hugo(game: &mut Game) -> ActRecord {
    game.journalled(HOST, false, RenameCard { card: game.hugo, name: "The priest".into() })
}

#[test]
fn one_line_on_a_card_does_not_block_another() {
    let mut game = Game::with_gm();
    let first = game.journalled(ALICE, false, fact(game.hugo, "limps"));
    let second = game.journalled(BOB, false, fact(game.hugo, "drinks"));
    assert!(!blocks(&second, &first, Sight::PUBLIC));
}

#[test]
fn a_line_blocks_a_change_to_its_card() {
    let mut game = Game::with_gm();
    let renaming = renaming_hugo(&mut game);
    let line = game.journalled(BOB, false, fact(game.hugo, "drinks"));
    assert!(blocks(&line, &renaming, Sight::PUBLIC));
}

#[test]
fn a_secret_blocks_only_for_those_who_can_read_it() {
    let mut game = Game::with_gm();
    let renaming = renaming_hugo(&mut game);
    let secret = game.journalled(HOST, true, fact(game.hugo, "drinks"));
    assert!(blocks(&secret, &renaming, game.sight(HOST)));
    assert!(!blocks(&secret, &renaming, game.sight(ALICE)));
}

#[test]
fn a_card_that_takes_the_old_name_blocks_a_rename() {
    let mut game = Game::with_gm();
    let renaming = renaming_hugo(&mut game);
    let stranger = game.journalled(BOB, false, card("Odile", Kind::Npc));
    let namesake = game.journalled(BOB, false, card("hugo", Kind::Npc));
    assert!(!blocks(&stranger, &renaming, Sight::PUBLIC));
    assert!(blocks(&namesake, &renaming, Sight::PUBLIC));
}

#[test]
fn a_reroll_blocks_its_roll() {
    let mut game = Game::with_gm();
    let roll = game.journalled(ALICE, false, facing(game.anne, "Gate", D4, 1));
    let loan = SpendTrait {
        holder: game.bruno,
        name: "knee".into(),
        roll: game.roll_of(game.anne),
        rolled: Some(4),
    };
    let reroll = game.journalled(BOB, false, loan);
    assert!(blocks(&reroll, &roll, Sight::PUBLIC));
}

#[test]
fn a_reset_blocks_the_night_before_it_and_is_blocked_by_play_in_the_next() {
    let mut game = Game::with_gm();
    let old_roll = game.journalled(ALICE, false, facing(game.anne, "Gate", D4, 1));
    let reset = game.journalled(HOST, false, StartOver::default());
    let line = game.journalled(BOB, false, fact(game.hugo, "drinks"));
    let new_roll = game.journalled(BOB, false, facing(game.bruno, "Wall", D4, 1));

    assert!(blocks(&reset, &old_roll, Sight::PUBLIC));
    assert!(!blocks(&line, &reset, Sight::PUBLIC));
    assert!(blocks(&new_roll, &reset, Sight::PUBLIC));
}

#[test]
fn an_act_with_dice_is_marked_for_the_gm_alone_to_take_back() {
    let mut game = Game::with_gm();
    assert!(game.journalled(ALICE, false, facing(game.anne, "Gate", D4, 1)).rolled);
    assert!(!game.journalled(ALICE, false, fact(game.hugo, "limps")).rolled);
}

#[test]
fn passing_the_screen_is_for_good() {
    let passing = Game::with_gm().journalled(HOST, false, PassScreen { to: BOB });
    assert!(matches!(passing.for_good, Some(ForGood::ScreenPassed)));
}

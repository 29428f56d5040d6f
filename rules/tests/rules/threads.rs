//! Threads are split, folded, resolved or left to fray.

use crate::fixture::*;
use garou_rules::act::Denial;
use garou_rules::cards::amending::RenameCard;
use garou_rules::crge::threads::{EndThread, FoldThreads, SetStage, SplitThread, TooFewThreads};
use garou_rules::model::{CardId, Fate, Kind, Stage, Thread};
use garou_rules::queries::ThreadQueries;

fn with_a_thread() -> (Game, CardId) {
    let mut game = Game::with_gm();
    let crypt = game.by(ALICE, card("The crypt", Kind::Thread));
    (game, crypt)
}

fn thread(game: &Game, id: CardId) -> &Thread {
    game.public().get::<Thread>(id, ()).unwrap()
}

fn split(thread: CardId, names: [&str; 2]) -> SplitThread {
    SplitThread { thread, names: names.map(String::from).into() }
}

#[test]
fn the_parts_of_a_split_thread_take_its_place_and_its_stage() {
    let (mut game, crypt) = with_a_thread();
    game.by(ALICE, SetStage { stage: Stage::Conflict, thread: Some(crypt) });
    let parts = game.by(BOB, split(crypt, ["The key", "The bones"]));

    assert_eq!(Vec::from_iter(game.public().active_threads().map(|(card, _)| card.id)), parts);
    assert_eq!(thread(&game, crypt).into, parts);
    assert_eq!(thread(&game, parts[0]).from, [crypt]);
    assert_eq!(thread(&game, parts[0]).stage, Stage::Conflict);
}

#[test]
fn a_split_makes_at_least_two_different_threads() {
    let (mut game, crypt) = with_a_thread();
    let TooFewThreads = game.objection(ALICE, split(crypt, ["The key", "the KEY"]));
}

#[test]
fn a_folded_thread_lives_on_in_the_other() {
    let (mut game, crypt) = with_a_thread();
    let ledger = game.by(BOB, card("The ledger", Kind::Thread));
    game.by(BOB, FoldThreads { one: crypt, into: ledger });
    assert_eq!(thread(&game, crypt).fate, Fate::Folded);
    assert_eq!(thread(&game, ledger).from, [crypt]);
}

#[test]
fn a_thread_that_is_resolved_or_frayed_is_out_of_play() {
    for (is_resolved, fate) in [(true, Fate::Resolved), (false, Fate::Frayed)] {
        let (mut game, crypt) = with_a_thread();
        game.by(BOB, EndThread { thread: crypt, is_resolved, how: String::new() });
        assert_eq!(thread(&game, crypt).fate, fate);
        assert_eq!(game.denial(ALICE, split(crypt, ["A", "B"])), Denial::ThreadHasEnded(crypt));
    }
}

#[test]
fn anybody_renames_a_thread() {
    let (mut game, crypt) = with_a_thread();
    game.by(BOB, RenameCard { card: crypt, name: "The ossuary".into() });
}

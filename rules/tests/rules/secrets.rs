//! A layer is its audience: the table, the screen, a hand, and what one seat was shown.

use crate::fixture::*;
use garou_rules::act::{Denial, Refusal};
use garou_rules::cards::writing::{LinkCards, WriteNote};
use garou_rules::loop_garou::fates::FateObjection;
use garou_rules::model::{CardId, Kind, SeatId};
use garou_rules::queries::{CardQueries, NightQueries};
use garou_rules::seats::PassScreen;
use garou_rules::secrets::disclose::reveal::Reveal;
use garou_rules::table::Sight;

fn reveal(card: CardId, lines: &[u32], to: Option<SeatId>) -> Reveal {
    Reveal { card, lines: lines.into(), to, with_causes: false }
}

/// Hugo's card has one secret line.
fn with_a_secret() -> Game {
    let mut game = Game::with_gm();
    game.secretly(fact(game.hugo, "drinks"));
    game
}

#[test]
fn only_the_gm_reads_and_writes_behind_the_screen() {
    let mut game = with_a_secret();
    assert_eq!(game.lines(HOST, game.hugo), ["drinks"]);
    assert!(game.lines(ALICE, game.hugo).is_empty());
    assert_eq!(
        game.attempt(ALICE, true, fact(game.hugo, "lies")),
        Err(Refusal::Denied(Denial::NotYourScreen))
    );
}

#[test]
fn a_table_with_no_gm_has_no_screen() {
    let mut game = Game::without_gm();
    assert_eq!(
        game.attempt(HOST, true, fact(game.hugo, "lies")),
        Err(Refusal::Denied(Denial::NoScreen))
    );
}

#[test]
fn secrets_go_with_the_screen() {
    let mut game = with_a_secret();
    game.by(HOST, PassScreen { to: BOB });
    assert_eq!(game.lines(BOB, game.hugo), ["drinks"]);
    assert!(game.lines(HOST, game.hugo).is_empty());
}

#[test]
fn a_note_is_hidden_even_from_the_gm() {
    let mut game = Game::with_gm();
    game.by(ALICE, WriteNote { card: Some(game.hugo), text: "suspect".into() });
    assert_eq!(game.lines(ALICE, game.hugo), ["suspect"]);
    assert!(game.lines(HOST, game.hugo).is_empty());
    assert!(game.lines(BOB, game.hugo).is_empty());
}

#[test]
fn a_hidden_card_takes_no_public_id_and_blocks_no_public_name() {
    let mut game = Game::with_gm();
    game.secretly(card("Crypt", Kind::Place));
    let with_no_secret = Game::with_gm().by(ALICE, card("Crypt", Kind::Place));
    assert_eq!(game.by(ALICE, card("Crypt", Kind::Place)), with_no_secret);
}

#[test]
fn to_a_player_a_hidden_card_does_not_exist() {
    let mut game = Game::with_gm();
    let crypt = game.secretly(card("Crypt", Kind::Place));
    assert_eq!(game.denial(ALICE, fact(crypt, "is damp")), Denial::NoSuchCard(crypt));
}

#[test]
fn the_gm_s_public_act_cannot_name_a_hidden_card() {
    let mut game = Game::with_gm();
    let crypt = game.secretly(card("Crypt", Kind::Place));
    assert_eq!(
        game.denial(HOST, LinkCards { one: game.hugo, other: crypt, how: String::new() }),
        Denial::StillHidden(crypt)
    );
}

#[test]
fn a_revealed_card_comes_out_with_only_the_lines_that_are_named() {
    let mut game = Game::with_gm();
    let hidden = game.secretly(card("Crypt", Kind::Place));
    game.secretly(fact(hidden, "is damp"));
    game.secretly(fact(hidden, "is the lair"));
    let crypt = game.by(HOST, reveal(hidden, &[1], None)).card;

    assert_eq!(game.public().name_of(crypt), Some("Crypt"));
    assert_eq!(game.lines(ALICE, crypt), ["is damp"]);
    assert_eq!(game.lines(HOST, crypt), ["is damp", "is the lair"]);
}

#[test]
fn a_line_that_is_revealed_to_one_seat_stays_hidden_from_the_others() {
    let mut game = with_a_secret();
    game.by(HOST, reveal(game.hugo, &[1], Some(ALICE)));
    assert_eq!(game.lines(ALICE, game.hugo), ["drinks"]);
    assert!(game.lines(BOB, game.hugo).is_empty());

    game.by(HOST, reveal(game.hugo, &[1], None));
    assert_eq!(game.lines(ALICE, game.hugo), ["drinks"], "she does not have it twice");
}

#[test]
fn an_npc_can_die_in_secret_and_a_pc_cannot() {
    let mut game = Game::with_gm();
    game.set_clock(at(22, 0));
    game.secretly(death(game.hugo));
    assert!(game.seen_by(HOST).is_dead(game.hugo));
    assert!(!game.seen_by(ALICE).is_dead(game.hugo));
    assert_eq!(
        game.attempt(HOST, true, death(game.anne)).unwrap_err(),
        Refusal::Own(FateObjection::PcInSecret)
    );
}

#[test]
fn a_fork_holds_only_what_its_sight_reads() {
    let mut game = with_a_secret();
    game.table = game.table.fork(Sight::PUBLIC);
    assert!(game.lines(HOST, game.hugo).is_empty());
}

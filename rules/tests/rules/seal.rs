//! A dealt identity is read by nobody, until it is guessed or unmasked.

use crate::fixture::*;
use garou_rules::act::{Actor, Denial, Refusal};
use garou_rules::model::{CardId, Identity, Kind};
use garou_rules::referee::decide;
use garou_rules::secrets::disclose::seal::{
    DealIdentity, DealObjection, Suspect, SuspectObjection, Unmask,
};

/// The werewolf has been dealt between Hugo, whom it is, and Odile, who comes with the game.
fn with_a_deal() -> (Game, CardId) {
    let mut game = Game::with_gm();
    let odile = game.by(HOST, card("Odile", Kind::Npc));
    game.by(HOST, DealIdentity { wolf: game.wolf, candidates: vec![game.hugo, odile] });
    (game, odile)
}

#[test]
fn not_even_the_gm_reads_a_dealt_identity_until_it_is_unmasked() {
    let (mut game, _) = with_a_deal();
    assert_eq!(game.seen_by(HOST).get::<Identity>(game.wolf, ()), None);

    assert_eq!(game.by(HOST, Unmask { wolf: game.wolf }), game.hugo);
    assert_eq!(game.public().get::<Identity>(game.wolf, ()).unwrap().person, game.hugo);
}

#[test]
fn a_deal_needs_two_suspects() {
    let mut game = Game::with_gm();
    assert_eq!(
        game.objection(HOST, DealIdentity { wolf: game.wolf, candidates: vec![game.hugo] }),
        DealObjection::TooFew { needed: 2 }
    );
}

#[test]
fn two_werewolves_are_never_dealt_the_same_person() {
    let (mut game, odile) = with_a_deal();
    let second = game.by(HOST, card("Whitepaw", Kind::Wolf));
    game.by(HOST, DealIdentity { wolf: second, candidates: vec![game.hugo, odile] });
    assert_eq!(game.by(HOST, Unmask { wolf: second }), odile);
}

#[test]
fn the_seal_answers_one_guess_in_an_iteration() {
    let (mut game, odile) = with_a_deal();
    let wolf = game.wolf;
    assert!(!game.by(ALICE, Suspect { wolf, person: odile }));
    assert_eq!(
        game.objection(BOB, Suspect { wolf, person: game.hugo }),
        SuspectObjection::AskedTonight
    );

    game.start_over();
    assert!(game.by(BOB, Suspect { wolf, person: game.hugo }));
}

#[test]
fn a_preview_never_looks_under_the_seal() {
    let (game, _) = with_a_deal();
    let alice = Actor::new(ALICE, game.sight(ALICE));
    let preview = decide(
        &game.table,
        &game.pack,
        alice,
        None,
        Suspect { wolf: game.wolf, person: game.hugo },
    );
    assert_eq!(preview.unwrap_err(), Refusal::Denied(Denial::NeedsDice));
}

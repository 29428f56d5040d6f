//! Making cards, writing on them, and who may correct them.

use crate::fixture::*;
use garou_rules::act::{Denial, GmDuty};
use garou_rules::cards::amending::{EditLine, RenameCard, StrikeCard, StrikeLine};
use garou_rules::cards::making::TraitsFlaw;
use garou_rules::cards::writing::{LinkCards, UnlinkCards};
use garou_rules::model::{Kind, Layer, LineId, Link};
use garou_rules::names::NameFlaw;
use garou_rules::queries::CardQueries;

const FIRST_LINE: LineId = LineId { layer: Layer::Table, number: 1 };

#[test]
fn no_two_cards_share_a_name_whatever_its_case_or_accents() {
    let mut game = Game::with_gm();
    assert_eq!(game.denial(ALICE, card("HÙGO", Kind::Place)), Denial::NameTaken(game.hugo));
}

#[test]
fn a_name_has_something_to_read_in_it() {
    assert_eq!(
        Game::with_gm().denial(ALICE, card(" \u{200b} ", Kind::Npc)),
        Denial::BadName(NameFlaw::Blank)
    );
}

#[test]
fn a_pc_has_three_different_traits() {
    let mut game = Game::with_gm();
    assert_eq!(
        game.objection(ALICE, pc("Claire", ["clerk", "latin"], ALICE)),
        TraitsFlaw::Count(2)
    );
    assert_eq!(
        game.objection(ALICE, pc("Claire", ["clerk", "latin", "Clerk"], ALICE)),
        TraitsFlaw::Twice("Clerk".into())
    );
}

#[test]
fn a_player_s_addition_appears_at_once_and_the_gm_may_veto_it() {
    let mut game = Game::with_gm();
    game.by(ALICE, fact(game.hugo, "limps"));
    assert_eq!(game.lines(BOB, game.hugo), ["limps"]);

    let card = game.hugo;
    let veto = || StrikeLine { card, line: FIRST_LINE };
    assert_eq!(game.denial(BOB, veto()), Denial::OnlyTheGm(GmDuty::StrikeAnothersLine));
    game.by(HOST, veto());
    assert!(game.lines(BOB, card).is_empty());
}

#[test]
fn a_corrected_line_remembers_what_it_said() {
    let mut game = Game::with_gm();
    game.by(ALICE, fact(game.hugo, "limps"));
    game.by(ALICE, EditLine { card: game.hugo, line: FIRST_LINE, text: "runs".into() });
    let line = game.public().line(game.hugo, FIRST_LINE).unwrap();
    assert_eq!(line.text, "runs");
    assert_eq!(line.former, ["limps"]);
}

#[test]
fn with_no_gm_everybody_shares_the_gm_s_duties() {
    let rename = |game: &Game| RenameCard { card: game.hugo, name: "Father Hugo".into() };
    let mut game = Game::with_gm();
    assert_eq!(game.denial(BOB, rename(&game)), Denial::OnlyTheGm(GmDuty::RenameAnothersCard));
    let mut game = Game::without_gm();
    game.by(BOB, rename(&game));
}

#[test]
fn a_card_that_others_have_written_on_is_the_gm_s_to_strike() {
    let mut game = Game::with_gm();
    let lise = game.by(ALICE, card("Lise", Kind::Npc));
    game.by(BOB, fact(lise, "sings"));
    assert_eq!(
        game.denial(ALICE, StrikeCard { card: lise }),
        Denial::OnlyTheGm(GmDuty::StrikeASharedCard)
    );

    game.by(HOST, StrikeCard { card: lise });
    assert_eq!(game.denial(BOB, fact(lise, "dances")), Denial::NoSuchCard(lise));
}

#[test]
fn a_player_cannot_strike_a_played_pc_to_make_it_afresh() {
    let mut game = Game::with_gm();
    game.kill(game.anne);
    assert_eq!(
        game.denial(ALICE, StrikeCard { card: game.anne }),
        Denial::OnlyTheGm(GmDuty::StrikeAPlayedPc)
    );
}

#[test]
fn a_link_is_found_and_removed_from_either_end() {
    let mut game = Game::with_gm();
    game.by(ALICE, LinkCards { one: game.anne, other: game.hugo, how: "niece of".into() });
    assert!(!game.public().get::<Link>(game.hugo, game.anne).unwrap().outward);

    game.by(ALICE, UnlinkCards { one: game.hugo, other: game.anne });
    assert_eq!(game.public().all::<Link>().count(), 0);
}

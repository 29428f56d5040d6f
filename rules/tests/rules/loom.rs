//! The Loom of Fate: its columns, the surge, its memory and its twists.

use crate::fixture::*;
use garou_rules::crge::asking::{Ask, Asked, AskingObjection, DropTwist, NoTwist};
use garou_rules::crge::threads::SetStage;
use garou_rules::model::Verdict::*;
use garou_rules::model::{Answer, Rule, Stage, Surge, Verdict};

fn question(words: &str, d100: i64) -> Ask {
    Ask { question: words.into(), stage: None, again: false, rolled: Some(d100), twist: None }
}

fn afresh(d100: i64) -> Ask {
    Ask { again: true, ..question("Is it?", d100) }
}

#[track_caller]
fn fresh(asked: Asked) -> Answer {
    match asked {
        Asked::Fresh(answer, _) => answer,
        Asked::Remembered(_) => panic!("the Loom remembered"),
    }
}

fn verdict(game: &mut Game, ask: Ask) -> Verdict {
    fresh(game.by(ALICE, ask)).verdict
}

fn surge(game: &Game) -> u32 {
    game.public().the::<Surge>().count
}

/// Each of the hundred rolls gives the answer of its row, which is given by its highest roll.
fn check_column(stage: Stage, highest_rolls: [i64; 8]) {
    let mut game = Game::with_gm();
    game.set_rule(Rule::Surge, false);
    let answers = [NoUnexpectedly, NoBut, NoAnd, No, Yes, YesAnd, YesBut, YesUnexpectedly];
    for d100 in 1..=100 {
        let row = highest_rolls.iter().position(|highest| d100 <= *highest).unwrap();
        assert_eq!(
            verdict(&mut game, Ask { stage: Some(stage), ..afresh(d100) }),
            answers[row],
            "{d100}"
        );
    }
}

#[test]
fn the_column_to_knowledge_is_as_printed() {
    check_column(Stage::Knowledge, [5, 15, 20, 50, 80, 85, 95, 100]);
}

#[test]
fn the_column_to_conflict_is_as_printed() {
    check_column(Stage::Conflict, [2, 6, 16, 50, 84, 94, 98, 100]);
}

#[test]
fn the_column_to_endings_is_as_printed() {
    check_column(Stage::Endings, [1, 2, 20, 50, 80, 98, 99, 100]);
}

#[test]
fn the_stage_is_to_knowledge_until_somebody_sets_it() {
    let mut game = Game::with_gm();
    assert_eq!(verdict(&mut game, afresh(90)), YesBut);
    game.by(BOB, SetStage { stage: Stage::Conflict, thread: None });
    assert_eq!(verdict(&mut game, afresh(90)), YesAnd);
}

#[test]
fn a_rolled_00_is_100() {
    assert_eq!(verdict(&mut Game::with_gm(), afresh(0)), YesUnexpectedly);
}

#[test]
fn the_book_s_examples_come_out_as_printed() {
    // Each row is a roll, its answer, and the surge after it.
    let runs: [&[(i64, Verdict, u32)]; 4] = [
        &[(51, Yes, 2), (51, Yes, 4), (51, Yes, 6), (3, NoUnexpectedly, 0)],
        &[(53, Yes, 2), (45, No, 4), (79, YesAnd, 0), (7, NoBut, 0)],
        &[(51, Yes, 2), (51, Yes, 4), (82, YesBut, 0)],
        &[(30, No, 2), (25, No, 4), (77, YesAnd, 0), (58, Yes, 2), (8, NoBut, 0)],
    ];
    for run in runs {
        let mut game = Game::with_gm();
        for &(d100, answer, surge_after) in run {
            assert_eq!(verdict(&mut game, afresh(d100)), answer, "{d100}");
            assert_eq!(surge(&game), surge_after, "{d100}");
        }
    }
}

#[test]
fn the_surge_pushes_a_roll_away_from_the_middle() {
    for (d100, answer) in [(79, YesAnd), (51, Yes), (50, No), (22, NoAnd)] {
        let mut game = Game::with_gm();
        game.by(ALICE, afresh(60));
        assert_eq!(verdict(&mut game, afresh(d100)), answer, "{d100}");
    }
}

#[test]
fn one_surge_serves_the_table_and_outlasts_a_reset() {
    let mut game = Game::with_gm();
    game.by(ALICE, afresh(60));
    game.start_over();
    assert_eq!(fresh(game.by(BOB, afresh(60))).surge, 2);
}

#[test]
fn a_question_asked_before_gets_its_earlier_answer_and_leaves_the_surge() {
    let mut game = Game::with_gm();
    game.by(ALICE, question("Is the door locked?", 60));
    game.start_over();
    let asked = game.by(BOB, question("is the door LOCKED", 30));
    assert!(matches!(asked, Asked::Remembered(Answer { verdict: Yes, .. })));
    assert_eq!(surge(&game), 2);
}

#[test]
fn the_gm_s_secret_questions_have_their_own_surge_and_memory() {
    let mut game = Game::with_gm();
    game.secretly(question("Is Hugo lying?", 60));
    assert_eq!(fresh(game.secretly(question("Is Odile?", 60))).surge, 2);

    let public = fresh(game.by(ALICE, question("Is Hugo lying?", 30)));
    assert_eq!(public.verdict, No);
    assert_eq!(public.surge, 0);
}

#[test]
fn only_an_unexpected_answer_brings_a_twist() {
    let mut game = Game::with_gm();
    let mut twist =
        |d100, d20| fresh(game.by(ALICE, Ask { twist: Some(d20), ..afresh(d100) })).twist;
    assert_eq!(twist(100, 1).as_deref(), Some("Foreshadowing"));
    assert_eq!(twist(1, 17).as_deref(), Some("Six Degrees"));
    assert_eq!(twist(90, 1), None);
}

#[test]
fn the_last_three_slots_of_the_d20_are_rolled_again() {
    let mut game = Game::with_gm();
    for slot in 18..=20 {
        let ask = Ask { twist: Some(slot.into()), ..afresh(100) };
        assert_eq!(game.objection(ALICE, ask), AskingObjection::EmptySlot(slot));
    }
}

#[test]
fn an_ignored_twist_leaves_its_yes_and_still_resets_the_surge() {
    let mut game = Game::with_gm();
    game.by(ALICE, afresh(60));
    game.by(ALICE, afresh(99));
    game.by(ALICE, DropTwist { answer: Some(2) });

    let answer = game.public().get::<Answer>(2, ()).unwrap();
    assert_eq!(answer.standing_verdict(), Yes);
    assert_eq!(answer.standing_twist(), None);
    assert_eq!(surge(&game), 0);
    let NoTwist = game.objection(ALICE, DropTwist { answer: Some(2) });
}

#[test]
fn with_twists_off_an_unexpected_answer_is_a_plain_one() {
    let mut game = Game::with_gm();
    game.set_rule(Rule::Twists, false);
    assert_eq!(verdict(&mut game, afresh(1)), No);
    assert_eq!(surge(&game), 2);
}

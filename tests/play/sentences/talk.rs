//! What a table says most: bringing people in, speaking as them, and ruling on what waits.

use super::entered;
use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Effect, Update, plain};

const TOWN: &str = "Henri> pc Henri: blacksmith, stubborn, strong
    Odile> pc Odile: midwife, calm, quick
    GM> rule own-dice on
    GM> npc Hugo: the priest
    GM> npc Gaspard
    GM> place The Lion d'Or: the village inn
    GM> place The Farm
    GM> wolf Scarred-Snout
    GM> move Henri: The Farm
    GM> move Gaspard: The Farm
    GM> time 21:00";
const ATTACKED: &str = "GM> attack Scarred-Snout: Gaspard";
const ROLLED: &str = "GM> attack Scarred-Snout: Gaspard\nHenri> face d6 rolled=5";
const JOURNAL: &str = "@table --no-gm --pack crge\nKim> pc Kestrel\nKim> npc Osric";

/// How a line is done: at the first Enter, or at the second.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Done {
    AtOnce,
    WhenAgreed,
}
use Done::{AtOnce, WhenAgreed};

/// Sends `SEAT> LINE` as a screen does, after a script, and checks what it was read as.
#[track_caller]
fn says(script: &[&str], typed: &str, done: Done, short_form: &str) -> Evening {
    let mut evening: Evening = check(&script.join("\n"));
    let (seat, line) = typed.split_once("> ").unwrap();
    let hint = evening.hint(seat, line);
    assert_eq!(hint.line, short_form, "{line}: {hint:?}");
    let said = entered(&mut evening, seat, line);
    let is_asked = matches!(evening.clients[seat].heard.last(), Some(Update::Confirm(_)));
    assert_eq!((said.accepted, is_asked), (done == AtOnce, done == WhenAgreed), "{line}: {said:?}");
    if is_asked {
        evening.does(seat, line);
    }
    evening
}

#[test]
fn a_sentence_brings_in_a_person_a_place_or_a_monster() {
    for (line, done, short_form) in [
        (
            "Father Hugo is the priest, he's obsessed with the end times",
            AtOnce,
            "npc Father Hugo: the priest, he's obsessed with the end times",
        ),
        (
            "There's an old water mill by the river",
            AtOnce,
            "place The Old Water Mill: by the river",
        ),
        ("The Lion d'Or is the village inn", AtOnce, "place The Lion d'Or: the village inn"),
        (
            "There is a werewolf with a scarred snout",
            WhenAgreed,
            "wolf Scarred-Snout: There is a werewolf with a scarred snout",
        ),
    ] {
        says(&[], &format!("GM> {line}"), done, short_form);
    }
}

#[test]
fn a_relative_comes_with_a_link_that_says_whose() {
    let daughter = "[npc Colette] [link Colette: Gaspard how=daughter of]";
    says(&[TOWN], "GM> Gaspard has a daughter called Colette", AtOnce, daughter);
    says(
        &[TOWN],
        "Henri> Marguerite is my wife",
        AtOnce,
        "[npc Marguerite] [link Marguerite: Henri how=wife of]",
    );
}

#[test]
fn a_new_thing_is_held_or_lies_somewhere_and_one_undo_takes_it_all_back() {
    says(
        &[TOWN],
        "GM> There's a shotgun at the Lion d'Or",
        AtOnce,
        "[thing Shotgun] [give Shotgun: The Lion d'Or]",
    );
    let mut evening =
        says(&[TOWN], "GM> Henri has a shotgun", AtOnce, "[thing Shotgun] [give Shotgun: Henri]");
    assert!(evening.does("Odile", "where shotgun").contains("held by Henri"));
    evening.does("GM", "undo");
    assert!(!evening.does("Odile", "cards").contains("Shotgun"));
}

#[test]
fn the_passive_says_the_same() {
    says(&[TOWN], "GM> Henri is attacked by Scarred-Snout", AtOnce, "attack Scarred-Snout: Henri");
    says(
        &[TOWN],
        "GM> Henri is torn apart by Scarred-Snout",
        AtOnce,
        "death Henri: torn apart by=Scarred-Snout",
    );
    says(&[TOWN], "GM> Gaspard is eating", WhenAgreed, "write Gaspard is eating");
}

#[test]
fn an_npc_speaks_to_the_table_in_the_gm_s_voice_alone() {
    let line = "Hugo says \"The beast wears a neighbour's face\"";
    let mut evening = says(
        &[TOWN],
        &format!("GM> {line}"),
        AtOnce,
        "say The beast wears a neighbour's face as=Hugo",
    );
    assert!(evening.does("Odile", "log").contains("(as Hugo) says: The beast wears"));
    assert!(!evening.play("Odile", "say Run! as=Hugo").accepted);
    evening.does("GM", "secret npc The Pedlar");
    assert!(evening.play("GM", "say Ribbons! as=Pedlar").text.contains("The Pedlar is hidden"));
}

#[test]
fn a_deed_faces_what_waits_with_its_helpers() {
    for (line, short_form) in [
        ("I barricade the door with Hugo's help, d6", "barricade the door die=d6 with=Hugo"),
        (
            "I barricade the door with the shotgun and Odile's help, d6",
            "barricade the door with the shotgun die=d6 with=Odile",
        ),
    ] {
        says(
            &[TOWN, ATTACKED],
            &format!("Henri> {line}"),
            AtOnce,
            &format!("face Scarred-Snout at The Farm: {short_form}"),
        );
    }
    let mut evening: Evening = check(&[TOWN, ATTACKED].join("\n"));
    assert_eq!(
        evening.hint("Henri", "I shoot").offers[0].line,
        "face Scarred-Snout at The Farm d6: shoot"
    );
}

#[test]
fn the_gm_says_what_winning_stops() {
    let doomed =
        "GM> npc Marguerite\nGM> p Marguerite: is killed time=23:00\nGM> problem Defend the farm";
    says(
        &[TOWN, doomed],
        "GM> If Henri wins Defend the farm, Marguerite lives",
        AtOnce,
        "stops Defend the farm: Marguerite",
    );
    for line in ["GM> That saves Gaspard", "GM> that saves him"] {
        says(
            &[TOWN, ROLLED, "GM> fact Gaspard: limps"],
            line,
            AtOnce,
            "stops Scarred-Snout at The Farm: Gaspard",
        );
    }
}

#[test]
fn no_clause_is_dropped() {
    let line = "The door holds, but Odile's arm is badly clawed";
    says(
        &[TOWN, ROLLED],
        &format!("GM> {line}"),
        WhenAgreed,
        &format!("[outcome {line}] [hurt Odile: arm is badly clawed]"),
    );
    let steps = "[give Shotgun: Henri] [place The Tannery] [go The Tannery]";
    says(
        &[TOWN, "GM> thing Shotgun"],
        "Henri> then I take the shotgun and go to the tannery",
        AtOnce,
        steps,
    );
    let line = "I run to the inn to warn the priest";
    says(&[TOWN], &format!("Henri> {line}"), AtOnce, &format!("[write {line}] [go The Lion d'Or]"));
}

#[test]
fn what_is_only_supposed_or_asked_of_somebody_is_no_move() {
    for line in [
        "If it comes back, I go to the inn",
        "I beg Gaspard to be brave and go to the inn",
        "I don't go to the inn",
    ] {
        says(&[TOWN], &format!("Henri> {line}"), AtOnce, &format!("write {line}"));
    }
}

#[test]
fn a_journal_keeps_its_threads_and_scenes() {
    let pc = "[pc Ruth Kessler] [fact Ruth Kessler: never forgets a voice]";
    says(
        &["@table --no-gm --pack crge"],
        "Kim> My detective is Ruth Kessler, never forgets a voice",
        AtOnce,
        pc,
    );
    says(&[JOURNAL], "Kim> new lead, who is B", AtOnce, "thread who is B");
    says(&[JOURNAL, "Kim> scene The morgue"], "Kim> ok that's the scene", AtOnce, "cut");
}

#[test]
fn whether_somebody_is_dead_is_answered() {
    let mut evening: Evening = check(TOWN);
    assert!(
        evening.does("Henri", "Is Scarred-Snout dead?").starts_with("No, not as far as you know.")
    );
    evening.does("GM", "death Scarred-Snout: shot");
    assert!(evening.does("Henri", "Is Scarred-Snout dead?").starts_with("Yes."));
}

#[test]
fn a_key_may_be_said_in_words() {
    let second_night = "Henri> go The Lion d'Or\nGM> time dawn\nGM> loop";
    says(&[TOWN, second_night], "GM> same all until 22:00", AtOnce, "same all until=22:00");
}

#[test]
fn the_town_s_name_is_the_table_s_title_until_that_is_undone() {
    let mut evening = says(&[], "GM> The town is called Valcroze", AtOnce, "title Valcroze");
    let exported = |evening: &mut Evening| {
        evening.does("GM", "export md");
        let Some(Update::Done(done)) = evening.clients["GM"].heard.last() else {
            panic!("no answer")
        };
        let Some(Effect::Save(file)) = &done.effect else { panic!("no file") };
        file.name.to_lowercase()
    };
    assert!(exported(&mut evening).contains("valcroze"));
    evening.does("GM", "undo");
    assert!(!exported(&mut evening).contains("valcroze"));
}

#[test]
fn a_journal_asks_counts_and_draws() {
    says(&[JOURNAL], "Kim> Do I find a map?", AtOnce, "ask Do I find a map?");
    says(&[JOURNAL], "Kim> What is he carrying?", AtOnce, "prompt things: What is he carrying?");
    says(&[JOURNAL], "Kim> give me a random name", AtOnce, "prompt names");
    says(&[JOURNAL], "Kim> Kestrel has 12 hit points", AtOnce, "count Kestrel: hp 12");
    let mut evening = says(
        &[JOURNAL, "Kim> count Kestrel: hit points 12"],
        "Kim> I take 3 damage",
        AtOnce,
        "count Kestrel: hit points -3",
    );
    assert!(evening.does("Kim", "show Kestrel").contains("hit points 9"));
}

#[test]
fn prose_is_narration_at_once_from_a_player_and_at_a_second_enter_from_the_gm() {
    let line = "The rain has not let up for three days.";
    says(&[JOURNAL], &format!("Kim> {line}"), AtOnce, &format!("write {line}"));
    says(&[TOWN], &format!("Odile> {line}"), AtOnce, &format!("write {line}"));
    let mut evening = says(&[TOWN], &format!("GM> {line}"), WhenAgreed, &format!("write {line}"));
    assert!(evening.play("Odile", line).text.contains(&format!("next: write {line}")));
    says(
        &[TOWN, "GM> secret place Crypt"],
        "GM> Water drips in the crypt.",
        WhenAgreed,
        "secret write Water drips in the crypt.",
    );
    says(
        &[TOWN],
        "GM> gm only - it will rain at two",
        WhenAgreed,
        "secret write it will rain at two",
    );
}

#[test]
fn what_the_gm_says_that_somebody_is_takes_a_second_enter() {
    says(&[TOWN], "GM> Hugo is the lycanthrope", WhenAgreed, "identity Scarred-Snout: Hugo");
    says(&[TOWN], "GM> Hugo is the one who did it", WhenAgreed, "fact Hugo: is the one who did it");
    says(&[TOWN], "GM> Hugo is Gaspard's father", WhenAgreed, "link Hugo: Gaspard how=father of");
}

#[test]
fn a_card_answers_to_its_facts_to_whose_it_is_and_to_a_pronoun() {
    let family = "GM> link Gaspard: Henri how=brother of\nGM> link Odile: The Farm how=lives at";
    says(&[TOWN], "GM> the priest goes to the inn", AtOnce, "move Hugo: The Lion d'Or");
    says(
        &[TOWN, family],
        "Henri> I take my brother to the inn",
        AtOnce,
        "go The Lion d'Or with=Gaspard",
    );
    says(&[TOWN, family], "Odile> I go home", AtOnce, "go The Farm");
    says(&[TOWN, "GM> fact Hugo: limps"], "GM> he goes to the farm", AtOnce, "move Hugo: The Farm");

    let mut evening: Evening = check(&[TOWN, "GM> link Hugo: Gaspard"].join("\n"));
    assert!(!entered(&mut evening, "GM", "he goes to the inn").accepted);
}

#[test]
fn a_secret_fact_gives_a_public_card_no_other_name() {
    let mut evening: Evening = check(&[TOWN, "GM> secret Gaspard: the thief"].join("\n"));
    assert!(!plain(&evening.hint("GM", "the thief goes to the inn").reading).contains("Gaspard"));
}

#[test]
fn a_button_s_words_press_it() {
    says(
        &["@table --pack saint-aubrac\nGM> time 21:30"],
        "GM> put it to the players: hold the sheepfold",
        AtOnce,
        "problem Hold the sheepfold",
    );
    says(
        &[TOWN, ROLLED],
        "Henri> reroll the d6: stubborn",
        AtOnce,
        "trait stubborn as=Henri for=Henri",
    );
}

#[test]
fn a_pc_is_made_with_commas_alone() {
    let mut evening = Evening::with_gm();
    assert!(
        evening
            .does("Anne", "pc Anne, midwife, keeps bees, quick")
            .contains("Anne: midwife; keeps bees; quick")
    );
}

#[test]
fn steps_in_brackets_are_done_together_or_not_at_all_and_no_text_adds_one() {
    let mut evening: Evening = check(TOWN);
    assert!(!evening.play("GM", "[thing Rope] [give Rope: Nobody]").accepted);
    assert!(!evening.play("GM", "[thing Rope] [undo]").accepted);
    assert!(evening.does("GM", "say so] [thing Rope]").contains("says: so] [thing Rope]"));
    assert!(!evening.does("GM", "cards").contains("Rope"));
}

#[test]
fn a_night_that_has_begun_can_be_called_the_last() {
    let mut evening = says(&[TOWN], "GM> this is the last night", AtOnce, "final");
    assert!(evening.does("GM", "time dawn").contains("next: sunrise"));
    assert!(!evening.play("GM", "final").accepted);
}

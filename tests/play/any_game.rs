//! Lists, counters, dice and passages.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_hub::{Export, Format, Options, trial};
use garou_protocol::Play;
use std::collections::BTreeSet;

#[test]
fn every_table_has_names_and_a_word_or_two_for_an_open_question() {
    let options = Options { pack: Some("crge".into()), ..Options::default() };
    let mut evening = Evening::new(&options, 1);
    for (line, said) in [
        ("prompt names", "draws from names: "),
        ("prompt places", "draws from places: "),
        ("prompt things: What is he carrying?", "What is he carrying?  and draws from things: "),
        ("prompt: Why did she leave?", "Why did she leave?  and draws from ideas: "),
    ] {
        let answer = evening.does("GM", line);
        assert!(answer.contains(said), "{answer}");
    }
    assert!(evening.play("GM", "prompt weather").text.contains("is not a list"));
    evening.does("GM", "list names: Zed");
    assert!(evening.does("GM", "prompt names").contains("names: Zed"));
}

#[test]
fn lists_are_weighted_nested_and_dealt() {
    let mut evening: Evening = check(
        "GM> rule own-dice on
        Anne> list weather: 1-93: dry; 94-00 storm
        Anne> prompt weather rolled=0
        + storm
        Anne> list sky: 11-16 low; 21-66 high, and {weather} for {2d1} days
        Anne> prompt sky rolled=2,1
        + for 2 days
        - {
        Anne> list bell: 2-6 low; 7-12 high
        Anne> prompt bell rolled=3,4
        + high
        Anne> list holes: 1-2 a; 2-6 b
        refused
        + two items have the number 2
        Anne> list foes: 2 goblins; 5 wolves
        Anne> list echo: {echo}
        Anne> prompt echo
        refused
        + 10 deep
        GM> npc Hugo
        GM> secret npc Pedlar
        GM> prompt npcs
        + Hugo
        GM> secret list plots: poison
        GM> prompt plots
        GM> list open: {plots}
        GM> prompt open
        + {plots}
        Anne> list cards: a1; b2; c3 deck=yes
        @heard Anne
        - poison",
    );
    for _ in 0..2 {
        let dealt = BTreeSet::from_iter((0..3).map(|_| {
            evening.does("Anne", "prompt cards").split(": ").nth(1).unwrap()[..2].to_owned()
        }));
        assert_eq!(dealt.len(), 3);
    }
}

#[test]
fn counters_go_back_with_the_night_and_may_be_secret() {
    let mut evening: Evening = check(
        "Anne> pc Anne
        Bruno> pc Bruno
        Anne> count Anne: hp 5/5
        Anne> count Anne: hp -9
        + hp 0/5
        Bruno> count Anne: hp +1
        refused
        GM> secret count Anne: doom to=3
        GM> count Anne: doom +1
        + doom 4
        Anne> roll d6+doom
        refused
        GM> loop
        GM> show Anne
        + hp 5/5
        + doom 3
        GM> undo
        Anne> show Anne
        + hp 0/5
        @heard Bruno
        - doom",
    );
    let tally = evening.clients["Anne"]
        .cards
        .values()
        .flat_map(|card| &card.rows)
        .find_map(|row| row.tally.clone())
        .unwrap();
    assert!(evening.does("Anne", &tally.more).contains("hp 1/5"));
}

#[test]
fn a_game_with_no_night_has_hurts_and_deaths() {
    check::<Evening>(
        "@table --no-gm --pack crge
        Zoe> pc Kira
        Zoe> hurt Kira: a cut
        Zoe> death Kira: the cut
        - iteration
        Zoe> show Kira
        + dead, hurt (a cut)
        Zoe> death Kira: again
        refused",
    );
}

#[test]
fn a_roll_for_the_gm_is_seen_by_the_two_of_them_and_is_rolled_afresh() {
    let mut evening: Evening = check(
        "Bruno> say hello\nAnne> roll d20 sneaking to=gm\n@heard GM\n+ sneaking\n@heard Bruno\n- sneaking",
    );
    assert!(
        BTreeSet::from_iter((0..4).map(|_| evening.does("Anne", "roll d1000 to=gm"))).len() > 1
    );
}

#[test]
fn a_passage_keeps_its_paragraphs_and_prose_has_only_the_story() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("story.garou");
    let mut evening = Evening::of(trial::hub_in(&file, &Options::default(), 1, 0));
    let play = Play {
        line: "write It rained\nall day.\n\nThen it *stopped*.".into(),
        ..evening.next_play("Anne", "")
    };
    assert!(evening.send("Anne", play).accepted);
    for line in ["roll d6", "say who's there", "npc Hugo"] {
        evening.does("Anne", line);
    }
    let prose = Export::read(&file, false).unwrap().written_as(Format::Prose);
    assert_eq!(
        prose,
        "# Loop Garou\n\nIt rained all day.\n\nThen it \\*stopped\\*.\n\n## The first night\n\n“Who's there,” says Anne.\n\nThe sun has yet to rise.\n\n"
    );
}

#[test]
fn only_the_d66_of_an_opposed_roll_is_read_as_two_digits() {
    let mut evening = Evening::with_gm();
    evening.does("GM", "rule own-dice on");
    for entered in ["34,15", "3,4,15"] {
        let said = evening.does("GM", &format!("roll d66 vs d20 rolled={entered}"));
        assert!(said.contains("34") && said.contains("15"), "{said}");
    }
}

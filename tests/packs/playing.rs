//! A table is played as its pack says.

use crate::harness::binary::{fed, garou, said};
use crate::{Shelf, check, own_table};
use garou_packs::packs;
use std::fs;

#[test]
fn the_manuals_examples_make_tables_or_fail_as_it_says() {
    let manual = include_str!("../../docs/packs.md").replace("\r\n", "\n");
    let blocks: Vec<&str> = manual.split("```").skip(1).step_by(2).collect();
    assert!(blocks.len() > 5);
    for (index, block) in blocks.iter().enumerate() {
        let Some(example) = block.strip_prefix("toml\n") else { continue };
        match blocks.get(index + 1).and_then(|next| next.strip_prefix("text\n")) {
            Some(message) => assert!(check(example).unwrap_err().contains(message), "{example}"),
            None => {
                assert!(!check(example).unwrap().contains("note:"), "{example}");
                for no_gm in [false, true] {
                    own_table(example, no_gm).does("GM", "cards");
                }
            }
        }
    }
    for pack in packs() {
        assert!(manual.contains(&format!("| `{}` |", pack.name)));
    }
}

#[test]
fn a_packs_words_hours_rules_loom_and_twists_are_the_ones_played() {
    let mut evening = own_table(
        r#"extends = "loop-garou"
        words = { monster = "ogre", npc = "serf" }
        night.nightfall = 18:00
        rules.own-dice = "on"
        loom.knowledge = { yes = "51-60", yes-and = "61 to 85" }
        twists = { 1 = false, 19 = "Thud: the {monster} is near" }
        prompts.words = ["a club"]
        tasks.attack.good = "it falls like a tree""#,
        false,
    );
    for (line, seen) in [
        ("pc Anne: a, b, c", "Anne"),
        ("ogre Big-Toe", "adds the ogre Big-Toe"),
        ("npc Luc", "adds the serf Luc"),
        ("cards serfs", "Serfs"),
        ("help ogre", "Adds an ogre"),
        ("status", "time: 18:00"),
        ("ask Is it near? rolled=61", "Yes, and (d100 61"),
        ("ask Is it here? rolled=100 twist=19", "the ogre is near"),
        ("prompt words", "a club"),
        ("face Fight d6 task=attack rolled=6", "it falls like a tree"),
    ] {
        let text = evening.does("GM", line);
        assert!(text.contains(seen), "{line}: {text}");
    }
    assert!(!evening.play("GM", "ask Is it gone? rolled=100 twist=1").accepted);
}

#[test]
fn a_table_opens_after_its_pack_has_changed_or_gone() {
    let shelf = Shelf::new();
    let text = "extends = \"loop-garou\"\nwords.monster = \"ogre\"\n[[npc]]\nname = \"Luc\"";
    let pack = shelf.save("own.toml", text);
    let solo = |lines: &str| {
        let mut command = garou(shelf.0.path());
        command.arg("solo").arg(shelf.0.path().join("t.garou")).args(["--plain", "--pack", &pack]);
        let said = said(&fed(&mut command, lines));
        assert!(said.accepted, "{}", said.text);
        said.text
    };
    solo("ogre One\n");
    assert!(!solo("ogre Two\n").contains("its own copy"));
    shelf.save("own.toml", text.replace("Luc", "Jean"));
    assert!(solo("show Luc\n").contains("its own copy"));
    fs::remove_file(&pack).unwrap();
    assert!(solo("ogre Three\n").contains("adds the ogre Three"));
}
#[test]
fn a_packs_own_verb_wins_and_its_author_is_told() {
    let pack = "extends = 'loop-garou'\nwords = { monster = 'vampire', verb = 'count' }";
    assert!(check(pack).unwrap().contains("note: \"count\" makes"));
    assert!(own_table(pack, false).does("GM", "count Orlok").contains("the vampire Orlok"));
}

#[test]
fn a_monster_whose_word_is_a_verb_leaves_that_verb_alone() {
    let pack = "extends = 'loop-garou'\nwords.monster = 'thing'";
    assert!(check(pack).unwrap().contains("made with \"monster\""));
}

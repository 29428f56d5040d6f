//! Lists, counters, dice and passages, and notes that come in.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_hub::{Export, Format, Hub, Options, trial};
use garou_protocol::{Play, plain};
use std::collections::BTreeSet;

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
    ["roll d6", "say who's there", "npc Hugo"]
        .iter()
        .for_each(|line| _ = evening.does("Anne", line));
    let prose = Export::read(&file, false).unwrap().written_as(Format::Prose);
    assert_eq!(
        prose,
        "# story\n\n## Night 1\n\nIt rained all day.\n\nThen it \\*stopped\\*.\n\nAnne said, “Who's there.”\n\n"
    );
}

/// Every card with its rows, as a seat has them, less when and by whom they were written.
fn cards(evening: &mut Evening, seat: &str) -> BTreeSet<String> {
    let all = evening.fresh_welcome(seat).cards.into_iter().flat_map(|card| {
        let rows = Vec::from_iter(
            card.rows
                .iter()
                .map(|row| format!("{}: {} {}", card.name, row.secret, plain(&row.text))),
        );
        rows.into_iter().chain([format!("{} {} {}", card.name, card.kind, card.secret)])
    });
    all.collect()
}

const NOTES: &str = "# Prep\n## People\n### Odette\nKeeps [[The Inn]].\n- GM: buries guests\n- 22:30 locks up\n#### Looks\n- tall\n## Places\n- **The Inn**: the only one\n\nbuy crisps\n";

#[test]
fn an_import_is_previewed_is_one_act_and_doubles_nothing() {
    let mut evening = Evening::with_gm();
    evening.does("Anne", "say hello");
    assert!(evening.play("GM", "import /etc/passwd").text.contains("opens no file"));
    evening.upload("Anne", &[("a.md", NOTES)]);
    assert!(!evening.play("Anne", "import").accepted);
    evening.upload("GM", &[("a.md", NOTES)]);
    assert!(
        evening.does("GM", "import preview=yes").contains("Kept secret\nOdette\n  buries guests")
    );
    assert!(cards(&mut evening, "GM").is_empty());
    evening.does("GM", "import");
    let seen = cards(&mut evening, "Anne");
    for row in [
        "Odette: false Keeps The Inn.",
        "Odette: false Looks: tall",
        "Odette: false tied to The Inn",
        "Odette: false 22:30  locks up  since iteration 1",
    ] {
        assert!(seen.contains(row), "{row}: {seen:#?}");
    }
    let whole = cards(&mut evening, "GM");
    assert!(
        whole.iter().any(|row| row.starts_with("Loose notes: true") && row.ends_with("buy crisps"))
    );
    evening.upload("GM", &[("a.md", NOTES)]);
    assert!(evening.play("GM", "import").text.contains("already"));
    evening.upload("GM", &[("a.md", &NOTES.replace("- tall", "- tall\n- grey"))]);
    evening.does("GM", "import");
    assert_eq!(cards(&mut evening, "GM").len(), whole.len() + 1);
    ["undo", "undo"].iter().for_each(|line| _ = evening.does("GM", line));
    assert!(cards(&mut evening, "GM").is_empty() && cards(&mut evening, "Anne").is_empty());
}

#[test]
fn notes_with_no_mark_go_behind_the_screen_and_every_flaw_is_told_with_its_line() {
    let mut evening = Evening::with_gm();
    evening.upload(
        "GM",
        &[
            ("People/Hugo.md", "Is the wolf."),
            (
                "Tables/sky.json",
                r#"{"name":"Sky","results":[{"range":[1,2],"text":"<p>fog</p>"}]}"#,
            ),
        ],
    );
    assert!(evening.does("GM", "import").contains("Nothing in them is marked secret"));
    assert!(
        evening.does("GM", "prompt sky").contains(": fog")
            && cards(&mut evening, "Anne").is_empty()
    );
    evening.upload(
        "GM",
        &[
            ("a.csv", "Name,Job\nAda,cook\n,baker\n"),
            ("b.md", "# Places\n\n- Ada\n\n## Sky (d6)\n\n|d6|Sky|\n|-|-|\n|1-2|a|\n|4-6|b|\n"),
        ],
    );
    let said = evening.play("GM", "import").text;
    assert!(
        ["a.csv, line 3", "b.md, line 3", "b.md, line 7: in Sky, no item has the number 3"]
            .iter()
            .all(|flaw| said.contains(flaw)),
        "{said}"
    );
    assert!(!evening.play("GM", "show Ada").accepted);
}

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let pack = |text: &str| {
        std::fs::write(folder.path().join("cast.csv"), text).unwrap();
        garou_hub::import_notes(&folder.path().join("cast.csv")).unwrap().0
    };
    let clean = pack("Name,Kind,Job,Secret\nÉmile,npc,\"baker, poet\",poisons\nQuarry,place,,\n");
    assert!(clean.contains("secrets = [\"poisons\"]") && clean.contains("[[place]]"), "{clean}");
    assert_eq!(
        pack(
            "\u{feff}My town;;;\r\nNAME;Type;Job;GM secret\r\nÉmile;NPC;baker, poet;poisons\r\n;;;\r\nQuarry;Place;;"
        ),
        clean
    );
    assert_eq!(
        pack(
            "name\tkind\tJob\tsecrets\n\n Émile \tPerson\tbaker, poet\tpoisons\nQuarry\tLocation\n"
        ),
        clean
    );
    std::fs::write(folder.path().join("cast.toml"), clean).unwrap();
    garou_hub::check_pack(folder.path().join("cast.toml").to_str().unwrap()).unwrap();
}

#[test]
fn a_vault_comes_back_with_the_same_cards_lines_links_and_secrets() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town.garou");
    let mut evening = Evening::of(trial::hub_in(&file, &Options::default(), 1, 0));
    for line in [
        "pc Anne: a, b, c",
        "npc Père *Hugo*?: drinks #1 [gin] | <b>rum</b> 100%%",
        "place The Secret Garden: 22:00 is when it shuts",
        "place Mill",
        "secret npc Pedlar: sells pins",
        "secret hugo: was bitten",
        "wolf Grey",
        "identity grey: hugo",
        "link hugo: mill how=owns",
        "secret link anne: hugo how=fears",
        "secret link pedlar: mill",
        "p hugo: rings the bell time=22:00 at=mill",
        "secret p grey: howls time=23:00",
        "road mill: garden minutes=7",
        "map mill: north of garden",
        "thing Bell",
        "give bell: hugo",
        "thread Who rang",
        "count anne: hp 3/5",
        "secret count hugo: doom 2",
        "list sky: 1-2 fog; 3-6 sun",
        "secret list plots: a; a; b deck=yes",
    ] {
        evening.does("GM", line);
    }
    let vault = folder.path().join("vault");
    std::fs::create_dir_all(vault.join("Cards")).unwrap();
    Export::read(&file, true)
        .unwrap()
        .vault()
        .iter()
        .for_each(|(path, note)| std::fs::write(vault.join(path), note).unwrap());
    let mut again = Evening::of(
        Hub::in_memory(&Options { pack: Some(vault.display().to_string()), ..Options::default() })
            .unwrap(),
    );
    for seat in ["GM", "Anne"] {
        [&mut evening, &mut again].into_iter().for_each(|table| _ = table.join(seat));
        let (before, after) = (cards(&mut evening, seat), cards(&mut again, seat));
        assert_eq!(Vec::from_iter(before.symmetric_difference(&after)), Vec::<&String>::new());
    }
}

#[test]
fn a_card_may_be_named_like_a_kind() {
    let mut evening = Evening::with_gm();
    let notes = [
        ("People/Person 7.md", "- limps\n- GM: howls"),
        ("People/Minor NPCs.md", "- Odette: keeps bees"),
        ("town.md", "## Monsters\n### The Wolf\n- is grey"),
    ];
    evening.upload("GM", &notes);
    evening.does("GM", "import");
    let mut names = Vec::from_iter(evening.clients["GM"].cards.values().map(|card| &card.name));
    names.sort();
    assert_eq!(names, ["Odette", "Person 7", "The Wolf"]);
}

#[test]
fn what_frames_a_csv_file_is_no_card() {
    let mut evening = Evening::with_gm();
    evening
        .upload("GM", &[("a.csv", "```csv\nsep=;\nMy NPCs;\nName;GM secret\nOdette;howls\n```\n")]);
    evening.does("GM", "import");
    assert_eq!(
        Vec::from_iter(evening.clients["GM"].cards.values().map(|card| &card.name)),
        ["Odette"]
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

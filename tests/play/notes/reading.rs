//! Real vaults and spreadsheets come in, and their clutter does not.

use super::{all_sent, cards, imported, names, rows};
use crate::harness::memory::Evening;
use garou_hub::{Export, Hub, Options, trial};

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let pack = |text: &str| {
        std::fs::write(folder.path().join("cast.csv"), text).unwrap();
        garou_packs::import_notes_as_public(&folder.path().join("cast.csv")).unwrap().0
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
    garou_packs::check_pack(folder.path().join("cast.toml").to_str().unwrap()).unwrap();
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
    for (path, note) in Export::read(&file, true).unwrap().vault(false) {
        std::fs::write(vault.join(path), note).unwrap();
    }
    let mut again = Evening::of(
        Hub::in_memory(&Options { pack: Some(vault.display().to_string()), ..Options::default() })
            .unwrap(),
    );
    for seat in ["GM", "Anne"] {
        for table in [&mut evening, &mut again] {
            table.join(seat);
        }
        let before = cards(&mut evening, seat);
        let after = cards(&mut again, seat);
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
fn what_cannot_be_read_is_reported_and_stops_nothing() {
    let (evening, told) = imported(
        "import public=yes",
        &[
            ("v/Cast/README.md", "All who live here."),
            (
                "v/Cast/Ilse.md",
                "Mends nets.\n\n## Numbers\n| Rank | Guard | Blood |\n|-|-|-|\n| 2 | 13 | 9 |\n",
            ),
            ("v/Cast/Joren.md", "---\nkin: [Ilse\n---\nHUSH"),
            ("v/Cast/Quay.md", "Was named after it."),
            ("v/Crew.md", "## Things\n- [[Ilse]]\n- [[Slipway]]\n"),
            ("v/Sites/README.md", "All that stands here."),
            ("v/Sites/Quay.md", "Smells of tar."),
            ("v/Sites/Slipway.md", "Is steep."),
            (
                "v/_Templates/Person.md",
                "---\ntype: npc\nborn: <% tp.now() %>\nalso: [{{x}}\n---\n# {{title}}",
            ),
            ("v/map.png", ""),
            ("v/pets.csv", "Name,Job\nBrak,ratter\n,HUSH\nMusk,\"HUSH\nTib,HUSH\n"),
            ("v/sky.md", "## Sky (d6)\n|d6|Sky|\n|-|-|\n|1-4|HUSH|\n|4-6|HUSH|\n"),
            ("v/x.json", "{ \"name\": "),
        ],
    );
    assert_eq!(names(&evening, "Anne"), ["Brak", "Ilse", "Quay", "Quay (place)", "Slipway"]);
    assert_eq!(rows(&evening, "Anne", "Ilse"), ["Mends nets.", "Rank 2; Guard 13; Blood 9"]);
    assert!(rows(&evening, "GM", "Joren").contains(&"HUSH".into()));
    assert!(!all_sent(&evening, "Anne").contains("HUSH"));
    for cause in [
        "not YAML and a mark could be missed: v/Cast/Joren.md",
        "templates or drawings: v/_Templates/Person.md",
        "not notes on cards: v/map.png",
        "no name of at most 80 characters: v/pets.csv line 3",
        "shifted its columns: v/pets.csv line 4",
        "Sky (v/sky.md line 2: two items have the number 4)",
        "not JSON: v/x.json line 1",
        "another card has its name: Quay (place)",
    ] {
        assert!(told.contains(cause), "{cause}: {told}");
    }
}

#[test]
fn a_thousand_troubles_are_told_in_a_line() {
    let paths = Vec::from_iter((0..1_000).map(|number| format!("Cast/No {number}.md")));
    let files = Vec::from_iter(paths.iter().map(|path| (&**path, "---\na: [\n---\nwords")));
    let (_, told) = imported("import", &files);
    assert!(told.contains("Cast/No 2.md and 997 more.") && told.lines().count() < 6, "{told}");
}

#[test]
fn with_nothing_to_read_the_refusal_gives_the_cause() {
    for (path, content, cause) in [
        ("t.json", "{", "not JSON"),
        ("t.md", "a\0b", "not text"),
        ("t.docx", "", "not notes"),
        ("t.md", "\n", "no notes in that"),
    ] {
        let mut evening = Evening::with_gm();
        evening.upload("GM", &[(path, content)]);
        let said = evening.play("GM", "import");
        assert!(!said.accepted && said.text.contains(cause), "{}", said.text);
    }
}

#[test]
fn clutter_is_no_fact() {
    let note = "---\ncreated: 2031-02-03\nbanner: ilse.jpg\ntrade: nets\n---\n# `=this.file.name`\n\
        #fisher #tall\n\n![[ilse.png|320]] ![her boat](boat.png)\n\n\
        > [!infobox]\n> # Ilse\n> ###### Bio\n> | | |\n> |-|-|\n> | **Age** | 40 |\n> | **Kin** | `=this.kin` |\n\n\
        ~~Drowned~~ Swims ==well== ^a81f2c\n\nhome:: [[Sites/Quay#North|the quay]]\nGoal: TBD\n\n\
        ```dataview\nLIST FROM #debts\n```\n\n<% tp.file.cursor() %>\n\n\
        <p style=\"color: red\">Owes [b]nobody[/b] &amp; says so</p>\n\n- [ ] has met the crew\n\n---\n";
    let (evening, _) = imported("import public=yes", &[("Cast/Ilse.md", note)]);
    let facts = [
        "trade: nets",
        "Age: 40",
        "Swims well",
        "home: the quay",
        "Owes nobody & says so",
        "[ ] has met the crew",
    ];
    assert_eq!(rows(&evening, "GM", "Ilse"), facts);
}

#[test]
fn a_word_processors_spaces_and_bullets_are_read() {
    let notes = "##Places\n-\u{a0}**The Quay**:\u{a0}long\n\n•\tThe Slipway - steep\n";
    let (evening, _) = imported("import public=yes", &[("a.md", notes)]);
    assert_eq!(rows(&evening, "Anne", "The Quay"), ["long"]);
    assert_eq!(rows(&evening, "Anne", "The Slipway"), ["steep"]);
}

#[test]
fn a_spreadsheet_needs_no_name_column_and_its_sum_is_no_card() {
    let sheet = "Type,Called,Height,Purse\nNPC,Ilse,5'11\",3\nNPC,Joren,short,4\n,Total,,7\n";
    let (evening, _) = imported("import public=yes", &[("a.csv", sheet)]);
    assert_eq!(names(&evening, "GM"), ["Ilse", "Joren"]);
    assert_eq!(rows(&evening, "Anne", "Ilse"), ["Height: 5'11\"", "Purse: 3"]);

    let (evening, told) = imported("import public=yes", &[("a.csv", "Ilse,HUSH\nJoren,HUSH\n")]);
    assert!(told.contains("no row is a header") && names(&evening, "Anne").is_empty(), "{told}");
}

#[test]
fn the_ids_in_an_exporters_names_are_left_out() {
    let id = "0123456789abcdef0123456789abcdef";
    let sheet = format!("Name,Location\nIlse,Quay (Sites%20{id}/Quay%20{id}.md)\n");
    let (evening, _) = imported(
        "import public=yes",
        &[
            (&format!("Cast {id}.csv"), &sheet),
            (&format!("Cast {id}/Ilse {id}.md"), "# Ilse\n\nTrade: nets\nAge: 40\n\nSwims."),
            (&format!("Sites {id}/Quay {id}.md"), "# Quay\n"),
            ("characters/old-joren_77.md", "# Old Joren\n\nKnows [character:5|Ilse]."),
        ],
    );
    assert_eq!(names(&evening, "Anne"), ["Ilse", "Old Joren", "Quay"]);
    assert_eq!(rows(&evening, "Anne", "Ilse"), ["Trade: nets", "Age: 40", "Swims."]);
    assert_eq!(rows(&evening, "Anne", "Old Joren"), ["Knows Ilse."]);
    assert!(evening.clients["Anne"].cards.values().any(|card| card.about.ends_with("at Quay")));
}

#[test]
fn a_guessed_encoding_is_named_beside_a_word_that_it_affects() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cast.csv");
    let told = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        garou_packs::import_notes(&file).unwrap().1.join("\n")
    };
    assert!(told(b"Name,Job\nZo\xeb,cook\n").contains("cast.csv, read as windows-1252 (\"Zoë\")"));
    // An old Mac's own code page, which the detector does not know.
    assert!(told(b"Name,Job\rH\x8el\x8fne,cook\r").contains("Not Unicode"));
    assert!(!told("Name,Job\nZoë,cook\n".as_bytes()).contains("Unicode"));
}

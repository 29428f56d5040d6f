//! An import goes behind the screen, and `publish` brings out what it left unmarked.

use super::{all_sent, cards, imported, names, rows};
use crate::harness::binary::Served;
use crate::harness::memory::Evening;
use garou_hub::trial::{self, Event};
use garou_hub::{Export, Format, Options};
use garou_protocol::{Play, Request, Update};

const NOTES: &str = "# Prep\n## People\n### Ilse\nMends nets at [[The Quay]].\n- GM: HUSH\n- 22:30 rows out\n\
    #### Looks\n- tall\n### Joren\n- limps\n### HUSH (secret)\n- HUSH\n\
    ## Places\n- **The Quay**: long\n\n## Tides (d4)\n- 1-3 low\n- 4 high\n\n## To do\nbuy HUSH\n";
const FILES: [(&str, &str); 2] = [("a.md", NOTES), ("b.csv", "Name,Place\nJoren,The Quay\n")];
const ILSE: [&str; 4] = [
    "Mends nets at The Quay.",
    "Looks: tall",
    "22:30  rows out  since night 1",
    "tied to The Quay",
];

fn is_kept_from(evening: &Evening, seat: &str) -> bool {
    !all_sent(evening, seat).contains("HUSH")
}

#[test]
fn an_import_is_previewed_is_one_act_and_doubles_nothing() {
    let mut evening = Evening::with_gm();
    evening.does("Anne", "say hello");
    assert!(evening.play("GM", "import /etc/passwd").text.contains("opens no file"));
    evening.upload("Anne", &FILES);
    assert!(!evening.play("Anne", "import").accepted);
    evening.upload("GM", &FILES);
    let preview = evening.does("GM", "import preview=yes");
    for part in ["will see\nnothing", "publish it\nIlse\n  Mends", "Kept secret\nIlse\n  HUSH"] {
        assert!(preview.contains(part), "{preview}");
    }
    assert!(cards(&mut evening, "GM").is_empty());

    let heard = evening.clients["Anne"].heard.len();
    evening.does("GM", "import");
    assert_eq!(evening.clients["Anne"].heard.len(), heard);
    assert_eq!(rows(&evening, "GM", "Loose notes"), ["To do: buy HUSH"]);
    let whole = cards(&mut evening, "GM");
    evening.upload("GM", &FILES);
    assert!(evening.play("GM", "import").text.contains("already"));
    evening.upload("GM", &[("a.md", &NOTES.replace("- tall", "- tall\n- grey"))]);
    evening.does("GM", "import");
    assert_eq!(cards(&mut evening, "GM").len(), whole.len() + 1);
    for line in ["undo", "undo"] {
        evening.does("GM", line);
    }
    assert!(cards(&mut evening, "GM").is_empty());
}

#[test]
fn publishing_card_by_card_or_all_at_once_gives_what_public_yes_does() {
    let (mut at_once, _) = imported("import public=yes", &FILES);
    assert_eq!(names(&at_once, "Anne"), ["Ilse", "Joren", "The Quay", "Tides"]);
    assert_eq!(rows(&at_once, "Anne", "Ilse"), ILSE);
    for lines in [
        &["publish all"][..],
        &["publish ilse", "publish Joren; Tides", "publish places"],
        &["reveal quay", "publish all places", "publish all npcs", "publish tides"],
    ] {
        let (mut evening, _) = imported("import", &FILES);
        for line in lines.iter() {
            evening.does("GM", line);
        }
        for seat in ["Anne", "GM"] {
            assert_eq!(cards(&mut evening, seat), cards(&mut at_once, seat), "{lines:?}");
        }
        assert!(evening.does("Anne", "show joren").contains("at The Quay"));
        assert!(evening.does("Anne", "prompt tides").contains("draws from Tides ("));
        assert!(evening.does("GM", "publish").contains("Nothing from an import waits"));
        assert!(is_kept_from(&evening, "Anne"));
    }
}

#[test]
fn the_list_has_nothing_that_is_marked_secret_and_is_the_gms_alone() {
    let (mut evening, _) = imported("import", &FILES);
    evening.does("GM", "secret Joren: HUSH");
    let list = evening.panel("GM", "unpublished", "");
    let listed = list.sections.iter().flat_map(|section| &section.rows);
    assert_eq!(
        Vec::from_iter(listed.map(|row| &row.text[0].text)),
        ["Ilse", "Joren", "The Quay", "Tides"]
    );
    assert!(!serde_json::to_string(&list).unwrap().contains("HUSH"));
    assert!(!evening.does("GM", "publish").contains("HUSH"));
    for line in ["publish HUSH", "publish Loose notes", "publish Ilse; HUSH"] {
        assert!(evening.play("GM", line).text.contains("is a secret"), "{line}");
    }
    assert!(evening.play("GM", "publish Ilse; Zed").text.contains("No card is called \"Zed\""));
    evening.panel("Anne", "unpublished", "");
    assert!(
        !evening.play("Anne", "publish all").accepted
            && !all_sent(&evening, "Anne").contains("Ilse")
    );
}

#[test]
fn publishing_asks_first_can_keep_a_line_back_and_is_undone() {
    let (mut evening, _) = imported("import", &FILES);
    let before = trial::snapshot(evening.hub());
    let play = Play { ask_first: true, ..evening.next_play("GM", "publish joren") };
    let [Update::Confirm(question)] = evening.request("GM", Request::Play(play)) else { panic!() };
    assert_eq!(question.text, "Show Joren to everyone, with \"limps\"?");
    assert!(evening.play("GM", "npc Joren").text.contains("Joren has not been published"));

    evening.does("GM", "publish ilse except=s1,s3");
    assert_eq!(rows(&evening, "Anne", "Ilse"), ["Looks: tall"]);
    evening.does("GM", "publish all");
    assert!(!all_sent(&evening, "Anne").contains("Mends"));
    for line in ["undo", "undo"] {
        evening.does("GM", line);
    }
    assert_eq!(trial::snapshot(evening.hub()), before);
    assert!(names(&evening, "Anne").is_empty());
}

#[test]
fn what_is_made_a_secret_after_the_import_is_not_published() {
    let (mut evening, _) = imported("import", &FILES);
    evening.does("GM", "secret link ilse: quay how=HUSH");
    let marked =
        NOTES.replace("- tall", "- SECRET: tall").replace("### Joren", "### Joren (GM only)");
    evening.upload("GM", &[("a.md", &marked)]);
    evening.does("GM", "import");
    evening.does("GM", "publish all");
    assert_eq!(rows(&evening, "Anne", "Ilse"), [ILSE[0], ILSE[2]]);
    assert!(is_kept_from(&evening, "Anne") && !all_sent(&evening, "Anne").contains("Joren"));
}

#[test]
fn a_published_card_merges_with_a_players_card_of_its_name_and_kind() {
    let (mut evening, _) = imported("import", &FILES);
    evening.does("Anne", "npc Ilse: hums");
    evening.does("Anne", "thing Joren");
    assert!(
        evening
            .does("GM", "publish all")
            .contains("Still hidden, since another kind of card has the name: Joren")
    );
    assert_eq!(rows(&evening, "Anne", "Ilse")[..2], ["hums", ILSE[0]]);
    assert!(
        rows(&evening, "GM", "Ilse").contains(&"HUSH".into()) && is_kept_from(&evening, "Anne")
    );
}

#[test]
fn with_no_gm_an_import_is_the_importers_own_until_they_publish_it() {
    let mut evening = Evening::with_no_gm();
    evening.upload("Anne", &FILES);
    evening.does("Anne", "import");
    evening.join("Bruno");
    assert!(evening.does("Anne", "show ilse").contains("HUSH"));
    assert!(evening.does("Anne", "prompt tides").contains("draws from Tides"));
    assert!(evening.play("Anne", "fact ilse: hums").text.contains("Publish it first"));
    assert!(!evening.play("Bruno", "publish all").accepted);
    assert!(["Ilse", "Tides"].iter().all(|name| !all_sent(&evening, "Bruno").contains(name)));

    evening.does("Anne", "publish all");
    assert_eq!(rows(&evening, "Bruno", "Ilse"), ILSE);
    assert!(evening.does("Bruno", "show joren").contains("at The Quay"));
    assert!(evening.does("Anne", "show ilse").contains("HUSH") && is_kept_from(&evening, "Bruno"));
    evening.does("Anne", "undo");
    assert!(names(&evening, "Bruno").is_empty());
}

#[test]
fn in_solo_play_an_import_goes_on_the_table() {
    let mut evening = Evening::new(&Options { no_gm: true, solo: true, ..Options::default() }, 1);
    evening.upload("GM", &FILES);
    evening.does("GM", "import");
    evening.does("GM", "fact ilse: hums");
    evening.join("TV");
    assert_eq!(names(&evening, "TV"), ["Ilse", "Joren", "The Quay", "Tides"]);
}

#[test]
fn notes_as_the_pack_are_hidden_unless_public_is_asked_for_and_so_are_their_exports() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("a.md");
    std::fs::write(&notes, NOTES).unwrap();
    for (no_gm, public) in [(false, false), (true, false), (false, true), (true, true)] {
        let file = folder.path().join(format!("{no_gm}-{public}.garou"));
        let pack = Some(notes.display().to_string());
        let options = Options { pack, no_gm, public, ..Options::default() };
        let mut evening = Evening::of(trial::hub_in(&file, &options, 1, 0));
        evening.join("Anne");
        let exported = || Export::read(&file, false).unwrap().written_as(Format::Markdown);
        assert_eq!(all_sent(&evening, "Anne").contains("Ilse"), public);
        assert_eq!(exported().contains("Ilse"), public);
        assert_eq!(evening.play("GM", "publish all").accepted, !public);
        assert_eq!(rows(&evening, "Anne", "Ilse"), ILSE);
        assert!(exported().contains("Mends nets") && !exported().contains("HUSH"));
        assert!(is_kept_from(&evening, "Anne"));
    }
}

#[test]
fn another_seat_rolls_while_an_import_waits_to_be_read() {
    let mut evening = Evening::with_gm();
    let gm = evening.join("GM");
    evening.join("Anne");
    evening.upload("GM", &FILES);
    trial::draw_elsewhere(evening.hub_mut());
    evening.hint("GM", "import a.md");
    for line in ["import", "publish ilse"] {
        assert_eq!(evening.play("GM", line).text, "");
    }
    evening.does("Anne", "roll d6");

    let readings = trial::take_readings(evening.hub_mut());
    assert_eq!(readings.len(), 1);
    for reading in readings {
        reading.run();
    }
    evening.step([Event::Answered(gm)]);
    assert_eq!(names(&evening, "Anne"), ["Ilse"]);
}

#[test]
fn an_import_whose_news_is_larger_than_a_clients_queue_leaves_its_sender_connected() {
    let hub = Served::start(&[]);
    let notes = hub.folder.path().join("cast.csv");
    let past = "x".repeat(3_000);
    let count = trial::limits::QUEUED_BYTES / past.len() + 50;
    let rows = String::from_iter((0..count).map(|number| format!("Diver {number},{past}\n")));
    std::fs::write(&notes, format!("Name,Past\n{rows}")).unwrap();

    let said = hub.play("GM", &format!("import {}\npublish Diver 7", notes.display()));
    assert!(said.accepted && said.text.contains("puts on the table: Diver 7"), "{}", said.text);
    // The answer to an act that was sent again after a drop has no lines.
    assert!(said.text.contains("stays hidden until you publish it"), "{}", said.text);
}

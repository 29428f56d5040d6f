//! Exports: what they hold, whom they hold it for, and where they are written.

mod chronicle;
#[path = "../harness/mod.rs"]
mod harness;

use garou_hub::Options;
use garou_protocol::{Effect, ExportFile, Update};
use harness::Said;
use harness::binary::{Served, fed, garou, said};
use harness::memory::Evening;
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

/// Each, and whether it has the full log.
const FORMATS: [(&str, bool); 5] =
    [("html", false), ("md", false), ("json", false), ("html", true), ("md", true)];

const STORY: &str = "pc Anne: midwife, daughter Lise, keeps bees
rule own-dice on
place The Mill
place The Abbey
map mill: north of abbey
npc Father Hugo: rings the bell himself
npc Widow Marcoux
wolf Torn-Ear
link hugo: abbey how=lives at
thread Who rang the bell?
possibility hugo: locks the crypt time=22:00
scene Footprints thread=who
say before the loop
scene at=mill
face The mill door d6 rolled=5
loop
say after the loop
cut
loop
undo
say a slip of the tongue
undo
say between scenes";

fn told(lines: &str) -> Evening {
    let mut evening = Evening::with_gm();
    for line in lines.lines() {
        evening.does("GM", line);
    }
    evening
}

fn saved(evening: &mut Evening, seat: &str, arguments: &str) -> ExportFile {
    evening.does(seat, &format!("export {arguments}"));
    match evening.clients[seat].heard.last() {
        Some(Update::Done(done)) => match &done.effect {
            Some(Effect::Save(file)) => file.clone(),
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?}"),
    }
}

fn export(served: &Served, arguments: &[&str]) -> Said {
    let mut command = garou(served.folder.path());
    command.current_dir(served.folder.path()).arg("export").arg(&served.file).args(arguments);
    said(&command.output().unwrap())
}

#[track_caller]
fn does(served: &Served, seat: &str, lines: &str) {
    let said = served.play(seat, lines);
    assert!(said.accepted, "{}", said.text);
}

#[test]
fn the_story_goes_by_iteration_and_scene_without_what_was_undone() {
    let json: Value =
        serde_json::from_str(&saved(&mut told(STORY), "Anne", "json").content).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let mut talk = Vec::new();
    for chapter in list(&json["story"]) {
        for passage in list(&chapter["passages"]) {
            let says = list(&passage["entries"]).into_iter().filter(|entry| entry["kind"] == "say");
            let place = format!("{} {}", chapter["iteration"], passage["scene"]);
            talk.extend(says.map(|entry| format!("{place} {}", entry["text"].as_str().unwrap())));
        }
    }
    let meant = [
        "1 \"Footprints\" says: before the loop",
        "2 \"Footprints\" says: after the loop",
        "2 null says: between scenes",
    ];
    assert_eq!(talk, meant);
    assert_eq!(list(&json["story"][0]["passages"]).len(), 2);
    assert_eq!((&json["format"], &json["version"]), (&"garou-export".into(), &1.into()));
}

#[test]
fn every_field_of_the_json_is_in_the_manual() {
    let json: Value =
        serde_json::from_str(&saved(&mut told(STORY), "Anne", "json").content).unwrap();
    for part in ["timeline", "map", "locks", "threads", "cards"] {
        assert!(json[part][0].is_object(), "{part}");
    }
    let mut left = vec![&json];
    while let Some(value) = left.pop() {
        left.extend(value.as_array().into_iter().flatten());
        for (field, value) in value.as_object().into_iter().flatten() {
            assert!(
                include_str!("../../docs/exports.md").contains(&format!("`{field}`")),
                "{field}"
            );
            left.push(value);
        }
    }
}

#[test]
fn a_full_log_has_every_part_and_every_link_leads_to_one() {
    let mut evening = told(STORY);
    for (format, link) in [("html", "href=\"#"), ("md", "](#")] {
        let page = saved(&mut evening, "GM", &format!("{format} log=yes")).content;
        for part in ["Night 2", "Footprints", "Timeline", "22:00", "Map", "Locks", "Threads"] {
            assert!(page.contains(part), "{format} lacks {part}");
        }
        let links = page.split(link).skip(1).map(|rest| rest.split(['"', ')']).next().unwrap());
        let links: BTreeSet<&str> = links.collect();
        assert!(links.len() >= 8);
        for id in links.iter() {
            assert!(page.contains(&format!("id=\"{id}\"")), "{id}");
        }
        assert!(!page.contains("://") && !page.contains("src="));
    }
}

#[test]
fn a_game_with_no_night_has_no_iterations_map_or_locks() {
    let mut evening = Evening::new(&Options { pack: Some("crge".into()), ..Options::default() }, 1);
    evening.does("GM", "scene The House");
    let page = saved(&mut evening, "GM", "md log=yes").content;
    assert!(page.contains("### The House"));
    assert!(["Night", "Map", "Locks"].iter().all(|part| !page.contains(part)), "{page}");
}

#[test]
fn a_seat_exports_what_the_table_saw_and_its_own_side_only_on_asking() {
    let mut evening = told(STORY);
    evening.join("Bruno");
    for (seat, line) in [
        ("Anne", "note hugo: cardnote"),
        ("Anne", "note loosenote"),
        ("Anne", "whisper Bruno: psst"),
        ("GM", "secret hugo: screened"),
        ("GM", "secret marcoux: confided"),
        ("GM", "reveal marcoux line=s1 to=Bruno"),
        ("GM", "note reminder"),
    ] {
        evening.does(seat, line);
    }
    let words = ["cardnote", "loosenote", "psst", "screened", "confided", "reminder"];
    for (seat, asking, held) in [
        ("Anne", "", &[][..]),
        ("Bruno", "", &[]),
        ("GM", "", &[]),
        ("Anne", "notes=yes", &["cardnote", "loosenote", "psst"]),
        ("Bruno", "notes=yes", &["psst", "confided"]),
        ("GM", "notes=yes", &["reminder"]),
        ("GM", "secrets=yes", &["screened", "confided"]),
        ("GM", "secrets=yes notes=yes", &["screened", "confided", "reminder"]),
    ] {
        for (format, log) in FORMATS {
            let log = if log { "log=yes" } else { "" };
            let file = saved(&mut evening, seat, &format!("{format} {log} {asking}"));
            let found: Vec<&str> =
                words.into_iter().filter(|word| file.content.contains(word)).collect();
            assert_eq!(found, held, "{seat} {format} {asking}");
            assert!(file.name.ends_with(format));
        }
    }
    assert!(!evening.play("Anne", "export secrets=yes").accepted);
    evening.does("GM", "curtain");
    assert!(!evening.play("GM", "export secrets=yes").accepted);
}

#[test]
fn an_export_is_byte_for_byte_free_of_what_it_must_not_hold() {
    let served = Served::start(&[]);
    does(&served, "GM", &format!("{STORY}\ndeal torn: hugo, marcoux\nwolf Red-Mane"));
    does(&served, "Anne", "say hello");
    does(&served, "Bruno", "say hello");
    let mut vaults = 0;
    let mut everything = |flags: &[&str]| {
        let mut all: Vec<String> = FORMATS
            .iter()
            .map(|(format, log)| {
                let log: &[&str] = if *log { &["--log"] } else { &[] };
                export(&served, &[&["--format", format], log, flags].concat())
            })
            .map(|said| said.accepted.then_some(said.text).unwrap())
            .collect();
        vaults += 1;
        let vault = served.folder.path().join(format!("vault {vaults}"));
        assert!(export(&served, &[&["--vault", vault.to_str().unwrap()], flags].concat()).accepted);
        let files = [vault.join("Cards"), vault].map(|folder| fs::read_dir(folder).unwrap());
        let notes = files.into_iter().flatten().map(Result::unwrap).filter_map(|file| {
            Some(format!("{:?} {}", file.file_name(), fs::read_to_string(file.path()).ok()?))
        });
        all.extend(notes.collect::<BTreeSet<_>>());
        all
    };
    let public = everything(&[]);
    let screen = everything(&["--secrets"]);

    does(&served, "Anne", "note hugo: mine\nnote loose\nwhisper Bruno: psst\nnote slip\nundo");
    does(&served, "GM", "note hugo: the GM's own\nwhisper Anne: psst");
    // The seal is filled by a public act, so it is changed in the file itself.
    let file = rusqlite::Connection::open(&served.file).unwrap();
    assert_eq!(file.execute("DELETE FROM records WHERE layer = 2", []).unwrap(), 2);
    assert_eq!(everything(&["--secrets"]), screen);

    let secrets = "secret hugo: a key\nsecret place The Den\nsecret map den: east of mill
        identity red: hugo\nsecret roll d20\nsecret ask Is it near?\nsecret move hugo: den
        secret possibility hugo: digs time=23:00\nsecret link hugo: marcoux\nlore standard
        secret prompt\nreveal hugo line=s1 to=Anne\nsecret npc Slip\nundo";
    does(&served, "GM", secrets);
    assert_eq!(everything(&[]), public);
    assert!(everything(&["--secrets"])[..5].iter().all(|text| text.contains("The Den")));
}

const MARKUP: [&str; 16] = [
    "<script>alert(1)</script>",
    "\"><img src=x onerror=alert(1)>",
    "[click](javascript&colon;x) ![i](y)",
    "**bold** _it_ `code` ~~gone~~",
    "# heading",
    "- item",
    "1. first",
    "--- x",
    "> quote",
    "a | b \\| c",
    "&amp; &#60; AT&T",
    "[[Index]] #tag ==mark== %%gone%%",
    "$x^2$ [^1]",
    "back\\",
    "Look!",
    "<!-- unclosed",
];

#[test]
fn users_text_stays_text_in_a_full_log() {
    let mut evening = told("pc Anne: a, b, c");
    for text in MARKUP {
        for line in ["place {}: {}", "possibility {}: {}", "note {}", "say {}", "scene {}", "cut"] {
            evening.does("GM", &line.replace("{}", text));
        }
    }
    let html = saved(&mut evening, "GM", "html notes=yes log=yes").content;
    assert!(["<script", "<img", "<!--"].iter().all(|tag| !html.contains(tag)));
    assert!(html.contains("&lt;script&gt;alert(1)") && html.contains("&amp;amp; &amp;#60;"));

    let markdown = saved(&mut evening, "GM", "md notes=yes log=yes").content;
    let mut read = String::new();
    let mut cells = 0;
    for event in Parser::new_ext(&markdown, pulldown_cmark::Options::all()) {
        match event {
            Event::Text(text) => read += &text,
            Event::Start(Tag::Link { dest_url, .. }) => assert!(dest_url.starts_with("#card-")),
            Event::InlineHtml(tag) => {
                assert!(["<a id=\"card-", "</a>", "<br>"].iter().any(|own| tag.starts_with(own)))
            }
            Event::Start(Tag::Item | Tag::Heading { .. }) => read += "\n",
            Event::End(pulldown_cmark::TagEnd::Item | pulldown_cmark::TagEnd::Heading(_)) => {
                read += "\n"
            }
            Event::Start(Tag::TableCell) => cells += 1,
            Event::Start(Tag::Paragraph | Tag::List(None) | Tag::Strong) => {}
            Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableRow) | Event::End(_) => {}
            Event::Rule => read += "\nthe one rule\n",
            other => panic!("{other:?}"),
        }
    }
    assert_eq!((cells, read.matches("the one rule").count()), (4, 1));
    // The parser curls quotes and joins dashes, as GitHub does not.
    let read = read.replace(['“', '”'], "\"").replace('—', "---").replace('–', "--");
    for text in MARKUP {
        // Its card's heading, its fact, its note and its row of the map.
        assert!(read.lines().filter(|line| *line == text).count() >= 4, "{text}\n{read}");
        assert!(read.contains(&format!("{text}: {text}")), "{text}");
    }
}

#[test]
fn a_vault_has_a_note_for_each_card_and_every_link_finds_one() {
    let served = Served::start(&[]);
    let names = ["CON", "../../up", "a/b", "a\\b", "Story", "🐺", "🦇", "[[x]]|#y", "dot."];
    does(&served, "GM", &names.map(|name| format!("npc {name}\n")).concat());
    assert!(export(&served, &["--vault", "vault", "--log"]).accepted);
    let vault = served.folder.path().join("vault");
    let cards = fs::read_dir(vault.join("Cards")).unwrap().map(|file| file.unwrap().file_name());
    let cards: BTreeSet<String> = cards.map(|name| name.into_string().unwrap()).collect();
    assert_eq!(cards.len(), names.len());
    let story = fs::read_to_string(vault.join("Story.md")).unwrap();
    let links = story.split("[[").skip(1).map(|rest| rest.split_once("]]").unwrap().0);
    assert_eq!(links.map(|link| format!("{link}.md")).collect::<BTreeSet<_>>(), cards);
}

#[test]
fn nothing_is_overwritten_unasked_and_a_table_never() {
    let served = Served::start(&[]);
    let at = |name: &str| served.folder.path().join(name);
    fs::create_dir(at("vault")).unwrap();
    for (flag, target, file) in
        [("-o", "story.html", "story.html"), ("--vault", "vault", "vault/Story.md")]
    {
        fs::write(at(file), "mine").unwrap();
        let refused = export(&served, &[flag, target]);
        assert!(!refused.accepted && refused.text.contains("--force"));
        assert_eq!(fs::read_to_string(at(file)).unwrap(), "mine");
        assert!(!at("vault/Index.md").exists());
        assert!(export(&served, &[flag, target, "--force"]).accepted);
        assert!(fs::read_to_string(at(file)).unwrap().contains("The sun has yet to rise"));
    }
    assert!(fs::read_to_string(at("story.html")).unwrap().starts_with("<!DOCTYPE html>"));
    for table in ["table.garou", "table.garou-wal"] {
        assert!(export(&served, &["-o", table, "--force"]).text.contains("holds a table"));
    }
}

#[test]
fn the_terminal_client_saves_the_verbs_file_beside_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    let mut solo = garou(folder.path());
    solo.current_dir(folder.path()).args(["solo", "story.garou", "--title", "Night", "--plain"]);
    assert!(fed(&mut solo, "say first\nexport md\nsay second\nexport md\n").status.success());
    let holds = |file| fs::read_to_string(folder.path().join(file)).unwrap().contains("Second");
    assert_eq!((holds("Night.md"), holds("Night-2.md")), (false, true));
}

/// Every name and every word in a vault.
fn all_of(vault: &std::path::Path) -> String {
    let files = [vault.join("Cards"), vault.into()].map(|folder| fs::read_dir(folder).unwrap());
    let described = |file: fs::DirEntry| {
        format!("{:?} {}", file.file_name(), fs::read_to_string(file.path()).unwrap_or_default())
    };
    files.into_iter().flatten().flatten().map(described).collect()
}

#[test]
fn a_vault_that_is_exported_again_loses_its_secrets_and_none_of_the_users_own_notes() {
    for has_its_list in [true, false] {
        let served = Served::start(&[]);
        let vault = served.folder.path().join("vault");
        let secrets = "npc Hugo\nsecret hugo: quince\nnpc Remy\nsecret remy: quince
            secret place The Quince Den\nsecret possibility hugo: picks quince time=23:00";
        does(&served, "GM", secrets);
        assert!(export(&served, &["--vault", "vault", "--secrets"]).accepted);
        assert!(all_of(&vault).contains("Quince Den.md"));
        let own = ["Ideas.md", "Cards/Mine.md", "Cards/Hugo copy.md"];
        for name in own {
            fs::write(vault.join(name), "---\ntags: [npc]\n---\n# Mine\n").unwrap();
        }
        if !has_its_list {
            fs::remove_file(vault.join(".garou-vault")).unwrap();
        }

        does(&served, "GM", "rename Remy: Remi");
        assert!(export(&served, &["--vault", "vault", "--force"]).accepted);
        assert!(!all_of(&vault).to_lowercase().contains("quince"), "{}", all_of(&vault));
        assert!(own.iter().all(|name| vault.join(name).exists()));
    }
}

#[test]
fn a_secret_note_that_the_user_has_edited_is_neither_removed_nor_left_in_silence() {
    let served = Served::start(&[]);
    let vault = served.folder.path().join("vault");
    does(&served, "GM", "secret place The Den");
    assert!(export(&served, &["--vault", "vault", "--secrets"]).accepted);
    fs::write(vault.join("Cards/The Den.md"), "an evening's work").unwrap();
    let before = all_of(&vault);
    let refused = export(&served, &["--vault", "vault", "--force"]);
    assert!(!refused.accepted && refused.text.contains("The Den.md"), "{}", refused.text);
    assert_eq!(all_of(&vault), before);
}

#[test]
fn a_pack_replaces_no_file_unasked_and_is_its_owners_alone() {
    let served = Served::start(&[]);
    let folder = served.folder.path();
    fs::write(folder.join("notes.md"), "# People\n\n- Hugo: rings the bell\n").unwrap();
    for command in [&["town", "--seed", "1", "--size", "small"][..], &["import", "notes.md"]] {
        let run = |more: &[&str]| {
            said(&garou(folder).current_dir(folder).args(command).args(more).output().unwrap())
        };
        let new = format!("{}.toml", command[0]);
        let old = format!("old-{new}");
        fs::write(folder.join(&old), "mine").unwrap();
        let refused = run(&["-o", &old]);
        assert!(!refused.accepted && refused.text.contains("--force"), "{}", refused.text);
        assert_eq!(fs::read_to_string(folder.join(&old)).unwrap(), "mine");
        assert!(run(&["-o", "table.garou", "--force"]).text.contains("holds a table"));

        assert!(run(&["-o", &new]).accepted && run(&["-o", &old, "--force"]).accepted);
        for file in [new, old].map(|name| folder.join(name)) {
            assert!(fs::read_to_string(&file).unwrap().contains("name = "));
            #[cfg(unix)]
            assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
        }
    }
}

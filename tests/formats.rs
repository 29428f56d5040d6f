//! What was stored with a released Garou still works. The fixtures are never regenerated.

mod harness;

use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_hub::{Export, Format, Hub, Options};
use garou_protocol::{ActId, Hello, Play, Request, Update};
use harness::binary::Served;
use harness::memory::Evening;
use serde_json::Value;
use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[track_caller]
fn assert_shows(text: &str, expected: &[&str]) {
    expected.iter().for_each(|piece| assert!(text.contains(piece), "no \"{piece}\" in:\n{text}"));
}

#[test]
fn a_table_of_format_1_opens_whole_and_plays_on() {
    let mut served = Served::start(&[]);
    served.kill();
    served.file = served.folder.path().join("old.garou");
    std::fs::copy(fixture("table-1.garou"), &served.file).unwrap();
    served.crash();
    served.key = "ee62ca9c30df6a00542a87311c257a60".into();
    served.code = Some("MOON-675".into());

    let read = "status\nlocks\ntimeline\nthreads\nmap\nrules\nshow Anne\nshow captain\nshow wet\nshow dry\nshow flare\nshow the descent\nlog all";
    let all = served.play("GM", read);
    assert!(all.accepted, "{}", all.text);
    assert_shows(
        &all.text,
        &[
            "iteration: 2",
            "23:30",
            "surge: 2",
            "bees (spent)",
            "bitten",
            "a burn",
            "tapestry: on",
            "d4: 1, terrible",
            "d6: 4, acceptable",
            "with a wrench",
            "the same as The other hatch",
            "first death: vented",
            "the lights dip",
            "seals the doors",
            "averted",
            "Wiped the log",
            "was: hums",
            "south of Bridge",
            "held by Anne",
            "sister of",
            "is Wet-Hands",
            "dealt among",
            "asked on night 2",
            "find the spare key",
            "Is the hold sealed?",
            "because it was welded",
            "no body horror",
            "Who is left?",
            "an ambush",
            "Bruno objects",
            "for my own eyes",
            "you are watched",
        ],
    );
    assert_shows(&served.play("GM", "undo\nshow captain").text, &["takes back", "Has not slept"]);
    assert_shows(
        &served.play("GM", "face hatch as=Anne\nask is the hold sealed").text,
        &["locked, acceptable", "remembers"],
    );
    assert!(!served.play("Newcomer", "show captain").text.contains("Wiped the log"));
}

fn resumed(name: &str, folder: &Path) -> Evening {
    let file = folder.join(name);
    std::fs::copy(fixture(name), &file).unwrap();
    Evening::of(Hub::open(&file, &Options::default()).unwrap())
}

#[test]
fn a_table_of_format_2_keeps_its_finished_nights_and_its_one_night_deaths() {
    let folder = tempfile::tempdir().unwrap();
    let mut evening = resumed("table-2.garou", folder.path());
    evening.does("GM", "npc Odile");
    assert_shows(
        &evening.does("Newcomer", "fates"),
        &[
            "night 1 1 of 3 live, as far as you know, night 2 cut short at 20:30, night 3 (best) 3 of 3 live, as far as you know",
            "Paul: night 1 died 22:00",
            "Hugo: night 1 unknown",
        ],
    );
    assert_shows(
        &evening.does("GM", "fates"),
        &["Hugo: night 1 (secret) died 23:00", "(secret) 0 of 3 live"],
    );
    assert_shows(&evening.until_dawn("same all"), &["Defend the farm: locked, good"]);
    assert_shows(&evening.does("GM", "loop"), &["3 of 4 live; not Hugo"]);
}

#[test]
fn undo_reaches_back_into_a_table_of_format_2_and_its_old_entries_keep_their_story() {
    let folder = tempfile::tempdir().unwrap();
    let mut evening = resumed("table-2.garou", folder.path());
    assert_shows(&evening.does("GM", "undo"), &["takes back: GM plans for Anne"]);
    assert_shows(&evening.does("GM", "undo"), &["takes back: GM starts the night"]);
    assert_shows(&evening.does("GM", "status"), &["iteration: 3"]);

    evening.does("GM", "death Paul: drowned");
    evening.does("GM", "export prose");
    let prose = format!("{:?}", evening.clients["GM"].heard.last());
    assert_shows(
        &prose,
        &["Paul dies, crushed by a cart.", "Scar dies, shot, by Anne.", "Paul dies, drowned"],
    );
}

#[test]
fn the_worded_rows_of_older_tables_make_a_chronicle() {
    let folder = tempfile::tempdir().unwrap();
    let chronicle = |name: &str| {
        let file = folder.path().join(name);
        std::fs::copy(fixture(name), &file).unwrap();
        Export::read(&file, false).unwrap().written_as(Format::Markdown)
    };
    let first = chronicle("table-1.garou");
    assert_shows(
        &first,
        &[
            "The relief ship is a week late.",
            "the lights dip",
            "Anne faces the hatch",
            "Anne dies, vented, by Wet-Hands",
            "## The second night",
            "Captain Ito seals the doors",
            "with a wrench",
            "Anne draws on “bees”",
            "It gives. Bruno is hurt: a burn. Bruno is bitten.",
            "**Dry-Skin** is **Ada**",
            "### The descent",
            "*Is the hold sealed?* Yes, because it was welded.",
        ],
    );
    for untold in ["sent it away", "Wiped the log", "Is it listening", "Nest", "iteration"] {
        assert!(!first.contains(untold), "{untold}");
    }

    let second = chronicle("table-2.garou");
    assert_shows(
        &second,
        &["Lise dies", "Anne goes to the Farm and tries to defend the farm", "It is prevented"],
    );
    assert!(!second.contains("hemlock"));
}

/// The fixture has a row of each shape that the tests logged when format 3 was new.
#[test]
fn the_happenings_of_format_3_are_read_with_nothing_lost() {
    let stored = std::fs::read_to_string(fixture("happenings-3.jsonl")).unwrap();
    assert!(stored.lines().count() > 100);
    for line in stored.lines() {
        let happening: garou_wording::happening::Happening =
            serde_json::from_str(line).unwrap_or_else(|cause| panic!("{line}: {cause}"));
        assert!(!happening.wording().text().is_empty(), "{line}");
        let written: Value = serde_json::from_str(line).unwrap();
        assert!(holds(&serde_json::to_value(&happening).unwrap(), &written), "{line}");
    }
}

/// Whether a value has all that an older one had. It may have gained fields.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_table_of_format_3_keeps_what_happens_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut evening = resumed("table-3.garou", folder.path());
    assert_shows(
        &evening.does("Newcomer", "fates"),
        &["night 1 0 of 3 live, night 2 cut short", "Hugo: night 1 died before dawn"],
    );
    assert_shows(&evening.until_dawn("same all"), &["kills Scar", "Paul dies"]);
}

#[test]
fn a_pack_of_format_3_says_which_results_hurt() {
    let pack = fixture("pack-3.toml").to_str().map(str::to_owned);
    let mut evening = Evening::new(&Options { pack, ..Options::default() }, 1);
    for line in
        ["rule own-dice on", "pc Vale: brave, quick, kind", "face The ford task=ford rolled=2"]
    {
        evening.does("GM", line);
    }
    assert_shows(
        &evening.does("GM", "outcome usual=yes"),
        &["the current bruises you", "Vale is hurt"],
    );
}

#[test]
fn a_pack_of_format_2_lays_its_causes() {
    let pack = fixture("pack-2.toml").to_str().map(str::to_owned);
    let mut evening = Evening::new(&Options { pack, ..Options::default() }, 1);
    let lines = [
        "rule own-dice on",
        "pc Vale: brave, quick, kind",
        "move Vale: Inn",
        "go Farm",
        "go Well",
        "face Defend d6 rolled=6",
        "time dawn",
        "fates",
        "show Hugo",
        "show Lise",
    ];
    let told = lines.map(|line| evening.does("GM", line)).join("\n");
    assert_shows(
        &told,
        &[
            "arrives 20:25",
            "arrives 20:32",
            "prevented: Defend the farm is won",
            "Hugo dies",
            "(secret) Tonight, by 06:00, as far as you know: 1 of 2 live",
            "hurt (at 23:30)",
            "at Inn",
        ],
    );
}

#[test]
fn a_pack_of_format_1_lays_its_table() {
    let mut evening = Evening::new(
        &Options { pack: fixture("pack-1.toml").to_str().map(str::to_owned), ..Options::default() },
        1,
    );
    let lines = [
        "log all",
        "cards",
        "status",
        "show captain",
        "show cook",
        "show lore",
        "prompt alarms",
        "mimic Grey",
        "face Lock as=vale task=airlock rolled=4",
        "ask Is it? stage=conflict rolled=91 twist=18",
    ];
    let all: String = lines.iter().map(|line| evening.does("GM", line)).collect();
    assert_shows(
        &all,
        &[
            "a week late",
            "sent it away",
            "Crew",
            "Nest",
            "22:00",
            "welder",
            "seals the doors",
            "No longer needs to sleep",
            "damp prints",
            "carries a tray",
            "Suspects",
            "feeds the",
            "last touched",
            "heartbeat",
            "with your air",
            "Old Debts",
        ],
    );
}

#[test]
fn a_table_of_format_1_with_small_pages_opens_again_at_every_length() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.garou");
    std::fs::copy(fixture("table-1.garou"), &file).unwrap();
    let mut ends = std::collections::BTreeSet::new();
    for number in 0..4 {
        let sql = rusqlite::Connection::open(&file).unwrap();
        sql.execute_batch(&format!("CREATE TABLE one_more_page_{number} (value)")).unwrap();
        drop(sql);
        ends.insert(std::fs::metadata(&file).unwrap().len() % 4096);
        let copy = folder.path().join(format!("copy-{number}.garou"));
        std::fs::copy(&file, &copy).unwrap();
        assert!(Hub::open(&copy, &Options::default()).unwrap().is_resumed());
    }
    assert!(ends.len() > 2, "{ends:?}");
}

fn exported(file: &Path) -> Value {
    let export = Export::read(file, true).unwrap();
    serde_json::from_str(&export.written_as(Format::Json)).unwrap()
}

/// The present names of the cards that the first entry with these words leads to.
fn linked(export: &Value, words: &str) -> Vec<String> {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let passages =
        list(&export["story"]).into_iter().flat_map(|chapter| list(&chapter["passages"]));
    let mut entries = passages.flat_map(|passage| list(&passage["entries"]));
    let entry = entries.find(|entry| entry["text"].as_str().unwrap().contains(words)).unwrap();
    let name = |id: Value| {
        list(&export["cards"]).into_iter().find(|card| card["id"] == id).unwrap()["name"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    list(&entry["cards"]).into_iter().map(name).collect()
}

/// Both hold the evening in `fixtures/renamed.txt`.
#[test]
fn old_entries_lead_to_their_own_cards_after_renames_and_reveals_in_either_format() {
    let folder = tempfile::tempdir().unwrap();
    let exports = ["renamed-1.garou", "renamed-2.garou"].map(|name| {
        let file = folder.path().join(name);
        std::fs::copy(fixture(name), &file).unwrap();
        exported(&file)
    });
    for export in &exports {
        assert_eq!(linked(export, "rings the bell"), ["Marcel"]);
        assert_eq!(linked(export, "renames Hugo"), ["Marcel", "Marcel"]);
        assert_eq!(linked(export, "a newcomer"), ["Hugo"]);
        assert_eq!(linked(export, "sells silver"), ["The Tinker"]);

        assert_eq!(export["story"][0]["passages"][1]["scene"], "Dusk");
        assert_eq!(export["story"][1]["iteration"], 2);
    }
    let recaps =
        exports.map(|export| export["story"][0]["passages"][2]["entries"][0]["details"].clone());
    assert_eq!(recaps[0].as_array().unwrap()[..], recaps[1].as_array().unwrap()[..2]);
    assert!(recaps[0][1].as_str().unwrap().starts_with("  Marcel: "), "{}", recaps[0]);
}

#[test]
fn a_table_of_format_1_is_copied_aside_and_undo_reaches_back_across_its_migration() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.garou");
    std::fs::copy(fixture("renamed-1.garou"), &file).unwrap();
    let before = exported(&file);
    let mut hub = Hub::open(&file, &Options::default()).unwrap();
    let format = |file: &Path| std::fs::read(file).unwrap()[63];
    let aside = folder.path().join("old.garou-format-1");
    assert_eq!((format(&aside), exported(&aside)), (1, before));

    let gm = ConnectionId(1);
    let key = Some(hub.key().to_owned());
    hub.step(
        1,
        [
            Event::Opened(gm, None),
            Event::Request(gm, Request::Hello(Hello { key, ..Hello::default() })),
        ],
    );
    for count in 1..include_str!("fixtures/renamed.txt").lines().count() as u32 {
        let undo = Play {
            id: ActId { client: "new".into(), count },
            line: "undo".into(),
            ..Play::default()
        };
        let said = hub.step(1, [Event::Request(gm, Request::Play(undo))]);
        assert!(matches!(said.last(), Some(Outgoing::Send(_, Update::Done(_)))), "{said:?}");
    }
    drop(hub);
    let after = exported(&file);
    assert_eq!(
        (format(&file), &after["cards"][0]["name"], &after["cards"][1]),
        (3, &"Hugo".into(), &Value::Null)
    );
    assert_eq!(Export::read(&file, false).unwrap().remark(), None);
}

//! What was stored or said with a released Garou still works. The fixtures are never regenerated.

mod harness;

use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options};
use garou_protocol::{Encoding, Update};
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
    let hello = |name: &str| {
        conversation().into_iter().find(|line| line["sends"][name].is_string()).unwrap()["sends"]
            [name]
            .as_str()
            .map(str::to_owned)
    };
    (served.key, served.code) = (hello("key").unwrap(), hello("code"));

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
            "asked in iteration 2",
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

fn conversation() -> Vec<Value> {
    let recorded = std::fs::read_to_string(fixture("conversation-1.jsonl")).unwrap();
    recorded.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Every named field of the old message is in the new one, with the same kind of value. Wording
/// may change, and with it what a list holds.
fn still_has(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| still_has(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            old.iter().take(1).all(|old| new.iter().any(|new| still_has(new, old)))
        }
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn a_conversation_of_protocol_1_goes_the_same_way() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.garou");
    std::fs::copy(fixture("table-1.garou"), &file).unwrap();
    let (mut hub, mut unheard, mut opened) =
        (Hub::open(&file, &Options::default()).unwrap(), Vec::new(), Vec::new());
    for line in conversation() {
        let id = ConnectionId(line["connection"].as_u64().unwrap());
        if !opened.contains(&id) {
            opened.push(id);
            unheard.extend(hub.step(1, [Event::Opened(id, None)]));
        }
        // The recording is in JSON, and both encodings carry the same fields.
        if let Some(sent) = line.get("sends") {
            let request =
                Encoding::MessagePack.request(&Encoding::MessagePack.encode(sent)).unwrap();
            unheard.extend(hub.step(1, [Event::Request(id, request)]));
            continue;
        }
        let old = &line["hears"];
        let read = Encoding::Json.update(old.to_string().as_bytes()).unwrap();
        assert_eq!(serde_json::to_value(read).unwrap(), *old);
        let next = unheard
            .iter()
            .position(|said| matches!(said, Outgoing::Send(to, _) if *to == id))
            .unwrap();
        let Outgoing::Send(_, new): Outgoing = unheard.remove(next) else { unreachable!() };
        let new = serde_json::to_value::<Update>(new).unwrap();
        assert!(new["type"] == old["type"] && still_has(&new, old), "was {old}\nis {new}");
    }
}

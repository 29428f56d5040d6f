//! Every screen at 80x24, for whichever seat it tells most about, and those that differ at 120x40.

use crate::{
    laptop::{F2, Laptop, SMALL, Size, WIDE},
    table::{TOWN, Table},
};
use std::{path::PathBuf, time::Duration};

fn file(name: &str, laptop: &Laptop) -> PathBuf {
    let Size { columns, rows } = laptop.size();
    [env!("CARGO_MANIFEST_DIR"), "tests/terminal/screens", &format!("{name}-{columns}x{rows}.txt")]
        .iter()
        .collect()
}

#[track_caller]
fn check_as(name: &str, laptop: &mut Laptop, read: impl Fn(&Laptop) -> String) {
    let file = file(name, laptop);
    if std::env::var_os("GAROU_NEW_SCREENS").is_some() {
        while laptop.read(Duration::from_millis(900)) {}
        std::fs::write(&file, read(laptop)).unwrap();
    }
    let expected = std::fs::read_to_string(&file).unwrap();
    let what = format!("{} (GAROU_NEW_SCREENS=1 rewrites it):\n{expected}", file.display());
    laptop.until(&what, |laptop| read(laptop) == expected);
}

#[track_caller]
fn check(name: &str, laptop: &mut Laptop) {
    check_as(name, laptop, Laptop::text);
}

/// Each screen's name, and the keys that lead to it from the one before.
#[track_caller]
fn tour(laptop: &mut Laptop, screens: &[(&str, &str)]) {
    for (name, keys) in screens {
        check(name, laptop.keys(keys));
    }
}

#[test]
fn a_players_screens() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    tour(
        anne,
        &[
            ("player-now", ""),
            ("player-menu", "⇥"),
            ("player-completions", "⎋fa"),
            ("player-lock", "⎋face mill"),
            ("player-form", "⎋death⏎"),
            ("player-refusal", "⎋show hugi⏎"),
            ("player-search", "⎋find mill"),
            ("player-help", "⎋help⏎"),
            ("player-night", "⎋→→"),
            ("player-locks", "↑"),
            ("player-threads", "→"),
        ],
    );
    anne.keys("⎋").sees("[Now]");
    table.plays("GM", "loop");
    check("player-reset", anne);
}

#[test]
fn the_gms_screens() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    tour(
        gm,
        &[
            ("gm-now", ""),
            ("gm-screen", "5⏎"),
            ("gm-card", "⎋show hugo⏎"),
            ("gm-card-actions", "⏎"),
            ("gm-confirmation", "⎋⎋unmask scarred⏎"),
        ],
    );
    check("gm-curtain", gm.keys("⎋show hugo⏎").sees("festering").keys(F2));
}

#[test]
fn a_roll_that_waits_and_the_town_round_it() {
    let table = Table::after(include_str!("toll-house.txt"));
    let anne = &mut table.sit("Anne", SMALL);
    tour(anne, &[("player-roll", "guide off⏎"), ("player-town", "→"), ("player-place", "↓⏎")]);
    check("player-roll", anne.keys("⎋⎋⎋").sees("[Now]").resize(WIDE));
    check("gm-roll", table.sit("GM", WIDE).keys("guide off⏎"));
    for size in [SMALL, WIDE] {
        let watching = ["join", &table.address, "--watch", "--code", &table.code];
        check("stage", &mut Laptop::start(&table.home("TV"), size, &watching, &[]));
    }
}

#[test]
fn the_screens_that_have_no_seat() {
    let table = Table::after("");
    let start = |arguments: &[&str]| Laptop::start(&table.home("new"), SMALL, arguments, &[]);
    check("start", &mut start(&[]));
    let joining = &mut start(&["join", &table.address]);
    check("name", joining.sees("your name?"));
    check("code", joining.keys("Chloé⏎").sees("code"));
    check("lesson", &mut start(&["learn"]));
}

/// The code, the port and the fingerprint are different each time, so their rows and all blocks are left out.
#[test]
fn the_invitation() {
    let words = |laptop: &Laptop| {
        let text = laptop.text().replace(['█', '▀', '▄'], "");
        let rows = text.lines().map(str::trim_end).filter(|row| !row.is_empty());
        let fixed = |row: &str| match row.rsplit_once(':') {
            Some((start, _)) if start.ends_with("Code") || start.ends_with("127.0.0.1") => {
                format!("{start}:…\n")
            }
            _ if row.contains("Fingerprint") => " Fingerprint …\n".into(),
            _ => format!("{row}\n"),
        };
        rows.map(fixed).collect()
    };
    for size in [SMALL, WIDE] {
        let home = tempfile::tempdir().unwrap();
        let arguments = ["host", "--listen", "127.0.0.1:0", "--title", "Full moon at Valcreux"];
        check_as(
            "invitation",
            Laptop::start(home.path(), size, &arguments, &[]).sees("Here:"),
            words,
        );
    }
}

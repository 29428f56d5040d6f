//! Every screen, at 80x24 and 120x40, as the GM and as a player.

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
        while laptop.read(Duration::from_millis(500)) {}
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

fn tour(seat: &str, size: Size) {
    let table = Table::after(TOWN);
    let laptop = &mut table.sit(seat, size);
    let role = if seat == "GM" { "gm" } else { "player" };
    for (screen, keys) in [
        ("table", ""),
        ("menu", "⏎"),
        ("completions", "⎋fa"),
        ("lock", "⎋face mill"),
        ("form", "⎋death⏎"),
        ("refusal", "⎋show hugi⏎"),
        ("search", "⎋find mill"),
        ("help", "⎋help⏎"),
        ("cards", "⎋show hugo⏎"),
        ("card-actions", "⏎"),
        ("locks", "⎋→"),
        ("timeline", "→"),
        ("map", "→"),
        ("threads", "→"),
    ] {
        check(&format!("{role}-{screen}"), laptop.keys(keys));
    }
    laptop.keys("⎋").sees("[Table]");
    table.plays("GM", "loop");
    check(&format!("{role}-reset"), laptop);
    if seat == "GM" {
        check("gm-confirmation", laptop.keys("⎋unmask scarred⏎"));
        check("gm-curtain", laptop.keys("⎋show hugo⏎").sees("festering").keys(F2));
    }
}

#[test]
fn the_gm_at_80_by_24() {
    tour("GM", SMALL);
}

#[test]
fn the_gm_at_120_by_40() {
    tour("GM", WIDE);
}

#[test]
fn a_player_at_80_by_24() {
    tour("Anne", SMALL);
}

#[test]
fn a_player_at_120_by_40() {
    tour("Anne", WIDE);
}

#[test]
fn the_screens_that_have_no_seat() {
    let table = Table::after(TOWN);
    for size in [SMALL, WIDE] {
        let start = |arguments: &[&str]| Laptop::start(&table.home("new"), size, arguments, &[]);
        check("start", &mut start(&[]));
        let joining = &mut start(&["join", &table.address]);
        check("name", joining.sees("your name?"));
        check("code", joining.keys("Chloé⏎").sees("code"));
        check("display", &mut start(&["join", &table.address, "--watch", "--code", &table.code]));
        check("lesson", &mut start(&["learn"]));
    }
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

//! Everybody's terminal: no colour, ASCII, wide letters, pastes and any size.

use crate::{
    laptop::{Laptop, SMALL, Size, WIDE, word_after},
    table::{TOWN, Table},
};

#[test]
fn ascii_without_colour_writes_nothing_else() {
    let table = Table::after(TOWN);
    let arguments = [table.arguments("Bruno"), vec!["--ascii"]].concat();
    let bruno = &mut Laptop::start(&table.home("Bruno"), SMALL, &arguments, &[("NO_COLOR", "1")]);
    bruno
        .sees("brother Emile")
        .keys("map⏎")
        .sees("--- The Mill")
        .keys("face mill")
        .sees("terrible");
    assert!(bruno.written.is_ascii());
    assert!(!bruno.has_ever_shown("38;5") && !bruno.has_ever_shown("\x1b[31"));
    assert!(bruno.screen().cell(0, 9).unwrap().inverse(), "the open tab still stands out");
}

#[test]
fn the_cursor_follows_wide_letters_and_combining_marks() {
    let table = Table::after("");
    let anne = &mut table.sit("Anne", SMALL);
    let at = |column| move |anne: &Laptop| anne.screen().cursor_position() == (22, column);
    anne.keys("say 人狼e\u{301}").until("column 11", at(11)).keys("←←").until("column 8", at(8));
    anne.keys("⌫⏎").loses("> say").sees("狼");
    assert!(!table.plays("GM", "log").contains('人'));
}

#[test]
fn a_pasted_line_break_sends_nothing() {
    let table = Table::after("");
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("\x1b[200~say one\r\nsay two\n\x1b[201~!").sees("> say one say two !");
    assert!(!table.plays("GM", "log").contains("one"));
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_sends_nothing() {
    let table = Table::after("");
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("say one\rsay\ttwo\nsay three\r").sees("> say one say two say three");
    assert!(!table.plays("GM", "log").contains("says"));
}

#[test]
fn a_long_burst_of_keys_arrives_whole() {
    let table = Table::after("");
    table.sit("Anne", SMALL).keys(&format!("say {}the end", "la ".repeat(400))).sees("la the end");
}

#[test]
fn play_goes_on_in_a_window_of_one_cell() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", SMALL);
    let bruno = &mut table.sit("Bruno", SMALL);
    anne.resize(Size { columns: 1, rows: 1 }).keys("say still here⏎");
    bruno.sees("still here");
    anne.resize(Size { columns: 100, rows: 30 }).sees("still here").sees("[Now]");
}

/// Nothing makes Garou panic on demand, so this test runs itself in a terminal and panics there.
#[test]
fn a_panic_gives_the_terminal_back_before_it_is_reported() {
    use garou_client_tui::screen::{Look, Terminal};
    if std::env::var_os("GAROU_TEST_PANICS").is_some() {
        let _terminal = Terminal::open(Look::from_environment()).unwrap();
        panic!("on purpose");
    }
    let home = tempfile::tempdir().unwrap();
    let program = std::env::current_exe().unwrap();
    let variables = [("GAROU_TEST_PANICS", "1"), ("RUST_BACKTRACE", "0")];
    let mut laptop =
        Laptop::running(&program, home.path(), WIDE, &["a_panic_gives", "--nocapture"], &variables);
    assert_ne!(laptop.exit(), 0);
    assert!(laptop.has_ever_shown("\x1b[?1049h") && laptop.text().contains("on purpose"));
}

/// Reads the code as a camera would, and hands it to a reader that is not ours.
fn scan(laptop: &Laptop, ink_is_dark: bool, is_ascii: bool) -> String {
    const SCALE: usize = 4;
    let Size { columns, rows } = laptop.size();
    let across = usize::from(columns) - 36;
    let down = usize::from(rows - 2) * 2;
    let is_inked = |x: usize, y: usize| {
        let cell = laptop.screen().cell((y / 2) as u16, (x + 36) as u16).unwrap();
        assert!(!["█", "▀"].contains(&cell.contents()), "a gap above a glyph would cut these");
        cell.inverse() != (!is_ascii && y % 2 == 1 && cell.contents() == "▄")
    };
    let shade = |x, y| if is_inked(x / SCALE, y / SCALE) == ink_is_dark { 0 } else { 255 };
    let mut image =
        rqrr::PreparedImage::prepare_from_greyscale(across * SCALE, down * SCALE, shade);
    let (_, text) = image.detect_grids().first().expect("a QR code").decode().unwrap();
    text
}

/// A host's first screen.
struct Invitation {
    gm: Laptop,
    /// What its QR code should hold.
    url: String,
    _home: tempfile::TempDir,
}

fn invitation(variables: &[(&str, &str)]) -> Invitation {
    let home = tempfile::tempdir().unwrap();
    let mut gm = Laptop::start(home.path(), SMALL, &["host", "--listen", "127.0.0.1:0"], variables);
    let text = gm.sees("Here:").text();
    let url = format!(
        "http://{}/#code={}",
        word_after("garou join ", &text),
        word_after("Code: ", &text)
    );
    Invitation { gm, url, _home: home }
}

#[test]
fn the_invitation_scans_at_80_by_24_on_its_own_paper() {
    let Invitation { gm, url, .. } = &invitation(&[]);
    assert_eq!(scan(gm, true, false), *url);
    let corner = gm.screen().cell(0, 79).unwrap();
    let own_paper = (vt100::Color::Idx(16), vt100::Color::Idx(231));
    assert_eq!((corner.fgcolor(), corner.bgcolor()), own_paper, "on light and dark alike");
}

#[test]
fn with_no_colour_the_invitation_scans_on_dark_and_on_light() {
    let Invitation { gm, url, .. } = &invitation(&[("NO_COLOR", "1"), ("COLORFGBG", "0;15")]);
    assert_eq!(scan(gm, true, false), *url);

    let Invitation { gm, url, .. } = &mut invitation(&[("NO_COLOR", "1")]);
    assert_eq!(scan(gm, false, false), *url);
    let has_bare_edge = |gm: &Laptop| !gm.screen().cell(0, 79).unwrap().inverse();
    gm.sees("press ↓").keys("↓").until("dark and light to change over", has_bare_edge);
    assert_eq!(scan(gm, true, false), *url);
}

#[test]
fn in_ascii_the_invitation_scans_in_the_window_that_it_asks_for() {
    let Invitation { gm, url, .. } = &mut invitation(&[("GAROU_ASCII", "1")]);
    let text = gm.text();
    let (columns, rows) = word_after("A window of ", &text).split_once('x').unwrap();
    let asked = Size { columns: columns.parse().unwrap(), rows: rows.parse().unwrap() };
    gm.resize(asked).sees("scan the square");
    assert_eq!(scan(gm, true, true), *url);
    assert!(gm.written.is_ascii());
}

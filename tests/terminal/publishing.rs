//! Putting imported cards on the table.

use crate::{
    laptop::{F2, Laptop, SMALL},
    table::{Ran, Table, piped},
};

const NOTES: &str = "## People
### Odette
- keeps the inn
- GM: buries her guests
### Remy, the younger
- mends nets
### Yvonne
- sells eggs

## Places
### The Quay
- smells of tar

## Secret places
### The Pit
- is deep
";

fn after_an_import() -> (Table, Laptop) {
    let table = Table::after("Anne> status");
    let mut gm = table.sit("GM", SMALL);
    std::fs::write(table.home("GM").join("notes.md"), NOTES).unwrap();
    gm.keys("import notes.md⏎")
        .sees("Enter: yes")
        .keys("⏎")
        .sees("stays hidden until you publish it");
    (table, gm)
}

fn seen_by_anne(table: &Table) -> Vec<&'static str> {
    let lines = "log all\ncards\nshow odette\nshow remy\nshow quay";
    let seen = piped(&table.home("Anne"), &table.arguments("Anne"), lines.as_bytes()).output;
    let words = ["Odette", "the inn", "buries", "Remy", "nets", "Yvonne", "Quay", "of tar", "Pit"];
    words.into_iter().filter(|word| seen.contains(word)).collect()
}

#[test]
fn several_cards_are_ticked_from_a_list_that_has_no_secret_in_it() {
    let (table, mut gm) = after_an_import();
    gm.keys("publish⏎").sees("0 of 4 ticked").sees("keeps the inn");
    assert!(!["Pit", "buries"].iter().any(|secret| gm.text().contains(secret)), "{}", gm.text());

    gm.keys("  ")
        .sees("[x] Remy")
        .click("[ ] The Quay")
        .sees("3 of 4 ticked")
        .sees("smells of tar");
    gm.keys("⏎").sees("to everyone");
    assert_eq!(seen_by_anne(&table), [""; 0]);
    gm.keys("⏎").sees("puts on the table");
    assert_eq!(seen_by_anne(&table), ["Odette", "the inn", "Remy", "nets", "Quay", "of tar"]);

    gm.keys("publish⏎").sees("0 of 1 ticked").keys(F2).sees("Curtain drawn").loses("Yvonne");
    gm.keys(F2).sees("Ctrl+X hides secrets").keys("publish⏎").sees("0 of 1 ticked");
    gm.keys("↑")
        .sees("> publish all ")
        .keys("⏎")
        .sees("Show Yvonne")
        .keys("⏎")
        .loses("Show Yvonne");
    gm.keys("publish⏎").sees("Nothing from an import waits");
}

#[test]
fn a_card_that_comes_up_is_published_with_three_presses_of_enter() {
    let (table, mut gm) = after_an_import();
    gm.keys("show odette⏎").sees("buries her guests");
    gm.keys("⏎").sees("> publish").keys("⏎").sees("Show Odette").keys("⏎");
    gm.keys("log 1⏎").sees("puts on the table");
    assert_eq!(seen_by_anne(&table), ["Odette", "the inn"]);
}

#[test]
fn a_table_that_is_laid_from_notes_shows_their_unmarked_lines_only_with_public() {
    for (flags, is_shown) in [(&[][..], false), (&["--public"], true)] {
        let home = tempfile::tempdir().unwrap();
        let notes = home.path().join("notes.md");
        std::fs::write(&notes, NOTES).unwrap();
        let host = ["host", "--listen", "127.0.0.1:0", "--pack", notes.to_str().unwrap()];
        let lines = b"curtain\ncards\nshow odette";
        let seen = piped(home.path(), &[&host, flags].concat(), lines).output;
        assert!(seen.contains("The curtain is drawn") && !seen.contains("buries"), "{seen}");
        assert_eq!(seen.contains("keeps the inn"), is_shown, "{seen}");
    }
    let home = tempfile::tempdir().unwrap();
    let Ran { output: said, accepted } = piped(home.path(), &["solo", "--public"], b"");
    assert!(!accepted && said.contains("--pack"), "{said}");
}

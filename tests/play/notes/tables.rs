//! A random table that comes in has the odds that it states. Real dice show which roll gives which item.

use super::{imported, names, rows};
use crate::harness::memory::Evening;

fn with_tables(path: &str, source: &str) -> (Evening, String) {
    let (mut evening, told) = imported("import", &[(path, source)]);
    evening.does("GM", "rule own-dice on");
    (evening, told)
}

/// `draws` are what the dice show and the item, as in `3,4=gull; 6,6=seal`.
#[track_caller]
fn check(path: &str, source: &str, list: &str, draws: &str) {
    let (mut evening, told) = with_tables(path, source);
    for (rolled, item) in draws.split("; ").map(|draw| draw.split_once('=').unwrap()) {
        let said = evening.play("GM", &format!("prompt {list} rolled={rolled}")).text;
        assert!(
            said.trim_end().ends_with(&format!(": {item}")),
            "{source}\n{told}\n{rolled}: {said}"
        );
    }
}

#[test]
fn the_rows_of_a_table_are_read_as_they_are_printed() {
    for (table, draws) in [
        (
            "|2d6|Catch|\n|-|-|\n|5-|weed|\n|6–8|gull|\n|9+|seal|",
            "1,1=weed; 2,3=weed; 3,3=gull; 4,5=seal; 6,6=seal",
        ),
        (
            "|Roll (d8+d4)|Catch|\n|-|-|\n|3 or less|weed|\n|4 to 11|gull|\n|≥12|seal|",
            "2,1=weed; 7,4=gull; 8,4=seal",
        ),
        (
            "|`dice: d8`|Catch|\n|-|-|\n|1, 8|weed|\n|2,3|gull|\n|4-7|seal|",
            "1=weed; 8=weed; 3=gull; 4=seal",
        ),
        (
            "|2dF|Catch|\n|-|-|\n|-2 to -1|weed|\n|0|gull|\n|+1, +2|seal|",
            "-1,-1=weed; 1,-1=gull; 1,0=seal",
        ),
        (
            "|d4|Catch|d4|Catch|\n|-|-|-|-|\n|1|weed|3|seal|\n|2|gull|4|boot|",
            "1=weed; 2=gull; 3=seal; 4=boot",
        ),
        (
            "|d33|Catch|\n|-|-|\n|11-13|weed|\n|21-32|gull|\n|33|seal|",
            "1,3=weed; 2,1=gull; 3,3=seal",
        ),
        ("|d%|Catch|\n|-|-|\n|01-90|weed|\n|91-00|seal|", "90=weed; 100=seal"),
        ("|d10|Catch|\n|-|-|\n|1-8|weed|\n|9-0|seal|", "8=weed; 10=seal"),
        ("|d4|Name|Mood|\n|-|-|-|\n|1-3|Gull|loud|\n|4|Seal|shy|", "3=Gull, loud; 4=Seal, shy"),
        ("|1-3|weed|\n|-|-|\n|4|seal|", "1=weed; 4=seal"),
        ("|d3|1|2|3|\n|-|-|-|-|\n|Catch|weed|gull|seal|", "1=weed; 3=seal"),
        ("|Catch|Weight|\n|-|-|\n|weed|3|\n|seal|1|", "3=weed; 4=seal"),
        ("|Chance|Catch|\n|-|-|\n|10%|seal|\n|50%|weed|", "10=seal; 60=weed; 61=nothing"),
        ("- weed ^4\n  - and sand\n- seal", "4=weed, and sand; 5=seal"),
        ("Roll 2d2:\n\n1. weed\n2. gull\n3. seal", "1,1=weed; 2,1=gull; 2,2=seal"),
        ("|d2|Catch|\n|-|-|\n|1|`dice: 3d1` gulls|\n|2|2d1 seals|", "1=3 gulls; 2=2 seals"),
    ] {
        check("a.md", &format!("## Tables\n### Nets\n{table}\n"), "nets", draws);
    }
    check("Nets.csv", "2d4;Catch\n2-4;weed\n5+;seal\n", "nets", "2,2=weed; 4,4=seal");
}

#[test]
fn a_roll_that_no_row_has_draws_nothing_and_the_import_says_so() {
    let source = "## Nets\n|d12|Catch|\n|-|-|\n|1-2|weed|\n|3-4|seal|\n";
    assert!(with_tables("a.md", source).1.contains("Nets (a.md line 2: no item has the number 5)"));
    check("a.md", source, "nets", "4=seal; 12=no item has that number");
}

#[test]
fn tables_beside_or_below_one_another_stay_apart() {
    let beside =
        "## Nets\n|Day d4|Night d4|Catch|\n|-|-|-|\n|1-3|1|gull|\n|4|—|boot|\n|—|2-4|seal|\n";
    check("a.md", beside, "nets day", "3=gull; 4=boot");
    check("a.md", beside, "nets night", "1=gull; 4=seal");
    let below = "## Nets\n|d2|a|\n|-|-|\n|1|weed|\n|2|gull|\n\n|d2|a|\n|-|-|\n|1|boot|\n|2|seal|\n";
    check("a.md", below, "nets", "2=gull");
    check("a.md", below, "nets 2", "2=seal");
}

#[test]
fn a_table_whose_odds_cannot_be_told_is_kept_and_not_drawn_from() {
    for (table, cause) in [
        ("|Roll|Catch|\n|-|-|\n|6-|weed|\n|7+|seal|", "do not tell which dice"),
        (
            "|d6|Catch|\n|-|-|\n|1-2|weed|\n|3-4|gull|\n|else|seal|",
            "\"else\" is no number or range",
        ),
        ("|d6|Catch|\n|-|-|\n|11-12|weed|\n|13|seal|", "can roll none"),
        ("Roll 2d6\n\n- weed\n- seal", "has no number"),
    ] {
        let (mut evening, told) = with_tables("a.md", &format!("## Tables\n### Nets\n{table}\n"));
        assert!(told.contains(cause), "{told}");
        assert!(!evening.play("GM", "prompt nets").accepted);
        assert!(rows(&evening, "GM", "Nets").concat().contains("seal"));
    }
}

#[test]
fn a_table_of_levels_on_a_card_is_no_list() {
    let note = "|Level|Gift|Cost|\n|-|-|-|\n|1|dives|2|\n|2|floats|3|\n";
    let (evening, _) = with_tables("Cast/Ilse.md", note);
    assert_eq!(names(&evening, "GM"), ["Ilse"]);
}

#[test]
fn foundrys_formula_names_and_references_are_read() {
    let table = r#"{"name": "Nets", "formula": "1d6 + 1d10", "results": [
        {"range": [2, 3], "name": "Kraken", "description": "<p>It is &ldquo;small&rdquo;.</p>"},
        {"range": [4, 15], "text": "[[/gmr 2d1]]&nbsp;@UUID[Compendium.sea.Actor.x1]{Seals}"},
        {"range": [16, 16], "text": "a boot"}, {"range": [16, 16], "text": "a sock"}]}"#;
    check("a.json", table, "nets", "1,2=Kraken: It is “small”.; 5,10=2 Seals; 6,10=a boot, a sock");
}

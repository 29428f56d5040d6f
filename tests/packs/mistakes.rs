//! What is refused, and how its author is told.

use crate::secrets::VILLAGE;
use crate::{Shelf, check, own_table};
use garou_hub::{Hub, Options};
use std::fs;

#[test]
fn a_mistake_is_refused_with_its_line_its_cause_and_the_remedy() {
    let long = format!("[[npc]]\nname = \"{}\"", "n".repeat(81));
    let no_twists: String = (1..=17).map(|slot| format!("\n{slot} = false")).collect();
    let two = "[[npc]]\nname = \"Luc\"\n[[monster]]\nname = \"A\"\none-of = \"Luc\"\n[[monster]]\nname = \"B\"\none-of = \"Luc\"";
    #[rustfmt::skip]
    let mistakes = [
        ("name = “Prague”", 2, "curly quotes", "straight"),
        ("name = \"Prague”", 2, "curly quotes", "straight"),
        ("[prompts]\nwords = [\"a”, “b\"]", 3, "curly quotes", "straight"),
        ("name = \"Prague", 2, "not closed", "same line"),
        ("name = Prague", 2, "quoted", "key = \"text\""),
        ("about = \"C:\\packs\"", 2, "backslash", "Write /"),
        ("about = \"\\u001b[2J\"", 2, "U+001B", "Remove"),
        ("name = \"a\"\nName = \"b\"", 3, "twice", "Remove"),
        ("format = 4\nnovelty = 1", 2, "newer", "Update"),
        ("traits = -1", 2, "how many", "0 for any"),
        ("[wrods]", 2, "wrods", "\"words\"?"),
        ("[words]\nmonstre = \"ogre\"", 3, "monstre", "\"monster\"?"),
        ("[night]\ntraits = 2", 3, "not a key of night", "top of the file"),
        ("[words]\nverb = \"big bad\"", 3, "one word", "another"),
        ("[night]\nnightfall = \"6am\"", 3, "same time", "Move"),
        ("[night]\ndawn = \"25:00\"", 3, "not a time", "21:30"),
        ("[rules]\nown-dice = True", 3, "true or false", "small"),
        ("[rules]\nsurj = false", 3, "surj", "surge"),
        ("[tasks.swim]\nname = \"Swim\"", 2, "\"prepared\" is missing", "Add"),
        ("[loom.endings]\nyes = \"51-79\"", 3, "no answer takes 80", "Widen yes"),
        ("[loom.conflict]\n\nyes = \"50-84\"", 4, "both take 50", "Narrow"),
        ("[loom.conflict]\nyes-and-unexpectedly = 99", 3, "takes 100", "Widen"),
        ("[loom.conflict]\nyes = \"84-51\"", 3, "low to high", "86-95"),
        ("[twists]\n21 = \"A: b\"", 3, "d20", "1 to 20"),
        (&format!("[twists]{no_twists}"), 2, "no twist is left", "[rules]"),
        (&long, 3, "at most 80", "Shorten"),
        ("[[npc]]\nname = \"Luc\"\n[[place]]\nname = \"LUC\"", 3, "two cards", "Rename"),
        ("[[npc]]\nname = \"Luc\"\nsecrest = \"x\"", 4, "secrest", "\"secrets\"?"),
        ("[[npc]]\nname = \"Luc\"\nhappens = \"late: sings\"", 4, "like", "22:00"),
        ("[[place]]\nname = \"Mill\"\n[[npc]]\nname = \"Luc\"\nat = \"Mil\"", 6, "no place", "\"Mill\"?"),
        ("[[npc]]\nname = \"Luc\"\nlinks = \"twin of Luc\"", 4, "written on", "another"),
        ("night = false\n[[monster]]\nname = \"A\"", 3, "needs a night", "[night]"),
        (two, 9, "could take all", "at least 2"),
    ];
    for (text, line, cause, remedy) in mistakes {
        let error = check(format!("extends = \"loop-garou\"\n{text}\n")).expect_err(text);
        for wanted in [&format!("own.toml, line {line}: "), cause, remedy] {
            assert!(error.contains(wanted), "{text}\nlacks {wanted:?}:\n{error}");
        }
    }
}

#[test]
fn a_file_that_is_too_much_or_no_text_is_refused() {
    let padded = |bytes: usize| format!("traits = 1\n#{}", "x".repeat(bytes - 12));
    assert!(check(padded(1 << 20)).is_ok());
    assert!(check(padded((1 << 20) + 1)).unwrap_err().contains("at most 1 MiB"));
    let cards = |kind| (0..700).map(move |n| format!("[[{kind}]]\nname = \"{kind} {n}\"\n"));
    let crowd: String = ["npc", "place", "thing"].into_iter().flat_map(cards).collect();
    assert!(check(crowd).unwrap_err().contains("at most 2000 cards"));
    assert!(check(b"name = \"a\"\n\0\xe9").unwrap_err().contains("line 2"));
    assert!(check("").unwrap_err().contains("empty"));
    assert!(check(format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_cycle_of_packs_is_named_and_makes_no_table() {
    let shelf = Shelf::new();
    let first = shelf.save("a.toml", "extends = \"b\"");
    shelf.save("b.toml", "name = \"b\"\nextends = \"./a.toml\"");
    let file = shelf.0.path().join("table.garou");
    let options = Options { pack: Some(first), ..Options::default() };
    let error = Hub::open(&file, &options).err().unwrap().to_string();
    assert!(error.contains("b.toml, line 2: ") && error.contains("cycle"), "{error}");
    assert_eq!(fs::read_dir(shelf.0.path()).unwrap().count(), 2);
}

#[test]
fn any_mangled_pack_is_refused_at_a_line_or_else_playable() {
    use rand::{RngExt, SeedableRng};
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    let whole = VILLAGE.replace('!', "") + "[loom.endings]\nyes = \"51-80\"\n[twists]\n3 = false";
    let values =
        ["false", "true", "[]", "{}", "0", "\"é\"", "[\"...\"]", "[[1]]", "\"Luc\"", "[{}]", "“"];
    let mut played = 0;
    for _ in 0..300 {
        let mut lines: Vec<String> = whole.lines().map(String::from).collect();
        let one = dice.random_range(0..lines.len());
        let other = dice.random_range(0..lines.len());
        let key = lines[one].split('=').next().unwrap().trim_matches(['[', ']']).to_owned();
        match dice.random_range(0..3) {
            0 => lines.swap(one, other),
            1 => lines[one].clear(),
            _ => lines[one] = format!("{key} = {}", values[other % values.len()]),
        }
        let text = lines.join("\n");
        match check(&text) {
            Err(error) => assert!(error.contains("own.toml, line "), "{error}"),
            Ok(_) => {
                played += 1;
                own_table(&text, played % 2 == 0).does("GM", "export");
            }
        }
    }
    assert!((30..270).contains(&played), "{played}");
}

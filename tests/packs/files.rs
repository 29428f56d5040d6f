//! A pack is the same pack however its file was saved.

use crate::check;
use garou_packs::{check_pack, packs, show_pack};

#[test]
fn a_shown_pack_is_the_same_pack_however_it_is_saved() {
    let own = "extends = \"crge\"\nname = \"L’été\"\nabout = \"«\u{a0}café\u{a0}» – 5 €\"\n";
    let shown = packs()
        .into_iter()
        .filter(|pack| pack.name != "new-town")
        .map(|pack| (show_pack(&pack.name).unwrap(), check_pack(&pack.name)));
    let shown = shown.map(|(text, summary)| (text, summary.unwrap()));
    for (text, summary) in shown.chain([(own.to_owned(), check(own).unwrap())]) {
        let windows = text.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let narrow = |character| match character {
            '’' => 0x92,
            '–' => 0x96,
            '€' => 0x80,
            latin => u8::try_from(latin).unwrap(),
        };
        let shouted = text.lines().map(|line| match line.split_once('=') {
            Some((key, value)) => format!("{}={value}\n", key.to_uppercase().replace('-', "_")),
            None if line.starts_with('[') => line.to_uppercase() + "\n",
            None => format!("{line}\n"),
        });
        for saved in [
            marked.clone().into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(" = ", "\u{a0}= ").into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            shouted.collect::<String>().into_bytes(),
        ] {
            assert_eq!(check(saved).as_ref(), Ok(&summary));
        }
        let guessed = check(Vec::from_iter(windows.chars().map(narrow))).unwrap();
        assert!(guessed.starts_with(&summary), "{guessed}");
        assert_eq!(guessed.contains("read as windows-1252"), !text.is_ascii(), "{guessed}");
    }
}

#[test]
fn a_stray_byte_garbles_no_name_in_silence() {
    let pack =
        ["extends = \"crge\"\n[[npc]]\nname = \"Иван\"\n".as_bytes(), b"# caf\xe9\n"].concat();
    assert!(check(pack).unwrap().contains("It is not Unicode, and was read as"));
}

#[test]
fn invisible_marks_that_were_pasted_in_are_dropped() {
    let pack = "extends = \"crge\"\n~name~ = \"Pra~gue~\"~\n[[npc]]~\nname = \"~Luc\"\n";
    let meant = check(pack.replace('~', "")).unwrap();
    for mark in ["\u{200e}", "\u{200f}", "\u{202a}", "\u{2069}", "\u{feff}", "\u{200b}", "\u{ad}"] {
        assert_eq!(check(pack.replace('~', mark)).as_ref(), Ok(&meant), "{mark:?}");
    }
}

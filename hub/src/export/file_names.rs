//! File names that are safe and distinct on Windows, macOS and Linux, and inside a `[[link]]`.

use garou_rules::names::fold;
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Leaves room for a number and an extension in 255 bytes, even where accents are stored apart.
const STEM_BYTES: usize = 70;

/// A name's letters and digits, and the little punctuation that means nothing to any system.
pub fn stem(name: &str) -> String {
    let keep = |character: char| match character {
        '’' => '\'',
        '-' | '\'' | ',' | '(' | ')' => character,
        _ if character.is_alphanumeric() || is_combining_mark(character) => character,
        _ => ' ',
    };
    let kept: String = name.nfc().map(keep).collect();
    let kept = kept.split_whitespace().collect::<Vec<_>>().join(" ");
    let kept = kept.trim_start_matches(|first: char| !first.is_alphanumeric());
    let stem = kept[..kept.floor_char_boundary(STEM_BYTES)].trim_end();
    let folded = fold(stem);
    let device = folded.trim_end_matches(|last: char| last.is_ascii_digit());
    match device {
        _ if stem.is_empty() => "Card".into(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("{stem} (card)"),
        _ => stem.into(),
    }
}

/// Hands out stems, no two of which any file system takes for the same.
#[derive(Default)]
pub struct Stems {
    taken: HashSet<String>,
    /// How often each has been asked for, so that a thousand namesakes need no search.
    copies: HashMap<String, usize>,
}

impl Stems {
    pub fn claim(&mut self, name: &str) -> String {
        let compared = |stem: &str| fold(&stem.to_uppercase());
        let stem = stem(name);
        let copies = self.copies.entry(compared(&stem)).or_default();
        loop {
            *copies += 1;
            let numbered = if *copies == 1 { stem.clone() } else { format!("{stem} ({copies})") };
            if self.taken.insert(compared(&numbered)) {
                return numbered;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_safe_and_distinct_stem() {
        let mut stems = Stems::default();
        for (name, stem) in [
            ("Émile d’Arc", "Émile d'Arc"),
            ("E\u{301}MILE D'ARC", "ÉMILE D'ARC (2)"),
            ("../../etc/passwd", "etc passwd"),
            ("..\\a|b*?\"<>. ", "a b"),
            ("a b (2)", "a b (2)"),
            ("a/b", "a b (3)"),
            ("CON", "CON (card)"),
            ("nul.txt", "nul txt"),
            ("Com¹", "Com¹ (card)"),
            ("-rf [[x]] #y ^z", "rf x y z"),
            ("🐺", "Card"),
            ("...", "Card (2)"),
            ("kız", "kız"),
            ("KIZ", "KIZ (2)"),
            (&"狼".repeat(80), &"狼".repeat(23)),
        ] {
            assert_eq!(stems.claim(name), stem);
        }
    }
}

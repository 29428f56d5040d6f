//! Names that a reader could take for each other, by Unicode's table of confusable characters.

use crate::names::{fold, is_blank};
use unicode_security::{MixedScript, skeleton};

/// What a name looks like as it is written, and in small letters. Two names that share either look alike.
pub fn looks(name: &str) -> [String; 2] {
    [name.to_owned(), fold(name)].map(|form| {
        let shape = fold(&skeleton(&form).collect::<String>());
        let mut letters = shape.clone();
        letters.retain(|letter| letter.is_alphanumeric() && !is_blank(letter));
        if letters.is_empty() { shape } else { letters }
    })
}

/// A letter that looks Latin and is not, in a word that has Latin ones.
pub fn borrowed_letter(name: &str) -> Option<char> {
    let words = name.split(|one: char| !one.is_alphabetic());
    let mixed =
        words.filter(|word| !word.is_single_script() && word.contains(|one: char| one.is_ascii()));
    mixed.flat_map(str::chars).find(|letter| {
        let letter = letter.to_string();
        !format!("a{letter}").as_str().is_single_script()
            && skeleton(&letter).all(|one| one.is_ascii_alphabetic())
    })
}

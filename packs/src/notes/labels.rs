//! The words of a heading, a key or a file's name.

use garou_rules::names::fold;

/// No label is longer, so looking through one costs little.
pub const LABEL_BYTES: usize = 400;

/// In lower case, with `gmNotes` and `gm_notes` as two words.
pub fn words_of(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_lower = false;
    for letter in label[..label.floor_char_boundary(LABEL_BYTES)].chars() {
        if was_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        was_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    fold(&spaced).split_whitespace().map(str::to_owned).collect()
}

/// `list` is words with spaces between. One that starts with a space has the empty word too.
pub fn is_among(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

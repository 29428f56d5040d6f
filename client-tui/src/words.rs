//! Text from other people, made safe to print and easy to match, and what both clients say.

use garou_protocol::is_unsafe;
use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub const KEEPS_HOSTS_SEAT: &str = "Your name alone now opens the host's seat on this computer.";
pub const FORGOTTEN: &str = "This computer has forgotten your seat.";

/// The text without anything that could move the cursor or reverse its neighbours.
pub fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let kept = text.chars().filter_map(|character| match character {
        _ if !is_unsafe(character) => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => None,
    });
    Cow::Owned(kept.collect())
}

/// The text without case, accents, shapes of apostrophe or extra spaces.
pub fn folded(text: &str) -> String {
    let letters = text.nfd().filter(|&character| !is_combining_mark(character));
    let letters: String = letters.flat_map(char::to_lowercase).collect();
    letters.replace(['’', '‘', 'ʼ'], "'").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a line is this verb alone. A few verbs must work with no hub to ask.
pub fn is_bare(line: &str, verb: &str) -> bool {
    line.trim().trim_start_matches(['/', ':']).eq_ignore_ascii_case(verb)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_and_direction_codes_are_dropped() {
        assert_eq!(safe("a\x1b[2Jb\u{202e}c\r\nd\u{9b}é"), "a[2Jbc  dé");
    }

    #[test]
    fn matching_ignores_case_accents_and_spacing() {
        assert_eq!(folded("  L’ÉTÉ   noir"), folded("l'ete noir"));
    }
}

//! A line as text: cleaning it, and finding its words, its colon and its lists.

use crate::limits;
use garou_protocol::is_unsafe;
use garou_wording::words::{Ruling, refusal};
use unicode_normalization::UnicodeNormalization;

/// Drops what could move a cursor or turn text around, and makes one line of the rest.
pub fn clean(text: &str) -> String {
    let spaced =
        text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let safe = spaced.filter(|character| !is_unsafe(*character));
    if text.is_ascii() { safe.collect() } else { safe.nfc().collect() }
}

/// What stands between the paragraphs of a passage, in a line.
pub const PARAGRAPH: char = '¶';

/// Keeps a passage's blank lines, which [`clean`] would close up.
pub fn with_paragraphs(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let paragraphs = lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join(" "));
    Vec::from_iter(paragraphs).join(&format!(" {PARAGRAPH} "))
}

/// Refuses what is too long to be a line before anything reads it, and [`clean`]s the rest.
pub fn checked(text: &str) -> Ruling<String> {
    if text.len() <= limits::LINE_CHARS {
        return Ok(clean(text));
    }
    let squeezed = tidy(text);
    if squeezed.chars().nth(limits::LINE_CHARS).is_some() {
        let cause = refusal!("A line may have at most 10,000 characters, and a text in it 4,000.");
        return Err(cause.remedy("Split it up."));
    }
    Ok(clean(&squeezed))
}

/// [`checked`], for a name.
pub fn checked_name(text: &str) -> Ruling<String> {
    if text.chars().nth(2 * limits::NAME_CHARS).is_some() {
        let cause = refusal!("A name may have at most {} characters.", limits::NAME_CHARS);
        return Err(cause.remedy("Shorten it."));
    }
    Ok(clean(text))
}

/// The most that a name can take.
pub const NAME_BYTES: usize = 4 * limits::NAME_CHARS;

/// With single spaces, and none at the ends.
pub(super) fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits a list at semicolons if there are any, else at commas.
pub fn list(text: &str) -> Vec<&str> {
    text.split(separator(text)).map(str::trim).filter(|item| !item.is_empty()).collect()
}

pub fn separator(text: &str) -> char {
    if text.contains(';') { ';' } else { ',' }
}

/// The first colon that is not inside a time such as `21:30`.
pub fn colon(text: &str) -> Option<usize> {
    let digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let in_time =
        |at: usize| at > 0 && digit(at - 1) && digit(at + 1) && digit(at + 2) && !digit(at + 3);
    text.match_indices(':').map(|(at, _)| at).find(|at| !in_time(*at))
}

/// The first word from `start`, and where the rest begins.
pub fn first_word(line: &str, start: usize) -> (&str, usize) {
    let text = line[start..].trim_start_matches([' ', '/', ':']);
    let length =
        if text.starts_with('?') { 1 } else { text.find([' ', ':']).unwrap_or(text.len()) };
    (&text[..length], line.len() - text.len() + length)
}

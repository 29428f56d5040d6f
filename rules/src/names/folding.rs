//! The form in which names and texts are compared.

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Folds a text that is only to be searched for single words, so that its spacing can stay.
pub fn fold_words_into(text: &str, folded: &mut String) {
    if !text.is_ascii() || text.contains('`') {
        return fold_into(text, folded);
    }
    text.clone_into(folded);
    folded.make_ascii_lowercase();
}

fn fold_into(text: &str, folded: &mut String) {
    folded.clear();
    if text.is_ascii() {
        for character in text.chars() {
            push(character.to_ascii_lowercase(), folded);
        }
    } else {
        // The acute accent would decompose into a space, and people type it for an apostrophe.
        let text = text.chars().map(|character| match character {
            '´' => '\'',
            // Each is a whole phrase, of up to 18 letters, which would make a text as much dearer.
            '\u{fdfa}' | '\u{fdfb}' => '\u{fdfd}',
            other => other,
        });
        for character in text.nfkd() {
            if is_caseless_letter(character) {
                folded.push(character);
                continue;
            }
            for small in character.to_lowercase() {
                push(small, folded);
            }
        }
    }
    if folded.ends_with(' ') {
        folded.pop();
    }
}

/// Adds a small letter without its accent, and one space for any run of spaces and dashes.
fn push(character: char, folded: &mut String) {
    match character {
        'a'..='z' => folded.push(character),
        '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200d}' | '\u{ad}' | '\u{2060}' => {}
        '’' | '‘' | 'ʼ' | '`' | '′' => folded.push('\''),
        'œ' => folded.push_str("oe"),
        'æ' => folded.push_str("ae"),
        'ß' => folded.push_str("ss"),
        'ø' => folded.push('o'),
        'ł' => folded.push('l'),
        'ς' => folded.push('σ'),
        _ if character.is_whitespace() || matches!(character, '-' | '\u{2010}'..='\u{2015}') => {
            if !folded.is_empty() && !folded.ends_with(' ') {
                folded.push(' ');
            }
        }
        _ => folded.push(character),
    }
}

/// Whether a character draws nothing, though it may count as a letter.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}' | '\u{17b4}' | '\u{17b5}'
                | '\u{180b}'..='\u{180f}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}'
                | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}'
        )
}

/// A text folded and without its punctuation: how questions are compared.
pub fn bare_words(text: &str) -> String {
    words(&fold(text).replace('\'', "")).collect::<Vec<_>>().join(" ")
}

pub fn words(folded: &str) -> impl Iterator<Item = &str> {
    // Marks are not alphanumeric, but in many scripts they are part of a word.
    let splits = |character: char| {
        if character.is_ascii() {
            return !character.is_ascii_alphanumeric();
        }
        !is_caseless_letter(character)
            && !character.is_alphanumeric()
            && !unicode_normalization::char::is_combining_mark(character)
    };
    folded.split(splits).filter(|word| !word.is_empty())
}

/// Korean, Japanese and Chinese, which would otherwise be searched for in Unicode's tables letter by letter.
fn is_caseless_letter(character: char) -> bool {
    matches!(character, '\u{1100}'..='\u{11ff}' | '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fa}' | '\u{30fc}' | '\u{4e00}'..='\u{9fff}')
}

//! Words beside the dice. A label only says what a roll is for, so it must hold nothing that would change it.

const ADVANTAGE: [(&str, bool); 5] = [
    ("advantage", true),
    ("adv", true),
    ("disadvantage", false),
    ("disadv", false),
    ("dis", false),
];
/// Taken for a label, these would change the roll or its audience and seem to have been obeyed.
const NO_LABEL: &str = "drop dropping keep keeping highest lowest reroll rerolling explode exploding \
    plus minus times twice add secret secretly hidden private privately screen gm and rolled got get";
const SUMS_IN_WORDS: [&str; 6] = ["plus", "minus", "times", "add", "adding", "subtract"];
/// A number after one of these is only something to beat.
const TARGETS: [&str; 3] = ["dc", "ac", "tn"];

pub(super) fn starts_with_a_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a word starts with a die, as `2d6+1` and `{d%}` do.
pub fn is_a_die(word: &str) -> bool {
    let word = word.trim_start_matches(['(', '{', '[', '+', '-']).to_ascii_lowercase();
    let after_count = word.trim_start_matches(|next: char| next.is_ascii_digit() || next == '#');
    let has_a_count = after_count.len() < word.len();
    match after_count.split_at_checked(1) {
        Some(("d", sides)) => {
            starts_with_a_digit(sides) || sides.starts_with('%') || (has_a_count && sides == "f")
        }
        Some(("w", sides)) => has_a_count && starts_with_a_digit(sides),
        _ => false,
    }
}

/// Whether it is the higher of two rolls that a word asks for.
pub(super) fn edge(word: &str) -> Option<bool> {
    ADVANTAGE.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, higher)| *higher)
}

/// Which dice to keep or drop, as the letters and the number of `kh3`.
pub(super) struct KeepRule {
    pub sign: &'static str,
    pub count: u32,
}

/// Words that keep or drop dice.
pub(super) struct Keeping {
    /// In bytes.
    pub length: usize,
    pub rule: KeepRule,
}

/// Reads such words from the start of a text.
pub(super) fn keeping(text: &str) -> Option<Keeping> {
    if let Some(after) = text.strip_prefix('-').map(str::trim_start) {
        let sign = match after.split(|next: char| !next.is_alphanumeric()).next() {
            Some("l") => "dl",
            Some("h") => "dh",
            _ => return None,
        };
        let length = text.len() - after.len() + 1;
        return Some(Keeping { length, rule: KeepRule { sign, count: 1 } });
    }

    let mut keeps = None;
    let mut is_highest = None;
    let mut count = None;
    let mut length = 0;
    let mut at = 0;
    for piece in text.split_inclusive([' ', ',', '+', '-']) {
        let word = piece.trim_end_matches([' ', ',', '+', '-']);
        let spelt =
            ["one", "two", "three", "four", "five"].iter().position(|number| *number == word);
        let number = word.parse().ok().or(spelt.map(|index| index as u32 + 1));
        let has_begun = keeps.is_some() || is_highest.is_some();
        match word {
            "keep" | "keeping" | "take" | "taking" if !has_begun => keeps = Some(true),
            "drop" | "dropping" | "discard" if !has_begun => keeps = Some(false),
            "highest" | "high" | "best" | "top" if is_highest.is_none() => is_highest = Some(true),
            "lowest" | "low" | "worst" if is_highest.is_none() => is_highest = Some(false),
            "die" | "dice" if has_begun => {}
            _ if has_begun && count.is_none() && number.is_some() => count = number,
            "" | "and" | "the" => {}
            _ => break,
        }
        if !["", "and", "the"].contains(&word) {
            length = at + word.len();
        }
        if piece.ends_with(['+', '-']) {
            break;
        }
        at += piece.len();
    }
    let sign = match (keeps, is_highest, count) {
        (Some(true) | None, Some(true), Some(_)) | (Some(true), Some(true), None) => "kh",
        (Some(true) | None, Some(false), Some(_)) | (Some(true), Some(false), None) => "kl",
        (Some(true), None, Some(_)) => "kh",
        (Some(false), Some(true), _) => "dh",
        (Some(false), Some(false), _) | (Some(false), None, Some(_)) => "dl",
        _ => return None,
    };
    Some(Keeping { length, rule: KeepRule { sign, count: count.unwrap_or(1) } })
}

/// The length of the plain words that stand before a sign and another term, if there are any.
pub(super) fn before_a_term(text: &str, is_a_counter: impl Fn(&str) -> bool) -> Option<usize> {
    let is_a_sign = |(at, sign): &(usize, &str)| {
        let after = text[at + 1..].trim_start();
        let word = after.split(|next: char| !next.is_alphabetic()).next().unwrap_or_default();
        let is_a_hyphen = text[..*at].ends_with(char::is_alphabetic)
            && text[at + 1..].starts_with(char::is_alphabetic);
        let is_a_term = starts_with_a_digit(after) || is_a_die(after) || is_a_counter(word);
        *sign == "+" || (is_a_term && !is_a_hyphen)
    };
    let (length, _) = text.match_indices(['+', '-']).find(is_a_sign)?;
    let words = &text[..length];
    let is_plain = words.chars().all(|next| next.is_alphabetic() || " -'’,[]".contains(next));
    let is_opposed = words.split(' ').any(|word| ["vs", "versus"].contains(&word));
    (length > 0 && is_plain && !is_opposed).then_some(length)
}

/// The first word that is a die or a signed number.
fn term_among<'a>(words: &[&'a str]) -> Option<&'a str> {
    let is_a_term = |at: &usize| {
        let word = words[*at].trim_start_matches(['(', '[', ',']);
        let next = words.get(at + 1).copied().unwrap_or_default();
        let is_signed = word.strip_prefix(['-', '−', '–']).is_some_and(|after| {
            let term = if after.is_empty() { next } else { after };
            starts_with_a_digit(term) || ["L", "H"].contains(&term)
        });
        is_signed || word.contains('+') || is_a_die(word)
    };
    (0..words.len()).find(is_a_term).map(|at| words[at])
}

/// A word that cannot be part of a label that follows the dice with no colon.
pub(super) enum Unread<'a> {
    /// Notation, which no other reading would make right.
    Figures(&'a str),
    /// A sentence may yet make sense of it.
    Word(&'a str),
}

pub(super) fn unread<'a>(words: &[&'a str], has_one_die: bool) -> Option<Unread<'a>> {
    let is_among =
        |word: &str, list: &[&str]| list.iter().any(|listed| word.eq_ignore_ascii_case(listed));
    let has_a_sum = words.iter().any(|word| is_among(word, &SUMS_IN_WORDS));
    if !has_a_sum && let Some(term) = term_among(words) {
        return Some(Unread::Figures(term));
    }
    let is_purpose = words.first().is_some_and(|first| is_among(first, &["for", "to"]));
    words.iter().enumerate().find_map(|(at, word)| {
        if NO_LABEL.split(' ').any(|barred| word.eq_ignore_ascii_case(barred)) {
            return Some(Unread::Word(word));
        }
        // Beside several dice, "hits on 5" or "target 8" would have them counted.
        let may_have_a_number =
            at > 0 && (has_one_die || is_purpose || is_among(words[at - 1], &TARGETS));
        let has_figures = word.contains(['=', '*', '!', '<', '>', '{', '}'])
            || (word.contains(|next: char| next.is_ascii_digit()) && !may_have_a_number);
        has_figures.then_some(Unread::Figures(word))
    })
}

/// What a label that was given apart from the dice would do to them, were it obeyed.
#[derive(Debug, PartialEq)]
pub enum Bearing<'a> {
    None,
    /// It asks for advantage, or keeps some dice.
    Rule,
    /// This is a die or a signed number, or reads as one.
    Term(&'a str),
}

pub fn bearing(label: &str) -> Bearing<'_> {
    let words = Vec::from_iter(label.split_whitespace());
    let is_a_bare_term = label.parse::<u32>().is_ok() || ["L", "H"].contains(&label);
    if let Some(term) = term_among(&words).or(is_a_bare_term.then_some(label)) {
        return Bearing::Term(term);
    }

    let lowered = label.to_ascii_lowercase();
    let words = Vec::from_iter(lowered.split_whitespace());
    let is_a_rule = |at: usize| {
        let word = words[at];
        let next = words.get(at + 1).copied().unwrap_or_default();
        let is_introduced = at == 0 || ["with", "at"].contains(&words[at - 1]);
        let phrase = words[at..words.len().min(at + 5)].join(" ");
        let is_a_figure = starts_with_a_digit(next);
        (edge(word).is_some() && (is_introduced || word.len() < 7))
            || keeping(&phrase).is_some_and(|said| at == 0 || said.length == phrase.len())
            || (SUMS_IN_WORDS.contains(&word) && (is_a_figure || word == "plus" || word == "minus"))
            || (word.starts_with("reroll") && (is_a_figure || next == "ones"))
            || (words.len() == 1 && ["twice", "exploding", "explode", "doubled"].contains(&word))
    };
    if (0..words.len()).any(is_a_rule) { Bearing::Rule } else { Bearing::None }
}

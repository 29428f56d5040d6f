//! A line, cut into words and marks.

use garou_rules::names::{fold, words};
use rust_stemmers::{Algorithm, Stemmer};

#[derive(Clone, Debug)]
pub struct Token {
    /// Folded. A mark is itself.
    pub word: String,
    pub is_a_mark: bool,
    /// It follows an apostrophe, as the "s" of "Luc's" does.
    pub is_an_ending: bool,
    /// Its bytes in the line. The parts of "Torn-Ear" each have their own.
    pub start: usize,
    pub end: usize,
}

const MARKS: &str = ",:;.!?()\"“”«»>→—–";

/// Each base form, with those that no rule leads back to it.
const IRREGULAR: &[(&str, &[&str])] = &[
    ("be", &["is", "are", "am", "was", "were", "been", "being"]),
    ("have", &["has", "had"]),
    ("do", &["does", "did", "done"]),
    ("go", &["goes", "went", "gone"]),
    ("get", &["got", "gotten"]),
    ("give", &["gave", "given"]),
    ("take", &["took", "taken"]),
    ("leave", &["left"]),
    ("run", &["ran"]),
    ("come", &["came"]),
    ("make", &["made"]),
    ("bring", &["brought"]),
    ("find", &["found"]),
    ("hold", &["held"]),
    ("keep", &["kept"]),
    ("say", &["said"]),
    ("tell", &["told"]),
    ("send", &["sent"]),
    ("lend", &["lent"]),
    ("spend", &["spent"]),
    ("bite", &["bit", "bitten"]),
    ("break", &["broke", "broken"]),
    ("steal", &["stole", "stolen"]),
    ("shoot", &["shot"]),
    ("slay", &["slew", "slain"]),
    ("eat", &["ate", "eaten"]),
    ("ring", &["rang", "rung"]),
    ("win", &["won"]),
    ("lose", &["lost"]),
    ("lead", &["led"]),
    ("flee", &["fled"]),
    ("throw", &["threw", "thrown"]),
    ("strike", &["struck"]),
    ("rise", &["rose", "risen"]),
    ("fall", &["fell", "fallen"]),
    ("fight", &["fought"]),
    ("begin", &["began", "begun"]),
    ("know", &["knew", "known"]),
    ("see", &["saw", "seen"]),
    ("write", &["wrote", "written"]),
    ("tear", &["tore", "torn"]),
    ("wake", &["woke", "woken"]),
    ("pay", &["paid"]),
    ("meet", &["met"]),
    ("catch", &["caught"]),
    ("creep", &["crept"]),
    ("ride", &["rode"]),
    ("dead", &["ded"]),
    ("wolf", &["wolves"]),
    ("werewolf", &["werewolves"]),
];

/// The game's own words are known with a letter left out, or with two the wrong way round.
const FORGIVEN: [&str; 10] = [
    "reroll", "sunrise", "research", "werewolf", "attacks", "night", "prepared", "actually",
    "restart", "midnight",
];

/// As people type in a hurry, with the words that each stands for. An apostrophe marks an ending.
const HASTY: &[(&str, &str)] = &[
    ("w", "with"),
    ("u", "you"),
    ("n", "and"),
    ("teh", "the"),
    ("pls", "please"),
    ("nite", "night"),
    ("rn", "now"),
    ("im", "i am"),
    ("ive", "i 've"),
    ("youre", "you are"),
    ("theyre", "they are"),
    ("hes", "he 's"),
    ("shes", "she 's"),
    ("whats", "what is"),
    ("wheres", "where is"),
    ("whos", "who is"),
    ("thats", "that is"),
    ("theres", "there is"),
    ("dont", "do not"),
    ("doesnt", "does not"),
    ("didnt", "did not"),
    ("isnt", "is not"),
    ("wasnt", "was not"),
    ("hasnt", "has not"),
    ("cant", "can not"),
    ("wont", "will not"),
];

fn forgiven(word: &str) -> &str {
    let is_a_slip_for = |meant: &&str| {
        let is_shorter =
            word.len() + 1 == meant.len() && meant.len() > 5 && !meant.starts_with(word);
        let has_its_letters =
            word.len() == meant.len() && meant.chars().all(|letter| word.contains(letter));
        (is_shorter || has_its_letters || word == "rerol") && strsim::osa_distance(word, meant) == 1
    };
    FORGIVEN.into_iter().find(is_a_slip_for).unwrap_or(word)
}

/// What every tense and number of a word has in common.
pub fn stem(word: &str) -> String {
    let base =
        IRREGULAR.iter().find(|(_, forms)| forms.contains(&word)).map_or(word, |(base, _)| base);
    Stemmer::create(Algorithm::English).stem(base).into_owned()
}

impl Token {
    /// Each way that a phrasing could write it.
    pub fn stems(&self) -> Vec<String> {
        let bases: &[&str] = match (self.is_an_ending, &*self.word) {
            (true, "s") => &["'s", "be", "have"],
            (true, "m" | "re") => &["be"],
            (true, "ve") => &["have"],
            (true, "ll") => &["will", "'ll"],
            (true, "d") => &["would"],
            (_, "(") => &[","],
            _ if self.is_a_mark || self.word.len() > 30 => return vec![self.word.clone()],
            _ => return vec![stem(&self.word), format!("{}!", self.word)],
        };
        bases.iter().map(|base| base.to_string()).collect()
    }

    pub fn is_a_quote(&self) -> bool {
        self.word == "\""
    }
}

/// `21:30`, `2d6+1`, `d20` and `+15` stay whole.
fn notation_at(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let starts_like_one = is_digit(0) || (b"+dD".contains(&bytes[0]) && is_digit(1));
    if !starts_like_one {
        return None;
    }
    let goes_on = |at: &usize| {
        bytes[*at].is_ascii_alphanumeric() || (b":.+-/".contains(&bytes[*at]) && is_digit(at + 1))
    };
    Some((1..bytes.len()).find(|at| !goes_on(at)).unwrap_or(bytes.len()))
}

fn is_an_apostrophe(character: char) -> bool {
    "'’‘ʼ`´".contains(character)
}

fn ends_a_word(character: char) -> bool {
    MARKS.contains(character) || " -/&=".contains(character) || is_an_apostrophe(character)
}

/// The mark that a character stands for. Those that do the same job are made the same.
fn mark<'a>(character: &'a str, before: &str, after: &str) -> Option<&'a str> {
    match character {
        "\"" | "“" | "”" | "«" | "»" => Some("\""),
        ">" | "→" => Some("arrow"),
        "/" | "—" | "–" | ";" => Some(","),
        "-" if before.ends_with(' ') && after.starts_with(' ') => Some(","),
        _ => character.starts_with(|first| MARKS.contains(first)).then_some(character),
    }
}

/// Whether one apostrophe, and nothing else, parts this byte from the last word.
fn follows_an_apostrophe(line: &str, last: &Token, start: usize) -> bool {
    let mut between = line[last.end..start].chars();
    !last.is_a_mark && between.next().is_some_and(is_an_apostrophe) && between.next().is_none()
}

pub fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::<Token>::new();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let notation = notation_at(rest);
        let length = match notation {
            Some(length) => length,
            None if ends_a_word(first) => first.len_utf8(),
            None => rest.find(ends_a_word).unwrap_or(rest.len()),
        };
        let (text, after) = rest.split_at(length);
        let end = start + length;
        let is_an_ending =
            tokens.last().is_some_and(|last| follows_an_apostrophe(line, last, start));
        let token =
            |word: &str| Token { word: word.into(), is_a_mark: false, is_an_ending, start, end };

        if let Some(mark) = mark(text, &line[..start], after) {
            tokens.push(Token { is_a_mark: true, ..token(mark) });
        } else if ["&", "+"].contains(&text) {
            tokens.push(token("and"));
        } else if text == "=" {
            tokens.push(token("is"));
        } else if notation.is_some() {
            let folded = fold(text);
            // "Roll 3d6!" explodes, and "roll a d20!" is only keen.
            let explodes = folded.contains('d')
                && after.starts_with('!')
                && tokens.last().is_none_or(|last| last.word != "a");
            tokens.push(token(&if explodes {
                format!("{folded}!")
            } else {
                folded.replace(' ', "-")
            }));
        } else {
            match &*fold(text) {
                "t" if is_an_ending => {
                    if let Some(verb) = tokens.last_mut() {
                        verb.word = without_not(&verb.word).into();
                    }
                    tokens.push(token("not"));
                }
                folded => match HASTY.iter().find(|(typed, _)| *typed == folded && !is_an_ending) {
                    Some((_, meant)) => tokens.extend(meant.split(' ').map(|word| Token {
                        is_an_ending: word.starts_with('\''),
                        ..token(word.trim_start_matches('\''))
                    })),
                    None => tokens.extend(words(folded).map(forgiven).map(token)),
                },
            }
        }
        start = end;
    }
    tokens
}

/// What is left of "don't" or "won't" before its apostrophe, as a verb.
fn without_not(verb: &str) -> &str {
    match verb {
        "won" => "will",
        "can" | "n" => verb,
        _ => verb.strip_suffix('n').unwrap_or(verb),
    }
}

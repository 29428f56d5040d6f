//! A line, cut into words and marks.

use garou_rules::names::{fold, words};
use rust_stemmers::{Algorithm, Stemmer};

#[derive(Debug)]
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
    ("wolf", &["wolves"]),
    ("werewolf", &["werewolves"]),
];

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
    (is_digit(0) || (b"+dD".contains(&bytes[0]) && is_digit(1))).then_some(())?;
    let goes_on = |at: &usize| {
        bytes[*at].is_ascii_alphanumeric() || (b":.+-".contains(&bytes[*at]) && is_digit(at + 1))
    };
    Some((1..bytes.len()).find(|at| !goes_on(at)).unwrap_or(bytes.len()))
}

pub fn tokens(line: &str) -> Vec<Token> {
    let mut all = Vec::<Token>::new();
    let mut start = 0;
    let is_apostrophe = |character| "'’‘ʼ`´".contains(character);
    let ends_a_word = |character: char| {
        MARKS.contains(character) || " -/&".contains(character) || is_apostrophe(character)
    };
    while let Some(first) = line[start..].chars().next() {
        let rest = &line[start..];
        let is_an_ending = all.last().is_some_and(|last| {
            !last.is_a_mark
                && line[last.end..start]
                    .chars()
                    .eq(line[..start].chars().next_back().filter(|it| is_apostrophe(*it)))
                && last.end < start
        });
        let notation = notation_at(rest);
        let length = notation
            .or(ends_a_word(first).then_some(first.len_utf8()))
            .or(rest.find(ends_a_word))
            .unwrap_or(rest.len());
        let text = &rest[..length];
        let end = start + length;
        let token = |word: &str, is_a_mark| Token {
            word: word.into(),
            is_a_mark,
            is_an_ending,
            start,
            end,
        };
        match (first, &*fold(text)) {
            ('"' | '“' | '”' | '«' | '»', _) => all.push(token("\"", true)),
            ('>' | '→', _) => all.push(token("arrow", true)),
            ('&' | '+', _) if text.len() == 1 => all.push(token("and", false)),
            ('/' | '—' | '–' | ';', _) => all.push(token(",", true)),
            ('-', _) if line[..start].ends_with(' ') && rest.starts_with("- ") => {
                all.push(token(",", true))
            }
            _ if MARKS.contains(first) => all.push(token(text, true)),
            // "Roll 3d6!" explodes, and "roll a d20!" is only keen.
            (_, whole)
                if notation.is_some()
                    && whole.contains('d')
                    && line[end..].starts_with('!')
                    && all.last().is_none_or(|last| last.word != "a") =>
            {
                all.push(token(&format!("{whole}!"), false))
            }
            (_, whole) if notation.is_some() => all.push(token(&whole.replace(' ', "-"), false)),
            (_, "t") if is_an_ending => {
                all.last_mut()
                    .into_iter()
                    .for_each(|verb| verb.word = without_not(&verb.word).into());
                all.push(token("not", false));
            }
            (_, "w") => all.push(token("with", false)),
            (_, "dont") => all.extend([token("do", false), token("not", false)]),
            (_, "im") => all.extend([token("i", false), token("am", false)]),
            (_, run @ ("whats" | "wheres" | "whos" | "thats" | "theres")) => {
                all.extend([token(&run[..run.len() - 1], false), token("is", false)])
            }
            (_, folded) => all.extend(words(folded).map(|word| token(word, false))),
        }
        start = end;
    }
    all
}

fn without_not(verb: &str) -> &str {
    match verb {
        "won" => "will",
        "can" | "n" => verb,
        _ => verb.strip_suffix('n').unwrap_or(verb),
    }
}

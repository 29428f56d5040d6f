//! The table's own names, wherever a line has their words.

use super::tokens::{Token, stem};
use super::vocabulary::SMALL;
use crate::language::mentions::TITLES;
use garou_rules::model::Kind;
use garou_rules::names::{fold, words};
use garou_rules::queries::CardRef;

/// Of one kind, for one stretch of words.
const MOST_ALIKE: usize = 4;

/// How well some words fit a name, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    Part,
    /// "He" or "it", where only one card could be meant, and where several could.
    Pronoun,
    Likely,
    Typo,
}

impl Fit {
    pub fn is_sure(self) -> bool {
        self <= Self::Pronoun
    }
}

/// The words from some token up to `end` stand for `what`.
#[derive(Clone, Copy)]
pub struct Mention<T> {
    pub end: usize,
    pub fit: Fit,
    pub what: T,
}

/// Whether a word of a name helps to tell it from others.
pub fn is_telling(word: &str) -> bool {
    !SMALL.contains(&word) && !TITLES.contains(&word)
}

fn initial(word: &str) -> usize {
    word.bytes().next().map_or(0, usize::from)
}

fn is_a_slip(typed: &str, word: &str) -> bool {
    typed.len() > 3
        && typed.len().abs_diff(word.len()) < 2
        && !typed.contains(|digit: char| digit.is_ascii_digit())
        && strsim::osa_distance(typed, word) == 1
}

/// A token at which a card's name could start.
#[derive(Clone, Copy)]
struct Start {
    at: usize,
    /// To the grammar. Only such a word can be a typo.
    is_unknown: bool,
}

/// A word of a card's name that a token has, or nearly has.
struct SharedWord<'n> {
    name: &'n str,
    word: &'n str,
    /// How many words of the name come before it.
    index: usize,
    start: Start,
    is_a_typo: bool,
}

/// The last word of a name that a token was compared with.
#[derive(Clone, Copy, Default)]
struct Measured<'n> {
    word: &'n str,
    is_a_slip: bool,
}

/// For each of the tokens in `reach`, the cards whose names start there. `names` are folded, and
/// `card` looks one up. Only a word that is `unknown` to the grammar can be a typo.
pub fn cards<'a, 'n, Id: Copy>(
    names: impl Iterator<Item = (&'n str, Id)>,
    card: impl Fn(Id) -> Option<CardRef<'a>>,
    tokens: &[Token],
    reach: &[usize],
    unknown: impl Fn(usize) -> bool,
) -> Vec<Vec<Mention<CardRef<'a>>>> {
    let mut by_initial: [Vec<Start>; 256] = std::array::from_fn(|_| Vec::new());
    for &at in reach.iter().filter(|at| !tokens[**at].is_a_mark) {
        by_initial[initial(&tokens[at].word)].push(Start { at, is_unknown: unknown(at) });
    }

    let mut found = vec![Vec::<Mention<CardRef>>::new(); tokens.len()];
    // Names come in order, so those that share a word need it measured only once for each token.
    let mut measured = vec![Measured::default(); tokens.len()];
    for (name, id) in names {
        for (index, word) in words(name).enumerate() {
            for &start in &by_initial[initial(word)] {
                let at = start.at;
                let is_a_typo = tokens[at].word != word;
                if is_a_typo && start.is_unknown && measured[at].word != word {
                    measured[at] = Measured { word, is_a_slip: is_a_slip(&tokens[at].word, word) };
                }
                if is_a_typo && !measured[at].is_a_slip {
                    continue;
                }
                let shared = SharedWord { name, word, index, start, is_a_typo };
                shared.follow(tokens, |end, fit| {
                    // A word that thousands of names share is as ambiguous after a few as after all.
                    let is_crowded =
                        fit != Fit::Whole && end == at + 1 && found[at].len() > 10 * MOST_ALIKE;
                    if !is_crowded && let Some(what) = card(id) {
                        found[at].push(Mention { end, fit, what });
                    }
                });
            }
        }
    }

    for mentions in &mut found {
        keep_the_best_fits(mentions, |mention| (mention.end, mention.what.kind()));
    }
    found
}

impl SharedWord<'_> {
    /// Follows the name through the tokens after this word, and reports each end at which it is named.
    fn follow(&self, tokens: &[Token], mut report: impl FnMut(usize, Fit)) {
        let name = self.name;
        let mut has_left_nothing_out = words(name).take(self.index).all(|word| word == "the");
        // The "back" of Grey-Back is a word like any other.
        let mut tells = is_telling(self.word) && (self.start.is_unknown || has_left_nothing_out);
        let mut rest = words(name).skip(self.index + 1).peekable();
        let mut last_word = self.word;
        let mut end = self.start.at + 1;
        loop {
            let fit = if self.is_a_typo {
                Fit::Typo
            } else if has_left_nothing_out && rest.peek().is_none() {
                Fit::Whole
            } else {
                Fit::Part
            };
            if fit == Fit::Whole || (tells && !SMALL.contains(&last_word)) {
                report(end, fit);
            }

            // A mark in a name, as in "St. John", is no part of it.
            let has_a_mark =
                tokens.get(end).is_some_and(|next| next.is_a_mark && name.contains(&next.word));
            let next = end + usize::from(has_a_mark);
            let Some(token) = tokens.get(next) else { return };
            let Some(left_out) = rest.position(|word| word == token.word) else { return };
            last_word = &token.word;
            end = next + 1;
            has_left_nothing_out &= left_out == 0;
            tells |= is_telling(last_word);
        }
    }
}

/// Of the mentions in each group, keeps a few that fit best.
fn keep_the_best_fits<T: Copy, G: Ord>(
    mentions: &mut Vec<Mention<T>>,
    group: impl Fn(&Mention<T>) -> G,
) {
    mentions.sort_by_key(|mention| (group(mention), mention.fit));
    let mut best = Vec::new();
    for alike in mentions.chunk_by(|mention, next| group(mention) == group(next)) {
        best.extend(alike.iter().filter(|mention| mention.fit == alike[0].fit).take(MOST_ALIKE));
    }
    *mentions = best;
}

/// The cards that any sentence may be about by a part of their name.
pub fn is_a_noun(kind: Kind) -> bool {
    !matches!(kind, Kind::Thread | Kind::Scene | Kind::Lore)
}

/// A name that is a phrase, such as a problem's or a trait's. Its words may come in any order and any tense.
pub struct Phrase {
    pub value: String,
    stems: Vec<String>,
}

impl Phrase {
    /// Those that share the start of a word with the line, since stemming every name would cost too much.
    pub fn among<'n>(
        names: impl Iterator<Item = (&'n str, String)>,
        stems: &[Vec<String>],
    ) -> Vec<Self> {
        let start =
            |word: &str| word.bytes().take(2).fold(0, |start, byte| start << 8 | u16::from(byte));
        let telling_stems = stems.iter().flatten().filter(|stem| !SMALL.contains(&stem.as_str()));
        let starts = Vec::from_iter(telling_stems.map(|stem| start(stem)));
        let phrase = |(name, value): (&str, String)| {
            let folded = fold(name);
            let telling = || words(&folded).filter(|word| !SMALL.contains(word));
            telling()
                .any(|word| starts.contains(&start(word)))
                .then(|| Self { value, stems: telling().map(stem).collect() })
        };
        names.filter_map(phrase).take(400).collect()
    }

    pub fn word_count(&self) -> usize {
        self.stems.len()
    }

    /// How many of its words are among those of some tokens.
    pub fn shared_words(&self, stems: &[Vec<String>]) -> usize {
        self.stems.iter().filter(|own| stems.iter().any(|token| token.contains(own))).count()
    }

    /// Each of the phrases that the tokens from `start` on have, in whole or in part.
    pub fn mentions<'a>(
        phrases: &'a [Self],
        tokens: &[Token],
        stems: &[Vec<String>],
        start: usize,
    ) -> Vec<Mention<&'a str>> {
        let mut found = Vec::new();
        for phrase in phrases {
            let mut left = Vec::from_iter(&phrase.stems);
            for at in (start..tokens.len()).take(16) {
                match left.iter().position(|own| stems[at].contains(own)) {
                    Some(index) => _ = left.swap_remove(index),
                    None if at > start && SMALL.contains(&&*tokens[at].word) => continue,
                    None => break,
                }
                found.push(Mention {
                    end: at + 1,
                    fit: if left.is_empty() { Fit::Whole } else { Fit::Part },
                    what: &*phrase.value,
                });
            }
        }
        keep_the_best_fits(&mut found, |mention| mention.end);
        found
    }
}

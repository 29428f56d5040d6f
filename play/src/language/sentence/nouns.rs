//! The table's own names, wherever a line has their words.

use super::tokens::{Token, stem};
use super::vocabulary::SMALL;
use crate::language::mentions::TITLES;
use garou_rules::model::{Card, Kind};
use garou_rules::names::{fold, words};
use garou_rules::queries::{CardQueries, CardRef};
use garou_rules::table::Reader;

/// Of one kind, for one stretch of words.
const MOST_ALIKE: usize = 4;

/// How well some words fit a name, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    Part,
    Typo,
}

/// The words from some token up to `end` stand for `what`.
#[derive(Clone, Copy)]
pub struct Mention<T> {
    pub end: usize,
    pub fit: Fit,
    pub what: T,
}

fn is_telling(word: &str) -> bool {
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

/// For each of the tokens in `reach`, the cards whose names start there. Only a word that is `unknown`
/// to the grammar can be a typo.
pub fn cards<'a>(
    reader: Reader<'a>,
    tokens: &[Token],
    reach: &[usize],
    unknown: impl Fn(usize) -> bool,
) -> Vec<Vec<Mention<CardRef<'a>>>> {
    let mut by_initial: [Vec<(usize, bool)>; 256] = std::array::from_fn(|_| Vec::new());
    for at in reach.iter().filter(|at| !tokens[**at].is_a_mark) {
        by_initial[initial(&tokens[*at].word)].push((*at, unknown(*at)));
    }
    let mut found = vec![Vec::<Mention<CardRef>>::new(); tokens.len()];
    // A word that thousands of names share is as ambiguous after a few as after all.
    let mut crowds = vec![0; tokens.len()];
    // Names come in order, so those that share a word need it measured only once for each token.
    let mut last_measured = vec![("", false); tokens.len()];
    for (name, id) in reader.layers().flat_map(|records| records.names::<Card>()) {
        for (skipped, word) in words(name).enumerate() {
            for (start, is_unknown) in by_initial[initial(word)].iter().copied() {
                let is_typo = tokens[start].word != word;
                if is_typo && is_unknown && last_measured[start].0 != word {
                    last_measured[start] = (word, is_a_slip(&tokens[start].word, word));
                }
                if is_typo && !(is_unknown && last_measured[start].1) {
                    continue;
                }
                let mut fit = if words(name).take(skipped).all(|word| word == "the") {
                    Fit::Whole
                } else {
                    Fit::Part
                };
                let mut end = start + 1;
                let mut tells = is_telling(word);
                let mut rest = words(name).skip(skipped + 1).peekable();
                let mut last = word;
                // The "back" of Grey-Back is a word like any other.
                tells &= skipped == 0 || is_unknown || fit == Fit::Whole;
                loop {
                    let fit_here = if is_typo {
                        Fit::Typo
                    } else if rest.peek().is_some() {
                        Fit::Part
                    } else {
                        fit
                    };
                    let is_crowded = fit_here != Fit::Whole
                        && end == start + 1
                        && crowds[start] > 10 * MOST_ALIKE;
                    if (fit_here == Fit::Whole || (tells && !SMALL.contains(&last))) && !is_crowded
                    {
                        crowds[start] += 1;
                        found[start].extend(reader.card(id).map(|what| Mention {
                            end,
                            fit: fit_here,
                            what,
                        }));
                    }
                    // A mark in a name, as in "St. John", is no part of it.
                    let next = end
                        + usize::from(
                            tokens
                                .get(end)
                                .is_some_and(|one| one.is_a_mark && name.contains(&one.word)),
                        );
                    let Some(gap) =
                        tokens.get(next).and_then(|token| rest.position(|word| word == token.word))
                    else {
                        break;
                    };
                    last = &tokens[next].word;
                    end = next + 1;
                    fit = if gap > 0 { Fit::Part } else { fit };
                    tells |= is_telling(last);
                }
            }
        }
    }
    for mentions in &mut found {
        mentions.sort_by_key(|one| (one.end, one.what.kind(), one.fit));
        let alike = mentions
            .chunk_by(|one, other| (one.end, one.what.kind()) == (other.end, other.what.kind()));
        *mentions = alike
            .flat_map(|run| run.iter().filter(|one| one.fit == run[0].fit).take(MOST_ALIKE))
            .copied()
            .collect();
    }
    found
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
        let starts = Vec::from_iter(
            stems
                .iter()
                .flatten()
                .filter(|stem| !SMALL.contains(&&***stem))
                .map(|stem| start(stem)),
        );
        let phrase = |(name, value): (&str, String)| {
            let folded = fold(name);
            let telling = || words(&folded).filter(|word| !SMALL.contains(word));
            telling()
                .any(|word| starts.contains(&start(word)))
                .then(|| Self { value, stems: telling().map(stem).collect() })
        };
        names.filter_map(phrase).take(400).collect()
    }

    pub fn shared_words(&self, stems: &[Vec<String>]) -> (usize, usize) {
        (
            self.stems.iter().filter(|own| stems.iter().any(|one| one.contains(own))).count(),
            self.stems.len(),
        )
    }

    pub fn mentions<'a>(
        all: &'a [Self],
        tokens: &[Token],
        stems: &[Vec<String>],
        start: usize,
    ) -> Vec<Mention<&'a str>> {
        let mut found = Vec::new();
        for phrase in all {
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
        found.sort_by_key(|one| (one.end, one.fit));
        let alike = found.chunk_by(|one, other| one.end == other.end);
        alike
            .flat_map(|run| run.iter().filter(|one| one.fit == run[0].fit).take(MOST_ALIKE))
            .copied()
            .collect()
    }
}

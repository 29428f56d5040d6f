//! What can fill a field, from one token of a line on.

use super::line::{Line, Phrases, TAIL};
use super::nouns::{Fit, Mention};
use super::phrasing::Narrow;
use super::{cost, itinerary, premise};
use crate::language::{Field, Takes, Verb, spoken, values};
use garou_rules::model::{Kind, Named};

/// One way to fill a field.
pub struct Filling {
    pub end: usize,
    pub field: &'static str,
    /// Free words leave it empty, and are copied from the line only if their reading is kept.
    pub value: String,
    pub cost: u32,
    pub is_sure: bool,
    /// Its words are taken as they stand, and are not a name or a number.
    pub is_free: bool,
}

/// The most tokens in a new name, and in a time or dice.
const NAME: usize = 14;
const FIGURE: usize = 9;

struct Slot<'a, 'b> {
    line: &'b Line<'a>,
    field: &'static Field,
    at: usize,
}

pub fn fillings(
    line: &Line,
    verb: &'static Verb,
    field: &'static Field,
    narrow: Narrow,
    at: usize,
) -> Vec<Filling> {
    let slot = Slot { line, field, at };
    let is_a_list = field.list || (verb.is_for_each && field.name == Field::SUBJECT);
    let hours = line.viewpoint.pack.night.as_ref();
    match (field.takes, narrow) {
        (_, Narrow::Line) => Vec::from_iter((at == 0).then(|| Filling {
            value: line.text.trim().into(),
            ..slot.free(line.tokens.len(), cost::TEXT)
        })),
        (_, Narrow::Question | Narrow::Query) => {
            Vec::from_iter(slot.question(narrow == Narrow::Question))
        }
        (_, Narrow::Step) => slot.figures(|words| step(words).map(|minutes| format!("+{minutes}"))),
        (_, Narrow::Minutes) => {
            slot.figures(|words| spoken::minutes(words).map(|minutes| minutes.to_string()))
        }
        (Takes::Card(_), Narrow::Named) if first_person(line, at).is_some() => Vec::new(),
        (_, Narrow::Predicate | Narrow::Few) => {
            let follows_on = at > 0
                && !line.is_a_mark(at - 1)
                && !["and", "or"].contains(&line.word(at))
                && !line.tokens.get(at).is_some_and(|token| token.is_an_ending);
            let is_few = |one: &Filling| {
                one.is_sure
                    && one.end <= at + 4
                    && (at..one.end).all(|at| !line.is_a_mark(at) && line.cards(at, &[]).is_empty())
            };
            let follows_on = follows_on
                && !line.tokens.iter().skip(at).take(NAME).any(|token| token.is_a_quote());
            slot.texts(false)
                .into_iter()
                .filter(|one| follows_on && (narrow == Narrow::Predicate || is_few(one)))
                .collect()
        }
        (Takes::Card(kinds), _) => {
            slot.listed(is_a_list, |at| cards(line, at, narrowed(kinds, narrow)))
        }
        (Takes::Seat, _) => slot.listed(is_a_list, |at| owned(line.phrases_at(at, Phrases::Seats))),
        (Takes::Problem, _) => slot.named(
            owned(line.phrases_at(at, Phrases::Problems))
                .into_iter()
                .filter(|one| narrow != Narrow::Full || one.fit == Fit::Whole),
        ),
        (Takes::ProblemOrThread, _) => {
            slot.named(owned(line.phrases_at(at, Phrases::Problems)).into_iter().chain(cards(
                line,
                at,
                &[Kind::Thread],
            )))
        }
        (Takes::Trait | Takes::UnspentTrait, _) => {
            slot.named(owned(line.phrases_at(at, Phrases::Traits)))
        }
        (Takes::Fix, _) => slot.named(owned(line.phrases_at(at, Phrases::Fixes))),
        (Takes::Rule, _) => slot.named(
            owned(line.phrases_at(at, Phrases::Rules))
                .into_iter()
                .filter(|one| one.fit == Fit::Whole),
        ),
        (Takes::Time | Takes::TimeOrStep, _) => slot.figures(|words| {
            let time = spoken::time(hours?, words)?;
            // Written so, it stays the morning before.
            Some(if hours?.is_prologue(time) && time.in_the_evening().is_some() {
                format!("{time}am")
            } else {
                time.to_string()
            })
        }),
        (Takes::Number | Takes::Rolled, _) => {
            slot.figures(|words| spoken::number(words).map(|number| number.to_string()))
        }
        (Takes::Line, _) => slot.figures(|words| match words {
            [word]
                if word
                    .strip_prefix(['s', 'n'])
                    .is_some_and(|rest| spoken::number(&[rest]).is_some()) =>
            {
                Some(word.to_string())
            }
            _ => spoken::number(words).map(|number| number.to_string()),
        }),
        (Takes::Dice, _) => slot.figures(spoken::dice),
        (Takes::Choice(choices), _) => slot.figures(|words| {
            // "Door 1 d8" counts no dice, and "a die" names none.
            let is_one_die = spoken::number(&words[..1]).is_none() || words.contains(&"sided");
            let die = spoken::dice(words).filter(|_| {
                is_one_die && (words.len() > 2 || !matches!(words.last(), Some(&"die" | &"dice")))
            });
            let said = die.unwrap_or_else(|| words.join("-"));
            choices.iter().find(|choice| **choice == said).map(|choice| choice.to_string())
        }),
        (Takes::Task | Takes::PromptList | Takes::Verb, _) => slot.figures(|words| {
            let [word] = words else { return None };
            let pack = line.viewpoint.pack;
            let is_known = match field.takes {
                Takes::Task => pack.tasks.contains_key(*word),
                Takes::PromptList => pack.prompts.contains_key(*word),
                _ => line.viewpoint.catalogue.verb(word, pack).is_some(),
            };
            is_known.then(|| word.to_string())
        }),
        (Takes::Bearing, _) => slot.bearings(),
        (Takes::Steps, _) => Vec::from_iter(
            itinerary::steps(line, at).map(|(end, steps)| slot.filled(end, steps, 2)),
        ),
        (Takes::Conditions, _) => {
            slot.ends(NAME).map(|end| premise::condition(line, at, end)).collect()
        }
        (Takes::Name, _) if !is_a_list => slot.names(),
        (Takes::Name | Takes::Text, _) => slot.texts(is_a_list),
    }
}

fn step(words: &[&str]) -> Option<u32> {
    match words.split_first()? {
        (first, []) if first.starts_with('+') => {
            spoken::number(&[&first[1..]]).or(spoken::minutes(&[&first[1..]]))
        }
        (first, rest) => spoken::minutes(&[&[first.trim_start_matches('+')], rest].concat()),
    }
}

fn narrowed(kinds: &'static [Kind], narrow: Narrow) -> &'static [Kind] {
    match narrow {
        Narrow::Pc => &[Kind::Pc],
        Narrow::Npc => Kind::ENEMIES,
        Narrow::Person => Kind::MORTALS,
        Narrow::Place => &[Kind::Place],
        Narrow::Thing => &[Kind::Thing],
        _ => kinds,
    }
}

fn owned(mentions: Vec<Mention<&str>>) -> Vec<Mention<String>> {
    mentions
        .into_iter()
        .map(|Mention { end, fit, what }| Mention { end, fit, what: what.to_owned() })
        .collect()
}

/// Where the pronoun for the seat's own PC ends, if one starts here.
pub fn first_person(line: &Line, at: usize) -> Option<usize> {
    match (line.word(at), line.word(at + 1)) {
        ("my", "character" | "pc") => Some(at + 2),
        ("i" | "me" | "myself", _) => Some(at + 1),
        _ => None,
    }
}

pub fn cards(line: &Line, at: usize, kinds: &[Kind]) -> Vec<Mention<String>> {
    let me = first_person(line, at).zip(line.me.filter(|me| me.is_among(kinds)));
    let named = line.cards(at, kinds).into_iter().chain(me.map(|(end, what)| Mention {
        end,
        fit: Fit::Whole,
        what,
    }));
    let mut all = Vec::from_iter(named.map(|Mention { end, fit, what }| Mention {
        end,
        fit,
        what: what.name().to_owned(),
    }));
    // "Anne's character" is Anne.
    let is_played = |one: &&Mention<String>| {
        line.word(one.end) == "s" && ["character", "pc"].contains(&line.word(one.end + 1))
    };
    all.extend(Vec::from_iter(
        all.iter().filter(is_played).map(|one| Mention { end: one.end + 2, ..one.clone() }),
    ));
    all
}

impl Slot<'_, '_> {
    fn filled(&self, end: usize, value: String, cost: u32) -> Filling {
        Filling { end, field: self.field.name, value, cost, is_sure: true, is_free: false }
    }

    fn ends(&self, most: usize) -> impl Iterator<Item = usize> {
        let line = self.line;
        let at = self.at;
        (at + 1..=line.tokens.len().min(at + most))
            .filter(move |end| !line.is_a_mark(at) && !line.is_a_mark(end - 1))
    }

    fn figures(&self, read: impl Fn(&[&str]) -> Option<String>) -> Vec<Filling> {
        let figure = |end| Some(self.filled(end, read(&self.line.words(self.at, end))?, 0));
        self.ends(FIGURE)
            .take_while(|end| {
                *end < self.at + 3
                    || !self.line.is_a_mark(end - 2)
                    || self.line.word(end - 2) == ","
            })
            .filter_map(figure)
            .collect()
    }

    fn named(&self, mentions: impl IntoIterator<Item = Mention<String>>) -> Vec<Filling> {
        let filling = |Mention { end, fit, what }| Filling {
            is_sure: fit != Fit::Typo,
            ..self.filled(end, what, cost::of(fit))
        };
        mentions.into_iter().map(filling).collect()
    }

    /// "Luc, Lise and the miller".
    fn listed(&self, is_a_list: bool, one: impl Fn(usize) -> Vec<Mention<String>>) -> Vec<Filling> {
        let line = self.line;
        let mut all = one(self.at);
        let mut index = 0;
        while let Some(earlier) = all.get(index).filter(|_| is_a_list && all.len() < 32).cloned() {
            let joints =
                (earlier.end..).take_while(|at| [",", "and"].contains(&line.word(*at))).count();
            let next = earlier.end + joints;
            let later = (joints > 0).then(|| one(next + usize::from(line.word(next) == "the")));
            let joined = |one: Mention<String>| Mention {
                end: one.end,
                fit: one.fit.max(earlier.fit),
                what: format!("{}; {}", earlier.what, one.what),
            };
            all.extend(later.into_iter().flatten().map(joined));
            index += 1;
        }
        self.named(all)
    }

    fn bearings(&self) -> Vec<Filling> {
        let line = self.line;
        let to_a_place = |end: usize| {
            let (direction, _) = values::bearing(&format!(
                "{} of",
                line.words(self.at, end).join(" ").trim_end_matches("wards")
            ))?;
            let start = (end..).find(|at| !["of", "from", "the"].contains(&line.word(*at)))?;
            let places = cards(line, start, &[Kind::Place]).into_iter();
            Some(self.named(places.map(|one| Mention {
                what: format!("{} of {}", direction.name(), one.what),
                ..one
            })))
        };
        self.ends(2).filter_map(to_a_place).flatten().collect()
    }

    fn is_quoted(&self, end: usize) -> bool {
        let closing = (end..).find(|at| !["!", "?", ".", ","].contains(&self.line.word(*at)));
        self.at > 0
            && self.line.tokens[self.at - 1].is_a_quote()
            && closing.is_some_and(|at| self.line.word(at) == "\"")
    }

    /// The words up to `end`, with any "!" or "?" after them.
    fn free(&self, end: usize, each: u32) -> Filling {
        let line = self.line;
        let is_quoted = self.is_quoted(end);
        let opened = |mark| {
            self.line.tokens[self.at..end]
                .iter()
                .rev()
                .take(2 * TAIL)
                .filter(|token| token.word == mark)
                .count()
        };
        let is_kept = |at: &usize| match line.word(*at) {
            "!" | "?" => true,
            "." => is_quoted && self.field.takes == Takes::Text,
            ")" => opened("(") > opened(")"),
            "\"" => opened("\"") % 2 == 1,
            _ => false,
        };
        let words = (end - self.at) as u32;
        let end = end + (end..).take(4).take_while(is_kept).count();
        let is_set_apart = self.at > 0 && line.is_a_mark(self.at - 1);
        let is_hedged = !is_set_apart
            && (self.at..end)
                .take(2 * TAIL)
                .any(|at| line.is_a_hedge(at) && !line.word(at).starts_with("wh"));
        let cost = words * if is_quoted { 1 } else { each };
        Filling { is_sure: !is_hedged, is_free: true, ..self.filled(end, String::new(), cost) }
    }

    fn question(&self, is_certain: bool) -> Option<Filling> {
        let line = self.line;
        let end = self.line.tokens.len();
        if self.at >= end {
            return None;
        }
        let first = line.word(self.at);
        let has_its_mark = line.word(end - 1) == "?";
        let opens_one = ["is", "are", "was", "were", "does", "did", "has", "have", "will", "do"]
            .contains(&first)
            && (first, line.word(self.at + 1)) != ("do", "not");
        let is_about_the_table = ["i", "we", "you"].contains(&line.word(self.at + 1));
        let is_open = ["who", "what", "where", "why", "how", "when", "which"].contains(&first);
        let fits = if is_certain {
            opens_one && has_its_mark && !is_about_the_table
        } else {
            (opens_one || has_its_mark) && !is_open
        };
        (fits && end > self.at + 2).then(|| Filling {
            is_sure: true,
            ..self.free(end, if is_certain { cost::QUESTION } else { cost::TEXT - 1 })
        })
    }

    fn names(&self) -> Vec<Filling> {
        let line = self.line;
        let is_small = ["a", "an"].contains(&line.word(self.at))
            || (["for", "at", "to", "it", "that", "in", "of", "and"].contains(&line.word(self.at))
                && line.raw(self.at, self.at + 1) == line.word(self.at));
        let is_whole =
            |end: &usize| self.is_quoted(*end) || (self.at..*end).all(|at| !line.is_a_mark(at));
        let ends = self.ends(NAME).filter(|end| is_whole(end) && !is_small);
        // A word that starts with a capital is likelier to be part of a name.
        let small = |end: usize| {
            (self.at..end)
                .filter(|at| !line.raw(*at, at + 1).starts_with(char::is_uppercase))
                .count() as u32
        };
        ends.map(|end| Filling {
            cost: self.free(end, cost::NAME).cost
                + if self.is_quoted(end) { 0 } else { small(end) * cost::SMALL_NAME },
            ..self.free(end, 0)
        })
        .collect()
    }

    fn texts(&self, is_a_list: bool) -> Vec<Filling> {
        let line = self.line;
        let count = self.line.tokens.len();
        let last = (count.saturating_sub(TAIL).max(self.at + NAME) + 1..=count)
            .filter(|end| !line.is_a_mark(self.at) && !line.is_a_mark(end - 1));
        let text = |end| Filling {
            value: if is_a_list { self.items(end) } else { String::new() },
            ..self.free(end, cost::TEXT)
        };
        self.ends(NAME)
            .chain(last)
            .filter(|end| !is_a_list || end - self.at < 3 * NAME)
            .map(text)
            .collect()
    }

    /// "a teacher who owns a bicycle and is afraid of dogs" has three.
    fn items(&self, end: usize) -> String {
        let line = self.line;
        let places = Vec::from_iter(self.at..end);
        let commas = places.iter().filter(|at| line.word(**at) == ",").count();
        let is_a_joint = |at: &usize| {
            [",", "."].contains(&line.word(*at))
                || (commas < 2 && ["and", "who"].contains(&line.word(*at)))
        };
        let item = |run: &[usize]| {
            let first = run.iter().find(|at| {
                !["and", "who", "she", "he", "i", "a", "an", "is", "am", "s", "m"]
                    .contains(&line.word(**at))
            })?;
            Some(line.raw(*first, run.last()? + 1))
        };
        Vec::from_iter(places.split(is_a_joint).filter_map(item)).join("; ")
    }
}

//! Trying every phrasing against a line, and keeping the cheapest fits of each.

use super::cost;
use super::line::{HEAD, Line};
use super::nouns::Fit;
use super::phrasing::{Grammar, Narrow, Node, VerbGrammar};
use super::slots::{self, Filling, fillings};
use crate::language::{Field, Takes, Verb};
use garou_rules::model::Kind;
use std::collections::HashMap;
use std::rc::Rc;

/// Steps for one phrasing, which no ordinary sentence comes near.
const FUEL: u32 = 4_000;
const MOST_SKIPPED: u8 = 3;
/// Small words and marks between two words of a phrasing.
const LONGEST_GAP: usize = 9;
const LONGEST_REMARK: usize = 12;
/// Before the sentence, as in "my turn, defend the farm".
const LONGEST_PREAMBLE: usize = 7;

/// A field's value, and the tokens that it came from.
#[derive(Clone, Debug)]
pub struct Filled {
    pub field: &'static str,
    pub value: String,
    pub from: usize,
    pub to: usize,
    pub is_free: bool,
}

/// How far a phrasing has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    at: usize,
    pub cost: u32,
    pub is_doubtful: bool,
    pub is_secret: bool,
    /// The first word of the phrasing itself that the line has.
    pub first_word: Option<usize>,
    /// The tokens among the first 64 that were words of the phrasing.
    pub own_words: u64,
    /// The first that was passed over.
    pub unread: Option<usize>,
    skipped: u8,
    /// A guess that passes over words as well would be two guesses.
    is_a_guess: bool,
    /// Free words have just been taken, and they could have taken the next one too.
    follows_text: bool,
    /// Prose has just been taken, and keeps even its small words.
    follows_prose: bool,
}

#[derive(Clone)]
pub struct Match {
    pub verb: &'static Verb,
    pub fields: Vec<Filled>,
    pub how: Progress,
}

type Onward<'k, 'a, 'b> = &'k mut dyn FnMut(&mut Matcher<'a, 'b>, Progress);

pub struct Matcher<'a, 'b> {
    line: &'b Line<'a>,
    /// Words may be passed over, and names be unknown.
    is_lenient: bool,
    verb: &'static VerbGrammar,
    fields: Vec<Filled>,
    fuel: u32,
    /// The cheapest of the phrasing in hand.
    best: Vec<Match>,
    /// Nothing dearer is worth finding.
    ceiling: u32,
    known: HashMap<(usize, &'static str, u8), Rc<[Filling]>>,
    /// Fields that could start among the last words, and where: for completion.
    pub expected: Vec<(u32, &'static Verb, &'static Field, usize)>,
}

impl<'a, 'b> Matcher<'a, 'b> {
    pub fn new(line: &'b Line<'a>, is_lenient: bool) -> Self {
        let (fields, best, known, expected) = Default::default();
        Self {
            line,
            is_lenient,
            verb: &line.grammar.verbs[0],
            fields,
            fuel: 0,
            best,
            ceiling: 0,
            known,
            expected,
        }
    }

    pub fn all(&mut self, ceiling: u32) -> Vec<Match> {
        let line = self.line;
        let mut all = Vec::new();
        let mut openings = Vec::new();
        self.fuel = FUEL;
        self.ceiling = ceiling;
        let is_lenient = std::mem::take(&mut self.is_lenient);
        self.repeat(
            &[Node::Part(Grammar::part("before"))],
            3,
            Progress::default(),
            &mut |_, how| openings.push(Progress { first_word: None, ..how }),
        );
        self.is_lenient = is_lenient;
        // What comes before a comma may be no part of the sentence.
        let remarks = (1..line.tokens.len().min(LONGEST_PREAMBLE)).filter(|at| {
            is_lenient && line.is_a_mark(*at) && !(0..*at).any(|at| line.is_a_hedge(at))
        });
        openings.extend(remarks.map(|at| Progress {
            at,
            cost: at as u32 * cost::REMARK,
            is_doubtful: true,
            unread: Some(0),
            ..Progress::default()
        }));
        openings.dedup_by_key(|how| (how.at, how.is_secret));
        let after = [Node::Part(Grammar::part("after"))];
        for verb in line.grammar.verbs.iter().filter(|one| one.verb.is_in(line.viewpoint.pack)) {
            self.verb = verb;
            self.known.clear();
            for phrasing in &verb.phrasings {
                // Only a strict reading leads to completions, for which the rest of the line is still to come.
                let needs = if is_lenient {
                    &phrasing.needs
                } else {
                    &phrasing.needs[..phrasing.leading_needs]
                };
                if !needs.iter().all(|words| line.has_one_of(words)) {
                    continue;
                }
                self.fuel = FUEL;
                self.ceiling = ceiling;
                for opening in openings.iter().filter(|one| phrasing.is_sure || !one.is_doubtful) {
                    let first = (opening.at..).find(|at| !line.is_a_mark(*at)).unwrap_or_default();
                    if phrasing.is_anchored
                        && !matches!(&phrasing.nodes[0], Node::Word(names) if line.is_one_of(first, names))
                    {
                        continue;
                    }
                    let how = Progress {
                        is_doubtful: opening.is_doubtful || !phrasing.is_sure,
                        is_a_guess: !phrasing.is_sure,
                        ..*opening
                    };
                    self.strictly(how, &mut |this, how| {
                        this.keys(2, how, &mut |this, how| {
                            this.leniently(
                                is_lenient,
                                Progress { first_word: None, ..how },
                                &mut |this, how| {
                                    this.run(&phrasing.nodes, how, &mut |this, how| {
                                        this.ending(&after, 5, how)
                                    })
                                },
                            )
                        })
                    });
                }
                all.append(&mut self.best);
            }
        }
        all
    }

    fn leniently(&mut self, is_lenient: bool, how: Progress, onward: Onward<'_, 'a, 'b>) {
        let was = std::mem::replace(&mut self.is_lenient, is_lenient);
        onward(self, how);
        self.is_lenient = was;
    }

    fn strictly(&mut self, how: Progress, onward: Onward<'_, 'a, 'b>) {
        self.leniently(false, how, onward);
    }

    fn repeat(&mut self, nodes: &[Node], times: u8, how: Progress, onward: Onward<'_, 'a, 'b>) {
        onward(self, how);
        if times > 0 {
            self.run(nodes, how, &mut |this, how| this.repeat(nodes, times - 1, how, onward));
        }
    }

    fn keys(&mut self, times: u8, how: Progress, onward: Onward<'_, 'a, 'b>) {
        onward(self, how);
        for key in self.verb.keys.iter().filter(|_| times > 0) {
            self.run(key, how, &mut |this, how| this.keys(times - 1, how, onward));
        }
    }

    /// Keys and asides in any order, and then nothing that matters.
    fn ending(&mut self, after: &[Node], times: u8, how: Progress) {
        let line = self.line;
        let count = self.line.tokens.len();
        let next = (how.at..count)
            .take(HEAD)
            .find(|at| if how.follows_prose { !line.is_a_mark(*at) } else { !line.is_noise(*at) });
        let Some(next) = next.or((count - how.at > HEAD).then_some(how.at)) else {
            return self.accept(how);
        };
        if times == 0 {
            return;
        }
        let is_lenient = self.is_lenient;
        let aside = [Node::Part(Grammar::part("aside"))];
        for nodes in self.verb.keys.iter().map(|key| &**key).chain([if how.follows_prose {
            &aside
        } else {
            after
        }]) {
            self.strictly(how, &mut |this, how| {
                this.run(nodes, how, &mut |this, later| {
                    this.leniently(
                        is_lenient,
                        Progress {
                            first_word: how.first_word,
                            follows_text: how.follows_text,
                            ..later
                        },
                        &mut |this, how| this.ending(after, times - 1, how),
                    )
                })
            });
        }
        let is_a_remark = (how.at..next).any(|at| line.is_a_mark(at))
            || ["and", "but", "because", "so", "before", "while"].contains(&line.word(next));
        if is_lenient && !how.follows_text && is_a_remark && count - next <= LONGEST_REMARK {
            let cost = how.cost + line.words(next, count).len() as u32 * cost::REMARK / 2;
            self.accept(Progress {
                cost,
                is_doubtful: how.is_doubtful || !self.verb.verb.reads,
                unread: how.unread.or(Some(next)),
                ..how
            });
        }
        if let Some(how) = self.skip(Progress { at: next, ..how }) {
            self.ending(after, times - 1, how);
        }
    }

    fn accept(&mut self, mut how: Progress) {
        let is_dated = self.fields.iter().any(|one| one.field == Field::TIME.name)
            && !self.verb.verb.foretells;
        if is_dated && how.first_word.is_none_or(|at| at > 0) {
            how.cost = how.cost + cost::DATED;
            how.is_doubtful = true;
        }
        let has_the_mark = |one: &Filled| {
            one.is_free
                && one.to == self.line.tokens.len()
                && (one.from == 0 || how.first_word.is_some())
        };
        if self.line.is_a_question()
            && !self.verb.verb.reads
            && !self.fields.iter().any(has_the_mark)
        {
            how.cost = how.cost + cost::ASKED;
            how.is_doubtful = true;
        }
        // A word or a name among others that are passed over says nothing.
        let names =
            self.fields.iter().filter(|one| !one.is_free && one.to > one.from).count() as u32;
        if how.unread.is_some()
            && ((how.first_word.is_none() && names < 2)
                || (how.skipped > 0 && how.own_words.count_ones() + names <= how.skipped.into()))
        {
            return;
        }
        if how.cost < self.ceiling {
            self.best.clear();
        }
        if how.cost <= self.ceiling && self.best.len() < 8 {
            self.ceiling = how.cost;
            self.best.push(Match { verb: self.verb.verb, fields: self.fields.clone(), how });
        }
    }

    fn skip(&self, how: Progress) -> Option<Progress> {
        let may = self.is_lenient
            && !how.is_a_guess
            && how.skipped < MOST_SKIPPED
            && !how.follows_text
            && how.at < self.line.tokens.len()
            && !self.line.is_a_hedge(how.at)
            && self.line.cards(how.at, &[]).iter().all(|one| one.fit == Fit::Typo);
        let cost = how.cost + cost::SKIPPED;
        let unread = how.unread.or(Some(how.at));
        (may && cost <= self.ceiling).then_some(Progress {
            at: how.at + 1,
            cost,
            is_doubtful: true,
            skipped: how.skipped + 1,
            unread,
            ..how
        })
    }

    /// Past noise, or else past a word that is not understood.
    fn onward(&self, how: Progress) -> Option<Progress> {
        if self.line.is_noise(how.at) {
            Some(Progress { at: how.at + 1, ..how })
        } else {
            self.skip(how)
        }
    }

    fn run(&mut self, nodes: &[Node], how: Progress, onward: Onward<'_, 'a, 'b>) {
        let Some((node, rest)) = nodes.split_first() else { return onward(self, how) };
        if self.fuel == 0 || how.cost > self.ceiling {
            return;
        }
        self.fuel -= 1;
        let line = self.line;
        let mut then = |this: &mut Self, how| this.run(rest, how, onward);
        match node {
            Node::Word(_) | Node::Monster => {
                let is_it = |at| {
                    if let Node::Word(words) = node {
                        line.is_one_of(at, words)
                    } else {
                        line.is_the_monster(at)
                    }
                };
                let found = std::iter::successors(Some(how), |how| self.onward(*how))
                    .take(LONGEST_GAP)
                    .find(|how| is_it(how.at));
                if let Some(how @ Progress { at, .. }) = found {
                    let own_words = how.own_words | 1u64.checked_shl(at as u32).unwrap_or(0);
                    then(
                        self,
                        Progress {
                            at: at + 1,
                            first_word: how.first_word.or(Some(at)),
                            own_words,
                            follows_text: false,
                            follows_prose: false,
                            ..how
                        },
                    );
                }
            }
            Node::Either(runs) => runs.iter().for_each(|run| self.run(run, how, &mut then)),
            Node::Part(part) => {
                self.run(std::slice::from_ref(&line.grammar.parts[*part]), how, &mut then)
            }
            Node::Keys => self.keys(3, how, &mut then),
            Node::Secret => then(self, Progress { is_secret: true, ..how }),
            Node::Anything => {
                let words = (how.at..line.tokens.len())
                    .take(4)
                    .take_while(|at| !line.is_a_hedge(*at) && line.cards(*at, &[]).is_empty())
                    .count();
                (0..=words).for_each(|count| {
                    then(
                        self,
                        Progress {
                            at: how.at + count,
                            cost: how.cost + count as u32 * cost::ANYTHING,
                            ..how
                        },
                    )
                });
            }
            Node::Set(field, value) => {
                let value =
                    if *value == "$me" { line.me.map(|me| me.name()) } else { Some(*value) };
                if let Some(value) = value {
                    self.fill(
                        Filled {
                            field,
                            value: value.replace('_', " "),
                            from: how.at,
                            to: how.at,
                            is_free: false,
                        },
                        how,
                        &mut then,
                    );
                }
            }
            Node::Capture(field, inside) => self.run(inside, how, &mut |this, later| {
                let Some(from) =
                    (how.at..later.at.min(64)).find(|at| later.own_words >> at & 1 == 1)
                else {
                    return;
                };
                this.fill(
                    Filled { field, value: String::new(), from, to: later.at, is_free: true },
                    later,
                    &mut then,
                )
            }),
            Node::Slot(field, narrow) => {
                for how in Vec::from_iter(
                    std::iter::successors(Some(how), |how| self.onward(*how)).take(8),
                ) {
                    if !self.slot(field, *narrow, how, &mut then) {
                        break;
                    }
                }
            }
        }
    }

    /// A field is filled once, but for a rule's, which takes its name and then "on".
    fn fill(&mut self, filled: Filled, how: Progress, onward: Onward<'_, 'a, 'b>) {
        let adds =
            self.verb.verb.field(filled.field).is_some_and(|field| field.takes == Takes::Rule);
        if adds || self.fields.iter().all(|one| one.field != filled.field) {
            self.fields.push(filled);
            onward(self, how);
            self.fields.pop();
        }
    }

    /// Returns whether the slot could also start further on.
    fn slot(
        &mut self,
        name: &'static str,
        narrow: Narrow,
        how: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) -> bool {
        let line = self.line;
        let verb = self.verb.verb;
        let at = how.at;
        let Some(field) = verb.field(name) else {
            self.somebody(name, how, onward);
            return true;
        };
        let is_free = matches!(field.takes, Takes::Text | Takes::Name | Takes::Conditions);
        if at + 3 >= line.tokens.len()
            && !is_free
            && how.unread.is_none()
            && (how.first_word.is_some() || !self.fields.is_empty())
        {
            self.expected.push((how.cost + u32::from(how.is_doubtful), verb, field, at));
        }
        let takes_prose = field.takes == Takes::Text;
        let all = self
            .known
            .entry((at, name, narrow as u8))
            .or_insert_with(|| fillings(line, verb, field, narrow, at).into())
            .clone();
        for Filling { end, field, value, cost, is_sure, is_free } in
            all.iter().filter(|one| one.is_sure || one.is_free || !how.is_doubtful)
        {
            let filled =
                Filled { field, value: value.clone(), from: at, to: *end, is_free: *is_free };
            self.fill(
                filled,
                Progress {
                    at: *end,
                    cost: how.cost + cost,
                    is_doubtful: how.is_doubtful || !is_sure,
                    follows_text: *is_free,
                    follows_prose: *is_free && takes_prose,
                    ..how
                },
                onward,
            );
        }
        // The verb looks it up by the starts of its words, or says that nothing is called that.
        let is_a_name = matches!(
            field.takes,
            Takes::Card(_) | Takes::Problem | Takes::Seat | Takes::UnspentTrait
        );
        if self.is_lenient
            && is_a_name
            && all.is_empty()
            && how.first_word == Some(0)
            && how.unread.is_none()
            && !how.is_doubtful
            && !line.is_noise(at)
        {
            for to in (at + 1..=line.tokens.len().min(at + 5))
                .take_while(|end| !line.is_a_mark(end - 1) && !line.is_a_hedge(end - 1))
            {
                let is_doubtful = how.is_doubtful
                    || line
                        .viewpoint
                        .catalogue
                        .verb(line.word(0), line.viewpoint.pack)
                        .is_none_or(|first| first.name != verb.name)
                    || field.takes == Takes::Problem;
                let filled =
                    Filled { field: field.name, value: String::new(), from: at, to, is_free: true };
                self.fill(
                    filled,
                    Progress {
                        at: to,
                        cost: how.cost + (to - at) as u32 * cost::UNKNOWN,
                        is_doubtful,
                        follows_text: true,
                        ..how
                    },
                    onward,
                );
            }
        }
        !is_free || line.is_a_mark(at) || (field.takes == Takes::Name && line.word(at) == "new")
    }

    /// `who`, `anybody` or `anywhere`.
    fn somebody(&mut self, slot: &str, how: Progress, onward: Onward<'_, 'a, 'b>) {
        let line = self.line;
        let at = how.at;
        let acts = slot == "who";
        let is_vague = ["he", "she", "they", "someone", "somebody", "something"]
            .contains(&line.word(at))
            || line.is_the_monster(at);
        let pronoun = slots::first_person(line, at)
            .or((line.word(at) == "we" || (is_vague && !acts)).then_some(at + 1));
        if let Some(end) = pronoun {
            return onward(self, Progress { at: end, follows_text: false, ..how });
        }
        for one in slots::cards(
            line,
            at,
            if acts {
                &[Kind::Pc]
            } else if slot == "anywhere" {
                &[Kind::Place]
            } else {
                Kind::MORTALS
            },
        ) {
            let is_another = acts
                && line.me.is_none_or(|me| me.name() != one.what)
                && self.verb.verb.field(Field::AS.name).is_some();
            let filled = Filled {
                field: if is_another { Field::AS.name } else { "" },
                value: one.what,
                from: at,
                to: one.end,
                is_free: false,
            };
            let is_doubtful = how.is_doubtful || cost::of(one.fit) > 1;
            self.fill(
                filled,
                Progress {
                    at: one.end,
                    cost: how.cost + cost::of(one.fit),
                    is_doubtful,
                    follows_text: false,
                    ..how
                },
                onward,
            );
        }
    }
}

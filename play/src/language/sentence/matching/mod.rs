//! Trying every phrasing against a line, and keeping the cheapest fits of each.
//!
//! It is a backtracking search. Each step takes the [`Progress`] so far and a continuation, which
//! it calls once for every way in which it can match.

mod ending;
mod fields;
mod nodes;
mod progress;

pub use progress::{Filled, Match, Progress};

use super::cost;
use super::filling::Filling;
use super::line::Line;
use super::phrasing::{Grammar, Narrow, Node, Phrasing, VerbGrammar};
use crate::language::{Field, Needs, Verb};
use garou_rules::model::Kind;
use garou_rules::queries::SeatQueries;
use std::collections::HashMap;
use std::rc::Rc;

/// Steps for one phrasing, which no ordinary sentence comes near.
const FUEL: u32 = 4_000;
/// Before the sentence, as in "my turn, defend the farm".
const LONGEST_PREAMBLE: usize = 7;
/// How many names in the middle of a clause are tried as the start of a move.
const LATE_STARTS: usize = 2;

/// What is left to match after the step in hand.
type Onward<'k, 'a, 'b> = &'k mut dyn FnMut(&mut Matcher<'a, 'b>, Progress);

/// A field that could start among the last words of the line, for completion.
pub struct Expected {
    pub cost: u32,
    pub verb: &'static Verb,
    pub field: &'static Field,
    pub at: usize,
}

/// A slot of a phrasing, at one token.
#[derive(PartialEq, Eq, Hash)]
struct SlotAt {
    field: &'static str,
    narrow: Narrow,
    at: usize,
}

pub struct Matcher<'a, 'b> {
    line: &'b Line<'a>,
    /// Words may be passed over, and names be unknown.
    is_lenient: bool,
    /// The verb in hand, with its phrasings.
    grammar: &'static VerbGrammar,
    fields: Vec<Filled>,
    fuel: u32,
    /// The cheapest of the phrasing in hand.
    best: Vec<Match>,
    /// Nothing dearer is worth finding.
    ceiling: u32,
    /// For the verb in hand, whose phrasings ask for the same slots again and again.
    cached_fillings: HashMap<SlotAt, Rc<[Filling]>>,
    pub expected: Vec<Expected>,
}

impl<'a, 'b> Matcher<'a, 'b> {
    pub fn strict(line: &'b Line<'a>) -> Self {
        Self {
            line,
            is_lenient: false,
            grammar: &line.grammar.verbs[0],
            fields: Vec::new(),
            fuel: 0,
            best: Vec::new(),
            ceiling: 0,
            cached_fillings: HashMap::new(),
            expected: Vec::new(),
        }
    }

    pub fn lenient(line: &'b Line<'a>) -> Self {
        Self { is_lenient: true, ..Self::strict(line) }
    }

    /// The cheapest matches of each phrasing, up to this cost.
    pub fn matches(&mut self, ceiling: u32) -> Vec<Match> {
        let line = self.line;
        let starts = self.starts(ceiling);
        let after = [Node::Part(Grammar::part("after"))];
        let mut matches = Vec::new();
        for grammar in &line.grammar.verbs {
            if !self.may_be(grammar.verb) {
                continue;
            }
            self.grammar = grammar;
            self.cached_fillings.clear();
            for phrasing in &grammar.phrasings {
                if !self.has_the_words_for(phrasing) {
                    continue;
                }
                self.fuel = FUEL;
                self.ceiling = ceiling;
                for start in &starts {
                    self.try_phrasing(phrasing, *start, &after);
                }
                matches.append(&mut self.best);
            }
        }
        matches
    }

    /// A clause is only ever a move that the seat can make. Nobody means a rule that is off, but by its verb.
    fn may_be(&self, verb: &Verb) -> bool {
        let Line { viewpoint, reader, .. } = *self.line;
        if self.line.part.is_some() {
            return verb.is_a_clause && verb.is_open_to(viewpoint.pack, reader, viewpoint.seat);
        }
        let is_off = matches!(verb.needs, Needs::Rule(rule) if !reader.rule(rule));
        verb.is_in(viewpoint.pack) && (!is_off || self.line.word(0) == verb.name)
    }

    /// A move may start at a name, after words that are only narration: "with a howl Scar leaps on Lise".
    fn late_starts(&self) -> Vec<Progress> {
        let line = self.line;
        let plain = (0..line.tokens.len()).take_while(|at| {
            !line.is_a_hedge(*at) && !line.is_reporting(*at) && !line.is_a_mark(*at)
        });
        let is_a_subject = |at: &usize| {
            *at > 0
                && !line.is_a_name(at - 1)
                && (line.word(*at) == "i"
                    || line.cards(*at, Kind::MORTALS).iter().any(|card| card.fit.is_sure()))
                && !["of", "to", "at", "on", "with", "for", "by", "from"]
                    .contains(&line.word(at - 1))
        };
        let starts = plain.filter(is_a_subject).take(LATE_STARTS);
        starts.map(|at| Progress::default().telling(at).doubtful_if(true)).collect()
    }

    /// Where the sentence itself may start, past words such as "okay, so".
    fn starts(&mut self, ceiling: u32) -> Vec<Progress> {
        let line = self.line;
        self.fuel = FUEL;
        self.ceiling = ceiling;

        let mut starts = Vec::new();
        let before = [Node::Part(Grammar::part("before"))];
        self.with_leniency(false, Progress::default(), &mut |this, progress| {
            this.repeat(&before, 3, progress, &mut |_, progress| {
                starts.push(Progress { first_word: None, ..progress })
            })
        });

        let starts_with_a_verb =
            line.viewpoint.catalogue.verb(line.word(0), line.viewpoint.pack).is_some();
        if !self.is_lenient && !line.is_long() && !starts_with_a_verb {
            starts.extend(self.late_starts());
        }
        // What comes before a comma may be no part of the sentence.
        if self.is_lenient {
            let ends_a_remark =
                |at: &usize| line.is_a_mark(*at) && !(0..*at).any(|at| line.is_a_hedge(at));
            let commas = (1..line.tokens.len().min(LONGEST_PREAMBLE)).filter(ends_a_remark);
            starts.extend(commas.map(|at| Progress {
                at,
                cost: at as u32 * cost::REMARK,
                is_doubtful: true,
                unread: Some(0),
                ..Progress::default()
            }));
        }
        starts.dedup_by_key(|start| (start.at, start.is_secret));
        starts
    }

    /// A quick test that rules most phrasings out.
    fn has_the_words_for(&self, phrasing: &Phrasing) -> bool {
        // Only a strict reading leads to completions, for which the rest of the line is still to come.
        let is_finished = self.is_lenient || self.line.part.is_some();
        let count = if is_finished { phrasing.needs.len() } else { phrasing.leading_needs };
        phrasing.needs[..count].iter().all(|words| self.line.has_one_of(words))
    }

    /// Matches any keys, then the phrasing, then the end of the line.
    fn try_phrasing(&mut self, phrasing: &Phrasing, start: Progress, after: &[Node]) {
        let line = self.line;
        let verb = self.grammar.verb;
        if (start.is_doubtful && !phrasing.is_sure)
            || (start.told_from.is_some() && !verb.is_a_clause)
        {
            return;
        }
        if phrasing.is_anchored {
            // "Wolf howls", in the middle of a line, makes no card.
            if line.span().start > 0 && (verb.takes_any_words || verb.quotes) {
                return;
            }
            let first = (start.at..).find(|at| !line.is_a_mark(*at)).unwrap_or_default();
            if !matches!(&phrasing.nodes[0], Node::Word(names) if line.is_one_of(first, names)) {
                return;
            }
        }

        let is_lenient = self.is_lenient;
        let mut then_the_phrasing = |this: &mut Self, progress| {
            let progress = Progress { first_word: None, ..progress };
            this.with_leniency(is_lenient, progress, &mut |this, progress| {
                this.run(&phrasing.nodes, progress, &mut |this, progress| {
                    this.ending(after, 5, progress)
                })
            })
        };
        let is_a_guess = !phrasing.is_sure;
        let start = Progress { is_doubtful: start.is_doubtful || is_a_guess, is_a_guess, ..start };
        self.with_leniency(false, start, &mut |this, progress| {
            this.keys(2, progress, &mut then_the_phrasing)
        });
    }

    fn with_leniency(&mut self, is_lenient: bool, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let was_lenient = std::mem::replace(&mut self.is_lenient, is_lenient);
        onward(self, progress);
        self.is_lenient = was_lenient;
    }
}

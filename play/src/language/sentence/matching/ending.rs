//! What may follow a phrasing, and whether the match is then worth keeping.

use super::Matcher;
use super::progress::{Filled, Match, Progress};
use crate::language::sentence::line::HEAD;
use crate::language::sentence::phrasing::{Grammar, Node};
use crate::language::sentence::{cost, gists};
use crate::language::{Field, Takes};
use garou_rules::model::Kind;

const LONGEST_REMARK: usize = 12;
const OPENS_A_REMARK: [&str; 6] = ["and", "but", "because", "so", "before", "while"];
/// Of one phrasing, at one cost.
const MOST_TIED: usize = 8;

impl Matcher<'_, '_> {
    /// Up to so many keys and asides in any order, and then nothing that matters.
    pub(super) fn ending(&mut self, after: &[Node], times: u8, progress: Progress) {
        let Some(next) = self.next_that_matters(progress) else { return self.accept(progress) };
        if times == 0 {
            return;
        }

        for key in &self.grammar.keys {
            self.ending_after(key, after, times, progress);
        }
        if progress.follows_prose {
            self.ending_after(&[Node::Part(Grammar::part("aside"))], after, times, progress);
        } else {
            self.ending_after(after, after, times, progress);
        }

        self.end_in_a_tail(next, progress);
        self.end_in_a_remark(next, progress);
        if let Some(later) = self.skip(progress.moved_to(next, 0)) {
            self.ending(after, times - 1, later);
        }
    }

    /// The next token that a match must account for, if there is one.
    fn next_that_matters(&self, progress: Progress) -> Option<usize> {
        let line = self.line;
        let matters = |at: &usize| {
            if progress.follows_prose { !line.is_a_mark(*at) } else { !line.is_noise(*at) }
        };
        let rest = progress.at..line.tokens.len();
        let is_too_long_to_search = rest.len() > HEAD;
        rest.take(HEAD).find(matters).or(is_too_long_to_search.then_some(progress.at))
    }

    /// Matches `nodes` strictly, and goes on with the ending.
    fn ending_after(&mut self, nodes: &[Node], after: &[Node], times: u8, progress: Progress) {
        let is_lenient = self.is_lenient;
        let Progress { first_word, follows_text, .. } = progress;
        self.with_leniency(false, progress, &mut |this, progress| {
            this.run(nodes, progress, &mut |this, later| {
                let later = Progress { first_word, follows_text, ..later };
                this.with_leniency(is_lenient, later, &mut |this, later| {
                    this.ending(after, times - 1, later)
                })
            })
        });
    }

    /// Leaves "to warn the priest" to be narrated. A tail that names a place may hold another move.
    fn end_in_a_tail(&mut self, next: usize, progress: Progress) {
        let line = self.line;
        let end = line.tokens.len();
        let runs_on = !(progress.at..end - 1).any(|at| line.is_a_mark(at));
        let verb = self.grammar.verb;
        // After the verb itself, such words are its own text.
        let is_its_text = line.word(0) == verb.name && verb.takes(Field::TEXT) == Some(Takes::Text);
        if verb.is_a_clause
            && !is_its_text
            && !self.is_lenient
            && !progress.follows_text
            && !progress.is_a_guess
            && runs_on
            && gists::is_a_tail(line, next)
        {
            let names_a_place = (next..end)
                .any(|at| line.cards(at, &[Kind::Place]).iter().any(|place| place.fit.is_sure()));
            let mut told = progress.moved_to(next, 0).telling(end);
            if self.grammar.verb.makes.is_some() {
                told.cost = progress.cost + (end - next) as u32 * cost::DESCRIPTION;
                return self.accept(told);
            }
            self.accept(told.doubtful_if(names_a_place));
        }
    }

    /// Leaves the rest of the line unread, if it is set off by a mark or a word such as "because".
    fn end_in_a_remark(&mut self, next: usize, progress: Progress) {
        let line = self.line;
        let end = line.tokens.len();
        let is_set_off = (progress.at..next).any(|at| line.is_a_mark(at))
            || OPENS_A_REMARK.contains(&line.word(next));
        if self.is_lenient && !progress.follows_text && is_set_off && end - next <= LONGEST_REMARK {
            self.accept(Progress {
                cost: progress.cost + line.words(next, end).len() as u32 * cost::REMARK / 2,
                unread: progress.unread.or(Some(next)),
                ..progress.doubtful_if(!self.grammar.verb.reads)
            });
        }
    }

    /// Keeps a match if it is as cheap as any other of its phrasing.
    fn accept(&mut self, mut progress: Progress) {
        if self.dates_a_record(progress) {
            progress.cost += cost::DATED;
            progress.is_doubtful = true;
        }
        if self.records_a_question(progress) {
            progress.cost += cost::ASKED;
            progress.is_doubtful = true;
        }
        if self.says_too_little(progress) || self.lacks_its_actor() || self.only_looks(progress) {
            return;
        }
        let carried = self.line.part.as_ref().and_then(|part| part.subject);
        let has = |filled: &Filled, name: &str| {
            filled.value == name || filled.extras.fields.iter().any(|(_, value)| value == name)
        };
        if carried
            .is_some_and(|subject| !self.fields.iter().any(|filled| has(filled, subject.name())))
        {
            progress.cost += cost::SUBJECTLESS;
        }

        if progress.cost < self.ceiling {
            self.best.clear();
        }
        if progress.cost <= self.ceiling && self.best.len() < MOST_TIED {
            self.ceiling = progress.cost;
            self.best.push(Match {
                verb: self.grammar.verb,
                fields: self.fields.clone(),
                progress,
            });
        }
    }

    /// The map is not shown for the sake of one clause, nor a card for "sorry, Lise", nor for a player's "the inn".
    fn only_looks(&self, progress: Progress) -> bool {
        let line = self.line;
        let verb = self.grammar.verb;
        let is_a_bare_name =
            verb.reads && progress.first_word.is_none() && !progress.is_of_the_moment;
        let follows_a_word = line.word(0) != "the"
            && (line.word(0) == "sorry" || self.fields.iter().any(|filled| filled.from > 1));
        let is_a_place_to_go = line.me.is_some()
            && line.viewpoint.pack.night.is_some()
            && line.named(&[Kind::Place]).next().is_some();
        (is_a_bare_name && (follows_a_word || is_a_place_to_go))
            || (line.part.is_some() && self.fields.is_empty() && verb.name == "map")
    }

    /// A clause that is somebody else's doing, or the GM's, is no move of the seat's own PC.
    fn lacks_its_actor(&self) -> bool {
        let verb = self.grammar.verb;
        let is_given = |filled: &Filled| {
            filled.field == Field::AS.name
                || filled.extras.fields.iter().any(|(name, _)| *name == Field::AS.name)
        };
        self.line.part.is_some()
            && self.line.me.is_none()
            && verb.fields.iter().any(|field| field.name == Field::AS.name)
            && !self.fields.iter().any(is_given)
    }

    /// It gives a time to a verb that does not foretell, and does not start with that verb.
    fn dates_a_record(&self, progress: Progress) -> bool {
        self.fields.iter().any(|filled| filled.field == Field::TIME.name)
            && !self.grammar.verb.foretells
            && progress.first_word != Some(0)
    }

    /// The line asks, and the verb writes something other than the question itself.
    fn records_a_question(&self, progress: Progress) -> bool {
        let holds_the_question = |filled: &Filled| {
            (filled.is_free || !filled.extras.fields.is_empty())
                && filled.to == self.line.tokens.len()
                && (filled.from == 0 || progress.first_word.is_some())
        };
        self.line.is_a_question()
            && !self.grammar.verb.reads
            && !self.fields.iter().any(holds_the_question)
    }

    /// A word or a name among others that are passed over says nothing.
    fn says_too_little(&self, progress: Progress) -> bool {
        if progress.unread.is_none() {
            return false;
        }
        let count = self.line.tokens.len() as u32;
        let is_mostly_unread = count > 8 && progress.cost >= count * (cost::REMARK / 2 + 1);
        if is_mostly_unread && progress.first_word != Some(0) {
            return true;
        }
        let is_a_name = |filled: &&Filled| !filled.is_free && filled.to > filled.from;
        let names = self.fields.iter().filter(is_a_name).count() as u32;
        let understood = progress.own_words.count_ones() + names;
        (progress.first_word.is_none() && names < 2)
            || (progress.skipped > 0 && understood <= progress.skipped.into())
    }
}

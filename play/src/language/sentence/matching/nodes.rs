//! Matching the nodes of a phrasing, one after another.

use super::progress::{Filled, Progress};
use super::{Matcher, Onward};
use crate::language::sentence::phrasing::{Moment, Narrow, Node};
use crate::language::sentence::{cost, moments};
use std::iter::successors;

const MOST_SKIPPED: u8 = 3;
/// Small words and marks between two words of a phrasing.
const LONGEST_GAP: usize = 9;

impl<'a, 'b> Matcher<'a, 'b> {
    pub(super) fn run(&mut self, nodes: &[Node], progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let Some((node, rest)) = nodes.split_first() else { return onward(self, progress) };
        if self.fuel == 0 || progress.cost > self.ceiling {
            return;
        }
        self.fuel -= 1;

        let line = self.line;
        let then = &mut |this: &mut Self, progress| this.run(rest, progress, onward);
        match node {
            Node::Word(words) => self.word(|at| line.is_one_of(at, words), progress, then),
            Node::Monster => self.word(|at| line.is_the_monster(at), progress, then),
            Node::Either(runs) => {
                for run in runs {
                    self.run(run, progress, then);
                }
            }
            Node::Part(part) => self.run(&line.grammar.parts[*part..=*part], progress, then),
            Node::Keys => self.keys(3, progress, then),
            Node::Secret => then(self, Progress { is_secret: true, ..progress }),
            Node::Dearer(more) => then(self, progress.moved_to(progress.at, *more)),
            Node::Rest if self.grammar.verb.reads => {
                let rest = (line.tokens.len() - progress.at) as u32;
                then(self, progress.moved_to(line.tokens.len(), rest * cost::QUESTION));
            }
            Node::Rest => then(self, progress.telling(line.tokens.len())),
            Node::When(moment) => self.when(*moment, progress, then),
            Node::Past => self.past(progress, then),
            Node::Somewhere(inside) => self.somewhere(inside, progress, then),
            Node::Anything => self.anything(progress, then),
            Node::Set { field, value } => self.set(field, value, progress, then),
            Node::Capture { field, inside } => self.capture(field, inside, progress, then),
            Node::Slot { field, narrow } => self.slot_from_here_on(field, *narrow, progress, then),
        }
    }

    fn when(&mut self, moment: Moment, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        if moments::holds(moment, self.line, self.grammar.verb, progress.is_secret) {
            onward(self, Progress { is_of_the_moment: true, ..progress });
        }
    }

    fn past(&mut self, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let next = (progress.at..).find(|at| !self.line.is_noise(*at)).unwrap_or_default();
        let word = self.line.word(next);
        if !word.ends_with("ing") && !word.ends_with('s') {
            onward(self, progress);
        }
    }

    /// Matches the nodes at the first place where they do and are not denied, and takes no token.
    fn somewhere(&mut self, nodes: &[Node], progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let line = self.line;
        if self.is_lenient || line.is_long() || progress.told_from.is_some() {
            return;
        }
        let expected = self.expected.len();
        let mut has_matched = false;
        for at in (0..line.tokens.len()).filter(|at| *at == 0 || !line.is_noise(at - 1)) {
            let is_denied = (at.saturating_sub(2)..at)
                .any(|before| ["not", "never"].contains(&line.word(before)));
            if has_matched || is_denied {
                continue;
            }
            self.run(nodes, progress.moved_to(at, 0), &mut |this, later| {
                let first = (at..later.at).find(|at| !line.is_noise(*at)).unwrap_or(later.at);
                if (first..later.at).any(|at| [".", "!", "?"].contains(&line.word(at))) {
                    return;
                }
                has_matched = true;
                let Progress { is_doubtful, is_secret, .. } = later;
                // Its words are paid for again by whatever takes them.
                let cost = progress.cost + (later.cost - progress.cost).div_ceil(3);
                onward(
                    this,
                    Progress { cost, is_doubtful, is_secret, is_of_the_moment: true, ..progress },
                );
            });
        }
        self.expected.truncate(expected);
    }

    /// Matches the nodes from none up to so many times.
    pub(super) fn repeat(
        &mut self,
        nodes: &[Node],
        times: u8,
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) {
        onward(self, progress);
        if times > 0 {
            self.run(nodes, progress, &mut |this, later| {
                this.repeat(nodes, times - 1, later, onward)
            });
        }
    }

    /// Matches from none up to so many of the verb's keys.
    pub(super) fn keys(&mut self, times: u8, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        onward(self, progress);
        if times == 0 {
            return;
        }
        for key in &self.grammar.keys {
            self.run(key, progress, &mut |this, later| this.keys(times - 1, later, onward));
        }
    }

    /// The first token that `is_wanted`, past whatever may be passed over.
    fn word(
        &mut self,
        is_wanted: impl Fn(usize) -> bool,
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) {
        let candidates = successors(Some(progress), |progress| self.pass_over(*progress));
        let found = candidates.take(LONGEST_GAP).find(|progress| is_wanted(progress.at));
        if let Some(found) = found {
            onward(self, found.past_own_word());
        }
    }

    /// Up to four words that are neither a hedge nor a name.
    fn anything(&mut self, progress: Progress, onward: Onward<'_, 'a, 'b>) {
        let line = self.line;
        let is_plain = |at: &usize| {
            !line.is_a_hedge(*at)
                && !line.is_a_name(*at)
                && !line.is_reporting(*at)
                && line.word(*at) != "s"
        };
        let most = (progress.at..line.tokens.len()).take(4).take_while(is_plain).count();
        for count in 0..=most {
            onward(self, progress.moved_to(progress.at + count, count as u32 * cost::ANYTHING));
        }
    }

    /// Fills a field with the phrasing's own value, and takes no token.
    fn set(
        &mut self,
        field: &'static str,
        value: &str,
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) {
        let value = match (value, self.line.me) {
            ("$me", Some(me)) => me.name(),
            ("$me", None) => return,
            _ => value,
        };
        let value = value.replace('_', " ");
        let at = progress.at;
        self.fill(Filled { field, value, from: at, to: at, ..Filled::default() }, progress, onward);
    }

    /// Fills a field with the words that `inside` matches.
    fn capture(
        &mut self,
        field: &'static str,
        inside: &[Node],
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) {
        self.run(inside, progress, &mut |this, later| {
            if let Some(from) = (progress.at..later.at).find(|at| later.is_own_word(*at)) {
                let filled =
                    Filled { field, from, to: later.at, is_free: true, ..Filled::default() };
                this.fill(filled, later, onward);
            }
        });
    }

    /// A slot may start at the next token, or past whatever may be passed over.
    fn slot_from_here_on(
        &mut self,
        field: &'static str,
        narrow: Narrow,
        progress: Progress,
        onward: Onward<'_, 'a, 'b>,
    ) {
        let starts = successors(Some(progress), |progress| self.pass_over(*progress));
        for start in Vec::from_iter(starts.take(8)) {
            let may_start_later = self.slot(field, narrow, start, onward);
            if !may_start_later {
                break;
            }
        }
    }

    /// Past noise, or else past a word that is not understood.
    fn pass_over(&self, progress: Progress) -> Option<Progress> {
        if self.line.is_noise(progress.at) {
            Some(progress.moved_to(progress.at + 1, 0))
        } else {
            self.skip(progress)
        }
    }

    /// Past a word that is not understood. A hedge or a name is never skipped.
    pub(super) fn skip(&self, progress: Progress) -> Option<Progress> {
        let at = progress.at;
        let may_skip = self.is_lenient
            && !progress.is_a_guess
            && progress.skipped < MOST_SKIPPED
            && !progress.follows_text
            && progress.cost + cost::SKIPPED <= self.ceiling
            && at < self.line.tokens.len()
            && !self.line.is_a_hedge(at)
            && !self.line.is_a_name(at);
        may_skip.then(|| Progress {
            is_doubtful: true,
            skipped: progress.skipped + 1,
            unread: progress.unread.or(Some(at)),
            ..progress.moved_to(at + 1, cost::SKIPPED)
        })
    }
}

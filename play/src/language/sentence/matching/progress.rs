//! What a phrasing has matched so far.

use crate::language::Verb;
use crate::language::sentence::cost;
use crate::language::sentence::filling::Extras;

/// A field's value, and the tokens that it came from.
#[derive(Clone, Debug, Default)]
pub struct Filled {
    pub field: &'static str,
    /// Empty where it is the tokens as they stand.
    pub value: String,
    pub from: usize,
    pub to: usize,
    pub is_free: bool,
    pub extras: Extras,
}

/// How far a phrasing has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The next token.
    pub(super) at: usize,
    pub cost: u32,
    pub is_doubtful: bool,
    pub is_secret: bool,
    /// The first word of the phrasing itself that the line has.
    pub first_word: Option<usize>,
    /// A bit for each of the first 64 tokens that was a word of the phrasing.
    pub(super) own_words: u64,
    /// The first that was passed over.
    pub unread: Option<usize>,
    pub(super) skipped: u8,
    /// A guess that passes over words as well would be two guesses.
    pub is_a_guess: bool,
    /// It fits only because of how things stand.
    pub is_of_the_moment: bool,
    /// The first token of any that the move does without, and that are narrated.
    pub told_from: Option<usize>,
    /// Free words have just been taken, and they could have taken the next one too.
    pub(super) follows_text: bool,
    /// Prose has just been taken, and keeps even its small words.
    pub(super) follows_prose: bool,
}

impl Progress {
    /// Whether this token was a word of the phrasing itself.
    pub fn is_own_word(&self, at: usize) -> bool {
        at < 64 && self.own_words >> at & 1 == 1
    }

    /// Takes the next token as a word of the phrasing.
    pub(super) fn past_own_word(self) -> Self {
        Self {
            at: self.at + 1,
            first_word: self.first_word.or(Some(self.at)),
            own_words: self.own_words | 1u64.checked_shl(self.at as u32).unwrap_or(0),
            follows_text: false,
            follows_prose: false,
            ..self
        }
    }

    /// Goes on to a later token, at a cost.
    pub(super) fn moved_to(self, at: usize, cost: u32) -> Self {
        Self { at, cost: self.cost + cost, ..self }
    }

    /// Goes on to a later token, and leaves those between to be narrated.
    pub(super) fn telling(self, to: usize) -> Self {
        let told_from = self.told_from.or((to > self.at).then_some(self.at));
        Self { told_from, ..self.moved_to(to, (to - self.at) as u32 * cost::TOLD) }
    }

    pub(super) fn doubtful_if(self, is_doubtful: bool) -> Self {
        Self { is_doubtful: self.is_doubtful || is_doubtful, ..self }
    }
}

/// A phrasing that has matched the whole line.
#[derive(Clone)]
pub struct Match {
    pub verb: &'static Verb,
    pub fields: Vec<Filled>,
    pub progress: Progress,
}

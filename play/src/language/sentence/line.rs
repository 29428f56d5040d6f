//! A line that is being read: its tokens, and what the table has by those names.

use super::nouns::{self, Fit, Mention, Phrase};
use super::phrasing::{Grammar, WordId};
use super::tokens::{Token, stem, tokens};
use crate::language::Viewpoint;
use garou_rules::model::{Kind, Named, Problem, Rule};
use garou_rules::names::{fold, words};
use garou_rules::queries::ProblemQueries;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use std::cell::OnceCell;

/// Only this many tokens at each end are read as anything but free words, so that a long line costs no more to match.
pub const HEAD: usize = 40;
pub const TAIL: usize = 16;

#[derive(Clone, Copy)]
pub enum Phrases {
    Problems,
    Traits,
    Seats,
    Events,
    Rules,
    Fixes,
}

pub struct Line<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub reader: Reader<'a>,
    pub viewpoint: Viewpoint<'a>,
    pub grammar: &'static Grammar,
    /// Whom "I" stands for.
    pub me: Option<CardRef<'a>>,
    /// For each token, the ways that a phrasing could write it.
    pub stems: Vec<Vec<String>>,
    /// For each token, those of its stems that the grammar has.
    ids: Vec<Vec<WordId>>,
    /// For each of the grammar's words.
    has_word: Vec<bool>,
    monster: Vec<String>,
    cards: Vec<Vec<Mention<CardRef<'a>>>>,
    phrases: [OnceCell<Vec<Phrase>>; 6],
}

impl<'a> Line<'a> {
    pub fn new(
        text: &'a str,
        viewpoint: Viewpoint<'a>,
        reader: Reader<'a>,
        me: Option<CardRef<'a>>,
    ) -> Self {
        let tokens = tokens(text);
        let grammar = Grammar::of(viewpoint.catalogue);
        let named = &viewpoint.pack.words;
        let reach =
            Vec::from_iter((0..tokens.len()).filter(|at| *at < HEAD || at + TAIL >= tokens.len()));
        let mut stems = vec![Vec::new(); tokens.len()];
        let mut ids = vec![Vec::new(); tokens.len()];
        for &at in &reach {
            stems[at] = tokens[at].stems();
            ids[at] = stems[at].iter().filter_map(|stem| grammar.id(stem)).collect();
        }
        let mut has_word = vec![false; grammar.word_count()];
        for id in ids.iter().flatten() {
            has_word[usize::from(*id)] = true;
        }

        let cards = nouns::cards(reader, &tokens, &reach, |at| ids[at].is_empty());
        let folded = fold(&format!("{} {} wolf werewolf monster beast", named.monster, named.wolf));
        let monster = words(&folded).map(stem).collect();
        Self {
            text,
            tokens,
            reader,
            viewpoint,
            grammar,
            me,
            stems,
            ids,
            has_word,
            monster,
            cards,
            phrases: Default::default(),
        }
    }

    /// It is prose, or a verb and its prose, and no guess at anything else is worth its cost.
    pub fn is_long(&self) -> bool {
        self.tokens.len() > HEAD + TAIL
    }

    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    /// Less any marks.
    pub fn words(&self, from: usize, to: usize) -> Vec<&str> {
        self.tokens[from..to]
            .iter()
            .filter(|token| !token.is_a_mark)
            .map(|token| &*token.word)
            .collect()
    }

    pub fn raw(&self, from: usize, to: usize) -> &'a str {
        &self.text[self.tokens[from].start..self.tokens[to - 1].end]
    }

    pub fn is_one_of(&self, at: usize, words: &[WordId]) -> bool {
        self.ids.get(at).is_some_and(|ids| ids.iter().any(|id| words.contains(id)))
    }

    pub fn has_one_of(&self, words: &[WordId]) -> bool {
        words.iter().any(|id| self.has_word[usize::from(*id)])
    }

    pub fn is_a_form_of(&self, at: usize, bases: &[&str]) -> bool {
        let Some(stems) = self.stems.get(at) else { return false };
        if self.is_a_mark(at) {
            return false;
        }
        // Stemming is dear, and a base form keeps its first letter.
        let may_be = |base: &str| stems.iter().any(|own| own.bytes().next() == base.bytes().next());
        bases.iter().any(|base| may_be(base) && stems.contains(&stem(base)))
    }

    pub fn is_a_mark(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_a_mark)
    }

    pub fn is_noise(&self, at: usize) -> bool {
        self.is_a_mark(at) || self.is_one_of(at, &self.grammar.noise)
    }

    pub fn is_a_hedge(&self, at: usize) -> bool {
        self.is_one_of(at, &self.grammar.hedges)
    }

    /// "Can you ...?" is an order.
    pub fn is_polite(&self) -> bool {
        ["can", "could", "would", "will", "may"].contains(&self.word(0))
            && ["you", "i", "we"].contains(&self.word(1))
    }

    pub fn is_a_question(&self) -> bool {
        let is_inverted =
            ["is", "are", "was", "were", "does", "did", "has"].contains(&self.word(0));
        !self.is_polite()
            && (is_inverted || self.tokens.last().is_some_and(|last| last.word == "?"))
    }

    pub fn is_the_monster(&self, at: usize) -> bool {
        self.stems.get(at).is_some_and(|stems| stems.iter().any(|stem| self.monster.contains(stem)))
    }

    /// With no kinds, any card. A name that fits well hides one that fits worse.
    pub fn cards(&self, at: usize, kinds: &[Kind]) -> Vec<Mention<CardRef<'a>>> {
        let is_wanted = |card: &&Mention<CardRef>| {
            card.what.is_among(kinds)
                && (card.fit == Fit::Whole
                    || !kinds.is_empty()
                    || nouns::is_a_noun(card.what.kind()))
        };
        let wanted = || self.cards.get(at).into_iter().flatten().filter(is_wanted);
        let is_best = |card: &&Mention<CardRef>| {
            wanted().all(|other| other.end != card.end || other.fit >= card.fit)
        };
        let mut best = Vec::from_iter(wanted().filter(is_best).copied());
        best.dedup_by(|card, other| card.end == other.end && card.what.name() == other.what.name());
        best
    }

    /// The table's names of one sort that the line could have.
    pub fn phrases(&self, which: Phrases) -> &[Phrase] {
        self.phrases[which as usize]
            .get_or_init(|| Phrase::among(self.names(which).into_iter(), &self.stems))
    }

    /// Each name, with the value that it gives a field. Only a seat has other names than its own.
    fn names(&self, which: Phrases) -> Vec<(&'a str, String)> {
        let reader = self.reader;
        let own = |name: &'a str| (name, name.to_owned());
        match which {
            Phrases::Problems => {
                let problems = reader.table.all::<Problem>();
                let listed = problems.filter(|(id, (), problem)| reader.is_listed(*id, problem));
                listed.map(|(.., problem)| own(&problem.name)).collect()
            }
            Phrases::Traits => {
                reader.pcs().flat_map(|(_, pc)| &pc.traits).map(|name| own(name)).collect()
            }
            Phrases::Events => {
                reader.events().filter_map(|(_, event)| event.causes.called()).map(own).collect()
            }
            Phrases::Rules => Rule::ALL.iter().map(|rule| own(rule.name())).collect(),
            Phrases::Fixes => reader.open_fixes().map(|(_, fix)| own(&fix.text)).collect(),
            Phrases::Seats => {
                let seats = reader.seats().map(|seat| (reader.seat_name(seat), seat));
                let played = reader.pcs().filter_map(|(card, pc)| Some((card.name(), pc.player?)));
                let gm = reader.gm().map(|gm| ("GM", gm));
                let names = seats.chain(played).chain(gm);
                names.map(|(name, seat)| (name, reader.seat_name(seat).to_owned())).collect()
            }
        }
    }

    pub fn phrases_at(&self, at: usize, which: Phrases) -> Vec<Mention<&str>> {
        Phrase::mentions(self.phrases(which), &self.tokens, &self.stems, at)
    }
}

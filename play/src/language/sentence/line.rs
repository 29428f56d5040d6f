//! A line that is being read: its tokens, and what the table has by those names.

use super::lexicon;
use super::nouns::{self, Fit, Mention, Phrase};
use super::phrasing::{Grammar, WordId};
use super::tokens::{Token, stem, tokens};
use crate::language::Viewpoint;
use garou_protocol::Entry;
use garou_rules::model::{Card, CardId, Kind, Layer, Named, Problem, Rule};
use garou_rules::names::{fold, words};
use garou_rules::queries::ProblemQueries;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// Only this many tokens at each end are read as anything but free words, so that a long line costs no more to match.
pub const HEAD: usize = 44;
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

/// What a line is read against, besides the table.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Whom "I" stands for.
    pub me: Option<CardRef<'a>>,
    /// The newest entries of the log as this seat reads it, newest first.
    pub recent: &'a dyn Fn() -> Vec<Entry>,
}

impl Context<'_> {
    pub const NONE: Self = Self { me: None, recent: &Vec::new };
}

/// How a clause lies in its line.
#[derive(Clone)]
pub struct Part<'a> {
    pub whole: &'a Line<'a>,
    /// Its first token there.
    pub start: usize,
    /// That of the clause before, where it has none of its own.
    pub subject: Option<CardRef<'a>>,
    /// The verb of the clause before.
    pub follows: &'static str,
    pub continues_a_list: bool,
}

/// What is looked up once for a line and all its clauses, and only if it is needed.
#[derive(Default)]
struct Looked {
    phrases: [OnceCell<Vec<Phrase>>; 6],
    recent: OnceCell<Vec<Entry>>,
}

#[derive(Clone)]
pub struct Line<'a> {
    /// All that was typed, even where this is one clause of it.
    pub text: &'a str,
    pub part: Option<Part<'a>>,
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
    monster: Rc<[String]>,
    cards: Vec<Vec<Mention<CardRef<'a>>>>,
    log: &'a dyn Fn() -> Vec<Entry>,
    looked: Rc<Looked>,
}

fn reach(count: usize) -> Vec<usize> {
    (0..count).filter(|at| *at < HEAD || at + TAIL >= count).collect()
}

fn words_had(grammar: &Grammar, ids: &[Vec<WordId>]) -> Vec<bool> {
    let mut has_word = vec![false; grammar.word_count()];
    for id in ids.iter().flatten() {
        has_word[usize::from(*id)] = true;
    }
    has_word
}

impl<'a> Line<'a> {
    pub fn new(
        text: &'a str,
        viewpoint: Viewpoint<'a>,
        reader: Reader<'a>,
        context: Context<'a>,
    ) -> Self {
        let line = Self::of(text, tokens(text), viewpoint, reader, context);
        let Some(at) = (0..line.tokens.len()).find(|at| line.lacks_its_apostrophe(*at)) else {
            return line;
        };
        let mut tokens = line.tokens;
        let name = &mut tokens[at];
        name.word.pop();
        name.end -= 1;
        let ending = Token {
            word: "s".into(),
            is_a_mark: false,
            is_an_ending: true,
            start: name.end,
            end: name.end + 1,
        };
        tokens.insert(at + 1, ending);
        Self::of(text, tokens, viewpoint, reader, context)
    }

    /// "Gaspards daughter".
    fn lacks_its_apostrophe(&self, at: usize) -> bool {
        let Some(name) = self.word(at).strip_suffix('s') else { return false };
        let is_its_owner = |card: &Mention<CardRef>| {
            card.fit == Fit::Typo && words(&fold(card.what.name())).any(|word| word == name)
        };
        self.raw(at, at + 1).ends_with('s') && self.cards(at, Kind::PEOPLE).iter().any(is_its_owner)
    }

    fn of(
        text: &'a str,
        tokens: Vec<Token>,
        viewpoint: Viewpoint<'a>,
        reader: Reader<'a>,
        context: Context<'a>,
    ) -> Self {
        let grammar = Grammar::of(viewpoint.catalogue);
        let named = &viewpoint.pack.words;
        let reach = reach(tokens.len());
        let mut stems = vec![Vec::new(); tokens.len()];
        let mut ids = vec![Vec::new(); tokens.len()];
        for &at in &reach {
            stems[at] = tokens[at].stems();
            ids[at] = stems[at].iter().filter_map(|stem| grammar.id(stem)).collect();
        }

        let names = reader.layers().flat_map(|records| records.names::<Card>());
        let is_unknown =
            |at: usize| ids[at].is_empty() || lexicon::kind_of(&tokens[at].word).is_some();
        let mut cards = nouns::cards(names, |id| reader.card(id), &tokens, &reach, is_unknown);
        // "Town" is no slip for Torn-Ear.
        for at in reach.iter().copied().filter(|at| lexicon::kind_of(&tokens[*at].word).is_some()) {
            cards[at].retain(|card| card.fit != Fit::Typo || card.what.layer != Layer::Table);
        }
        let folded = fold(&format!(
            "{} {} wolf werewolf monster beast lycanthrope creature",
            named.monster, named.wolf
        ));
        Self {
            text,
            part: None,
            tokens,
            reader,
            viewpoint,
            grammar,
            me: context.me,
            stems,
            has_word: words_had(grammar, &ids),
            ids,
            monster: words(&folded).map(stem).collect(),
            cards,
            log: context.recent,
            looked: Rc::default(),
        }
    }

    /// The same line, at a table that also has these cards.
    pub fn with(&self, newcomers: &'a [Card]) -> Self {
        let mut line = self.clone();
        let card = |index: usize| {
            let id = CardId::new(Layer::Table, u32::MAX - index as u32);
            Some(CardRef { id, layer: Layer::Table, card: &newcomers[index] })
        };
        let folded = Vec::from_iter(newcomers.iter().map(|card| fold(&card.name)));
        let names = folded.iter().map(String::as_str).zip(0..);
        let found = nouns::cards(names, card, &self.tokens, &reach(self.tokens.len()), |_| true);
        for (known, new) in line.cards.iter_mut().zip(found) {
            known.extend(new.into_iter().filter(|mention| mention.fit != Fit::Typo));
        }
        line.me =
            newcomers.iter().position(|card| card.kind == Kind::Pc).and_then(card).or(self.me);
        line
    }

    /// Some of its tokens, as a line of their own.
    pub fn window(&self, tokens: Range<usize>, part: Part<'a>, me: Option<CardRef<'a>>) -> Self {
        let within = |mentions: &Vec<Mention<CardRef<'a>>>| {
            let inside = mentions.iter().filter(|mention| mention.end <= tokens.end);
            inside.map(|mention| Mention { end: mention.end - tokens.start, ..*mention }).collect()
        };
        Self {
            part: Some(part),
            me,
            tokens: self.tokens[tokens.clone()].to_vec(),
            stems: self.stems[tokens.clone()].to_vec(),
            ids: self.ids[tokens.clone()].to_vec(),
            has_word: words_had(self.grammar, &self.ids[tokens.clone()]),
            cards: self.cards[tokens.clone()].iter().map(within).collect(),
            monster: self.monster.clone(),
            looked: self.looked.clone(),
            ..*self
        }
    }

    pub fn whole(&self) -> &Self {
        self.part.as_ref().map_or(self, |part| part.whole)
    }

    /// Its tokens among those of the whole line.
    pub fn span(&self) -> Range<usize> {
        let start = self.part.as_ref().map_or(0, |part| part.start);
        start..start + self.tokens.len()
    }

    pub fn is_last(&self) -> bool {
        let whole = self.whole();
        (self.span().end..whole.tokens.len()).all(|at| whole.is_a_mark(at))
    }

    /// Its words as they were typed, with the marks that end them.
    pub fn said(&self) -> &'a str {
        self.whole().said_in(self.span())
    }

    pub fn said_in(&self, tokens: Range<usize>) -> &'a str {
        let is_a_stop = |at: &usize| [".", "!", "?", ")"].contains(&self.word(*at));
        let end = tokens.end + (tokens.end..).take_while(is_a_stop).count();
        let leads_in = |at: usize| {
            (self.is_noise(at) && !self.tokens[at].is_a_quote())
                || ["and", "but", "so"].contains(&self.word(at))
        };
        let first =
            tokens.start - usize::from(tokens.start > 0 && self.word(tokens.start - 1) == "(");
        let from = if (0..first).all(leads_in) { 0 } else { self.tokens[first].start };
        let to = if end == self.tokens.len() { self.text.len() } else { self.tokens[end - 1].end };
        self.text[from..to].trim()
    }

    pub fn recent(&self) -> &[Entry] {
        self.looked.recent.get_or_init(self.log)
    }

    pub fn add(&mut self, at: usize, mention: Mention<CardRef<'a>>) {
        self.cards[at].push(mention);
    }

    /// The cards of these kinds that it surely speaks of, in order.
    pub fn named(&self, kinds: &[Kind]) -> impl Iterator<Item = CardRef<'a>> {
        let mentions = (0..self.tokens.len()).flat_map(|at| self.cards(at, kinds));
        mentions.filter(|mention| mention.fit.is_sure()).map(|mention| mention.what)
    }

    /// Whether a card's name starts here, and not just a pronoun or a slip.
    pub fn is_a_name(&self, at: usize) -> bool {
        self.cards(at, &[]).iter().any(|card| card.fit <= Fit::Part)
    }

    pub fn is_in_the_grammar(&self, at: usize) -> bool {
        self.ids.get(at).is_some_and(|ids| !ids.is_empty())
    }

    /// What follows such a word is told of, or wished for, and does not happen.
    pub fn is_reporting(&self, at: usize) -> bool {
        self.is_one_of(at, &self.grammar.reporting)
    }

    /// "Slowly" changes nothing that the table keeps.
    fn is_an_adverb(&self, at: usize) -> bool {
        let word = self.word(at);
        word.len() > 5
            && word.ends_with("ly")
            && !self.is_in_the_grammar(at)
            && self.cards[at].is_empty()
            && self.raw(at, at + 1) == word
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
        self.is_a_mark(at) || self.is_one_of(at, &self.grammar.noise) || self.is_an_adverb(at)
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
        let is_inverted = ["is", "are", "was", "were", "does", "did", "has"]
            .contains(&self.word(0))
            || (self.word(0) == "do" && ["i", "we"].contains(&self.word(1)));
        !self.is_polite() && (is_inverted || self.said().ends_with('?'))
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
        self.looked.phrases[which as usize]
            .get_or_init(|| Phrase::among(self.names(which).into_iter(), &self.whole().stems))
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
                let has_a_pc = reader.pcs_of(self.viewpoint.seat).next().is_some();
                let pcs = reader
                    .pcs()
                    .filter(|(_, pc)| !has_a_pc || pc.player == Some(self.viewpoint.seat));
                pcs.flat_map(|(_, pc)| &pc.traits).map(|name| own(name)).collect()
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

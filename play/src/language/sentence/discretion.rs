//! Whether a sentence of the GM's is about something that the table does not know.

use super::clause::Clause;
use super::lexicon::is_among;
use super::line::Line;
use super::matching::{Filled, Match};
use super::nouns::{Fit, Mention, is_telling};
use super::vocabulary::{HUSHED, UNMASKING};
use crate::language::Takes;
use crate::language::parse::ParsedLine;
use garou_rules::model::{Card, CardId, Identity, Kind, Layer};
use garou_rules::names::{fold, words};
use garou_rules::queries::{CardQueries, CardRef};
use std::collections::HashMap;

/// What a line names anywhere in it, however long it is.
pub struct Discretion<'a, 'b> {
    line: &'b Line<'a>,
    /// The tokens that are a word of a hidden card's name, and of no public card's.
    hidden: Vec<usize>,
    /// It names a masked monster, and also who that is.
    has_both_halves: bool,
    has_a_monster: bool,
    /// It names somebody who could be one.
    has_a_suspect: bool,
    pub has_a_masked_monster: bool,
}

/// Each word of a line, with the tokens that have it.
type Places<'b> = HashMap<&'b str, Vec<usize>>;

/// Each card that a line names, with the token at which its name starts.
type NamedCards<'a> = Vec<(usize, Mention<CardRef<'a>>)>;

impl<'a, 'b> Discretion<'a, 'b> {
    pub fn of(line: &'b Line<'a>) -> Self {
        let reader = line.reader;
        let mut places = Places::new();
        let mut named = NamedCards::new();
        for (at, token) in line.tokens.iter().enumerate() {
            if !token.is_a_mark {
                places.entry(&token.word).or_default().push(at);
            }
            // These stand for a card too seldom to make a line secret by themselves.
            if !["it", "its", "there"].contains(&line.word(at)) {
                named.extend(line.cards(at, &[]).into_iter().map(|mention| (at, mention)));
            }
        }
        let cards = || named.iter().map(|(_, mention)| mention.what);

        let has_a_word_of = |card: CardRef| {
            words(&fold(card.name())).any(|word| is_telling(word) && places.contains_key(word))
        };
        let is_meant =
            |id| reader.card(id).is_some_and(has_a_word_of) || cards().any(|card| card.id == id);
        let is_masked = |wolf: CardId| reader.table.get::<Identity>(wolf, ()).is_none();
        let mut identities =
            reader.screen().into_iter().flat_map(|screen| screen.all::<Identity>());
        let has_both_halves = identities.any(|(wolf, (), identity)| {
            is_masked(wolf) && is_meant(wolf) && is_meant(identity.person)
        });

        let has_a_masked_monster =
            cards().any(|card| card.kind() == Kind::Wolf && is_masked(card.id));
        let has_a_monster =
            has_a_masked_monster || (0..line.tokens.len()).any(|at| line.is_the_monster(at));
        let has_a_suspect = cards().any(|card| card.is_among(&[Kind::Npc, Kind::Family]));

        let hidden = hidden_tokens(line, &places, &named);
        Self { line, hidden, has_both_halves, has_a_monster, has_a_suspect, has_a_masked_monster }
    }

    /// Whether this reading of the line belongs behind the screen. `found` is the match of a line that is one clause.
    pub fn is_secret(&self, clauses: &[Clause], found: Option<&Match>) -> bool {
        let line = self.line;
        let steps = || clauses.iter().flat_map(|clause| &clause.steps);
        let is_harmless = |at: usize| found.is_some_and(|found| is_harmless(found, at));
        // In a story people hide all the time, and narration waits for a second Enter anyway.
        let is_a_story = clauses.iter().any(|clause| clause.is_told)
            || steps().all(|step| is_among("write outcome say", step.verb.name));
        let is_hushed = |at: usize| {
            let word = line.word(at);
            HUSHED.contains(&word) && !is_harmless(at) && !(is_a_story && word.starts_with("hid"))
        };
        let has_a_suspect =
            self.has_a_suspect || steps().any(|step| step.verb.makes == Some(Kind::Npc));
        let describes_them = self.has_a_suspect && steps().any(|step| step.verb.asserts);
        self.has_both_halves
            || self.hidden.iter().any(|at| !is_harmless(*at))
            || steps().any(|step| self.names_a_hidden_card(step))
            || (self.has_a_monster
                && (describes_them || (has_a_suspect && speaks_of_an_identity(line))))
            || (0..line.tokens.len()).any(is_hushed)
    }

    /// A new card's free words, where they speak of both a monster and a person, may tell who it is.
    pub fn needs_a_look(&self, step: &ParsedLine) -> bool {
        let has_words = step.fields.len() > 1;
        match step.verb.makes {
            Some(Kind::Wolf) => has_words && self.has_a_suspect,
            Some(_) => has_words && self.has_a_monster,
            None => false,
        }
    }

    fn names_a_hidden_card(&self, step: &ParsedLine) -> bool {
        let reader = self.line.reader;
        let is_hidden = |name: &str| {
            let name = fold(name);
            reader.screen().is_some_and(|screen| screen.named::<Card>(&name).next().is_some())
        };
        let cards = step
            .fields
            .iter()
            .filter(|(field, _)| matches!(step.verb.takes(field), Some(Takes::Card(_))));
        cards.flat_map(|(_, value)| value.split("; ")).any(is_hidden)
    }
}

/// Whether a reading takes this token only as a word of its phrasing, or as part of a known name.
fn is_harmless(found: &Match, at: usize) -> bool {
    let is_only_a_name = |filled: &Filled| {
        let takes_words = matches!(found.verb.takes(filled.field), Some(Takes::Name | Takes::Text));
        !filled.is_free
            && !takes_words
            && filled.extras.fields.is_empty()
            && filled.extras.newcomer.is_none()
    };
    let mut fields =
        found.fields.iter().filter(|filled| (filled.from..filled.to).contains(&at)).peekable();
    found.progress.told_from.is_none()
        && (fields.peek().is_some() || found.progress.is_own_word(at))
        && fields.all(is_only_a_name)
}

/// "Is the werewolf", "the beast is him", "turns into".
fn speaks_of_an_identity(line: &Line) -> bool {
    let is_a_monster =
        |at: usize| line.is_the_monster(at) || !line.cards(at, &[Kind::Wolf]).is_empty();
    let is_a_person = |at: usize| !line.cards(at, Kind::PEOPLE).is_empty();
    let equates = |at: usize| {
        let next = (at + 1..)
            .find(|at| {
                !line.is_noise(*at) && !is_among("one of our second other first", line.word(*at))
            })
            .unwrap_or(at);
        is_among("is was s are", line.word(at))
            && at > 0
            && !is_among("there here", line.word(at - 1))
            && (is_a_monster(next)
                || is_a_monster(next + 1)
                || (is_a_person(next) && (at.saturating_sub(3)..at).any(is_a_monster)))
    };
    let changes = |at: usize| {
        UNMASKING.contains(&line.word(at))
            || (line.word(at).starts_with("turn") && is_among("into out", line.word(at + 1)))
    };
    (0..line.tokens.len()).any(|at| equates(at) || changes(at))
}

fn hidden_tokens(line: &Line, places: &Places, named: &NamedCards) -> Vec<usize> {
    let reader = line.reader;
    let mut hidden = Vec::new();
    for (name, id) in reader.screen().into_iter().flat_map(|screen| screen.names::<Card>()) {
        let has_a_public_namesake = reader.table.named::<Card>(name).next().is_some();
        if !has_a_public_namesake && reader.card(id).is_some_and(|card| card.kind() != Kind::Lore) {
            hidden.extend(giveaways(name).filter_map(|word| places.get(word)).flatten());
        }
    }

    let is_public_in_full = |mention: &Mention<CardRef>| {
        mention.what.layer == Layer::Table && mention.fit == Fit::Whole
    };
    let public = Vec::from_iter(named.iter().filter(|(_, mention)| is_public_in_full(mention)));
    hidden.retain(|at| !public.iter().any(|(from, mention)| (*from..mention.end).contains(at)));

    // A mistyped name would be put right, and then be in the act.
    let by_name =
        named.iter().filter(|(_, mention)| !matches!(mention.fit, Fit::Pronoun | Fit::Likely));
    for (at, Mention { end, what: card, .. }) in by_name {
        let is_part_of_a_public_name = || {
            public
                .iter()
                .any(|(_, twin)| twin.end >= *end && twin.what.name().contains(card.name()))
        };
        if card.layer != Layer::Table && card.kind() != Kind::Lore && !is_part_of_a_public_name() {
            hidden.push(*at);
        }
    }
    hidden
}

/// The words that would give a name away: its telling ones, or if it has none, all but "the".
fn giveaways(name: &str) -> impl Iterator<Item = &str> {
    let has_none = !words(name).any(is_telling);
    words(name).filter(move |word| is_telling(word) || (has_none && *word != "the"))
}

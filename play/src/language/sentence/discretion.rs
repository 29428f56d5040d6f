//! Whether a sentence of the GM's is about something that the table does not know.

use super::line::Line;
use super::matching::Match;
use super::nouns::{Fit, Mention, is_telling};
use super::vocabulary::{HUSHED, UNMASKING};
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
    /// It names a monster, and somebody who could be one.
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
            named.extend(line.cards(at, &[]).into_iter().map(|mention| (at, mention)));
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
        let has_a_suspect =
            has_a_monster && cards().any(|card| card.is_among(&[Kind::Npc, Kind::Family]));

        let hidden = hidden_tokens(line, &places, &named);
        Self { line, hidden, has_both_halves, has_a_suspect, has_a_masked_monster }
    }

    /// Whether this reading of the line belongs behind the screen.
    pub fn is_secret(&self, found: &Match) -> bool {
        let line = self.line;
        let speaks_of_unmasking =
            || line.tokens.iter().any(|token| UNMASKING.contains(&&*token.word));
        let is_hushed = |at: usize| HUSHED.contains(&line.word(at)) && !self.is_harmless(found, at);
        self.has_both_halves
            || self.hidden.iter().any(|at| !self.is_harmless(found, *at))
            || (self.has_a_suspect && (found.verb.asserts || speaks_of_unmasking()))
            || (0..line.tokens.len()).any(is_hushed)
    }

    /// Whether a reading takes this token as a word of its phrasing, or as part of a public name.
    fn is_harmless(&self, found: &Match, at: usize) -> bool {
        let Some(filled) =
            found.fields.iter().find(|filled| (filled.from..filled.to).contains(&at))
        else {
            return found.progress.is_own_word(at);
        };
        let screen = self.line.reader.screen();
        let is_hidden =
            |name| screen.is_some_and(|screen| screen.named::<Card>(&fold(name)).next().is_some());
        !filled.is_free && !filled.value.split("; ").any(is_hidden)
    }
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
    for (at, Mention { end, what: card, .. }) in named {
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

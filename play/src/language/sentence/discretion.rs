//! Whether a sentence of the GM's is about something that the table does not know.

use super::line::Line;
use super::matching::Match;
use super::nouns::Fit;
use super::vocabulary::{HUSHED, SMALL, UNMASKING};
use crate::language::mentions::TITLES;
use garou_rules::model::{Card, CardId, Identity, Kind, Layer};
use garou_rules::names::{fold, words};
use garou_rules::queries::CardQueries;
use std::collections::HashMap;

/// What a line names anywhere in it, however long it is.
pub struct Named<'a, 'b> {
    line: &'b Line<'a>,
    /// The tokens that are a word of a hidden card's name, and of no public card's.
    hidden: Vec<usize>,
    has_both_halves: bool,
    has_a_suspect: bool,
    pub has_a_masked_monster: bool,
}

impl<'a, 'b> Named<'a, 'b> {
    pub fn in_line(line: &'b Line<'a>) -> Self {
        let reader = line.reader;
        let mut places = HashMap::<&str, Vec<usize>>::new();
        for (at, token) in line.tokens.iter().enumerate().filter(|(_, token)| !token.is_a_mark) {
            places.entry(&token.word).or_default().push(at);
        }
        let telling = |name| {
            let is_all_small =
                words(name).all(|word| SMALL.contains(&word) || TITLES.contains(&word));
            words(name).filter(move |word| {
                (is_all_small && *word != "the") || !(SMALL.contains(word) || TITLES.contains(word))
            })
        };
        let is_named = |card: CardId| {
            reader.card(card).is_some_and(|card| {
                words(&fold(card.name())).any(|word| {
                    !SMALL.contains(&word) && !TITLES.contains(&word) && places.contains_key(word)
                })
            })
        };
        let near = || {
            (0..line.tokens.len())
                .flat_map(|at| line.cards(at, &[]).into_iter().map(move |one| (at, one)))
        };
        let mut hidden = Vec::new();
        for (name, id) in reader.screen().into_iter().flat_map(|screen| screen.names::<Card>()) {
            if reader.table.named::<Card>(name).next().is_none()
                && reader.card(id).is_some_and(|card| card.kind() != Kind::Lore)
            {
                hidden.extend(telling(name).filter_map(|word| places.get(word)).flatten());
            }
        }
        let public = Vec::from_iter(
            near().filter(|(_, one)| one.what.layer == Layer::Table && one.fit == Fit::Whole),
        );
        hidden.retain(|at| !public.iter().any(|(from, one)| (*from..one.end).contains(at)));
        // A mistyped name would be put right, and then be in the act.
        hidden.extend(
            near()
                .filter(|(_, one)| {
                    one.what.layer != Layer::Table
                        && one.what.kind() != Kind::Lore
                        && !public.iter().any(|(_, twin)| {
                            twin.end >= one.end && twin.what.name().contains(one.what.name())
                        })
                })
                .map(|(at, _)| at),
        );
        let is_masked = |wolf: CardId| reader.table.get::<Identity>(wolf, ()).is_none();
        let is_meant = |card| is_named(card) || near().any(|(_, one)| one.what.id == card);
        let mut identities =
            reader.screen().into_iter().flat_map(|screen| screen.all::<Identity>());
        let has_both_halves = identities.any(|(wolf, (), identity)| {
            is_masked(wolf) && is_meant(wolf) && is_meant(identity.person)
        });
        let has_a_masked_monster =
            near().any(|(_, one)| one.what.kind() == Kind::Wolf && is_masked(one.what.id));
        let has_a_monster =
            has_a_masked_monster || (0..line.tokens.len()).any(|at| line.is_the_monster(at));
        let has_a_suspect =
            has_a_monster && near().any(|(_, one)| one.what.is_among(&[Kind::Npc, Kind::Family]));
        Self { line, hidden, has_both_halves, has_a_suspect, has_a_masked_monster }
    }

    /// Whether this reading of the line belongs behind the screen.
    pub fn is_secret(&self, found: &Match) -> bool {
        let line = self.line;
        let has =
            |words: &[&str]| self.line.tokens.iter().any(|token| words.contains(&&*token.word));
        let is_hidden = |name: &str| {
            name.split("; ").any(|one| {
                line.reader
                    .screen()
                    .is_some_and(|screen| screen.named::<Card>(&fold(one)).next().is_some())
            })
        };
        let is_accounted_for = |at: &usize| {
            let filled = found.fields.iter().find(|one| (one.from..one.to).contains(at));
            filled.map_or(*at < 64 && found.how.own_words >> at & 1 == 1, |one| {
                !one.is_free && !is_hidden(&one.value)
            })
        };
        let is_hushed = |at: usize| HUSHED.contains(&line.word(at)) && !is_accounted_for(&at);
        self.has_both_halves
            || !self.hidden.iter().all(is_accounted_for)
            || (self.has_a_suspect && (found.verb.asserts || has(&UNMASKING)))
            || (0..line.tokens.len()).any(is_hushed)
    }
}

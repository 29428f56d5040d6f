//! The cards and the time that a piece of prose speaks of.

use crate::language::spoken;
use garou_rules::model::{Card, Hours, Kind, Time};
use garou_rules::names::{self, fold};
use garou_rules::queries::{CardQueries, CardRef};
use garou_rules::table::Reader;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// These start many names, and on their own mean nobody in particular.
pub const TITLES: [&str; 14] = [
    "the", "father", "mother", "brother", "sister", "madame", "monsieur", "miss", "doctor", "old",
    "young", "little", "great", "saint",
];

/// Each card that the text names, in full or by a word that is that card's alone, with the place of that word.
pub fn cards_named_in<'a>(
    reader: Reader<'a>,
    text: &[&str],
    kinds: &[Kind],
) -> Vec<(usize, CardRef<'a>)> {
    // Collected backwards, so that a word's first place is the one that stays.
    let places: HashMap<&str, usize> =
        text.iter().enumerate().rev().map(|(at, word)| (*word, at)).collect();
    let mut named = Vec::new();
    let mut named_by_a_word = BTreeMap::<usize, Vec<CardRef>>::new();
    for (name, id) in reader.layers().flat_map(|records| records.names::<Card>()) {
        let telling = || names::words(name).filter(|word| !TITLES.contains(word));
        let Some(&first) = telling().find_map(|word| places.get(word)) else { continue };
        let Some(card) = reader.card(id).filter(|card| card.is_among(kinds)) else { continue };
        let last_word = telling().last().filter(|last| last.len() > 2);
        if telling().all(|word| places.contains_key(word)) {
            named.push((first, card));
        } else if let Some(&at) = last_word.and_then(|last| places.get(last)) {
            named_by_a_word.entry(at).or_default().push(card);
        } else if text[first].len() > 3 && card.is_among(Kind::MORTALS) {
            named_by_a_word.entry(first).or_default().push(card);
        }
    }

    let has_word = |card: CardRef, word| names::words(&fold(card.name())).any(|own| own == word);
    named_by_a_word.retain(|at, cards| {
        cards.len() == 1 && !named.iter().any(|(_, in_full)| has_word(*in_full, text[*at]))
    });
    named.extend(named_by_a_word.into_iter().map(|(at, cards)| (at, cards[0])));
    named.sort_by_key(|(at, _)| *at);
    named
}

/// "at 22:00", "around ten", "by half past nine", with where in the text that is said.
pub fn time_named_in(text: &str, hours: &Hours) -> Option<(Time, Range<usize>)> {
    let lowered = text.to_ascii_lowercase();
    let words = Vec::from_iter(lowered.split([' ', '\'']));
    let offset = |word: usize| words[..word].iter().map(|word| word.len() + 1).sum::<usize>();
    let bare = Vec::from_iter(words.iter().map(|word| word.trim_end_matches([',', '.', ';', ':'])));
    let starts =
        (1..words.len()).filter(|at| ["at", "around", "about", "by"].contains(&words[at - 1]));
    starts.take(24).find_map(|at| {
        let mut ends = (at + 1..=words.len().min(at + 6)).rev();
        let (time, end) = ends.find_map(|end| Some((spoken::time(hours, &bare[at..end])?, end)))?;
        // "By two wolves" and "at one of them" name no hour.
        let is_a_count =
            spoken::number(&bare[at..end]).is_some() && bare[end - 1] == words[end - 1];
        let goes_on = bare
            .get(end)
            .is_some_and(|next| !["at", "in", "and", "by", "when", "every", "each"].contains(next));
        if is_a_count && goes_on && at > 1 {
            return None;
        }
        Some((time, offset(at - 1)..offset(end) - 1))
    })
}

//! The cards and the time that a piece of prose speaks of.

use crate::language::spoken;
use garou_rules::model::{Card, Hours, Kind, Time};
use garou_rules::names::fold;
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
    let places = HashMap::<_, _>::from_iter(
        text.iter().copied().enumerate().rev().map(|(at, word)| (word, at)),
    );
    let mut whole = Vec::new();
    let mut by_word = BTreeMap::<usize, Vec<CardRef>>::new();
    for (name, id) in reader.layers().flat_map(|records| records.names::<Card>()) {
        let telling = || garou_rules::names::words(name).filter(|word| !TITLES.contains(word));
        let Some(first) = telling().find_map(|word| places.get(word)) else { continue };
        let Some(card) = reader.card(id).filter(|card| card.is_among(kinds)) else { continue };
        if telling().all(|word| places.contains_key(word)) {
            whole.push((*first, card));
        } else if let Some(at) = telling()
            .last()
            .filter(|last| last.len() > 2)
            .and_then(|last| places.get(last))
            .or(Some(first).filter(|at| text[**at].len() > 3 && card.is_among(Kind::MORTALS)))
        {
            by_word.entry(*at).or_default().push(card);
        }
    }
    let is_taken = |at: usize| {
        whole.iter().any(|(_, card)| {
            garou_rules::names::words(&fold(card.name())).any(|word| word == text[at])
        })
    };
    let alone = Vec::from_iter(
        by_word
            .into_iter()
            .filter(|(at, cards)| cards.len() == 1 && !is_taken(*at))
            .map(|(at, cards)| (at, cards[0])),
    );
    whole.extend(alone);
    whole.sort_by_key(|(at, _)| *at);
    whole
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
        (!(is_a_count && goes_on && at > 1)).then(|| (time, offset(at - 1)..offset(end) - 1))
    })
}

//! The cards and the time that a piece of prose speaks of.

use crate::language::values;
use garou_rules::model::{Card, Hours, Kind, Time};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef};
use garou_rules::table::Reader;
use std::collections::{BTreeMap, HashMap};

/// These start many names, and on their own mean nobody in particular.
const TITLES: [&str; 14] = [
    "the", "father", "mother", "brother", "sister", "madame", "monsieur", "miss", "doctor", "old",
    "young", "little", "great", "saint",
];

/// Each card that the text names, in full or by a word that is that card's alone, with the place of that word.
pub fn cards_named_in<'a>(
    see: Reader<'a>,
    text: &[&str],
    kinds: &[Kind],
) -> Vec<(usize, CardRef<'a>)> {
    let places = HashMap::<_, _>::from_iter(
        text.iter().copied().enumerate().rev().map(|(at, word)| (word, at)),
    );
    let (mut whole, mut by_word) = (Vec::new(), BTreeMap::<usize, Vec<CardRef>>::new());
    for (name, id) in see.layers().flat_map(|records| records.names::<Card>()) {
        let telling = || garou_rules::names::words(name).filter(|word| !TITLES.contains(word));
        let Some(first) = telling().find_map(|word| places.get(word)) else { continue };
        let Some(card) = see.card(id).filter(|card| card.is_among(kinds)) else { continue };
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

/// "at 22:00", "around ten", "by half past nine", "at midnight". A bare hour is the one that falls in the night.
pub fn time_named_in(text: &str, hours: &Hours) -> Option<Time> {
    const HOURS: [&str; 12] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    let lowered = text.to_lowercase();
    let words =
        Vec::from_iter(lowered.split(' ').map(|word| word.trim_end_matches([',', '.', ';'])));
    (1..words.len()).filter(|at| ["at", "around", "about", "by"].contains(&words[at - 1])).find_map(
        |at| {
            let (word, minute) = match words[at..] {
                ["half", "past", hour, ..] => (hour, 30),
                _ => (words[at], 0),
            };
            let spoken = HOURS.iter().position(|hour| *hour == word).map(|index| index as u16 + 1);
            let time = match spoken.or(word.parse().ok()) {
                Some(hour) => Time::at(if hour == 12 { 0 } else { hour }, minute)?,
                None => values::time_of_night(hours, word, hours.nightfall)
                    .filter(|_| !word.starts_with('+'))?,
            };
            values::in_the_night(hours, time)
        },
    )
}

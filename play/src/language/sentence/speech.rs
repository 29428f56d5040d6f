//! Words in quotation marks, and who says them.

use super::lexicon::is_among;
use super::line::Line;
use super::nouns::Fit;
use garou_rules::model::Kind;
use garou_rules::queries::{CardRef, SeatQueries};
use std::ops::Range;

const SAYING: [&str; 26] = [
    "say", "shout", "yell", "call", "cry", "scream", "ask", "reply", "answer", "mutter", "bellow",
    "whisper", "tell", "growl", "hiss", "snap", "add", "murmur", "sob", "snarl", "gasp", "warn",
    "beg", "laugh", "sigh", "roar",
];

pub struct Speech<'a> {
    /// The tokens, with both quotation marks.
    pub tokens: Range<usize>,
    /// With none, it is the seat itself.
    pub speaker: Option<CardRef<'a>>,
}

/// Who the words around a quotation say is speaking.
enum Speaker<'a> {
    Card(CardRef<'a>),
    TheSeat,
    /// Somebody who has no card, so that the quotation is only part of the prose.
    Stranger,
}

/// Each pair of quotation marks, and what lies between them.
pub fn quotations(line: &Line) -> Vec<Range<usize>> {
    let marks = Vec::from_iter((0..line.tokens.len()).filter(|at| line.tokens[*at].is_a_quote()));
    marks.chunks_exact(2).map(|pair| pair[0]..pair[1] + 1).collect()
}

fn first_speaker<'a>(line: &Line<'a>, mut tokens: Range<usize>) -> Option<Speaker<'a>> {
    tokens.find_map(|at| {
        let mut cards = line.cards(at, Kind::MORTALS).into_iter();
        let card = cards.find(|card| card.fit != Fit::Typo).map(|card| Speaker::Card(card.what));
        card.or((line.word(at) == "i").then_some(Speaker::TheSeat))
    })
}

/// Nothing, where no words around it say.
fn speaker<'a>(line: &Line<'a>, quoted: &Range<usize>) -> Option<Speaker<'a>> {
    let says = |tokens: &Range<usize>| tokens.clone().any(|at| line.is_a_form_of(at, &SAYING));
    let after = (quoted.end..).find(|at| line.word(*at) != ",").unwrap_or(quoted.end);
    let after = after
        ..(after..line.tokens.len()).find(|at| line.is_a_mark(*at)).unwrap_or(line.tokens.len());
    if says(&after) && line.word(quoted.end - 2) != "." {
        return Some(first_speaker(line, after).unwrap_or(Speaker::Stranger));
    }
    let ends_a_sentence = |at: &usize| is_among(". ! ? \"", line.word(*at));
    let before = (0..quoted.start).rev().find(ends_a_sentence).map_or(0, |at| at + 1)..quoted.start;
    if before.is_empty() {
        return None;
    }
    let is_led_in =
        line.is_a_mark(quoted.start - 1) || says(&(before.end.saturating_sub(3)..before.end));
    let is_only_read = before
        .clone()
        .any(|at| is_among("that which", line.word(at)) && line.is_a_form_of(at + 1, &["say"]));
    let opening = before.start..before.end.min(before.start + 3);
    let found = if is_led_in && !is_only_read { first_speaker(line, opening) } else { None };
    Some(found.unwrap_or(Speaker::Stranger))
}

/// The quotations that somebody says aloud, for whom this seat may speak.
pub fn of<'a>(line: &Line<'a>) -> Vec<Speech<'a>> {
    let voices_others = line.reader.acts_as_gm(line.viewpoint.seat);
    let mut all = Vec::<Speech>::new();
    for tokens in quotations(line).into_iter().filter(|quoted| quoted.len() > 2) {
        // The GM's bare quotation is that of whoever the line is about.
        let spoken_of = || match first_speaker(line, 0..tokens.start.min(3)) {
            Some(Speaker::Card(card)) if line.me.is_none() => Some(card),
            _ => None,
        };
        let speaker = match speaker(line, &tokens) {
            Some(Speaker::Card(card)) => Some(card),
            Some(Speaker::TheSeat) => None,
            Some(Speaker::Stranger) => continue,
            None => all.last().map_or_else(spoken_of, |earlier| earlier.speaker),
        };
        let speaker = speaker.filter(|card| Some(*card) != line.me);
        if speaker.is_none() || voices_others {
            all.push(Speech { tokens, speaker });
        }
    }
    all
}

/// Whether these tokens say who speaks, and nothing more: "says Osric", "I tell him".
pub fn only_attributes(line: &Line, tokens: Range<usize>) -> bool {
    let name_ends = |at| line.cards(at, Kind::MORTALS).iter().map(|card| card.end).max();
    let mut at = tokens.start;
    while at < tokens.end {
        let is_small =
            line.is_noise(at) || is_among("i to at after you him her them back out", line.word(at));
        match name_ends(at) {
            Some(end) => at = end,
            None if is_small || line.is_a_form_of(at, &SAYING) => at += 1,
            None => return false,
        }
    }
    true
}

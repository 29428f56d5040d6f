//! Ordinary sentences. Each is read as the acts that short lines would make, by the phrasings that
//! verbs declare and the names that the seat can see.

mod cost;
mod discretion;
mod figures;
mod filling;
mod itinerary;
mod line;
mod matching;
mod nouns;
mod phrasing;
mod premise;
mod slots;
mod tokens;
mod vocabulary;

use crate::language::parse::ParsedLine;
use crate::language::{Field, Takes, Verb, Viewpoint, parse};
use discretion::Discretion;
use garou_rules::queries::{CardRef, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::excerpt;
use line::Line;
use matching::{Expected, Filled, Match, Matcher};
use vocabulary::{NOT_A_NAME, STRAY};

const MOST_READINGS: usize = 8;

pub struct Reading {
    pub act: ParsedLine,
    /// The lower, the likelier.
    pub cost: u32,
    /// Otherwise it is only ever offered.
    pub is_sure: bool,
    pub starts_with_a_verb: bool,
    pub starts_with_a_name: bool,
    /// It is the GM's, and may be about a secret. Its act is secret too, if its verb can be.
    pub is_delicate: bool,
    /// From the first word that it passes over.
    pub unread: Option<String>,
}

/// A field that could be filled from this byte of the line on.
#[derive(Clone, Copy)]
pub struct Opening {
    pub verb: &'static Verb,
    pub field: &'static Field,
    pub start: usize,
}

#[derive(Default)]
pub struct Readings {
    /// Likeliest first.
    pub all: Vec<Reading>,
    pub openings: Vec<Opening>,
}

/// Reads a [clean](parse::clean) line, in which "I" is `me`. Any keys at its end are taken as in a short line.
pub fn read(text: &str, viewpoint: Viewpoint, reader: Reader, me: Option<CardRef>) -> Readings {
    let keys_start = parse::first_key(text, viewpoint.catalogue).unwrap_or(text.len());
    let (sentence, keys) = text.split_at(keys_start);
    let line = Line::new(sentence, viewpoint, reader, me);
    if line.tokens.is_empty() {
        return Readings::default();
    }

    let mut strict = Matcher::strict(&line);
    let matches = matches_by_cost(&line, &mut strict);
    let openings = if keys.is_empty() { openings(&line, strict.expected) } else { Vec::new() };
    Readings { all: distinct_readings(&line, &matches, keys), openings }
}

/// Words are passed over only where no strict match is sure.
fn matches_by_cost(line: &Line, strict: &mut Matcher) -> Vec<Match> {
    // Narration accounts for no word, so nothing that is dearer matters.
    let ceiling = line.tokens.len() as u32 * cost::TEXT + cost::UNKNOWN;
    let mut matches = strict.matches(ceiling);
    if matches.iter().all(|found| found.progress.is_doubtful) && !line.is_long() {
        let with_a_skip = matches.iter().map(|found| found.progress.cost + cost::SKIPPED);
        let ceiling = with_a_skip.fold(ceiling, u32::min);
        matches.extend(Matcher::lenient(line).matches(ceiling));
    }
    matches.sort_by_key(|found| (found.progress.cost, found.progress.is_doubtful));
    matches
}

fn openings(line: &Line, mut expected: Vec<Expected>) -> Vec<Opening> {
    expected.sort_by_key(|expected| (expected.cost, expected.at));
    let opening = |Expected { verb, field, at, .. }| {
        let start = match line.tokens.get(at) {
            Some(token) => token.start,
            None if line.text.ends_with(' ') => line.text.len(),
            None => return None,
        };
        Some(Opening { verb, field, start })
    };
    expected.into_iter().filter_map(opening).collect()
}

fn distinct_readings(line: &Line, matches: &[Match], keys: &str) -> Vec<Reading> {
    let is_gm = line.reader.gm() == Some(line.viewpoint.seat);
    let discretion = is_gm.then(|| Discretion::of(line));
    let candidates = matches.iter().filter_map(|found| reading(line, discretion.as_ref(), found));

    let mut readings = Vec::<Reading>::new();
    for mut reading in candidates.take(4 * MOST_READINGS) {
        if !keys.is_empty() {
            let Some(keyed) = with_keys(line, &reading.act, keys) else { continue };
            reading.act = keyed;
        }
        let is_new = !readings.iter().any(|known| differ_only_in_prose(&known.act, &reading.act));
        if is_new && readings.len() < MOST_READINGS {
            readings.push(reading);
        }
    }
    readings
}

/// The act with the keys that were typed after its sentence, if they are its verb's.
fn with_keys(line: &Line, act: &ParsedLine, keys: &str) -> Option<ParsedLine> {
    let short_form = [&act.to_line(line.viewpoint.pack), keys].join(" ");
    let (keyed, _) = parse::line(&short_form, line.viewpoint, line.reader).ok()?;
    (keyed.fields.len() != act.fields.len()).then_some(keyed)
}

/// Two that differ only in how much of the line their prose has are one.
fn differ_only_in_prose(act: &ParsedLine, other: &ParsedLine) -> bool {
    let is_not_prose = |(name, _): &(&&str, &String)| act.verb.takes(name) != Some(Takes::Text);
    act.verb.name == other.verb.name
        && act.fields.iter().filter(is_not_prose).eq(other.fields.iter().filter(is_not_prose))
}

/// `discretion` is for the GM's lines alone.
fn reading(line: &Line, discretion: Option<&Discretion>, found: &Match) -> Option<Reading> {
    let Match { verb, progress, .. } = *found;
    let values = values(line, found);
    let has_free_words = found.fields.iter().any(|filled| filled.is_free);

    // A quote that is opened and never closed has been cut in the wrong place.
    let has_an_open_quote =
        values.iter().any(|(_, value)| value.matches(['"', '“', '”', '«', '»']).count() % 2 == 1);
    let is_cut_badly =
        has_an_open_quote || found.fields.iter().any(|filled| is_talk(line, verb, filled));
    let is_misaddressed = has_free_words && is_misaddressed(line, verb);
    let is_sure = !progress.is_doubtful && !is_cut_badly && !is_misaddressed;

    let is_secret = progress.is_secret || discretion.is_some_and(|gm| gm.is_secret(found));
    // Behind the curtain there is no telling what is secret.
    let is_blind = discretion.is_some_and(|gm| {
        line.reader.screen().is_none() && (has_free_words || gm.has_a_masked_monster)
    });
    let says_secret = is_secret && verb.may_be_secret && !verb.is_always_secret && !verb.reads;

    let values = values.iter().map(|(field, value)| (*field, value.as_str()));
    let is_a_leading_name = |filled: &Filled| filled.from == 0 && filled.to > 1 && !filled.is_free;
    Some(Reading {
        act: ParsedLine::new(verb, says_secret, values).ok()?,
        cost: progress.cost,
        is_sure,
        starts_with_a_verb: progress.first_word.is_some_and(|at| is_a_leading_verb(line, at)),
        starts_with_a_name: found.fields.iter().any(is_a_leading_name),
        is_delicate: is_secret || is_blind || (discretion.is_some() && verb.discloses),
        unread: progress.unread.map(|at| excerpt(line.raw(at, line.tokens.len()))),
    })
}

/// Each field's text. One that was filled twice has both, with a space between.
fn values(line: &Line, found: &Match) -> Vec<(&'static Field, String)> {
    let mut values = Vec::<(&'static Field, String)>::new();
    for filled in &found.fields {
        let Some(field) = found.verb.field(filled.field) else { continue };
        let value =
            if filled.value.is_empty() { line.raw(filled.from, filled.to) } else { &filled.value };
        match values.iter_mut().find(|(earlier, _)| earlier.name == field.name) {
            Some((_, earlier)) => *earlier += &format!(" {value}"),
            None => values.push((field, value.to_owned())),
        }
    }
    values
}

/// Free words that start like talk about the act were cut in the wrong place.
fn is_talk(line: &Line, verb: &Verb, filled: &Filled) -> bool {
    if !filled.is_free || filled.to <= filled.from {
        return false;
    }
    let first = line.word(filled.from);
    let is_no_name = verb.takes(filled.field) == Some(Takes::Name)
        && NOT_A_NAME.contains(&first)
        && line.raw(filled.from, filled.to).starts_with(first);
    is_no_name || STRAY.contains(&first.trim_start_matches('\''))
}

/// "Can we ...?" is put to the hub, and "let's say" supposes.
fn is_misaddressed(line: &Line, verb: &Verb) -> bool {
    match verb.name {
        "ask" => line.is_polite(),
        "say" => line.tokens.iter().any(|token| token.word == "let"),
        _ => false,
    }
}

/// Whether this token could be a verb, and nothing that matters comes before it.
fn is_a_leading_verb(line: &Line, at: usize) -> bool {
    let matters = |at: &usize| {
        !["secret", "secretly", "please"].contains(&line.word(*at)) && !line.is_a_mark(*at)
    };
    let first = (0..line.tokens.len()).find(matters);
    first.is_some_and(|first| at <= first) && !line.is_one_of(at, &line.grammar.not_verbs)
}

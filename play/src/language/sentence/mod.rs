//! Ordinary sentences. Each is read as the acts that short lines would make, by the phrasings that
//! verbs declare and the names that the seat can see.

mod cost;
mod discretion;
mod itinerary;
mod line;
mod matching;
mod nouns;
mod phrasing;
mod premise;
mod slots;
mod tokens;
mod vocabulary;

use crate::language::parse::Act;
use crate::language::{Field, Takes, Verb, Viewpoint, parse};
use crate::words::excerpt;
use discretion::Named;
use garou_rules::queries::{CardRef, SeatQueries};
use garou_rules::table::Reader;
use line::Line;
use matching::{Match, Matcher};
use vocabulary::{NOT_A_NAME, STRAY};

const MOST_READINGS: usize = 8;

pub struct Reading {
    pub act: Act,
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
pub type Opening = (&'static Verb, &'static Field, usize);

#[derive(Default)]
pub struct Readings {
    /// Likeliest first.
    pub all: Vec<Reading>,
    pub openings: Vec<Opening>,
}

/// Reads a [clean](parse::clean) line, in which "I" is `me`. Any keys at its end are taken as in a short line.
pub fn read(text: &str, viewpoint: Viewpoint, reader: Reader, me: Option<CardRef>) -> Readings {
    let (head, keys) =
        text.split_at(parse::first_key(text, viewpoint.catalogue).unwrap_or(text.len()));
    let line = Line::new(head, viewpoint, reader, me);
    if line.tokens.is_empty() {
        return Readings::default();
    }
    // Narration accounts for no word, so nothing that is dearer matters.
    let mut matcher = Matcher::new(&line, false);
    let narration = line.tokens.len() as u32 * cost::TEXT;
    let mut found = matcher.all(narration + cost::UNKNOWN);
    let surest = found.iter().filter(|one| !one.how.is_doubtful).map(|one| one.how.cost).min();
    if surest.is_none() && !line.is_long() {
        let ceiling = found
            .iter()
            .map(|one| one.how.cost + cost::SKIPPED)
            .fold(narration + cost::UNKNOWN, u32::min);
        found.extend(Matcher::new(&line, true).all(ceiling));
    }
    found.sort_by_key(|one| (one.how.cost, one.how.is_doubtful));
    let named = (reader.gm() == Some(viewpoint.seat)).then(|| Named::in_line(&line));
    let mut all = Vec::<Reading>::new();
    for mut reading in
        found.iter().filter_map(|one| reading(&line, named.as_ref(), one)).take(4 * MOST_READINGS)
    {
        if !keys.is_empty() {
            let short = reading.act.to_line(viewpoint.pack);
            let Ok((keyed, _)) = parse::line(&format!("{short} {keys}"), viewpoint, reader) else {
                continue;
            };
            if keyed.fields.len() == reading.act.fields.len() {
                continue;
            }
            reading.act = keyed;
        }
        // Two that differ only in how much of the line their prose has are one.
        let is_a_rewording = |known: &Reading| {
            let names = |act: &Act| {
                Vec::from_iter(act.fields.clone().into_iter().filter(|(name, _)| {
                    act.verb.field(name).is_none_or(|field| field.takes != Takes::Text)
                }))
            };
            known.act.verb.name == reading.act.verb.name && names(&known.act) == names(&reading.act)
        };
        if !all.iter().any(is_a_rewording) && all.len() < MOST_READINGS {
            all.push(reading);
        }
    }
    matcher.expected.sort_by_key(|(cost, .., at)| (*cost, *at));
    let start = |at: usize| {
        line.tokens.get(at).map(|token| token.start).or(head.ends_with(' ').then_some(head.len()))
    };
    let openings = matcher
        .expected
        .iter()
        .filter(|_| keys.is_empty())
        .filter_map(|(_, verb, field, at)| Some((*verb, *field, start(*at)?)));
    Readings { all, openings: openings.collect() }
}

fn reading(line: &Line, named: Option<&Named>, found: &Match) -> Option<Reading> {
    let verb = found.verb;
    let how = found.how;
    let count = line.tokens.len();
    let mut values = Vec::<(&'static Field, String)>::new();
    for one in &found.fields {
        let Some(field) = verb.field(one.field) else { continue };
        let value = if one.value.is_empty() { line.raw(one.from, one.to) } else { &one.value };
        match values.iter_mut().find(|(earlier, _)| earlier.name == field.name) {
            Some((_, earlier)) => *earlier += &format!(" {value}"),
            None => values.push((field, value.to_owned())),
        }
    }
    // A quote that is opened and never closed has been cut in the wrong place.
    let is_cut_badly =
        values.iter().any(|(_, value)| value.matches(['"', '“', '”', '«', '»']).count() % 2 == 1);
    // Free words that start like talk about the act were cut in the wrong place too.
    let is_talk = |one: &matching::Filled| {
        let takes = verb.field(one.field).map(|field| field.takes);
        let first = line.word(one.from);
        let raw = line.raw(one.from, one.to);
        STRAY.contains(&first.trim_start_matches('\''))
            || (takes == Some(Takes::Name) && NOT_A_NAME.contains(&first) && raw.starts_with(first))
    };
    let is_cut_badly = is_cut_badly
        || found.fields.iter().filter(|one| one.is_free && one.to > one.from).any(is_talk);
    let has_free_words = found.fields.iter().any(|one| one.is_free);
    // "Can we ...?" is put to the hub, and "let's say" supposes.
    let is_misaddressed = has_free_words
        && ((line.is_polite() && verb.name == "ask")
            || (verb.name == "say" && (0..count).any(|at| line.word(at) == "let")));
    let is_secret = how.is_secret || named.is_some_and(|named| named.is_secret(found));
    // Behind the curtain there is no telling what is secret.
    let is_blind = named.is_some_and(|named| {
        line.reader.screen().is_none() && (has_free_words || named.has_a_masked_monster)
    });
    let secret = is_secret && verb.may_be_secret && !verb.is_always_secret && !verb.reads;
    let act =
        Act::new(verb, secret, values.iter().map(|(field, value)| (*field, &**value))).ok()?;

    let opening = (0..count).find(|at| {
        !["secret", "secretly", "please"].contains(&line.word(*at)) && !line.is_a_mark(*at)
    });
    Some(Reading {
        act,
        cost: how.cost,
        is_sure: !how.is_doubtful && !is_cut_badly && !is_misaddressed,
        starts_with_a_verb: how
            .first_word
            .is_some_and(|at| Some(at) <= opening && !line.is_one_of(at, &line.grammar.not_verbs)),
        starts_with_a_name: found
            .fields
            .iter()
            .any(|one| one.from == 0 && one.to > 1 && !one.is_free),
        is_delicate: is_secret || is_blind || (named.is_some() && verb.discloses),
        unread: how.unread.map(|at| excerpt(line.raw(at, count))),
    })
}

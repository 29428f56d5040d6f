//! Ordinary sentences. Each is read as the acts that short lines would make, by the phrasings that
//! verbs declare and the names that the seat can see.

mod arrivals;
mod assembly;
mod clause;
mod clauses;
mod cost;
mod deed;
mod discretion;
mod figures;
mod filling;
mod gists;
mod itinerary;
mod lexicon;
mod line;
mod matching;
mod moments;
mod newcomers;
mod nouns;
mod phrasing;
mod premise;
mod references;
mod slots;
mod speech;
mod tally;
mod tokens;
mod vocabulary;

use crate::language::parse::ParsedLine;
use crate::language::{Field, Takes, Verb, Viewpoint, parse};
use clause::Clause;
use discretion::Discretion;
use garou_rules::queries::SeatQueries;
use garou_rules::table::Reader;
use garou_wording::words::excerpt;
pub use line::Context;
use line::Line;
use matching::{Expected, Filled, Match, Matcher};

const MOST_READINGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Certainty {
    Sure,
    /// It is narration, with any moves that are surely in it.
    Prose,
    /// It is the likeliest thing for such words to do, and is done once that has been agreed to.
    Guess,
    /// It is only ever offered.
    Doubt,
}

pub struct Reading {
    pub act: ParsedLine,
    /// The lower, the likelier.
    pub cost: u32,
    pub certainty: Certainty,
    pub starts_with_a_verb: bool,
    pub starts_with_a_name: bool,
    /// It is the GM's, and may be about a secret. Its act is secret too, if its verbs can be.
    pub is_delicate: bool,
    /// It rests on how things stand, or makes a card, so the line may be only prose if it is refused.
    pub is_tentative: bool,
    /// From the first word that it passes over.
    pub unread: Option<String>,
}

impl Reading {
    pub fn is_sure(&self) -> bool {
        self.certainty == Certainty::Sure
    }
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

/// Reads a [clean](parse::clean) line. Any keys at its end are taken as in a short line.
pub fn read(text: &str, viewpoint: Viewpoint, reader: Reader, context: Context) -> Readings {
    let keys_start = parse::first_key(text, viewpoint.catalogue).unwrap_or(text.len());
    let (sentence, keys) = text.split_at(keys_start);
    let mut bare = Line::new(sentence, viewpoint, reader, context);
    if bare.tokens.is_empty() {
        return Readings::default();
    }
    references::add_nouns(&mut bare);
    let mut line = bare.clone();
    references::add_pronouns(&mut line);

    let mut strict = Matcher::strict(&line);
    let matches = matches_by_cost(&line, &mut strict);
    let openings = if keys.is_empty() { openings(&line, strict.expected) } else { Vec::new() };

    let is_gm = reader.gm() == Some(viewpoint.seat);
    let discretion = is_gm.then(|| Discretion::of(&line));
    // Prose that asks for secrecy anywhere has it throughout.
    let is_hushed =
        is_gm && matches.iter().any(|found| found.verb.is_narration() && found.progress.is_secret);
    let judge = Judge { line: &line, discretion, is_hushed };
    // Quotation marks say better than any guess what is spoken.
    let has_quotes = !speech::quotations(&line).is_empty();
    let guesses_at_speech =
        |found: &Match| has_quotes && found.verb.name == "say" && found.progress.is_a_guess;
    let whole = matches.iter().filter(|found| !guesses_at_speech(found)).take(4 * MOST_READINGS);
    let mut readings = Vec::from_iter(whole.filter_map(|found| judge.of_a_match(found)));
    if keys.is_empty() && !matches.first().is_some_and(|best| settles_it(&line, best)) {
        let as_one =
            readings.first().filter(|first| first.is_sure()).map_or(0, |first| first.act.moves());
        for (cost, clauses) in clauses::read(&bare, &line) {
            let reading =
                judge.of_clauses(&clauses, None).map(|reading| Reading { cost, ..reading });
            readings.extend(reading.filter(|reading| reading.act.moves() > as_one));
        }
        readings.sort_by_key(|reading| reading.cost);
    }
    prefer_every_word(&mut readings);
    Readings { all: distinct(&line, readings, keys), openings }
}

/// Whether a word is everyday English, and so no slip for a verb.
pub fn is_a_common_word(word: &str, viewpoint: Viewpoint) -> bool {
    let word = word.trim_end_matches([',', '.', '!', '?']).to_lowercase();
    lexicon::is_a_function_word(&word)
        || phrasing::Grammar::of(viewpoint.catalogue).id(&tokens::stem(&word)).is_some()
}

/// A reading that has a use for every word goes before one that passes over some, unless that only looks.
fn prefer_every_word(readings: &mut [Reading]) {
    let Some(first) = readings.first().filter(|first| first.unread.is_some()) else { return };
    let only_looks = first.act.verb.reads;
    let is_better = |reading: &Reading| {
        let does_something = reading.act.moves() > 0 && reading.act.verb.name != "ooc";
        reading.unread.is_none()
            && reading.is_tentative
            && does_something
            && (!only_looks || reading.is_sure())
    };
    let cost = first.cost.saturating_sub(1);
    if let Some(index) = readings.iter().position(is_better) {
        readings[index].cost = cost;
        readings[..=index].rotate_right(1);
    }
}

/// Whether a match of the whole line leaves no doubt that the line is one clause.
fn settles_it(line: &Line, best: &Match) -> bool {
    let has_loose_words = best.progress.told_from.is_some() || best.progress.cost > 2 * cost::TEXT;
    if best.verb.name == "say" {
        return speech::quotations(line).is_empty();
    }
    let is_an_order = best.progress.first_word == Some(0)
        && line.word(0) == best.verb.name
        && best.verb.makes.is_none();
    let may_hold_more =
        best.verb.is_a_clause && !best.verb.quotes && !is_an_order && has_loose_words;
    !best.progress.is_doubtful && !may_hold_more
}

/// Words are passed over only where no strict match is sure.
fn matches_by_cost(line: &Line, strict: &mut Matcher) -> Vec<Match> {
    // Narration accounts for no word, so little that is dearer matters.
    let ceiling = line.tokens.len() as u32 * cost::TEXT + cost::UNKNOWN;
    let mut matches = strict.matches(ceiling + cost::UNLIKELY);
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

fn distinct(line: &Line, candidates: Vec<Reading>, keys: &str) -> Vec<Reading> {
    let mut readings = Vec::<Reading>::new();
    for mut reading in candidates {
        if !keys.is_empty() {
            let Some(keyed) = with_keys(line, &reading.act, keys) else { continue };
            reading.act = keyed;
        }
        let is_new = !readings.iter().any(|known| differ_only_in_prose(&known.act, &reading.act));
        if is_new && (readings.len() < MOST_READINGS || reading.act.is_only_narration()) {
            readings.push(reading);
        }
    }
    readings
}

/// The act with the keys that were typed after its sentence, if they are its last verb's.
fn with_keys(line: &Line, act: &ParsedLine, keys: &str) -> Option<ParsedLine> {
    let mut steps = act.steps();
    let last = steps.pop()?;
    let short_form = [&last.to_line(line.viewpoint.pack), keys].join(" ");
    let (keyed, _) = parse::line(&short_form, line.viewpoint, line.reader).ok()?;
    if keyed.fields.len() == last.fields.len() {
        return None;
    }
    steps.push(keyed);
    ParsedLine::of_steps(steps)
}

/// Two that differ only in how much of the line their prose has are one.
fn differ_only_in_prose(act: &ParsedLine, other: &ParsedLine) -> bool {
    let is_not_prose = |(name, _): &(&&str, &String)| act.verb.takes(name) != Some(Takes::Text);
    act.verb.name == other.verb.name
        && act.fields.iter().filter(is_not_prose).eq(other.fields.iter().filter(is_not_prose))
        && act.then.len() == other.then.len()
        && act.then.iter().zip(&other.then).all(|(step, other)| differ_only_in_prose(step, other))
}

/// Says how sure a reading of a line is, and whether it is secret.
struct Judge<'a, 'b> {
    line: &'b Line<'a>,
    /// For the GM's lines alone.
    discretion: Option<Discretion<'a, 'b>>,
    is_hushed: bool,
}

impl Judge<'_, '_> {
    fn of_a_match(&self, found: &Match) -> Option<Reading> {
        let line = self.line;
        let discretion = self.discretion.as_ref();
        let Match { verb, progress, .. } = *found;
        let clause = Clause::of(line, found)?;
        let mut reading = self.of_clauses(std::slice::from_ref(&clause), Some(found))?;

        let is_a_leading_name =
            |filled: &Filled| filled.from == 0 && filled.to > 1 && !filled.is_free;
        let describes_a_card = verb.asserts && verb.makes.is_none() && clause.newcomers.is_empty();
        let starts_with_a_name =
            found.fields.iter().any(|filled| filled.from == 0 && filled.to > 0 && !filled.is_free);
        let is_a_likely_guess =
            verb.asserts || verb.quotes || verb.makes.is_some() || progress.is_of_the_moment;
        if verb.is_narration() && progress.is_a_guess {
            reading.certainty = Certainty::Prose;
        } else if progress.unread.is_some() {
            reading.certainty = Certainty::Doubt;
        } else if progress.is_a_guess && is_a_likely_guess {
            reading.certainty = Certainty::Guess;
        } else if reading.is_sure()
            && discretion.is_some()
            && describes_a_card
            && starts_with_a_name
            && !reading.act.secret
        {
            // "Hugo is Lise's father" may be a secret.
            reading.certainty = Certainty::Guess;
        }
        reading.starts_with_a_verb = reading.act.then.is_empty()
            && progress.first_word.is_some_and(|at| is_a_leading_verb(line, at));
        reading.starts_with_a_name = found.fields.iter().any(is_a_leading_name);
        reading.is_tentative |= progress.is_of_the_moment;
        reading.unread = progress.unread.map(|at| excerpt(line.raw(at, line.tokens.len())));
        Some(reading)
    }

    /// `found` is the match of a line that is one clause.
    fn of_clauses(&self, clauses: &[Clause], found: Option<&Match>) -> Option<Reading> {
        let line = self.line;
        let discretion = self.discretion.as_ref();
        let is_hushed = self.is_hushed || clauses.iter().any(|clause| clause.is_hushed);
        let is_inferred = discretion.is_some_and(|gm| gm.is_secret(clauses, found));
        let discloses =
            clauses.iter().flat_map(|clause| &clause.steps).any(|step| step.verb.discloses);
        let is_secret = is_hushed || (is_inferred && !discloses);
        let mut steps = assembly::steps(line, clauses, is_secret)?;
        for step in &mut steps {
            let verb = step.verb;
            step.secret = is_secret && verb.may_be_secret && !verb.is_always_secret && !verb.reads;
        }

        // Behind the curtain there is no telling what is secret.
        let has_free_words =
            found.is_none_or(|found| found.fields.iter().any(|filled| filled.is_free));
        let is_blind = discretion.is_some_and(|gm| {
            line.reader.screen().is_none() && (has_free_words || gm.has_a_masked_monster)
        });
        let is_told = clauses.iter().any(|clause| clause.is_told);
        let needs_a_look = !is_secret
            && discretion.is_some_and(|gm| steps.iter().any(|step| gm.needs_a_look(step)));
        let is_compound = steps.len() > 1 || found.is_none();
        let is_doubtful = clauses.iter().any(|clause| clause.is_doubtful)
            || (is_compound && is_inferred && !is_hushed);
        let certainty = match (is_doubtful, is_told) {
            _ if needs_a_look => Certainty::Guess,
            (false, false) => Certainty::Sure,
            (false, true) => Certainty::Prose,
            (true, _) if is_compound => Certainty::Guess,
            (true, _) => Certainty::Doubt,
        };
        Some(Reading {
            act: ParsedLine::of_steps(steps)?,
            cost: clauses.iter().map(|clause| clause.cost).sum(),
            certainty,
            starts_with_a_verb: false,
            starts_with_a_name: false,
            is_delicate: is_hushed
                || is_inferred
                || is_blind
                || (discretion.is_some() && discloses),
            is_tentative: is_compound,
            unread: None,
        })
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

//! The short form: `verb SUBJECT: TEXT key=value key=value`. Several, each in square brackets, are one act.

mod parsed_line;
mod refusals;
mod text;

pub use crate::language::catalogue::WORD_BYTES;
pub use parsed_line::{ParsedLine, could_be_a_card, with_the_card_in_its_field};
pub(super) use refusals::bad_key;
pub use text::{
    NAME_BYTES, PARAGRAPH, checked, checked_name, clean, colon, first_word, list, separator,
    with_paragraphs,
};

use crate::language::{Catalogue, Field, Takes, Verb, Viewpoint, step_words};
use garou_rules::model::Card;
use garou_rules::names::fold;
use garou_rules::table::Reader;
use garou_wording::words::{Ruling, never_secret};
use refusals::{takes_nothing, unknown_verb};
use std::ops::Range;

/// The field that a line ends in, and where that field starts.
#[derive(Clone, Copy)]
pub struct Caret {
    pub field: &'static Field,
    pub start: usize,
}

/// A line's verb, with any `secret` before it.
struct Head {
    verb: &'static Verb,
    is_secret: bool,
    end: usize,
}

/// Where a line has `key=`.
struct KeyAt {
    field: &'static Field,
    start: usize,
    value_start: usize,
}

/// The bytes of a line that fill a field.
struct Stretch {
    field: &'static Field,
    bytes: Range<usize>,
}

/// Parses a [`clean`] line.
pub fn line(
    line: &str,
    viewpoint: Viewpoint,
    reader: Reader,
) -> Ruling<(ParsedLine, Option<Caret>)> {
    // Only a line that starts with a bracket has steps, so no text after a verb can ever add one.
    let bracketed = line.trim().strip_prefix('[').and_then(|line| line.strip_suffix(']'));
    let Some(steps) = bracketed else { return step(line, viewpoint, reader) };
    let parsed = |one| step(one, viewpoint, reader).map(|(act, _)| act);
    let steps = steps.split("] [").map(parsed).collect::<Ruling<_>>()?;
    let act = ParsedLine::of_steps(steps).ok_or_else(|| unknown_verb(line, "", viewpoint))?;
    Ok((act, None))
}

fn step(line: &str, viewpoint: Viewpoint, reader: Reader) -> Ruling<(ParsedLine, Option<Caret>)> {
    let Head { verb, is_secret, end } = head(line, viewpoint, reader)?;
    let body_start = if line[end..].starts_with(':') { end + 1 } else { end };
    let keys = keys(line, body_start, verb);
    let body_end = keys.first().map_or(line.len(), |key| key.start);

    let mut stretches = body(&line[..body_end], body_start, verb, reader)?;
    for (index, key) in keys.iter().enumerate() {
        let name = key.field.name;
        if stretches.iter().any(|earlier| earlier.field.name == name) {
            return Err(bad_key(name, "is there twice.").remedy("Give it once."));
        }
        let end = keys.get(index + 1).map_or(line.len(), |next| next.start);
        if line[key.value_start..end].trim().is_empty() && end < line.len() {
            return Err(bad_key(name, "has no value.").remedy("Give it one, or leave it out."));
        }
        stretches.push(Stretch { field: key.field, bytes: key.value_start..end });
    }

    let caret = stretches.last().map(|last| Caret { field: last.field, start: last.bytes.start });
    let values = stretches.into_iter().map(|stretch| (stretch.field, &line[stretch.bytes]));
    let mut act = ParsedLine::new(verb, is_secret, values)?;
    // An empty last key is kept, so that the line is unfinished. Without it, "to=" would show a
    // secret to everybody, and "line=" would strike the whole card.
    if let Some(last) = keys.last() {
        act.fields.entry(last.field.name).or_default();
    }
    Ok((act, caret))
}

/// `secret` is a verb of its own before a card, and otherwise hides the verb that follows it.
fn head(line: &str, viewpoint: Viewpoint, reader: Reader) -> Ruling<Head> {
    let Viewpoint { pack, catalogue, .. } = viewpoint;
    let (word, end) = first_word(line, 0);
    let verb = catalogue.verb(word, pack).ok_or_else(|| unknown_verb(line, word, viewpoint))?;
    let first_verb = Head { verb, is_secret: false, end };
    if !verb.is_secret_itself() {
        return Ok(first_verb);
    }

    let (second_word, second_end) = first_word(line, end);
    // As in "secret Hugo: drinks".
    let Some(second_verb) = catalogue.verb(second_word, pack) else { return Ok(first_verb) };
    let rest = &line[end..];
    // As in "secret Road: is watched", where the card's name is also a verb.
    if line[second_end..].starts_with(':') || starts_with_a_card_in_full(rest, reader) {
        return Ok(first_verb);
    }
    // As in "secret death Hugo: drowned".
    if second_verb.may_be_secret {
        return Ok(Head { verb: second_verb, is_secret: true, end: second_end });
    }
    // As in "secret say Run!", which must not go on as a secret on a card called "say Run!".
    let subject = rest.split(':').next().unwrap_or_default();
    if second_end < line.len() && !could_be_a_card(reader, subject) {
        return Err(never_secret(second_verb.name).conclusive());
    }
    Ok(first_verb)
}

/// Whether what comes before the colon is the whole name of a card.
fn starts_with_a_card_in_full(text: &str, reader: Reader) -> bool {
    let subject = &text[..colon(text).unwrap_or(0)];
    let subject = fold(if subject.len() > NAME_BYTES { "" } else { subject });
    reader.layers().any(|records| records.named::<Card>(&subject).next().is_some())
}

/// The verb's keys that a line has, from one byte on.
fn keys(line: &str, from: usize, verb: &'static Verb) -> Vec<KeyAt> {
    let key_before = |equals: usize| {
        let before = line[from..equals].trim_end();
        // A key has no = in it, so no stretch of the line is looked at twice.
        let word_start = before.rfind([' ', '=']).map_or(0, |at| at + 1);
        let word = &before[word_start..];
        if word.len() > WORD_BYTES || before[..word_start].ends_with('=') {
            return None;
        }
        let field = verb.field(&fold(word)).filter(|field| field.is_key())?;
        Some(KeyAt { field, start: from + word_start, value_start: equals + 1 })
    };
    let equals_signs = line[from..].match_indices('=').map(|(at, _)| from + at);
    // Its listed keys, "as=" and one more are enough to find one that is there twice.
    equals_signs.filter_map(key_before).take(verb.fields.len() + 2).collect()
}

/// Shares what lies between the verb and its keys among the subject and the text.
fn body(line: &str, start: usize, verb: &'static Verb, reader: Reader) -> Ruling<Vec<Stretch>> {
    let body = &line[start..];
    let all_of_it = |field| vec![Stretch { field, bytes: start..line.len() }];
    let split_at = |colon: usize, subject, text| {
        vec![
            Stretch { field: subject, bytes: start..start + colon },
            Stretch { field: text, bytes: start + colon + 1..line.len() },
        ]
    };
    Ok(match (verb.field(Field::SUBJECT), verb.field(Field::TEXT), colon(body)) {
        // A note takes its colon as text unless a card comes before it.
        (Some(subject), Some(text), colon) if text.required && !subject.required => match colon {
            Some(at) if could_be_a_card(reader, &body[..at]) => split_at(at, subject, text),
            _ => all_of_it(text),
        },
        (Some(subject), Some(text), Some(at)) => split_at(at, subject, text),
        // A route with no PC before it is the seat's own.
        (_, Some(text), None)
            if text.takes == Takes::Steps
                && step_words::split(body).is_some()
                && !could_be_a_card(reader, body) =>
        {
            all_of_it(text)
        }
        (Some(only), _, _) | (None, Some(only), _) => all_of_it(only),
        (None, None, _) if body.trim().is_empty() => Vec::new(),
        (None, None, _) => return Err(takes_nothing(verb, body.trim())),
    })
}

/// A word that would be read as a key, and so cut this name short when it is typed.
pub fn key_in(name: &str, catalogue: Catalogue) -> Option<&'static str> {
    let mut keys = catalogue.verbs().flat_map(|verb| keys(name, 0, verb));
    keys.next().map(|key| key.field.name)
}

/// Where the first key of any verb starts.
pub fn first_key(line: &str, catalogue: Catalogue) -> Option<usize> {
    let is_a_key = |word| catalogue.verbs().any(|verb| verb.field(word).is_some_and(Field::is_key));
    // A line of nothing but equals signs must not take long.
    const MOST_TRIED: usize = 8;
    line.match_indices('=').take(MOST_TRIED).find_map(|(equals, _)| {
        let (before, word) = line[..equals].trim_end().rsplit_once(' ')?;
        is_a_key(word).then_some(before.len())
    })
}

//! The grammar: `verb SUBJECT: TEXT key=value key=value`.

use crate::language::{Catalogue, Field, Takes, Verb, Viewpoint, steps};
use crate::limits;
use crate::words::{
    Call, Refusal, Ruling, begun, excerpt, listed, never_secret, refusal, refuse, span,
};
use garou_protocol::{Role, is_unsafe};
use garou_rules::model::{Card, Layer};
use garou_rules::names::{Found, Query, fold};
use garou_rules::pack::Pack;
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// A line or a form, split into its verb's fields.
#[derive(Clone)]
pub struct Act {
    pub verb: &'static Verb,
    pub secret: bool,
    /// Only a key that still waits for its value is empty, and the act is then incomplete.
    pub fields: BTreeMap<&'static str, String>,
}

/// The field that a line ends in, and where that field starts.
pub type Caret = (&'static Field, usize);

/// Drops what could move a cursor or turn text around, and makes one line of the rest.
pub fn clean(text: &str) -> String {
    let spaced =
        text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let safe = spaced.filter(|character| !is_unsafe(*character));
    if text.is_ascii() { safe.collect() } else { safe.nfc().collect() }
}

/// What stands between the paragraphs of a passage, in a line.
pub const PARAGRAPH: char = '¶';

/// Keeps a passage's blank lines, which [`clean`] would close up.
pub fn with_paragraphs(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let paragraphs = lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join(" "));
    Vec::from_iter(paragraphs).join(&format!(" {PARAGRAPH} "))
}

/// Refuses what is too long to be a line before anything reads it, and [`clean`]s the rest.
pub fn checked(text: &str) -> Ruling<String> {
    let squeezed;
    let mut text = text;
    if text.len() > limits::LINE_CHARS {
        squeezed = tidy(text);
        text = &squeezed;
        if text.chars().nth(limits::LINE_CHARS).is_some() {
            refuse!(
                "A line may have at most 10,000 characters, and a text in it 4,000. Split it up."
            );
        }
    }
    Ok(clean(text))
}

pub fn checked_name(text: &str) -> Ruling<String> {
    if text.chars().nth(2 * limits::NAME_CHARS).is_some() {
        refuse!("A name may have at most {} characters. Shorten it.", limits::NAME_CHARS);
    }
    Ok(clean(text))
}

/// The most that a name can take.
pub const NAME_BYTES: usize = 4 * limits::NAME_CHARS;

/// No verb or key comes near this, however its letters are written.
pub const WORD_BYTES: usize = 128;

/// A word that would be read as a key, and so cut this name short when it is typed.
pub fn key_in(name: &str, catalogue: Catalogue) -> Option<&'static str> {
    let mut keys = catalogue.verbs().flat_map(|verb| keys(name, 0, verb));
    keys.next().map(|key| key.field.name)
}

/// Where the first key of any verb starts.
pub fn first_key(line: &str, catalogue: Catalogue) -> Option<usize> {
    let mut equals = line.match_indices('=').take(8).map(|(at, _)| &line[..at]);
    equals.find_map(|before| {
        let (rest, word) = before.trim_end().rsplit_once(' ')?;
        catalogue
            .verbs()
            .any(|verb| verb.field(word).is_some_and(Field::is_key))
            .then_some(rest.len())
    })
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits a list at semicolons if there are any, else at commas.
pub fn list(text: &str) -> Vec<&str> {
    text.split(separator(text)).map(str::trim).filter(|item| !item.is_empty()).collect()
}

pub fn separator(text: &str) -> char {
    if text.contains(';') { ';' } else { ',' }
}

/// The first colon that is not inside a time such as `21:30`.
pub fn colon(text: &str) -> Option<usize> {
    let digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let in_time =
        |at: usize| at > 0 && digit(at - 1) && digit(at + 1) && digit(at + 2) && !digit(at + 3);
    text.match_indices(':').map(|(at, _)| at).find(|at| !in_time(*at))
}

/// The first word from `start`, and where the rest begins.
pub fn first_word(line: &str, start: usize) -> (&str, usize) {
    let text = line[start..].trim_start_matches([' ', '/', ':']);
    let length = match text.starts_with('?') {
        true => 1,
        false => text.find([' ', ':']).unwrap_or(text.len()),
    };
    (&text[..length], line.len() - text.len() + length)
}

/// Parses a [`clean`] line.
pub fn line(line: &str, viewpoint: Viewpoint, reader: Reader) -> Ruling<(Act, Option<Caret>)> {
    let Viewpoint { pack, catalogue, .. } = viewpoint;
    let (word, mut rest) = first_word(line, 0);
    let mut verb = catalogue.verb(word, pack).ok_or_else(|| unknown_verb(word, line, viewpoint))?;
    let mut secret = false;
    if verb.is_secret_itself() {
        let (inner, after) = first_word(line, rest);
        let subject = &line[rest..rest + colon(&line[rest..]).unwrap_or(0)];
        let subject = fold(if subject.len() > NAME_BYTES { "" } else { subject });
        let names_a_card =
            reader.layers().any(|records| records.named::<Card>(&subject).next().is_some());
        match catalogue
            .verb(inner, pack)
            .filter(|_| !names_a_card && !line[after..].starts_with(':'))
        {
            Some(inner) if inner.may_be_secret => (verb, rest, secret) = (inner, after, true),
            Some(inner)
                if after < line.len()
                    && !could_be_a_card(
                        reader,
                        line[rest..].split(':').next().unwrap_or_default(),
                    ) =>
            {
                return Err(never_secret(inner.name).settled());
            }
            _ => {}
        }
    }
    if line[rest..].starts_with(':') {
        rest += 1;
    }

    let keys = keys(line, rest, verb);
    let body_end = keys.first().map_or(line.len(), |key| key.starts);
    let mut parts = body(&line[..body_end], rest, verb, reader)?;
    for (index, key) in keys.iter().enumerate() {
        if parts.iter().any(|(field, ..)| field.name == key.field.name) {
            refuse!("{}= is there twice. Give it once.", key.field.name);
        }
        let end = keys.get(index + 1).map_or(line.len(), |next| next.starts);
        if line[key.value..end].trim().is_empty() && end < line.len() {
            refuse!("{}= has no value. Give it one, or leave it out.", key.field.name);
        }
        parts.push((key.field, key.value, end));
    }
    let caret = parts.last().map(|(field, start, _)| (*field, *start));
    let values = parts.into_iter().map(|(field, start, end)| (field, &line[start..end]));
    let mut act = Act::new(verb, secret, values)?;
    // Dropped, a last "to=" would show everybody, and a last "line=" strike the whole card.
    if let Some(last) = keys.last() {
        act.fields.entry(last.field.name).or_default();
    }
    Ok((act, caret))
}

struct KeyAt {
    field: &'static Field,
    starts: usize,
    value: usize,
}

fn keys(line: &str, from: usize, verb: &'static Verb) -> Vec<KeyAt> {
    let key_before = |(equals, _): (usize, &str)| {
        let before = line[from..from + equals].trim_end();
        // A key has no = in it, so no stretch of the line is looked at twice.
        let start = before.rfind([' ', '=']).map_or(0, |at| at + 1);
        let word = Some(&before[start..])
            .filter(|word| word.len() <= WORD_BYTES && !before[..start].ends_with('='))?;
        let field = verb.field(&fold(word)).filter(|field| field.is_key())?;
        Some(KeyAt { field, starts: from + before.len() - word.len(), value: from + equals + 1 })
    };
    // One more than the verb has is enough to find the one that is there twice.
    line[from..].match_indices('=').filter_map(key_before).take(verb.fields.len() + 2).collect()
}

type Stretch = (&'static Field, usize, usize);

fn body(line: &str, start: usize, verb: &'static Verb, reader: Reader) -> Ruling<Vec<Stretch>> {
    let end = line.len();
    let split = colon(&line[start..]).map(|at| start + at);
    Ok(match (verb.field(Field::SUBJECT), verb.field(Field::TEXT), split) {
        // A note takes its colon as text unless a card comes before it.
        (Some(subject), Some(text), split) if text.required && !subject.required => match split {
            Some(at) if could_be_a_card(reader, &line[start..at]) => {
                vec![(subject, start, at), (text, at + 1, end)]
            }
            _ => vec![(text, start, end)],
        },
        (Some(subject), Some(text), Some(at)) => vec![(subject, start, at), (text, at + 1, end)],
        // A route with no PC before it is the seat's own.
        (_, Some(text), None)
            if text.takes == Takes::Steps
                && steps::split(&line[start..]).is_some()
                && !could_be_a_card(reader, &line[start..]) =>
        {
            vec![(text, start, end)]
        }
        (Some(only), _, _) | (None, Some(only), _) => vec![(only, start, end)],
        (None, None, _) if line[start..].trim().is_empty() => Vec::new(),
        (None, None, _) => {
            let extra = excerpt(line[start..].trim());
            refuse!("\"{}\" does not take \"{extra}\". To talk, start with \"say\".", verb.name)
        }
    })
}

fn unknown_verb(word: &str, line: &str, Viewpoint { pack, catalogue, .. }: Viewpoint) -> Refusal {
    if word.is_empty() {
        return refusal!("A line starts with a verb, such as \"say\". \"help\" lists them.");
    }
    let query = Query::new(&excerpt(word));
    let names = catalogue.verbs().filter(|verb| verb.is_in(pack)).map(|verb| verb.name_in(pack));
    let near: Vec<&str> =
        names.filter(|name| word.len() > 2 && query.nearly(name)).take(3).collect();
    let guess = match near.is_empty() {
        true => String::new(),
        false => format!(" Did you mean {}?", listed(&near, "or")),
    };
    let rest = &line[first_word(line, 0).1..];
    refusal!("\"{}\" is not a verb, so nobody saw this line.{guess} To talk, start with \"say\"; \"help\" lists the verbs.", excerpt(word))
        .offering(near.iter().map(|name| begun(*name, format!("{name}{rest}"))))
}

impl Act {
    pub fn new<'a>(
        verb: &'static Verb,
        secret: bool,
        values: impl Iterator<Item = (&'static Field, &'a str)>,
    ) -> Ruling<Self> {
        let mut fields = BTreeMap::new();
        for (field, value) in values {
            let value = tidy(value);
            let length = value.chars().count();
            let most = limits::TEXT_CHARS;
            if length > most {
                refuse!(
                    "A text may have at most 4,000 characters, and that has {length}. Split it in two."
                );
            }
            let items = if field.list || (verb.is_for_each && value.contains(';')) {
                list(&value)
            } else {
                vec![value.as_str()]
            };
            if items.len() > limits::LIST_ITEMS {
                return Err(refusal!(
                    "A list may have at most {} items. Shorten it.",
                    limits::LIST_ITEMS
                )
                .settled());
            }
            // A problem may be followed by its die.
            let most = limits::NAME_CHARS + " well-prepared".len();
            let is_prose = matches!(
                field.takes,
                Takes::Text
                    | Takes::Dice
                    | Takes::Rolled
                    | Takes::Fix
                    | Takes::Conditions
                    | Takes::Steps
            );
            if !is_prose && items.iter().any(|item| item.chars().count() > most) {
                refuse!(
                    "A name may have at most {} characters. Put the rest after a colon.",
                    limits::NAME_CHARS
                );
            }
            if !value.is_empty() {
                fields.insert(field.name, value);
            }
        }
        Ok(Self { verb, secret, fields })
    }

    /// Checks an act that a form made.
    pub fn from_form(form: &garou_protocol::Act, viewpoint: Viewpoint) -> Ruling<Self> {
        let Viewpoint { pack, catalogue, .. } = viewpoint;
        let word = checked_name(&form.verb)?;
        let verb =
            catalogue.verb(&word, pack).ok_or_else(|| unknown_verb(&word, &word, viewpoint))?;
        let mut values = Vec::new();
        for (name, value) in &form.fields {
            let Some(field) = verb.field(name) else {
                refuse!("\"{}\" has no field called \"{}\".", verb.name, clean(&excerpt(name)));
            };
            values.push((
                field,
                if verb.is_narration() {
                    checked(&with_paragraphs(value))?
                } else {
                    checked(value)?
                },
            ));
        }
        if form.secret && !verb.may_be_secret && !verb.is_secret_itself() {
            return Err(never_secret(verb.name));
        }
        let secret = form.secret && verb.may_be_secret;
        let texts = values.iter().map(|(field, value)| (*field, value.as_str()));
        let mut act = Self::new(verb, secret, texts)?;
        // A form with nobody picked does not mean everybody, nor one with no line the whole card.
        for (field, _) in &values {
            if field.takes == Takes::Line || (verb.discloses && field.takes == Takes::Seat) {
                act.fields.entry(field.name).or_default();
            }
        }
        Ok(act)
    }

    pub fn to_form(&self, pack: &Pack) -> garou_protocol::Act {
        garou_protocol::Act {
            verb: self.verb.name_in(pack).to_owned(),
            fields: self
                .fields
                .iter()
                .map(|(name, value)| (name.to_string(), value.clone()))
                .collect(),
            secret: self.secret,
        }
    }

    /// The line that would be typed for it.
    pub fn to_line(&self, pack: &Pack) -> String {
        self.to_call(pack).line()
    }

    pub fn to_call(&self, pack: &Pack) -> Call {
        let mut call = Call::to(self.verb.name_in(pack)).secretly(self.secret);
        let text = self.fields.get(Field::TEXT);
        let needs_a_subject = self.verb.field(Field::SUBJECT).is_some_and(|field| field.required);
        if let Some(subject) = self.fields.get(Field::SUBJECT) {
            call = call.subject(subject);
        } else if needs_a_subject && text.is_some() {
            call = call.subject("");
        }
        if let Some(text) = text {
            call = call.text(text);
        }
        for (name, value) in &self.fields {
            let Some(field) = self.verb.field(name).filter(|field| field.is_key()) else {
                continue;
            };
            let role = if field.takes == Takes::Text { Role::Plain } else { Role::Name };
            call = call.key_in_role(field.name, span(role, value));
        }
        call
    }

    /// The act for each card of its subject, when that is a list.
    pub fn for_each(&self, reader: Reader) -> Option<Vec<Self>> {
        let subject = self
            .fields
            .get(Field::SUBJECT)
            .filter(|subject| self.verb.is_for_each && subject.contains(';'))?;
        let is_hidden = |typed: &&str| matches!(reader.find_card(typed, &[], false), Found::One(card) if card.layer == Layer::Screen);
        let secret = self.secret || list(subject).iter().any(is_hidden);
        let one = |typed: &str| {
            let mut fields = self.fields.clone();
            fields.insert(Field::SUBJECT, typed.to_owned());
            Self { fields, secret, ..*self }
        };
        (list(subject).len() > 1 && !could_be_a_card(reader, subject))
            .then(|| list(subject).into_iter().map(one).collect())
    }

    pub fn missing_field(&self) -> Option<&'static Field> {
        let is_given = |name: &&str| self.fields.contains_key(name);
        let is_needed = |field: &&Field| {
            field.required && !is_given(&field.name) && !field.waived_by.iter().any(is_given)
        };
        let left_empty = self.fields.iter().find(|(_, value)| value.is_empty());
        self.verb.fields.iter().find(is_needed).or_else(|| self.verb.field(left_empty?.0))
    }
}

pub fn could_be_a_card(reader: Reader, typed: &str) -> bool {
    typed.len() <= NAME_BYTES
        && !fold(typed).is_empty()
        && !matches!(reader.find_card(typed, &[], false), Found::Nothing(_))
}

/// `suspect hugo` names only the person, so its form has him there and asks for the werewolf.
pub fn with_the_card_in_its_field(act: Act, reader: Reader) -> Act {
    let Some(typed) = act.fields.get(Field::SUBJECT) else {
        return act;
    };
    let None = act.fields.get(Field::TEXT) else {
        return act;
    };
    let fits = |field: &str| match act.verb.field(field).map(|field| field.takes) {
        Some(Takes::Card(kinds)) => {
            Some(!matches!(reader.find_card(typed, kinds, act.secret), Found::Nothing(_)))
        }
        _ => None,
    };
    if fits(Field::TEXT) != Some(true) || fits(Field::SUBJECT) != Some(false) {
        return act;
    }
    let mut fields = act.fields;
    let card = fields.remove(Field::SUBJECT);
    fields.extend(card.map(|card| (Field::TEXT, card)));
    Act { fields, ..act }
}

//! What a stretch of a line does: the short forms that it stands for, and what else is known of it.

use super::line::Line;
use super::matching::{Filled, Match};
use super::vocabulary::{NOT_A_NAME, STRAY};
use crate::language::parse::ParsedLine;
use crate::language::{Field, Takes, Verb};
use garou_rules::model::Card;
use garou_wording::words::PackWords;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Clause {
    /// Among those of the whole line.
    pub tokens: Range<usize>,
    pub steps: Vec<ParsedLine>,
    /// The cards that its steps make.
    pub newcomers: Vec<Card>,
    /// It is there to bring the last of them in, so any prose that follows is about that one.
    pub introduces: bool,
    pub cost: u32,
    pub is_doubtful: bool,
    /// Its words say more than its steps hold, so they are narrated too.
    pub is_told: bool,
    /// Its steps have its very words, as speech and questions do, so no narration repeats them.
    pub is_voiced: bool,
    /// It asks for secrecy.
    pub is_hushed: bool,
}

/// A short form of one of the catalogue's verbs.
pub fn step(line: &Line, verb: &str, values: &[(&str, &str)]) -> Option<ParsedLine> {
    let verb = line.viewpoint.catalogue.verb(verb, line.viewpoint.pack)?;
    let values = values.iter().filter_map(|(name, value)| Some((verb.field(name)?, *value)));
    ParsedLine::new(verb, false, values).ok()
}

impl Clause {
    /// `line` is the clause alone.
    pub fn of(line: &Line, found: &Match) -> Option<Self> {
        let Match { verb, progress, .. } = *found;
        let values = values(line, found);
        let own =
            values.iter().filter_map(|(name, value)| Some((verb.field(name)?, value.as_str())));
        let main = ParsedLine::new(verb, false, own).ok()?;
        let subject = main.fields.get(Field::SUBJECT).cloned().unwrap_or_default();

        let mut newcomers =
            Vec::from_iter(found.fields.iter().filter_map(|filled| filled.extras.newcomer.clone()));
        let mut steps = Vec::new();
        for Card { name, kind, .. } in &newcomers {
            steps.push(step(
                line,
                line.viewpoint.pack.kind_verb(*kind),
                &[(Field::SUBJECT, name)],
            )?);
        }
        if let Some(kind) = verb.makes {
            newcomers.push(Card::new(&subject, kind, line.viewpoint.seat));
        }
        steps.extend(other_steps(line, &values, "-", &subject));
        steps.push(main);
        steps.extend(other_steps(line, &values, "+", &subject));

        let introduces = !newcomers.is_empty() && (verb.makes.is_some() || verb.asserts);
        let mut is_told =
            found.fields.iter().any(|filled| filled.extras.is_told) || progress.told_from.is_some();
        if introduces && let Some(from @ 1..) = progress.told_from {
            let fact = line.raw(from, line.tokens.len());
            steps.push(description(line, newcomers.last()?, fact)?);
            is_told = false;
        }
        Some(Self {
            tokens: line.span(),
            steps,
            newcomers,
            introduces,
            cost: progress.cost,
            is_doubtful: progress.is_doubtful || is_cut_badly(line, found, &values),
            is_told: is_told && !verb.reads,
            is_voiced: verb.quotes,
            is_hushed: progress.is_secret,
        })
    }
}

/// A fact about a card that the line has just brought in.
pub fn description(line: &Line, card: &Card, words: &str) -> Option<ParsedLine> {
    let words = words.strip_prefix("who ").or(words.strip_prefix("which ")).unwrap_or(words);
    // What is left of "who's" or "Jeanne's".
    let mended = words.strip_prefix("s ").map(|rest| {
        let verb = if rest.starts_with("been ") || rest.starts_with("got ") { "has" } else { "is" };
        format!("{verb} {rest}")
    });
    let words = mended.as_deref().unwrap_or(words);
    step(line, "fact", &[(Field::SUBJECT, &card.name), (Field::TEXT, words)])
}

/// The steps that a phrasing adds on one `side` of its own verb's, each on the same subject.
fn other_steps(
    line: &Line,
    values: &[(&str, String)],
    side: &str,
    subject: &str,
) -> Vec<ParsedLine> {
    let other = |(name, value): &(&str, String)| {
        let name = name.strip_prefix(side)?;
        let (verb, field) = name.split_once('.').unwrap_or((name, ""));
        step(line, verb, &[(Field::SUBJECT, subject), (field, value)])
    };
    values.iter().filter_map(other).collect()
}

/// Each field's text. One that was filled twice has both, with a space between.
fn values(line: &Line, found: &Match) -> Vec<(&'static str, String)> {
    let mut values = Vec::<(&'static str, String)>::new();
    for filled in &found.fields {
        let is_as_typed = filled.value.is_empty() && filled.to > filled.from;
        let value = if is_as_typed { line.raw(filled.from, filled.to) } else { &filled.value };
        match values.iter_mut().find(|(earlier, _)| *earlier == filled.field) {
            Some((_, earlier)) => *earlier += &format!(" {value}"),
            None => values.push((filled.field, value.to_owned())),
        }
    }
    for (name, value) in found.fields.iter().flat_map(|filled| &filled.extras.fields) {
        if values.iter().all(|(earlier, _)| earlier != name) {
            values.push((name, value.clone()));
        }
    }
    values
}

fn is_cut_badly(line: &Line, found: &Match, values: &[(&str, String)]) -> bool {
    // A quote that is opened and never closed has been cut in the wrong place.
    let has_an_open_quote =
        values.iter().any(|(_, value)| value.matches(['"', '“', '”', '«', '»']).count() % 2 == 1);
    let has_free_words = found.fields.iter().any(|filled| filled.is_free);
    has_an_open_quote
        || found.fields.iter().any(|filled| is_talk(line, found.verb, filled))
        || (has_free_words && is_misaddressed(line, found.verb))
}

/// Free words that start like talk about the act were cut in the wrong place.
fn is_talk(line: &Line, verb: &Verb, filled: &Filled) -> bool {
    if !filled.is_free || filled.to <= filled.from || filled.from == 0 {
        return false;
    }
    let first = line.word(filled.from);
    let is_no_name = verb.takes(filled.field) == Some(Takes::Name)
        && (verb.makes.is_some() || first != "who")
        && NOT_A_NAME.contains(&first)
        && line.raw(filled.from, filled.to).starts_with(first);
    let only_points = first == "it" && filled.to == filled.from + 1;
    is_no_name || only_points || STRAY.contains(&first.trim_start_matches('\''))
}

/// "Can we ...?" is put to the hub, and "let's say" supposes.
fn is_misaddressed(line: &Line, verb: &Verb) -> bool {
    match verb.name {
        "ask" => line.is_polite() && line.viewpoint.pack.night.is_some(),
        "say" => line.tokens.iter().any(|token| token.word == "let"),
        _ => false,
    }
}

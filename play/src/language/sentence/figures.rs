//! A few words as the value of a field that takes a time, a number or a fixed word.

use crate::language::{Takes, Viewpoint, spoken};
use garou_rules::model::Hours;

/// A length of time, as `+15`.
pub fn step(words: &[&str]) -> Option<String> {
    let (first, rest) = words.split_first()?;
    let minutes = match first.strip_prefix('+') {
        Some(figure) if rest.is_empty() => spoken::number(&[figure]).or(spoken::minutes(&[figure])),
        _ => spoken::minutes(&[&[first.trim_start_matches('+')], rest].concat()),
    };
    // "21h" is a time.
    minutes.filter(|minutes| *minutes <= 12 * 60).map(|minutes| format!("+{minutes}"))
}

pub fn minutes(words: &[&str]) -> Option<String> {
    Some(spoken::minutes(words)?.to_string())
}

pub fn number(words: &[&str]) -> Option<String> {
    Some(spoken::number(words)?.to_string())
}

pub fn time(hours: &Hours, words: &[&str]) -> Option<String> {
    let roughly = Vec::from_iter(words.iter().map(|word| word.trim_end_matches("ish")));
    let time = spoken::time(hours, &roughly)?;
    // "Six o'clock" is more often the evening, and must not end the night.
    if time == hours.dawn && words.iter().any(|word| word.ends_with("clock")) {
        return None;
    }
    // Written so, it stays the morning before.
    let needs_am = hours.is_prologue(time) && time.in_the_evening().is_some();
    Some(if needs_am { format!("{time}am") } else { time.to_string() })
}

/// `s1`, `n2` or a number.
pub fn line_number(words: &[&str]) -> Option<String> {
    if let [word] = words
        && let Some(digits) = word.strip_prefix(['s', 'n'])
        && spoken::number(&[digits]).is_some()
    {
        return Some(word.to_string());
    }
    number(words)
}

pub fn choice(choices: &[&str], words: &[&str]) -> Option<String> {
    // "Door 1 d8" counts no dice, and "a die" names none.
    let is_one_die = spoken::number(&words[..1]).is_none() || words.contains(&"sided");
    let names_its_sides = words.len() > 2 || !matches!(words.last(), Some(&"die" | &"dice"));
    let die = if is_one_die && names_its_sides { spoken::dice(words) } else { None };
    let said = die.unwrap_or_else(|| words.join("-"));
    choices.contains(&said.as_str()).then_some(said)
}

/// The one word that names a task, a list of prompts or a verb.
pub fn keyword(viewpoint: Viewpoint, takes: Takes, words: &[&str]) -> Option<String> {
    let [word] = words else { return None };
    let Viewpoint { pack, catalogue, .. } = viewpoint;
    let is_known = match takes {
        Takes::Task => pack.tasks.contains_key(*word),
        Takes::PromptList => pack.list(word).is_some(),
        _ => catalogue.verb(word, pack).is_some(),
    };
    is_known.then(|| word.to_string())
}

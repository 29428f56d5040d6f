//! Times, directions, dice and names, as people write them.

use crate::language::{Catalogue, choose, parse, spoken};
use crate::limits;
use garou_rules::model::{Card, Count, Direction, Hours, Kind, Named, Preparation, Time};
use garou_rules::names::{Found, NameFlaw, fold};
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use garou_wording::words::{Ruling, bad_name, refusal};

pub use crate::language::clock::{clock_time, in_the_night};

/// A time, a named hour, or minutes from `now`, which stop at dawn.
pub fn time_of_night(hours: &Hours, typed: &str, now: Time) -> Option<Time> {
    let typed = typed.to_lowercase();
    let number =
        |text: &str| text.trim().trim_end_matches(['m', 'i', 'n']).trim().parse::<u32>().ok();
    let minutes = |text: &str| match text.split_once('h') {
        Some((hours, "")) => number(hours)?.checked_mul(60),
        Some((hours, rest)) => number(hours)?.checked_mul(60)?.checked_add(number(rest)?),
        None => number(text),
    };
    if let Some(ahead) = typed.strip_prefix('+').and_then(minutes) {
        return Some(hours.later(now, ahead));
    }
    match typed.as_str() {
        "nightfall" => Some(hours.nightfall),
        "midnight" => Some(Time::MIDNIGHT),
        "dawn" => Some(hours.dawn),
        other => clock_time(other).or_else(|| time_in_words(hours, other, now)),
    }
}

/// "half past nine", or "twenty minutes" from `now`.
fn time_in_words(hours: &Hours, typed: &str, now: Time) -> Option<Time> {
    let pieces = typed.split([' ', '\'', '’']).flat_map(|word| word.split_inclusive('-'));
    let words = Vec::from_iter(pieces.map(|word| word.trim_end_matches('-')).take(12));
    spoken::time(hours, &words).or_else(|| {
        let unsigned = Vec::from_iter(words.iter().map(|word| word.trim_start_matches('+')));
        Some(hours.later(now, spoken::minutes(&unsigned)?))
    })
}

/// The rest of a text after the first of these words, if it starts with one.
pub fn after<'a>(text: &'a str, openings: &[&str]) -> &'a str {
    match text.split_once(' ') {
        Some((first, rest)) if openings.contains(&&*fold(first)) => rest,
        _ => text,
    }
}

/// The part of "to the mill" that names a card.
pub fn place_in<'a>(reader: Reader, typed: &'a str, kinds: &[Kind]) -> &'a str {
    let folded = fold(typed);
    if reader.layers().any(|records| records.named::<Card>(&folded).next().is_some()) {
        return typed;
    }
    let place = after(typed, LEADING);
    let is_known = |text: &&str| !matches!(reader.find_card(text, kinds, false), Found::Nothing(_));
    [place, after(place, &["the"]), typed].into_iter().find(is_known).unwrap_or(place)
}

pub const LEADING: &[&str] = &["at", "to", "in", "into", "inside", "on", "back"];

/// Splits `north-east of PLACE`, `northeast of PLACE` or `NE of PLACE`.
pub fn bearing(typed: &str) -> Option<(Direction, &str)> {
    let lowered = format!("{} ", typed.to_ascii_lowercase());
    let at = lowered.find(" of ")?;
    let letters = fold(&typed[..at]).replace(' ', "");
    let is_meant = |way: &Direction| {
        let initials: String = way.name().split('-').map(|word| &word[..1]).collect();
        letters == initials || letters == way.name().replace('-', "")
    };
    Some((Direction::ALL.iter().copied().find(is_meant)?, typed[at + " of".len()..].trim()))
}

pub const DICE: &[&str] = &["d4", "d6", "d8"];

pub fn is_a_die(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(['d', 'D'])
        && word[1..].bytes().all(|byte| byte.is_ascii_digit())
}

/// A die, or the preparation that earns it.
pub fn preparation(typed: &str) -> Ruling<Preparation> {
    let mut levels = Preparation::ALL.iter().copied();
    let dice = Vec::from_iter(DICE.iter().copied().zip(levels.clone()));
    match levels.find(|level| level.name().eq_ignore_ascii_case(typed)) {
        Some(level) => Ok(level),
        None => choose(typed, "one of the game's dice", &dice),
    }
}

/// Refuses what could not be typed back as a name.
pub fn check_typable(name: &str) -> Ruling {
    if name.chars().count() > limits::NAME_CHARS {
        return Err(bad_name(NameFlaw::TooLong));
    }
    if parse::colon(name).is_some() {
        return Err(refusal!("A name cannot have a colon in it, because a colon ends a name.")
            .remedy("Use a dash."));
    }
    if fold(name).is_empty() {
        return Err(bad_name(NameFlaw::Blank));
    }
    Ok(())
}

/// [`check_typable`], and more for a name that is made in play. Packs and old tables keep theirs.
pub fn check_typed_name(name: &str, catalogue: Catalogue) -> Ruling {
    check_typable(name)?;

    if let Some(key) = parse::key_in(name, catalogue) {
        return Err(refusal!("\"{key}=\" would cut this name short wherever it is typed.")
            .remedy("Leave out the \"=\"."));
    }
    Ok(())
}

/// `hp 5` or `hp 3/5`.
pub fn counter(row: &str) -> Option<Count> {
    let (name, figures) = row.rsplit_once(' ')?;
    let (value, max) = figures.split_once('/').unwrap_or((figures, ""));
    let max = max.parse().ok();
    Some(Count { name: name.into(), max, at_nightfall: value.parse().ok()?, since: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        let at = |hour, minute| Time::at(hour, minute).unwrap();
        let hours = Hours { nightfall: at(20, 0), dawn: at(6, 0) };
        let read = |typed| time_of_night(&hours, typed, at(23, 50)).map(|time| time.to_string());
        for (typed, meant) in [
            ("21h30", "21:30"),
            ("21.30", "21:30"),
            ("9 PM", "21:00"),
            ("12am", "00:00"),
            ("24:00", "00:00"),
            ("2h", "02:00"),
            ("9", "21:00"),
            ("+20 minutes", "00:10"),
            ("+20", "00:10"),
            ("+1h30", "01:20"),
            ("+9999999", "06:00"),
        ] {
            assert_eq!(read(typed).as_deref(), Some(meant), "{typed}");
        }
        for typed in ["25:00", "21:60", "21:5", "13pm", "15", "soon", "+", "-1:00"] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}

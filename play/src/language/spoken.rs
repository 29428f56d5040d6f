//! Numbers, times, lengths of time and dice, as people say them. Each takes lower-case words.

use crate::language::clock;
use crate::language::dice::Notation;
use garou_rules::model::{Hours, Time};

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

pub fn number(words: &[&str]) -> Option<u32> {
    let unit = |word: &str| UNITS.iter().position(|unit| *unit == word).map(|unit| unit as u32);
    let ten = |word: &str| TENS.iter().position(|ten| *ten == word).map(|ten| 20 + 10 * ten as u32);
    match *words {
        ["hundred"] => Some(100),
        [word] if word.len() < 7 && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            word.parse().ok()
        }
        [word] => unit(word).or(ten(word)),
        [tens, units] => Some(ten(tens)? + unit(units).filter(|unit| (1..10).contains(unit))?),
        _ => None,
    }
}

/// "twenty minutes", "an hour and a half", "a quarter of an hour", "1h30".
pub fn minutes(words: &[&str]) -> Option<u32> {
    let is_minutes = |unit: &str| ["m", "min", "mins", "minute", "minutes"].contains(&unit);
    let is_hours = |unit: &str| ["h", "hr", "hrs", "hour", "hours"].contains(&unit);
    let count = |words: &[&str]| match *words {
        [] | ["a" | "an" | "another"] => Some(1),
        ["a", "couple"] | ["a", "couple", "of"] => Some(2),
        [ref count @ .., "more"] | ["another", ref count @ ..] => number(count),
        _ => number(words),
    };
    match *words {
        ["half", "an", "hour"] | ["half", "hour"] | ["a", "half", "hour"] => Some(30),
        ["a", "quarter", ref rest @ ..] | ["quarter", ref rest @ ..] => {
            matches!(rest, ["hour"] | ["of", "an", "hour"]).then_some(15)
        }
        ["three", "quarters", "of", "an", "hour"] => Some(45),
        [ref hours @ .., unit, "and", "a", "half"] | [ref hours @ .., "and", "a", "half", unit]
            if is_hours(unit) =>
        {
            Some(count(hours)? * 60 + 30)
        }
        [ref hours @ .., unit] if is_hours(unit) => Some(count(hours)? * 60),
        [ref many @ .., unit] if is_minutes(unit) && !many.is_empty() => {
            count(many).or_else(|| {
                let at = many.iter().position(|word| is_hours(word))?;
                let after = &many[at + 1..];
                let odd_minutes = after.strip_prefix(&["and"]).unwrap_or(after);
                Some(count(&many[..at])? * 60 + number(odd_minutes)?)
            })
        }
        [word] => {
            let unit_start = word.find(|letter: char| !letter.is_ascii_digit())?;
            let (digits, unit) = word.split_at(unit_start);
            match unit.split_once('h').and_then(|(_, rest)| number(&[rest])) {
                _ if digits.is_empty() => None,
                Some(odd_minutes) => Some(number(&[digits])? * 60 + odd_minutes),
                None if is_minutes(unit) || is_hours(unit) => minutes(&[digits, unit]),
                None => None,
            }
        }
        _ => None,
    }
}

/// "half past eight", "ten to ten", "nine thirty", "11 at night". Of two such hours, it is the one in the night.
pub fn time(hours: &Hours, words: &[&str]) -> Option<Time> {
    let (words, half) = match *words {
        [ref rest @ .., "in", "the", "morning"] | [ref rest @ .., "am"] => (rest, Some("am")),
        [ref rest @ .., "in", "the", "evening"] | [ref rest @ .., "pm"] => (rest, Some("pm")),
        [ref rest @ .., "at", "night"] | [ref rest @ .., "tonight" | "sharp"] => (rest, None),
        _ => (words, None),
    };
    let words =
        words.strip_suffix(&["o", "clock"]).or(words.strip_suffix(&["oclock"])).unwrap_or(words);
    let hour = |words: &[&str]| {
        if words == ["midnight"] { Some(24) } else { number(words).filter(|hour| *hour <= 24) }
    };
    let part = |words: &[&str]| match *words {
        ["half"] => Some(30),
        ["quarter"] | ["a", "quarter"] => Some(15),
        [ref many @ .., "minutes"] => number(many),
        _ => number(words),
    };
    let joint = words.iter().position(|word| ["past", "after", "to", "before"].contains(word));
    let minute = match (words, joint) {
        (["nightfall" | "dusk" | "sunset" | "sundown"], _) => return Some(hours.nightfall),
        (["dawn" | "daybreak" | "sunrise" | "morning"], _) => return Some(hours.dawn),
        ([word], _) if word.ends_with('m') => return clock::clock_time(word),
        ([word], _) if clock::clock_time(word).is_some() => {
            clock::clock_time(word)?.minute_of_the_day()
        }
        (_, Some(at)) => {
            let part = part(&words[..at]).filter(|part| *part < 60)?;
            let hour = hour(&words[at + 1..])?;
            if ["past", "after"].contains(&words[at]) {
                hour * 60 + part
            } else {
                (hour * 60).checked_sub(part)?
            }
        }
        (["half", rest @ ..], _) => hour(rest)? * 60 + 30,
        ([first, "oh", rest @ ..] | [first, rest @ ..], _) if hour(words).is_none() => {
            hour(&[first])? * 60 + number(rest).filter(|minute| *minute < 60)?
        }
        _ => hour(words)? * 60,
    };
    let hour = minute / 60 % 24;
    let minute = minute % 60;
    match half {
        Some(half) => clock::clock_time(&format!("{}:{minute:02}{half}", (hour + 11) % 12 + 1)),
        None => {
            let hour = if hour == 12 { 0 } else { hour };
            clock::in_the_night(hours, Time::at(hour as u16, minute as u16)?)
        }
    }
}

/// "two six-sided dice and add one", as `2d6+1`. A die is a d6 unless it says otherwise.
pub fn dice(words: &[&str]) -> Option<String> {
    if let Some(at) =
        words.iter().position(|word| ["plus", "add", "adding", "minus", "subtract"].contains(word))
    {
        let sign = if ["minus", "subtract"].contains(&words[at]) { '-' } else { '+' };
        let thrown = words[..at].strip_suffix(&["and"]).unwrap_or(&words[..at]);
        return Some(format!("{}{sign}{}", dice(thrown)?, number(&words[at + 1..])?));
    }
    let (count, die) = match *words {
        ["a" | "an", ref die @ ..] => (1, die),
        [count, ref die @ ..]
            if die.first().is_some_and(|next| *next != "sided") && number(&[count]).is_some() =>
        {
            (number(&[count])?, die)
        }
        _ => (1, words),
    };
    let count = if count == 1 { String::new() } else { count.to_string() };
    match *die {
        ["die" | "dice"] => Some(format!("{count}d6")),
        ["percentile", ..] if die.len() < 3 => Some("d100".into()),
        [ref sides @ .., "sided", "die" | "dice"]
        | [ref sides @ .., "sided" | "sider" | "siders"] => {
            Some(format!("{count}d{}", number(sides)?))
        }
        [word] | [word, "die" | "dice"] => {
            let word = word.trim_end_matches('s');
            let word = word
                .strip_prefix('1')
                .filter(|die| count.is_empty() && die.starts_with('d'))
                .unwrap_or(word);
            if !count.is_empty() && !word.starts_with('d') {
                return None;
            }
            let is_notation =
                word.contains('d') && word.contains(|digit: char| digit.is_ascii_digit());
            (is_notation && Notation::parse(word).is_ok()).then(|| format!("{count}{word}"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<T: ToString>(read: impl Fn(&[&str]) -> Option<T>, cases: &str) {
        for (said, meant) in cases.split(", ").map(|case| case.split_once('=').unwrap()) {
            let read = read(&Vec::from_iter(said.split(' ')));
            assert_eq!(read.map(|read| read.to_string()).unwrap_or_default(), meant, "{said}");
        }
    }

    #[test]
    fn a_time_is_the_one_that_lies_in_the_night() {
        let hours = Hours { nightfall: Time::at(20, 0).unwrap(), dawn: Time::at(6, 0).unwrap() };
        check(
            |words| time(&hours, words),
            "half past eight=20:30, 8:30=20:30, 10=22:00, twelve=00:00, quarter to one=00:45, ten to midnight=23:50, \
             nine forty five=21:45, two in the morning=02:00, 7 pm=19:00, eleven o clock=23:00, 15=, seven=, nine sixty=",
        );
    }

    #[test]
    fn lengths_of_time_and_dice_are_read_in_words() {
        check(
            minutes,
            "twenty five minutes=25, an hour and a half=90, 1h30=90, 2 hours 10 min=130, 20min=20, minutes=, 20=",
        );
        check(
            dice,
            "two six sided dice and add one=2d6+1, a twenty sided die=d20, 3 d8s minus 2=3d8-2, one die=d6, dead=, 2 2d6=",
        );
    }
}

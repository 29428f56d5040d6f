//! Times that are written in figures.

use garou_rules::model::{Hours, Time};

/// `21:30`, `21h30`, `21.30`, `21h`, `9pm` or `9:30 pm`.
pub fn clock_time(typed: &str) -> Option<Time> {
    if typed.len() > 40 {
        return None;
    }
    let typed = typed.to_lowercase().replace(' ', "").replace(".m.", "m");
    let (digits, noon) = match (typed.strip_suffix("am"), typed.strip_suffix("pm")) {
        (Some(digits), _) => (digits, Some(0)),
        (_, Some(digits)) => (digits, Some(12)),
        _ => (typed.as_str(), None),
    };
    let (hour, minute) = match digits.split_once([':', 'h', '.']) {
        Some((hour, "")) => (hour, "00"),
        Some(both) => both,
        None if noon.is_some() => (digits, "00"),
        None => return None,
    };
    let minute = figures(minute).filter(|value| *value < 60 && minute.len() == 2)?;
    let hour = match (figures(hour)?, noon) {
        (hour @ 1..=12, Some(noon)) => hour % 12 + noon,
        (hour @ 0..=23, None) => hour,
        (24, None) if minute == 0 => 0,
        _ => return None,
    };
    Time::at(hour, minute)
}

/// A number with no sign.
fn figures(text: &str) -> Option<u16> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text.parse().ok() } else { None }
}

/// Of a time and the same one after noon, that which lies in the night.
pub fn in_the_night(hours: &Hours, time: Time) -> Option<Time> {
    [Some(time), time.in_the_evening()].into_iter().flatten().find(|time| !hours.is_prologue(*time))
}

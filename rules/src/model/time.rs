//! Iterations and the hours of the night.

use serde::{Deserialize, Serialize};
use std::fmt;

/// One pass through the night, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Iteration(pub u32);

impl Iteration {
    /// Before nightfall: it happens once, and every iteration starts from it.
    pub const PROLOGUE: Self = Self(0);
    pub const FIRST: Self = Self(1);

    pub fn previous(self) -> Option<Self> {
        (self > Self::FIRST).then(|| Self(self.0 - 1))
    }
}

impl Default for Iteration {
    fn default() -> Self {
        Self::FIRST
    }
}

impl fmt::Display for Iteration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => out.write_str("the prologue"),
            number => write!(out, "night {number}"),
        }
    }
}

/// A time of day. [`Hours::minute_index`] orders them, since the night crosses midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Time(u16);

const DAY: u16 = 24 * 60;

impl Time {
    pub const MIDNIGHT: Self = Self(0);

    pub fn at(hour: u16, minute: u16) -> Option<Self> {
        (hour < 24 && minute < 60).then(|| Self(hour * 60 + minute))
    }

    pub fn minute_of_the_day(self) -> u32 {
        self.0.into()
    }

    /// The same reading of a twelve-hour clock after noon, if this one is before it.
    pub fn in_the_evening(self) -> Option<Self> {
        Some(Self(self.0 + DAY / 2)).filter(|evening| evening.0 < DAY)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a time such as 21:30")]
pub struct NotATime(String);

impl TryFrom<String> for Time {
    type Error = NotATime;

    fn try_from(stored: String) -> Result<Self, NotATime> {
        let parts = stored.split_once(':');
        let time =
            parts.and_then(|(hour, minute)| Self::at(hour.parse().ok()?, minute.parse().ok()?));
        time.ok_or(NotATime(stored))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hours {
    pub nightfall: Time,
    pub dawn: Time,
}

impl Hours {
    /// Minutes since the morning: the day comes first, then the night, and dawn last.
    pub fn minute_index(&self, time: Time) -> u16 {
        (time.0 + DAY - self.dawn.0 - 1) % DAY
    }

    pub fn is_prologue(&self, time: Time) -> bool {
        self.minute_index(time) < self.minute_index(self.nightfall)
    }

    /// From one time to another, or 0 if that is the earlier.
    pub fn minutes(&self, from: Time, to: Time) -> u32 {
        self.minute_index(to).saturating_sub(self.minute_index(from)).into()
    }

    /// The later of two times.
    pub fn latest(&self, one: Time, other: Time) -> Time {
        std::cmp::max_by_key(one, other, |time| self.minute_index(*time))
    }

    /// So many minutes on, but no further than dawn.
    pub fn later(&self, time: Time, minutes: u32) -> Time {
        let left = DAY - 1 - self.minute_index(time);
        Time((time.0 + minutes.min(left.into()) as u16) % DAY)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Night {
    pub iteration: Iteration,
    pub is_final: bool,
    pub sun_has_risen: bool,
}

/// Filed by iteration, like all of the night's state, so that a reset is one small change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub time: Time,
}

/// When an act happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The prologue, or the running iteration.
    pub iteration: Iteration,
    pub time: Time,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_night_runs_across_midnight_and_stops_at_dawn() {
        let at = |hour| Time::at(hour, 0).unwrap();
        let hours = Hours { nightfall: at(20), dawn: at(6) };
        assert!([19, 20, 23, 0, 6].map(|hour| hours.minute_index(at(hour))).is_sorted());
        assert_eq!([120, 9999].map(|minutes| hours.later(at(23), minutes)), [at(1), at(6)]);
    }
}

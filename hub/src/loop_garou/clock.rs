//! Iterations and the hours of the night.

use super::{due, recap};
use crate::secrets;
use crate::table::{Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, Who, refusal, refuse};
use crate::words::{name, ready, words};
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
            number => write!(out, "iteration {number}"),
        }
    }
}

/// A time of day. [`Hours::place`] orders them, since the night crosses midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Time(u16);

const DAY: u16 = 24 * 60;

impl Time {
    /// `21:30`, `21h30`, `21.30`, `21h`, `9pm` or `9:30 pm`.
    pub fn parse(typed: &str) -> Option<Self> {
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
        let number = |text: &str| {
            text.parse::<u16>().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let minute = number(minute).filter(|value| *value < 60 && minute.len() == 2)?;
        let hour = match (number(hour)?, noon) {
            (hour @ 1..=12, Some(noon)) => hour % 12 + noon,
            (hour @ 0..=23, None) => hour,
            (24, None) if minute == 0 => 0,
            _ => return None,
        };
        Some(Self(hour * 60 + minute))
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

impl TryFrom<String> for Time {
    type Error = String;
    fn try_from(typed: String) -> Result<Self, String> {
        Self::parse(&typed).ok_or_else(|| format!("\"{typed}\" is not a time; write it like 21:30"))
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
    pub fn place(&self, time: Time) -> u16 {
        (time.0 + DAY - self.dawn.0 - 1) % DAY
    }

    pub fn is_prologue(&self, time: Time) -> bool {
        self.place(time) < self.place(self.nightfall)
    }

    /// A time, a named hour, or minutes from `now`, which stop at dawn.
    fn read(&self, typed: &str, now: Time) -> Option<Time> {
        let typed = typed.to_lowercase();
        let number =
            |text: &str| text.trim().trim_end_matches(['m', 'i', 'n']).trim().parse::<u32>().ok();
        let minutes = |text: &str| match text.split_once('h') {
            Some((hours, "")) => number(hours)?.checked_mul(60),
            Some((hours, rest)) => number(hours)?.checked_mul(60)?.checked_add(number(rest)?),
            None => number(text),
        };
        if let Some(ahead) = typed.strip_prefix('+').and_then(minutes) {
            let left = DAY - 1 - self.place(now);
            return Some(Time((now.0 + ahead.min(left.into()) as u16) % DAY));
        }
        match typed.as_str() {
            "nightfall" => Some(self.nightfall),
            "midnight" => Some(Time(0)),
            "dawn" => Some(self.dawn),
            other => Time::parse(other),
        }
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
#[derive(Clone, Copy)]
pub struct Moment {
    /// The prologue, or the running iteration.
    pub iteration: Iteration,
    pub time: Time,
}

impl Reader<'_> {
    pub fn iteration(self) -> Iteration {
        self.the::<Night>().iteration
    }

    pub fn time(self, hours: &Hours) -> Time {
        self.table.get::<Clock>(self.iteration(), ()).map_or(hours.nightfall, |clock| clock.time)
    }

    pub fn night_is_over(self, hours: &Hours) -> bool {
        let all_dead = self.pcs().next().is_some() && self.pcs().all(|(pc, _)| self.is_dead(pc.id));
        !self.the::<Night>().sun_has_risen && (all_dead || self.time(hours) == hours.dawn)
    }
}

impl<'a> Turn<'a> {
    pub fn hours(&self) -> &'a Hours {
        self.pack
            .night
            .as_ref()
            .expect("the catalogue hides the night's verbs from a pack with no night")
    }

    /// The running iteration, which this act then relies on.
    pub fn tonight(&mut self) -> Ruling<Iteration> {
        self.rely_on::<Night>(Layer::Table, (), ());
        match self.mine.the::<Night>() {
            Night { sun_has_risen: true, .. } => {
                refuse!(
                    "The sun has risen, and the game is over. The GM can undo the sunrise, or \"loop\" for one more night."
                )
            }
            night => Ok(night.iteration),
        }
    }

    /// The time in a field, or else the clock's.
    pub fn moment_in(&mut self, field: &'static str) -> Ruling<Moment> {
        let (tonight, hours) = (self.tonight()?, self.hours());
        let now = self.mine.time(hours);
        let Some(time) = self.field(field).map_or(Some(now), |typed| hours.read(typed, now)) else {
            refuse!(
                "That is not a time. Write it like 21:30, 9pm, +15, nightfall, midnight or dawn."
            );
        };
        let (evening, typed) = (Time(time.0 + DAY / 2), self.field(field).unwrap_or("am"));
        if hours.is_prologue(time)
            && evening.0 < DAY
            && !hours.is_prologue(evening)
            && !typed.to_lowercase().contains('m')
        {
            return Err(refusal!("{time} is the morning before, where nothing can ever change. Did you mean {evening}? If not, add \"am\".")
.offering([ready(evening.to_string(), self.line_with(field, &evening.to_string()))]));
        }
        match hours.is_prologue(time) {
            false => Ok(Moment { iteration: tonight, time }),
            true if tonight == Iteration::FIRST => {
                Ok(Moment { iteration: Iteration::PROLOGUE, time })
            }
            true => refuse!(
                "The night runs from {} to {}, and \"dawn\" is its end. What came before nightfall happened once and cannot change.",
                hours.nightfall,
                hours.dawn
            ),
        }
    }

    pub fn moment(&mut self) -> Ruling<Moment> {
        self.moment_in("time")
    }

    /// Says that the night is over, and waits for the GM.
    pub fn offer_the_reset(&mut self, because: &str) {
        let night = self.mine.the::<Night>();
        let choice = match night.is_final {
            true => "let the sun rise to end the game, or loop for one more night.",
            false => "loop to start it again, or let the sun rise if this is a night to keep.",
        };
        self.draft.announce(
            Layer::Table,
            "night",
            words![format!("{because} The night is over: {choice}")],
        );
        if self.is_gm() {
            self.draft.offers.extend(reset_offers(&night));
        }
    }
}

pub fn reset_offers(night: &Night) -> impl Iterator<Item = garou_protocol::Offer> + use<> {
    let (again, end) = (ready("start the night again", "loop"), ready("end the game", "sunrise"));
    let last = ready("start the last night", "loop final");
    match night.is_final {
        true => vec![end, again],
        false if night.iteration == Iteration::FIRST => vec![again, end],
        false => vec![again, last, end],
    }
    .into_iter()
}

pub const TIME: Verb = Verb::new("time", time)
    .about("Sets the clock, and says what falls due: 21:30, 9pm, +15, nightfall, midnight or dawn")
    .example("time 21:30")
    .fields(&[Field::subject("TIME", "Time", Takes::TimeOrStep)])
    .only(Who::Gm)
    .at_night();

pub const LOOP: Verb = Verb::new("loop", start_over)
    .about("Starts the night over, with a recap; \"final\" marks the new iteration as the last")
    .fields(&[Field::subject("final", "The last one", Takes::Choice(&["final"])).optional()])
    .only(Who::Gm)
    .at_night();

pub const SUNRISE: Verb =
    Verb::new("sunrise", sunrise).about("Ends the game, with an epilogue").only(Who::Gm).at_night();

fn time(turn: &mut Turn) -> Ruling {
    let (see, hours, tonight) = (turn.see(), turn.hours(), turn.tonight()?);
    let (before, time) = (see.time(hours), turn.moment_in(Field::SUBJECT)?.time);
    turn.put(tonight, (), Clock { time });
    let back = (hours.place(time) < hours.place(before)).then_some("back ");
    let prologue =
        hours.is_prologue(time).then_some(", before nightfall: what happens now happens once");
    turn.tell(words!["sets the clock ", back, "to ", name(time.to_string()), prologue]);
    let befallen = secrets::befall(turn, hours, time)?;
    for line in due::on_the_table(see, hours, (before, time), befallen) {
        turn.draft.announce(Layer::Table, "due", line);
    }
    if time == hours.dawn {
        turn.offer_the_reset("Dawn comes.");
    } else if see.gm().is_some() {
        turn.draft.answer.extend(due::overlooked(see, hours, time));
        turn.draft.offers.extend(due::reveals(turn.mine, hours, before, time));
    }
    Ok(())
}

fn start_over(turn: &mut Turn) -> Ruling {
    let is_final = match turn.subject().to_lowercase().as_str() {
        "" => false,
        "final" | "last" => true,
        _ => refuse!(
            "\"loop\" starts the night over, and \"loop final\" starts the last one. It takes nothing else."
        ),
    };
    let (see, hours) = (turn.see(), turn.hours());
    let ended = see.iteration();
    if !see.night_is_over(hours) {
        let state = match see.the::<Night>().sun_has_risen {
            true => "The game is over. Start the night again?".to_owned(),
            false => {
                format!("It is {}, and the night is not over. Start it again?", see.time(hours))
            }
        };
        let last = if is_final { " It will be the final one." } else { "" };
        turn.draft.confirm = Some(format!("{state}{last} \"undo\" takes that back."));
    }
    let next = Iteration(ended.0 + 1);
    turn.put((), (), Night { iteration: next, is_final, sun_has_risen: false });
    turn.tell(words![
        "starts the night over: ",
        name(next.to_string()),
        is_final.then_some(", the final one")
    ]);
    recap::reset(see, hours, ended).into_iter().for_each(|line| turn.draft.detail(line));
    Ok(())
}

fn sunrise(turn: &mut Turn) -> Ruling {
    let night = turn.mine.the::<Night>();
    if night.sun_has_risen {
        return Err(refusal!("The sun has risen already. \"recap\" shows the epilogue.")
            .offering([ready("epilogue", "recap")]));
    }
    if !night.is_final {
        turn.draft.confirm =
            Some("End the game, and keep this night as the one that happened?".into());
    }
    turn.put((), (), Night { sun_has_risen: true, ..night });
    turn.tell(words![
        "lets the sun rise on ",
        name(night.iteration.to_string()),
        ". The loop is broken."
    ]);
    recap::epilogue(turn.see()).into_iter().for_each(|line| turn.draft.detail(line));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hours() -> Hours {
        Hours { nightfall: Time(20 * 60), dawn: Time(6 * 60) }
    }

    #[test]
    fn times_are_read_as_people_write_them() {
        let read = |typed| hours().read(typed, Time(23 * 60 + 50)).map(|time| time.to_string());
        for (typed, meant) in [
            ("21h30", "21:30"),
            ("21.30", "21:30"),
            ("9 PM", "21:00"),
            ("12am", "00:00"),
            ("24:00", "00:00"),
            ("2h", "02:00"),
            ("+20", "00:10"),
            ("+1h30", "01:20"),
            ("+9999999", "06:00"),
        ] {
            assert_eq!(read(typed).as_deref(), Some(meant), "{typed}");
        }
        for typed in ["25:00", "21:60", "21:5", "13pm", "9", "soon", "+", "-1:00"] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }

    #[test]
    fn the_night_runs_across_midnight() {
        let places = ["19:00", "20:00", "23:59", "00:00", "06:00"]
            .map(|typed| hours().place(Time::parse(typed).unwrap()));
        assert!(places.is_sorted());
    }
}

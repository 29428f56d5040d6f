//! What happens in a night, in words.

use crate::words::{
    AttemptResult, CardWords, MaybeNamed, Mention, PLAINLY_KILLED, ProblemMention, aside, span,
    with_companions, words,
};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::model::{
    Bearing, Beat, CardId, Death, Fix, Happened, Iteration, Kind, Named, Time,
};
use garou_rules::queries::{CardQueries, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// When and where something happened. Its place has no name, since no words show it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occasion {
    pub iteration: Iteration,
    pub time: Time,
    pub place: Option<CardId>,
}

impl Occasion {
    /// In the reader's iteration, or in the prologue for a time before nightfall.
    pub fn tonight(reader: Reader, time: Time, place: Option<CardId>) -> Self {
        let is_prologue = reader.hours().is_some_and(|hours| hours.is_prologue(time));
        let iteration = if is_prologue { Iteration::PROLOGUE } else { reader.iteration() };
        Self { iteration, time, place }
    }
}

/// Nobody knows the minute of a death that is only found at dawn.
fn is_dawn(reader: Reader, time: Time) -> bool {
    reader.hours().is_some_and(|hours| hours.dawn == time)
}

/// "21:00", or "before dawn".
pub fn time_of_death(reader: Reader, time: Time) -> String {
    time_or_before_dawn(time, is_dawn(reader, time))
}

fn time_or_before_dawn(time: Time, is_found_at_dawn: bool) -> String {
    if is_found_at_dawn { "before dawn".into() } else { time.to_string() }
}

/// " at 21:00", or " before dawn".
pub fn at_time_of_death(reader: Reader, time: Time) -> String {
    if is_dawn(reader, time) { " before dawn".into() } else { format!(" at {time}") }
}

/// `, by Torn-Ear`, where the doer is known and has not been named.
pub fn by_doer(doer: Option<&MaybeNamed>) -> Option<Line> {
    doer?.after(", by ")
}

/// `drowned, by Torn-Ear`, or `killed by Torn-Ear`.
pub fn how_and_by(how: &str, doer: Option<&MaybeNamed>) -> Line {
    let lead = if how == PLAINLY_KILLED { " by " } else { ", by " };
    words![how, doer.and_then(|doer| doer.after(lead))]
}

/// How somebody died, by whom, where and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeathAccount {
    pub how: String,
    pub by: Option<MaybeNamed>,
    pub at: Option<MaybeNamed>,
    /// The other half whose death it shared: its werewolf, or its human.
    pub along_with: Option<Mention>,
    /// A game with no clock has none.
    pub when: Option<TimeOfDeath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeOfDeath {
    pub iteration: Iteration,
    pub time: Time,
    /// Then `time` is dawn, and nobody knows the minute.
    pub is_found_at_dawn: bool,
}

impl DeathAccount {
    pub fn of(reader: Reader, death: &Death, iteration: Iteration) -> Self {
        let beside_how = |card| MaybeNamed::beside(&death.how, reader, card);
        let when = reader.hours().map(|hours| TimeOfDeath {
            iteration,
            time: death.time,
            is_found_at_dawn: death.time == hours.dawn,
        });
        Self {
            how: death.how.clone(),
            by: death.by.map(beside_how),
            at: death.at.map(beside_how),
            along_with: death.along_with.map(|other| Mention::of(reader, other)),
            when,
        }
    }

    /// `drowned, by Torn-Ear, at Mill`, without repeating what `how` says.
    pub fn circumstances(&self) -> Line {
        let place = self.at.as_ref().and_then(|place| place.after(", at "));
        words![how_and_by(&self.how, self.by.as_ref()), place]
    }

    /// The circumstances, with whose death it shared and when it was.
    pub fn text(&self) -> Line {
        let shared = self.along_with.as_ref().map(|other| words!["with ", other, ": "]);
        let when = self.when.map(|when| {
            let time = time_or_before_dawn(when.time, when.is_found_at_dawn);
            aside(format!(" ({}, {time})", when.iteration))
        });
        words![shared, self.circumstances(), when]
    }
}

#[ext(DeathWords)]
pub impl Death {
    fn worded(&self, reader: Reader, iteration: Iteration) -> Line {
        DeathAccount::of(reader, self, iteration).text()
    }
}

/// Something that a card did or suffered at a time of night.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeatAccount {
    pub who: Mention,
    pub what: BeatKind,
    pub occasion: Occasion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BeatKind {
    Moved {
        to: Option<Mention>,
    },
    /// A thing has a new holder, or a new place.
    Passed {
        to: Option<Mention>,
    },
    Walked {
        to: Option<Mention>,
        with: Vec<Mention>,
    },
    Waited,
    Faced {
        problem: ProblemMention,
        result: Option<AttemptResult>,
    },
    Avoided {
        problem: ProblemMention,
    },
    Hurt {
        how: String,
        by: Option<CardId>,
    },
    Bitten {
        by: Option<CardId>,
    },
    Died {
        how: String,
        by: Option<MaybeNamed>,
        is_found_at_dawn: bool,
    },
}

impl BeatAccount {
    pub fn of(reader: Reader, beat: &Beat, iteration: Iteration) -> Self {
        let destination = || beat.at.map(|at| Mention::of(reader, at));
        let is_thing = || reader.card(beat.who).is_some_and(|card| card.kind() == Kind::Thing);
        let what = match &beat.what {
            Happened::Moved if is_thing() => BeatKind::Passed { to: destination() },
            Happened::Moved => BeatKind::Moved { to: destination() },
            Happened::Walked { with, .. } => {
                BeatKind::Walked { to: destination(), with: Mention::of_each(reader, with) }
            }
            Happened::Waited => BeatKind::Waited,
            Happened::Faced(problem) => BeatKind::Faced {
                problem: ProblemMention::of(reader, *problem),
                result: reader.attempt_in(*problem, iteration).map(AttemptResult::of),
            },
            Happened::Avoided(problem) => {
                BeatKind::Avoided { problem: ProblemMention::of(reader, *problem) }
            }
            Happened::Hurt(how) => BeatKind::Hurt { how: how.clone(), by: beat.by },
            Happened::Bitten => BeatKind::Bitten { by: beat.by },
            Happened::Died(how) => BeatKind::Died {
                how: how.clone(),
                by: beat.by.map(|doer| MaybeNamed::beside(how, reader, doer)),
                is_found_at_dawn: is_dawn(reader, beat.time),
            },
        };
        let occasion = Occasion { iteration, time: beat.time, place: beat.at };
        Self { who: Mention::of(reader, beat.who), what, occasion }
    }

    pub fn text(&self) -> Line {
        let who = &self.who;
        match &self.what {
            BeatKind::Moved { to } => words![who, " goes to ", to.as_ref()],
            BeatKind::Passed { to } => words![who, " passes to ", to.as_ref()],
            BeatKind::Walked { to, with } => {
                words![who, " reaches ", to.as_ref(), with_companions(with)]
            }
            BeatKind::Waited => words![who, " has waited until now"],
            BeatKind::Faced { problem, result } => {
                words![who, " faces ", problem, result.map(|result| words![": ", result.text()])]
            }
            BeatKind::Avoided { problem } => words![who, " avoids ", problem],
            BeatKind::Hurt { how, .. } => words![who, " is hurt: ", how],
            BeatKind::Bitten { .. } => words![who, " is bitten"],
            BeatKind::Died { how, by, is_found_at_dawn } => {
                let when = is_found_at_dawn.then_some(" before dawn");
                words![who, span(Role::Terrible, " dies"), when, ": ", how_and_by(how, by.as_ref())]
            }
        }
    }
}

#[ext(BeatWords)]
pub impl Beat {
    fn worded(&self, reader: Reader, iteration: Iteration) -> Line {
        BeatAccount::of(reader, self, iteration).text()
    }
}

#[ext(BearingWords)]
pub impl Bearing {
    fn worded(&self, reader: Reader) -> Line {
        words![self.direction.name(), " of ", reader.card_span(self.of)]
    }
}

/// An item of the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanItem {
    pub text: String,
    /// Who takes it.
    pub pc: Option<Mention>,
}

impl PlanItem {
    pub fn of(reader: Reader, fix: &Fix) -> Self {
        Self { text: fix.text.clone(), pc: fix.pc.map(|pc| Mention::of(reader, pc)) }
    }

    pub fn text(&self) -> Line {
        words![&self.text, self.pc.as_ref().map(|pc| aside(format!(" ({})", pc.name)))]
    }
}

#[ext(FixWords)]
pub impl Fix {
    fn worded(&self, reader: Reader) -> Line {
        PlanItem::of(reader, self).text()
    }
}

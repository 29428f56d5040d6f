//! What the hub reports as the night runs on, with no seat having said it.

mod due;
mod hard_night;
mod whole_truth;

use crate::happening::wording::Wording;
use crate::words::{Mention, Outline, after_colon, aside, span, words};
pub use due::{ReachedEvent, UnfacedProblem};
use garou_protocol::{Line, Role};
use garou_rules::model::Time;
pub use hard_night::{HardNightNews, Remedy, StopReason};
use serde::{Deserialize, Serialize};
pub use whole_truth::{Attack, KeptSecret, TrueIdentity, TruthAtSunrise, Win};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReportHappening {
    EventReached {
        time: Time,
        /// The clock shows this very minute, and has not gone past it.
        is_due: bool,
        event: Box<ReachedEvent>,
    },
    /// The clock has reached the time at which a problem was faced last night.
    ProblemReached {
        time: Time,
        is_due: bool,
        problem: UnfacedProblem,
    },
    /// The clock has reached the time of a death of last night, which has not come about tonight.
    DiedLastNight {
        time: Time,
        victim: Mention,
        how: String,
    },

    HardNight {
        time: Time,
        news: Box<HardNightNews>,
    },
    /// The sun has risen on a hard night.
    TruthTold {
        truth: TruthAtSunrise,
    },
}

fn headed(heading: &str, time: Time, text: Line) -> Line {
    words![span(Role::Warning, format!("{heading} {time}")), "  ", text]
}

impl Wording for ReportHappening {
    fn text(&self) -> Line {
        match self {
            Self::EventReached { time, is_due, event } => {
                headed(if *is_due { "Due at" } else { "Earlier, at" }, *time, event.text())
            }
            Self::ProblemReached { time, is_due, problem } => {
                headed(if *is_due { "Due at" } else { "Not faced since" }, *time, problem.text())
            }
            Self::DiedLastNight { time, victim, how } => {
                headed("Last night at", *time, words![victim, " died", after_colon(how)])
            }

            Self::HardNight { time, news } => words![aside(format!("{time}  ")), news.text()],
            Self::TruthTold { .. } => words!["Now it can be told."],
        }
    }

    fn details(&self) -> Outline {
        match self {
            Self::HardNight { news, .. } => {
                news.details().into_iter().map(|line| (0, line)).collect()
            }
            Self::TruthTold { truth } => truth.outline(),
            _ => Outline::new(),
        }
    }
}

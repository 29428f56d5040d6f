//! The clock, the end of a night, the reset and the sunrise.

use crate::happening::secrets::CameToLight;
use crate::happening::wording::Wording;
use crate::words::{Mention, Outline, flat, name, words};
use garou_protocol::Line;
use garou_rules::model::{CardId, Iteration, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NightHappening {
    /// A PC gets the small, unmistakable event that opens every iteration.
    OpeningSet {
        pc: Mention,
        event: String,
    },
    MadeFinal {
        iteration: Iteration,
    },
    ClockSet {
        iteration: Iteration,
        from: Time,
        to: Time,
        is_backwards: bool,
        is_before_nightfall: bool,
        came_to_light: Vec<CameToLight>,
    },
    /// A hard night's clock runs until somebody meets trouble.
    ClockRan {
        iteration: Iteration,
        from: Time,
        to: Time,
        /// The PCs follow their routes meanwhile.
        by_the_routes: bool,
        stops_short: bool,
    },
    /// The living lie low until dawn, on a hard night.
    RanOut {
        iteration: Iteration,
    },
    Ended {
        iteration: Iteration,
        cause: NightEnding,
        is_final: bool,
    },
    StartedOver {
        /// The iteration that begins.
        iteration: Iteration,
        is_final: bool,
        /// Of the night that has ended.
        toll: Option<Toll>,
    },
    SunRose {
        iteration: Iteration,
        toll: Option<Toll>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NightEnding {
    Dawn,
    EveryPcIsDead,
}

/// What dawn told the table. A night that is cut short or kept back has none. The recap under the
/// entry has the words, so these cards have no names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toll {
    pub townsfolk: usize,
    pub lost: Vec<CardId>,
    /// Those who died in secret, and whom dawn named.
    pub named: Vec<CardId>,
}

/// What a seat does that lets a hard night's clock run.
pub fn running_the_clock(by_the_routes: bool) -> &'static str {
    if by_the_routes { "plays every route" } else { "lets the clock run" }
}

impl Wording for NightHappening {
    fn text(&self) -> Line {
        match self {
            Self::MadeFinal { iteration } => words![format!("says that {iteration} is the last")],
            Self::OpeningSet { pc, event } => {
                words!["opens every night for ", pc, " with: ", event]
            }
            Self::ClockSet { to, is_backwards, is_before_nightfall, .. } => words![
                "sets the clock ",
                is_backwards.then_some("back "),
                "to ",
                name(to.to_string()),
                is_before_nightfall.then_some(", before nightfall: what happens now happens once")
            ],
            Self::ClockRan { to, by_the_routes, stops_short, .. } => {
                let how_far = if *stops_short { ", and stops at " } else { " to " };
                words![running_the_clock(*by_the_routes), how_far, name(to.to_string())]
            }
            Self::RanOut { .. } => words!["runs the night out"],
            Self::Ended { cause, is_final, .. } => {
                let cause = match cause {
                    NightEnding::Dawn => "Dawn comes.",
                    NightEnding::EveryPcIsDead => "Every PC is dead.",
                };
                let choice = if *is_final {
                    "let the sun rise to end the game, or start one more night."
                } else {
                    "start it again, or let the sun rise if this is a night to keep."
                };
                words![cause, " The night is over: ", choice]
            }
            Self::StartedOver { iteration, is_final, .. } => {
                let last = is_final.then_some(", the final one");
                words!["starts the night over: ", name(iteration.to_string()), last]
            }
            Self::SunRose { iteration, .. } => {
                let iteration = name(iteration.to_string());
                words!["lets the sun rise on ", iteration, ". The loop is broken."]
            }
        }
    }

    fn details(&self) -> Outline {
        let Self::ClockSet { came_to_light, .. } = self else { return Outline::new() };
        flat(came_to_light.iter().map(CameToLight::line))
    }
}

//! The plan, each PC's route, and the playing of routes with no dice.

use crate::happening::secrets::CameToLight;
use crate::happening::wording::Wording;
use crate::words::{
    BandWords, Lack, Mention, NamedCasualty, NamedStep, NamedStepError, Outline, PlanItem,
    ProblemMention, TimedEvent, aside, flat, in_doubt, joined, span, with_companions, words,
};
use garou_protocol::{Line, Role, Span};
use garou_rules::model::{Band, Iteration, Preparation, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlanHappening {
    ItemAdded {
        item: PlanItem,
    },
    ItemTicked {
        item: PlanItem,
    },
    RouteEdited {
        pc: Mention,
        edit: RouteEdit,
    },
    EveryRoutePlayed {
        montage: Montage,
        reaches_dawn: bool,
        came_to_light: Vec<CameToLight>,
    },
    RoutePlayed {
        pc: Mention,
        montage: Montage,
        /// How far it was asked to go.
        until: Option<Time>,
        /// It met a step that it cannot play, or danger.
        stops_short: bool,
        /// The danger that it met, where the table knows of that.
        trouble: Option<TimedEvent>,
    },
}

impl Wording for PlanHappening {
    fn text(&self) -> Line {
        match self {
            Self::ItemAdded { item } => words!["plans: ", item.text()],
            Self::ItemTicked { item } => words!["ticks off: ", item.text()],
            Self::RouteEdited { pc, edit } => words!["plans for ", pc, ": ", edit.text()],
            Self::EveryRoutePlayed { montage, reaches_dawn, .. } => {
                words!["plays every route ", how_far(montage.ends, *reaches_dawn)]
            }
            Self::RoutePlayed { pc, montage, until, stops_short, .. } => {
                let ending = if *stops_short {
                    Some(format!(", and stops at {}", montage.ends))
                } else {
                    until.map(|until| format!(" until {until}"))
                };
                words!["plays ", pc, "'s route with no dice", ending]
            }
        }
    }

    fn details(&self) -> Outline {
        match self {
            Self::EveryRoutePlayed { montage, came_to_light, .. } => {
                let cards = came_to_light.iter().map(CameToLight::line);
                flat(montage.lines().chain(cards))
            }
            Self::RoutePlayed { montage, stops_short: false, .. }
                if montage.passages.is_empty() =>
            {
                flat([words![aside("Nothing on record happens in that time.")]])
            }
            Self::RoutePlayed { montage, trouble, .. } => {
                let trouble = trouble.as_ref().map(|event| {
                    words![stamp(event.time), span(Role::Warning, "trouble. "), event.title.text()]
                });
                flat(montage.lines().chain(trouble))
            }
            _ => Outline::new(),
        }
    }
}

/// How far every route has been played.
pub fn how_far(ends: Time, reaches_dawn: bool) -> String {
    if reaches_dawn { "to dawn".into() } else { format!("and stops at {ends}") }
}

fn stamp(time: Time) -> Span {
    aside(format!("{time}  "))
}

/// Steps are numbered from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RouteEdit {
    /// With no steps, the PC stays put.
    Whole {
        steps: Vec<NamedStep>,
    },
    Append {
        steps: Vec<NamedStep>,
    },
    Insert {
        before: usize,
        steps: Vec<NamedStep>,
    },
    Replace {
        step: usize,
        steps: Vec<NamedStep>,
    },
    Drop {
        step: usize,
    },
    DropFrom {
        step: usize,
    },
    CopyNight {
        night: Iteration,
    },
    RepeatLastNight,
}

impl RouteEdit {
    fn text(&self) -> Line {
        let listed = |steps: &[NamedStep]| -> Line {
            let joint = |index| (index > 0).then_some("; ");
            let steps = steps.iter().enumerate();
            steps.flat_map(|(index, step)| words![joint(index), step.text()]).collect()
        };
        match self {
            Self::Whole { steps } if steps.is_empty() => words!["stays put"],
            Self::Whole { steps } => listed(steps),
            Self::Append { steps } => words!["then ", listed(steps)],
            Self::Insert { before, steps } => {
                words![listed(steps), aside(format!(" (before step {before})"))]
            }
            Self::Replace { step, steps } => {
                words![listed(steps), aside(format!(" (in place of step {step})"))]
            }
            Self::Drop { step } => words![format!("drops step {step}")],
            Self::DropFrom { step } => words![format!("drops step {step} and all that follows")],
            Self::CopyNight { night } => words![format!("as on night {}", night.0)],
            Self::RepeatLastNight => words!["repeats last night"],
        }
    }
}

/// What has been played with no dice, and why it went no further.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Montage {
    pub iteration: Iteration,
    pub ends: Time,
    /// In the order of the night.
    pub passages: Vec<Passage>,
    pub halt: Option<Halt>,
}

impl Montage {
    fn lines(&self) -> impl Iterator<Item = Line> {
        let halt = self.halt.as_ref().map(|halt| words![stamp(self.ends), halt.text()]);
        self.passages.iter().map(Passage::text).chain(halt)
    }
}

/// What a PC does up to a lock, or after their last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub pc: Mention,
    pub ends: Time,
    /// How many walks and errands came before `steps`, and are not told.
    pub errands_untold: usize,
    pub steps: Vec<PlayedStep>,
}

impl Passage {
    fn text(&self) -> Line {
        let mut clauses = Vec::new();
        if self.errands_untold > 0 {
            clauses.push(words![aside("goes about the town")]);
        }
        clauses.extend(self.steps.iter().map(|step| step.action.text()));
        words![stamp(self.ends), &self.pc, " ", joined(clauses.into_iter(), " and ")]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedStep {
    pub time: Time,
    pub action: PlayedAction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayedAction {
    /// The walk is still under way as the montage ends.
    SetOut {
        to: Mention,
        arrives: Time,
    },
    Reached {
        to: Mention,
        with: Vec<Mention>,
    },
    Took {
        thing: Mention,
    },
    Gave {
        thing: Mention,
        to: Mention,
    },
    RepeatedLock {
        problem: ProblemMention,
        band: Band,
    },
    Suffered {
        casualty: NamedCasualty,
    },
}

impl PlayedAction {
    fn text(&self) -> Line {
        match self {
            Self::SetOut { to, arrives } => {
                words!["sets out for ", to, aside(format!(" (arrives {arrives})"))]
            }
            Self::Reached { to, with } => words!["reaches ", to, with_companions(with)],
            Self::Took { thing } => words!["takes ", thing],
            Self::Gave { thing, to } => words!["gives ", thing, " to ", to],
            Self::RepeatedLock { problem, band } => {
                words!["faces ", problem, ": locked, ", band.span()]
            }
            Self::Suffered { casualty } => casualty.text(),
        }
    }
}

/// The step at which a montage stops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Halt {
    pub pc: Mention,
    pub step: NamedStep,
    pub reason: Option<HaltReason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HaltReason {
    NewRoll { die: Preparation },
    InDoubt { lacks: Vec<Lack> },
    Impossible { error: NamedStepError },
}

impl Halt {
    fn text(&self) -> Line {
        let reason = self.reason.as_ref().map(|reason| match reason {
            HaltReason::NewRoll { .. } => words![span(Role::Warning, "a new roll")],
            HaltReason::InDoubt { lacks } => in_doubt(lacks),
            HaltReason::Impossible { error } => error.verdict(),
        });
        words![&self.pc, ", ", self.step.text(), ": ", reason]
    }
}

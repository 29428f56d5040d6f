//! What the PCs see, find and do while the hub runs a hard night.

use crate::words::{
    BandWords, EarnedDie, EventAftermath, EventText, EventTitle, Mention, NamedStep,
    NamedStepError, ProblemMention, after_colon, aside, mentions_in_words, span, words,
};
use garou_protocol::{Line, Role};
use garou_rules::model::{Band, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HardNightNews {
    Saw {
        pcs: Vec<Mention>,
        event: EventTitle,
        aftermath: EventAftermath,
    },
    /// An attack waits for these PCs to face it. The die is the first one's.
    MetTrouble {
        pcs: Vec<Mention>,
        event: EventTitle,
        remedies: Vec<Remedy>,
        die: EarnedDie,
    },
    HeardScreams {
        pcs: Vec<Mention>,
        from: Mention,
    },
    FoundDead {
        pc: Mention,
        dead: Mention,
        since: Time,
    },
    /// Somebody is at this place, and not where the table had them.
    FoundMoved {
        pc: Mention,
        card: Mention,
        at: Mention,
    },
    Searched {
        pc: Mention,
        card: Mention,
        clue: Option<String>,
    },
    /// A clue that is seen in meeting an attack.
    Noticed {
        clue: String,
    },
    CameToLight {
        cards: Vec<Mention>,
    },
    Dawned {
        dead: Vec<Mention>,
        living: usize,
        townsfolk: usize,
    },
    /// A known event whose time has passed, with no PC watching.
    EventPassed {
        event: EventTitle,
        aftermath: EventAftermath,
    },
    /// The end of an attack that PCs had met.
    AttackEnded {
        at: Option<Mention>,
        aftermath: EventAftermath,
    },
    /// A facing has closed. `outcome` is what the pack's task says of its band.
    TaskKilled {
        dead: Vec<Mention>,
        problem: ProblemMention,
        band: Band,
        outcome: String,
    },
    /// A step of a route has been played, with the band that it was locked to.
    Stepped {
        pc: Mention,
        step: NamedStep,
        lock: Option<Band>,
    },
    StoppedBefore {
        pc: Mention,
        step: NamedStep,
        reason: StopReason,
    },
}

/// `Anne sees `, or `Anne and Luc see `.
fn doing(pcs: &[Mention], verb: &str) -> Line {
    let ending = if pcs.len() == 1 { "s" } else { "" };
    words![mentions_in_words(pcs), format!(" {verb}{ending} ")]
}

fn warning(text: &str) -> Line {
    words![span(Role::Warning, text)]
}

impl HardNightNews {
    pub fn text(&self) -> Line {
        match self {
            Self::Saw { pcs, event, aftermath } => {
                words![doing(pcs, "see"), event.text(), aftermath.text(true)]
            }
            Self::MetTrouble { pcs, event, .. } => {
                // Its words are a whole sentence, which a place would only trail after.
                let EventText { words, at, .. } = &event.event;
                let place = at.as_ref().and_then(|place| place.after(" at "));
                words![
                    doing(pcs, "meet"),
                    warning("trouble"),
                    place,
                    ". ",
                    &event.card,
                    ": ",
                    words
                ]
            }
            Self::HeardScreams { pcs, from } => {
                words![doing(pcs, "hear"), warning("screams"), " from ", from]
            }
            Self::FoundDead { pc, dead, since } => {
                words![pc, " finds ", dead, warning(" dead"), format!(", since {since}")]
            }
            Self::FoundMoved { pc, card, at } => {
                words![pc, " finds that ", card, " has gone to ", at]
            }
            Self::Searched { pc, card, clue: Some(clue) } => {
                words![pc, " learns from ", card, ": ", clue]
            }
            Self::Searched { pc, card, clue: None } => {
                words![pc, " learns nothing new from ", card]
            }
            Self::Noticed { clue } => words!["Up close: ", clue],
            Self::CameToLight { cards } => words![doing(cards, "come"), "to light"],
            Self::Dawned { dead, living, townsfolk } => {
                let toll = if dead.is_empty() {
                    words!["Nobody in town has died"]
                } else {
                    words!["The dead are ", mentions_in_words(dead)]
                };
                words![toll, format!(". {living} of {townsfolk} live")]
            }
            Self::EventPassed { event, aftermath } => words![event.text(), aftermath.text(true)],
            Self::AttackEnded { at, aftermath } => {
                words!["The attack at ", at.as_ref(), aftermath.text(true)]
            }
            Self::TaskKilled { dead, problem, outcome, .. } => words![
                mentions_in_words(dead),
                warning(if dead.len() == 1 { " dies" } else { " die" }),
                aside(format!(" ({}: {outcome})", problem.name))
            ],
            Self::Stepped { pc, step, lock } => {
                words![pc, ": ", step.text(), lock.map(|band| words![": locked, ", band.span()])]
            }
            Self::StoppedBefore { pc, step, reason } => {
                words![pc, " stops before ", step.text(), ": ", reason.text()]
            }
        }
    }

    pub fn details(&self) -> Vec<Line> {
        let Self::MetTrouble { remedies, die, .. } = self else { return Vec::new() };
        let mut lines = Vec::from_iter(remedies.iter().map(Remedy::text));
        lines.push(words![aside(die.text())]);
        lines
    }
}

/// A problem whose win stops an attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub problem: ProblemMention,
    /// Where it has to be faced, if it cannot be on the spot.
    pub beforehand_at: Option<Mention>,
    pub description: String,
}

impl Remedy {
    fn text(&self) -> Line {
        words![
            aside(if self.beforehand_at.is_some() {
                "Or on another night, win "
            } else {
                "To stop it, win "
            }),
            &self.problem,
            self.beforehand_at.as_ref().map(|place| words![", beforehand at ", place]),
            after_colon(&self.description).map(aside)
        ]
    }
}

/// Why the routes are not played past a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopReason {
    /// The rules denied it. There are too many denials for a file to know, so this is in words.
    Refused {
        refusal: String,
    },
    Impossible {
        error: NamedStepError,
    },
    LockedToLose {
        band: Band,
    },
    NewRoll,
}

impl StopReason {
    fn text(&self) -> Line {
        match self {
            Self::Refused { refusal } => words![refusal],
            Self::Impossible { error } => error.text(),
            Self::LockedToLose { band } => words!["locked, ", band.span()],
            Self::NewRoll => warning("a new roll"),
        }
    }
}

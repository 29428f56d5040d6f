//! Deaths, injuries, bites and the attacks that cause them.

use crate::happening::wording::Wording;
use crate::words::{
    DeathAccount, MaybeNamed, Mention, Occasion, Outline, ProblemMention, Recurrence, aside,
    by_doer, flat, mentions_in_words, words,
};
use garou_protocol::Line;
use garou_rules::model::{Iteration, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FateHappening {
    Died {
        victim: Mention,
        death: DeathAccount,
        recurrence: Option<Recurrence>,
        /// They have not died on any earlier night.
        is_first: bool,
    },
    Injured {
        injury: Injury,
        occasion: Occasion,
        recurrence: Option<Recurrence>,
    },
    Attacked(Assault),
    Spared {
        card: Mention,
        /// A step of a route, or a death for tonight only, is not named.
        from: Option<Threat>,
    },
    FirstDeathCorrected {
        card: Mention,
        how: String,
        was: String,
    },
}

impl Wording for FateHappening {
    fn text(&self) -> Line {
        match self {
            Self::Died { victim, death, recurrence, is_first } => {
                let remark = recurrence.as_ref().map(Recurrence::remark);
                // A remark brings its own full stops.
                let stop = remark.is_none().then_some(".");
                let first = is_first.then(|| words![stop, aside(" A first death.")]);
                words!["records that ", victim, " dies: ", death.text(), remark, first]
            }
            Self::Injured { injury, recurrence, .. } => {
                words!["records that ", injury.text(), recurrence.as_ref().map(Recurrence::remark)]
            }
            Self::Attacked(assault) => {
                let when = aside(format!(" ({}, {})", assault.time, assault.how_often()));
                words!["has ", &assault.attacker, " attack ", assault.target(), when]
            }
            Self::Spared { card, from } => {
                let from = from.as_ref().map(Threat::lifted);
                words!["spares ", card, from, aside(", tonight and from now on")]
            }
            Self::FirstDeathCorrected { card, how, was } => {
                let was = aside(format!(" (was: {was})"));
                words!["corrects the first death of ", card, ": ", how, was]
            }
        }
    }

    fn details(&self) -> Outline {
        let Self::Attacked(assault) = self else { return Outline::new() };
        flat(assault.defence.iter().map(Defence::text))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injury {
    pub victim: Mention,
    pub wound: Wound,
    pub by: Option<MaybeNamed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wound {
    Hurt { how: String },
    Bite,
}

impl Injury {
    pub fn text(&self) -> Line {
        let wound = match &self.wound {
            Wound::Hurt { how } => words![" is hurt: ", how],
            Wound::Bite => words![" is bitten"],
        };
        words![&self.victim, wound, by_doer(self.by.as_ref())]
    }
}

/// An attack, which comes again every night.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assault {
    pub attacker: Mention,
    pub victim: Mention,
    pub at: Option<Mention>,
    pub iteration: Iteration,
    pub time: Time,
    /// It is the attack of an earlier night, told again.
    pub is_as_before: bool,
    pub defence: Option<Defence>,
}

impl Assault {
    /// `Hugo at Mill`.
    pub fn target(&self) -> Line {
        words![&self.victim, self.at.as_ref().map(|place| words![" at ", place])]
    }

    pub fn how_often(&self) -> &'static str {
        if self.is_as_before { "as before" } else { "every night" }
    }
}

/// What can stop an attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Defence {
    Winning { problem: ProblemMention, pcs_present: Vec<Mention> },
    NoneUntilRevealed,
}

impl Defence {
    fn text(&self) -> Line {
        match self {
            Self::Winning { problem, pcs_present } if pcs_present.is_empty() => {
                words![aside("Winning "), problem, aside(" stops it.")]
            }
            Self::Winning { problem, pcs_present } => {
                words![mentions_in_words(pcs_present), " can stop it, by winning ", problem, "."]
            }
            Self::NoneUntilRevealed => {
                words![aside("Nobody rolls against it until it is revealed.")]
            }
        }
    }
}

/// What would have killed somebody who is spared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Threat {
    Lock { problem: ProblemMention },
    Event { time: Time },
}

impl Threat {
    fn lifted(&self) -> Line {
        match self {
            Self::Lock { problem } => words![": the lock on ", problem, " no longer kills them"],
            Self::Event { time } => words![format!(": they no longer die at {time}")],
        }
    }
}

//! Problems, their dice, and how each attempt went.

use crate::model::{CardId, Casualty, Iteration, ProblemId, Time};
use serde::{Deserialize, Serialize};
use std::fmt;

/// It belongs to the table, not to a PC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub name: String,
    pub text: String,
    /// A key of the pack's tasks.
    pub task: String,
    /// The name of a [`ProblemKind`].
    pub kind: String,
    pub after: Option<ProblemId>,
    pub least: Option<Preparation>,
    pub most: Option<Preparation>,
    pub against: Option<CardId>,
    pub at: Option<CardId>,
    /// It was folded into that one, and its name now leads there.
    pub same_as: Option<ProblemId>,
    /// Those that were folded into this one.
    pub folded: Vec<ProblemId>,
    /// A pack has it ready, and nobody has posed it yet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_prepared: bool,
    /// On a hard night, holding any of these things raises the die.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub helped_by: Vec<CardId>,
    /// On a hard night, winning it makes these people willing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wins_over: Vec<CardId>,
    /// A pack wrote it, so a hard night lets nobody change it.
    #[serde(rename = "is_the_packs", skip_serializing_if = "std::ops::Not::not")]
    pub is_from_the_pack: bool,
}

impl Problem {
    pub fn allows(&self, die: Preparation) -> bool {
        self.least.is_none_or(|least| die >= least) && self.most.is_none_or(|most| die <= most)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum ProblemKind {
    Immediate,
    AfterTheFact,
    Ambiguity,
    Logistics,
    UnintendedConsequence,
    Trust,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Preparation {
    #[default]
    Unprepared,
    Prepared,
    WellPrepared,
}

impl Preparation {
    pub fn sides(self) -> u32 {
        4 + 2 * self as u32
    }
}

impl fmt::Display for Preparation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "d{}", self.sides())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Band {
    #[default]
    Terrible,
    Bad,
    Acceptable,
    Good,
}

impl Band {
    pub fn of(die: u32) -> Self {
        match die {
            ..=1 => Self::Terrible,
            2..=3 => Self::Bad,
            4..=5 => Self::Acceptable,
            _ => Self::Good,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Throw {
    pub value: u32,
    /// It was a real die.
    pub entered: bool,
}

/// How a problem went in one iteration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    pub pc: CardId,
    pub time: Time,
    pub die: Preparation,
    /// The roll and its rerolls. There are none when the lock was repeated.
    pub throws: Vec<Throw>,
    pub band: Band,
    /// The GM chose the band.
    pub overruled: bool,
    pub preparation: String,
    pub helpers: Vec<CardId>,
    /// The things and helpers that its lock relies on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<CardId>,
    /// The GM has ruled on it, so it is not in doubt.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_ruled_on: bool,
    /// The traits spent on it.
    pub traits: Vec<String>,
    pub outcome: String,
    /// How it went when the lock was repeated in the same iteration as this roll.
    pub repeats: Vec<Attempt>,
    /// What came of a roll, which comes of its lock again. `pc` stands in it for whoever faces it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aftermath: Vec<Casualty>,
    /// Orders the attempts of one iteration.
    pub order: u32,
}

impl Attempt {
    pub fn was_rolled(&self) -> bool {
        !self.throws.is_empty()
    }
}

/// What a PC faced last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastFaced {
    pub problem: ProblemId,
    /// Where its attempt is filed: `night`, or the prologue.
    pub filed: Iteration,
    pub night: Iteration,
    pub order: u32,
    /// Traits can still reroll it.
    pub open: bool,
    /// It met the lock with a smaller die, so a ruling on it leaves the lock alone.
    pub less_prepared: bool,
    pub rerolls: u32,
}

/// The new roll at which a PC's route has stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AwaitedRoll {
    pub problem: ProblemId,
    pub die: Preparation,
    pub time: Time,
}

/// The traits that a PC has used in an iteration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spent {
    pub traits: Vec<String>,
}

impl ProblemId {
    /// Sealed problems are numbered from here, and get another number as they come out.
    pub(crate) const SEALED: u32 = 1 << 24;
}

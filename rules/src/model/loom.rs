//! The Loom of Fate: a d100, the surge count, and a column for each stage.

use crate::model::{CardId, Iteration, SeatId, Throw};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    #[default]
    Knowledge,
    Conflict,
    Endings,
}

/// From the top of a column to its foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::VariantArray)]
pub enum Verdict {
    YesUnexpectedly,
    YesBut,
    YesAnd,
    Yes,
    No,
    NoAnd,
    NoBut,
    NoUnexpectedly,
}

impl Verdict {
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Yes | Self::No)
    }

    pub fn is_twist(self) -> bool {
        matches!(self, Self::YesUnexpectedly | Self::NoUnexpectedly)
    }

    pub fn without_twist(self) -> Self {
        match self {
            Self::YesUnexpectedly => Self::Yes,
            Self::NoUnexpectedly => Self::No,
            other => other,
        }
    }
}

/// A verdict, and the lowest total that gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rung {
    pub from: i32,
    pub verdict: Verdict,
}

/// Highest first. The last rung also takes every total below its own.
pub type Column = Vec<Rung>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loom {
    pub knowledge: Column,
    pub conflict: Column,
    pub endings: Column,
}

impl Default for Loom {
    fn default() -> Self {
        let column = |lowest: [i32; 8]| {
            lowest
                .into_iter()
                .zip(Verdict::VARIANTS.iter().copied())
                .map(|(from, verdict)| Rung { from, verdict })
                .collect()
        };
        Self {
            knowledge: column([96, 86, 81, 51, 21, 16, 6, 1]),
            conflict: column([99, 95, 85, 51, 17, 7, 3, 1]),
            endings: column([100, 99, 81, 51, 21, 3, 2, 1]),
        }
    }
}

impl Loom {
    /// The surge pushes a roll away from the middle.
    pub fn read(&self, stage: Stage, d100: u32, surge: u32) -> Verdict {
        let total = if d100 > 50 {
            i64::from(d100) + i64::from(surge)
        } else {
            i64::from(d100) - i64::from(surge)
        };
        let column = match stage {
            Stage::Knowledge => &self.knowledge,
            Stage::Conflict => &self.conflict,
            Stage::Endings => &self.endings,
        };
        let reached = column.iter().find(|rung| total >= i64::from(rung.from));
        reached.or(column.last()).map_or(Verdict::No, |rung| rung.verdict)
    }
}

/// The table has one, and the screen its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Surge {
    pub count: u32,
}

/// The column that questions are read in. A scene sets it as it starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableStage {
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: String,
    pub verdict: Verdict,
    pub d100: Throw,
    /// The surge that was applied.
    pub surge: u32,
    pub stage: Stage,
    /// The twist's name.
    pub twist: Option<String>,
    pub ignored: bool,
    pub iteration: Iteration,
    pub scene: Option<CardId>,
    pub because: Vec<String>,
    /// The newest public answer when this one was asked, which orders the screen's among them.
    pub follows: u32,
    /// Who asked. A file of format 1 does not say.
    #[serde(default)]
    pub by: Option<SeatId>,
}

impl Answer {
    /// With a twist that has been dropped left out.
    pub fn standing_verdict(&self) -> Verdict {
        if self.ignored { self.verdict.without_twist() } else { self.verdict }
    }

    pub fn standing_twist(&self) -> Option<&str> {
        if self.ignored { None } else { self.twist.as_deref() }
    }
}

/// The slots of the twists' d20.
pub const TWIST_SLOTS: u32 = 20;
/// CRGE's twists, by their roll from 1. The slots after them are rolled again.
pub const TWISTS: [&str; 17] = [
    "Foreshadowing",
    "Tying Off",
    "To Conflict",
    "Costume Change",
    "Key Grip",
    "To Knowledge",
    "Framing",
    "Set Change",
    "Upstaged",
    "Pattern Change",
    "Limelit",
    "Entering the Red",
    "To Endings",
    "Montage",
    "Enter Stage Left",
    "Cross-stitch",
    "Six Degrees",
];

//! The Loom of Fate: a d100, the surge count, and a column for each stage.

use crate::verb::{Field, Ruling, Takes, Turn, choose};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Knowledge,
    Conflict,
    Endings,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Knowledge, Self::Conflict, Self::Endings];
    pub const NAMES: &'static [&'static str] = &["knowledge", "conflict", "endings"];
    pub const FIELD: Field = Field::key("stage", "STAGE", "Stage", Takes::Choice(Self::NAMES));

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// When it is used, and what it does to the answers.
    pub fn meaning(self) -> &'static str {
        [
            "for finding things out; surprises are commonest",
            "for when trouble comes; answers are blunter",
            "for tying things up; surprises are rare",
        ][self as usize]
    }

    /// What questions are for at this stage.
    pub fn advice(self) -> &'static str {
        ["ask to find things out", "ask after trouble", "ask little, and let the PCs act"]
            [self as usize]
    }
}

impl Turn<'_> {
    pub fn stage_in(&self, field: &str) -> Ruling<Option<Stage>> {
        let stages = Stage::ALL.map(|stage| (stage.name(), stage));
        let read = |typed: &str| {
            choose(typed.to_lowercase().trim_start_matches("to "), "a stage", &stages)
        };
        self.field(field).map(read).transpose()
    }
}

/// From the top of a column to its foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    pub const ALL: [Self; 8] = [
        Self::YesUnexpectedly,
        Self::YesBut,
        Self::YesAnd,
        Self::Yes,
        Self::No,
        Self::NoAnd,
        Self::NoBut,
        Self::NoUnexpectedly,
    ];

    pub fn name(self) -> &'static str {
        [
            "Yes, and unexpectedly",
            "Yes, but",
            "Yes, and",
            "Yes",
            "No",
            "No, and",
            "No, but",
            "No, and unexpectedly",
        ][self as usize]
    }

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

    /// What its "and" or "but" asks of the table.
    pub fn asks(self) -> Option<&'static str> {
        match self {
            Self::YesAnd => Some("and: say how it is even more so"),
            Self::NoAnd => Some("and: say how it is even further from it"),
            Self::YesBut => Some("but: name the catch"),
            Self::NoBut => Some("but: name what softens it"),
            _ => None,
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
                .zip(Verdict::ALL)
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
        let column = [&self.knowledge, &self.conflict, &self.endings][stage as usize];
        let reached = column.iter().find(|rung| total >= i64::from(rung.from));
        reached.or(column.last()).map_or(Verdict::No, |rung| rung.verdict)
    }
}

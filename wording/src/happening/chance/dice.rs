//! A roll of dice as the log keeps it: every die, and how the notation was read.

use garou_rules::dice::{Operator, Piece, Rolled, RolledDie};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RolledSum {
    /// From left to right.
    pub terms: Vec<SumTerm>,
    pub total: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SumTerm {
    Number(i64),
    Dice(Vec<ThrownDie>),
    Plus,
    Minus,
    Times,
    Over,
    Negative,
    Open,
    Close,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThrownDie {
    /// What it showed before it was rerolled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rerolled: Vec<i64>,
    /// There are several where its explosions are added to it.
    pub throws: Vec<i64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_exploded: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_dropped: bool,
}

impl From<&RolledDie> for ThrownDie {
    fn from(die: &RolledDie) -> Self {
        Self {
            rerolled: die.rerolled.clone(),
            throws: die.throws.clone(),
            has_exploded: die.has_exploded,
            is_dropped: !die.counts,
        }
    }
}

impl From<&Piece> for SumTerm {
    fn from(piece: &Piece) -> Self {
        match piece {
            Piece::Number(number) => Self::Number(*number),
            Piece::Dice(dice) => Self::Dice(dice.iter().map(ThrownDie::from).collect()),
            Piece::Operator(Operator::Plus) => Self::Plus,
            Piece::Operator(Operator::Minus) => Self::Minus,
            Piece::Operator(Operator::Times) => Self::Times,
            Piece::Operator(Operator::Over) => Self::Over,
            Piece::Negative => Self::Negative,
            Piece::Open => Self::Open,
            Piece::Close => Self::Close,
        }
    }
}

impl From<&Rolled> for RolledSum {
    fn from(rolled: &Rolled) -> Self {
        Self { terms: rolled.working.iter().map(SumTerm::from).collect(), total: rolled.total }
    }
}

impl RolledSum {
    /// How it adds up. Dice that do not count are in round brackets, and a rerolled one has an r.
    pub fn working(&self) -> String {
        self.terms.iter().map(SumTerm::written).collect()
    }
}

impl SumTerm {
    fn written(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => {
                let dice: Vec<String> = dice.iter().map(ThrownDie::written).collect();
                format!("[{}]", dice.join(", "))
            }
            Self::Plus => " + ".into(),
            Self::Minus => " - ".into(),
            Self::Times => " x ".into(),
            Self::Over => " / ".into(),
            Self::Negative => "-".into(),
            Self::Open => "(".into(),
            Self::Close => ")".into(),
        }
    }
}

impl ThrownDie {
    fn written(&self) -> String {
        let mut text: String = self.rerolled.iter().map(|throw| format!("{throw}r")).collect();
        let throws: Vec<String> = self.throws.iter().map(i64::to_string).collect();
        text += &throws.join("!+");
        if self.has_exploded {
            text.push('!');
        }
        if self.is_dropped { format!("({text})") } else { text }
    }
}

/// How a part of the notation was read, where other tools would read it otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiceReading {
    AndUp { test: FaceTest, face: i64 },
    AndUnder { test: FaceTest, face: i64 },
    DropsTheLowest { count: u32 },
    OneDie { sides: u32 },
    RerollsRepeatedly,
    RoundsDown,
    Counter { name: String, value: i64 },
}

/// What a die's face is tested for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaceTest {
    Explode,
    Reroll,
    Count,
}

impl fmt::Display for DiceReading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AndUp { test, face } => write!(out, "{} {face} and up", test.action()),
            Self::AndUnder { test, face } => write!(out, "{} {face} and under", test.action()),
            Self::DropsTheLowest { count } => write!(out, "drops the lowest {count}"),
            Self::OneDie { sides } => write!(out, "{sides} sides, not a die for each digit"),
            Self::RerollsRepeatedly => out.write_str("rerolls as often as it takes"),
            Self::RoundsDown => out.write_str("rounds down"),
            Self::Counter { name, value } => write!(out, "{name} is {value}"),
        }
    }
}

impl FaceTest {
    fn action(self) -> &'static str {
        match self {
            Self::Explode => "explodes on",
            Self::Reroll => "rerolls",
            Self::Count => "counts",
        }
    }
}

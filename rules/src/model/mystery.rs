//! Clues to who the monsters are, and what the players make of them.

use crate::model::{CardId, ProblemId, Time};
use serde::{Deserialize, Serialize};

/// A typed fact about a sign: something that is true of some suspects and not of others, such as a
/// limp, or being out of doors at ten. One claim speaks of a monster or of people, never of both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claim {
    /// The monster has the sign, or has not.
    Shows { monster: CardId, sign: String, is_so: bool },
    /// These people have it, and nobody else.
    Only { sign: String, people: Vec<CardId> },
    /// These people have not.
    Not { sign: String, people: Vec<CardId> },
}

impl Claim {
    pub fn sign(&self) -> &str {
        let (Self::Shows { sign, .. } | Self::Only { sign, .. } | Self::Not { sign, .. }) = self;
        sign
    }

    /// Whether a person has the sign, if this says.
    pub fn fits(&self, person: CardId) -> Option<bool> {
        match self {
            Self::Shows { .. } => None,
            Self::Only { people, .. } => Some(people.contains(&person)),
            Self::Not { people, .. } => people.contains(&person).then_some(false),
        }
    }
}

/// Sealed until it is found, and on the table from then on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    /// The card that it is written on once found.
    pub on: CardId,
    /// It is seen on meeting the attack that this problem stops, and not by investigating.
    pub met_at: Option<ProblemId>,
    /// It is not there before this time.
    pub from: Option<Time>,
    pub text: String,
    pub claim: Option<Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Opinion {
    No,
    Maybe,
    Yes,
}

/// The players' own mark in the notebook, filed under a monster and a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pencilled {
    pub opinion: Opinion,
}

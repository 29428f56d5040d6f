//! Who is at the table, who holds the screen, and the house rules.

use crate::model::SeatId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    pub name: String,
    /// The host's seat is laid with the table, and waits for the key.
    pub unclaimed: bool,
    /// It keeps its name and its PCs, so that the host can admit it again.
    pub kicked: bool,
}

impl Seat {
    pub fn is_seated(&self) -> bool {
        !self.unclaimed
    }
}

/// Who reads what is behind the screen. A table with no GM has nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub gm: Option<SeatId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    OwnDice,
    Surge,
    Twists,
    Tapestry,
    OneGuess,
    HardNight,
}

impl Rule {
    pub(crate) fn is_on_at_first(self) -> bool {
        matches!(self, Self::Surge | Self::Twists | Self::OneGuess)
    }
}

/// What the table has come to be called in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub name: String,
}

/// The rules that the pack or the table has set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HouseRules {
    pub set: BTreeMap<Rule, bool>,
}

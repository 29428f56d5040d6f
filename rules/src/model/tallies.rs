//! Counters and random tables, for any game.

use crate::model::Iteration;
use serde::{Deserialize, Serialize};

/// A number on a card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Count {
    pub name: String,
    pub max: Option<i64>,
    pub at_nightfall: i64,
    /// What it has become, in one iteration. A reset then needs to write nothing.
    pub since: Option<(Iteration, i64)>,
}

impl Count {
    pub fn value_in(&self, iteration: Iteration) -> i64 {
        match self.since {
            Some((changed_in, value)) if changed_in == iteration => value,
            _ => self.at_nightfall,
        }
    }
}

/// Makes a card a random table, whose items are its lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct List {
    pub is_deck: bool,
    /// The lines that a deck has dealt since it was last shuffled.
    pub dealt: Vec<u32>,
}

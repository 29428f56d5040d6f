//! What locks and routes keep of the harm that came with them.

use crate::model::{CardId, Happened};
use serde::{Deserialize, Serialize};

/// A hurt, a bite, a death or somebody else's move, that a PC suffered or caused.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Casualty {
    pub who: CardId,
    pub what: Happened,
    pub by: Option<CardId>,
    /// Where they died, or went to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<CardId>,
    /// They were with the PC, so being somewhere else spares them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_there: bool,
}

impl Casualty {
    /// The same, with two people in each other's parts.
    pub(crate) fn swapping(&self, one: CardId, other: CardId) -> Self {
        let swap = |card: CardId| {
            if card == one {
                other
            } else if card == other {
                one
            } else {
                card
            }
        };
        Self { who: swap(self.who), by: self.by.map(swap), ..self.clone() }
    }
}

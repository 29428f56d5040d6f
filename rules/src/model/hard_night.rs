//! What the table keeps while the hub runs the town.

use crate::model::{CardId, EventId, ProblemId, Rule, Time};
use serde::{Deserialize, Serialize};

/// What a pack says in public about getting around its town.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ground {
    /// Where a new PC stands at nightfall.
    pub start: Option<CardId>,
    /// Where one asks after each of those whose whereabouts nobody knows.
    pub homes: Vec<(CardId, CardId)>,
    /// Those who will come along, or lend a hand, if asked.
    pub willing: Vec<CardId>,
    /// The hard night has been on, and was switched off.
    pub was_eased: bool,
    /// The other house rules that were switched on or off while it was on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub switched: Vec<(Rule, bool)>,
}

/// A PC looks into a card, and will be done at this time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub pc: CardId,
    pub card: CardId,
    pub ends: Time,
}

/// An attack or an accident that PCs have met as it fell due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Peril {
    pub event: EventId,
    pub time: Time,
    pub at: CardId,
    /// A monster leaves no choice but to face it or flee.
    pub monster: Option<CardId>,
    /// What can be faced on the spot.
    pub problems: Vec<ProblemId>,
    /// The table knew of it beforehand, so time spent there counts as preparing.
    pub is_foreseen: bool,
}

/// One hard night, so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Watch {
    pub searches: Vec<Search>,
    /// When each PC last finished one.
    pub searched: Vec<Search>,
    /// The cards that have given up tonight's clue.
    pub yielded: Vec<CardId>,
    /// Those that had nothing to give.
    pub dry: Vec<CardId>,
    /// When and where screams were heard from.
    pub screams: Vec<(Time, CardId)>,
    pub perils: Vec<Peril>,
    /// Beats that only record what was found. The true night is worked out without them.
    pub findings: Vec<u32>,
    /// The beats of facings whose outcomes have been carried out.
    pub settled: Vec<u32>,
    pub has_accused: bool,
}

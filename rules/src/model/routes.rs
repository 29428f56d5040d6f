//! What each PC means to do tonight.

use crate::model::{CardId, Happened, Iteration, Preparation, ProblemId, Time};
use serde::{Deserialize, Serialize};

/// A PC's plan for one night. A PC with none repeats last night.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub steps: Vec<Step>,
    /// The night that it was made for.
    #[serde(default)]
    pub night: Iteration,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Step {
    #[serde(rename = "deed")]
    pub action: RouteAction,
    /// It is copied from a night on which the table let it pass over the roads, so it does again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_from_afar: bool,
    /// For a step that is copied from a night: its place among that night's acts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<u32>,
    /// For a facing that is copied from a night: those whom its lock struck only after other acts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub delays: Vec<Delay>,
}

/// What a lock does to somebody waits for this place among the acts of its minute.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Delay {
    pub who: CardId,
    pub order: u32,
}

impl From<RouteAction> for Step {
    fn from(action: RouteAction) -> Self {
        Self { action, is_from_afar: false, order: None, delays: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RouteAction {
    Go {
        to: CardId,
        with: Vec<CardId>,
    },
    /// A copied step has where the thing came from, and takes it from no other person.
    Take {
        thing: CardId,
        from: Option<CardId>,
    },
    Give {
        thing: CardId,
        to: CardId,
    },
    Face {
        problem: ProblemId,
        die: Option<Preparation>,
    },
    Wait(Time),
    /// Only ever copied from an earlier night. A death or hurt happens again if the PC is there at
    /// that time, and somebody's move if they are with the PC.
    Suffer {
        casualty: Casualty,
        time: Time,
        at: Option<CardId>,
    },
}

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
        let swap = |card: CardId| match card {
            _ if card == one => other,
            _ if card == other => one,
            _ => card,
        };
        Self { who: swap(self.who), by: self.by.map(swap), ..self.clone() }
    }
}

impl RouteAction {
    pub fn cards(&self) -> Vec<CardId> {
        match self {
            Self::Go { to, with } => [&[*to], &with[..]].concat(),
            Self::Take { thing, .. } => vec![*thing],
            Self::Give { thing, to } => vec![*thing, *to],
            Self::Suffer { casualty, .. } => vec![casualty.who],
            Self::Face { .. } | Self::Wait(_) => Vec::new(),
        }
    }
}

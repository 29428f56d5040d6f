//! What each PC means to do tonight.

use crate::model::{CardId, Casualty, Iteration, Preparation, ProblemId, Time};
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
    /// For such a facing: those whom its lock missed, since they were only later said to be there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missed: Vec<CardId>,
    /// For a step that is copied from the middle of a walk: how many minutes of that were left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before_arrival: Option<u32>,
}

/// What a lock does to somebody waits for this place among the acts of its minute.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Delay {
    pub who: CardId,
    pub order: u32,
}

impl From<RouteAction> for Step {
    fn from(action: RouteAction) -> Self {
        Self {
            action,
            is_from_afar: false,
            order: None,
            delays: Vec::new(),
            missed: Vec::new(),
            before_arrival: None,
        }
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

impl RouteAction {
    /// Whether it is something that happens in this minute, to somebody other than the route's PC.
    pub(crate) fn befalls_another(&self, pc: CardId, minute: Time) -> bool {
        matches!(self, Self::Suffer { casualty, time, .. } if casualty.who != pc && *time == minute)
    }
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

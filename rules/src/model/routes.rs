//! What each PC means to do tonight.

use crate::model::{CardId, Happened, Preparation, ProblemId, Time};
use serde::{Deserialize, Serialize};

/// A PC's plan, which lasts until it is changed. A PC with none repeats last night.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Step {
    pub deed: Deed,
    /// It is copied from a night on which the table let it pass over the roads, so it does again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_from_afar: bool,
}

impl From<Deed> for Step {
    fn from(deed: Deed) -> Self {
        Self { deed, is_from_afar: false }
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Deed {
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
    /// Only ever copied from an earlier night. It happens again if the PC is there at that time.
    Suffer {
        casualty: Casualty,
        time: Time,
        at: Option<CardId>,
    },
}

/// A hurt, a bite or a death that a PC suffered or caused.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Casualty {
    pub who: CardId,
    pub what: Happened,
    pub by: Option<CardId>,
}

impl Deed {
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

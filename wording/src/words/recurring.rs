//! How something that has been typed happens again, in words.

use crate::words::{Mention, ProblemMention, aside};
use garou_protocol::Span;
use garou_rules::loop_garou::recurring::Recurs;
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// What brings a death, a hurt or a move about on later nights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recurrence {
    TonightOnly,
    OnTheRoute {
        pc: Mention,
    },
    WithTheLock {
        problem: ProblemMention,
    },
    EveryNight {
        unless_won: Option<ProblemMention>,
    },
    /// It is an event already, or has come of a lock already.
    AsBefore,
}

impl Recurrence {
    /// There is none to speak of for a PC's own act, or in a game with no loop.
    pub fn of(reader: Reader, recurs: Recurs) -> Option<Self> {
        let problem = |id| ProblemMention::of(reader, id);
        Some(match recurs {
            Recurs::AsEver => return None,
            Recurs::Never => Self::TonightOnly,
            Recurs::OnTheRouteOf(pc) => Self::OnTheRoute { pc: Mention::of(reader, pc) },
            Recurs::WithTheLock(id) => Self::WithTheLock { problem: problem(id) },
            Recurs::EveryNight(id) => Self::EveryNight { unless_won: id.map(problem) },
            Recurs::AsBefore => Self::AsBefore,
        })
    }

    /// It heads a preview, where there may be no room for the end of the line.
    pub fn heading(&self) -> String {
        match self {
            Self::TonightOnly => "Tonight only".into(),
            Self::OnTheRoute { pc } => format!("On {}'s route", pc.name),
            Self::WithTheLock { problem } => format!("With the lock on {}", problem.name),
            Self::EveryNight { unless_won: None } => "Every night".into(),
            Self::EveryNight { unless_won: Some(problem) } => {
                format!("Every night, unless {} is won", problem.name)
            }
            Self::AsBefore => "As before".into(),
        }
    }

    /// It ends an entry of the log.
    pub fn remark(&self) -> Span {
        let sentence = match self {
            Self::TonightOnly => "That is for tonight only".into(),
            Self::OnTheRoute { pc } => format!("It is a step of {}'s route", pc.name),
            Self::WithTheLock { problem } => format!("It is part of the lock on {}", problem.name),
            Self::EveryNight { unless_won: None } => "It will happen every night".into(),
            Self::EveryNight { unless_won: Some(problem) } => {
                format!("It will happen every night, unless {} is won", problem.name)
            }
            Self::AsBefore => "That is as before".into(),
        };
        aside(format!(". {sentence}."))
    }
}

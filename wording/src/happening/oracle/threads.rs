//! Threads being split, folded and ended, and the stage that the Loom is read in.

use crate::happening::wording::Wording;
use crate::words::{Mention, StageWords, after_colon, aside, name, words};
use garou_protocol::Line;
use garou_rules::model::{Named, Stage};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThreadHappening {
    Split {
        thread: Mention,
        into: Vec<Mention>,
    },
    Folded {
        thread: Mention,
        into: Mention,
    },
    Resolved {
        thread: Mention,
        how: Option<String>,
    },
    Frayed {
        thread: Mention,
    },
    StageSet {
        /// With none, it is the table's own stage.
        thread: Option<Mention>,
        stage: Stage,
    },
}

/// `A, B and C`, each leading to its card.
fn linked_list(cards: &[Mention]) -> Line {
    let mut line = Line::new();
    for (index, card) in cards.iter().enumerate() {
        let joint = match index {
            0 => "",
            _ if index + 1 == cards.len() => " and ",
            _ => ", ",
        };
        line = words![line, joint, card];
    }
    line
}

impl Wording for ThreadHappening {
    fn text(&self) -> Line {
        match self {
            Self::Split { thread, into } => words!["splits ", thread, " into ", linked_list(into)],
            Self::Folded { thread, into } => words!["folds ", thread, " into ", into],
            Self::Resolved { thread, how } => {
                words!["resolves ", thread, how.as_deref().and_then(after_colon)]
            }
            Self::Frayed { thread } => words!["drops the frayed thread ", thread],
            Self::StageSet { thread, stage } => {
                let subject = match thread {
                    Some(thread) => words![thread],
                    None => words!["the stage"],
                };
                let advice = aside(format!(": {}", stage.advice()));
                words!["sets ", subject, " to ", name(stage.name()), advice]
            }
        }
    }
}

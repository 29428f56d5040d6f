//! What people say and narrate.

use crate::happening::wording::Wording;
use crate::words::{Mention, Outline, aside, words};
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TalkHappening {
    Said {
        /// The PC who spoke, where the seat's name does not say so.
        pc: Option<Mention>,
        words: String,
    },
    Narrated {
        paragraphs: Vec<String>,
    },
    SaidOutOfCharacter {
        words: String,
    },
}

impl Wording for TalkHappening {
    fn text(&self) -> Line {
        match self {
            Self::Said { pc, words } => {
                let as_pc = pc.as_ref().map(|pc| aside(format!("(as {}) ", pc.name)));
                words![as_pc, "says: ", words]
            }
            Self::Narrated { paragraphs } => words![aside("narrates: "), paragraphs.first()],
            Self::SaidOutOfCharacter { words } => words![aside("out of character: "), words],
        }
    }

    fn details(&self) -> Outline {
        let Self::Narrated { paragraphs } = self else { return Outline::new() };
        paragraphs.iter().skip(1).map(|paragraph| (0, words![paragraph])).collect()
    }
}

//! Writing the events of a night, and ruling on them.

use crate::happening::wording::Wording;
use crate::words::{EventText, Mention, NamedCauses, ProblemMention, aside, line_number, words};
use garou_protocol::Line;
use garou_rules::model::{EventId, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EventHappening {
    Written {
        event: WrittenEvent,
        /// It is for tonight only, or before nightfall.
        happens_once: bool,
    },
    Corrected {
        event: WrittenEvent,
    },
    RuledOn {
        id: EventId,
        card: Mention,
        /// The start of its words.
        quote: String,
        ruling: EventRuling,
    },
}

/// An event as it stands on its card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrittenEvent {
    pub id: EventId,
    pub card: Mention,
    pub time: Time,
    pub text: EventText,
    /// Those that its words do not tell.
    pub causes: NamedCauses,
}

impl WrittenEvent {
    pub fn in_full(&self) -> Line {
        words![self.text.text(), self.causes.text()]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EventRuling {
    Averted,
    Restored,
    StoppedByWinning { problem: ProblemMention },
    HappensTonight,
    StoppedTonight,
    LeftToItsCauses,
}

impl EventRuling {
    fn text(&self) -> Line {
        match self {
            Self::Averted => words!["averts"],
            Self::Restored => words!["restores"],
            Self::StoppedByWinning { problem } => words!["rules that winning ", problem, " stops"],
            Self::HappensTonight => words!["rules that this happens tonight"],
            Self::StoppedTonight => words!["rules that this is stopped tonight"],
            Self::LeftToItsCauses => words!["leaves this to its causes again"],
        }
    }
}

pub fn how_often(happens_once: bool) -> &'static str {
    if happens_once { "this once" } else { "every night" }
}

impl Wording for EventHappening {
    fn text(&self) -> Line {
        match self {
            Self::Written { event, happens_once } => {
                let when = aside(format!(" ({}, {})", event.time, how_often(*happens_once)));
                words!["writes on ", &event.card, ": ", event.in_full(), when]
            }
            Self::Corrected { event } => {
                let line = aside(format!(" line {}", line_number(event.id.layer, event.id.number)));
                let when = aside(format!(" ({})", event.time));
                words!["corrects ", &event.card, line, ": ", event.in_full(), when]
            }
            Self::RuledOn { card, quote, ruling, .. } => {
                words![ruling.text(), ", on ", card, ": ", quote]
            }
        }
    }
}

//! An entry of the log: who did what, and when.

use crate::happening::Happening;
use crate::happening::hub::HubHappening;
use crate::happening::mystery::MysteryHappening;
use crate::happening::night::NightHappening;
use crate::words::{Outline, aside, words};
use garou_protocol::Line;
use garou_rules::model::{CardId, Layer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogEntry {
    /// The verb, or what sort of thing the hub is saying.
    pub kind: String,
    /// The seat's name at the time. It is empty when the hub speaks.
    pub who: String,
    /// The PC that the seat acted for, with a verb that names no PC of its own.
    pub stand_in: Option<String>,
    pub what: Happening,
    /// The hub's commentary, drawn from the whole table as it then stood, such as a night's recap.
    pub remarks: Outline,
    pub at: u64,
    pub mark: Option<Mark>,
}

/// What an entry means to the shape of the story. Table files hold it as it is serialised here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Arrival,
    /// With the scene's title.
    SceneOpens(String),
    SceneEnds,
    NightRestarts,
    Sunrise,
    /// Its words are gone. Its row stays, since layers number theirs with no gaps.
    Retracted,
}

impl LogEntry {
    /// In the hub's own voice.
    pub fn announcing(kind: &str, what: impl Into<Happening>) -> Self {
        Self { kind: kind.into(), what: what.into(), ..Self::default() }
    }

    pub fn arrival(what: impl Into<Happening>) -> Self {
        Self { mark: Some(Mark::Arrival), ..Self::announcing("arrive", what) }
    }

    pub fn is_retracted(&self) -> bool {
        self.mark == Some(Mark::Retracted)
    }

    /// It keeps the table in order, and is no part of the story.
    pub fn is_bookkeeping(&self) -> bool {
        match &self.what {
            Happening::Hub(what) => {
                matches!(what, HubHappening::TableLaid { .. } | HubHappening::SeatTaken { .. })
            }
            Happening::Night(NightHappening::ClockSet { came_to_light, .. }) => {
                came_to_light.is_empty()
            }
            Happening::Night(what) => matches!(what, NightHappening::ClockRan { .. }),
            Happening::Mystery(what) => matches!(what, MysteryHappening::Pencilled { .. }),
            Happening::Seats(_) => true,
            _ => self.mark == Some(Mark::Arrival),
        }
    }

    /// Its line, which reads on from `who`.
    pub fn text(&self) -> Line {
        let stand_in = self.stand_in.as_ref().map(|pc| aside(format!("(as {pc}) ")));
        words![stand_in, self.what.wording().text()]
    }

    /// The lines under it.
    pub fn details(&self) -> Outline {
        let mut details = self.what.wording().details();
        details.extend_from_slice(&self.remarks);
        details
    }
}

/// An id says where its card was made, so a line keeps only those that its audience may know.
pub fn drop_ids_unknown_in(layer: Layer, line: &mut Line) {
    let is_known = |id: CardId| {
        id.was_made_in(Layer::Table) || id.was_made_in(layer) || matches!(layer, Layer::Hand(_))
    };
    for span in line {
        span.card.take_if(|id| !CardId::parse(id).is_some_and(is_known));
    }
}

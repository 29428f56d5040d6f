//! An entry of the log, as the hub holds it.

use crate::words::Outline;
use garou_protocol::Line;
use garou_rules::model::{CardId, Layer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogEntry {
    /// The verb, or what sort of thing the hub is saying.
    pub kind: String,
    /// The seat's name at the time. It is empty when the hub speaks.
    pub who: String,
    pub text: Line,
    pub details: Outline,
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
    pub fn announcing(kind: &str, text: Line) -> Self {
        Self { kind: kind.into(), text, ..Self::default() }
    }

    pub fn arrival(text: Line) -> Self {
        Self { mark: Some(Mark::Arrival), ..Self::announcing("arrive", text) }
    }

    pub fn is_retracted(&self) -> bool {
        self.mark == Some(Mark::Retracted)
    }

    /// An id says where its card was made, so an entry keeps only those that its audience may know.
    pub fn drop_ids_unknown_in(&mut self, layer: Layer) {
        let is_known = |id: CardId| {
            id.was_made_in(Layer::Table) || id.was_made_in(layer) || matches!(layer, Layer::Hand(_))
        };
        for span in self.details.iter_mut().map(|(_, line)| line).chain([&mut self.text]).flatten()
        {
            span.card.take_if(|id| !CardId::parse(id).is_some_and(is_known));
        }
    }
}

//! CRGE, by Zach Best: the oracle, and the threads and scenes that it serves.

pub mod agreements;
pub mod asking;
pub mod loom;
pub mod overview;
pub mod scenes;
pub mod tapestry;
pub mod threads;
pub mod turns;
pub mod twists;

pub use agreements::{Agreement, Vignette};
pub use asking::{Answer, Surge, TableStage};
pub use loom::Stage;
pub use scenes::{NextScene, RunningScene, Scene};
pub use tapestry::Weave;
pub use threads::Thread;
pub use turns::Turns;

use crate::table::{CardId, Reader};
use serde::{Deserialize, Serialize};

/// The public side of a sealed identity: who it could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub candidates: Vec<CardId>,
    /// As they were called then, for a candidate who is later struck.
    pub names: Vec<String>,
}

impl Deal {
    pub fn name_of<'a>(&'a self, person: CardId, see: Reader<'a>) -> &'a str {
        let dealt =
            self.candidates.iter().zip(&self.names).find(|(candidate, _)| **candidate == person);
        match (see.table.get::<crate::cards::Card>(person, ()), dealt) {
            (Some(card), _) => &card.name,
            (None, Some((_, name))) => name,
            (None, None) => "a struck card",
        }
    }
}

/// Who was suspected in one iteration, and what the seal said of each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    pub cleared: Vec<CardId>,
    pub found: Option<CardId>,
}

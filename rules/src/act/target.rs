//! What an act is meant for. By the time that it arrives, that may have gone.

use crate::model::{CardId, Iteration, LastFaced, Layer, ProblemId};
use crate::queries::{NightQueries, ProblemQueries, SceneQueries, ThreadQueries};
use crate::table::Reader;

/// What a PC faced last, as somebody saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollId {
    pub pc: CardId,
    pub problem: ProblemId,
    /// A problem is rolled once in an iteration, so this tells it from the PC's other rolls.
    pub filed: Iteration,
    pub open: bool,
    /// A trait is aimed at one result, which a reroll replaces.
    pub rerolls: u32,
}

impl RollId {
    pub fn of(pc: CardId, last: &LastFaced) -> Self {
        Self {
            pc,
            problem: last.problem,
            filed: last.filed,
            open: last.open,
            rerolls: last.rerolls,
        }
    }
}

/// The iteration, rolls, answers and scene that were in play at one moment, for one sight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub iteration: Iteration,
    /// Newest first.
    pub rolls: Vec<RollId>,
    /// The newest answer on the table, and behind the screen.
    pub answer: Option<u32>,
    pub secret_answer: Option<u32>,
    pub scene: Option<CardId>,
    /// For an offer that changes a route by its steps' numbers: the fingerprint of that route.
    pub route: Option<u64>,
}

impl Target {
    pub fn in_play(reader: Reader) -> Self {
        let newest = |layer| reader.newest_answer(layer).map(|(number, _)| number);
        Self {
            iteration: reader.iteration(),
            rolls: reader.last_faced().into_iter().map(|(pc, last)| RollId::of(pc, last)).collect(),
            answer: newest(Layer::Table),
            secret_answer: newest(Layer::Screen),
            scene: reader.running_scene().map(|(card, _)| card.id),
            route: None,
        }
    }

    pub fn answer_in(&self, layer: Layer) -> Option<u32> {
        if layer == Layer::Table { self.answer } else { self.secret_answer }
    }
}

//! What a lock in doubt lacks, in words.

use crate::words::{Mention, joined, span, words};
use garou_protocol::{Line, Role};
use garou_rules::model::{CardId, Course, Kind, Spot, Tick};
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// A thing or a helper that a lock needs, and why it is not at hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lack {
    Dead { card: Mention },
    Held { card: Mention, holder: Mention },
    Elsewhere { card: Mention, place: Mention },
    Nowhere { card: Mention },
}

impl Lack {
    pub fn of_each(reader: Reader, course: &Course, missing: &[CardId], tick: Tick) -> Vec<Self> {
        missing.iter().map(|id| Self::of(reader, course, *id, tick)).collect()
    }

    fn of(reader: Reader, course: &Course, id: CardId, tick: Tick) -> Self {
        let card = Mention::of(reader, id);
        if course.death(id, tick).is_some() {
            return Self::Dead { card };
        }
        let is_a_holder = |at| reader.card(at).is_some_and(|at| at.kind() != Kind::Place);
        match course.stay(id, tick).map(|stay| stay.spot) {
            Some(Spot::At(at)) if is_a_holder(at) => {
                Self::Held { card, holder: Mention::of(reader, at) }
            }
            Some(spot) => Self::Elsewhere { card, place: Mention::of(reader, spot.card()) },
            None => Self::Nowhere { card },
        }
    }

    fn text(&self) -> Line {
        match self {
            Self::Dead { card } => words![card, ", who is dead"],
            Self::Held { card, holder } => words![card, ", which ", holder, " has"],
            Self::Elsewhere { card, place } => words![card, ", which is at ", place],
            Self::Nowhere { card } => words![card, ", which nobody has"],
        }
    }
}

fn it_needs(lacks: &[Lack]) -> Line {
    words!["it needs ", joined(lacks.iter().map(Lack::text), ", and ")]
}

/// What a lock lacks at a tick, and where that is.
pub fn lacking(reader: Reader, course: &Course, missing: &[CardId], tick: Tick) -> Line {
    it_needs(&Lack::of_each(reader, course, missing, tick))
}

/// `in doubt: it needs Rope, which Luc has.`
pub fn in_doubt(lacks: &[Lack]) -> Line {
    words![span(Role::Warning, "in doubt"), ": ", it_needs(lacks), "."]
}

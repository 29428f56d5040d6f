//! Who the werewolves are, and what has come out.

use crate::model::{CardId, Iteration, SeatId};
use serde::{Deserialize, Serialize};

/// Who a werewolf is: sealed when dealt, behind the screen when chosen, on the table once clipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub person: CardId,
    pub since: Iteration,
}

/// The public side of a sealed identity: who it could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub candidates: Vec<CardId>,
    /// As they were called then, for a candidate who is later struck.
    pub names: Vec<String>,
}

/// Who was suspected in one iteration, and what the seal said of each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    pub cleared: Vec<CardId>,
    pub found: Option<CardId>,
}

/// The suspect whom an iteration has given a clue about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub suspect: CardId,
}

/// A player has looked into a card tonight, and the GM says what turns up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inquiry {
    pub by: SeatId,
    /// How many times the card has been looked into tonight.
    pub number: u32,
    /// How many public lines the card had. One more is the answer.
    pub public_lines: usize,
}

/// Behind the screen: what the pack tells the GM before play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Briefing {
    pub paragraphs: Vec<String>,
}

/// Under the seal, for a hidden card that has come out: the id that the table gave it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsealed {
    pub public: CardId,
}

/// Left where a hidden card lay, so that old entries of that layer's log still lead to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Became {
    pub public: CardId,
}

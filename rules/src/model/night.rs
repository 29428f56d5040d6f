//! What happens in a night, where, and to whom.

use crate::model::{CardId, Causes, EventId, Iteration, ProblemId, Time};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Filed beside the card's line of the same number, which holds the words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Possibility {
    pub at: Option<CardId>,
    pub time: Time,
    pub once: bool,
    pub since: Iteration,
    /// The iterations from which it was averted and restored, by turns.
    pub turned: Vec<Iteration>,
    #[serde(skip_serializing_if = "Causes::is_empty")]
    pub causes: Arc<Causes>,
    /// Its place among its layer's events, in order of entry.
    pub order: u32,
    /// The GM's ruling for one night: that it happens, or that it does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruled: Option<(Iteration, bool)>,
    /// On a secret event: the public line that it was revealed as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown_as: Option<u32>,
    /// On a revealed event: some of its causes are still secret, so it happens only when it is seen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_veiled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<Box<Sighting>>,
    /// It was made from what somebody said in play, and not from keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub said: Option<Box<Said>>,
    /// The last time that somebody typed it as it happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub telling: Option<Telling>,
}

/// What an event keeps of the words that made it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Said {
    pub is_an_attack: bool,
    pub is_a_bite: bool,
    /// It moves a body, and so does nothing to the living.
    pub is_of_a_body: bool,
    /// Where a PC had left whomever it moves. From anywhere else that a PC leaves them, they stay.
    pub left_at: Option<CardId>,
}

/// A place in the order of one night's acts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Telling {
    pub night: Iteration,
    /// The number of the table's newest beat at the time.
    pub after: u32,
    /// For one that was typed behind the screen: the number of its beat there. It is never shown, and
    /// outlasts a reveal, so that showing an event does not change its turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_beat: Option<u32>,
}

impl Telling {
    /// Sorts a night's tellings as they were typed. An open one is itself the table's next beat.
    pub(crate) fn turn(self) -> impl Ord {
        (self.after, self.secret_beat.is_none(), self.secret_beat)
    }

    pub(crate) fn is_later_than(self, other: Self) -> bool {
        (self.night, self.turn()) > (other.night, other.turn())
    }
}

/// The last night on which an event was revealed, with what the table could not have worked out of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub iteration: Iteration,
    /// Victims whom a secret had brought there.
    pub there: Vec<CardId>,
    /// Victims whom a secret had taken away, or killed already.
    pub gone: Vec<CardId>,
}

impl Possibility {
    pub(crate) fn is_of_a_body(&self) -> bool {
        self.said.as_ref().is_some_and(|said| said.is_of_a_body)
    }

    /// The same event moving a body, or the living, if it was said of the other.
    pub(crate) fn corrected_to_move(&self, is_of_a_body: bool) -> Option<Self> {
        let said = self.said.as_deref().filter(|said| said.is_of_a_body != is_of_a_body)?;
        let said = Said { is_of_a_body, ..said.clone() };
        Some(Self { said: Some(said.into()), ..self.clone() })
    }

    pub fn is_averted_in(&self, iteration: Iteration) -> bool {
        self.turned.iter().filter(|turned| **turned <= iteration).count() % 2 == 1
    }

    /// Whether it would happen but for being averted.
    pub fn looms_in(&self, iteration: Iteration) -> bool {
        let repeats = !self.once && self.since != Iteration::PROLOGUE;
        iteration == self.since || (repeats && iteration > self.since)
    }

    pub fn happens_in(&self, iteration: Iteration) -> bool {
        self.looms_in(iteration) && !self.is_averted_in(iteration)
    }
}

/// A place, or for a thing its holder. The prologue's is where each iteration starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Whereabouts {
    pub at: CardId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Death {
    pub how: String,
    pub by: Option<CardId>,
    pub at: Option<CardId>,
    pub time: Time,
    /// It died because its other half did: its werewolf, or its human.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub along_with: Option<CardId>,
}

impl Death {
    /// One of which the table knows nothing more. Its time is dawn, which stands for "before dawn".
    pub fn found_at(dawn: Time) -> Self {
        Self { how: "found dead".into(), by: None, at: None, time: dawn, along_with: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Harm {
    /// The latest. The night's beats have them all.
    pub hurts: Vec<String>,
    pub earlier_hurts: usize,
    pub bitten: bool,
}

/// Something that happened to a card at a time of night.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    pub time: Time,
    pub who: CardId,
    pub at: Option<CardId>,
    pub what: Happened,
    /// The PC who handed a thing over, where nobody else could have taken it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub giver: Option<CardId>,
    /// Who killed or hurt them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<CardId>,
    /// The PC who brought it about, or in whose scene it happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beside: Option<CardId>,
    #[serde(default, skip_serializing_if = "Again::is_a_step")]
    pub again: Again,
}

impl Beat {
    pub fn new(time: Time, who: CardId, at: Option<CardId>, what: Happened) -> Self {
        Self { time, who, at, what, giver: None, by: None, beside: None, again: Again::Step }
    }

    /// Its time, or for a walk that of setting out.
    pub(crate) fn start(&self) -> Time {
        if let Happened::Walked { left, .. } = self.what { left } else { self.time }
    }
}

/// What makes a beat happen on later nights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Again {
    /// The route of the PC whose doing it is, if there is one.
    #[default]
    Step,
    Never,
    /// The beat is this event, taking place at once.
    Event(EventId),
    Lock(ProblemId),
}

impl Again {
    pub fn is_a_step(&self) -> bool {
        *self == Self::Step
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Happened {
    Moved,
    Faced(ProblemId),
    Avoided(ProblemId),
    Hurt(String),
    Bitten,
    Died(String),
    /// Its beat is at the time and place of arrival.
    Walked {
        left: Time,
        with: Vec<CardId>,
    },
    Waited,
}

impl Happened {
    pub fn text(&self) -> Option<&String> {
        if let Self::Hurt(how) | Self::Died(how) = self { Some(how) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bearing {
    pub direction: Direction,
    pub of: CardId,
}

/// An item of the plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fix {
    pub text: String,
    /// Who takes it.
    pub pc: Option<CardId>,
    pub ticked: Option<Iteration>,
}

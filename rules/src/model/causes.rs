//! What an event depends on, and what it does.

use crate::model::{CardId, Hours, Layer, LineId, ProblemId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Alive(CardId),
    Dead(CardId),
    /// A card, and the place where it is.
    At(CardId, CardId),
    /// A card, and the thing that it holds.
    Has(CardId, CardId),
    Won(ProblemId),
    Lost(ProblemId),
    /// The event with this name has happened tonight. A name outlasts a reveal, which renumbers.
    Happened(String),
}

impl Condition {
    pub fn cards(&self) -> impl Iterator<Item = CardId> + use<> {
        let cards = match *self {
            Self::Alive(card) | Self::Dead(card) => [Some(card), None],
            Self::At(one, other) | Self::Has(one, other) => [Some(one), Some(other)],
            Self::Won(_) | Self::Lost(_) | Self::Happened(_) => [None; 2],
        };
        cards.into_iter().flatten()
    }

    pub fn problem(&self) -> Option<ProblemId> {
        if let Self::Won(id) | Self::Lost(id) = self { Some(*id) } else { None }
    }
}

/// An event with none of these is only words, and nothing prevents it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Causes {
    /// What it is called, last, after what it was called before.
    pub names: Vec<String>,
    pub by: Option<CardId>,
    /// It happens only when all of these hold.
    pub only_if: Vec<Condition>,
    /// It does not when any of these holds.
    pub unless: Vec<Condition>,
    pub kills: Vec<CardId>,
    pub hurts: Vec<CardId>,
    pub moves: Vec<CardId>,
}

impl Causes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn called(&self) -> Option<&str> {
        self.names.last().map(String::as_str)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.only_if.iter().chain(&self.unless)
    }

    /// The problems whose winning stops it.
    pub fn remedies(&self) -> impl Iterator<Item = ProblemId> {
        self.unless
            .iter()
            .filter(|condition| matches!(condition, Condition::Won(_)))
            .filter_map(Condition::problem)
    }

    pub fn affected(&self) -> impl Iterator<Item = CardId> {
        self.kills.iter().chain(&self.hurts).chain(&self.moves).copied()
    }

    pub fn cards(&self) -> impl Iterator<Item = CardId> {
        self.by
            .into_iter()
            .chain(self.affected())
            .chain(self.conditions().flat_map(Condition::cards))
    }

    pub fn cards_mut(&mut self) -> impl Iterator<Item = &mut CardId> {
        let named =
            self.only_if.iter_mut().chain(&mut self.unless).flat_map(|condition| match condition {
                Condition::Alive(card) | Condition::Dead(card) => [Some(card), None],
                Condition::At(one, other) | Condition::Has(one, other) => [Some(one), Some(other)],
                _ => [None, None],
            });
        let affected = self.kills.iter_mut().chain(&mut self.hurts).chain(&mut self.moves);
        self.by.iter_mut().chain(affected).chain(named.flatten())
    }

    pub fn problems_mut(&mut self) -> impl Iterator<Item = &mut ProblemId> {
        self.only_if.iter_mut().chain(&mut self.unless).filter_map(|condition| match condition {
            Condition::Won(id) | Condition::Lost(id) => Some(id),
            _ => None,
        })
    }

    /// Adds whatever `other` has and this lacks.
    pub fn merge(&mut self, other: &Self) {
        fn add<T: PartialEq + Clone>(own: &mut Vec<T>, others: &[T]) {
            for item in others {
                if !own.contains(item) {
                    own.push(item.clone());
                }
            }
        }
        self.by = self.by.or(other.by);
        add(&mut self.names, &other.names);
        add(&mut self.only_if, &other.only_if);
        add(&mut self.unless, &other.unless);
        add(&mut self.kills, &other.kills);
        add(&mut self.hurts, &other.hurts);
        add(&mut self.moves, &other.moves);
    }
}

/// Which event: a line of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EventId {
    pub layer: Layer,
    pub card: CardId,
    pub number: u32,
}

impl EventId {
    pub fn of(card: CardId, LineId { layer, number }: LineId) -> Self {
        Self { layer, card, number }
    }

    pub fn line(self) -> LineId {
        LineId { layer: self.layer, number: self.number }
    }
}

/// What the rules need of a pack to work a night out, kept with the table so that any reader can.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub hours: Hours,
    /// The walk between neighbours on the map, where no road says otherwise.
    pub neighbour_minutes: u32,
}

/// Filed under both places.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Road {
    pub minutes: u32,
    /// It stays behind the screen when a hidden place at its end is revealed.
    #[serde(default)]
    pub is_a_secret_way: bool,
}

/// What is kept of a finished night, beside its deaths.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NightEnd {
    /// Those with a secret cause, which the table did not see happen.
    pub unseen: Vec<EventId>,
    pub tally: Tally,
    /// Those who died in secret, and whom dawn named.
    pub named: Vec<CardId>,
    /// Dawn named nobody, so the night has no score.
    pub is_untold: bool,
    /// Its tally leaves out any secret deaths, since no dawn named them when it was played.
    pub is_unchecked: bool,
    pub prevented: Vec<EventId>,
    /// Those whose deaths were worked out, and not typed.
    pub derived: Vec<CardId>,
    /// The beats that were impossible.
    pub void: Vec<u32>,
}

/// The townsfolk as a night ended. No later card or unmasking changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub of: usize,
    pub lost: Vec<CardId>,
    /// The newest of the townsfolk that was on the table.
    pub newest: Option<CardId>,
}

impl Tally {
    pub fn living(&self) -> usize {
        self.of.saturating_sub(self.lost.len())
    }
}

//! Layers, and the ids that they give out.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A seat, whatever it is renamed to.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SeatId(pub u16);

impl SeatId {
    /// The seat that the key opens.
    pub const HOST: Self = Self(1);
    /// Stands for the hub in its own acts, and for a watcher, who has no seat.
    pub const NOBODY: Self = Self(0);
}

/// A layer is its audience.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub enum Layer {
    /// Everybody.
    Table,
    /// The GM.
    Screen,
    /// Nobody, until it is opened.
    Sealed,
    /// One seat's notes.
    Hand(SeatId),
    /// What the GM revealed to one seat.
    Shown(SeatId),
    /// Whispers. The lower id comes first.
    Between(SeatId, SeatId),
}

impl Layer {
    pub fn between(one: SeatId, other: SeatId) -> Self {
        Self::Between(one.min(other), one.max(other))
    }
}

impl From<Layer> for i64 {
    fn from(layer: Layer) -> Self {
        let (tag, one, other) = match layer {
            Layer::Table => (0, 0, 0),
            Layer::Screen => (1, 0, 0),
            Layer::Sealed => (2, 0, 0),
            Layer::Hand(seat) => (3, seat.0, 0),
            Layer::Shown(seat) => (4, seat.0, 0),
            Layer::Between(one, other) => (5, one.0, other.0),
        };
        tag | i64::from(one) << 4 | i64::from(other) << 20
    }
}

impl TryFrom<i64> for Layer {
    type Error = UnknownNumber;

    fn try_from(code: i64) -> Result<Self, UnknownNumber> {
        let one = SeatId((code >> 4) as u16);
        let other = SeatId((code >> 20) as u16);
        let layers = [
            Self::Table,
            Self::Screen,
            Self::Sealed,
            Self::Hand(one),
            Self::Shown(one),
            Self::Between(one, other),
        ];
        let layer = layers.into_iter().find(|layer| i64::from(*layer) == code);
        layer.ok_or(UnknownNumber::Layer(code))
    }
}

/// A card: the layer that it was made in, and its number there, so public ids have no gaps.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct CardId(pub(crate) u64);

impl CardId {
    const LAYER_BITS: u32 = 20;

    pub fn new(layer: Layer, number: u32) -> Self {
        Self(u64::from(number) << Self::LAYER_BITS | i64::from(layer) as u64)
    }

    /// Its number among the cards that were made in its layer.
    pub fn number(self) -> u32 {
        (self.0 >> Self::LAYER_BITS) as u32
    }

    pub fn was_made_in(self, layer: Layer) -> bool {
        self.0 & ((1 << Self::LAYER_BITS) - 1) == i64::from(layer) as u64
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (number, layer) = text.split_once('.').unwrap_or((text, "0"));
        let layer = Layer::try_from(layer.parse::<i64>().ok()?).ok()?;
        Some(Self::new(layer, number.parse().ok()?))
    }
}

impl fmt::Display for CardId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number();
        match self.0 & ((1 << Self::LAYER_BITS) - 1) {
            0 => write!(out, "{number}"),
            layer => write!(out, "{number}.{layer}"),
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ProblemId(pub u32);

/// A stored number that stands for nothing.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum UnknownNumber {
    #[error("no layer has the number {0}")]
    Layer(i64),
    #[error("no kind of record has the number {0}")]
    Shelf(u8),
}

//! The table: small records, each lying in one layer, and the changes that acts make to them.
//!
//! Nothing here knows what a verb is. Rules never hold a [`Table`], only a [`Reader`] of the
//! layers that one seat may see.

mod layer;
pub mod names;
mod reader;
mod record;
mod records;
mod sketch;
pub mod undo;

pub use layer::{CardId, Layer, SeatId};
pub use reader::{Reader, Sight};
pub use record::{Filed, Key, Mentions, Part, Record, Shelf};
pub use records::Records;
pub use sketch::Sketch;

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One record's step from `before` to `after`. Storage, broadcast and undo all work on these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub layer: Layer,
    pub key: Key,
    pub before: Option<Record>,
    pub after: Option<Record>,
}

impl Change {
    /// The record before and after, when it is a `T`.
    pub fn of<T: Filed>(&self) -> Option<(Option<&T>, Option<&T>)> {
        (self.key.shelf == T::SHELF).then(|| {
            (self.before.as_ref().and_then(T::peek), self.after.as_ref().and_then(T::peek))
        })
    }
}

/// Every layer.
#[derive(Debug)]
pub struct Table {
    public: Records,
    screen: Records,
    others: BTreeMap<Layer, Records>,
}

impl Default for Table {
    fn default() -> Self {
        let (public, screen) = (Records::new(Layer::Table), Records::new(Layer::Screen));
        Self { public, screen, others: BTreeMap::new() }
    }
}

impl Table {
    pub fn layer(&self, layer: Layer) -> Option<&Records> {
        match layer {
            Layer::Table => Some(&self.public),
            Layer::Screen => Some(&self.screen),
            other => self.others.get(&other),
        }
    }

    pub fn layer_mut(&mut self, layer: Layer) -> &mut Records {
        match layer {
            Layer::Table => &mut self.public,
            Layer::Screen => &mut self.screen,
            other => self.others.entry(other).or_insert_with(|| Records::new(other)),
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = &Records> {
        [&self.public, &self.screen].into_iter().chain(self.others.values())
    }

    /// The one path from layers to a seat.
    pub fn reader(&self, sight: Sight) -> Reader<'_> {
        let hidden = [
            sight.screen.then_some(&self.screen),
            sight.shown.and_then(|seat| self.layer(Layer::Shown(seat))),
            sight.hand.and_then(|seat| self.layer(Layer::Hand(seat))),
        ];
        Reader::new(&self.public, hidden)
    }

    pub fn public(&self) -> Reader<'_> {
        self.reader(Sight::PUBLIC)
    }

    /// Writes or removes a record. Returns the change, if it is one.
    pub fn write(&mut self, layer: Layer, key: Key, after: Option<Record>) -> Option<Change> {
        let before = self.layer_mut(layer).write(key, after.clone());
        (before != after).then_some(Change { layer, key, before, after })
    }
}

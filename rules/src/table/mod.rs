//! The table: small records, each lying in one layer, and the changes that acts make to them.
//!
//! Rules never hold a [`Table`], only a [`Reader`] of the layers that one seat may see.

mod draft;
mod reader;
mod record;
mod records;
pub mod undo;

use crate::model::Layer;
pub use draft::{Count, Draft, ForGood, Write};
pub use reader::{Reader, Sight};
pub use record::{Change, Filed, Key, Mentions, Part, Record, Shelf};
pub use records::Records;
use std::collections::BTreeMap;

/// Every layer.
#[derive(Clone, Debug)]
pub struct Table {
    public: Records,
    screen: Records,
    others: BTreeMap<Layer, Records>,
}

impl Default for Table {
    fn default() -> Self {
        let public = Records::new(Layer::Table);
        let screen = Records::new(Layer::Screen);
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

    /// A scratch table with only this sight's layers, so that nothing played on it can depend on
    /// a secret. It shares their records until either table changes them.
    pub fn fork(&self, sight: Sight) -> Self {
        Self::of(self.reader(sight))
    }

    /// A scratch table with just the layers that a reader has.
    pub(crate) fn of(reader: Reader) -> Self {
        let mut fork = Self::default();
        for records in reader.layers() {
            *fork.layer_mut(records.layer) = records.clone();
        }
        fork
    }

    /// Makes a draft happen, and returns what that changed.
    pub fn apply(&mut self, draft: Draft) -> Vec<Change> {
        for Count { layer, key, value } in draft.counters {
            self.layer_mut(layer).set_counter(key, value);
        }
        let writes = draft.writes.into_iter();
        writes.filter_map(|Write { layer, key, record }| self.write(layer, key, record)).collect()
    }

    pub fn public(&self) -> Reader<'_> {
        self.reader(Sight::PUBLIC)
    }

    /// Writes or removes a record. Returns the change, if it is one.
    pub fn write(&mut self, layer: Layer, key: Key, after: Option<Record>) -> Option<Change> {
        if key.shelf.shapes_the_night() && matches!(layer, Layer::Table | Layer::Screen) {
            self.screen.course.take();
            self.layer_mut(layer).course.take();
        }
        let before = self.layer_mut(layer).write(key, after.clone());
        (before != after).then_some(Change { layer, key, before, after })
    }
}

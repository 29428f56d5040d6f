//! What an act would write. Nothing has happened until it is applied.

use crate::model::Layer;
use crate::table::{Filed, Key, Record, Records, Shelf};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub writes: Vec<(Layer, Key, Option<Record>)>,
    pub counters: Vec<(Layer, Key, u64)>,
    /// Records that it was decided on but does not change, which undo must reckon with.
    pub relied: Vec<(Layer, Key)>,
    pub rolled: bool,
    pub for_good: Option<ForGood>,
}

/// Why an act can never be taken back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ForGood {
    SealSeen,
    ScreenPassed,
    /// On a hard night the clock never goes back.
    NightRan,
    /// Nor does a hard night give back a roll, a trait, a PC or a change of its rules.
    StakesHold,
}

impl Draft {
    pub fn write(&mut self, layer: Layer, key: Key, record: Option<Record>) {
        self.writes.push((layer, key, record));
    }

    pub fn put<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor, record: T) {
        self.write(layer, Key::of::<T>(major, minor), Some(record.wrap()));
    }

    pub fn remove<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor) {
        self.write(layer, Key::of::<T>(major, minor), None);
    }

    /// Sets a counter that this draft has not counted on.
    pub(crate) fn set_counter(&mut self, layer: Layer, key: Key, value: u64) {
        self.counters.push((layer, key, value));
    }

    /// Whether it writes or removes a record on any shelf that `is_wanted` picks.
    pub(crate) fn touches(&self, is_wanted: impl Fn(Shelf) -> bool) -> bool {
        self.writes.iter().any(|(_, key, _)| is_wanted(key.shelf))
    }

    /// Drops every write that a later one to the same key replaces.
    pub(crate) fn keep_last_writes(&mut self) {
        let mut seen = HashSet::new();
        self.writes.reverse();
        self.writes.retain(|(layer, key, _)| seen.insert((*layer, *key)));
        self.writes.reverse();
    }

    /// Adds a draft that was decided after this one. Only the last write to each key is kept.
    pub(crate) fn extend(&mut self, later: Self) {
        self.writes.retain(|(layer, key, _)| later.pending(*layer, *key).is_none());
        self.writes.extend(later.writes);
        self.counters
            .retain(|own| later.counters.iter().all(|other| (other.0, other.1) != (own.0, own.1)));
        self.counters.extend(later.counters);
        self.relied.extend(later.relied);
        self.rolled |= later.rolled;
        self.for_good = self.for_good.or(later.for_good);
    }

    /// What this draft has already written at a key.
    pub fn pending(&self, layer: Layer, key: Key) -> Option<Option<&Record>> {
        let last = self.writes.iter().rev().find(|write| (write.0, write.1) == (layer, key));
        last.map(|write| write.2.as_ref())
    }

    /// Counts one further, from 1. `records` are the layer's own, if it has any yet.
    pub fn count(&mut self, layer: Layer, records: Option<&Records>, key: Key) -> u64 {
        match self.counters.iter_mut().find(|counter| (counter.0, counter.1) == (layer, key)) {
            Some(counter) => {
                counter.2 += 1;
                counter.2
            }
            None => {
                let next = records.map_or(0, |records| records.counter(key)) + 1;
                self.counters.push((layer, key, next));
                next
            }
        }
    }
}

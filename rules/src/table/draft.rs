//! What an act would write. Nothing has happened until it is applied.

use crate::model::Layer;
use crate::table::{Filed, Key, Record, Records, Shelf};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub writes: Vec<Write>,
    pub counters: Vec<Count>,
    /// Records that it was decided on but does not change, which undo must reckon with.
    pub relied: Vec<(Layer, Key)>,
    pub rolled: bool,
    pub for_good: Option<ForGood>,
}

/// What a key is to hold.
#[derive(Clone, Debug)]
pub struct Write {
    pub layer: Layer,
    pub key: Key,
    /// With none, the key's record is removed.
    pub record: Option<Record>,
}

/// What a counter is to stand at.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub layer: Layer,
    pub key: Key,
    pub value: u64,
}

impl Count {
    fn is_of(&self, layer: Layer, key: Key) -> bool {
        self.layer == layer && self.key == key
    }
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
        self.writes.push(Write { layer, key, record });
    }

    pub fn put<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor, record: T) {
        self.write(layer, Key::of::<T>(major, minor), Some(record.wrap()));
    }

    pub fn remove<T: Filed>(&mut self, layer: Layer, major: T::Major, minor: T::Minor) {
        self.write(layer, Key::of::<T>(major, minor), None);
    }

    /// Sets a counter that this draft has not counted on.
    pub(crate) fn set_counter(&mut self, layer: Layer, key: Key, value: u64) {
        self.counters.push(Count { layer, key, value });
    }

    /// Whether it writes or removes a record on any shelf that `is_wanted` picks.
    pub(crate) fn touches(&self, is_wanted: impl Fn(Shelf) -> bool) -> bool {
        self.writes.iter().any(|write| is_wanted(write.key.shelf))
    }

    /// Drops every write that a later one to the same key replaces.
    pub(crate) fn keep_last_writes(&mut self) {
        let mut seen = HashSet::new();
        self.writes.reverse();
        self.writes.retain(|write| seen.insert((write.layer, write.key)));
        self.writes.reverse();
    }

    /// Adds a draft that was decided after this one. Only the last write to each key is kept.
    pub(crate) fn extend(&mut self, later: Self) {
        self.writes.retain(|write| later.pending(write.layer, write.key).is_none());
        self.writes.extend(later.writes);
        self.counters
            .retain(|own| !later.counters.iter().any(|other| other.is_of(own.layer, own.key)));
        self.counters.extend(later.counters);
        self.relied.extend(later.relied);
        self.rolled |= later.rolled;
        self.for_good = self.for_good.or(later.for_good);
    }

    /// What this draft has already written at a key.
    pub fn pending(&self, layer: Layer, key: Key) -> Option<Option<&Record>> {
        let last = self.writes.iter().rev().find(|write| write.layer == layer && write.key == key);
        last.map(|write| write.record.as_ref())
    }

    /// Counts one further, from 1. `records` are the layer's own, if it has any yet.
    pub fn count(&mut self, layer: Layer, records: Option<&Records>, key: Key) -> u64 {
        let next = self.counted(layer, records, key) + 1;
        match self.counters.iter_mut().find(|count| count.is_of(layer, key)) {
            Some(count) => count.value = next,
            None => self.set_counter(layer, key, next),
        }
        next
    }

    /// How a counter stands, with what this draft has added.
    pub(crate) fn counted(&self, layer: Layer, records: Option<&Records>, key: Key) -> u64 {
        match self.counters.iter().find(|count| count.is_of(layer, key)) {
            Some(count) => count.value,
            None => records.map_or(0, |records| records.counter(key)),
        }
    }
}

//! The records of one layer.

use super::{CardId, Filed, Key, Layer, Mentions, Part, Record, Shelf};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// One layer's records, with its own counters and its own index of names.
#[derive(Debug)]
pub struct Records {
    pub layer: Layer,
    records: BTreeMap<Key, Record>,
    names: BTreeMap<Shelf, BTreeSet<(String, u64)>>,
    /// Ids, line numbers, dice and the log. Undo never winds these back.
    counters: HashMap<Key, u64>,
}

impl Records {
    pub(super) fn new(layer: Layer) -> Self {
        Self { layer, records: BTreeMap::new(), names: BTreeMap::new(), counters: HashMap::new() }
    }

    /// Returns what was there.
    pub fn write(&mut self, key: Key, record: Option<Record>) -> Option<Record> {
        let name = record.as_ref().and_then(Record::folded_name);
        let before = match record {
            Some(record) => self.records.insert(key, record),
            None => self.records.remove(&key),
        };
        if let Some(old) = before.as_ref().and_then(Record::folded_name) {
            self.names.entry(key.shelf).or_default().remove(&(old, key.major));
        }
        if let Some(name) = name {
            self.names.entry(key.shelf).or_default().insert((name, key.major));
        }
        before
    }

    pub fn has(&self, key: Key) -> bool {
        self.records.contains_key(&key)
    }

    pub fn counter(&self, key: Key) -> u64 {
        self.counters.get(&key).copied().unwrap_or(0)
    }

    /// Returns what it was.
    pub fn set_counter(&mut self, key: Key, value: u64) -> u64 {
        self.counters.insert(key, value).unwrap_or(0)
    }

    pub fn get<T: Filed>(&self, major: T::Major, minor: T::Minor) -> Option<&T> {
        self.records.get(&Key::of::<T>(major, minor)).and_then(T::peek)
    }

    pub fn under<T: Filed>(
        &self,
        major: T::Major,
    ) -> impl DoubleEndedIterator<Item = (T::Minor, &T)> {
        self.between::<T>(major.pack(), major.pack()).map(|(_, minor, record)| (minor, record))
    }

    pub fn all<T: Filed>(&self) -> impl DoubleEndedIterator<Item = (T::Major, T::Minor, &T)> {
        self.between::<T>(0, u64::MAX)
    }

    fn between<T: Filed>(
        &self,
        first: u64,
        last: u64,
    ) -> impl DoubleEndedIterator<Item = (T::Major, T::Minor, &T)> {
        let range = Key::from((T::SHELF, first, 0))..=Key::from((T::SHELF, last, u64::MAX));
        self.records.range(range).filter_map(|(key, record)| {
            Some((Part::unpack(key.major), Part::unpack(key.minor), T::peek(record)?))
        })
    }

    /// The records with exactly this folded name, oldest first.
    pub fn named<T: Filed>(&self, folded: &str) -> impl DoubleEndedIterator<Item = T::Major> {
        let range = (folded.to_owned(), 0)..=(folded.to_owned(), u64::MAX);
        let found = self.names.get(&T::SHELF).map(|names| names.range(range));
        found.into_iter().flatten().map(|(_, major)| Part::unpack(*major))
    }

    /// Every folded name of one kind, in order.
    pub fn names<T: Filed>(&self) -> impl Iterator<Item = (&str, T::Major)> {
        let names = self.names.get(&T::SHELF).into_iter().flatten();
        names.map(|(name, major)| (name.as_str(), Part::unpack(*major)))
    }

    pub fn count_named<T: Filed>(&self) -> usize {
        self.names.get(&T::SHELF).map_or(0, BTreeSet::len)
    }

    pub fn everything(&self) -> impl Iterator<Item = (Key, &Record)> {
        self.records.iter().map(|(key, record)| (*key, record))
    }

    /// The records that are filed under a card or point at it. It reads the whole layer.
    pub fn involving(&self, card: CardId) -> impl Iterator<Item = (Key, &Record)> {
        self.everything().filter(move |(key, record)| {
            let mut involved = key.cards().any(|filed| filed == card);
            record.each_card(&mut |mentioned| involved |= mentioned == card);
            involved
        })
    }
}

//! The records of one layer.

use crate::model::{CardId, Course, Layer};
use crate::names::{Likeness, Outline, Query, Sketch};
use crate::table::{Filed, Key, Mentions, Part, Record, Shelf};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

/// One layer's records, with its own counters and its own index of names.
#[derive(Clone, Debug)]
pub struct Records {
    pub layer: Layer,
    /// By the shelf's number. Each kind is kept apart, so that asking after a rare one costs nothing.
    /// A fork shares each shelf until it is written to.
    shelves: Vec<Arc<Shelved>>,
    /// Ids, line numbers, dice and the log. Undo never winds these back.
    counters: Arc<HashMap<Key, u64>>,
    /// Tonight, as worked out from this layer and those that its readers also read.
    pub(crate) course: OnceLock<Arc<Course>>,
}

#[derive(Clone, Debug, Default)]
struct Shelved {
    /// By the major and minor parts of their keys.
    records: BTreeMap<(u64, u64), Sketched>,
    /// By folded name, and then by the major part of the named record's key.
    names: BTreeMap<(String, u64), Outline>,
}

#[derive(Clone, Debug)]
struct Sketched {
    record: Record,
    sketch: Sketch,
}

static EMPTY: Shelved = Shelved { records: BTreeMap::new(), names: BTreeMap::new() };

impl Records {
    pub(super) fn new(layer: Layer) -> Self {
        Self { layer, shelves: Vec::new(), counters: Arc::default(), course: OnceLock::new() }
    }

    fn shelf(&self, shelf: Shelf) -> &Shelved {
        self.shelves.get(shelf as usize).map_or(&EMPTY, Arc::as_ref)
    }

    /// Returns what was there.
    pub fn write(&mut self, key: Key, record: Option<Record>) -> Option<Record> {
        let length = self.shelves.len().max(key.shelf as usize + 1);
        self.shelves.resize_with(length, Arc::default);
        let Shelved { records, names } = Arc::make_mut(&mut self.shelves[key.shelf as usize]);
        let name = record.as_ref().and_then(Record::folded_name);
        let place = (key.major, key.minor);
        let before = match record {
            Some(record) => records.insert(place, Sketched { sketch: record.sketch(), record }),
            None => records.remove(&place),
        };
        let before = before.map(|sketched| sketched.record);
        if let Some(old) = before.as_ref().and_then(Record::folded_name) {
            names.remove(&(old, key.major));
        }
        if let Some(name) = name {
            let outline = Outline::of(&name);
            names.insert((name, key.major), outline);
        }
        before
    }

    pub fn has(&self, key: Key) -> bool {
        self.shelf(key.shelf).records.contains_key(&(key.major, key.minor))
    }

    pub fn counter(&self, key: Key) -> u64 {
        self.counters.get(&key).copied().unwrap_or(0)
    }

    pub fn counters(&self) -> impl Iterator<Item = (Key, u64)> {
        self.counters.iter().map(|(key, value)| (*key, *value))
    }

    /// Returns what it was.
    pub fn set_counter(&mut self, key: Key, value: u64) -> u64 {
        Arc::make_mut(&mut self.counters).insert(key, value).unwrap_or(0)
    }

    pub fn get<T: Filed>(&self, major: T::Major, minor: T::Minor) -> Option<&T> {
        T::peek(&self.shelf(T::SHELF).records.get(&(major.pack(), minor.pack()))?.record)
    }

    pub fn under<T: Filed>(
        &self,
        major: T::Major,
    ) -> impl DoubleEndedIterator<Item = (T::Minor, &T)> {
        let range =
            self.shelf(T::SHELF).records.range((major.pack(), 0)..=(major.pack(), u64::MAX));
        range.filter_map(|((_, minor), sketched)| {
            Some((Part::unpack(*minor), T::peek(&sketched.record)?))
        })
    }

    pub fn all<T: Filed>(&self) -> impl DoubleEndedIterator<Item = (T::Major, T::Minor, &T)> {
        self.that_may_hold::<T>(Sketch::default())
    }

    /// Every record with the sketched words in its text, and a few more.
    pub fn that_may_hold<T: Filed>(
        &self,
        wanted: Sketch,
    ) -> impl DoubleEndedIterator<Item = (T::Major, T::Minor, &T)> {
        let records = self.shelf(T::SHELF).records.iter();
        let candidates = records.filter(move |(_, sketched)| sketched.sketch.may_hold(wanted));
        candidates.filter_map(|((major, minor), sketched)| {
            Some((Part::unpack(*major), Part::unpack(*minor), T::peek(&sketched.record)?))
        })
    }

    /// The records with exactly this folded name, oldest first.
    pub fn named<T: Filed>(&self, folded: &str) -> impl DoubleEndedIterator<Item = T::Major> {
        let range = (folded.to_owned(), 0)..=(folded.to_owned(), u64::MAX);
        self.shelf(T::SHELF).names.range(range).map(|((_, major), _)| Part::unpack(*major))
    }

    /// Every folded name of one kind, in order.
    pub fn names<T: Filed>(&self) -> impl Iterator<Item = (&str, T::Major)> {
        self.shelf(T::SHELF).names.keys().map(|(name, major)| (name.as_str(), Part::unpack(*major)))
    }

    /// Those of them that a typed name is like.
    pub fn names_like<T: Filed>(
        &self,
        query: &Query,
        likeness: Likeness,
    ) -> impl Iterator<Item = (&str, T::Major)> {
        let names = self.shelf(T::SHELF).names.iter();
        let like = names.filter(move |((name, _), outline)| query.is(likeness, name, **outline));
        like.map(|((name, major), _)| (name.as_str(), Part::unpack(*major)))
    }

    pub fn count_named<T: Filed>(&self) -> usize {
        self.shelf(T::SHELF).names.len()
    }

    /// On each shelf, the records of the majors that `majors` gives for it.
    fn on_each_shelf(
        &self,
        majors: impl Fn(Shelf) -> Option<(u64, u64)>,
    ) -> impl Iterator<Item = (Key, &Record)> {
        let in_use =
            self.shelves.iter().zip(0..).filter(|(shelved, _)| !shelved.records.is_empty());
        let shelves = in_use.filter_map(|(_, number): (_, u8)| Shelf::try_from(number).ok());
        let wanted = shelves.filter_map(move |shelf| Some((shelf, majors(shelf)?)));
        wanted.flat_map(|(shelf, (first, last))| {
            let range = self.shelf(shelf).records.range((first, 0)..=(last, u64::MAX));
            range.map(move |(&(major, minor), sketched)| {
                (Key { shelf, major, minor }, &sketched.record)
            })
        })
    }

    pub fn everything(&self) -> impl Iterator<Item = (Key, &Record)> {
        self.on_each_shelf(|_| Some((0, u64::MAX)))
    }

    /// The records that are filed under a card or point at it.
    pub fn involving(&self, card: CardId) -> impl Iterator<Item = (Key, &Record)> {
        self.involving_any(BTreeSet::from([card]))
    }

    /// The same for many cards, in one pass.
    pub fn involving_any(&self, cards: BTreeSet<CardId>) -> impl Iterator<Item = (Key, &Record)> {
        let span = cards.first().zip(cards.last()).map(|(first, last)| (first.0, last.0));
        // A shelf can be skipped or narrowed unless its records' own fields point at cards.
        let majors = move |shelf: Shelf| match shelf.keyed_by_cards() {
            [true, false] if !shelf.mentions_cards() => span,
            [false, false] if !shelf.mentions_cards() => None,
            _ => span.and(Some((0, u64::MAX))),
        };
        self.on_each_shelf(majors).filter(move |(key, record)| {
            let mut involved = key.cards().any(|filed| cards.contains(&filed));
            record.each_card(&mut |mentioned| involved |= cards.contains(&mentioned));
            involved
        })
    }
}

//! What the journal keeps of an act, and when it can still be taken back.

use crate::model::{Layer, SeatId};
use crate::table::{Change, ForGood, Key, Record, Sight};
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hash, Hasher};

/// One act, as undo needs it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ActRecord {
    pub changes: Vec<Change>,
    /// Records that it was decided on but did not change: its card, its iteration.
    pub relied: Vec<(Layer, Key)>,
    /// Its log entries, by layer and number.
    pub told: Vec<(Layer, u64)>,
    /// It used dice, so only the GM takes it back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rolled: bool,
    /// Why it can never be taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_good: Option<ForGood>,
    /// For an undo, the act that it took back and whose that was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub took_back: Option<(i64, SeatId)>,
}

/// The keys and names that an act changed, and the keys that it relied on, each hashed to three
/// bits. It can only say that two acts have nothing to do with each other.
#[derive(Clone, Copy)]
pub struct Footprint {
    changed: u128,
    relied: u128,
}

/// Sets three bits of 128, by the hash of a value.
fn bits(of: impl Hash) -> u128 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish().to_le_bytes()[..3].iter().fold(0, |bits, byte| bits | 1 << (byte % 128))
}

fn name_bits(record: &Option<Record>) -> Option<u128> {
    record.as_ref().and_then(Record::folded_name).map(bits)
}

impl ActRecord {
    fn changed_bits(&self) -> impl Iterator<Item = u128> {
        self.changes.iter().map(|change| bits((change.layer, change.key)))
    }

    pub fn footprint(&self) -> Footprint {
        let names = self.changes.iter().filter_map(|change| name_bits(&change.after));
        Footprint {
            changed: self.changed_bits().chain(names).fold(0, |union, bits| union | bits),
            relied: self.relied.iter().fold(0, |union, place| union | bits(place)),
        }
    }

    /// A quick test that lets through every act for which [`Self::is_built_on_by`] holds.
    pub fn may_be_built_on(&self) -> impl Fn(Footprint) -> bool {
        let changed: Vec<u128> = self.changed_bits().collect();
        let names = self.changes.iter().filter_map(|change| name_bits(&change.before));
        let needed: Vec<u128> =
            self.changed_bits().chain(self.relied.iter().map(bits)).chain(names).collect();
        let any_in = |union: u128, wanted: &[u128]| wanted.iter().any(|bits| union & bits == *bits);
        move |later| any_in(later.relied, &changed) || any_in(later.changed, &needed)
    }

    /// What its sender typed, as far as records kept it.
    pub fn new_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for Change { before, after, .. } in &self.changes {
            let old: Vec<&str> = before.iter().flat_map(Record::texts).collect();
            let new = after.iter().flat_map(Record::texts);
            texts.extend(
                new.filter(|text| !text.is_empty() && !old.contains(text)).map(String::from),
            );
        }
        texts
    }

    pub fn holds_any(&self, texts: &[String]) -> bool {
        let records = self.changes.iter().flat_map(|change| [&change.before, &change.after]);
        let mut held = records.flatten().flat_map(Record::texts);
        held.any(|held| texts.iter().any(|text| held.contains(text.as_str())))
    }

    fn is_seen_by(&self, sight: Sight) -> bool {
        self.told.iter().any(|(layer, _)| sight.reads(*layer))
    }

    /// Whether `later` stands in the way of taking this back, judged only on what `sight` reads.
    pub fn is_built_on_by(&self, later: &Self, sight: Sight) -> bool {
        // A secret or a note relies on the public card that it is written on.
        if !later.is_seen_by(sight) {
            return false;
        }
        // A sealed record is always written beside a public one, which stands for it here.
        let mut their_changes = later.changes.iter().filter(|change| sight.reads(change.layer));
        let mut their_reliance = later.relied.iter().filter(|(layer, _)| sight.reads(*layer));
        their_reliance.any(|(layer, key)| self.has_changed(*layer, *key))
            || their_changes.any(|change| self.is_disturbed_by(change))
    }

    fn has_changed(&self, layer: Layer, key: Key) -> bool {
        self.changes.iter().any(|change| change.layer == layer && change.key == key)
    }

    /// Whether a later change touches a record or a name that taking this back needs.
    fn is_disturbed_by(&self, theirs: &Change) -> bool {
        self.has_changed(theirs.layer, theirs.key)
            || self.relied.contains(&(theirs.layer, theirs.key))
            || self.needs_name_in(theirs)
    }

    /// Undoing a rename or a strike needs the old name to be free.
    fn needs_name_in(&self, theirs: &Change) -> bool {
        let name = |record: &Option<Record>| record.as_ref().and_then(Record::folded_name);
        let taken = name(&theirs.after);
        taken.is_some()
            && self.changes.iter().any(|ours| {
                ours.layer == theirs.layer
                    && ours.key.shelf == theirs.key.shelf
                    && name(&ours.before) == taken
            })
    }
}

//! What a verb decided. Nothing has happened until the hub commits it.

use crate::export::Format;
use crate::table::undo::ForGood;
use crate::table::{Filed, Key, Layer, Record, Records, SeatId};
use garou_protocol::{Effect, Entry, Line, Offer};

/// Work that needs the journal, the credentials or the connections, which rules cannot reach.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// The newest entries, or all of them.
    Log(Option<usize>),
    Undo(SeatId),
    Retract(SeatId),
    View(Option<SeatId>),
    Curtain,
    Invite,
    NewCode,
    Key,
    Admit {
        seat: SeatId,
        drops_old: bool,
    },
    Refuse(SeatId),
    Kick(SeatId),
    Export {
        format: Format,
        secrets: bool,
        /// With the seat's own notes and whispers.
        notes: bool,
    },
}

#[derive(Debug, Default)]
pub struct Draft {
    pub writes: Vec<(Layer, Key, Option<Record>)>,
    pub counters: Vec<(Layer, Key, u64)>,
    pub relied: Vec<(Layer, Key)>,
    pub entries: Vec<(Layer, Entry)>,
    pub rolled: bool,
    /// Why it cannot be undone.
    pub for_good: Option<ForGood>,
    /// For an undo, the act that it takes back and whose that was.
    pub took_back: Option<(i64, SeatId)>,
    pub errand: Option<Errand>,

    /// The rest is for the acting seat alone.
    pub answer: Vec<Line>,
    pub offers: Vec<Offer>,
    pub effect: Option<Effect>,
    pub warnings: Vec<String>,
    /// For the GM, once the curtain is lifted.
    pub held_warnings: Vec<Line>,
    /// The question to ask once before going ahead.
    pub confirm: Option<String>,
    /// What Enter would do, when the first log entry cannot say it.
    pub intent: Option<String>,
    /// Shown while the line is being typed: a title, and what the table remembers.
    pub memory: (String, Vec<Line>),
    /// Other lines that the typist may have meant.
    pub alternatives: Vec<Offer>,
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

    /// Logs something in the hub's own voice.
    pub fn announce(&mut self, layer: Layer, kind: &str, text: Line) {
        self.entries.push((layer, Entry { kind: kind.into(), text, ..Entry::default() }));
    }

    /// Adds a line under the newest entry.
    pub fn detail(&mut self, line: Line) {
        if let Some((_, entry)) = self.entries.last_mut() {
            entry.details.push(line);
        }
    }
}

//! The table, its credentials and its file, kept in step. It can unwind whatever has not been synced.

use crate::session::credentials::Credentials;
use crate::store::{LogOrder, Logged, Sender, Standing, Store, Stored};
use garou_play::verbs::followups;
use garou_play::view::standing::Standings;
use garou_rules::model::{CardId, Layer, SeatId};
use garou_rules::pack::Pack;
use garou_rules::secrets::gm_followup;
use garou_rules::table::undo::ActRecord;
use garou_rules::table::{Change, Count, Draft, Key, Shelf, Sight, Table, Write};
use garou_wording::entry::LogEntry;
use garou_wording::happening::hub::HubHappening;
use std::collections::BTreeSet;

/// An act, ready to happen.
#[derive(Default)]
pub struct Enactment {
    pub draft: Draft,
    pub entries: Vec<(Layer, LogEntry)>,
    /// For an undo, the act that it takes back and whose that was.
    pub took_back: Option<(i64, SeatId)>,
    /// For the GM, once the curtain is lifted.
    pub held_warnings: Vec<String>,
}

/// What an act and its follow-up have changed and logged.
pub struct Written {
    pub changes: Vec<Change>,
    pub logged: Vec<Logged>,
    pub makes_cards: bool,
    pub affected: Affected,
}

/// The cards that stand differently tonight.
#[derive(Default)]
pub struct Affected {
    pub for_the_table: BTreeSet<CardId>,
    pub for_the_gm: BTreeSet<CardId>,
}

/// How every card stands tonight, on either side of the screen.
struct BothSides {
    table: Standings,
    gm: Standings,
}

impl BothSides {
    fn of(table: &Table) -> Self {
        Self {
            table: Standings::of(table.public()),
            gm: Standings::of(table.reader(Sight::SCREEN)),
        }
    }

    fn differences(&self, after: &Self) -> Affected {
        Affected {
            for_the_table: self.table.differences(&after.table),
            for_the_gm: self.gm.differences(&after.gm),
        }
    }
}

/// How things were at the last sync.
#[derive(Default)]
struct Unsynced {
    records: Vec<Write>,
    counters: Vec<Count>,
    credentials: Option<Credentials>,
}

pub struct Ledger {
    pub store: Store,
    pub table: Table,
    pub(super) credentials: Credentials,
    unsynced: Unsynced,
}

/// The name that the file keeps the credentials under.
pub const CREDENTIALS: &str = "door";

impl Ledger {
    pub fn new(store: Store, table: Table, credentials: Credentials) -> Self {
        Self { store, table, credentials, unsynced: Unsynced::default() }
    }

    /// Drops the marks of seats that are back. They go with a public act, so that arriving costs no sync.
    pub fn forget_absences(&mut self, present: &[SeatId]) -> Stored<()> {
        if !present.iter().any(|seat| self.credentials.seen.contains_key(seat)) {
            return Ok(());
        }
        self.change_credentials(|credentials| {
            credentials.seen.retain(|seat, _| !present.contains(seat))
        })
    }

    pub fn change_credentials(&mut self, change: impl FnOnce(&mut Credentials)) -> Stored<()> {
        self.unsynced.credentials.get_or_insert_with(|| self.credentials.clone());
        change(&mut self.credentials);
        self.store.set_about(CREDENTIALS, &self.credentials)
    }

    fn count_to(&mut self, count: Count) {
        let before = self.table.layer_mut(count.layer).set_counter(count.key, count.value);
        self.unsynced.counters.push(Count { value: before, ..count });
    }

    fn apply(&mut self, writes: Vec<Write>) -> Vec<Change> {
        let changes = self.table.apply(Draft { writes, ..Draft::default() });
        for Change { layer, key, before, .. } in &changes {
            self.unsynced.records.push(Write { layer: *layer, key: *key, record: before.clone() });
        }
        changes
    }

    fn number(&mut self, layer: Layer, entry: LogEntry, now: u64) -> Logged {
        let number = self.table.layer_mut(layer).counter(Key::LOG) + 1;
        self.count_to(Count { layer, key: Key::LOG, value: number });

        Logged { order: LogOrder::default(), layer, number, entry: LogEntry { at: now, ..entry } }
    }

    /// Makes an act happen in memory, and in the file's open transaction.
    pub fn write(
        &mut self,
        sender: Sender,
        standing: Standing,
        enactment: Enactment,
        pack: &Pack,
        now: u64,
    ) -> Stored<Written> {
        let Enactment { draft, entries, took_back, held_warnings } = enactment;
        let Draft { writes, counters, relied, rolled, for_good } = draft;
        let shapes_the_night = writes.iter().any(|Write { key, .. }| {
            key.shelf.shapes_the_night() || matches!(key.shelf, Shelf::Clock | Shelf::Pc)
        });
        let before = shapes_the_night.then(|| BothSides::of(&self.table));

        for count in &counters {
            self.count_to(*count);
        }
        let changes = self.apply(writes);
        let mut logged = Vec::new();
        for (layer, entry) in entries {
            logged.push(self.number(layer, entry, now));
        }
        let told = logged.iter().map(|logged| (logged.layer, logged.number)).collect();
        let record = ActRecord { changes, relied, told, rolled, for_good, took_back };

        // The follow-up is no part of the act: an undo has a follow-up of its own.
        let reader = self.table.reader(Sight::SCREEN);
        let (followup, remarks) = gm_followup::after(reader, pack, &record.changes);
        let held = held_warnings
            .into_iter()
            .map(|warning| LogEntry::announcing("aside", HubHappening::Warned { warning }));
        for entry in followups(reader, pack, remarks).into_iter().chain(held) {
            logged.push(self.number(Layer::Screen, entry, now));
        }
        let followed = self.apply(followup.writes);

        let act = self.store.journal(sender, standing, now, &record)?;
        let mut changes = record.changes;
        changes.extend(followed);
        for change in &changes {
            self.store.save(change)?;
        }
        for &Count { layer, key, value } in &counters {
            self.store.save_counter(layer, key, value)?;
        }
        for (entry, step) in logged.iter_mut().zip(0..) {
            entry.order = LogOrder { act, step };
            self.store.log(entry)?;
        }

        let affected = before.map(|before| before.differences(&BothSides::of(&self.table)));
        let makes_cards = counters.iter().any(|count| count.key.shelf == Shelf::Card);
        Ok(Written { changes, logged, makes_cards, affected: affected.unwrap_or_default() })
    }

    pub fn sync(&mut self) -> Stored<()> {
        self.store.commit()?;
        self.unsynced = Unsynced::default();
        Ok(())
    }

    pub fn unwind(&mut self) {
        self.store.roll_back();
        let Unsynced { records, counters, credentials } = std::mem::take(&mut self.unsynced);
        for Write { layer, key, record } in records.into_iter().rev() {
            self.table.write(layer, key, record);
        }
        for Count { layer, key, value } in counters.into_iter().rev() {
            self.table.layer_mut(layer).set_counter(key, value);
        }
        if let Some(before) = credentials {
            self.credentials = before;
        }
    }
}

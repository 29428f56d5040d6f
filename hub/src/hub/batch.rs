//! From a draft to changes on disk, or back to how things were.

use super::credentials::Credentials;
use super::{ConnectionId, Hub, Outgoing};
use crate::secrets::aside;
use crate::store::{Fault, Logged, Sender, Standing, Stored};
use crate::table::undo::Deed;
use crate::table::{Change, Key, Layer, Record, SeatId, Shelf, Sight};
use crate::verb::Draft;
use garou_protocol::{ActId, Done, Entry, Notice, Refused, Update};

/// What has been done since the last sync.
#[derive(Default)]
pub struct Batch {
    said: Vec<Outgoing>,
    plays: Vec<(ConnectionId, ActId)>,
    records_before: Vec<(Layer, Key, Option<Record>)>,
    counters_before: Vec<(Layer, Key, u64)>,
    door_before: Option<Credentials>,
    /// The table is told of a failure only if it would have heard of the act.
    is_public: bool,
    fault: Option<Fault>,
    /// The table has been told that the file cannot be written. This alone outlasts the batch.
    is_trouble_told: bool,
}

impl Batch {
    pub fn has_plays(&self) -> bool {
        !self.plays.is_empty()
    }

    pub fn awaits_answer(&mut self, connection: ConnectionId, id: &ActId) {
        self.plays.push((connection, id.clone()));
    }
}

impl Hub {
    pub(super) fn say(&mut self, outgoing: Outgoing) {
        self.batch.said.push(outgoing);
    }

    pub(super) fn send(&mut self, id: ConnectionId, update: Update) {
        self.say(Outgoing::Send(id, update));
    }

    pub(super) fn tell(&mut self, connections: Vec<ConnectionId>, text: &str) {
        connections
            .into_iter()
            .for_each(|id| self.send(id, Update::Notice(Notice { text: text.into() })));
    }

    /// Fails the batch at once on a fault, since SQLite may have dropped the transaction.
    pub(super) fn stored<T>(&mut self, result: Stored<T>) -> Option<T> {
        let failed = |fault| {
            self.batch.fault = Some(fault);
            self.settle();
        };
        result.map_err(failed).ok()
    }

    pub(super) fn change_door(&mut self, change: impl FnOnce(&mut Credentials)) -> Option<()> {
        self.batch.door_before.get_or_insert_with(|| self.door.clone());
        change(&mut self.door);
        self.stored(self.store.set_about("door", &self.door))
    }

    fn count_to(&mut self, layer: Layer, key: Key, value: u64) {
        let before = self.table.layer_mut(layer).set_counter(key, value);
        self.batch.counters_before.push((layer, key, before));
    }

    fn apply(&mut self, writes: Vec<(Layer, Key, Option<Record>)>) -> Vec<Change> {
        let changes: Vec<Change> = writes
            .into_iter()
            .filter_map(|(layer, key, record)| self.table.write(layer, key, record))
            .collect();
        self.batch
            .records_before
            .extend(changes.iter().map(|change| (change.layer, change.key, change.before.clone())));
        let is_new_seat =
            |change: &Change| change.key.shelf == Shelf::Seat && change.before.is_none();
        if changes.iter().any(|change| change.layer == Layer::Table && !is_new_seat(change)) {
            self.public_cards = None;
        }
        changes
    }

    fn number(&mut self, entries: Vec<(Layer, Entry)>) -> Vec<Logged> {
        let numbered = entries.into_iter().map(|(layer, entry)| {
            let number = self.table.layer_mut(layer).counter(Key::LOG) + 1;
            self.count_to(layer, Key::LOG, number);
            Logged { order: (0, 0), layer, number, entry: Entry { at: self.now, ..entry } }
        });
        numbered.collect()
    }

    /// Makes a draft happen, in the open batch. Returns nothing if the batch has failed.
    pub(super) fn enact(&mut self, sender: Sender, standing: Standing, draft: Draft) -> Option<()> {
        let Draft {
            writes,
            counters,
            relied,
            entries,
            rolled,
            for_good,
            took_back,
            held_warnings,
            ..
        } = draft;
        counters.iter().for_each(|(layer, key, value)| self.count_to(*layer, *key, *value));
        let (changes, mut logged) = (self.apply(writes), self.number(entries));
        self.batch.is_public |= logged.iter().any(|one| one.layer == Layer::Table);
        let told = logged.iter().map(|one| (one.layer, one.number)).collect();
        let deed = Deed { changes, relied, told, rolled, for_good, took_back };

        // The second step is no part of the deed: undo is followed by a second step of its own.
        let mut second =
            aside::second_step(self.table.reader(Sight::SCREEN), &self.pack, &deed.changes);
        held_warnings.into_iter().for_each(|line| second.announce(Layer::Screen, "aside", line));
        let aside_changes = self.apply(second.writes);
        logged.extend(self.number(second.entries));

        let changes: Vec<&Change> = deed.changes.iter().chain(&aside_changes).collect();
        let mut save = || {
            let act = self.store.journal(sender, standing, self.now, &deed)?;
            changes.iter().try_for_each(|change| self.store.save(change))?;
            counters.iter().try_for_each(|(layer, key, value)| {
                self.store.save_counter(*layer, *key, *value)
            })?;
            logged.iter_mut().zip(0..).try_for_each(|(one, step)| {
                one.order = (act, step);
                self.store.log(one)
            })
        };
        let saved = save();
        self.stored(saved)?;
        let makes_cards = counters.iter().any(|(_, key, _)| key.shelf == Shelf::Card);
        self.broadcast(&changes, logged, makes_cards)
    }

    fn unsay(&mut self) {
        for said in self.batch.said.drain(..) {
            self.connections.entry(said.to()).and_modify(|connection| connection.status = None);
        }
    }

    /// Syncs the batch and lets out what it said, or unwinds it and refuses its acts.
    pub(super) fn settle(&mut self) -> bool {
        let has_written = self.store.has_unsynced_writes();
        let fault = self.batch.fault.take().or_else(|| self.store.commit().err());
        if fault.is_some() {
            self.unsay();
        }
        let mut batch = std::mem::take(&mut self.batch);
        self.batch.is_trouble_told = batch.is_trouble_told;
        let Some(fault) = fault else {
            if batch.is_public && std::mem::take(&mut self.batch.is_trouble_told) {
                self.notify(self.seated(), "The hub can write its table file again.");
            }
            self.outbox.append(&mut batch.said);
            if has_written {
                self.keeping.written_at = Some(self.now);
                self.keep_the_file();
            }
            self.report_to_the_host();
            return true;
        };
        self.store.roll_back();
        self.public_cards = None;
        for (layer, key, before) in batch.records_before.into_iter().rev() {
            self.table.write(layer, key, before);
        }
        for (layer, key, before) in batch.counters_before.into_iter().rev() {
            self.table.layer_mut(layer).set_counter(key, before);
        }
        if let Some(door) = batch.door_before {
            self.door = door;
        }

        let trouble = format!(
            "The hub cannot write its table file ({fault}). Nothing earlier is lost. The host should make room on the disk, or make it writable"
        );
        if batch.is_public && !std::mem::replace(&mut self.batch.is_trouble_told, true) {
            let mut bystanders = self.seated();
            bystanders.retain(|id| batch.plays.iter().all(|(player, _)| player != id));
            self.notify(bystanders, &format!("{trouble}."));
        }
        for (connection, id) in batch.plays {
            let refused = |id, text| Update::Refused(Refused { id, text, offers: Vec::new() });
            // One that was sent again after a drop may be on disk already, and must not be retyped.
            let answer = match self.store.has_acted(self.seat_of(connection), &id) {
                Ok(true) => Update::Done(Box::new(Done { id, secret: true, ..Done::default() })),
                Ok(false) => refused(id, format!("{trouble}; then send this again.")),
                Err(_) => {
                    refused(id, format!("{trouble}; then see in \"log\" whether this was played."))
                }
            };
            self.outbox.push(Outgoing::Send(connection, answer));
        }
        false
    }

    fn notify(&mut self, connections: Vec<ConnectionId>, text: &str) {
        let notice = |id| Outgoing::Send(id, Update::Notice(Notice { text: text.into() }));
        self.outbox.extend(connections.into_iter().map(notice));
    }

    /// The news keeps until the host is there to hear it.
    fn report_to_the_host(&mut self) {
        if !self.present.contains(&SeatId::HOST) {
            return;
        }
        let backups = self.store.backup_trouble().map(|cause| {
            format!("No backup could be made ({cause}). Play goes on, and earlier backups are kept. Check the room on the disk.")
        });
        for text in std::mem::take(&mut self.keeping.for_the_host).into_iter().chain(backups) {
            self.notify(self.connections_of(SeatId::HOST), &text);
        }
    }
}

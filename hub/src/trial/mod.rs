//! For tests, simulators and benchmarks: a hub with its time and credentials handed in.
//! None of this is a stable interface.

mod lines;

pub use crate::net::noise::accept as accept_noise;
use crate::session::Entropy;
pub use crate::session::{ConnectionId, Event, Outgoing, Reading};
use crate::{Hub, Options};
use garou_play::language::dice::Notation;
use garou_rules::model::Layer;
use garou_rules::table::{Key, Record};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::cell::Cell;
use std::path::Path;

/// Every limit, so that a trial can go just under and just over it.
pub mod limits {
    pub use crate::limits::*;
}

pub use lines::{line, verbs};

fn entropy(seed: u64) -> Entropy {
    let mut stream = ChaCha8Rng::seed_from_u64(seed);
    Entropy(Box::new(move |bytes| stream.fill_bytes(bytes)))
}

/// A table in memory, whose credentials and unseeded dice follow from `seed`.
pub fn hub(options: &Options, seed: u64) -> Hub {
    Hub::lay(options, entropy(seed), 0).expect("a trial's options are good")
}

/// Forgets everything that is not in the table file, as a kill would, and opens it again.
pub fn restart(hub: Hub, seed: u64) -> Hub {
    hub.room.ledger.store.roll_back();
    let mut hub = Hub::resume(hub.room.ledger.store, entropy(seed))
        .expect("a table that was just open opens again");
    hub.room.setup.is_resumed = true;
    hub
}

/// [`hub`], in a real file, which is resumed if it is there.
pub fn hub_in(file: &Path, options: &Options, seed: u64, now: u64) -> Hub {
    let streams = Cell::new(seed);
    let next = || entropy(streams.replace(streams.get().wrapping_add(1 << 32)));
    let mut hub = Hub::open_at(file, options, next, now).expect("a trial's file opens");
    stop_backups(&mut hub);
    hub
}

/// Waits for the backup that is under way, so that what it holds does not depend on timing.
pub fn stop_backups(hub: &mut Hub) {
    hub.room.ledger.store.stop_backups();
}

/// Leaves long answers undrawn, as the hub's own thread does. Each must be followed by `Answered`.
pub fn skip_long_answers(hub: &mut Hub) {
    hub.room.long_answers = Some(Vec::new());
}

/// Hands out panels and welcomes as jobs, as the hub's own thread does.
pub fn draw_elsewhere(hub: &mut Hub) {
    skip_long_answers(hub);
    hub.room.has_another_thread = true;
}

/// The uploads that wait to be read, after [`draw_elsewhere`]. `Answered` must follow each.
pub fn take_readings(hub: &mut Hub) -> Vec<Reading> {
    std::mem::take(&mut hub.room.readings)
}

/// Drops a hub as a kill would, with its write-ahead log left as it is.
pub fn kill(hub: Hub) {
    let untidy = rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
    file(&hub).set_db_config(untidy, true).expect("SQLite has this setting");
}

/// The table file, so that a trial can make it fail.
pub fn file(hub: &Hub) -> &rusqlite::Connection {
    hub.room.ledger.store.connection()
}

pub fn file_mut(hub: &mut Hub) -> &mut rusqlite::Connection {
    hub.room.ledger.store.connection_mut()
}

/// Every record of every layer, to compare two moments or two hubs.
#[derive(Debug, PartialEq)]
pub struct Snapshot(Vec<(Layer, Key, Record)>);

pub fn snapshot(hub: &Hub) -> Snapshot {
    let mut everything = Vec::new();
    for records in hub.room.ledger.table.layers() {
        for (key, record) in records.everything() {
            everything.push((records.layer, key, record.clone()));
        }
    }
    Snapshot(everything)
}

/// Every entry of every layer, as the file has it.
pub fn log(hub: &Hub) -> Vec<garou_protocol::Entry> {
    let read = |layer| {
        hub.room.ledger.store.log_back_from(layer, u64::MAX, usize::MAX).expect("the log reads")
    };
    let layers = hub.room.ledger.table.layers().map(|records| records.layer);
    layers.flat_map(|layer| read(layer).into_iter().rev()).map(|logged| logged.sent()).collect()
}

/// Moves the seal's dice on, so that this hub deals other identities than its twin.
pub fn shuffle_seal(hub: &mut Hub, position: u64) {
    hub.room.ledger.table.layer_mut(Layer::Sealed).set_counter(Key::DICE, position);
}

/// Rolls these dice low, high and mixed, enters them by hand, and returns how the hub writes them.
pub fn roll_every_way(typed: &str) -> Option<String> {
    let dice = Notation::parse(typed).ok()?;
    for (mut state, step) in [(0, 0), (u32::MAX, 0), (1, 7919)] {
        let mut shown = Vec::new();
        let rolled = dice.expression.roll(&mut |faces| {
            state = state.wrapping_add(step);
            let face = if state == u32::MAX { faces.count() } else { state % faces.count() + 1 };
            shown.push(faces.showing(face));
            Ok(faces.showing(face))
        });
        assert!(
            rolled.is_err() || dice.expression.enter(&shown) == rolled,
            "{dice} entered as {shown:?}"
        );
    }
    Some(dice.to_string())
}

//! Making an act happen, and letting out what was said of it once it is on disk.

pub mod broadcast;
pub mod going_back;
pub mod welcome;

use crate::session::connections::{ConnectionState, Connections};
use crate::session::credentials::Credentials;
use crate::session::file_watch::FileWatch;
use crate::session::identity::Identity;
use crate::session::jobs::Snapshot;
use crate::session::ledger::{Enactment, Ledger};
use crate::session::public_snapshot::PublicCards;
use crate::session::reach::Reach;
use crate::session::uploads::Reading;
use crate::session::viewer::Viewer;
use crate::session::visits::Visit;
use crate::session::{ConnectionId, Job, LongAnswer, Outgoing};
use crate::store::{Fault, Sender, Standing, Stored, Upset};
use broadcast::{broadcast, tell_of_comings, tell_of_status};
use garou_protocol::{ActId, Done, Refused, TurnedAway, Update, Why};
use garou_rules::dice::Seed;
use garou_rules::model::{Layer, SeatId};
use garou_rules::pack::Pack;
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Change, Key, Shelf};
use going_back::own_up_to_a_gap;
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

/// What is settled when a table opens.
pub struct Setup {
    pub id: String,
    pub title: String,
    pub pack: Arc<Pack>,
    pub(super) seed: Seed,
    pub is_seeded: bool,
    pub is_resumed: bool,
    pub is_solo: bool,
    pub remarks: Vec<String>,
    pub reach: Reach,
}

/// What has been done since the last sync.
#[derive(Default)]
struct Batch {
    plays: Vec<(ConnectionId, ActId)>,
    /// The table is told of a failure only if it would have heard of the act.
    is_public: bool,
    fault: Option<Fault>,
}

/// A table and those who are at it.
pub struct Room {
    pub setup: Setup,
    pub ledger: Ledger,
    pub connections: Connections,
    pub file_watch: FileWatch,
    /// Those to be drawn on another thread. With no list, they are drawn at once.
    pub long_answers: Option<Vec<LongAnswer>>,
    /// Uploads to be read on another thread, where there is one.
    pub readings: Vec<Reading>,
    /// Whether whoever steps the hub runs each [`Outgoing::Later`].
    pub has_another_thread: bool,
    pub(super) public_cards: Arc<PublicCards>,
    pub(super) visit: Option<(IpAddr, Visit)>,
    pub now: u64,
    /// The seats that have arrived since the table was opened.
    pub(super) arrived: BTreeSet<SeatId>,
    /// How long the public log was when each seat that is away was last here.
    pub(super) seen: BTreeMap<SeatId, u64>,
    batch: Batch,
    /// The table has been told that the file cannot be written.
    is_trouble_told: bool,
}

impl Room {
    pub fn new(setup: Setup, ledger: Ledger) -> Self {
        // A seat with no mark was here when the hub stopped, and so has missed nothing before this.
        let reader = ledger.table.public();
        let mut seen =
            BTreeMap::from_iter(reader.seats().map(|seat| (seat, reader.table.counter(Key::LOG))));
        seen.extend(&ledger.credentials.seen);
        Self {
            setup,
            seen,
            ledger,
            connections: Connections::default(),
            file_watch: FileWatch::default(),
            long_answers: None,
            public_cards: Arc::default(),
            readings: Vec::new(),
            has_another_thread: false,
            visit: None,
            now: 0,
            arrived: BTreeSet::new(),
            batch: Batch::default(),
            is_trouble_told: false,
        }
    }

    pub fn viewer(&self) -> Viewer<'_> {
        let Ledger { store, table, credentials, .. } = &self.ledger;
        Viewer {
            table,
            store,
            pack: &self.setup.pack,
            connections: &self.connections,
            viewing: credentials.viewing,
            settled: &credentials.settled,
            now: self.now,
            reach: &self.setup.reach,
            visit: self.visit,
        }
    }

    pub(crate) fn identity(&self) -> Option<&Identity> {
        self.ledger.credentials.identity.as_ref()
    }

    /// For a table from before there were any. One that cannot be saved is not used, since clients would hold the table to it.
    pub(super) fn ensure_identity(&mut self) {
        if self.identity().is_some() {
            return;
        }
        let identity = Identity::new();
        if self.change_credentials(|credentials| credentials.identity = identity).is_some() {
            self.settle();
        }
    }

    /// Draws something for a connection from `seat`'s viewpoint, on another thread if there is one.
    /// Its messages still go out in their turn.
    pub fn queue_job(
        &mut self,
        id: ConnectionId,
        seat: SeatId,
        draw: impl Fn(&Snapshot) -> Vec<Outgoing> + Send + Sync + 'static,
    ) {
        let sight = self.viewer().sight(id);
        let snapshot = Snapshot {
            table: self.ledger.table.fork(sight),
            sight,
            pack: self.setup.pack.clone(),
            seat,
            now: self.now,
            present: self.connections.present.clone(),
        };
        if self.has_another_thread {
            return self.connections.say(Outgoing::Later(id, Job::new(move || draw(&snapshot))));
        }
        for outgoing in draw(&snapshot) {
            self.connections.say(outgoing);
        }
    }

    /// Has a connection's uploads read before its next act, which is held if that is done elsewhere.
    pub fn read_uploads(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.all.get_mut(&id) else { return };
        if connection.held_plays.is_some() {
            return;
        }
        let Some(reading) = connection.uploads.reading(id, self.setup.is_solo) else { return };
        if self.has_another_thread {
            connection.held_plays = Some(Default::default());
            self.readings.push(reading);
        } else {
            reading.run();
        }
    }

    /// The hub's own machine proves nothing about the network, so its visits are not noted.
    pub fn note_visit(&mut self, from: Option<IpAddr>, visit: Visit) {
        let Some(from) = from else { return };
        let reach = &self.setup.reach;
        if !reach.is_on_a_network || from.is_loopback() || reach.own.contains(&from) {
            return;
        }
        if self.visit != Some((from, visit)) {
            self.visit = Some((from, visit));
            tell_of_status(self, SeatId::HOST);
        }
    }

    pub fn has_plays(&self) -> bool {
        !self.batch.plays.is_empty()
    }

    pub fn awaits_answer(&mut self, connection: ConnectionId, id: &ActId) {
        self.batch.plays.push((connection, id.clone()));
    }

    /// Fails the batch at once on a fault, since SQLite may have dropped the transaction.
    pub(super) fn stored<T>(&mut self, result: Stored<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(fault) => {
                self.batch.fault = Some(fault);
                self.settle();
                None
            }
        }
    }

    pub fn change_credentials(&mut self, change: impl FnOnce(&mut Credentials)) -> Option<()> {
        let saved = self.ledger.change_credentials(change);
        self.stored(saved)
    }

    /// Makes an act happen, in the open batch. Returns nothing if the batch has failed.
    pub fn enact(
        &mut self,
        sender: Sender,
        standing: Standing,
        enactment: Enactment,
    ) -> Option<()> {
        let is_public = enactment.entries.iter().any(|(layer, _)| *layer == Layer::Table);
        self.batch.is_public |= is_public;
        // After a kill, a mark that had gone with a secret act would show that there was one.
        let back = if is_public { &self.connections.present[..] } else { &[] };
        let written = self.ledger.forget_absences(back).and_then(|()| {
            self.ledger.write(sender, standing, enactment, &self.setup.pack, self.now)
        });
        let written = self.stored(written)?;
        let is_new_seat =
            |change: &Change| change.key.shelf == Shelf::Seat && change.before.is_none();
        if written.changes.iter().any(|change| change.layer == Layer::Table && !is_new_seat(change))
        {
            self.public_cards = Arc::default();
        }
        broadcast(self, written)
    }

    /// An act of the hub's own, synced at once. Returns whether it is on disk.
    pub fn enact_own(&mut self, enactment: Enactment) -> bool {
        self.enact(Sender { seat: SeatId::NOBODY, id: None }, Standing::Fixed, enactment).is_some()
            && self.settle()
    }

    /// Syncs the batch and lets out what it said, or unwinds it and refuses its acts.
    pub fn settle(&mut self) -> bool {
        let mut batch = std::mem::take(&mut self.batch);
        let has_written = self.ledger.store.has_unsynced_writes();
        if let Some(fault) = batch.fault.take().or_else(|| self.ledger.sync().err()) {
            self.fail(batch, &fault);
            return false;
        }
        if batch.is_public && std::mem::take(&mut self.is_trouble_told) {
            self.connections
                .tell_at_once(self.connections.seated(), "The hub can write its table file again.");
        }
        self.connections.release();
        if has_written {
            self.file_watch.written_at = Some(self.now);
            self.keep_the_file();
        }
        self.report_to_the_host();
        true
    }

    /// [`Self::settle`], for a step that can go no further if the batch has failed.
    pub fn sync(&mut self) -> Option<()> {
        self.settle().then_some(())
    }

    fn fail(&mut self, batch: Batch, fault: &Fault) {
        tracing::error!(code = ?fault.sqlite_error_code(), "the table file failed");
        self.connections.unsay();
        self.ledger.unwind();
        self.public_cards = Arc::default();
        let trouble = format!(
            "The hub cannot write its table file ({fault}). Nothing earlier is lost. The host should make room on the disk, or make it writable"
        );
        if batch.is_public && !std::mem::replace(&mut self.is_trouble_told, true) {
            let mut bystanders = self.connections.seated();
            bystanders.retain(|id| batch.plays.iter().all(|(player, _)| player != id));
            self.connections.tell(bystanders, &format!("{trouble}."));
        }
        for (connection, id) in batch.plays {
            let answer = self.answer_to_a_failed_act(connection, id, &trouble);
            self.connections.send(connection, answer);
        }
        self.connections.release();
    }

    /// One that was sent again after a drop may be on disk already, and must not be retyped.
    fn answer_to_a_failed_act(&self, connection: ConnectionId, id: ActId, trouble: &str) -> Update {
        let seat = self.connections.seat_of(connection);
        let text = match self.ledger.store.has_acted(seat, &id) {
            Ok(true) => {
                return Update::Done(Box::new(Done { id, secret: true, ..Done::default() }));
            }
            Ok(false) => format!("{trouble}; then send this again."),
            Err(_) => format!("{trouble}; then see in \"log\" whether this was played."),
        };
        Update::Refused(Refused { id, text, offers: Vec::new() })
    }

    /// The news keeps until the host is there to hear it.
    fn report_to_the_host(&mut self) {
        if !self.connections.present.contains(&SeatId::HOST) {
            return;
        }
        let mut reports = std::mem::take(&mut self.file_watch.for_the_host);
        if let Some(cause) = self.ledger.store.backup_trouble() {
            reports.push(format!(
                "No backup could be made ({cause}). Play goes on, and earlier backups are kept. Check the room on the disk."
            ));
        }
        for text in reports {
            self.connections.tell_at_once(self.connections.connections_of(SeatId::HOST), &text);
        }
    }

    pub fn keep_the_file(&mut self) {
        if self.file_watch.keep(&mut self.ledger.store, &self.ledger.table)
            == Some(Upset::Overwritten)
        {
            own_up_to_a_gap(self);
        }
    }

    pub(super) fn turn_away(&mut self, id: ConnectionId, why: Why, text: &str) {
        self.rebuff(id, TurnedAway { why, text: text.into(), names: Vec::new() });
    }

    pub(super) fn rebuff(&mut self, id: ConnectionId, turned_away: TurnedAway) {
        tracing::info!(connection = id.0, why = ?turned_away.why, "turned away");
        self.connections.send(id, Update::TurnedAway(turned_away));
        self.connections.say(Outgoing::Close(id));
        self.part(id);
    }

    pub(super) fn part(&mut self, id: ConnectionId) {
        tracing::debug!(connection = id.0, "closed");
        let seat = match self.connections.all.remove(&id).map(|connection| connection.state) {
            Some(ConnectionState::Seated(seat)) if seat != SeatId::NOBODY => seat,
            Some(ConnectionState::Knocking(_)) => return tell_of_comings(self, false, None),
            _ => return,
        };
        if self.connections.connections_of(seat).is_empty() {
            self.connections.present.retain(|other| *other != seat);
            tell_of_comings(self, true, None);
            // The others hear of it whether or not the bookmark can be saved.
            self.settle();
            self.bookmark_the_log(seat);
        }
    }

    /// Notes how far a seat that has left had read.
    fn bookmark_the_log(&mut self, seat: SeatId) {
        let length = self.ledger.table.public().table.counter(Key::LOG);
        self.seen.insert(seat, length);
        if self.ledger.credentials.seen.get(&seat) == Some(&length) {
            return;
        }
        if self
            .change_credentials(|credentials| _ = credentials.seen.insert(seat, length))
            .is_some()
        {
            self.settle();
        }
    }
}

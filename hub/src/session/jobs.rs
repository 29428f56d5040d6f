//! Drawing that may take long. It works on a fork of one seat's sight, so it can run on another
//! thread, and its messages still go out in their turn.

use crate::session::deciding::Decider;
use crate::session::room::Room;
use crate::session::{ConnectionId, Outgoing};
use garou_play::language::Viewpoint;
use garou_play::verbs::CATALOGUE;
use garou_rules::model::SeatId;
use garou_rules::pack::Pack;
use garou_rules::table::{Reader, Sight, Table};
use std::sync::Arc;

/// The table as one connection saw it at one moment.
pub struct Snapshot {
    pub table: Table,
    pub sight: Sight,
    pack: Arc<Pack>,
    seat: SeatId,
    now: u64,
    present: Vec<SeatId>,
}

impl Snapshot {
    pub fn reader(&self) -> Reader<'_> {
        self.table.reader(self.sight)
    }

    pub fn viewpoint(&self) -> Viewpoint<'_> {
        let Self { pack, seat, now, present, .. } = self;
        Viewpoint { pack, catalogue: CATALOGUE, seat: *seat, now: *now, present }
    }

    /// With nothing restricting its screen.
    pub fn decider(&self) -> Decider<'_> {
        let viewpoint = self.viewpoint();
        Decider { table: &self.table, sight: self.sight, viewpoint, restriction: None, notes: None }
    }

    /// Whether a watcher would be shown as much.
    pub fn is_public(&self) -> bool {
        self.reader().layers().count() == 1
    }
}

#[derive(Clone)]
pub struct Job(Arc<dyn Fn() -> Vec<Outgoing> + Send + Sync>);

impl Job {
    pub fn run(self) -> Vec<Outgoing> {
        self.0()
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Job")
    }
}

impl PartialEq for Job {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// `seat` is whose viewpoint it is drawn from. With no other thread, it is drawn at once.
pub fn draw_later(
    room: &mut Room,
    (id, seat): (ConnectionId, SeatId),
    draw: impl Fn(&Snapshot) -> Vec<Outgoing> + Send + Sync + 'static,
) {
    let sight = room.viewer().sight(id);
    let snapshot = Snapshot {
        table: room.ledger.table.fork(sight),
        sight,
        pack: room.setup.pack.clone(),
        seat,
        now: room.now,
        present: room.connections.present.clone(),
    };
    match room.has_another_thread {
        true => room.connections.say(Outgoing::Later(id, Job(Arc::new(move || draw(&snapshot))))),
        false => draw(&snapshot).into_iter().for_each(|said| room.connections.say(said)),
    }
}

//! What a job draws from: a fork of one seat's sight, so that it can run on another thread.

use crate::session::deciding::Decider;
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
    pub pack: Arc<Pack>,
    pub seat: SeatId,
    pub now: u64,
    pub present: Vec<SeatId>,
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

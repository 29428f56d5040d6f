//! Messages in, messages out: admission, acts and broadcast. It has no sockets and no clock.
//!
//! Each part holds only what it may touch. The [`Ledger`](ledger::Ledger) has the table and its
//! file, and no connections. [`Connections`](connections::Connections) has no table. A
//! [`Viewer`](viewer::Viewer) reads both, and has neither dice nor credentials. The [`Room`] makes
//! an act happen and tells everybody, and [`Admission`] and [`Acts`] work through it.

mod acts;
mod admission;
mod clients;
mod connections;
mod credentials;
mod deciding;
mod entropy;
mod file_watch;
mod follow_ups;
mod gate;
mod identity;
mod invitation;
mod jobs;
mod ledger;
mod listings;
mod long_answers;
mod messages;
mod opening;
mod operations;
mod panels;
mod patches;
mod pending;
mod preview;
mod public_snapshot;
mod reach;
mod retract;
mod room;
mod status;
mod trying;
mod understanding;
mod undo;
mod uploads;
mod viewer;
mod visits;
mod watchers;

use crate::session::acts::Acts;
use crate::session::admission::Admission;
use crate::session::admission::knocks::dismiss_knockers_for_old_names;
use crate::session::connections::ConnectionState;
use crate::session::ledger::Enactment;
use crate::session::room::Room;
use crate::session::room::welcome::{draw_curtain, greet};
#[cfg(feature = "trial")]
pub use entropy::Entropy;
use garou_play::verbs::deadline_fell;
use garou_protocol::{Curtain, Older, Request, Update, Why};
use garou_rules::crge::tapestry::deadline_falls;
use garou_rules::model::Layer;
use garou_rules::model::SeatId;
use garou_rules::queries::SceneQueries;
use garou_rules::queries::SeatQueries;
pub use identity::Identity;
pub use long_answers::LongAnswer;
pub use messages::{ConnectionId, Event, Job, Outgoing};
pub use opening::Options;
use preview::hint;
pub use reach::Reach;
use std::path::{Path, PathBuf};
pub use uploads::Reading;
use visits::Visit;

/// One table, open for play.
pub struct Hub {
    pub(crate) room: Room,
    admission: Admission,
    acts: Acts,
}

impl Hub {
    /// Handles what has happened by `now`, in seconds since 1970. Acts that come together share a sync.
    #[doc(hidden)]
    pub fn step(&mut self, now: u64, events: impl IntoIterator<Item = Event>) -> Vec<Outgoing> {
        self.room.now = now;
        self.room.keep_the_file();
        let written_at = self.room.file_watch.written_at;
        let reader = self.room.ledger.table.public();
        if let Some(draft) = deadline_falls(reader, now) {
            let entries = Vec::from_iter(deadline_fell(reader).map(|entry| (Layer::Table, entry)));
            self.room.enact_own(Enactment { draft, entries, ..Enactment::default() });
        }
        for event in events {
            // Only acts can be refused after the fact, so nothing else shares their batch.
            if !matches!(event, Event::Request(_, Request::Play(_))) {
                self.room.settle();
            }
            self.handle(event);
            if !self.room.has_plays() {
                self.room.settle();
            }
        }
        let room = &mut self.room;
        room.settle();
        dismiss_knockers_for_old_names(room);
        room.settle();
        room.file_watch.tidy(&mut room.ledger.store, now, room.file_watch.written_at == written_at);
        room.connections.take_released()
    }

    fn handle(&mut self, event: Event) {
        let Self { room, admission, acts } = self;
        match event {
            Event::Opened(id, address) => {
                greet(room, id, address);
                room.note_visit(address, Visit::Connected)
            }
            Event::PageLoaded(from) => room.note_visit(Some(from), Visit::LoadedThePage),
            Event::Speaks(id, encoding) => {
                if let Some(connection) = room.connections.all.get_mut(&id) {
                    connection.encoding = Some(encoding);
                }
            }
            Event::Request(id, request) => self.answer(id, request),
            Event::Answered(id) => {
                let held = room
                    .connections
                    .all
                    .get_mut(&id)
                    .and_then(|connection| connection.held_plays.take());
                for play in held.into_iter().flatten() {
                    room.read_uploads(id);
                    acts.play(room, admission, id, play);
                }
            }
            Event::Closed(id) => room.part(id),
        }
    }

    fn answer(&mut self, id: ConnectionId, request: Request) {
        let Self { room, admission, acts } = self;
        let Some(state) = room.connections.all.get(&id).map(|connection| connection.state) else {
            return;
        };
        let update = match (request, state) {
            (Request::Ping, _) => Update::Pong,
            (Request::Hello(hello), ConnectionState::AtTheDoor) => {
                return admission.hello(room, id, hello);
            }
            (Request::Hello(_) | Request::Unknown, _) => return,
            (_, ConnectionState::AtTheDoor | ConnectionState::Knocking(_)) => {
                return room.turn_away(id, Why::Other, "Say hello, and wait for the welcome.");
            }
            (Request::Play(play), _) => {
                room.read_uploads(id);
                return acts.play(room, admission, id, play);
            }
            (Request::Curtain(Curtain { drawn }), _) => return draw_curtain(room, id, drawn),
            (Request::Upload(piece), _) => {
                let seat = room.connections.seat_of(id);
                let may_import =
                    seat != SeatId::NOBODY && room.ledger.table.public().acts_as_gm(seat);
                let Some(connection) = room.connections.all.get_mut(&id) else { return };
                if may_import {
                    connection.uploads.add(piece);
                }
                // A ping waits behind an upload, so each piece gets a sign of life.
                if !connection.is_lean {
                    return;
                }
                Update::Pong
            }
            (Request::PutAway(wanted), _) => {
                pending::put_away(room, id, &wanted.id);
                return;
            }
            (Request::Typing(typing), _) => {
                Update::Hint(Box::new(hint(room.viewer(), admission, id, &typing)))
            }
            (Request::Older(Older { cursor }), _) => room.viewer().older(id, &cursor),
            (Request::Panel(wanted), _) => return panels::answer(room, id, wanted),
            _ => return,
        };
        room.connections.send(id, update);
    }

    /// When a step is due even if nothing happens.
    pub(crate) fn next_alarm(&self) -> Option<u64> {
        let Room { ledger, file_watch, now, .. } = &self.room;
        ledger
            .table
            .public()
            .next_deadline()
            .into_iter()
            .chain(file_watch.next_look(&ledger.store, *now))
            .min()
    }

    /// If another program replaces or removes the table's file, the hub saves the table anew:
    /// beside it, or else in `spare_folder`. `listener` then hears where, and the words that the
    /// host's seat is told. It hears no file if there was nowhere to save.
    pub fn on_rescue(
        &mut self,
        spare_folder: Option<PathBuf>,
        listener: impl FnMut(Option<&Path>, &str) + Send + 'static,
    ) {
        self.room.file_watch.spare_folder = spare_folder;
        self.room.file_watch.listener = Some(Box::new(listener));
    }
}

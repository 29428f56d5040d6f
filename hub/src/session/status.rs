//! A connection's status: how the table stands for its seat, and what it can do now.

use crate::session::ConnectionId;
use crate::session::connections::ConnectionState;
use crate::session::viewer::Viewer;
use crate::session::visits;
use garou_play::view::pending::{self, Settled};
use garou_play::view::{moves, status, waiting};
use garou_protocol::{Knock, Pending, Status};
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::{Key, Records};
use garou_wording::words::{Call, name, words};

const MOST_UNREAD: u64 = 3;

impl Viewer<'_> {
    pub fn status(&self, id: ConnectionId) -> Status {
        let viewpoint = self.viewpoint_on_screen(id);
        let seat = self.connections.seat_of(id);
        let reader = self.reader(id);
        let mut status = Status {
            name: reader.seat_name(seat).to_owned(),
            gm: reader.gm() == Some(seat),
            host: seat == SeatId::HOST,
            curtain: self.connections.is_curtained(id),
            viewing: self.viewed_by(id).map(|viewed| reader.seat_name(viewed).to_owned()),
            ..status::of(reader, viewpoint)
        };
        if seat == SeatId::NOBODY {
            return status;
        }

        status.waiting = self.waiting(id, &status);
        if moves::holds_up_play(&status) {
            status.step = None;
        }
        let connection = self.connections.all.get(&id);
        let follow_ups = connection.map_or(&[][..], |connection| &connection.follow_ups);
        status.offers = moves::now(reader, viewpoint, &status, follow_ups);
        self.gate_on_screen(id).check_status(&mut status);
        if status.host {
            status.knocks = self.knocks();
            for knock in &mut status.knocks {
                self.gate(id, None).check(&mut knock.offers);
            }
            status.door = visits::advice(self.reach, self.visit);
        }
        status
    }

    fn waiting(&self, id: ConnectionId, status: &Status) -> Vec<Pending> {
        let seat = self.connections.seat_of(id);
        let sight = self.sight(id);
        let nothing = Settled::new();
        let settled = self.settled.get(&seat).unwrap_or(&nothing);
        let mut waiting =
            waiting::of(self.reader(id), self.viewpoint_on_screen(id), &status.pcs, settled);
        if sight.hand == Some(seat) {
            let layers = self.table.layers().filter(|records| sight.reads(records.layer));
            waiting.extend(layers.filter_map(|records| self.unread(records, seat, settled)));
        }
        waiting
    }

    /// What another has said to this seat alone in a layer, since it last answered or put it away.
    fn unread(&self, records: &Records, seat: SeatId, settled: &Settled) -> Option<Pending> {
        let reader = self.table.public();
        let sender = match records.layer {
            Layer::Between(own, other) | Layer::Between(other, own) if own == seat => other,
            Layer::Shown(shown) if shown == seat => reader.gm()?,
            _ => return None,
        };
        let about = format!(":{}", i64::from(records.layer));
        let newest = records.counter(Key::LOG);
        let read = settled.get(&format!("whisper{about}")).copied().unwrap_or(0);
        if newest <= read {
            return None;
        }

        let most = MOST_UNREAD.min(newest - read) as usize;
        let logged = self.store.log_back_from(records.layer, newest, most).ok()?;
        let entries = logged.into_iter().map(|logged| logged.entry);
        let mut lines = entries
            .filter(|entry| !entry.is_retracted())
            .take_while(|entry| entry.who != reader.seat_name(seat))
            .map(|entry| words![name(&entry.who), " ", entry.text()]);
        let mut unread = pending::new("whisper", about, newest, lines.next()?);
        unread.details = lines.collect();
        // What the GM has shown asks for no answer.
        if sender != seat && matches!(records.layer, Layer::Between(..)) {
            let answer = Call::to("whisper").subject(reader.seat_name(sender)).text("");
            unread.offers.push(answer.partial("answer"));
        }
        Some(unread)
    }

    fn knocks(&self) -> Vec<Knock> {
        let mut knocks = Vec::new();
        for (id, connection) in &self.connections.all {
            if let ConnectionState::Knocking(wanted) = connection.state {
                knocks.push(self.knock_of(*id, wanted));
            }
        }
        knocks
    }

    /// A knock as the host is told of it.
    pub fn knock_of(&self, id: ConnectionId, seat: SeatId) -> Knock {
        let name = self.table.public().seat_name(seat).to_owned();
        let admit = Call::to("admit").subject(&name);
        let admit_alone = admit.complete("admit, on this device alone");
        let admit_beside = admit.key("old", "keep").complete("admit, and keep the old device");
        let refuse = Call::to("refuse").subject(&name).complete("refuse");

        let here = self.connections.present.contains(&seat);
        let offers = if here {
            vec![refuse, admit_alone, admit_beside]
        } else {
            vec![admit_alone, admit_beside, refuse]
        };
        let state = if here { "is here already, so this may be somebody else" } else { "is away" };
        let from = self.connections.whence(id);
        let text = format!("Somebody at {from} asks for {name}'s seat. {name} {state}.");
        Knock { name, text, here, offers }
    }
}

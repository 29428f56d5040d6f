//! The whole table as one connection sees it.

use super::{ConnectionId, Hub, Outgoing};
use crate::crge::overview;
use crate::limits;
use crate::pack::Pack;
use crate::table::{Key, Reader, SeatId};
use crate::verb::help;
use crate::view::{card, panel, status};
use garou_protocol::{Card, Update, Welcome, Why};
use serde::ser::{Serialize, SerializeSeq, Serializer};

#[derive(Clone, Copy)]
struct Cards<'a>(Reader<'a>, &'a Pack);

impl Cards<'_> {
    fn drawn(self) -> impl Iterator<Item = Card> {
        self.0.cards().map(move |one| card::of(self.0, self.1, one))
    }
}

/// Each card is drawn, written and dropped in turn. Holding them all takes more time and memory.
impl Serialize for Cards<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.cards().count()))?;
        self.drawn().try_for_each(|card| list.serialize_element(&card))?;
        list.end()
    }
}

#[derive(serde::Serialize)]
struct WithCards<'a> {
    #[serde(flatten)]
    welcome: Update,
    cards: Cards<'a>,
}

impl Hub {
    /// `arriving` adds what somebody who has just come in should be told. Returns nothing if the
    /// file cannot be read, which fails the batch.
    pub(super) fn welcome(&mut self, id: ConnectionId, arriving: bool) -> Option<()> {
        let (seat, sight) = (self.seat_of(id), self.sight(id));
        let page = super::log::page(&self.store, &self.table, sight, None, limits::LOG_PAGE);
        let Some((log, older)) = self.stored(page) else {
            let text = "The hub cannot read its table file. The host should check the disk.";
            self.turn_away(id, Why::Other, text);
            return None;
        };
        let mut welcome =
            Welcome { log, older, tabs: panel::tabs(&self.pack), ..Welcome::default() };
        if arriving {
            self.tell_what_was_missed(seat, &mut welcome);
        }
        let see = self.table.reader(sight);
        if seat != SeatId::NOBODY {
            (welcome.seat, welcome.token) =
                (Some(seat.0.into()), self.door.tokens.get(&seat).cloned());
            welcome.catalogue = help::catalogue_for(&self.pack, see, seat);
        }
        (welcome.status, welcome.seats) = (self.status(id), status::seats(see, &self.present));

        let cards = Cards(see, &self.pack);
        let encoding = self.connections.get_mut(&id).and_then(|connection| {
            connection.status = Some(welcome.status.clone());
            connection.encoding
        });
        self.say(match encoding {
            Some(encoding) => {
                let welcome = Update::Welcome(Box::new(welcome));
                Outgoing::Welcome(id, encoding.encode(&WithCards { welcome, cards }))
            }
            None => {
                welcome.cards = cards.drawn().collect();
                Outgoing::Send(id, Update::Welcome(Box::new(welcome)))
            }
        });
        Some(())
    }

    /// The seat counts as present from here on.
    fn tell_what_was_missed(&mut self, seat: SeatId, welcome: &mut Welcome) {
        if self.is_seeded {
            welcome.notices.push("This table's dice are seeded, so they can be repeated.".into());
        }
        if seat == SeatId::NOBODY || self.present.contains(&seat) {
            return;
        }
        self.present.push(seat);
        let see = self.table.public();
        let length = see.table.counter(Key::LOG);
        if let Some(seen) = self.door.seen.get(&seat).filter(|seen| **seen < length) {
            welcome.missed_from = Some(format!("0-{}", seen + 1));
            welcome.notices.push(format!("While you were away the log grew by {}.", length - seen));
            let mover = overview::whose_move(see, &self.present);
            welcome.notices.extend(mover.map(|who| format!("Whose move: {who}.")));
        }
    }
}

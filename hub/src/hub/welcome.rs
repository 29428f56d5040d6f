//! The whole table as one connection sees it.

use super::{ConnectionId, Hub, Outgoing};
use crate::crge::overview;
use crate::limits;
use crate::pack::Pack;
use crate::table::{Key, Layer, Reader, SeatId};
use crate::verb::help;
use crate::view::{card, panel, status};
use garou_protocol::{Card, Encoding, Update, Welcome, Why};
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

/// Adds a field, whose value is encoded already, to an encoded welcome.
fn with_cards(encoding: Encoding, mut welcome: Vec<u8>, cards: &[u8]) -> Vec<u8> {
    let (before, after): (&[u8], &[u8]) = match encoding {
        Encoding::MessagePack => {
            // A map of up to 15 fields has its length in its first byte.
            debug_assert!((0x80..0x8f).contains(&welcome[0]));
            welcome[0] += 1;
            (b"\xa5cards", b"")
        }
        Encoding::Json => {
            welcome.pop();
            (b",\"cards\":", b"}")
        }
    };
    [&welcome, before, cards, after].concat()
}

/// Why a connection is given the whole table.
#[derive(Clone, Copy)]
pub enum Cause {
    Arrival {
        went_back: bool,
    },
    /// What it may see or do has changed.
    NewSight,
    /// An act of this seat's has been retracted.
    Retraction(SeatId),
}

impl Hub {
    /// Returns nothing if the file cannot be read, which fails the batch.
    pub(super) fn welcome(&mut self, id: ConnectionId, cause: Cause) -> Option<()> {
        let (seat, sight) = (self.seat_of(id), self.sight(id));
        let page = super::log::page(&self.store, &self.table, sight, None, limits::LOG_PAGE);
        let Some((log, older)) = self.stored(page) else {
            let text = "The hub cannot read its table file. The host should check the disk.";
            self.turn_away(id, Why::Other, text);
            return None;
        };
        let mut welcome =
            Welcome { log, older, tabs: panel::tabs(&self.pack), ..Welcome::default() };
        match cause {
            Cause::Arrival { went_back } => {
                welcome.went_back = went_back;
                self.tell_what_was_missed(seat, &mut welcome);
            }
            Cause::Retraction(author) => welcome.retracted = Some(author.0.into()),
            Cause::NewSight => {}
        }
        let see = self.table.reader(sight);
        if seat != SeatId::NOBODY {
            (welcome.seat, welcome.token) =
                (Some(seat.0.into()), self.connections.get(&id).and_then(|one| one.token.clone()));
            welcome.catalogue = help::catalogue_for(&self.pack, see, seat);
        }
        (welcome.status, welcome.seats) = (self.status(id), status::seats(see, &self.present));

        let cards = Cards(see, &self.pack);
        let encoding = self.connections.get_mut(&id).and_then(|connection| {
            connection.status = Some(welcome.status.clone());
            connection.encoding
        });
        let outgoing = match encoding {
            Some(encoding) => {
                let welcome = encoding.encode(&Update::Welcome(Box::new(welcome)));
                // Players tend to arrive together, and most of them read only the table.
                let mut own = None;
                let kept =
                    if see.layers().count() == 1 { &mut self.public_cards } else { &mut own };
                kept.take_if(|(theirs, _)| *theirs != encoding);
                let (_, cards) = kept.get_or_insert_with(|| (encoding, encoding.encode(&cards)));
                Outgoing::Welcome(id, with_cards(encoding, welcome, cards))
            }
            None => {
                welcome.cards = cards.drawn().collect();
                Outgoing::Send(id, Update::Welcome(Box::new(welcome)))
            }
        };
        self.say(outgoing);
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
            let first = self.store.entry(Layer::Table, seen + 1).ok().flatten();
            welcome.missed_from = first.map(|first| first.id());
            welcome.notices.push(format!("While you were away the log grew by {}.", length - seen));
            let mover = overview::whose_move(see, &self.present);
            welcome.notices.extend(mover.map(|who| format!("Whose move: {who}.")));
        }
    }
}

//! Which ids have acted, so that an act that is sent again happens once.
//!
//! The file keeps each client's first act, and memory its highest count, so a new act costs
//! neither a search nor a page of its own.

use super::rows::{self, number};
use super::{Store, Stored};
use crate::limits;
use garou_protocol::ActId;
use garou_rules::model::SeatId;
use rusqlite::{OptionalExtension, params};
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Clone, Copy)]
struct Known {
    first_act: i64,
    highest_count: u32,
}

/// It may be forgotten at any moment, and must be when a transaction is rolled back.
#[derive(Default)]
pub struct Senders(RefCell<HashMap<(SeatId, String), Known>>);

impl Senders {
    pub fn forget(&self) {
        self.0.borrow_mut().clear();
    }

    fn remember(&self, seat: SeatId, client: &str, known: Known) {
        if self.0.borrow().len() >= 4 * limits::CONNECTIONS {
            self.forget();
        }
        self.0.borrow_mut().insert((seat, client.into()), known);
    }
}

impl Store {
    fn known(&self, seat: SeatId, client: &str) -> Stored<Option<Known>> {
        if let Some(known) = self.senders.0.borrow().get(&(seat, client.into())) {
            return Ok(Some(*known));
        }
        let first = "SELECT * FROM senders WHERE (seat, client) = (?, ?)";
        let mut first = self.sql.prepare_cached(first)?;
        let Some(first_act) = first.query_row(params![seat.0, client], rows::value).optional()?
        else {
            return Ok(None);
        };
        let highest = "SELECT max(count) FROM journal WHERE act >= ? AND (seat, client) = (?, ?)";
        let highest_count =
            self.sql.query_row(highest, params![first_act, seat.0, client], |row| row.get(0))?;
        let known = Known { first_act, highest_count };
        self.senders.remember(seat, client, known);
        Ok(Some(known))
    }

    pub(super) fn note_sender(&self, seat: SeatId, id: &ActId, act: i64) -> Stored<()> {
        let known = match self.known(seat, &id.client)? {
            Some(known) => Known { highest_count: known.highest_count.max(id.count), ..known },
            None => {
                let columns = [number(seat.0), id.client.as_str().into()];
                self.write_row("INSERT INTO senders VALUES (?, ?, ?)", &columns, &act)?;
                Known { first_act: act, highest_count: id.count }
            }
        };
        self.senders.remember(seat, &id.client, known);
        Ok(())
    }

    /// Whether this id has acted already. One that was refused, or only read, has not.
    pub fn has_acted(&self, seat: SeatId, id: &ActId) -> Stored<bool> {
        let known = self.known(seat, &id.client)?;
        let Some(Known { first_act, .. }) = known.filter(|known| id.count <= known.highest_count)
        else {
            return Ok(false);
        };
        let search = "SELECT 1 FROM journal WHERE act >= ? AND (seat, client, count) = (?, ?, ?) ORDER BY act DESC LIMIT 1";
        self.sql.prepare_cached(search)?.exists(params![first_act, seat.0, id.client, id.count])
    }
}

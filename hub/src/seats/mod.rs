//! Who is at the table, who holds the screen, and the house rules.

pub mod house_rules;
mod likeness;
pub mod verbs;

pub use house_rules::{HouseRules, Rule};

use crate::table::names::fold;
use crate::table::{Reader, SeatId};
use crate::verb::{Ruling, refuse};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    pub name: String,
    /// The host's seat is laid with the table, and waits for the key.
    pub unclaimed: bool,
    /// It keeps its name and its PCs, so that the host can admit it again.
    pub kicked: bool,
}

impl Seat {
    pub fn is_seated(&self) -> bool {
        !self.unclaimed
    }
}

/// Who reads what is behind the screen. A table with no GM has nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub gm: Option<SeatId>,
}

impl<'a> Reader<'a> {
    pub fn gm(self) -> Option<SeatId> {
        self.the::<Screen>().gm
    }

    /// Where there is no GM, everybody shares the GM's duties.
    pub fn acts_as_gm(self, seat: SeatId) -> bool {
        seat != SeatId::NOBODY && self.gm().is_none_or(|gm| gm == seat)
    }

    pub fn seat_name(self, seat: SeatId) -> &'a str {
        self.table.get::<Seat>(seat, ()).map_or("", |seat| &seat.name)
    }

    /// The seats in play, in the order that they arrived.
    pub fn seats(self) -> impl Iterator<Item = SeatId> + 'a {
        let seats = self.table.all::<Seat>();
        seats.filter(|(.., seat)| seat.is_seated() && !seat.kicked).map(|(id, ..)| id)
    }

    pub fn seat_named(self, name: &str) -> Option<SeatId> {
        self.table.named::<Seat>(&fold(name)).next()
    }

    /// Refuses a name that `seat`, or a new seat, cannot have.
    pub fn check_seat_name(self, name: &str, seat: Option<SeatId>) -> Ruling {
        if name.chars().count() > crate::limits::NAME_CHARS {
            refuse!(
                "A name may have at most {} characters. Shorten it.",
                crate::limits::NAME_CHARS
            );
        }
        crate::cards::making::check_typed_name(name)?;
        if self.seat_named(name).is_some_and(|other| Some(other) != seat) {
            refuse!("Somebody is called {name} already. Choose another name.");
        }
        let own = likeness::looks(name);
        let others = self
            .table
            .all::<Seat>()
            .filter(|(id, _, other)| Some(*id) != seat && other.is_seated());
        let mut others = others.map(|(.., other)| &other.name);
        if let Some(other) =
            others.find(|other| likeness::looks(other).iter().any(|look| own.contains(look)))
        {
            refuse!("That name looks like {other}, who has a seat here. Choose another name.");
        }
        if let Some(letter) = likeness::borrowed_letter(name) {
            refuse!(
                "The \"{letter}\" in that name is from another alphabet than the rest of its word, so it could pass for somebody else's. Type the name afresh."
            );
        }
        let reserved = ["GM", "The GM", "Host", "Hub", "Garou", "error"];
        let is_reserved =
            reserved.into_iter().flat_map(likeness::looks).any(|look| own.contains(&look));
        if is_reserved && seat != Some(self.gm().unwrap_or(SeatId::HOST)) {
            refuse!(
                "\"{name}\" could be taken for the table's own voice. Choose another name, or join with the key if you are the host."
            );
        }
        Ok(())
    }
}

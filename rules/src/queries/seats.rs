//! Who sits where, and what each may do.

use crate::model::{CardId, HouseRules, Rule, Screen, Seat, SeatId};
use crate::names::fold;
use crate::queries::CardQueries;
use crate::table::Reader;
use easy_ext::ext;

#[ext(SeatQueries)]
pub impl<'a> Reader<'a> {
    fn gm(self) -> Option<SeatId> {
        self.the::<Screen>().gm
    }

    /// Where there is no GM, everybody shares the GM's duties.
    fn acts_as_gm(self, seat: SeatId) -> bool {
        seat != SeatId::NOBODY && self.gm().is_none_or(|gm| gm == seat)
    }

    fn seat_name(self, seat: SeatId) -> &'a str {
        self.table.get::<Seat>(seat, ()).map_or("", |seat| &seat.name)
    }

    /// The seats in play, in the order that they arrived.
    fn seats(self) -> impl Iterator<Item = SeatId> + 'a {
        let seats = self.table.all::<Seat>();
        seats.filter(|(.., seat)| seat.is_seated() && !seat.kicked).map(|(id, ..)| id)
    }

    fn seat_named(self, name: &str) -> Option<SeatId> {
        self.table.named::<Seat>(&fold(name)).next()
    }

    fn rule(self, rule: Rule) -> bool {
        let set = self.table.get::<HouseRules>((), ()).and_then(|rules| rules.set.get(&rule));
        set.copied().unwrap_or(rule.is_on_at_first())
    }

    fn may_act_for(self, seat: SeatId, pc: CardId) -> bool {
        self.player_of(pc) == Some(seat) || self.acts_as_gm(seat)
    }
}

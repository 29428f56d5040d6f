//! Offers that several views make: ending a night, walking, and spending a trait.

use crate::view::rolls;
use garou_protocol::{Offer, PcStatus};
use garou_rules::act::RollId;
use garou_rules::model::{Attempt, Band, CardId, Iteration, Night, SeatId};
use garou_rules::queries::{
    CardQueries, CardRef, HardNightQueries, NightQueries, ProblemQueries, RoadQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords, Noted};

/// The ways on from a night that is over, likeliest first.
pub fn reset_offers(night: &Night) -> Vec<Offer> {
    let again = Call::to("loop").complete("start the night again");
    let again = again.noting("the dead wake at nightfall, and the players remember");
    let last = Call::to("loop").subject("final").complete("start the final night");
    let last = last.noting("the one that you mean to keep");
    let end = Call::to("sunrise").complete("let the sun rise");
    let end = end.noting("it ends the game, and tonight's dead stay dead");
    if night.is_final {
        vec![end, again]
    } else if night.iteration == Iteration::FIRST {
        vec![again, end]
    } else {
        vec![again, last, end]
    }
}

/// A walk to a place, with how long it takes the seat's PC.
pub fn walk(reader: Reader, seat: SeatId, place: CardRef) -> Offer {
    let offer = Call::to("go").subject(place.name()).complete("go there");
    let from = reader.pcs_of(seat).next().and_then(|pc| reader.place_of(pc.id));
    match from.and_then(|from| reader.minutes_between(from, place.id)) {
        Some(minutes @ 1..) => offer.noting(format!("{minutes} minutes")),
        _ => offer,
    }
}

/// An open roll that a trait could better.
#[derive(Clone, Copy)]
pub struct OpenRoll<'a> {
    pub id: RollId,
    pub attempt: &'a Attempt,
}

/// Newest first.
pub fn rolls_to_better(reader: Reader<'_>) -> Vec<OpenRoll<'_>> {
    let mut rolls = Vec::new();
    for (pc, last) in reader.last_faced() {
        if last.open
            && !reader.is_dead(pc)
            && let Some(attempt) = reader.get::<Attempt>(last.problem, last.filed)
            && attempt.band < Band::of(attempt.die.sides())
        {
            rolls.push(OpenRoll { id: RollId::of(pc, last), attempt });
        }
    }
    rolls
}

/// An offer to spend one of a PC's traits, which lands on this roll or on none.
pub fn reroll(reader: Reader, holder: &str, spent: &str, roll: RollId, label: String) -> Offer {
    let spending = Call::to("trait").subject(spent).key("as", holder);
    let offer = spending.key("for", reader.card_name(roll.pc)).complete(label);
    rolls::aimed_at(reader, roll, offer)
}

pub fn may_lend(reader: Reader, pc: &PcStatus) -> bool {
    CardId::parse(&pc.card).is_some_and(|card| !reader.is_a_newcomer(card))
}

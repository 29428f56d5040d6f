//! Offers that several views make: ending a night, and spending a trait.

use crate::view::rolls;
use garou_protocol::{Offer, PcStatus};
use garou_rules::act::RollId;
use garou_rules::model::{Attempt, Band, CardId, Iteration, Night};
use garou_rules::queries::{HardNightQueries, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardWords};

/// The ways on from a night that is over, likeliest first.
pub fn reset_offers(night: &Night) -> Vec<Offer> {
    let again = Call::to("loop").complete("start the night again");
    let last = Call::to("loop").subject("final").complete("start the last night");
    let end = Call::to("sunrise").complete("end the game");
    if night.is_final {
        vec![end, again]
    } else if night.iteration == Iteration::FIRST {
        vec![again, end]
    } else {
        vec![again, last, end]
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

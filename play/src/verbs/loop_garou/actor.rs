//! Who acts, as the log keeps it.

use crate::language::{Input, SeatLookups};
use garou_rules::model::{CardId, Tick, Time};
use garou_rules::queries::{CardRef, NightQueries};
use garou_wording::words::{MaybeNamed, Occasion};

/// Named, unless it is plain from the seat's name that this PC acts.
pub fn actor(input: &Input, pc: CardRef) -> MaybeNamed {
    let is_plain = input.is_the_only_pc(pc);
    MaybeNamed { id: pc.id, name: (!is_plain).then(|| pc.name().to_owned()) }
}

/// A time tonight, and where a PC was then before this act.
pub fn occasion_at(input: &Input, pc: CardId, time: Time) -> Occasion {
    let reader = input.audience_view();
    let place = reader.place_at(pc, Tick::on_the_clock(input.hours(), time));
    Occasion::tonight(reader, time, place)
}

/// The time on a PC's own clock before this act, and where they were.
pub fn occasion_now(input: &Input, pc: CardId) -> Occasion {
    occasion_at(input, pc, input.audience_view().clock_of(pc, input.hours()))
}

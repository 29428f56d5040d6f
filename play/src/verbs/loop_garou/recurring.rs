//! What the verbs for a death, a hurt and a move share: how they happen again.

use crate::language::{CardLookups, Field, Input, Reply, Takes};
use garou_protocol::{Line, Offer, plain};
use garou_rules::loop_garou::recurring::{Blame, Recorded, Recurs, Wish};
use garou_wording::words::{CardWords, Recurrence, Ruling};

pub const ONCE: Field = Field::key("once", "yes", "Only this once", Takes::YES)
    .said("(only|just this once / tonight only) {once=yes}");
pub const BLAME: Field = Field::key("blame", "PC|nobody", "Brought about by", Takes::PC);

/// What the line's keys say of how it happens again.
pub fn wish(input: &Input) -> Ruling<Wish> {
    let blame = match input.field(BLAME.name) {
        Some(typed) if typed.eq_ignore_ascii_case("nobody") => Some(Blame::Nobody),
        _ => input.id_in(BLAME.name)?.map(Blame::Pc),
    };
    Ok(Wish { once: input.flag(ONCE.name)?, blame })
}

/// Says before Enter how `what` would happen again, and offers the other readings.
pub fn preview_the_recurrence(input: &Input, reply: &mut Reply, recorded: &Recorded, what: &Line) {
    let Some(recurrence) = Recurrence::of(input.audience_view(), recorded.recurs) else { return };
    reply.intent = Some(format!("{}, {}", recurrence.heading(), plain(what)));

    if let Some(blame) = recorded.other {
        reply.alternatives.push(blaming(input, blame));
    }
    if !matches!(recorded.recurs, Recurs::Never | Recurs::AsBefore) {
        reply.alternatives.push(input.call_with(ONCE.name, "yes").complete("tonight only"));
    }
}

/// The same act, as somebody else's doing.
fn blaming(input: &Input, blame: Blame) -> Offer {
    match blame {
        Blame::Nobody => {
            input.call_with(BLAME.name, "nobody").complete("no PC's doing: every night")
        }
        Blame::Pc(pc) => {
            let called = input.audience_view().card_name(pc);
            input.call_with(BLAME.name, called).complete(format!("{called}'s doing"))
        }
    }
}

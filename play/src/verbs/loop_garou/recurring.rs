//! What the verbs for a death, a hurt and a move share: how they happen again.

use crate::language::{CardLookups, Field, Input, Reply, Takes};
use crate::words::{CardWords, Recurrence, Ruling, ready};
use garou_protocol::{Line, plain};
use garou_rules::loop_garou::recurring::{Blame, Recorded, Recurs, Wish};

pub const ONCE: Field = Field::key("once", "yes", "Only this once", Takes::YES)
    .said("(only|just this once / tonight only) {once=yes}");
pub const BLAME: Field = Field::key("blame", "PC|nobody", "Brought about by", Takes::PC);

pub fn wish(input: &Input) -> Ruling<Wish> {
    let blame = match input.field(BLAME.name) {
        Some(typed) if typed.eq_ignore_ascii_case("nobody") => Some(Blame::Nobody),
        _ => input.id_in(BLAME.name)?.map(Blame::Pc),
    };
    Ok(Wish { once: input.flag(ONCE.name)?, blame })
}

/// Says before Enter how `what` would happen again, and offers the other readings.
pub fn show_the_reading(input: &Input, reply: &mut Reply, recorded: &Recorded, what: &Line) {
    let reader = input.audience_view();
    let Some(heading) = Recurrence::of(reader, recorded.recurs).map(|again| again.heading()) else {
        return;
    };
    reply.intent = Some(format!("{heading}, {}", plain(what)));
    reply.alternatives.extend(recorded.other.map(|other| match other {
        Blame::Nobody => ready("no PC's doing: every night", input.line_with(BLAME.name, "nobody")),
        Blame::Pc(pc) => {
            let called = reader.card_name(pc);
            ready(format!("{called}'s doing"), input.line_with(BLAME.name, called))
        }
    }));
    if !matches!(recorded.recurs, Recurs::Never | Recurs::AsBefore) {
        reply.alternatives.push(ready("tonight only", input.line_with(ONCE.name, "yes")));
    }
}

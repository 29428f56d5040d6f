//! Moving the table's clock.

use crate::language::{Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::dawn::offer_the_reset;
use crate::verbs::loop_garou::hard_night::pass_time;
use crate::view::offers::reset_offers;
use crate::view::{ahead, due, spotlight};
use garou_protocol::{Role, plain};
use garou_rules::act::Command;
use garou_rules::loop_garou::clock::SetClock;
use garou_rules::loop_garou::hard_night::PassTime;
use garou_rules::model::{Clock, EventId, Hours, Layer, Night, Time};
use garou_rules::queries::{CardQueries, Danger, HardNightQueries, NightQueries, SeatQueries};
use garou_wording::happening::night::{NightEnding, NightHappening};
use garou_wording::happening::secrets::CameToLight;
use garou_wording::words::{CardWords, OccurrenceWords, Ruling, privacy_mark, span, words};

pub const TIME: Verb = Verb::new("time", time)
    .about("Moves the clock, which stops where a PC meets danger: 21:30, 9pm, +15, next, midnight or dawn")
    .example("time 21:30")
    .fields(&[Field::subject("TIME", "Time", Takes::TimeOrStep)])
    .only(SetClock::WHO)
    .at_night()
    .says(&[
        "let 's|us say it be {subject}",
        "@gm $skip [things] [along] to|until|till around|about {subject}",
        "@gm $skip things along to {subject}",
        "@gm go back to {subject}",
        "clock {subject:step}",
        "it|its {subject:step} later",
        "(it|its|time|clock) [be|say|read|strike|show] [around|about] {subject}",
        "$skip to|until|till {subject}",
        "set|make|change [time|clock|it] {subject}",
        "{subject:step} [more] $pass",
        "($skip / add / after) [by] {subject:step} [forward|ahead|on|later] [to|on clock]",
        "let {subject:step} $pass",
        "time [pass|advance|move] [on|forward] [by] {subject:step}",
    ])
    .may_mean(&["{subject:step}", "{subject}"])
    .or_as_a_clause();

/// The clock may move this many minutes further than it has ever been without asking.
const SAFE_LEAP: u16 = 120;

/// A mistyped hour would spoil the whole night. The table alone decides whether to ask.
pub fn ask_before_a_leap(input: &Input, reply: &mut Reply, hours: &Hours, to: Time) {
    let reader = input.actor_view;
    let reached = reader.table.all::<Clock>().map(|(.., clock)| hours.minute_index(clock.time));
    let furthest = reached.fold(hours.minute_index(hours.nightfall), u16::max);
    let is_a_leap = hours.minute_index(to) > furthest + SAFE_LEAP;
    if reader.gm().is_none() && reader.is_ready_made() && is_a_leap {
        reply.confirm(format!("Leap to {to}? Whatever happens until then comes out, for good."));
    }
}

fn time(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let hours = input.hours();
    let before = reader.time(hours);
    let wanted = if input.subject().eq_ignore_ascii_case("next") {
        ahead::next_event(input.actor_view, hours).map_or(hours.dawn, |event| event.time)
    } else {
        input.time_in(Field::SUBJECT)?.unwrap_or(before)
    };
    if reader.is_hard_night() {
        return pass_time(input, rules, reply, PassTime { until: wanted, by_the_routes: false });
    }

    if before == hours.dawn && wanted == before && reader.night_is_over(hours) {
        reply.answer(words!["It is dawn already, and the clock goes no further."]);
        reply.offers.extend(reset_offers(&reader.the::<Night>()));
        return Ok(());
    }

    let set = rules.run(SetClock { time: wanted })?;
    ask_before_a_leap(input, reply, hours, wanted);
    reply.tell(NightHappening::ClockSet {
        iteration: reader.iteration(),
        from: before,
        to: set.time,
        is_backwards: hours.minute_index(set.time) < hours.minute_index(before),
        is_before_nightfall: hours.is_prologue(set.time),
        came_to_light: CameToLight::all(input.pack, set.fired.came_out),
    });
    if let Some(danger) = set.danger {
        tell_of_the_stop(input, reply, danger);
    }
    tell_what_fell_due(input, rules, reply, &set.fired.events);
    Ok(())
}

/// For the acting seat alone, since the danger may be a secret. The log has only the minute.
pub fn tell_of_the_stop(input: &Input, reply: &mut Reply, danger: Danger) {
    let reader = input.actor_view;
    let as_the_table_knows_it = input.audience_view().course().event(danger.event);
    let is_public = as_the_table_knows_it
        .is_some_and(|event| event.has_victims() || !event.confronted.is_empty());
    // A curtained screen is in sight of the room.
    let is_curtained = reader.screen().is_none() && reader.gm().is_some();
    if !is_public && is_curtained {
        return;
    }

    let stops_at = span(Role::Warning, format!("The clock stops at {}", danger.time));
    let stop = words![stops_at, ", for ", reader.card_span(danger.pc), "."];
    let mark = privacy_mark(if is_public { Layer::Table } else { Layer::Screen });
    let event = reader.course().event(danger.event);
    let why = event.map(|event| words![" ", mark, event.titled(reader)]);
    reply.intent = Some(plain(&words![stop.clone(), why]));
    reply.answer(stop);
}

/// After an act that has moved the clock, and so brought the `fired` events out of the seal.
pub fn tell_what_fell_due(input: &Input, rules: &Rules, reply: &mut Reply, fired: &[EventId]) {
    let reader = input.audience_view();
    let hours = input.hours();
    let before = reader.time(hours);
    let afterwards = rules.afterwards();
    let after = afterwards.view();
    let table_after = after.audience_of(Layer::Table);
    let now = after.time(hours);

    for fallen_due in due::on_the_table(table_after, hours, before, fired) {
        reply.announce("due", fallen_due);
    }
    if now == hours.dawn {
        offer_the_reset(input, reply, NightEnding::Dawn);
        if let Some(names) = ahead::names_for_dawn(after, &[]) {
            reply.answer(words![privacy_mark(Layer::Screen), names, " You are asked first."]);
        }
    } else if reader.gm().is_some() {
        reply.answer.extend(spotlight::reminder(table_after, hours));
    }
    reply.offers.extend(ahead::due_offers(after, hours, before));
}

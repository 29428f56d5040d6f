//! Moving the table's clock.

use crate::language::{Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::dawn::offer_the_reset;
use crate::verbs::loop_garou::hard_night::pass_time;
use crate::verbs::secrets::came_out;
use crate::view::{ahead, due};
use crate::words::{CardWords, OccurrenceWords, Ruling, name, privacy_mark, span, words};
use garou_protocol::{Role, plain};
use garou_rules::act::Command;
use garou_rules::loop_garou::clock::SetClock;
use garou_rules::loop_garou::hard_night::PassTime;
use garou_rules::model::{Clock, Hours, Layer, Time};
use garou_rules::queries::{CardQueries, Danger, HardNightQueries, NightQueries, SeatQueries};
use garou_rules::secrets::disclose::clues::FiredEvents;
use garou_rules::table::Reader;

pub const TIME: Verb = Verb::new("time", time)
    .about("Moves the clock, which stops where a PC meets danger: 21:30, 9pm, +15, next, midnight or dawn")
    .example("time 21:30")
    .fields(&[Field::subject("TIME", "Time", Takes::TimeOrStep)])
    .only(SetClock::WHO)
    .at_night()
    .says(&[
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
    .may_mean(&["{subject:step}", "{subject}"]);

/// The clock may move this many minutes further than it has ever been without asking.
const SAFE_LEAP: u16 = 120;

/// A mistyped hour would spoil the whole night. The table alone decides whether to ask.
pub fn ask_before_a_leap(input: &Input, reply: &mut Reply, hours: &Hours, to: Time) {
    let reader = input.actor_view;
    let reached = reader.table.all::<Clock>().map(|(.., clock)| hours.minute_index(clock.time));
    let furthest = reached.fold(hours.minute_index(hours.nightfall), u16::max);
    if reader.gm().is_none()
        && reader.is_ready_made()
        && hours.minute_index(to) > furthest + SAFE_LEAP
    {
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
    let set = rules.run(SetClock { time: wanted })?;
    ask_before_a_leap(input, reply, hours, wanted);
    let time = set.time;
    let back = (hours.minute_index(time) < hours.minute_index(before)).then_some("back ");
    let prologue =
        hours.is_prologue(time).then_some(", before nightfall: what happens now happens once");
    reply.tell(words!["sets the clock ", back, "to ", name(time.to_string()), prologue]);
    tell_of_the_stop(input, reply, set.danger);
    tell_what_fell_due(input, rules, reply, set.befallen);
    Ok(())
}

/// For the acting seat alone, since the danger may be a secret. The log has only the minute.
pub fn tell_of_the_stop(input: &Input, reply: &mut Reply, danger: Option<Danger>) {
    let reader = input.actor_view;
    let Some(danger) = danger else { return };
    let is_known_to = |reader: Reader| {
        let event = reader.course().event(danger.event);
        event.is_some_and(|event| event.has_victims() || !event.confronted.is_empty())
    };
    let is_public = is_known_to(input.audience_view());
    // A curtained screen is in sight of the room.
    if !is_public && reader.screen().is_none() && reader.gm().is_some() {
        return;
    }
    let stop = words![
        span(Role::Warning, format!("The clock stops at {}", danger.time)),
        ", for ",
        reader.card_span(danger.pc),
        "."
    ];
    let mark = privacy_mark(if is_public { Layer::Table } else { Layer::Screen });
    let why =
        reader.course().event(danger.event).map(|event| words![" ", mark, event.titled(reader)]);
    reply.intent = Some(plain(&words![stop.clone(), why]));
    reply.answer(stop);
}

/// After an act that has moved the clock.
pub fn tell_what_fell_due(input: &Input, rules: &Rules, reply: &mut Reply, befallen: FiredEvents) {
    let reader = input.audience_view();
    let hours = input.hours();
    let afterwards = rules.afterwards();
    let before = reader.time(hours);
    let time = afterwards.view().time(hours);
    came_out(input.pack, reply, befallen.came_out);
    for line in due::on_the_table(
        afterwards.view().audience_of(Layer::Table),
        hours,
        before,
        &befallen.events,
    ) {
        reply.announce("due", line);
    }
    if time == hours.dawn {
        offer_the_reset(input, reply, "Dawn comes.");
        let names = ahead::names_for_dawn(afterwards.view(), &[]);
        reply.answer.extend(
            names.map(|names| words![privacy_mark(Layer::Screen), names, " You are asked first."]),
        );
    } else if reader.gm().is_some() {
        reply.answer.extend(due::overlooked(
            afterwards.view().audience_of(Layer::Table),
            hours,
            time,
        ));
    }
    reply.offers.extend(due::offers(afterwards.view(), hours, before));
}

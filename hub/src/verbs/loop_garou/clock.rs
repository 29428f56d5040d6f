//! Moving the clock, starting the night over, and ending it for good.

use crate::entry::Mark;
use crate::language::{Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::loop_garou::hard_night::pass_time;
use crate::verbs::secrets::came_out;
use crate::view::offers::reset_offers;
use crate::view::{ahead, due, recap};
use crate::words::{Ruling, name, privacy_mark, ready, refusal, refuse, words};
use garou_rules::act::Command;
use garou_rules::loop_garou::clock::{RisenAlready, SetClock, StartOver, Sunrise};
use garou_rules::loop_garou::hard_night::PassTime;
use garou_rules::model::{Clock, Hours, Layer, Night, Time};
use garou_rules::queries::{CardQueries, HardNightQueries, NightQueries, SeatQueries};
use garou_rules::secrets::disclose::clues::Befallen;

pub const TIME: Verb = Verb::new("time", time)
    .about("Sets the clock, and says what falls due: 21:30, 9pm, +15, nightfall, midnight or dawn")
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

pub const LOOP: Verb = Verb::new("loop", start_over)
    .sought_as("reset restart again new night").about("Starts the night over, with a recap; a final iteration is the last")
    .fields(&[Field::subject("final", "The last one", Takes::Choice(&["final"])).optional()])
    .only(StartOver::WHO)
    .at_night()
    .says(&[
        "[start|begin] (next|new|another) loop|night|iteration [start|begin]",
        "[we] (reset|restart|rewind|loop) [loop|night|time|iteration] [to dusk|nightfall|start]",
        "[night be over|done / night end / that be it] [for tonight] [and] ([we] [go|loop|rewind] back to dusk|nightfall|start|beginning / loop|night|time (reset|restart|loop / start|begin again|over) [from|at dusk|nightfall])",
        "[we] start [night|loop] over",
        "[start] (last|final) loop|night|iteration {subject=final}",
    ])
    .may_mean(&[
        "* back at|to dusk|nightfall *",
        "reset everything",
        "night (be over / end)",
        "end night|loop",
    ]);

pub const SUNRISE: Verb = Verb::new("sunrise", sunrise)
    .sought_as("end finish game").about("Ends the game, with an epilogue")
    .only(Sunrise::WHO)
    .at_night()
    .says(&[
        "end|finish game|story|campaign",
        "(game [be] over|finished|done / game|story end)",
        "(sun (rise / come up) / dawn|morning come|break|arrive) [at last] [and] (game [be] over|finished / game end / end / for good)",
        "break loop",
    ])
    .may_mean(&[
        "sun be up *",
        "that be end",
        "sun (rise / come up)",
        "dawn|morning come|break|arrive",
        "it be [finally] morning",
    ]);

/// Says that the night is over, and waits for the GM.
pub fn offer_the_reset(input: &Input, reply: &mut Reply, because: &str) {
    let night = input.actor_view.the::<Night>();
    let choice = match night.is_final {
        true => "let the sun rise to end the game, or start one more night.",
        false => "start it again, or let the sun rise if this is a night to keep.",
    };
    reply.announce("night", words![format!("{because} The night is over: {choice}")]);
    if input.is_gm() {
        reply.offers.extend(reset_offers(&night));
    }
}

/// The clock may move this many minutes further than it has ever been without asking.
const SAFE_LEAP: u16 = 120;

/// A mistyped hour would spoil the whole night. The table alone decides whether to ask.
pub fn ask_before_a_leap(input: &Input, reply: &mut Reply, hours: &Hours, to: Time) {
    let see = input.actor_view;
    let reached = see.table.all::<Clock>().map(|(.., clock)| hours.minute_index(clock.time));
    let furthest = reached.fold(hours.minute_index(hours.nightfall), u16::max);
    if see.gm().is_none() && see.is_ready_made() && hours.minute_index(to) > furthest + SAFE_LEAP {
        reply.confirm =
            Some(format!("Leap to {to}? Whatever happens until then comes out, for good."));
    }
}

fn time(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (see, hours) = (input.audience_view(), input.hours());
    let before = see.time(hours);
    let time = input.time_in(Field::SUBJECT)?.unwrap_or(before);
    if see.is_hard_night() {
        return pass_time(input, rules, reply, PassTime { until: time, by_the_routes: false });
    }
    let befallen = rules.run(SetClock { time })?;
    ask_before_a_leap(input, reply, hours, time);
    let back = (hours.minute_index(time) < hours.minute_index(before)).then_some("back ");
    let prologue =
        hours.is_prologue(time).then_some(", before nightfall: what happens now happens once");
    reply.tell(words!["sets the clock ", back, "to ", name(time.to_string()), prologue]);
    tell_what_fell_due(input, rules, reply, befallen);
    Ok(())
}

/// After an act that has moved the clock.
pub fn tell_what_fell_due(input: &Input, rules: &Rules, reply: &mut Reply, befallen: Befallen) {
    let (see, hours, afterwards) = (input.audience_view(), input.hours(), rules.afterwards());
    let (before, time) = (see.time(hours), afterwards.view().time(hours));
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
        reply.answer.extend(
            ahead::unrevealed_deaths(afterwards.view()).map(|text| {
                words![privacy_mark(Layer::Screen), text, " The Fates tab reveals each."]
            }),
        );
    } else if see.gm().is_some() {
        reply.answer.extend(due::overlooked(
            afterwards.view().audience_of(Layer::Table),
            hours,
            time,
        ));
    }
    reply.offers.extend(due::offers(afterwards.view(), hours, before));
}

fn start_over(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let is_final = match input.subject().to_lowercase().as_str() {
        "" => false,
        "final" | "last" => true,
        _ => refuse!(
            "\"loop\" starts the night over, and \"loop final\" starts the last one. It takes nothing else."
        ),
    };
    let (see, hours) = (input.audience_view(), input.hours());
    let ended = see.iteration();
    if !see.night_is_over(hours) {
        let state = match see.the::<Night>().sun_has_risen {
            true => "The game is over. Start the night again?".to_owned(),
            false => {
                format!("It is {}, and the night is not over. Start it again?", see.time(hours))
            }
        };
        let last = if is_final { " It will be the final one." } else { "" };
        reply.confirm = Some(format!("{state}{last} \"undo\" takes that back."));
    }
    let next = rules.run(StartOver { is_final })?;
    let entry = reply.tell(words![
        "starts the night over: ",
        name(next.to_string()),
        is_final.then_some(", the final one")
    ]);
    entry.mark = Some(Mark::NightRestarts);
    if !input.is_preview {
        entry.details = recap::reset(see, hours, ended);
    }
    Ok(())
}

fn sunrise(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let night = input.actor_view.the::<Night>();
    let befallen = rules.run_or(Sunrise, |RisenAlready| {
        refusal!("The sun has risen already. \"recap\" shows the epilogue.")
            .offering([ready("epilogue", "recap")])
    })?;
    if !night.is_final {
        reply.confirm = Some("End the game, and keep this night as the one that happened?".into());
    }
    if let Some(unknown) = ahead::unrevealed_deaths(rules.afterwards().view()) {
        reply.confirm =
            Some(format!("{unknown} The Fates tab reveals each. End the game without that?"));
    }
    let entry = reply.tell(words![
        "lets the sun rise on ",
        name(night.iteration.to_string()),
        ". The loop is broken."
    ]);
    entry.mark = Some(Mark::Sunrise);
    if !input.is_preview {
        entry.details = recap::epilogue(rules.afterwards().view().audience_of(Layer::Table));
    }
    came_out(input.pack, reply, befallen.came_out);
    Ok(())
}

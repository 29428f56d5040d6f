//! `same`: routes are played up to whatever is new, and told in a few lines.

use crate::language::{Input, Reply, Rules};
use crate::verbs::loop_garou::clock::{ask_before_a_leap, tell_of_the_stop, tell_what_fell_due};
use crate::verbs::loop_garou::dawn::offer_the_reset_if_all_die;
use crate::verbs::loop_garou::facing::in_doubt;
use crate::verbs::loop_garou::hard_night::pass_time;
use crate::verbs::loop_garou::routes::impossible;
use crate::words::{
    BandWords, CardSpan, CardWords, CasualtyWords, OccurrenceWords, ProblemWords, Refusal,
    RouteActionWords, Ruling, aside, cards_in_words, joined, name, ready, refusal, span, words,
};
use garou_protocol::{Line, Offer, Role};
use garou_rules::loop_garou::hard_night::PassTime;
use garou_rules::loop_garou::replaying::{PlayRoutes, Replayed, Run, RunObjection};
use garou_rules::model::{Beat, CardId, Casualty, Happened, Hours, Layer, RouteAction, Tick, Time};
use garou_rules::planning::{Outlook, Scheduled};
use garou_rules::queries::{CardRef, HardNightQueries, NightQueries, SeatQueries};
use garou_rules::table::Reader;

/// Of the walks and errands before a lock, only the last few are told.
const APPOINTMENTS_TOLD: usize = 3;

/// What a PC does up to a lock, or after their last.
struct Passage {
    pc: CardId,
    ends: Time,
    appointments: Vec<Line>,
    lock: Vec<Line>,
}

fn told(reader: Reader, pc: CardId, step: &Scheduled, beat: &Beat) -> Line {
    match (&beat.what, &step.step.action, &step.outlook) {
        (Happened::Faced(problem), _, Outlook::Locked(band) | Outlook::InDoubt(band, _)) => {
            words!["faces ", name(reader.problem_name(*problem)), ": locked, ", band.span()]
        }
        (Happened::Walked { with, .. }, RouteAction::Go { to, .. }, _) if !with.is_empty() => {
            words!["reaches ", reader.card_span(*to), " with ", cards_in_words(reader, with)]
        }
        (_, RouteAction::Go { to, .. }, _) => words!["reaches ", reader.card_span(*to)],
        (_, RouteAction::Take { thing, .. }, _) => words!["takes ", reader.card_span(*thing)],
        (_, RouteAction::Give { thing, to }, _) => {
            words!["gives ", reader.card_span(*thing), " to ", reader.card_span(*to)]
        }
        (what, ..) => {
            let Beat { who, by, at, .. } = *beat;
            Casualty { who, what: what.clone(), by, at, was_there: false }.in_brief(reader, pc)
        }
    }
}

fn montage(reader: Reader, hours: &Hours, run: &Run) -> Vec<Line> {
    let mut passages: Vec<Passage> = Vec::new();
    for (pc, step) in run.steps().filter(|(_, step)| !step.beats.is_empty()) {
        let open = passages.iter().rposition(|one| one.pc == pc && one.lock.is_empty());
        let mut passage = open.map_or(
            Passage { pc, ends: step.ends, appointments: Vec::new(), lock: Vec::new() },
            |at| passages.remove(at),
        );
        let is_an_errand =
            !matches!(step.step.action, RouteAction::Face { .. } | RouteAction::Suffer { .. });
        let lines = if is_an_errand { &mut passage.appointments } else { &mut passage.lock };
        let is_under_way = hours.minutes(run.time, step.ends) > 0;
        match step.step.action {
            RouteAction::Go { to, .. } if is_under_way => lines.push(words![
                "sets out for ",
                reader.card_span(to),
                aside(format!(" (arrives {})", step.ends))
            ]),
            _ => lines.extend(step.beats.iter().map(|beat| told(reader, pc, step, beat))),
        }
        passages
            .push(Passage { ends: if is_under_way { step.starts } else { step.ends }, ..passage });
    }
    passages.sort_by_key(|one| hours.minute_index(one.ends));
    let line = |Passage { pc, ends, mut appointments, lock }| {
        let skipped = appointments.len().saturating_sub(APPOINTMENTS_TOLD);
        appointments.splice(..skipped, (skipped > 0).then(|| words![aside("goes about the town")]));
        words![
            aside(format!("{ends}  ")),
            reader.card_span(pc),
            " ",
            joined([appointments, lock].concat().into_iter(), " and ")
        ]
    };
    passages.into_iter().map(line).collect()
}

/// Why it stops, and what the table can do about that. `see` has the steps before it.
fn stop(reader: Reader, hours: &Hours, run: &Run) -> Option<(CardId, Line, Option<Offer>)> {
    let (lane, index) = run.stop.map(|(lane, index)| (&run.schedule.lanes[lane], index))?;
    let pc = lane.pc;
    let step = &lane.steps[index];
    let called = reader.card_name(lane.pc);
    let what = words![reader.card_span(pc), ", ", step.step.action.worded(reader, pc), ": "];
    let (why, offer) = match (&step.outlook, &step.step.action) {
        (Outlook::NewRoll(die), RouteAction::Face { problem, .. }) => {
            let roll = ready(
                format!("roll {die} for {called}"),
                format!("face {} {die} as={called}", reader.problem_name(*problem)),
            );
            (words![what, span(Role::Warning, "a new roll")], Some(roll))
        }
        (Outlook::InDoubt(_, missing), _) => {
            (words![what, in_doubt(reader, missing, Tick::on_the_clock(hours, step.starts))], None)
        }
        _ => (
            words![what, impossible(reader, pc, step)],
            Some(ready("drop that step", format!("route {called} drop={}", index + 1))),
        ),
    };
    Some((pc, why, offer))
}

fn objection(reader: Reader, why: RunObjection) -> Refusal {
    match why {
        RunObjection::NightIsOver => {
            refusal!("This night is over. \"loop\" starts the next, and the routes are for that.")
                .offering([ready("start the night again", "loop")])
        }
        RunObjection::AlreadyThen(now) => {
            refusal!("It is {now} already. Name a later time, or leave until= out.")
        }
        RunObjection::BeforeNightfall => {
            refusal!("Routes start at nightfall. \"time nightfall\" gets there.")
        }
        RunObjection::NoLastNight => {
            refusal!("This is the first iteration, so there is no last night to repeat.")
        }
        RunObjection::StepIsRefused(pc, time) => refusal!(
            "{}'s step at {time} cannot be played as things stand. Add until={time}, and play on by hand.",
            reader.card_name(pc)
        ),
    }
}

/// Under the act's entry: what has been played, and why it went no further.
fn tell_of_the_run(input: &Input, rules: &Rules, reply: &mut Reply, run: &Run) {
    let hours = input.hours();
    montage(input.audience_view(), hours, run).into_iter().for_each(|line| reply.detail(line));
    let afterwards = rules.afterwards();
    let after = afterwards.view().audience_of(Layer::Table);
    if let Some((pc, why, offer)) = stop(after, hours, run) {
        reply.detail(words![aside(format!("{}  ", run.time)), why]);
        if after.may_act_for(input.seat, pc) {
            reply.offers.extend(offer);
        }
    }
}

pub fn same_all(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let hours = input.hours();
    let until = input.time_in("until")?;
    if reader.is_hard_night() {
        let command = PassTime { until: until.unwrap_or(hours.dawn), by_the_routes: true };
        return pass_time(input, rules, reply, command);
    }
    // A preview stops at the seal, before it knows how far they get.
    reply.intent = Some("Plays every route with no dice, up to whatever is new.".into());
    let Replayed { run, danger, befallen } =
        rules.run_or(PlayRoutes { only: None, until }, |why| objection(reader, why))?;
    let ending = if run.time == hours.dawn {
        "to dawn".into()
    } else {
        format!("and stops at {}", run.time)
    };
    reply.intent = Some(format!("Plays every route with no dice, {ending}."));
    let furthest = if danger.is_some() { until.unwrap_or(hours.dawn) } else { run.time };
    ask_before_a_leap(input, reply, hours, furthest);

    reply.tell(words!["plays every route ", ending]);
    tell_of_the_run(input, rules, reply, &run);
    tell_of_the_stop(input, reply, danger);
    tell_what_fell_due(input, rules, reply, befallen);
    Ok(())
}

pub fn same_for(input: &Input, rules: &mut Rules, reply: &mut Reply, pc: CardRef) -> Ruling {
    let reader = input.audience_view();
    let until = input.time_in("until")?;
    let Replayed { run, danger, .. } =
        rules.run_or(PlayRoutes { only: Some(pc.id), until }, |why| objection(reader, why))?;
    let has_stopped = run.stop.is_some() || danger.is_some();
    let ending = if has_stopped {
        Some(format!(", and stops at {}", run.time))
    } else {
        until.map(|until| format!(" until {until}"))
    };
    reply.tell(words!["plays ", pc.span(), "'s route with no dice", ending]);
    if !has_stopped && run.steps().all(|(_, step)| step.beats.is_empty()) {
        reply.detail(words![aside("Nothing on record happens in that time.")]);
    }
    tell_of_the_run(input, rules, reply, &run);
    if let Some(event) = danger.and_then(|danger| reader.course().event(danger.event)) {
        reply.detail(words![
            aside(format!("{}  ", event.time)),
            span(Role::Warning, "trouble. "),
            event.titled(reader)
        ]);
    }
    offer_the_reset_if_all_die(input, rules, reply);
    Ok(())
}

//! `same`: routes are played up to whatever is new, and told in a few lines.

use crate::language::{Input, Reply, Rules};
use crate::verbs::loop_garou::clock::{ask_before_a_leap, tell_of_the_stop, tell_what_fell_due};
use crate::verbs::loop_garou::dawn::offer_the_reset_if_all_die;
use crate::verbs::loop_garou::hard_night::pass_time;
use garou_protocol::Offer;
use garou_rules::loop_garou::hard_night::PassTime;
use garou_rules::loop_garou::replaying::{PlayRoutes, Replayed, Run, RunObjection};
use garou_rules::model::{Beat, CardId, Casualty, Happened, Hours, Layer, RouteAction, Tick, Time};
use garou_rules::planning::{Outlook, Scheduled};
use garou_rules::queries::{CardRef, HardNightQueries, NightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::happening::plans::{
    Halt, HaltReason, Montage, Passage, PlanHappening, PlayedAction, PlayedStep, how_far,
};
use garou_wording::happening::secrets::CameToLight;
use garou_wording::words::{
    Call, CardWords, Lack, Mention, NamedCasualty, NamedStep, NamedStepError, Phrase,
    ProblemMention, Refusal, Ruling, TimedEvent, refusal,
};

/// Of the walks and errands before a lock, only the last few are told.
const ERRANDS_TOLD: usize = 3;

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
    let Replayed { run, danger, fired } =
        rules.run_or(PlayRoutes { only: None, until }, |why| cannot_play(reader, why))?;
    let reaches_dawn = run.time == hours.dawn;
    let ending = how_far(run.time, reaches_dawn);
    reply.intent = Some(format!("Plays every route with no dice, {ending}."));
    let furthest = if danger.is_some() { until.unwrap_or(hours.dawn) } else { run.time };
    ask_before_a_leap(input, reply, hours, furthest);

    let montage = montage(input, rules, reply, &run);
    let came_to_light = CameToLight::all(input.pack, fired.came_out);
    reply.tell(PlanHappening::EveryRoutePlayed { montage, reaches_dawn, came_to_light });
    if let Some(danger) = danger {
        tell_of_the_stop(input, reply, danger);
    }
    tell_what_fell_due(input, rules, reply, &fired.events);
    Ok(())
}

pub fn same_for(input: &Input, rules: &mut Rules, reply: &mut Reply, pc: CardRef) -> Ruling {
    let reader = input.audience_view();
    let until = input.time_in("until")?;
    let Replayed { run, danger, .. } =
        rules.run_or(PlayRoutes { only: Some(pc.id), until }, |why| cannot_play(reader, why))?;

    let montage = montage(input, rules, reply, &run);
    let known_danger = danger.and_then(|danger| reader.course().event(danger.event));
    reply.tell(PlanHappening::RoutePlayed {
        pc: pc.into(),
        montage,
        until,
        stops_short: run.stop.is_some() || danger.is_some(),
        trouble: known_danger.map(|event| TimedEvent::of(reader, event)),
    });
    offer_the_reset_if_all_die(input, rules, reply);
    Ok(())
}

fn cannot_play(reader: Reader, why: RunObjection) -> Refusal {
    match why {
        RunObjection::NightIsOver => refusal!("This night is over.")
            .typed_remedy("\"loop\" starts the next, and the routes are for that.")
            .offering([Call::to("loop").complete("start the night again")]),
        RunObjection::AlreadyThen(now) => refusal!("It is {now} already.").remedy(Phrase::either(
            "Name a later time, or leave until= out.",
            "Name a later time.",
        )),
        RunObjection::BeforeNightfall => {
            refusal!("Routes start at nightfall.").typed_remedy("\"time nightfall\" gets there.")
        }
        RunObjection::NoLastNight => {
            refusal!("This is the first iteration, so there is no last night to repeat.")
        }
        RunObjection::StepIsRefused(pc, time) => {
            let pc = reader.card_name(pc);
            refusal!("{pc}'s step at {time} cannot be played as things stand.")
                .typed_remedy(format!("Add until={time}, and play on by hand."))
        }
    }
}

/// What has been played, and why it went no further. The `reply` gets the way past that.
fn montage(input: &Input, rules: &Rules, reply: &mut Reply, run: &Run) -> Montage {
    let reader = input.audience_view();
    let hours = input.hours();
    let mut montage = Montage {
        iteration: reader.iteration(),
        ends: run.time,
        passages: passages(reader, hours, run),
        halt: None,
    };

    if let Some((lane, index)) = run.stop {
        let lane = &run.schedule.lanes[lane];
        let afterwards = rules.afterwards();
        let after = afterwards.view().audience_of(Layer::Table);
        let halt = halt(after, hours, lane.pc, &lane.steps[index]);
        if after.may_act_for(input.seat, lane.pc) {
            reply.offers.extend(way_past(&halt, index + 1));
        }
        montage.halt = Some(halt);
    }
    montage
}

/// A [`Passage`] while its steps are gathered. Its lock closes it.
struct PassageDraft {
    pc: CardId,
    ends: Time,
    errands: Vec<PlayedStep>,
    lock: Vec<PlayedStep>,
}

impl PassageDraft {
    fn finished(mut self, reader: Reader) -> Passage {
        let errands_untold = self.errands.len().saturating_sub(ERRANDS_TOLD);
        let steps = self.errands.drain(errands_untold..).chain(self.lock).collect();
        Passage { pc: Mention::of(reader, self.pc), ends: self.ends, errands_untold, steps }
    }
}

fn passages(reader: Reader, hours: &Hours, run: &Run) -> Vec<Passage> {
    let mut drafts: Vec<PassageDraft> = Vec::new();
    for (pc, step) in run.steps().filter(|(_, step)| !step.beats.is_empty()) {
        let open = drafts.iter().rposition(|draft| draft.pc == pc && draft.lock.is_empty());
        let mut draft = match open {
            Some(index) => drafts.remove(index),
            None => PassageDraft { pc, ends: step.ends, errands: Vec::new(), lock: Vec::new() },
        };

        let is_under_way = hours.minutes(run.time, step.ends) > 0;
        let played = played_steps(reader, pc, step, is_under_way);
        match step.step.action {
            RouteAction::Face { .. } | RouteAction::Suffer { .. } => draft.lock.extend(played),
            _ => draft.errands.extend(played),
        }
        draft.ends = if is_under_way { step.starts } else { step.ends };
        drafts.push(draft);
    }

    drafts.sort_by_key(|draft| hours.minute_index(draft.ends));
    drafts.into_iter().map(|draft| draft.finished(reader)).collect()
}

/// One for each beat of a step, or for a walk that is still under way, its start.
fn played_steps(
    reader: Reader,
    pc: CardId,
    step: &Scheduled,
    is_under_way: bool,
) -> Vec<PlayedStep> {
    if is_under_way && let RouteAction::Go { to, .. } = step.step.action {
        let action = PlayedAction::SetOut { to: Mention::of(reader, to), arrives: step.ends };
        return vec![PlayedStep { time: step.starts, action }];
    }
    let played =
        |beat: &Beat| PlayedStep { time: beat.time, action: played_action(reader, pc, step, beat) };
    step.beats.iter().map(played).collect()
}

fn played_action(reader: Reader, pc: CardId, step: &Scheduled, beat: &Beat) -> PlayedAction {
    if let Happened::Faced(problem) = beat.what
        && let Outlook::Locked(band) | Outlook::InDoubt(band, _) = step.outlook
    {
        return PlayedAction::RepeatedLock { problem: ProblemMention::of(reader, problem), band };
    }

    let mention = |card| Mention::of(reader, card);
    match step.step.action {
        RouteAction::Go { to, .. } => {
            let with = match &beat.what {
                Happened::Walked { with, .. } => Mention::of_each(reader, with),
                _ => Vec::new(),
            };
            PlayedAction::Reached { to: mention(to), with }
        }
        RouteAction::Take { thing, .. } => PlayedAction::Took { thing: mention(thing) },
        RouteAction::Give { thing, to } => {
            PlayedAction::Gave { thing: mention(thing), to: mention(to) }
        }
        _ => {
            let Beat { who, by, at, .. } = *beat;
            let casualty = Casualty { who, what: beat.what.clone(), by, at, was_there: false };
            PlayedAction::Suffered { casualty: NamedCasualty::of(reader, &casualty, pc) }
        }
    }
}

/// Why a run stops at a step. `reader` has the steps before it.
fn halt(reader: Reader, hours: &Hours, pc: CardId, step: &Scheduled) -> Halt {
    let reason = match &step.outlook {
        Outlook::NewRoll(die) => Some(HaltReason::NewRoll { die: *die }),
        Outlook::InDoubt(_, missing) => {
            let tick = Tick::on_the_clock(hours, step.starts);
            let lacks = Lack::of_each(reader, reader.course(), missing, tick);
            Some(HaltReason::InDoubt { lacks })
        }
        Outlook::Impossible(error) => {
            Some(HaltReason::Impossible { error: NamedStepError::of(reader, error, pc, step.from) })
        }
        _ => None,
    };
    Halt { pc: Mention::of(reader, pc), step: NamedStep::of(reader, &step.step.action, pc), reason }
}

/// What the table can do about a halt at the step with this `number`.
fn way_past(halt: &Halt, number: usize) -> Option<Offer> {
    let pc = &halt.pc.name;
    match (&halt.reason, &halt.step) {
        (Some(HaltReason::NewRoll { die }), NamedStep::Face { problem, .. }) => {
            let face = Call::to("face").subject(format!("{} {die}", problem.name)).key("as", pc);
            Some(face.complete(format!("roll {die} for {pc}")))
        }
        (Some(HaltReason::InDoubt { .. }), _) => None,
        _ => Some(Call::to("route").subject(pc).key("drop", number).complete("drop that step")),
    }
}

//! Don't replay what is unchanged: `same` skips it, and `avoid` stays away from it.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::loop_garou::clock::offer_the_reset;
use crate::verbs::loop_garou::facing::in_doubt;
use crate::verbs::loop_garou::montage::same_all;
use crate::words::{
    BeatWords, CardSpan, CardWords, ProblemWords, RepetitionWords, Ruling, aside, name, refusal,
    span, words,
};
use garou_protocol::Role;
use garou_rules::loop_garou::repeating::{
    Avoid, AvoidingObjection, NoLastNight, Replay, ReplayStep,
};
use garou_rules::model::{Layer, Named, Tick};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, NightQueries, ProblemQueries};

pub const SAME: Verb = Verb::new("same", same)
    .about("Replays a PC's last night with no dice, up to the time when it differs; \"same all\" plays every route")
    .example("same Anne until=22:00")
    .fields(&[
        Field::subject("PC|all", "PC, or all", Takes::PC).optional(),
        Field::key("until", "HH:MM", "Stop before", Takes::Time).said("(until|till|to / up to|until) {until}"),
    ])
    .at_night()
    .says(&[
        "[{subject} [$intend]] (same [thing|route|night] [as $last] / repeat|replay [my|her|his] $last / what (i|she|he) $last / $last again)",
        "(run|play|execute|follow|resolve / carry|play out / go with) [out|through] $plans [out] {subject=all}",
        "$players (follow|run|play / carry out / go with) $plans {subject=all}",
        "$players [do] same [as $last] {subject=all}",
        "same for $players {subject=all}",
    ]);

pub const AVOID: Verb = Verb::new("avoid", avoid)
    .about("Stays away from a problem in this iteration; its lock is kept")
    .example("avoid millrace")
    .fields(&[Field::subject("PROBLEM", "Problem", Takes::Problem), Field::AS])
    .at_night()
    .says(&[
        "$who (sit out / pass on / leave) {subject:full} [alone]",
        "$who (avoid|skip|ignore / stay|keep|steer away|clear|out from|of / not [go to / try to / attempt|face]) {subject}",
    ]);

fn avoid(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (problem, see) = (input.problem_called(input.subject())?, input.audience_view());
    let called = see.problem_name(problem);
    let last_facer = see
        .attempts(problem)
        .last()
        .and_then(|(_, attempt)| see.card(attempt.pc))
        .filter(|_| input.is_gm());
    let pc = input.acting_pc().or_else(|refusal| last_facer.ok_or(refusal))?;
    rules.run_or(Avoid { problem, pc: pc.id }, |why| match why {
        AvoidingObjection::FacedTonight => {
            refusal!("{called} has been faced tonight, so it is too late to stay away. Avoid it after the loop.")
        }
        AvoidingObjection::AvoidedAlready => {
            refusal!("{called} is being avoided already. \"face {called}\" meets it after all.")
        }
    })?;
    reply.tell(words![input.unless_own(pc), "stays away from ", name(called), " tonight"]);
    Ok(())
}

fn same(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let is_a_pc = input.actor_view.pcs().any(|(pc, _)| fold(pc.name()) == "all");
    if fold(input.subject()) == "all" && !is_a_pc {
        return same_all(input, rules, reply);
    }
    let pc = input.card_in(Field::SUBJECT)?.map_or_else(|| input.acting_pc(), Ok)?;
    let (until, see) = (input.time_in("until")?, input.audience_view());
    let replayed = rules.run_or(Replay { pc: pc.id, until }, |NoLastNight| {
        refusal!("This is the first iteration, so there is no last night to repeat.")
    })?;
    reply.tell(words![
        "replays ",
        pc.span(),
        "'s last night",
        until.map(|until| format!(" until {until}")),
        aside(", with no dice")
    ]);
    if replayed.steps.is_empty() {
        reply.detail(words![aside("Nothing on record happens in that time.")]);
    }
    let afterwards = rules.afterwards();
    let after = afterwards.view().audience_of(Layer::Table);
    let differs = |id, how: &str| {
        words![format!("{} {how}, so the night differs from here", see.problem_name(id))]
    };
    for (time, step) in replayed.steps {
        let text = match step {
            ReplayStep::Lived(beat) => {
                beat.worded(see, see.iteration().previous().unwrap_or_default())
            }
            ReplayStep::Repeated(id, again) => {
                words![name(see.problem_name(id)), ": ", again.result()]
            }
            ReplayStep::InDoubt(id, again, missing) => words![
                name(see.problem_name(id)),
                ": ",
                again.result(),
                ", but ",
                in_doubt(after, &missing, Tick::on_the_clock(input.hours(), time)),
                " The night differs from here"
            ],
            ReplayStep::TooLate(arrived) => words![span(
                Role::Warning,
                format!("Too late: the walk ends at {arrived}. The night differs from here")
            )],
            ReplayStep::HeldBy(thing, holder) => {
                words![see.card_span(thing), " stays with ", see.card_span(holder)]
            }
            ReplayStep::NowAvoided(id) => differs(id, "is being avoided"),
            ReplayStep::NowEnds(id, band) => differs(id, &format!("now ends {}", band.name())),
        };
        reply.detail(words![aside(format!("{time}  ")), text]);
    }
    if replayed.ends_the_night {
        offer_the_reset(input, reply, "Every PC is dead.");
    }
    Ok(())
}

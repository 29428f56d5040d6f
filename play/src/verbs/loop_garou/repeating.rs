//! Don't replay what is unchanged: `same` skips it, and `avoid` stays away from it.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::loop_garou::actor::actor;
use crate::verbs::loop_garou::montage::{same_all, same_for};
use garou_rules::loop_garou::repeating::{Avoid, AvoidingObjection};
use garou_rules::model::ProblemId;
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries};
use garou_wording::happening::rolls::RollHappening;
use garou_wording::words::{Call, ProblemMention, Refusal, Ruling, refusal};

pub const SAME: Verb = Verb::new("same", same)
    .about("Plays a PC's route with no dice, up to whatever is new; \"same all\" plays everybody's")
    .brief("Plays a PC's route with no dice, up to whatever is new")
    .example("same Anne until=22:00")
    .fields(&[
        Field::subject("PC|all", "PC, or all", Takes::PC).optional(),
        Field::key("until", "HH:MM", "Stop before", Takes::Time).said("(until|till|to / up to|until) {until}"),
    ])
    .at_night()
    .says(&[
        "same (all|everyone|everybody) {subject=all}",
        "[{subject} [$intend]] (same [thing|route|night] [as $last] / repeat|replay [my|her|his] $last / what (i|she|he) $last / $last again)",
        "(run|play|execute|follow|resolve / carry|play out / go with) [out|through] $plans [out] {subject=all}",
        "$players (follow|run|play / carry out / go with) $plans {subject=all}",
        "$players [do] same [as $last] {subject=all}",
        "same for $players {subject=all}",
    ])
    .or_as_a_clause()
    .may_mean(&[
        "@mine ? (same as $last / what i $last) ...",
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

fn same(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let is_a_pc_called_all = input.actor_view.pcs().any(|(pc, _)| fold(pc.name()) == "all");
    if fold(input.subject()) == "all" && !is_a_pc_called_all {
        return same_all(input, rules, reply);
    }
    let pc = match input.card_in(Field::SUBJECT)? {
        Some(named) => named,
        None => input.acting_pc()?,
    };
    same_for(input, rules, reply, pc)
}

/// The acting PC, or for a GM who names none, whoever faced the problem last.
fn avoider<'a>(input: &Input<'a>, problem: ProblemId) -> Ruling<CardRef<'a>> {
    let reader = input.audience_view();
    match input.acting_pc() {
        Err(no_pc) if input.is_gm() => {
            let last_attempt = reader.attempts(problem).pop();
            last_attempt.and_then(|(_, attempt)| reader.card(attempt.pc)).ok_or(no_pc)
        }
        acting => acting,
    }
}

fn cannot_avoid(why: AvoidingObjection, called: &str) -> Refusal {
    match why {
        AvoidingObjection::FacedTonight => {
            refusal!("{called} has been faced tonight, so it is too late to stay away.")
                .remedy("Avoid it after the loop.")
        }
        AvoidingObjection::AvoidedAlready => {
            let face = Call::to("face").subject(called).line();
            refusal!("{called} is being avoided already.")
                .typed_remedy(format!("\"{face}\" meets it after all."))
        }
    }
}

fn avoid(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let problem = ProblemMention::of(reader, input.problem_called(input.subject())?);
    let pc = avoider(input, problem.id)?;
    rules
        .run_or(Avoid { problem: problem.id, pc: pc.id }, |why| cannot_avoid(why, &problem.name))?;
    let iteration = reader.iteration();
    reply.tell(RollHappening::Avoided { pc: actor(input, pc), problem, iteration });
    Ok(())
}

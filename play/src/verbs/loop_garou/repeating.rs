//! Don't replay what is unchanged: `same` skips it, and `avoid` stays away from it.

use crate::language::{CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb};
use crate::verbs::loop_garou::montage::{same_all, same_for};
use crate::words::{ProblemWords, Ruling, name, refusal, words};
use garou_rules::loop_garou::repeating::{Avoid, AvoidingObjection};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, ProblemQueries};

pub const SAME: Verb = Verb::new("same", same)
    .about("Plays a PC's route with no dice, up to whatever is new; \"same all\" plays everybody's")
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
    let problem = input.problem_called(input.subject())?;
    let reader = input.audience_view();
    let called = reader.problem_name(problem);
    let last_facer = reader
        .attempts(problem)
        .last()
        .and_then(|(_, attempt)| reader.card(attempt.pc))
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
    same_for(input, rules, reply, pc)
}

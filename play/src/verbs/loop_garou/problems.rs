//! Problems: posed, chained, renamed, and ruled the same as each other.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, choose_named, values};
use crate::words::{ProblemNotes, ProblemWords, Ruling, after_colon, aside, name, refusal, words};
use garou_rules::cards::writing::SameTwice;
use garou_rules::loop_garou::problems::{
    FoldProblems, PoseProblem, PosingObjection, ProblemNameTaken, RenameProblem,
};
use garou_rules::model::{Named, Problem, ProblemKind};
use garou_rules::names::fold;

pub const TASK: Field = Field::key("task", "KEY", "Suggested task", Takes::Task);

pub const PROBLEM: Verb = Verb::new("problem", problem)
    .about("Poses a problem without rolling, or amends one")
    .example("problem The barred gate: somebody has the key kind=logistics least=d6")
    .fields(&[
        Field::NAME,
        Field::text("TEXT", "What is at stake").optional(),
        TASK,
        Field::key("kind", "KIND", "Kind", Takes::Choice(ProblemKind::NAMES)),
        Field::key("after", "PROBLEM", "Follows from", Takes::Problem),
        Field::key("least", "DIE", "Least die", Takes::Choice(values::DICE)),
        Field::key("most", "DIE", "Most within reach", Takes::Choice(values::DICE)),
    ])
    .at_night()
    .says(&[
        "next|new $problem [for you [lot|guys|all]] [be] {subject}",
        "here be [your] [next] $problem {subject}",
        "they|you face $problem [$called] {subject}",
        "($new / pose|set|present / $players face) $problem [$called] {subject} [:|, {text}]",
        "next $problem be {subject}",
        "challenge : {subject}",
    ])
    .takes_any_words();

fn problem(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let called = input.subject();
    let known = Vec::from_iter(reader.table.named::<Problem>(&fold(called)));
    let is_known = !known.is_empty();
    let was_posed =
        known.iter().any(|id| reader.get::<Problem>(*id, ()).is_some_and(|one| !one.is_prepared));
    let die = |key| input.field(key).map(values::preparation).transpose();
    let command = PoseProblem {
        name: if is_known { called.into() } else { input.new_name(called)? },
        text: input.field(Field::TEXT).map(str::to_owned),
        task: input.task()?,
        kind: input
            .field("kind")
            .map(|typed| choose_named(typed, "a kind of problem"))
            .transpose()?,
        after: input.field("after").map(|typed| input.problem_called(typed)).transpose()?,
        least: die("least")?,
        most: die("most")?,
    };
    let (_, problem) = rules.run_or(command, |why| match why {
        PosingObjection::FollowsFromItself => {
            refusal!("{called} cannot follow from itself, or from a problem that follows from it. Name an earlier one.")
        }
        PosingObjection::NoDieIsLeft => {
            refusal!("The least die would be bigger than the most, so nothing could be rolled. Change one of them.")
        }
    })?;
    let action = if was_posed { "amends the problem " } else { "poses the problem " };
    let notes = problem.notes(reader).map(|notes| aside(format!(" ({notes})")));
    reply.tell(words![action, name(&problem.name), after_colon(&problem.text), notes]);
    Ok(())
}

pub fn fold_problems(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let one = input.problem_called(input.subject())?;
    let into = input.problem_called(input.text())?;
    let reader = input.audience_view();
    rules.run_or(FoldProblems { one, into }, |SameTwice| {
        refusal!(
            "Both of those are {} already. Name two different problems.",
            reader.problem_name(one)
        )
    })?;
    reply.tell(words![
        "rules that ",
        name(reader.problem_name(one)),
        " is the same problem as ",
        name(reader.problem_name(into))
    ]);
    Ok(())
}

pub fn rename(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let problem = input.problem_called(input.subject())?;
    let called = input.text();
    rules.run_or(RenameProblem { problem, name: input.new_name(called)? }, |ProblemNameTaken| {
        refusal!("There is a problem called {called} already. \"fold\" rules the two the same.")
    })?;
    reply.tell(words![
        "renames the problem ",
        name(input.actor_view.problem_name(problem)),
        " to ",
        name(called)
    ]);
    Ok(())
}

//! Problems: posed, chained, renamed, and ruled the same as each other.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, choose_named, values};
use garou_rules::cards::writing::SameTwice;
use garou_rules::loop_garou::problems::{
    FoldProblems, PoseProblem, PosingObjection, ProblemNameTaken, RenameProblem,
};
use garou_rules::model::{Named, Problem, ProblemId, ProblemKind};
use garou_rules::names::fold;
use garou_wording::happening::rolls::RollHappening;
use garou_wording::words::{ProblemMention, ProblemTerms, Refusal, Ruling, refusal};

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
        "@gm $problem : {subject}",
        "next|new $problem [for you [lot|guys|all]] [be] {subject}",
        "here be [your] [next] $problem {subject}",
        "they|you face $problem [$called] {subject}",
        "($new / pose|set|present / $players face) $problem [$called] {subject} [:|, {text}]",
        "next $problem be {subject}",
        "challenge : {subject}",
    ])
    .takes_any_words()
    .or_as_a_clause();

fn cannot_pose(why: PosingObjection, called: &str) -> Refusal {
    match why {
        PosingObjection::FollowsFromItself => {
            refusal!("{called} cannot follow from itself, or from a problem that follows from it.")
                .remedy("Name an earlier one.")
        }
        PosingObjection::NoDieIsLeft => {
            refusal!("The least die would be bigger than the most, so nothing could be rolled.")
                .remedy("Change one of them.")
        }
    }
}

fn problem(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let called = input.subject();
    let namesakes = Vec::from_iter(reader.table.named::<Problem>(&fold(called)));
    let has_been_posed =
        |id: &ProblemId| reader.get::<Problem>(*id, ()).is_some_and(|known| !known.is_prepared);

    let die = |key| input.field(key).map(values::preparation).transpose();
    let kind = |typed| choose_named(typed, "a kind of problem");
    let command = PoseProblem {
        name: if namesakes.is_empty() { input.new_name(called)? } else { called.into() },
        text: input.field(Field::TEXT).map(str::to_owned),
        task: input.task()?,
        kind: input.field("kind").map(kind).transpose()?,
        after: input.field("after").map(|typed| input.problem_called(typed)).transpose()?,
        least: die("least")?,
        most: die("most")?,
    };
    let (id, problem) = rules.run_or(command, |why| cannot_pose(why, called))?;

    reply.tell(RollHappening::ProblemPosed {
        terms: ProblemTerms::of(reader, &problem),
        problem: ProblemMention { id, name: problem.name },
        stakes: problem.text,
        is_amended: namesakes.iter().any(has_been_posed),
    });
    Ok(())
}

/// `fold`, on two problems.
pub fn fold_problems(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.audience_view();
    let problem = ProblemMention::of(reader, input.problem_called(input.subject())?);
    let into = ProblemMention::of(reader, input.problem_called(input.text())?);
    rules.run_or(FoldProblems { one: problem.id, into: into.id }, |SameTwice| {
        refusal!("Both of those are {} already.", problem.name)
            .remedy("Name two different problems.")
    })?;
    reply.tell(RollHappening::ProblemsFolded { problem, into });
    Ok(())
}

/// `rename`, on a problem.
pub fn rename(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let id = input.problem_called(input.subject())?;
    let new_name = input.new_name(input.text())?;
    rules.run_or(RenameProblem { problem: id, name: new_name.clone() }, |ProblemNameTaken| {
        refusal!("There is a problem called {new_name} already.")
            .typed_remedy("\"fold\" rules the two the same.")
    })?;
    let problem = ProblemMention::of(input.actor_view, id);
    reply.tell(RollHappening::ProblemRenamed { problem, new_name });
    Ok(())
}

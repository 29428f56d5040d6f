//! Problems: named, posed, chained, and ruled the same as each other.

use super::{Attempt, Preparation};
use crate::cards::making::check_typed_name;
use crate::table::names::{Found, Query, fold};
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, choose, refuse, unmatched};
use crate::words::{after_colon, aside, name, words};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProblemId(pub u32);

/// It belongs to the table, not to a PC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub name: String,
    pub text: String,
    /// A key of the pack's tasks.
    pub task: String,
    /// One of [`KINDS`].
    pub kind: String,
    pub after: Option<ProblemId>,
    pub least: Option<Preparation>,
    pub most: Option<Preparation>,
    pub against: Option<CardId>,
    pub at: Option<CardId>,
    /// It was folded into that one, and its name now leads there.
    pub same_as: Option<ProblemId>,
    /// Those that were folded into this one.
    pub folded: Vec<ProblemId>,
}

pub const KINDS: &[&str] =
    &["immediate", "after-the-fact", "ambiguity", "logistics", "unintended-consequence", "trust"];

impl Problem {
    pub fn allows(&self, die: Preparation) -> bool {
        self.least.is_none_or(|least| die >= least) && self.most.is_none_or(|most| die <= most)
    }

    pub fn notes(&self, see: Reader) -> Option<String> {
        let notes = [
            (!self.kind.is_empty()).then(|| self.kind.replace('-', " ")),
            self.after.map(|earlier| format!("after {}", see.problem_name(earlier))),
            self.against.map(|card| format!("against {}", see.card_name(card))),
            self.at.map(|place| format!("at {}", see.card_name(place))),
            self.least.map(|die| format!("at least a {die}")),
            self.most.map(|die| format!("at most a {die}")),
        ];
        let aliases = self
            .folded
            .iter()
            .filter_map(|id| Some(format!("the same as {}", see.get::<Problem>(*id, ())?.name)));
        let notes: Vec<String> = notes.into_iter().flatten().chain(aliases).collect();
        (!notes.is_empty()).then(|| notes.join("; "))
    }
}

impl<'a> Reader<'a> {
    /// The problem that this one was folded into, or itself.
    pub fn same_problem(self, id: ProblemId) -> ProblemId {
        self.get::<Problem>(id, ()).and_then(|problem| problem.same_as).unwrap_or(id)
    }

    pub fn problem_family(self, id: ProblemId) -> impl Iterator<Item = ProblemId> + 'a {
        let head = self.same_problem(id);
        std::iter::once(head).chain(
            self.get::<Problem>(head, ())
                .into_iter()
                .flat_map(|problem| problem.folded.iter().copied()),
        )
    }

    pub fn problem_name(self, id: ProblemId) -> &'a str {
        self.get::<Problem>(self.same_problem(id), ()).map_or("a problem", |problem| &problem.name)
    }

    pub fn find_problem(self, typed: &str) -> Found<ProblemId> {
        let query = Query::new(typed);
        if let Some(id) = self.table.named::<Problem>(&query.folded).next() {
            return Found::One(self.same_problem(id));
        }
        match query
            .pick(|| self.table.names::<Problem>().map(|(name, id)| (name, self.same_problem(id))))
        {
            Found::Many(ids) if ids.iter().all(|id| *id == ids[0]) => Found::One(ids[0]),
            found => found,
        }
    }
}

impl Turn<'_> {
    /// A problem that exists. The act relies on it, and on its lock.
    pub fn problem_called(&mut self, typed: &str) -> Ruling<ProblemId> {
        let see = self.mine;
        let id =
            unmatched(see.find_problem(typed), typed, "problem", "\"locks\" lists them.", |id| {
                see.problem_name(*id).into()
            })?;
        self.rely_on_problem(id);
        Ok(id)
    }

    pub(super) fn rely_on_problem(&mut self, id: ProblemId) {
        let see = self.mine;
        for member in see.problem_family(id) {
            self.rely_on::<Problem>(Layer::Table, member, ());
            let rolls =
                see.table.under::<Attempt>(member).filter(|(_, attempt)| attempt.was_rolled());
            rolls.for_each(|(iteration, _)| {
                self.rely_on::<Attempt>(Layer::Table, member, iteration)
            });
        }
    }

    pub(super) fn new_problem(&mut self, called: &str) -> Ruling<(ProblemId, Problem)> {
        check_typed_name(called)?;
        Ok((
            ProblemId(self.next_number::<Problem>(())),
            Problem { name: called.to_owned(), ..Problem::default() },
        ))
    }

    /// The key in `task=`.
    pub(super) fn task(&self) -> Ruling<Option<String>> {
        let tasks: Vec<(&str, &String)> =
            self.pack.tasks.keys().map(|key| (key.as_str(), key)).collect();
        self.field("task")
            .map(|typed| choose(typed, "one of this pack's tasks", &tasks).cloned())
            .transpose()
    }
}

pub const TASK: Field = Field::key("task", "KEY", "Suggested task", Takes::Task);

pub const PROBLEM: Verb = Verb::new("problem", problem)
    .about("Poses a problem without rolling, or amends one")
    .example("problem The barred gate: somebody has the key kind=logistics least=d6")
    .fields(&[
        Field::NAME,
        Field::text("TEXT", "What is at stake").optional(),
        TASK,
        Field::key("kind", "KIND", "Kind", Takes::Choice(KINDS)),
        Field::key("after", "PROBLEM", "Follows from", Takes::Problem),
        Field::key("least", "DIE", "Least die", Takes::Choice(Preparation::DICE)),
        Field::key("most", "DIE", "Most within reach", Takes::Choice(Preparation::DICE)),
    ])
    .at_night();

fn problem(turn: &mut Turn) -> Ruling {
    let see = turn.see();
    let known =
        see.table.named::<Problem>(&fold(turn.subject())).next().map(|id| see.same_problem(id));
    let (id, mut problem) =
        match known.and_then(|id| Some((id, see.get::<Problem>(id, ())?.clone()))) {
            Some(known) => known,
            None => turn.new_problem(turn.subject())?,
        };
    problem.text = turn.field(Field::TEXT).map_or(problem.text, str::to_owned);
    problem.task = turn.task()?.unwrap_or(problem.task);
    if let Some(typed) = turn.field("kind") {
        problem.kind = choose(
            typed,
            "a kind of problem",
            &KINDS.iter().map(|kind| (*kind, *kind)).collect::<Vec<_>>(),
        )?
        .into();
    }
    if let Some(typed) = turn.field("after") {
        let earlier = turn.problem_called(typed)?;
        let chain = std::iter::successors(Some(earlier), |link| {
            Some(see.same_problem(see.get::<Problem>(*link, ())?.after?))
        });
        if chain.take(see.table.count_named::<Problem>()).any(|link| link == id) {
            refuse!(
                "{} cannot follow from itself, or from a problem that follows from it. Name an earlier one.",
                problem.name
            );
        }
        problem.after = Some(earlier);
    }
    for (key, bound) in [("least", &mut problem.least), ("most", &mut problem.most)] {
        if let Some(typed) = turn.field(key) {
            turn.require_gm("say which dice a problem can be tried with")?;
            *bound = Some(Preparation::called(typed)?);
        }
    }
    if !Preparation::ALL.iter().any(|die| problem.allows(*die)) {
        refuse!(
            "The least die would be bigger than the most, so nothing could be rolled. Change one of them."
        );
    }
    let deed = if known.is_some() { "amends the problem " } else { "poses the problem " };
    let notes = problem.notes(see).map(|notes| aside(format!(" ({notes})")));
    turn.tell(words![deed, name(&problem.name), after_colon(&problem.text), notes]);
    turn.put(id, (), problem);
    Ok(())
}

/// Rules that the first problem is the second. The newest roll of either stands.
pub fn fold_problems(turn: &mut Turn) -> Ruling {
    turn.require_gm("rule two problems the same")?;
    let (one, into, see) =
        (turn.problem_called(turn.subject())?, turn.problem_called(turn.text())?, turn.see());
    if one == into {
        refuse!(
            "Both of those are {} already. Name two different problems.",
            see.problem_name(one)
        );
    }
    for member in see.problem_family(one) {
        turn.amend::<Problem>(member, (), |problem| {
            (problem.same_as, problem.folded) = (Some(into), Vec::new())
        });
        turn.amend::<Problem>(into, (), |problem| problem.folded.push(member));
    }
    turn.tell(words![
        "rules that ",
        name(see.problem_name(one)),
        " is the same problem as ",
        name(see.problem_name(into))
    ]);
    Ok(())
}

pub fn rename(turn: &mut Turn) -> Ruling {
    let (id, called, see) = (turn.problem_called(turn.subject())?, turn.text(), turn.see());
    check_typed_name(called)?;
    if see.table.named::<Problem>(&fold(called)).any(|other| other != id) {
        refuse!("There is a problem called {called} already. \"fold\" rules the two the same.");
    }
    turn.amend::<Problem>(id, (), |problem| problem.name = called.to_owned());
    turn.tell(words!["renames the problem ", name(see.problem_name(id)), " to ", name(called)]);
    Ok(())
}

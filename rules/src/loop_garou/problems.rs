//! Problems: posed, chained, renamed, and ruled the same as each other.

use crate::act::Refusal::Own;
use crate::act::hard_night::require;
use crate::act::{ActContext, Command, Denial, GmDuty, Hindrance, Ruling};
use crate::cards::writing::SameTwice;
use crate::model::{Attempt, Layer, Named, Preparation, Problem, ProblemId, ProblemKind};
use crate::names::{check_name, fold};
use crate::queries::ProblemQueries;

/// A problem that exists, or the one that it was folded into. The act relies on it, and on its lock.
pub(crate) fn known_problem<'a>(
    act: &mut ActContext<'a>,
    id: ProblemId,
) -> Result<(ProblemId, &'a Problem), Denial> {
    let reader = act.actor_view;
    for member in reader.problem_family(id) {
        act.rely_on::<Problem>(Layer::Table, member, ());
        for (iteration, attempt) in reader.table.under::<Attempt>(member) {
            if attempt.was_rolled() {
                act.rely_on::<Attempt>(Layer::Table, member, iteration);
            }
        }
    }
    let head = reader.same_problem(id);
    Ok((head, reader.get::<Problem>(head, ()).ok_or(Denial::NoSuchProblem(id))?))
}

/// The problem with exactly this name, or else a new one.
pub(crate) fn problem_named(
    act: &mut ActContext,
    name: &str,
) -> Result<(ProblemId, Problem), Denial> {
    let reader = act.actor_view;
    let known = reader.table.named::<Problem>(&fold(name)).next().map(|id| reader.same_problem(id));
    if let Some(known) = known.and_then(|id| Some((id, reader.get::<Problem>(id, ())?.clone()))) {
        return Ok(known);
    }
    check_name(name).map_err(Denial::BadName)?;
    Ok((
        ProblemId(act.next_number::<Problem>(())),
        Problem { name: name.to_owned(), ..Problem::default() },
    ))
}

/// Poses a problem, or amends the one with that name. What is left out stays as it was.
#[derive(Default)]
pub struct PoseProblem {
    pub name: String,
    pub text: Option<String>,
    pub task: Option<String>,
    pub kind: Option<ProblemKind>,
    pub after: Option<ProblemId>,
    pub least: Option<Preparation>,
    pub most: Option<Preparation>,
}

#[derive(Debug, PartialEq)]
pub enum PosingObjection {
    FollowsFromItself,
    NoDieIsLeft,
}

impl Command for PoseProblem {
    type Outcome = (ProblemId, Problem);
    type Objection = PosingObjection;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        let table = act.actor_view.table;
        let name = fold(&self.name);
        let mut known = table.named::<Problem>(&name).filter_map(|id| table.get::<Problem>(id, ()));
        require(!known.any(|one| one.is_from_the_pack), Hindrance::ThePacksOwn).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (id, mut problem) = problem_named(act, &self.name)?;
        let reader = act.audience_view();
        problem.is_prepared = false;
        problem.text = self.text.unwrap_or(problem.text);
        problem.task = self.task.unwrap_or(problem.task);
        problem.kind = self.kind.map_or(problem.kind, |kind| kind.name().into());
        if let Some(after) = self.after {
            let (earlier, _) = known_problem(act, after)?;
            let chain = std::iter::successors(Some(earlier), |link| {
                Some(reader.same_problem(reader.get::<Problem>(*link, ())?.after?))
            });
            if chain.take(reader.table.count_named::<Problem>()).any(|link| link == id) {
                return Err(Own(PosingObjection::FollowsFromItself));
            }
            problem.after = Some(earlier);
        }
        if self.least.or(self.most).is_some() {
            act.require_gm(GmDuty::BoundAProblem)?;
        }
        problem.least = self.least.or(problem.least);
        problem.most = self.most.or(problem.most);
        if !Preparation::ALL.iter().any(|die| problem.allows(*die)) {
            return Err(Own(PosingObjection::NoDieIsLeft));
        }
        act.put(id, (), problem.clone());
        Ok((id, problem))
    }
}

/// Rules that one problem is another. The newest roll of either stands.
pub struct FoldProblems {
    pub one: ProblemId,
    pub into: ProblemId,
}

impl Command for FoldProblems {
    type Outcome = ();
    type Objection = SameTwice;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_gm(GmDuty::FoldProblems)?;
        let (one, _) = known_problem(act, self.one)?;
        let (into, _) = known_problem(act, self.into)?;
        if one == into {
            return Err(Own(SameTwice));
        }
        for member in act.audience_view().problem_family(one) {
            act.amend::<Problem>(member, (), |problem| {
                problem.same_as = Some(into);
                problem.folded.clear();
            });
            act.amend::<Problem>(into, (), |problem| problem.folded.push(member));
        }
        Ok(())
    }
}

pub struct RenameProblem {
    pub problem: ProblemId,
    pub name: String,
}

#[derive(Debug)]
pub struct ProblemNameTaken;

impl Command for RenameProblem {
    type Outcome = ();
    type Objection = ProblemNameTaken;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        let known = act.actor_view.get::<Problem>(self.problem, ());
        require(known.is_none_or(|one| !one.is_from_the_pack), Hindrance::ThePacksOwn)
            .map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (id, _) = known_problem(act, self.problem)?;
        check_name(&self.name).map_err(Denial::BadName)?;
        if act.actor_view.table.named::<Problem>(&fold(&self.name)).any(|other| other != id) {
            return Err(Own(ProblemNameTaken));
        }
        act.amend::<Problem>(id, (), |problem| problem.name = self.name);
        Ok(())
    }
}

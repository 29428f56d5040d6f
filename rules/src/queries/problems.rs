//! Problems, their locks, and the rolls that are open.

use crate::model::{
    Attempt, Beat, CardId, Happened, Iteration, LastFaced, Named, Night, Possibility, Preparation,
    Problem, ProblemId, Spent,
};
use crate::names::{Found, Query, fold};
use crate::queries::CardQueries;
use crate::table::Reader;
use easy_ext::ext;

/// The roll that stands.
#[derive(Clone, Copy)]
pub struct Lock<'a> {
    pub iteration: Iteration,
    pub attempt: &'a Attempt,
    /// The biggest die rolled, which only differs from the attempt's after a fold.
    pub highest: Preparation,
}

#[ext(ProblemQueries)]
pub impl<'a> Reader<'a> {
    /// The problem that this one was folded into, or itself.
    fn same_problem(self, id: ProblemId) -> ProblemId {
        self.get::<Problem>(id, ()).and_then(|problem| problem.same_as).unwrap_or(id)
    }

    /// The problems that are ruled the same as this one, with the one that they lead to first.
    fn problem_family(self, id: ProblemId) -> impl Iterator<Item = ProblemId> + 'a {
        let head = self.same_problem(id);
        let folded = self.get::<Problem>(head, ()).into_iter().flat_map(|problem| &problem.folded);
        std::iter::once(head).chain(folded.copied())
    }

    fn find_problem(self, typed: &str) -> Found<ProblemId> {
        let query = Query::new(typed);
        if let Some(id) = self.table.named::<Problem>(&query.folded).next() {
            return Found::One(self.same_problem(id));
        }
        let is_listed = |id| self.get::<Problem>(id, ()).is_some_and(|one| self.is_listed(id, one));
        let names = || self.table.names::<Problem>().filter(|(_, id)| is_listed(*id));
        match query.pick(|| names().map(|(name, id)| (name, self.same_problem(id)))) {
            Found::Many(ids) if ids.iter().all(|id| *id == ids[0]) => Found::One(ids[0]),
            found => found,
        }
    }

    /// Every attempt at a problem and at those ruled the same, oldest first.
    fn attempts(self, problem: ProblemId) -> Vec<(Iteration, &'a Attempt)> {
        let mut all: Vec<_> =
            self.problem_family(problem).flat_map(|id| self.table.under::<Attempt>(id)).collect();
        all.sort_by_key(|(iteration, attempt)| (*iteration, attempt.order));
        all
    }

    fn lock(self, problem: ProblemId) -> Option<Lock<'a>> {
        let mut rolls = self.attempts(problem);
        rolls.retain(|(_, attempt)| attempt.was_rolled());
        let highest = rolls.iter().map(|(_, attempt)| attempt.die).max()?;
        rolls.last().map(|(iteration, attempt)| Lock { iteration: *iteration, attempt, highest })
    }

    /// Which of the problems that are ruled the same has the lock's attempt filed under it.
    fn lock_holder(self, problem: ProblemId) -> Option<ProblemId> {
        let lock = self.lock(problem)?;
        self.problem_family(problem).find(|member| {
            let filed = self.table.get::<Attempt>(*member, lock.iteration);
            filed.is_some_and(|attempt| std::ptr::eq(attempt, lock.attempt))
        })
    }

    /// The dice that would roll a problem afresh, tonight or later.
    fn open_dice(self, problem: ProblemId) -> Vec<Preparation> {
        let lock = self.lock(problem);
        let bounds = self.get::<Problem>(self.same_problem(problem), ());
        let is_open = |die: &Preparation| {
            lock.is_none_or(|lock| *die > lock.highest && lock.iteration != Iteration::PROLOGUE)
                && bounds.is_none_or(|problem| problem.allows(*die))
        };
        Preparation::ALL.iter().copied().filter(is_open).collect()
    }

    fn attempt_in(self, problem: ProblemId, iteration: Iteration) -> Option<&'a Attempt> {
        let mut family = std::iter::once(problem).chain(self.problem_family(problem));
        family.find_map(|member| self.table.get::<Attempt>(member, iteration))
    }

    /// A pack's prepared problem stays out of players' lists until it is posed, or a known event names it.
    fn is_listed(self, id: ProblemId, problem: &Problem) -> bool {
        !problem.is_prepared
            || self.screen().is_some()
            || self
                .all::<Possibility>()
                .any(|(.., event)| event.causes.conditions().any(|one| one.problem() == Some(id)))
    }

    fn is_spent(self, pc: CardId, trait_name: &str) -> bool {
        let tonight = self.the::<Night>().iteration;
        self.table
            .get::<Spent>(tonight, pc)
            .is_some_and(|spent| spent.traits.iter().any(|name| fold(name) == fold(trait_name)))
    }

    /// What each PC faced last tonight, newest first.
    fn last_faced(self) -> Vec<(CardId, &'a LastFaced)> {
        let tonight = self.the::<Night>().iteration;
        let mut faced = Vec::new();
        for (pc, (), last) in self.table.all::<LastFaced>() {
            if last.night == tonight && self.card(pc).is_some() {
                faced.push((pc, last));
            }
        }
        faced.sort_by_key(|(_, last)| std::cmp::Reverse((last.filed, last.order)));
        faced
    }

    /// Whether somebody has said that they stay away from it tonight, and nobody has faced it since.
    fn is_avoided(self, problem: ProblemId) -> bool {
        let tonight = self.the::<Night>().iteration;
        let mut beats = self.table.under::<Beat>(tonight).rev();
        let last = beats.find_map(|(_, beat)| match beat.what {
            Happened::Avoided(id) if self.same_problem(id) == problem => Some(true),
            Happened::Faced(id) if self.same_problem(id) == problem => Some(false),
            _ => None,
        });
        last.unwrap_or(false)
    }
}

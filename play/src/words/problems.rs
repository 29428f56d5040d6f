//! Problems, rolls and locks, in words.

use crate::words::{CardWords, aside, span, words};
use easy_ext::ext;
use garou_protocol::{Line, Role, Span};
use garou_rules::loop_garou::facing::Repetition;
use garou_rules::model::{Attempt, Band, Iteration, Named, Preparation, Problem, ProblemId};
use garou_rules::queries::HardNightQueries;
use garou_rules::queries::{NightQueries, ProblemQueries};
use garou_rules::table::Reader;

#[ext(BandWords)]
pub impl Band {
    fn span(self) -> Span {
        span([Role::Terrible, Role::Bad, Role::Acceptable, Role::Good][self as usize], self.name())
    }
}

pub fn entered_mark(entered: bool) -> Option<Span> {
    entered.then(|| aside(" (entered)"))
}

#[ext(AttemptWords)]
pub impl Attempt {
    /// `d6: 5, acceptable`, or `locked, bad`.
    fn result(&self) -> Line {
        match self.throws.last() {
            Some(throw) if self.overruled => {
                words![
                    span(Role::Die, format!("{}: {}", self.die, throw.value)),
                    ", ruled ",
                    self.band.span()
                ]
            }
            Some(throw) => words![
                span(Role::Die, format!("{}: {}", self.die, throw.value)),
                ", ",
                self.band.span()
            ],
            None => words![
                if self.overruled { "locked, but ruled " } else { "locked, " },
                self.band.span()
            ],
        }
    }

    /// What was brought, who helped, and what came of it.
    fn story(&self, reader: Reader) -> String {
        let helpers: Vec<&str> =
            self.helpers.iter().map(|helper| reader.card_name(*helper)).collect();
        let listed = |label: &str, items: String| {
            if items.is_empty() { items } else { format!("{label} {items}") }
        };
        let parts = [
            self.preparation.clone(),
            listed("helped by", helpers.join(", ")),
            listed(
                "needs",
                Vec::from_iter(
                    self.needs
                        .iter()
                        .filter(|need| self.was_rolled() && !self.helpers.contains(need))
                        .map(|need| reader.card_name(*need)),
                )
                .join(", "),
            ),
            listed("spent", self.traits.join(", ")),
            self.outcome.clone(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
    }
}

#[ext(RepetitionWords)]
pub impl Repetition {
    fn result(&self) -> Line {
        let ruled = self.ruled.map(|band| words![", but ruled ", band.span(), " for tonight"]);
        words![
            "locked, ",
            self.band.span(),
            aside(format!(" ({} in {})", self.die, self.iteration)),
            ruled
        ]
    }
}

#[ext(ProblemNotes)]
pub impl Problem {
    fn notes(&self, reader: Reader) -> Option<String> {
        let notes = [
            (!self.kind.is_empty()).then(|| self.kind.replace('-', " ")),
            self.after.map(|earlier| format!("after {}", reader.problem_name(earlier))),
            self.against.map(|card| format!("against {}", reader.card_name(card))),
            self.at.map(|place| format!("at {}", reader.card_name(place))),
            self.least.map(|die| format!("at least a {die}")),
            self.most.map(|die| format!("at most a {die}")),
        ];
        let aliases = self
            .folded
            .iter()
            .filter_map(|id| Some(format!("the same as {}", reader.get::<Problem>(*id, ())?.name)));
        let notes: Vec<String> = notes.into_iter().flatten().chain(aliases).collect();
        (!notes.is_empty()).then(|| notes.join("; "))
    }
}

fn way_to_roll(called: &str, die: Preparation) -> (String, String) {
    (format!("roll {die}, {}", die.name()), format!("{called} {die}").trim_start().into())
}

#[ext(ProblemWords)]
pub impl<'a> Reader<'a> {
    fn problem_name(self, id: ProblemId) -> &'a str {
        self.get::<Problem>(self.same_problem(id), ()).map_or("a problem", |problem| &problem.name)
    }

    fn lock_in_brief(self, problem: ProblemId) -> String {
        match self.lock(problem) {
            Some(lock) => format!("locked {} on a {}", lock.attempt.band.name(), lock.attempt.die),
            None => "not rolled yet".into(),
        }
    }

    /// Each roll of a problem, and each time that somebody had more to say about it.
    fn lock_history(self, problem: ProblemId) -> Vec<Line> {
        let mut told = self.attempts(problem);
        told.extend(told.clone().into_iter().flat_map(|(iteration, attempt)| {
            attempt.repeats.iter().map(move |repeat| (iteration, repeat))
        }));
        told.sort_by_key(|(iteration, attempt)| (*iteration, attempt.order));
        told.retain(|(_, attempt)| {
            attempt.was_rolled() || attempt.overruled || !attempt.outcome.is_empty()
        });
        let worded = |(iteration, attempt): (Iteration, &Attempt)| {
            let story = Some(attempt.story(self)).filter(|story| !story.is_empty());
            words![
                aside(format!("{iteration}  ")),
                self.card_span(attempt.pc),
                "  ",
                attempt.result(),
                story.map(|story| format!("  {story}"))
            ]
        };
        told.into_iter().map(worded).collect()
    }

    /// [`Self::ways_to_face`], or any die for a new problem that is `called` so.
    fn ways_to_meet(self, problem: Option<ProblemId>, called: &str) -> Vec<(String, String)> {
        let any_die = || Preparation::ALL.iter().map(|die| way_to_roll(called, *die)).collect();
        problem.map_or_else(any_die, |id| self.ways_to_face(id))
    }

    /// The lock as it stands, and each die that could change it: a label, and the subject for `face`.
    fn ways_to_face(self, problem: ProblemId) -> Vec<(String, String)> {
        let called = self.problem_name(problem);
        let lock = self.lock(problem);
        if self.open_roll_of(problem).is_some() {
            return Vec::new();
        }
        if self.is_hard_night() {
            return vec![("face it".into(), called.into())];
        }
        let again = lock
            .map(|lock| (format!("repeat the lock: {}", lock.attempt.band.name()), called.into()));
        let dice = if lock.is_some_and(|lock| lock.iteration == self.iteration()) {
            Vec::new()
        } else {
            self.open_dice(problem)
        };
        let rolls = dice.into_iter().map(|die| way_to_roll(called, die));
        again.into_iter().chain(rolls).collect()
    }
}

//! Dice, bands, and the lock that a roll leaves on a problem.

use super::{Iteration, Problem, ProblemId, Time};
use crate::dice::Throw;
use crate::table::{CardId, Reader};
use crate::verb::{Ruling, Turn, Verb, choose};
use crate::view::panel;
use crate::words::{after_colon, aside, begun, name, ready, span, words};
use garou_protocol::{Line, Offer, Panel, Role, Row, Span};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preparation {
    #[default]
    Unprepared,
    Prepared,
    WellPrepared,
}

impl Preparation {
    pub const ALL: [Self; 3] = [Self::Unprepared, Self::Prepared, Self::WellPrepared];
    pub const DICE: &'static [&'static str] = &["d4", "d6", "d8"];

    pub fn sides(self) -> u32 {
        4 + 2 * self as u32
    }

    pub fn name(self) -> &'static str {
        ["unprepared", "prepared", "well-prepared"][self as usize]
    }

    pub fn called(typed: &str) -> Ruling<Self> {
        let by_name = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(typed));
        by_name.map_or_else(
            || {
                choose(
                    typed,
                    "one of the game's dice",
                    &Self::ALL.map(|level| (Self::DICE[level as usize], level)),
                )
            },
            Ok,
        )
    }
}

impl fmt::Display for Preparation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "d{}", self.sides())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Band {
    #[default]
    Terrible,
    Bad,
    Acceptable,
    Good,
}

impl Band {
    pub const ALL: [Self; 4] = [Self::Terrible, Self::Bad, Self::Acceptable, Self::Good];
    pub const NAMES: &'static [&'static str] = &["terrible", "bad", "acceptable", "good"];

    pub fn of(die: u32) -> Self {
        match die {
            ..=1 => Self::Terrible,
            2..=3 => Self::Bad,
            4..=5 => Self::Acceptable,
            _ => Self::Good,
        }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn span(self) -> Span {
        span([Role::Terrible, Role::Bad, Role::Acceptable, Role::Good][self as usize], self.name())
    }
}

/// How a problem went in one iteration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    pub pc: CardId,
    pub time: Time,
    pub die: Preparation,
    /// The roll and its rerolls. There are none when the lock was repeated.
    pub throws: Vec<Throw>,
    pub band: Band,
    /// The GM chose the band.
    pub overruled: bool,
    pub preparation: String,
    pub helpers: Vec<CardId>,
    /// The traits spent on it.
    pub traits: Vec<String>,
    pub outcome: String,
    /// How it went when the lock was repeated in the same iteration as this roll.
    pub repeats: Vec<Attempt>,
    /// Orders the attempts of one iteration.
    pub order: u32,
}

impl Attempt {
    pub fn was_rolled(&self) -> bool {
        !self.throws.is_empty()
    }

    /// `d6: 5, acceptable`, or `locked, bad`.
    pub fn result(&self) -> Line {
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
    pub fn story(&self, see: Reader) -> String {
        let helpers: Vec<&str> = self.helpers.iter().map(|helper| see.card_name(*helper)).collect();
        let listed = |label: &str, items: String| {
            if items.is_empty() { items } else { format!("{label} {items}") }
        };
        let parts = [
            self.preparation.clone(),
            listed("helped by", helpers.join(", ")),
            listed("spent", self.traits.join(", ")),
            self.outcome.clone(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
    }
}

/// The roll that stands.
#[derive(Clone, Copy)]
pub struct Lock<'a> {
    pub iteration: Iteration,
    pub attempt: &'a Attempt,
    /// The biggest die rolled, which only differs from the attempt's after a fold.
    pub highest: Preparation,
}

impl<'a> Reader<'a> {
    /// Every attempt at a problem and at those ruled the same, oldest first.
    pub fn attempts(self, problem: ProblemId) -> Vec<(Iteration, &'a Attempt)> {
        let mut all: Vec<_> =
            self.problem_family(problem).flat_map(|id| self.table.under::<Attempt>(id)).collect();
        all.sort_by_key(|(iteration, attempt)| (*iteration, attempt.order));
        all
    }

    pub fn lock(self, problem: ProblemId) -> Option<Lock<'a>> {
        let mut rolls = self.attempts(problem);
        rolls.retain(|(_, attempt)| attempt.was_rolled());
        let highest = rolls.iter().map(|(_, attempt)| attempt.die).max()?;
        rolls.last().map(|(iteration, attempt)| Lock { iteration: *iteration, attempt, highest })
    }

    /// The dice that would roll a problem afresh, tonight or later.
    pub fn open_dice(self, problem: ProblemId) -> Vec<Preparation> {
        let (lock, bounds) =
            (self.lock(problem), self.get::<Problem>(self.same_problem(problem), ()));
        let is_open = |die: &Preparation| {
            lock.is_none_or(|lock| *die > lock.highest && lock.iteration != Iteration::PROLOGUE)
                && bounds.is_none_or(|problem| problem.allows(*die))
        };
        Preparation::ALL.into_iter().filter(is_open).collect()
    }

    pub fn lock_in_brief(self, problem: ProblemId) -> String {
        match self.lock(problem) {
            Some(lock) => format!("locked {} on a {}", lock.attempt.band.name(), lock.attempt.die),
            None => "not rolled yet".into(),
        }
    }

    /// Each roll of a problem, and each time that somebody had more to say about it.
    pub fn lock_history(self, problem: ProblemId) -> Vec<Line> {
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

    /// The lock as it stands, and each die that could change it.
    pub fn ways_to_face(self, problem: ProblemId) -> Vec<Offer> {
        let (called, lock) = (self.problem_name(problem), self.lock(problem));
        let again = lock.map(|lock| {
            ready(
                format!("repeat the lock: {}", lock.attempt.band.name()),
                format!("face {called}"),
            )
        });
        let dice = if lock.is_some_and(|lock| lock.iteration == self.iteration()) {
            Vec::new()
        } else {
            self.open_dice(problem)
        };
        let rolls = dice.into_iter().map(|die| {
            ready(format!("roll {die}, {}", die.name()), format!("face {called} {die}"))
        });
        again.into_iter().chain(rolls).collect()
    }
}

pub const LOCKS: Verb = Verb::new("locks", |turn: &mut Turn| turn.show_panel(panel(turn.mine)))
    .about("Lists the problems in their chains, with every roll")
    .lists()
    .at_night();

pub fn panel(see: Reader) -> Panel {
    const DEEPEST: u8 = 6;
    let mut leads_to: BTreeMap<Option<ProblemId>, Vec<(ProblemId, &Problem)>> = BTreeMap::new();
    for (id, (), problem) in
        see.table.all::<Problem>().filter(|(.., problem)| problem.same_as.is_none())
    {
        let after =
            problem.after.map(|earlier| see.same_problem(earlier)).filter(|earlier| *earlier != id);
        leads_to.entry(after).or_default().push((id, problem));
    }
    let mut rows = Vec::new();
    // A fold can close a chain into a ring, so whatever is left over starts a chain too.
    while let Some((_, starts)) = leads_to.pop_first() {
        let mut stack: Vec<_> = starts.into_iter().rev().map(|start| (start, 0)).collect();
        while let Some(((id, problem), depth)) = stack.pop() {
            rows.push(Row { depth, ..row(see, id, problem) });
            let next = leads_to.remove(&Some(id)).unwrap_or_default();
            stack.extend(next.into_iter().rev().map(|later| (later, DEEPEST.min(depth + 1))));
        }
    }
    let sections = vec![panel::section("", rows), super::plan::section(see)];
    let offers = vec![begun("face a problem", "face "), begun("add to the plan", "plan ")];
    Panel { offers, ..panel::of("locks", "Locks", sections, "Nothing has been faced yet.") }
}

fn row(see: Reader, id: ProblemId, problem: &Problem) -> Row {
    let state = match (see.lock(id), see.open_dice(id).first()) {
        (None, _) => words![aside("not rolled yet")],
        (Some(lock), open) => {
            let next = open.map_or("final".to_owned(), |die| format!("a {die} rolls again"));
            words![
                "locked ",
                lock.attempt.band.span(),
                aside(format!(" on a {}; {next}", lock.attempt.die))
            ]
        }
    };
    let mut details: Vec<Line> =
        problem.notes(see).map(|notes| words![aside(notes)]).into_iter().collect();
    details.extend(see.lock_history(id));
    let mut offers = see.ways_to_face(id);
    offers.extend([
        ready("odds", format!("odds {}", problem.name)),
        ready("stay away tonight", format!("avoid {}", problem.name)),
    ]);
    Row {
        text: words![name(&problem.name), after_colon(&problem.text), "  ", state],
        details,
        offers,
        ..Row::default()
    }
}

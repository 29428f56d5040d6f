//! Problems, rolls and locks, in words.

use crate::words::{CardWords, LinePart, Mention, aside, name, span, words};
use easy_ext::ext;
use garou_protocol::{Line, Role, Span};
use garou_rules::model::{Attempt, Band, Iteration, Named, Preparation, Problem, ProblemId, Throw};
use garou_rules::queries::{HardNightQueries, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

/// A problem, and what it was called at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemMention {
    pub id: ProblemId,
    pub name: String,
}

impl ProblemMention {
    pub fn of(reader: Reader, id: ProblemId) -> Self {
        Self { id, name: reader.problem_name(id).to_owned() }
    }
}

impl LinePart for &ProblemMention {
    fn onto(self, line: &mut Line) {
        name(&self.name).onto(line);
    }
}

#[ext(BandWords)]
pub impl Band {
    fn span(self) -> Span {
        let role = match self {
            Band::Terrible => Role::Terrible,
            Band::Bad => Role::Bad,
            Band::Acceptable => Role::Acceptable,
            Band::Good => Role::Good,
        };
        span(role, self.name())
    }
}

pub fn entered_mark(entered: bool) -> Option<Span> {
    entered.then(|| aside(" (entered)"))
}

/// What a problem is locked to, and the die that rolled it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BriefLock {
    pub band: Band,
    pub die: Preparation,
}

impl BriefLock {
    pub fn of(reader: Reader, problem: ProblemId) -> Option<Self> {
        reader.lock(problem).map(|lock| Self { band: lock.attempt.band, die: lock.attempt.die })
    }

    pub fn in_words(lock: Option<Self>) -> String {
        match lock {
            Some(Self { band, die }) => format!("locked {} on a {die}", band.name()),
            None => "not rolled yet".into(),
        }
    }
}

/// How an attempt at a problem stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttemptResult {
    pub die: Preparation,
    /// The throw that counts. A repeated lock has none.
    pub throw: Option<Throw>,
    pub band: Band,
    /// The GM chose the band.
    pub is_overruled: bool,
}

impl AttemptResult {
    pub fn of(attempt: &Attempt) -> Self {
        Self {
            die: attempt.die,
            throw: attempt.throws.last().copied(),
            band: attempt.band,
            is_overruled: attempt.overruled,
        }
    }

    /// `d6: 5, acceptable`, or `locked, bad`.
    pub fn text(self) -> Line {
        let Some(throw) = self.throw else {
            let locked = if self.is_overruled { "locked, but ruled " } else { "locked, " };
            return words![locked, self.band.span()];
        };
        let die = span(Role::Die, format!("{}: {}", self.die, throw.value));
        words![die, if self.is_overruled { ", ruled " } else { ", " }, self.band.span()]
    }

    /// The same, saying so if the die was a real one.
    pub fn text_as_thrown(self) -> Line {
        words![self.text(), entered_mark(self.throw.is_some_and(|throw| throw.entered))]
    }
}

/// What was brought to an attempt, who helped, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttemptStory {
    pub preparation: String,
    pub helpers: Vec<Mention>,
    /// What else its lock relies on.
    pub needs: Vec<Mention>,
    pub traits_spent: Vec<String>,
    pub outcome: String,
}

impl AttemptStory {
    pub fn of(reader: Reader, attempt: &Attempt) -> Self {
        let mut needs = Vec::new();
        if attempt.was_rolled() {
            let others = attempt.needs.iter().filter(|need| !attempt.helpers.contains(need));
            needs.extend(others.map(|need| Mention::of(reader, *need)));
        }
        Self {
            preparation: attempt.preparation.clone(),
            helpers: Mention::of_each(reader, &attempt.helpers),
            needs,
            traits_spent: attempt.traits.clone(),
            outcome: attempt.outcome.clone(),
        }
    }

    /// `a rope; helped by Luc; spent brave`, if there is anything to tell.
    pub fn text(&self) -> Option<String> {
        let mut parts = vec![
            self.preparation.clone(),
            labelled("helped by", self.helpers.iter().map(|helper| &helper.name)),
            labelled("needs", self.needs.iter().map(|need| &need.name)),
            labelled("spent", self.traits_spent.iter()),
            self.outcome.clone(),
        ];
        parts.retain(|part| !part.is_empty());
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

/// `LABEL a, b`, or nothing where there are no items.
fn labelled<'a>(label: &str, items: impl Iterator<Item = &'a String>) -> String {
    let items = Vec::from_iter(items.map(String::as_str)).join(", ");
    if items.is_empty() { items } else { format!("{label} {items}") }
}

#[ext(AttemptWords)]
pub impl Attempt {
    fn result(&self) -> Line {
        AttemptResult::of(self).text()
    }

    fn story(&self, reader: Reader) -> String {
        AttemptStory::of(reader, self).text().unwrap_or_default()
    }
}

/// What a problem has been posed with, beside its name and its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemTerms {
    /// The name of a `ProblemKind`, or nothing.
    pub kind: String,
    pub after: Option<ProblemMention>,
    pub against: Option<Mention>,
    pub at: Option<Mention>,
    pub least: Option<Preparation>,
    pub most: Option<Preparation>,
    /// Those that were folded into it, under their own names.
    pub same_as: Vec<ProblemMention>,
}

impl ProblemTerms {
    pub fn of(reader: Reader, problem: &Problem) -> Self {
        let under_its_own_name = |id: &ProblemId| {
            let folded = reader.get::<Problem>(*id, ())?;
            Some(ProblemMention { id: *id, name: folded.name.clone() })
        };
        Self {
            kind: problem.kind.clone(),
            after: problem.after.map(|earlier| ProblemMention::of(reader, earlier)),
            against: problem.against.map(|card| Mention::of(reader, card)),
            at: problem.at.map(|place| Mention::of(reader, place)),
            least: problem.least,
            most: problem.most,
            same_as: problem.folded.iter().filter_map(under_its_own_name).collect(),
        }
    }

    /// `logistics; at Mill; at least a d6`, if it has any terms.
    pub fn text(&self) -> Option<String> {
        let terms = [
            (!self.kind.is_empty()).then(|| self.kind.replace('-', " ")),
            self.after.as_ref().map(|earlier| format!("after {}", earlier.name)),
            self.against.as_ref().map(|card| format!("against {}", card.name)),
            self.at.as_ref().map(|place| format!("at {}", place.name)),
            self.least.map(|die| format!("at least a {die}")),
            self.most.map(|die| format!("at most a {die}")),
        ];
        let aliases = self.same_as.iter().map(|other| format!("the same as {}", other.name));
        let terms: Vec<String> = terms.into_iter().flatten().chain(aliases).collect();
        (!terms.is_empty()).then(|| terms.join("; "))
    }
}

#[ext(ProblemNotes)]
pub impl Problem {
    fn notes(&self, reader: Reader) -> Option<String> {
        ProblemTerms::of(reader, self).text()
    }
}

/// One choice for somebody who meets a problem.
pub struct WayToFace {
    pub label: String,
    /// The subject for `face`.
    pub subject: String,
    /// The die that it names, unless it takes the lock's or the one at hand.
    pub die: Option<Preparation>,
}

impl WayToFace {
    fn rolling(called: &str, die: Preparation) -> Self {
        Self {
            label: format!("roll {} ({die})", die.name()),
            subject: format!("{called} {die}").trim_start().into(),
            die: Some(die),
        }
    }

    fn with_no_die(called: &str, label: String) -> Self {
        Self { label, subject: called.into(), die: None }
    }
}

#[ext(ProblemWords)]
pub impl<'a> Reader<'a> {
    fn problem_name(self, id: ProblemId) -> &'a str {
        self.get::<Problem>(self.same_problem(id), ()).map_or("a problem", |problem| &problem.name)
    }

    fn lock_in_brief(self, problem: ProblemId) -> String {
        BriefLock::in_words(BriefLock::of(self, problem))
    }

    /// Each roll of a problem, and each time that somebody had more to say about it.
    fn lock_history(self, problem: ProblemId) -> Vec<Line> {
        let mut attempts = self.attempts(problem);
        for (iteration, attempt) in attempts.clone() {
            attempts.extend(attempt.repeats.iter().map(|repeat| (iteration, repeat)));
        }
        attempts.sort_by_key(|(iteration, attempt)| (*iteration, attempt.order));
        attempts.retain(|(_, attempt)| {
            attempt.was_rolled() || attempt.overruled || !attempt.outcome.is_empty()
        });

        let worded = |(iteration, attempt): (Iteration, &Attempt)| {
            words![
                aside(format!("{iteration}  ")),
                self.card_span(attempt.pc),
                "  ",
                attempt.result(),
                AttemptStory::of(self, attempt).text().map(|story| format!("  {story}"))
            ]
        };
        attempts.into_iter().map(worded).collect()
    }

    /// [`Self::ways_to_face`], or any die for a new problem that is `called` so.
    fn ways_to_meet(self, problem: Option<ProblemId>, called: &str) -> Vec<WayToFace> {
        match problem {
            Some(problem) => self.ways_to_face(problem),
            None => Preparation::ALL.iter().map(|die| WayToFace::rolling(called, *die)).collect(),
        }
    }

    /// The lock as it stands, and each die that could change it.
    fn ways_to_face(self, problem: ProblemId) -> Vec<WayToFace> {
        let called = self.problem_name(problem);
        if self.open_roll_of(problem).is_some() {
            return Vec::new();
        }
        if self.is_hard_night() {
            return vec![WayToFace::with_no_die(called, "face it".into())];
        }

        let mut ways = Vec::new();
        let lock = self.lock(problem);
        if let Some(lock) = lock {
            let label = format!("as last time, with no roll: {}", lock.attempt.band.name());
            ways.push(WayToFace::with_no_die(called, label));
        }
        let was_rolled_tonight = lock.is_some_and(|lock| lock.iteration == self.iteration());
        if !was_rolled_tonight {
            let dice = self.open_dice(problem);
            ways.extend(dice.into_iter().map(|die| WayToFace::rolling(called, die)));
        }
        ways
    }
}

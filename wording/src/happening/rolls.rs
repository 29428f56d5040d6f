//! Problems, the rolls against them, and what the table makes of those.

use crate::happening::wording::Wording;
use crate::words::{
    AttemptResult, AttemptStory, BandWords, BeatAccount, DeathAccount, EarnedDie, Lack, MaybeNamed,
    Mention, Occasion, Outline, ProblemMention, ProblemTerms, TimedEvent, after_colon, aside, flat,
    in_doubt, name, span, words,
};
use garou_protocol::{Line, Role, Span};
use garou_rules::model::{Band, CardId, Iteration, Preparation, ProblemId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RollHappening {
    ProblemPosed {
        problem: ProblemMention,
        stakes: String,
        terms: ProblemTerms,
        /// It had been posed already.
        is_amended: bool,
    },
    ProblemsFolded {
        problem: ProblemMention,
        into: ProblemMention,
    },
    ProblemRenamed {
        problem: ProblemMention,
        new_name: String,
    },
    Faced(Box<Encounter>),
    Avoided {
        pc: MaybeNamed,
        problem: ProblemMention,
        iteration: Iteration,
    },
    TraitSpent(Box<Reroll>),
    Kept {
        /// Whose roll it is.
        pc: Option<CardId>,
        problem: ProblemMention,
        band: Band,
    },
    Concluded(Conclusion),
}

impl Wording for RollHappening {
    fn rolled(&self) -> Option<i64> {
        let result = match self {
            Self::Faced(encounter) => match &encounter.resolution {
                Resolution::Rolled { result, .. } => result,
                Resolution::Repeated(_) => return None,
            },
            Self::TraitSpent(reroll) => &reroll.result,
            _ => return None,
        };
        Some(result.throw?.value.into())
    }
    fn text(&self) -> Line {
        match self {
            Self::ProblemPosed { problem, stakes, terms, is_amended } => {
                let action = if *is_amended { "amends the problem " } else { "poses the problem " };
                let terms = terms.text().map(|terms| aside(format!(" ({terms})")));
                words![action, problem, after_colon(stakes), terms]
            }
            Self::ProblemsFolded { problem, into } => {
                words!["rules that ", problem, " is the same problem as ", into]
            }
            Self::ProblemRenamed { problem, new_name } => {
                words!["renames the problem ", problem, " to ", name(new_name)]
            }
            Self::Faced(encounter) => encounter.text(),
            Self::Avoided { pc, problem, .. } => {
                words![pc.as_actor(), "stays away from ", problem, " tonight"]
            }
            Self::TraitSpent(reroll) => reroll.text(),
            Self::Kept { problem, band, .. } => {
                words!["keeps the roll on ", problem, ": ", band.span()]
            }
            Self::Concluded(conclusion) => conclusion.text(),
        }
    }

    fn details(&self) -> Outline {
        match self {
            Self::Faced(encounter) => flat(encounter.details()),
            Self::TraitSpent(reroll) => flat(reroll.task_outcome.iter().map(TaskOutcome::text)),
            Self::Concluded(conclusion) => flat(conclusion.aftermath.iter().map(BeatAccount::text)),
            _ => Outline::new(),
        }
    }
}

/// A PC faces a problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    /// For the GM it may be an NPC, who repeats a lock.
    pub pc: MaybeNamed,
    pub problem: ProblemMention,
    pub against: Option<CardId>,
    pub occasion: Occasion,
    pub resolution: Resolution,
    /// What its lock needs and lacks. With any, it is in doubt.
    pub lacks: Vec<Lack>,
    /// The event that winning it stops from now on.
    pub stops: Option<TimedEvent>,
    pub echoes: Vec<Echo>,
    /// Whom its lock has killed, hurt or moved again.
    pub aftermath: Vec<BeatAccount>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resolution {
    Rolled {
        story: AttemptStory,
        result: AttemptResult,
        /// On a hard night.
        earned: Option<EarnedDie>,
        task_outcome: Option<TaskOutcome>,
    },
    Repeated(RepeatedLock),
}

impl Encounter {
    fn text(&self) -> Line {
        let resolution = match &self.resolution {
            Resolution::Rolled { story, result, .. } => {
                let story = story.text().map(|story| aside(format!(" ({story})")));
                words![story, "  ", result.text_as_thrown()]
            }
            Resolution::Repeated(lock) => words![": ", lock.text()],
        };
        words![self.pc.as_actor(), "faces ", &self.problem, resolution]
    }

    fn details(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        match &self.resolution {
            Resolution::Rolled { earned, task_outcome, .. } => {
                lines.extend(earned.iter().map(|earned| words![aside(earned.text())]));
                lines.extend(task_outcome.iter().map(TaskOutcome::text));
            }
            Resolution::Repeated(lock) => {
                lines.extend(lock.story.text().map(|story| words![aside(story)]));
                lines.extend(lock.less_prepared_warning());
            }
        }

        if !self.lacks.is_empty() {
            let until = aside(" It saves nobody until the GM rules on its outcome.");
            lines.push(words!["The lock is ", in_doubt(&self.lacks), until]);
        }
        if let Some(event) = &self.stops {
            let lead = aside(format!("A win stops, at {}: ", event.time));
            lines.push(words![lead, event.title.text()]);
        }
        lines.extend(self.echoes.iter().map(Echo::text));
        lines.extend(self.aftermath.iter().map(BeatAccount::text));
        lines
    }
}

/// A problem goes as it went before, with no dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepeatedLock {
    pub band: Band,
    /// The die of the roll that set it, and that roll's iteration and story.
    pub die: Preparation,
    pub set_in: Iteration,
    pub story: AttemptStory,
    /// The die that was brought this time.
    pub brought: Preparation,
    /// What the GM ruled instead, for tonight.
    pub ruled: Option<Band>,
}

impl RepeatedLock {
    fn text(&self) -> Line {
        let set_by = aside(format!(" ({} in {})", self.die, self.set_in));
        let ruled = self.ruled.map(|band| words![", but ruled ", band.span(), " for tonight"]);
        words!["locked, ", self.band.span(), set_by, ruled]
    }

    pub fn less_prepared_warning(&self) -> Option<Line> {
        if self.brought >= self.die {
            return None;
        }
        let warning = format!(
            "This is less prepared than the {} that set the lock. The GM lets it stand, or rules another outcome for tonight.",
            self.die
        );
        Some(words![span(Role::Warning, warning)])
    }
}

/// What the pack's task says of the band that was rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TaskOutcome {
    /// The table may word it otherwise.
    Suggested { words: String },
    /// On a hard night it holds, unless a trait changes the roll.
    Binding { words: String, is_fatal: bool },
}

impl TaskOutcome {
    fn text(&self) -> Line {
        match self {
            Self::Suggested { words } => words![aside("Suggested: "), words],
            Self::Binding { words, is_fatal } => {
                let warning = is_fatal
                    .then(|| span(Role::Warning, " That is death, unless a trait changes it."));
                words![aside("As it stands: "), words, ".", warning]
            }
        }
    }
}

/// An earlier death that an encounter brings to mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Echo {
    MonstersFirstDeath { monster: Mention, death: DeathAccount },
    DiedOfThisFoe { pc: Mention, death: DeathAccount },
    DiedHere { pc: Mention, death: DeathAccount },
}

impl Echo {
    pub fn text(&self) -> Line {
        let irony = || span(Role::Warning, "Irony: ");
        match self {
            Self::MonstersFirstDeath { monster, death } => {
                words![monster, "'s first death: ", death.text()]
            }
            Self::DiedOfThisFoe { pc, death } => {
                words![irony(), pc, " died like this before: ", death.text()]
            }
            Self::DiedHere { pc, death } => {
                words![irony(), pc, " died here before: ", death.text()]
            }
        }
    }
}

/// A trait is spent, and the die is thrown again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reroll {
    pub holder: MaybeNamed,
    pub trait_name: String,
    /// Whose roll it is, if not the holder's.
    pub lent_to: Option<Mention>,
    pub why: String,
    pub problem: Option<ProblemId>,
    pub occasion: Occasion,
    pub result: AttemptResult,
    pub task_outcome: Option<TaskOutcome>,
}

impl Reroll {
    fn text(&self) -> Line {
        let action = match &self.lent_to {
            None => words!["spends ", name(&self.trait_name)],
            Some(roller) => words!["lends ", name(&self.trait_name), " to ", roller],
        };
        let result = self.result.text_as_thrown();
        words![self.holder.as_actor(), action, after_colon(&self.why), "  ", result]
    }
}

/// Somebody says what a roll or a lock meant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conclusion {
    /// Whose roll it is.
    pub pc: Option<CardId>,
    pub problem: ProblemMention,
    /// As it stood before this.
    pub band: Band,
    pub verdict: BandVerdict,
    pub words: String,
    /// Whom it has killed, hurt or moved.
    pub aftermath: Vec<BeatAccount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BandVerdict {
    /// It is put in somebody's own words.
    Told,
    /// It is put in its task's words.
    AsUsual,
    /// The GM lets it stand, and adds nothing.
    Upheld,
    /// The die stays on record.
    RollOverruled { to: Band },
    /// For this iteration only.
    LockOverruled { to: Band },
}

impl Conclusion {
    fn text(&self) -> Line {
        let Self { problem, band, .. } = self;
        let overrules = |to: Band, reach: Span| {
            words!["overrules ", problem, " from ", band.span(), " to ", to.span(), reach]
        };
        let action = match self.verdict {
            BandVerdict::Told | BandVerdict::AsUsual => {
                words!["tells how ", problem, " ends (", band.span(), ")"]
            }
            BandVerdict::Upheld => words!["rules that ", problem, " stands as ", band.span()],
            BandVerdict::RollOverruled { to } => overrules(to, aside(" (the die stays on record)")),
            BandVerdict::LockOverruled { to } => overrules(to, aside(" (for tonight only)")),
        };
        words![action, after_colon(&self.words)]
    }
}

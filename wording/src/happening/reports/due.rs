//! The events and problems that the clock reaches.

use crate::words::{
    BriefLock, EventAftermath, EventTitle, Mention, NamedCondition, ProblemMention, joined, span,
    words,
};
use garou_protocol::{Line, Role};

use serde::{Deserialize, Serialize};

/// An event that has fallen due, or has come to pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReachedEvent {
    pub title: EventTitle,
    /// For the GM: the number of its line behind the screen.
    pub secret_line: Option<u32>,
    pub aftermath: EventAftermath,
    pub has_passed: bool,
    /// The wins that can still stop it.
    pub unless: Vec<NamedCondition>,
    /// A problem whose win would have stopped it, but for something that the lock lacked.
    pub doubted_lock: Option<ProblemMention>,
    /// Somebody whom it names, and who is dead by then.
    pub names_the_dead: Option<Mention>,
}

impl ReachedEvent {
    pub fn text(&self) -> Line {
        let wins = self.unless.iter().map(|win| win.stated(true));
        let unless = (!self.unless.is_empty()).then(|| words![", unless ", joined(wins, " or ")]);
        let doubt = self.doubted_lock.as_ref().map(|problem| {
            words![". The lock on ", problem, " is ", span(Role::Warning, "in doubt")]
        });
        let warning = self
            .names_the_dead
            .as_ref()
            .map(|dead| words![". ", span(Role::Warning, "Warning: "), dead, " is dead by then"]);
        words![self.title.text(), self.aftermath.text_with(self.has_passed, unless), doubt, warning]
    }
}

/// A problem of last night that has been neither faced nor avoided tonight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnfacedProblem {
    pub problem: ProblemMention,
    pub lock: Option<BriefLock>,
}

impl UnfacedProblem {
    pub fn text(&self) -> Line {
        words![&self.problem, ", ", BriefLock::in_words(self.lock)]
    }
}

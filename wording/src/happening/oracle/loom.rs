//! Questions to the Loom, and what follows from its answers.

use crate::happening::wording::Wording;
use crate::words::{
    Mention, Outline, VerdictWords, aside, entered_mark, name, span, twist_name,
    verdict_with_twist, words,
};
use garou_protocol::{Line, Role};
use garou_rules::model::{Iteration, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LoomHappening {
    Answered {
        question: String,
        verdict: Verdict,
        d100: u32,
        /// The d100 was a real die.
        is_entered: bool,
        surge: u32,
        twist: Option<RolledTwist>,
    },
    /// The question had been asked before, so no die was rolled.
    Remembered {
        question: String,
        verdict: Verdict,
        /// The name of the twist, if that still stands.
        twist: Option<String>,
        first_asked: FirstAsked,
        reasons: Vec<String>,
    },
    ReasonAdded {
        /// The start of the question, unless it was the newest.
        to_question: Option<String>,
        /// The card that the reason was written on.
        card: Option<Mention>,
        reason: String,
    },
    TwistDropped {
        twist: String,
        /// What was set up for it in the next scene went too.
        had_set_up: bool,
        /// What the answer is without it.
        verdict: Verdict,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RolledTwist {
    pub d20: u32,
    /// Its name and its meaning are what the pack's table of twists gives for the d20.
    pub name: String,
    pub meaning: String,
    pub is_in_a_sidebar: bool,
}

/// When and where a remembered answer was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstAsked {
    /// There is none at a table with no night.
    pub iteration: Option<Iteration>,
    /// There is none if it was the scene that is running.
    pub scene: Option<Mention>,
    /// Where that scene was set.
    pub place: Option<Mention>,
}

impl FirstAsked {
    /// `Footprints, at The Abbey`, if that was another scene.
    pub fn other_scene(&self) -> Option<String> {
        let scene = &self.scene.as_ref()?.name;
        Some(match &self.place {
            Some(place) => format!("{scene}, at {}", place.name),
            None => scene.clone(),
        })
    }

    /// ` (from iteration 2, Footprints)`, or nothing.
    pub fn in_brackets(&self) -> String {
        let mut parts = Vec::new();
        parts.extend(self.iteration.map(|iteration| iteration.to_string()));
        parts.extend(self.other_scene());
        if parts.is_empty() { String::new() } else { format!(" (from {})", parts.join(", ")) }
    }
}

impl RolledTwist {
    fn lines(&self) -> Vec<Line> {
        let roll = aside(format!(" (d20 {})", self.d20));
        let mut lines = vec![words![name(twist_name(&self.name)), roll, ": ", &self.meaning]];
        if self.is_in_a_sidebar {
            lines.push(words![aside("A sidebar mostly ignores twists.")]);
        }
        lines
    }
}

impl Wording for LoomHappening {
    fn text(&self) -> Line {
        match self {
            Self::Answered { question, verdict, d100, is_entered, surge, .. } => words![
                "asks: ",
                question,
                "  Loom says ",
                span(Role::Die, verdict.said()),
                aside(format!(" (d100 {d100}, surge {surge})")),
                entered_mark(*is_entered)
            ],
            Self::Remembered { question, verdict, twist, first_asked, .. } => words![
                "asks: ",
                question,
                "  The Loom remembers: ",
                verdict_with_twist(*verdict, twist.as_deref()),
                aside(first_asked.in_brackets())
            ],
            Self::ReasonAdded { to_question, card, reason } => {
                let to = to_question.as_ref().map(|question| aside(format!(" to \"{question}\"")));
                let on = card.as_ref().map(|card| words![", on ", card]);
                words!["adds", to, on, ": because ", reason]
            }
            Self::TwistDropped { twist, had_set_up, verdict } => words![
                "drops the twist ",
                name(twist_name(twist)),
                had_set_up.then_some(", and what was set up for it"),
                ". The answer stays ",
                span(Role::Die, verdict.said()),
                "."
            ],
        }
    }

    fn details(&self) -> Outline {
        let mut lines = Vec::new();
        match self {
            Self::Answered { verdict, twist, .. } => {
                lines.extend(verdict.asks().map(|asks| words![aside(asks)]));
                lines.extend(twist.iter().flat_map(RolledTwist::lines));
            }
            Self::Remembered { reasons, .. } => {
                lines.extend(reasons.iter().map(|reason| words![aside("because "), reason]));
            }
            Self::ReasonAdded { .. } | Self::TwistDropped { .. } => {}
        }
        lines.into_iter().map(|line| (0, line)).collect()
    }
}

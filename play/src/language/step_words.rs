//! The words that the steps of a route start with.

use garou_rules::names::fold;

#[derive(Clone, Copy, PartialEq)]
pub enum StepKind {
    Go,
    Take,
    Give,
    Face,
    Wait,
}

impl StepKind {
    pub const ALL: [Self; 5] = [Self::Go, Self::Take, Self::Give, Self::Face, Self::Wait];

    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Go => &["go", "walk", "head", "run"],
            Self::Take => &["take", "get", "fetch", "grab"],
            Self::Give => &["give", "hand", "leave"],
            Self::Face => &["face", "try"],
            Self::Wait => &["wait"],
        }
    }

    /// The word that is taught.
    pub fn word(self) -> &'static str {
        self.words()[0]
    }

    /// A step of this kind, as it is typed.
    pub fn typed_with(self, rest: &str) -> String {
        [self.word(), rest].join(" ")
    }
}

/// What a step starts with, and the rest of it.
pub fn split(step: &str) -> Option<(StepKind, &str)> {
    let step = match step.trim().split_once(' ') {
        Some((first, rest)) if fold(first) == "then" => rest,
        _ => step.trim(),
    };
    let (word, rest) = step.split_once(' ').unwrap_or((step, ""));
    let is_said = |kind: &StepKind| kind.words().iter().any(|own| own.eq_ignore_ascii_case(word));
    let kind = StepKind::ALL.into_iter().find(is_said)?;
    Some((kind, rest.trim()))
}

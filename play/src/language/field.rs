//! The parts of a verb's line.

use garou_rules::model::{Kind, Named, Stage};

/// What a field takes. It drives completion, forms, and the acts that tests generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Text,
    /// The name of something new.
    Name,
    /// A card of one of these kinds, or of any kind when there are none.
    Card(&'static [Kind]),
    Seat,
    Trait,
    /// One that this seat could still spend tonight.
    UnspentTrait,
    Problem,
    ProblemOrThread,
    /// An open item of the plan.
    Fix,
    Time,
    /// A time, or minutes to go on by.
    TimeOrStep,
    Number,
    /// A line's number, as `3` or `s1`.
    Line,
    Dice,
    /// What real dice showed.
    Rolled,
    Choice(&'static [&'static str]),
    Task,
    PromptList,
    Rule,
    /// `north of PLACE`.
    Bearing,
    Verb,
    Conditions,
    /// Those of a route.
    Steps,
}

impl Takes {
    pub const CARD: Self = Self::Card(&[]);
    pub const PC: Self = Self::Card(&[Kind::Pc]);
    pub const PERSON: Self = Self::Card(Kind::PEOPLE);
    pub const PLACE: Self = Self::Card(&[Kind::Place]);
    pub const WOLF: Self = Self::Card(&[Kind::Wolf]);
    pub const THREAD: Self = Self::Card(&[Kind::Thread]);
    pub const YES: Self = Self::Choice(&["yes", "no"]);

    /// Whether it names something that the table already has.
    pub fn is_a_known_name(self) -> bool {
        matches!(self, Self::Card(_) | Self::Problem | Self::Seat | Self::UnspentTrait)
    }

    /// Whether there is nothing to complete it from.
    pub fn is_open_ended(self) -> bool {
        matches!(self, Self::Text | Self::Name | Self::Number | Self::Rolled)
    }

    /// Whether it may run longer than a name.
    pub fn may_be_long(self) -> bool {
        matches!(
            self,
            Self::Text | Self::Dice | Self::Rolled | Self::Fix | Self::Conditions | Self::Steps
        )
    }
}

/// A verb's subject, its text, or one of its keys.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    /// What stands for it in a line of usage.
    pub word: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    pub takes: Takes,
    pub required: bool,
    pub list: bool,
    /// With any of these keys, a required field may be left out.
    pub waived_by: &'static [&'static str],
    /// How a sentence gives this key, as a phrasing.
    pub said: &'static str,
}

impl Field {
    pub const SUBJECT: &'static str = "subject";
    pub const TEXT: &'static str = "text";

    pub const CARD: Self = Self::subject("CARD", "Card", Takes::CARD);
    pub const NAME: Self = Self::subject("NAME", "Name", Takes::Name);
    pub const AS: Self = Self::key("as", "PC", "As which PC", Takes::PC).said("as {as}");
    pub const AT: Self =
        Self::key("at", "PLACE", "Where", Takes::PLACE).said("$at {at} / near|outside {at}");
    pub const TIME: Self = Self::key("time", "HH:MM", "When", Takes::Time)
        .said("at|around|about {time} / at around|about {time}");
    pub const LINE: Self =
        Self::key("line", "N", "Line", Takes::Line).said("['s] line|fact|number {line}");
    pub const STAGE: Self = Self::key("stage", "STAGE", "Stage", Takes::Choice(Stage::NAMES))
        .said("in|at {stage} [stage]");
    pub const ROLLED: Self =
        Self::key("rolled", "N", "Real die", Takes::Rolled).said("[and] [i] roll|get {rolled}");

    pub const fn key(
        name: &'static str,
        word: &'static str,
        label: &'static str,
        takes: Takes,
    ) -> Self {
        Self { name, word, label, takes, required: false, list: false, waived_by: &[], said: "" }
    }

    /// What comes before the colon.
    pub const fn subject(word: &'static str, label: &'static str, takes: Takes) -> Self {
        Self::key(Self::SUBJECT, word, label, takes).required()
    }

    /// What comes after the colon, or the whole of a line with no subject.
    pub const fn object(word: &'static str, label: &'static str, takes: Takes) -> Self {
        Self::key(Self::TEXT, word, label, takes).required()
    }

    pub const fn text(word: &'static str, label: &'static str) -> Self {
        Self::object(word, label, Takes::Text)
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    pub const fn unless_given(self, waived_by: &'static [&'static str]) -> Self {
        Self { waived_by, ..self }
    }

    pub const fn said(self, said: &'static str) -> Self {
        Self { said, ..self }
    }

    pub const fn list(self) -> Self {
        Self { list: true, ..self }
    }

    /// How this key is typed with a value, for advice and usage.
    pub fn typed_with(&self, value: &str) -> String {
        [self.name, "=", value].concat()
    }

    pub fn is_key(&self) -> bool {
        self.name != Self::SUBJECT && self.name != Self::TEXT
    }
}

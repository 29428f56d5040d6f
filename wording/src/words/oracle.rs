//! The Loom, its answers and its scenes, in words.

use crate::words::cards::{CardSpan, CardWords};
use crate::words::lines::{aside, listed, name, span, words};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::model::{Answer, CardId, Named, NextScene, Setting, Stage, Thread, Verdict};
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;

#[ext(StageWords)]
pub impl Stage {
    /// When it is used, and what it does to the answers.
    fn meaning(self) -> &'static str {
        match self {
            Self::Knowledge => "for finding things out; surprises are commonest",
            Self::Conflict => "for when trouble comes; answers are blunter",
            Self::Endings => "for tying things up; surprises are rare",
        }
    }

    /// What questions are for at this stage.
    fn advice(self) -> &'static str {
        match self {
            Self::Knowledge => "ask to find things out",
            Self::Conflict => "ask after trouble",
            Self::Endings => "ask little, and let the PCs act",
        }
    }
}

#[ext(VerdictWords)]
pub impl Verdict {
    fn said(self) -> &'static str {
        match self {
            Self::YesUnexpectedly => "Yes, and unexpectedly",
            Self::YesBut => "Yes, but",
            Self::YesAnd => "Yes, and",
            Self::Yes => "Yes",
            Self::No => "No",
            Self::NoAnd => "No, and",
            Self::NoBut => "No, but",
            Self::NoUnexpectedly => "No, and unexpectedly",
        }
    }

    /// What its "and" or "but" asks of the table.
    fn asks(self) -> Option<&'static str> {
        match self {
            Self::YesAnd => Some("and: say how it is even more so"),
            Self::NoAnd => Some("and: say how it is even further from it"),
            Self::YesBut => Some("but: name the catch"),
            Self::NoBut => Some("but: name what softens it"),
            _ => None,
        }
    }
}

#[ext(AnswerWords)]
pub impl Answer {
    fn standing(&self) -> Line {
        verdict_with_twist(self.standing_verdict(), self.standing_twist())
    }

    fn in_brief(&self) -> Line {
        let because = (!self.because.is_empty())
            .then(|| aside(format!("  because {}", self.because.join("; "))));
        words![&self.question, "  ", self.standing(), because]
    }
}

pub fn verdict_with_twist(verdict: Verdict, twist: Option<&str>) -> Line {
    let twist = twist.map(|twist| words![": ", name(twist_name(twist))]);
    words![span(Role::Die, verdict.said()), twist]
}

pub fn twist_name(stored: &str) -> &str {
    if stored.is_empty() { "A twist" } else { stored }
}

/// A scene's setting, with names in place of its cards.
pub struct SettingNames<'a> {
    pub thread: Option<&'a str>,
    pub stage: Option<Stage>,
    pub at: Option<&'a str>,
    pub with: Vec<&'a str>,
    pub without: Vec<&'a str>,
    pub when: &'a str,
}

impl SettingNames<'_> {
    pub fn worded(&self) -> String {
        let parts = [
            self.thread.map(|thread| format!("on {thread}")),
            self.stage.map(|stage| format!("{} stage", stage.name())),
            self.at.map(|place| format!("at {place}")),
            (!self.with.is_empty()).then(|| format!("with {}", listed(&self.with, "and"))),
            (!self.without.is_empty()).then(|| format!("without {}", listed(&self.without, "and"))),
            (!self.when.is_empty()).then(|| self.when.to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

#[ext(SettingWords)]
pub impl Setting {
    fn worded(&self, reader: Reader) -> String {
        let called = |card: &CardId| reader.card_name(*card);
        let names = SettingNames {
            thread: self.thread.as_ref().map(called),
            stage: self.stage,
            at: self.at.as_ref().map(called),
            with: self.with.iter().map(called).collect(),
            without: self.without.iter().map(called).collect(),
            when: &self.when,
        };
        names.worded()
    }
}

#[ext(NextSceneWords)]
pub impl NextScene {
    fn worded(&self, reader: Reader) -> Option<String> {
        let text = setting_with_notes(&self.setting.worded(reader), &self.notes);
        (!text.is_empty()).then_some(text)
    }
}

/// What is set up for the next scene. It is empty when nothing is.
pub fn setting_with_notes(setting: &str, notes: &[String]) -> String {
    let mut parts = vec![setting];
    parts.extend(notes.iter().map(String::as_str));
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

pub fn thread_line(reader: Reader, thread: CardRef, is_main: bool) -> Line {
    let stage = reader.get::<Thread>(thread.id, ()).map_or(Stage::default(), |thread| thread.stage);
    let standing = if is_main { ", the main thread" } else { "" };
    words![thread.span(), aside(format!("  {} stage{standing}", stage.name()))]
}

/// `3 h 20 min`, rounded up.
pub fn span_of(seconds: u64) -> String {
    match seconds.div_ceil(60) {
        minutes @ ..120 => format!("{minutes} min"),
        minutes if minutes % 60 == 0 => format!("{} h", minutes / 60),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

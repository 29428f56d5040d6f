//! The Loom, its answers and its scenes, in words.

use crate::words::{CardSpan, CardWords, aside, listed, name, span, words};
use easy_ext::ext;
use garou_protocol::{Line, Role};
use garou_rules::model::{Answer, CardId, Named, NextScene, Setting, Stage, Thread, Verdict};
use garou_rules::queries::CardRef;
use garou_rules::table::Reader;

#[ext(StageWords)]
pub impl Stage {
    /// When it is used, and what it does to the answers.
    fn meaning(self) -> &'static str {
        [
            "for finding things out; surprises are commonest",
            "for when trouble comes; answers are blunter",
            "for tying things up; surprises are rare",
        ][self as usize]
    }

    /// What questions are for at this stage.
    fn advice(self) -> &'static str {
        ["ask to find things out", "ask after trouble", "ask little, and let the PCs act"]
            [self as usize]
    }
}

#[ext(VerdictWords)]
pub impl Verdict {
    fn said(self) -> &'static str {
        [
            "Yes, and unexpectedly",
            "Yes, but",
            "Yes, and",
            "Yes",
            "No",
            "No, and",
            "No, but",
            "No, and unexpectedly",
        ][self as usize]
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
        let twist = self.standing_twist().map(|twist| words![": ", name(twist_name(twist))]);
        words![span(Role::Die, self.standing_verdict().said()), twist]
    }

    fn in_brief(&self) -> Line {
        let because = (!self.because.is_empty())
            .then(|| aside(format!("  because {}", self.because.join("; "))));
        words![&self.question, "  ", self.standing(), because]
    }
}

pub fn twist_name(stored: &str) -> &str {
    if stored.is_empty() { "A twist" } else { stored }
}

#[ext(SettingWords)]
pub impl Setting {
    fn worded(&self, reader: Reader) -> String {
        let names =
            |cards: &[CardId]| listed(cards.iter().map(|card| reader.card_name(*card)), "and");
        let parts = [
            self.thread.map(|thread| format!("on {}", reader.card_name(thread))),
            self.stage.map(|stage| format!("{} stage", stage.name())),
            self.at.map(|place| format!("at {}", reader.card_name(place))),
            (!self.with.is_empty()).then(|| format!("with {}", names(&self.with))),
            (!self.without.is_empty()).then(|| format!("without {}", names(&self.without))),
            (!self.when.is_empty()).then(|| self.when.clone()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

#[ext(NextSceneWords)]
pub impl NextScene {
    fn worded(&self, reader: Reader) -> Option<String> {
        let parts = std::iter::once(self.setting.worded(reader))
            .chain(self.notes.iter().cloned())
            .filter(|part| !part.is_empty());
        Some(parts.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
    }
}

pub fn thread_line(reader: Reader, thread: CardRef, is_main: bool) -> Line {
    let stage = reader.get::<Thread>(thread.id, ()).map_or(Stage::default(), |thread| thread.stage);
    words![
        thread.span(),
        aside(format!(
            "  {} stage{}",
            stage.name(),
            if is_main { ", the main thread" } else { "" }
        ))
    ]
}

/// `3 h 20 min`, rounded up.
pub fn span_of(seconds: u64) -> String {
    match seconds.div_ceil(60) {
        minutes @ ..120 => format!("{minutes} min"),
        minutes if minutes % 60 == 0 => format!("{} h", minutes / 60),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

//! Scenes fading in and out, and whose turn it is to set one.

use crate::happening::wording::Wording;
use crate::words::{
    Mention, Outline, SettingNames, after_colon, aside, listed, name, setting_with_notes, words,
};
use garou_protocol::Line;
use garou_rules::model::{CardId, Setting, Stage};
use garou_rules::table::Reader;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SceneHappening {
    FadedIn {
        scene: Mention,
        /// The vignette's act, as the scene's own record names it.
        act: Option<String>,
        setting: SceneSetting,
        /// What had been set up for it.
        notes: Vec<String>,
    },
    Changed {
        scene: Mention,
        setting: SceneSetting,
    },
    NextSetUp {
        setting: SceneSetting,
        note: Option<String>,
    },
    Marked {
        scene: Mention,
        text: String,
    },
    FadedOut {
        scene: Mention,
        /// The seat whose turn is next, where seats take turns.
        next_seat: Option<String>,
    },
    Passed {
        /// The running scene, which went with the turn.
        scene: Option<Mention>,
        to_seat: String,
    },
    TurnsOrdered {
        seats: Vec<String>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SceneSetting {
    pub thread: Option<Mention>,
    pub stage: Option<Stage>,
    pub at: Option<Mention>,
    pub with: Vec<Mention>,
    pub without: Vec<Mention>,
    pub when: String,
}

impl SceneSetting {
    /// `reader` is the sight of whoever will read the entry.
    pub fn of(reader: Reader, setting: &Setting) -> Self {
        let mention = |card: &CardId| Mention::of(reader, *card);
        Self {
            thread: setting.thread.as_ref().map(mention),
            stage: setting.stage,
            at: setting.at.as_ref().map(mention),
            with: setting.with.iter().map(mention).collect(),
            without: setting.without.iter().map(mention).collect(),
            when: setting.when.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn worded(&self) -> String {
        fn called(card: &Mention) -> &str {
            &card.name
        }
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

impl Wording for SceneHappening {
    fn text(&self) -> Line {
        match self {
            Self::FadedIn { scene, act, setting, .. } => {
                let act = act.as_ref().map(|act| aside(format!(" ({act})")));
                words!["fades in on ", scene, act, after_colon(&setting.worded())]
            }
            Self::Changed { scene, setting } => {
                words!["changes ", scene, after_colon(&setting.worded())]
            }
            Self::NextSetUp { setting, note } => {
                let set_up = setting_with_notes(&setting.worded(), note.as_slice());
                words!["sets up the next scene: ", set_up]
            }
            Self::Marked { scene, text } => words!["marks ", scene, ": ", text],
            Self::FadedOut { scene, next_seat } => {
                let next = next_seat
                    .as_ref()
                    .map(|seat| words![". The next scene is ", name(seat), "'s."]);
                words!["fades out on ", scene, next]
            }
            Self::Passed { scene: Some(scene), to_seat } => {
                words!["hands ", scene, " to ", name(to_seat)]
            }
            Self::Passed { scene: None, to_seat } => words!["passes the turn to ", name(to_seat)],
            Self::TurnsOrdered { seats } => words!["sets the turns: ", name(listed(seats, "then"))],
        }
    }

    fn details(&self) -> Outline {
        let Self::FadedIn { notes, .. } = self else { return Outline::new() };
        notes.iter().map(|note| (0, words![aside("Set up: "), note])).collect()
    }
}

//! Threads, scenes, turns and agreements.

use crate::model::{CardId, Iteration, SeatId, Stage, add_new};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fate {
    #[default]
    Active,
    Split,
    Folded,
    Resolved,
    Frayed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thread {
    pub stage: Stage,
    pub fate: Fate,
    /// How it was resolved.
    pub how: String,
    /// The thread that it was split from, and those folded into it.
    pub from: Vec<CardId>,
    /// What it was split or folded into.
    pub into: Vec<CardId>,
    pub scenes: Vec<CardId>,
    /// The NPCs of its scenes.
    pub people: Vec<CardId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    pub thread: Option<CardId>,
    pub stage: Option<Stage>,
    pub at: Option<CardId>,
    pub with: Vec<CardId>,
    /// A PC is in a scene unless it is here.
    pub without: Vec<CardId>,
    pub when: String,
}

impl Setting {
    /// Brings a card into the scene, or keeps it out.
    pub(crate) fn bring(&mut self, card: CardId, is_in: bool) {
        if is_in {
            self.without.retain(|other| *other != card);
            add_new(&mut self.with, [card]);
        } else {
            self.with.retain(|other| *other != card);
            add_new(&mut self.without, [card]);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub number: u32,
    pub setting: Setting,
    pub controller: SeatId,
    pub pc: Option<CardId>,
    /// The vignette's act when it started.
    pub act: String,
    pub iteration: Iteration,
    pub is_sidebar: bool,
    pub is_over: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunningScene {
    pub scene: Option<CardId>,
}

/// What twists and players have set up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NextScene {
    pub setting: Setting,
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_twist: Option<TwistSetUp>,
}

/// What was set up for a twist's sake, and goes if the twist is dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TwistSetUp {
    pub answer: u32,
    pub before: Setting,
    pub after: Setting,
    /// Its place among the notes.
    pub note: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turns {
    /// Seats that are not named follow, in the order that they arrived.
    pub order: Vec<SeatId>,
    /// Anybody may set the first scene.
    pub next: Option<SeatId>,
}

/// Where the seats stand in one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weave {
    pub done: Vec<SeatId>,
    /// Holding back until somebody else has acted.
    pub faded: Option<SeatId>,
    /// Seconds since 1970, so that it falls whether or not the hub is running.
    pub deadline: Option<u64>,
    /// The table has been told that it fell.
    pub announced: bool,
    pub objections: Vec<(SeatId, String)>,
    /// Enemies, and who plays each.
    pub shares: Vec<(CardId, SeatId)>,
    /// Every sidebar of this scene.
    pub sidebars: Vec<CardId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub kind: AgreementKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum AgreementKind {
    Focus,
    Ban,
    Agree,
    Origin,
    Hook,
}

/// Each act's name, and its usual stage.
pub const ACTS: [(&str, Stage); 4] = [
    ("Exposition", Stage::Knowledge),
    ("Rising Action", Stage::Conflict),
    ("Climax", Stage::Endings),
    ("Epilogue", Stage::Endings),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vignette {
    pub theme: String,
    pub chapter: u32,
    /// From 0. There is none between vignettes.
    pub act: Option<usize>,
}

impl Vignette {
    pub fn act(&self) -> Option<&'static str> {
        ACTS.get(self.act?).map(|(name, _)| *name)
    }

    pub fn stage(&self) -> Option<Stage> {
        ACTS.get(self.act?).map(|(_, stage)| *stage)
    }
}

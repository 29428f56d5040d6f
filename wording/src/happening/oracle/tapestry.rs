//! Taking part in a shared scene, and ending it by consent.

use super::scenes::SceneSetting;
use crate::happening::wording::Wording;
use crate::words::{Mention, Outline, after_colon, aside, listed, name, span_of, words};
use garou_protocol::Line;
use serde::{Deserialize, Serialize};

/// A seat is kept as the name that it had at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TapestryHappening {
    BroughtIn {
        pc: Mention,
        scene: Mention,
    },
    KeptOut {
        pc: Mention,
        scene: Mention,
    },
    Faded,
    DoneWithScene {
        scene: Mention,
        holder: String,
        objectors: Vec<String>,
        /// The seats that have yet to say that they are done.
        waiting_for: Vec<String>,
    },
    DeadlineSet {
        scene: Mention,
        minutes: u64,
    },
    DeadlinePassed {
        scene: Mention,
        holder: String,
        objectors: Vec<String>,
    },
    Objected {
        reason: String,
    },
    SidebarOpened {
        sidebar: Mention,
        setting: SceneSetting,
    },
    SidebarEnded {
        sidebar: Mention,
    },
    EnemyShared {
        enemy: Mention,
        to_seat: String,
    },
    Conceded {
        pc: Mention,
        cost: String,
    },
}

fn what_follows_being_done(holder: &str, objectors: &[String], waiting_for: &[String]) -> String {
    if !objectors.is_empty() {
        format!(". It goes on, for the objection of {}.", listed(objectors, "and"))
    } else if !waiting_for.is_empty() {
        format!(". Still to say so: {}.", listed(waiting_for, "and"))
    } else {
        format!(". {holder} may cut.")
    }
}

fn what_follows_the_deadline(holder: &str, objectors: &[String]) -> String {
    if objectors.is_empty() {
        format!(" with no objection. {holder} may cut.")
    } else {
        format!(", but {} objected, so it goes on.", listed(objectors, "and"))
    }
}

impl Wording for TapestryHappening {
    fn text(&self) -> Line {
        match self {
            Self::BroughtIn { pc, scene } => words!["brings ", pc, " into ", scene],
            Self::KeptOut { pc, scene } => words!["keeps ", pc, " out of ", scene],
            Self::Faded => words!["fades, and waits for the others to react"],
            Self::DoneWithScene { scene, holder, objectors, waiting_for } => {
                let sequel = what_follows_being_done(holder, objectors, waiting_for);
                words!["is done with ", scene, aside(sequel)]
            }
            Self::DeadlineSet { scene, minutes } => {
                let delay = span_of(minutes.saturating_mul(60));
                words!["will cut ", scene, " in ", delay, ", unless somebody objects"]
            }
            Self::DeadlinePassed { scene, holder, objectors } => {
                let sequel = what_follows_the_deadline(holder, objectors);
                words!["The deadline for ", scene, " has passed", sequel]
            }
            Self::Objected { reason } => words!["objects to ending the scene: ", reason],
            Self::SidebarOpened { sidebar, setting } => {
                words!["opens the sidebar ", sidebar, after_colon(&setting.worded())]
            }
            Self::SidebarEnded { sidebar } => words!["ends the sidebar ", sidebar],
            Self::EnemyShared { enemy, to_seat } => {
                let advice = aside(": spread its attacks evenly");
                words!["gives ", enemy, " to ", name(to_seat), " to play", advice]
            }
            Self::Conceded { pc, cost } => words!["offers a concession for ", pc, ": ", cost],
        }
    }

    fn details(&self) -> Outline {
        const SIDEBAR_ADVICE: &str =
            "Keep it to about one post, with no fight and no thread ended. Say when you are done.";
        match self {
            Self::SidebarOpened { .. } => vec![(0, words![aside(SIDEBAR_ADVICE)])],
            _ => Outline::new(),
        }
    }
}

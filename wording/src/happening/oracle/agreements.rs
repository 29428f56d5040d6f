//! The Meeting of Minds, hooks, and the vignette.

use crate::happening::wording::Wording;
use crate::words::{Outline, aside, name, words};
use garou_protocol::Line;
use garou_rules::model::{ACTS, AgreementKind, Named};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AgreementHappening {
    Agreed { kind: AgreementKind, text: String },
    Dropped { kind: AgreementKind, text: String },
    VignetteOpened { chapter: u32, theme: String },
    ActBegan { act: VignetteAct },
    VignetteClosed { chapter: u32, theme: String },
}

/// In the order of [`ACTS`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VignetteAct {
    Exposition,
    RisingAction,
    Climax,
    Epilogue,
}

impl VignetteAct {
    pub const ALL: [Self; ACTS.len()] =
        [Self::Exposition, Self::RisingAction, Self::Climax, Self::Epilogue];

    fn with_purpose(self) -> Line {
        let (title, _) = ACTS[self as usize];
        let purpose = match self {
            Self::Exposition => "get the PCs moving, usually at the knowledge stage",
            Self::RisingAction => {
                "follow the thread nearest the theme into trouble, usually at the conflict stage"
            }
            Self::Climax => "the answer or the showdown, at the conflict or endings stage",
            Self::Epilogue => "what came after, in a few glimpses, if you want it",
        };
        words![name(title), aside(format!(": {purpose}"))]
    }
}

fn action(kind: AgreementKind) -> &'static str {
    match kind {
        AgreementKind::Focus => "asks for",
        AgreementKind::Ban => "bans",
        AgreementKind::Agree => "records the agreement",
        AgreementKind::Origin => "sets the point of origin",
        AgreementKind::Hook => "adds a hook",
    }
}

impl Wording for AgreementHappening {
    fn text(&self) -> Line {
        match self {
            Self::Agreed { kind, text } => words![action(*kind), ": ", text],
            Self::Dropped { kind, text } => words!["drops, from ", kind.name(), ": ", text],
            Self::VignetteOpened { chapter, theme } => {
                words![format!("opens chapter {chapter}, a vignette on: {theme}")]
            }
            Self::ActBegan { act } => words!["moves on to ", act.with_purpose()],
            Self::VignetteClosed { chapter, theme } => {
                words![format!("closes chapter {chapter}: {theme}")]
            }
        }
    }

    fn details(&self) -> Outline {
        match self {
            Self::VignetteOpened { .. } => {
                crate::words::flat([VignetteAct::Exposition.with_purpose()])
            }
            _ => Outline::new(),
        }
    }
}

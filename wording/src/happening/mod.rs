//! What happened, as the log keeps it: a kind, and its ids, times and results. It is worded when it
//! is read, from nothing but itself.
//!
//! **Table files hold these types as they are serialised.** Add variants, and fields with defaults,
//! but never rename or remove one. Keep in a value only what its audience may know, and no text
//! that its words do not show: a retraction finds what to erase by those words.

pub mod cards;
pub mod chance;
pub mod events;
pub mod fates;
pub mod hub;
pub mod mystery;
pub mod night;
pub mod oracle;
pub mod plans;
pub mod reports;
pub mod rolls;
pub mod seats;
pub mod secrets;
mod stored_line;
pub mod talk;
pub mod town;
mod wording;

use garou_protocol::Line;
use serde::{Deserialize, Serialize};
pub use stored_line::StoredLine;
pub use wording::Wording;

/// An entry that is words alone: one from an older table, or one that a retraction has cut into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub text: StoredLine,
}

impl Wording for Words {
    fn text(&self) -> Line {
        self.text.0.clone()
    }
}

/// Declares [`Happening`], with a variant for each subject.
macro_rules! happenings {
    ($($variant:ident($subject:ty),)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Happening {
            $($variant($subject),)*
        }

        impl Happening {
            pub fn wording(&self) -> &dyn Wording {
                match self {
                    $(Self::$variant(happening) => happening,)*
                }
            }
        }

        $(impl From<$subject> for Happening {
            fn from(happening: $subject) -> Self {
                Self::$variant(happening)
            }
        })*
    };
}

happenings! {
    Agreements(oracle::AgreementHappening),
    Cards(cards::CardHappening),
    Chance(chance::ChanceHappening),
    Events(events::EventHappening),
    Fates(fates::FateHappening),
    Hub(hub::HubHappening),
    Loom(oracle::LoomHappening),
    Mystery(mystery::MysteryHappening),
    Night(night::NightHappening),
    Plans(plans::PlanHappening),
    Reports(reports::ReportHappening),
    Rolls(rolls::RollHappening),
    Scenes(oracle::SceneHappening),
    Seats(seats::SeatHappening),
    Secrets(secrets::SecretHappening),
    Talk(talk::TalkHappening),
    Tapestry(oracle::TapestryHappening),
    Threads(oracle::ThreadHappening),
    Town(town::TownHappening),
    Words(Words),
}

impl Default for Happening {
    fn default() -> Self {
        Words::default().into()
    }
}

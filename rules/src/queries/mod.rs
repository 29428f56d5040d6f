//! Questions about a table, each asked of one seat's [`Reader`](crate::table::Reader).
//!
//! They come as one trait for each subject, so a file's imports say what it looks at.

#![allow(
    clippy::wrong_self_convention,
    reason = "these traits are for `Reader` alone, which is `Copy`"
)]

mod aftermath;
mod cards;
mod danger;
mod deduction;
mod engine;
mod events;
mod fates;
mod forecast;
mod hard_night;
mod night;
mod problems;
mod roads;
mod seats;
mod story;

pub(crate) use aftermath::{aftermath_of, casualty_beat};
pub use cards::{CardQueries, CardRef, LORE_CARD, RESEARCH_CARD};
pub use danger::{Danger, DangerQueries, Threat, first_danger, pcs_in_danger, yet_to_face};
pub use deduction::{MysteryQueries, Suspects, answers, ruling_out};
pub use engine::{Assumptions, holds, missing, obstacle, work_out};
pub(crate) use engine::{Doing, Unfolding};
pub use fates::{FateQueries, NightFates, Score, best_night, others_among};
pub(crate) use fates::{as_a_record, dead_by, tally};
pub use forecast::ForecastQueries;
pub(crate) use forecast::{assuming, foreboding};
pub use hard_night::{Edges, Footing, HardNightQueries};
pub use night::NightQueries;
pub use problems::{Lock, ProblemQueries};
pub use roads::{RoadQueries, Ways};
pub use seats::SeatQueries;
pub(crate) use story::first_present;
pub use story::{SceneQueries, ThreadQueries, TurnQueries};

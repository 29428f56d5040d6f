//! Questions about a table, each asked of one seat's [`Reader`](crate::table::Reader).
//!
//! They come as one trait for each subject, so a file's imports say what it looks at.

#![allow(
    clippy::wrong_self_convention,
    reason = "these traits are for `Reader` alone, which is `Copy`"
)]

mod cards;
mod deduction;
mod engine;
mod fates;
mod hard_night;
mod night;
mod problems;
mod roads;
mod seats;
mod story;

pub use cards::{CardQueries, CardRef, LORE_CARD, RESEARCH_CARD};
pub use deduction::{MysteryQueries, Suspects, answers, ruling_out};
pub(crate) use engine::Unfolding;
pub use engine::{Assumptions, holds, missing, obstacle, work_out};
pub use fates::{FateQueries, NightFates, best_night};
pub(crate) use fates::{as_a_record, assuming, dead_by};
pub use hard_night::{Edges, HardNightQueries};
pub use night::NightQueries;
pub use problems::{Lock, ProblemQueries};
pub use roads::{RoadQueries, Ways};
pub use seats::SeatQueries;
pub(crate) use story::first_present;
pub use story::{SceneQueries, ThreadQueries, TurnQueries};

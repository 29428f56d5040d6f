//! Loop Garou's verbs.

mod actor;
mod aftermath;
pub mod attack;
pub mod clock;
pub mod dawn;
mod echoes;
pub mod facing;
pub mod facing_what;
pub mod fates;
pub mod hard_night;
pub mod lore;
mod montage;
pub mod mystery;
pub mod overviews;
mod plain_words;
pub mod plan;
pub mod possibilities;
pub mod problems;
mod recurring;
pub mod repeating;
pub mod rerolls;
pub mod routes;
mod suggesting;
pub mod turning;
pub mod walking;
pub mod whereabouts;

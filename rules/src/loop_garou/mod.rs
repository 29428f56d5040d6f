//! Loop Garou, by Ben Wright: the night, its problems, and what the table remembers of them.

pub mod attack;
pub(crate) mod beats;
pub mod clock;
pub mod facing;
pub mod fates;
pub mod hard_night;
pub(crate) mod locks;
pub mod lore;
pub mod plan;
pub mod possibilities;
pub mod problems;
pub mod recurring;
pub mod repeating;
pub mod replaying;
pub mod rerolls;
pub mod routes;
mod said;
pub mod sparing;
pub mod walking;
pub mod whereabouts;

//! Loop Garou, by Ben Wright: the night, its problems, and what the table remembers of them.

pub mod clock;
pub mod due;
pub mod facing;
pub mod fates;
pub mod locks;
pub mod lore;
pub mod map;
pub mod odds;
pub mod plan;
pub mod possibilities;
pub mod problems;
pub mod recap;
pub mod repeating;
pub mod rerolls;
pub mod timeline;
pub mod whereabouts;

pub use clock::{Clock, Hours, Iteration, Night, Time};
pub use fates::{Death, Harm};
pub use locks::{Attempt, Band, Preparation};
pub use map::{Bearing, Direction};
pub use plan::Fix;
pub use possibilities::Possibility;
pub use problems::{Problem, ProblemId};
pub use rerolls::{LastFaced, Spent};
pub use timeline::{Beat, Happened};
pub use whereabouts::Whereabouts;

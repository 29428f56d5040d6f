//! Running the PCs' routes through a night. A rehearsal and the real thing share one schedule, so
//! they cannot disagree.

mod closing;
mod lived;
mod progress;
mod recollection;
mod rehearsal;
mod schedule;
mod scheduler;
mod stepping;

pub(crate) use closing::close_the_night;
pub use recollection::{Recollection, Venue};
pub use rehearsal::{NightAhead, Rehearsal, RollForecast};
pub(crate) use schedule::Turn;
pub use schedule::{Caution, Lane, Outlook, Schedule, Scheduled, StepError, fingerprint};

//! Running the PCs' routes through a night. A rehearsal and the real thing share one schedule, so
//! they cannot disagree.

mod closing;
mod lived;
mod rehearsal;
mod schedule;
mod scheduler;

pub(crate) use closing::close_the_night;
pub use lived::{Recollection, Venue};
pub use rehearsal::{NightAhead, Rehearsal, RollForecast};
pub use schedule::{Caution, Lane, Outlook, Schedule, Scheduled, StepError, fingerprint};

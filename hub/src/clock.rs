//! The wall clock. Everything else is handed the time.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

pub fn now() -> u64 {
    since_1970().as_secs()
}

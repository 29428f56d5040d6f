//! How quickly a long answer may go out. Whatever the link cannot carry yet would wait in the
//! system's buffers, with the table's news behind it. So each part is followed by a WebSocket
//! ping, and only as many are under way as keep the pongs prompt.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How much later than the quickest a pong may be.
const SLACK: Duration = Duration::from_millis(150);
const MOST_UNDER_WAY: usize = 64;

struct SentPart {
    number: u64,
    at: Instant,
}

#[derive(Default)]
pub struct Pace {
    under_way: VecDeque<SentPart>,
    count: u64,
    /// How many may be under way beside the first.
    extra: usize,
    quickest: Option<Duration>,
}

impl Pace {
    pub fn has_room(&self) -> bool {
        self.under_way.len() <= self.extra
    }

    /// Returns the number for its ping.
    pub fn part_sent(&mut self) -> u64 {
        self.count += 1;
        self.under_way.push_back(SentPart { number: self.count, at: Instant::now() });
        self.count
    }

    /// A client may answer only the latest of several pings.
    pub fn heard(&mut self, number: u64) {
        while let Some(part) = self.under_way.pop_front_if(|part| part.number <= number) {
            let taken = part.at.elapsed();
            let quickest = self.quickest.map_or(taken, |best| best.min(taken));
            self.quickest = Some(quickest);
            self.extra = if taken < quickest + SLACK {
                MOST_UNDER_WAY.min(self.extra + 1)
            } else {
                self.extra.saturating_sub(1)
            };
        }
    }
}

//! Words for counters and random tables.

use garou_rules::chance::ranges::RangeFlaw;
use garou_rules::model::{Count, Iteration};

/// `hp 2/5`.
pub fn count_in_words(count: &Count, tonight: Iteration) -> String {
    format!(
        "{} {}{}",
        count.name,
        count.value_in(tonight),
        count.max.map(|max| format!("/{max}")).unwrap_or_default()
    )
}

pub fn bad_ranges(flaw: RangeFlaw) -> String {
    match flaw {
        RangeFlaw::Gap(number) => {
            format!("no item has the number {number}. Close the gap in its ranges.")
        }
        RangeFlaw::Overlap(number) => {
            format!("two items have the number {number}. Make its ranges meet without overlapping.")
        }
        RangeFlaw::Backwards(number) => {
            format!("the range from {number} runs backwards. Put its lower number first.")
        }
    }
}

//! Words for counters and random tables.

use crate::words::phrase::Phrase;
use crate::words::refusals::Refusal;
use garou_rules::chance::ranges::RangeFlaw;
use garou_rules::model::{Count, Iteration};

/// `1 line`, or `3 lines`.
pub fn counted(count: usize, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}

/// `hp 2/5`.
pub fn count_in_words(count: &Count, tonight: Iteration) -> String {
    counter_reading(&count.name, count.value_in(tonight), count.max)
}

/// `hp 2/5`, or `hp 2` for a counter with no maximum.
pub fn counter_reading(counter: &str, value: i64, max: Option<i64>) -> String {
    match max {
        Some(max) => format!("{counter} {value}/{max}"),
        None => format!("{counter} {value}"),
    }
}

/// For a flaw in a file. It reads on from where the flaw is.
pub fn bad_ranges(flaw: RangeFlaw) -> Refusal {
    range_refusal("", flaw)
}

/// `list` is what the refusal calls the list that has the flaw.
pub fn bad_ranges_in(list: &str, flaw: RangeFlaw) -> Refusal {
    range_refusal(&format!("In {list}, "), flaw)
}

fn range_refusal(opening: &str, flaw: RangeFlaw) -> Refusal {
    let because = |cause: &str| Refusal::new(format!("{opening}{cause}"));
    match flaw {
        RangeFlaw::Gap(number) => because(&format!("no item has the number {number}."))
            .remedy("Close the gap in its ranges."),
        RangeFlaw::Overlap(number) => because(&format!("two items have the number {number}."))
            .remedy("Make its ranges meet without overlapping."),
        RangeFlaw::Unnumbered(place) => {
            because(&format!("item {place} has no number, though others have."))
                .remedy("Give every item its range.")
        }
        RangeFlaw::DiceUnknown => because("the ranges do not tell which dice are rolled.")
            .remedy(Phrase::either("Name them, as with dice=2d6.", "Name them.")),
        RangeFlaw::BadDice => {
            because("the dice cannot be read.").remedy("Write one sum, such as 2d6 or d8+d12.")
        }
        RangeFlaw::OutOfReach => {
            because("the dice can roll none of the items.").remedy("Check the dice and the ranges.")
        }
        RangeFlaw::BadWeight(place) => {
            because(&format!("item {place} has a weight that cannot be used."))
                .remedy("Weights go up to ^10000, and not with ranges.")
        }
        RangeFlaw::TooTangledForADeck => because("the dice are too involved for a deck.")
            .remedy("Use plain dice, or make it a list."),
        RangeFlaw::Backwards(number) => {
            because(&format!("the range from {number} runs backwards."))
                .remedy("Put its lower number first.")
        }
    }
}

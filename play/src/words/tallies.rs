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
        RangeFlaw::Unnumbered(place) => {
            format!("item {place} has no number, though others have. Give every item its range.")
        }
        RangeFlaw::DiceUnknown => {
            "the ranges do not tell which dice are rolled. Name them, as with dice=2d6.".into()
        }
        RangeFlaw::BadDice => {
            "the dice cannot be read. Write one sum, such as 2d6 or d8+d12.".into()
        }
        RangeFlaw::OutOfReach => {
            "the dice can roll none of the items. Check the dice and the ranges.".into()
        }
        RangeFlaw::BadWeight(place) => {
            format!(
                "item {place} has a weight that cannot be used. Weights go up to ^10000, and not with ranges."
            )
        }
        RangeFlaw::TooTangledForADeck => {
            "the dice are too involved for a deck. Use plain dice, or make it a list.".into()
        }
        RangeFlaw::Backwards(number) => {
            format!("the range from {number} runs backwards. Put its lower number first.")
        }
    }
}

//! Rolls of plain dice, draws from lists, and counters.

mod dice;

use crate::happening::wording::Wording;
use crate::words::{Mention, aside, counter_reading, entered_mark, name, span, words};
pub use dice::{DiceReading, FaceTest, RolledSum};
use garou_protocol::{Line, Role};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChanceHappening {
    Rolled {
        /// In dice notation, such as `2d6+1`.
        dice: String,
        readings: Vec<DiceReading>,
        label: Option<String>,
        sums: Vec<RolledSum>,
        /// The sums are in pairs, one against the other.
        is_opposed: bool,
        /// They were real dice.
        is_entered: bool,
    },
    Drew {
        list: String,
        /// What the list's own dice came to.
        total: Option<i64>,
        /// They were real dice.
        is_entered: bool,
        /// There is none where no item has that total.
        item: Option<String>,
        is_last_of_the_deck: bool,
        /// The open question that it answers.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        question: Option<String>,
    },
    ListMade {
        list: Mention,
        is_deck: bool,
        item_count: usize,
        /// What it is rolled on, in dice notation.
        dice: Option<String>,
    },
    Counted {
        card: Mention,
        counter: String,
        value: i64,
        max: Option<i64>,
        /// There is none for a new counter.
        before: Option<i64>,
    },
}

fn readings_aside(readings: &[DiceReading]) -> Line {
    if readings.is_empty() {
        return Line::new();
    }
    let readings: Vec<String> = readings.iter().map(DiceReading::to_string).collect();
    words![aside(format!(" ({})", readings.join("; ")))]
}

fn totals(sums: &[RolledSum], is_opposed: bool) -> Line {
    let mut line = Line::new();
    for (index, sum) in sums.iter().enumerate() {
        let joint = match index {
            0 => "",
            _ if is_opposed && index % 2 == 1 => " vs ",
            _ => "; ",
        };
        line = words![line, joint, sum.working(), " ", span(Role::Die, format!("= {}", sum.total))];
    }
    line
}

impl Wording for ChanceHappening {
    fn rolled(&self) -> Option<i64> {
        let Self::Rolled { sums, .. } = self else { return None };
        Some(sums.last()?.total)
    }
    fn text(&self) -> Line {
        match self {
            Self::Rolled { dice, readings, label, sums, is_opposed, is_entered } => words![
                "rolls ",
                name(dice),
                readings_aside(readings),
                label.as_ref().map(|label| format!(" for {label}")),
                entered_mark(*is_entered),
                ": ",
                totals(sums, *is_opposed)
            ],
            Self::Drew { list, total, is_entered, item, is_last_of_the_deck, question } => {
                let asks = question.as_ref().map(|question| words!["asks: ", question, "  and "]);
                let total = total.map(|total| aside(format!(" ({total})")));
                let item = match item {
                    Some(item) => words![item],
                    None => words![aside("no item has that number")],
                };
                let shuffle = is_last_of_the_deck
                    .then(|| aside("  That was the last, so the deck is shuffled."));
                words![
                    asks,
                    "draws from ",
                    list,
                    total,
                    entered_mark(*is_entered),
                    ": ",
                    item,
                    shuffle
                ]
            }
            Self::ListMade { list, is_deck, item_count, dice } => words![
                if *is_deck { "makes the deck " } else { "makes the list " },
                list,
                format!(", of {item_count}"),
                dice.as_ref().map(|dice| aside(format!(", rolled on {dice}")))
            ],
            Self::Counted { card, counter, value, max, before } => {
                let reading = name(counter_reading(counter, *value, *max));
                let before = before.map(|before| aside(format!(" (was {before})")));
                words!["counts on ", card, ": ", reading, before]
            }
        }
    }
}

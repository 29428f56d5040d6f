//! Changes to who sits at the table, to what they hold, and to the house rules.

use crate::happening::wording::Wording;
use crate::words::{Mention, RuleWords, aside, name, words};
use garou_protocol::Line;
use garou_rules::model::{Named, Rule};
use serde::{Deserialize, Serialize};

/// A seat is kept as the name that it had at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeatHappening {
    Admitted {
        seat: String,
    },
    Kicked {
        seat: String,
    },
    Renamed {
        new_name: String,
    },
    PcHandedOn {
        pc: Mention,
        to_seat: String,
    },
    ScreenPassed {
        to_seat: String,
    },
    RuleSwitchedOn {
        rule: Rule,
        /// The pack's word for a monster, where the rule is about them.
        monster_word: Option<String>,
    },
    RuleSwitchedOff {
        rule: Rule,
    },
    TableNamed {
        title: String,
    },
}

impl Wording for SeatHappening {
    fn text(&self) -> Line {
        match self {
            Self::Admitted { seat } => words!["admits ", name(seat), " back to their seat"],
            Self::Kicked { seat } => words!["removes ", name(seat), " from the table"],
            Self::Renamed { new_name } => words!["is now called ", name(new_name)],
            Self::PcHandedOn { pc, to_seat } => words!["hands ", pc, " to ", name(to_seat)],
            Self::ScreenPassed { to_seat } => {
                words!["passes the screen to ", name(to_seat), ", who is now the GM"]
            }
            Self::RuleSwitchedOn { rule, monster_word } => {
                let monster_word = monster_word.as_deref().unwrap_or_default();
                let about = rule.about().replace("{monster}", monster_word);
                words!["switches ", name(rule.name()), " on", aside(format!(": {about}"))]
            }
            Self::TableNamed { title } => words!["names the table ", name(title)],
            Self::RuleSwitchedOff { rule } => words!["switches ", name(rule.name()), " off"],
        }
    }
}

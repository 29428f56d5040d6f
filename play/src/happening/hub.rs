//! What the hub itself does: laying the table, seating people, and taking acts back.

use crate::happening::mention::Mention;
use crate::happening::wording::Wording;
use crate::words::{aside, listed, name, span, words};
use garou_protocol::{Line, Role};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HubHappening {
    TableLaid {
        title: String,
    },
    /// A paragraph of a pack's opening or briefing.
    PackTold {
        paragraph: String,
    },
    /// A pack left the choice to the dice.
    IdentityChosen {
        monster: Mention,
        person: Mention,
    },
    /// Each of the monsters is one of the people, and the answer is sealed.
    IdentitiesDealt {
        monsters: Vec<Mention>,
        people: Vec<Mention>,
        are_named_at_once: bool,
    },
    SeatTaken {
        seat: String,
    },
    TookBack {
        /// The start of the entry that was taken back.
        quote: String,
    },
    Retracted {
        /// The seat whose act it was, if that is another's.
        of_seat: Option<String>,
    },
    /// The hub's own notice, such as that the table has gone back to a backup.
    Warned {
        warning: String,
    },
}

impl Wording for HubHappening {
    fn text(&self) -> Line {
        match self {
            Self::TableLaid { title } => words!["The table is laid: ", name(title)],
            Self::PackTold { paragraph } => words![paragraph],
            Self::IdentityChosen { monster, person } => {
                words!["At this table, ", monster, " is ", person]
            }
            Self::IdentitiesDealt { monsters, people, are_named_at_once } => {
                let names =
                    |cards: &[Mention], last| listed(cards.iter().map(|card| &card.name), last);
                let subject = match &monsters[..] {
                    [only] => words![only, " is "],
                    _ => words![name(names(monsters, "and")), " are each "],
                };
                let until = if *are_named_at_once {
                    "name them all at once"
                } else {
                    "suspect the right one"
                };
                words![
                    subject,
                    names(people, "or"),
                    ". The answer is sealed, until you ",
                    until,
                    "."
                ]
            }
            Self::SeatTaken { seat } => words![name(seat), " takes a seat."],
            Self::TookBack { quote } => words!["takes back: ", aside(quote)],
            Self::Retracted { of_seat } => {
                words!["retracts something", of_seat.as_ref().map(|seat| format!(" of {seat}'s"))]
            }
            Self::Warned { warning } => words![span(Role::Warning, warning)],
        }
    }
}

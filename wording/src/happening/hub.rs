//! What the hub itself does: laying the table, seating people, and taking acts back.

use crate::happening::wording::Wording;
use crate::words::{Mention, aside, listed, name, span, words};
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
    /// Another program wrote over the table's file, and it was saved anew from memory.
    FileOverwritten,
    /// Nothing shows that there is a later file, but there may be.
    OpenedFromCopy,
    /// The table was opened from a backup, or from a copy that is known to be behind.
    WentBack,
    /// A warning that was held back from a public act's answer.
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
                    _ => words![name(names(monsters, "and")), " are each one of "],
                };
                let until = if *are_named_at_once {
                    "name them all at once"
                } else {
                    "suspect the right one"
                };
                words![
                    "By day, ",
                    subject,
                    names(people, "or"),
                    ". Nobody is told which, until you ",
                    until,
                    "."
                ]
            }
            Self::SeatTaken { seat } => words![name(seat), " takes a seat."],
            Self::TookBack { quote } => words!["takes back: ", aside(quote)],
            Self::Retracted { of_seat } => {
                words!["retracts something", of_seat.as_ref().map(|seat| format!(" of {seat}'s"))]
            }
            Self::FileOverwritten => words![span(
                Role::Warning,
                "The table's file was written over. Every card stands, but the log lacks its latest lines, and nothing earlier can be undone."
            )],
            Self::OpenedFromCopy => words![span(
                Role::Warning,
                "The table was opened from a copy, which may lack what was played after the line above."
            )],
            Self::WentBack => words![span(
                Role::Warning,
                "The table went back to an earlier copy. Whatever was played after the line above is not here."
            )],
            Self::Warned { warning } => words![span(Role::Warning, warning)],
        }
    }
}

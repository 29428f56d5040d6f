//! What the monsters are like, and who the table thinks they are.

use crate::happening::wording::Wording;
use crate::words::{Mention, aside, joined, mentions_in_words, span, words};
use garou_protocol::{Line, Role};
use garou_rules::model::Opinion;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MysteryHappening {
    LoreLaidOut {
        /// The name of a `LoreWay`, as a pack spells it.
        way: String,
        card: Mention,
        points: usize,
    },
    /// The lore confounds what everybody knows.
    TableWarned {
        /// The pack's word for them.
        monsters: String,
    },
    HistorySettled {
        history: String,
    },
    Researched {
        finding: String,
    },
    Pencilled {
        monster: Mention,
        people: Vec<Mention>,
        /// With none, the mark is rubbed out.
        opinion: Option<Opinion>,
    },
    Accused {
        charges: Vec<Charge>,
        is_right: bool,
    },
}

/// That a monster is a certain person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub monster: Mention,
    pub person: Mention,
}

/// `Torn-Ear is Hugo and Pale is Luc`.
pub fn charges_in_words(charges: &[Charge]) -> Line {
    joined(charges.iter().map(|charge| words![&charge.monster, " is ", &charge.person]), " and ")
}

impl Wording for MysteryHappening {
    fn text(&self) -> Line {
        match self {
            Self::LoreLaidOut { way, card, points } => {
                let points = aside(format!(": {points} points to edit or reveal"));
                words!["lays out the ", way, " lore on ", card, points]
            }
            Self::TableWarned { monsters } => words![format!(
                "warns the table: these {monsters} are not what the old tales say. Expect surprises."
            )],
            Self::HistorySettled { history } => words!["settles recent history: ", history],
            Self::Researched { finding } => words!["learns, for good: ", finding],
            Self::Pencilled { monster, people, opinion } => {
                let people = mentions_in_words(people);
                match opinion {
                    Some(Opinion::No) => words!["pencils that ", monster, " is not ", people],
                    Some(Opinion::Maybe) => words!["pencils that ", monster, " may be ", people],
                    Some(Opinion::Yes) => words!["pencils that ", monster, " is ", people],
                    None => words!["rubs out the mark on ", monster, " and ", people],
                }
            }
            Self::Accused { charges, is_right } => {
                let verdict = if *is_right {
                    words![span(Role::Die, "right"), ". They are unmasked. Now save everybody"]
                } else {
                    words![span(Role::Die, "wrong")]
                };
                words!["says that ", charges_in_words(charges), ": ", verdict]
            }
        }
    }
}

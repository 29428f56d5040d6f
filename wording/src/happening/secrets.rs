//! Secrets being kept, shared, sought and let out.

use crate::happening::wording::Wording;
use crate::words::{EventTitle, Mention, Outline, PackWords, aside, listed, name, span, words};
use garou_protocol::{Line, Role};
use garou_rules::model::Time;
use garou_rules::pack::Pack;
use garou_rules::secrets::disclose::opening::CameOut;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SecretHappening {
    Whispered {
        to_seat: String,
        words: String,
    },
    IdentitySettled {
        monster: Mention,
        person: Mention,
    },
    /// The monster is one of the people, and the answer is sealed.
    IdentityDealt {
        monster: Mention,
        people: Vec<Mention>,
    },
    Suspected {
        monster: Mention,
        person: Mention,
        is_right: bool,
    },
    Unmasked {
        monster: Mention,
        person: Mention,
    },
    Revealed {
        card: Mention,
        /// The pack's word for its kind, where the card itself was hidden.
        kind_word: Option<String>,
        /// The one seat that was shown it, unless everybody was.
        to_seat: Option<String>,
        lines: Vec<String>,
        /// Its one line is an event that is still to come, at this time.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        due_at: Option<Time>,
    },
    Investigated {
        card: Mention,
        found: Discovery,
    },
    /// A public card was struck, and a hidden one keeps its secrets.
    SecretsKept {
        card: Mention,
    },
    /// A public card has been given the name of a hidden one.
    NamesakeAppeared {
        card: Mention,
    },
    /// The two cards are secretly one, so the death of `with` is also that of `victim`.
    DiedToo {
        victim: Mention,
        with: Mention,
    },
    /// A PC has gone ahead of the clock, to where a secret event will meet them.
    WalkedIntoDanger {
        pc: Mention,
        time: Time,
        event: Option<EventTitle>,
    },
}

/// What an investigation turned up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Discovery {
    LeftToTheGm,
    Nothing,
    Clue { text: String, cards: Vec<CameToLight>, has_more: bool },
}

/// A card that has come out from under the seal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameToLight {
    pub card: Mention,
    /// The pack's word for its kind.
    pub kind_word: String,
    /// The names of the people whom it may be.
    pub suspects: Vec<String>,
}

impl CameToLight {
    pub fn all(pack: &Pack, cards: Vec<CameOut>) -> Vec<Self> {
        let recorded = |CameOut { card: (id, name), kind, among }| Self {
            card: Mention { id, name },
            kind_word: pack.kind_word(kind).to_owned(),
            suspects: among,
        };
        cards.into_iter().map(recorded).collect()
    }

    pub fn line(&self) -> Line {
        let suspects = (!self.suspects.is_empty())
            .then(|| format!(". It is {}.", listed(&self.suspects, "or")));
        words!["A new ", &self.kind_word, " card comes to light: ", &self.card, suspects]
    }
}

impl Discovery {
    /// It reads on from the name of the card.
    fn text(&self) -> Line {
        match self {
            Self::LeftToTheGm => words![aside(". The GM says what turns up.")],
            Self::Nothing => {
                words![", and finds nothing new.", aside(" The oracle may know more.")]
            }
            Self::Clue { text, .. } => words![": ", text],
        }
    }

    fn details(&self) -> Outline {
        let Self::Clue { cards, has_more, .. } = self else { return Outline::new() };
        let mut details: Outline = cards.iter().map(|card| (0, card.line())).collect();
        if *has_more {
            details.push((0, words![aside("There is more to find here.")]));
        }
        details
    }
}

impl Wording for SecretHappening {
    fn text(&self) -> Line {
        match self {
            Self::Whispered { to_seat, words } => {
                words!["whispers to ", name(to_seat), ": ", words]
            }
            Self::IdentitySettled { monster, person } => {
                words!["settles that ", monster, " is ", person]
            }
            Self::IdentityDealt { monster, people } => {
                let people = listed(people.iter().map(|person| &person.name), "and");
                let note = aside(". The answer is sealed from everybody.");
                words!["deals ", monster, " among ", people, note]
            }
            Self::Suspected { monster, person, is_right } => {
                let answer = span(Role::Die, if *is_right { "yes" } else { "no" });
                words!["asks whether ", monster, " is ", person, ": ", answer]
            }
            Self::Unmasked { monster, person } => {
                let note = aside(". They are one, so their cards are clipped together.");
                words!["unmasks ", monster, ": it is ", person, note]
            }
            Self::Revealed { card, kind_word: None, to_seat: Some(seat), lines, .. }
                if lines.len() == 1 =>
            {
                words!["tells ", seat, " alone, of ", card, ": ", &lines[0]]
            }
            Self::Revealed { card, lines, due_at: Some(time), .. } if lines.len() == 1 => {
                words![format!("reveals what is to come at {time}, for "), card, ": ", &lines[0]]
            }
            Self::Revealed { card, kind_word, to_seat, lines, .. } => {
                let kind = kind_word.as_ref().map(|kind| format!("the {kind} "));
                let audience = to_seat.as_ref().map(|seat| format!(" to {seat}"));
                let only_line = match &lines[..] {
                    [only] => words![": ", only],
                    _ => Line::new(),
                };
                words!["reveals ", kind, card, audience, only_line]
            }
            Self::Investigated { card, found } => words!["investigates ", card, found.text()],
            Self::SecretsKept { card } => {
                words![card, " has left the table. Its secrets are kept, on a hidden card."]
            }
            Self::NamesakeAppeared { card } => words![
                "The table now has its own ",
                card,
                ", like your hidden card. ",
                "An act in the open means the public one, and a secret act yours. ",
                format!("Revealing {} merges them.", card.name)
            ],
            Self::DiedToo { victim, with } => {
                words![victim, " dies with ", with, ", unknown to the table."]
            }
            Self::WalkedIntoDanger { pc, time, event } => {
                let event = event.as_ref().map(EventTitle::text);
                let walk = format!(" has gone ahead to {time}, and meets ");
                words![pc, walk, event, ". The clock will stop there."]
            }
        }
    }

    fn details(&self) -> Outline {
        match self {
            Self::Revealed { lines, .. } if lines.len() > 1 => {
                lines.iter().map(|line| (0, words![line])).collect()
            }
            Self::Investigated { found, .. } => found.details(),
            _ => Outline::new(),
        }
    }
}

//! The cards that a table starts with. They are kept apart from the [`Pack`](super::Pack), which
//! every rule can read, because they hold secrets.

use crate::model::{
    CardId, Causes, Claim, Clue, Count, Direction, Ground, Kind, List, Problem, ProblemId, Time,
};
use serde::Serialize;
use std::collections::BTreeSet;

/// A card's place in [`Start::cards`].
pub type Index = usize;

#[derive(Clone, Default, Serialize)]
pub struct Start {
    /// Read out to everybody.
    pub opening: Vec<String>,
    /// For the GM alone.
    pub briefing: Vec<String>,
    pub cards: Vec<StartingCard>,
    /// Two places, and the minutes between them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<(Index, Index, u32)>,
    /// They are numbered from 1 on the table. Their cards are given as [`stand_in`]s.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
    /// Its cards are given as [`stand_in`]s too.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Ground,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<StartingClue>,
    #[serde(skip_serializing_if = "Unmarked::is_empty")]
    pub unmarked: Unmarked,
}

/// What is hidden only because somebody's notes did not mark it public. A pack has none.
#[derive(Clone, Default, Serialize)]
pub struct Unmarked {
    pub cards: BTreeSet<Index>,
    /// Each is a card, and a place among its lines or its links.
    pub lines: BTreeSet<(Index, usize)>,
    pub links: BTreeSet<(Index, usize)>,
}

impl Unmarked {
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.lines.is_empty() && self.links.is_empty()
    }
}

/// Whom notes mean something for. The more hidden is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Public,
    #[default]
    Unmarked,
    Secret,
}

impl Audience {
    fn of(is_hidden: bool, is_unmarked: bool) -> Self {
        if !is_hidden {
            Self::Public
        } else if is_unmarked {
            Self::Unmarked
        } else {
            Self::Secret
        }
    }
}

impl Start {
    pub fn audience_of_card(&self, card: Index) -> Audience {
        Audience::of(self.cards[card].hidden, self.unmarked.cards.contains(&card))
    }

    pub fn audience_of_line(&self, card: Index, line: usize) -> Audience {
        let is_unmarked = self.unmarked.lines.contains(&(card, line));
        let own = Audience::of(self.cards[card].lines[line].secret, is_unmarked);
        own.max(self.audience_of_card(card))
    }

    /// With only what is marked secret still hidden.
    pub fn made_public(mut self) -> Self {
        let Unmarked { cards, lines, links } = std::mem::take(&mut self.unmarked);
        for card in cards {
            self.cards[card].hidden = false;
        }
        for (card, line) in lines {
            self.cards[card].lines[line].secret = false;
        }
        for (card, link) in links {
            self.cards[card].links[link].secret = false;
        }
        self
    }
}

#[derive(Clone, Serialize)]
pub struct StartingCard {
    pub kind: Kind,
    pub name: String,
    pub hidden: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub picture: String,
    pub traits: Vec<String>,
    pub lines: Vec<StartingLine>,
    pub links: Vec<StartingLink>,
    /// Where it is at nightfall, or who holds it.
    pub at: Option<Index>,
    pub lies: Option<(Direction, Index)>,
    /// The people that a monster's identity is drawn from.
    pub one_of: Vec<Index>,
    /// Which of them it is, where the pack leaves nothing to the draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is: Option<Index>,
    /// Secret lines that a monster gives to whoever is drawn.
    pub tells: Vec<String>,
    /// Secret lines for a person who is drawn, and for one who is not.
    pub if_drawn: Vec<String>,
    pub if_not_drawn: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<List>,
    /// Each with whether it is secret.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<(Count, bool)>,
}

#[derive(Clone, Serialize)]
pub struct StartingLine {
    pub text: String,
    pub secret: bool,
    /// A possibility's time and place.
    pub happens: Option<(Time, Option<Index>)>,
    /// Its cards are given as [`stand_in`]s.
    #[serde(skip_serializing_if = "Causes::is_empty")]
    pub causes: Causes,
}

#[derive(Clone, Serialize)]
pub struct StartingLink {
    pub how: String,
    pub to: Index,
    pub secret: bool,
}

fn is_default(ground: &Ground) -> bool {
    *ground == Ground::default()
}

/// A clue before the draw. What it claims is worked out from the draw, so it cannot be false.
#[derive(Clone, Serialize)]
pub struct StartingClue {
    pub on: Index,
    pub met_at: Option<ProblemId>,
    pub from: Option<Time>,
    pub text: String,
    /// With the suspects who have it.
    pub sign: Option<(String, Vec<Index>)>,
    pub subject: Subject,
}

/// What a clue says of its sign.
#[derive(Clone, Serialize)]
pub enum Subject {
    /// Who has it.
    Everybody,
    /// That these people have not.
    Clears(Vec<Index>),
    /// Whether this monster has it. The text is for one that has not.
    Monster(Index, String),
}

impl StartingClue {
    /// `draws` are each monster and its person, and `id` gives a starting card's id.
    pub fn drawn(&self, draws: &[(Index, Index)], id: impl Fn(Index) -> CardId) -> Clue {
        let mut text = &self.text;
        let ids = |people: &[Index]| people.iter().copied().map(&id).collect();
        let claim = self.sign.clone().map(|(sign, people)| match &self.subject {
            Subject::Everybody => Claim::Only { sign, people: ids(&people) },
            Subject::Clears(cleared) => Claim::Not { sign, people: ids(cleared) },
            Subject::Monster(monster, otherwise) => {
                let is_so =
                    draws.iter().any(|(drawn, person)| drawn == monster && people.contains(person));
                if !is_so {
                    text = otherwise;
                }
                Claim::Shows { monster: id(*monster), sign, is_so }
            }
        });
        Clue { on: id(self.on), met_at: self.met_at, from: self.from, text: text.clone(), claim }
    }
}

impl StartingCard {
    pub fn blank(kind: Kind, name: String, hidden: bool) -> Self {
        Self {
            kind,
            name,
            hidden,
            picture: String::new(),
            traits: Vec::new(),
            lines: Vec::new(),
            links: Vec::new(),
            at: None,
            lies: None,
            one_of: Vec::new(),
            is: None,
            tells: Vec::new(),
            if_drawn: Vec::new(),
            if_not_drawn: Vec::new(),
            list: None,
            counters: Vec::new(),
        }
    }
}

/// Stands for a starting card until the table gives it an id.
pub fn stand_in(index: Index) -> CardId {
    CardId(index as u64)
}

pub fn index_of(stand_in: CardId) -> Index {
    stand_in.0 as Index
}

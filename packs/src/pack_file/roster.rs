//! The names of a pack's cards, known before any of them points at another.

use super::tree::{Node, Read, suggestion};
use crate::limits;
use garou_play::language::values;
use garou_rules::model::{CardId, Kind};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::pack::start::{Index, StartingCard, stand_in};
use garou_wording::words::{excerpt, listed};
use std::collections::BTreeMap;

pub const HEADINGS: [(&str, Kind); 8] = [
    ("place", Kind::Place),
    ("family", Kind::Family),
    ("npc", Kind::Npc),
    ("pc", Kind::Pc),
    ("thing", Kind::Thing),
    ("monster", Kind::Wolf),
    ("thread", Kind::Thread),
    ("lore-card", Kind::Lore),
];

pub struct Listed {
    pub kind: Kind,
    pub name: String,
}

pub struct Roster<'a> {
    pub pack: &'a Pack,
    pub cards: Vec<Listed>,
    by_name: BTreeMap<String, Index>,
}

impl<'a> Roster<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        Self { pack, cards: Vec::new(), by_name: BTreeMap::new() }
    }

    pub fn enter(&mut self, card: &Node, kind: Kind) -> Read<()> {
        let node = card.require("name", "\"The Mill\"")?;
        let name = node.name()?;
        node.or_flaw(values::check_typable(&name))?;
        if self.cards.len() == limits::PACK_CARDS {
            let most = limits::PACK_CARDS;
            return Err(node.flaw(format!("a pack may have at most {most} cards. Remove some.")));
        }
        if self.by_name.insert(fold(&name), self.cards.len()).is_some() {
            return Err(
                node.flaw(format!("two cards are called {name}. Rename one, or join them."))
            );
        }
        let mut of_the_night = ["happens", "secretly-happens", "at", "lies", "roads"].iter();
        let needy = of_the_night.find_map(|key| card.get(key));
        let needy = needy.or((kind == Kind::Wolf).then_some(card));
        if self.pack.night.is_none()
            && let Some(needy) = needy
        {
            return Err(needy.flaw(format!(
                "\"{}\" needs a night that loops. Add a [night] section, or extend loop-garou.",
                needy.key
            )));
        }
        self.cards.push(Listed { kind, name });
        Ok(())
    }

    /// The card of any kind that has this whole name.
    pub fn index_of(&self, name: &str) -> Option<Index> {
        self.by_name.get(&fold(name)).copied()
    }

    /// The card that a node's text names.
    pub fn named_by(&self, node: &Node, kinds: &[Kind]) -> Read<Index> {
        self.named(node, &node.name()?, kinds)
    }

    /// The card that a part of a node's text names.
    pub fn named(&self, node: &Node, typed: &str, kinds: &[Kind]) -> Read<Index> {
        self.find(typed, kinds).map_err(|why| node.flaw(why))
    }

    pub fn find(&self, typed: &str, kinds: &[Kind]) -> Result<Index, String> {
        let fits = |kind: &Kind| kinds.contains(kind);
        let found = self.index_of(typed).filter(|index| fits(&self.cards[*index].kind));
        found.ok_or_else(|| {
            let fitting = self.cards.iter().filter(|card| fits(&card.kind));
            let remedy = suggestion(typed, fitting.map(|card| card.name.as_str()));
            let headings = HEADINGS.iter().filter(|(_, kind)| fits(kind));
            format!(
                "no {} is called \"{}\".{}",
                listed(headings.map(|(heading, _)| heading), "or"),
                excerpt(typed),
                remedy.as_deref().unwrap_or(" Write its full name, or add its card.")
            )
        })
    }
}

/// A card that something public names.
pub fn public_card(
    roster: &Roster,
    cards: &[StartingCard],
    node: &Node,
    kinds: &[Kind],
) -> Read<CardId> {
    let index = roster.named_by(node, kinds)?;
    if cards[index].hidden {
        return Err(node.flaw("players can read this, and that card is hidden. Leave it out."));
    }
    Ok(stand_in(index))
}

/// Refuses a node of the card `own` that names that same card.
pub fn other_card(node: &Node, own: Index, named: Index) -> Read<Index> {
    if named == own {
        return Err(node.flaw("this names the card that it is written on. Name another."));
    }
    Ok(named)
}

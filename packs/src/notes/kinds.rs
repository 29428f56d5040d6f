//! The sort of card that a heading, a folder, a tag or a cell stands for.

use super::labels::{is_among, words_of};
use garou_rules::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Card(Kind),
    List,
}

impl Sort {
    pub fn kind(self) -> Kind {
        if let Self::Card(kind) = self { kind } else { Kind::Lore }
    }
}

const SORTS: [(Sort, &str); 9] = [
    (
        Sort::Card(Kind::Npc),
        "npc npcs people person persons character characters cast townsfolk villagers suspects \
         suspect villain villains ally allies pnj pnjs personnage personnages nsc nscs personen \
         personajes",
    ),
    (Sort::Card(Kind::Pc), "pc pcs pj pjs"),
    (
        Sort::Card(Kind::Family),
        "family families faction factions household households organisation organisations \
         organization organizations group groups guild guilds famille familles",
    ),
    (
        Sort::Card(Kind::Place),
        "place places location locations sites building buildings settlement settlements city \
         cities towns village villages region regions landmark landmarks shop shops tavern taverns \
         dungeons poi lieu lieux ort orte lugares",
    ),
    (
        Sort::Card(Kind::Wolf),
        "monster monsters werewolf werewolves wolf wolves creature creatures bestiary monstre monstres",
    ),
    (
        Sort::Card(Kind::Thing),
        "thing things item items object objects props artifact artifacts artefact artefacts objet objets",
    ),
    (Sort::Card(Kind::Thread), "thread threads quest quests plots hooks mysteries quete quetes"),
    (Sort::Card(Kind::Lore), "lore deity deities religion religions"),
    (Sort::List, "list lists table tables rolltables oracles"),
];
const FILLER: &str = "my our the main key other minor major important notable random secret secrets \
    hidden private public gm dm only s and of note town non player magic plot roll encounter les";

pub fn sort_called(name: &str) -> Option<Sort> {
    // "NPCs" is one word, whatever its capitals.
    let all = words_of(&name[..name.floor_char_boundary(200)].to_lowercase());
    let words = all.iter().map(|word| word.trim_matches(|next: char| next.is_ascii_digit()));
    let mut words = words.filter(|word| !word.is_empty() && !is_among(word, FILLER));
    let sort_of =
        |word| SORTS.iter().find(|(_, names)| is_among(word, names)).map(|(sort, _)| *sort);
    let first = sort_of(words.next()?)?;
    let has = |wanted: &str| all.iter().any(|word| word == wanted);
    let is_a_pc = first == Sort::Card(Kind::Npc) && has("player") && !has("non");
    let sort = if is_a_pc { Sort::Card(Kind::Pc) } else { first };
    words.all(|word| sort_of(word).is_some()).then_some(sort)
}

/// Where a kind is given already, "Minor NPCs" still gives another, but "The Wolf" is a card.
pub fn sort_of_a_group(name: &str, given: Option<Sort>) -> Option<Sort> {
    let sort = sort_called(name)?;
    let is_plural = |word: &String| {
        (word.len() > 2 && word.ends_with('s'))
            || is_among(word, "people cast townsfolk lore bestiary pnj lieux orte personen")
    };
    (given.is_none() || words_of(&name.to_lowercase()).iter().any(is_plural)).then_some(sort)
}

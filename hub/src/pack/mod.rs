//! Packs: a setting's words, hours, tasks, lore, prompts and house rules. The table file keeps a
//! copy of its pack, so it opens whatever becomes of the pack's own file.
//!
//! A file is parsed (`tree`), laid over what it extends (`finding`) and checked
//! (`reading`, `oracle`, `starting`). Nothing after that can fail, so a bad pack never makes a table.

mod checking;
mod finding;
mod laying;
mod oracle;
mod reading;
mod starting;
mod tree;

pub use checking::{PackSummary, check_pack, packs, show_pack};

use crate::Error;
use crate::cards::Kind;
use crate::crge::loom::Loom;
use crate::loop_garou::{Band, Hours};
use crate::seats::Rule;
use crate::words::capitalised;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const DEFAULT: &str = "loop-garou";

/// The newest format of pack file that this version reads.
const FORMAT: u32 = 1;

/// A checked pack, with what it puts on a new table.
pub struct Prepared {
    pub pack: Pack,
    pub start: starting::Start,
    /// What its author may not have meant. These can name hidden cards.
    pub notes: Vec<String>,
}

/// What the rules read. Table files hold it as it is serialised here, so a field may be added, with
/// a default, but never renamed or reshaped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pack {
    pub format: u32,
    pub name: String,
    pub about: String,
    pub credit: String,
    pub licence: String,
    /// How many traits a PC has, or 0 for any number.
    pub traits: usize,
    pub words: Words,
    /// Without one, nothing loops and Loop Garou's verbs are hidden.
    pub night: Option<Hours>,
    pub rules: BTreeMap<Rule, bool>,
    pub tasks: BTreeMap<String, Task>,
    pub lore: Lore,
    pub prompts: BTreeMap<String, Vec<String>>,
    pub loom: Loom,
    /// By their number on the d20.
    pub twists: BTreeMap<String, Twist>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    pub monster: String,
    pub monsters: String,
    /// The verb that makes a monster's card.
    pub wolf: String,
    /// The other kinds of card, where the pack renames them.
    pub one: BTreeMap<Kind, String>,
    pub several: BTreeMap<Kind, String>,
}

impl Default for Words {
    fn default() -> Self {
        Self {
            monster: "monster".into(),
            monsters: "monsters".into(),
            wolf: "monster".into(),
            one: BTreeMap::new(),
            several: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Task {
    pub name: String,
    pub prepared: String,
    pub well_prepared: String,
    pub terrible: String,
    pub bad: String,
    pub acceptable: String,
    pub good: String,
}

impl Task {
    pub fn outcome(&self, band: Band) -> &str {
        [&self.terrible, &self.bad, &self.acceptable, &self.good][band as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lore {
    pub standard: Vec<String>,
    pub straight: Vec<String>,
    pub confound: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Twist {
    pub name: String,
    pub meaning: String,
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {}", if count == 1 { what.to_owned() } else { reading::plural(what) })
}

impl Prepared {
    pub fn load(name_or_file: &str) -> Result<Self, Error> {
        reading::prepared(&finding::tree(name_or_file)?)
    }
}

impl Pack {
    #[cfg(test)]
    pub fn load(name: &str) -> Result<Self, Error> {
        Prepared::load(name).map(|prepared| prepared.pack)
    }

    /// Reads the copy in a table file.
    pub fn from_stored(text: &str) -> Result<Self, Error> {
        toml::from_str(text)
            .map_err(|error| Error::new(format!("The pack cannot be read: {error}")))
    }

    pub fn to_stored(&self) -> String {
        toml::to_string(self).expect("a pack is made of tables, lists, text and numbers")
    }

    pub fn kind_word(&self, kind: Kind) -> &str {
        match kind {
            _ if self.words.one.contains_key(&kind) => &self.words.one[&kind],
            Kind::Pc => "PC",
            Kind::Npc => "NPC",
            Kind::Wolf => &self.words.monster,
            other => other.key(),
        }
    }

    pub fn kind_verb(&self, kind: Kind) -> &str {
        if kind == Kind::Wolf { &self.words.wolf } else { kind.key() }
    }

    /// The heading that cards of a kind are listed under.
    pub fn kind_group(&self, kind: Kind) -> String {
        match kind {
            _ if self.words.several.contains_key(&kind) => capitalised(&self.words.several[&kind]),
            Kind::Npc => "People".into(),
            Kind::Family => "Families".into(),
            Kind::Wolf => capitalised(&self.words.monsters),
            Kind::Lore => "Lore".into(),
            other => format!("{}s", capitalised(self.kind_word(other))),
        }
    }

    /// Puts this pack's words into one of the hub's own sentences.
    pub fn reword(&self, text: &str) -> String {
        if !text.contains('{') {
            return text.to_owned();
        }
        let Words { monster, monsters, wolf, .. } = &self.words;
        let starts_with_vowel = monster.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
        let text = text
            .replace(
                " a {monster}",
                if starts_with_vowel { " an {monster}" } else { " a {monster}" },
            )
            .replace("{Monsters}", &capitalised(monsters))
            .replace("{monster}", monster)
            .replace("{monsters}", monsters)
            .replace("{wolf}", wolf);
        text.replace("{Monster}", &capitalised(monster)).replace("{WOLF}", &wolf.to_uppercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crge::loom::{Stage, Verdict};

    /// Never edit this text: it is what the table files of the first release hold.
    const STORED_BY_THE_FIRST_RELEASE: &str = r#"
        format = 1
        name = "old"
        traits = 3
        words = { monster = "ogre", monsters = "ogres", wolf = "ogre", one.npc = "serf", several.npc = "serfs" }
        night = { nightfall = "21:00", dawn = "05:00" }
        rules.own-dice = true
        tasks.run = { name = "Run", well-prepared = "a horse", good = "away" }
        lore.standard = ["They are large."]
        prompts.words = ["a club"]
        loom.conflict = [{ from = 91, verdict = "yes-but" }, { from = 1, verdict = "no" }]
        twists.18 = { name = "Thud", meaning = "a footfall" }
    "#;

    #[test]
    fn the_copy_in_an_old_table_file_still_reads() {
        let pack = Pack::from_stored(STORED_BY_THE_FIRST_RELEASE).unwrap();
        assert_eq!(pack.reword("Adds a {monster} with {wolf}"), "Adds an ogre with ogre");
        assert_eq!((pack.kind_word(Kind::Npc), &*pack.kind_group(Kind::Npc)), ("serf", "Serfs"));
        assert_eq!(pack.night.unwrap().dawn.to_string(), "05:00");
        assert!(pack.rules[&Rule::OwnDice]);
        assert_eq!(pack.tasks["run"].well_prepared, "a horse");
        assert_eq!((pack.lore.standard.len(), pack.prompts["words"].len()), (1, 1));
        assert_eq!(pack.loom.read(Stage::Conflict, 90, 0), Verdict::No);
        assert_eq!(pack.twists["18"].name, "Thud");
    }

    #[test]
    fn every_built_in_pack_is_stored_whole_and_draws_no_note() {
        for (name, _) in finding::BUILT_IN {
            let Prepared { pack, notes, .. } = Prepared::load(name).unwrap();
            assert_eq!((pack.name.as_str(), notes), (*name, Vec::new()));
            assert_eq!(Pack::from_stored(&pack.to_stored()).unwrap(), pack);
        }
    }

    #[test]
    fn the_columns_that_the_crge_pack_spells_out_are_the_usual_ones() {
        assert_eq!(Pack::load("crge").unwrap().loom, Loom::default());
    }
}

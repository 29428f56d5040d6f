//! Packs: a setting's words, hours, tasks, lore, prompts and house rules. The table file keeps a
//! copy of its pack, so it opens whatever becomes of the pack's own file.

use crate::Error;
use crate::cards::Kind;
use crate::crge::loom::Loom;
use crate::loop_garou::{Band, Hours};
use crate::seats::Rule;
use crate::words::capitalised;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const DEFAULT: &str = "loop-garou";

const BUILT_IN: &[(&str, &str)] = &[
    (DEFAULT, include_str!("../../packs/loop-garou.toml")),
    ("crge", include_str!("../../packs/crge.toml")),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
#[serde(default, deny_unknown_fields)]
pub struct Words {
    pub monster: String,
    pub monsters: String,
    /// The verb that makes a monster's card.
    pub wolf: String,
}

impl Default for Words {
    fn default() -> Self {
        Self { monster: "monster".into(), monsters: "monsters".into(), wolf: "wolf".into() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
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
#[serde(default, deny_unknown_fields)]
pub struct Lore {
    pub standard: Vec<String>,
    pub straight: Vec<String>,
    pub confound: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub name: String,
    pub meaning: String,
}

/// The built-in packs: each one's name, and a line about it.
pub fn packs() -> Vec<(String, String)> {
    BUILT_IN
        .iter()
        .filter_map(|(name, _)| Pack::load(name).ok())
        .map(|pack| (pack.name, pack.about))
        .collect()
}

impl Pack {
    pub fn load(name: &str) -> Result<Self, Error> {
        let names = || crate::words::listed(BUILT_IN.iter().map(|(name, _)| name), "or");
        let found = BUILT_IN.iter().find(|(built_in, _)| *built_in == name);
        Self::from_stored(
            found
                .ok_or_else(|| {
                    Error::new(format!("No pack is called \"{name}\". Choose {}.", names()))
                })?
                .1,
        )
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
        let Words { monster, monsters, wolf } = &self.words;
        let text = text
            .replace("{monster}", monster)
            .replace("{monsters}", monsters)
            .replace("{wolf}", wolf);
        text.replace("{Monster}", &capitalised(monster)).replace("{WOLF}", &wolf.to_uppercase())
    }
}

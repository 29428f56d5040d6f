//! A setting as checked data: its words, hours, tasks, lore, prompts and house rules.

pub mod start;

use crate::model::{Band, Hours, Kind, Loom, Rule, TWISTS, Town};
use crate::names::fold;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// As a card's picture, some monster that is no wolf.
pub const ANY_MONSTER: &str = "monster";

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
    /// The walk between neighbours on the map, in minutes, if it is not the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub neighbour_minutes: Option<u32>,
    pub rules: BTreeMap<Rule, bool>,
    pub tasks: BTreeMap<String, Task>,
    pub lore: Lore,
    pub prompts: BTreeMap<String, Vec<String>>,
    /// The lists that every table has. They come with the program, so an old table has them too.
    #[serde(skip)]
    pub oracle_lists: BTreeMap<String, Vec<String>>,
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
    /// The bands in which the PC is hurt.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hurts: Vec<Band>,
    /// Those in which the PC dies.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kills: Vec<Band>,
    /// And those in which whatever the problem is against dies.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub slays: Vec<Band>,
}

impl Task {
    pub fn outcome(&self, band: Band) -> &str {
        match band {
            Band::Terrible => &self.terrible,
            Band::Bad => &self.bad,
            Band::Acceptable => &self.acceptable,
            Band::Good => &self.good,
        }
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

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum LoreWay {
    Standard,
    Straight,
    Confound,
}

impl Lore {
    pub fn points(&self, way: LoreWay) -> &[String] {
        match way {
            LoreWay::Standard => &self.standard,
            LoreWay::Straight => &self.straight,
            LoreWay::Confound => &self.confound,
        }
    }
}

impl Pack {
    /// The words for a card's picture. A monster is drawn as a wolf only where it is one.
    pub fn picture<'a>(&self, kind: Kind, chosen: &'a str) -> &'a str {
        let is_another_monster = kind == Kind::Wolf && !self.words.monster.contains("wolf");
        if chosen.is_empty() && is_another_monster { ANY_MONSTER } else { chosen }
    }

    /// Whether it was written to be played as a hard night.
    pub fn is_hard(&self) -> bool {
        self.rules.get(&Rule::HardNight) == Some(&true)
    }

    /// Its own prompts, and then the oracle's. Where two share a name, the first is meant.
    pub fn lists(&self) -> impl Iterator<Item = (&str, &[String])> {
        let all = self.prompts.iter().chain(&self.oracle_lists);
        all.map(|(name, items)| (name.as_str(), items.as_slice()))
    }

    pub fn list(&self, name: &str) -> Option<&[String]> {
        let name = fold(name);
        self.lists().find(|(own, _)| fold(own) == name).map(|(_, items)| items)
    }

    pub fn town(&self) -> Option<Town> {
        const USUAL_WALK: u32 = 10;
        Some(Town {
            hours: self.night.clone()?,
            neighbour_minutes: self.neighbour_minutes.unwrap_or(USUAL_WALK),
        })
    }

    /// The name of the twist in a slot of the d20. A pack empties one by giving it no name.
    pub fn twist(&self, slot: u32) -> Option<&str> {
        let own = self.twists.get(&slot.to_string()).map(|twist| twist.name.as_str());
        let usual = || TWISTS.get(slot.checked_sub(1)? as usize).copied();
        own.or_else(usual).filter(|name| !name.is_empty())
    }
}

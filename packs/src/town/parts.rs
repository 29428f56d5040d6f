//! The parts that towns are built from. `docs/towns.md` explains each, and its placeholders.

use serde::Deserialize;

const BUILT_IN: &str = include_str!("../../built-in/parts/mountain-town.toml");

macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        pub struct $name { $(pub(super) $field: $kind),* }
    )*};
}

parts! {
    Parts {
        pack: toml::Table,
        towns: Vec<String>,
        cut_off: Vec<String>,
        occasions: Vec<String>,
        invitation: String,
        women: Vec<String>,
        men: Vec<String>,
        surnames: Vec<String>,
        manners: Vec<String>,
        kin: Vec<String>,
        ties: Vec<String>,
        helpers: Vec<String>,
        reasons: Vec<String>,
        alibis: Vec<String>,
        secrets: Vec<String>,
        confessions: Vec<String>,
        meetings: Vec<String>,
        mercies: Vec<String>,
        relics: Vec<String>,
        thing: Vec<Thing>,
        monster: Vec<Monster>,
        sign: Vec<Sign>,
        price: Vec<Price>,
        place: Vec<Place>,
    }
    Thing { name: String, fact: String }
    /// `strikes` are its ways of killing, and `foil` is what can be done at its haunt beforehand.
    Monster { name: String, rumour: String, habit: String, strikes: Vec<String>, foil: [String; 2] }
    Sign { name: String, list: String, seen: String, unseen: String, trace: String, no_trace: String }
    /// What a rescue sets off. Each problem is a name and a text.
    Price { is_the_monster: bool, happens: String, rescue: [String; 2], forestall: [String; 2] }
    Place { name: String, facts: Vec<String>, trades: Vec<String>, errands: Vec<String>, stand: [String; 2] }
}

impl Parts {
    pub fn built_in() -> Result<Self, String> {
        Self::read("the built-in parts", BUILT_IN)
    }

    /// `label` is what the user calls the file.
    pub fn read(label: &str, text: &str) -> Result<Self, String> {
        toml::from_str(text).map_err(|flaw| format!("{label} is not a file of parts: {flaw}"))
    }
}

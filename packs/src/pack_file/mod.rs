//! Pack files. The table file keeps a copy of its pack, so it opens whatever becomes of the pack's
//! own file.
//!
//! A file is parsed (`tree`), laid over what it extends (`finding`) and checked
//! (`reading`, and the parts that it calls). Nothing after that can fail, so a bad pack never makes a table.

mod cards;
mod causes;
mod checking;
mod finding;
mod format_1;
mod from_notes;
mod mystery;
mod oracle;
mod problems;
mod prose;
mod proving;
mod reading;
mod roads;
mod roster;
mod spoilers;
mod starting;
mod tree;
mod words;

use crate::Error;
use crate::error::Failure;
pub use checking::{PackSummary, check_pack, packs, show_pack};
use easy_ext::ext;
pub use from_notes::{import_notes, import_notes_as_public};
use garou_rules::pack::Pack;
use garou_rules::pack::start::Start;
pub use proving::{Size, TownWish, new_town, prove_pack};

pub const DEFAULT: &str = "loop-garou";

/// It stands for a town that is made afresh.
pub const NEW_TOWN: &str = "new-town";
/// The newest format of pack file that this version reads.
const FORMAT: u32 = 3;

/// A checked pack, with what it puts on a new table.
pub struct Prepared {
    pub pack: Pack,
    pub start: Start,
    /// What its author may not have meant. These can name hidden cards.
    pub notes: Vec<String>,
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {}", if count == 1 { what.to_owned() } else { words::plural(what) })
}

impl Prepared {
    pub fn load(name_or_file: &str) -> Result<Self, Error> {
        match name_or_file {
            NEW_TOWN => Self::for_a_table(name_or_file, None),
            _ if from_notes::are_notes(name_or_file) => from_notes::prepared(name_or_file, false),
            _ => Self::of_a_pack(finding::find_here(name_or_file)?),
        }
    }

    fn of_a_pack(found: finding::Found) -> Result<Self, Error> {
        let guess = found.legacy_encoding.map(|encoding| {
            format!("It is not Unicode, and was read as {encoding}. Check its accents, and save it as UTF-8.")
        });
        let tree = finding::tree(found)?;
        let mut prepared = reading::prepared(&tree).or_else(|flaw| {
            let plain = format_1::with_a_plain_town(&tree).ok_or(flaw)?;
            let mut prepared = reading::prepared(&plain)?;
            prepared.notes.push(format_1::NOTE.into());
            Ok::<_, Error>(prepared)
        })?;
        prepared.notes.extend(guess);
        Ok(prepared)
    }

    /// A new town follows from the table's seed, if it has one.
    pub fn for_a_table(name_or_file: &str, seed: Option<u64>) -> Result<Self, Error> {
        match name_or_file {
            NEW_TOWN => proving::make(&TownWish { seed, ..TownWish::default() })
                .map(|(_, prepared)| prepared),
            _ => Self::load(name_or_file),
        }
    }
}

#[ext(StoredPack)]
pub impl Pack {
    /// Reads the copy in a table file.
    fn from_stored(text: &str) -> Result<Pack, Error> {
        let stored = toml::from_str(text).map_err(|error| Failure::Stored(error.into()).error())?;
        Ok(Pack { oracle_lists: oracle::lists(), ..stored })
    }

    fn to_stored(&self) -> String {
        toml::to_string(self).expect("a pack is made of tables, lists, text and numbers")
    }
}

#[ext(StoredStart)]
pub impl Start {
    fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("cards are made of lists, text and numbers")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use garou_rules::model::{Kind, Loom, Rule, Stage, Verdict};
    use garou_wording::words::PackWords;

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
        assert_eq!(pack.kind_word(Kind::Npc), "serf");
        assert_eq!(pack.kind_group(Kind::Npc), "Serfs");
        assert_eq!(pack.night.as_ref().unwrap().dawn.to_string(), "05:00");
        assert!(pack.rules[&Rule::OwnDice]);
        assert_eq!(pack.tasks["run"].well_prepared, "a horse");
        assert_eq!((pack.lore.standard.len(), pack.prompts["words"].len()), (1, 1));
        assert_eq!(pack.loom.read(Stage::Conflict, 90, 0), Verdict::No);
        assert_eq!(pack.twists["18"].name, "Thud");
        assert!(pack.list("names").is_some());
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
        assert_eq!(Prepared::load("crge").unwrap().pack.loom, Loom::default());
    }
}

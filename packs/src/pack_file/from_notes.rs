//! A file or a folder of notes, where a pack is asked for.

use super::{DEFAULT, NEW_TOWN, Prepared};

use crate::notes::NotesSummary;
use crate::notes::{self, Notes};
use crate::{Error, limits};
use garou_play::language::parse;
use std::path::Path;

pub(super) fn are_notes(named: &str) -> bool {
    let path = Path::new(named);
    let is_a_pack = super::finding::BUILT_IN.iter().any(|(name, _)| *name == named)
        || Path::new(&format!("{named}.toml")).exists();
    (path.is_dir() && !is_a_pack) || (path.is_file() && garou_text::is_notes(path))
}

/// With a name for them.
fn read(path: &Path) -> Result<(Notes, String), Error> {
    let notes = garou_text::notes_in(path)
        .and_then(|files| notes::read(&files))
        .map_err(Error::unusable)?;
    let name =
        path.file_stem().map_or("notes".into(), |stem| parse::clean(&stem.to_string_lossy()));
    Ok((notes, name.chars().take(limits::NAME_CHARS).collect()))
}

#[easy_ext::ext]
impl Notes {
    fn made_public_if(self, is_public: bool) -> Self {
        if is_public { Self { start: self.start.made_public(), ..self } } else { self }
    }

    /// The summary, what to do about whatever is unmarked, and the report.
    fn told(&self, advice: &str) -> Vec<String> {
        let mut lines = vec![self.summary()];
        if !self.start.unmarked.is_empty() {
            lines.push(advice.to_owned());
        }
        lines.extend_from_slice(&self.remarks);
        lines
    }
}

pub(super) fn prepared(named: &str, is_public: bool) -> Result<Prepared, Error> {
    let (notes, name) = read(Path::new(named))?;
    let notes = notes.made_public_if(is_public);
    let mut pack = Prepared::load(DEFAULT)?.pack;
    pack.name = name;
    pack.about.clear();
    let told = notes
        .told("Type \"publish\" to choose what goes on the table, or start afresh with --public.");
    Ok(Prepared { pack, notes: told, start: notes.start })
}

impl Prepared {
    /// As [`Self::for_a_table`]. With `is_public`, notes hide only what they mark secret.
    pub fn of_pack_or_notes(
        named: &str,
        seed: Option<u64>,
        is_public: bool,
    ) -> Result<Self, Error> {
        if named != NEW_TOWN && are_notes(named) {
            prepared(named, is_public)
        } else {
            Self::for_a_table(named, seed)
        }
    }
}

fn as_a_pack(path: &Path, is_public: bool) -> Result<(String, Vec<String>), Error> {
    let (notes, name) = read(path)?;
    let notes = notes.made_public_if(is_public);
    let pack = notes::as_a_pack(&notes.start, &name);
    let mut remarks = notes.told("--public hides only what is marked secret.");
    if pack.len() > limits::PACK_BYTES || notes.start.cards.len() > limits::PACK_LIST_ITEMS {
        remarks.push(
            "That may be more than a pack file can hold. Give the notes themselves to --pack."
                .into(),
        );
    }
    Ok((pack, remarks))
}

/// Reads a Markdown or CSV file, or a folder of them. Returns them as a pack, and what was made of them.
/// Only what they mark public is public in it.
pub fn import_notes(path: &Path) -> Result<(String, Vec<String>), Error> {
    as_a_pack(path, false)
}

/// [`import_notes`], but only what the notes mark secret is hidden, with whatever fits on no card.
pub fn import_notes_as_public(path: &Path) -> Result<(String, Vec<String>), Error> {
    as_a_pack(path, true)
}

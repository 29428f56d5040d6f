//! A file or a folder of notes, where a pack is asked for.

use super::{DEFAULT, Prepared};
use crate::error::Failure;
use crate::language::parse;
use crate::notes::{self, Notes};
use crate::{Error, limits};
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
        .map_err(|why| Failure::NoPack(why.into()).error())?;
    let name =
        path.file_stem().map_or("notes".into(), |stem| parse::clean(&stem.to_string_lossy()));
    Ok((notes.hidden_unless_marked(), name.chars().take(limits::NAME_CHARS).collect()))
}

pub(super) fn prepared(named: &str) -> Result<Prepared, Error> {
    let ((notes, name), mut pack) = (read(Path::new(named))?, Prepared::load(DEFAULT)?.pack);
    (pack.name, pack.about) = (name, String::new());
    Ok(Prepared {
        pack,
        notes: [vec![notes.summary()], notes.remarks].concat(),
        start: notes.start,
    })
}

/// Reads a Markdown or CSV file, or a folder of them. Returns them as a pack, and what was made of them.
pub fn import_notes(path: &Path) -> Result<(String, Vec<String>), Error> {
    let (notes, name) = read(path)?;
    let (pack, mut remarks) =
        (notes::as_a_pack(&notes.start, &name), [vec![notes.summary()], notes.remarks].concat());
    if pack.len() > limits::PACK_BYTES || notes.start.cards.len() > limits::PACK_LIST_ITEMS {
        remarks.push(
            "That may be more than a pack file can hold. Give the notes themselves to --pack."
                .into(),
        );
    }
    Ok((pack, remarks))
}

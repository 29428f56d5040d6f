//! Writing a vault into a folder that may hold an earlier one, and notes of the user's own.
//!
//! An earlier export's note may be of a secret, or of words since retracted, so it goes unless it
//! is written again. A list in the folder says which files are Garou's, and what they held.

use crate::{Outcome, saving::Saving, seating::say};
use garou_protocol::lean::checksum;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

const LIST: &str = ".garou-vault";

pub fn save(vault: &Path, notes: Vec<(PathBuf, String)>, saving: Saving) -> Outcome<()> {
    let list: String = notes.iter().map(|(path, note)| list_line(path, note)).collect();
    let wanted: BTreeSet<String> = notes.iter().map(|(path, _)| name_of(path)).collect();
    let mut files = notes;
    files.push((LIST.into(), list));

    // Everything is checked before anything is written, so that a refusal leaves no half of a vault.
    for (path, _) in &files {
        saving.check(&vault.join(path))?;
    }
    let earlier = earlier_notes(vault, &wanted)?;

    // These go first, while the list still names them.
    for note in &earlier {
        fs::remove_file(note).map_err(|cause| {
            format!(
                "{} is from an earlier export, and cannot be removed: {cause}. Remove it yourself.",
                note.display()
            )
        })?;
    }
    for (path, content) in &files {
        saving.write(&vault.join(path), content)?;
    }
    if !earlier.is_empty() {
        say(&format!("Notes of the earlier export that were removed: {}.", earlier.len()));
    }
    Ok(())
}

/// The same on every system.
fn name_of(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn list_line(path: &Path, note: &str) -> String {
    format!("{} {}\n", checksum(note), name_of(path))
}

/// Those that an earlier export wrote, and this one does not.
fn earlier_notes(vault: &Path, wanted: &BTreeSet<String>) -> Outcome<Vec<PathBuf>> {
    let list = fs::read_to_string(vault.join(LIST)).ok();
    let checksums: BTreeMap<&str, &str> = (list.iter().flat_map(|list| list.lines()))
        .filter_map(|line| line.split_once(' ').map(|(sum, name)| (name, sum)))
        .collect();
    let index = fs::read_to_string(vault.join("Index.md")).unwrap_or_default();
    let linked = links_of_an_index(&index);

    let mut earlier = Vec::new();
    for path in files_in(vault) {
        let name = name_of(&path);
        if wanted.contains(&name) {
            continue;
        }
        let file = vault.join(&path);
        let text = || String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        match checksums.get(&*name) {
            Some(sum) if *sum == checksum(&text()).to_string() => earlier.push(file),
            Some(_) => return Err(was_edited(&file).into()),
            None if list.is_none() && is_indexed(&path, &linked, text) => earlier.push(file),
            None => {}
        }
    }
    Ok(earlier)
}

fn was_edited(file: &Path) -> String {
    format!(
        "{} is from an earlier export, so it may hold secrets, but it has been edited since. \
         Move it out of the vault, or rename it to keep it there. Nothing was written.",
        file.display()
    )
}

/// Wherever a vault has notes, by their paths within it.
fn files_in(vault: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in ["", "Cards"].map(Path::new) {
        let entries = fs::read_dir(vault.join(folder)).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        files.extend(entries.map(|entry| folder.join(entry.file_name())));
    }
    files
}

/// Nothing, unless the index is an export's.
fn links_of_an_index(index: &str) -> BTreeSet<&str> {
    if !index.contains("\nPlayed with Garou and the pack ") {
        return BTreeSet::new();
    }
    index.lines().filter_map(|line| line.strip_prefix("- [[")?.strip_suffix("]]")).collect()
}

/// In a vault with no list, an export's note is one that its index links, and that starts as they do.
fn is_indexed(path: &Path, linked: &BTreeSet<&str>, text: impl Fn() -> String) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(stem) = name.strip_suffix(".md").filter(|stem| linked.contains(stem)) else {
        return false;
    };
    if path.starts_with("Cards") {
        text().starts_with("---\ntags: [")
    } else {
        garou_hub::Export::SHEETS.contains(&stem)
    }
}

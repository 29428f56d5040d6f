//! Saving an export that the hub has sent.

use garou_protocol::ExportFile;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

#[derive(Debug, thiserror::Error)]
#[error("It could not be saved: {0}. Start Garou in a folder of your own.")]
pub struct NotSaved(#[from] io::Error);

/// Saves into the current folder, for its owner alone to read, and says where.
pub fn save(export: &ExportFile) -> Result<String, NotSaved> {
    let file = save_in(&std::env::current_dir()?, export)?;
    Ok(format!("Saved as {}", file.display()))
}

/// The name comes from another computer, so it chooses neither the folder nor a kind of file
/// that could be run, and replaces nothing.
fn save_in(folder: &Path, export: &ExportFile) -> io::Result<PathBuf> {
    let (stem, extension) = export.name.rsplit_once('.').unwrap_or((&export.name, ""));
    let extension = if ["md", "html", "json"].contains(&extension) { extension } else { "txt" };
    let words: Vec<_> =
        stem.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let stem: String = words.join("-").chars().take(50).collect();
    let stem = if stem.is_empty() { "table" } else { &stem };
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(export.content.as_bytes())?;
    let mut file = folder.join(format!("{stem}.{extension}"));
    for copy in 2.. {
        match draft.persist_noclobber(&file) {
            Ok(_) => break,
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(other) => return Err(other.error),
        }
        file = folder.join(format!("{stem}-{copy}.{extension}"));
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let saved = |name: &str| {
            let export = ExportFile { name: name.into(), ..ExportFile::default() };
            save_in(folder.path(), &export).unwrap()
        };
        assert_eq!(saved("../../night one.md"), folder.path().join("night-one.md"));
        assert_eq!(saved("night one.md"), folder.path().join("night-one-2.md"));
        assert_eq!(saved(".bashrc"), folder.path().join("table.txt"));
    }

    #[cfg(unix)]
    #[test]
    fn an_export_is_for_its_owner_alone() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let file = save_in(folder.path(), &ExportFile::default()).unwrap();
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

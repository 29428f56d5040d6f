//! Gathering a file or a folder of notes from this machine.

use std::io::Read;
use std::path::Path;

pub const NOTES_FILES: usize = 10_000;
pub const NOTES_BYTES: usize = 16 * 1024 * 1024;
pub const NOTES_DEPTH: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct NotesFile {
    /// From the folder that was named, with `/` between the parts.
    pub path: String,
    /// Empty for a file that is not notes, such as a picture.
    pub bytes: Vec<u8>,
}

/// By how its name ends.
pub fn is_notes(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ["md", "markdown", "csv", "tsv", "json"].contains(&&*ending)
}

/// In the order of their names, less whatever starts with a dot. The error names the cause and the way out.
pub fn notes_in(path: &Path) -> Result<Vec<NotesFile>, String> {
    let (mut files, mut room) = (Vec::new(), NOTES_BYTES);
    let unreadable = |path: &Path, cause: std::io::Error| {
        format!("{} cannot be read: {cause}. Check its name and its permissions.", path.display())
    };
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    }) {
        let entry = entry.map_err(|cause| {
            unreadable(
                cause.path().unwrap_or(path).to_owned().as_path(),
                cause.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
            )
        })?;
        if entry.depth() > NOTES_DEPTH || files.len() == NOTES_FILES {
            return Err(format!(
                "Notes may be at most 10,000 files, {NOTES_DEPTH} folders deep. Name a smaller folder."
            ));
        }
        if !entry.path().is_file() {
            continue;
        }
        let mut bytes = Vec::new();
        if is_notes(entry.path()) || entry.depth() == 0 {
            let read = std::fs::File::open(entry.path())
                .and_then(|file| file.take(room as u64 + 1).read_to_end(&mut bytes));
            room = room
                .checked_sub(read.map_err(|cause| unreadable(entry.path(), cause))?)
                .ok_or("Notes may be at most 16 MiB in all. Import them in parts.")?;
        }
        let parts = Vec::from_iter(entry.path().iter().map(|part| part.to_string_lossy()));
        // The folder's own name may say what is in it, or that it is secret.
        files.push(NotesFile {
            path: parts[parts.len().saturating_sub(entry.depth() + 1)..].join("/"),
            bytes,
        });
    }
    Ok(files)
}

//! Gathering a file or a folder of notes from this machine.

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const NOTES_FILES: usize = 10_000;
pub const NOTES_BYTES: usize = 16 * 1024 * 1024;
pub const NOTES_DEPTH: usize = 16;
const TOO_MANY: &str = "Notes may be at most 10,000 files. Name a smaller folder.";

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

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{} cannot be read: {cause}. Check its name and its permissions.", path.display())
}

/// From the folder that was named, whose own name may say what is in it, or that it is secret.
fn name_of(path: &Path, depth: usize) -> String {
    let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy()));
    parts[parts.len().saturating_sub(depth + 1)..].join("/")
}

/// Under a name that is not that of notes, so that the report says that it was left out.
fn passed_over(path: &Path, depth: usize, why: &str) -> NotesFile {
    NotesFile { path: format!("{} ({why})", name_of(path, depth)), bytes: Vec::new() }
}

/// In the order of their names, less whatever starts with a dot. The error names the cause and the way out.
pub fn notes_in(path: &Path) -> Result<Vec<NotesFile>, String> {
    let mut files = Vec::new();
    let mut others = Vec::new();
    let mut room = NOTES_BYTES;
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let walk = walkdir::WalkDir::new(path).max_depth(NOTES_DEPTH).sort_by_file_name();
    for (count, entry) in walk.into_iter().filter_entry(is_shown).enumerate() {
        if count > 10 * NOTES_FILES {
            return Err(TOO_MANY.into());
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) if cause.depth() == 0 => {
                return Err(unreadable(
                    path,
                    cause.io_error().map(ToString::to_string).unwrap_or_default(),
                ));
            }
            Err(cause) => {
                others.insert(
                    0,
                    passed_over(cause.path().unwrap_or(path), cause.depth(), "unreadable"),
                );
                continue;
            }
        };
        let own = entry.path();
        let depth = entry.depth();
        if !own.is_file() {
            others.extend((depth == NOTES_DEPTH).then(|| passed_over(own, depth, "too deep")));
            continue;
        }
        let mut file = NotesFile { path: name_of(own, depth), bytes: Vec::new() };
        if !is_notes(own) && depth > 0 {
            others.push(file);
            continue;
        }
        match File::open(own)
            .and_then(|open| open.take(room as u64 + 1).read_to_end(&mut file.bytes))
        {
            Ok(_) if files.len() == NOTES_FILES => return Err(TOO_MANY.into()),
            Ok(length) => {
                let left = room.checked_sub(length);
                room = left.ok_or("Notes may be at most 16 MiB in all. Import them in parts.")?;
                files.push(file);
            }
            Err(cause) if depth == 0 => return Err(unreadable(own, cause)),
            Err(_) => others.insert(0, passed_over(own, depth, "unreadable")),
        }
    }

    // Pictures go only by name, and as far as there is room.
    others.truncate(NOTES_FILES - files.len());
    files.extend(others);
    Ok(files)
}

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
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let walk = walkdir::WalkDir::new(path).max_depth(NOTES_DEPTH).sort_by_file_name();
    let mut found = Found { notes: Vec::new(), left_out: Vec::new(), bytes_left: NOTES_BYTES };
    for (count, entry) in walk.into_iter().filter_entry(is_shown).enumerate() {
        if count > 10 * NOTES_FILES {
            return Err(TOO_MANY.into());
        }
        match entry {
            Ok(entry) => found.add(entry.path(), entry.depth())?,
            Err(cause) if cause.depth() == 0 => {
                let cause = cause.io_error().map(ToString::to_string).unwrap_or_default();
                return Err(unreadable(path, cause));
            }
            Err(cause) => found.add_unreadable(cause.path().unwrap_or(path), cause.depth()),
        }
    }

    // Pictures go only by name, and as far as there is room.
    let Found { mut notes, mut left_out, .. } = found;
    left_out.truncate(NOTES_FILES - notes.len());
    notes.extend(left_out);
    Ok(notes)
}

struct Found {
    notes: Vec<NotesFile>,
    /// These have only their names. The unreadable come first, since they matter most.
    left_out: Vec<NotesFile>,
    bytes_left: usize,
}

impl Found {
    fn add(&mut self, path: &Path, depth: usize) -> Result<(), String> {
        if !path.is_file() {
            if depth == NOTES_DEPTH {
                self.left_out.push(passed_over(path, depth, "too deep"));
            }
            return Ok(());
        }
        let mut file = NotesFile { path: name_of(path, depth), bytes: Vec::new() };
        if !is_notes(path) && depth > 0 {
            self.left_out.push(file);
            return Ok(());
        }

        let most = self.bytes_left as u64 + 1;
        match File::open(path).and_then(|open| open.take(most).read_to_end(&mut file.bytes)) {
            Ok(_) if self.notes.len() == NOTES_FILES => return Err(TOO_MANY.into()),
            Ok(length) if length > self.bytes_left => {
                return Err("Notes may be at most 16 MiB in all. Import them in parts.".into());
            }
            Ok(length) => {
                self.bytes_left -= length;
                self.notes.push(file);
            }
            Err(cause) if depth == 0 => return Err(unreadable(path, cause)),
            Err(_) => self.add_unreadable(path, depth),
        }
        Ok(())
    }

    fn add_unreadable(&mut self, path: &Path, depth: usize) {
        self.left_out.insert(0, passed_over(path, depth, "unreadable"));
    }
}

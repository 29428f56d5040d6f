//! Notes that a client has sent for its next `import`. The hub opens no path on a client's word.

use crate::language::parse;
use crate::notes::{self, Notes};
use base64::Engine;
use garou_protocol::Upload;
use garou_text::{NOTES_BYTES, NOTES_FILES, NotesFile};
use std::sync::OnceLock;

#[derive(Default)]
pub struct Uploads {
    files: Vec<NotesFile>,
    bytes: usize,
    read: OnceLock<Result<Notes, String>>,
    refusal: Option<&'static str>,
}

impl Uploads {
    pub fn add(&mut self, Upload { first, path, content }: Upload) {
        if first {
            *self = Self::default();
        }
        let bytes = base64::prelude::BASE64_STANDARD.decode(content);
        self.bytes += bytes.as_ref().map_or(0, Vec::len);
        match (bytes, self.files.last_mut().filter(|last| last.path == path)) {
            (Err(_), _) => self.refusal = Some("A file came garbled. Import it again."),
            _ if self.bytes > NOTES_BYTES || path.len() > 1_000 => {
                self.refusal = Some(
                    "Notes may be at most 16 MiB in all, with paths of at most 1,000 bytes. Import them in parts.",
                )
            }
            (Ok(bytes), Some(last)) => last.bytes.extend(bytes),
            (Ok(bytes), None) => self.files.push(NotesFile { path: parse::clean(&path), bytes }),
        }
        if self.files.len() > NOTES_FILES {
            self.files.pop();
            self.refusal = Some("Notes may be at most 10,000 files. Import them in parts.");
        }
        self.read.take();
    }

    /// They are read once, however often they are previewed.
    pub fn notes(&self) -> Option<&Result<Notes, String>> {
        let read = || self.refusal.map_or_else(|| notes::read(&self.files), |why| Err(why.into()));
        (!self.files.is_empty() || self.refusal.is_some()).then(|| self.read.get_or_init(read))
    }
}

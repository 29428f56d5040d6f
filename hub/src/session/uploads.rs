//! Notes that a client has sent for its next `import`. The hub opens no path on a client's word.
//!
//! They are read on another thread, while only their sender's own acts wait.

use crate::session::ConnectionId;
use base64::Engine;
use garou_packs::notes::{self, Notes};
use garou_play::language::parse;
use garou_protocol::Upload;
use garou_text::{NOTES_BYTES, NOTES_FILES, NotesFile};
use std::sync::{Arc, OnceLock};

const PATH_BYTES: usize = 1_000;

/// The notes once they have been read, shared with the thread that reads them.
type ReadNotes = Arc<OnceLock<Result<Notes, String>>>;

#[derive(Default)]
pub struct Uploads {
    files: Arc<Vec<NotesFile>>,
    bytes: usize,
    refusal: Option<&'static str>,
    read: ReadNotes,
}

impl Uploads {
    pub fn add(&mut self, Upload { first, path, content }: Upload) {
        if first {
            *self = Self::default();
        }
        self.read = ReadNotes::default();
        if self.refusal.is_none() {
            self.refusal = self.keep(&path, &content).err();
        }
    }

    fn keep(&mut self, path: &str, content: &str) -> Result<(), &'static str> {
        let bytes = base64::prelude::BASE64_STANDARD.decode(content);
        let bytes = bytes.map_err(|_| "A file came garbled. Import it again.")?;
        self.bytes += bytes.len();
        if self.bytes > NOTES_BYTES || path.len() > PATH_BYTES {
            return Err(
                "Notes may be at most 16 MiB in all, with paths of at most 1,000 bytes. Import them in parts.",
            );
        }

        let path = parse::clean(path);
        let files = Arc::make_mut(&mut self.files);
        let is_full = files.len() == NOTES_FILES;
        match files.last_mut().filter(|last| last.path == path) {
            Some(last) => last.bytes.extend(bytes),
            None if is_full => {
                return Err("Notes may be at most 10,000 files. Import them in parts.");
            }
            None => files.push(NotesFile { path, bytes }),
        }
        Ok(())
    }

    /// Nothing until they have been read, which happens once however often they are previewed.
    pub fn notes(&self) -> Option<&Result<Notes, String>> {
        self.read.get()
    }

    /// The work of reading them, unless there are none or it has been done.
    pub fn reading(&self, sender: ConnectionId, is_solo: bool) -> Option<Reading> {
        let is_empty = self.files.is_empty() && self.refusal.is_none();
        if is_empty || self.read.get().is_some() {
            return None;
        }
        let files = self.files.clone();
        Some(Reading { sender, files, refusal: self.refusal, is_solo, read: self.read.clone() })
    }
}

/// The work of reading one connection's uploads. An `Answered` must follow it.
pub struct Reading {
    pub sender: ConnectionId,
    files: Arc<Vec<NotesFile>>,
    refusal: Option<&'static str>,
    is_solo: bool,
    read: ReadNotes,
}

impl Reading {
    pub fn run(self) {
        let read = match self.refusal {
            Some(why) => Err(why.into()),
            None => notes::read(&self.files),
        };
        let _ = self.read.set(read.map(|notes| Notes { are_for_solo_play: self.is_solo, ..notes }));
    }
}

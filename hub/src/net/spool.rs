//! A long answer is drawn on another thread into a temporary file, and then sent as quickly as its
//! client reads. So neither the hub's thread nor its memory depends on the answer's length.

use crate::session::LongAnswer;
use garou_protocol::{Part, Refused, Update};
use std::io::{self, BufReader, BufWriter, Seek};
use tempfile::SpooledTempFile;

/// A shorter answer never touches the disk.
const IN_MEMORY_BYTES: usize = 1024 * 1024;

/// The updates of one answer, in order.
pub struct Spool {
    parts: Option<BufReader<SpooledTempFile>>,
    last: Option<Update>,
}

impl Spool {
    pub fn fill(answer: LongAnswer) -> Self {
        let id = answer.done.id.clone();
        let mut file = BufWriter::new(tempfile::spooled_tempfile(IN_MEMORY_BYTES));
        let mut trouble = None;
        let last = answer.draw(&mut |part| {
            let written = rmp_serde::encode::write_named(&mut file, &part);
            written.map_err(|cause| io::Error::other(trouble.insert(cause.to_string()).clone()))
        });
        let rewound = file
            .into_inner()
            .map_err(io::Error::from)
            .and_then(|mut file| file.rewind().map(|()| file));
        match trouble.map_or(rewound.map_err(|cause| cause.to_string()), Err) {
            Ok(file) => Self { parts: Some(BufReader::new(file)), last: Some(last) },
            Err(cause) => {
                let text = format!(
                    "The hub has nowhere to write so long an answer ({cause}). The host should make room on the disk."
                );
                Self {
                    parts: None,
                    last: Some(Update::Refused(Refused { id, text, offers: Vec::new() })),
                }
            }
        }
    }
}

impl Iterator for Spool {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        let part =
            self.parts.as_mut().and_then(|parts| rmp_serde::from_read::<_, Part>(parts).ok());
        part.map(Update::Part).or_else(|| self.last.take())
    }
}

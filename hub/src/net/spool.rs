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
        Self::write(answer).unwrap_or_else(|cause| {
            let text = format!(
                "The hub has nowhere to write so long an answer ({cause}). The host should make room on the disk."
            );
            let refused = Update::Refused(Refused { id, text, offers: Vec::new() });
            Self { parts: None, last: Some(refused) }
        })
    }

    fn write(answer: LongAnswer) -> io::Result<Self> {
        let mut file = BufWriter::new(tempfile::spooled_tempfile(IN_MEMORY_BYTES));
        // The answer takes any error for a fault in the log, so this one is kept apart.
        let mut write_fault = None;
        let last = answer.draw(&mut |part| {
            rmp_serde::encode::write_named(&mut file, &part).map_err(|cause| {
                write_fault = Some(io::Error::other(cause.to_string()));
                io::Error::other(cause)
            })
        });
        if let Some(fault) = write_fault {
            return Err(fault);
        }

        let mut file = file.into_inner()?;
        file.rewind()?;
        Ok(Self { parts: Some(BufReader::new(file)), last: Some(last) })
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

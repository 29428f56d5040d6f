//! Answers whose length follows the log's: an export, and a long stretch of the log itself.
//!
//! Where the table is in a file, they are drawn from that on another thread, a piece at a time.

use crate::export::Sheets;
use crate::session::ConnectionId;
use crate::store::{Store, pages};
use garou_packs::pack_file::StoredPack;
use garou_protocol::{Done, Effect, ExportFile, Line, Part, Update};
use garou_rules::pack::Pack;
use garou_rules::table::{Sight, Table};
use garou_wording::format::Format;
use garou_wording::words::words;
use std::io::{self, Write};
use std::path::PathBuf;

/// About how much text goes in one part.
const PART_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub enum Wanted {
    Export(Format),
    /// The newest entries, or all of them.
    Log(Option<usize>),
}

pub struct LongAnswer {
    pub to: ConnectionId,
    /// A lean client is sent it in parts, as quickly as it says that it has them. Any other is
    /// sent it whole.
    pub is_in_parts: bool,
    pub done: Done,
    pub(super) file: PathBuf,
    pub(super) sight: Sight,
    pub(super) wanted: Wanted,
}

type Emit<'a> = &'a mut dyn FnMut(Part) -> io::Result<()>;

/// Cuts what is written into parts, between characters.
struct PartWriter<'a> {
    unsent: Vec<u8>,
    emit: Emit<'a>,
}

impl Write for PartWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(PART_BYTES);
        self.unsent.extend(&bytes[..taken]);
        if self.unsent.len() >= PART_BYTES {
            self.flush()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        let content = self.unsent.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned();
        self.unsent.drain(..content.len());
        (self.emit)(Part { content, ..Part::default() })
    }
}

/// What an answer is drawn from.
pub struct Source<'a> {
    pub store: &'a Store,
    pub table: &'a Table,
    pub pack: &'a Pack,
    pub title: &'a str,
    pub sight: Sight,
}

impl Source<'_> {
    /// The whole answer in one message.
    pub fn answer_whole(&self, wanted: Wanted, done: Done) -> Done {
        joined(done, |emit| self.draw(wanted, emit))
    }

    /// Emits the answer's parts, and returns the effect of its `done`.
    fn draw(&self, wanted: Wanted, emit: Emit) -> io::Result<Option<Effect>> {
        match wanted {
            Wanted::Export(format) => Ok(Some(Effect::Save(self.export(format, emit)?))),
            Wanted::Log(most) => self.log(most, emit).map(|()| None),
        }
    }

    /// Emits the file's content, and returns the file without it.
    fn export(&self, format: Format, emit: Emit) -> io::Result<ExportFile> {
        let sheets = Sheets::draw(self.table, self.pack, self.title, self.sight);
        let mut fault = None;
        let mut entries = crate::export::story::entries(self.store, self.table, self.sight)
            .map_while(|entry| entry.map_err(|cause| fault = Some(cause)).ok());

        let mut writer = PartWriter { unsent: Vec::new(), emit };
        sheets.write(format, &mut entries, &mut writer)?;
        writer.flush()?;
        drop(entries);

        match fault {
            Some(fault) => Err(io::Error::other(fault)),
            None => Ok(sheets.empty_file(format)),
        }
    }

    fn log(&self, most: Option<usize>, emit: Emit) -> io::Result<()> {
        let entries = || pages::whole(self.store, self.table, self.sight);
        let skipped = most.map_or(0, |most| entries().count().saturating_sub(most));
        let mut part = Part::default();
        let mut bytes = 0;
        for logged in entries().skip(skipped) {
            for line in pages::lines(logged.map_err(io::Error::other)?.sent()) {
                bytes += line.iter().map(|span| span.text.len()).sum::<usize>();
                part.lines.push(line);
            }
            if bytes >= PART_BYTES {
                emit(std::mem::take(&mut part))?;
                bytes = 0;
            }
        }
        emit(part)
    }
}

pub fn unreadable_log(fault: impl std::fmt::Display) -> Line {
    words![format!("The log cannot be read ({fault}). The host should check the disk.")]
}

/// The `done` that follows an answer's parts.
fn finish(mut done: Done, drawn: io::Result<Option<Effect>>) -> Done {
    match drawn {
        Ok(effect) => done.effect = effect,
        Err(fault) => done.lines.push(unreadable_log(fault)),
    }
    done
}

/// Gathers an answer's parts into its `done`.
fn joined(done: Done, draw: impl FnOnce(Emit) -> io::Result<Option<Effect>>) -> Done {
    let mut whole = Part::default();
    let drawn = draw(&mut |part| {
        whole.lines.extend(part.lines);
        whole.content += &part.content;
        Ok(())
    });
    let mut done = finish(Done { lines: whole.lines, ..done }, drawn);
    if let Some(Effect::Save(file)) = &mut done.effect {
        file.content = whole.content;
    }
    done
}

impl LongAnswer {
    /// Emits the parts, if it goes in parts, and returns the last message.
    pub fn draw(self, emit: Emit) -> Update {
        let done = if self.is_in_parts {
            let mut emit_with_id = |part| emit(Part { id: self.done.id.clone(), ..part });
            finish(self.done.clone(), self.draw_from_the_file(&mut emit_with_id))
        } else {
            joined(self.done.clone(), |emit| self.draw_from_the_file(emit))
        };
        Update::Done(Box::new(done))
    }

    fn draw_from_the_file(&self, emit: Emit) -> io::Result<Option<Effect>> {
        let store = Store::read_beside_hub(&self.file).map_err(io::Error::other)?;
        let title = store.about::<String>("title").map_err(io::Error::other)?;
        let pack = store.about::<String>("pack").map_err(io::Error::other)?;
        let table = store.load().map_err(io::Error::other)?;
        let pack = Pack::from_stored(&pack).map_err(io::Error::other)?;
        let source =
            Source { store: &store, table: &table, pack: &pack, title: &title, sight: self.sight };
        source.draw(self.wanted, emit)
    }
}

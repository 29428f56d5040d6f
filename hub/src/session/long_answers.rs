//! Answers whose length follows the log's: an export, and a long stretch of the log itself.
//!
//! Where the table is in a file, they are drawn from that on another thread, a piece at a time.

use crate::export::Sheets;
use crate::session::ConnectionId;
use crate::session::room::Room;
use crate::store::{Store, Stored, pages};
use garou_packs::pack_file::StoredPack;
use garou_play::format::Format;
use garou_play::words::words;
use garou_protocol::{Done, Effect, Part, Update};
use garou_rules::pack::Pack;
use garou_rules::table::{Sight, Table};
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
    pub takes_parts: bool,
    /// Its parts go only as quickly as its client says that it has them.
    pub is_paced: bool,
    pub done: Done,
    file: PathBuf,
    sight: Sight,
    wanted: Wanted,
}

type Emit<'a> = &'a mut dyn FnMut(Part) -> io::Result<()>;

/// Cuts what is written into parts, between characters.
struct Parts<'a>(Vec<u8>, Emit<'a>);

impl Write for Parts<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(PART_BYTES);
        self.0.extend(&bytes[..taken]);
        if self.0.len() >= PART_BYTES {
            self.flush()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        let content = self.0.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned();
        self.0.drain(..content.len());
        (self.1)(Part { content, ..Part::default() })
    }
}

/// Emits the answer's parts, and returns the effect of its `done`.
fn draw(
    (store, table, pack, title): (&Store, &Table, &Pack, &str),
    (sight, wanted): (Sight, Wanted),
    emit: Emit,
) -> io::Result<Option<Effect>> {
    match wanted {
        Wanted::Export(format) => {
            let sheets = Sheets::draw(table, pack, title, sight);
            let mut fault = None;
            let entries = crate::export::story::entries(store, table, sight);
            let mut entries =
                entries.map_while(|entry| entry.map_err(|cause| fault = Some(cause)).ok());
            let mut parts = Parts(Vec::new(), emit);
            sheets.write(format, &mut entries, &mut parts).and_then(|()| parts.flush())?;
            drop(entries);
            fault.map_or(Ok(Some(Effect::Save(sheets.empty_file(format)))), |fault| {
                Err(io::Error::other(fault))
            })
        }
        Wanted::Log(most) => {
            let entries = || pages::whole(store, table, sight);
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
            emit(part).map(|()| None)
        }
    }
}

/// The `done` that follows an answer's parts.
fn finish(mut done: Done, drawn: io::Result<Option<Effect>>) -> Done {
    match drawn {
        Ok(effect) => done.effect = effect,
        Err(fault) => done.lines.push(words![format!(
            "The log cannot be read ({fault}). The host should check the disk."
        )]),
    }
    done
}

/// The whole answer in one message, for a client that takes no parts.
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
    /// Emits the parts, if the client takes them, and returns the last message.
    pub fn draw(self, emit: Emit) -> Update {
        let read = || -> Stored<_> {
            let store = Store::read_beside_hub(&self.file)?;
            let title = store.about::<String>("title")?;
            let pack = store.about::<String>("pack")?;
            Ok((store.load()?, title, pack, store))
        };
        let from_the_file = |emit: Emit| {
            let (table, title, pack, store) = read().map_err(io::Error::other)?;
            let pack = Pack::from_stored(&pack).map_err(io::Error::other)?;
            draw((&store, &table, &pack, &title), (self.sight, self.wanted), emit)
        };
        let id = &self.done.id;
        Update::Done(Box::new(match self.takes_parts {
            true => finish(
                self.done.clone(),
                from_the_file(&mut |part| emit(Part { id: id.clone(), ..part })),
            ),
            false => joined(self.done.clone(), from_the_file),
        }))
    }
}

/// Returns nothing if the answer will come from whoever takes [`Room::long_answers`].
pub fn answer_at_length(
    room: &mut Room,
    id: ConnectionId,
    sight: Sight,
    wanted: Wanted,
    done: &mut Done,
) -> Option<()> {
    let file = room.ledger.store.path().map(PathBuf::from);
    if let (Some(file), Some(waiting), Some(connection)) =
        (file, &mut room.long_answers, room.connections.all.get_mut(&id))
    {
        connection.held = Some(Default::default());
        let takes_parts = connection.takes_parts;
        let done = done.clone();
        waiting.push(LongAnswer {
            to: id,
            takes_parts,
            is_paced: connection.is_lean,
            done,
            file,
            sight,
            wanted,
        });
        return None;
    }
    let source = (&room.ledger.store, &room.ledger.table, &*room.setup.pack, &*room.setup.title);
    *done = joined(done.clone(), |emit| draw(source, (sight, wanted), emit));
    Some(())
}

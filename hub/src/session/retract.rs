//! An undo that also takes the act's words out of the log, the journal and every screen.

use super::undo::unreadable;
use crate::limits;
use crate::session::ConnectionId;
use crate::session::ledger::{Enactment, Ledger};
use crate::session::room::Room;
use crate::session::room::welcome::{Cause, welcome};
use crate::session::viewer::Viewer;
use crate::store::{Logged, Sender, Standing, Stored, UndoReach};
use garou_protocol::{Done, Line, plain};
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::Key;
use garou_rules::table::undo::ActRecord;
use garou_wording::entry::{LogEntry, Mark};
use garou_wording::happening::hub::HubHappening;
use garou_wording::happening::{Happening, StoredLine, Words};
use garou_wording::words::{Ruling, aside, excerpt, words};

/// Stands for the words where the hub had repeated them, as in a recap.
const GAP: &str = "[retracted]";

/// A retraction, ready to happen.
pub struct Retraction {
    /// The act whose words go.
    pub act: i64,
    /// What takes that act back, unless an undo has, and says that it is retracted.
    pub enactment: Enactment,
    /// Its words, for a preview.
    pub quote: Option<String>,
}

impl Viewer<'_> {
    pub fn plan_retraction(&self, id: ConnectionId, whose: SeatId) -> Ruling<Retraction> {
        let (newest, record) = self.last_act(id, whose, UndoReach::AnyWords)?;
        let act = record.took_back.map_or(newest, |(undone, _)| undone);
        let mut enactment = if record.took_back.is_some() {
            Enactment { entries: self.entries_seen(id, &record)?, ..Enactment::default() }
        } else {
            Enactment { took_back: None, ..self.undoing(id, whose, newest, record)? }
        };
        let quote = enactment.entries.first().and_then(|(_, entry)| quoted_by(entry));

        let reader = self.table.public();
        let seat = self.connections.seat_of(id);
        let of_seat = (whose != seat).then(|| reader.seat_name(whose).to_owned());
        let retracted = LogEntry {
            who: reader.seat_name(seat).into(),
            ..LogEntry::announcing("retract", HubHappening::Retracted { of_seat })
        };
        for (_, entry) in &mut enactment.entries {
            entry.clone_from(&retracted);
        }
        Ok(Retraction { act, enactment, quote })
    }

    /// Those of an act's entries that this connection reads.
    fn entries_seen(&self, id: ConnectionId, record: &ActRecord) -> Ruling<Vec<(Layer, LogEntry)>> {
        let mut entries = Vec::new();
        for &(layer, number) in &record.told {
            if self.sight(id).reads(layer)
                && let Some(logged) = self.store.entry(layer, number).map_err(unreadable)?
            {
                entries.push((layer, logged.entry));
            }
        }
        Ok(entries)
    }
}

/// What an undo's entry quotes.
fn quoted_by(undo: &LogEntry) -> Option<String> {
    match &undo.what {
        Happening::Hub(HubHappening::TookBack { quote }) => Some(quote.clone()),
        Happening::Words(words) => Some(plain(&words.text.0)),
        _ => None,
    }
}

pub fn retract(
    room: &mut Room,
    retraction: Retraction,
    whose: SeatId,
    sender: Sender,
    done: &mut Done,
) -> Option<()> {
    let Retraction { act, mut enactment, .. } = retraction;
    let Erased { layers, texts } = room.stored(erase(&room.ledger, act))?;
    for (_, entry) in &mut enactment.entries {
        blank_out(&mut entry.who, &texts);
    }
    room.enact(sender, Standing::Cancelled, enactment)?;
    room.file_watch.holds_retracted = true;
    for id in room.connections.seated() {
        if layers.iter().any(|layer| room.viewer().sight(id).reads(*layer)) {
            welcome(room, id, Cause::Retraction(whose))?;
        }
    }
    done.secret = true;
    done.lines.push(words![
        "It is gone from every screen, the log and later exports. ",
        aside("That cannot unsay what was read, or reach older backups and exports.")
    ]);
    Some(())
}

struct Erased {
    /// Those that had heard of the act.
    layers: Vec<Layer>,
    /// What it had put on the table.
    texts: Vec<String>,
}

fn erase(ledger: &Ledger, act: i64) -> Stored<Erased> {
    let record = ledger.store.act_record(act)?;
    let texts = record.new_texts();
    let undoings = ledger.store.erase(act, &texts)?;
    for (layer, number) in undoings.iter().flat_map(|(_, undo)| &undo.told).chain(&record.told) {
        if let Some(logged) = ledger.store.entry(*layer, *number)? {
            // Its id is made of its kind and time.
            let LogEntry { kind, at, .. } = logged.entry;
            let entry = LogEntry { mark: Some(Mark::Retracted), kind, at, ..LogEntry::default() };
            ledger.store.log(&Logged { entry, ..logged })?;
        }
    }
    let mut layers: Vec<Layer> = record.told.iter().map(|(layer, _)| *layer).collect();
    // What falls due behind the screen is worded with public names too.
    if layers.contains(&Layer::Table) {
        layers.push(Layer::Screen);
    }
    layers.sort();
    layers.dedup();
    if !texts.is_empty() {
        layers.iter().try_for_each(|layer| erase_echoes(ledger, *layer, act, &texts))?;
    }
    Ok(Erased { layers, texts })
}

/// What other people typed is theirs, so only the hub's own words and undone acts are changed.
fn erase_echoes(ledger: &Ledger, layer: Layer, act: i64, texts: &[String]) -> Stored<()> {
    let mut newest = ledger.table.layer(layer).map_or(0, |records| records.counter(Key::LOG));
    loop {
        let mut page = ledger.store.log_back_from(layer, newest, limits::LOG_PAGE)?;
        page.retain(|logged| logged.order.act >= act);
        let Some(oldest) = page.last() else { return Ok(()) };
        newest = oldest.number - 1;
        for mut logged in page {
            let is_echo =
                logged.entry.who.is_empty() || ledger.store.is_cancelled(logged.order.act)?;
            if blank_out_entry(&mut logged.entry, is_echo, texts) {
                ledger.store.log(&logged)?;
            }
        }
    }
}

/// Returns whether the entry had any of the texts. Where its happening had one, only the words that
/// are left of it are kept, so that no value goes on holding the text.
fn blank_out_entry(entry: &mut LogEntry, is_echo: bool, texts: &[String]) -> bool {
    let before = entry.clone();
    let blank_out_line = |line: &mut Line| {
        for span in line {
            blank_out(&mut span.text, texts);
        }
    };
    blank_out(&mut entry.who, texts);
    for (_, line) in &mut entry.remarks {
        blank_out_line(line);
    }

    let mut text = entry.text();

    let mut details = entry.details();
    for (_, line) in &mut details {
        blank_out_line(line);
    }
    if is_echo {
        blank_out_line(&mut text);
        if let Some(Mark::SceneOpens(title)) = &mut entry.mark {
            blank_out(title, texts);
        }
    }
    let has_lost_words = text != entry.text() || details != entry.details();
    if has_lost_words {
        entry.what = Words { text: StoredLine(text) }.into();
        entry.stand_in = None;
        entry.remarks = details;
    }
    *entry != before
}

/// Takes the texts out of a piece, whole or as the hub quotes them.
fn blank_out(piece: &mut String, texts: &[String]) {
    for text in texts {
        for form in [text, &excerpt(text)] {
            *piece = without_phrase(piece, form);
        }
        // A quotation may be cut off anywhere in it.
        let cut = piece.strip_suffix("...").and_then(|kept| {
            let mut starts = kept.match_indices(": ").map(|(at, colon)| at + colon.len());
            starts.find(|at| *at < kept.len() && text.starts_with(&kept[*at..]))
        });
        if let Some(at) = cut {
            piece.replace_range(at.., GAP);
        }
    }
}

/// "Ann" is not in "Anne".
fn without_phrase(piece: &str, phrase: &str) -> String {
    let mut kept = String::new();
    let mut from = 0;
    for (at, _) in piece.match_indices(phrase) {
        let neighbours =
            [piece[..at].chars().next_back(), piece[at + phrase.len()..].chars().next()];
        if !neighbours.into_iter().flatten().any(char::is_alphanumeric) {
            kept.extend([&piece[from..at], GAP]);
            from = at + phrase.len();
        }
    }
    kept + &piece[from..]
}

//! An undo that also takes the act's words out of the log, the journal and every screen.

use super::undo::unreadable;
use crate::limits;
use crate::session::ConnectionId;
use crate::session::ledger::{Enactment, Ledger};
use crate::session::room::Room;
use crate::session::room::welcome::{Cause, welcome};
use crate::session::viewer::Viewer;
use crate::store::{Logged, Sender, Standing, Stored};
use garou_play::entry::{LogEntry, Mark};
use garou_play::happening::hub::HubHappening;
use garou_play::happening::{Happening, StoredLine, Words};
use garou_play::words::{Ruling, aside, excerpt, words};
use garou_protocol::{Done, Line, plain};
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::Key;

/// Stands for the words where the hub had repeated them, as in a recap.
const GAP: &str = "[retracted]";

impl Viewer<'_> {
    /// The act to retract, what takes it back unless an undo has, and its words for a preview.
    pub fn plan_retraction(
        &self,
        id: ConnectionId,
        whose: SeatId,
    ) -> Ruling<(i64, Enactment, Option<String>)> {
        let (newest, record) = self.last_act(id, whose, crate::store::UndoReach::AnyWords)?;
        let (act, mut undoing) = match record.took_back {
            Some((undone, _)) => {
                let seen = record.told.iter().filter(|(layer, _)| self.sight(id).reads(*layer));
                let quoted: Stored<Vec<_>> =
                    seen.map(|(layer, number)| self.store.entry(*layer, *number)).collect();
                let entries = quoted
                    .map_err(unreadable)?
                    .into_iter()
                    .flatten()
                    .map(|one| (one.layer, one.entry));
                (undone, Enactment { entries: entries.collect(), ..Enactment::default() })
            }
            None => {
                (newest, Enactment { took_back: None, ..self.undoing(id, whose, newest, record)? })
            }
        };
        let quote = undoing.entries.first().and_then(|(_, entry)| quoted_by(entry));
        let reader = self.table.public();
        let seat = self.connections.seat_of(id);
        let of_seat = (whose != seat).then(|| reader.seat_name(whose).to_owned());
        let retracted = HubHappening::Retracted { of_seat };
        for (_, entry) in &mut undoing.entries {
            *entry = LogEntry {
                who: reader.seat_name(seat).into(),
                ..LogEntry::announcing("retract", retracted.clone())
            };
        }
        Ok((act, undoing, quote))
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
    act: i64,
    whose: SeatId,
    sender: Sender,
    mut draft: Enactment,
    done: &mut Done,
) -> Option<()> {
    let (layers, texts) = room.stored(erase(&room.ledger, act))?;
    draft.entries.iter_mut().for_each(|(_, entry)| blank_out(&mut entry.who, &texts));
    room.enact(sender, Standing::Cancelled, draft)?;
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

/// Returns the layers that had heard of the act, and the texts that it had put on the table.
fn erase(ledger: &Ledger, act: i64) -> Stored<(Vec<Layer>, Vec<String>)> {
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
    layers.extend(layers.contains(&Layer::Table).then_some(Layer::Screen));
    layers.sort();
    layers.dedup();
    if !texts.is_empty() {
        layers.iter().try_for_each(|layer| erase_echoes(ledger, *layer, act, &texts))?;
    }
    Ok((layers, texts))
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
    let blank_out_line =
        |line: &mut Line| line.iter_mut().for_each(|span| blank_out(&mut span.text, texts));
    blank_out(&mut entry.who, texts);
    entry.remarks.iter_mut().for_each(|(_, line)| blank_out_line(line));

    let mut text = entry.text();
    let mut story = entry.story();
    let mut details = entry.details();
    details.iter_mut().for_each(|(_, line)| blank_out_line(line));
    if is_echo {
        blank_out_line(&mut text);
        if let Some(Mark::SceneOpens(title)) = &mut entry.mark {
            blank_out(title, texts);
        }
    }
    let has_lost_words = text != entry.text() || details != entry.details();
    if has_lost_words {
        story.iter_mut().for_each(|paragraph| blank_out(paragraph, texts));
        entry.what = Words { text: StoredLine(text), story }.into();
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
        cut.into_iter().for_each(|at| piece.replace_range(at.., GAP));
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

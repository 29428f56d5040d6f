//! An undo that also takes the act's words out of the log, the journal and every screen.

use super::undo::unreadable;
use super::welcome::Cause;
use super::{ConnectionId, Hub};
use crate::limits;
use crate::store::{Logged, RETRACTED, Reach, Sender, Standing, Stored};
use crate::table::{Key, Layer, SeatId};
use crate::verb::{Draft, Ruling};
use crate::words::{aside, excerpt, words};
use garou_protocol::{Done, Entry, plain};

/// Stands for the words where the hub had repeated them, as in a recap.
const GAP: &str = "[retracted]";

impl Hub {
    /// The act to retract, and the draft that takes it back unless an undo has.
    pub(super) fn plan_retraction(&self, id: ConnectionId, whose: SeatId) -> Ruling<(i64, Draft)> {
        let (newest, deed) = self.last_act(id, whose, Reach::AnyWords)?;
        let (act, mut draft) = match deed.took_back {
            Some((undone, _)) => {
                let quoted =
                    deed.told.iter().map(|(layer, number)| self.store.entry(*layer, *number));
                let quoted: Stored<Vec<_>> = quoted.collect();
                let mut entries = Vec::from_iter(
                    quoted
                        .map_err(unreadable)?
                        .into_iter()
                        .flatten()
                        .map(|one| (one.layer, one.entry)),
                );
                entries.retain(|(layer, _)| self.sight(id).reads(*layer));
                (undone, Draft { entries, ..Draft::default() })
            }
            None => (newest, Draft { took_back: None, ..self.undoing(id, whose, newest, deed)? }),
        };
        let quote = draft.entries.first().and_then(|(_, entry)| entry.text.get(1..)).map(plain);
        draft.intent =
            quote.map(|quote| format!("Takes off every screen, log and export: {quote}"));
        let (see, seat) = (self.table.public(), self.seat_of(id));
        let of = (whose != seat).then(|| format!(" of {}'s", see.seat_name(whose)));
        for (_, entry) in &mut draft.entries {
            let (who, text) =
                (see.seat_name(seat).into(), words!["retracts something", of.clone()]);
            *entry = Entry { kind: "retract".into(), who, text, ..Entry::default() };
        }
        Ok((act, draft))
    }

    pub(super) fn retract(
        &mut self,
        act: i64,
        whose: SeatId,
        sender: Sender,
        mut draft: Draft,
        done: &mut Done,
    ) -> Option<()> {
        let (layers, texts) = self.stored(self.erase(act))?;
        draft.entries.iter_mut().for_each(|(_, entry)| _ = blank_out(&mut entry.who, &texts));
        self.enact(sender, Standing::Cancelled, draft)?;
        self.keeping.holds_retracted = true;
        for id in self.seated() {
            if layers.iter().any(|layer| self.sight(id).reads(*layer)) {
                self.welcome(id, Cause::Retraction(whose))?;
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
    fn erase(&self, act: i64) -> Stored<(Vec<Layer>, Vec<String>)> {
        let deed = self.store.deed(act)?;
        let texts = deed.new_texts();
        let undoings = self.store.erase(act, &texts)?;
        for (layer, number) in undoings.iter().flat_map(|(_, undo)| &undo.told).chain(&deed.told) {
            if let Some(logged) = self.store.entry(*layer, *number)? {
                let entry =
                    Entry { kind: RETRACTED.into(), at: logged.entry.at, ..Entry::default() };
                self.store.log(&Logged { entry, ..logged })?;
            }
        }
        let mut layers: Vec<Layer> = deed.told.iter().map(|(layer, _)| *layer).collect();
        // What falls due behind the screen is worded with public names too.
        layers.extend(layers.contains(&Layer::Table).then_some(Layer::Screen));
        layers.sort();
        layers.dedup();
        if !texts.is_empty() {
            layers.iter().try_for_each(|layer| self.erase_echoes(*layer, act, &texts))?;
        }
        Ok((layers, texts))
    }

    /// What other people typed is theirs, so only the hub's own words and undone acts are changed.
    fn erase_echoes(&self, layer: Layer, act: i64, texts: &[String]) -> Stored<()> {
        let mut newest = self.table.layer(layer).map_or(0, |records| records.counter(Key::LOG));
        loop {
            let mut page = self.store.log_back_from(layer, newest, limits::LOG_PAGE)?;
            page.retain(|logged| logged.order.0 >= act);
            let Some(oldest) = page.last() else { return Ok(()) };
            newest = oldest.number - 1;
            for mut logged in page {
                let Entry { who, text, details, .. } = &mut logged.entry;
                let is_echo = who.is_empty() || self.store.is_cancelled(logged.order.0)?;
                let lines = details.iter_mut().chain(is_echo.then_some(text));
                let pieces = lines.flatten().map(|span| &mut span.text).chain([who]);
                if pieces.fold(false, |changed, piece| blank_out(piece, texts) | changed) {
                    self.store.log(&logged)?;
                }
            }
        }
    }
}

/// Returns whether the piece had any of the texts, whole or as the hub quotes them.
fn blank_out(piece: &mut String, texts: &[String]) -> bool {
    let before = piece.clone();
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
    *piece != before
}

/// "Ann" is not in "Anne".
fn without_phrase(piece: &str, phrase: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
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

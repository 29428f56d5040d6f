//! Undo is a new act that writes `before` back, in sight of whoever saw the old one.

use super::{ConnectionId, Hub};
use crate::store::{Fault, RETRACTED, Reach};
use crate::table::undo::{Deed, ForGood};
use crate::table::{Layer, SeatId, Sight};
use crate::verb::{Draft, Refusal, Ruling, refusal, refuse};
use crate::words::{aside, excerpt, words};
use garou_protocol::{Entry, plain};

pub(super) fn unreadable(fault: Fault) -> Refusal {
    refusal!("The journal cannot be read ({fault}). The host should check the disk.")
}

impl Hub {
    /// The first entry that an act made in each layer that `sight` reads, in short.
    fn quote(&self, deed: &Deed, sight: Sight) -> Ruling<Vec<(Layer, String)>> {
        let mut quotes: Vec<(Layer, String)> = Vec::new();
        for (layer, number) in deed.told.iter().filter(|(layer, _)| sight.reads(*layer)) {
            if quotes.iter().all(|(quoted, _)| quoted != layer) {
                let logged = self.store.entry(*layer, *number).map_err(unreadable)?;
                let entries =
                    logged.map(|logged| logged.entry).filter(|entry| entry.kind != RETRACTED);
                quotes.extend(entries.map(|entry| {
                    (*layer, excerpt(format!("{} {}", entry.who, plain(&entry.text)).trim()))
                }));
            }
        }
        Ok(quotes)
    }

    /// The newest act of `whose` that this connection saw.
    pub(super) fn last_act(
        &self,
        id: ConnectionId,
        whose: SeatId,
        reach: Reach,
    ) -> Ruling<(i64, Deed)> {
        let Some(act) =
            self.store.newest_undoable(whose, self.sight(id), reach).map_err(unreadable)?
        else {
            refuse!("There is nothing of {}'s to take back.", self.table.public().seat_name(whose));
        };
        Ok((act, self.store.deed(act).map_err(unreadable)?))
    }

    /// The act to take back, and the draft that does it.
    pub(super) fn plan_undo(&self, id: ConnectionId, whose: SeatId) -> Ruling<(i64, Draft)> {
        // The GM is after somebody's last move, not whatever they have said since.
        let reach = if whose == self.seat_of(id) { Reach::AnyAct } else { Reach::Move };
        let (act, deed) = self.last_act(id, whose, reach)?;
        self.undoing(id, whose, act, deed).map(|draft| (act, draft))
    }

    pub(super) fn undoing(
        &self,
        id: ConnectionId,
        whose: SeatId,
        act: i64,
        deed: Deed,
    ) -> Ruling<Draft> {
        let (seat, sight, see) = (self.seat_of(id), self.sight(id), self.table.public());
        let quotes = self.quote(&deed, sight)?;
        let first = |quotes: &[(Layer, String)]| {
            quotes.first().map_or(String::new(), |(_, text)| text.clone())
        };
        if let Some(reason) = deed.for_good.map(ForGood::reason) {
            refuse!("\"{}\" stands. {reason}", first(&quotes));
        }
        if deed.rolled && !see.acts_as_gm(seat) {
            refuse!(
                "Your last act was a roll, and only the GM takes one back. Ask for \"undo {}\".",
                see.seat_name(whose)
            );
        }
        if let Some(later) = self.store.built_on(act, &deed, sight).map_err(unreadable)? {
            let later = first(&self.quote(&later, sight)?);
            refuse!(
                "\"{}\" cannot be taken back, because this came after it: \"{later}\". Undo that first, or use \"edit\" or \"strike\".",
                first(&quotes)
            );
        }
        let writes = deed
            .changes
            .into_iter()
            .rev()
            .map(|change| (change.layer, change.key, change.before))
            .collect();
        let entry = |(layer, quote): (Layer, String)| {
            let text = words!["takes back: ", aside(quote)];
            (
                layer,
                Entry {
                    kind: "undo".into(),
                    who: see.seat_name(seat).into(),
                    text,
                    ..Entry::default()
                },
            )
        };
        let entries = quotes.into_iter().map(entry).collect();
        Ok(Draft { writes, entries, took_back: Some((act, whose)), ..Draft::default() })
    }
}

//! Undo is a new act that writes `before` back, in sight of whoever saw the old one.

use crate::session::ConnectionId;
use crate::session::ledger::Enactment;
use crate::session::viewer::Viewer;
use crate::store::{Fault, UndoReach};
use garou_protocol::plain;
use garou_rules::model::{Layer, SeatId};
use garou_rules::queries::SeatQueries;
use garou_rules::table::undo::ActRecord;
use garou_rules::table::{Draft, ForGood, Sight, Write};
use garou_wording::entry::LogEntry;
use garou_wording::happening::hub::HubHappening;
use garou_wording::words::{ForGoodWords, Refusal, Ruling, excerpt, refusal, refuse};

pub fn unreadable(fault: Fault) -> Refusal {
    refusal!("The journal cannot be read ({fault}). The host should check the disk.")
}

impl Viewer<'_> {
    /// The first entry that an act made in each layer that `sight` reads, in short.
    fn quote(&self, record: &ActRecord, sight: Sight) -> Ruling<Vec<(Layer, String)>> {
        let mut quotes: Vec<(Layer, String)> = Vec::new();
        for (layer, number) in record.told.iter().filter(|(layer, _)| sight.reads(*layer)) {
            if quotes.iter().all(|(quoted, _)| quoted != layer) {
                let logged = self.store.entry(*layer, *number).map_err(unreadable)?;
                let entries =
                    logged.map(|logged| logged.entry).filter(|entry| !entry.is_retracted());
                quotes.extend(entries.map(|entry| {
                    (*layer, excerpt(format!("{} {}", entry.who, plain(&entry.text())).trim()))
                }));
            }
        }
        Ok(quotes)
    }

    /// The newest act of `whose` that this connection saw.
    pub fn last_act(
        &self,
        id: ConnectionId,
        whose: SeatId,
        reach: UndoReach,
    ) -> Ruling<(i64, ActRecord)> {
        let Some(act) =
            self.store.newest_undoable(whose, self.sight(id), reach).map_err(unreadable)?
        else {
            refuse!("There is nothing of {}'s to take back.", self.table.public().seat_name(whose));
        };
        Ok((act, self.store.act_record(act).map_err(unreadable)?))
    }

    /// The act to take back, and what does it.
    pub fn plan_undo(&self, id: ConnectionId, whose: SeatId) -> Ruling<(i64, Enactment)> {
        // The GM is after somebody's last move, not whatever they have said since.
        let reach =
            if whose == self.connections.seat_of(id) { UndoReach::AnyAct } else { UndoReach::Move };
        let (act, record) = self.last_act(id, whose, reach)?;
        self.undoing(id, whose, act, record).map(|draft| (act, draft))
    }

    pub fn undoing(
        &self,
        id: ConnectionId,
        whose: SeatId,
        act: i64,
        record: ActRecord,
    ) -> Ruling<Enactment> {
        let seat = self.connections.seat_of(id);
        let sight = self.sight(id);
        let reader = self.table.public();
        let quotes = self.quote(&record, sight)?;
        let first = |quotes: &[(Layer, String)]| {
            quotes.first().map_or(String::new(), |(_, text)| text.clone())
        };
        if let Some(reason) = record.for_good.map(ForGood::reason) {
            refuse!("\"{}\" stands. {reason}", first(&quotes));
        }
        if record.rolled && !reader.acts_as_gm(seat) {
            refuse!(
                "Your last act was a roll, and only the GM takes one back. Ask for \"undo {}\".",
                reader.seat_name(whose)
            );
        }
        if let Some(later) = self.store.built_on(act, &record, sight).map_err(unreadable)? {
            let later = first(&self.quote(&later, sight)?);
            refuse!(
                "\"{}\" cannot be taken back, because this came after it: \"{later}\". Undo that first, or use \"edit\" or \"strike\".",
                first(&quotes)
            );
        }
        let writes = record
            .changes
            .into_iter()
            .rev()
            .map(|change| Write { layer: change.layer, key: change.key, record: change.before })
            .collect();
        let entry = |(layer, quote): (Layer, String)| {
            let took_back = LogEntry::announcing("undo", HubHappening::TookBack { quote });
            (layer, LogEntry { who: reader.seat_name(seat).into(), ..took_back })
        };
        let entries = quotes.into_iter().map(entry).collect();
        Ok(Enactment {
            draft: Draft { writes, ..Draft::default() },
            entries,
            took_back: Some((act, whose)),
            ..Enactment::default()
        })
    }
}

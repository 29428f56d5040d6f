//! What each connection is told: a welcome, and then the news of its own layers.

use super::{ConnectionId, Hub, Place};
use crate::crge::overview;
use crate::limits;
use crate::store::Logged;
use crate::table::{Change, Key, SeatId, Shelf};
use crate::verb::help;
use crate::view::{card, changes, panel, status};
use garou_protocol::{Entry, News, Status, Update, Welcome};

impl Hub {
    fn status(&self, id: ConnectionId) -> Status {
        let (occasion, seat) = (self.spectacle(id), self.seat_of(id));
        let see = self.table.reader(occasion.sight);
        let knockers = self.connections.values().filter_map(|connection| match connection.place {
            Place::Knocking(knocker) if seat == SeatId::HOST => {
                Some(see.seat_name(knocker).to_owned())
            }
            _ => None,
        });
        Status {
            name: see.seat_name(seat).to_owned(),
            gm: see.gm() == Some(seat),
            host: seat == SeatId::HOST,
            curtain: self.is_curtained(id),
            viewing: self.viewed_by(id).map(|viewed| see.seat_name(viewed).to_owned()),
            knocking: knockers.collect(),
            ..status::of(see, occasion)
        }
    }

    /// The status, unless this connection has it already.
    fn fresh_status(&mut self, id: ConnectionId) -> Option<Status> {
        let status = Some(self.status(id));
        let connection =
            self.connections.get_mut(&id).filter(|connection| connection.status != status)?;
        connection.status.clone_from(&status);
        status
    }

    /// `arriving` adds what somebody who has just come in should be told.
    pub(super) fn welcome(&mut self, id: ConnectionId, arriving: bool) {
        let (seat, sight) = (self.seat_of(id), self.sight(id));
        let Some((log, older)) =
            self.stored(super::log::page(&self.store, &self.table, sight, None, limits::LOG_PAGE))
        else {
            return self.turn_away(
                id,
                garou_protocol::Why::Other,
                "The hub cannot read its table file. The host should check the disk.",
            );
        };
        let see = self.table.reader(sight);
        let is_watcher = seat == SeatId::NOBODY;
        let mut welcome = Welcome {
            seat: (!is_watcher).then_some(seat.0.into()),
            token: self.door.tokens.get(&seat).cloned(),
            catalogue: if is_watcher {
                Vec::new()
            } else {
                help::catalogue_for(&self.pack, see, seat)
            },
            tabs: panel::tabs(&self.pack),
            status: self.status(id),
            seats: status::seats(see, &self.present),
            cards: see.cards().map(|one| card::of(see, &self.pack, one)).collect(),
            log,
            older,
            ..Welcome::default()
        };
        if arriving {
            welcome.notices.extend(
                self.is_seeded
                    .then(|| "This table's dice are seeded, so they can be repeated.".to_owned()),
            );
            let (seen, length) = (self.door.seen.get(&seat).copied(), see.table.counter(Key::LOG));
            if let Some(seen) = seen.filter(|seen| *seen < length && !self.present.contains(&seat))
            {
                welcome.missed_from = Some(format!("0-{}", seen + 1));
                welcome
                    .notices
                    .push(format!("While you were away the log grew by {}.", length - seen));
                let present = [&self.present[..], &[seat]].concat();
                welcome.notices.extend(
                    overview::whose_move(see, &present).map(|who| format!("Whose move: {who}.")),
                );
            }
            self.present.extend((!is_watcher && !self.present.contains(&seat)).then_some(seat));
            (welcome.status, welcome.seats) =
                (self.status(id), status::seats(self.table.public(), &self.present));
        }
        self.connections
            .entry(id)
            .and_modify(|connection| connection.status = Some(welcome.status.clone()));
        self.send(id, Update::Welcome(Box::new(welcome)));
    }

    /// A connection that reads none of an act's layers is sent nothing at all.
    pub(super) fn broadcast(
        &mut self,
        changes: &[&Change],
        logged: Vec<Logged>,
        makes_cards: bool,
    ) {
        let entries: Vec<_> = logged.into_iter().map(|one| (one.layer, one.sent())).collect();
        let changes_shelf = |shelf: Shelf| changes.iter().any(|change| change.key.shelf == shelf);
        // These change which layers or verbs a seat has.
        let starts_afresh = changes_shelf(Shelf::Screen) || changes_shelf(Shelf::HouseRules);
        for id in self.seated() {
            let sight = self.sight(id);
            let see = self.table.reader(sight);
            let visible =
                || changes.iter().copied().filter(|change| see.layer(change.layer).is_some());
            let heard = entries.iter().filter(|(layer, _)| sight.reads(*layer));
            let mut news = News {
                entries: heard.map(|(_, entry): &(_, Entry)| entry.clone()).collect(),
                cards: changes::of(see, &self.pack, visible(), makes_cards),
                seats: changes_shelf(Shelf::Seat).then(|| status::seats(see, &self.present)),
                status: None,
            };
            if visible().any(changes::shapes_status) {
                news.status = self.fresh_status(id);
            }
            self.send_news(id, news);
            if starts_afresh {
                self.welcome(id, false);
            }
        }
    }

    fn send_news(&mut self, id: ConnectionId, news: News) {
        if news != News::default() {
            self.send(id, Update::News(Box::new(news)));
        }
    }

    /// After somebody has come, gone or knocked.
    pub(super) fn tell_of_comings(
        &mut self,
        seats_have_changed: bool,
        except: Option<ConnectionId>,
    ) {
        for id in self.seated().into_iter().filter(|id| Some(*id) != except) {
            let seats =
                seats_have_changed.then(|| status::seats(self.table.public(), &self.present));
            let news = News { status: self.fresh_status(id), seats, ..News::default() };
            self.send_news(id, news);
        }
    }
}

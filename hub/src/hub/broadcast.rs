//! The news of each connection's own layers.

use super::welcome::Cause;
use super::{ConnectionId, Footing, Hub};
use crate::store::Logged;
use crate::table::{Change, SeatId, Shelf};
use crate::view::{changes, status};
use garou_protocol::{Entry, News, Status, Update};

impl Hub {
    pub(super) fn status(&self, id: ConnectionId) -> Status {
        let (occasion, seat) = (self.occasion_on_screen(id), self.seat_of(id));
        let see = self.table.reader(occasion.sight);
        let knocks =
            self.connections.iter().filter_map(|(id, connection)| match connection.footing {
                Footing::Knocking(wanted) if seat == SeatId::HOST => {
                    Some(self.knock_of(*id, wanted))
                }
                _ => None,
            });
        let knocks = Vec::from_iter(knocks);
        Status {
            name: see.seat_name(seat).to_owned(),
            gm: see.gm() == Some(seat),
            host: seat == SeatId::HOST,
            curtain: self.is_curtained(id),
            viewing: self.viewed_by(id).map(|viewed| see.seat_name(viewed).to_owned()),
            knocking: knocks.iter().map(|knock| knock.name.clone()).collect(),
            knocks,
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

    /// A connection that reads none of an act's layers is sent nothing at all.
    pub(super) fn broadcast(
        &mut self,
        changes: &[&Change],
        logged: Vec<Logged>,
        makes_cards: bool,
    ) -> Option<()> {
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
                self.welcome(id, Cause::NewSight)?;
            }
        }
        Some(())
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

//! The verbs' work that needs the journal, the credentials or the connections.
//!
//! Connections cannot be unwound, so an errand changes them only once everything is on disk. Each
//! returns nothing if the batch has failed.

use super::long_answers::Wanted;
use super::welcome::Cause;
use super::{ConnectionId, Hub, log};
use crate::cards::reading;
use crate::limits;
use crate::store::{Sender, Standing};
use crate::table::{SeatId, Sight};
use crate::verb::{Draft, Errand, Ruling};
use crate::words::{name, words};
use garou_protocol::{Done, Effect};

impl Hub {
    pub(super) fn run_errand(
        &mut self,
        id: ConnectionId,
        sender: Sender,
        errand: Errand,
        draft: Draft,
        done: &mut Done,
    ) -> Ruling<Option<()>> {
        Ok(match errand {
            Errand::Undo(whose) => {
                let (act, draft) = self.plan_undo(id, whose)?;
                let cancelled = self.stored(self.store.cancel(act));
                cancelled.and_then(|()| self.enact(sender, Standing::Cancelled, draft))
            }
            Errand::Retract(whose) => {
                let (act, draft) = self.plan_retraction(id, whose)?;
                self.retract(act, whose, sender, draft, done)
            }
            Errand::Admit { seat, drops_old } => {
                self.require_one_knocker(seat)?;
                self.admit((seat, drops_old), sender, draft, done)
            }
            Errand::Refuse(seat) => {
                self.require_somebody_to_refuse(seat)?;
                self.synced().map(|()| self.refuse_knockers(seat))
            }
            Errand::Kick(seat) => self
                .change_door(|door| door.sign_out(seat))
                .and_then(|()| self.save_for_good(sender, draft))
                .map(|()| self.show_out(seat)),
            Errand::NewCode => {
                let code = self.entropy.code();
                self.change_door(|door| door.code = Some(code))
                    .and_then(|()| self.save_for_good(sender, draft))
                    .map(|()| self.invite(done))
            }
            Errand::View(viewed) => self
                .change_door(|door| door.viewing = viewed)
                .and_then(|()| self.synced())
                .map(|()| self.show_view(id, viewed, done)),
            Errand::Curtain => self.synced().map(|()| self.toggle_curtain(id, done)),
            Errand::Invite => self.synced().map(|()| self.invite(done)),
            Errand::Key => self.synced().map(|()| self.show_key(id, done)),
            Errand::Log(Some(most @ ..=limits::LOG_PAGE)) => {
                self.synced().map(|()| self.read_log(id, most, done))
            }
            Errand::Log(most) => self
                .synced()
                .and_then(|()| self.answer_at_length(id, self.sight(id), Wanted::Log(most), done)),
            Errand::Export { format, secrets, notes } => {
                let own = self.sight(id);
                let sight = Sight {
                    screen: own.screen && secrets,
                    ..if notes { own } else { Sight::PUBLIC }
                };
                self.synced()
                    .and_then(|()| self.answer_at_length(id, sight, Wanted::Export(format), done))
            }
        })
    }

    fn synced(&mut self) -> Option<()> {
        self.settle().then_some(())
    }

    fn save_for_good(&mut self, sender: Sender, draft: Draft) -> Option<()> {
        self.enact(sender, Standing::Fixed, draft)?;
        self.synced().map(|()| self.store.back_up_soon())
    }

    fn show_view(&mut self, id: ConnectionId, viewed: Option<SeatId>, done: &mut Done) {
        for own in self.connections_of(self.seat_of(id)) {
            self.welcome(own, Cause::NewSight);
        }
        let see = self.table.reader(self.sight(id));
        let Some(viewed) = viewed.map(|seat| name(see.seat_name(seat))) else {
            return done.lines.push(words!["This is your own view."]);
        };
        done.lines.push(words!["This is the table as ", viewed, " sees it. \"view\" goes back."]);
        done.lines.extend(reading::listing(see, &self.pack, &[]));
    }

    fn toggle_curtain(&mut self, id: ConnectionId, done: &mut Done) {
        // The line is in no journal, so a second copy of it would otherwise lift the curtain.
        let toggled = (done.id.clone(), !self.is_curtained(id));
        let last = self.porch.curtain_lines.entry(self.seat_of(id));
        let last = last.or_insert_with(|| toggled.clone());
        if last.0 != done.id {
            *last = toggled;
        }
        let drawn = last.1;
        self.draw_curtain(id, drawn);
        done.lines.push(words![match drawn {
            true => "The curtain is drawn. \"curtain\" lifts it.",
            false => "The curtain is lifted.",
        }]);
    }

    pub(super) fn draw_curtain(&mut self, id: ConnectionId, drawn: bool) {
        self.connections.entry(id).and_modify(|connection| connection.curtain = drawn);
        self.welcome(id, Cause::NewSight);
    }

    fn invite(&self, done: &mut Done) {
        let invitation = self.invitation();
        done.lines.extend(super::invitation::lines(&invitation));
        done.effect = Some(Effect::Invite(invitation));
    }

    fn show_key(&self, id: ConnectionId, done: &mut Done) {
        done.secret = true;
        done.lines.push(match self.sight(id).hand {
            Some(_) => words!["Keep it to yourself. The key to your seat is ", name(self.key())],
            None => {
                words!["The key stays hidden while the curtain is drawn or a view is borrowed."]
            }
        });
    }

    fn read_log(&self, id: ConnectionId, most: usize, done: &mut Done) {
        match log::page(&self.store, &self.table, self.sight(id), None, most) {
            Ok((entries, _)) => done.lines.extend(entries.into_iter().flat_map(log::lines)),
            Err(fault) => done.lines.push(words![format!(
                "The log cannot be read ({fault}). The host should check the disk."
            )]),
        }
    }
}

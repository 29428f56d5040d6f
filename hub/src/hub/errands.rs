//! The verbs' work that needs the journal, the credentials or the connections.
//!
//! Connections cannot be unwound, so an errand changes them only once everything is on disk. Each
//! returns nothing if the batch has failed.

use super::{ConnectionId, Hub, log};
use crate::cards::reading;
use crate::export::{Export, Format};
use crate::store::{Fault, Sender, Standing};
use crate::table::{SeatId, Sight};
use crate::verb::{Draft, Errand, Ruling, refuse};
use crate::words::{name, words};
use garou_protocol::{Done, Effect, Line};

fn unreadable(fault: Fault) -> Line {
    words![format!("The log cannot be read ({fault}). The host should check the disk.")]
}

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
            Errand::Admit(seat) => {
                self.require_one_knocker(seat)?;
                self.admit(seat, sender, draft, done)
            }
            Errand::Kick(seat) => self
                .change_door(|door| _ = door.tokens.remove(&seat))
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
            Errand::Log(most) => self.synced().map(|()| self.read_log(id, most, done)),
            Errand::Export { format, secrets } => {
                self.synced().map(|()| self.export(id, format, secrets, done))
            }
        })
    }

    fn synced(&mut self) -> Option<()> {
        self.settle().then_some(())
    }

    fn save_for_good(&mut self, sender: Sender, draft: Draft) -> Option<()> {
        self.enact(sender, Standing::Fixed, draft)?;
        self.synced()
    }

    fn require_one_knocker(&self, seat: SeatId) -> Ruling {
        let knockers = self.knocking_for(seat).into_iter();
        let mut addresses = knockers.map(|knocker| self.connections[&knocker].address);
        if addresses.next().is_some_and(|first| addresses.any(|other| other != first)) {
            refuse!(
                "Two machines are asking for that seat. Have the wrong one leave, then admit again."
            );
        }
        Ok(())
    }

    fn admit(&mut self, seat: SeatId, sender: Sender, draft: Draft, done: &mut Done) -> Option<()> {
        if !self.door.tokens.contains_key(&seat) {
            let token = self.entropy.credential();
            self.change_door(|door| _ = door.tokens.insert(seat, token))?;
        }
        self.save_for_good(sender, draft)?;
        if self.knocking_for(seat).is_empty() {
            done.lines.push(words!["Nobody is waiting yet. The next to give that name and the code, within ten minutes, gets the seat."]);
        }
        self.let_in(seat);
        Some(())
    }

    fn show_view(&mut self, id: ConnectionId, viewed: Option<SeatId>, done: &mut Done) {
        let mut own = self.seated();
        own.retain(|other| self.seat_of(*other) == self.seat_of(id));
        own.into_iter().for_each(|own| _ = self.welcome(own, false));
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
        self.welcome(id, false);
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

    fn read_log(&self, id: ConnectionId, most: Option<usize>, done: &mut Done) {
        match log::page(&self.store, &self.table, self.sight(id), None, most.unwrap_or(usize::MAX))
        {
            Ok((entries, _)) => done.lines.extend(entries.into_iter().flat_map(log::lines)),
            Err(fault) => done.lines.push(unreadable(fault)),
        }
    }

    fn export(&self, id: ConnectionId, format: Format, secrets: bool, done: &mut Done) {
        let own = self.sight(id);
        let sight = Sight { screen: own.screen && secrets, ..own };
        match Export::gather(&self.store, &self.table, &self.pack, &self.title, sight) {
            Ok(export) => done.effect = Some(Effect::Save(export.file(format))),
            Err(fault) => done.lines.push(unreadable(fault)),
        }
    }
}

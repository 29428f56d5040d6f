//! The verbs' work that needs the journal, the credentials or the connections.

use super::{ConnectionId, Hub, log};
use crate::cards::reading;
use crate::export::Export;
use crate::store::{Sender, Standing};
use crate::table::Sight;
use crate::verb::{Draft, Errand, Ruling, refuse};
use crate::words::{name, words};
use garou_protocol::{Done, Effect};

impl Hub {
    /// Returns nothing if the batch has failed.
    pub(super) fn run_errand(
        &mut self,
        id: ConnectionId,
        sender: Sender,
        errand: Errand,
        draft: Draft,
        done: &mut Done,
    ) -> Ruling<Option<()>> {
        if let Errand::Undo(whose) = errand {
            let (act, draft) = self.plan_undo(id, whose)?;
            return Ok(self
                .stored(self.store.cancel(act))
                .and_then(|()| self.enact(sender, Standing::Cancelled, draft)));
        }
        if let Errand::Admit(seat) = errand {
            let mut addresses = self
                .knocking_for(seat)
                .into_iter()
                .map(|knocker| self.connections[&knocker].address);
            if addresses.next().is_some_and(|first| addresses.any(|other| other != first)) {
                refuse!(
                    "Two machines are asking for that seat. Have the wrong one leave, then admit again."
                );
            }
        }
        Ok(self.save_errand(sender, &errand, draft).map(|()| self.finish_errand(id, errand, done)))
    }

    /// Connections cannot be unwound, so they change only once everything is on disk.
    fn save_errand(&mut self, sender: Sender, errand: &Errand, draft: Draft) -> Option<()> {
        match *errand {
            Errand::NewCode => {
                let code = self.entropy.code();
                self.change_door(|door| door.code = Some(code))?;
            }
            Errand::Admit(seat) if !self.door.tokens.contains_key(&seat) => {
                let token = self.entropy.credential();
                self.change_door(|door| _ = door.tokens.insert(seat, token))?;
            }
            Errand::View(viewed) => self.change_door(|door| door.viewing = viewed)?,
            Errand::Kick(seat) => self.change_door(|door| _ = door.tokens.remove(&seat))?,
            _ => {}
        }
        if !draft.entries.is_empty() || *errand == Errand::NewCode {
            self.enact(sender, Standing::Fixed, draft)?;
        }
        self.settle().then_some(())
    }

    fn finish_errand(&mut self, id: ConnectionId, errand: Errand, done: &mut Done) {
        match errand {
            Errand::Undo(_) => {}
            Errand::Log(most) => match log::page(
                &self.store,
                &self.table,
                self.sight(id),
                None,
                most.unwrap_or(usize::MAX),
            ) {
                Ok((entries, _)) => done.lines.extend(entries.into_iter().flat_map(log::lines)),
                Err(fault) => done.lines.push(words![format!(
                    "The log cannot be read ({fault}). The host should check the disk."
                )]),
            },
            Errand::View(viewed) => {
                let own = self
                    .seated()
                    .into_iter()
                    .filter(|other| self.seat_of(*other) == self.seat_of(id));
                own.collect::<Vec<_>>().into_iter().for_each(|own| self.welcome(own, false));
                let see = self.table.reader(self.sight(id));
                done.lines.push(match viewed {
                    Some(seat) => words![
                        "This is the table as ",
                        name(see.seat_name(seat)),
                        " sees it. \"view\" goes back."
                    ],
                    None => words!["This is your own view."],
                });
                done.lines.extend(
                    viewed.into_iter().flat_map(|_| reading::listing(see, &self.pack, &[])),
                );
            }
            Errand::Curtain => {
                // The line toggles and is in no journal, so a second copy of it would lift the curtain.
                let toggled = (done.id.clone(), !self.is_curtained(id));
                let last = self.porch.curtain_lines.entry(self.seat_of(id));
                let last = last.or_insert_with(|| toggled.clone());
                if last.0 != done.id {
                    *last = toggled;
                }
                let drawn = last.1;
                self.draw_curtain(id, drawn);
                done.lines.push(words![if drawn {
                    "The curtain is drawn. \"curtain\" lifts it."
                } else {
                    "The curtain is lifted."
                }]);
            }
            Errand::Invite | Errand::NewCode => {
                let invitation = self.invitation();
                done.lines.extend(super::invitation::lines(&invitation));
                done.effect = Some(Effect::Invite(invitation));
            }
            Errand::Key => {
                done.secret = true;
                done.lines.push(match self.sight(id).hand {
                    Some(_) => {
                        words!["Keep it to yourself. The key to your seat is ", name(self.key())]
                    }
                    None => words![
                        "The key stays hidden while the curtain is drawn or a view is borrowed."
                    ],
                });
            }
            Errand::Admit(seat) => {
                if self.knocking_for(seat).is_empty() {
                    done.lines.push(words!["Nobody is waiting yet. The next to give that name and the code, within ten minutes, gets the seat."]);
                }
                self.let_in(seat);
            }
            Errand::Kick(seat) => self.show_out(seat),
            Errand::Export { format, secrets } => {
                let own = self.sight(id);
                let sight = Sight { screen: own.screen && secrets, ..own };
                match Export::gather(&self.store, &self.table, &self.pack, &self.title, sight) {
                    Ok(export) => done.effect = Some(Effect::Save(export.file(format))),
                    Err(fault) => done.lines.push(words![format!(
                        "The log cannot be read ({fault}). The host should check the disk."
                    )]),
                }
            }
        }
    }

    pub(super) fn draw_curtain(&mut self, id: ConnectionId, drawn: bool) {
        self.connections.entry(id).and_modify(|connection| connection.curtain = drawn);
        self.welcome(id, false);
    }
}

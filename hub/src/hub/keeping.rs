//! Looking after the table's file while the hub runs, and telling people when it has gone back.

use super::credentials::Credentials;
use super::welcome::Cause;
use super::{ConnectionId, Hub};
use crate::seats::Seat;
use crate::store::{Logged, Provenance, RETRACTED, Rescue, Sender, Standing, Store, Upset};
use crate::table::{Layer, SeatId, Sight};
use crate::verb::Draft;
use crate::words::{span, words};
use garou_protocol::Role;
use std::path::{Path, PathBuf};

/// How often an idle hub looks at its file, in seconds.
const LOOK_EVERY: u64 = 2;

type Listener = dyn FnMut(Option<&Path>, &str) + Send;

#[derive(Default)]
pub struct Keeping {
    /// When the table's own file last fell behind its write-ahead log.
    pub written_at: Option<u64>,
    /// The write-ahead log may still hold words that were retracted.
    pub holds_retracted: bool,
    /// What the host has yet to hear.
    pub for_the_host: Vec<String>,
    is_homeless: bool,
    spare_folder: Option<PathBuf>,
    listener: Option<Box<Listener>>,
}

impl Hub {
    /// If another program replaces or removes the table's file, the hub saves the table anew:
    /// beside it, or else in `spare_folder`. `listener` then hears where, and the words that the
    /// host's seat is told. It hears no file if there was nowhere to save.
    pub fn on_rescue(
        &mut self,
        spare_folder: Option<PathBuf>,
        listener: impl FnMut(Option<&Path>, &str) + Send + 'static,
    ) {
        self.keeping.spare_folder = spare_folder;
        self.keeping.listener = Some(Box::new(listener));
    }

    fn alert(&mut self, file: Option<&Path>, text: String) {
        self.keeping.listener.iter_mut().for_each(|listener| listener(file, &text));
        self.keeping.for_the_host.push(text);
    }

    /// Makes sure that what has been committed is in a file with a name.
    pub(super) fn keep_the_file(&mut self) {
        if !self.store.is_in_a_file() {
            return;
        }
        let spare = self.keeping.spare_folder.iter().cloned();
        let rescue = match self.store.rescue(&self.table, &Vec::from_iter(spare)) {
            Ok(None) => return,
            Ok(Some(rescue)) => rescue,
            Err(_) if self.keeping.is_homeless => return,
            Err(cause) => {
                self.keeping.is_homeless = true;
                return self.alert(None, format!("The table's file has gone, and it could not be saved anew. {cause} Keep this hub running: it holds the table, and saves it as soon as it can."));
            }
        };
        self.keeping.is_homeless = false;
        let Rescue { was, upset, file } = rescue;
        let (was, now) = (was.display(), file.display());
        let text = match upset {
            Upset::Touched if was.to_string() == now.to_string() => return,
            Upset::Touched | Upset::Removed => format!(
                "{was} was moved or removed while in use. Nothing is lost: the whole table is now in {now}."
            ),
            Upset::Replaced => format!(
                "Another program replaced {was}, as a sync tool does. Nothing is lost: the whole table is now in {now}, so host that file from now on."
            ),
            Upset::Overwritten => format!(
                "Another program wrote over {was}. The table as it stands is now in {now}, so host that file from now on. Its log lacks the lines since the last backup."
            ),
        };
        self.alert(Some(&file), text);
        if upset == Upset::Overwritten {
            self.change_door(|_| {});
            self.announce_going_back("The table's file was written over. Every card stands, but the log lacks its latest lines, and nothing earlier can be undone.", Draft::default());
            self.seated().into_iter().for_each(|id| _ = self.welcome(id, Cause::NewSight));
            self.settle();
        }
    }

    /// After a quiet moment, the table's own file is the whole table.
    pub(super) fn tidy_the_file(&mut self, is_quiet: bool) {
        let is_due = is_quiet && self.keeping.written_at.is_some_and(|at| at != self.now);
        let wipe = is_due && self.keeping.holds_retracted;
        if (is_due || self.store.has_a_full_log()) && self.store.checkpoint(wipe) {
            self.keeping.holds_retracted &= !wipe;
            self.keeping.written_at = self.keeping.holds_retracted.then_some(self.now);
        }
    }

    pub(super) fn next_look_at_the_file(&self) -> Option<u64> {
        let wait = if self.keeping.written_at.is_some() { 1 } else { LOOK_EVERY };
        self.store.is_in_a_file().then_some(self.now + wait)
    }

    fn announce_going_back(&mut self, text: &str, mut draft: Draft) {
        draft.announce(Layer::Table, "restored", words![span(Role::Warning, text)]);
        self.enact(Sender { seat: SeatId::NOBODY, id: None }, Standing::Fixed, draft);
        self.settle();
    }

    /// Tells the table, in its log, that it was opened from an earlier copy.
    pub(super) fn own_up_to(&mut self, provenance: &Provenance, file: &Path) {
        let Some(mut remark) = provenance.remark(file) else { return };
        let mut draft = Draft::default();
        remark += match provenance.newer.as_ref().and_then(|newer| self.keep_out(newer, &mut draft))
        {
            Some(()) => " Whoever was removed there stays out.",
            None => {
                " Seats and the code are as they were then, so kick again anybody whom you have removed since."
            }
        };
        self.remarks.push(remark);
        let text = match provenance {
            Provenance { is_backup: false, newer: None, .. } => {
                "The table was opened from a copy, which may lack what was played after the line above."
            }
            _ => {
                "The table went back to an earlier copy. Whatever was played after the line above is not here."
            }
        };
        self.announce_going_back(text, draft);
    }

    /// Going back must not let in a device that was shut out since.
    fn keep_out(&mut self, newer: &Path, draft: &mut Draft) -> Option<()> {
        let store = Store::read_beside_hub(newer).ok()?;
        let (later, theirs) = (store.load().ok()?, store.about::<Credentials>("door").ok()?);
        let mut door = Credentials { code: theirs.code.clone(), ..self.door.clone() };
        for (id, (), seat) in self.table.public().table.all::<Seat>() {
            let Some(kicked) = later.public().get::<Seat>(id, ()).map(|seat| seat.kicked) else {
                continue;
            };
            if !seat.unclaimed {
                door.follow(&theirs, id);
                draft.put(Layer::Table, id, (), Seat { kicked, ..seat.clone() });
            }
        }
        self.change_door(|own| *own = door)
    }

    /// Whether a seat was once sent an entry that this file does not have.
    pub(super) fn lacks_entry(&self, seat: SeatId, id: &str) -> bool {
        let sight = if seat == SeatId::NOBODY { Sight::PUBLIC } else { self.whole_sight(seat) };
        let place = Logged::place_in(id).filter(|(layer, _)| sight.reads(*layer));
        let kept = place.and_then(|(layer, number)| self.store.entry(layer, number).ok());
        kept.is_some_and(|kept| {
            kept.is_none_or(|kept| kept.id() != id && kept.entry.kind != RETRACTED)
        })
    }

    pub(super) fn tell_of_going_back(&mut self, id: ConnectionId, seat: SeatId) {
        self.tell(vec![id], "The table went back to an earlier copy, so some of what you saw is no longer there. This is the table as it stands.");
        if seat != SeatId::HOST && seat != SeatId::NOBODY {
            let name = self.table.public().seat_name(seat);
            let text = format!(
                "{name}'s device saw play that this file lacks: it is an earlier copy of the table."
            );
            self.tell(self.connections_of(SeatId::HOST), &text);
        }
    }
}

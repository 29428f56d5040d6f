//! A line arrives: parse it, let the rules decide it, make it happen, and answer.

use super::{ConnectionId, Hub};
use crate::limits;
use crate::secrets::guards;
use crate::store::{Sender, Standing};
use crate::table::{Layer, SeatId};
use crate::verb::parse::{self, Act, Caret};
use crate::verb::{Draft, Errand, Occasion, Ruling, Turn, refusal, refuse};
use crate::words::{excerpt, ready, span, words};
use garou_protocol::{Confirm, Done, Line, Play, Refused, Role, Update};

impl Hub {
    pub(super) fn play(&mut self, id: ConnectionId, play: Play) {
        if let Some(held) = self.connections.get_mut(&id).and_then(|one| one.held.as_mut()) {
            return held.push_back(play);
        }
        self.batch.awaits_answer(id, &play.id);
        let update = match self.attempt(id, &play) {
            Ok(Some(update)) => update,
            // The answer is a long one, or the batch failed and has refused this act with the rest.
            Ok(None) => return,
            Err(refusal) => {
                Update::Refused(Refused { id: play.id, text: refusal.text, offers: refusal.offers })
            }
        };
        self.send(id, update);
    }

    pub(super) fn parse(
        &self,
        id: ConnectionId,
        line: &str,
        form: Option<&garou_protocol::Act>,
    ) -> Ruling<(Act, Option<Caret>)> {
        if self.seat_of(id) == SeatId::NOBODY {
            refuse!("A watcher cannot act. Leave, and come back with a name to take a seat.");
        }
        match form {
            Some(form) => Ok((Act::from_form(form, &self.pack)?, None)),
            None => parse::line(line, &self.pack, self.table.reader(self.sight(id))),
        }
    }

    /// Runs the rules, and then refuses what cannot be done from a borrowed or curtained screen.
    pub(super) fn decide(
        &self,
        id: ConnectionId,
        occasion: Occasion,
        act: &Act,
    ) -> (Draft, Layer, Ruling) {
        let (draft, layer, ruling) = Turn::take(&self.table, occasion, act);
        let only_reads = act.verb.reads
            || (ruling.is_ok() && draft.entries.is_empty() && !draft.answer.is_empty());
        let blind = || {
            !occasion.sight.reads(layer)
                || matches!(draft.errand, Some(Errand::Undo(_) | Errand::Retract(_)))
        };
        let ruling = match self.viewed_by(id) {
            Some(viewed) if !only_reads => {
                let viewed = self.table.public().seat_name(viewed);
                Err(refusal!("You are seeing the table as {viewed} does. Go back to your own view first: \"view\".").offering([ready("go back", "view")]))
            }
            _ if self.is_curtained(id) && ruling.is_ok() && blind() => {
                Err(guards::behind_the_curtain())
            }
            _ => ruling,
        };
        (draft, layer, ruling)
    }

    /// A curtained screen may be in sight of the room, so no guard may speak on it. What the guards
    /// would have said waits behind the screen.
    fn held_warnings(&self, occasion: Occasion, act: &Act, said: &[String]) -> Vec<Line> {
        let sight = self.whole_sight(occasion.seat);
        if !sight.screen || occasion.sight.screen {
            return Vec::new();
        }
        let (guarded, _, ruling) =
            Turn::take(&self.table, Occasion { sight, rehearsal: true, ..occasion }, act);
        let warnings = guarded.warnings.into_iter().filter(|warning| !said.contains(warning));
        let warnings = warnings.chain(ruling.err().map(|refusal| refusal.text));
        let line = excerpt(&act.to_line(&self.pack));
        let held = |warning| {
            format!(
                "Behind the curtain you sent \"{line}\" to everybody. {warning} \"retract\" takes it off every screen."
            )
        };
        warnings.map(|warning| words![span(Role::Warning, held(warning))]).collect()
    }

    fn attempt(&mut self, id: ConnectionId, play: &Play) -> Ruling<Option<Update>> {
        if !(1..=limits::CLIENT_ID_BYTES).contains(&play.id.client.len()) {
            refuse!(
                "An act's id needs a client of 1 to {} bytes, and a count.",
                limits::CLIENT_ID_BYTES
            );
        }
        let sender = Sender { seat: self.seat_of(id), id: Some(&play.id) };
        let mut done = Done { id: play.id.clone(), secret: true, ..Done::default() };
        match self.stored(self.store.has_acted(sender.seat, &play.id)) {
            Some(false) => {}
            Some(true) => return Ok(Some(Update::Done(Box::new(done)))),
            None => return Ok(None),
        }
        if self.porch.is_overtaken(id, sender.seat, &play.id) {
            refuse!("A newer connection has sent an act with this id, and has had the answer.");
        }
        let (act, _) = self.parse(id, &parse::checked(&play.line)?, play.act.as_ref())?;
        let pc = play.pc.as_deref().map(parse::checked_name).transpose()?;
        let occasion = Occasion { pc: pc.as_deref(), ..self.occasion(id) };
        let (mut draft, layer, ruling) = self.decide(id, occasion, &act);
        ruling?;
        if !draft.entries.is_empty() && draft.errand.is_none() {
            draft.held_warnings = self.held_warnings(occasion, &act, &draft.warnings);
        }
        if let Some(text) = draft.confirm.take().filter(|_| play.ask_first) {
            return Ok(Some(Update::Confirm(Confirm { id: play.id.clone(), text })));
        }

        // What the GM reads may name a hidden card, as may a line that drew a warning.
        let reads_screen =
            self.sight(id).screen && draft.entries.is_empty() && !act.fields.is_empty();
        let writes_hidden = draft.writes.iter().any(|(layer, ..)| *layer != Layer::Table);
        done.secret =
            layer != Layer::Table || reads_screen || writes_hidden || !draft.warnings.is_empty();
        done.lines = std::mem::take(&mut draft.answer);
        done.lines.extend(
            draft
                .warnings
                .iter()
                .map(|warning| words![span(Role::Warning, format!("Warning: {warning}"))]),
        );
        (done.offers, done.effect) = (std::mem::take(&mut draft.offers), draft.effect.take());
        let happened = match draft.errand.take() {
            Some(errand) => self.run_errand(id, sender, errand, draft, &mut done)?,
            None if draft.entries.is_empty() => Some(()),
            None => self.enact(sender, Standing::Undoable, draft),
        };
        Ok(happened.map(|()| Update::Done(Box::new(done))))
    }
}

//! A line arrives: have it decided, make it happen, and answer.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::admission::Admission;
use crate::session::clients::{Client, Clients};
use crate::session::follow_ups;
use crate::session::ledger::Enactment;
use crate::session::listings;
use crate::session::operations::run_operation;
use crate::session::pending::{put_away, put_away_what_was_seen};
use crate::session::room::Room;
use crate::session::understanding::{Typed, Understood, Wording};
use crate::store::{Sender, Standing};
use garou_play::language::parse::{self, ParsedLine};
use garou_play::language::{HubOperation, Reply};
use garou_play::verbs::Played;
use garou_play::view::targets::{self, Aim};
use garou_protocol::{Confirm, Done, Offer, Play, Refused, Role, Update};
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::Layer;
use garou_wording::words::{
    Manner, Phrase, Refusal, Ruling, excerpt, refusal, refuse, span, words,
};

#[derive(Default)]
pub struct Acts {
    clients: Clients,
}

impl Acts {
    pub fn play(
        &mut self,
        room: &mut Room,
        admission: &mut Admission,
        id: ConnectionId,
        play: Play,
    ) {
        let connection = room.connections.all.get_mut(&id);
        if let Some(held) = connection.and_then(|connection| connection.held_plays.as_mut()) {
            return held.push_back(play);
        }
        room.awaits_answer(id, &play.id);
        let update = match self.attempt(room, admission, id, &play) {
            Ok(Some(update)) => update,
            // The answer is a long one, or the batch failed and has refused this act with the rest.
            Ok(None) => return,
            Err(mut refusal) => {
                room.viewer().gate(id, play.pc.as_deref()).check(&mut refusal.offers);
                let text = refusal.phrase().worded(Manner::pointing_if(play.pointed)).into();
                Update::Refused(Refused { id: play.id, text, offers: refusal.offers })
            }
        };
        room.connections.send(id, update);
    }

    /// Makes sure that the act is a new one, and then plays it.
    fn attempt(
        &mut self,
        room: &mut Room,
        admission: &mut Admission,
        id: ConnectionId,
        play: &Play,
    ) -> Ruling<Option<Update>> {
        if !(1..=limits::CLIENT_ID_BYTES).contains(&play.id.client.len()) {
            refuse!(
                "An act's id needs a client of 1 to {} bytes, and a count.",
                limits::CLIENT_ID_BYTES
            );
        }
        let seat = room.connections.seat_of(id);
        let Some(has_acted) = room.stored(room.ledger.store.has_acted(seat, &play.id)) else {
            return Ok(None);
        };
        if has_acted {
            let done = Done { id: play.id.clone(), secret: true, ..Done::default() };
            return Ok(Some(Update::Done(Box::new(done))));
        }
        let Some(client) = self.clients.sender_of(id, seat, &play.id) else {
            refuse!("A newer connection has sent an act with this id, and has had the answer.");
        };
        NewAct { room, admission, client, id, play }.play()
    }
}

/// An act that has not been played before, and who sent it.
struct NewAct<'a> {
    room: &'a mut Room,
    admission: &'a mut Admission,
    client: &'a mut Client,
    id: ConnectionId,
    play: &'a Play,
}

/// An act that nothing stands in the way of.
struct Accepted {
    enactment: Enactment,
    operation: Option<HubOperation>,
    done: Done,
}

impl NewAct<'_> {
    fn play(mut self) -> Ruling<Option<Update>> {
        let Self { id, play, .. } = self;
        let viewer = self.room.viewer();
        let line = checked_line(&play.line)?;
        let pc = play.pc.as_deref().map(parse::checked_name).transpose()?;
        let in_play = Target::in_play(viewer.reader(id));
        let target = match targets::decode(&play.target) {
            Some(Aim { target, is_exact: true }) => target,
            Some(Aim { target, .. }) => self.client.moves.added_to(target, &in_play),
            None => in_play.clone(),
        };
        let typed = Typed { viewer, id, line: &line, pc: pc.as_deref(), target: &target };
        let is_attended = play.ask_first || std::mem::take(&mut self.client.asked_about) == line;

        let dice = &self.room.setup.seed;
        let (understood, played) = understand(typed, play, dice)?;
        if is_a_plain_listing(typed, &understood) {
            let done = Done { id: play.id.clone(), ..Done::default() };
            follow_ups::replace(self.room, id, &play.line, &[]);
            return Ok(listings::answer(self.room, id, understood.act, pc, target, done));
        }

        let Understood { act, wording, rival, guess } = understood;
        let mut played = played.unwrap_or_else(|| viewer.decide(id, typed.meant(&act), Some(dice)));
        std::mem::replace(&mut played.ruling, Ok(()))?;
        if play.ask_first
            && let Some(question) = played.reply.question.take()
        {
            return Err(question);
        }
        if wording == Wording::Verbless && !is_attended {
            return Err(guess.map_or_else(|| shown_first(typed, &act), |guess| guess.for_a_pipe));
        }
        if let Some(question) = guess.and_then(|guess| guess.question) {
            played.reply.confirm_unless_asked(question);
        }
        if let Some(text) = confirmation(play, &mut played.reply) {
            self.client.asked_about = line;
            return Ok(Some(Update::Confirm(Confirm { id: play.id.clone(), text })));
        }

        let mut accepted = accept(typed, play, &act, played);
        if let Some(rival) = rival {
            let label = format!("or undo, and: {}", rival.label);
            accepted.done.offers.insert(0, Offer { label, ready: false, ..rival });
        }
        let done = self.make_it_happen(&act, accepted)?;
        let now_in_play = Target::in_play(self.room.viewer().reader(id));
        self.client.moves.note(&in_play, &now_in_play);
        let Some(mut done) = done else { return Ok(None) };

        follow_ups::aim(self.room, id, &now_in_play, &mut done.offers);
        self.room.viewer().gate(id, pc.as_deref()).check(&mut done.offers);
        follow_ups::replace(self.room, id, &play.line, &done.offers);
        Ok(Some(Update::Done(Box::new(done))))
    }

    /// Returns nothing if the answer is a long one, or the batch has failed.
    fn make_it_happen(&mut self, act: &ParsedLine, accepted: Accepted) -> Ruling<Option<Done>> {
        let Self { id, play, .. } = *self;
        let Accepted { enactment, operation, mut done } = accepted;
        let sender = Sender { seat: self.room.connections.seat_of(id), id: Some(&play.id) };
        if let Some(operation) = operation {
            let happened = run_operation(
                self.room,
                self.admission,
                id,
                sender,
                operation,
                enactment,
                &mut done,
            )?;
            return Ok(happened.map(|()| done));
        }
        if enactment.entries.is_empty() {
            return Ok(Some(done));
        }

        if let Some(pending_id) = targets::settled_by(&play.target)
            && put_away(self.room, id, pending_id).is_none()
        {
            return Ok(None);
        }
        if put_away_what_was_seen(self.room, id).is_none() {
            return Ok(None);
        }
        let happened = self.room.enact(sender, Standing::Undoable, enactment);
        if act.verb.name == "import" {
            self.room.connections.forget_uploads(id);
        }
        Ok(happened.map(|()| done))
    }
}

/// A passage of narration keeps its paragraphs, and anything else becomes one line.
fn checked_line(sent: &str) -> Ruling<String> {
    let is_a_passage =
        sent.contains('\n') && sent.trim_start().trim_start_matches("secret ").starts_with("write");
    if is_a_passage { parse::checked(&parse::with_paragraphs(sent)) } else { parse::checked(sent) }
}

/// With its decision, if that has been made already.
fn understand(typed: Typed, play: &Play, dice: &dyn Dice) -> Ruling<(Understood, Option<Played>)> {
    if let Some(form) = &play.act {
        let (act, _) = typed.viewer.parse(typed.id, typed.line, Some(form))?;
        return Ok((Understood::worded(act, Wording::Short), None));
    }
    let (understood, played) = typed.understand_and_decide(dice)?;
    if play.ask_first
        && let Some(choice) = understood.choice(typed)
    {
        return Err(choice);
    }
    Ok((understood, played))
}

/// A verb alone that only lists, and so can be answered from another thread.
fn is_a_plain_listing(typed: Typed, Understood { act, wording, .. }: &Understood) -> bool {
    let Typed { viewer, id, .. } = typed;
    act.verb.lists
        && act.then.is_empty()
        && act.fields.is_empty()
        && !act.secret
        && *wording == Wording::Short
        && act.verb.is_open_to(viewer.pack, viewer.table.public(), viewer.connections.seat_of(id))
        && viewer.viewed_by(id).is_none()
}

/// For a sentence with no verb, from somebody who has not been shown what it stands for.
fn shown_first(typed: Typed, act: &ParsedLine) -> Refusal {
    let played = typed.viewer.decide(typed.id, typed.meant(act), None);
    if let Err(refusal) = typed.viewer.preview_taking_back(typed.id, &played) {
        return refusal;
    }
    let offer = act.to_offer(typed.viewer.pack, typed.label(act, Some(&played)));
    refusal!("That has no verb, so nobody saw this line.")
        .typed_remedy(format!("It reads as \"{}\": send that.", excerpt(&offer.line)))
        .offering([offer])
}

/// The question to put before going ahead, to a sender who can answer one.
fn confirmation(play: &Play, reply: &mut Reply) -> Option<String> {
    if play.pointed {
        reply.forget_the_slip();
    }
    let question = reply.confirmation.take()?;
    // The offer of a clue has shown all that the question would.
    let settled = targets::settled_by(&play.target);
    if settled.is_some_and(|id| id.starts_with(garou_play::view::clues::KIND)) {
        return None;
    }
    play.ask_first.then(|| question.worded(Manner::pointing_if(play.pointed)).into())
}

/// Divides a decided act into what happens to the table and what its sender is told.
fn accept(typed: Typed, play: &Play, act: &ParsedLine, played: Played) -> Accepted {
    let Typed { viewer, id, .. } = typed;
    let Played { layer, draft, entries, reply, .. } = played;
    let mut held_warnings = Vec::new();
    if !entries.is_empty() && reply.operation.is_none() {
        held_warnings = viewer.held_warnings(id, typed.meant(act), &reply.warnings);
        if layer == Layer::Table {
            let seat = viewer.connections.seat_of(id);
            tracing::debug!(seat = seat.0, verb = act.verb.name, "a public act");
        }
    }

    // What the GM reads may name a hidden card, as may a line that drew a warning.
    let reads_screen = viewer.sight(id).screen && entries.is_empty() && !act.fields.is_empty();
    let writes_hidden = draft.writes.iter().any(|write| write.layer != Layer::Table);
    let secret =
        layer != Layer::Table || reads_screen || writes_hidden || !reply.warnings.is_empty();

    let manner = Manner::pointing_if(play.pointed);
    let warn = |warning: &Phrase| {
        words![span(Role::Warning, format!("Warning: {}", warning.worded(manner)))]
    };
    let mut lines = reply.answer;
    lines.extend(reply.warnings.iter().map(warn));
    Accepted {
        enactment: Enactment { draft, entries, held_warnings, took_back: None },
        operation: reply.operation,
        done: Done {
            id: play.id.clone(),
            secret,
            lines,
            offers: reply.offers,
            effect: reply.effect,
        },
    }
}

//! A line arrives: have it decided, make it happen, and answer.

use crate::limits;
use crate::session::ConnectionId;
use crate::session::admission::Admission;
use crate::session::clients::Clients;
use crate::session::ledger::Enactment;
use crate::session::listings;
use crate::session::operations::run_operation;
use crate::session::pending::put_away;
use crate::session::room::Room;
use crate::session::understanding::{Typed, Understood, Wording};
use crate::store::{Sender, Standing};
use garou_play::language::parse::{self, Act};

use garou_play::verbs::Played;
use garou_play::view::targets;
use garou_play::view::targets::Aim;
use garou_play::words::{Manner, Refusal, Ruling, excerpt, ready, refusal, refuse, span, words};
use garou_protocol::{Confirm, Done, Offer, Play, Refused, Role, Update};
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::Layer;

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
        if let Some(held) = room.connections.all.get_mut(&id).and_then(|one| one.held.as_mut()) {
            return held.push_back(play);
        }
        room.awaits_answer(id, &play.id);
        let update = match self.attempt(room, admission, id, &play) {
            Ok(Some(update)) => update,
            // The answer is a long one, or the batch failed and has refused this act with the rest.
            Ok(None) => return,
            Err(refusal) => {
                let text = refusal.phrase().worded(Manner::pointing_if(play.pointed)).into();
                Update::Refused(Refused { id: play.id, text, offers: refusal.offers })
            }
        };

        room.connections.send(id, update);
    }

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
        let sender = Sender { seat: room.connections.seat_of(id), id: Some(&play.id) };
        let mut done = Done { id: play.id.clone(), secret: true, ..Done::default() };
        match room.stored(room.ledger.store.has_acted(sender.seat, &play.id)) {
            Some(false) => {}
            Some(true) => return Ok(Some(Update::Done(Box::new(done)))),
            None => return Ok(None),
        }
        let Some(client) = self.clients.sender_of(id, sender.seat, &play.id) else {
            refuse!("A newer connection has sent an act with this id, and has had the answer.");
        };

        let viewer = room.viewer();
        let is_a_passage = play.line.contains('\n')
            && play.line.trim_start().trim_start_matches("secret ").starts_with("write");
        let line = if is_a_passage {
            parse::checked(&parse::with_paragraphs(&play.line))?
        } else {
            parse::checked(&play.line)?
        };
        let pc = play.pc.as_deref().map(parse::checked_name).transpose()?;
        let in_play = Target::in_play(viewer.reader(id));
        let target = match targets::decode(&play.target) {
            Some(Aim { target, is_exact: true }) => target,
            Some(Aim { target, .. }) => client.moves.added_to(target, &in_play),
            None => in_play.clone(),
        };
        let typed = Typed { viewer, id, line: &line, pc: pc.as_deref(), target: &target };
        let is_attended = play.ask_first || std::mem::take(&mut client.asked_about) == line;
        let (Understood { act, wording, rival }, played) = act_for(typed, play, &room.setup.seed)?;
        if act.verb.lists
            && act.fields.is_empty()
            && !act.secret
            && wording == Wording::Short
            && act.verb.is_open_to(viewer.pack, viewer.table.public(), sender.seat)
            && viewer.viewed_by(id).is_none()
        {
            let done = Done { secret: false, ..done };
            return Ok(listings::answer(room, id, act, (pc, target), done));
        }
        let meant = typed.meant(&act);
        let Played { layer, draft, entries, mut reply, ruling } =
            played.unwrap_or_else(|| viewer.decide(id, meant, Some(&room.setup.seed)));
        ruling.map_err(|mut refusal| {
            typed.vouch_for(&mut refusal.offers);
            refusal
        })?;
        if play.ask_first
            && let Some(question) = reply.question.take()
        {
            return Err(question);
        }
        if play.pointed {
            reply.forget_the_slip();
        }
        if wording == Wording::Verbless && !is_attended {
            return Err(shown_first(typed, &act));
        }
        reply.offers.splice(
            ..0,
            rival.map(|rival| Offer {
                label: format!("or undo, and: {}", rival.label),
                ready: false,
                ..rival
            }),
        );
        let manner = Manner::pointing_if(play.pointed);
        if play.ask_first
            && let Some(question) = reply.confirmation.take()
        {
            let text = question.worded(manner).into();
            client.asked_about.clone_from(&line);
            return Ok(Some(Update::Confirm(Confirm { id: play.id.clone(), text })));
        }
        let is_plain_act = !entries.is_empty() && reply.operation.is_none();
        let held_warnings = if is_plain_act {
            viewer.held_warnings(id, meant, &reply.warnings)
        } else {
            Vec::new()
        };

        // What the GM reads may name a hidden card, as may a line that drew a warning.
        let reads_screen = viewer.sight(id).screen && entries.is_empty() && !act.fields.is_empty();
        let writes_hidden = draft.writes.iter().any(|(layer, ..)| *layer != Layer::Table);
        done.secret =
            layer != Layer::Table || reads_screen || writes_hidden || !reply.warnings.is_empty();
        done.lines = reply.answer;
        done.offers = reply.offers;
        done.effect = reply.effect;
        done.lines.extend(reply.warnings.iter().map(|warning| {
            words![span(Role::Warning, format!("Warning: {}", warning.worded(manner)))]
        }));
        if is_plain_act && layer == Layer::Table {
            tracing::debug!(seat = sender.seat.0, verb = act.verb.name, "a public act");
        }

        let enactment = Enactment { draft, entries, held_warnings, took_back: None };
        if let Some(matter) = targets::settled_by(&play.target).filter(|_| is_plain_act)
            && put_away(room, id, matter).is_none()
        {
            return Ok(None);
        }
        let happened = match reply.operation {
            Some(operation) => {
                run_operation(room, admission, (id, sender), operation, enactment, &mut done)?
            }
            None if is_plain_act => room.enact(sender, Standing::Undoable, enactment),
            None => Some(()),
        };
        if act.verb.name == "import" && is_plain_act {
            room.connections.forget_uploads(id);
        }
        let now_in_play = Target::in_play(room.viewer().reader(id));
        client.moves.note(&in_play, &now_in_play);
        Typed { viewer: room.viewer(), id, line: "", pc: pc.as_deref(), target: &now_in_play }
            .vouch_for(&mut done.offers);
        let status =
            room.connections.all.get(&id).and_then(|connection| connection.status.as_ref());
        for offer in &mut done.offers {
            let mut waiting =
                status.iter().flat_map(|status| &status.waiting).flat_map(|matter| &matter.offers);
            let same = waiting.find(|other| other.line == offer.line);
            offer.target = same
                .map_or_else(|| targets::encode(&now_in_play, true), |same| same.target.clone());
        }
        Ok(happened.map(|()| Update::Done(Box::new(done))))
    }
}

/// With its decision, if that has been made already.
fn act_for(typed: Typed, play: &Play, dice: &dyn Dice) -> Ruling<(Understood, Option<Played>)> {
    if let Some(form) = &play.act {
        let (act, _) = typed.viewer.parse(typed.id, typed.line, Some(form))?;
        return Ok((Understood { act, wording: Wording::Short, rival: None }, None));
    }
    let (understood, played) = typed.understand_and_decide(dice)?;
    understood.choice(typed).filter(|_| play.ask_first).map_or(Ok((understood, played)), Err)
}

/// For a sentence with no verb, from somebody who has not been shown what it stands for.
fn shown_first(typed: Typed, act: &Act) -> Refusal {
    let line = act.to_line(typed.viewer.pack);
    let played = typed.viewer.decide(typed.id, typed.meant(act), None);
    if let Err(refusal) = typed.viewer.preview_taking_back(typed.id, &played) {
        return refusal;
    }
    refusal!(
        "That has no verb, so nobody saw this line. It reads as \"{}\": send that.",
        excerpt(&line)
    )
    .offering([ready(typed.label(act, Some(&played)), line)])
}

//! Verbs that only list, such as `timeline` and `cards`. Their answers grow with the table, so they are drawn later.

use crate::session::deciding::Meant;
use crate::session::gate::Gate;
use crate::session::jobs::Snapshot;
use crate::session::room::Room;
use crate::session::{ConnectionId, Outgoing};
use garou_play::language::parse::ParsedLine;
use garou_play::verbs::Played;
use garou_play::view::{tabs, targets};
use garou_protocol::{Done, Effect, Refused, Update};
use garou_rules::act::Target;
use garou_rules::dice::Seed;

/// Returns the answer, unless it will follow.
pub fn answer(
    room: &mut Room,
    id: ConnectionId,
    act: ParsedLine,
    pc: Option<String>,
    target: Target,
    done: Done,
) -> Option<Update> {
    if room.connections.all.get(&id)?.shows_tabs
        && let Some(tab) = tabs::showing(room.viewer().reader(id), &room.setup.pack, act.verb.name)
    {
        let effect = Some(Effect::ShowPanel { name: tab.name });
        return Some(Update::Done(Box::new(Done { effect, ..done })));
    }
    let seat = room.connections.seat_of(id);
    room.queue_job(id, seat, move |snapshot| {
        let meant = Meant { act: &act, pc: pc.as_deref(), target: &target, is_only_tried: false };
        vec![Outgoing::Send(id, list(snapshot, meant, done.clone()))]
    });
    None
}

fn list(snapshot: &Snapshot, meant: Meant, done: Done) -> Update {
    let decider = snapshot.decider();
    // A listing rolls nothing, and is not given the table's dice.
    let Played { mut reply, ruling, .. } = decider.decide(meant, Some(&Seed::repeatable(0)));
    let mut gate = Gate::new(decider, meant.pc, None);
    if let Err(mut refusal) = ruling {
        gate.check(&mut refusal.offers);
        let text = refusal.text();
        return Update::Refused(Refused { id: done.id, text, offers: refusal.offers });
    }

    gate.check(&mut reply.offers);
    let aim = targets::encode(&Target::in_play(snapshot.reader()), true);
    for offer in &mut reply.offers {
        offer.target.clone_from(&aim);
    }
    Update::Done(Box::new(Done {
        lines: reply.answer,
        offers: reply.offers,
        effect: reply.effect,
        ..done
    }))
}

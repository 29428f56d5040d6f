//! Verbs that only list, such as `timeline` and `cards`. Their answers grow with the table, so they are drawn later.

use crate::session::jobs::draw_later;
use crate::session::room::Room;
use crate::session::{ConnectionId, Outgoing};
use garou_play::language::parse::Act;
use garou_play::language::{Input, Rules};
use garou_play::verbs::{self, Played};
use garou_play::view::{tabs, targets};
use garou_protocol::{Done, Effect, Refused, Update};
use garou_rules::act::Target;
use garou_rules::dice::Seed;

/// Returns the answer, unless it will follow.
pub fn answer(
    room: &mut Room,
    id: ConnectionId,
    act: Act,
    (pc, target): (Option<String>, Target),
    done: Done,
) -> Option<Update> {
    let tabs = tabs::tabs(room.ledger.table.public(), &room.setup.pack);
    if room.connections.all.get(&id)?.shows_tabs
        && let Some(tab) = tabs.into_iter().find(|tab| tab.name == act.verb.name)
    {
        return Some(Update::Done(Box::new(Done {
            effect: Some(Effect::ShowPanel { name: tab.name }),
            ..done
        })));
    }
    draw_later(room, (id, room.connections.seat_of(id)), move |snapshot| {
        let mut input = Input::new(&act, snapshot.viewpoint(), snapshot.reader(), &target);
        input.pc = pc.as_deref();
        input.is_preview = false;
        // A listing rolls nothing, and is not given the table's dice.
        let dice = Seed::repeatable(0);
        let Played { mut reply, ruling, .. } =
            verbs::run(&input, Rules::new(&snapshot.table, snapshot.sight, &input, Some(&dice)));
        let aim = targets::encode(&Target::in_play(snapshot.reader()), true);
        reply.offers.iter_mut().for_each(|offer| offer.target.clone_from(&aim));
        let update = match ruling {
            Ok(()) => Update::Done(Box::new(Done {
                lines: reply.answer,
                offers: reply.offers,
                effect: reply.effect,
                ..done.clone()
            })),
            Err(refusal) => Update::Refused(Refused {
                id: done.id.clone(),
                text: refusal.text(),
                offers: refusal.offers,
            }),
        };
        vec![Outgoing::Send(id, update)]
    });
    None
}

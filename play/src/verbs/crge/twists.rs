//! Telling of a twist.

use crate::language::{Input, Reply};
use crate::view::twists;
use crate::words::{aside, name, ready, twist_name, words};
use garou_rules::model::{Answer, Layer};
use garou_rules::queries::SceneQueries;

/// Adds a twist to the answer that was just logged.
pub(super) fn bring(input: &Input, reply: &mut Reply, slot: u32) {
    let reader = input.audience_view();
    let pack = input.pack;
    let called = twist_name(pack.twist(slot).unwrap_or_default());
    reply.detail(words![
        name(called),
        aside(format!(" (d20 {slot})")),
        ": ",
        twists::meaning(pack, slot)
    ]);
    if reader.sidebar_of(input.seat).is_some() {
        reply.detail(words![aside("A sidebar mostly ignores twists.")]);
    } else if input.layer() == Layer::Table {
        reply.offers.extend(twists::offers(reader, pack, input.seat, slot));
    }
    reply.offers.push(ready("ignore the twist", format!("{}ignore", input.secrecy())));
}

/// The answer that the sender saw last, if its twist stands and is one that sets up the next scene.
pub(super) fn asking_for_a_set_up(input: &Input) -> Option<u32> {
    let number = input.target.answer?;
    let twist = input.actor_view.table.get::<Answer>(number, ())?.standing_twist()?;
    twists::sets_up_a_scene(twist).then_some(number)
}

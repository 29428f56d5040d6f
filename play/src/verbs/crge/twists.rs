//! Telling of a twist.

use crate::language::{Input, Reply};
use crate::view::twists;
use garou_rules::model::{Answer, Layer};
use garou_rules::queries::SceneQueries;
use garou_wording::happening::oracle::RolledTwist;
use garou_wording::words::Call;

/// Looks up the twist that the d20 gives, and offers the ways to play it.
pub(super) fn bring(input: &Input, reply: &mut Reply, d20: u32) -> RolledTwist {
    let reader = input.audience_view();
    let pack = input.pack;
    let is_in_a_sidebar = reader.sidebar_of(input.seat).is_some();
    if !is_in_a_sidebar && input.layer() == Layer::Table {
        reply.offers.extend(twists::offers(reader, pack, input.seat, d20));
    }
    reply.offers.push(Call::to("ignore").secretly(input.is_secret()).complete("ignore the twist"));

    RolledTwist {
        d20,
        name: pack.twist(d20).unwrap_or_default().into(),
        meaning: twists::meaning(pack, d20).into(),
        is_in_a_sidebar,
    }
}

/// The answer that the sender saw last, if its twist stands and is one that sets up the next scene.
pub(super) fn asking_for_a_set_up(input: &Input) -> Option<u32> {
    let number = input.target.answer?;
    let twist = input.actor_view.table.get::<Answer>(number, ())?.standing_twist()?;
    twists::sets_up_a_scene(twist).then_some(number)
}

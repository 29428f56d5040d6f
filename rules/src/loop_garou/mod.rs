//! Loop Garou, by Ben Wright: the night, its problems, and what the table remembers of them.

pub mod clock;
pub mod facing;
pub mod fates;
pub mod lore;
pub mod plan;
pub mod possibilities;
pub mod problems;
pub mod repeating;
pub mod rerolls;
pub mod whereabouts;

use crate::act::{ActContext, Denial};
use crate::model::{Beat, CardId, Death, Happened, Layer, Moment};
use crate::queries::NightQueries;

/// Notes something on the night's timeline, and returns its place among the iteration's beats.
fn beat(
    act: &mut ActContext,
    moment: Moment,
    who: CardId,
    at: Option<CardId>,
    what: Happened,
) -> u32 {
    let number = act.next_number::<Beat>(moment.iteration);
    act.put(moment.iteration, number, Beat { time: moment.time, who, at, what });
    number
}

fn require_alive(act: &mut ActContext, card: CardId) -> Result<(), Denial> {
    act.rely_on::<Death>(Layer::Table, card, act.actor_view.iteration());
    if act.actor_view.is_dead(card) { Err(Denial::Dead(card)) } else { Ok(()) }
}

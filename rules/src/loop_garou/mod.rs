//! Loop Garou, by Ben Wright: the night, its problems, and what the table remembers of them.

pub mod clock;
mod earning;
pub mod facing;
pub mod fates;
pub mod hard_night;
pub mod lore;
pub mod plan;
pub mod possibilities;
pub mod problems;
pub mod repeating;
pub mod rerolls;
pub mod routes;
pub mod walking;
pub mod whereabouts;

use crate::act::{ActContext, Denial, hours};
use crate::model::{Beat, CardId, Death, Happened, Layer, Moment, Tick, Time};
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
    act.put(moment.iteration, number, Beat { time: moment.time, who, at, what, giver: None });
    number
}

/// Somebody who dies at eleven can still act at nine.
fn require_alive(act: &mut ActContext, card: CardId, time: Time) -> Result<(), Denial> {
    act.rely_on::<Death>(Layer::Table, card, act.actor_view.iteration());
    let death = act.audience_view().course().death(card, Tick::on_the_clock(hours(act)?, time));
    death.map_or(Ok(()), |_| Err(Denial::Dead(card)))
}

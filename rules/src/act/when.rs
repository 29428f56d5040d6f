//! When an act happens: its iteration, its minute, and its scene.

use crate::act::{ActContext, Denial};
use crate::model::{CardId, Hours, Iteration, Layer, Moment, Night, RunningScene, Scene, Time};
use crate::queries::{CardRef, NightQueries, SceneQueries};

/// The hours of the pack's night. It refuses the act where nothing loops.
pub(crate) fn hours<'a>(act: &ActContext<'a>) -> Result<&'a Hours, Denial> {
    act.pack.night.as_ref().ok_or(Denial::NoNight)
}

/// The night as it stands, which must be the one that the act was meant for.
pub(crate) fn meant_night(act: &ActContext) -> Result<Night, Denial> {
    hours(act)?;
    let night = act.actor_view.the::<Night>();
    match act.actor.target.map(|target| target.iteration) {
        Some(meant) if meant != night.iteration => Err(Denial::IterationHasGone(meant)),
        _ => Ok(night),
    }
}

/// The running iteration, which the act then relies on.
pub(crate) fn tonight(act: &mut ActContext) -> Result<Iteration, Denial> {
    act.rely_on::<Night>(Layer::Table, (), ());
    let night = meant_night(act)?;
    if night.sun_has_risen { Err(Denial::SunHasRisen) } else { Ok(night.iteration) }
}

/// This time tonight, or else the clock's.
pub(crate) fn moment(act: &mut ActContext, time: Option<Time>) -> Result<Moment, Denial> {
    let tonight = tonight(act)?;
    let hours = hours(act)?;
    let time = time.unwrap_or(act.actor_view.time(hours));
    if !hours.is_prologue(time) {
        Ok(Moment { iteration: tonight, time })
    } else if tonight == Iteration::FIRST {
        Ok(Moment { iteration: Iteration::PROLOGUE, time })
    } else {
        Err(Denial::PrologueIsPast)
    }
}

/// [`moment`], for an act by or about these cards, which bears the latest of their clocks.
pub(crate) fn moment_of(
    act: &mut ActContext,
    time: Option<Time>,
    cards: impl IntoIterator<Item = CardId>,
) -> Result<Moment, Denial> {
    let hours = hours(act)?;
    let reader = act.audience_view();
    let clocks = cards.into_iter().map(|card| reader.time_of(card, hours));
    moment(act, time.or(clocks.reduce(|one, other| hours.latest(one, other))))
}

/// The running scene, which must be the one that the act was meant for. The act then relies on it.
pub(crate) fn this_scene<'a>(act: &mut ActContext<'a>) -> Result<(CardRef<'a>, &'a Scene), Denial> {
    act.rely_on::<RunningScene>(Layer::Table, (), ());
    let running = act.audience_view().running_scene();
    match act.actor.target.map(|target| target.scene) {
        Some(meant) if meant != running.map(|(card, _)| card.id) => Err(Denial::SceneHasGone),
        _ => running.ok_or(Denial::NoScene),
    }
}

//! Writing what happens to somebody onto the night's timeline.

use crate::act::{ActContext, Denial, hours};
use crate::model::{
    Beat, CardId, Death, Happened, Harm, Iteration, Layer, Moment, Tick, Time, Whereabouts,
    keep_latest,
};
use crate::queries::NightQueries;

/// Notes something on the night's timeline, and returns its place among the iteration's beats.
pub(super) fn beat(
    act: &mut ActContext,
    moment: Moment,
    who: CardId,
    at: Option<CardId>,
    what: Happened,
) -> u32 {
    record_beat(act, moment.iteration, Beat::new(moment.time, who, at, what))
}

/// Writes a beat, with the record that a card shows for it. Returns the beat's number.
pub(crate) fn record_beat(act: &mut ActContext, iteration: Iteration, beat: Beat) -> u32 {
    let Beat { time, who, at, by, .. } = beat;
    match (&beat.what, at) {
        (Happened::Died(how), _) => {
            act.put(who, iteration, Death { how: how.clone(), by, at, time, along_with: None })
        }
        (Happened::Hurt(how), _) => act.amend::<Harm>(iteration, who, |harm| {
            harm.earlier_hurts += keep_latest(&mut harm.hurts, how.clone())
        }),
        (Happened::Bitten, _) => act.amend::<Harm>(iteration, who, |harm| harm.bitten = true),
        (Happened::Moved, Some(at)) => act.put(iteration, who, Whereabouts { at }),
        _ => {}
    }
    let number = act.next_number::<Beat>(iteration);
    act.put(iteration, number, beat);
    number
}

/// Takes a beat off tonight's timeline in a layer, with the death or hurt that its card shows for it.
/// Where somebody stands is worked out from the beats, so a move needs no more.
pub(super) fn take_back(act: &mut ActContext, layer: Layer, number: u32, beat: &Beat) {
    let tonight = act.actor_view.iteration();
    act.draft.remove::<Beat>(layer, tonight, number);
    if let Happened::Died(_) = beat.what {
        return act.draft.remove::<Death>(layer, beat.who, tonight);
    }
    if let Happened::Hurt(_) | Happened::Bitten = beat.what {
        act.amend::<Harm>(tonight, beat.who, |harm| {
            harm.hurts.retain(|how| Some(how) != beat.what.text());
            harm.bitten &= beat.what != Happened::Bitten;
        });
    }
}

/// Somebody who dies at eleven can still act at nine.
pub(super) fn require_alive(act: &mut ActContext, card: CardId, time: Time) -> Result<(), Denial> {
    act.rely_on::<Death>(Layer::Table, card, act.actor_view.iteration());
    let death = act.audience_view().course().death(card, Tick::on_the_clock(hours(act)?, time));
    if death.is_some() { Err(Denial::Dead(card)) } else { Ok(()) }
}

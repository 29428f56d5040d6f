//! A finished night is kept as it ended, whatever becomes of its events later.

use crate::model::{
    Beat, Clock, Course, Death, Happened, Iteration, Layer, Night, NightEnd, Tick, Upshot,
};
use crate::queries::{Assumptions, CardQueries, NightQueries, as_a_record, dead_by, work_out};
use crate::table::{Draft, Reader};

/// Records in `layer` the deaths that were worked out for it, and what was prevented.
pub(crate) fn keep_as_it_ended(
    see: Reader,
    course: &Course,
    (iteration, tick): (Iteration, Tick),
    layer: Layer,
    draft: &mut Draft,
) {
    let mut end = NightEnd::default();
    for card in dead_by(course, tick) {
        let recorded =
            see.get::<Death>(card, iteration).or(see.get::<Death>(card, Iteration::PROLOGUE));
        let Some(death) = as_a_record(see, course, iteration, card) else { continue };
        // A typed death gives way to an earlier one, but only in its own layer.
        if recorded.is_none_or(|recorded| layer == Layer::Table && recorded.time != death.time) {
            draft.put(layer, card, iteration, death);
            end.derived.push(card);
        }
    }
    end.void.extend(course.void.iter().filter(|(own, _)| *own == layer).map(|(_, number)| *number));
    for beat in
        end.void.iter().filter_map(|number| see.layer(layer)?.get::<Beat>(iteration, *number))
    {
        let is_spared = matches!(beat.what, Happened::Died(_))
            && !dead_by(course, tick).any(|card| card == beat.who);
        if is_spared && layer == Layer::Table {
            draft.remove::<Death>(layer, beat.who, iteration);
        }
    }
    for event in &course.events {
        end.is_cut_short |= event.tick >= tick && !event.killed.is_empty();
        let is_prevented =
            event.tick < tick && matches!(event.upshot, Upshot::Prevented(_) | Upshot::Unseen);
        end.prevented.extend((is_prevented && (event.id.layer == layer)).then_some(event.id));
    }
    if end != NightEnd::default() {
        draft.put(layer, iteration, (), end);
    }
}

/// The same behind the screen, after a night has ended, or its ending has been undone.
pub(crate) fn keep_behind_the_screen(
    see: Reader,
    (before, after): (&Night, &Night),
    draft: &mut Draft,
) {
    if after.iteration < before.iteration {
        let end = see.screen().and_then(|screen| screen.get::<NightEnd>(after.iteration, ()));
        for card in end.into_iter().flat_map(|end| &end.derived) {
            draft.remove::<Death>(Layer::Screen, see.current_id(*card), after.iteration);
        }
        draft.remove::<NightEnd>(Layer::Screen, after.iteration, ());
    }
    let Some(hours) = see.hours().filter(|_| after.iteration > before.iteration) else { return };
    let (ended, assumed) = (before.iteration, Assumptions::default());
    let time = see.get::<Clock>(ended, ()).map_or(hours.nightfall, |clock| clock.time);
    let tick = if before.sun_has_risen { Tick::END } else { Tick::on_the_clock(hours, time) };
    let course = work_out(see, ended, Some(&work_out(see, ended, None, &assumed)), &assumed);
    keep_as_it_ended(see, &course, (ended, tick), Layer::Screen, draft);
}

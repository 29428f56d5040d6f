//! A night is closed: it is kept as it ended, and each PC's route becomes what they really did.

use super::recollection::Recollection;
use super::schedule::{Lane, Outlook, Schedule};
use crate::ending::{Dawn, Ended};
use crate::limits;
use crate::model::{
    Again, Beat, CardId, Happened, Hours, Iteration, Layer, Night, NightEnd, Route, RouteAction,
    Step,
};
use crate::queries::NightQueries;
use crate::table::{Draft, Reader};

/// `reader` reads only the table.
pub(crate) fn close_the_night(reader: Reader, hours: &Hours, dawn: Dawn, draft: &mut Draft) {
    let iteration = reader.iteration();
    let ended = Ended { course: reader.course(), iteration, tick: reader.now() };
    let end = match reader.table.get::<NightEnd>(iteration, ()) {
        Some(at_sunrise) if reader.the::<Night>().sun_has_risen => at_sunrise.clone(),
        _ => ended.scored(reader, dawn),
    };
    ended.keep(reader, Layer::Table, end, draft);

    correct_typed_moves(reader, draft);

    let mut past = Recollection::new(reader, hours);
    for lane in Schedule::of(reader, hours, false).lanes {
        let route = reader.get::<Route>(lane.pc, ());
        if route.is_some_and(|route| route.night > iteration) {
            continue;
        }
        let unreached = unreached(reader, hours, &lane);
        if unreached.is_empty() {
            draft.remove::<Route>(Layer::Table, lane.pc, ());
            continue;
        }
        let mut steps = past.steps(lane.pc, iteration);
        steps.extend(wait_out_a_death(reader, hours, lane.pc, steps.last()));
        let room = limits::ROUTE_STEPS.saturating_sub(steps.len());
        steps.extend(unreached.into_iter().take(room));
        draft.put(Layer::Table, lane.pc, (), Route { steps, night: Iteration(iteration.0 + 1) });
    }
}

/// A reveal, a reroll or an earlier death can change whether a move that was typed tonight was of a
/// body. From now on its event does what it turned out to do.
fn correct_typed_moves(reader: Reader, draft: &mut Draft) {
    let course = reader.course();
    for (_, beat) in reader.table.under::<Beat>(reader.iteration()) {
        if beat.what == Happened::Moved
            && let Again::Event(id) = beat.again
            && let Some(occurrence) = course.event(id).filter(|occurrence| occurrence.is_told)
            && let Some(event) = reader.event(id)
        {
            let is_a_body = course.death(beat.who, occurrence.tick).is_some();
            if let Some(corrected) = event.corrected_to_move(is_a_body) {
                draft.put(Layer::Table, id.card, id.number, corrected);
            }
        }
    }
}

/// A PC who died idle would otherwise take the steps that they did not reach, and be gone in time.
fn wait_out_a_death(
    reader: Reader,
    hours: &Hours,
    pc: CardId,
    last: Option<&Step>,
) -> Option<Step> {
    let died = reader.course().deaths.get(&pc)?.time;
    let is_its_cause = |step: &Step| match &step.action {
        RouteAction::Suffer { casualty, .. } => {
            casualty.who == pc && matches!(casualty.what, Happened::Died(_))
        }
        _ => false,
    };
    let mut meetings = reader.course().meetings.values().flatten();
    let died_facing = meetings.any(|met| met.who == pc && met.time == died);
    if died_facing || last.is_some_and(is_its_cause) {
        return None;
    }
    Some(RouteAction::Wait(hours.later(died, 1)).into())
}

/// The steps after the last that was played. A PC who lived to see dawn chose not to take them, so
/// what had been planned of them is kept behind a wait until dawn, where it changes nothing.
fn unreached(reader: Reader, hours: &Hours, lane: &Lane) -> Vec<Step> {
    let played = lane.steps.iter().rposition(|step| step.outlook == Outlook::Done);
    let left = lane.steps.iter().skip(played.map_or(0, |last| last + 1));
    let mut steps = Vec::from_iter(left.map(|scheduled| scheduled.step.clone()));

    // The dead may still strike in their last minute, but this one did not.
    if let Some(death) = reader.course().deaths.get(&lane.pc) {
        steps.retain(|step| !step.action.befalls_another(lane.pc, death.time));
    }

    // Those that were copied from an earlier night now come after all of tonight's acts.
    let newest = reader.table.under::<Beat>(reader.iteration()).next_back();
    let offset = newest.map_or(0, |(number, _)| number);
    for order in steps.iter_mut().filter_map(|step| step.order.as_mut()) {
        *order = order.saturating_add(offset);
    }

    let saw_dawn =
        reader.time(hours) == hours.dawn && !reader.course().deaths.contains_key(&lane.pc);
    if saw_dawn {
        steps.retain(|step| step.order.is_none() && !matches!(step.action, RouteAction::Wait(_)));
        steps.insert(0, RouteAction::Wait(hours.dawn).into());
    }
    while steps.pop_if(|last| matches!(last.action, RouteAction::Wait(_))).is_some() {}
    steps
}

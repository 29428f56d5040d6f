//! A night is closed: it is kept as it ended, and each PC's route becomes what they really did.

use super::{Lane, Outlook, Recollection, Schedule};
use crate::ending::{Dawn, Ended};
use crate::limits;
use crate::model::{CardId, Deed, Happened, Hours, Iteration, Layer, Night, NightEnd, Route, Step};
use crate::queries::NightQueries;
use crate::table::{Draft, Reader};

/// `see` reads only the table.
pub(crate) fn close_the_night(see: Reader, hours: &Hours, dawn: Dawn, draft: &mut Draft) {
    let iteration = see.iteration();
    let ended = Ended { course: see.course(), iteration, tick: see.now() };
    let end = match see.table.get::<NightEnd>(iteration, ()) {
        Some(at_sunrise) if see.the::<Night>().sun_has_risen => at_sunrise.clone(),
        _ => ended.scored(see, dawn),
    };
    ended.keep(see, Layer::Table, end, draft);

    let mut past = Recollection::new(see, hours);
    for lane in Schedule::of(see, hours, false).lanes {
        let route = see.get::<Route>(lane.pc, ());
        if route.is_some_and(|route| route.night > iteration) {
            continue;
        }
        let unreached = unreached(see, hours, &lane);
        if unreached.is_empty() {
            draft.remove::<Route>(Layer::Table, lane.pc, ());
            continue;
        }
        let mut steps = past.steps(lane.pc, iteration);
        steps.extend(wait_out_a_death(see, hours, lane.pc, steps.last()));
        let room = limits::ROUTE_STEPS.saturating_sub(steps.len());
        steps.extend(unreached.into_iter().take(room));
        draft.put(Layer::Table, lane.pc, (), Route { steps, night: Iteration(iteration.0 + 1) });
    }
}

/// A PC who died idle would otherwise take the steps that they did not reach, and be gone in time.
fn wait_out_a_death(see: Reader, hours: &Hours, pc: CardId, last: Option<&Step>) -> Option<Step> {
    let died = see.course().deaths.get(&pc)?.time;
    let is_its_cause = |step: &Step| match &step.deed {
        Deed::Suffer { casualty, .. } => {
            casualty.who == pc && matches!(casualty.what, Happened::Died(_))
        }
        _ => false,
    };
    let faced =
        see.course().meetings.values().flatten().any(|met| (met.who, met.time) == (pc, died));
    (!faced && !last.is_some_and(is_its_cause)).then(|| Deed::Wait(hours.later(died, 1)).into())
}

/// The steps after the last that was played. A PC who lived to see dawn chose not to take them, so
/// what had been planned of them is kept behind a wait until dawn, where it changes nothing.
fn unreached(see: Reader, hours: &Hours, lane: &Lane) -> Vec<Step> {
    let played = lane.steps.iter().rposition(|one| one.outlook == Outlook::Done);
    let left = lane.steps.iter().skip(played.map_or(0, |last| last + 1));
    let mut steps = Vec::from_iter(left.map(|one| one.step.clone()));

    let saw_dawn = see.time(hours) == hours.dawn && !see.course().deaths.contains_key(&lane.pc);
    if saw_dawn {
        steps.retain(|step| step.order.is_none() && !matches!(step.deed, Deed::Wait(_)));
        steps.insert(0, Deed::Wait(hours.dawn).into());
    }
    while steps.pop_if(|last| matches!(last.deed, Deed::Wait(_))).is_some() {}
    steps
}

//! A lock keeps what came of its roll, and brings it about whenever it is met again.

use super::beats::{record_beat, take_back};
use crate::act::ActContext;
use crate::model::{
    Again, Attempt, Beat, CardId, Casualty, LastFaced, Layer, Moment, ProblemId, Tick,
};
use crate::queries::{NightQueries, ProblemQueries, aftermath_of};

/// Makes a beat that has come of `facer`'s facing a part of the problem's lock.
pub(crate) fn add_to_the_lock(
    act: &mut ActContext,
    problem: ProblemId,
    facer: CardId,
    beat: &Beat,
    was_there: bool,
) {
    let reader = act.actor_view.audience_of(Layer::Table);
    let Some(lock) = reader.lock(problem) else { return };
    let Some(holder) = reader.lock_holder(problem) else { return };
    // A doer who is blamed though dead, as for a wound, is no condition of it.
    let is_alive = |doer: &CardId| {
        let began = reader.hours().map_or(Tick::END, |hours| Tick::before(hours, beat.time));
        reader.course().death(*doer, began).is_none()
    };
    let by = beat.by.filter(is_alive);
    let casualty = Casualty { who: beat.who, what: beat.what.clone(), by, at: beat.at, was_there };
    let casualty = casualty.swapping(facer, lock.attempt.pc);
    act.amend::<Attempt>(holder, lock.iteration, |attempt| {
        let is_the_same = |known: &&mut Casualty| {
            known.who == casualty.who && known.what == casualty.what && known.at == casualty.at
        };
        match attempt.aftermath.iter_mut().find(is_the_same) {
            // Play is right about who does it.
            Some(known) => known.by = casualty.by,
            None => attempt.aftermath.push(casualty),
        }
    });
}

/// No trait can change a roll once something has come of it.
pub(super) fn close_rolls_of(act: &mut ActContext, problem: ProblemId) {
    let reader = act.actor_view;
    for (facer, last) in reader.last_faced() {
        if last.open && reader.same_problem(last.problem) == reader.same_problem(problem) {
            act.put(facer, (), LastFaced { open: false, ..last.clone() });
        }
    }
}

/// Brings about what comes of a lock that this act has met, or ruled to stand.
pub(super) fn bring_about(
    act: &mut ActContext,
    problem: ProblemId,
    facer: CardId,
    moment: Moment,
) -> Vec<Beat> {
    bring_about_except(act, problem, facer, moment, &[])
}

/// The same, but for what it does to those who are `held_back`.
pub(super) fn bring_about_except(
    act: &mut ActContext,
    problem: ProblemId,
    facer: CardId,
    moment: Moment,
    held_back: &[CardId],
) -> Vec<Beat> {
    if act.actor_view.lock(problem).is_none_or(|lock| lock.attempt.aftermath.is_empty()) {
        return Vec::new();
    }
    let table = act.so_far();
    let reader = table.public();
    let tick = reader.hours().map_or(Tick::END, |hours| Tick::on_the_clock(hours, moment.time));
    let mut beats = aftermath_of(reader, reader.course(), problem, facer, moment.time, tick);
    beats.retain(|beat| !held_back.contains(&beat.who));

    // A PC whose clock is behind has met it first, so it strikes now, and not again later.
    for (number, later) in brought_about(act, problem) {
        let is_the_same = |beat: &Beat| beat.who == later.who && beat.what == later.what;
        let is_later =
            reader.hours().is_some_and(|hours| hours.minutes(moment.time, later.time) > 0);
        if is_later && later.beside != Some(later.who) && beats.iter().any(is_the_same) {
            take_back(act, Layer::Table, number, later);
        }
    }
    for beat in &beats {
        record_beat(act, moment.iteration, beat.clone());
    }
    beats
}

/// Tonight's beats that came of a lock, by number.
pub(super) fn brought_about<'a>(act: &ActContext<'a>, problem: ProblemId) -> Vec<(u32, &'a Beat)> {
    let reader = act.actor_view;
    let is_its = |beat: &Beat| match beat.again {
        Again::Lock(id) => reader.same_problem(id) == reader.same_problem(problem),
        _ => false,
    };
    reader.table.under::<Beat>(reader.iteration()).filter(|(_, beat)| is_its(beat)).collect()
}

/// For a lock that is ruled to end otherwise tonight.
pub(super) fn take_back_what_came_of(act: &mut ActContext, problem: ProblemId) {
    for (number, beat) in brought_about(act, problem) {
        take_back(act, Layer::Table, number, beat);
    }
}

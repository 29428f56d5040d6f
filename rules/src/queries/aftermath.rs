//! What a step of a route, or a lock that is met again, does to people tonight.

use crate::model::{Again, Beat, CardId, Casualty, Course, Happened, ProblemId, Spot, Tick, Time};
use crate::queries::{CardQueries, ProblemQueries};
use crate::table::Reader;

/// The beat for a casualty in a PC's scene, unless its victim or its doer is gone by `tick`.
pub(crate) fn casualty_beat(
    reader: Reader,
    course: &Course,
    casualty: &Casualty,
    pc: CardId,
    time: Time,
    tick: Tick,
) -> Option<Beat> {
    let who = reader.card(casualty.who)?.id;
    // Those who die in the same minute can kill each other.
    let doer_s_death = casualty.by.and_then(|doer| course.death(doer, tick));
    if course.death(who, tick).is_some() || doer_s_death.is_some_and(|death| death.time != time) {
        return None;
    }

    let theirs = course.outermost(who, tick);
    let own = course.outermost(pc, tick);
    if casualty.was_there && theirs.zip(own).is_some_and(|(theirs, own)| theirs != own) {
        return None;
    }

    let stated = casualty.at.filter(|place| reader.card(*place).is_some());
    let standing = theirs.and_then(Spot::reached).filter(|place| reader.card(*place).is_some());
    let at = match casualty.what {
        Happened::Moved => Some(stated?),
        Happened::Died(_) if casualty.was_there => standing.or(stated),
        Happened::Died(_) => stated.or(standing),
        _ => None,
    };
    let by = casualty.by.filter(|doer| reader.card(*doer).is_some());
    Some(Beat { by, beside: Some(pc), ..Beat::new(time, who, at, casualty.what.clone()) })
}

/// What comes of a lock for whoever has just met it. It strikes anybody else only once in a night.
pub(crate) fn aftermath_of(
    reader: Reader,
    course: &Course,
    problem: ProblemId,
    facer: CardId,
    time: Time,
    tick: Tick,
) -> Vec<Beat> {
    let Some(lock) = reader.lock(problem) else { return Vec::new() };
    let meetings =
        Vec::from_iter(course.meetings(problem, tick).filter(|met| met.missing.is_empty()));
    let is_the_facer_s_first = meetings.iter().filter(|met| met.who == facer).count() <= 1;
    let beats = lock.attempt.aftermath.iter().filter_map(|casualty| {
        let casualty = casualty.swapping(lock.attempt.pc, facer);
        casualty_beat(reader, course, &casualty, facer, time, tick)
    });
    let due =
        beats.filter(|beat| meetings.len() <= 1 || (beat.who == facer && is_the_facer_s_first));
    due.map(|beat| Beat { again: Again::Lock(problem), ..beat }).collect()
}

//! How tonight is likely to go.

use crate::model::{
    Attempt, Beat, CardId, Condition, Course, Death, Demise, Happened, Hours, Iteration, NightEnd,
    ProblemId, Source, Tick, Time, Watch,
};
use crate::queries::{
    Assumptions, CardQueries, FateQueries, NightQueries, ProblemQueries, aftermath_of, missing,
    work_out,
};
use crate::table::Reader;
use easy_ext::ext;
use std::collections::{BTreeMap, BTreeSet};

#[ext(ForecastQueries)]
pub impl Reader<'_> {
    /// Tonight, had nobody done anything.
    fn idle_night(self) -> Course {
        assuming(self, &Assumptions { is_idle: true, ..Assumptions::default() })
    }

    /// Tonight, if the locks that have not been met yet are met as they last were, and the worst
    /// comes of whatever is not known.
    fn forecast(self) -> Course {
        foreboding(self, habits(self))
    }
}

/// Tonight, on both sides of the screen if the reader has both.
pub(crate) fn assuming(reader: Reader, assumed: &Assumptions) -> Course {
    let public = work_out(reader, reader.iteration(), None, assumed);
    match reader.screen() {
        Some(_) => work_out(reader, reader.iteration(), Some(&public), assumed),
        None => public,
    }
}

/// Tonight with these beats. Whoever cannot see behind the screen expects the worst: events with
/// secret causes happen, and those who died of nobody knows what die again.
pub(crate) fn foreboding(reader: Reader, beats: Vec<(Beat, Option<&Attempt>)>) -> Course {
    let is_in_the_dark = reader.screen().is_none();
    let assumed =
        Assumptions { beats, worst_of_the_unseen: is_in_the_dark, ..Assumptions::default() };
    let mut course = assuming(reader, &assumed);
    let Some(hours) = reader.hours() else { return course };
    if !is_in_the_dark {
        return course;
    }
    for (card, then) in unexplained_deaths(reader, hours) {
        let is_past = hours.minutes(then, reader.time(hours)) > 0;
        let time = if is_past { hours.dawn } else { then };
        let tick = Tick::new(hours.minute_index(time), true, u32::MAX);
        course.deaths.entry(card).or_insert(Demise { tick, time, source: Source::Unknown });
    }
    course
}

/// The numbers of the beats that only record what was found on a hard night.
fn findings(reader: Reader<'_>, night: Iteration) -> &[u32] {
    reader.table.get::<Watch>(night, ()).map_or(&[], |watch| &watch.findings)
}

/// Those who were found or named dead on a night, each with the time if it is known, or else dawn.
fn found_dead(reader: Reader, hours: &Hours, night: Iteration) -> Vec<(CardId, Time)> {
    let end = reader.table.get::<NightEnd>(night, ());
    let named = end.into_iter().flat_map(|end| &end.named).map(|card| (*card, hours.dawn));
    let beats = findings(reader, night)
        .iter()
        .filter_map(|number| reader.table.get::<Beat>(night, *number));
    let found = beats.filter(|beat| matches!(beat.what, Happened::Died(_)));
    named.chain(found.map(|beat| (beat.who, beat.time))).collect()
}

/// Those who were found dead, have not been known to live through a night since, and whose deaths
/// no known event accounts for.
fn unexplained_deaths(reader: Reader, hours: &Hours) -> BTreeMap<CardId, Time> {
    let mut unexplained = BTreeMap::new();
    let mut settled = BTreeSet::new();
    let mut scored_since = Vec::new();
    for night in (1..reader.iteration().0).rev().map(Iteration) {
        let has_lived = |card: CardId| {
            scored_since.iter().any(|later| reader.table.get::<Death>(card, *later).is_none())
        };
        let mut open = found_dead(reader, hours, night);
        open.retain(|(card, _)| {
            settled.insert(*card) && reader.card(*card).is_some() && !has_lived(*card)
        });
        if !open.is_empty() {
            let left_out = findings(reader, night);
            let assumed =
                Assumptions { worst_of_the_unseen: true, left_out, ..Assumptions::default() };
            let accounted_for = work_out(reader, night, None, &assumed).deaths;
            open.retain(|(card, _)| {
                accounted_for.get(card).is_none_or(|demise| demise.source == Source::Unknown)
            });
            unexplained.extend(open);
        }
        if reader.score_of(night).counts() {
            scored_since.push(night);
        }
    }
    unexplained
}

/// For each lock that matters and is still to be met: the fetching that went before its last
/// facing, that facing, and what comes of it.
fn habits(reader: Reader<'_>) -> Vec<(Beat, Option<&Attempt>)> {
    let Some(hours) = reader.hours() else { return Vec::new() };
    let course = reader.course();
    let conditions = course.events.iter().flat_map(|event| event.causes.conditions());
    let named = conditions.filter_map(Condition::problem);
    let last_night = reader.iteration().previous().into_iter();
    let last_night = last_night.flat_map(|last| reader.table.under::<Beat>(last));
    let faced = last_night.filter_map(|(_, beat)| {
        if let Happened::Faced(problem) = beat.what { Some(problem) } else { None }
    });

    let mut beats = Vec::new();
    for problem in
        BTreeSet::from_iter(named.chain(faced).map(|problem| reader.same_problem(problem)))
    {
        if course.meetings.contains_key(&problem) || reader.is_avoided(problem) {
            continue;
        }
        beats.extend(habit(reader, hours, problem).unwrap_or_default());
    }
    beats
}

/// The beats by which one lock would be met as it last was.
fn habit<'a>(
    reader: Reader<'a>,
    hours: &Hours,
    problem: ProblemId,
) -> Option<Vec<(Beat, Option<&'a Attempt>)>> {
    let course = reader.course();
    let lock = reader.lock(problem)?;
    let (night, last) = reader.attempts(problem).pop()?;
    let mut beats = Vec::new();
    let mut fetched = Vec::new();
    for (_, beat) in reader.table.under::<Beat>(night) {
        let is_untouched =
            course.stay(beat.who, Tick::END).is_none_or(|stay| stay.source == Source::Start);
        let is_fetching = beat.what == Happened::Moved
            && beat.again.is_a_step()
            && lock.attempt.needs.contains(&beat.who)
            && hours.latest(beat.time, last.time) == last.time;
        if is_fetching && is_untouched {
            fetched.push(beat.who);
            beats.push((beat.clone(), None));
        }
    }

    let time = hours.latest(last.time, reader.clock_of(last.pc, hours));
    beats.push((Beat::new(time, last.pc, None, Happened::Faced(problem)), Some(lock.attempt)));

    let tick = Tick::on_the_clock(hours, time);
    let lacks = missing(reader, course, lock.attempt, last.pc, None, tick);
    if lacks.iter().all(|need| fetched.contains(need)) {
        let aftermath = aftermath_of(reader, course, problem, last.pc, time, tick);
        beats.extend(aftermath.into_iter().map(|beat| (beat, None)));
    }
    Some(beats)
}

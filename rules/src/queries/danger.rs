//! Where the night's events meet the PCs.

use crate::model::{
    AwaitedRoll, CardId, Course, EventId, EventOutcome, Hours, Layer, Occurrence, Problem,
    ProblemId, Spot, Tick, Time,
};
use crate::queries::{CardQueries, NightQueries, ProblemQueries};
use crate::table::Reader;
use easy_ext::ext;

/// An event that would kill or hurt where a living PC stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Danger {
    pub event: EventId,
    pub time: Time,
    pub pc: CardId,
}

/// A danger that is upon a PC this minute, and that a roll could stop.
#[derive(Clone, Copy, Debug)]
pub struct Threat<'a> {
    pub event: &'a Occurrence,
    pub place: Option<CardId>,
    /// With none, the first roll against it makes one.
    pub problem: Option<ProblemId>,
}

/// At its own place, or wherever its first victim is.
fn scene_of(course: &Course, event: &Occurrence) -> Option<Spot> {
    let mut victims = event.killed.iter().chain(&event.hurt).chain(&event.confronted);
    event.at.map(Spot::At).or_else(|| victims.find_map(|card| course.outermost(*card, event.tick)))
}

/// The PCs whom an event is put before, unless somebody has faced its problem already.
pub fn yet_to_face<'a>(reader: Reader, course: &Course, event: &'a Occurrence) -> &'a [CardId] {
    let is_faced = |problem| {
        course.meetings(reader.same_problem(problem), event.tick).any(|met| met.missing.is_empty())
    };
    if event.causes.remedies().any(is_faced) { &[] } else { &event.confronted }
}

/// The living PCs who are an event's victims, or who stand where it takes some.
pub fn pcs_in_danger(reader: Reader, course: &Course, event: &Occurrence) -> Vec<CardId> {
    let is_harmful = event.has_victims() || !yet_to_face(reader, course, event).is_empty();
    if event.outcome != EventOutcome::Happens || event.is_told || !is_harmful {
        return Vec::new();
    }
    let scene = scene_of(course, event);
    let is_in_danger = |pc: &CardId| {
        let is_there = scene.is_some() && course.outermost(*pc, event.tick) == scene;
        course.death(*pc, event.tick).is_none() && (is_there || event.confronted.contains(pc))
    };
    reader.pcs().map(|(pc, _)| pc.id).filter(is_in_danger).collect()
}

/// The first that comes after `since`, and before `until`: to anybody, or `only` to one PC.
pub fn first_danger(
    reader: Reader,
    course: &Course,
    hours: &Hours,
    [since, until]: [Time; 2],
    only: Option<CardId>,
) -> Option<Danger> {
    let is_between = |event: &&Occurrence| {
        hours.minutes(since, event.time) > 0 && hours.minutes(event.time, until) > 0
    };
    course.events.iter().filter(is_between).find_map(|event| {
        let mut pcs = pcs_in_danger(reader, course, event).into_iter();
        let pc = pcs.find(|pc| only.is_none_or(|only| only == *pc))?;
        Some(Danger { event: event.id, time: event.time, pc })
    })
}

#[ext(DangerQueries)]
pub impl<'a> Reader<'a> {
    /// By what the table knows: at the PC's own clock, or at the table's if they have run ahead of it.
    fn threats_to(self, pc: CardId) -> Vec<Threat<'a>> {
        let reader = self.audience_of(Layer::Table);
        let Some(hours) = reader.hours() else { return Vec::new() };
        let course = reader.course();
        let minutes = [reader.time(hours), reader.clock_of(pc, hours)];
        let is_upon_them = |event: &&Occurrence| {
            minutes.contains(&event.time)
                && event.tick >= Tick::on_the_clock(hours, event.time)
                && pcs_in_danger(reader, course, event).contains(&pc)
        };
        course
            .events
            .iter()
            .filter(is_upon_them)
            .filter_map(|event| threat(reader, event))
            .collect()
    }

    /// The new roll that a PC's route has stopped at, until it is made or the PC moves on.
    fn awaited_roll(self, pc: CardId) -> Option<&'a AwaitedRoll> {
        let reader = self.audience_of(Layer::Table);
        let awaited = reader.table.get::<AwaitedRoll>(reader.iteration(), pc)?;
        let is_now = reader.clock_of(pc, reader.hours()?) == awaited.time && !reader.is_dead(pc);
        let is_unmet = reader.attempt_in(awaited.problem, reader.iteration()).is_none();
        let may_roll = reader.open_dice(awaited.problem).contains(&awaited.die);
        (is_now && is_unmet && may_roll && !reader.is_avoided(awaited.problem)).then_some(awaited)
    }
}

/// What a roll against an event would be, unless nothing can be rolled against it here.
fn threat<'a>(reader: Reader<'a>, event: &'a Occurrence) -> Option<Threat<'a>> {
    let course = reader.course();
    let place = scene_of(course, event).and_then(Spot::reached);
    if event.causes.remedies().next().is_none() {
        let was_said = reader.event(event.id)?.said.is_some();
        return was_said.then_some(Threat { event, place, problem: None });
    }
    let is_open_here = |id: &ProblemId| {
        let stated = reader.get::<Problem>(*id, ()).and_then(|problem| problem.at);
        stated.zip(place).is_none_or(|(stated, place)| stated == place)
            && course.meetings(*id, event.tick).next().is_none()
            && reader.open_roll_of(*id).is_none()
            && !reader.is_avoided(*id)
    };
    let problem = event.causes.remedies().map(|id| reader.same_problem(id)).find(is_open_here)?;
    Some(Threat { event, place, problem: Some(problem) })
}

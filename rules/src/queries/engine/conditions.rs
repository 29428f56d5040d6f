//! Whether what an event or a lock depends on is so, at some tick of a course.

use crate::model::{
    Attempt, Band, Card, CardId, Causes, Condition, Course, EventOutcome, Kind, Meeting, Obstacle,
    Spot, Tick,
};
use crate::queries::ProblemQueries;
use crate::table::Reader;

/// Whether a condition holds just before a tick.
pub fn holds(reader: Reader, course: &Course, condition: &Condition, tick: Tick) -> bool {
    let meetings = |problem| course.meetings(reader.same_problem(problem), tick);
    match *condition {
        Condition::Alive(card) => course.death(card, tick).is_none(),
        Condition::Dead(card) => course.death(card, tick).is_some(),
        Condition::At(card, place) => course.outermost(card, tick) == Some(Spot::At(place)),
        Condition::Has(holder, thing) => {
            course.stay(thing, tick).is_some_and(|stay| stay.spot == Spot::At(holder))
        }
        Condition::Won(problem) => meetings(problem).any(Meeting::is_won),
        Condition::Lost(problem) => meetings(problem).any(|met| met.band < Band::Acceptable),
        Condition::Happened(ref name) => course
            .event_called(name)
            .is_some_and(|event| event.tick < tick && event.outcome == EventOutcome::Happens),
    }
}

/// The first thing that stands in the way of an event on `card`.
pub fn obstacle(
    reader: Reader,
    course: &Course,
    card: CardId,
    causes: &Causes,
    tick: Tick,
) -> Option<Obstacle> {
    let mut needed_alive = causes.by.into_iter().chain([card]);
    if let Some(dead) = needed_alive.find(|needed| course.death(*needed, tick).is_some()) {
        return Some(Obstacle::Dead(dead));
    }

    let holds = |condition: &&Condition| holds(reader, course, condition, tick);
    if let Some(met) = causes.unless.iter().find(holds) {
        return Some(Obstacle::Met(met.clone()));
    }
    let unmet = causes.only_if.iter().find(|condition| !holds(condition))?;
    Some(Obstacle::Unmet(unmet.clone()))
}

/// What an attempt's lock needs and lacks, for whoever faces it at a tick. With no `venue` it is faced
/// where they stand.
pub fn missing(
    reader: Reader,
    course: &Course,
    attempt: &Attempt,
    facer: CardId,
    venue: Option<CardId>,
    tick: Tick,
) -> Vec<CardId> {
    if attempt.is_ruled_on {
        return Vec::new();
    }
    let place = venue.map(Spot::At).or(course.outermost(facer, tick));
    let is_thing =
        |card: CardId| reader.get::<Card>(card, ()).is_some_and(|card| card.kind == Kind::Thing);
    let is_at_hand = |spot: Spot| {
        let mut party = attempt.helpers.iter().chain(&attempt.needs).chain([&facer]);
        Some(spot) == place || party.any(|member| spot == Spot::At(*member))
    };
    let lacks = |need: &CardId| {
        if !is_thing(*need) {
            return course.death(*need, tick).is_some();
        }
        match course.stay(*need, tick) {
            Some(stay) => !is_at_hand(stay.spot),
            // Tonight's own roll says that the thing was there.
            None => !attempt.was_rolled(),
        }
    };
    attempt.needs.iter().copied().filter(lacks).collect()
}

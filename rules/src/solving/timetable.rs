//! Sharing errands out among the PCs, with walking and preparing counted.

use crate::limits;
use crate::model::{
    CardId, Ground, Hours, Iteration, Kind, Preparation, ProblemId, RouteAction, Time, Whereabouts,
};
use crate::queries::{CardQueries, RoadQueries, Ways};
use crate::table::Reader;
use std::collections::HashMap;

/// What is done when, and by which PC, in the order of the night.
pub type Timetable = Vec<(Time, usize, RouteAction)>;

/// Somewhere to be between two times, to face a problem or only to watch.
#[derive(Clone, Debug)]
pub struct Appointment {
    pub facing: Option<(ProblemId, Preparation)>,
    pub at: Option<CardId>,
    pub earliest: Time,
    pub latest: Time,
    /// Any one of these makes a d8 of it.
    pub things: Vec<CardId>,
}

#[derive(Clone, PartialEq)]
struct Walker {
    /// Minutes since nightfall.
    free: u32,
    at: CardId,
    holds: Vec<CardId>,
}

pub struct TimetableSearch<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    ways: Ways,
    walks: HashMap<(CardId, CardId), Option<u32>>,
    pcs: usize,
    tries: u32,
    pub gave_up: bool,
}

impl<'a> TimetableSearch<'a> {
    /// One set of errands gets this many tries, so that a hopeless one leaves some for the rest.
    const TRIES_EACH: u32 = 2_000;

    pub(super) fn new(reader: Reader<'a>, hours: &'a Hours, pcs: usize) -> Self {
        Self {
            reader,
            hours,
            ways: reader.ways(),
            walks: HashMap::new(),
            pcs,
            tries: 0,
            gave_up: false,
        }
    }

    fn minutes(&mut self, from: CardId, to: CardId) -> Option<u32> {
        *self.walks.entry((from, to)).or_insert_with(|| self.ways.minutes(from, to))
    }

    pub fn fit<'e>(
        &mut self,
        appointments: impl Iterator<Item = &'e Appointment>,
    ) -> Option<Timetable> {
        let mut appointments = Vec::from_iter(appointments);
        appointments.sort_by_key(|appointment| {
            (
                self.hours.minute_index(appointment.latest),
                appointment.earliest == appointment.latest,
            )
        });
        let walker = Walker { free: 0, at: self.reader.the::<Ground>().start?, holds: Vec::new() };
        let most = limits::PROOF_APPOINTMENTS.min(self.tries + Self::TRIES_EACH);
        let mut timetable = self.share(&vec![walker; self.pcs], &appointments, most)?;
        timetable.sort_by_key(|(time, ..)| self.hours.minute_index(*time));
        Some(timetable)
    }

    fn share(
        &mut self,
        walkers: &[Walker],
        appointments: &[&Appointment],
        most: u32,
    ) -> Option<Timetable> {
        let mut choices = Vec::new();
        for (index, appointment) in appointments.iter().enumerate() {
            let distinct = (0..walkers.len()).filter(|pc| !walkers[..*pc].contains(&walkers[*pc]));
            let mut able = Vec::from_iter(
                distinct.filter_map(|pc| Some((index, pc, self.run(walkers, pc, appointment)?))),
            );
            // Whoever has been idle longest goes first, which spreads the work.
            able.sort_by_key(|(_, pc, _)| walkers[*pc].free);
            able.first()?;
            choices.extend(able);
        }
        for (index, pc, (after, steps)) in choices {
            self.tries += 1;
            if self.tries >= most {
                self.gave_up = true;
                return None;
            }
            let mut walkers = walkers.to_vec();
            let mut rest = appointments.to_vec();
            walkers[pc] = after;
            rest.remove(index);
            if let Some(later) = self.share(&walkers, &rest, most) {
                return Some([steps, later].concat());
            }
        }
        appointments.is_empty().then(Vec::new)
    }

    /// One PC does an errand as soon as they can, if that is soon enough.
    fn run(
        &mut self,
        walkers: &[Walker],
        pc: usize,
        appointment: &Appointment,
    ) -> Option<(Walker, Timetable)> {
        let hours = self.hours;
        let reader = self.reader;
        let mut walker = walkers[pc].clone();
        let mut steps = Vec::new();
        let (time, minute) = (
            |minutes| hours.later(hours.nightfall, minutes),
            |time| hours.minutes(hours.nightfall, time),
        );
        let mut walk = |walker: &mut Walker, steps: &mut Timetable, to: CardId| {
            if to != walker.at {
                steps.push((time(walker.free), pc, RouteAction::Go { to, with: Vec::new() }));
                walker.free = walker.free + self.minutes(walker.at, to)?;
                walker.at = to;
            }
            Some(())
        };
        let die = appointment.facing.map(|(_, die)| die).unwrap_or_default();
        if die == Preparation::WellPrepared
            && !appointment.things.iter().any(|thing| walker.holds.contains(thing))
        {
            let lying = |thing: &CardId| {
                let at = reader.get::<Whereabouts>(Iteration::PROLOGUE, *thing)?.at;
                (reader.card(at)?.kind() == Kind::Place
                    && walkers.iter().all(|one| !one.holds.contains(thing)))
                .then_some((*thing, at))
            };
            let (thing, at) = appointment.things.iter().find_map(lying)?;
            walk(&mut walker, &mut steps, at)?;
            steps.push((time(walker.free), pc, RouteAction::Take { thing, from: None }));
            walker.holds.push(thing);
        }
        appointment.at.map_or(Some(()), |at| walk(&mut walker, &mut steps, at))?;
        let preparing = if die > Preparation::Unprepared { limits::PREPARING_MINUTES } else { 0 };
        walker.free = minute(appointment.earliest).max(walker.free + preparing);
        let action =
            appointment.facing.map_or(RouteAction::Wait(time(walker.free)), |(problem, die)| {
                RouteAction::Face { problem, die: Some(die) }
            });
        steps.push((time(walker.free), pc, action));
        (walker.free <= minute(appointment.latest)).then_some((walker, steps))
    }
}

//! Sharing appointments out among the PCs, with walking and preparing counted.

use crate::limits;
use crate::model::{
    CardId, Ground, Hours, Iteration, Kind, Preparation, ProblemId, RouteAction, Time, Whereabouts,
};
use crate::queries::{CardQueries, RoadQueries, Ways};
use crate::table::Reader;
use std::collections::HashMap;

/// What is done when, and by which PC, in the order of the night.
pub type Timetable = Vec<TimetableRow>;

#[derive(Clone)]
pub struct TimetableRow {
    pub time: Time,
    /// The PC's index.
    pub pc: usize,
    pub action: RouteAction,
}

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

/// One PC's way of keeping one appointment.
struct Outing {
    pc: usize,
    /// The PC, as they are after it.
    walker: Walker,
    rows: Timetable,
}

impl Outing {
    /// Notes something that the PC does as soon as they are free.
    fn note(&mut self, hours: &Hours, action: RouteAction) {
        let time = hours.later(hours.nightfall, self.walker.free);
        self.rows.push(TimetableRow { time, pc: self.pc, action });
    }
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
    /// One set of appointments gets this many tries, so that a hopeless one leaves some for the rest.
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

    /// A timetable that keeps every appointment, if one is found.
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
        timetable.sort_by_key(|row| self.hours.minute_index(row.time));
        Some(timetable)
    }

    /// Gives each appointment to a PC, backtracking until the search has made `most` tries in all.
    fn share(
        &mut self,
        walkers: &[Walker],
        appointments: &[&Appointment],
        most: u32,
    ) -> Option<Timetable> {
        let mut choices = Vec::new();
        for (index, appointment) in appointments.iter().enumerate() {
            let distinct = (0..walkers.len()).filter(|pc| !walkers[..*pc].contains(&walkers[*pc]));
            let mut outings =
                Vec::from_iter(distinct.filter_map(|pc| self.outing(walkers, pc, appointment)));
            if outings.is_empty() {
                return None;
            }
            // Whoever has been idle longest goes first, which spreads the work.
            outings.sort_by_key(|outing| walkers[outing.pc].free);
            choices.extend(outings.into_iter().map(|outing| (index, outing)));
        }

        for (index, outing) in choices {
            self.tries += 1;
            if self.tries >= most {
                self.gave_up = true;
                return None;
            }
            let mut walkers = walkers.to_vec();
            walkers[outing.pc] = outing.walker;
            let mut rest = appointments.to_vec();
            rest.remove(index);
            if let Some(later) = self.share(&walkers, &rest, most) {
                return Some([outing.rows, later].concat());
            }
        }
        appointments.is_empty().then(Vec::new)
    }

    /// One PC keeps an appointment as soon as they can, if that is soon enough.
    fn outing(
        &mut self,
        walkers: &[Walker],
        pc: usize,
        appointment: &Appointment,
    ) -> Option<Outing> {
        let hours = self.hours;
        let mut outing = Outing { pc, walker: walkers[pc].clone(), rows: Vec::new() };
        let die = appointment.facing.map(|(_, die)| die).unwrap_or_default();
        let is_equipped =
            appointment.things.iter().any(|thing| outing.walker.holds.contains(thing));
        if die == Preparation::WellPrepared && !is_equipped {
            self.fetch_any(&mut outing, walkers, &appointment.things)?;
        }
        if let Some(at) = appointment.at {
            self.walk(&mut outing, at)?;
        }

        let preparing = if die > Preparation::Unprepared { limits::PREPARING_MINUTES } else { 0 };
        let earliest = hours.minutes(hours.nightfall, appointment.earliest);
        let ready = earliest.max(outing.walker.free + preparing);
        if ready > hours.minutes(hours.nightfall, appointment.latest) {
            return None;
        }

        outing.walker.free = ready;
        let action = match appointment.facing {
            Some((problem, die)) => RouteAction::Face { problem, die: Some(die) },
            None => RouteAction::Wait(hours.later(hours.nightfall, ready)),
        };
        outing.note(hours, action);
        Some(outing)
    }

    /// Fetches the first of `things` that lies in a place, and that nobody has taken.
    fn fetch_any(
        &mut self,
        outing: &mut Outing,
        walkers: &[Walker],
        things: &[CardId],
    ) -> Option<()> {
        let reader = self.reader;
        let (thing, at) = things.iter().find_map(|thing| {
            let at = reader.get::<Whereabouts>(Iteration::PROLOGUE, *thing)?.at;
            let is_taken = walkers.iter().any(|walker| walker.holds.contains(thing));
            (reader.card(at)?.kind() == Kind::Place && !is_taken).then_some((*thing, at))
        })?;
        self.walk(outing, at)?;
        outing.note(self.hours, RouteAction::Take { thing, from: None });
        outing.walker.holds.push(thing);
        Some(())
    }

    /// Fails if no way is known.
    fn walk(&mut self, outing: &mut Outing, to: CardId) -> Option<()> {
        if to != outing.walker.at {
            outing.note(self.hours, RouteAction::Go { to, with: Vec::new() });
            outing.walker.free += self.minutes(outing.walker.at, to)?;
            outing.walker.at = to;
        }
        Some(())
    }
}

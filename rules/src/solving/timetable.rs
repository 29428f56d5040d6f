//! Sharing errands out among the PCs, with walking and preparing counted.

use crate::limits;
use crate::model::{
    CardId, Deed, Ground, Hours, Iteration, Kind, Preparation, ProblemId, Time, Whereabouts,
};
use crate::queries::{CardQueries, RoadQueries, Ways};
use crate::table::Reader;
use std::collections::HashMap;

/// What is done when, and by which PC, in the order of the night.
pub type Timetable = Vec<(Time, usize, Deed)>;

/// Somewhere to be between two times, to face a problem or only to watch.
#[derive(Clone, Debug)]
pub struct Errand {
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

pub struct Legwork<'a> {
    see: Reader<'a>,
    hours: &'a Hours,
    ways: Ways,
    walks: HashMap<(CardId, CardId), Option<u32>>,
    pcs: usize,
    tries: u32,
    pub gave_up: bool,
}

impl<'a> Legwork<'a> {
    /// One set of errands gets this many tries, so that a hopeless one leaves some for the rest.
    const TRIES_EACH: u32 = 2_000;

    pub(super) fn new(see: Reader<'a>, hours: &'a Hours, pcs: usize) -> Self {
        Self { see, hours, ways: see.ways(), walks: HashMap::new(), pcs, tries: 0, gave_up: false }
    }

    fn minutes(&mut self, from: CardId, to: CardId) -> Option<u32> {
        *self.walks.entry((from, to)).or_insert_with(|| self.ways.minutes(from, to))
    }

    pub fn fit<'e>(&mut self, errands: impl Iterator<Item = &'e Errand>) -> Option<Timetable> {
        let mut errands = Vec::from_iter(errands);
        errands.sort_by_key(|errand| {
            (self.hours.minute_index(errand.latest), errand.earliest == errand.latest)
        });
        let walker = Walker { free: 0, at: self.see.the::<Ground>().start?, holds: Vec::new() };
        let most = limits::PROOF_ERRANDS.min(self.tries + Self::TRIES_EACH);
        let mut timetable = self.share(&vec![walker; self.pcs], &errands, most)?;
        timetable.sort_by_key(|(time, ..)| self.hours.minute_index(*time));
        Some(timetable)
    }

    fn share(&mut self, walkers: &[Walker], errands: &[&Errand], most: u32) -> Option<Timetable> {
        let mut choices = Vec::new();
        for (index, errand) in errands.iter().enumerate() {
            let distinct = (0..walkers.len()).filter(|pc| !walkers[..*pc].contains(&walkers[*pc]));
            let mut able = Vec::from_iter(
                distinct.filter_map(|pc| Some((index, pc, self.run(walkers, pc, errand)?))),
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
            let (mut walkers, mut rest) = (walkers.to_vec(), errands.to_vec());
            walkers[pc] = after;
            rest.remove(index);
            if let Some(later) = self.share(&walkers, &rest, most) {
                return Some([steps, later].concat());
            }
        }
        errands.is_empty().then(Vec::new)
    }

    /// One PC does an errand as soon as they can, if that is soon enough.
    fn run(
        &mut self,
        walkers: &[Walker],
        pc: usize,
        errand: &Errand,
    ) -> Option<(Walker, Timetable)> {
        let (hours, see, mut walker, mut steps) =
            (self.hours, self.see, walkers[pc].clone(), Vec::new());
        let (time, minute) = (
            |minutes| hours.later(hours.nightfall, minutes),
            |time| hours.minutes(hours.nightfall, time),
        );
        let mut walk = |walker: &mut Walker, steps: &mut Timetable, to: CardId| {
            if to != walker.at {
                steps.push((time(walker.free), pc, Deed::Go { to, with: Vec::new() }));
                (walker.free, walker.at) = (walker.free + self.minutes(walker.at, to)?, to);
            }
            Some(())
        };
        let die = errand.facing.map(|(_, die)| die).unwrap_or_default();
        if die == Preparation::WellPrepared
            && !errand.things.iter().any(|thing| walker.holds.contains(thing))
        {
            let lying = |thing: &CardId| {
                let at = see.get::<Whereabouts>(Iteration::PROLOGUE, *thing)?.at;
                (see.card(at)?.kind() == Kind::Place
                    && walkers.iter().all(|one| !one.holds.contains(thing)))
                .then_some((*thing, at))
            };
            let (thing, at) = errand.things.iter().find_map(lying)?;
            walk(&mut walker, &mut steps, at)?;
            steps.push((time(walker.free), pc, Deed::Take { thing, from: None }));
            walker.holds.push(thing);
        }
        errand.at.map_or(Some(()), |at| walk(&mut walker, &mut steps, at))?;
        let preparing = if die > Preparation::Unprepared { limits::PREPARING_MINUTES } else { 0 };
        walker.free = minute(errand.earliest).max(walker.free + preparing);
        let deed = errand.facing.map_or(Deed::Wait(time(walker.free)), |(problem, die)| {
            Deed::Face { problem, die: Some(die) }
        });
        steps.push((time(walker.free), pc, deed));
        (walker.free <= minute(errand.latest)).then_some((walker, steps))
    }
}

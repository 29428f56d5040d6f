//! How one step of a route goes, by how the night stands when its turn comes.

use super::recollection::{Recollection, Venue};
use super::schedule::{Caution, Outlook, Scheduled, StepError};
use crate::model::{
    Attempt, Band, Beat, CardId, Casualty, Course, Happened, Hours, Iteration, Kind, Preparation,
    Problem, ProblemId, RouteAction, Spot, Tick, Time,
};
use crate::queries::{
    Assumptions, CardQueries, CardRef, Doing, Lock, NightQueries, ProblemQueries, RoadQueries,
    Unfolding, Ways, aftermath_of, casualty_beat,
};
use crate::table::Reader;
use std::collections::HashMap;

pub(super) struct Stepper<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    ways: Ways,
    pub past: Recollection<'a>,
    pub night: Unfolding<'a>,
    /// What the lock that was last met does only later, by its place among the minute's acts.
    pub held_back: Vec<(u32, Beat)>,
    /// The first planned facing of each problem, which any other repeats.
    attempts: HashMap<ProblemId, Attempt>,
}

impl<'a> Stepper<'a> {
    pub fn new(reader: Reader<'a>, hours: &'a Hours, assumed: &'a Assumptions) -> Self {
        Self {
            reader,
            hours,
            ways: reader.ways(),
            past: Recollection::new(reader, hours),
            night: Unfolding::new(reader, hours, reader.iteration(), None, assumed),
            held_back: Vec::new(),
            attempts: HashMap::new(),
        }
    }

    fn course(&self) -> &Course {
        self.night.course()
    }

    fn kind(&self, card: CardId) -> Option<Kind> {
        self.reader.card(card).map(CardRef::kind)
    }

    pub fn spot(&self, card: CardId) -> Option<Spot> {
        match self.kind(card) {
            Some(Kind::Place) => Some(Spot::At(card)),
            _ => self.course().outermost(card, Tick::END),
        }
    }

    pub fn is_dead(&self, card: CardId) -> bool {
        self.course().deaths.contains_key(&card)
    }

    /// Where a card is, if that is known not to be where the step starts.
    fn away(&self, card: CardId, step: &Scheduled) -> Option<Spot> {
        let here = step.from?;
        self.spot(card).filter(|spot| *spot != here && self.kind(spot.card()) == Some(Kind::Place))
    }

    fn strays(&self, people: &[CardId], step: &Scheduled) -> Vec<Caution> {
        let is_living =
            |card: &CardId| self.kind(*card) != Some(Kind::Thing) && !self.is_dead(*card);
        let living = people.iter().copied().filter(is_living);
        living.filter_map(|person| Some(Caution::Stray(person, self.away(person, step)?))).collect()
    }

    pub fn write(&mut self, step: &mut Scheduled, beat: Beat) {
        self.night.assume(&beat, step.attempt.as_ref());
        step.beats.push(beat);
    }

    pub fn play(&mut self, pc: CardId, step: &mut Scheduled) -> Result<Outlook, StepError> {
        let action = step.step.action.clone();
        if self.is_dead(pc) && !self.is_a_last_blow(pc, step) {
            return Err(StepError::Dead(pc));
        }
        if action.cards().first().is_some_and(|card| self.kind(*card).is_none()) {
            return Err(StepError::Struck);
        }

        self.catch_up_with(pc, step);
        match action {
            RouteAction::Wait(until) => {
                step.ends = self.hours.latest(step.starts, until);
                Ok(Outlook::Plain)
            }
            RouteAction::Go { to, with } => self.walk(pc, to, with, step),
            RouteAction::Take { thing, from } => self.take(pc, thing, from, step),
            RouteAction::Give { thing, to } => self.give(pc, thing, to, step),
            RouteAction::Face { problem, die } => {
                self.face(pc, self.reader.same_problem(problem), die, step)
            }
            RouteAction::Suffer { casualty, time, at } => {
                Ok(self.suffer(pc, &casualty, time, at, step))
            }
        }
    }

    /// What befell others beside a PC who falls to a lock still does in that minute. A new roll is a new story.
    fn is_a_last_blow(&self, pc: CardId, step: &Scheduled) -> bool {
        let course = self.course();
        let dies_now = course.deaths.get(&pc).is_some_and(|death| death.time == step.starts);
        let tonight = self.reader.iteration();
        let mut locks = course.meetings.keys().filter_map(|problem| self.reader.lock(*problem));
        let has_rolled = locks.any(|Lock { iteration, attempt, .. }| {
            iteration == tonight && attempt.pc == pc && attempt.time == step.starts
        });
        step.step.action.befalls_another(pc, step.starts) && dies_now && !has_rolled
    }

    /// A step is judged by how things stand once the events that came before it have happened.
    fn catch_up_with(&mut self, pc: CardId, step: &Scheduled) {
        let time = step.starts;
        let moved = |card, to| Beat::new(time, card, Some(to), Happened::Moved);
        let beat = match &step.step.action {
            RouteAction::Go { to, .. } => moved(pc, *to),
            RouteAction::Take { thing, .. } => moved(*thing, pc),
            RouteAction::Give { thing, to } => moved(*thing, *to),
            RouteAction::Face { problem, die: None } => {
                Beat::new(time, pc, None, Happened::Faced(*problem))
            }
            RouteAction::Suffer { casualty, .. } => {
                Beat::new(time, casualty.who, casualty.at, casualty.what.clone())
            }
            RouteAction::Face { .. } | RouteAction::Wait(_) => return,
        };
        if let Some(doing) = Doing::of(self.reader, &beat, None) {
            self.night.catch_up_with(time, doing);
        }
    }

    fn walk(
        &mut self,
        pc: CardId,
        to: CardId,
        mut with: Vec<CardId>,
        step: &mut Scheduled,
    ) -> Result<Outlook, StepError> {
        let left = step.starts;
        if step.step.is_from_afar {
            self.write(step, Beat::new(left, pc, Some(to), Happened::Moved));
            return Ok(Outlook::Plain);
        }
        let minutes = step.from.and_then(|from| self.ways.minutes(from.card(), to)).unwrap_or(0);
        if minutes > self.hours.minutes(left, self.hours.dawn) {
            return Err(StepError::PastDawn);
        }

        with.retain(|companion| self.kind(*companion).is_some() && !self.is_dead(*companion));
        step.cautions = self.strays(&with, step);
        step.ends = self.hours.later(left, minutes);
        let walk = Beat::new(step.ends, pc, Some(to), Happened::Walked { left, with });
        self.night.assume_setting_out(left, &walk);
        step.beats.push(walk);
        Ok(Outlook::Plain)
    }

    fn take(
        &mut self,
        pc: CardId,
        thing: CardId,
        from: Option<CardId>,
        step: &mut Scheduled,
    ) -> Result<Outlook, StepError> {
        let holder = self.course().stay(thing, Tick::END).map(|stay| stay.spot.card());
        if let Some(holder) = holder
            && holder != pc
            && self.keeps_hold(holder, from)
        {
            return Err(StepError::HeldBy(thing, holder));
        }
        self.require_near(thing, step)?;

        self.write(step, Beat::new(step.starts, thing, Some(pc), Happened::Moved));
        Ok(Outlook::Plain)
    }

    /// Whether a holder refuses a thing to a step that expects to take it `from` somebody.
    fn keeps_hold(&self, holder: CardId, from: Option<CardId>) -> bool {
        match self.kind(holder) {
            _ if self.is_dead(holder) => false,
            None | Some(Kind::Place) => false,
            Some(Kind::Pc) => true,
            Some(kind) => from.map_or(kind == Kind::Wolf, |from| from != holder),
        }
    }

    fn give(
        &mut self,
        pc: CardId,
        thing: CardId,
        to: CardId,
        step: &mut Scheduled,
    ) -> Result<Outlook, StepError> {
        let held = self.course().stay(thing, Tick::END).map(|stay| stay.spot);
        if held != Some(Spot::At(pc)) {
            return Err(StepError::NotHeld(thing));
        }
        let kind = self.kind(to).ok_or(StepError::Struck)?;
        if self.is_dead(to) {
            return Err(StepError::Dead(to));
        }
        self.require_near(to, step)?;

        let giver = if kind == Kind::Pc { None } else { Some(pc) };
        let beat = Beat { giver, ..Beat::new(step.starts, thing, Some(to), Happened::Moved) };
        self.write(step, beat);
        Ok(Outlook::Plain)
    }

    fn require_near(&self, card: CardId, step: &Scheduled) -> Result<(), StepError> {
        match self.away(card, step) {
            Some(spot) if !step.step.is_from_afar => Err(StepError::Elsewhere(card, spot)),
            _ => Ok(()),
        }
    }

    /// A death or a hurt happens again only at its own `time` and place.
    fn suffer(
        &mut self,
        pc: CardId,
        casualty: &Casualty,
        time: Time,
        at: Option<CardId>,
        step: &mut Scheduled,
    ) -> Outlook {
        let is_there = step.starts == time && at.is_none_or(|at| self.away(at, step).is_none());
        if !is_there && casualty.what != Happened::Moved {
            return Outlook::Moot;
        }
        let beat = casualty_beat(self.reader, self.course(), casualty, pc, step.starts, Tick::END);
        let Some(beat) = beat else { return Outlook::Moot };

        self.write(step, beat);
        Outlook::Plain
    }

    fn face(
        &mut self,
        pc: CardId,
        id: ProblemId,
        die: Option<Preparation>,
        step: &mut Scheduled,
    ) -> Result<Outlook, StepError> {
        let reader = self.reader;
        let problem = reader.get::<Problem>(id, ()).ok_or(StepError::Struck)?;
        if reader.is_avoided(id) {
            return Ok(Outlook::Moot);
        }
        self.check_the_venue(id, step)?;

        let lock = reader.lock(id);
        let die = die.or(lock.map(|lock| lock.attempt.die)).or(problem.least).unwrap_or_default();
        if let Some(lock) = lock
            && die <= lock.highest
        {
            return self.repeat_lock(pc, id, lock, die, step);
        }
        check_may_roll(reader, problem, lock, die)?;

        let time = step.starts;
        step.attempt =
            Some(Attempt { pc, time, die, band: Band::Acceptable, ..Attempt::default() });
        self.write(step, Beat::new(time, pc, None, Happened::Faced(id)));
        Ok(Outlook::NewRoll(die))
    }

    fn check_the_venue(&mut self, id: ProblemId, step: &mut Scheduled) -> Result<(), StepError> {
        if step.step.is_from_afar {
            return Ok(());
        }
        match self.past.venue(id) {
            Some(Venue::Certain(place)) if self.away(place, step).is_some() => {
                return Err(StepError::FacedAt(place));
            }
            Some(Venue::Likely(place)) if self.away(place, step).is_some() => {
                step.cautions.push(Caution::LikelyAt(place));
            }
            _ => {}
        }
        Ok(())
    }

    fn repeat_lock(
        &mut self,
        pc: CardId,
        id: ProblemId,
        lock: Lock,
        die: Preparation,
        step: &mut Scheduled,
    ) -> Result<Outlook, StepError> {
        let reader = self.reader;
        let time = step.starts;
        let helpers = self.helpers_at_hand(id, step);
        let first_facing = || match reader.attempt_in(id, reader.iteration()) {
            Some(played) => played.clone(),
            None => {
                let band = lock.attempt.band;
                let needs = lock.attempt.needs.clone();
                Attempt { pc, time, die, band, needs, helpers, ..Attempt::default() }
            }
        };
        let attempt = self.attempts.entry(id).or_insert_with(first_facing).clone();
        step.cautions.extend(self.strays(&attempt.needs, step));
        step.attempt = Some(attempt);
        self.write(step, Beat::new(time, pc, None, Happened::Faced(id)));

        let met = self.course().meetings(id, Tick::END).next_back().ok_or(StepError::Struck)?;
        let band = met.band;
        if !met.missing.is_empty() {
            return Ok(Outlook::InDoubt(band, met.missing.clone()));
        }

        for beat in aftermath_of(reader, self.course(), id, pc, time, Tick::END) {
            if step.step.missed.contains(&beat.who) {
                continue;
            }
            match step.delay_of(&beat) {
                Some(order) => self.held_back.push((order, beat)),
                None => self.write(step, beat),
            }
        }
        Ok(Outlook::Locked(band))
    }

    /// Those who helped last time, and are alive and not known to be elsewhere.
    fn helpers_at_hand(&self, id: ProblemId, step: &Scheduled) -> Vec<CardId> {
        let Some((_, last)) = self.reader.attempts(id).pop() else { return Vec::new() };
        let is_at_hand = |helper: &CardId| {
            self.kind(*helper).is_some()
                && !self.is_dead(*helper)
                && self.away(*helper, step).is_none()
        };
        last.helpers.iter().copied().filter(is_at_hand).collect()
    }
}

fn check_may_roll(
    reader: Reader,
    problem: &Problem,
    lock: Option<Lock>,
    die: Preparation,
) -> Result<(), StepError> {
    let closed_nights = [Iteration::PROLOGUE, reader.iteration()];
    if lock.is_some_and(|lock| closed_nights.contains(&lock.iteration)) {
        return Err(StepError::RolledAlready);
    }
    match (problem.least, problem.most) {
        (Some(least), _) if die < least => Err(StepError::NeedsAtLeast(least)),
        (_, Some(most)) if die > most => Err(StepError::AllowsAtMost(most)),
        _ => Ok(()),
    }
}

//! How things stand around a beat that is being typed: who is there, and what was just rolled.

use crate::act::ActContext;
use crate::limits;
use crate::model::{
    Again, Beat, CardId, EventId, EventOutcome, Happened, Hours, Kind, Layer, Meeting, Occurrence,
    Problem, ProblemId, Source, Spot, Tick,
};
use crate::queries::{CardQueries, NightQueries, ProblemQueries};
use crate::table::Reader;

/// A facing that has only just happened.
#[derive(Clone, Copy)]
pub(super) struct FreshRoll<'a> {
    pub problem: ProblemId,
    pub met: &'a Meeting,
    /// It went as its lock goes, and only once tonight, so what comes of it can be the lock's.
    pub is_the_lock: bool,
}

/// A beat that is being recorded, among the PCs.
pub(super) struct Circumstances<'a> {
    pub reader: Reader<'a>,
    pub hours: &'a Hours,
    pub beat: Beat,
    /// The beat's time was given, and is not only the clock's.
    pub is_timed: bool,
}

impl<'a> Circumstances<'a> {
    pub fn kind(&self, card: CardId) -> Option<Kind> {
        self.reader.card(card).map(|card| card.kind())
    }

    pub fn tick(&self) -> Tick {
        Tick::on_the_clock(self.hours, self.beat.time)
    }

    /// Where it happens. A move happens where it starts.
    pub fn spot(&self, tick: Tick) -> Option<Spot> {
        let standing = self.reader.course().outermost(self.beat.who, tick);
        if self.beat.what == Happened::Moved {
            standing
        } else {
            self.beat.at.map(Spot::At).or(standing)
        }
    }

    /// What a PC faced last, unless they have moved on since.
    fn fresh_roll(&self, pc: CardId, problem: ProblemId, order: u32) -> Option<FreshRoll<'a>> {
        let reader = self.reader;
        let problem = reader.same_problem(problem);
        let met = reader.course().meetings(problem, Tick::END).rfind(|met| met.who == pc)?;
        let is_now = if self.is_timed {
            self.beat.time == met.time
        } else {
            [reader.clock_of(pc, self.hours), reader.time(self.hours)].contains(&met.time)
        };
        let mut beats = reader.table.under::<Beat>(reader.iteration());
        let has_left = beats.any(|(number, beat)| {
            let is_led = matches!(&beat.what, Happened::Walked { with, .. } if with.contains(&pc));
            let goes = matches!(beat.what, Happened::Moved | Happened::Walked { .. });
            number > order && goes && (beat.who == pc || is_led)
        });
        // A roll that is ahead of the table's clock may come too late for them.
        let then = Tick::before(self.hours, met.time);
        let is_too_late =
            met.time != self.beat.time && reader.course().death(self.beat.who, then).is_some();
        if !is_now || has_left || is_too_late {
            return None;
        }

        let attempt = reader.attempt_in(problem, reader.iteration())?;
        let has_room = reader.lock(problem)?.attempt.aftermath.len() < limits::LIST_ITEMS;
        let is_the_lock = (attempt.was_rolled() || (!attempt.overruled && met.missing.is_empty()))
            && reader.course().meetings(problem, Tick::END).count() == 1
            && has_room;
        Some(FreshRoll { problem, met, is_the_lock })
    }

    /// The roll that it follows: that of the PC whom it names, or else the newest that was made there.
    pub fn roll(&self, named: Option<CardId>) -> Option<FreshRoll<'a>> {
        let reader = self.reader;
        let faced =
            reader.last_faced().into_iter().filter(|(pc, _)| self.kind(*pc) == Some(Kind::Pc));
        let rolls = Vec::from_iter(
            faced.filter_map(|(pc, last)| self.fresh_roll(pc, last.problem, last.order)),
        );
        let own = rolls.iter().find(|roll| Some(roll.met.who) == named);
        let is_another_s_doing = named.is_some_and(|pc| pc != self.beat.who);
        if is_another_s_doing {
            return own.copied();
        }
        own.or(rolls.iter().find(|roll| self.is_at_the_scene_of(roll))).copied()
    }

    /// Whether the beat's card is a roll's foe, or may have been where the roll was made.
    fn is_at_the_scene_of(&self, roll: &FreshRoll) -> bool {
        let problem = self.reader.get::<Problem>(roll.problem, ());
        if problem.is_some_and(|problem| problem.against == Some(self.beat.who)) {
            return true;
        }

        let tick = Tick::on_the_clock(self.hours, roll.met.time);
        let stated = problem.and_then(|problem| problem.at).map(Spot::At);
        let venue = self.reader.course().outermost(roll.met.who, tick).or(stated);
        let spot = self.spot(tick);
        if let Some(venue) = venue
            && let Some(spot) = spot
        {
            return venue == spot;
        }

        let is_a_first_placing = self.beat.what == Happened::Moved && spot.is_none();
        // Another PC shares a roll's outcome only if they are known to be there.
        !is_a_first_placing && self.kind(self.beat.who) != Some(Kind::Pc)
    }

    /// A living PC who stands there: the seat's own before any other.
    pub fn bystander(&self, act: &ActContext) -> Option<CardId> {
        let course = self.reader.course();
        let is_there = |pc: &CardId| {
            let clock =
                if self.is_timed { self.beat.time } else { self.reader.clock_of(*pc, self.hours) };
            let tick = Tick::on_the_clock(self.hours, clock);
            let spot = self.spot(tick).filter(|spot| spot.reached().is_some());
            course.death(*pc, tick).is_none()
                && spot.is_some()
                && course.outermost(*pc, tick) == spot
        };
        let pcs = self.reader.pcs_of(act.seat).chain(self.reader.pcs().map(|(pc, _)| pc));
        pcs.map(|pc| pc.id).find(is_there)
    }

    /// Whether an event does, or would if it were seen, what the beat says.
    pub fn is_done_by(&self, event: &Occurrence) -> bool {
        let Beat { who, by, at, .. } = self.beat;
        let causes = &event.causes;
        let is_its_doer = by.zip(causes.by).is_none_or(|(one, other)| one == other);
        let is_unseen = event.outcome == EventOutcome::Unseen && event.time == self.beat.time;
        let record = self.reader.event(event.id);
        let is_a_bite = record.and_then(|one| one.said.as_ref()).is_some_and(|said| said.is_a_bite);
        let words = self.reader.line(event.id.card, event.id.line()).map(|line| &line.text);
        let does_it = match &self.beat.what {
            Happened::Died(_) => {
                event.killed.contains(&who) || (is_unseen && causes.kills.contains(&who))
            }
            Happened::Hurt(how) => event.hurt.contains(&who) && !is_a_bite && words == Some(how),
            Happened::Bitten => event.hurt.contains(&who) && is_a_bite,
            _ => {
                self.next_or_last_move() == Some(event.id) && event.at == at && !event.has_victims()
            }
        };
        does_it && is_its_doer
    }

    /// The event that has brought the card to where the beat takes it, or else the next to move it.
    fn next_or_last_move(&self) -> Option<EventId> {
        let course = self.reader.course();
        let now = course.stay(self.beat.who, self.tick());
        let stay = now.filter(|stay| stay.spot.reached() == self.beat.at).or_else(|| {
            course.stays.get(&self.beat.who)?.iter().find(|stay| stay.tick >= self.tick())
        })?;
        if let Source::Event(id) = stay.source { Some(id) } else { None }
    }

    /// Whether a lock that was repeated tonight has brought this about already.
    pub fn has_come_of_a_lock(&self) -> bool {
        let reader = self.reader;
        let is_repeated =
            |id| reader.lock(id).is_some_and(|lock| lock.iteration < reader.iteration());
        let is_alike = |other: &Beat| match (&other.what, &self.beat.what) {
            (Happened::Died(_), Happened::Died(_)) => true,
            (Happened::Moved, Happened::Moved) => {
                (other.at, other.time) == (self.beat.at, self.beat.time)
            }
            (one, other) => one == other,
        };
        reader.table.under::<Beat>(reader.iteration()).any(|(number, other)| {
            other.who == self.beat.who
                && matches!(other.again, Again::Lock(id) if is_repeated(id))
                && is_alike(other)
                && !reader.course().void.contains(&(Layer::Table, number))
        })
    }
}

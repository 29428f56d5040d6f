//! What happened happens again. A death, a hurt or a move that is typed tonight becomes an event, a
//! part of a lock or a step of a route, by whose doing it was.

use super::beats::inflict;
use super::locks::{add_to_the_lock, close_rolls_of};
use super::said;
use crate::act::{ActContext, Denial, hours};
use crate::limits;
use crate::model::{
    Again, Band, Beat, CardId, Causes, Condition, EventId, EventOutcome, Happened, Hours,
    Iteration, Kind, Layer, Meeting, Occurrence, Possibility, Problem, ProblemId, Source, Spot,
    Telling, Tick, Time,
};
use crate::posing::let_it_be_stopped_by;
use crate::queries::{CardQueries, HardNightQueries, NightQueries, ProblemQueries};
use crate::table::Reader;
use std::sync::Arc;

/// Whose doing something was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blame {
    Pc(CardId),
    Nobody,
}

/// What the typist says about later nights.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    pub once: bool,
    /// With none, it is read from how things stand.
    pub blame: Option<Blame>,
}

/// How something that has been typed happens again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recurs {
    /// There is nothing to say: it is a PC's own act, or there is no loop for it to be part of.
    AsEver,
    Never,
    OnTheRouteOf(CardId),
    WithTheLock(ProblemId),
    /// With the problem whose winning stops it.
    EveryNight(Option<ProblemId>),
    /// It is an event already, or has come of a lock already.
    AsBefore,
}

#[derive(Debug)]
pub struct Recorded {
    pub beat: Beat,
    pub recurs: Recurs,
    /// The reading that was not taken.
    pub other: Option<Blame>,
}

/// A facing that has only just happened.
#[derive(Clone, Copy)]
struct Roll<'a> {
    problem: ProblemId,
    met: &'a Meeting,
    /// It went as its lock goes, and only once tonight, so what comes of it can be the lock's.
    is_the_lock: bool,
}

/// A beat that is being recorded, among the PCs.
struct Scene<'a> {
    reader: Reader<'a>,
    hours: &'a Hours,
    beat: Beat,
    /// The beat's time was given, and is not only the clock's.
    is_timed: bool,
}

impl<'a> Scene<'a> {
    fn kind(&self, card: CardId) -> Option<Kind> {
        self.reader.card(card).map(|card| card.kind())
    }

    fn tick(&self) -> Tick {
        Tick::on_the_clock(self.hours, self.beat.time)
    }

    /// Where it happens. A move happens where it starts.
    fn spot(&self, tick: Tick) -> Option<Spot> {
        let standing = self.reader.course().outermost(self.beat.who, tick);
        if self.beat.what == Happened::Moved {
            standing
        } else {
            self.beat.at.map(Spot::At).or(standing)
        }
    }

    /// What a PC faced last, unless they have moved on since.
    fn fresh_roll(&self, pc: CardId, problem: ProblemId, order: u32) -> Option<Roll<'a>> {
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
        if !is_now || has_left {
            return None;
        }

        let attempt = reader.attempt_in(problem, reader.iteration())?;
        let has_room = reader.lock(problem)?.attempt.aftermath.len() < limits::LIST_ITEMS;
        let is_the_lock = (attempt.was_rolled() || (!attempt.overruled && met.missing.is_empty()))
            && reader.course().meetings(problem, Tick::END).count() == 1
            && has_room;
        Some(Roll { problem, met, is_the_lock })
    }

    /// The roll that it follows: that of the PC whom it names, or else the newest that was made there.
    fn roll(&self, named: Option<CardId>) -> Option<Roll<'a>> {
        let reader = self.reader;
        let faced =
            reader.last_faced().into_iter().filter(|(pc, _)| self.kind(*pc) == Some(Kind::Pc));
        let rolls = Vec::from_iter(
            faced.filter_map(|(pc, last)| self.fresh_roll(pc, last.problem, last.order)),
        );
        let is_there = |roll: &&Roll| {
            let problem = reader.get::<Problem>(roll.problem, ());
            let tick = Tick::on_the_clock(self.hours, roll.met.time);
            let venue = reader
                .course()
                .outermost(roll.met.who, tick)
                .or(problem.and_then(|one| one.at).map(Spot::At));
            let is_a_first_placing = self.beat.what == Happened::Moved && self.spot(tick).is_none();
            let is_its_foe = problem.is_some_and(|one| one.against == Some(self.beat.who));
            let is_apart = venue.zip(self.spot(tick)).is_some_and(|(venue, spot)| venue != spot);
            // Another PC shares a roll's outcome only if they are known to be there.
            let may_be_elsewhere =
                self.kind(self.beat.who) == Some(Kind::Pc) && venue.and(self.spot(tick)).is_none();
            is_its_foe || !(is_apart || is_a_first_placing || may_be_elsewhere)
        };
        let own = rolls.iter().find(|roll| Some(roll.met.who) == named);
        let is_another_s_doing = named.is_some_and(|pc| pc != self.beat.who);
        if is_another_s_doing { own.copied() } else { own.or(rolls.iter().find(is_there)).copied() }
    }

    /// A living PC who stands there: the seat's own before any other.
    fn bystander(&self, act: &ActContext) -> Option<CardId> {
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
    fn is_done_by(&self, event: &Occurrence) -> bool {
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
    fn has_come_of_a_lock(&self) -> bool {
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

/// Whether what a beat says has happened tonight already, by an event or a repeated lock.
pub(super) fn has_happened(act: &ActContext, beat: &Beat) -> bool {
    let Ok(hours) = hours(act) else { return false };
    let scene = Scene { reader: act.audience_view(), hours, beat: beat.clone(), is_timed: true };
    let mut events = scene.reader.course().events.iter();
    events.any(|event| event.tick < scene.tick() && !event.is_told && scene.is_done_by(event))
        || scene.has_come_of_a_lock()
}

/// Writes a beat that has been typed, and whatever makes it happen again.
pub(super) fn record(
    act: &mut ActContext,
    iteration: Iteration,
    beat: Beat,
    wish: Wish,
    is_timed: bool,
) -> Result<Recorded, Denial> {
    let reader = act.audience_view();
    let has_no_loop = iteration == Iteration::PROLOGUE || reader.is_hard_night();
    let (Some(hours), false) = (reader.hours(), has_no_loop) else {
        return Ok(written(act, iteration, beat, Recurs::AsEver));
    };
    if let Some(Blame::Pc(pc)) = wish.blame {
        act.card(pc, &[Kind::Pc])?;
    }
    let scene = Scene { reader, hours, beat, is_timed };
    let is_a_pc_s = scene.kind(scene.beat.who) == Some(Kind::Pc);

    let is_dead = reader.course().death(scene.beat.who, scene.tick()).is_some();
    if wish.once
        || is_one_hurt_too_many(reader, &scene.beat)
        || (is_a_pc_s && act.layer() != Layer::Table)
    {
        return Ok(written(
            act,
            iteration,
            Beat { again: Again::Never, ..scene.beat },
            Recurs::Never,
        ));
    }
    if is_dead {
        return Ok(as_an_event(act, scene, None, None, false));
    }
    if is_a_pc_s && scene.beat.what == Happened::Moved {
        return Ok(written(act, iteration, scene.beat, Recurs::AsEver));
    }
    Ok(by_whose_doing(act, scene, wish.blame))
}

fn is_one_hurt_too_many(reader: Reader, beat: &Beat) -> bool {
    let mut hurts = reader
        .under::<Possibility>(beat.who)
        .filter(|(.., event)| event.causes.hurts.contains(&beat.who));
    matches!(beat.what, Happened::Hurt(_)) && hurts.nth(limits::RECURRING_HURTS - 1).is_some()
}

/// A death that names no place happens where its victim stands.
fn with_its_place(reader: Reader, beat: Beat) -> Beat {
    let Happened::Died(_) = &beat.what else {
        return beat;
    };
    let None = beat.at else {
        return beat;
    };
    let Some(hours) = reader.hours() else {
        return beat;
    };
    let spot = reader.course().outermost(beat.who, Tick::on_the_clock(hours, beat.time));
    let in_a_scene = || reader.place_at(beat.beside?, Tick::on_the_clock(hours, beat.time));
    let is_a_pc_s_doing = !matches!(beat.again, Again::Event(_));
    let at = match spot {
        None if is_a_pc_s_doing => in_a_scene(),
        _ => spot.and_then(Spot::reached),
    };
    Beat { at, ..beat }
}

fn written(act: &mut ActContext, iteration: Iteration, beat: Beat, recurs: Recurs) -> Recorded {
    let beat = with_its_place(act.audience_view(), beat);
    inflict(act, iteration, beat.clone());
    Recorded { beat, recurs, other: None }
}

fn by_whose_doing(act: &mut ActContext, mut scene: Scene, blame: Option<Blame>) -> Recorded {
    let Beat { who, by, .. } = scene.beat;
    let is_a_pc = |card: &CardId| scene.kind(*card) == Some(Kind::Pc);
    let victim = Some(who).filter(is_a_pc);
    let doer = match blame {
        Some(Blame::Pc(pc)) => Some(pc),
        Some(Blame::Nobody) => None,
        None => by.filter(is_a_pc),
    };
    let is_a_thing = scene.kind(who) == Some(Kind::Thing);
    let roll = if is_a_thing { None } else { scene.roll(victim.or(doer)) };
    // The dead take no more steps, though they can take a foe with them.
    let doer = doer
        .filter(|pc| roll.is_some() || scene.reader.course().death(*pc, scene.tick()).is_none());
    let bystander =
        if is_a_thing { None } else { roll.map(|roll| roll.met.who).or(scene.bystander(act)) };
    if let Some(roll) = roll {
        scene.beat.time = roll.met.time;
    }

    let mut events = scene.reader.course().events.iter();
    let known = events.find(|event| {
        event.tick >= scene.tick()
            && scene.is_done_by(event)
            && said::may_be_retold(act, event, scene.beat.time)
    });
    let is_sent =
        scene.beat.what == Happened::Moved && roll.is_none() && scene.kind(who) != Some(Kind::Wolf);
    let is_implied = blame.is_none()
        && known.is_none()
        && (is_sent || roll.is_some_and(|roll| roll.met.is_won()));
    let pc = victim.or(doer).or(if is_implied { bystander } else { None });

    let (recorded, other) = match pc {
        Some(pc) if act.layer() == Layer::Table => {
            (as_a_pc_s_doing(act, scene, pc, roll), victim.is_none().then_some(Blame::Nobody))
        }
        _ => {
            let is_public = act.layer() == Layer::Table;
            let other = if is_public { bystander.map(Blame::Pc) } else { None };
            (as_an_event(act, scene, known, roll, pc.is_some()), other)
        }
    };
    Recorded { other, ..recorded }
}

fn as_a_pc_s_doing(act: &mut ActContext, scene: Scene, pc: CardId, roll: Option<Roll>) -> Recorded {
    let reader = scene.reader;
    let Some(roll) = roll.filter(|roll| roll.is_the_lock) else {
        let time = if scene.is_timed || roll.is_some() {
            scene.beat.time
        } else {
            scene.hours.latest(scene.beat.time, reader.clock_of(pc, scene.hours))
        };
        let beat = Beat { time, beside: Some(pc), ..scene.beat };
        return written(act, reader.iteration(), beat, Recurs::OnTheRouteOf(pc));
    };
    let facer = roll.met.who;
    let venue = reader.course().outermost(facer, roll.met.tick);
    let was_there = venue.is_some()
        && reader.course().outermost(scene.beat.who, roll.met.tick) == venue
        && scene.spot(scene.tick()) == venue;
    let beat = Beat { beside: Some(facer), again: Again::Lock(roll.problem), ..scene.beat };
    let beat = with_its_place(reader, beat);
    add_to_the_lock(act, roll.problem, facer, &beat, was_there);
    close_rolls_of(act, roll.problem);
    written(act, reader.iteration(), beat, Recurs::WithTheLock(roll.problem))
}

/// One that `is_a_pc_s_doing` is a secret, which no lock can hold. It waits for the win instead.
fn as_an_event(
    act: &mut ActContext,
    scene: Scene,
    known: Option<&Occurrence>,
    roll: Option<Roll>,
    is_a_pc_s_doing: bool,
) -> Recorded {
    let Scene { reader, beat, .. } = scene;
    let fresh = said::event_for(act, &beat);
    let old = known.and_then(|known| Some((known, reader.event(known.id)?)));
    let mut event = match old {
        None => fresh,
        Some((known, old))
            if known.time == beat.time
                && beat.at.is_none_or(|at| known.at.is_none_or(|own| own == at)) =>
        {
            old.clone()
        }
        Some((_, old)) => said::corrected(old, fresh),
    };
    if let Some(said) = &mut event.said {
        said.telling = Some(said::telling(reader));
    }

    let is_lost = |roll: &Roll| {
        roll.met.band < Band::Acceptable
            && !reader.course().meetings(roll.problem, Tick::END).any(Meeting::is_won)
    };
    let remedy = roll.filter(is_lost).map(|roll| roll.problem);
    if let Some(problem) = remedy {
        act.rely_on::<Problem>(Layer::Table, problem, ());
        let_it_be_stopped_by(&mut event, problem);
    }
    let won = roll.filter(|roll| is_a_pc_s_doing && roll.met.is_won()).map(|roll| roll.problem);
    if let Some(problem) = won {
        let condition = Causes { only_if: vec![Condition::Won(problem)], ..Causes::default() };
        Arc::make_mut(&mut event.causes).merge(&condition);
    }

    let (id, recurs) = match known {
        Some(known) => {
            act.put(known.id.card, known.id.number, event);
            act.rely_on::<Possibility>(known.id.layer, known.id.card, known.id.number);
            (known.id, Recurs::AsBefore)
        }
        None => {
            let words = words_with_any_dead_doer(reader, &beat, &event);
            let recurs = won.map_or(Recurs::EveryNight(remedy), Recurs::WithTheLock);
            (said::add(act, beat.who, &words, event), recurs)
        }
    };
    let beat = Beat { again: Again::Event(id), beside: roll.map(|roll| roll.met.who), ..beat };
    written(act, reader.iteration(), beat, recurs)
}

fn words_with_any_dead_doer(reader: Reader, beat: &Beat, event: &Possibility) -> String {
    let words = said::words_for(reader, beat);
    match beat.by.and_then(|doer| reader.name_of(doer)) {
        Some(doer) if event.causes.by.is_none() => format!("{words}, by {doer}"),
        _ => words,
    }
}

/// Has an event that is due happen at once to each of its victims, as a roll that was lost decides.
pub(super) fn bring_forward(
    act: &mut ActContext,
    event: &Occurrence,
    beside: CardId,
    time: Time,
) -> Vec<Beat> {
    let reader = act.audience_view();
    let deaths = event.killed.iter().map(|victim| Beat {
        by: event.causes.by,
        beside: Some(beside),
        again: Again::Event(event.id),
        ..Beat::new(time, *victim, event.at, Happened::Died("killed".into()))
    });
    let deaths = Vec::from_iter(deaths);
    let numbers =
        Vec::from_iter(deaths.iter().map(|beat| inflict(act, reader.iteration(), beat.clone())));
    if let Some(mut record) = reader.event(event.id).cloned()
        && let (Some(said), Some(after)) = (&mut record.said, numbers.last())
    {
        said.telling = Some(Telling { night: reader.iteration(), after: *after });
        act.put(event.id.card, event.id.number, record);
    }
    deaths
}

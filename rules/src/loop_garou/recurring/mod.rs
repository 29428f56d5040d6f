//! What happened happens again. A death, a hurt or a move that is typed tonight becomes an event, a
//! part of a lock or a step of a route, by whose doing it was.

mod circumstances;

use super::beats::record_beat;
use super::locks::{add_to_the_lock, close_rolls_of};
use super::said;
use crate::act::{ActContext, Denial, hours};
use crate::limits;
use crate::model::{
    Again, Band, Beat, CardId, Causes, Condition, Happened, Iteration, Kind, Layer, Meeting,
    Occurrence, Possibility, Problem, ProblemId, Spot, Tick, Time,
};
use crate::posing::let_it_be_stopped_by;
use crate::queries::{CardQueries, HardNightQueries, NightQueries};
use crate::table::Reader;
use circumstances::{Circumstances, FreshRoll};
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

/// Whether what a beat says has happened tonight already, by an event or a repeated lock.
pub(super) fn has_happened(act: &ActContext, beat: &Beat) -> bool {
    let Ok(hours) = hours(act) else { return false };
    let scene =
        Circumstances { reader: act.audience_view(), hours, beat: beat.clone(), is_timed: true };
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
    let hours = match reader.hours() {
        Some(hours) if !has_no_loop => hours,
        _ => return Ok(written(act, iteration, beat, Recurs::AsEver)),
    };
    if let Some(Blame::Pc(pc)) = wish.blame {
        act.card(pc, &[Kind::Pc])?;
    }
    let scene = Circumstances { reader, hours, beat, is_timed };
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
    if beat.at.is_some() || !matches!(beat.what, Happened::Died(_)) {
        return beat;
    }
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

/// Puts a beat on the night's timeline.
fn written(act: &mut ActContext, iteration: Iteration, beat: Beat, recurs: Recurs) -> Recorded {
    let beat = with_its_place(act.audience_view(), beat);
    record_beat(act, iteration, beat.clone());
    Recorded { beat, recurs, other: None }
}

/// Records a beat as a PC's doing if it is blamed on one, happens to one, or follows from what
/// one has just done there. Anything else is an event.
fn by_whose_doing(
    act: &mut ActContext,
    mut scene: Circumstances,
    blame: Option<Blame>,
) -> Recorded {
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

    let is_public = act.layer() == Layer::Table;
    if is_public && let Some(pc) = pc {
        let other = if victim.is_some() { None } else { Some(Blame::Nobody) };
        return Recorded { other, ..as_a_pc_s_doing(act, scene, pc, roll) };
    }
    let other = if is_public { bystander.map(Blame::Pc) } else { None };
    Recorded { other, ..as_an_event(act, scene, known, roll, pc.is_some()) }
}

/// It becomes a part of the lock that has just been met, or else a step of the PC's route.
fn as_a_pc_s_doing(
    act: &mut ActContext,
    scene: Circumstances,
    pc: CardId,
    roll: Option<FreshRoll>,
) -> Recorded {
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
    scene: Circumstances,
    known: Option<&Occurrence>,
    roll: Option<FreshRoll>,
    is_a_pc_s_doing: bool,
) -> Recorded {
    let Circumstances { reader, beat, .. } = scene;
    let mut event = new_or_corrected_event(act, &beat, known);
    event.telling = Some(said::telling(act));

    let is_lost = |roll: &FreshRoll| {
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

    let recurs = match won {
        _ if known.is_some() => Recurs::AsBefore,
        Some(problem) => Recurs::WithTheLock(problem),
        None => Recurs::EveryNight(remedy),
    };
    let id = match known {
        Some(known) => {
            act.put(known.id.card, known.id.number, event);
            act.rely_on::<Possibility>(known.id.layer, known.id.card, known.id.number);
            known.id
        }
        None => {
            let words = words_with_any_dead_doer(reader, &beat, &event);
            said::add(act, beat.who, &words, event)
        }
    };
    let beat = Beat { again: Again::Event(id), beside: roll.map(|roll| roll.met.who), ..beat };
    written(act, reader.iteration(), beat, recurs)
}

/// The event that does what a beat says. A known one is corrected if its minute or place differs.
fn new_or_corrected_event(
    act: &ActContext,
    beat: &Beat,
    known: Option<&Occurrence>,
) -> Possibility {
    let fresh = said::event_for(act, beat);
    let Some(known) = known else { return fresh };
    let Some(old) = act.audience_view().event(known.id) else { return fresh };
    let is_elsewhere = beat.at.zip(known.at).is_some_and(|(told, own)| told != own);
    if known.time == beat.time && !is_elsewhere { old.clone() } else { said::corrected(old, fresh) }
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
    if let Some(record) = reader.event(event.id) {
        let telling = Some(said::telling(act));
        act.put(event.id.card, event.id.number, Possibility { telling, ..record.clone() });
    }
    for beat in &deaths {
        record_beat(act, reader.iteration(), beat.clone());
    }
    deaths
}

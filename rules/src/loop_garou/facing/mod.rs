//! Facing a problem: a roll, or the lock repeated.

mod earning;

use super::beats::{beat, require_alive};
use super::locks::{bring_about_except, brought_about};

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, GmDuty, Ruling, moment_of};
use crate::loop_garou::problems::{known_problem, problem_named};
use crate::model::{
    Attempt, Band, Beat, CardId, EventId, Happened, Iteration, Kind, LastFaced, Layer, Moment,
    Preparation, Problem, ProblemId, Tick, Time, add_new,
};
use crate::posing::let_it_be_stopped_by;
use crate::queries::{DangerQueries, HardNightQueries, Lock, NightQueries, ProblemQueries};
use crate::table::{Filed, ForGood, Key};

pub enum Facing {
    Known(ProblemId),
    New(String),
}

pub struct Face {
    pub problem: Facing,
    /// For the GM it may be an NPC, who repeats a lock and never rolls.
    pub pc: CardId,
    /// With none: the lock's die, or else the smallest if nothing is brought.
    pub die: Option<Preparation>,
    pub preparation: String,
    pub helpers: Vec<CardId>,
    /// The things and people that it relies on, beside its helpers.
    pub needs: Vec<CardId>,
    pub task: Option<String>,
    pub against: Option<CardId>,
    pub at: Option<CardId>,
    pub time: Option<Time>,
    /// What a real die showed.
    pub rolled: Option<i64>,
    /// The hub has seen to its preparation, so its lock is in no doubt.
    pub is_earned: bool,
    /// It is a step of a route, which does not wait for anybody's open roll.
    pub is_replayed: bool,
    /// What its lock does to these is left for later in the minute, as on the night that is replayed.
    pub held_back: Vec<CardId>,
}

impl Face {
    pub fn new(problem: Facing, pc: CardId) -> Self {
        Self {
            problem,
            pc,
            die: None,
            preparation: String::new(),
            helpers: Vec::new(),
            needs: Vec::new(),
            task: None,
            against: None,
            at: None,
            time: None,
            rolled: None,
            is_earned: false,
            is_replayed: false,
            held_back: Vec::new(),
        }
    }
}

#[derive(Debug)]
pub struct Faced {
    pub id: ProblemId,
    pub how: Met,
    pub time: Time,
    /// What its lock needs and lacks. With any, it is in doubt.
    pub missing: Vec<CardId>,
    /// What its lock has brought about again.
    pub aftermath: Vec<Beat>,
    /// The event that winning it stops from now on, since it was rolled in the face of that.
    pub stops: Option<EventId>,
}

#[derive(Debug)]
pub enum Met {
    Rolled(Box<Attempt>),
    Repeated(Repetition),
}

/// A lock, met again.
#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    pub band: Band,
    /// The roll that set it.
    pub die: Preparation,
    pub iteration: Iteration,
    /// What the GM ruled instead, for tonight.
    pub ruled: Option<Band>,
}

#[derive(Debug, PartialEq)]
pub enum FacingObjection {
    NpcsNeverRoll,
    /// Something is brought to a new roll, and no die says what that is worth.
    NoDie,
    /// This PC's roll of it can still be rerolled.
    RollIsOpen(CardId),
    RolledInThePrologue,
    RolledTonight,
    /// Something has come of its lock tonight, which a new roll would leave without a cause.
    LockHasStruck,
    NeedsAtLeast(Preparation),
    AllowsAtMost(Preparation),
}

impl Command for Face {
    type Outcome = Faced;
    type Objection = FacingObjection;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        earning::as_earned(self, act)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (id, problem) = match &self.problem {
            Facing::Known(id) => {
                known_problem(act, *id).map(|(id, problem)| (id, problem.clone()))?
            }
            Facing::New(name) => problem_named(act, name)?,
        };
        let facer = act.own_card(self.pc, Kind::PEOPLE)?;
        if facer.kind() != Kind::Pc {
            act.require_gm(GmDuty::ActForAnNpc)?;
        }

        let reader = act.audience_view();
        let pc = facer.id;
        let moment = moment_of(act, self.time, [pc])?;
        let lock = reader.lock(id);
        let attempt = self.attempt(act, pc, lock, moment.time)?;
        if let Some(roller) = reader.open_roll_of(id)
            && !self.is_replayed
        {
            return Err(Own(FacingObjection::RollIsOpen(roller)));
        }

        let problem = Problem {
            task: self.task.unwrap_or(problem.task),
            against: self.against.or(problem.against),
            at: self.at.or(problem.at),
            is_prepared: false,
            ..problem
        };
        let brings_something = !attempt.preparation.is_empty() || !attempt.needs.is_empty();
        let stops = stand_against_a_threat(act, id, pc, moment.time);
        let how = match lock {
            Some(lock) if attempt.die <= lock.highest => {
                Met::Repeated(repeat_lock(act, id, lock, attempt, moment))
            }
            _ if facer.kind() != Kind::Pc => return Err(Own(FacingObjection::NpcsNeverRoll)),
            _ if self.die.is_none() && brings_something => return Err(Own(FacingObjection::NoDie)),
            _ => {
                check_may_roll(act, id, &problem, attempt.die).map_err(Own)?;
                Met::Rolled(roll(act, id, problem.at, attempt, moment, self.rolled)?.into())
            }
        };
        act.put(id, (), problem);

        let missing = doubt(act, id, pc, moment);
        // On a hard night the task decides afresh what comes of it.
        let ends_as_before = matches!(how, Met::Repeated(Repetition { ruled: None, .. }))
            && missing.is_empty()
            && !reader.is_hard_night();
        let aftermath = if ends_as_before {
            bring_about_except(act, id, pc, moment, &self.held_back)
        } else {
            Vec::new()
        };
        Ok(Faced { id, how, time: moment.time, missing, aftermath, stops })
    }
}

impl Face {
    /// The attempt before any die is thrown, once every card that it names has been checked.
    fn attempt(
        &self,
        act: &mut ActContext,
        pc: CardId,
        lock: Option<Lock>,
        time: Time,
    ) -> Result<Attempt, Denial> {
        let helpers = Vec::from_iter(self.helpers.iter().copied().filter(|helper| *helper != pc));
        act.cards(&helpers, Kind::PEOPLE)?;
        act.cards(&self.needs, Kind::MOVERS)?;
        act.cards(self.against.iter().chain(&self.at), &[])?;
        require_alive(act, pc, time)?;
        for helper in &helpers {
            require_alive(act, *helper, time)?;
        }

        let mut needs = helpers.clone();
        add_new(&mut needs, self.needs.iter().copied().filter(|need| *need != pc));
        Ok(Attempt {
            pc,
            time,
            die: self.die.or(lock.map(|lock| lock.attempt.die)).unwrap_or_default(),
            preparation: self.preparation.clone(),
            helpers,
            needs,
            is_ruled_on: self.is_earned,
            ..Attempt::default()
        })
    }
}

/// Throws the die, and files the attempt as a roll that is open to traits.
fn roll(
    act: &mut ActContext,
    id: ProblemId,
    at: Option<CardId>,
    attempt: Attempt,
    moment: Moment,
    rolled: Option<i64>,
) -> Result<Attempt, Denial> {
    let reader = act.audience_view();
    let throw = act.throw(attempt.die.sides(), rolled)?;
    if reader.is_hard_night() {
        act.draft.for_good = Some(ForGood::StakesHold);
    }
    let order = beat(act, moment, attempt.pc, at, Happened::Faced(id));
    let filed = moment.iteration;
    let repeats = reader.table.get::<Attempt>(id, filed).cloned().into_iter().collect();
    let attempt =
        Attempt { throws: vec![throw], band: Band::of(throw.value), order, repeats, ..attempt };
    let night = reader.iteration();
    let last = LastFaced { problem: id, filed, night, order, open: true, ..LastFaced::default() };
    act.put(attempt.pc, (), last);
    act.put(id, filed, attempt.clone());
    Ok(attempt)
}

/// A problem that is first met as something threatens somebody there is the one that stops it.
fn stand_against_a_threat(
    act: &mut ActContext,
    id: ProblemId,
    pc: CardId,
    time: Time,
) -> Option<EventId> {
    let reader = act.audience_view();
    let is_spoken_for =
        reader.course().events.iter().any(|event| event.causes.remedies().any(|one| one == id));
    if is_spoken_for || !reader.attempts(id).is_empty() || reader.is_hard_night() {
        return None;
    }
    let mut threats = reader.threats_to(pc).into_iter();
    let stopped =
        threats.find(|threat| threat.problem.is_none() && threat.event.time == time)?.event.id;
    let mut event = reader.event(stopped)?.clone();
    let_it_be_stopped_by(&mut event, id);
    act.put(stopped.card, stopped.number, event);
    Some(stopped)
}

fn check_may_roll(
    act: &ActContext,
    id: ProblemId,
    problem: &Problem,
    die: Preparation,
) -> Result<(), FacingObjection> {
    let reader = act.audience_view();
    // On a hard night the task decides afresh what comes of each facing.
    let has_struck = !reader.is_hard_night() && !brought_about(act, id).is_empty();
    let attempts = reader.attempts(id);
    let rolled_in = |when| {
        attempts.iter().any(|(iteration, attempt)| *iteration == when && attempt.was_rolled())
    };
    match (problem.least, problem.most) {
        _ if rolled_in(Iteration::PROLOGUE) => Err(FacingObjection::RolledInThePrologue),
        _ if rolled_in(reader.iteration()) => Err(FacingObjection::RolledTonight),
        _ if has_struck => Err(FacingObjection::LockHasStruck),
        (Some(least), _) if die < least => Err(FacingObjection::NeedsAtLeast(least)),
        (_, Some(most)) if die > most => Err(FacingObjection::AllowsAtMost(most)),
        _ => Ok(()),
    }
}

/// Records that a PC met a lock.
fn repeat_lock(
    act: &mut ActContext,
    id: ProblemId,
    lock: Lock,
    attempt: Attempt,
    moment: Moment,
) -> Repetition {
    let reader = act.audience_view();
    let order = beat(act, moment, attempt.pc, None, Happened::Faced(id));
    let tonight = reader
        .problem_family(id)
        .find_map(|member| Some((member, reader.table.get::<Attempt>(member, moment.iteration)?)));
    let problem = tonight.map_or(id, |(member, _)| member);
    let night = reader.iteration();
    let less_prepared = attempt.die < lock.attempt.die;
    let last = LastFaced {
        problem,
        filed: moment.iteration,
        night,
        order,
        less_prepared,
        ..LastFaced::default()
    };
    act.put(attempt.pc, (), last);
    act.rely_on::<Attempt>(Layer::Table, problem, moment.iteration);
    match tonight {
        None => {
            let needs = lock.attempt.needs.clone();
            act.put(
                id,
                moment.iteration,
                Attempt { band: lock.attempt.band, order, needs, ..attempt },
            );
        }
        // Coming back with help can lift a doubt.
        Some((_, earlier)) if !earlier.was_rolled() && !attempt.helpers.is_empty() => act
            .amend::<Attempt>(problem, moment.iteration, |earlier| {
                add_new(&mut earlier.helpers, attempt.helpers)
            }),
        Some(_) => {}
    }
    let ruled = tonight.filter(|(_, tonight)| tonight.overruled && !tonight.was_rolled());
    let Attempt { band, die, .. } = *lock.attempt;
    Repetition {
        band,
        die,
        iteration: lock.iteration,
        ruled: ruled.map(|(_, tonight)| tonight.band),
    }
}

/// What the facing that the act has just written needs and lacks.
fn doubt(act: &ActContext, problem: ProblemId, who: CardId, moment: Moment) -> Vec<CardId> {
    let reader = act.audience_view();
    let pending = act.draft.pending(Layer::Table, Key::of::<Attempt>(problem, moment.iteration));
    let attempt =
        pending.flatten().and_then(Attempt::peek).or(reader.attempt_in(problem, moment.iteration));
    if attempt.is_none_or(|attempt| attempt.needs.is_empty()) {
        return Vec::new();
    }

    let table = act.so_far();
    let mut meetings = table.public().course().meetings(problem, Tick::END);
    let this_one = meetings.rfind(|met| met.who == who && met.time == moment.time);
    this_one.map(|met| met.missing.clone()).unwrap_or_default()
}

//! Facing a problem: a roll, or the lock repeated.

use super::{beat, require_alive};
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, GmDuty, Ruling, moment_of};
use crate::loop_garou::problems::{known_problem, problem_named};
use crate::model::{
    Attempt, Band, CardId, Happened, Iteration, Kind, LastFaced, Layer, Moment, Preparation,
    Problem, ProblemId, Tick, Time, add_new,
};
use crate::queries::{Lock, NightQueries, ProblemQueries};
use crate::table::{Filed, Key, Reader};

pub enum Facing {
    Known(ProblemId),
    New(String),
}

pub struct Face {
    pub problem: Facing,
    /// For the GM it may be an NPC, who repeats a lock and never rolls.
    pub pc: CardId,
    /// With none: the lock's die, or else the smallest.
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
}

impl Face {
    pub fn new(problem: Facing, pc: CardId) -> Self {
        let (die, preparation, helpers, needs, task, against, at, time, rolled) =
            Default::default();
        Self {
            problem,
            pc,
            die,
            preparation,
            helpers,
            needs,
            task,
            against,
            at,
            time,
            rolled,
            is_earned: false,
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
}

#[derive(Debug)]
pub enum Met {
    Rolled(Attempt),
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
    RolledInThePrologue,
    RolledTonight,
    NeedsAtLeast(Preparation),
    AllowsAtMost(Preparation),
}

impl Command for Face {
    type Outcome = Faced;
    type Objection = FacingObjection;

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        super::earning::as_earned(self, act)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (id, mut problem) = match &self.problem {
            Facing::Known(id) => {
                known_problem(act, *id).map(|(id, problem)| (id, problem.clone()))?
            }
            Facing::New(name) => problem_named(act, name)?,
        };
        let (facer, see) = (act.own_card(self.pc, Kind::PEOPLE)?, act.audience_view());
        if facer.kind() != Kind::Pc {
            act.require_gm(GmDuty::ActForAnNpc)?;
        }
        let (pc, moment) = (facer.id, moment_of(act, self.time, [facer.id])?);
        let helpers = Vec::from_iter(self.helpers.into_iter().filter(|helper| *helper != pc));
        act.cards(&helpers, Kind::PEOPLE)?;
        act.cards(&self.needs, Kind::MOVERS)?;
        let mut needs = helpers.clone();
        add_new(&mut needs, self.needs.into_iter().filter(|need| *need != pc));
        act.cards(self.against.iter().chain(&self.at), &[])?;
        std::iter::once(&pc)
            .chain(&helpers)
            .try_for_each(|present| require_alive(act, *present, moment.time))?;
        problem.task = self.task.unwrap_or(problem.task);
        (problem.against, problem.at) = (self.against.or(problem.against), self.at.or(problem.at));
        let lock = see.lock(id);
        let die = self.die.or(lock.map(|lock| lock.attempt.die)).unwrap_or_default();
        let attempt = Attempt {
            pc,
            time: moment.time,
            die,
            preparation: self.preparation,
            helpers,
            needs,
            is_ruled_on: self.is_earned,
            ..Attempt::default()
        };
        let how = match lock {
            Some(lock) if die <= lock.highest => {
                Met::Repeated(repeat_lock(act, id, lock, attempt, moment))
            }
            _ if facer.kind() != Kind::Pc => return Err(Own(FacingObjection::NpcsNeverRoll)),
            _ => {
                check_may_roll(see, id, &problem, die).map_err(Own)?;
                let throw = act.throw(die.sides(), self.rolled)?;
                let order = beat(act, moment, pc, problem.at, Happened::Faced(id));
                let repeats =
                    see.table.get::<Attempt>(id, moment.iteration).cloned().into_iter().collect();
                let attempt = Attempt {
                    throws: vec![throw],
                    band: Band::of(throw.value),
                    order,
                    repeats,
                    ..attempt
                };
                let (filed, night) = (moment.iteration, see.iteration());
                act.put(
                    pc,
                    (),
                    LastFaced {
                        problem: id,
                        filed,
                        night,
                        order,
                        open: true,
                        less_prepared: false,
                    },
                );
                act.put(id, filed, attempt.clone());
                Met::Rolled(attempt)
            }
        };
        act.put(id, (), Problem { is_prepared: false, ..problem });
        Ok(Faced { id, how, time: moment.time, missing: doubt(act, id, pc, moment) })
    }
}

fn check_may_roll(
    see: Reader,
    id: ProblemId,
    problem: &Problem,
    die: Preparation,
) -> Result<(), FacingObjection> {
    let attempts = see.attempts(id);
    let rolled_in = |when| {
        attempts.iter().any(|(iteration, attempt)| *iteration == when && attempt.was_rolled())
    };
    match (problem.least, problem.most) {
        _ if rolled_in(Iteration::PROLOGUE) => Err(FacingObjection::RolledInThePrologue),
        _ if rolled_in(see.iteration()) => Err(FacingObjection::RolledTonight),
        (Some(least), _) if die < least => Err(FacingObjection::NeedsAtLeast(least)),
        (_, Some(most)) if die > most => Err(FacingObjection::AllowsAtMost(most)),
        _ => Ok(()),
    }
}

/// Records that a PC met a lock.
pub(crate) fn repeat_lock(
    act: &mut ActContext,
    id: ProblemId,
    lock: Lock,
    attempt: Attempt,
    moment: Moment,
) -> Repetition {
    let see = act.audience_view();
    let order = beat(act, moment, attempt.pc, None, Happened::Faced(id));
    let tonight = see
        .problem_family(id)
        .find_map(|member| Some((member, see.table.get::<Attempt>(member, moment.iteration)?)));
    let problem = tonight.map_or(id, |(member, _)| member);
    // Asking again about one's own roll leaves it open.
    let last = see.get::<LastFaced>(attempt.pc, ());
    let open = last
        .is_some_and(|last| last.open && (last.problem, last.filed) == (problem, moment.iteration));
    let (night, less_prepared) = (see.iteration(), attempt.die < lock.attempt.die);
    act.put(
        attempt.pc,
        (),
        LastFaced { problem, filed: moment.iteration, night, order, open, less_prepared },
    );
    act.rely_on::<Attempt>(Layer::Table, problem, moment.iteration);
    let is_written =
        act.draft.pending(Layer::Table, Key::of::<Attempt>(id, moment.iteration)).is_some();
    match tonight {
        None if is_written => {}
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
pub(crate) fn doubt(
    act: &ActContext,
    problem: ProblemId,
    who: CardId,
    moment: Moment,
) -> Vec<CardId> {
    let see = act.audience_view();
    let written = act
        .draft
        .pending(Layer::Table, Key::of::<Attempt>(problem, moment.iteration))
        .flatten()
        .and_then(Attempt::peek);
    if written
        .or(see.attempt_in(problem, moment.iteration))
        .is_none_or(|attempt| attempt.needs.is_empty())
    {
        return Vec::new();
    }
    let table = act.so_far();
    let mut meetings = table.public().course().meetings(problem, Tick::END);
    meetings
        .rfind(|one| (one.who, one.time) == (who, moment.time))
        .map(|one| one.missing.clone())
        .unwrap_or_default()
}

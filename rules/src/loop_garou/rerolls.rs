//! After the die: spending traits, keeping the roll, and saying what it meant.

use super::beats::record_beat;
use super::beats::require_alive;
use super::locks::{add_to_the_lock, bring_about, brought_about, take_back_what_came_of};
use super::recurring::bring_forward;
use crate::act::Refusal::Own;
use crate::act::hard_night::require;
use crate::act::{
    ActContext, Command, Denial, GmDuty, Hindrance, Refusal, RollId, Ruling, hours, tonight,
};
use crate::model::{
    Again, Attempt, Band, Beat, CardId, EventOutcome, Happened, Kind, LastFaced, Layer, Moment,
    Occurrence, Pc, Problem, ProblemId, Spent, Tick, add_new,
};
use crate::pack::{Pack, Task};
use crate::queries::{CardQueries, HardNightQueries, NightQueries, ProblemQueries};
use crate::table::{ForGood, Reader};

/// No roll was named, since there was none to name.
#[derive(Debug, PartialEq)]
pub struct NoRoll;

struct StandingRoll<'a> {
    pc: CardId,
    last: &'a LastFaced,
    attempt: Attempt,
}

/// The roll as it stands, unless its PC has faced something else since, or it has closed or been rerolled.
fn standing<'a>(
    act: &ActContext<'a>,
    roll: RollId,
    must_be_open: bool,
) -> Result<StandingRoll<'a>, Denial> {
    let reader = act.audience_view();
    let is_meant = |last: &&LastFaced| {
        last.problem == roll.problem && last.filed == roll.filed && last.night == reader.iteration()
    };
    let last = reader
        .get::<LastFaced>(roll.pc, ())
        .filter(is_meant)
        .filter(|last| last.open || !must_be_open);
    let attempt = reader.table.get::<Attempt>(roll.problem, roll.filed).cloned();
    let (last, attempt) = last.zip(attempt).ok_or(Denial::RollHasGone(roll))?;
    if must_be_open && last.rerolls != roll.rerolls {
        return Err(Denial::ResultHasGone(roll));
    }
    Ok(StandingRoll { pc: roll.pc, last, attempt })
}

/// Its outcome is the attempt, rerolled.
pub struct SpendTrait {
    pub holder: CardId,
    pub name: String,
    pub roll: Option<RollId>,
    pub rolled: Option<i64>,
}

#[derive(Debug, PartialEq)]
pub enum TraitObjection {
    NoSuchTrait,
    Spent,
    NoRoll,
}

impl Command for SpendTrait {
    type Outcome = Attempt;
    type Objection = TraitObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let tonight = tonight(act)?;
        let holder = act.own_card(self.holder, &[Kind::Pc])?.id;

        require_alive(act, holder, reader.clock_of(holder, hours(act)?))?;
        if reader.get::<Pc>(holder, ()).is_none_or(|pc| !pc.traits.contains(&self.name)) {
            return Err(Own(TraitObjection::NoSuchTrait));
        }
        if reader.is_spent(holder, &self.name) {
            return Err(Own(TraitObjection::Spent));
        }
        let roll = self.roll.ok_or(Own(TraitObjection::NoRoll))?;
        let StandingRoll { last, mut attempt, .. } = standing(act, roll, true)?;
        require_alive(act, roll.pc, reader.clock_of(roll.pc, hours(act)?))?;
        require(holder == roll.pc || !reader.is_a_newcomer(holder), Hindrance::Newcomer(holder))?;
        let throw = act.throw(attempt.die.sides(), self.rolled)?;
        if reader.is_hard_night() {
            act.draft.for_good = Some(ForGood::StakesHold);
        }
        attempt.throws.push(throw);
        attempt.band = Band::of(throw.value);
        attempt.traits.push(self.name.clone());
        if holder != roll.pc {
            add_new(&mut attempt.helpers, [holder]);
        }
        act.rely_on::<Pc>(Layer::Table, holder, ());
        act.put(
            roll.pc,
            (),
            LastFaced { less_prepared: false, rerolls: last.rerolls + 1, ..last.clone() },
        );
        act.rely_on::<LastFaced>(Layer::Table, roll.pc, ());
        act.amend::<Spent>(tonight, holder, |spent| spent.traits.push(self.name));
        act.put(last.problem, last.filed, attempt.clone());
        Ok(attempt)
    }
}

/// Closes a roll that the actor may speak for, and returns it as it stood.
fn close<'a>(
    act: &mut ActContext<'a>,
    roll: Option<RollId>,
    must_be_open: bool,
) -> Result<StandingRoll<'a>, Refusal<NoRoll>> {
    tonight(act)?;
    let roll = roll.ok_or(Own(NoRoll))?;
    let standing = standing(act, roll, must_be_open)?;
    if act.own_card(roll.pc, Kind::PEOPLE)?.kind() != Kind::Pc {
        act.require_gm(GmDuty::ActForAnNpc)?;
    }
    // Whoever rolled it, wording it closes it.
    for (facer, other) in act.actor_view.last_faced() {
        if other.problem == roll.problem && other.filed == roll.filed {
            act.put(facer, (), LastFaced { open: false, ..other.clone() });
        }
    }
    Ok(standing)
}

pub struct KeepRoll {
    pub roll: Option<RollId>,
}

impl Command for KeepRoll {
    type Outcome = (ProblemId, Band);
    type Objection = NoRoll;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let StandingRoll { last, attempt, .. } = close(act, self.roll, true)?;
        act.rely_on::<Attempt>(Layer::Table, last.problem, last.filed);
        Ok((last.problem, attempt.band))
    }
}

/// The GM may overrule the band.
pub struct TellOutcome {
    pub roll: Option<RollId>,
    pub text: String,
    pub band: Option<Band>,
}

/// How the attempt stood before its outcome was told.
#[derive(Debug)]
pub struct OutcomeTold {
    pub problem: ProblemId,
    pub was: Band,
    pub was_rolled: bool,
    /// What has come of a lock that was in doubt, now that it stands.
    pub aftermath: Vec<Beat>,
}

impl Command for TellOutcome {
    type Outcome = OutcomeTold;
    type Objection = NoRoll;

    fn on_a_hard_night(self, _act: &mut ActContext) -> Result<Self, Denial> {
        require(self.band.is_none(), Hindrance::NotBySayingSo).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        if self.band.is_some() {
            act.require_gm(GmDuty::OverruleABand)?;
        }
        let StandingRoll { pc, last, attempt: mut filed } = close(act, self.roll, false)?;

        // A ruling on a less prepared facing is filed beside tonight's roll, and leaves that alone.
        let is_worded = filed.repeats.last().is_some_and(|repeat| repeat.order == last.order);
        if last.less_prepared && filed.was_rolled() && !is_worded {
            filed.repeats.push(Attempt {
                pc,
                band: filed.band,
                order: last.order,
                ..Attempt::default()
            });
        }
        let attempt = match filed.repeats.last_mut() {
            Some(repeat) if last.less_prepared => repeat,
            _ => &mut filed,
        };
        let was = attempt.band;
        let was_rolled = attempt.was_rolled();
        if let Some(band) = self.band.filter(|band| *band != attempt.band) {
            attempt.band = band;
            attempt.overruled = true;
        }
        if !self.text.is_empty() {
            attempt.outcome = self.text;
        }
        filed.is_ruled_on |= self.band.is_some();
        let moment = Moment { iteration: last.filed, time: filed.time };
        let is_a_repeat = !filed.was_rolled();
        act.put(last.problem, last.filed, filed);

        // A ruling on a repeated lock decides whether what comes of that lock happens tonight.

        let problem = act.actor_view.same_problem(last.problem);
        let locked = act.actor_view.lock(problem).map(|lock| lock.attempt.band);
        let mut aftermath = Vec::new();
        if is_a_repeat && self.band.is_some() {
            if self.band != locked {
                take_back_what_came_of(act, problem);
            } else if brought_about(act, problem).is_empty() {
                aftermath = bring_about(act, problem, pc, moment);
            }
        }
        Ok(OutcomeTold { problem: last.problem, was, was_rolled, aftermath })
    }
}

/// What the game itself says of a roll: its task's words for the band, and their deaths and hurts.
#[derive(Debug)]
pub struct UsualOutcome<'a> {
    pub words: &'a str,
    /// What happens to the PC and their foe.
    pub casualties: Vec<Beat>,
    /// What is due there this minute, and only a win would have stopped.
    pub unstopped: Vec<&'a Occurrence>,
}

/// For a fresh roll of which nothing has been said, on a problem that has a task. A hard night carries it out by itself.
pub fn usual_outcome<'a>(
    reader: Reader<'a>,
    pack: &'a Pack,
    roll: RollId,
) -> Option<UsualOutcome<'a>> {
    let reader = reader.audience_of(Layer::Table);
    let id = reader.same_problem(roll.problem);
    let problem = reader.get::<Problem>(id, ())?;
    let task = pack.tasks.get(&problem.task)?;
    let attempt = reader.get::<Attempt>(roll.problem, roll.filed)?;
    let Attempt { band, time, .. } = *attempt;
    let is_untold =
        attempt.was_rolled() && attempt.outcome.is_empty() && attempt.aftermath.is_empty();
    let is_fresh = roll.open || reader.clock_of(roll.pc, reader.hours()?) == time;
    let is_tonight_s = roll.filed == reader.iteration() && attempt.pc == roll.pc;
    if !(is_untold && is_fresh && is_tonight_s) || reader.is_hard_night() {
        return None;
    }

    let course = reader.course();
    let tick = Tick::on_the_clock(reader.hours()?, time);
    let casualties = usual_casualties(reader, task, id, attempt, tick)?;

    let is_unstopped = |event: &&Occurrence| {
        event.time == time
            && event.tick >= tick
            && event.outcome == EventOutcome::Happens
            && !event.killed.is_empty()
            && event.causes.remedies().any(|one| reader.same_problem(one) == id)
    };
    let unstopped = course.events.iter().filter(is_unstopped).collect();
    Some(UsualOutcome { words: task.outcome(band), casualties, unstopped })
}

/// What a task's band does to the PC and their foe, if they are alive at `tick`.
fn usual_casualties(
    reader: Reader,
    task: &Task,
    id: ProblemId,
    attempt: &Attempt,
    tick: Tick,
) -> Option<Vec<Beat>> {
    let Attempt { pc, band, time, .. } = *attempt;
    let problem = reader.get::<Problem>(id, ())?;
    let is_alive = |card: &CardId| reader.course().death(*card, tick).is_none();
    let is_an_enemy =
        |card: &CardId| reader.card(*card).is_some_and(|card| card.is_among(Kind::ENEMIES));
    let foe = problem.against.filter(is_alive).filter(is_an_enemy);
    let at = reader.place_at(pc, tick).or(problem.at);
    let beat = |who, by, at, what| Beat {
        by,
        beside: Some(pc),
        again: Again::Lock(id),
        ..Beat::new(time, who, at, what)
    };

    let mut casualties = Vec::new();
    if task.slays.contains(&band)
        && let Some(foe) = foe
    {
        casualties.push(beat(foe, Some(pc), at, Happened::Died("killed".into())));
    }
    if task.kills.contains(&band) {
        casualties.push(beat(pc, foe, at, Happened::Died("killed".into())));
    } else if task.hurts.contains(&band) {
        casualties.push(beat(pc, foe, None, Happened::Hurt("wounded".into())));
    }
    casualties.retain(|beat| is_alive(&beat.who));
    Some(casualties)
}

/// Closes a roll with its [`usual_outcome`].
pub struct TakeUsualOutcome {
    pub roll: Option<RollId>,
}

#[derive(Debug)]
pub struct OutcomeTaken {
    pub problem: ProblemId,
    pub band: Band,
    pub words: String,
    pub casualties: Vec<Beat>,
}

#[derive(Debug, PartialEq)]
pub enum UsualObjection {
    NoRoll,
    NoTask,
}

impl Command for TakeUsualOutcome {
    type Outcome = OutcomeTaken;
    type Objection = UsualObjection;
    const IS_SAYING_SO: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let roll = self.roll.ok_or(Own(UsualObjection::NoRoll))?;
        let StandingRoll { pc, last, attempt } =
            close(act, self.roll, false).map_err(|refusal| match refusal {
                Refusal::Denied(denial) => Refusal::Denied(denial),
                Own(NoRoll) => Own(UsualObjection::NoRoll),
            })?;
        if last.rerolls != roll.rerolls {
            return Err(Denial::ResultHasGone(roll).into());
        }
        let usual = usual_outcome(reader, act.pack, roll).ok_or(Own(UsualObjection::NoTask))?;
        let Attempt { band, time, .. } = attempt;
        let words = usual.words.to_owned();
        act.put(last.problem, last.filed, Attempt { outcome: words.clone(), ..attempt });

        let problem = reader.same_problem(last.problem);
        let mut casualties = usual.casualties;
        for beat in &casualties {
            act.card(beat.who, &[])?;
            add_to_the_lock(act, problem, pc, beat, beat.who == pc);
            record_beat(act, last.filed, beat.clone());
        }
        // A foe that dies of it kills nobody more.
        let is_slain = |doer: CardId| casualties.iter().any(|beat| beat.who == doer);
        let unstopped = Vec::from_iter(
            usual.unstopped.into_iter().filter(|event| !event.causes.by.is_some_and(is_slain)),
        );
        for event in unstopped {
            casualties.extend(bring_forward(act, event, pc, time));
        }
        Ok(OutcomeTaken { problem, band, words, casualties })
    }
}

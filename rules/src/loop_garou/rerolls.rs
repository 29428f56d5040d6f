//! After the die: spending traits, keeping the roll, and saying what it meant.

use super::require_alive;
use crate::act::Refusal::Own;
use crate::act::hard_night::require;
use crate::act::{
    ActContext, Command, Denial, GmDuty, Hindrance, Refusal, RollId, Ruling, hours, tonight,
};
use crate::model::{Attempt, Band, CardId, Kind, LastFaced, Layer, Pc, ProblemId, Spent, add_new};
use crate::queries::{NightQueries, ProblemQueries};

/// No roll was named, since there was none to name.
#[derive(Debug, PartialEq)]
pub struct NoRoll;

/// The roll as it stands, unless its PC has faced something else since, or it has closed.
fn standing<'a>(
    act: &ActContext<'a>,
    roll: RollId,
    must_be_open: bool,
) -> Result<(&'a LastFaced, Attempt), Denial> {
    let see = act.audience_view();
    let is_meant = |last: &&LastFaced| {
        (last.problem, last.filed, last.night) == (roll.problem, roll.filed, see.iteration())
    };
    let last = see
        .get::<LastFaced>(roll.pc, ())
        .filter(is_meant)
        .filter(|last| last.open || !must_be_open);
    let attempt = see.table.get::<Attempt>(roll.problem, roll.filed).cloned();
    last.zip(attempt).ok_or(Denial::RollHasGone(roll))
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
        let (see, tonight, holder) =
            (act.audience_view(), tonight(act)?, act.own_card(self.holder, &[Kind::Pc])?.id);

        require_alive(act, holder, see.clock_of(holder, hours(act)?))?;
        if see.get::<Pc>(holder, ()).is_none_or(|pc| !pc.traits.contains(&self.name)) {
            return Err(Own(TraitObjection::NoSuchTrait));
        }
        if see.is_spent(holder, &self.name) {
            return Err(Own(TraitObjection::Spent));
        }
        let roll = self.roll.ok_or(Own(TraitObjection::NoRoll))?;
        let (last, mut attempt) = standing(act, roll, true)?;
        require_alive(act, roll.pc, see.clock_of(roll.pc, hours(act)?))?;
        let throw = act.throw(attempt.die.sides(), self.rolled)?;
        attempt.throws.push(throw);
        attempt.band = Band::of(throw.value);
        attempt.traits.push(self.name.clone());
        add_new(&mut attempt.helpers, Some(holder).filter(|holder| *holder != roll.pc));
        act.rely_on::<Pc>(Layer::Table, holder, ());
        act.put(roll.pc, (), LastFaced { less_prepared: false, ..last.clone() });
        act.rely_on::<LastFaced>(Layer::Table, roll.pc, ());
        act.amend::<Spent>(tonight, holder, |spent| spent.traits.push(self.name));
        act.put(last.problem, last.filed, attempt.clone());
        Ok(attempt)
    }
}

/// Closes a roll that the actor may speak for.
fn close<'a>(
    act: &mut ActContext<'a>,
    roll: Option<RollId>,
    must_be_open: bool,
) -> Result<(CardId, &'a LastFaced, Attempt), Refusal<NoRoll>> {
    tonight(act)?;
    let roll = roll.ok_or(Own(NoRoll))?;
    let (last, attempt) = standing(act, roll, must_be_open)?;
    if act.own_card(roll.pc, Kind::PEOPLE)?.kind() != Kind::Pc {
        act.require_gm(GmDuty::ActForAnNpc)?;
    }
    // Whoever rolled it, wording it closes it.
    for (facer, other) in act.actor_view.last_faced() {
        if (other.problem, other.filed) == (last.problem, last.filed) {
            act.put(facer, (), LastFaced { open: false, ..other.clone() });
        }
    }
    Ok((roll.pc, last, attempt))
}

pub struct KeepRoll {
    pub roll: Option<RollId>,
}

impl Command for KeepRoll {
    type Outcome = (ProblemId, Band);
    type Objection = NoRoll;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (_, last, attempt) = close(act, self.roll, true)?;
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
}

impl Command for TellOutcome {
    type Outcome = OutcomeTold;
    type Objection = NoRoll;

    fn on_a_hard_night(self, _act: &mut ActContext) -> Result<Self, Denial> {
        require(self.band.is_none(), Hindrance::NotBySayingSo).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        self.band.map_or(Ok(()), |_| act.require_gm(GmDuty::OverruleABand))?;
        let (pc, last, mut filed) = close(act, self.roll, false)?;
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
        let told = OutcomeTold {
            problem: last.problem,
            was: attempt.band,
            was_rolled: attempt.was_rolled(),
        };
        if let Some(band) = self.band.filter(|band| *band != attempt.band) {
            (attempt.band, attempt.overruled) = (band, true);
        }
        if !self.text.is_empty() {
            attempt.outcome = self.text;
        }
        filed.is_ruled_on |= self.band.is_some();
        act.put(last.problem, last.filed, filed);
        Ok(told)
    }
}

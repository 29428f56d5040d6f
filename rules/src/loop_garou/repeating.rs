//! Staying away from a problem, so that its lock is not met tonight.

use super::beats::beat;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Ruling, moment_of};
use crate::loop_garou::problems::known_problem;
use crate::model::{CardId, Happened, Kind, ProblemId};
use crate::queries::{NightQueries, ProblemQueries};

pub struct Avoid {
    pub problem: ProblemId,
    pub pc: CardId,
}

#[derive(Debug, PartialEq)]
pub enum AvoidingObjection {
    FacedTonight,
    AvoidedAlready,
}

impl Command for Avoid {
    type Outcome = ();
    type Objection = AvoidingObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (problem, _) = known_problem(act, self.problem)?;
        let moment = moment_of(act, None, [self.pc])?;
        let reader = act.audience_view();
        if reader.attempts(problem).iter().any(|(iteration, _)| *iteration == reader.iteration()) {
            return Err(Own(AvoidingObjection::FacedTonight));
        }
        if reader.is_avoided(problem) {
            return Err(Own(AvoidingObjection::AvoidedAlready));
        }
        act.own_card(self.pc, &[Kind::Pc])?;
        beat(act, moment, self.pc, None, Happened::Avoided(problem));
        Ok(())
    }
}

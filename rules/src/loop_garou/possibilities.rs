//! What happened happens again, unless somebody averts it.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, Ruling, moment, tonight};
use crate::cards::amending::line_of;
use crate::cards::writing::write_line;
use crate::model::{CardId, Iteration, Kind, Layer, LineId, Moment, Possibility, Time};
use crate::table::Reader;
use std::convert::Infallible;

pub struct AddPossibility {
    pub card: CardId,
    pub text: String,
    pub from: String,
    pub at: Option<CardId>,
    pub time: Option<Time>,
    pub once: bool,
}

impl Command for AddPossibility {
    type Outcome = Possibility;
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.card(self.card, &[])?;
        act.cards(&self.at, &[Kind::Place])?;
        let Moment { iteration: since, time } = moment(act, self.time)?;
        let number = write_line(act, self.card, &self.text, self.from);
        let possibility =
            Possibility { at: self.at, time, once: self.once, since, ..Possibility::default() };
        act.put(self.card, number, possibility.clone());
        Ok(possibility)
    }
}

/// Averts a possibility from this iteration on, or restores it.
pub struct TurnPossibility {
    pub card: CardId,
    pub line: LineId,
    pub averting: bool,
}

#[derive(Debug, PartialEq)]
pub enum TurningObjection {
    IsAFact,
    InThePrologue,
    OnlyIn(Iteration),
    SoAlready,
}

impl Command for TurnPossibility {
    type Outcome = ();
    type Objection = TurningObjection;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.line.layer
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { card, line, averting } = self;
        let tonight = act.card(card, &[]).and_then(|_| tonight(act))?;
        line_of(act, card, line)?;
        let records = act.actor_view.layer(line.layer);
        let objection =
            match records.and_then(|records| records.get::<Possibility>(card, line.number)) {
                None => TurningObjection::IsAFact,
                Some(one) if one.since == Iteration::PROLOGUE => TurningObjection::InThePrologue,
                Some(one) if !one.looms_in(tonight) => TurningObjection::OnlyIn(one.since),
                Some(one) if one.is_averted_in(tonight) == averting => TurningObjection::SoAlready,
                Some(_) => {
                    act.amend::<Possibility>(card, line.number, |possibility| {
                        // Twice in one night comes to nothing.
                        if possibility.turned.pop_if(|last| *last == tonight).is_none() {
                            possibility.turned.push(tonight);
                        }
                    });
                    return Ok(());
                }
            };
        Err(Own(objection))
    }
}

//! Rolls and draws that belong to neither game.

pub mod lists;
mod numbering;
pub mod ranges;

pub use numbering::is_a_range;

use crate::act::{ActContext, Actor, Command, Denial, Ruling};
use crate::dice::{Expression, Rolled};
use crate::model::{Layer, Rule, SeatId};
use crate::table::Reader;
use std::convert::Infallible;

pub struct Roll<'a> {
    pub dice: &'a Expression,
    /// What real dice showed.
    pub entered: Option<&'a [i64]>,
    /// Only the roller and this seat see it.
    pub to: Option<SeatId>,
}

impl Command for Roll<'_> {
    type Outcome = Vec<Rolled>;
    type Objection = Infallible;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, actor: &Actor, _: Reader) -> Layer {
        match self.to {
            _ if actor.secretly => Layer::Screen,
            Some(other) if other == actor.seat => Layer::Hand(other),
            Some(other) => Layer::between(actor.seat, other),
            None => Layer::Table,
        }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let rolled = match self.entered {
            Some(shown) => {
                act.require_rule(Rule::OwnDice)?;
                self.dice.enter(shown)
            }
            None => {
                act.dice()?;
                self.dice.roll(&mut |faces| Ok(faces.showing(act.draw(faces.count()).unwrap_or(1))))
            }
        };
        act.draft.rolled = true;
        Ok(rolled.map_err(Denial::BadDice)?)
    }
}

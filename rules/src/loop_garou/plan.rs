//! The list of things to fix, and each PC's unmistakable event.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Ruling};
use crate::model::{CardId, Fix, Kind, Pc};
use crate::names::fold;
use crate::queries::NightQueries;
use std::convert::Infallible;

/// The same words again give the item to somebody else.
pub struct PlanFix {
    pub text: String,
    pub pc: Option<CardId>,
}

impl Command for PlanFix {
    type Outcome = Fix;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.cards(&self.pc, &[Kind::Pc])?;
        let folded = fold(&self.text);
        let known = act.audience_view().open_fixes().find(|(_, open)| fold(&open.text) == folded);
        let number = known.map_or_else(|| act.next_number::<Fix>(()), |(number, _)| number);
        let fix = Fix { text: self.text, pc: self.pc, ticked: None };
        act.put((), number, fix.clone());
        Ok(fix)
    }
}

pub struct TickFix {
    pub number: u32,
}

/// The command names an item that is not on its list.
#[derive(Debug)]
pub struct NoSuchItem;

impl Command for TickFix {
    type Outcome = ();
    type Objection = NoSuchItem;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let (number, fix) = reader
            .open_fixes()
            .find(|(number, _)| *number == self.number)
            .ok_or(Own(NoSuchItem))?;
        act.put((), number, Fix { ticked: Some(reader.iteration()), ..fix.clone() });
        Ok(())
    }
}

pub struct SetOpeningEvent {
    pub pc: CardId,
    pub text: String,
}

impl Command for SetOpeningEvent {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.own_card(self.pc, &[Kind::Pc])?;
        act.amend::<Pc>(self.pc, (), |pc| pc.event = self.text);
        Ok(())
    }
}

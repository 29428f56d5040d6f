//! The Meeting of Minds, hooks, and the vignette.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Ruling};
use crate::model::{ACTS, Agreement, Vignette};
use std::convert::Infallible;

pub struct Agree(pub Agreement);

impl Command for Agree {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let number = act.next_number::<Agreement>(());
        act.put((), number, self.0);
        Ok(())
    }
}

pub struct DropAgreement {
    pub number: u32,
}

impl Command for DropAgreement {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.remove::<Agreement>((), self.number);
        Ok(())
    }
}

pub struct OpenVignette {
    pub theme: String,
}

impl Command for OpenVignette {
    type Outcome = Vignette;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let chapter = act.audience_view().the::<Vignette>().chapter + 1;
        let vignette = Vignette { theme: self.theme, chapter, act: Some(0) };
        act.put((), (), vignette.clone());
        Ok(vignette)
    }
}

pub struct NextAct;

#[derive(Debug)]
pub struct NoVignette;

impl Command for NextAct {
    type Outcome = Vignette;
    type Objection = NoVignette;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let mut vignette = act.audience_view().the::<Vignette>();
        let next = vignette.act.ok_or(Own(NoVignette))? + 1;
        vignette.act = (next < ACTS.len()).then_some(next);
        act.put((), (), vignette.clone());
        Ok(vignette)
    }
}

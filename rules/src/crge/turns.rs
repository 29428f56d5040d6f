//! Whose turn it is to set a scene.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, this_scene};
use crate::model::{Layer, Scene, SeatId, Turns};
use crate::queries::{CardQueries, SeatQueries, TurnQueries, first_present};

pub(crate) fn require_own_turn(act: &mut ActContext) -> Result<(), Denial> {
    let reader = act.audience_view();
    act.rely_on::<Turns>(Layer::Table, (), ());
    let is_the_gm = reader.gm() == Some(act.seat);
    match reader.whose_turn(act.actor.present) {
        Some(seat) if seat != act.seat && !is_the_gm => Err(Denial::NotYourTurn(seat)),
        _ => Ok(()),
    }
}

/// Returns whose turn it then is. The GM's own scenes use up nobody's.
pub(crate) fn pass_the_turn(act: &mut ActContext, from: SeatId) -> Option<SeatId> {
    let reader = act.audience_view();
    if reader.gm() == Some(from) && !reader.the::<Turns>().order.contains(&from) {
        return reader.whose_turn(act.actor.present);
    }
    let following = reader.following(from);
    act.amend::<Turns>((), (), |turns| turns.next = following.first().copied());
    if following.len() <= 1 {
        return None;
    }
    let others: Vec<SeatId> =
        act.actor.present.iter().copied().filter(|seat| *seat != from).collect();
    first_present(&following, &others)
}

/// Gives up a turn, or hands the running scene on. Its outcome is who gets it.
pub struct Pass;

#[derive(Debug, PartialEq)]
pub enum PassingObjection {
    HeldBy(SeatId),
    NobodyElse,
}

impl Command for Pass {
    type Outcome = SeatId;
    type Objection = PassingObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let present = act.actor.present;
        let (card, scene) = match this_scene(act) {
            Err(Denial::NoScene) => {
                require_own_turn(act)?;
                let from = reader.whose_turn(present).unwrap_or(act.seat);
                return pass_the_turn(act, from).ok_or(Own(PassingObjection::NobodyElse));
            }
            running => running?,
        };
        if scene.controller != act.seat && present.contains(&scene.controller) {
            return Err(Own(PassingObjection::HeldBy(scene.controller)));
        }
        let is_out = |seat: SeatId| {
            reader.pcs_of(seat).next().is_some()
                && reader.pcs_of(seat).all(|pc| scene.setting.without.contains(&pc.id))
        };
        let mut others = reader.following(scene.controller);
        others.retain(|seat| *seat != scene.controller && !is_out(*seat));
        let heir = first_present(&others, present).ok_or(Own(PassingObjection::NobodyElse))?;
        act.amend::<Scene>(card.id, (), |scene| scene.controller = heir);
        Ok(heir)
    }
}

pub struct SetOrder {
    pub order: Vec<SeatId>,
}

#[derive(Debug, PartialEq)]
pub enum OrderObjection {
    Nobody,
    Twice(SeatId),
}

impl Command for SetOrder {
    type Outcome = ();
    type Objection = OrderObjection;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let first = *self.order.first().ok_or(Own(OrderObjection::Nobody))?;
        for (index, seat) in self.order.iter().enumerate() {
            act.require_seated(*seat)?;
            if self.order[..index].contains(seat) {
                return Err(Own(OrderObjection::Twice(*seat)));
            }
        }
        act.put((), (), Turns { order: self.order, next: Some(first) });
        Ok(())
    }
}

//! Making secrets: whispers, and identities that the GM chooses.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, Ruling, Who, any_screen};
use crate::model::{CardId, Deal, Identity, Kind, Layer, SeatId};
use crate::queries::NightQueries;
use crate::seats::OwnSeat;
use crate::table::Reader;

pub struct Whisper {
    pub to: SeatId,
}

impl Command for Whisper {
    type Outcome = ();
    type Objection = OwnSeat;

    fn layer(&self, actor: &Actor, _: Reader) -> Layer {
        Layer::between(actor.seat, self.to)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_seated(self.to)?;
        if self.to == act.seat {
            return Err(Own(OwnSeat));
        }
        Ok(())
    }
}

/// Why a monster's identity is past choosing.
#[derive(Debug, PartialEq)]
pub enum Decided {
    Clipped(CardId),
    Sealed,
}

pub(super) fn require_undecided(act: &mut ActContext, wolf: CardId) -> Result<(), Decided> {
    act.rely_on::<Deal>(Layer::Table, wolf, ());
    act.rely_on::<Identity>(Layer::Table, wolf, ());
    let table = act.actor_view.table;
    match (table.get::<Identity>(wolf, ()), table.get::<Deal>(wolf, ())) {
        (Some(known), _) => Err(Decided::Clipped(known.person)),
        (None, Some(_)) => Err(Decided::Sealed),
        (None, None) => Ok(()),
    }
}

pub struct SettleIdentity {
    pub wolf: CardId,
    pub person: CardId,
}

impl Command for SettleIdentity {
    type Outcome = ();
    type Objection = Decided;
    const WHO: Who = Who::Gm;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, reader: Reader) -> Layer {
        any_screen(reader)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.card(self.wolf, &[Kind::Wolf])?;
        act.card(self.person, Kind::PEOPLE)?;
        require_undecided(act, self.wolf).map_err(Own)?;
        act.put(self.wolf, (), Identity { person: self.person, since: act.actor_view.iteration() });
        Ok(())
    }
}

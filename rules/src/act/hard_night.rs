//! The checks that commands share on a hard night. Each is decided from the table alone.

use crate::act::{ActContext, Denial, Hindrance, hours, tonight};
use crate::model::{Card, CardId, Kind, Layer, LineId, SeatId, Time};
use crate::queries::{CardQueries, HardNightQueries, NightQueries};

pub(crate) fn require(holds: bool, otherwise: Hindrance) -> Result<(), Denial> {
    holds.then_some(()).ok_or(Denial::HardNight(otherwise))
}

/// The clock and the place of a PC who is alive, and whose life hangs on no roll.
pub(crate) fn on_their_feet(act: &mut ActContext, pc: CardId) -> Result<(Time, CardId), Denial> {
    let reader = act.audience_view();
    tonight(act)?;
    act.own_card(pc, &[Kind::Pc])?;
    if !reader.living_pcs().contains(&pc) {
        return Err(Denial::Dead(pc));
    }
    require(reader.fatal_roll(act.pack, pc).is_none(), Hindrance::FatalRoll(pc))?;
    let dawn = hours(act)?.dawn;
    reader
        .footing(pc)
        .filter(|(time, _)| *time != dawn)
        .ok_or(Denial::HardNight(Hindrance::NightIsOver))
}

/// The same, of one who has no monster upon them.
pub(crate) fn at_leisure(act: &mut ActContext, pc: CardId) -> Result<(Time, CardId), Denial> {
    let footing = on_their_feet(act, pc)?;
    let peril = act.audience_view().peril_of(pc);
    require(peril.is_none_or(|peril| peril.monster.is_none()), Hindrance::InPeril(pc))
        .map(|()| footing)
}

/// The clock can move on: it is not dawn, and no PC has a monster upon them.
pub(crate) fn require_calm(act: &ActContext) -> Result<(), Denial> {
    let reader = act.audience_view();
    let hours = hours(act)?;
    require(reader.time(hours) != hours.dawn, Hindrance::NightIsOver)?;
    reader.living_pcs().into_iter().try_for_each(|pc| {
        require(reader.fatal_roll(act.pack, pc).is_none(), Hindrance::FatalRoll(pc))?;
        require(
            reader.peril_of(pc).is_none_or(|peril| peril.monster.is_none()),
            Hindrance::InPeril(pc),
        )
    })
}

/// Somebody who is to come along or to help is there, and will.
pub(crate) fn require_company(
    act: &ActContext,
    (time, place): (Time, CardId),
    other: CardId,
) -> Result<(), Denial> {
    let reader = act.audience_view();
    require(reader.standing_at(other, time) == Some(place), Hindrance::NotHere(other))?;
    let is_pc = reader.card(other).is_some_and(|card| card.kind() == Kind::Pc);
    require(is_pc || reader.is_willing(other, time), Hindrance::Unwilling(other))
}

pub(crate) fn require_own_card(act: &ActContext, card: CardId) -> Result<(), Denial> {
    let card = act.actor_view.card(card).filter(|card| card.kind() != Kind::Pc);
    let by = card.and_then(|card| act.actor_view.get::<Card>(card.id, ())).map(|card| card.by);
    require(by != Some(SeatId::NOBODY), Hindrance::ThePacksOwn)
}

pub(crate) fn require_own_line(act: &ActContext, card: CardId, line: LineId) -> Result<(), Denial> {
    let line = act.actor_view.line(card, line).filter(|_| line.layer == Layer::Table);
    require(line.is_none_or(|line| line.by != SeatId::NOBODY), Hindrance::ThePacksOwn)
}

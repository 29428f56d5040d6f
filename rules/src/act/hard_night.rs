//! The checks that commands share on a hard night. Each is decided from the table alone.

use crate::act::{ActContext, Denial, Hindrance, hours, tonight};
use crate::model::{CardId, Kind, Layer, LineId, SeatId};
use crate::queries::{CardQueries, Footing, HardNightQueries, NightQueries};
use crate::table::Reader;

/// Refuses the act unless something holds.
pub(crate) fn require(holds: bool, otherwise: Hindrance) -> Result<(), Denial> {
    if holds { Ok(()) } else { Err(Denial::HardNight(otherwise)) }
}

/// The clock and the place of a PC who is alive, and whose life hangs on no roll.
pub(crate) fn on_their_feet(act: &mut ActContext, pc: CardId) -> Result<Footing, Denial> {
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
        .filter(|footing| footing.time != dawn)
        .ok_or(Denial::HardNight(Hindrance::NightIsOver))
}

/// The same, of one who has no monster upon them.
pub(crate) fn at_leisure(act: &mut ActContext, pc: CardId) -> Result<Footing, Denial> {
    let footing = on_their_feet(act, pc)?;
    require_no_monster(act.audience_view(), pc)?;
    Ok(footing)
}

fn require_no_monster(reader: Reader, pc: CardId) -> Result<(), Denial> {
    let has_a_monster = reader.peril_of(pc).is_some_and(|peril| peril.monster.is_some());
    require(!has_a_monster, Hindrance::InPeril(pc))
}

/// The clock can move on: it is not dawn, and no PC has a monster upon them.
pub(crate) fn require_calm(act: &ActContext) -> Result<(), Denial> {
    let reader = act.audience_view();
    let hours = hours(act)?;
    require(reader.time(hours) != hours.dawn, Hindrance::NightIsOver)?;
    for pc in reader.living_pcs() {
        require(reader.fatal_roll(act.pack, pc).is_none(), Hindrance::FatalRoll(pc))?;
        require_no_monster(reader, pc)?;
    }
    Ok(())
}

/// Somebody who is to come along or to help is there, and will.
pub(crate) fn require_company(
    act: &ActContext,
    footing: Footing,
    other: CardId,
) -> Result<(), Denial> {
    let Footing { time, place } = footing;
    let reader = act.audience_view();
    require(reader.standing_at(other, time) == Some(place), Hindrance::NotHere(other))?;
    let is_pc = reader.card(other).is_some_and(|card| card.kind() == Kind::Pc);
    require(is_pc || reader.is_willing(other, time), Hindrance::Unwilling(other))
}

/// Refuses a card that the pack made, unless it is a PC.
pub(crate) fn require_own_card(act: &ActContext, card: CardId) -> Result<(), Denial> {
    let is_from_the_pack = act
        .actor_view
        .card(card)
        .is_some_and(|found| found.kind() != Kind::Pc && found.card.by == SeatId::NOBODY);
    require(!is_from_the_pack, Hindrance::ThePacksOwn)
}

/// Refuses a public line that the pack wrote.
pub(crate) fn require_own_line(act: &ActContext, card: CardId, line: LineId) -> Result<(), Denial> {
    let is_from_the_pack = line.layer == Layer::Table
        && act.actor_view.line(card, line).is_some_and(|line| line.by == SeatId::NOBODY);
    require(!is_from_the_pack, Hindrance::ThePacksOwn)
}

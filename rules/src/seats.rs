//! Who is at the table, who holds the screen, and the house rules.

use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, Who};
use crate::limits;
use crate::model::{
    CardId, Ground, HouseRules, Kind, Layer, Pc, Rule, Screen, Seat, SeatId, Title,
};
use crate::names::{NameFlaw, check_name, likeness};
use crate::queries::{HardNightQueries, NightQueries, SeatQueries};
use crate::table::{Draft, ForGood, Reader};
use std::convert::Infallible;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeatNameFlaw {
    Unfit(NameFlaw),
    Taken,
    LooksLike(SeatId),
    /// A letter is from another alphabet than the rest of its word.
    BorrowedLetter(char),
    /// It could be taken for the table's own voice.
    Reserved,
}

/// Refuses a name that `seat`, or a new seat, cannot have.
pub fn check_seat_name(
    reader: Reader,
    name: &str,
    seat: Option<SeatId>,
) -> Result<(), SeatNameFlaw> {
    check_name(name).map_err(SeatNameFlaw::Unfit)?;
    if reader.seat_named(name).is_some_and(|other| Some(other) != seat) {
        return Err(SeatNameFlaw::Taken);
    }
    let own = likeness::looks(name);
    let is_alike = |other: &str| likeness::looks(other).iter().any(|look| own.contains(look));
    let mut others =
        reader.table.all::<Seat>().filter(|(id, _, other)| Some(*id) != seat && other.is_seated());
    if let Some((other, ..)) = others.find(|(.., other)| is_alike(&other.name)) {
        return Err(SeatNameFlaw::LooksLike(other));
    }
    if let Some(letter) = likeness::borrowed_letter(name) {
        return Err(SeatNameFlaw::BorrowedLetter(letter));
    }
    let is_reserved = ["GM", "The GM", "Host", "Hub", "Garou", "error"].into_iter().any(is_alike);
    let speaks_for_the_table = seat == Some(reader.gm().unwrap_or(SeatId::HOST));
    if is_reserved && !speaks_for_the_table {
        return Err(SeatNameFlaw::Reserved);
    }
    Ok(())
}

/// The seat that a newcomer would get, unless the table is full.
pub fn free_seat(reader: Reader) -> Option<SeatId> {
    let guests = reader.seats().filter(|seat| *seat != SeatId::HOST).count();
    if guests + 1 >= limits::SEATS {
        return None;
    }
    let newest = reader.table.all::<Seat>().next_back().map_or(0, |(seat, ..)| seat.0);
    newest.checked_add(1).map(SeatId)
}

pub fn take_seat(seat: SeatId, name: &str) -> Draft {
    let mut draft = Draft::default();
    draft.put(Layer::Table, seat, (), Seat { name: name.into(), ..Seat::default() });
    draft
}

pub struct RenameSeat {
    pub name: String,
}

impl Command for RenameSeat {
    type Outcome = ();
    type Objection = SeatNameFlaw;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        check_seat_name(act.actor_view, &self.name, Some(act.seat)).map_err(Own)?;
        act.amend::<Seat>(act.seat, (), |seat| seat.name = self.name);
        Ok(())
    }
}

/// Removes a seat from play, or lets it back.
pub struct SetAccess {
    pub seat: SeatId,
    pub kicked: bool,
}

#[derive(Debug, PartialEq)]
pub enum AccessObjection {
    IsTheHost,
    HoldsTheScreen,
    TableIsFull,
}

impl Command for SetAccess {
    type Outcome = ();
    type Objection = AccessObjection;
    const WHO: Who = Who::Host;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.actor_view;
        reader.get::<Seat>(self.seat, ()).ok_or(Denial::NoSuchSeat(self.seat))?;
        if self.seat == SeatId::HOST {
            return Err(Own(AccessObjection::IsTheHost));
        }
        if self.kicked && reader.gm() == Some(self.seat) {
            return Err(Own(AccessObjection::HoldsTheScreen));
        }
        let comes_back = !self.kicked && !reader.seats().any(|seat| seat == self.seat);
        if comes_back && reader.seats().count() >= limits::SEATS {
            return Err(Own(AccessObjection::TableIsFull));
        }

        act.amend::<Seat>(self.seat, (), |seat| seat.kicked = self.kicked);
        Ok(())
    }
}

pub struct HandPc {
    pub pc: CardId,
    pub to: SeatId,
}

impl Command for HandPc {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.own_card(self.pc, &[Kind::Pc])?;
        act.require_seated(self.to)?;
        act.amend::<Pc>(self.pc, (), |pc| pc.player = Some(self.to));
        Ok(())
    }
}

pub struct PassScreen {
    pub to: SeatId,
}

/// The command names the actor's own seat.
#[derive(Debug)]
pub struct OwnSeat;

impl Command for PassScreen {
    type Outcome = ();
    type Objection = OwnSeat;
    const WHO: Who = Who::Screen;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_seated(self.to)?;
        if self.to == act.seat {
            return Err(Own(OwnSeat));
        }
        act.put((), (), Screen { gm: Some(self.to) });
        act.draft.for_good = Some(ForGood::ScreenPassed);
        Ok(())
    }
}

pub struct SetTitle {
    pub name: String,
}

impl Command for SetTitle {
    type Outcome = ();
    type Objection = Infallible;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        check_name(&self.name).map_err(Denial::BadName)?;
        act.put((), (), Title { name: self.name });
        Ok(())
    }
}

pub struct SetRule {
    pub rule: Rule,
    pub on: bool,
}

/// A hard night needs a night, and no GM.
#[derive(Debug)]
pub struct NoTownToRun;

impl Command for SetRule {
    type Outcome = ();
    type Objection = NoTownToRun;
    const WHO: Who = Who::Gm;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.actor_view;
        let is_a_change = self.on != reader.rule(self.rule);
        if self.rule == Rule::HardNight && is_a_change {
            if self.on && (reader.gm().is_some() || act.pack.night.is_none()) {
                return Err(Own(NoTownToRun));
            }
            if !self.on {
                act.amend::<Ground>((), (), |ground| ground.was_eased = true);
                act.draft.for_good = Some(ForGood::NightRan);
            }
        }
        let is_in_play = reader.night_has_begun() || reader.iteration().previous().is_some();
        if self.rule != Rule::HardNight && reader.is_hard_night() && is_in_play && is_a_change {
            let switch = (self.rule, self.on);
            act.amend::<Ground>((), (), |ground| {
                ground.switched.retain(|earlier| *earlier != switch);
                ground.switched.push(switch);
            });
            act.draft.for_good = Some(ForGood::StakesHold);
        }
        act.amend::<HouseRules>((), (), |rules| {
            rules.set.insert(self.rule, self.on);
        });
        Ok(())
    }
}

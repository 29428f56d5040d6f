//! Deaths, injuries and bites that people record.

use super::recurring::{Recorded, Recurs, Wish, has_happened, record};
use crate::act::Refusal::Own;
use crate::act::hard_night::require;
use crate::act::{ActContext, Command, Denial, Hindrance, Ruling, moment_of};
use crate::model::{Beat, CardId, Death, Happened, Iteration, Kind, Layer, Moment, Tick, Time};
use crate::queries::NightQueries;

/// A death, a hurt or a bite.
pub struct RecordFate {
    pub card: CardId,
    pub what: Happened,
    pub by: Option<CardId>,
    pub at: Option<CardId>,
    pub time: Option<Time>,
    pub wish: Wish,
}

impl RecordFate {
    pub fn new(card: CardId, what: Happened) -> Self {
        Self { card, what, by: None, at: None, time: None, wish: Wish::default() }
    }

    fn is_a_death(&self) -> bool {
        matches!(self.what, Happened::Died(_))
    }
}

#[derive(Debug)]
pub struct FateRecorded {
    pub iteration: Iteration,
    pub recorded: Recorded,
    /// Every PC is now dead.
    pub ends_the_night: bool,
}

#[derive(Debug, PartialEq)]
pub enum FateObjection {
    DeadAlready,
    PcBeforeNightfall,
    /// A PC dies in plain sight.
    PcInSecret,
}

impl Command for RecordFate {
    type Outcome = FateRecorded;
    type Objection = FateObjection;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, _act: &mut ActContext) -> Result<Self, Denial> {
        require(!self.is_a_death(), Hindrance::NotBySayingSo).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        // With no night there is no clock, and what happens to anybody is for good.
        let Moment { iteration, time } = match act.pack.night {
            Some(_) => moment_of(act, self.time, self.by.into_iter().chain([self.card]))?,
            None => Moment { iteration: Iteration::FIRST, time: Time::MIDNIGHT },
        };
        let card = act.own_card(self.card, Kind::MORTALS)?;
        act.cards(self.by.iter().chain(&self.at), &[])?;
        let is_a_pc_s_death = card.kind() == Kind::Pc && self.is_a_death();
        let beat = Beat { by: self.by, ..Beat::new(time, card.id, self.at, self.what) };
        if has_happened(act, &beat) {
            let recorded = Recorded { beat, recurs: Recurs::AsBefore, other: None };
            return Ok(FateRecorded { iteration, recorded, ends_the_night: false });
        }

        let is_dead = match reader.hours() {
            Some(hours) => {
                reader.course().death(card.id, Tick::on_the_clock(hours, time)).is_some()
            }
            None => reader.is_dead(card.id),
        };
        if is_dead {
            return Err(Own(FateObjection::DeadAlready));
        }
        if is_a_pc_s_death && iteration == Iteration::PROLOGUE {
            return Err(Own(FateObjection::PcBeforeNightfall));
        }
        if is_a_pc_s_death && act.layer() != Layer::Table {
            return Err(Own(FateObjection::PcInSecret));
        }

        let recorded = record(act, iteration, beat, self.wish, self.time.is_some())?;
        let ends_the_night =
            is_a_pc_s_death && act.pack.night.is_some() && act.so_far().public().every_pc_dies();
        Ok(FateRecorded { iteration, recorded, ends_the_night })
    }
}

/// Its outcome is how the death was told before.
pub struct CorrectFirstDeath {
    pub card: CardId,
    pub how: String,
}

/// There is none on the table.
#[derive(Debug)]
pub struct NoDeath;

impl Command for CorrectFirstDeath {
    type Outcome = String;
    type Objection = NoDeath;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { card, how } = self;
        let reader = act.audience_view();
        if act.layer() != Layer::Table {
            return Err(Own(NoDeath));
        }
        let (iteration, death) = reader.first_death(card).ok_or(Own(NoDeath))?;
        act.own_card(card, &[])?;
        act.put(card, iteration, Death { how: how.clone(), ..death.clone() });
        for (number, beat) in reader.table.under::<Beat>(iteration) {
            if beat.who == card && matches!(beat.what, Happened::Died(_)) {
                let what = Happened::Died(how.clone());
                act.put(iteration, number, Beat { what, ..beat.clone() });
            }
        }
        Ok(death.how.clone())
    }
}

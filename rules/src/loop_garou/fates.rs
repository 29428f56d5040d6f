//! Deaths, injuries and bites that people record. None is ever worked out from a die.

use super::beat;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Refusal, Ruling, hours, moment_of};
use crate::model::{
    Beat, CardId, Death, Happened, Harm, Iteration, Kind, Layer, Moment, Tick, Time, keep_latest,
};
use crate::queries::{CardQueries, CardRef, NightQueries};

#[derive(Debug, PartialEq)]
pub enum FateObjection {
    DeadAlready,
    /// A PC dies at night and in plain sight.
    NotForAPc,
}

fn living<'a>(
    act: &mut ActContext<'a>,
    id: CardId,
    (time, by): (Option<Time>, Option<CardId>),
) -> Result<(CardRef<'a>, Moment), Refusal<FateObjection>> {
    // With no night there is no clock, and what befalls anybody is for good.
    if act.pack.night.is_none() {
        let (card, moment) = (
            act.own_card(id, Kind::MORTALS)?,
            Moment { iteration: Iteration::FIRST, time: Time::MIDNIGHT },
        );
        return if act.audience_view().is_dead(id) {
            Err(Own(FateObjection::DeadAlready))
        } else {
            Ok((card, moment))
        };
    }
    let (moment, card, see) = (
        moment_of(act, time, by.into_iter().chain([id]))?,
        act.own_card(id, Kind::MORTALS)?,
        act.audience_view(),
    );
    match see.course().death(id, Tick::on_the_clock(hours(act)?, moment.time)).is_some() {
        true => Err(Own(FateObjection::DeadAlready)),
        false => Ok((card, moment)),
    }
}

pub struct RecordDeath {
    pub card: CardId,
    pub how: String,
    pub by: Option<CardId>,
    pub at: Option<CardId>,
    pub time: Option<Time>,
}

#[derive(Debug)]
pub struct Died {
    pub iteration: Iteration,
    pub death: Death,
    /// Every PC is now dead.
    pub ends_the_night: bool,
}

impl Command for RecordDeath {
    type Outcome = Died;
    type Objection = FateObjection;
    const IS_SAYING_SO: bool = true;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (card, Moment { iteration, time }) = living(act, self.card, (self.time, self.by))?;
        if card.kind() == Kind::Pc
            && (iteration == Iteration::PROLOGUE || act.layer() != Layer::Table)
        {
            return Err(Own(FateObjection::NotForAPc));
        }
        act.cards(self.by.iter().chain(&self.at), &[])?;
        let tick =
            act.pack.night.as_ref().map_or(Tick::END, |hours| Tick::on_the_clock(hours, time));
        let death = Death {
            how: self.how,
            by: self.by,
            at: self.at.or(act.audience_view().place_at(card.id, tick)),
            time,
            along_with: None,
        };
        Ok(Died { iteration, ends_the_night: die(act, card, iteration, death.clone()), death })
    }
}

/// Returns whether that was the last PC.
pub(crate) fn die(act: &mut ActContext, card: CardRef, iteration: Iteration, death: Death) -> bool {
    beat(
        act,
        Moment { iteration, time: death.time },
        card.id,
        death.at,
        Happened::Died(death.how.clone()),
    );
    act.put(card.id, iteration, death);
    let see = act.audience_view();
    card.kind() == Kind::Pc
        && act.pack.night.is_some()
        && see.pcs().all(|(pc, _)| pc == card || see.course().deaths.contains_key(&pc.id))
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
        let (Self { card, how }, see) = (self, act.audience_view());
        let (iteration, death) =
            see.first_death(card).filter(|_| act.layer() == Layer::Table).ok_or(Own(NoDeath))?;
        act.own_card(card, &[])?;
        act.put(card, iteration, Death { how: how.clone(), ..death.clone() });
        for (number, beat) in see.table.under::<Beat>(iteration) {
            if beat.who == card && matches!(beat.what, Happened::Died(_)) {
                act.put(
                    iteration,
                    number,
                    Beat { what: Happened::Died(how.clone()), ..beat.clone() },
                );
            }
        }
        Ok(death.how.clone())
    }
}

pub enum Injury {
    Hurt(String),
    Bite,
}

pub struct Injure {
    pub card: CardId,
    pub injury: Injury,
    pub time: Option<Time>,
}

impl Command for Injure {
    type Outcome = ();
    type Objection = FateObjection;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (card, moment) = living(act, self.card, (self.time, None))?;
        harm(
            act,
            card.id,
            moment,
            match self.injury {
                Injury::Hurt(how) => Happened::Hurt(how),
                Injury::Bite => Happened::Bitten,
            },
        );
        Ok(())
    }
}

pub(crate) fn harm(act: &mut ActContext, card: CardId, moment: Moment, what: Happened) {
    act.amend::<Harm>(moment.iteration, card, |harm| match &what {
        Happened::Hurt(how) => harm.earlier_hurts += keep_latest(&mut harm.hurts, how.clone()),
        _ => harm.bitten = true,
    });
    beat(act, moment, card, None, what);
}

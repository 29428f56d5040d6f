//! An attack is one act: the event, and the problem that stops it.

use super::said;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Command, Denial, Ruling, hours, moment};
use crate::loop_garou::beats::require_alive;
use crate::model::{
    Beat, CardId, EventId, EventOutcome, Happened, Hours, Iteration, Kind, Layer, Occurrence,
    Possibility, Spot, Tick, Time,
};
use crate::posing::pose_against;
use crate::queries::{CardQueries, NightQueries};
use crate::table::Reader;

pub struct Attack {
    pub attacker: CardId,
    pub victim: CardId,
    pub at: Option<CardId>,
    pub time: Option<Time>,
    pub task: Option<String>,
}

#[derive(Debug)]
pub struct Attacked {
    pub id: EventId,
    pub event: Possibility,
    /// It is the attack of an earlier night, told again.
    pub is_known: bool,
}

#[derive(Debug, PartialEq)]
pub enum AttackObjection {
    OnItself,
    BeforeNightfall,
    /// The victim is a PC, who is known to be here instead.
    PcIsElsewhere(Spot),
}

impl Command for Attack {
    type Outcome = Attacked;
    type Objection = AttackObjection;
    const IS_SAYING_SO: bool = true;
    const MAY_BE_SECRET: bool = true;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let reader = act.audience_view();
        let hours = hours(act)?;
        let attacker = act.card(self.attacker, Kind::ENEMIES)?;
        let victim = act.card(self.victim, Kind::MORTALS)?;
        act.cards(&self.at, &[Kind::Place])?;
        if attacker == victim {
            return Err(Own(AttackObjection::OnItself));
        }

        let time =
            self.time.unwrap_or_else(|| clock_of_the_scene(reader, hours, victim.id, self.at));
        if moment(act, Some(time))?.iteration == Iteration::PROLOGUE {
            return Err(Own(AttackObjection::BeforeNightfall));
        }
        if time == hours.dawn {
            return Err(Denial::PastDawn(0).into());
        }
        require_alive(act, attacker.id, time)?;
        require_alive(act, victim.id, time)?;
        let tick = Tick::on_the_clock(hours, time);
        if let Some(spot) = reader.course().outermost(victim.id, tick)
            && victim.kind() == Kind::Pc
            && self.at.is_some_and(|at| spot != Spot::At(at))
        {
            return Err(Own(AttackObjection::PcIsElsewhere(spot)));
        }

        let killing = Beat::new(time, victim.id, self.at, Happened::Died(String::new()));
        let fresh = said::event_for(act, &Beat { by: Some(attacker.id), ..killing });
        let known =
            reader.course().events.iter().find(|event| self.is_again(act, event, time, tick));
        let old = known.and_then(|known| reader.event(known.id));
        let mut event = match old {
            Some(old) if old.time == time => old.clone(),
            Some(old) => said::corrected(old, fresh),
            None => fresh,
        };
        if let Some(said) = &mut event.said {
            said.is_an_attack = true;
        }
        if act.layer() == Layer::Table && event.causes.remedies().next().is_none() {
            pose_against(act, &mut event, self.task);
        }

        let id = match known {
            Some(known) => {
                act.put(known.id.card, known.id.number, event.clone());
                known.id
            }
            None => {
                let words = format!("is attacked by {}", attacker.name());
                said::add(act, victim.id, &words, event.clone())
            }
        };
        Ok(Attacked { id, event, is_known: known.is_some() })
    }
}

impl Attack {
    /// Whether this is the attack of an earlier night, which is still to come tonight.
    fn is_again(&self, act: &ActContext, event: &Occurrence, time: Time, tick: Tick) -> bool {
        let reader = act.audience_view();
        event.tick >= tick
            && event.outcome == EventOutcome::Happens
            && event.causes.by == Some(self.attacker)
            && event.causes.kills.contains(&self.victim)
            && self.at.zip(event.at).is_none_or(|(one, other)| one == other)
            && reader.event(event.id).is_some_and(|record| record.since < reader.iteration())
            && said::may_be_retold(act, event, time)
    }
}

/// The clock of the victim, or of the PC who has come to where they are.
fn clock_of_the_scene(reader: Reader, hours: &Hours, victim: CardId, at: Option<CardId>) -> Time {
    let place = at.map(Spot::At).or(reader.spot_of(victim));
    let is_there =
        |pc: &CardId| place.is_some() && reader.spot_of(*pc) == place && !reader.is_dead(*pc);
    let present = reader.pcs().map(|(pc, _)| pc.id).filter(is_there);
    let clocks = present.map(|pc| reader.clock_of(pc, hours));
    clocks.fold(reader.clock_of(victim, hours), |one, other| hours.latest(one, other))
}

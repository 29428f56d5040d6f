//! The commands that only a hard night has. What comes of them is told once the clock gets there.

use super::beats::beat;
use super::walking::Walk;
use crate::act::hard_night::{at_leisure, require, require_calm};
use crate::act::{ActContext, Command, Denial, Hindrance, Pace, Ruling, hours, tonight};
use crate::limits;
use crate::model::{CardId, Happened, Kind, Moment, Opinion, Pencilled, Rule, Search, Time, Watch};
use crate::queries::{Footing, HardNightQueries, NightQueries};
use std::convert::Infallible;

/// Lets the clock run, until somebody meets an attack.
pub struct PassTime {
    pub until: Time,
    /// The PCs follow their routes, and do not stand still.
    pub by_the_routes: bool,
}

impl Command for PassTime {
    type Outcome = ();
    type Objection = Infallible;

    fn pace(&self) -> Pace {
        if self.by_the_routes { Pace::Routes(self.until) } else { Pace::Until(self.until) }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_rule(Rule::HardNight)?;
        tonight(act)?;
        let reader = act.audience_view();
        let hours = hours(act)?;
        if !self.by_the_routes {
            require_calm(act)?;
        }
        require(reader.time(hours) != hours.dawn, Hindrance::NightIsOver)?;
        Ok(require(
            hours.minutes(reader.time(hours), self.until) > 0,
            Hindrance::ClockNeverGoesBack,
        )?)
    }
}

/// Everybody lies low until dawn, and sees nothing more.
pub struct RunOut;

impl Command for RunOut {
    type Outcome = ();
    type Objection = Infallible;

    fn pace(&self) -> Pace {
        Pace::RunOut
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_rule(Rule::HardNight)?;
        tonight(act)?;
        let hours = hours(act)?;
        Ok(require(act.actor_view.time(hours) != hours.dawn, Hindrance::NightIsOver)?)
    }
}

/// Starts to investigate. Its outcome is when the PC will be done.
pub struct BeginSearch {
    pub pc: CardId,
    pub card: CardId,
    /// The PC walks there first.
    pub goes: bool,
}

impl Command for BeginSearch {
    type Outcome = Time;
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.require_rule(Rule::HardNight)?;
        let Self { pc, card, goes } = self;
        let reader = act.audience_view();
        let kind = act.card(card, &[])?.kind();
        let Footing { mut time, place: here } = at_leisure(act, pc)?;
        if let Some(place) = reader.sought_at(card, time).filter(|place| *place != here) {
            require(goes, Hindrance::NotAt { pc, place })?;
            time = Walk::new(pc, place).on_a_hard_night(act)?.decide(act)?.arrives;
        }
        if kind != Kind::Wolf && reader.is_dead(card) {
            return Err(Denial::Dead(card).into());
        }
        let watch = reader.watch();
        let is_taken =
            watch.yielded.contains(&card) || watch.searches.iter().any(|one| one.card == card);
        require(!is_taken, Hindrance::Searched(card))?;
        let iteration = reader.iteration();
        let ends = hours(act)?.later(time, limits::SEARCH_MINUTES);
        beat(act, Moment { iteration, time: ends }, pc, None, Happened::Waited);
        act.amend::<Watch>(iteration, (), |watch| watch.searches.push(Search { pc, card, ends }));
        Ok(ends)
    }
}

/// Marks the notebook, or with no opinion rubs a mark out.
pub struct Pencil {
    pub monster: CardId,
    pub people: Vec<CardId>,
    pub opinion: Option<Opinion>,
}

impl Command for Pencil {
    type Outcome = ();
    type Objection = Infallible;

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        act.card(self.monster, &[Kind::Wolf])?;
        act.cards(&self.people, Kind::PEOPLE)?;
        for person in self.people {
            match self.opinion {
                Some(opinion) => act.put(self.monster, person, Pencilled { opinion }),
                None => act.remove::<Pencilled>(self.monster, person),
            }
        }
        Ok(())
    }
}

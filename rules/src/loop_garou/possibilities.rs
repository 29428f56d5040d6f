//! What happened happens again, unless somebody averts it.

use crate::act::Refusal::Own;
use crate::act::hard_night::{require, require_own_line};
use crate::act::{
    ActContext, Actor, Command, Denial, Hindrance, Refusal, Ruling, Who, hours, moment_of, tonight,
};
use crate::cards::amending::{correct_line, line_of};
use crate::cards::writing::write_line;
use crate::limits;
use crate::model::{
    CardId, Causes, Condition, EventId, Iteration, Kind, Layer, Moment, Possibility, Problem, Time,
};
use crate::names::{check_name, fold};
use crate::queries::NightQueries;
use crate::table::Reader;
use std::collections::HashMap;

/// Why an event's causes cannot stand.
#[derive(Clone, Debug, PartialEq)]
pub enum CausesFlaw {
    NameTaken(String),
    NoSuchEvent(String),
    /// Through these, an event would depend on itself.
    Circle(Vec<String>),
    /// An event at the first time would depend on the one with this name, at the second.
    DependsOnLater(Time, String, Time),
    /// It moves somebody, and has no place to move them to.
    NoPlace,
    TooManyConditions,
    InThePrologue,
    /// Its time, place and victims are on this public line.
    IsRevealed(u32),
    /// Another event depends on the name that would go.
    NameInUse,
}

/// Checks one event among all that it could name. `events` are in the order of the night.
pub fn check_causes(
    events: &[(Time, Option<CardId>, &Causes)],
    index: usize,
) -> Result<(), CausesFlaw> {
    let (time, at, causes) = events[index];
    if causes.conditions().count() > limits::CONDITIONS {
        return Err(CausesFlaw::TooManyConditions);
    }
    if !causes.moves.is_empty() && at.is_none() {
        return Err(CausesFlaw::NoPlace);
    }
    let names = events
        .iter()
        .enumerate()
        .flat_map(|(index, (.., causes))| causes.names.iter().map(move |name| (fold(name), index)));
    let names = Vec::from_iter(names);
    if let Some(called) = causes.called()
        && names.iter().any(|(name, other)| *other != index && *name == fold(called))
    {
        return Err(CausesFlaw::NameTaken(called.into()));
    }
    let names = HashMap::<_, _>::from_iter(names);
    let awaited = |index: usize| {
        events[index].2.conditions().filter_map(|condition| match condition {
            Condition::Happened(name) => Some((name, names.get(&fold(name)).copied())),
            _ => None,
        })
    };
    for (name, other) in awaited(index) {
        let other = other.ok_or_else(|| CausesFlaw::NoSuchEvent(name.clone()))?;
        let onward = |one: &usize| awaited(*one).filter_map(|(_, next)| next);
        if let Some(circle) = pathfinding::prelude::bfs(&other, onward, |one| *one == index) {
            return Err(CausesFlaw::Circle(
                circle
                    .into_iter()
                    .filter_map(|one| events[one].2.called().map(str::to_owned))
                    .collect(),
            ));
        }
        if other > index {
            return Err(CausesFlaw::DependsOnLater(time, name.clone(), events[other].0));
        }
    }
    let called = causes.called().unwrap_or_default();
    let too_soon =
        (0..index).find(|earlier| awaited(*earlier).any(|(_, other)| other == Some(index)));
    too_soon.map_or(Ok(()), |earlier| {
        Err(CausesFlaw::DependsOnLater(events[earlier].0, called.into(), time))
    })
}

/// Writes an event, once all that it names is there for its audience to see.
fn put_event(
    act: &mut ActContext,
    id: EventId,
    event: Possibility,
) -> Result<(), Refusal<CausesFlaw>> {
    let reader = act.audience_view();
    let hours = hours(act)?;
    let causes = &event.causes;
    if reader.event(id).is_none_or(|old| old.at != event.at) {
        act.cards(&event.at, &[Kind::Place])?;
    }
    if !causes.is_empty() {
        if event.since == Iteration::PROLOGUE {
            return Err(Own(CausesFlaw::InThePrologue));
        }
        // A card that has been struck since it was named is no reason to refuse another change.
        let known = Vec::from_iter(reader.event(id).into_iter().flat_map(|old| old.causes.cards()));
        act.cards(&Vec::from_iter(causes.cards().filter(|card| !known.contains(card))), &[])?;
        for problem in causes.conditions().filter_map(Condition::problem) {
            reader.get::<Problem>(problem, ()).ok_or(Denial::NoSuchProblem(problem))?;
            act.rely_on::<Problem>(Layer::Table, problem, ());
        }
        causes.called().map_or(Ok(()), check_name).map_err(Denial::BadName)?;
        let mut all = Vec::from_iter(
            reader
                .events()
                .filter(|(other, one)| *other != id && !one.causes.is_empty())
                .chain([(id, &event)]),
        );
        all.sort_by_key(|(id, one)| (hours.minute_index(one.time), id.layer, one.order, *id));
        let index = all.iter().position(|(other, _)| *other == id).unwrap_or_default();
        check_causes(
            &Vec::from_iter(all.iter().map(|(_, one)| (one.time, one.at, &*one.causes))),
            index,
        )
        .map_err(Own)?;
        for (other, _) in all.iter().filter(|(_, one)| {
            one.causes.names.iter().any(|name| {
                causes.conditions().any(|one| *one == Condition::Happened(name.clone()))
            })
        }) {
            act.rely_on::<Possibility>(other.layer, other.card, other.number);
        }
    }
    act.put(id.card, id.number, event);
    Ok(())
}

pub struct AddPossibility {
    pub card: CardId,
    pub text: String,
    pub from: String,
    pub at: Option<CardId>,
    pub time: Option<Time>,
    pub once: bool,
    pub causes: Causes,
    /// Its victims were read from its words, and not given as keys.
    pub is_said: bool,
}

impl Command for AddPossibility {
    type Outcome = (EventId, Possibility);
    type Objection = CausesFlaw;
    const MAY_BE_SECRET: bool = true;

    fn on_a_hard_night(self, _act: &mut ActContext) -> Result<Self, Denial> {
        require(self.causes.is_empty(), Hindrance::NotBySayingSo).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { card, at, once, .. } = self;
        act.card(card, &[])?;
        let Moment { iteration: since, time } = moment_of(act, self.time, [card])?;
        let id = EventId {
            layer: act.layer(),
            card,
            number: write_line(act, card, &self.text, self.from),
        };
        let causes = self.causes.into();
        let order = act.next_number::<Possibility>(());
        let said = self.is_said.then(Box::default);
        let event =
            Possibility { at, time, once, since, causes, order, said, ..Possibility::default() };
        put_event(act, id, event.clone())?;
        Ok((id, event))
    }
}

/// Changes an event. Its causes are given whole.
pub struct AmendEvent {
    pub event: EventId,
    pub text: Option<String>,
    pub time: Time,
    pub at: Option<CardId>,
    pub causes: Causes,
}

impl Command for AmendEvent {
    type Outcome = Possibility;
    type Objection = CausesFlaw;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.event.layer
    }

    fn on_a_hard_night(self, act: &mut ActContext) -> Result<Self, Denial> {
        require_own_line(act, self.event.card, self.event.line())?;
        require(self.causes.is_empty(), Hindrance::NotBySayingSo).map(|()| self)
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let Self { event: id, time, at, .. } = self;
        correct_line(act, id.card, id.line(), self.text)?;
        let old = act.actor_view.event(id).ok_or(Denial::NoSuchLine(id.card, id.line()))?;
        if (old.since == Iteration::PROLOGUE) != hours(act)?.is_prologue(time) {
            return Err(Denial::PrologueIsPast.into());
        }
        let reader = act.audience_view();
        if let Some(number) = reader.shown_as(id.card, old).filter(|_| id.layer == Layer::Screen) {
            let public = reader.table.get::<Possibility>(id.card, number);
            let is_dropped = |card: CardId| {
                old.causes.affected().any(|one| one == card)
                    && !self.causes.affected().any(|one| one == card)
            };
            if public.is_some_and(|public| {
                time != old.time
                    || (at != old.at && public.at.is_some())
                    || public.causes.affected().any(is_dropped)
            }) {
                return Err(Own(CausesFlaw::IsRevealed(number)));
            }
        }
        let is_orphaned = |one: &Condition| matches!(one, Condition::Happened(name) if old.causes.names.contains(name) && !self.causes.names.contains(name));
        if reader.events().any(|(_, other)| other.causes.conditions().any(is_orphaned)) {
            return Err(Own(CausesFlaw::NameInUse));
        }
        let event = Possibility { time, at, causes: self.causes.into(), ..old.clone() };
        put_event(act, id, event.clone())?;
        Ok(event)
    }
}

/// Rules that an event happens tonight, or that it does not, whatever its causes say. With neither, they decide again.
pub struct Overrule {
    pub event: EventId,
    pub happens: Option<bool>,
}

impl Command for Overrule {
    type Outcome = ();
    type Objection = TurningObjection;
    const IS_SAYING_SO: bool = true;
    const WHO: Who = Who::Gm;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.event.layer
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (event, tonight) = event_tonight(act, self.event)?;
        let ruled = self.happens.map(|happens| (tonight, happens));
        act.put(self.event.card, self.event.number, Possibility { ruled, ..event.clone() });
        Ok(())
    }
}

/// Averts a possibility from this iteration on, or restores it.
pub struct TurnPossibility {
    pub event: EventId,
    pub averting: bool,
}

#[derive(Debug, PartialEq)]
pub enum TurningObjection {
    IsAFact,
    InThePrologue,
    OnlyIn(Iteration),
    SoAlready,
}

fn event_tonight<'a>(
    act: &mut ActContext<'a>,
    id: EventId,
) -> Result<(&'a Possibility, Iteration), Refusal<TurningObjection>> {
    let tonight = act.card(id.card, &[]).and_then(|_| tonight(act))?;
    line_of(act, id.card, id.line())?;
    match act.actor_view.event(id) {
        None => Err(Own(TurningObjection::IsAFact)),
        Some(one) if one.since == Iteration::PROLOGUE => Err(Own(TurningObjection::InThePrologue)),
        Some(one) if !one.looms_in(tonight) => Err(Own(TurningObjection::OnlyIn(one.since))),
        Some(one) => Ok((one, tonight)),
    }
}

impl Command for TurnPossibility {
    type Outcome = ();
    type Objection = TurningObjection;
    const IS_SAYING_SO: bool = true;
    const MAY_BE_SECRET: bool = true;

    fn layer(&self, _: &Actor, _: Reader) -> Layer {
        self.event.layer
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        let (event, tonight) = event_tonight(act, self.event)?;
        if event.is_averted_in(tonight) == self.averting {
            return Err(Own(TurningObjection::SoAlready));
        }
        let mut event = event.clone();
        // Twice in one night comes to nothing.
        if event.turned.pop_if(|last| *last == tonight).is_none() {
            event.turned.push(tonight);
        }
        act.put(self.event.card, self.event.number, event);
        Ok(())
    }
}

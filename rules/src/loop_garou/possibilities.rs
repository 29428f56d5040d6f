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
    CardId, Causes, Condition, EventId, Hours, Iteration, Kind, Layer, Moment, Possibility,
    Problem, Time,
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

/// What is needed of an event to check its causes.
#[derive(Clone, Copy)]
pub struct EventToCheck<'a> {
    pub time: Time,
    pub at: Option<CardId>,
    pub causes: &'a Causes,
}

/// Checks one event among all that it could name. `events` are in the order of the night.
pub fn check_causes(events: &[EventToCheck], index: usize) -> Result<(), CausesFlaw> {
    let EventToCheck { at, causes, .. } = events[index];
    if causes.conditions().count() > limits::CONDITIONS {
        return Err(CausesFlaw::TooManyConditions);
    }
    if !causes.moves.is_empty() && at.is_none() {
        return Err(CausesFlaw::NoPlace);
    }

    let mut names = Vec::new();
    for (named, event) in events.iter().enumerate() {
        names.extend(event.causes.names.iter().map(|name| (fold(name), named)));
    }
    if let Some(called) = causes.called()
        && names.iter().any(|(name, other)| *other != index && *name == fold(called))
    {
        return Err(CausesFlaw::NameTaken(called.into()));
    }
    check_dependencies(events, &HashMap::from_iter(names), index)
}

/// An event may wait only for one that exists and comes before it, and never for itself.
/// `by_name` has each event's index, by its folded names.
fn check_dependencies(
    events: &[EventToCheck],
    by_name: &HashMap<String, usize>,
    index: usize,
) -> Result<(), CausesFlaw> {
    let time_of = |event: usize| events[event].time;
    let causes_of = |event: usize| events[event].causes;
    let find = |name: &String| by_name.get(&fold(name)).copied();
    let awaited_by = |event: &usize| awaited_names(causes_of(*event)).filter_map(find);

    for name in awaited_names(causes_of(index)) {
        let other = find(name).ok_or_else(|| CausesFlaw::NoSuchEvent(name.clone()))?;
        if let Some(circle) = pathfinding::prelude::bfs(&other, awaited_by, |event| *event == index)
        {
            let names = circle.into_iter().filter_map(|event| causes_of(event).called());
            return Err(CausesFlaw::Circle(names.map(str::to_owned).collect()));
        }
        if other > index {
            return Err(CausesFlaw::DependsOnLater(time_of(index), name.clone(), time_of(other)));
        }
    }

    if let Some(earlier) =
        (0..index).find(|earlier| awaited_by(earlier).any(|event| event == index))
    {
        let called = causes_of(index).called().unwrap_or_default();
        return Err(CausesFlaw::DependsOnLater(time_of(earlier), called.into(), time_of(index)));
    }
    Ok(())
}

/// The names of the events that some causes turn on.
fn awaited_names(causes: &Causes) -> impl Iterator<Item = &String> {
    causes.conditions().filter_map(|condition| match condition {
        Condition::Happened(name) => Some(name),
        _ => None,
    })
}

/// Writes an event, once all that it names is there for its audience to see.
fn put_event(
    act: &mut ActContext,
    id: EventId,
    event: Possibility,
) -> Result<(), Refusal<CausesFlaw>> {
    let hours = hours(act)?;
    let old = act.audience_view().event(id);
    if old.is_none_or(|old| old.at != event.at) {
        act.cards(&event.at, &[Kind::Place])?;
    }
    if !event.causes.is_empty() {
        if event.since == Iteration::PROLOGUE {
            return Err(Own(CausesFlaw::InThePrologue));
        }
        require_what_is_named(act, &event.causes, old)?;
        check_among_the_others(act, hours, id, &event).map_err(Own)?;
    }
    act.put(id.card, id.number, event);
    Ok(())
}

/// The cards and problems that some causes name must exist, and their own name be fit for use.
fn require_what_is_named(
    act: &mut ActContext,
    causes: &Causes,
    old: Option<&Possibility>,
) -> Result<(), Denial> {
    // A card that has been struck since it was named is no reason to refuse another change.
    let known = Vec::from_iter(old.into_iter().flat_map(|old| old.causes.cards()));
    for card in causes.cards().filter(|card| !known.contains(card)) {
        act.card(card, &[])?;
    }
    for problem in causes.conditions().filter_map(Condition::problem) {
        act.audience_view().get::<Problem>(problem, ()).ok_or(Denial::NoSuchProblem(problem))?;
        act.rely_on::<Problem>(Layer::Table, problem, ());
    }
    if let Some(name) = causes.called() {
        check_name(name).map_err(Denial::BadName)?;
    }
    Ok(())
}

/// [`check_causes`], among the events that the act's audience knows. The act then relies on those
/// that this one waits for.
fn check_among_the_others(
    act: &mut ActContext,
    hours: &Hours,
    id: EventId,
    event: &Possibility,
) -> Result<(), CausesFlaw> {
    let others = act
        .audience_view()
        .events()
        .filter(|(other_id, other)| *other_id != id && !other.causes.is_empty());
    let mut events = Vec::from_iter(others);
    events.push((id, event));
    events.sort_by_key(|(id, event)| (hours.minute_index(event.time), id.layer, event.order, *id));

    let index = events.iter().position(|(other, _)| *other == id).unwrap_or_default();
    let outlines = Vec::from_iter(events.iter().map(|(_, event)| EventToCheck {
        time: event.time,
        at: event.at,
        causes: &event.causes,
    }));
    check_causes(&outlines, index)?;

    for (other_id, other) in events {
        if awaited_names(&event.causes).any(|name| other.causes.names.contains(name)) {
            act.rely_on::<Possibility>(other_id.layer, other_id.card, other_id.number);
        }
    }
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
        if id.layer == Layer::Screen
            && let Some(number) = reader.shown_as(id.card, old)
            && let Some(public) = reader.table.get::<Possibility>(id.card, number)
        {
            let is_dropped = |card: CardId| {
                old.causes.affected().any(|before| before == card)
                    && !self.causes.affected().any(|after| after == card)
            };
            let is_moved = time != old.time || (at != old.at && public.at.is_some());
            if is_moved || public.causes.affected().any(is_dropped) {
                return Err(Own(CausesFlaw::IsRevealed(number)));
            }
        }

        let is_given_up =
            |name: &String| old.causes.names.contains(name) && !self.causes.names.contains(name);
        if reader.events().any(|(_, other)| awaited_names(&other.causes).any(is_given_up)) {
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

/// An event that would happen tonight but for being averted, and which night that is.
fn event_tonight<'a>(
    act: &mut ActContext<'a>,
    id: EventId,
) -> Result<(&'a Possibility, Iteration), Refusal<TurningObjection>> {
    act.card(id.card, &[])?;
    let tonight = tonight(act)?;
    line_of(act, id.card, id.line())?;

    let event = act.actor_view.event(id).ok_or(Own(TurningObjection::IsAFact))?;
    if event.since == Iteration::PROLOGUE {
        return Err(Own(TurningObjection::InThePrologue));
    }
    if !event.looms_in(tonight) {
        return Err(Own(TurningObjection::OnlyIn(event.since)));
    }
    Ok((event, tonight))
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

//! Taking a death out of its lock, its event or its route: tonight, and from then on.

use super::beats::{record_beat, take_back};
use super::locks::brought_about;
use crate::act::Refusal::Own;
use crate::act::{ActContext, Actor, Command, Denial, Ruling, Who, hours, tonight};
use crate::model::{
    Again, Attempt, Beat, CardId, Casualty, EventId, Happened, Kind, Layer, Meeting, Possibility,
    Problem, ProblemId, Route, RouteAction, Source, Step, Tick, Time,
};
use crate::planning::Recollection;
use crate::queries::{CardQueries, NightQueries, ProblemQueries, aftermath_of};
use crate::table::Reader;
use std::sync::Arc;

pub struct Spare {
    pub card: CardId,
}

/// What a death was a part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Event(EventId),
    Lock(ProblemId),
    /// A step of a route, or a death for tonight only.
    Step,
}

#[derive(Debug)]
pub struct Spared {
    /// The card itself, or the other half whose death it would have shared.
    pub card: CardId,
    pub cause: Cause,
}

impl Spared {
    fn is_secret(&self, reader: Reader) -> bool {
        if let Cause::Event(id) = self.cause
            && (id.layer == Layer::Screen || secret_half_of(reader, id).is_some())
        {
            return true;
        }
        typed_deaths(reader, Layer::Screen, self.card).next().is_some()
    }
}

/// Nothing is known to kill the card.
#[derive(Debug)]
pub struct NothingKillsThem;

impl Command for Spare {
    type Outcome = Spared;
    type Objection = NothingKillsThem;
    const WHO: Who = Who::Gm;
    const IS_SAYING_SO: bool = true;
    const MAY_BE_SECRET: bool = true;

    /// Whatever kills them in secret is changed in secret.
    fn layer(&self, actor: &Actor, reader: Reader) -> Layer {
        let is_public = death_of(reader.audience_of(Layer::Table), self.card).is_some();
        let is_secret = death_of(reader, self.card).is_some_and(|death| death.is_secret(reader));
        if actor.secretly || (is_secret && !is_public) { Layer::Screen } else { Layer::Table }
    }

    fn decide(self, act: &mut ActContext) -> Ruling<Self> {
        tonight(act)?;
        act.card(self.card, Kind::MORTALS)?;
        let reader = act.audience_view();
        let layer = act.layer();
        let Spared { card, cause } = death_of(reader, self.card).ok_or(Own(NothingKillsThem))?;

        for (number, beat) in typed_deaths(reader, layer, card) {
            take_back(act, layer, number, beat);
        }
        match cause {
            Cause::Event(id) => out_of_the_event(act, id, card),
            _ if layer != Layer::Table => {}
            Cause::Lock(problem) => out_of_the_lock(act, problem, card),
            Cause::Step => out_of_the_routes(act, card)?,
        }
        if act.draft.writes.is_empty() {
            return Err(Own(NothingKillsThem));
        }
        if layer == Layer::Table {
            settle_locks_met_since(act)?;
        }
        Ok(Spared { card, cause })
    }
}

/// A lock that was met while the spared lay dead passed them over, and will not on later nights.
/// So their death is taken out of it too, and whatever else it has them do or suffer happens.
fn settle_locks_met_since(act: &mut ActContext) -> Result<(), Denial> {
    let hours = hours(act)?;
    let before = act.audience_view();
    let table = act.so_far();
    let after = table.public();
    let tonight = after.iteration();

    for (&problem, meetings) in &after.course().meetings {
        let locked = after.lock(problem).map(|lock| lock.attempt.band);
        let went_as_locked = |met: &&Meeting| met.missing.is_empty() && Some(met.band) == locked;
        let Some(met) = meetings.iter().find(went_as_locked) else { continue };
        let tick = Tick::on_the_clock(hours, met.time);
        let is_revived = |card: CardId| {
            before.course().death(card, tick).is_some()
                && after.course().death(card, tick).is_none()
        };
        let written = brought_about(act, problem);

        for beat in aftermath_of(after, after.course(), problem, met.who, met.time, tick) {
            let is_written =
                written.iter().any(|(_, other)| other.who == beat.who && other.what == beat.what);
            if is_revived(beat.who) && matches!(beat.what, Happened::Died(_)) {
                out_of_the_lock(act, problem, beat.who);
            } else if !is_written && (is_revived(beat.who) || beat.by.is_some_and(is_revived)) {
                record_beat(act, tonight, beat);
            }
        }
    }
    Ok(())
}

fn typed_deaths(
    reader: Reader<'_>,
    layer: Layer,
    card: CardId,
) -> impl Iterator<Item = (u32, &Beat)> {
    let beats = reader
        .layer(layer)
        .into_iter()
        .flat_map(move |records| records.under::<Beat>(reader.iteration()));
    beats.filter(move |(_, beat)| beat.who == card && matches!(beat.what, Happened::Died(_)))
}

fn is_death_of(casualty: &Casualty, card: CardId) -> bool {
    casualty.who == card && matches!(casualty.what, Happened::Died(_))
}

fn is_step_that_kills(step: &Step, card: CardId) -> bool {
    matches!(&step.action, RouteAction::Suffer { casualty, .. } if is_death_of(casualty, card))
}

/// Who has to be spared for this card to live, and of what: by tonight, or else by what is to come.
fn death_of(reader: Reader, card: CardId) -> Option<Spared> {
    let cause = match reader.course().deaths.get(&card) {
        None => cause_to_come(reader, card)?,
        Some(demise) => match demise.source {
            Source::OtherHalf(other) => return death_of(reader, other),
            Source::Start => return None,
            Source::Event(id) => Cause::Event(id),
            Source::Act => typed_cause(reader, card, demise.time)?,
            Source::Unknown => cause_to_come(reader, card)?,
        },
    };
    Some(Spared { card, cause })
}

fn typed_cause(reader: Reader, card: CardId, time: Time) -> Option<Cause> {
    let mut typed = reader.layers().flat_map(|records| typed_deaths(reader, records.layer, card));
    let (_, beat) = typed.find(|(_, beat)| beat.time == time)?;
    Some(match beat.again {
        Again::Event(id) => Cause::Event(id),
        Again::Lock(problem) => Cause::Lock(problem),
        Again::Step | Again::Never => Cause::Step,
    })
}

/// The first lock, event or step that could still kill a card.
fn cause_to_come(reader: Reader, card: CardId) -> Option<Cause> {
    let kills_them = |problem: &ProblemId| {
        let Some(lock) = reader.lock(*problem) else { return false };
        lock.attempt.aftermath.iter().any(|casualty| is_death_of(casualty, card))
    };
    if let Some(problem) = reader.table.all::<Problem>().map(|(id, ..)| id).find(kills_them) {
        return Some(Cause::Lock(problem));
    }

    for (id, event) in reader.events() {
        if event.causes.kills.contains(&card) && event.happens_in(reader.iteration()) {
            return Some(Cause::Event(id));
        }
    }

    let mut past = Recollection::new(reader, reader.hours()?);
    let mut steps = reader.pcs().flat_map(|(pc, _)| past.route(pc.id));
    steps.any(|step| is_step_that_kills(&step, card)).then_some(Cause::Step)
}

/// The secret line that an event was revealed from, while that still holds some of it.
fn secret_half_of(reader: Reader, id: EventId) -> Option<EventId> {
    let number = reader.course().event(id)?.secret_line?;
    Some(EventId { layer: Layer::Screen, number, ..id })
}

/// One that says nothing but this death is averted, since its words would be untrue without it.
fn out_of_the_event(act: &mut ActContext, id: EventId, card: CardId) {
    let reader = act.actor_view;
    for id in std::iter::once(id).chain(secret_half_of(reader, id)) {
        let is_out_of_reach = id.layer == Layer::Table && act.layer() != Layer::Table;
        if is_out_of_reach {
            continue;
        }
        let Some(mut event) = reader.event(id).cloned() else { continue };

        let is_only_this =
            event.said.is_some() && event.causes.kills == [card] && event.causes.names.is_empty();
        if !is_only_this {
            Arc::make_mut(&mut event.causes).kills.retain(|victim| *victim != card);
        } else if !event.is_averted_in(reader.iteration()) {
            event.turned.push(reader.iteration());
        }
        act.draft.put::<Possibility>(id.layer, id.card, id.number, event);
    }
}

fn out_of_the_lock(act: &mut ActContext, problem: ProblemId, card: CardId) {
    let reader = act.audience_view();
    let Some(lock) = reader.lock(problem) else { return };
    let Some(holder) = reader.lock_holder(problem) else { return };
    let facer = reader
        .attempt_in(problem, reader.iteration())
        .map_or(lock.attempt.pc, |tonight| tonight.pc);
    act.amend::<Attempt>(holder, lock.iteration, |attempt| {
        let roller = attempt.pc;
        attempt.aftermath.retain(|casualty| !is_death_of(&casualty.swapping(roller, facer), card));
    });
}

fn out_of_the_routes(act: &mut ActContext, card: CardId) -> Result<(), Denial> {
    let reader = act.audience_view();
    let mut past = Recollection::new(reader, hours(act)?);
    for (pc, _) in reader.pcs() {
        let mut steps = past.route(pc.id);
        if steps.iter().any(|step| is_step_that_kills(step, card)) {
            steps.retain(|step| !is_step_that_kills(step, card));
            let night =
                reader.get::<Route>(pc.id, ()).map_or(reader.iteration(), |route| route.night);
            act.put(pc.id, (), Route { steps, night });
        }
    }
    Ok(())
}

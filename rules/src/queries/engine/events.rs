//! Whether an event happens when its minute comes, and to whom.

use super::conditions::obstacle;
use super::state::{BeatId, Engine};
use crate::model::{
    Again, Beat, Card, CardId, Causes, Demise, EventId, EventOutcome, Happened, Kind, Layer,
    Obstacle, Occurrence, Possibility, Source, Spot, Stay, Telling, Tick, Time,
};
use crate::names::fold;
use crate::queries::ProblemQueries;
use crate::queries::events::{filed_event, is_superseded, shown_as};
use std::sync::Arc;

/// What the table saw of a revealed event's victims, and could not have worked out.
#[derive(Clone, Copy, Default)]
struct Seen<'a> {
    there: &'a [CardId],
    gone: &'a [CardId],
}

#[derive(Clone, Copy)]
enum Blow {
    Kills,
    Hurts,
}

impl<'a> Engine<'a> {
    /// The event that a beat made or repeats, unless that has been changed since.
    pub(super) fn event_of(
        &self,
        id: Option<BeatId>,
        beat: &Beat,
    ) -> Option<(EventId, &'a Possibility)> {
        let Again::Event(filed) = beat.again else { return None };
        let id = self.revealed_as(id, filed.card).unwrap_or(filed);
        let event = filed_event(self.reader, id)?;
        let is_still_its = event.time == beat.time
            && event.looms_in(self.iteration)
            && shown_as(self.reader, id.card, event).is_none()
            && event.causes.affected().any(|card| card == beat.who);
        is_still_its.then_some((id, event))
    }

    /// The public event on `card` that a secret beat's has become.
    fn revealed_as(&self, beat: Option<BeatId>, card: CardId) -> Option<EventId> {
        let (Layer::Screen, secret_beat) = beat? else { return None };
        let is_its = |telling: Telling| {
            telling.night == self.iteration && telling.secret_beat == Some(secret_beat)
        };
        let mut events = self.reader.table.under::<Possibility>(card);
        let (number, _) = events.find(|(_, event)| event.telling.is_some_and(is_its))?;
        Some(EventId { layer: Layer::Table, card, number })
    }

    /// A beat that made or repeats an event is that event, so that tonight cannot differ from the
    /// nights to come. Returns whether it took effect, if the beat is one.
    pub(super) fn run_as_its_event(
        &mut self,
        tick: Tick,
        beat_id: Option<BeatId>,
        beat: &Beat,
    ) -> Option<bool> {
        let (id, event) = self.event_of(beat_id, beat)?;
        if is_superseded(self.reader, id, event, self.iteration) {
            return Some(false);
        }
        if self.early.insert(id) {
            let corrected = match beat_id {
                Some((Layer::Table, _)) => self.corrected_move(tick, id, event, beat),
                _ => None,
            };
            self.run_event(tick, id, corrected.as_ref().unwrap_or(event), true);
        }

        let source = Source::Event(id);
        let occurrence = self.course.events.iter_mut().rfind(|occurrence| occurrence.id == id)?;
        let mut stays = self.course.stays.get(&beat.who).into_iter().flatten();
        let took_effect = match beat.what {
            Happened::Died(_) => occurrence.killed.contains(&beat.who),
            Happened::Moved => stays.any(|stay| stay.source == source),
            _ => occurrence.hurt.contains(&beat.who),
        };
        occurrence.is_told = took_effect;

        // The beat has the words for it, so the death or the hurt is the beat's.
        if let Some(demise) = self.course.deaths.get_mut(&beat.who)
            && demise.source == source
            && matches!(beat.what, Happened::Died(_))
        {
            demise.source = Source::Act;
        }
        if let Some(hurts) = self.course.hurts.get_mut(&beat.who) {
            hurts.retain(|(_, event)| *event != id);
        }
        Some(took_effect)
    }

    /// A move that was typed in public stands, even if the table has learnt since that it was of a
    /// body, or that it was not. Closing the night corrects its event for good.
    fn corrected_move(
        &self,
        tick: Tick,
        id: EventId,
        event: &Possibility,
        beat: &Beat,
    ) -> Option<Possibility> {
        if beat.what != Happened::Moved {
            return None;
        }
        let known = self.public.unwrap_or(&self.course);
        let tick = self.public_events.get(&id).map_or(tick, |public| public.tick);
        event.corrected_to_move(known.death(beat.who, tick).is_some())
    }

    /// One that `is_typed` has been seen.
    pub(super) fn run_event(
        &mut self,
        tick: Tick,
        id: EventId,
        event: &Possibility,
        is_typed: bool,
    ) {
        let secret = self.secret_halves.get(&id).copied();
        let mut causes = event.causes.clone();
        if let Some(half) = secret {
            Arc::make_mut(&mut causes).merge(&half.event.causes);
        }

        let own = self.outcome_of(tick, id, event, &causes, is_typed);
        let public = self.settled_in_public(id, event);
        let outcome = public.map_or(&own, |public| &public.outcome).clone();
        let impossible = match own {
            EventOutcome::Prevented(obstacle) if outcome == EventOutcome::Happens => Some(obstacle),
            _ => None,
        };

        for name in &causes.names {
            let is_secret = id.layer != Layer::Table || !event.causes.names.contains(name);
            self.course.named.insert((fold(name), is_secret), self.course.events.len());
        }
        let mut occurrence = Occurrence {
            id,
            tick,
            time: event.time,
            at: event.at.or(secret.and_then(|half| half.event.at)),
            causes,
            secret_line: secret.map(|half| half.line),
            outcome,
            killed: Vec::new(),
            hurt: Vec::new(),
            spared: Vec::new(),
            confronted: Vec::new(),
            impossible,
            is_told: false,
        };
        if occurrence.outcome == EventOutcome::Happens {
            self.take_effect(&mut occurrence, event, public);
        }
        self.course.events.push(occurrence);
    }

    /// By this side of the screen alone. `causes` has the event's secret ones too.
    fn outcome_of(
        &self,
        tick: Tick,
        id: EventId,
        event: &Possibility,
        causes: &Causes,
        is_typed: bool,
    ) -> EventOutcome {
        let tonight = self.iteration;
        let secret = self.secret_halves.get(&id).map(|half| half.event);
        let halves = || std::iter::once(event).chain(secret);
        let mut rulings = halves().filter_map(|half| half.ruled);
        let ruled = rulings.find(|(night, _)| *night == tonight).map(|(_, happens)| happens);

        if ruled == Some(true) {
            return EventOutcome::Happens;
        }
        if halves().any(|half| half.is_averted_in(tonight)) {
            return EventOutcome::Averted;
        }
        if ruled == Some(false) {
            return EventOutcome::Prevented(Obstacle::Overruled);
        }
        if causes.is_empty() && !event.is_veiled {
            return EventOutcome::Happens;
        }
        let causes = if self.is_a_last_blow(event, causes) {
            &Causes { by: None, ..causes.clone() }
        } else {
            causes
        };
        if let Some(obstacle) = obstacle(self.reader, &self.course, id.card, causes, tick)
            && !(event.is_of_a_body() && obstacle == Obstacle::Dead(id.card))
            && !(obstacle == Obstacle::Dead(id.card)
                && self.has_fallen_to(id.card, event.time, causes))
        {
            return EventOutcome::Prevented(obstacle);
        }

        let is_seen = is_typed || event.seen.as_ref().is_some_and(|seen| seen.iteration == tonight);
        if event.is_veiled && !is_seen && secret.is_none() && !self.worst_of_the_unseen {
            EventOutcome::Unseen
        } else {
            EventOutcome::Happens
        }
    }

    /// The table has seen an event happen without learning its doer, so in public it goes on though
    /// they die in its minute. Then it has to on the nights when nobody sees it.
    fn is_a_last_blow(&self, event: &Possibility, causes: &Causes) -> bool {
        let death = causes.by.and_then(|doer| self.course.deaths.get(&doer));
        event.seen.is_some()
            && event.causes.by.is_none()
            && death.is_some_and(|death| death.time == event.time)
    }

    /// Whether an attack's one victim is a PC who has lost the roll against it, and died in its minute.
    fn has_fallen_to(&self, victim: CardId, time: Time, causes: &Causes) -> bool {
        let is_a_pc = self.reader.get::<Card>(victim, ()).is_some_and(|card| card.kind == Kind::Pc);
        let is_the_only_one = causes.affected().all(|card| card == victim);
        let dies_now = self.course.deaths.get(&victim).is_some_and(|death| death.time == time);
        let has_lost = |problem| {
            let mut meetings = self.course.meetings(self.reader.same_problem(problem), Tick::END);
            meetings.any(|met| met.who == victim && met.time == time && !met.is_won())
        };
        is_a_pc && is_the_only_one && dies_now && causes.remedies().any(has_lost)
    }

    /// For the GM: how an event went in public, if the table could tell.
    fn settled_in_public(&self, id: EventId, event: &Possibility) -> Option<&'a Occurrence> {
        let public = *self.public_events.get(&id)?;
        match public.outcome {
            EventOutcome::Unseen => None,
            // The table cannot tell whether a body is carried while it does not know of the death.
            EventOutcome::Prevented(Obstacle::Away(_)) if event.is_of_a_body() => None,
            _ => Some(public),
        }
    }

    /// Moves, kills and hurts those whom an event that happens names.
    fn take_effect(
        &mut self,
        occurrence: &mut Occurrence,
        event: &Possibility,
        public: Option<&Occurrence>,
    ) {
        let causes = occurrence.causes.clone();
        let seen = self.seen(event);
        let staying = causes.moves.iter().copied().filter(|card| !self.may_move(*card, event));
        let staying = Vec::from_iter(staying);

        // One that would only have moved somebody is no news when they stay.
        let only_moves =
            event.said.is_some() && event.causes.kills.is_empty() && event.causes.hurts.is_empty();
        if only_moves && let Some(card) = staying.first() {
            occurrence.outcome = EventOutcome::Prevented(Obstacle::Away(*card));
        }

        if let Some(place) = occurrence.at {
            let Occurrence { id, tick, time, .. } = *occurrence;
            let spot = Spot::At(place);
            let stay = Stay { tick, time, spot, source: Source::Event(id), led_by: None };
            let seen_there = Vec::from_iter(seen.there.iter().filter(|card| !self.is_dead(**card)));
            for card in causes.moves.iter().chain(seen_there) {
                if !seen.gone.contains(card) && !staying.contains(card) {
                    self.stay(*card, stay);
                }
            }
        }

        for (victims, blow) in [(&causes.kills, Blow::Kills), (&causes.hurts, Blow::Hurts)] {
            for victim in victims.iter().filter(|victim| !seen.gone.contains(victim)) {
                self.strike(occurrence, *victim, blow, public);
            }
        }
    }

    /// Tonight's sighting, or in a forecast the last one. The GM has no need of it, and follows the table.
    fn seen<'e>(&self, event: &'e Possibility) -> Seen<'e> {
        match event.seen.as_deref() {
            _ if self.public.is_some() => Seen::default(),
            Some(last) if last.iteration == self.iteration => {
                Seen { there: &last.there, gone: &last.gone }
            }
            Some(last) if event.is_veiled && self.worst_of_the_unseen => {
                Seen { there: &last.there, gone: &[] }
            }
            _ => Seen::default(),
        }
    }

    /// An event moves either the living or a body, as it did when it was made.
    fn may_move(&self, card: CardId, event: &Possibility) -> bool {
        self.is_dead(card) == event.is_of_a_body() && !self.is_kept_by_a_pc(card, event)
    }

    /// What was only said to happen does not take somebody from where a PC has since left them.
    fn is_kept_by_a_pc(&self, card: CardId, event: &Possibility) -> bool {
        let Some(said) = &event.said else { return false };
        let Some(stay) = self.course.stay(card, Tick::END) else { return false };
        stay.source == Source::Act && said.left_at != Some(stay.spot.card())
    }

    fn strike(
        &mut self,
        event: &mut Occurrence,
        victim: CardId,
        blow: Blow,
        public: Option<&Occurrence>,
    ) {
        let Some(card) = self.reader.get::<Card>(victim, ()) else { return };
        if self.is_dead(victim) {
            return;
        }

        // What the table has seen of a victim stands, wherever the GM has them.
        let spot = self.course.outermost(victim, Tick::END);
        let is_away = event.at.zip(spot).is_some_and(|(at, spot)| spot != Spot::At(at));
        let is_seen_spared = public.is_some_and(|public| public.spared.contains(&victim));
        let is_seen_struck = public.is_some_and(|public| public.reaches(victim));
        if is_seen_spared || (is_away && !is_seen_struck) {
            event.spared.push(victim);
            return;
        }
        if is_away {
            event.impossible.get_or_insert(Obstacle::Away(victim));
        }

        let Occurrence { id, tick, time, .. } = *event;
        match blow {
            _ if card.kind == Kind::Pc => event.confronted.push(victim),
            Blow::Kills => {
                event.killed.push(victim);
                self.die(victim, Demise { tick, time, source: Source::Event(id) });
            }
            Blow::Hurts => {
                event.hurt.push(victim);
                self.course.hurts.entry(victim).or_default().push((tick, id));
            }
        }
    }
}

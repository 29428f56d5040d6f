//! Whether an event happens when its minute comes, and to whom.

use super::{Engine, obstacle};
use crate::model::{
    Again, Beat, Card, CardId, Demise, EventId, EventOutcome, Happened, Kind, Layer, Obstacle,
    Occurrence, Possibility, Source, Spot, Stay, Tick,
};
use crate::names::fold;
use crate::queries::NightQueries;
use std::sync::Arc;

impl Engine<'_> {
    /// A beat that made or repeats an event is that event, so that tonight cannot differ from the
    /// nights to come. Returns whether it took effect, if the beat is one.
    pub(super) fn tell_as_an_event(&mut self, tick: Tick, beat: &Beat) -> Option<bool> {
        let Again::Event(id) = beat.again else { return None };
        let event = self.reader.event(id)?;
        let is_still_its = event.time == beat.time
            && event.looms_in(self.iteration)
            && self.reader.shown_as(id.card, event).is_none()
            && event.causes.affected().any(|card| card == beat.who);
        if !is_still_its {
            return None;
        }
        if self.early.insert(id) {
            self.occur(tick, id, event, true);
        }

        let source = Source::Event(id);
        let occurrence = self.course.events.iter_mut().rfind(|one| one.id == id)?;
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

    /// One that `is_typed` has been seen.
    pub(super) fn occur(&mut self, tick: Tick, id: EventId, event: &Possibility, is_typed: bool) {
        let secret = self
            .secret_halves
            .get(&(id.card, id.number))
            .copied()
            .filter(|_| id.layer == Layer::Table);
        let mut causes = event.causes.clone();
        secret.into_iter().for_each(|(_, half)| Arc::make_mut(&mut causes).merge(&half.causes));
        let halves = || std::iter::once(event).chain(secret.map(|(_, half)| half));
        let ruled =
            halves().find_map(|half| half.ruled.filter(|(when, _)| *when == self.iteration));
        let seen = event.seen.as_deref().filter(|seen| seen.iteration == self.iteration);
        let is_seen = seen.is_some() || is_typed;
        let is_unseen =
            event.is_veiled && !is_seen && secret.is_none() && !self.worst_of_the_unseen;
        let own = match ruled {
            Some((_, true)) => EventOutcome::Happens,
            _ if halves().any(|half| half.is_averted_in(self.iteration)) => EventOutcome::Averted,
            Some((_, false)) => EventOutcome::Prevented(Obstacle::Overruled),
            None if causes.is_empty() && !event.is_veiled => EventOutcome::Happens,
            None => match obstacle(self.reader, &self.course, id.card, &causes, tick)
                .filter(|why| !(event.is_of_a_body() && *why == Obstacle::Dead(id.card)))
            {
                Some(obstacle) => EventOutcome::Prevented(obstacle),
                None if is_unseen => EventOutcome::Unseen,
                None => EventOutcome::Happens,
            },
        };
        // The table cannot tell whether a body is carried while it does not know of the death.
        let is_settled = |one: &&Occurrence| match one.outcome {
            EventOutcome::Unseen => false,
            EventOutcome::Prevented(Obstacle::Away(_)) => !event.is_of_a_body(),
            _ => true,
        };
        let public = self.public_events.get(&id).copied().filter(is_settled);
        let outcome = public.map_or(own.clone(), |one| one.outcome.clone());
        let impossible = match own {
            EventOutcome::Prevented(obstacle) if outcome == EventOutcome::Happens => Some(obstacle),
            _ => None,
        };
        for name in &causes.names {
            let is_secret = id.layer != Layer::Table || !event.causes.names.contains(name);
            self.course.named.insert((fold(name), is_secret), self.course.events.len());
        }
        let (killed, hurt, spared, confronted) = Default::default();
        let at = halves().find_map(|half| half.at);
        let secret_line = secret.map(|(number, _)| number);
        let mut occurrence = Occurrence {
            id,
            tick,
            time: event.time,
            at,
            causes,
            secret_line,
            outcome,
            killed,
            hurt,
            spared,
            confronted,
            impossible,
            is_told: false,
        };
        if occurrence.outcome == EventOutcome::Happens {
            let moved = occurrence.causes.moves.iter().copied();
            let kept_back =
                Vec::from_iter(moved.filter(|card| {
                    !self.may_move(*card, event) || self.is_kept_by_a_pc(*card, event)
                }));
            // One that would only have moved somebody is no news when they stay.
            let does_nothing = event.said.is_some()
                && event.causes.kills.is_empty()
                && event.causes.hurts.is_empty();
            if let (Some(card), true) = (kept_back.first(), does_nothing) {
                occurrence.outcome = EventOutcome::Prevented(Obstacle::Away(*card));
            }
            let expected =
                event.seen.as_deref().filter(|_| event.is_veiled && self.worst_of_the_unseen);
            // The GM has no need of it, and follows the table.
            let sighting = seen
                .map(|seen| (&seen.there[..], &seen.gone[..]))
                .or(expected.map(|seen| (&seen.there[..], &[][..])));
            self.take_effect(
                &mut occurrence,
                public,
                &kept_back,
                sighting.filter(|_| self.public.is_none()).unwrap_or_default(),
            );
        }
        self.course.events.push(occurrence);
    }

    fn may_move(&self, card: CardId, event: &Possibility) -> bool {
        self.is_dead(card) == event.is_of_a_body()
    }

    /// What was only said to happen does not take somebody from where a PC has since left them.
    fn is_kept_by_a_pc(&self, card: CardId, event: &Possibility) -> bool {
        let Some(said) = &event.said else {
            return false;
        };
        let Some(stay) = self.course.stay(card, Tick::END) else {
            return false;
        };
        stay.source == Source::Act && said.left_at != Some(stay.spot.card())
    }

    fn take_effect(
        &mut self,
        event: &mut Occurrence,
        public: Option<&Occurrence>,
        kept_back: &[CardId],
        (there, gone): (&[CardId], &[CardId]),
    ) {
        let causes = event.causes.clone();
        let tick = event.tick;
        let time = event.time;
        let source = Source::Event(event.id);
        let seen_there = Vec::from_iter(there.iter().filter(|card| !self.is_dead(**card)));
        for (card, at) in
            causes.moves.iter().chain(seen_there).filter_map(|card| Some((*card, event.at?)))
        {
            if !gone.contains(&card) && !kept_back.contains(&card) {
                self.stay(card, Stay { tick, time, spot: Spot::At(at), source, led_by: None });
            }
        }
        let victims = causes
            .kills
            .iter()
            .map(|card| (*card, true))
            .chain(causes.hurts.iter().map(|card| (*card, false)));
        for (card, is_killed) in victims {
            let Some(kind) = self
                .reader
                .get::<Card>(card, ())
                .map(|card| card.kind)
                .filter(|_| !self.is_dead(card) && !gone.contains(&card))
            else {
                continue;
            };
            let spot = self.course.outermost(card, Tick::END);
            let is_away = event.at.zip(spot).is_some_and(|(at, spot)| spot != Spot::At(at));
            // What the table has seen of a victim stands, wherever the GM has them.
            let in_public = public.filter(|one| one.causes.affected().any(|victim| victim == card));
            let is_met = |one: &&Occurrence| {
                [&one.killed, &one.hurt, &one.confronted].iter().any(|met| met.contains(&card))
            };
            let is_spared = match in_public {
                Some(one) if one.spared.contains(&card) => true,
                _ => is_away && !in_public.as_ref().is_some_and(is_met),
            };
            if is_away && !is_spared {
                event.impossible.get_or_insert(Obstacle::Away(card));
            }
            match (is_spared, kind, is_killed) {
                (true, ..) => event.spared.push(card),
                (_, Kind::Pc, _) => event.confronted.push(card),
                (.., true) => {
                    event.killed.push(card);
                    self.die(card, Demise { tick, time, source });
                }
                (.., false) => {
                    event.hurt.push(card);
                    self.course.hurts.entry(card).or_default().push((tick, event.id));
                }
            }
        }
    }
}

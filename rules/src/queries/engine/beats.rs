//! What a beat does to the night, unless an earlier death has made it impossible.

use super::state::{BeatId, Engine};
use crate::model::{
    Attempt, Beat, Card, CardId, Death, Demise, Happened, Kind, Layer, Source, Spot, Stay, Tick,
    Time,
};
use crate::queries::ProblemQueries;

impl Engine<'_> {
    /// `assumed` is the attempt of a facing that is only planned.
    pub(super) fn run_beat(
        &mut self,
        tick: Tick,
        id: Option<BeatId>,
        beat: &Beat,
        assumed: Option<&Attempt>,
    ) {
        let Beat { time, who, .. } = *beat;
        let took_effect = self.run_as_its_event(tick, id, beat);
        let is_void = self.is_void(id, beat, took_effect);
        if let Happened::Hurt(_) | Happened::Bitten = beat.what {
            let when = if is_void { Tick::END } else { tick };
            self.course.harms.entry(who).or_default().push((when, beat.what.clone()));
        }
        if is_void {
            self.course.void.extend(id);
            return;
        }

        if let Some(pc) = beat.beside {
            self.course.scenes.insert(who, (tick, pc));
        }
        match &beat.what {
            Happened::Moved => {
                if let Some(place) = beat.at
                    && took_effect.is_none()
                    && !self.is_dead_unknown_to_the_table(id, who, tick)
                {
                    let spot = Spot::At(place);
                    let led_by = beat.beside;
                    self.stay(who, Stay { tick, time, spot, source: Source::Act, led_by });
                }
            }
            Happened::Walked { with, .. } => {
                self.lead(tick, time, beat, Spot::At);
                self.course.reached.extend(with.iter().chain([&who]).map(|card| (*card, time)));
            }
            Happened::Waited => {
                self.course.reached.insert(who, time);
            }
            Happened::Faced(problem) => {
                let attempt = assumed.or(self.reader.attempt_in(*problem, self.iteration));
                self.meet(tick, beat, *problem, attempt);
            }
            Happened::Died(_) => {
                if let Some((_, number)) = id {
                    self.typed_deaths.insert(who, number);
                }
                self.call_off_the_walk(who, time);
                self.die(who, Demise { tick, time, source: Source::Act });
            }
            Happened::Avoided(_) | Happened::Hurt(_) | Happened::Bitten => {}
        }
    }

    /// `took_effect` is how it went as an event, if it is one.
    fn is_void(&self, id: Option<BeatId>, beat: &Beat, took_effect: Option<bool>) -> bool {
        if let Some(public) = self.public
            && let Some(id @ (Layer::Table, _)) = id
        {
            return public.void.contains(&id);
        }
        if let Some(took_effect) = took_effect {
            return !took_effect;
        }
        // Nothing comes of the route or the roll of a PC who turns out to have died earlier.
        if beat.beside.is_some_and(|pc| self.died_before(pc, beat.time)) {
            return true;
        }
        match beat.what {
            // The dead can be carried but not sent, and staying away takes no doing.
            Happened::Moved if beat.beside.is_some() => self.is_dead(beat.who),
            Happened::Moved => {
                let mut parties = beat.giver.into_iter().chain(beat.at);
                parties.any(|party| self.died_before(party, beat.time))
            }
            Happened::Avoided(_) => false,
            _ => self.is_dead(beat.who) || self.lacks_its_killer(id, beat),
        }
    }

    /// Those who die in the same minute can kill each other.
    fn died_before(&self, card: CardId, time: Time) -> bool {
        self.course.deaths.get(&card).is_some_and(|demise| demise.time != time)
    }

    /// A dead PC kills nobody. Nor does a monster, unless the GM knew it dead and said so all the same,
    /// as for a wound that kills later.
    fn lacks_its_killer(&self, id: Option<BeatId>, beat: &Beat) -> bool {
        let Some((Layer::Table, number)) = id else { return false };
        let Some(killer) = beat.by.or_else(|| self.recorded_killer(beat)) else { return false };

        let is_a_pc = self.reader.get::<Card>(killer, ()).is_some_and(|card| card.kind == Kind::Pc);
        let is_news = self.typed_deaths.get(&killer).is_some_and(|later| *later > number);
        self.died_before(killer, beat.time) && (is_a_pc || is_news)
    }

    /// Older tables name a killer only in the record of the death.
    fn recorded_killer(&self, beat: &Beat) -> Option<CardId> {
        let Happened::Died(_) = beat.what else { return None };
        let death = self.reader.table.get::<Death>(beat.who, self.iteration)?;
        if death.time == beat.time { death.by } else { None }
    }

    /// For the GM: a public beat takes somebody for alive who has died in secret.
    fn is_dead_unknown_to_the_table(&self, id: Option<BeatId>, card: CardId, tick: Tick) -> bool {
        let Some(public) = self.public else { return false };
        let is_public = id.is_none_or(|(layer, _)| layer == Layer::Table);
        let is_thought_alive = public.deaths.get(&card).is_none_or(|known| known.tick > tick);
        is_public && self.is_dead(card) && is_thought_alive
    }

    pub(super) fn set_out(&mut self, tick: Tick, time: Time, walk: &Beat) {
        if !self.is_dead(walk.who) {
            self.lead(tick, time, walk, Spot::OnTheWayTo);
        }
    }

    /// Puts a walker and the living whom they lead at the walk's end, or on the way there.
    fn lead(&mut self, tick: Tick, time: Time, walk: &Beat, spot: fn(CardId) -> Spot) {
        let Happened::Walked { with, .. } = &walk.what else { return };
        let Some(place) = walk.at else { return };
        let led_by = Some(walk.who);
        let stay = Stay { tick, time, spot: spot(place), source: Source::Act, led_by };
        for card in with.iter().copied().chain([walk.who]) {
            if !self.is_dead(card) {
                self.stay(card, stay);
            }
        }
    }

    /// Somebody who dies in the minute of setting out never left, and nor did those whom they led.
    fn call_off_the_walk(&mut self, walker: CardId, time: Time) {
        let is_setting_out = |stay: &Stay| {
            stay.led_by == Some(walker) && stay.time == time && stay.spot.reached().is_none()
        };
        if !self.course.stay(walker, Tick::END).is_some_and(is_setting_out) {
            return;
        }
        for stays in self.course.stays.values_mut() {
            stays.pop_if(|last| is_setting_out(last));
        }
        self.course.stays.retain(|_, stays| !stays.is_empty());
    }
}
